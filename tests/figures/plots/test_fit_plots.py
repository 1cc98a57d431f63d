import html
import re
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from olslab import lm
from olslab.data.examples import load_example
from olslab.figures.marks.figure import thinning_note
from olslab.figures.plots.fit.fit_plot import fit_plot
from olslab.figures.plots.fit.plane_plot import plane_plot
from olslab.figures.plots.fit.prediction_plot import prediction_plot
from olslab.figures.render.plotly import escaped, to_plotly
from olslab.figures.render.svg import to_svg
from olslab.stats.prediction.predict import predict

MTCARS = load_example("mtcars")
FORMULAS = [
    "wt",
    "1",
    "poly(wt, 2)",
    "wt * factor(cyl)",
    "factor(cyl) * factor(am)",
    "wt + hp + qsec",
]


def named(figure, name):
    return next(mark for mark in figure.marks if mark.name.startswith(name))


@pytest.mark.parametrize("right", FORMULAS)
@pytest.mark.parametrize("left", ["mpg", "log(mpg)", "I(mpg / wt)"])
def test_plotly_accepts_every_figure(left, right):
    fit = lm(f"{left} ~ {right}", MTCARS)
    for figure in (fit_plot(fit), prediction_plot(predict(fit, MTCARS))):
        assert go.Figure(to_plotly(figure)).data
        assert "nan" not in figure.description + to_svg(figure)


@pytest.mark.parametrize("formula", ["mpg ~ wt + hp", "mpg ~ wt * hp"])
@pytest.mark.parametrize("colour_by", ["", "cyl", "qsec", "model"])
def test_the_drawn_plane_passes_through_the_predictions(formula, colour_by):
    fit = lm(formula, MTCARS)
    sheet = go.Figure(to_plotly(plane_plot(fit, colour_by))).data[0]
    wt, hp, mpg = (np.ravel(each) for each in (sheet.x, sheet.y, sheet.z))
    assert len(set(np.shape(sheet.z))) == 2
    assert mpg == pytest.approx(predict(fit, {"wt": wt, "hp": hp}).fit)


def test_a_log_model_is_a_curve_in_the_original_units():
    # R: coef(lm(log(Volume) ~ log(Girth), trees))
    curve = named(fit_plot(lm("log(Volume) ~ log(Girth)", load_example("trees"))), "Fit")
    assert curve.y == pytest.approx(np.exp(-2.353325) * curve.x**2.199970, rel=1e-5)


def test_adjusted_points_lie_their_residuals_from_the_line():
    fit = lm("mpg ~ wt + hp + qsec", MTCARS)
    figure = fit_plot(fit, along="hp", held={"wt": 3, "qsec": 18})
    points, line = figure.marks[-1], named(figure, "Fit")
    assert points.y - np.interp(points.x, line.x, line.y) == pytest.approx(fit.residuals)


def test_thinning_keeps_outlying_points_and_says_so():
    x, y = np.random.default_rng(1).normal(size=(2, 200_000))
    x[77], y[77] = 3.5, -3.9
    figure = fit_plot(lm("y ~ x", {"x": x, "y": y}))
    assert figure.marks[-1].name == "Fit", "so many points would hide a line behind them"
    rows = figure.points[0].rows
    assert {77, x.argmin(), x.argmax(), y.argmin(), y.argmax()} <= set(rows)
    assert len(rows) < 5000
    assert "of 200,000 points" in thinning_note(figure)
    hidden = min(set(range(10)) - set(rows))
    assert list(replace(figure, selected=hidden).layers())[-1].x == [x[hidden]]


def test_names_stay_text():
    name = '<a href="x">%{y}$x$&amp;</a>'
    assert not re.search(r"[<>%$]", escaped(name))
    assert html.unescape(escaped(name)) == name
    assert "<a " not in to_svg(fit_plot(lm("y ~ .", {name: [1, 2, 4], "y": [1, 3, 4]})))
