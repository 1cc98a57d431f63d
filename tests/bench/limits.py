"""Goals that are fixed limits rather than ratios. Each yields the lines of a table."""

import statistics
from pathlib import Path
from typing import NamedTuple

from bench import jobs
from bench.wide import (
    SIZES,
    Size,
    formula_for,
    open_table,
    press,
    show,
    steps,
    touring,
    write_table,
)
from olslab.app.model.state import TABS

LARGEST = SIZES["1000000x10"]
STRETCHED = (LARGEST, SIZES["100000x60"], SIZES["10000x100"])
IN_THE_PAGE = """from olslab.app.bridge import session
from olslab.app.model.analysis import fit_model
from olslab.data.write import write_csv_to
from olslab.explain.formats.row_results import row_results
from olslab.jobs import finish
data, model = session.state.data, session.state.model"""


class Line(NamedTuple):
    title: str
    value: float
    unit: str
    goal: float | None = None
    is_least: bool = False
    """Whether the goal is a value to reach, rather than one to stay under."""


def transferred(playwright, site, folder):
    yield Line("Transferred until live", jobs.bytes_until_live(playwright, site) / 1e3, "kB", 7000)


def open_and_fit(page, folder, size):
    open_table(page, write_table(folder, size))
    page.get_by_label("Formula", exact=True).fill(formula_for(size))


def export(playwright, site, folder):
    with touring(playwright, site) as page:
        open_and_fit(page, folder, LARGEST)
        show(page, "diagnose")
        press(page, "[name=dialog][value^=export]", "dialog")
        shown = press(page, "[name='export.data']")["shown"]
        yield Line("Results CSV of 1,000,000 × 10", shown, "ms", 3000)
        prepare = f"{IN_THE_PAGE}\nextra = row_results(session.page.fit)"
        seconds = site.seconds(page, prepare, "finish(write_csv_to(len, data.table, extra))")
        yield Line("Floor: writing it with no pause and no download", 1000 * seconds, "ms")


def stretches(playwright, site, folder):
    for size in STRETCHED:
        with touring(playwright, site) as page:
            found = dict(steps(page, write_table(folder, size), size))
            fitting = site.seconds(page, IN_THE_PAGE, "fit_model(data, model)")
        stalls = sorted(((times["stall"], step) for step, times in found.items()), reverse=True)
        (longest, step), shape = stalls[0], f"{size.rows:,} × {size.columns}"
        yield Line(f"Longest stretch with no Cancel, {shape} ({step})", longest, "ms", 300)
        for stall, step in stalls[1:]:
            if stall > 300:
                yield Line(f"Also over 300 ms: {step}", stall, "ms")
        yield Line("Floor: one fit of that table", 1000 * fitting, "ms")
    yield from plotly_alone(playwright, site)


def plotly_alone(playwright, site):
    [script] = [path for path in site.files if "plotly-3d" in path]
    with touring(playwright, site) as page:
        stalls = page.evaluate("script => tour.plotlyAlone(script)", script)
    parts = "running its 3D script", "making an empty scene", "drawing the smallest surface in it"
    for step, stall in zip(parts, stalls, strict=True):
        yield Line(f"Floor: plotly alone, {step}", stall, "ms")


def peak_megabytes(page):
    """Of the largest renderer process. It needs Linux's /proc."""
    tools = page.context.browser.new_browser_cdp_session()
    processes = tools.send("SystemInfo.getProcessInfo")["processInfo"]
    reports = (
        Path(f"/proc/{each['id']}/status") for each in processes if each["type"] == "renderer"
    )
    return max(int(each.read_text().split("VmHWM:")[1].split()[0]) for each in reports) * 1024 / 1e6


def memory(playwright, site, folder):
    with touring(playwright, site) as page:
        started = peak_megabytes(page)
        open_and_fit(page, folder, LARGEST)
        press(page, "[name=dialog][value=recent]", "dialog .kept")
        page.locator("dialog .kept").get_by_text(formula_for(LARGEST)).wait_for()
        for view in (*TABS, "fit"):
            show(page, view)
        before = peak_megabytes(page)
        page.reload()
        page.locator(".figures").get_by_text("1,000,000").wait_for()
        yield Line("Peak memory, reloading 1,000,000 × 10", peak_megabytes(page), "MB", 1000)
        yield Line("Floor: the peak before the reload, after every view", before, "MB")
        yield Line("Floor: the peak before any file is opened", started, "MB")


def drags(playwright, site, folder):
    with touring(playwright, site) as page:
        open_table(page, write_table(folder, Size(500, 2)))
        for view in ("fit", "surface"):
            show(page, view)
            if view == "fit":
                press(page, "[name='fit.edit']", "[data-drag]")
            page.wait_for_timeout(3000)
            for plot in page.locator("[data-drag]").all():
                plot.hover()
                page.mouse.down()
                name = plot.get_attribute("data-plot")
                rate = page.evaluate("name => tour.drag(`[data-plot='${name}']`, 180)", name)
                page.mouse.up()
                yield Line(f"Dragging among 500 points, in `{name}`", rate, "frames/s", 60, True)
                page.wait_for_timeout(1000)


def scene(playwright, site, folder):
    with touring(playwright, site) as page:
        waits = []
        for _ in range(6):
            times = show(page, "surface")
            waits.append(max(times["shown"], times["stall"]))
            show(page, "fit")
        yield Line("Reopening a view with a 3D plot", statistics.median(waits[1:]), "ms", 100)


LIMITS = {
    "bytes": transferred,
    "drag": drags,
    "scene": scene,
    "export": export,
    "stretch": stretches,
    "memory": memory,
}
