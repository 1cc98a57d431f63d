"""Places in the text of a file: where its content, its first rows and each slice of rows end."""

from collections.abc import Iterator

from olslab.data.layout.extent import SAMPLE_ROWS
from olslab.data.layout.rows import Row
from olslab.errors import ReadError

_SLICE = 200_000
_TAIL = 3_000
_LONGEST_LINE = 1_000_000
_LONGEST_SAMPLE = 300_000
_QUOTED_LINES = 500


def end_of_content(text: str) -> int:
    """Where the last line that holds more than separators ends."""
    end = len(text)
    while end and not (kept := text[max(0, end - _TAIL) : end].rstrip(",;\t \n")):
        end = max(0, end - _TAIL)
    if not end:
        raise ReadError("There is nothing here to read: it is empty.")
    return _line_end(text, max(0, end - _TAIL) + len(kept), len(text))


def _line_end(text: str, place: int, end: int) -> int:
    found = text.find("\n", place, end)
    found = end if found < 0 else found
    if found - place > _LONGEST_LINE:
        raise ReadError(
            f"Line {line_number(text, place)} is over {_LONGEST_LINE:,} characters long, "
            "so this does not look like a table. Each case should be on a line of its own."
        )
    return found


def line_number(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def lines_in(rows: list[Row]) -> int:
    return len(rows) + sum(cell.count("\n") for row in rows for cell in row)


def _row_end(text: str, start: int, place: int, end: int) -> int:
    """The first line end from `place` on that is outside quotes, counting them from `start`."""
    first = stop = _line_end(text, min(place, end), end)
    quotes = text.count('"', start, stop) if text.find('"', start, stop) >= 0 else 0
    for _ in range(_QUOTED_LINES):
        if quotes % 2 == 0 or stop == end:
            return stop
        start, stop = stop, _line_end(text, stop + 1, end)
        quotes += text.count('"', start, stop)
    return first  # The odd quote is a stray one, as in 5" pipe.


def end_of_sample(text: str, begin: int, end: int, header_row: int) -> int:
    place, lines = begin - 1, -header_row
    for _ in range(header_row + 25 * SAMPLE_ROWS):
        if place >= end or lines >= SAMPLE_ROWS or (lines > 5 and place > _LONGEST_SAMPLE):
            break
        lines += lines < 0 or not text.startswith(("#", "\n"), place + 1)
        place = _line_end(text, place + 1, end)
    return end if end - place < 2 * _TAIL else _row_end(text, begin, place, end)


def slices(text: str, start: int, sample_end: int, end: int) -> Iterator[tuple[int, int]]:
    """Stretches of whole rows: the sample, long slices, and a short one for the footnotes."""
    stop = sample_end
    yield start, stop
    while stop < end:
        start = stop + 1
        target = min(start + _SLICE, end - _TAIL) if end - start > 2 * _TAIL else end
        stop = _row_end(text, start, target, end)
        yield start, stop
