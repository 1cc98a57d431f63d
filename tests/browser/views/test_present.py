"""What only a browser shows of Present: the size of its type, a magnified drag, and a clicker."""

import pytest
from playwright.sync_api import expect

from harness.pages import wait_until_live
from olslab.app.model.state import example_state
from olslab.app.sharing.handing_out import snippet
from olslab.app.sharing.links import to_fragment
from olslab.figures.plots.surface.own_line_plot import ASPECT

SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".sketch text")].map(
  (text) => parseFloat(getComputedStyle(text).fontSize)
    * getComputedStyle(text.closest(".plot")).scale))"""
RIGHT_HANDLE = """() => {
  const path = [...document.querySelectorAll(".dots")].at(-1);
  const [x, y] = path.getAttribute("d").match(/-?\\d+ -?\\d+/g).at(-1).split(" ");
  const at = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
  return [at.x, at.y];
}"""
OVERFLOW = "() => document.documentElement.scrollHeight - innerHeight"


def test_a_class_can_read_it_drag_its_line_and_be_stepped_by_a_clicker(open_page):
    page = open_page("?example=cars", viewport={"width": 1280, "height": 720})
    page.get_by_role("button", name="Present", exact=True).click()
    slides = page.locator("#present")
    expect(slides).to_be_focused()
    assert page.evaluate(SMALLEST_TYPE) >= 22
    page.keyboard.press("PageDown")
    expect(slides).to_have_attribute("data-slide", "line")

    x, y = page.evaluate(RIGHT_HANDLE)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 100, steps=3)
    page.mouse.up()
    page.wait_for_function(f"() => Math.abs(({RIGHT_HANDLE})()[1] - {y - 100}) < 2")

    for key, slide in ("Space", "residuals"), ("ArrowRight", "squares"), ("ArrowDown", "least"):
        page.get_by_role("button", name="Raise the line").focus()
        page.keyboard.press(key)
        expect(slides).to_have_attribute("data-slide", slide)
    score = page.locator(".score.own").inner_text()
    page.reload()
    wait_until_live(page)
    assert page.locator(".score.own").inner_text() == score
    page.keyboard.press("PageDown")
    page.locator(".plot.solid").press("ArrowRight")
    expect(slides).to_have_attribute("data-slide", "r_squared")
    for width, height in (1280, 720), (1920, 1080), (1024, 768), (390, 844):
        page.set_viewport_size({"width": width, "height": height})
        mean, line = (each.bounding_box() for each in page.locator(".sketch").all())
        assert mean["height"] == pytest.approx(line["height"], abs=1)
        assert mean["width"] / mean["height"] == pytest.approx(ASPECT, rel=0.01)
        assert page.evaluate(OVERFLOW) <= 0
    page.set_viewport_size({"width": 1280, "height": 720})
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Present", exact=True)).to_be_focused()


def test_in_a_course_page_it_takes_the_keys_fills_the_screen_and_stays_left(open_page, serve, host):
    frame_html = snippet(host.url, to_fragment(example_state("cars")), "Cars")
    presenting = frame_html.replace("embed=1", "embed=1&present=1")
    course = serve({"index.html": f'<link rel="icon" href="data:,">{presenting}'.encode()})
    page = open_page(course.url, wait=False, viewport={"width": 1600, "height": 900})
    frame = page.wait_for_selector("iframe").content_frame()
    wait_until_live(frame)
    slides = frame.locator("#present")
    frame.get_by_role("button", name="Full screen").click()
    frame.wait_for_function("() => document.fullscreenElement && innerHeight >= 900")
    assert slides.bounding_box()["height"] == pytest.approx(900, abs=1)
    page.keyboard.press("PageDown")
    expect(slides).to_have_attribute("data-slide", "line")
    frame.get_by_role("button", name="Leave").click()
    frame.wait_for_function("() => !document.fullscreenElement && history.state?.work")
    expect(slides).to_have_count(0)
    with frame.expect_navigation():
        frame.evaluate("location.reload()")
    wait_until_live(frame)
    expect(slides).to_have_count(0)
