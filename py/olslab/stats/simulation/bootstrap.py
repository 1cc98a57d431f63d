"""The case bootstrap of one coefficient (Efron 1979; Freedman 1981).

A resample draws n rows with replacement, each with its weight. With C the diagonal matrix of how
often each row was drawn, its estimates differ from the original ones by R^-1 (Q'CQ)^-1 Q'Ce. Q'CQ
is near the identity whatever the offsets and units of X, so these small systems are solved for a
whole batch at once. The few that are nearly singular are refitted from X by QR.
"""

import math
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Mask
from olslab.data.inspect.summary import quantiles
from olslab.jobs import Job, finish
from olslab.results import result
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import check_level, critical_t
from olslab.stats.projection import basis_rows
from olslab.stats.simulation.batches import (
    BATCH_CELLS,
    choices,
    column_of,
    direction,
    in_batches,
    summing,
)
from olslab.stats.solver.solve import Solution, norms, solve

_SMALLEST_PIVOT = 1e-5


@result("estimate", "std_error", "degenerate", plot=True)
class Bootstrap(NamedTuple):
    fit: Fit
    column: int
    seed: int
    values: Floats
    """The estimate in each resample; NaN where the rows drawn do not determine it."""

    @property
    def estimate(self) -> float:
        return float(self.fit.coefficients[self.column])

    @property
    def usable(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @property
    def degenerate(self) -> int:
        """How many resamples gave no estimate. They are left out of every summary."""
        return int(np.isnan(self.values).sum())

    @property
    def std_error(self) -> float:
        moves = self.usable - self.estimate
        if len(moves) < 2:
            return math.nan
        return float(norms(moves - moves.mean())) / math.sqrt(len(moves) - 1)

    def percentile_interval(self, level: float = 0.95) -> tuple[float, float]:
        """The middle `level` of the estimates; NaN with fewer than `enough_for(level)`."""
        if len(self.usable) < enough_for(level):
            return math.nan, math.nan
        low, high = quantiles(self.values, [(1 - level) / 2, (1 + level) / 2]).tolist()
        return low, high

    def t_interval(self, level: float = 0.95) -> tuple[float, float]:
        """The usual interval, with the bootstrap's standard error in place of the formula's."""
        if len(self.usable) < enough_for(level):
            return math.nan, math.nan
        margin = critical_t(level, self.fit.df_residual) * self.std_error
        return self.estimate - margin, self.estimate + margin

    def times_drawn(self, resample: int) -> Floats:
        """How often each of the fit's rows is in a resample, numbered from 0."""
        counts: Floats = _counts(self.seed, resample, 1, self.fit.n)[0]
        return counts


def enough_for(level: float) -> int:
    """The fewest resamples that put one in each tail beyond an interval."""
    check_level(level)
    return math.ceil(round(2 / (1 - level), 3))


def bootstrap(fit: Fit, term: str | None = None, count: int = 10_000, seed: int = 1) -> Bootstrap:
    """Refit to `count` resamples of the rows, and keep one coefficient: by default the slope."""
    return finish(bootstrap_job(fit, term, count, seed))


def bootstrap_job(
    fit: Fit, term: str | None, count: int, seed: int, earlier: Bootstrap | None = None
) -> Job[Bootstrap]:
    """`bootstrap` in slices, going on from an `earlier` run with the same arguments."""
    column = column_of(fit, term)
    rank, toward = fit.rank, direction(fit, column)
    above, beside = np.triu_indices(rank, m=rank + 1)

    def products(rows: slice) -> Floats:
        columns = np.vstack([basis_rows(fit, rows).T, fit.weighted_residuals[rows] / fit.sigma])
        return columns[above] * columns[beside]

    sums = summing(fit.n, len(above), products)

    def work(first: int, size: int) -> Job[Floats]:
        counts = _counts(seed, first, size, fit.n)
        systems = np.zeros((rank, rank + 1, size))
        systems[above, beside] = yield from sums(counts)
        moves, doubtful = _solve_along(systems, toward)
        values: Floats = fit.coefficients[column] + fit.rescaled.std_errors[column] * moves
        for resample in np.flatnonzero(doubtful).tolist():
            values[resample] = _refit(fit, column, counts[resample])
            yield 1.0
        return values

    size = BATCH_CELLS // max(fit.n, len(above))
    values = yield from in_batches(count, size, work, earlier and earlier.values)
    return Bootstrap(fit, column, seed, values)


def _counts(seed: int, first: int, size: int, n: int) -> Floats:
    drawn = choices(seed, first, size, n, n)
    drawn += np.arange(0, size * n, n)[:, None]
    return np.bincount(drawn.ravel(), minlength=size * n).astype(np.float64).reshape(size, n)


def _solve_along(systems: Floats, toward: Floats) -> tuple[Floats, Mask]:
    """d'G^-1 g for each upper triangle [G g] along the last axis, and where it is in doubt."""
    rank, _, size = systems.shape
    rest = np.repeat(toward[:, None], size, axis=1)
    result, doubtful = np.zeros(size), np.zeros(size, dtype=bool)
    for k in range(rank):
        doubtful |= systems[k, k] < _SMALLEST_PIVOT
        ratios = systems[k, k + 1 :] / np.where(doubtful, np.inf, systems[k, k])
        result += rest[k] * ratios[-1]
        rest[k + 1 :] -= rest[k] * ratios[:-1]
        systems[k + 1 :, k + 1 :] -= ratios[:-1, None] * systems[k, k + 1 :]
    return result, doubtful


def _refit(fit: Fit, column: int, counts: Floats) -> float:
    """One resample's estimate, which exists if its column adds to the rank of the others.

    So a slope survives the loss of a rare category, while that category's coefficient does not.
    """
    rows = np.flatnonzero(counts)
    weights = counts[rows] * (1.0 if fit.weights is None else fit.weights[rows])

    def solved(columns: Mask) -> Solution | None:
        X = fit.X[np.ix_(rows, columns)]
        intercept = fit.intercept and bool(columns[0])
        return finish(solve(X, fit.y[rows], weights, intercept, lambda _: 0.0)) if X.any() else None

    place = int(fit.estimable[:column].sum())
    full = solved(fit.estimable)
    if full is None or not full.estimable[place]:
        return math.nan
    place = int(full.estimable[:place].sum())
    if full.aliases[place].any():
        others = solved(fit.estimable & (np.arange(len(fit.names)) != column))
        if others is not None and len(others.estimates) >= len(full.estimates):
            return math.nan
    return float(full.estimates[place])
