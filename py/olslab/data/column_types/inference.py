"""What type a column is and what its cells are worth, judged from that column alone.

Each distinct spelling is parsed once. What the column cannot settle (1,234 or 03/04/2026) is left
in the draft as a doubt, for the other columns or the user to settle.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from math import isnan, nan

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.data.cells.dates import (
    date_from_number,
    is_all_short,
    parse_date,
    parse_short_month,
    parse_year_first,
)
from olslab.data.cells.headers import is_unit
from olslab.data.cells.times import Notation, notation_of
from olslab.data.cells.values import (
    MISSING_LABELS,
    STORED,
    TRUTH_VALUES,
    as_thousands,
    clean,
    is_missing,
    parse_number,
)
from olslab.data.column_types.blocks import Block
from olslab.data.columns import LOGICAL_LEVELS, sort_levels
from olslab.data.table import Kind
from olslab.jobs import Job

_STEP = 10_000
_PROBE = 400
_WITH_UNIT = re.compile(r"(.*\d) ?([^\d\s.,]\S{0,9})")


@dataclass
class Doubt:
    """Cells that have a second reading."""

    rows: Indices
    others: Floats
    cells: list[str]
    """As they are spelt, without a unit."""


@dataclass
class Draft:
    kind: Kind
    values: Floats
    """With a doubtful mark taken as decimal, and a doubtful date as day first."""
    levels: tuple[str, ...] = ()
    junk: dict[int, str] = field(default_factory=dict)
    evidence: Counter[str] = field(default_factory=Counter)
    """How many cells can only be read with ".", ",", "dmy" or "mdy"."""
    doubts: dict[str, Doubt] = field(default_factory=dict)
    """By the reading that `values` takes: ".", "," or "dmy"."""
    signs: Counter[str] = field(default_factory=Counter)
    """How many numbers carry each currency sign, percent sign or unit; "" counts the bare ones."""
    converted: bool = False
    """Whether some numbers were converted in bulk, so that their doubts are not listed."""
    year_first: Doubt | None = None
    """The dates spelt like 24-01-13, and what they are if the year comes first."""
    notation: Notation | None = None


@dataclass
class _Parsed:
    """The distinct spellings of a column, read as one type."""

    values: list[float] = field(default_factory=list)
    others: list[float] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    """"junk", "missing", "whole", the reading that a spelling needs, or a doubted one and "?"."""
    signs: list[str] = field(default_factory=list)

    def add(self, value: float, form: str, other: float = nan, sign: str = "") -> None:
        self.values.append(value)
        self.others.append(other)
        self.forms.append(form)
        self.signs.append(sign)


def draft_column(
    blocks: Sequence[Block], position: int, kind: Kind | None, bulk: bool = True, name: str = ""
) -> Job[Draft]:
    """Read one column as `kind`, or as what most of its cells are.

    With `bulk`, numbers that the blocks have converted are used as they are. The column's `name`
    can tell hours from minutes in 1:30.
    """
    bulk = bulk and kind in (None, "number")
    size = sum(block.size for block in blocks)
    values = np.full(size, nan)
    codes = np.zeros(size, dtype=np.intp)
    spellings: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})
    start = 0
    for block in blocks:
        rows = slice(start, start + block.size)
        start += block.size
        if bulk and position in block.numbers:
            values[rows] = block.numbers[position]
            for offset, cell in block.odd.get(position, {}).items():
                codes[rows.start + offset] = spellings[cell]
        else:
            codes[rows] = np.fromiter(map(spellings.__getitem__, block.cells(position)), np.intp)
            yield 0.3 * start / size
    raw = list(spellings)
    del spellings
    converted = size - int(np.count_nonzero(np.isnan(values)))
    is_spelt = codes != 0
    counts = np.bincount(codes[is_spelt], minlength=len(raw))
    counts[0] = size - counts.sum()
    texts: list[str] = []
    for low in range(0, len(raw), 5 * _STEP):
        texts += map(clean, raw[low : low + 5 * _STEP])
        yield 0.3
    probe = [] if converted else _probe(texts)
    unit = _shared_unit(probe)
    # One time typed among numbers does not show its unit.
    may_have_notation = not converted and (kind is None or (kind == "number" and len(probe) > 1))
    notation = notation_of(name, probe) if may_have_notation else None
    kinds: list[Kind] = (
        ["number"] if notation else _likely_kinds(probe, texts[counts.argmax()], unit)
    )
    for candidate in [kind] if kind else kinds:
        if candidate == "text":
            break
        parsed = _Parsed()
        for index, text in enumerate(texts):
            if notation is None:
                _parse(parsed, candidate, text, raw[index].startswith(STORED), unit)
            elif (value := notation.value(text)) is None:
                parsed.add(nan, "missing" if is_missing(text) else "junk")
            else:
                parsed.add(value, "whole")
            if kind == "date" and parsed.forms[-1] == "junk":
                number = parse_number(text)
                days = date_from_number(number[0]) if number else parse_short_month(text)
                parsed.values[-1] = days
                parsed.forms[-1] = "junk" if isnan(days) else "whole"
            if index % _STEP == _STEP - 1:
                yield 0.3 + 0.7 * index / len(texts)
        if kind or _mostly_read(parsed, counts, converted if candidate == "number" else 0):
            values[is_spelt] = np.array(parsed.values)[codes[is_spelt]]
            draft = Draft(candidate, values, LOGICAL_LEVELS if candidate == "logical" else ())
            _gather(draft, parsed, texts, codes, counts, unit)
            draft.notation = notation
            draft.year_first = _year_first(texts, codes) if candidate == "date" else None
            if converted:
                draft.signs[""] += converted
                draft.converted = True
            return draft
    if bulk and any(position in block.numbers for block in blocks):
        return (yield from draft_column(blocks, position, None, False, name))
    levels = sort_levels(set(texts) - MISSING_LABELS)
    yield 0.9
    ranks = dict(zip(levels, count()))
    return Draft("text", np.array([ranks.get(text, nan) for text in texts], float)[codes], levels)


def _probe(texts: list[str]) -> list[str]:
    return [text for text in texts[:: 1 + len(texts) // _PROBE] if not is_missing(text)]


def _shared_unit(probe: list[str]) -> str:
    """The unit that most cells end in, as in 12 kg, 15 kg, 9 kg."""
    ends = Counter(m[2] for text in probe if len(text) < 40 and (m := _WITH_UNIT.fullmatch(text)))
    unit, number = ends.most_common(1)[0] if ends else ("", 0)
    # 1A, 2A and 5M, 7K are more likely labels than amperes, moles and kelvins.
    is_code = len(unit) == 1 and unit.isupper()
    return unit if number > max(1, len(probe) / 2) and is_unit(unit) and not is_code else ""


def _likely_kinds(probe: list[str], commonest: str, unit: str) -> list[Kind]:
    """The types worth trying on every cell, from a few hundred of them."""
    lowered = {text.lower() for text in probe}
    if not probe:
        return ["number"]
    if lowered <= TRUTH_VALUES.keys() and lowered not in ({"f"}, {"t"}):
        return ["logical"]
    probe = [*probe, commonest]
    kinds: list[Kind] = []
    if unit or any(map(parse_number, probe)):
        kinds.append("number")
    if any(parse_date(text) or not isnan(parse_year_first(text)) for text in probe):
        kinds.append("date")
    return kinds


def _parse(parsed: _Parsed, kind: Kind, text: str, stored: bool, unit: str) -> None:
    if kind == "number":
        has_unit = unit and text.endswith(unit)
        if number := parse_number(text.removesuffix(unit).rstrip() if has_unit else text):
            value, form, sign = number
            other = as_thousands(value) if "?" in form else nan
            parsed.add(value, "whole" if stored else form, other, unit if has_unit else sign)
            return
    elif kind == "date":
        if both := parse_date(text):
            day_first, month_first = both
            if isnan(day_first):
                parsed.add(month_first, "mdy")
            elif isnan(month_first):
                parsed.add(day_first, "dmy")
            else:
                parsed.add(day_first, "whole" if day_first == month_first else "dmy?", month_first)
            return
        if not isnan(parse_year_first(text)):
            parsed.add(nan, "ymd")
            return
    elif (truth := truth_of(text)) is not None:
        parsed.add(truth, "whole")
        return
    parsed.add(nan, "missing" if is_missing(text) else "junk")


def _year_first(texts: list[str], codes: Indices) -> Doubt | None:
    rows = np.flatnonzero(np.array(list(map(is_all_short, texts)))[codes])
    if not len(rows):
        return None
    days = np.array(list(map(parse_year_first, texts)))
    return Doubt(rows, days[codes[rows]], [texts[code] for code in codes[rows].tolist()])


def truth_of(text: str) -> float | None:
    """1 or 0 for a cell of a true-or-false column."""
    return {**TRUTH_VALUES, "1": 1.0, "yes": 1.0, "0": 0.0, "no": 0.0}.get(text.lower())


def _mostly_read(parsed: _Parsed, counts: Indices, converted: int) -> bool:
    """Whether values outnumber junk, by cells or, as when <0.5 is common, by far in variety."""
    is_junk = np.array([form == "junk" for form in parsed.forms])
    is_value = np.array([form not in ("junk", "missing") for form in parsed.forms])
    junk, read = int(counts[is_junk].sum()), int(counts[is_value].sum()) + converted
    return not junk or read > junk or int(is_value.sum()) + converted >= 5 * int(is_junk.sum())


def _gather(
    draft: Draft, parsed: _Parsed, texts: list[str], codes: Indices, counts: Indices, unit: str
) -> None:
    """Give the draft the evidence, junk, doubts and signs of its spellings."""
    forms = np.array(parsed.forms, dtype=object)
    for form in set(parsed.forms) - {"whole", "missing"}:
        has_form = forms == form
        if form in (".", ",", "dmy", "mdy"):
            draft.evidence[form] = int(counts[has_form].sum())
            continue
        rows = np.flatnonzero(has_form[codes])
        spelt = map(texts.__getitem__, codes[rows].tolist())
        if form in ("junk", "ymd"):  # The year comes first only once the whole column shows it.
            draft.junk.update(zip(rows.tolist(), spelt, strict=True))
        else:
            others = np.array(parsed.others)[codes[rows]]
            draft.doubts[form[:-1]] = Doubt(
                rows, others, [cell.removesuffix(unit).rstrip() for cell in spelt]
            )
    signs, is_value = np.array(parsed.signs, dtype=object), ~np.isnan(parsed.values)
    for sign in sorted(set(parsed.signs)):
        draft.signs[sign] = int(counts[(signs == sign) & is_value].sum())
