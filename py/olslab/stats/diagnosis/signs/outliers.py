"""Outliers, found even where several of them mask each other.

A least trimmed squares fit (Rousseeuw and Van Driessen 2006, Data Min. Knowl. Discov. 12) names
suspects. Those that the fit to the other rows predicts well enough are taken back, as in Hadi and
Simonoff (1993), JASA 88. The k that remain get the F test for deleting them, times the number of
ways to choose k rows, which is valid however they were chosen.
"""

from math import exp, lgamma, log, sqrt
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices, Mask, product
from olslab.jobs import Job
from olslab.stats.checks.outliers import outlier_test
from olslab.stats.diagnosis.grades import FEW_DF, USUAL_LEVEL, levels
from olslab.stats.diagnosis.signs.resolution import recording_step
from olslab.stats.diagnosis.subsets import stratified
from olslab.stats.fit import Fit
from olslab.stats.influence import influence, largest
from olslab.stats.probability.distributions import f_log_upper, t_quantile
from olslab.stats.probability.draws import Draws
from olslab.stats.projection import basis_effects, basis_rows, subtract_combination
from olslab.stats.solver.solve import blocks

_TRIMMED = 0.25
_MOST_STARTS = 60
_SEARCHED_ROWS = 300
# A miss of one or two recording steps says nothing, however exactly the other rows line up.
_LEAST_STEPS = 2.5


class Outliers(NamedTuple):
    """`positions` in `fit.rows`, the furthest first, and their t against the other rows' fit."""

    positions: Indices
    t: Floats
    p_value: float
    sigma: float
    """The residual standard error of the other rows."""
    beyond_rounding: bool = True


def log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def find_outliers(fit: Fit) -> Job[Outliers | None]:
    """The largest group of rows that stands apart, or else one row with p below 0.05."""
    slack = _LEAST_STEPS * recording_step(fit) / fit.sigma
    slacks = np.full(fit.n, slack) if fit.weights is None else slack * np.sqrt(fit.weights)
    smallest, each_stands_out = yield from _group(fit, slacks)
    if each_stands_out:
        return smallest
    level = levels("rows", fit)
    single = _single(fit, slacks)
    # With few rows to spare, a group can be plain as a whole while none of its rows is.
    return single if not smallest or (single and single.p_value < level.possible) else smallest


def _single(fit: Fit, slacks: Floats) -> Outliers | None:
    row, check = outlier_test(fit)
    position = np.flatnonzero(fit.rows == row)
    miss = abs(fit.weighted_residuals[position[0]]) / fit.sigma / (1 - fit.leverage[position[0]])
    if check.p_value >= USUAL_LEVEL:
        return None
    t, df = check.statistic, fit.df_residual
    sigma = fit.sigma * sqrt(df / (df - 1 + t * t))
    return Outliers(position, np.array([t]), check.p_value, sigma, miss > slacks[position[0]])


