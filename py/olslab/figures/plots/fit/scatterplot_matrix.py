"""Every pair of a few numeric columns, as the lower triangle of a grid of scatterplots."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from olslab.arrays import Indices
from olslab.data.table import Table
from olslab.explain.style.numbers import decimals
from olslab.figures.marks import Figure, Labels, Mark, Matrix
from olslab.figures.marks.axes import column_axis, span
from olslab.figures.marks.points import MOST_POINTS, data_points
from olslab.jobs import Job
from olslab.stats.inference.association import Correlations

MOST_COLUMNS = 9
_MOST_POINTS = 5_400
_SAMPLED = 0.55
"""The share of the points that are an even sample, where thinning adds the outlying ones."""
_MOST_LABELLED, _LABEL_ROOM = 5, 0.14


def scatterplot_matrix(
    table: Table, names: Sequence[str], rows: Indices, found: Correlations
) -> Job[Figure]:
    """Panels in one line share a y axis, and those in one column an x axis."""
    size = len(names) - 1
    chosen = slice(None) if len(rows) == len(table) else rows
    values = [table[name].values[chosen] for name in names]
    axes = []
    for name, each in zip(names, values, strict=True):
        low, high = span(each)
        room = _LABEL_ROOM * (high - low) * (size <= _MOST_LABELLED)
        whole = column_axis(table[name], (low, high + room))
        step = 2 if size > 2 and len(whole.ticks) > 3 else 1
        axes.append(whole.with_ticks(slice(step - 1, None, step), label_size=10))
    panels = [(across, up) for up in range(1, len(names)) for across in range(up)]
    most = min(MOST_POINTS // size, _MOST_POINTS // len(panels))
    if len(rows) > most:
        most = round(most * _SAMPLED)
    marks: list[Mark] = []
    for done, (across, up) in enumerate(panels):
        yield done / len(panels)
        x, y = values[across], values[up]
        finite = np.isfinite(x) & np.isfinite(y)
        known = slice(None) if finite.all() else finite
        points = data_points(rows[known], x[known], y[known], most=most)
        marks.append(replace(points, size=min(points.size, 7 - size // 2), panel=(across, up)))
        r = found.r[found.names.index(names[across]), found.names.index(names[up])]
        if size <= _MOST_LABELLED and np.isfinite(r):
            place = [axes[across].value_at(0)], [axes[up].value_at(0.93)]
            text = [f"r = {decimals(r, 2)}"]
            marks.append(Labels(*place, text, ["right"], panel=(across, up)))
    pairs = found.strongest(names)[:3]
    strongest = "; ".join(f"{a} with {b}, r = {decimals(r, 2)}" for a, b, r in pairs) or "none"
    description = f"Each pair of {len(names)} columns. The strongest: {strongest}."
    # Plotly would find the left margin by drawing every point twice.
    widest = max(axes[1:], key=lambda each: max(map(len, each.labels), default=0))
    return Figure("Scatterplot matrix", description, marks, Matrix(axes[0], widest, axes, names))
