"""Every pair of a few numeric columns, as the lower triangle of a grid of scatterplots."""

from collections.abc import Sequence

import numpy as np

from olslab.arrays import Indices
from olslab.data.table import Table
from olslab.explain.numbers import decimals
from olslab.figures import marks
from olslab.figures.axes import Axis, column_axis, layout, span
from olslab.figures.figure import Figure, Trace, as_text
from olslab.jobs import Job
from olslab.stats.association import Correlations

MOST_COLUMNS = 9
_MOST_POINTS = 5_400
_GAP = 0.015


def _strongest(names: Sequence[str], found: Correlations) -> str:
    pairs = [
        (found.r[found.names.index(a), found.names.index(b)], a, b)
        for position, a in enumerate(names)
        for b in names[:position]
    ]
    ranked = sorted((pair for pair in pairs if pair[0] == pair[0]), key=lambda pair: -abs(pair[0]))
    return "; ".join(f"{a} with {b}, r = {decimals(r, 2)}" for r, a, b in ranked[:3]) or "none"


def scatterplot_matrix(
    table: Table, names: Sequence[str], rows: Indices, found: Correlations
) -> Job[Figure]:
    """Panels in one line share a y axis, and those in one column an x axis."""
    size = len(names) - 1
    chosen = slice(None) if len(rows) == len(table) else rows
    values = [table[name].values[chosen] for name in names]
    axes: list[Axis] = []
    for name, each in zip(names, values, strict=True):
        axis = column_axis(table[name], span(each))
        step = 1 + (size > 2 and len(axis["tickvals"]) > 3)
        axes.append(
            axis
            | {key: axis[key][step - 1 :: step] for key in ("tickvals", "ticktext")}
            | {"title": {"text": as_text(name, 72 // size), "font": {"size": 12}}}
            | {"tickfont": {"size": 10}, "fixedrange": True}
        )
    # Plotly would find the left margin by drawing every point twice.
    widest = max(axes[1:], key=lambda axis: max(map(len, axis["ticktext"]), default=0))
    frame = layout(axes[0], widest)
    traces: list[Trace] = []
    panels = size * (size + 1) // 2
    most = min(marks.MOST_POINTS // size, _MOST_POINTS // panels)
    for index in range(size):
        key, (low, high) = f"{index + 1}" * (index > 0), (index / size, (index + 1) / size - _GAP)
        frame[f"xaxis{key}"] = axes[index] | {
            "domain": [low, high],
            "automargin": True,
            "anchor": "free",
            "position": 0,
        }
        frame[f"yaxis{key}"] = axes[index + 1] | {
            "domain": [1 - high, 1 - low],
            "anchor": "free",
            "position": 0,
        }
        for across in range(index + 1):
            yield len(traces) / panels
            x, y = values[across], values[index + 1]
            finite = np.isfinite(x) & np.isfinite(y)
            known = slice(None) if finite.all() else finite
            trace = marks.points(rows[known], x[known], y[known], most=most)
            trace["marker"]["size"] = min(trace["marker"]["size"], 7 - size // 2)
            traces.append(
                trace | {"xaxis": "x" + f"{across + 1}" * (across > 0), "yaxis": f"y{key}"}
            )
    description = f"Each pair of {len(names)} columns. The strongest: {_strongest(names, found)}."
    return Figure("Scatterplot matrix", description, traces, frame)
