"""A table as CSV, at full precision, that is safe to open in a spreadsheet."""

import math
from collections.abc import Callable, Sequence
from itertools import chain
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
_MOST_LABEL_WORDS = 6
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
    labels = list(map(_label_words, columns))
    spelt_out = sum(each is None for each in labels) - sum(map(_is_plain, columns))
    effort = len(columns) + (_NUMBERS_PER_TEXT - 1) * spelt_out
    step = 1 + _BLOCK_NUMBERS // effort
    for start in range(0, len(table), step):
        write(_lines(columns, labels, slice(start, start + step)))
        yield start / len(table)


def _quoted(text: str) -> str:
    """Always quoted, so that a spreadsheet set to semicolons finds no formula inside either."""
    guarded = f"'{text}" if FORMULA_START.match(text) else text
    return '"' + guarded.replace('"', '""') + '"'


def _is_plain(column: Column) -> bool:
    return not column.is_factor and column.kind != "date"


def _label_words(column: Column) -> Words | None:
    """For a few short labels, a row of words for each and one for a gap. Byte 0 is left free."""
    if not column.is_factor or column.junk or len(column.levels) > _FEW_LEVELS:
        return None
    labels = [_quoted(level).encode() for level in column.levels]
    if any(
        len(label) >= 8 * _MOST_LABEL_WORDS or b"%" in label or b"\0" in label for label in labels
    ):
        return None
    texts = np.array([b"\0" + label for label in (*labels, b"")], f"S{8 * _MOST_LABEL_WORDS}")
    return texts.view("<u8").reshape(-1, _MOST_LABEL_WORDS)


def _lines(columns: Sequence[Column], labels: Sequence[Words | None], rows: slice) -> bytes:
    """NumPy writes the numbers, short labels and commas, and leaves a %s for every other cell."""
    values = np.array([column.values[rows] for column in columns])
    cells, is_left = _cell_words(columns, labels, values)
    places = np.flatnonzero(is_left.any(axis=1))
    is_left[places] &= _is_filled([columns[p] for p in places.tolist()], values[places], rows.start)
    places = np.flatnonzero(is_left.any(axis=1))
    slot, comma, blank, end = words(["\0%s", ",", "NA", "\r\n"])
    for place in places.tolist():
        cells[place][0][is_left[place]] = slot
    for first, *_ in cells[1:]:
        first |= comma
    # A line of nothing but commas would be skipped on reading.
    if np.isnan(values[0]).any():
        cells[0][0][(np.isnan(values) & ~is_left).all(axis=0)] = blank
    pieces = np.array([*chain.from_iterable(cells), np.full(len(values[0]), end)])
    lines = pieces.T.tobytes().translate(None, b"\0")
    if not len(places):
        return lines
    spelt = [_texts(columns[p], np.flatnonzero(is_left[p]) + rows.start) for p in places.tolist()]
    by_row = np.argsort(np.nonzero(is_left[places])[1], kind="stable")
    return lines % tuple(np.concatenate(spelt)[by_row].tolist())


def _cell_words(
    columns: Sequence[Column], labels: Sequence[Words | None], values: Floats
) -> tuple[list[list[Words]], Mask]:
    """For each column, the words of its cells; and which cells have none."""
    cells: dict[int, list[Words]] = {}
    is_left = np.zeros(values.shape, bool)
    plain = [place for place, column in enumerate(columns) if _is_plain(column)]
    across = max(_BATCH_CELLS // len(values[0]), 1)
    for first in range(0, len(plain), across):
        batch = plain[first : first + across]
        found, is_left[batch] = number_words(values[batch])
        cells.update(zip(batch, map(list, zip(*found, strict=True)), strict=True))
    for place, table in enumerate(labels):
        if table is not None:
            codes = np.where(np.isnan(values[place]), -1, values[place]).astype(np.intp)
            first_word, *others = table.take(codes, axis=0).T
            cells[place] = [first_word, *(word for word in others if word.max())]
        elif place not in cells:
            cells[place], is_left[place] = [np.zeros(len(values[0]), np.uint64)], True
    return [cells[place] for place in range(len(columns))], is_left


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
    known = values[~np.isnan(values)].tolist()
    spelt = {value: _text(column, value).encode() for value in set(known)}
    texts = np.empty(len(rows), object)
    texts[~np.isnan(values)] = np.array(list(map(spelt.__getitem__, known)), object)
    junk = [_quoted(column.junk[row]).encode() for row in rows[np.isnan(values)].tolist()]
    texts[np.isnan(values)] = np.array(junk, object)
    return texts


def _text(column: Column, value: float) -> str:
    if math.isinf(value):
        return "Inf" if value > 0 else _quoted("-Inf")
    if column.is_factor:
        return _quoted(column.levels[int(value)])
    return date_text(value) if column.kind == "date" else repr(value).removesuffix(".0")
