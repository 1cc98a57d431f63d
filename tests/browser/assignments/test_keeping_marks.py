"""Homework under Moodle's player, in another site's frame and on a shared computer."""

import time

from playwright.sync_api import expect

from harness.homework import assignment_on, link_to, right_texts
from harness.lms.frames import course_page, frame_of
from harness.lms.moodle import Moodle, serve_package
from harness.pages import go_back, press, wait_until_live
from olslab.app.model.state import example_state
from olslab.app.sharing.links import to_fragment
from olslab.app.sharing.scorm import scorm_package
from olslab.assignments.papers import paper_for
from olslab.jobs import finish

ASSIGNMENT = assignment_on(kinds=["coefficient", "r_squared", "sigma"])
LINK = link_to(ASSIGNMENT)
RIGHT = [right_texts(problem)[0] for problem in paper_for(ASSIGNMENT, "lovelace").problems]
FAILED_REQUEST = "Failed to load resource"


def question(place, number):
    return place.locator(".questions > li").nth(number - 1)


def answer(place, number):
    question(place, number).get_by_role("textbox").fill(RIGHT[number - 1])
    press(place, f"Check question {number}")
    expect(question(place, number)).to_contain_text("Correct")


def sign_in(place):
    place.get_by_label("Your identifier").fill("lovelace")
    press(place, "Start")


def expect_score(place, points):
    expect(place.locator("#assignment-score")).to_contain_text(f"Score: {points} of 3")


def launch(page, server, student="lovelace"):
    page.goto(f"{server.url}player.html?student={student}", wait_until="commit")
    frame = frame_of(page)
    wait_until_live(frame)
    return frame


def leave_and_restore(page, server):
    """Chromium drops a page from its cache if a script runs in it there, and Back then reloads."""
    for _ in range(5):
        page.evaluate("window.isSamePage = true")
        page.goto(server.url + "course.html")
        go_back(page)
        if page.evaluate("window.isSamePage"):
            return
        launch(page, server)
    raise AssertionError("The page was never restored from the back/forward cache.")


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_mark_survives_a_dropped_connection_an_error_and_back(open_page, serve, site):
    moodle = Moodle()
    server = serve_package(serve, moodle, finish(scorm_package(site, "Homework", LINK)))
    page = open_page(server.url + "course.html", wait=False, allow=FAILED_REQUEST)
    frame = launch(page, server)
    moodle.state = "unreachable"
    answer(frame, 1)
    page.goto(server.url + "course.html")
    assert moodle.grade("lovelace")[0] is None

    moodle.state = "up"
    expect_score(launch(page, server), 1)
    assert moodle.grade("lovelace") == ("33.33", "incomplete", "suspend")

    # Playwright loses track of a frame that comes from the cache, so the parent works it.
    leave_and_restore(page, server)
    page.wait_for_function("() => isRunning")
    check = """([index, text]) => {
        const field = frames[0].document.getElementById(`assignment.answer:${index}:0`);
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
        frames[0].document.getElementsByName(`assignment.check:${index}`)[0].click();
    }"""
    page.evaluate(check, [1, RIGHT[1]])
    eventually(lambda: moodle.grade("lovelace")[0] == "66.67")

    frame = launch(page, server)
    moodle.state = "erring"
    answer(frame, 3)
    expect(frame.get_by_role("alert")).to_contain_text("did not save your answers")
    moodle.state = "up"
    press(frame, "Try again")
    expect(frame.locator("#assignment-finished")).to_be_visible()
    assert moodle.grade("lovelace") == ("100", "completed", "") and moodle.completed == {"lovelace"}

    moodle.reset("lovelace")
    expect_score(launch(page, server), 0)


def test_a_package_with_no_assignment_completes_and_keeps_learners_apart(open_page, serve, site):
    moodle = Moodle()
    package = finish(scorm_package(site, "Cars", to_fragment(example_state("cars"))))
    server = serve_package(serve, moodle, package)
    page = open_page(server.url + "course.html", wait=False)
    frame = launch(page, server)
    formula = frame.get_by_label("Formula", exact=True).input_value()
    frame.get_by_label("Formula", exact=True).fill("speed ~ dist")
    press(frame, "Saved work")
    expect(frame.get_by_role("dialog")).to_be_visible()
    expect(launch(page, server, "bob").get_by_label("Formula", exact=True)).to_have_value(formula)
    eventually(lambda: "lovelace" in moodle.completed)
    expect(launch(page, server).get_by_label("Formula", exact=True)).to_have_value("speed ~ dist")


def test_answers_follow_the_student_from_a_frame_to_a_tab(open_page, serve, host):
    course = serve({"index.html": course_page(f"{host.url}?embed=1#{LINK}")}, name="localhost")
    page = open_page(course.url, wait=False)
    frame = frame_of(page)
    wait_until_live(frame)
    sign_in(frame)
    answer(frame, 1)
    assert frame.evaluate("localStorage.length") == 1
    with page.context.expect_page() as opening:
        frame.get_by_role("link", name="Open in a new tab").click()
    tab = opening.value
    wait_until_live(tab)
    expect_score(tab, 1)
    assert tab.url == f"{host.url}#{LINK}"
    assert tab.evaluate("[name, history.state, history.length]") == ["", None, 1]
    answer(tab, 2)
    expect_score(frame, 2)
    answer(frame, 3)
    expect_score(tab, 3)


def test_a_lab_computer(open_page, serve):
    page = open_page(f"#{LINK}")
    older = page.context.new_page()
    older.goto(page.url)
    for tab in older, page:
        tab.bring_to_front()
        wait_until_live(tab)
        sign_in(tab)
    answer(page, 1)
    code = page.get_by_label("Submission code").input_value()
    expect(older.get_by_label("Submission code")).to_have_value(code)

    page.evaluate("addEventListener('pageshow', () => (window.shown = document.body.innerText))")
    elsewhere = serve({"index.html": b'<!doctype html><link rel="icon" href="data:,">'})
    page.goto(elsewhere.url)
    go_back(page)
    shown = page.wait_for_function("() => window.shown").json_value()
    assert "Your identifier" in shown and "lovelace" not in shown and "Score" not in shown

    sign_in(page)
    press(page, "Remove my answers from this computer")
    press(page, "Remove them")
    expect(older.get_by_label("Your identifier")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0

    sign_in(page)
    question(page, 2).get_by_role("textbox").fill("0.1")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Check question 2").dblclick()
    expect(question(page, 2)).to_contain_text("has used one attempt")
    expect(question(page, 2)).to_contain_text("2 attempts left")