def _group(fit: Fit, slacks: Floats) -> Job[tuple[Outliers | None, bool]]:
    """A group that passes the F test, and whether each of its rows stands out too.

    Ever smaller groups are tried, until the rows of one do.
    """
    most = min(int(_TRIMMED * fit.n + 0.25), fit.df_residual - 3)
    if most < 2:
        return None, False
    residuals = yield from _resistant_residuals(fit, most / fit.n)
    yield 1
    suspects = largest(residuals, most)
    if fit.n > _SEARCHED_ROWS:  # So many rows give a scale that clears most suspects at once.
        suspects = suspects[np.abs(residuals[suspects]) > 2 * abs(residuals[suspects[-1]])]
    Q, misses = np.empty((len(suspects), fit.rank)), residuals[suspects]
    for run in blocks(*Q.shape):
        yield 1
        Q[run] = basis_rows(fit, suspects[run])
    residuals[suspects] = 0.0
    # The sums of squares and products of the trusted rows, to which suspects are added back.
    gram = np.eye(fit.rank) - (yield from _products(Q))
    effects = basis_effects(fit, residuals)
    squares = float(residuals @ residuals)
    level, group = levels("rows", fit), None
    while (k := len(suspects)) > 1:
        yield 1
        values, vectors = np.linalg.eigh(gram)
        root = vectors / np.sqrt(np.maximum(values, 1e-11))
        shift, reach = root.T @ effects, product(Q, root)
        df = fit.df_residual - k
        sse = max(squares - float(shift @ shift), 1e-24)
        gaps = misses - reach @ shift
        t = gaps / np.sqrt(sse / df * (1 + np.einsum("ij,ij->i", reach, reach)))
        # The F test guards against false alarms. This only keeps sound rows out of a real group.
        each = USUAL_LEVEL if df < FEW_DF else level.clear
        rounded, unchecked = np.abs(gaps) <= slacks[suspects], np.abs(reach).max(axis=1) > 1e4
        back = rounded | (np.abs(t) < -t_quantile(each / fit.n / 2, df))
        log_p = f_log_upper(max(fit.df_residual - sse, 0) / k / (sse / df), k, df)
        # All sizes together get the false alarms of one row again. The bound leaves most unused.
        p = exp(min(log_p + log_choose(fit.n, k) + log(k * (k - 1)), 0))
        if p < level.possible and not (rounded | unchecked).any():
            order = np.argsort(-np.abs(t), kind="stable")
            sigma = fit.sigma * sqrt(sse / df)
            group = Outliers(suspects[order], t[order], p, sigma)
            if not back.any():
                return group, True
        if unchecked.any():  # As in a group with no row left. The nearest then checks the others.
            back = np.arange(k) == np.where(unchecked, np.abs(misses), np.inf).argmin()
        elif not back.any():
            back = np.abs(t) <= np.sort(np.abs(t))[k // 20]
        elif k <= 10:  # One at a time, since each row taken back changes the verdict on the rest.
            back = np.arange(k) == np.where(back, np.abs(t), np.inf).argmin()
        gram += yield from _products(Q[back])
        effects = effects + Q[back].T @ misses[back]
        squares += float(misses[back] @ misses[back])
        suspects, Q, misses = suspects[~back], Q[~back], misses[~back]
    return group, False


def _products(Q: Floats, weights: Floats | Mask | None = None) -> Job[Floats]:
    """Q'WQ, for one vector of weights or for each of several."""
    total = np.zeros((Q.shape[1], Q.shape[1]))
    for run in blocks(*Q.shape):
        yield 1
        total = (
            total + (Q[run].T if weights is None else Q[run].T * weights[..., None, run]) @ Q[run]
        )
    return total


def _resistant_residuals(fit: Fit, trimmed: float) -> Job[Floats]:
    """Every row's residual, in units of s, from a fit that ignores the worst `trimmed` share."""
    residuals = fit.weighted_residuals / fit.sigma
    searched = stratified(fit.n, max(_SEARCHED_ROWS, 10 * fit.rank))
    if fit.n > len(searched):  # Rows that alone hold up a coefficient must not be missed.
        wanted = fit.leverage > 0.02
        wanted[searched] = True
        searched = np.flatnonzero(wanted)
    Q, y = basis_rows(fit, searched), residuals[searched]
    n, rank = Q.shape
    # Starts: all rows, the rows of least influence, those nearest a median fit, which suits groups,
    # and small random sets that may all be sound.
    count = min(_MOST_STARTS, 3 + 2_000_000 // (n * rank * rank))
    keys = Draws(3).uniforms((count, n))
    used = keys <= np.partition(keys, rank, axis=1)[:, rank, None]
    kept = n - round(trimmed * n)
    pull = np.nan_to_num(influence(fit).cooks_distance[searched])
    used[0], used[1] = True, pull <= np.sort(pull)[kept - 1]
    ridge = 1e-12 * np.eye(rank)
    misses = np.abs(y)
    for _ in range(8):  # Reweighting towards least absolute deviations.
        weights = 1 / np.maximum(misses, 1e-6)
        gram = yield from _products(Q, weights)
        misses = np.abs(y - Q @ np.linalg.solve(gram + ridge, (weights * y) @ Q))
    used[2] = misses <= np.sort(misses)[kept - 1]
    for _ in range(5):
        grams = yield from _products(Q, used)
        shifts = np.linalg.solve(grams + ridge, ((used * y) @ Q)[:, :, None])[:, :, 0]
        squares = (y - shifts @ Q.T) ** 2
        smallest = np.partition(squares, kept - 1, axis=1)[:, :kept]
        used = squares <= smallest[:, -1:]
    # Trimming alone would as soon keep one bad row of a small group as its three good ones. So the
    # choice among the fits charges for each row that is missed by far.
    far = 25 * smallest.sum(axis=1).min() / max(kept - rank, 1)
    shift = shifts[np.minimum(squares, far).sum(axis=1).argmin()]
    subtract_combination(fit, residuals, shift)
    return residuals
