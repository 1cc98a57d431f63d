"""Markers, which may be rows of the data: those can be selected, and are thinned when many."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.figures.marks import colours
from olslab.figures.marks.mark import Group, Mark, Values
from olslab.figures.marks.shapes import ErrorBars

CROWD = 1000
MOST_POINTS = 2500
_RUN = 16_000
"""Points that are placed at a time, so that the work stays in cache."""
_CELLS = 40


class Shading(NamedTuple):
    """A number for each point, shown as its colour."""

    title: str
    values: Floats


@dataclass(frozen=True, eq=False)
class Points(Mark):
    x: Values
    y: Values
    z: Values | None = None
    _: KW_ONLY
    colour: str = colours.DATA
    symbol: colours.Symbol = "circle"
    size: float = 8
    width: float = 1
    """Of the stroke of an open symbol."""
    shading: Shading | None = None
    total: int = 0
    """How many points of data these are drawn for, or 0 if they are not data."""
    unthinned: "Points | None" = None

    @property
    def coordinates(self) -> Sequence[Values]:
        return (self.x, self.y) if self.z is None else (self.x, self.y, self.z)

    @property
    def is_open(self) -> bool:
        return self.symbol.endswith("-open")


def jitter(counts: Indices) -> Floats:
    """Whole numbers spread over 0 to 1, without the pattern of a regular step or any chance."""
    return np.asarray(counts * 0.6180339887498949 % 1, dtype=float)  # The golden ratio.


def thin(x: Floats, y: Floats, most: int = MOST_POINTS) -> Indices:
    """Positions of the points to draw: all of them, or about `most` and the outlying ones.

    An even sample shows where points are dense. One point from each occupied cell of a coarse
    grid, and the four extremes, keep what a sample would miss.
    """
    size = len(x)
    if size <= most:
        return np.arange(size)
    keep = np.zeros(size, dtype=bool)
    keep[(jitter(np.arange(most)) * size).astype(np.intp)] = True
    cell = np.zeros(size, dtype=np.intp)
    # A small plot has a coarser grid, or its cells would outnumber the sample.
    cells = min(_CELLS, round(most**0.5))
    for values in (x, y):
        low, high = values.argmin(), values.argmax()
        if not np.isfinite(values[[low, high]]).all():
            values = np.where(np.isfinite(values), values, 0.0)
            low, high = values.argmin(), values.argmax()
        keep[[low, high]] = True
        scale = (cells - 1) / (values[high] - values[low] or 1.0)
        cell *= cells
        for start in range(0, size, _RUN):
            run = slice(start, start + _RUN)
            cell[run] += ((values[run] - values[low]) * scale).astype(np.intp)
    occupant = np.full(cells**2, -1)
    # The last row of every cell would make stripes in sorted data. Sparser passes scatter them.
    for stride in (1, 3, 11, 37, 127, 431):
        occupant[cell[::stride]] = np.arange(0, size, stride)
    keep[occupant[occupant >= 0]] = True
    return np.flatnonzero(keep)


def data_points(
    rows: Indices,
    x: Floats,
    y: Floats,
    z: Floats | None = None,
    *,
    name: str = "",
    group: Group | None = None,
    colour: str = colours.DATA,
    symbol: colours.Symbol = "circle",
    most: int = MOST_POINTS,
) -> Points:
    """A marker for each of the table's `rows`, or for about `most` of them."""
    shown = thin(x, y if z is None else z, most)
    return Points(
        x[shown],
        y[shown],
        None if z is None else z[shown],
        name=str(group) if group else name,
        group=group,
        colour=colour,
        symbol=symbol,
        size=(7 if len(shown) < 150 else 5 if len(shown) < CROWD else 4)
        * (1 if z is None else 0.55),
        opacity=0.85 if len(shown) < CROWD else 0.62,
        rows=rows[shown],
        total=len(rows),
        unthinned=Points(x, y, z, rows=rows) if len(shown) < len(rows) else None,
    )


def selection_ring(points: Points, row: int) -> Points | None:
    """A ring around the row if it is among these points, even where thinning left it out."""
    every = points.unthinned or points
    if every.rows is None or not (found := every.rows == row).any():
        return None
    return Points(
        *(np.asarray(each)[found] for each in every.coordinates),
        colour=colours.SELECTED,
        symbol="circle-open",
        size=15 if every.z is None else 9,
        width=2.5,
        panel=points.panel,
    )


def caps(bars: ErrorBars) -> Points:
    """The short strokes across the ends of error bars."""
    return Points(
        *bars.coordinates,
        symbol="line-ew-open" if bars.along == "y" else "line-ns-open",
        size=bars.cap / 1.4,
        width=bars.width,
        colour=bars.colour,
        opacity=bars.opacity,
        panel=bars.panel,
    )
