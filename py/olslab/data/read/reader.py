"""The one reader, for files, pastes and links. What a file is depends on its content alone."""

import io
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import IO

from olslab.data.cells.questions import open_question
from olslab.data.options import MAX_BYTES, NOT_UNICODE, check_bytes
from olslab.data.options import Reading as Reading
from olslab.data.options import ReadOptions as ReadOptions
from olslab.data.read.assemble import assemble
from olslab.data.read.delimited import read_delimited
from olslab.data.read.encoding import declared_encoding, decode, previews
from olslab.data.read.file_types import WORKBOOK_SIGNATURES, refuse_other_formats
from olslab.data.read.printouts import table_in_printout
from olslab.data.table import Kind, Table
from olslab.errors import ReadError
from olslab.jobs import Job, finish, stretch

_AUTOMATIC = ReadOptions()
_BEGINNING = 2_000
_UNSEEN = "\0\ufeff\x1a"
_PIECE = 1_000_000

Codes = str | float | Iterable[str | float]


def read_table(
    path: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    date_order: str | None = None,
    types: Mapping[str, Kind] | None = None,
    encoding: str | None = None,
    missing: Codes | Mapping[str, Codes] | None = None,
    transpose: bool | None = None,
    extra_column: str | None = None,
    keep_summary_rows: bool = False,
) -> Table:
    """Read a CSV, text or workbook file, named or open. The options are those of `ReadOptions`.

    A column that can be read in two ways raises `AmbiguousReadingError` when a model uses it, or
    here if no two columns are free of doubt.
    """
    options = ReadOptions(
        *(separator, decimal, header_row, sheet, date_order, types),
        encoding=encoding,
        missing=() if missing is None else _missing_entries(missing),
        transpose=transpose,
        extra_column=extra_column,
        keep_summary_rows=keep_summary_rows,
        defer_questions=True,
    )
    if not hasattr(path, "read"):
        table = read_file(path, options).table
    elif isinstance(content := path.read(MAX_BYTES + 1), str):
        table = finish(read_bytes(content.encode(), replace(options, encoding="utf-8"))).table
    else:
        table = finish(read_bytes(content, options)).table
    questions = list(filter(None, map(open_question, table.columns)))
    if questions and len(table.columns) - len(questions) < 2:
        raise questions[0]
    return table


def _missing_entries(codes: Codes | Mapping[str, Codes]) -> tuple[str, ...]:
    if isinstance(codes, Mapping):
        return tuple(f"{name}={code}" for name in codes for code in _missing_entries(codes[name]))
    if isinstance(codes, str) or not isinstance(codes, Iterable):
        return (str(codes),)
    return tuple(map(str, codes)) or ("none",)


def read_file(path: str | os.PathLike[str], options: ReadOptions = _AUTOMATIC) -> Reading:
    """Read a file on disk, and say how it was read."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            check_bytes(os.fstat(file.fileno()).st_size)
            content = file.read()
    except OSError as error:
        raise ReadError(f'"{os.fspath(path)}" cannot be opened: {error.strerror}.') from error
    return finish(read_bytes(content, options))


def read_bytes(content: bytes, options: ReadOptions = _AUTOMATIC) -> Job[Reading]:
    """Read the content of a text file or workbook."""
    check_bytes(len(content))
    if content.startswith(WORKBOOK_SIGNATURES):
        from olslab.data.read.workbook import read_workbook

        grid, name, names = yield from stretch(read_workbook(content, options), 0, 0.7)
        options = replace(options, sheet=name, separator=None, encoding=None)
        return (yield from stretch(assemble(grid, options, names), 0.7, 1))
    if not (options.encoding or declared_encoding(content)):
        refuse_other_formats(content[:_BEGINNING].decode("latin-1"))
    text, encoding = decode(content, options.encoding)
    yield 0
    job = read_text(text, replace(options, encoding=encoding))
    del text  # The job may replace it, and a large one should not be held twice.
    reading = yield from job
    if encoding is None:
        return reading
    notes = reading.notes
    if options.encoding is None:
        notes = (NOT_UNICODE, *notes)
    return replace(
        reading, notes=notes, code_pages=previews(content, reading.options.header_row or 0)
    )


def read_text(text: str, options: ReadOptions = _AUTOMATIC) -> Job[Reading]:
    """Read pasted or decoded text."""
    check_bytes(len(text), "This text is")
    refuse_other_formats(text[:_BEGINNING])
    if any(character in text for character in f"\r{_UNSEEN}"):
        pieces = yield from _tidied_pieces(text)
        del text  # The new text takes its place in memory.
        text = "".join(pieces)
        del pieces
    yield 0
    grid, separator = yield from stretch(read_delimited(table_in_printout(text), options), 0, 0.7)
    options = replace(options, separator=separator, sheet=None)
    return (yield from stretch(assemble(grid, options, ()), 0.7, 1))


def _tidied_pieces(text: str) -> Job[list[str]]:
    """The text in pieces, with \\n for every line end and without the unseen characters."""
    newlines, pieces = io.IncrementalNewlineDecoder(None, translate=True), []
    for start in range(0, len(text), _PIECE):
        piece = text[start : start + _PIECE]
        for character in filter(piece.__contains__, _UNSEEN):
            piece = piece.replace(character, "")
        pieces.append(newlines.decode(piece, final=start + _PIECE >= len(text)))
        yield 0
    return pieces
