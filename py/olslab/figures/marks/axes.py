"""Axes. Their limits and ticks are settled here, so that the renderers agree."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

import numpy as np

from olslab.arrays import Floats
from olslab.data.table import Column
from olslab.explain.style.names import column_title
from olslab.explain.style.numbers import number
from olslab.figures.marks.mark import Values

Span = tuple[float, float]

_FIRST_MONDAY = 4
_CALENDAR_STEPS = (
    # The unit, how many of it a day holds, the most steps across an axis, and their sizes.
    ("m", 1440, 3, (1, 2, 3, 5, 10, 15, 30, 60, 120, 180, 240, 360, 480)),
    ("D", 1, 4, (1, 2, 3, 7, 14, 21)),
    ("M", 1 / 30, 4, (1, 2, 3, 6)),
)
_MOST_LEVEL_TICKS = 12


@dataclass(frozen=True, eq=False)
class Axis:
    """A date is a count of days since 1970, and category k of `levels` is at k."""

    title: str
    limits: Span
    ticks: Sequence[float] = ()
    labels: Sequence[str] = ()
    _: KW_ONLY
    scale: Literal["linear", "log", "date", "category"] = "linear"
    levels: Sequence[str] = ()
    has_grid: bool = True
    label_size: int = 12
    in_shares: bool = False
    """Whether plotly is given each value's `share`, and so reports shares for a click. WebGL has
    only seven digits, and need not redraw a scene that has only changed its scale."""

    def scaled(self, values: Values) -> Floats:
        """Values in units that are evenly spaced along the axis."""
        return np.log10(values) if self.scale == "log" else np.asarray(values, dtype=float)

    @property
    def scaled_limits(self) -> Span:
        low, high = self.limits
        return (math.log10(low), math.log10(high)) if self.scale == "log" else (low, high)

    def share(self, values: Values) -> Floats:
        """How far along the axis each value is, from 0 to 1."""
        low, high = self.scaled_limits
        shares: Floats = (self.scaled(values) - low) / (high - low)
        return shares

    def value_at(self, share: float) -> float:
        low, high = self.scaled_limits
        at = low + share * (high - low)
        return float(10**at if self.scale == "log" else at)

    def drawable(self, values: Values, *, runs_off: bool) -> Floats:
        """The values, with any that the scale has no place for made NaN or put beyond its end."""
        array = np.asarray(values, dtype=float)
        if self.scale != "log":
            return array
        return np.where(array <= 0, self.value_at(-1) if runs_off else np.nan, array)

    def with_ticks(self, kept: slice, label_size: int) -> "Axis":
        ticks, labels = self.ticks[kept], self.labels[kept]
        return replace(self, ticks=ticks, labels=labels, label_size=label_size)


def cut(words: str, most: int = 60) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"


def span(*arrays: Values, padding: float = 0.05) -> Span:
    """A range that holds every finite value, with a margin, and is never empty."""
    finite = [values[np.isfinite(values)] for values in map(np.asarray, arrays)]
    low = min((float(values.min()) for values in finite if values.size), default=0.0)
    high = max((float(values.max()) for values in finite if values.size), default=0.0)
    if high - low <= 1e-14 * abs(high):
        margin = abs(high) / 10 or 1.0
        return low - margin, high + margin
    return low - padding * (high - low), high + padding * (high - low)


def round_step(width: float, most: int) -> float:
    """The smallest of 1, 2, 5, 10, 20, … that crosses `width` in at most `most` steps."""
    unit = 10.0 ** math.floor(math.log10(width / most))
    return next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * most >= width)


def _ticks(limits: Span, most: int) -> tuple[list[float], list[str]]:
    step = round_step(limits[1] - limits[0], most)
    values = [k * step for k in range(math.ceil(limits[0] / step), int(limits[1] // step) + 1)]
    digits = math.floor(math.log10(max(*map(abs, limits), step) / step)) + 2
    return values, [number(value, min(digits, 15)) for value in values]


def axis(title: str, limits: Span) -> Axis:
    """A numeric axis over `limits`, usually from `span`."""
    values, labels = _ticks(limits, 7)
    if max(map(len, labels), default=0) > 6 or (len(labels) > 5 and "e" in labels[-1]):
        fewer = _ticks(limits, 4)
        values, labels = fewer if len(fewer[0]) > 1 else (values, labels)
    return Axis(title, limits, values, labels)


def log_axis(title: str, *arrays: Values) -> Axis:
    """A logarithmic axis that holds every positive value, with a margin."""
    low, high = span(*(np.log10(each[each > 0]) for each in map(np.asarray, arrays)))
    return _log_axis(title, (10**low, 10**high))


def _log_axis(title: str, limits: Span) -> Axis:
    low, high = map(math.log10, limits)
    if high - low < 0.65:
        return replace(axis(title, limits), scale="log")
    factors = (1, 2, 3, 5, 7) if high - low < 1.3 else (1, 2, 5) if high - low < 2.5 else (1,)
    step = math.ceil((high - low) / 7)
    powers = range(math.floor(low / step) * step, math.floor(high) + 1, step)
    values = [at for k in powers for f in factors if limits[0] <= (at := f * 10.0**k) <= limits[1]]
    return Axis(title, limits, values, [number(value, 1) for value in values], scale="log")


def _shared_start(names: Sequence[str]) -> int:
    """How many characters all begin with, short of any whole name and of splitting a number."""
    same = sum(all(name.startswith(names[0][:k]) for name in names) for k in range(1, 60))
    return len(names[0][: min(same, min(map(len, names)) - 1)].rstrip("0123456789"))


def level_axis(title: str, levels: Sequence[str]) -> Axis:
    """An axis with level k at position k."""
    shown = range(0, len(levels), math.ceil(len(levels) / _MOST_LEVEL_TICKS) or 1)
    room, names = max(60 // max(len(shown), 1), 6), [levels[k] for k in shown]
    if len(names) > 1 and max(map(len, names)) > room:
        # Cut short, "Upper station 1" and "Upper station 2" would read the same.
        if (shared := _shared_start(names)) > room // 2:
            names = [f"…{name[shared:]}" for name in names]
        ending = _shared_start([name[::-1] for name in names])
        if max(map(len, names)) > room >= max(map(len, names)) - ending + 1:
            names = [f"{name[:-ending]}…" for name in names]
    limits, labels = (-0.6, len(levels) - 0.4), [cut(name, room) for name in names]
    return Axis(title, limits, shown, labels, scale="category", levels=levels, has_grid=False)


def _calendar_step(days: float) -> tuple[str, int]:
    """NumPy's unit, and how many of it lie between ticks: hours, weeks, quarters and the like."""
    for unit, per_day, most, steps in _CALENDAR_STEPS:
        for step in steps:
            if days * per_day <= most * step:
                return unit, step
    return "Y", max(int(round_step(days / 365, 5)), 1)


