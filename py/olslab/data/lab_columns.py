"""What a lab sheet's columns look like: repeat readings, uncertainties, samples and dilutions."""

import re

import numpy as np

from olslab.arrays import Indices, Mask, has_fraction
from olslab.data.table import Column, Table
from olslab.data.wording import quote_name

_UNCERTAINTY = re.compile(
    r"±|\+/?-|σ|uncert|std\.? ?(dev|err)|standard (dev|err)"
    r"|(?<![a-z])(err|error|unc|sigma|sd|sem|stdev|rsd|[xy]err)(?![a-z])",
    re.IGNORECASE,
)
_OF_ANOTHER = re.compile(r"(?:[dδΔuse]|delta)[ _]?\(?(.+?)\)?")
_DEVIATION = re.compile(r"(?i)(?<![a-z])(r?sd|stdev)(?![a-z])|std\.? ?dev|standard dev")
_RELATIVE = re.compile(r"(?i)(?<![a-z])(rsd|rel(ative)?)(?![a-z])")
_PREFIXES = {"p": -12, "n": -9, "µ": -6, "μ": -6, "u": -6, "m": -3, "c": -2, "": 0, "k": 3, "M": 6}
_METRIC = re.compile(rf"([{''.join(_PREFIXES)}]?)((?:mol|Hz|Pa|eV|[mgslLVANJWMΩKTF])(?:/.*)?)")
_MEAN = re.compile(r"(?i)(?<![a-z])(mean|average|avg|mittelwert|moyenne)(?![a-z])")
_COUNT = re.compile(r"(?i)n|reps|replicates|repeats|readings")
_NUMBERED = re.compile(
    r"(?i:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth)\b[ _]*(.*)"
    r"|(.*?)[ _.#-]*(?:\([^\W\d]*[ .#]*)?(?:\d{1,2}|(?<=[ _(])(?:[A-Fa-f]|I{1,3}|IV|VI?))\)?"
)
_CONCENTRATION = re.compile(
    r"conc|konz|standard|(?<![a-z])(std|ppm|ppb)(?![a-z])|(g|mol)/[mµμud]?l\b", re.IGNORECASE
)
_BLANK = re.compile("blank", re.IGNORECASE)
_ADDED = re.compile(r"added|addition|spike", re.IGNORECASE)
_DILUTION = re.compile(r"dil(ut.*|n?\.?( ?factor)?)|d\.?f\.?", re.IGNORECASE)
WHICH_REPEAT = ("Reading", "Repeat")
"""Names for the column that says which of several stacked readings a value is."""


def is_uncertainty(column: Column, table: Table) -> bool:
    """Whether a column is named like ±, err or SD, or like dT beside a T, and is never negative."""
    is_named = _UNCERTAINTY.search(column.title) or _named_after(column, table)
    return bool(is_named) and column.kind == "number" and not (column.values < 0).any()


def _named_after(column: Column, table: Table) -> str:
    match = _OF_ANOTHER.fullmatch(column.title)
    return next((c.name for c in table.columns if c.title == match[1]), "") if match else ""


def uncertainty_of(table: Table, name: str) -> str:
    """The column that seems to hold the uncertainty of `name`; "" if none does.

    It is the one that names it, or else the one that names no column and stands next after it.
    """
    found = ""
    for place, column in enumerate(table.columns):
        if column.name != name and is_uncertainty(column, table):
            words = re.split(r"[\W_]+|err$", column.title)
            named = _named_after(column, table) or next(
                (c.name for c in table.columns if c is not column and c.title in words), ""
            )
            if named == name:
                return column.name
            if not named and place and table.names[place - 1] == name:
                found = column.name
    return found


def in_units_of(column: Column, response: Column) -> str:
    """An expression for a column of uncertainties in the response's unit, as far as headers tell.

    It turns ms into s, and a percentage into a share of the response.
    """
    name = quote_name(column.name)
    if "%" in column.name + column.unit:
        is_absolute = "%" in response.name + response.unit and not _RELATIVE.search(column.name)
        return name if is_absolute else f"abs({quote_name(response.name)}) * {name}/100"
    own, wanted = _METRIC.fullmatch(column.unit), _METRIC.fullmatch(response.unit)
    if not (own and wanted and own[2] == wanted[2]):
        return name
    power = _PREFIXES[own[1]] - _PREFIXES[wanted[1]]
    return name + f"{'/' if power < 0 else ' * '}{10 ** abs(power)}" * bool(power)


def is_spread_of_mean(column: Column, response: Column) -> bool:
    """Whether it is the SD of the readings that the response averages, and so not the mean's."""
    return bool(_DEVIATION.search(column.name) and _MEAN.search(response.title))


