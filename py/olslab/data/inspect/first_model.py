"""A sensible model to open a new table with."""

import re

import numpy as np

from olslab.arrays import has_fraction, without_nan
from olslab.data.edit.changes import is_blank
from olslab.data.lab_columns import (
    averaged_in,
    count_column,
    is_dilution,
    is_uncertainty,
    repeats_of,
)
from olslab.data.table import Column, Table
from olslab.data.wording import quote_name

_IDENTIFIER = (
    r"(.*[^a-z])?(id|code|zip|zipcode)|id[^a-z].*|unnamed.*|\.*[0-9]?#|\.\.\.1"
    r"|(no|nr|num|number|obs|index|idx|rownames?|serial)\.?"
    r"|(row|obs|observation|case|subject|sample|record|serial|participant|student|patient"
    r"|respondent|s|sl|sr)\.?[ _.]?(no|nr|num|number|#|id)?\.?"
)
_OUTCOME_NAMES = ("response", "outcome", "target", "score", "price", "sales", "yield", "quality")
_COORDINATE_NAMES = ("year", "month", "day", "date", "lat", "latitude", "long", "lon", "longitude")
_MOST_GROUPS = 12
_SAMPLE = 2_000
_FEWEST_PAIRS = 10


def first_formula(table: Table) -> str:
    """The last measurement on its closest match, as in "sales ~ TV"; "" without a response.

    Columns named y and x come first. Row numbers, identifiers and constants are never used, and
    uncertainties, means of other columns, and columns that are mostly empty or take few values
    only if there are no others.
    """
    if is_blank(table):
        names = [quote_name(c.name) for c in table.columns if c.kind == "number"]
        return f"{names[-1]} ~ {names[0]}" if len(names) > 1 else ""  # A grid yet to be filled.
    usable = _usable(table)
    numbers = [column for column in usable if column.kind == "number"]
    if not numbers:
        return ""
    response = max(reversed(numbers), key=lambda c: _merit(c, "y"))
    repeats = repeats_of(table, response.name)
    others = [column for column in usable if column is not response]
    predictor = _best_match([c for c in others if c.name not in repeats] or others, response)
    return f"{quote_name(response.name)} ~ {quote_name(predictor) if predictor else 1}"


def next_predictor(table: Table, response: str, used: tuple[str, ...]) -> str:
    """The column outside `used` that best suits a model of `response`; "" if there is none."""
    return _best_match([c for c in _usable(table) if c.name not in used], table[response])


def _usable(table: Table) -> list[Column]:
    usable = [c for c in table.columns if _varies(c) and not _is_identifier(c, table)]
    counts = count_column(table)
    measured = [
        c
        for c in usable
        if not (is_uncertainty(c, table) or is_dilution(c.title) or averaged_in(table, c.name))
        and c is not counts
    ]
    return measured if len(measured) > 1 else usable


def _best_match(columns: list[Column], response: Column) -> str:
    columns = [column for column in columns if len(column.levels) <= _MOST_GROUPS]
    best = max(columns, key=lambda c: (_merit(c, "x"), _closeness(c, response)), default=None)
    return best.name if best else ""


def _varies(column: Column) -> bool:
    values = without_nan(column.values)
    return len(values) > 1 and bool(values.min() < values.max())


def _counts_rows(column: Column) -> bool:
    values = column.values
    return column.kind == "number" and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _is_identifier(column: Column, table: Table) -> bool:
    if column.is_factor:
        return len(column.levels) > len(table) / 2 + 1
    if re.fullmatch(_IDENTIFIER, column.name.lower()) or re.search("[a-z]I[dD]$", column.name):
        return not has_fraction(column.values).any()
    # Without a name, or under R's X, 1, 2, 3 numbers the rows, unless it is half of the table.
    unnamed = column.name in ("V1", "X") and table.names[1:] not in (("V2",), ("Y",))
    return unnamed and _counts_rows(column)


def _merit(column: Column, letter: str) -> tuple[bool, ...]:
    """How well a column suits the part of y or x. Earlier entries outweigh later ones."""
    present = without_nan(column.values)
    sample, enough = present[:: 1 + len(present) // _SAMPLE], min(10, len(present) / 2)
    words = column.title.lower().split() or [""]
    return (
        words[0] == letter,
        not _counts_rows(column),
        len(present) >= 0.5 * len(column.values),
        column.kind == "number",
        letter == "y" and words[-1] in _OUTCOME_NAMES,
        letter == "x" or words[-1] not in _COORDINATE_NAMES,
        any(len(set(part.tolist())) >= enough for part in (sample[:50], sample)),
        len(column.values) - len(present) <= max(1, 0.1 * len(column.values)),
    )


def _closeness(first: Column, second: Column) -> float:
    """The size of two columns' correlation, in a sample of rows; 0 if one restates the other."""
    pairs = np.array([c.values[:: 1 + len(c.values) // _SAMPLE] for c in (first, second)])
    pairs = pairs.compress(np.isfinite(pairs).all(axis=0), axis=1)
    if pairs.shape[1] < _FEWEST_PAIRS:
        return 0.0
    with np.errstate(all="ignore"):
        size = abs(float(np.corrcoef(pairs)[0, 1]))
    return size if size < 0.99999 else 0.0
