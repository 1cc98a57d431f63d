"""Making and converting the columns that expressions compute with."""

from collections.abc import Callable, Sequence

import numpy as np

from olslab.arrays import Floats, Mask
from olslab.data.columns import LOGICAL_LEVELS, date_text, recoded
from olslab.data.table import Column
from olslab.data.wording import listing
from olslab.sorting import stable_order
from olslab.stats.formula.syntax import number_label


def number(values: Floats) -> Column:
    return Column("", "number", values)


def logical(true: Mask, missing: Mask) -> Column:
    return Column("", "logical", np.where(missing, np.nan, true), LOGICAL_LEVELS)


def distinct(values: Floats) -> Floats:
    """The different values present, in order. (np.unique would import numpy.ma at start-up.)"""
    present = values[~np.isnan(values)]
    ordered = present[stable_order(present)]
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def as_factor(column: Column) -> Column:
    """The column as categories, like R's factor(): numbers and dates keep their order."""
    if column.is_factor:
        return Column(column.name, "text", column.values, column.levels)
    present = distinct(column.values)
    labels = list(map(date_text if column.kind == "date" else number_label, present.tolist()))
    codes = np.where(np.isnan(column.values), np.nan, np.searchsorted(present, column.values))
    # Numbers that differ only past the fifteenth digit share a label, and so a level.
    levels = tuple(dict.fromkeys(labels))
    merged = recode(Column("", "text", codes, tuple(labels)), levels)
    return Column(column.name, "text", merged, levels)


def recode(column: Column, levels: Sequence[str]) -> Floats:
    """A factor's cells as indices into other `levels`; NaN where the label is not among them."""
    return recoded(column.values, column.levels, levels)


def suggestion(word: str, choices: Sequence[str], plural: str, show: Callable[[str], str]) -> str:
    """A sentence that offers the choice nearest to a mistyped `word`, or else lists the choices."""
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word.casefold()[:100], folded, n=1)
    nearest = nearest or [choice for choice in folded if choice.startswith(word.casefold())]
    if nearest:
        question = f"Did you mean {show(folded[nearest[0]])}?"
        if nearest[0] == word.casefold():
            return f"Capital and small letters count as different. {question}"
        return question
    return f"The {plural} are {listing([show(choice) for choice in choices])}." if choices else ""
