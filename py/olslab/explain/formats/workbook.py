"""Data and results as an Excel workbook, with every number a number and all text only text."""

import io
from collections.abc import Iterator, Mapping, Sequence
from math import isfinite, isnan
from tempfile import TemporaryDirectory
from textwrap import wrap
from typing import Any, NamedTuple
from zipfile import ZipFile

from xlsxwriter import Workbook

from olslab.data.cells.headers import distinct_names
from olslab.data.columns import date_text
from olslab.data.table import Column
from olslab.errors import OlsLabError
from olslab.explain.result_table import (
    Cell,
    Name,
    Phrase,
    ResultColumn,
    ResultTable,
    Statistic,
    Value,
)
from olslab.explain.style.table_style import Style
from olslab.jobs import Job, stretch

MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384
"""Of one sheet in Excel."""
MOST_CELLS = 3_000_000
"""Every cell is held as XML until the file is compressed, and takes time to write."""

_BLOCK_CELLS = 2_000
_MOST_IN_A_PHRASE = 12
_LONGEST_NAME, _WIDTHS = 31, (13, 40)
_NOT_IN_A_NAME = str.maketrans(dict.fromkeys("[]:*?/\\", " ") | {"'": "’"})
# Excel's number for 1970-01-01, and the days that its calendar has right: 1900-03-01 to 9999.
_EPOCH, _CALENDAR = 25_569, (61, 2_958_466)


class Sheet(NamedTuple):
    name: str
    tables: Sequence[ResultTable]
    """One under another. A table with no caption starts at its headings."""


class _Cells(Sequence[Value]):
    """A column of the data as values, made a block at a time."""

    def __init__(self, column: Column) -> None:
        self.column = column

    def __len__(self) -> int:
        return len(self.column.values)

    def __getitem__(self, rows: Any) -> Any:
        column = self.column
        return [
            column.junk.get(row)
            if isnan(value)
            else column.levels[int(value)]
            if column.is_factor
            else value
            for row, value in zip(range(len(self))[rows], column.values[rows].tolist(), strict=True)
        ]


def data_sheet(columns: Sequence[Column]) -> Sheet:
    """Columns under their names, from the first cell, as any program that reads data expects."""
    names = distinct_names(column.name for column in columns)
    table = [
        ResultColumn(
            name,
            "text" if each.is_factor else "date" if each.kind == "date" else "datum",
            _Cells(each),
        )
        for name, each in zip(names, columns, strict=True)
    ]
    return Sheet("Data", [ResultTable("", table)])


def _length(table: ResultTable) -> int:
    return len(table.columns[0].values) if table.columns else 0


def checked_size(sheets: Sequence[Sheet]) -> int:
    """The number of cells. Raises if a workbook cannot hold them."""
    instead = "Download the CSV instead."
    for name, tables in sheets:
        rows = sum(_length(each) + (4 if each.caption else 1) for each in tables)
        if rows > MOST_ROWS or any(len(each.columns) > MOST_COLUMNS for each in tables):
            raise OlsLabError(
                f"“{name}” does not fit an Excel sheet, which has {MOST_ROWS:,} rows and "
                f"{MOST_COLUMNS:,} columns. {instead}"
            )
    cells = sum(_length(each) * len(each.columns) for sheet in sheets for each in sheet.tables)
    if cells > MOST_CELLS:
        raise OlsLabError(
            f"The workbook would have {cells:,} cells, and the limit is {MOST_CELLS:,}. {instead}"
        )
    return cells


def _flattened(phrase: Phrase) -> Iterator[str | Cell]:
    for part in phrase.parts:
        yield from _flattened(part) if isinstance(part, Phrase) else [part]


def _pieces(phrase: Phrase) -> list[tuple[str, Cell, str]]:
    """Each number of a phrase with the words before and after it; none if there are too many."""
    pieces, words = [], ""
    for part in _flattened(phrase):
        if isinstance(part, str):
            words += part
        else:
            if words.strip() in ("+", "−"):
                # In a sum such as "3 − 2 x", the sign belongs to the number.
                part, words = part._replace(value=part.value * (-1 if "−" in words else 1)), ""
            pieces.append((words.lstrip(", "), part, ""))
            words = ""
    if not 0 < len(pieces) <= _MOST_IN_A_PHRASE:
        return []
    return [*pieces[:-1], (*pieces[-1][:2], words)]


def _span(column: ResultColumn) -> int:
    """How many of the sheet's columns it takes for each number to have a cell."""
    values = () if isinstance(column.values, _Cells) else column.values
    return max([1, *(len(_pieces(each)) for each in values if isinstance(each, Phrase))])


