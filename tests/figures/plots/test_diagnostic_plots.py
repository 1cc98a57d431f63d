import json
import re
from contextlib import suppress

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from olslab.data.examples import load_example
from olslab.errors import ModelError, OlsLabError
from olslab.explain.findings.patterns import power_advice
from olslab.figures.plots.diagnostics.added_variable_plot import added_variable_plot
from olslab.figures.plots.diagnostics.box_cox_plot import box_cox_plot
from olslab.figures.plots.diagnostics.influence_plots import (
    cooks_leverage_plot,
    cooks_plot,
    leverage_plot,
)
from olslab.figures.plots.diagnostics.normal_plot import normal_plot
from olslab.figures.plots.diagnostics.residual_box_plot import residual_box_plot
from olslab.figures.plots.diagnostics.residual_histogram import residual_histogram
from olslab.figures.plots.diagnostics.residual_plot import order_plot, residual_plot
from olslab.figures.plots.diagnostics.scale_location import scale_location
from olslab.figures.render.plotly import to_plotly
from olslab.figures.render.svg import has_svg, to_svg
from olslab.jobs import finish
from olslab.stats.box_cox import box_cox
from olslab.stats.diagnosis.named_tests import named_tests
from olslab.stats.influence import influence
from olslab.stats.linear_model import lm
from olslab.stats.probability.draws import Draws

OF_ROWS = (residual_plot, order_plot, scale_location, normal_plot)
OF_INFLUENCE = (leverage_plot, cooks_plot, cooks_leverage_plot)


def every_figure(fit):
    figures = [
        make(fit) for make in (*OF_ROWS, *OF_INFLUENCE, residual_histogram, residual_box_plot)
    ]
    figures += [residual_plot(fit, name) for name in fit.design.table.names]
    figures += [added_variable_plot(fit, column) for column in np.flatnonzero(fit.estimable)]
    with suppress(ModelError):
        figures.append(box_cox_plot(box_cox(fit)))
    return figures


def drawn_rows(figure):
    return [mark for mark in figure.marks if mark.rows is not None]


def test_plotly_accepts_every_figure_and_names_stay_text():
    data = {"<b>g": list("aabbbccd"), "x": [1, 4, 2, 8, 5, 7, 3, 6], "y": [2, 5, 4, 9, 9, 6, 5, 1]}
    for figure in every_figure(lm("y ~ x + `<b>g`", data | {"gaps": [None] * 7 + [1]})):
        go.Figure(to_plotly(figure))
        assert "<b>" not in json.dumps(to_plotly(figure))
        assert has_svg(figure)


def test_points_carry_their_table_rows_past_a_missing_one():
    data = {"x": [1, 2, None, 4, 5, 6, 9], "y": [1, 3, 2, 3, 7, 5, 9]}
    fit = lm("y ~ x", data)
    for make in (*OF_ROWS, *OF_INFLUENCE):
        assert sorted(drawn_rows(make(fit))[0].rows + 1) == [1, 2, 4, 5, 6, 7]
    [points] = drawn_rows(normal_plot(fit))
    expected = dict(zip(fit.rows + 1, influence(fit).std_residual, strict=True))
    assert dict(zip(points.rows + 1, points.y, strict=True)) == expected


def test_the_box_plot_has_the_quartiles_and_outliers_of_r():
    # R: quantile() and boxplot.stats() of resid(lm(dist ~ speed, cars))
    box, whiskers, median, far = residual_box_plot(lm("dist ~ speed", load_example("cars"))).marks
    found = [whiskers.start[0][0], min(box.x), median.x[0], max(box.x), whiskers.end[0][1]]
    np.testing.assert_allclose(found, [-29.06908, -9.525321, -2.271854, 9.214715, 30.795737], 1e-6)
    assert sorted(far.rows + 1) == [23, 49]


def test_a_contour_has_the_cooks_distance_it_is_named_for():
    figure = leverage_plot(lm("Volume ~ Girth", load_example("trees")))
    [contour] = [mark for mark in figure.marks if mark.name == "Cook's distance 0.5"]
    leverage, residual = contour.x, contour.y
    np.testing.assert_allclose(residual**2 * leverage / (1 - leverage) / 2, 0.5)


def test_a_row_of_leverage_one_is_drawn_and_named():
    figure = leverage_plot(lm("y ~ x", load_example("anscombe4")))
    assert drawn_rows(figure)[1].rows.tolist() == [7]
    assert "row 8, of leverage 1" in figure.description


def test_many_rows_are_thinned_but_the_wild_one_is_kept():
    x, y = Draws(1).normals((2, 50_000))
    y[777] = 9
    fit = lm("y ~ x", {"x": x, "y": y})
    for make in (*OF_ROWS, *OF_INFLUENCE):
        [points] = drawn_rows(make(fit))
        assert len(points.x) < 4000
        assert 778 in points.rows + 1
    assert residual_histogram(fit).marks[0].top.sum() == 50_000


def test_box_cox_leads_to_the_cube_root_of_volume():
    # MASS::boxcox(Volume ~ Girth + Height, data = trees, lambda = seq(0, 1, 0.001))
    fit = lm("Volume ~ Girth + Height", load_example("trees"))
    profile = box_cox(fit)
    assert profile.best == pytest.approx(0.307, abs=0.003)
    [remedy] = power_advice(fit, profile)[1]
    np.testing.assert_allclose(lm(remedy.formula, fit.design.table).y, np.cbrt(fit.y))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.tuples(*[st.sampled_from([0, 1, 1, 2, 3, 7, 500])] * 3), min_size=3, max_size=20),
    st.sampled_from(["1", "x", "0 + x", "x + z", "x * factor(z)"]),
    st.sampled_from([None, "z"]),
    st.sampled_from([1e-100, 1, 1e100]),
)
def test_awkward_data_are_drawn_described_and_tested(rows, terms, weights, scale):
    x, z, y = np.array(rows, dtype=float).T
    fit = None
    with suppress(OlsLabError):
        fit = lm(f"y ~ {terms}", {"x": x, "z": z, "y": (y + 1) * scale}, weights)
    if fit is None or fit.is_perfect or fit.df_residual < 2:
        return
    for figure in every_figure(fit):
        assert figure.description
        assert not re.search(r"\bnan\b|–|∞", figure.description + to_svg(figure))
    for test in finish(named_tests(fit)):
        assert test.reason or 0 <= test.check.p_value <= 1
