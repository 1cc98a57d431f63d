"""The data and the fit along one predictor: a line or curve with its bands, or group means."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.data.table import Column
from olslab.data.wording import count
from olslab.explain.sentences.error_kinds import errors_note, new_case_note
from olslab.explain.style.names import held_text, value_text
from olslab.explain.style.numbers import percent
from olslab.figures.marks import Band, ErrorBars, Figure, Frame, Line, Mark, Points, colours
from olslab.figures.marks.axes import Span, axis, level_axis, log_axis, span
from olslab.figures.marks.mark import Group, Values, without_legend
from olslab.figures.marks.points import CROWD, MOST_POINTS, data_points, jitter, thin
from olslab.figures.plots.fit.scales import Scale, Scales, scaled_axis
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import Errors
from olslab.stats.prediction import effects
from olslab.stats.prediction.predict import Intervals, settles_weights
from olslab.stats.prediction.roles import MOST_GROUPS

_GRID_POINTS = 81
_MOST_ADJUSTED = 20_000


def default_along(fit: Fit) -> str:
    """The first numeric predictor, or else the first."""
    predictors = fit.design.predictors
    return min(predictors, key=lambda name: effects.is_categorical(fit, name), default="")


def grouping(fit: Fit, along: str) -> str:
    """The predictor whose categories each get a line: the only other, or one that interacts."""
    predictors = fit.design.predictors
    partners = {name for term in fit.terms if along in term.sources for name in term.sources}
    for name in predictors:
        matters = len(predictors) == 2 or name in partners
        is_candidate = name != along and matters and effects.is_categorical(fit, name)
        if is_candidate and len(effects.categories(fit, name)) <= MOST_GROUPS:
            return name
    return ""


def possible_bands(fit: Fit, along: str) -> tuple[str, ...]:
    """Of those for the "mean" and for a "new" case, the ones that have something to draw."""
    if not (along and fit.error_scale > 0):
        return ()
    has_new = not effects.is_categorical(fit, along) and settles_weights(fit, fit.design.predictors)
    return ("mean", "new") if has_new else ("mean",)


def default_bands(fit: Fit, along: str) -> tuple[str, ...]:
    """Those that are possible, less the one for a new case if several would overlap."""
    return possible_bands(fit, along)[: 1 if grouping(fit, along) else 2]


class Extras(NamedTuple):
    """What can be shown besides the points and the fit."""

    residuals: bool = False
    left_out: Sequence[int] = ()
    names: str = ""
    """The column that names the points."""
    means: bool = False
    """Whether repeat readings are drawn as their mean ± SD."""


class _Drawn(NamedTuple):
    """The fitted rows that get a point: their places among those rows, and their values."""

    which: Indices
    rows: Indices
    predictor: Floats
    y: Floats


def fit_plot(
    fit: Fit,
    level: float = 0.95,
    along: str = "",
    *,
    held: Mapping[str, float] | None = None,
    bands: Sequence[str] | None = None,
    reach: tuple[Floats, Floats] | None = None,
    limits: tuple[Span, Span] | None = None,
    errors: Errors = "classical",
    scale: Scale = "original",
    extras: Extras = Extras(),  # noqa: B008
) -> Figure:
    """The response against the predictor `along`, each group's fit over that group's own range.

    Other predictors are at the values in `held`, by default typical ones, and the points are
    adjusted to those values. The axes and fits take in the points `reach`, or the axes are fixed
    at `limits`.
    """
    along = along or default_along(fit)
    if not along:
        return _mean_plot(fit)
    table, group, scales = fit.design.table, grouping(fit, along), Scales(fit, along, scale)
    bands = default_bands(fit, along) if bands is None else bands
    others = [name for name in fit.design.predictors if name not in (along, group)]
    given = held or (effects.typical_values(fit) if others else {})
    held = {name: given[name] for name in others}
    drawn = _drawn(scales, held)
    extra_x, extra_y = reach or (drawn.y[:0], drawn.y[:0])
    is_categorical = effects.is_categorical(fit, along)
    x = np.empty(len(drawn.rows)) if is_categorical else scales.x(drawn.predictor)

    groups = effects.categories(fit, group).tolist() if group else [None]
    behind: list[Mark] = []
    front: list[Mark] = []
    curves = []
    for index, value in enumerate(groups):
        members = (
            slice(None) if value is None else effects.values_used(fit, group)[drawn.which] == value
        )
        name = None if value is None else Group(table[group].title, value_text(table[group], value))
        colour, symbol, dash = colours.group_style(index) if group else colours.UNGROUPED
        fixed, ink = (held, colours.FIT) if value is None else ({**held, group: value}, colour)
        own, rows = drawn.predictor[members], drawn.rows[members]
        if is_categorical:
            grid = effects.categories(fit, along)
            curve = scales.curve({**fixed, along: grid}, level, errors)
            places = np.arange(len(grid)) + 0.7 * ((index + 0.5) / len(groups) - 0.5)
            scatter = (jitter(rows) - 1.15) * 0.3 / len(groups)
            x[members] = places[np.searchsorted(grid, own).clip(0, len(grid) - 1)] + scatter
            fits = _means(places + 0.1 / len(groups), curve, ink, level, bands)
            front += without_legend(fits) if index else fits
        else:
            values = scales.grid(_own_range(own, drawn.predictor, extra_x), _GRID_POINTS)
            grid, curve = scales.x(values), scales.curve({**fixed, along: values}, level, errors)
            shaded = _bands(grid, curve, level, bands, index if group else None)
            behind += without_legend(shaded) if index else shaded
            fit_name = f"Fit for {name}" if group else "Fit"
            front.append(
                Line(grid, curve.fit, name=fit_name, in_legend=not group, colour=ink, dash=dash)
            )
        curves.append((grid, curve.fit))
        most = MOST_POINTS // len(groups)
        place = rows, x[members], drawn.y[members]
        points = data_points(*place, group=name, colour=colour, symbol=symbol, most=most)
        if held:
            label, total = points.name or "Adjusted points", len(rows) * fit.n // len(drawn.rows)
            points = replace(points, name=label, in_legend=bool(name), total=total)
        front.append(points)
    if len(drawn.rows) >= CROWD:
        # So many points would hide a fit that lay behind them.
        front.sort(key=lambda mark: not (isinstance(mark, Points) and mark.total))

    title = f"{scales.y_column.title} against {scales.x_column.title}"
    description = _description(fit, scales.x_column, scales.y_column, *curves[0], is_categorical)
    if group:
        description += (
            f" Each category of {table[group].title} has a fit of its own; that was the first."
        )
    note = ""
    if held:
        note = (
            f"Holding {held_text(table, held)}. Points are adjusted to match (partial residuals)."
        )
        title += ", others held fixed"
        description += f" It holds {held_text(table, held)}, and the points are adjusted to match."

    def frame(more_x: Values, more_y: Values) -> Frame:
        all_x, all_y = np.concatenate([x, more_x]), np.concatenate([drawn.y, more_y])
        across, up = limits or (span(all_x), _y_limits(span(all_y), [*behind, *front]))
        heights = np.concatenate([all_y, *(mark.coordinates[1] for mark in behind)])
        y_axis = scaled_axis(scales.y_column, up, heights, is_log=scales.is_y_log)
        if is_categorical:
            levels = [value_text(table[along], value) for value in curves[0][0]]
            return Frame(level_axis(table[along].title, levels), y_axis)
        return Frame(scaled_axis(scales.x_column, across, all_x, is_log=scales.is_x_log), y_axis)

    figure = Figure(title, description, behind + front, frame(extra_x, extra_y), note)
    if fit.has_known_errors or extras.means:
        from olslab.figures.plots.fit import reading_marks

        if extras.means:
            figure = reading_marks.with_means(figure, scales, x, drawn.y)
        else:
            figure = reading_marks.with_error_bars(figure, scales, drawn.which, x, drawn.y)
        figure = replace(figure, frame=frame(extra_x, extra_y)) if limits else figure
    if any(extras):
        from olslab.figures.plots.fit import row_marks

        if extras.left_out:
            figure = row_marks.with_left_out(figure, scales, held, extras.left_out, frame)
        shown = thin(x, drawn.y)
        rows, at = drawn.rows[shown], (x[shown], drawn.y[shown])
        if extras.residuals:
            figure = row_marks.with_residuals(
                figure, *at, scales.y(effects.fitted_with(fit, held, rows))
            )
        if extras.names:
            misses = fit.weighted_residuals[drawn.which][shown]
            figure = row_marks.with_names(figure, table[extras.names], rows, *at, misses)
    about_errors = new_case_note(fit, errors) if "new" in bands else errors_note(errors)
    return figure.noting(about_errors) if bands else figure


def on_one_scale(figures: Sequence[Figure]) -> list[Figure]:
    """Plots of one response with the same range, so that their slopes can be compared."""
    first, ends = figures[0].frame.y, np.ravel([each.frame.y.limits for each in figures])
    if first.scale == "date":
        return list(figures)
    y = (
        log_axis(first.title, ends)
        if first.scale == "log"
        else axis(first.title, span(ends, padding=0))
    )
    return [replace(each, frame=replace(each.frame, y=y)) for each in figures]


def _drawn(scales: Scales, held: Mapping[str, float]) -> _Drawn:
    fit = scales.fit
    x, rows, which = effects.values_used(fit, scales.along), fit.rows, np.arange(fit.n)
    if not held:
        return _Drawn(which, rows, x, scales.observed)
    if fit.n > _MOST_ADJUSTED:
        which = thin(x, fit.residuals, _MOST_ADJUSTED)
        x, rows = x[which], rows[which]
    return _Drawn(
        which, rows, x, scales.y(effects.fitted_with(fit, held, rows) + fit.residuals[which])
    )


def _own_range(own: Floats, every: Floats, reach: Floats) -> Span:
    """A group at a single value gets a short stroke, so that its fit can still be seen."""
    if len(own) and own.min() < own.max():
        return span(own, reach, padding=0)
    low, high = span(every, padding=0)
    stroke = (high - low) / 50
    return (
        span(np.concatenate([own - stroke, own + stroke]).clip(low, high), reach, padding=0)
        if len(own)
        else (low, high)
    )


def _y_limits(of_points: Span, marks: list[Mark]) -> Span:
    """Room for the bands too, unless they would flatten the points."""
    low, high = span(*(mark.coordinates[1] for mark in marks), padding=0.02)
    room = (of_points[1] - of_points[0]) / 2
    return (
        min(of_points[0], max(low, of_points[0] - room)),
        max(of_points[1], min(high, of_points[1] + room)),
    )


def _bands(
    grid: Floats, curve: Intervals, level: float, wanted: Sequence[str], group: int | None
) -> list[Mark]:
    bands = []
    if "new" in wanted and np.isfinite(curve.pred_low).any():
        name, fill = f"{percent(level)} prediction band (a new case)", colours.WIDE_BAND
        bands.append(Band(grid, curve.pred_low, curve.pred_high, name=name, fill=fill, dash="dot"))
    if "mean" in wanted and np.isfinite(curve.conf_low).any():
        name = f"{percent(level)} confidence band (the mean)"
        bands.append(Band(grid, curve.conf_low, curve.conf_high, name=name))
    if group is None:
        return list(bands)
    edge, fill = colours.group_style(group)[0], colours.group_fill(group)
    return [
        replace(
            band,
            colour=edge,
            fill=fill if band.fill == colours.BAND else colours.CLEAR,
            width=0.5 if band.fill == colours.BAND else 1,
        )
        for band in bands
    ]


def _means(x: Floats, curve: Intervals, ink: str, level: float, bands: Sequence[str]) -> list[Mark]:
    means = Points(x, curve.fit, name="Fitted mean", colour=ink, symbol="diamond", size=11)
    name = f"{percent(level)} confidence interval"
    intervals = ErrorBars(x, curve.conf_low, curve.conf_high, name=name, colour=ink)
    return [intervals, means] if "mean" in bands else [means]


def _description(
    fit: Fit, x: Column, y: Column, grid: Floats, fitted: Floats, is_categorical: bool
) -> str:
    known = np.flatnonzero(np.isfinite(fitted))
    points = count(fit.n, "point")
    if not len(known):
        return f"{points}, with no fit to draw."

    def at(index: int) -> str:
        return f"{value_text(y, fitted[index])} where {x.title} is {value_text(x, grid[index])}"

    low, high = known[fitted[known].argmin()], known[fitted[known].argmax()]
    if is_categorical:
        return f"{points}. The fitted {y.title} is lowest at {at(low)} and highest at {at(high)}."
    turns = [index for index in (low, high) if index not in (known[0], known[-1])]
    start, end = at(known[0]), at(known[-1])
    if turns and np.ptp(fitted[known]) > 0:
        turn = at(turns[0])
        return f"{points}. The fitted {y.title} goes from {start} to {end}, turning at {turn}."
    return f"{points}. The fitted {y.title} goes from {start} to {end}."


def _mean_plot(fit: Fit) -> Figure:
    x, name = (fit.rows + 1).astype(float), fit.design.response.display_name
    marks = [Line(x[[0, -1]], fit.fitted[[0, -1]], name="Mean"), data_points(fit.rows, x, fit.y)]
    return Figure(
        f"{name} by row",
        f"{count(fit.n, 'point')} around their mean. The model has no predictors.",
        marks,
        Frame(axis("Row", span(x)), axis(name, span(fit.y))),
    )
