"""`lm`: from a formula and data, given in any of the ways that are accepted, to a `Fit`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from olslab.arrays import Floats, Mask
from olslab.data.table import Table
from olslab.errors import ModelError
from olslab.jobs import Job, finish, stretch
from olslab.stats.design.matrix import build_design
from olslab.stats.fit import Fit, fit_design_job
from olslab.stats.formula.expressions import checked_mask
from olslab.stats.formula.model_formula import parse_formula
from olslab.stats.formula.syntax import advising_backticks
from olslab.stats.formula.values import suggestion

Data = Table | Mapping[str, Any]


def lm(
    formula: str,
    data: Data,
    weights: str | Sequence[float] | Floats | None = None,
    *,
    subset: str | Sequence[bool] | Mask | None = None,
    baselines: Mapping[str, str] | None = None,
    sigma: str | float | Sequence[float] | Floats | None = None,
) -> Fit:
    """Fit a linear model by least squares, as R's lm does.

    `data` is a table, or a mapping from names to columns. `weights` is a column's name, an
    expression such as "1/x^2", or a number for each row. `subset` is a condition, or is true for
    the rows to use; the others are treated as if deleted. `baselines` maps a factor's column to
    its baseline level.

    `sigma` gives the known uncertainty of the response's column, as `weights` are given or as one
    number. The weights are then 1/σ², and standard errors are not rescaled by the scatter.
    """
    return finish(lm_job(formula, data, weights, subset, baselines, sigma))


def lm_job(
    formula: str,
    data: Data,
    weights: str | Sequence[float] | Floats | None,
    subset: str | Sequence[bool] | Mask | None,
    baselines: Mapping[str, str] | None,
    sigma: str | float | Sequence[float] | Floats | None,
) -> Job[Fit]:
    """`lm` in slices. A small fit is a single one."""
    if not isinstance(formula, str):
        raise ModelError('The formula comes first, as text: lm("y ~ x", data).')
    table = as_table(data)
    mask = None if subset is None else _mask(subset, table)
    if weights is not None and not isinstance(weights, str):
        weights = one_for_each_row(weights, table)
    if unknown := [name for name in baselines or {} if name not in table]:
        hint = suggestion(unknown[0], table.names, "columns", str)
        raise ModelError(f"There is no column called {unknown[0]} to set a baseline for. {hint}")
    with advising_backticks(table.names):
        parsed = parse_formula(formula, table.names)
        if sigma is None:
            building = build_design(parsed, table, weights, mask, baselines or {})
        elif weights is not None:
            raise ModelError("Give weights or uncertainties, not both: σ sets the weights to 1/σ².")
        else:
            from olslab.stats.design.known_errors import design_with_sigma

            if isinstance(sigma, int | float | np.number):
                sigma = repr(float(sigma))
            elif not isinstance(sigma, str):
                sigma = one_for_each_row(sigma, table, "uncertainties")
            building = design_with_sigma(parsed, table, sigma, mask, baselines or {})
        design = yield from stretch(building, 0, 0.3)
        return (yield from stretch(fit_design_job(design), 0.3, 1))


def as_table(data: Data) -> Table:
    if isinstance(data, Table):
        return data
    from olslab.data.frames import table_from_mapping  # The page has only tables.

    return table_from_mapping(data)


def _mask(subset: str | Sequence[bool] | Mask, table: Table) -> Mask:
    if isinstance(subset, str):
        return checked_mask(subset, table)
    if isinstance(subset, np.ndarray) and subset.dtype == bool and subset.shape == (len(table),):
        return subset
    from olslab.data.frames import row_mask  # The page has only masks.

    return row_mask(subset, table)


def one_for_each_row(
    weights: Sequence[float] | Floats, table: Table, what: str = "weights"
) -> Floats:
    """Weights given as numbers, checked and copied."""
    if table.index is not None:
        from olslab.data.frames import check_order

        check_order(weights, table.index, f"the {what}")
    rows = len(table)
    message = f"The {what} must be one number for each of the {rows:,} rows."
    try:
        values = np.array(weights, dtype=float)
    except (TypeError, ValueError):
        raise ModelError(message) from None
    if values.shape != (rows,):
        raise ModelError(message)
    return values
