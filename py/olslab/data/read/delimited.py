"""From the text of a file to blocks of cells.

The first and last lines are read with care, since titles and footnotes are there. The lines
between are read in bulk, a slice at a time, and only a slice that is out of the ordinary is split
in Python.
"""

import csv
import io
import re
from dataclasses import replace
from functools import partial

from olslab.data.column_types.blocks import (
    Block,
    CellGrid,
    Leftovers,
    turned_grid,
)
from olslab.data.layout.extent import SAMPLE_ROWS, find_layout
from olslab.data.layout.extra_cells import Spelling
from olslab.data.layout.rows import has_value
from olslab.data.layout.sideways import Turned, from_pairs, from_rows
from olslab.data.options import MAX_CELLS, ReadOptions, check_shape
from olslab.data.read.bulk import Plan, read_in_bulk
from olslab.data.read.lines import end_of_content, end_of_sample, lines_in, slices
from olslab.data.read.splitting import Splitter, choose_splitter, words_of
from olslab.data.read.tidying import rows_between, tidy_rows
from olslab.jobs import Job

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)


def read_delimited(text: str, options: ReadOptions) -> Job[tuple[CellGrid, str]]:
    """The cells of text whose lines end in \\n, and the name of the separator."""
    separator = options.separator
    begin = 0
    if declared := _SEP_LINE.match(text):
        separator = separator or ReadOptions(separator=declared[1]).separator
        begin = declared.end()
    end = end_of_content(text)
    sample_end = end_of_sample(text, begin, end, options.header_row or 0)
    splitter = choose_splitter(
        text[begin:sample_end], separator, options.extra_column == "thousands"
    )
    rows = rows_between(text, begin, sample_end, splitter)
    may_turn = options.transpose is None and options.header_row is None and sample_end == end
    if (may_turn or options.transpose) and (turned := _turned(text, begin, end, splitter, options)):
        return (yield from _read_turned(turned, options)), splitter.separator
    layout = find_layout(rows, options, _spelling(text[begin:sample_end], splitter))
    width = len(layout.headers)
    check_shape(text.count("\n", 0, end) - layout.start if end * width > MAX_CELLS else 0, width)
    start = begin
    for _ in range(lines_in(rows[: layout.start])):
        start = text.index("\n", start) + 1
    header = rows[layout.header_row - 1] if layout.header_row else None
    tidy = partial(tidy_rows, text, splitter, layout, header)
    left = Leftovers(above=[rows[index] for index in layout.skipped])
    blocks: list[Block] = []
    plan = Plan(splitter, width, header)
    for low, high in slices(text, start, sample_end, end):
        again = partial(tidy, low, high, high == end, Leftovers())
        block = read_in_bulk(text[low:high], plan, again) if high < end else None
        if block is None and (tidied := tidy(low, high, high == end, left)):
            block = Block(len(tidied), again)
            plan.put(block, dict(enumerate(zip(*tidied, strict=True))))
            if not blocks and high < end:
                plan.start_from(tidied, options.decimal)
        if block:
            blocks.append(block)
        if left.second_table:
            break
        yield high / end
    return left.grid(layout, blocks, plan.mark), splitter.separator


def _turned(
    text: str, begin: int, end: int, splitter: Splitter, options: ReadOptions
) -> Turned | None:
    if pairs := from_pairs(text):
        return pairs
    told = bool(options.transpose)
    if splitter.separator != "space" or not splitter.is_regular:
        rows = rows_between(text, begin, end, splitter)
        turned = from_rows(rows, listed=splitter.separator == "comma" and ", " in text, told=told)
        if splitter.separator != "space" or (turned and not all(map(all, turned.rows))):
            return turned  # Where words are aligned, their places show the gaps.
    return from_rows(list(map(words_of, text[begin:end].split("\n"))), spaced=True, told=told)


def _read_turned(turned: Turned, options: ReadOptions) -> Job[CellGrid]:
    check_shape(len(turned.rows), len(turned.rows[0]))
    upright = io.StringIO()
    csv.writer(upright, delimiter="\t", lineterminator="\n").writerows(turned.rows)
    header_row = options.header_row if options.transpose else 1
    options = replace(options, separator="tab", header_row=header_row, transpose=False)
    grid, _ = yield from read_delimited(upright.getvalue(), options)
    return turned_grid(grid, turned.above, turned.below)


def _spelling(sample: str, splitter: Splitter) -> Spelling:
    """R quotes its row names, and R and pandas print them to the left of the first name."""
    lines = [line for line in sample.split("\n") if line.strip()][:SAMPLE_ROWS]
    if len(lines) > 1 and all(line.startswith('"') for line in lines[-3:]):
        # Where every cell is quoted, the quotes on the first show nothing.
        return Spelling(
            splitter.separator,
            not lines[-1].endswith('"')
            or lines[-1].startswith(f'"{len(lines) - 1}"')
            or not has_value(splitter.split(lines[-1])[0][-1:]),
        )
    names = next((line for line in lines if not has_value(line.split())), "")
    indent = len(names) - len(names.lstrip(" "))
    is_left = bool(lines) and bool(lines[-1][:indent].strip())
    return Spelling(splitter.separator, splitter.separator == "space" and is_left)
