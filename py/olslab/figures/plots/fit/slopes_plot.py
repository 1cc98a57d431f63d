"""The lines in one predictor at several values of another, together on the model's scale."""

import numpy as np

from olslab.data.table import Column
from olslab.data.wording import count, listing
from olslab.explain.sentences.error_kinds import errors_note
from olslab.explain.sentences.margins import line_names
from olslab.explain.style.names import variable_title
from olslab.explain.style.numbers import number, percent
from olslab.figures.marks import Band, Figure, Frame, Line, Mark, colours
from olslab.figures.marks.axes import column_axis, span
from olslab.figures.marks.mark import Group
from olslab.stats.design.variables import Variable
from olslab.stats.fit import Fit
from olslab.stats.inference.covariance import Errors
from olslab.stats.margins.slopes import Lines, traced

_MOST_BANDS = 4


def _column(fit: Fit, variable: Variable) -> Column:
    column = fit.design.table[variable.sources[0]]
    is_plain = variable.shape == "plain" and not column.is_factor
    return column if is_plain else Column(variable.display_name, "number", np.empty(0))


def slopes_plot(fit: Fit, lines: Lines, level: float, errors: Errors) -> Figure:
    by, x = fit.design.table[lines.by].title, variable_title(fit, lines.variable)
    names, traces = line_names(fit, lines), traced(fit, lines, level, errors)
    bands: list[Mark] = []
    drawn: list[Mark] = []
    for index, (name, trace) in enumerate(zip(names, traces, strict=True)):
        colour, _, dash = colours.group_style(index)
        group = Group(by, name)
        drawn.append(
            Line(trace.x, trace.fit, name=str(group), group=group, colour=colour, dash=dash)
        )
        if len(traces) <= _MOST_BANDS and np.isfinite(trace.conf_low).any():
            bands.append(
                Band(
                    trace.x,
                    trace.conf_low,
                    trace.conf_high,
                    name=f"{percent(level)} confidence band",
                    in_legend=not bands,
                    colour=colour,
                    fill=colours.group_fill(index),
                    width=0.5,
                )
            )
    marks, response = bands + drawn, _column(fit, fit.design.response)
    across, up = (span(*(mark.coordinates[axis] for mark in marks)) for axis in (0, 1))
    slopes = [
        f"{number(row.estimate)} at {name}"
        for row, name in zip(lines.slopes, names, strict=True)
        if not np.isnan(row.estimate)
    ]
    shown = f"{count(len(slopes), 'fitted line')}, by {by}."
    return Figure(
        f"{response.title} against {x}, by {by}",
        f"{shown} The slope is {listing(slopes, 8)}." if slopes else shown,
        marks,
        Frame(column_axis(_column(fit, lines.variable), across), column_axis(response, up)),
        errors_note(errors) if bands else "",
    )
