"""Terms, and the columns of X that each one makes.

A factor in a term gets a column for every level but its baseline if the term without that factor
is contained in an earlier term, and a column for every level otherwise (Chambers and Hastie 1992,
section 2.4.1). So `x + g + x:g` has one slope and differences from it, while `g + x:g` has a slope
for each group. Without an intercept, the first factor stands in for it with all its levels.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats
from olslab.data.table import Column
from olslab.errors import ModelError
from olslab.jobs import LONG_CELLS, Job, finish
from olslab.stats.design.variables import MAX_DEGREE, Shape, Variable
from olslab.stats.formula.model_formula import MAX_COLUMNS, Formula

MAX_CELLS = 100_000_000


class Term(NamedTuple):
    """One term of the model and its `columns` of X.

    `cells` has an entry for each column, which gives for each variable the level or the degree
    that the column stands for, or "" for a variable that is one number.
    """

    label: str
    variables: tuple[Variable, ...]
    columns: tuple[int, ...]
    cells: tuple[tuple[str, ...], ...]

    @property
    def display_name(self) -> str:
        """What a reader is shown: "income × type". `label` is the name in a formula."""
        return " × ".join(each.display_name for each in self.variables)

    @property
    def display_names(self) -> list[str]:
        """The same for each of its coefficients: "income × type: prof"."""
        return self.names_from([each.display_name for each in self.variables])

    def names_from(self, names: Sequence[str]) -> list[str]:
        """Its coefficients' names, given one for each of its variables."""
        joints = [": " if each.levels else ": degree " for each in self.variables]
        return [
            " × ".join(
                name + (part and joint + part)
                for name, joint, part in zip(names, joints, cell, strict=True)
            )
            for cell in self.cells
        ]

    @property
    def shape(self) -> Shape:
        return self.variables[0].shape if len(self.variables) == 1 else "interaction"

    @property
    def sources(self) -> tuple[str, ...]:
        """The table's columns that the term reads."""
        if len(self.variables) == 1:
            return self.variables[0].sources
        return tuple(dict.fromkeys(name for each in self.variables for name in each.sources))


def model_matrix(
    terms: Sequence[Term],
    intercept: bool,
    values: Mapping[str, Floats],
    rows: int,
    *,
    sum_to_zero: bool = False,
) -> Floats:
    """X, from each variable's values by label. A factor's values index its `levels`.

    With `sum_to_zero`, a baseline that has no column of its own is -1 in the others, not 0.
    """
    return finish(model_matrix_job(terms, intercept, values, rows, sum_to_zero=sum_to_zero))


def model_matrix_job(
    terms: Sequence[Term],
    intercept: bool,
    values: Mapping[str, Floats],
    rows: int,
    *,
    sum_to_zero: bool = False,
) -> Job[Floats]:
    X = np.empty((rows, intercept + sum(len(term.columns) for term in terms)), order="F")
    X[:, : int(intercept)] = 1.0
    with np.errstate(all="ignore"):
        for term in terms:
            for index, cell in zip(term.columns, term.cells, strict=True):
                if X.size > LONG_CELLS:
                    yield index / X.shape[1]
                for position, (variable, part) in enumerate(zip(term.variables, cell, strict=True)):
                    piece = values[variable.label]
                    if variable.levels:
                        codes, piece = piece, piece == variable.levels.index(part)
                        if sum_to_zero and term.cells[0][position] != variable.levels[0]:
                            piece = piece - 1.0 * (codes == 0)
                    elif piece.ndim == 2:
                        piece = piece[:, int(part or 1) - 1]
                    X[:, index] = X[:, index] * piece if position else piece
    return X


def lay_out(
    formula: Formula, variables: Mapping[int, Variable], columns: Mapping[int, Column], rows: int
) -> tuple[Term, ...]:
    """Decide the columns of each term, refusing a model too large before any is computed."""
    needs_constant = not formula.intercept
    parts_by_term = []
    for position, term in enumerate(formula.terms):
        parts: list[Sequence[str]] = []
        for index in term:
            levels, values = variables[index].levels, columns[index].values
            if levels:
                margin = set(term) - {index}
                covered = not margin or any(map(margin.issubset, formula.terms[:position]))
                parts.append(levels[1:] if covered and not needs_constant else levels)
                needs_constant = False
            elif values.ndim == 2 and values.shape[1] > 1:
                parts.append([str(degree + 1) for degree in range(values.shape[1])])
            else:
                parts.append([""])
        parts_by_term.append(parts)
    labels = [":".join(variables[index].label for index in term) for term in formula.terms]
    widths = [prod(map(len, parts)) for parts in parts_by_term]
    _check_size(formula.intercept + sum(widths), rows, labels, widths)
    terms = []
    start = int(formula.intercept)
    for term, label, parts, width in zip(formula.terms, labels, parts_by_term, widths, strict=True):
        # R varies the first variable fastest.
        cells = tuple(cell[::-1] for cell in product(*parts[::-1]))
        indices = tuple(range(start, start + width))
        terms.append(Term(label, tuple(variables[index] for index in term), indices, cells))
        start += width
    return tuple(terms)


def _check_size(total: int, rows: int, labels: Sequence[str], widths: Sequence[int]) -> None:
    if total == 0:
        raise ModelError("The model has no terms and no intercept. Add a predictor.")
    if total <= MAX_COLUMNS and total * rows <= MAX_CELLS:
        return
    limit = min(MAX_COLUMNS, MAX_CELLS // rows)
    message = f"The model needs {total:,} columns, and the limit is {limit:,}"
    message += "." if limit == MAX_COLUMNS else f" with {rows:,} rows."
    widest = max(widths, default=0)
    if widest <= MAX_DEGREE:
        raise ModelError(f"{message} Use fewer predictors or interactions.")
    raise ModelError(
        f"{message} {labels[widths.index(widest)]} alone makes {widest:,}, one for each of its "
        "categories. If it is an ID, leave it out; if it holds numbers, make it a number column."
    )