def _with_one_date(days: Floats, labels: list[str]) -> list[str]:
    """Times of day are short without their date. It stands for midnight, or before the first."""
    short = [label[:-6] if label.endswith("00:00") else label[-5:] for label in labels]
    return short if (days % 1 == 0).any() else labels[:1] + short[1:]


def _date_axis(title: str, limits: Span) -> Axis:
    unit, step = _calendar_step(limits[1] - limits[0])
    first, last = np.array([round(day * 86400) for day in limits], "M8[s]").astype(f"M8[{unit}]")
    origin = _FIRST_MONDAY if unit == "D" else 0
    moments = np.arange(first + 1 + (origin - 1 - first.astype(np.int64)) % step, last + 1, step)
    values = moments.astype("M8[s]").astype(float) / 86400
    labels = [str(moment).replace("T", " ") for moment in moments]
    if unit == "m":
        labels = _with_one_date(values, labels)
    return Axis(title, limits, values.tolist(), labels, scale="date")


def with_limits(whole: Axis, limits: Span) -> Axis:
    """The same axis over another range, with ticks to suit, one of which may be at its very end."""
    if limits == whole.limits:
        return whole
    low, high = limits
    if whole.scale == "category":
        kept = [k for k in range(len(whole.levels)) if low <= k <= high]
        fresh = level_axis("", [whole.levels[k] for k in kept])
        return replace(
            whole, limits=limits, ticks=[kept[int(k)] for k in fresh.ticks], labels=fresh.labels
        )
    if whole.scale == "log":
        fresh = _log_axis("", (low * (1 - 1e-9), high * (1 + 1e-9)))
    elif whole.scale == "date":
        fresh = _date_axis("", limits)
    else:
        fresh = axis("", span(limits, padding=1e-9))
    return replace(whole, limits=limits, ticks=fresh.ticks, labels=fresh.labels)


def column_axis(column: Column, limits: Span) -> Axis:
    """The axis for a column of any kind, titled with its unit."""
    if column.is_factor:
        return level_axis(column.title, column.levels)
    if column.kind == "date":
        return _date_axis(column.title, limits)
    return axis(column_title(column), limits)
