"""No click, reload, link or other tab loses work."""

import json
from dataclasses import replace

import pytest

from harness.headless import App, MemoryHost
from harness.markup import Markup
from harness.released import FOLDER, record
from harness.walk.invariants import Ledger
from olslab.app.browser.host import Event
from olslab.app.model.state import TABS
from olslab.app.sharing import links
from olslab.app.storage import saved
from olslab.app.storage.autosave import MOST_EXAMPLES_KEPT
from olslab.data.examples import EXAMPLES

TABLE = "dose,yield,site\n1,2.5,7\n2,4,9\n3,7,4\n5,9.25,1\n6,11,3\n"
OTHER = TABLE.replace("dose", "time")


def press(app, name, value=None):
    """Click a button that is on the page."""
    for control in Markup(app.host.html).controls:
        given = control.attributes.get("value", "")
        if control.name == name and value in (None, given):
            return app.send(name, given, "click")
    raise AssertionError(f"there is no button {name}")


def offers(app, name):
    return any(control.name == name for control in Markup(app.host.html).controls)


def listed(app):
    app.send("dialog", "recent").send("dialog", "")
    return [each.name for each in app.session.autosave.kept]


def shared(**limits):
    return replace(App().open(TABLE, "course.csv").state, **limits)


def embed(**limits):
    return App(links.to_fragment(shared(**limits)), embed="1")


def test_delete_asks_first_and_takes_only_the_work_that_it_named():
    app = App().open(TABLE, "a.csv").open(OTHER, "b.csv").open(TABLE, "c.csv")
    work = app.send("dialog", "recent").session.autosave.kept[1].work
    app.send("recent.delete", work).send("recent.ask", work).send("recent.ask", work)
    assert len(app.host.stored) == 3 and "Delete this for good?" in app.text
    press(press(press(app, "recent.keep"), "recent.ask", work), "recent.delete")
    assert listed(app.send("recent.delete", work)) == ["c.csv", "a.csv"]


@pytest.mark.parametrize("ticked", ["", "1"])
def test_clearing_says_what_will_go_and_takes_homework_only_when_named(ticked):
    answers = record("homework")["local_storage"]
    app = App(host=MemoryHost(remembered=answers | {"other": "text"})).open(TABLE, "a.csv")
    app.send("view", "teach").send("teach.issue")
    press(app, "dialog", "clear").send("dialog", "clear")
    for words in ("a.csv", "1 assignment handed out", "1 set of homework answers"):
        assert words in app.text.partition("Clear everything saved?")[2]
    assert len(app.host.stored) == 1
    press(app.send("clear.homework", ticked), "clear.confirm").send("undo")
    assert not app.host.stored and app.host.remembered == ({} if ticked else answers)
    assert app.state.data.name == app.reload().state.data.name == "trees"


def test_clearing_forgets_a_link_but_not_an_embed():
    app = App(links.to_fragment(shared())).send("dialog", "clear").send("clear.confirm")
    assert app.state.data.name == app.reload().state.data.name == "trees"
    app = embed(locked=True).send("model.formula", "yield ~ site")
    app.send("dialog", "clear").send("clear.confirm")
    assert not app.host.stored
    for each in (app, app.reload()):
        assert saved.dump(each.state) == saved.dump(shared(locked=True))


def test_the_data_as_opened_outlasts_a_reload_and_so_do_the_changes():
    app = App().send("open.text", TABLE)
    opened = saved.dump(app.state)
    assert not offers(app, "open.as_opened")
    app.send("view", "data").send("data.cell:3:1", "100").send("view", "fit")
    app = press(app.reload(), "open.as_opened")
    assert saved.dump(app.state) == opened and not offers(app, "open.as_opened")
    app = press(app.reload().send("dialog", "recent"), "work.reopen")
    assert app.page.table["yield"].values[3] == 100


def test_going_back_keeps_the_model_only_if_it_still_fits():
    from olslab.app.model.renaming import with_column_renamed

    app = App(example="mtcars").send("model.formula", "mpg ~ qsec")
    app.send("data.cell:0:1", "5").send("open.as_opened")
    assert app.state.data.is_bundled and app.state.model.formula == "mpg ~ qsec"
    app.session.commit(with_column_renamed(app.state, "qsec", "time"))
    assert app.send("open.as_opened").state.model.formula == EXAMPLES["mtcars"].formula


def test_a_locked_file_locks_only_itself():
    locked = saved.dump(shared(locked=True, views=("fit",)))
    app = App().open(OTHER, "own.csv").open(locked).revisit()
    assert "fixed by whoever" in app.send("data.cell:0:0", "9").text
    assert press(app.send("dialog", "recent"), "work.reopen").state.data.name == "own.csv"
    state = app.open(locked).open(OTHER).state
    assert (state.locked, state.views, state.data.name) == (False, TABS, "table.csv")


def test_views_that_a_link_hides_are_there_for_other_data():
    for event in [("open.text", OTHER), ("open.example", "example:cars"), ("open.empty",)]:
        app = App(links.to_fragment(shared(views=("fit",)))).send(*event)
        assert app.state.views == TABS
        assert app.send("undo").state.views == ("fit",)


@pytest.mark.parametrize("way_back", [App.reload, App.revisit])
def test_a_locked_embed_keeps_the_students_model_and_its_lock(way_back):
    app = way_back(embed(locked=True).send("model.formula", "yield ~ log(dose)"))
    assert app.state.model.formula == "yield ~ log(dose)"
    assert "fixed by whoever" in app.open(OTHER).text


