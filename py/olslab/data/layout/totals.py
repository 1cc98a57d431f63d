"""Rows that sum up other rows, and so are no cases of their own.

The evidence is arithmetic, so that the label can be in any language. A label that is known for a
summary only lowers how much of it is needed.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf, isnan, prod
from typing import NamedTuple, cast

import numpy as np

from olslab.arrays import Floats, median, without_nan
from olslab.data.columns import cell_text, drop_unused_levels
from olslab.data.table import Column, Table

_TOTAL = (
    r"(?i)(grand |sub-?|overall )?(totals?|sums?|summe|gesamt|totale|totaal|suma|somme|soma|summa"
    r"|celkem|razem|toplam|итого|всего|сумма|合計|合计|합계"
    r"|means?|averages?|avg|mittelwert|moyenne|m[eé]dia|promedio|gemiddelde|среднее|平均値?|평균"
    r"|m[eé]di[aá]a?n[aei]?|медиана|中央値"
    r"|s\.?d|st(an)?d(ard)?\.? ?(dev(iation)?|err(or)?)|std|s\.?e\.?m|variance"
    r"|%? ?(cv|rsd) ?%?|count|anzahl|min(imum)?|max(imum)?)( \(.*\))?[:.]?"
)
_MOST_SUMMARY_ROWS = 8
_FINE = 20
_USUAL_STATISTICS = 5
_BEYOND_CHANCE = 1e-3
_COMMON = 0.25
"""The chance of values that other rows have too. Such columns go together, and so count once."""


class _Cases:
    """A column's values above a row, with the moments that several statistics share."""

    def __init__(self, values: Floats) -> None:
        self.values, self.n = values, len(values)

    @cached_property
    def mean(self) -> float:
        return cast(float, self.values.mean())

    @cached_property
    def variance(self) -> float:
        return cast(float, self.values.var(ddof=1))


_STATISTICS: tuple[tuple[str, Callable[[_Cases], float]], ...] = (
    ("sum", lambda cases: cases.values.sum()),
    ("mean", lambda cases: cases.mean),
    ("standard deviation", lambda cases: cases.variance**0.5),
    ("standard deviation", lambda cases: (cases.variance * (1 - 1 / cases.n)) ** 0.5),
    ("median", lambda cases: median(cases.values)),
    ("count", lambda cases: cases.n),
    ("variance", lambda cases: cases.variance),
    ("standard error", lambda cases: (cases.variance / cases.n) ** 0.5),
    ("coefficient of variation", lambda cases: 100 * cases.variance**0.5 / cases.mean),
    ("minimum", lambda cases: cases.values.min()),
    ("maximum", lambda cases: cases.values.max()),
)


class Match(NamedTuple):
    """A statistic of the rows above that a row's numbers equal."""

    statistic: str
    columns: int
    chance: float
    """Roughly how likely an ordinary case is to do the same."""


def is_total_label(text: str) -> bool:
    return len(text) < 40 and re.fullmatch(_TOTAL, text) is not None


def total_label(table: Table, row: int) -> str:
    """The word in a row that calls it a summary; "" if there is none."""
    return next(filter(is_total_label, (cell_text(c, row) for c in table.columns)), "")


def summary_match(
    table: Table, row: int, above: int, misses: float = 0.0, taken: Sequence[str] = ()
) -> Match | None:
    """The statistic of the first rows that a row equals, in all but a share of its numbers."""
    columns = [c for c in table.columns if c.kind == "number" and not isnan(c.values[row])]
    found: dict[int, list[float]] = {
        place: [] for place in range(len(_STATISTICS)) if _STATISTICS[place][0] not in taken
    }
    for seen, column in enumerate(columns, 1):
        cases = _Cases(without_nan(column.values[:above]))
        value = float(column.values[row])
        leeway = _leeway(columns[seen - 2], column, row, above) if seen > 1 else inf
        for place, chances in list(found.items()):
            if cases.n > 1:
                statistic = _STATISTICS[place][1]
                chances += _coincidence(value, cases, statistic, leeway if chances else inf)
            if seen - len(chances) > misses * len(columns):
                del found[place]
        if not found:
            break
    matches = [
        Match(_STATISTICS[p][0], len(each), prod(set(each))) for p, each in found.items() if each
    ]
    return max(matches, key=lambda match: match.columns, default=None)


