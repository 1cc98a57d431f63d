"""How far each row lies from the fit, and how much the fit depends on it.

The formulas are those of Belsley, Kuh and Welsch (1980), "Regression Diagnostics", chapter 2,
and give the effect of deleting a row without refitting. Vectors follow `fit.rows`.
"""

from dataclasses import dataclass, fields

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.results import Tabular, labelled, result
from olslab.sorting import stable_order
from olslab.stats.fit import Fit
from olslab.stats.projection import basis_rows, subtract_combination
from olslab.stats.solver.solve import EPSILON, blocks, norms


@result()
@dataclass(frozen=True, eq=False)
class Influence(Tabular):
    """R's `hatvalues`, `rstandard`, `rstudent`, `cooks.distance` and `dffits`.

    All but the leverage are NaN for a row of leverage 1, whose residual is zero whatever its
    response, and for every row of a perfect fit. `student_residual` and `dffits` are also NaN
    with one residual degree of freedom, and infinite where the other rows fit perfectly.
    """

    leverage: Floats
    std_residual: Floats
    """Internally studentized: over s from all rows."""
    student_residual: Floats
    """Externally studentized: over s from the other rows."""
    cooks_distance: Floats
    dffits: Floats

    @property
    def by_name(self) -> dict[str, Floats]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def root_abs_residual(self) -> Floats:
        """What a scale-location plot shows. The root takes most of the skew out of the sizes."""
        return np.sqrt(np.abs(self.std_residual))


def influence(fit: Fit) -> Influence:
    """Every row's leverage, studentized residuals, Cook's distance and DFFITS."""
    leverage = fit.leverage
    if fit.is_perfect:
        return labelled(Influence(leverage, *np.full((4, fit.n), np.nan)), fit.row_labels)
    internal, odds = std_residuals(fit), leverage / _free(fit)
    with np.errstate(divide="ignore", invalid="ignore"):
        external = internal / np.sqrt(_variance_without(fit, internal))
        dffits = external * np.sqrt(odds)
    return labelled(
        Influence(leverage, internal, external, internal**2 * odds / fit.rank, dffits),
        fit.row_labels,
    )


def std_residuals(fit: Fit) -> Floats:
    """The internally studentized residuals alone, of a fit that is not perfect."""
    return fit.weighted_residuals / fit.sigma / np.sqrt(_free(fit))


def _free(fit: Fit) -> Floats:
    return np.where(fit.leverage < 1, 1 - fit.leverage, np.nan)


def row_measure(fit: Fit, measure: str) -> Floats:
    """ "fitted", "residual" or a field of `Influence` for every row of the table; NaN if unused."""
    whole = np.full(len(fit.design.table), np.nan)
    if measure in ("fitted", "residual"):
        whole[fit.rows] = fit.fitted if measure == "fitted" else fit.residuals
    else:
        whole[fit.rows] = getattr(influence(fit), measure)
    return whole


def dfbetas(fit: Fit, positions: Indices | None = None, columns: Indices | None = None) -> Floats:
    """How many standard errors each row moves each estimable coefficient: rows x rank.

    `positions` (in `fit.rows`) and `columns` (among the estimable ones) ask for a part only. A
    row of leverage 1 has NaN where R prints 0: without it, some coefficient has no estimate.
    """
    chosen = slice(None) if positions is None else positions
    X = fit.X[chosen]
    inverse = fit.R_inverse if columns is None else fit.R_inverse[columns]
    directions = inverse.T / norms(inverse, axis=1)
    result = np.empty((len(X), len(inverse)), order="F")
    measures = influence(fit)
    with np.errstate(invalid="ignore"):
        scale = measures.student_residual / np.sqrt(1 - measures.leverage)
        scale = (scale if fit.weights is None else scale * np.sqrt(fit.weights))[chosen, None]
        for block in blocks(*X.shape):
            np.multiply(fit.whiten(X[block], directions), scale[block], out=result[block])
    return result


def largest(values: Floats, most: int) -> Indices:
    """Positions of the `most` values that are largest in size, largest first. NaN is left out."""
    sizes = np.where(np.isnan(values), -1.0, np.abs(values))
    most = min(most, len(sizes))
    chosen = np.flatnonzero(sizes >= max(np.partition(sizes, -most)[-most], 0))
    return chosen[stable_order(-sizes[chosen])[:most]]


def _variance_without(fit: Fit, internal: Floats) -> Floats:
    """The error variance estimated without each row, over that estimated with all of them."""
    df = fit.df_residual
    if df < 2:
        return np.full(fit.n, np.nan)
    remaining = df - internal**2
    # Where one row holds nearly all of the sum of squares, that subtraction keeps few digits.
    for position in np.flatnonzero(remaining < 1e-4 * df):
        residuals = fit.weighted_residuals / fit.sigma
        pull = basis_rows(fit, np.array([position]))[0]
        pull *= residuals[position] / (1 - fit.leverage[position])
        subtract_combination(fit, residuals, -pull)
        residuals[position] = 0.0
        response = fit.y if fit.weights is None else fit.y * np.sqrt(fit.weights)
        rounding = 8 * EPSILON * norms(response) / fit.sigma / (1 - fit.leverage[position])
        total = residuals @ residuals
        remaining[position] = total if total > rounding**2 else 0.0
    return remaining / (df - 1)
