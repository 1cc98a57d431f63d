"""One student's fit, with the results and the random choices that their questions share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase

import numpy as np

from olslab.arrays import Floats
from olslab.assignments.problem import Option
from olslab.data.table import Column, Table
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import Coefficient, Summary, coefficient_table, summarise
from olslab.stats.influence import Influence, influence
from olslab.stats.linear_model import lm
from olslab.stats.prediction.effects import values_used
from olslab.stats.prediction.predict import Prediction, predict
from olslab.stats.probability.draws import Draws


@dataclass(frozen=True, eq=False)
class Variant:
    fit: Fit
    level: float
    seed: str
    asked: frozenset[tuple[str, str]]
    """The kind and term of every question. No question may state another's answer."""
    noun: str
    """What one row is."""

    def asks(self, *kinds: str, term: str = "") -> bool:
        return any((kind, term) in self.asked for kind in kinds)

    def draws(self, purpose: str) -> Draws:
        """A stream of its own for each choice, so that no question disturbs another."""
        return Draws(f"{self.seed} {purpose}")

    def pick(self, purpose: str, among: int) -> int:
        return int(self.draws(purpose).integers(among, 1)[0])

    def shuffled(self, purpose: str, options: Sequence[Option]) -> tuple[Option, ...]:
        """In this student's order. One with no key gets its place's letter, which tells nothing."""
        order = self.draws(f"options {purpose}").permutations(len(options)).tolist()
        return tuple(
            options[at]._replace(key=options[at].key or letter)
            for at, letter in zip(order, ascii_lowercase, strict=False)
        )

    @cached_property
    def coefficients(self) -> dict[str, Coefficient]:
        return {row.term: row for row in coefficient_table(self.fit, self.level)}

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.fit)

    @cached_property
    def influence(self) -> Influence:
        return influence(self.fit)

    @cached_property
    def swapped(self) -> Fit | None:
        """The line of x on y, where the model is a line of y on x."""
        fit = self.fit
        if not fit.intercept or fit.rank != 2 or fit.design.variables[0].levels:
            return None
        return lm("x ~ y", {"x": fit.X[:, 1], "y": fit.y}, fit.weights)

    @cached_property
    def prediction(self) -> Prediction:
        return predict(self.fit, self.case("case"), self.level)

    def case(self, purpose: str) -> Table:
        """A case between two of the student's rows, so that it is never out of their range."""
        design = self.fit.design
        first, second = self.draws(purpose).integers(self.fit.n, 2).tolist()
        columns = []
        for name in design.sources:
            if name in design.predictors or name not in design.response.sources:
                column = design.table[name]
                is_measure = column.kind == "number" and name not in _grouping(self.fit)
                value = _between(column, first, second) if is_measure else column.values[first]
                columns.append(replace(column, values=np.array([value])))
        return Table(tuple(columns))


def _grouping(fit: Fit) -> set[str]:
    return {name for each in fit.design.variables if each.levels for name in each.sources}


def measures(fit: Fit) -> list[str]:
    """The predictors that are taken as amounts, and have more values than a yes and a no."""
    columns = (fit.design.table[name] for name in fit.design.predictors)
    return [
        column.name
        for column in columns
        if not (column.is_factor or column.name in _grouping(fit))
        and _has_a_middle(values_used(fit, column.name))
    ]


def _has_a_middle(values: Floats) -> bool:
    return bool(((values > np.fmin.reduce(values)) & (values < np.fmax.reduce(values))).any())


def short_decimals(column: Column) -> int:
    """The decimals that give two digits of a column's range, or none if it is whole."""
    decimals = 1 - int(f"{np.ptp(column.values):.6e}".partition("e")[2])
    return decimals if (column.values % 1).any() else min(decimals, 0)


def _between(column: Column, first: int, second: int) -> float:
    """A short number near the midpoint of two rows, and whole if the column is."""
    values = column.values
    low, high, middle = values.min(), values.max(), float(values[first] + values[second]) / 2
    if not low < high:
        return float(values[first])
    short = round(middle, short_decimals(column)) + 0.0
    return short if math.isfinite(short) and low <= short <= high else float(values[first])
