"""Checks on stored JSON, which may have been cut short or changed by hand.

A failed check raises one of MALFORMED. Each format turns that into a message of its own.
"""

from typing import Any, TypeVar, cast, get_args

import numpy as np

from olslab.arrays import Floats, has_fraction
from olslab.data.table import Column, Kind

T = TypeVar("T")

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


def require(condition: object) -> None:
    if not condition:
        raise ValueError


def typed(value: Any, kind: type[T]) -> T:
    require(type(value) is kind)
    if isinstance(value, str):
        value.encode()  # JSON can spell half of a surrogate pair, which no text may hold.
    return cast(T, value)


def texts(values: Any) -> tuple[str, ...]:
    return tuple(typed(value, str) for value in typed(values, list))


def pairs(values: Any) -> dict[str, str]:
    return {typed(name, str): typed(text, str) for name, text in values.items()}


def vector(values: Any, rows: int) -> Floats:
    """`rows` numbers, with NaN for null."""
    numbers = np.array(values, dtype=np.float64)
    require(numbers.shape == (rows,) and not np.isinf(numbers).any())
    return numbers


def stored_column(entry: Any, values: Floats) -> Column:
    """The column whose name, kind, levels, label and unit are in `entry`."""
    name, label, unit = (typed(entry[fact], str) for fact in ("name", "label", "unit"))
    column = Column(name, entry["kind"], values, texts(entry["levels"]), label, unit)
    require(column.kind in get_args(Kind))
    if column.is_factor:
        codes = values[~np.isnan(values)]
        require(((codes >= 0) & (codes < len(column.levels)) & ~has_fraction(codes)).all())
    return column
