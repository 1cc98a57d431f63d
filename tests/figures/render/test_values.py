from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from harness.figures import on_log_axes
from olslab.data.examples import load_example
from olslab.data.frames import table_from_mapping
from olslab.explain.style.table_style import Style
from olslab.figures.plots.diagnostics.residual_histogram import residual_histogram
from olslab.figures.plots.fit.fit_plot import fit_plot
from olslab.figures.plots.fit.plane_plot import plane_plot
from olslab.figures.render.standalone import standalone
from olslab.figures.render.values import series_of, values_table
from olslab.stats.linear_model import lm
from olslab.stats.prediction.predict import predict

TREES = load_example("trees")
LINE = lm("Volume ~ Girth", TREES)


def named(figure):
    return {each.name: each for each in series_of(figure)}


def values(series):
    return [each.values for each in series.coordinates]


def test_points_come_first_with_their_rows_and_units():
    table = values_table(series_of(fit_plot(LINE))[0], slice(0, 2))
    assert table.header == ("Row", "Girth (in)", "Volume (ft³)")
    assert Style().rows(table) == [("1", "8.3", "10.3"), ("2", "8.6", "10.3")]


def test_a_band_is_listed_as_its_two_limits():
    x, low, high = values(named(fit_plot(LINE))["95% confidence band (the mean)"])
    expected = predict(LINE, {"Girth": x})
    assert low == pytest.approx(expected.conf_low)
    assert high == pytest.approx(expected.conf_high)


def test_a_histogram_is_listed_as_bars():
    bars = named(residual_histogram(LINE))["Bars"]
    assert values(bars)[-1].sum() == 31


def test_a_surface_and_its_residuals_are_listed_in_three_dimensions():
    fit = lm("Volume ~ Girth + Height", TREES)
    series = named(plane_plot(fit))
    girth, height, volume = values(series["Surface"])
    assert volume == pytest.approx(predict(fit, {"Girth": girth, "Height": height}).fit)
    *_, observed, fitted = values(series["Residuals"])
    assert observed - fitted == pytest.approx(fit.residuals)


def test_categories_and_dates_are_listed_as_words():
    long = "a level too long for any axis to show in full, <b>honestly</b>"
    days = np.array(["2024-01-01", "2024-02-01", "2024-02-03", "2024-05-01"], "M8[D]")
    table = table_from_mapping({"y": [1, 2, 4, 3], "g": [long, "b", long, "b"], "day": days})
    for predictor, first in (("g", long), ("day", "2024-01-01")):
        points = series_of(fit_plot(lm(f"y ~ {predictor}", table)))[0]
        assert Style().rows(values_table(points, slice(0, 1))) == [("1", first, "1")]


def test_a_saved_figure_has_its_legend_and_no_ring():
    figure = fit_plot(LINE)
    alone, _ = standalone(replace(figure, selected=3))
    assert len(alone["data"]) == len(figure.marks)
    assert alone["layout"]["paper_bgcolor"] == "var(--paper)"
    assert go.Layout(legend=alone["layout"]["legend"]).legend.orientation == "h"
    assert alone["layout"]["showlegend"]


def test_a_histograms_bars_are_listed_by_the_edges_of_their_bins():
    left, right, _, counts = values(named(residual_histogram(LINE))["Bars"])
    assert counts.tolist() == np.histogram(LINE.residuals, [*left, right[-1]])[0].tolist()
    assert left[1:] == pytest.approx(right[:-1])


def test_error_bars_on_a_log_axis_are_listed_with_their_rows_and_true_ends():
    table = values_table(named(on_log_axes())["Uncertainty of y"], slice(0, 2))
    assert table.header == ("Row", "x", "y from", "y to")
    assert Style(4).rows(table) == [("5", "1", "-1", "5"), ("6", "10", "10", "90")]
