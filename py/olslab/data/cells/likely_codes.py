"""Runs of nines, such as -999, so far outside their column that they may mean "missing"."""

import re
from dataclasses import replace

import numpy as np

from olslab.arrays import Floats, without_nan
from olslab.data.columns import number_text
from olslab.data.table import Column

NO_CODE = "none"
"""Given as a code, it says that every run of nines not named as one is a real value."""

_NINES = re.compile(r"-9+(\.9+)?|99+(\.9+)?")
_FEWEST_OTHERS = 2
_TIMES_LARGER = 3


def is_run_of_nines(value: float) -> bool:
    return _NINES.fullmatch(number_text(value)) is not None


def with_likely_codes_set_aside(column: Column) -> Column:
    """The column with runs of nines far outside it as junk, until the user says what they are."""
    if column.kind != "number" or not (codes := _likely_codes(column.values)):
        return column
    values, junk = column.values.copy(), dict(column.junk)
    for code in codes:
        rows = np.flatnonzero(values == code)
        values[rows] = np.nan
        junk |= dict.fromkeys(rows.tolist(), number_text(code))
    return replace(column, values=values, junk=dict(sorted(junk.items())))


def _likely_codes(values: Floats) -> list[float]:
    nines: list[float] = []
    others = without_nan(values)
    while len(others) and (ends := set(filter(is_run_of_nines, _extremes(others)))):
        nines += ends
        others = others[(others != min(ends)) & (others != max(ends))]
    if not nines or len(others) < _FEWEST_OTHERS:
        return []
    low, high = _extremes(others)

    def is_far(code: float) -> bool:
        if -99 < code < 0:  # A survey's -9 comes again and again, and nothing else is negative.
            return low >= 0 and int((values == code).sum()) > 1 and -code > high - low
        return abs(code) >= _TIMES_LARGER * max(-low, high) or code < 0 <= low

    return list(filter(is_far, nines))


def _extremes(values: Floats) -> tuple[float, float]:
    return float(values.min()), float(values.max())
