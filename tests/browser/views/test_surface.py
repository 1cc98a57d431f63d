"""The Surface view under a real pointer and keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from harness.pages import PHONE, show_view
from olslab.data.examples import load_example

NO_WEBGL = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind.includes("webgl") ? null : getContext.call(this, kind, ...rest);
};
"""
PIXEL = """([name, x, y]) => {
  const canvas = document.querySelector(`[data-plot="${name}"] .canvas`);
  const { xaxis, yaxis } = canvas._fullLayout, box = canvas.getBoundingClientRect();
  return [box.x + xaxis._offset + xaxis.l2p(x), box.y + yaxis._offset + yaxis.l2p(y)];
}"""
DRAWN = """(name) => {
  const plot = document.querySelector(`[data-plot="${name}"]`);
  return plot?.querySelector(".canvas")._fullLayout && !plot.querySelector(".sketch");
}"""
BOWL = """document.querySelector('[data-plot="surface.bowl"] .canvas')"""
LABEL_FAULTS = """() => {
  const layer = document.querySelector(".overlay"), whole = layer.getBoundingClientRect();
  const labels = [...layer.querySelectorAll("text")];
  const boxes = labels.map((label) => label.getBoundingClientRect());
  const meet = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  const isBad = (box) =>
    box.left < whole.left || box.right > whole.right || boxes.some((other) => meet(box, other));
  return labels.filter((_, k) => isBad(boxes[k])).map((label) => label.textContent);
}"""


def pixel(page, plot, x, y):
    """Where plotly itself draws (x, y)."""
    page.wait_for_function(DRAWN, arg=plot)
    return page.evaluate(PIXEL, [plot, x, y])


def line(page):
    return [float(page.locator(f'[name="surface.value:{k}"]').input_value()) for k in (0, 1)]


def marker(page, name):
    box = page.locator(f'.overlay [data-mark="{name}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_without_webgl_the_line_follows_drags_a_slider_and_keys(open_page):
    page = open_page("?view=surface", init_script=NO_WEBGL)
    expect(page.get_by_text("needs WebGL")).to_be_visible()
    equation = page.locator("#surface-headline .equation")

    start, end = pixel(page, "surface.map", -60, 8), pixel(page, "surface.map", -20, 4)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    page.mouse.up()
    page.wait_for_function(DRAWN, arg="surface.map")
    intercept, slope = line(page)
    assert (intercept, slope) == pytest.approx((-20, 4), rel=0.04)
    trees = load_example("trees")
    sse = np.sum((trees["Volume"].values - intercept - slope * trees["Girth"].values) ** 2)
    assert float(page.locator("#surface-headline .own").inner_text()) == pytest.approx(sse, 1e-3)

    start, end = pixel(page, "surface.scatter", 19, 30), pixel(page, "surface.scatter", 19, 80)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    page.mouse.up()
    page.wait_for_function(DRAWN, arg="surface.scatter")
    assert np.dot(line(page), [1, 19]) == pytest.approx(80, abs=1)

    before, slope = equation.inner_text(), line(page)[1]
    page.get_by_label("Slope slider").press("ArrowLeft")
    expect(equation).not_to_have_text(before)
    assert line(page)[1] < slope

    (left, bottom), (right, top) = (
        pixel(page, "surface.scatter", *at) for at in ((9, 0), (19, 50))
    )
    square = page.evaluate(
        """() => document.querySelector('[data-plot="surface.scatter"] .canvas').data[0]"""
    )
    wide, tall = (square[axis][2] - square[axis][0] for axis in "xy")
    assert wide * (right - left) / 10 == pytest.approx(tall * (bottom - top) / 50, rel=0.02)


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_click_on_the_bowl_moves_the_line_and_the_camera_stays_put(open_page, by_touch):
    page = open_page("?view=surface", has_touch=by_touch)
    page.wait_for_function(f"() => {BOWL}?.onpointerup")
    eye = f"() => {BOWL}._fullLayout.scene._scene.getCamera().eye"
    first = page.evaluate(eye)
    page.get_by_label("Turn left").click()
    turned = page.evaluate(eye)
    assert turned != pytest.approx(first)

    before = page.locator("#surface-headline .equation").inner_text()
    bowl = page.locator('[data-plot="surface.bowl"]')
    if by_touch:
        # Until a first tap gives it focus, a finger scrolls past it.
        bowl.tap()
        expect(bowl).to_be_focused()
        bowl.tap()
    else:
        bowl.click()
    expect(page.locator("#surface-headline .equation")).not_to_have_text(before)
    # Plotly found the place, and the overlay drew the marker. A click picks a corner of the mesh.
    box = bowl.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert marker(page, "Yours") == pytest.approx(middle, abs=20)
    assert page.evaluate(eye) == pytest.approx(turned)
    page.get_by_label("Reset the view").click()
    assert page.evaluate(eye) == pytest.approx(first)


def test_the_bowl_is_large_legible_from_any_side_and_kept_between_views(open_page):
    page = open_page("?view=surface")
    page.locator(".overlay text").first.wait_for()
    window, boxes = (
        page.viewport_size,
        [each.bounding_box() for each in page.locator(".plot").all()],
    )
    assert boxes[0]["width"] >= window["width"] / 2
    assert max(box["y"] + box["height"] for box in boxes) <= window["height"]

    first = marker(page, "Yours")
    page.mouse.move(*pixel(page, "surface.map", -60, 8))
    page.mouse.down()
    page.mouse.move(*pixel(page, "surface.map", -60, 7), steps=2)
    assert marker(page, "Yours")[0] < first[0] - 100
    page.mouse.up()

    page.set_viewport_size(PHONE)
    page.wait_for_function(f"() => {BOWL}._fullLayout.width < 400")
    for key in ["ArrowLeft"] * 4 + ["ArrowUp"] * 3:
        page.locator(".solid").press(key)
        assert page.evaluate(LABEL_FAULTS) == []

    page.evaluate(f"{BOWL}.querySelector('canvas').isKept = true")
    show_view(page, "Data")
    show_view(page, "Least squares")
    expect(page.locator(".solid .canvas")).to_have_css("opacity", "1")
    assert page.evaluate(f"{BOWL}.querySelector('canvas').isKept")


def test_descent_runs_to_the_least_squares_line(open_page):
    page = open_page("?view=surface", init_script=NO_WEBGL)
    page.get_by_label("Standardise x").check()
    page.get_by_role("button", name="Gradient descent").click()
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("#surface-news")).to_contain_text("Step 1:")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#surface-news")).to_contain_text("Reached the bottom", timeout=60_000)
    expect(page.locator("#surface-headline .own")).to_have_text("524.3")


LEAVE_WHILE_PREPARING = """async (frames) => {
  const frame = () => new Promise(requestAnimationFrame);
  document.querySelector("#tab-surface").click();
  while (!document.querySelector(".solid .canvas canvas")) await frame();
  for (let count = 0; count < frames; count++) await frame();
  document.querySelector("#tab-fit").click();
  for (let count = 0; count < 6; count++) await frame();
}"""


def test_leaving_during_the_first_3d_drawing_breaks_nothing(open_page):
    page = open_page()
    for frames in (0, 1, 3):
        page.evaluate(LEAVE_WHILE_PREPARING, frames)
    show_view(page, "Least squares")
    expect(page.locator(".solid .canvas:not([data-stale]) .overlay text").first).to_be_visible(
        timeout=30_000
    )
