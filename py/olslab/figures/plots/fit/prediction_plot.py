"""New cases and their two intervals, drawn on the fit where one plot can show both."""

from dataclasses import replace

import numpy as np

from olslab.arrays import Floats
from olslab.data.table import Column
from olslab.data.wording import count
from olslab.explain.sentences.error_kinds import new_case_note
from olslab.explain.sentences.prediction import new_cases
from olslab.explain.style.names import response_column, value_text
from olslab.explain.style.numbers import number, percent
from olslab.figures.marks import ErrorBars, Figure, Frame, Mark, Points, colours
from olslab.figures.marks.axes import axis, column_axis, level_axis, span
from olslab.figures.plots.fit.fit_plot import default_along, fit_plot, grouping
from olslab.stats.prediction.effects import is_categorical
from olslab.stats.prediction.predict import Intervals, Prediction

_MOST_CASES = 200


def _intervals(x: Floats, values: Intervals, prediction: Prediction) -> list[Mark]:
    kinds = (
        (values.pred_low, values.pred_high, new_cases(prediction), 1.5),
        (values.conf_low, values.conf_high, f"the {prediction.centre}", 6),
    )
    marks: list[Mark] = []
    for low, high, target, width in kinds:
        if np.isfinite(low).any():
            kind = "simultaneous interval" if prediction.simultaneous else "interval"
            name = f"{percent(prediction.level)} {kind} for {target}"
            marks.append(ErrorBars(x, low, high, name=name, colour=colours.OWN, width=width))
    point = Points(x, values.fit, name="Prediction", colour=colours.OWN, symbol="diamond", size=12)
    return [*marks, point]


def _description(response: Column, predicted: Floats, total: int) -> str:
    cases = f"{count(len(predicted), 'new case')} with both intervals"
    if total > len(predicted):
        cases = f"The first {len(predicted):,} of {total:,} new cases with both intervals"
    if len(predicted) < 2 or np.ptp(predicted) <= 1e-14 * np.abs(predicted).max():
        return f"{cases}."
    low, high = float(predicted.min()), float(predicted.max())
    return f"{cases}, predicted from {number(low)} to {value_text(response, high)}."


def prediction_plot(prediction: Prediction, *, with_bands: bool = True) -> Figure:
    fit, level, errors = prediction.model, prediction.level, prediction.errors
    known = np.flatnonzero(np.isfinite(prediction.fit) & ~prediction.impossible)
    shown = known[:_MOST_CASES]
    values = Intervals(*(each[shown] for each in prediction.original or prediction.intervals))
    response = response_column(fit)
    heights = np.concatenate(values)
    said = _description(response, values.fit, len(known))

    cases = {name: prediction.cases[name].values[shown] for name in fit.design.predictors}
    varying = [n for n, v in cases.items() if (v != v[:1]).any() and not is_categorical(fit, n)]
    along = varying[0] if varying else default_along(fit)
    drawn = along, grouping(fit, along)
    others = [name for name in cases if name not in drawn]
    alike = all((cases[n] == cases[n][:1]).all() and not is_categorical(fit, n) for n in others)
    if along and len(shown) and alike and not is_categorical(fit, along):
        held = {name: float(cases[name][0]) for name in others}
        bands, reach = None if with_bands else (), (cases[along], heights)
        base = fit_plot(fit, level, along, held=held, bands=bands, reach=reach, errors=errors)
        behind = [m if m.rows is not None else replace(m, in_legend=False) for m in base.marks]
        marks = behind + _intervals(cases[along], values, prediction)
        return replace(
            base, description=f"{said} They are drawn on the fit: {base.description}", marks=marks
        )

    if len(shown) <= 12:
        x = np.arange(len(shown), dtype=float)
        x_axis = level_axis("New case", [f"{case + 1}" for case in shown])
    else:
        x = (shown + 1).astype(float)
        x_axis = axis("New case", span(x))
    marks = _intervals(x, values, prediction)
    return Figure(
        f"Predicted {response.title}",
        said,
        marks,
        Frame(x_axis, column_axis(response, span(heights))),
        new_case_note(prediction.model, errors),
    )
