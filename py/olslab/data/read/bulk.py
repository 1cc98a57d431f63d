"""A slice of ordinary rows as a block, by np.loadtxt and with no step in Python for each number.

The block holds what splitting the rows and `Block.put` would give. A slice with any other kind of
line in it is declined.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from olslab.data.column_types.blocks import Block, plain_numbers, swap_marks
from olslab.data.layout.rows import Row, is_comment, is_filler
from olslab.data.options import DECIMALS, DELIMITERS
from olslab.data.read.splitting import Splitter

_STAND_INS = {
    "#N/A": "+nan",
    "N/A": "+naN",
    "n/a": "+nAn",
    "null": "+nAN",
    "NA": "+Nan",
    "?": "+NaN",
    ".": "+NAn",
    "": "+NAN",
}
"""np.loadtxt knows no gap but NaN. Each has its own spelling of that, so text can be put back."""
_ONLY_AS_CELLS = (".", "")


@dataclass
class Plan:
    """What the rows so far suggest about the next slice. It decides the speed, but no value."""

    splitter: Splitter
    width: int
    header: Row | None
    mark: str = "."
    plain: set[int] = field(default_factory=set)
    """The columns that mostly hold plain numbers."""
    clean: set[int] = field(default_factory=set)
    """Those of them that have had nothing else but `gaps`."""
    gaps: set[str] = field(default_factory=set)

    @property
    def delimiter(self) -> str | None:
        return DELIMITERS.get(self.splitter.separator)

    def start_from(self, rows: Sequence[Row], decimal: str | None) -> None:
        """Choose the decimal mark under which most cells of the first rows are plain numbers."""
        columns, most = list(zip(*rows, strict=True)), -1
        for mark in "." if self.delimiter == "," else DECIMALS[decimal] if decimal else ".,":
            found = {
                position: int(np.count_nonzero(~np.isnan(converted[0])))
                for position, cells in enumerate(columns)
                if (converted := plain_numbers(cells, mark))
            }
            if sum(found.values()) > most:
                most, self.mark, self.plain = sum(found.values()), mark, set(found)
        self.clean = set(self.plain)
        self.put(Block(len(rows), list), dict(enumerate(columns)))

    def put(self, block: Block, columns: Mapping[int, Sequence[str]]) -> None:
        """Add columns of cells to a block, and learn from them which np.loadtxt can convert."""
        known = [gap for gap in _STAND_INS if self.delimiter or gap not in _ONLY_AS_CELLS]
        for position, cells in columns.items():
            block.put(position, cells, self.mark if position in self.plain else "")
            if position not in block.numbers or block.odd[position]:
                self.clean.discard(position)
            elif position in self.clean:
                rows = np.flatnonzero(np.isnan(block.numbers[position])).tolist()
                self.gaps.update(set(map(cells.__getitem__, rows)).intersection(known))


def read_in_bulk(text: str, plan: Plan, again: Callable[[], list[Row]]) -> Block | None:
    """The block for whole lines, or None if any of them is out of the ordinary."""
    if not (plan.plain and plan.splitter.is_regular and _is_cut_alike(text, plan.delimiter)):
        return None
    if not (block := plan.clean and _load(text, plan, set(plan.clean), again)):
        before = set(plan.clean), set(plan.gaps)
        block = _load(text, plan, (), again)
        if block and before == (plan.clean, plan.gaps):  # The next slice would be refused too.
            plan.clean -= {p for p, values in block.numbers.items() if np.isnan(values).any()}
    return block if block and _holds_only_cases(text, block, plan) else None


def _is_cut_alike(text: str, delimiter: str | None) -> bool:
    """Whether np.loadtxt and the splitter agree on where the cells are."""
    if not text or text.isspace():
        return False
    if delimiter is None:
        return "\xa0" not in text
    return not ('"' in text and " " in text and f'{delimiter} "' in text)


def _load(
    text: str, plan: Plan, converted: Collection[int], again: Callable[[], list[Row]]
) -> Block | None:
    """np.loadtxt converts the columns named, and gives the cells of the others as text."""
    gaps = [gap for gap in _STAND_INS if converted and gap in plan.gaps]
    if gaps and "+" in text and "+nan" in text.lower():
        return None
    text = _with_stand_ins(text, gaps, plan.delimiter)
    is_swapped = plan.mark == "," and bool(converted)
    lines = (swap_marks(text) if is_swapped else text).split("\n")
    fields = [(f"f{p}", float if p in converted else object) for p in range(plan.width)]
    try:
        records = np.loadtxt(
            lines, np.dtype(fields), delimiter=plan.delimiter, comments=None, quotechar='"', ndmin=1
        )
    except ValueError:
        return None
    block = Block(len(records), again, {p: records[f"f{p}"].copy() for p in converted})
    if len(records) != len(lines) or any(np.isinf(each).any() for each in block.numbers.values()):
        return None
    others = (p for p in range(plan.width) if p not in converted)
    plan.put(block, {p: _as_written(records[f"f{p}"].tolist(), gaps, is_swapped) for p in others})
    return block


def _with_stand_ins(text: str, gaps: list[str], delimiter: str | None) -> str:
    for gap in gaps:
        if gap not in _ONLY_AS_CELLS:
            text = _STAND_INS[gap].join(text.split(gap))
            continue
        text = f"\n{text}\n"
        # Twice within a line, since neighbouring gaps share a delimiter.
        for left, right in (*[(delimiter, delimiter)] * 2, ("\n", delimiter), (delimiter, "\n")):
            text = f"{left}{_STAND_INS[gap]}{right}".join(text.split(f"{left}{gap}{right}"))
        text = text[1:-1]
    return text


def _as_written(cells: list[str], gaps: list[str], is_swapped: bool) -> list[str]:
    if not (gaps or is_swapped):
        return cells
    before = "\0".join(cells)
    text = swap_marks(before) if is_swapped else before
    for gap in reversed(gaps) if "+" in text else ():
        text = text.replace(_STAND_INS[gap], gap)
    return cells if text == before else text.split("\0")


def _holds_only_cases(text: str, block: Block, plan: Plan) -> bool:
    """Whether no line is a comment, blank, ruled or the header again. Few need a close look."""
    shows_nothing = np.ones(block.size, bool)
    for position, values in block.numbers.items():
        named = plain_numbers((plan.header or [])[position : position + 1] or [""], plan.mark)
        shows_nothing &= np.isnan(values) | (values == (named[0][0] if named else np.nan))
        if not shows_nothing.any():
            break
    # A first column of numbers would have refused a comment, or kept it as an odd cell.
    may_comment = 0 not in plan.clean and ("#" in text or ("/" in text and "//" in text))
    if not (may_comment or shows_nothing.any()):
        return True
    lines = text.split("\n")
    unsure = [lines[index] for index in np.flatnonzero(shows_nothing).tolist()]
    unsure += (line for line in lines if may_comment and line.lstrip(' \t"')[:1] in "#/")
    rows = plan.splitter.split("\n".join(unsure)) if unsure else []
    return not any(is_filler(row) or is_comment(row) or row == plan.header for row in rows)
