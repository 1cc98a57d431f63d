"""Lines split one at a time into rows of data, with a note of what was left out or filled in."""

from olslab.data.column_types.blocks import Leftovers
from olslab.data.layout.extent import Layout
from olslab.data.layout.rows import Row, filled, is_comment, is_filler
from olslab.data.layout.table_end import split_footnotes, starts_another_table
from olslab.data.options import DELIMITERS
from olslab.data.read.lines import line_number, lines_in
from olslab.data.read.splitting import Splitter, UnclosedQuoteError
from olslab.data.wording import count, shorten
from olslab.errors import ReadError


def rows_between(text: str, start: int, stop: int, splitter: Splitter) -> list[Row]:
    try:
        return splitter.split(text[start:stop])
    except UnclosedQuoteError as error:
        raise ReadError(
            f"Line {line_number(text, start) + error.args[0]} has a quotation mark that is not "
            "closed properly, or a cell that is far too long. Mend that line and try again."
        ) from None


def tidy_rows(
    text: str,
    splitter: Splitter,
    layout: Layout,
    header: Row | None,
    start: int,
    stop: int,
    is_last: bool,
    left: Leftovers,
) -> list[Row]:
    """The rows of data in a stretch of text, all as long as the header."""
    rows = rows_between(text, start, stop, splitter)
    width = len(layout.headers)
    if is_last:
        rows, left.footnotes = split_footnotes(rows, layout)
    tidied: list[Row] = []
    line = counted = 0
    for index, row in enumerate(rows):
        # Most rows begin with a digit or letter, and need no closer look.
        if not (row and row[0][:1].isalnum()) and (is_filler(row) or is_comment(row)):
            if tidied and not filled(row) and starts_another_table(rows, index, layout):
                left.second_table = line_number(text, start) + lines_in(rows[:index])
                break
            left.passes_over(row, bool(tidied) and index < len(rows) - 1)
            continue
        if row == header and layout.valued:
            left.repeated_headers += 1
            continue
        if len(row) != width:
            too_long = len(row) > width and filled(row[width:])
            # Without separators of its own, a gap could be in any column.
            if too_long or len(row) < width:
                line = (line or line_number(text, start)) + lines_in(rows[counted:index])
                counted = index
                if too_long or splitter.separator == "space":
                    raise _ragged(line, row, width, splitter.separator)
                if any(layout.headers[len(row) :]) or not layout.header_row:
                    left.short_lines.append(line)
            row = row[:width] + [""] * (width - len(row))
        tidied.append(row)
    return tidied


def _ragged(line: int, row: Row, width: int, separator: str) -> ReadError:
    shown = shorten(DELIMITERS.get(separator, " ").join(row), 60)
    remedy = (
        "Put quotes around a value that holds the separator, or choose another separator."
        if len(row) > width
        else "Write NA where a value is missing."
    )
    return ReadError(
        f"Line {line} has {count(len(row), 'cell')} where the table has {count(width, 'column')}: "
        f'"{shown}". {remedy}'
    )