def _leeway(before: Column, column: Column, row: int, above: int) -> float:
    """How freely a real case's value varies, given its value in the column before.

    Columns that lie on a line agree with a statistic together: one coincidence, not two.
    """
    x, y = before.values[:above], column.values[:above]
    both = np.isfinite(x) & np.isfinite(y)
    if both.sum() < 3:
        return inf
    with np.errstate(all="ignore"):
        x_mean, y_mean = x[both].mean(), y[both].mean()
        x, y = x[both] - x_mean, y[both] - y_mean
        slope = x @ y / (x @ x)
        miss = column.values[row] - y_mean - slope * (before.values[row] - x_mean)
        leeway = float(2 * (y - slope * x).std() + 10 * abs(miss))
    return inf if isnan(leeway) else leeway


def _coincidence(
    value: float, cases: _Cases, statistic: Callable[[_Cases], float], leeway: float
) -> Iterator[float]:
    """If a value is the statistic, as far as it is shown: the chance of that in a real case."""
    decimals = np.format_float_positional(value).partition(".")[2]
    step, values = 10.0 ** -len(decimals), cases.values
    with np.errstate(all="ignore"):
        if abs(value - statistic(cases)) <= min(step / 2, 0.05 * abs(value)) + 1e-9 * abs(value):
            outside = max(0.0, value - values.max(), values.min() - value)
            room = max(step, 2 * values.std() + 10 * outside)
            repeats = int((values == value).sum())
            if leeway < step:
                yield 1.0
            elif repeats > 1 or (repeats and room < _FINE * step):
                yield _COMMON
            else:
                # A mean has more decimals than its cases, and a count has fewer.
                is_spelt_alike = (np.round(values, len(decimals)) == values).any() and (
                    not decimals or (np.round(values, len(decimals) - 1) != values).any()
                )
                yield float(step / room) / (1 if is_spelt_alike else 10)


def _is_labelled(table: Table, row: int) -> bool:
    """Whether a row has a label that no other has, or is the first to have none."""

    def sets_apart(column: Column) -> bool:
        value = column.values[row]
        if isnan(value):
            is_first = column is table.columns[0]
            return row in column.junk or (is_first and not np.isnan(column.values[:3]).any())
        return column.kind == "text" and int((column.values == value).sum()) == 1

    return any(map(sets_apart, table.columns))


def _stands_out(table: Table, row: int, above: int) -> bool:
    """Whether a row's label stands where numbers belong, or breaks the pattern of A1, A2, A3."""
    first = table.columns[0]

    def pattern(row: int) -> str:
        return re.sub(r"\d+|^\w$", "#", cell_text(first, row))

    usual = {pattern(other) for other in range(max(0, above - 20), above)}
    is_unlike = first.kind == "text" and len(usual) == 1 and pattern(row) not in usual
    return is_unlike or any(row in column.junk for column in table.columns)


def _summaries(table: Table, start: int, end: int) -> list[Match]:
    """What the rows from `start` to `end` are of those above; empty unless that is convincing."""
    matches, is_named = list[Match](), False
    for row in reversed(range(start, end)):
        label, taken = total_label(table, row), [match.statistic for match in matches]
        match = (
            summary_match(table, row, start, 0.5)
            if label
            else summary_match(table, row, start, taken=taken)
        )
        if match is None or (not label and match.statistic in ("minimum", "maximum")):
            return []
        # A lone "Average" may be a rating whose one number is the mean by chance.
        is_named |= bool(label) and (match.columns > 1 or match.statistic == "sum")
        is_odd = bool(label) or (start > 2 and _stands_out(table, row, start))
        is_named |= is_odd and match.chance < (_COMMON if label else 0.05)
        matches.append(match)
    # Each further row could have matched any of several statistics.
    chance = (
        prod(min(1.0, _USUAL_STATISTICS * match.chance) for match in matches) / _USUAL_STATISTICS
    )
    is_unlikely = start > 2 and chance < _BEYOND_CHANCE
    return matches[::-1] if is_named or is_unlikely else []


def summary_rows(table: Table) -> list[str]:
    """The statistics that the table's last rows are, one for each such row."""
    found: list[str] = []
    start = end = len(table)
    while start > max(2, end - _MOST_SUMMARY_ROWS):
        start -= 1
        if not (total_label(table, start) or _is_labelled(table, start)):
            break
        if matches := _summaries(table, start, end):
            found, end = [match.statistic for match in matches] + found, start
    return found


def first_rows(table: Table, end: int) -> Table:
    columns = []
    for column in table.columns:
        junk = {row: text for row, text in column.junk.items() if row < end}
        columns.append(drop_unused_levels(replace(column, values=column.values[:end], junk=junk)))
    return Table(tuple(columns))