class _SheetWriter:
    """Writes from the top down, which lets XlsxWriter keep only one row in memory."""

    def __init__(self, book: Workbook, name: str) -> None:
        self.book, self.sheet = book, book.add_worksheet(name)
        self.row = 0
        self.finished_rows: list[bytes] = []
        self._formats: dict[object, Any] = {}
        self._widths: dict[int, int] = {}

    def _format(self, **properties: object) -> Any:
        if (key := tuple(properties.items())) not in self._formats:
            self._formats[key] = self.book.add_format(properties)
        return self._formats[key]

    def _text(self, place: int, text: str, style: Any = None) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own XML, and write it unescaped.
            self.sheet.write_rich_string(self.row, place, text[0], text[1], text[2:])
        elif text:
            self.sheet.write_string(self.row, place, text, style)

    def _number(self, place: int, kind: Statistic, value: float, *words: str) -> None:
        """Words around a number are in its format, so that they show and it is still a number."""
        if not isfinite(value):
            return self._text(place, "" if isnan(value) else "Inf" if value > 0 else "-Inf")
        shape = "0.0%" if kind == "percent" else ""
        if kind == "date":
            if not _CALENDAR[0] <= value + _EPOCH < _CALENDAR[1]:
                return self._text(place, date_text(value))
            value, shape = value + _EPOCH, "yyyy-mm-dd hh:mm:ss" if value % 1 else "yyyy-mm-dd"
        if any(words):
            before, after = (each and '"{}"'.format(each.replace('"', "")) for each in words)
            shape = shape or "General"
            shape = f"{before}{shape}{after};{before}-{shape}{after}"
        if shape:
            self._make_room(place, len(shape.partition(";")[0]))
        style = self._format(num_format=shape) if shape else None
        self.sheet.write_number(self.row, place, value, style)
        return None

    def _make_room(self, place: int, characters: int) -> None:
        if characters + 2 > self._widths.get(place, 0):
            self._widths[place] = characters + 2
            self.sheet.set_column(place, place, min(max(characters + 2, _WIDTHS[0]), _WIDTHS[1]))

    def _value(self, place: int, kind: Statistic, value: Value) -> None:
        if isinstance(value, (float, int)):
            self._number(place, kind, value)
        elif isinstance(value, Cell):
            self._number(place, *value)
        elif isinstance(value, Phrase) and (pieces := _pieces(value)):
            for offset, (before, cell, after) in enumerate(pieces):
                self._number(place + offset, *cell, before, after)
        elif value is not None:
            text = value.display if isinstance(value, Name) else Style(15).text(value)
            self._make_room(place, len(text))
            self._text(place, text)

    def _line(self, text: str, **style: object) -> None:
        if text:
            self._text(0, text, self._format(**style))
            self.row += 1

    def put_rows_aside(self) -> None:
        """Take the rows that XlsxWriter has finished, which it would compress in one long step."""
        spool = self.sheet.row_data_fh
        spool.seek(0)
        self.finished_rows.append(spool.read().encode())
        spool.seek(0)
        spool.truncate()

    def table(self, table: ResultTable, *, is_alone: bool) -> Iterator[int]:
        """Yields the number of cells in each block that it has written."""
        self._line(table.caption, bold=True, font_size=12)
        places, place = [], 0
        for column in table.columns:
            places.append(place)
            style = self._format(bold=True, bottom=1, align="left" if column.is_words else "right")
            for offset in range(span := _span(column)):
                self.sheet.write_blank(self.row, place + offset, None, style)
                self._make_room(place + offset, 0 if offset else len(column.heading))
            self._text(place, column.heading, style)
            place += span
        self.row += 1
        if is_alone:
            self.sheet.freeze_panes(self.row, 0)
        kinds = [column.statistic for column in table.columns]
        step = 1 + _BLOCK_CELLS // max(len(kinds), 1)
        for start in range(0, _length(table), step):
            block = [column.values[start : start + step] for column in table.columns]
            for line in zip(*block, strict=True):
                for place, kind, value in zip(places, kinds, line, strict=True):
                    self._value(place, kind, value)
                self.row += 1
            yield len(block) * len(block[0])
        self._line(table.note, italic=True)
        self.row += 1


def _sheet_names(titles: Sequence[str]) -> list[str]:
    """Excel wants them short, free of some signs, and different whatever their case."""
    names: dict[str, str] = {}
    for title in titles:
        stem = name = wrap(" ".join(title.translate(_NOT_IN_A_NAME).split()), _LONGEST_NAME)[0]
        if name.lower() in names:
            name = f"{stem[: _LONGEST_NAME - 4]} {len(names) + 1}"
        names[name.lower()] = name
    return list(names.values())


def write_workbook(sheets: Sequence[Sheet]) -> Job[bytes]:
    """An .xlsx file. Numbers keep 16 significant digits, and an undefined one is a blank cell."""
    total, written, file = checked_size(sheets), 0, io.BytesIO()
    rows: dict[str, list[bytes]] = {}
    with TemporaryDirectory() as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder})
        try:
            for name, (_, tables) in zip(
                _sheet_names([each.name for each in sheets]), sheets, strict=True
            ):
                writer = _SheetWriter(book, name)
                rows[f"xl/worksheets/sheet{len(rows) + 1}.xml"] = writer.finished_rows
                for table in tables:
                    for cells in writer.table(table, is_alone=len(tables) == 1):
                        writer.put_rows_aside()
                        written += cells
                        yield 0.9 * written / total
            book.close()
        finally:
            # After Cancel these are still open, and would hold on to their memory.
            for sheet in book.worksheets():
                sheet.row_data_fh.close()
    return (yield from stretch(_with_rows(file, rows), 0.9, 1))


def _with_rows(workbook: io.BytesIO, rows: Mapping[str, Sequence[bytes]]) -> Job[bytes]:
    """The workbook with the `rows` that were put aside back in their sheets, named by path."""
    total, done, file = sum(map(len, rows.values())), 0, io.BytesIO()
    with ZipFile(workbook) as old, ZipFile(file, "w") as new:
        for member in old.infolist():
            head, opening, tail = old.read(member).partition(b"<sheetData>")
            with new.open(member, "w") as part:
                part.write(head + opening)
                for piece in rows.get(member.filename, ()):
                    yield (done := done + 1) / total
                    part.write(piece)
                part.write(tail)
    return file.getvalue()