def count_column(table: Table) -> Column | None:
    """The column that says how many readings are behind each value of a column such as Mean."""
    if not any(_MEAN.search(column.title) for column in table.columns):
        return None
    named = (c for c in table.columns if c.kind == "number" and _COUNT.fullmatch(c.title))
    return next((c for c in named if not ((c.values < 1) | has_fraction(c.values)).any()), None)


def stems(table: Table) -> dict[str, str]:
    """By name, "Abs" for "Abs 2", "2nd Abs" and "Abs (run 2)".

    A column with no header goes with the one before it, as under a merged cell.
    """
    found: dict[str, str] = {}
    for place, column in enumerate(table.columns):
        if place and column.name == f"V{place + 1}":
            found[column.name] = found[table.names[place - 1]]
        else:
            match = _NUMBERED.fullmatch(column.title)
            found[column.name] = (match[1] or match[2] or "") if match else column.title
    return found


def repeats_of(table: Table, name: str) -> tuple[str, ...]:
    """`name` and the columns that look like more readings of the same things; () without any.

    They are numbered alike, and differ far less within a row than from one row to another.
    """
    stem = stems(table)
    alike = [c for c in table.columns if c.kind == "number" and stem[c.name] == stem[name]]
    if len(alike) < 2 or table[name].kind != "number" or len({c.unit for c in alike} - {""}) > 1:
        return ()
    return tuple(column.name for column in alike) if _nearly_agree(alike) else ()


def averaged_in(table: Table, name: str) -> tuple[str, ...]:
    """The repeat readings beside a column such as Mean; () for any other column."""
    mean = table[name]
    if mean.kind != "number" or not _MEAN.search(mean.title):
        return ()
    place = table.names.index(name)
    for neighbour in table.names[max(place - 2, 0) : place + 3]:
        repeats = repeats_of(table, neighbour)
        if repeats and name not in repeats and _nearly_agree([mean, *(table[n] for n in repeats)]):
            return repeats
    return ()


def _nearly_agree(columns: list[Column]) -> bool:
    values = np.array([column.values[:2000] for column in columns])
    values = values[:, np.isfinite(values).all(axis=0)]
    return values.shape[1] > 1 and bool(np.ptp(values, axis=0).mean() < 0.2 * np.ptp(values))


def is_concentration(column: Column) -> bool:
    return bool(_CONCENTRATION.search(f"{column.name} {column.label} {column.unit}"))


def is_added(column: Column) -> bool:
    """Whether it is named like the amounts of a standard addition."""
    return bool(_ADDED.search(column.name))


def is_dilution(heading: str) -> bool:
    return bool(_DILUTION.fullmatch(heading.strip()))


def dilution_column(table: Table) -> Column | None:
    return next((c for c in table.columns if c.kind == "number" and is_dilution(c.title)), None)


def unknown_rows(x: Column, y: Column) -> Indices:
    """Rows with a reading, whose x is empty or is a name. "0.5 mg" is a slip, and not a name."""
    is_unknown = np.isnan(x.values) & ~np.isnan(y.values)
    for row, text in x.junk.items():
        is_unknown[row] &= text[:1].isalpha() and not _BLANK.match(text)
    return np.flatnonzero(is_unknown)


def named_blanks(table: Table, x: Column) -> Mask:
    """Rows with no x that are called Blank, in x's own cell or in a column of text."""
    is_named = np.zeros(len(table), dtype=bool)
    is_named[[row for row, text in x.junk.items() if _BLANK.match(text)]] = True
    for column in table.columns:
        if codes := [code for code, level in enumerate(column.levels) if _BLANK.match(level)]:
            is_named |= np.isin(column.values, codes)
    return is_named & np.isnan(x.values)


def sample_column(table: Table, rows: Indices) -> Column | None:
    """The column that names the samples in `rows`: the text that tells the most of them apart.

    Rows that share a name are averaged, so a column such as Type, with "unknown" in each of them,
    counts only under a heading that says it names samples.
    """

    def variety(column: Column) -> int:
        values = column.values[rows]
        return len(set(values[~np.isnan(values)].tolist()))

    def names_samples(column: Column) -> bool:
        says_so = re.search(r"(?i)sample|name|\bid\b|label|solution|unknown", column.name)
        is_kind = re.search(r"(?i)type|kind", column.name)
        return bool(says_so and not is_kind) or variety(column) == len(rows)

    texts = [c for c in table.columns if c.kind == "text" and c.name not in WHICH_REPEAT]
    return max(filter(names_samples, texts), key=variety, default=None)
