"""Whether neighbouring rows have similar errors: Durbin and Watson (1950, 1971), Biometrika."""

from math import pi, sqrt

import numpy as np

from olslab.arrays import Floats
from olslab.jobs import Job, finish
from olslab.stats.checks.result import Check, require_scatter
from olslab.stats.fit import Fit
from olslab.stats.probability.normal import normal_upper
from olslab.stats.projection import basis_blocks

EXACT_BELOW = 100


def durbin_watson_statistic(fit: Fit) -> float:
    """d alone, which costs far less than its p-value."""
    require_scatter(fit, 2)
    steps = np.diff(fit.unit_residuals)
    return float(steps @ steps)


def durbin_watson(fit: Fit) -> Check:
    """d for the weighted residuals in row order, tested against positive autocorrelation.

    As in lmtest's `dwtest`, the p-value is exact below 100 rows, and otherwise from the normal
    with d's exact mean and variance.
    """
    return finish(durbin_watson_job(fit))


def durbin_watson_job(fit: Fit) -> Job[Check]:
    d = durbin_watson_statistic(fit)
    if fit.n < EXACT_BELOW:
        complete = np.linalg.qr(fit.Q, mode="complete")[0]
        differences = np.diff(complete[:, fit.rank :], axis=0)
        return Check(d, _chance_negative(np.linalg.eigvalsh(differences.T @ differences) - d))
    mean, variance = yield from _moments(fit)
    return Check(d, float(normal_upper((mean - d) / sqrt(max(variance, 1e-30)))))


def _moments(fit: Fit) -> Job[tuple[float, float]]:
    """The mean and variance of d = e'Ae / e'e, from the traces of MA and its square."""
    inner = np.zeros((fit.rank, fit.rank))  # Q'AQ
    outer = 0.0  # The sum of the squares of AQ, whose rows are second differences.
    row, step = None, np.zeros((1, fit.rank))
    for block, Q in basis_blocks(fit):
        yield block.start / fit.n
        steps = np.diff(Q if row is None else np.concatenate([row, Q]), axis=0)
        inner += steps.T @ steps
        outer += float((np.diff(steps, axis=0, prepend=step) ** 2).sum())
        row, step = Q[-1:], steps[-1:]
    outer += float((step**2).sum())
    trace = 2 * (fit.n - 1) - float(inner.trace())
    trace_of_square = 6 * fit.n - 8 - 2 * outer + float((inner**2).sum())
    df = fit.df_residual
    return trace / df, 2 * (df * trace_of_square - trace**2) / (df**2 * (df + 2))


def _chance_negative(weights: Floats) -> float:
    """P(sum of weights times independent squared normals < 0).

    The moment generating function M is inverted along the vertical line through the saddle point
    of M(s) / s (Rice 1980, SIAM J. Sci. Stat. Comput. 1), so a tiny chance keeps its digits.
    """
    if weights.max() < 1e-14:
        return 1.0
    if weights.min() > -1e-14:
        return 0.0
    if weights.sum() < 0:
        return 1 - _chance_negative(-weights)
    candidates = np.linspace(0.002, 0.998, 250) / (2 * weights.min())
    heights = -0.5 * np.log1p(-2 * np.outer(candidates, weights)).sum(axis=1) - np.log(-candidates)
    saddle = candidates[heights.argmin()]
    tilted = 2 * weights / (1 - 2 * saddle * weights)
    width = 1 / sqrt(tilted @ tilted / 2 + saddle**-2)
    # With t = width * sinh(u), the integrand dies quickly and the trapezoid rule converges fast.
    spacing = 1 / 16
    u = np.arange(0.5, 800) * spacing
    t = width * np.sinh(u)
    angles = np.outer(t, tilted)
    size = np.exp(-0.25 * np.log1p(angles**2).sum(axis=1)) / np.hypot(1, t / saddle)
    phase = 0.5 * np.arctan(angles).sum(axis=1) - np.arctan(t / saddle)
    integral = (size * np.cos(phase)) @ np.cosh(u) * width * spacing
    return float(np.exp(heights.min()) * integral / pi)
