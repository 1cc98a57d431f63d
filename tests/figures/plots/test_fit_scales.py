"""A transformed fit drawn straight, and what a plot shows of single rows."""

import numpy as np
import pytest

from olslab import lm, load_example, predict
from olslab.explain.sentences.equation import equation_unlogged
from olslab.figures.marks import Band, Labels, Line
from olslab.figures.plots.fit.fit_plot import Extras, fit_plot
from olslab.figures.plots.fit.scales import scales_for
from olslab.stats.prediction.as_fitted import multiplicative_form

TREES, MTCARS = load_example("trees"), load_example("mtcars")


def named(figure, name):
    return next(mark for mark in figure.marks if mark.name == name)


@pytest.mark.parametrize(
    ("formula", "scales"),
    [
        ("log(Volume) ~ log(Girth)", ["fitted", "log"]),
        ("log10(Volume) ~ Girth", ["fitted", "log"]),
        ("Volume ~ log2(Girth)", ["fitted", "log"]),
        ("sqrt(Volume) ~ I(1 / Girth)", ["fitted"]),
        ("log(Volume) ~ log(Girth) + Height", ["fitted", "log"]),
        ("Volume ~ poly(Girth, 2)", []),
    ],
)
def test_a_transformed_fit_is_straight_on_every_further_scale(formula, scales):
    fit = lm(formula, TREES)
    assert scales_for(fit, "Girth") == ["original", *scales]
    for scale in scales:
        figure = fit_plot(fit, along="Girth", scale=scale)
        line, frame = named(figure, "Fit"), figure.frame
        x, y = frame.x.share(line.x), frame.y.share(line.y)
        assert y == pytest.approx(np.polyval(np.polyfit(x, y, 1), x), abs=1e-9)


@pytest.mark.parametrize(
    "formula", ["log(Volume) ~ log(Girth)", "log10(Volume) ~ 0 + log2(Girth) + Height"]
)
def test_the_power_law_gives_the_predictions(formula):
    fit = lm(formula, TREES)
    form, values = multiplicative_form(fit), {name: TREES[name].values for name in TREES.names}
    powers = [values[name] ** power for name, power in form.powers.items()]
    rates = [np.exp(rate * values[name]) for name, rate in form.rates.items()]
    product = form.multiplier * np.prod(powers + rates, axis=0)
    assert product == pytest.approx(predict(fit, TREES).original.fit, rel=1e-12)


def test_only_a_product_is_written_as_one():
    # R: exp(coef(lm(log(Volume) ~ log(Girth), trees))[1]) is 0.09505259, and the slope 2.19997.
    written = equation_unlogged(lm("log(Volume) ~ log(Girth)", TREES))
    assert str(written) == "predicted Volume = 0.09505 × Girth^(2.200)"
    for formula in ("log(Volume) ~ Girth * Height", "sqrt(Volume) ~ Girth", "log(Volume) ~ 1"):
        assert equation_unlogged(lm(formula, TREES)) is None


@pytest.mark.parametrize("formula", ["mpg ~ wt * factor(cyl)", "mpg ~ wt + hp", "mpg ~ factor(am)"])
def test_each_segment_is_its_residual(formula):
    fit = lm(formula, MTCARS)
    segments = named(fit_plot(fit, extras=Extras(residuals=True)), "Residual")
    assert segments.start[1] - segments.end[1] == pytest.approx(fit.residuals)


def test_each_group_has_its_own_colour_and_range():
    figure = fit_plot(lm("mpg ~ wt * factor(cyl)", MTCARS))
    lines, bands = ([m for m in figure.marks if type(m) is kind] for kind in (Line, Band))
    assert len({band.fill for band in bands}) == 3
    for line, band, points in zip(lines, bands, figure.points, strict=True):
        assert line.colour == band.colour == points.colour
        assert line.x[[0, -1]].tolist() == [points.x.min(), points.x.max()]


def test_a_left_out_row_is_hollow_and_adjusted_like_the_rest():
    fit = lm("mpg ~ wt + hp", MTCARS, subset=np.arange(32) != 19)
    hollow = named(fit_plot(fit, held={"hp": 100}, extras=Extras(left_out=[19])), "Left out")
    assert hollow.is_open and hollow.rows.tolist() == [19]
    assert hollow.y[0] == pytest.approx(33.9 + fit.coefficients[2] * (100 - 65))


def test_a_left_out_row_far_away_does_not_flatten_the_rest():
    fit = lm("y ~ x", {"x": [1, 2, 3, 4], "y": [1, 2, 4, 900]}, subset=np.arange(4) < 3)
    figure = fit_plot(fit, extras=Extras(left_out=[3]))
    assert figure.frame.y.limits[1] < 10
    assert "beyond the axes: row 4" in figure.note


def test_each_name_stands_at_its_own_point():
    figure = fit_plot(lm("mpg ~ wt", MTCARS), extras=Extras(names="model"))
    labels = next(mark for mark in figure.marks if isinstance(mark, Labels))
    place = labels.texts.index("Fiat 128")
    assert (labels.x[place], labels.y[place]) == (2.2, 32.4)
