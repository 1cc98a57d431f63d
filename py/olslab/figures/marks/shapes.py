"""Marks that are drawn as a stroked or filled path."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from olslab.arrays import Floats
from olslab.figures.marks import colours
from olslab.figures.marks.mark import Mark, Values


def _pieces(*corners: Values) -> Floats:
    """One coordinate of separate shapes, each through its own element of every corner."""
    return np.column_stack([*corners, np.full(len(corners[0]), np.nan)]).ravel()


@dataclass(frozen=True, eq=False, kw_only=True)
class Shape(Mark):
    """`colour` is that of the stroke."""

    width: float = 2.25
    dash: colours.Dash = "solid"
    fill: str = ""


@dataclass(frozen=True, eq=False)
class Line(Shape):
    """A curve, or with two-dimensional arrays one for each row. With a `fill`, a polygon."""

    x: Values
    y: Values
    z: Values | None = None

    @property
    def coordinates(self) -> Sequence[Values]:
        place = [np.asarray(each) for each in (self.x, self.y, self.z) if each is not None]
        return [_pieces(*each.T) if each.ndim == 2 else each for each in place]


@dataclass(frozen=True, eq=False)
class Segments(Shape):
    """Separate straight strokes. `start` and `end` each hold x, y and any z."""

    start: Sequence[Values]
    end: Sequence[Values]

    @property
    def coordinates(self) -> Sequence[Values]:
        return [_pieces(*ends) for ends in zip(self.start, self.end, strict=True)]


@dataclass(frozen=True, eq=False)
class ErrorBars(Shape):
    """Intervals of the axis `along`, each `at` a place on the other, with caps `cap` wide."""

    at: Values
    low: Values
    high: Values
    _: KW_ONLY
    along: Literal["x", "y"] = "y"
    cap: float = 0

    @property
    def coordinates(self) -> Sequence[Values]:
        at, ends = _pieces(self.at, self.at), _pieces(self.low, self.high)
        return (at, ends) if self.along == "y" else (ends, at)


@dataclass(frozen=True, eq=False)
class Band(Shape):
    """The region between two curves. A fill pale enough to show points needs an edge."""

    x: Floats
    low: Floats
    high: Floats
    _: KW_ONLY
    fill: str = colours.BAND
    colour: str = colours.BAND_EDGE
    width: float = 1

    @cached_property
    def coordinates(self) -> Sequence[Values]:
        known = np.isfinite(self.low) & np.isfinite(self.high)
        x, low, high = self.x[known], self.low[known], self.high[known]
        return np.concatenate([x, x[::-1], x[:1]]), np.concatenate([low, high[::-1], low[:1]])


@dataclass(frozen=True, eq=False)
class Bars(Shape):
    """Rectangles, each drawn narrower by the share `inset` on either side."""

    left: Values
    right: Values
    bottom: Values
    top: Values
    _: KW_ONLY
    fill: str = colours.DATA
    width: float = 0
    inset: float = 0

    @property
    def coordinates(self) -> Sequence[Values]:
        # All wound the same way, since overlapping shapes of opposite winding leave a hole.
        west, east = np.minimum(self.left, self.right), np.maximum(self.left, self.right)
        south, north = np.minimum(self.bottom, self.top), np.maximum(self.bottom, self.top)
        gap = self.inset * (east - west)
        west, east = west + gap, east - gap
        return _pieces(west, west, east, east, west), _pieces(south, north, north, south, south)
