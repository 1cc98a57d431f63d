"""The bootstrap and the permutation test: the latest draw, and all of them together."""

import math
from dataclasses import replace

import numpy as np

from olslab.arrays import Mask
from olslab.explain.style.names import column_title
from olslab.explain.style.numbers import decimals, number, percent
from olslab.figures.marks import Figure, Frame, Line, Mark, colours
from olslab.figures.marks.axes import axis, column_axis, span
from olslab.figures.marks.points import data_points
from olslab.figures.plots.simulation.draws_histogram import ReferenceLines, draws_histogram
from olslab.jobs import Job
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import Alternative
from olslab.stats.simulation.bootstrap import Bootstrap
from olslab.stats.simulation.permutation import Permutation
from olslab.stats.simulation.pictures import SlopePoints, pivot, shuffled


def _axes(fit: Fit, column: int, data: SlopePoints, drawn: SlopePoints) -> Frame:
    table, names = fit.design.table, (fit.display_names[column], fit.design.response.display_name)
    x_limits = span(data.x, [0.0] if data.adjusted else [])
    y_limits = span(data.y, drawn.y)
    if data.adjusted:
        x_title, y_title = (f"{name}, given the others" for name in names)
        return Frame(axis(x_title, x_limits), axis(y_title, y_limits))
    x, y = (table[name] if name in table.names else None for name in names)
    return Frame(
        column_axis(x, x_limits) if x and not x.is_factor else axis(names[0], x_limits),
        axis(column_title(y) if y else names[1], y_limits),
    )


def _through(axes: Frame, at: tuple[float, float], slope: float, name: str, own: bool) -> Mark:
    x = np.array(axes.x.limits)
    line = Line(x, at[1] + slope * (x - at[0]), name=name, width=2)
    return replace(line, dash="dash") if own else replace(line, colour=colours.INK)


def resample_plot(result: Bootstrap, data: SlopePoints) -> Figure:
    """The rows by how often the latest resample drew them, and the line that it gave."""
    fit, total, value = result.fit, len(result.values), float(result.values[-1])
    counts, axes = result.times_drawn(total - 1), _axes(fit, result.column, data, data)
    kinds: tuple[tuple[str, Mask, str, colours.Symbol, float], ...] = (
        ("Not drawn", counts == 0, colours.MUTED, "circle-open", 1.0),
        ("Drawn once", counts == 1, colours.DATA, "circle", 1.0),
        ("Twice or more", counts > 1, colours.DATA, "square", 1.4),
    )
    marks = [_through(axes, pivot(fit, data), result.estimate, "Your fit", own=True)]
    if not math.isnan(value):
        marks.append(_through(axes, pivot(fit, data, counts), value, "Its fit", own=False))
    for name, which, colour, symbol, growth in kinds:
        rows, x, y = fit.rows[which], data.x[which], data.y[which]
        points = data_points(rows, x, y, name=name, colour=colour, symbol=symbol, most=500)
        marks.append(replace(points, size=points.size * growth))
    outcome = "no estimate" if math.isnan(value) else number(value)
    return Figure(
        f"Resample {total:,} gives {outcome}",
        f"Of {fit.n:,} rows it leaves out {(counts == 0).sum():,} and repeats "
        f"{(counts > 1).sum():,}. The estimate from the data is {number(result.estimate)}.",
        marks,
        axes,
    )


def bootstrap_plot(result: Bootstrap, level: float) -> Figure:
    fit, ends = result.fit, result.percentile_interval(level)
    references = [ReferenceLines("Your estimate", [result.estimate], colours.FIT, "dash")]
    if not math.isnan(ends[0]):
        references.append(ReferenceLines(f"Middle {percent(level)}", ends, colours.OWN))
    return draws_histogram(
        "Every resample’s estimate",
        f"Coefficient of {fit.display_names[result.column]}",
        "resample",
        result.values,
        result.estimate,
        float(fit.std_errors[result.column]),
        references,
    )


def shuffle_plot(test: Permutation, data: SlopePoints) -> Job[Figure]:
    """The data as the latest shuffle left them, and the line that they gave."""
    fit, total = test.fit, len(test.correlations)
    drawn, slope = yield from shuffled(test, data, total - 1)
    axes, estimate = _axes(fit, test.column, data, drawn), float(fit.coefficients[test.column])
    outcome = f"a slope of {number(slope)}"
    if test.scheme != "response":
        t = float(test.values[-1])
        outcome = "no t" if math.isnan(t) else f"t = {decimals(t, 2)}"
    # These points are no longer rows of the table, so they can be neither named nor selected.
    moved = data_points(fit.rows, drawn.x, drawn.y, name="Shuffled points")
    return Figure(
        f"Shuffle {total:,} gives {outcome}",
        f"Its coefficient is {number(slope)}. The data as they really are give {number(estimate)}.",
        [
            _through(axes, pivot(fit, data), estimate, "Your fit", own=True),
            _through(axes, pivot(fit, drawn), slope, "Its fit", own=False),
            replace(moved, rows=None, unthinned=None),
        ],
        axes,
    )


def permutation_plot(test: Permutation, alternative: Alternative) -> Figure:
    fit, is_slope = test.fit, test.scheme == "response"
    statistic = "slope" if is_slope else "t"
    spread = test.slope_spread if is_slope else 1.0
    return draws_histogram(
        f"Every shuffle’s {statistic}",
        f"{'Slope' if is_slope else 't'} for {fit.display_names[test.column]}",
        "shuffle",
        test.values,
        0.0,
        spread,
        [ReferenceLines(f"Your {statistic}", [test.observed], colours.FIT, "dash")],
        picked=("At least as extreme", test.as_extreme(alternative)),
    )
