"""A table as CSV, at full precision, that is safe to open in a spreadsheet."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from olslab.arrays import Floats, Indices, Mask
from olslab.data.cells.headers import distinct_names
from olslab.data.cells.values import FORMULA_START
from olslab.data.columns import date_text
from olslab.data.digits import Words, number_words, words
from olslab.data.table import Column, Table
from olslab.jobs import Job

_BLOCK_NUMBERS = 200_000
_NUMBERS_PER_TEXT = 10
"""How many numbers are written in the time of one text or date."""
_FEW_LEVELS = 100
_BATCH_CELLS = 8192


def write_csv(table: Table, extra: Sequence[Column] = ()) -> Job[bytes]:
    """UTF-8 with a byte-order mark, which Excel needs. Missing cells are blank.

    `extra` columns, such as residuals, go at the right, renamed if their names are taken. Text
    that a spreadsheet would run as a formula gets an apostrophe first, as OWASP's page on CSV
    injection advises; our reader takes it off again.
    """
    pieces: list[bytes] = []
    yield from write_csv_to(pieces.append, table, extra)
    return b"".join(pieces)


def write_csv_to(
    write: Callable[[bytes], object], table: Table, extra: Sequence[Column] = ()
) -> Job[None]:
    """The same a few thousand lines at a time, for a file too large to be held twice."""
    columns = (*table.columns, *extra)
    header = ",".join(map(_quoted, distinct_names(column.name for column in columns)))
    write(f"\ufeff{header}\r\n".encode())
    effort = sum(_NUMBERS_PER_TEXT if _is_varied_text(column) else 1 for column in columns)
    step = 1 + _BLOCK_NUMBERS // effort
    for start in range(0, len(table), step):
        write(_lines(columns, start, min(start + step, len(table))))
        yield start / len(table)


def _is_varied_text(column: Column) -> bool:
    return column.kind == "date" or len(column.levels) > _FEW_LEVELS


def _is_plain(column: Column) -> bool:
    return not column.is_factor and column.kind != "date"


def _quoted(text: str) -> str:
    """Always quoted, so that a spreadsheet set to semicolons finds no formula inside either."""
    guarded = f"'{text}" if FORMULA_START.match(text) else text
    return '"' + guarded.replace('"', '""') + '"'


def _lines(columns: Sequence[Column], start: int, stop: int) -> bytes:
    """NumPy writes the numbers and commas, and leaves a %s for every other cell."""
    values = np.array([column.values[start:stop] for column in columns])
    is_plain = np.array([[_is_plain(column)] for column in columns])
    is_left = np.ones(values.shape, bool)
    slot, comma, blank, end = words(["\0%s", ",", "NA", "\r\n"])
    pieces: list[Words] = []
    across = max(_BATCH_CELLS // (stop - start), 1)
    for first in range(0, len(columns), across):
        batch = slice(first, first + across)
        numbers, plain = values[batch], is_plain[batch]
        found = [np.zeros(numbers.shape, np.uint64)]
        if plain.any():
            found, is_left[batch] = number_words(
                numbers if plain.all() else np.where(plain, numbers, np.nan)
            )
        if is_left[batch].any():
            is_left[batch] &= _is_filled(columns[batch], numbers, start)
            found[0][is_left[batch]] = slot
        found[0] |= comma
        pieces += (each[place] for place in range(len(numbers)) for each in found)
    pieces[0] ^= comma
    # A line of nothing but commas would be skipped on reading.
    if np.isnan(values[0]).any():
        pieces[0][(np.isnan(values) & ~is_left).all(axis=0)] = blank
    lines = _joined([*pieces, np.full(stop - start, end)])
    places = np.flatnonzero(is_left.any(axis=1))
    spelt = [_texts(columns[p], np.flatnonzero(is_left[p]) + start) for p in places.tolist()]
    if not spelt:
        return lines
    order = np.argsort(np.nonzero(is_left[places])[1], kind="stable")
    return lines % tuple(np.concatenate(spelt)[order].tolist())


def _joined(pieces: list[Words]) -> bytes:
    """The first word of every piece, then the second of each, without the zero bytes."""
    return np.array(pieces).T.tobytes().translate(None, b"\0")


def _is_filled(columns: Sequence[Column], values: Floats, start: int) -> Mask:
    is_filled = ~np.isnan(values)
    for column, filled in zip(columns, is_filled, strict=True):
        if column.junk:
            offsets = np.flatnonzero(~filled).tolist()
            filled[offsets] = [bool(column.junk.get(start + offset)) for offset in offsets]
    return is_filled


def _texts(column: Column, rows: Indices) -> np.ndarray[Any, np.dtype[np.object_]]:
    """Each distinct value is spelt once."""
    values = column.values[rows]
    known = values[~np.isnan(values)]
    is_few = 0 < len(column.levels) <= _FEW_LEVELS
    distinct = list(range(len(column.levels)) if is_few else sorted(set(known.tolist())))
    spelt = np.array([_text(column, value).encode() for value in distinct], object)
    texts = np.empty(len(rows), object)
    codes = known.astype(np.intp) if is_few else np.searchsorted(distinct, known)
    texts[~np.isnan(values)] = spelt[codes]
    junk = [_quoted(column.junk[row]).encode() for row in rows[np.isnan(values)].tolist()]
    texts[np.isnan(values)] = np.array(junk, object)
    return texts


def _text(column: Column, value: float) -> str:
    if math.isinf(value):
        return "Inf" if value > 0 else _quoted("-Inf")
    if column.is_factor:
        return _quoted(column.levels[int(value)])
    return date_text(value) if column.kind == "date" else repr(value).removesuffix(".0")
