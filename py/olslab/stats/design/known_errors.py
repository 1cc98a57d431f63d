"""Known uncertainties of the response, as the weights 1/σ² that they stand for.

An uncertainty is one standard deviation, in the units of the response's column. Where the model
transforms that column, as in T^2 ~ L, it is carried through to first order: 2 T σ.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from olslab.arrays import Floats, Mask
from olslab.data.lab_columns import in_units_of
from olslab.data.table import Table
from olslab.data.wording import quote_name
from olslab.errors import ModelError
from olslab.jobs import Job
from olslab.stats.design.matrix import Design, build_design, narrowed_table, weights_node
from olslab.stats.formula.derivative import derivative
from olslab.stats.formula.expressions import Scope
from olslab.stats.formula.model_formula import Formula
from olslab.stats.formula.syntax import deparse, names_in, parse


def _measured(formula: Formula, table: Table) -> str:
    """The one column that the response reads; "" if it reads several."""
    sources = [name for name in names_in(formula.response) if name in table]
    return sources[0] if len(sources) == 1 else ""


def response_rate(formula: Formula, table: Table) -> str:
    """The response's derivative by its column. One of several columns is taken as it stands."""
    measured = _measured(formula, table)
    return derivative(formula.response, measured, formula.text) if measured else "1"


def design_with_sigma(
    formula: Formula,
    table: Table,
    sigma: str | Floats,
    subset: Mask | None,
    baselines: Mapping[str, str],
) -> Job[Design]:
    """`sigma` is a column's name, an expression, or a number for each row.

    A column whose header gives another unit than the response's, or a percentage, is converted.
    """
    if isinstance(sigma, str) and (node := weights_node(sigma, table)).kind == "name":
        measured = _measured(formula, table)
        if node.value in table and measured:
            converted = in_units_of(table[node.value], table[measured])
            sigma = sigma if converted == quote_name(node.value) else converted
    rate, values = response_rate(formula, table), sigma_values(sigma, table)
    if len(faulty := np.flatnonzero((values <= 0) & (True if subset is None else subset))):
        raise ModelError(
            f"An uncertainty must be above zero, and that of row {faulty[0] + 1} is "
            f"{values[faulty[0]]:g}. Correct it, or leave that row out."
        )
    weights: str | Floats
    learned: dict[str, Floats] = {}
    if isinstance(sigma, str):
        node = weights_node(sigma, table)
        spread = f"({deparse(node)})" if node.parts else deparse(node)
        weights = f"1/{spread}^2" if rate == "1" else f"1/({rate} * {spread})^2"
    else:
        rows = np.arange(len(table)) if subset is None else np.flatnonzero(subset)
        scope = Scope(rate, narrowed_table(table, [formula.response], rows), learned)
        weights = np.full(len(table), np.nan)
        with np.errstate(all="ignore"):
            weights[rows] = 1 / (scope.numbers(parse(rate)) * sigma[rows]) ** 2
    design = yield from build_design(formula, table, weights, subset, baselines)
    return replace(design, sigma_given=sigma, learned=learned | design.learned)


def sigma_values(
    given: str | Floats, table: Table, learned: dict[str, Floats] | None = None
) -> Floats:
    """One for each row of the table. `learned` keeps rows that were left out from a summary."""
    if not isinstance(given, str):
        return given
    node, scope = weights_node(given, table), Scope(given, table, learned)
    column = scope.column(node)
    if column.kind != "number":
        raise scope.fault("Uncertainties must be numbers.", node)
    return column.values


def uncertainties(design: Design) -> Floats:
    """Each fitted row's uncertainty as it was given, in the units of the response's column."""
    assert design.sigma_given is not None
    return sigma_values(design.sigma_given, design.table, design.learned)[design.rows]


def weight_for(design: Design, reading: Table, sigma: float) -> float:
    """The weight of one new value, the only row of `reading`, whose uncertainty is `sigma`."""
    rate = response_rate(design.formula, design.table)
    with np.errstate(all="ignore"):
        steepness = Scope(rate, reading, design.learned).numbers(parse(rate))[0]
        return float(1 / (steepness * sigma) ** 2)
