"""The same fit with each date counted from its first day in the data, rather than from 1970.

Since b × date = b × first + b × (date − first), every coefficient that multiplies a date adds to
the one that multiplies the same things without it.
"""

from typing import NamedTuple

from olslab.arrays import Floats
from olslab.stats.fit import Fit


class Recounted(NamedTuple):
    coefficients: Floats
    origins: dict[str, float]
    """For each date among the predictors, by its label, the day from which it is counted."""


def counted_from_first_day(fit: Fit) -> Recounted:
    """A date stays at 1970 if moving it would add a term, or if the model also transforms it."""
    design, coefficients = fit.design, fit.coefficients.copy()
    columns: dict[frozenset[tuple[str, str]], int] = {frozenset(): 0} if fit.intercept else {}
    for term in fit.terms:
        labels = [each.label for each in term.variables]
        for column, cell in zip(term.columns, term.cells, strict=True):
            if fit.estimable[column]:
                columns[frozenset(zip(labels, cell, strict=True))] = column
    origins = {}
    for date in filter(design.is_date, design.variables):
        (name,), part = date.sources, (date.label, "")
        margins = {
            column: factors - {part} for factors, column in columns.items() if part in factors
        }
        readers = sum(name in each.sources for each in design.variables)
        origins[date.label] = 0.0
        if readers == 1 and margins and all(each in columns for each in margins.values()):
            origins[date.label] = first = float(design.table[name].values[fit.rows].min() // 1)
            for column, margin in margins.items():
                coefficients[columns[margin]] += first * coefficients[column]
    return Recounted(coefficients, origins)
