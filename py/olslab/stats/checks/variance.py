"""Whether the errors' variance changes: Breusch and Pagan (1979), and Koenker (1981).

Both regress the squared weighted residuals on a constant and some columns. Koenker's studentized
statistic is n times that regression's R², and does not assume normal errors; the original does.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, median
from olslab.errors import ModelError
from olslab.jobs import Job, finish
from olslab.stats.checks.result import Check, require_scatter
from olslab.stats.design.groups import Groups, group_codes
from olslab.stats.fit import Fit, fit_design_job
from olslab.stats.probability.distributions import chi2_upper, f_upper
from olslab.stats.projection import basis_effects, standardize


def breusch_pagan(fit: Fit, *, studentize: bool = True, against: Floats | None = None) -> Check:
    """The test against the model's columns, as lmtest's `bptest`, or `against` one other column.

    The original form against `fit.fitted` is car's `ncvTest`.
    """
    return finish(breusch_pagan_job(fit, studentize=studentize, against=against))


def breusch_pagan_job(
    fit: Fit, *, studentize: bool = True, against: Floats | None = None
) -> Job[Check]:
    require_scatter(fit, 2)
    squares = fit.unit_residuals**2 * fit.n - 1
    total = float(squares @ squares)
    if against is None:
        explained, df = yield from _explained_by_model(fit, squares)
    else:
        column = standardize(against)
        df = int(column.any())
        explained = float((column @ squares) ** 2 / (column @ column)) if df else 0.0
    if df == 0:
        raise ModelError("No predictor varies, so there is nothing for the spread to depend on.")
    if total < 1e-20 * fit.n:
        raise ModelError("Every residual has the same size, so there is no change to test.")
    statistic = fit.n * explained / total if studentize else explained / 2
    return Check(statistic, chi2_upper(statistic, df), (df,))


class Split(NamedTuple):
    """Rows divided by a `column`, or with "" by their fitted values.

    They are those up to `at` and those above it, or with None the column's categories.
    """

    column: str
    at: float | None

    @property
    def cut(self) -> float:
        """Just above `at`, so that rounding does not split rows with equal fitted values."""
        at = self.at or 0.0
        return at if self.column else at + 1e-12 * abs(at)

    def values(self, fit: Fit) -> Floats:
        return fit.design.table[self.column].values[fit.rows] if self.column else fit.mean_at(fit.X)

    def groups(self, fit: Fit) -> Floats:
        values = self.values(fit)
        if np.isnan(values).any():
            raise ModelError(f"{self.column} has no value in some of the fitted rows.")
        return values if self.at is None else np.where(values > self.cut, 1.0, 0.0)


def median_split(fit: Fit, column: str = "") -> Split:
    if column and (fit.design.table[column].is_factor or column in fit.design.made_factors):
        return Split(column, None)
    values = Split(column, None).values(fit)
    values = values[np.isfinite(values)]
    if not len(values):
        return Split(column, 0.0)
    split = Split(column, median(values))
    if (values > split.cut).any():
        return split
    # Most rows share the largest value, so none lies above the median.
    lower = values[values < values.max() - 1e-12 * abs(values.max())]
    return Split(column, float(lower.max(initial=values.min())))


def brown_forsythe(fit: Fit, groups: Groups | None = None) -> Check:
    """Whether groups of residuals lie equally far from their own medians (Brown and Forsythe 1974).

    `groups` is a column's name, or has a value for each row. By default the rows are split at the
    median fitted value. With two groups, F is the square of the t in Kutner, Nachtsheim, Neter and
    Li, 3.6.
    """
    require_scatter(fit, 2)
    groups = median_split(fit).groups(fit) if groups is None else groups
    labels = group_codes(fit.design, groups, "group")
    order = np.argsort(labels, kind="stable")
    starts = np.flatnonzero(labels[order][1:] != labels[order][:-1]) + 1
    df = len(starts), fit.n - len(starts) - 1
    if min(df) < 1:
        raise ModelError("This needs at least two groups of rows, and more rows than groups.")
    members = np.split(fit.weighted_residuals[order] / fit.sigma, starts)
    distances = [np.abs(each - median(each)) for each in members]
    overall = sum(each.sum() for each in distances) / fit.n
    between = sum(len(each) * (each.mean() - overall) ** 2 for each in distances)
    within = sum(((each - each.mean()) ** 2).sum() for each in distances)
    if within < 1e-20 * fit.n:
        raise ModelError("The groups are too small for their spreads to be compared.")
    statistic = float(between / df[0] / (within / df[1]))
    return Check(statistic, f_upper(statistic, *df), df)


def _explained_by_model(fit: Fit, squares: Floats) -> Job[tuple[float, int]]:
    """The regression sum of squares of centred `squares` on X and a constant, with its df."""
    if fit.intercept and fit.weights is None:
        effects = basis_effects(fit, squares)
    else:
        X = fit.X if fit.intercept else np.column_stack([np.ones(fit.n), fit.X])
        design = replace(fit.design, X=X, y=squares, weights=None, intercept=True, terms=())
        effects = (yield from fit_design_job(design)).solution.effects
    return float(effects[1:] @ effects[1:]), len(effects) - 1
