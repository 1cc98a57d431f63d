"""Work survives reloads, other tabs, links and examples, and can be cleared."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from harness.lms.frames import course_page, frame_of
from harness.pages import open_file, press, run_python, wait_until_live
from olslab.app.model.state import example_state
from olslab.app.sharing.links import to_fragment

TABLE = "dose,yield\n1,2.5\n2,4\n3,7\n5,9\n"


def expect_formula(page, formula):
    expect(page.get_by_label("Formula")).to_have_value(formula)


def wait_until_saved(page, formula):
    page.get_by_role("button", name="Saved work").click()
    expect(page.get_by_role("dialog")).to_contain_text(formula)
    page.get_by_role("button", name="Close").click()


def new_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    wait_until_live(tab)
    return tab


def test_work_comes_back_and_tabs_keep_their_own(open_page, host):
    page = open_page()
    open_file(page, TABLE, "first.csv")
    wait_until_saved(page, "yield ~ dose")
    tab = new_tab(page, host.url)
    expect_formula(tab, "Volume ~ Girth")
    open_file(tab, TABLE.replace("dose", "time"), "second.csv")
    wait_until_saved(tab, "yield ~ time")
    page.reload()
    wait_until_live(page)
    expect_formula(page, "yield ~ dose")

    page.get_by_label("Data set").select_option("example:cars")
    expect_formula(page, "dist ~ speed")
    page.get_by_role("button", name="Saved work").click()
    page.get_by_role("button", name="Open first.csv").click()
    expect_formula(page, "yield ~ dose")

    tab.close()
    after_a_crash = new_tab(page, host.url)
    expect_formula(after_a_crash, "yield ~ time")
    after_a_crash.get_by_role("button", name="Clear everything saved").dblclick()
    expect(after_a_crash.get_by_role("dialog")).to_contain_text("first.csv")
    press(after_a_crash, "Delete for good")
    after_a_crash.get_by_role("button", name="Saved work").click()
    expect(after_a_crash.get_by_role("dialog")).to_contain_text("Nothing is saved")
    after_a_crash.reload()
    wait_until_live(after_a_crash)
    expect_formula(after_a_crash, "Volume ~ Girth")


# From now on, IndexedDB never gets round to a write.
STALL = """() => {
    IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ put() {}, get: () => ({}),
        getAllKeys: () => ({}), transaction: {} }) });
}"""


def test_a_change_that_is_not_yet_written_survives_a_reload_or_is_warned_of(open_page):
    page = open_page()
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    cell = page.locator("[name='data.cell:0:1']")

    def reload():
        page.reload()
        wait_until_live(page)

    page.evaluate(STALL)
    open_file(page, TABLE, "µ.csv")
    press(page, "Data")
    cell.fill("50")
    cell.press("Enter")
    reload()
    expect(cell).to_have_value("50")
    assert page.evaluate("localStorage.length") == 0

    open_file(page, "x,y\n" + "1,2\n2,5\n3,5\n" * 10_000, "large.csv")
    wait_until_saved(page, "y ~ x")
    page.evaluate(STALL)
    page.get_by_label("Formula").fill("x ~ y")
    reload()
    expect_formula(page, "x ~ y")
    assert asked == []

    page.evaluate(STALL)
    press(page, "Data")
    cell.fill("50")
    cell.press("Enter")
    reload()
    assert asked == ["beforeunload"]


def test_two_embeds_on_one_page_keep_their_own_work(open_page, serve, site):
    server = serve(site | {"course.html": course_page("./?embed=1") * 2})
    page = open_page(server.url + "course.html", wait=False)
    expect(page.locator("iframe")).to_have_count(2)
    names = ("dose", "time")
    frames = [page.frame_locator("iframe").nth(index) for index in range(2)]
    for frame, name in zip(frames, names, strict=True):
        wait_until_live(frame)
        open_file(frame, TABLE.replace("dose", name))
        wait_until_saved(frame, f"yield ~ {name}")
    page.reload()
    for frame in frames:
        wait_until_live(frame)
    formulas = {frame.get_by_label("Formula").input_value() for frame in frames}
    assert formulas == {f"yield ~ {name}" for name in names}


# Storage that is full for as long as it holds first.csv.
NO_ROOM = """{
    const { put, delete: remove } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
        if (value.name === "first.csv") window.filler = key;
        else if (value.name && window.filler) throw new DOMException("", "QuotaExceededError");
        return put.call(this, value, key);
    };
    IDBObjectStore.prototype.delete = function (key) {
        if (key === window.filler) window.filler = null;
        return remove.call(this, key);
    };
}"""


def test_deleting_makes_room_and_the_data_as_opened_outlasts_a_reload(open_page):
    page = open_page(init_script=NO_ROOM)
    open_file(page, TABLE, "first.csv")
    wait_until_saved(page, "yield ~ dose")
    open_file(page, TABLE.replace("dose", "time"), "second.csv")
    expect(page.locator("#notices")).to_contain_text("storage is full")
    press(page, "Data")
    cell = page.locator("[name='data.cell:0:1']")
    cell.fill("50")
    cell.press("Enter")
    press(page, "Saved work")
    page.get_by_role("button", name="Delete first.csv").dblclick()
    expect(page.get_by_role("button", name="Keep it")).to_be_visible()
    press(page, "Delete for good")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(["second.csv"])
    expect(page.locator("#page")).not_to_contain_text("storage is full")
    page.reload()
    wait_until_live(page)
    expect(cell).to_have_value("50")
    press(page, "Back to the data as opened")
    expect(cell).to_have_value("2.5")


def test_a_tall_locked_embed_keeps_its_model_and_shows_news_in_sight(open_page, serve, site):
    fragment = to_fragment(replace(example_state("cars"), locked=True))
    tall = course_page(f"./?embed=1#{fragment}").replace(b'height="700"', b'height="2000"')
    server = serve(site | {"course.html": tall})
    page = open_page(
        server.url + "course.html", wait=False, viewport={"width": 1100, "height": 400}
    )
    frame = page.frame_locator("iframe")
    wait_until_live(frame)
    frame.get_by_role("button", name="Data and model").click()
    frame.get_by_label("Formula").fill("sqrt(dist) ~ speed")
    wait_until_saved(frame, "sqrt(dist) ~ speed")
    page.goto(server.url + "course.html?again")
    wait_until_live(frame)
    expect_formula(frame, "sqrt(dist) ~ speed")
    press(frame, "Saved work")
    frame.get_by_role("dialog").get_by_role("button", name="Clear everything saved").click()
    press(frame, "Delete for good")
    expect_formula(frame, "dist ~ speed")
    assert run_python(frame_of(page), "from olslab.app import bridge; bridge.session.state.locked")
    page.evaluate("scrollTo(0, 300)")
    expect(frame.locator("#messages").get_by_text("is cleared")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
            "blocked",
        ),
        (
            "IDBObjectStore.prototype.put = () => { throw {name: 'QuotaExceededError'} }",
            "full",
        ),
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_page_works_and_says_it_is_not_saving(open_page, script, cause):
    page = open_page(init_script=script)
    open_file(page, TABLE)
    expect_formula(page, "yield ~ dose")
    expect(page.locator("#notices")).to_contain_text(
        f"not being saved: this browser's storage is {cause}"
    )


def test_a_link_restores_data_model_and_view(open_page):
    page = open_page("?view=predict", permissions=["clipboard-read"])
    open_file(page, TABLE)
    expect_formula(page, "yield ~ dose")
    page.get_by_label("Formula").fill("log(yield) ~ dose")
    page.get_by_role("textbox", name="dose").fill("4")
    expect(page.get_by_role("table")).to_contain_text("Median low")
    shown = page.get_by_role("table").inner_text()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("contains your data")
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_role("dialog")).to_contain_text("Copied")
    other = open_page(page.evaluate("navigator.clipboard.readText()"))
    assert other.get_by_role("table").inner_text() == shown
    other.evaluate("location.hash = 'ols=cut'")
    expect(other.get_by_role("alert")).to_contain_text("damaged")
    expect_formula(other, "log(yield) ~ dose")


def test_an_embed_takes_unchanged_data_from_its_address_again(open_page, serve, site):
    server = serve(site | {"table.csv": TABLE.encode()})
    address = server.url + "?embed=1&data=table.csv"
    page = open_page(address)
    page.get_by_role("button", name="Data and model").click()
    page.get_by_label("Confidence level").fill("90")
    wait_until_saved(page, "yield ~ dose")
    page.reload()
    wait_until_live(page)
    expect(page.get_by_label("Confidence level")).to_have_value("90")
    page.get_by_label("Confidence level").fill("80")
    wait_until_saved(page, "yield ~ dose")
    page.close()
    expect(new_tab(page, address).get_by_label("Confidence level")).to_have_value("95")
