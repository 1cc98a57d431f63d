"""Cells that look like values and are read as categories: <0.05, 0.90 ± 0.01 and Jan-24."""

import re
from collections.abc import Callable
from math import isnan

import numpy as np

from olslab.data.cells.dates import parse_short_month
from olslab.data.cells.values import is_missing, parse_number
from olslab.data.table import Column
from olslab.data.wording import shorten

_PROBE = 200
_LIMIT = re.compile(r"(?:[<>]=?|[≤≥]) ?(?:[-+]?[.,]?\d[\d.,eE-]*|[LMD][A-Za-z]{1,3})")
_PLUS_MINUS = re.compile(
    r"\(?[-+−]?[.,]?\d[\d.,eE+−-]* ?[^\d\s]{0,9} ?(?:±|\+/?[-−]) ?[.,]?\d.{0,30}"
)


def is_limit(text: str) -> bool:
    return _LIMIT.fullmatch(text) is not None


def _typical(column: Column, is_like: Callable[[str], object]) -> str:
    """The first label that `is_like` accepts, if it accepts most that are not plain numbers."""
    some = column.levels[:: 1 + len(column.levels) // _PROBE]
    alike = list(filter(is_like, some))
    others = alike and sum(not (is_missing(level) or parse_number(level)) for level in some)
    return alike[0] if others and 2 * len(alike) > others else ""


def why_not_numbers(column: Column) -> str:
    """Why a column of such cells holds categories; "" for any other column."""
    if example := _typical(column, _PLUS_MINUS.fullmatch):
        return (
            f'"{shorten(column.name)}" is not read as numbers, because its cells give a value and '
            f'an uncertainty, as in "{shorten(example)}". Give each a column of its own.'
        )
    if example := _typical(column, lambda level: not isnan(parse_short_month(level))):
        return (
            f'"{shorten(column.name)}" is not read as dates, because the number in a cell such as '
            f'"{example}" could be a year or a day. If it is a year, make the column\'s type a '
            "date. If it is a day, add the year."
        )
    limits = [code for code, level in enumerate(column.levels) if is_limit(level)]
    if not limits:
        return ""
    others = sum(not (is_missing(level) or parse_number(level)) for level in column.levels)
    if 2 * (others - len(limits)) >= len(column.levels) - 1 and others > len(limits):
        return ""  # Such as the age groups <18, 18-64 and >64.
    counts = np.bincount(column.values[~np.isnan(column.values)].astype(np.intp))
    return (
        f'"{shorten(column.name)}" is not read as numbers, because {counts[limits].sum():,} of its '
        f'{counts.sum():,} cells give a limit, such as "{column.levels[limits[0]]}", and not a '
        "value. Put values in their place, or make its type a number to count them as missing."
    )
