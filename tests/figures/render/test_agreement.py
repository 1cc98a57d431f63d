"""The SVG and plotly are given the same picture, for every flat figure of the page."""

import html
import re

import numpy as np
import plotly.graph_objects as go
import pytest

from harness.figures import on_log_axes, plotly_places, plotly_shares, svg_places
from harness.headless import App
from olslab.data.examples import load_example
from olslab.figures.plots.lab.calibration_plot import calibration_plot
from olslab.figures.plots.simulation.line_up_plot import line_up_panels
from olslab.figures.render.legend import legend
from olslab.figures.render.plotly import to_plotly
from olslab.figures.render.svg import has_svg, to_svg
from olslab.figures.render.values import series_of
from olslab.stats.lab.unknowns import Sample, read_unknown
from olslab.stats.linear_model import lm
from olslab.stats.simulation.line_up import line_up

SPACED = "crop yield,rain fall,day,soil type\n" + "".join(
    f"{k + k * k % 7},{k * 5 % 11 + 1},2024-{k % 12 + 1:02}-{k:02},{'abc'[k % 3]}\n"
    for k in range(1, 25)
)
FORMULAS = [
    "`crop yield` ~ `rain fall`",
    "`crop yield` ~ `soil type`",
    "I(`crop yield` / `rain fall`) ~ day + `rain fall` * `soil type`",
    "`crop yield` ~ `rain fall` + day",
    "`crop yield` ~ 1",
]


def assert_agree(figure):
    svg, plotly = to_svg(figure), to_plotly(figure)
    layout = plotly["layout"]
    assert svg_places(svg) == pytest.approx(plotly_places(plotly), abs=1e-4)
    assert "inset:{t}px {r}px {b}px {l}px".format(**layout["margin"]) in svg
    for name, pattern in (
        ("xaxis", r'x="([-\d.]+)%" y="100%" dy="14">([^<]*)'),
        ("yaxis", r'x="-2" y="([-\d.]+)%" dy="4">([^<]*)'),
    ):
        axis, ticks = layout[name], re.findall(pattern, str(svg))
        shares = np.array([float(at) / 100 for at, _ in ticks])
        expected = plotly_shares(axis, axis["tickvals"])
        assert (shares if name == "xaxis" else 1 - shares) == pytest.approx(expected, abs=1e-4)
        assert [html.unescape(t) for _, t in ticks] == list(map(html.unescape, axis["ticktext"]))
        for line in axis["title"]["text"].split("<br>"):
            assert f">{html.unescape(line)}</text>" in html.unescape(str(svg))
    for trace in plotly["data"]:
        style = trace.get("line") or trace.get("marker") or trace["textfont"]
        assert f":{style['color']}" in svg
        assert trace.get("fillcolor", "") in svg
    named = [html.unescape(trace["name"]) for trace in plotly["data"] if trace["showlegend"]]
    listed, heading = [], ""
    for key, words in re.findall("<li>(<i.*?</i>)?(.*?)</li>", html.unescape(str(legend(figure)))):
        if key:
            listed.append(heading + words)
        else:
            heading = f"{words} "
    assert sorted(listed) == sorted(named)


def figures_of(app):
    """Those of every view, with each disclosure open, each extra on and each simulation run."""

    def shown():
        for _ in range(2):
            for closed in re.findall(r'data-name="(shown\.[^"]+)"(?! data-open)', app.host.html):
                app.send(html.unescape(closed), "1")
        return app.page.figures.items()

    for view in ("fit", "diagnose", "predict", "compare", "surface"):
        app.send("view", view)
        yield from shown()
    for extra in ("descent", "region", "absolute"):
        app.send("surface.extra", extra).send("surface.descend", "step")
        yield from shown()
    app.send("view", "simulate")
    for activity in re.findall(r'name="simulate.activity"[^>]*value="(\w+)"', app.host.html):
        app.send("simulate.activity", activity)
        for run in re.findall(
            r'<button[^>]*name="(simulate\.[^"]+)"[^>]*value="100"', app.host.html
        ):
            app.send(run, "100", "click")
        yield from shown()


@pytest.mark.parametrize("formula", FORMULAS)
def test_every_figure_agrees_lists_its_values_and_has_plain_names(formula):
    app = App().open(SPACED).send("model.formula", formula).send("select", "3", "click")
    names = set()
    for name, figure in figures_of(app):
        names.add(name.partition(".")[0])
        if has_svg(figure):
            assert_agree(figure)
        headings = [each.heading for series in series_of(figure) for each in series.coordinates]
        assert headings
        words = [figure.title, figure.description, figure.note, headings, to_plotly(figure)]
        assert "`" not in str(words), name
    assert names >= {"fit", "diagnose", "predict", "surface", "simulate"}


def test_a_calibration_and_a_line_up_agree():
    fit = lm("dist ~ speed", load_example("cars"))
    assert_agree(calibration_plot(fit, 0.95, [read_unknown(fit, Sample("", (40.0,)))]))
    assert_agree(line_up_panels(line_up(fit))[0])


def test_log_axes_and_error_bars_agree():
    figure = on_log_axes()
    assert go.Figure(to_plotly(figure)).layout.yaxis.type == "log"
    assert_agree(figure)
