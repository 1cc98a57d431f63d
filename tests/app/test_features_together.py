"""Where two features meet, neither loses the other's work nor gives it away."""

from dataclasses import replace
from itertools import count
from unittest.mock import Mock, patch

import pytest

from harness.headless import App
from harness.markup import Markup
from olslab.app.browser.host import Event
from olslab.app.loop import tasks
from olslab.app.sharing import links
from olslab.app.storage import saved

_ROWS = (f"{i},{2 * i + i * 7 % 5},ward{i % 4},{i * i % 11}" for i in range(24))
TABLE = "\n".join(["x,y,clinic,z", *_ROWS])


def opened():
    return App().open(TABLE).send("model.formula", "y ~ x")


@pytest.mark.parametrize("removal", [("data.delete_column", "residual"), ("open.as_opened",)])
def test_a_column_that_takes_the_name_of_a_saved_one_is_not_overwritten(removal):
    app = opened().send("columns.save", "residual").send("view", "data").send(*removal)
    own = app.send("data.name:3", "residual").page.table["residual"]
    assert "out of date" not in app.text
    assert app.send("columns.update").page.table["residual"] is own


def test_a_link_has_nothing_of_a_deleted_column_and_undo_brings_its_settings_back():
    app = opened().send("predict.at:clinic", "ward3").send("fit.colour", "clinic")
    before = app.send("view", "data").state.settings
    sent = saved.dump(links.for_others(app.send("data.delete_column", "clinic").state))
    assert b"clinic" not in sent
    assert b"ward3" not in sent
    assert app.send("undo").state.settings == before


def test_the_column_of_clusters_is_neither_deleted_nor_stacked():
    app = opened().send("errors", "cluster:z").send("view", "data")
    app.send("data.stacked:z", "1").send("data.stacked:x", "1")
    for event in (("data.delete_column", "z"), ("data.stack",)):
        assert "standard errors" in app.send(*event).session.message
        assert app.state.data.is_as_opened


def test_exports_say_so_when_undo_has_taken_the_column_of_clusters():
    app = opened().send("view", "data").send("data.name:2", "site").send("errors", "cluster:site")
    app.send("undo").send("dialog", "export").send("export.language", "R").send("export.report")
    for text in (app.text, app.host.downloads[-1][1].decode()):
        assert "There is no column called site to cluster by" in text


def test_students_get_no_column_that_was_saved_from_the_instructors_fit():
    app = opened().send("columns.save", "influence").send("view", "data")
    app.send("data.new_expression", "cooks_distance > 0.1").send("data.new_name", "odd")
    assert "odd" in app.send("data.compute").page.table
    app.send("view", "teach").send("teach.other_columns", "1").send("teach.preview")
    assert app.state.assignment
    assert app.page.table.names == ("x", "y", "clinic", "z")


def test_homework_is_about_classical_standard_errors_and_says_so():
    app = opened().send("errors", "HC3").send("view", "teach")
    assert "The questions use classical standard errors" in app.text
    assert "a different fit" not in app.send("teach.preview").text
    assert "a different fit" in app.send("errors", "HC3").text
    assert app.send("assignment.restore").page.errors == "classical"


@pytest.mark.parametrize("views", [("predict",), ("fit", "predict")])
def test_a_saved_figure_has_the_equation_and_r_squared_only_if_fit_is_on_offer(views):
    state = replace(App(example="cars").state, views=views, view="predict")
    app = App(links.to_fragment(state)).send("dialog", "save:predict.plot")
    offered = {each.name.partition(":")[0] for each in Markup(app.host.html).controls}
    assert ("look.equation" in offered) == ("look.r_squared" in offered) == ("fit" in views)


@pytest.mark.parametrize("views", [("learn", "diagnose"), ("learn", "diagnose", "fit")])
def test_a_lesson_has_the_estimates_only_if_a_view_does(views):
    state = replace(App(example="cars").state, views=views, view="learn")
    app = App(links.to_fragment(state)).send("learn.step", "influence").send("learn.answer", "1")
    assert "has the largest" in app.text
    assert (f"{app.page.fit.coefficients[1]:.3f}" in app.text) == ("fit" in views)


def test_a_column_that_is_still_being_typed_follows_a_rename():
    app = opened().send("view", "data").send("data.new_expression", "log(x + 1)")
    app.send("data.name:0", "dose").send("data.compute")
    assert app.page.table.columns[-1].expression == "log(dose + 1)"


@pytest.mark.parametrize(
    ("event", "is_refused"),
    [
        (Event("open.file", "other.csv", payload=b"a,b\n1,2\n3,5\n4,4"), True),
        (Event("open.text", "a,b\n1,2\n3,5\n4,4"), True),
        (Event("open.example", "example:cars"), False),
        (None, False),
    ],
)
def test_an_export_outlasts_the_opening_of_other_data(event, is_refused):
    whole = opened().send("dialog", "export").send("export.data").host.downloads
    app = opened().send("dialog", "export")
    with patch.object(tasks, "time", Mock(perf_counter=count(0, 0.04).__next__)):
        app.application.handle(Event("export.data"))
        assert not app.host.downloads
        if event:
            app.application.handle(event)
        else:
            app.session.start_afresh(App(example="cars").state)
    assert ("Writing the data has not finished" in app.text) == is_refused
    assert app.send("dismiss").host.downloads == whole


def test_a_report_outlasts_a_second_export_and_a_change_of_model():
    whole = opened().send("dialog", "export").send("export.report").host.downloads
    app = opened().send("dialog", "export")
    with patch.object(tasks, "time", Mock(perf_counter=count(0, 0.04).__next__)):
        for name in ("export.report", "export.workbook"):
            app.application.handle(Event(name))
        assert "Writing the report has not finished" in app.text
        for event in (Event("dialog"), Event("model.formula", "z ~ y"), Event("level", "80")):
            app.application.handle(event)
    assert app.send("dismiss").host.downloads == whole