def test_an_embed_starts_over_and_keeps_what_the_student_had():
    app = press(embed().open(OTHER, "own.csv").revisit(), "open.again")
    assert saved.dump(app.state) == saved.dump(shared())
    app = app.revisit()
    assert app.state.data.name == "course.csv" and "own.csv" in listed(app)


def test_an_embed_that_fetches_its_table_starts_over_with_the_latest():
    host = MemoryHost()
    host.files["t.csv"] = TABLE.encode()
    app = App(host=host, embed="1", data="t.csv").send("data.cell:0:1", "50").revisit()
    assert app.page.table["yield"].values[0] == 50
    assert press(app, "open.again").page.table["yield"].values[0] == 2.5
    host.files["t.csv"] = OTHER.encode()
    assert "time" in app.revisit().page.table


def test_changes_to_a_links_model_are_kept_however_many_examples_follow():
    app = App(links.to_fragment(shared())).send("model.formula", "yield ~ log(dose)")
    app = app.close().new_tab()
    for power in range(MOST_EXAMPLES_KEPT + 3):
        app.send("open.example", "example:cars").send("model.formula", f"dist ~ I(speed^{power})")
    assert listed(app) == ["cars"] * MOST_EXAMPLES_KEPT + ["course.csv"]
    assert "course.csv" in app.text


def test_saved_work_has_another_tabs_work_and_opens_a_copy_of_it():
    first = App().open(TABLE, "a.csv")
    second = first.new_tab().open(OTHER, "b.csv").send("level", "90")
    assert listed(first) == ["b.csv", "a.csv"]
    press(first.send("dialog", "recent"), "work.reopen")
    assert listed(first) == ["b.csv", "a.csv"]
    first.send("level", "80")
    assert listed(first) == ["b.csv", "b.csv", "a.csv"]
    assert [tab.reload().state.settings["level"] for tab in (first, second)] == ["80", "90"]


def test_opening_the_same_thing_again_piles_nothing_up():
    app = App()
    for _ in range(3):
        app.open(TABLE, "a.csv").send("view", "diagnose").send("open.example", "example:cars")
    assert listed(app) == ["cars", "a.csv"] and len(app.host.stored) == 2
    app.open(TABLE.replace("9.25", "9.26"), "a.csv").open(TABLE, "a.csv").send("exclude", "1")
    assert listed(app.open(TABLE, "a.csv")).count("a.csv") == 3


def test_the_same_file_in_two_tabs_is_listed_once_and_reloads_in_both():
    first = App().open(TABLE, "a.csv")
    second = first.new_tab().open(TABLE, "a.csv")
    assert listed(first) == listed(second) == ["a.csv"]
    second.send("data.cell:0:1", "50")
    assert first.reload().page.table["yield"].values[0] == 2.5


def test_two_sheets_of_a_workbook_are_told_apart():
    app = App()
    for sheet in ("Run 1", "Run 2"):
        state = shared()
        app.open(saved.dump(state.with_data(replace(state.data, sheet=sheet))))
    assert listed(app) == ["course.csv (Run 2)", "course.csv (Run 1)"]


def test_in_full_storage_deleting_makes_room_for_the_present_work():
    app = App().open(TABLE, "a.csv")
    app.host.stored.quota = app.host.stored.size + 10
    assert "storage is full" in app.open(OTHER, "b.csv").text
    press(press(press(app, "dialog", "recent"), "recent.ask"), "recent.delete")
    assert "storage is full" not in app.text
    assert app.reload().state.data.name == "b.csv"


def test_homework_from_a_file_outlasts_a_reload_and_can_be_closed():
    content = saved.dump(links.from_fragment(record("homework")["link"]))
    app = App().open(TABLE, "own.csv").open(content, "week 3.olslab").reload().reload()
    assert "Fuel use" in app.text and "Your identifier" in app.text
    app = press(app, "open.close").send("undo").reload()
    assert not app.state.assignment and {"own.csv", "week 3.olslab"} <= set(listed(app))
    assert not offers(App(record("homework")["link"]), "open.close")


def test_a_released_autosave_is_listed_and_comes_back_without_its_skipped_title():
    entries = {key.partition(":")[0]: v for key, v in record("autosave")["entries"].items()}
    host, summary = MemoryHost(), entries["summary"]
    host.stored[summary["work"]] = tuple(entries[p]["text"].encode() for p in ("head", "body"))
    host.stored.summaries[summary["work"]] = summary | {"home": json.dumps([{}, ""])}
    app = App(host=host)
    assert listed(app) == [app.state.data.name] == ["field trial.csv"]
    assert app.state.data.conventions == ("comma", "dmy")
    for state in (app.state, saved.load((FOLDER / "field_trial.olslab").read_bytes())):
        assert state.data.reading[1] == "Left out 1 line above the table."


def test_the_walk_would_notice_lost_work():
    ledger = Ledger()
    app = ledger.watch(App()).open(TABLE)
    before = dict(app.host.stored)
    ledger.check(app.send("data.cell:0:1", "50").host.stored)
    with pytest.raises(AssertionError, match="lost"):
        ledger.check(before)


def test_an_edit_is_saved_even_if_other_data_is_opened_before_it_is_painted():
    app = App().open("x,y\n1,2\n2,3\n3,5\n")
    work = app.state.data.work
    app.application.handle(Event("model.formula", "x ~ y", "input"))
    app.application.handle(Event("open.example", "example:cars", "change"))
    assert app.state.data.example == "cars"
    assert app.host.stored.summaries[work]["formula"] == "x ~ y"
