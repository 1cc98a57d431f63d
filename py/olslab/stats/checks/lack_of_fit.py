"""Whether the residuals of like rows share a mean that the model misses."""

from typing import TYPE_CHECKING, Any

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.errors import ModelError
from olslab.sorting import stable_order
from olslab.stats.checks.result import Check, require_scatter
from olslab.stats.fit import Fit
from olslab.stats.probability.distributions import f_upper
from olslab.stats.solver.solve import blocks

if TYPE_CHECKING:
    from numpy.typing import NDArray

_MANY_ROWS = 10_000
_SCRAMBLER = np.uint64(0xBF58476D1CE4E5B9)
_SLICES = 10


def lack_of_fit(fit: Fit) -> Check:
    """The F test of the model against a separate mean for each repeated set of predictor values.

    See Kutner, Nachtsheim, Neter and Li (2005), "Applied Linear Statistical Models", section 3.7.
    """
    require_scatter(fit, 2)
    groups = _replicates(fit)
    count = int(groups.max()) + 1
    if count == fit.n:
        raise ModelError("No two rows have the same predictor values, which this test needs.")
    if count <= fit.rank:
        raise ModelError("The model already fits a separate mean to each set of predictor values.")
    return _between_groups(fit, groups, count - fit.rank)


def waviness(fit: Fit, values: Floats) -> Check:
    """The same comparison among ten slices of `values`, which finds patterns of any shape.

    The model is not refitted with a step for each slice, so the p-value errs on the large side.
    """
    require_scatter(fit, 3 * _SLICES)
    sample = np.sort(values[:: fit.n // 5000 + 1])
    edges = sample[len(sample) * np.arange(1, _SLICES) // _SLICES]
    # Rounding must not split rows with equal fitted values by the sign of their residuals.
    edges += 1e-9 * (sample[-1] - sample[0]) + 1e-14 * np.abs(edges)
    return _between_groups(fit, np.searchsorted(edges, values), _SLICES)


def _between_groups(fit: Fit, groups: Indices, df: int) -> Check:
    weights = np.ones(fit.n) if fit.weights is None else fit.weights
    residuals = fit.residuals / fit.solution.residual_norm
    totals = np.bincount(groups, weights)
    means = np.bincount(groups, weights * residuals) / np.where(totals > 0, totals, 1)
    between = float(totals @ means**2)
    within = float(weights @ (residuals - means[groups]) ** 2)
    if within < 1e-24:
        raise ModelError("Repeated rows have identical responses, so there is no pure error.")
    df_within = fit.df_residual - df
    statistic = between / df / (within / df_within)
    return Check(statistic, f_upper(statistic, df, df_within), (df, df_within), between)


def _ranks(values: "NDArray[Any]") -> Indices:
    """How many different values are smaller than each."""
    order = stable_order(values)
    ranks = np.zeros(len(values), dtype=np.intp)
    ranks[order[1:]] = np.cumsum(np.diff(values[order]) != 0)
    return ranks


def _fingerprints(X: Floats) -> "NDArray[np.uint64]":
    """A 64-bit hash of each row. Equal rows have the same one, and others hardly ever do."""
    hashes = np.zeros(len(X), dtype=np.uint64)
    for block in blocks(len(X), 1):
        part = hashes[block]
        for column in X[block].T:
            part += (column + 0.0).view(np.uint64)  # Adding zero turns -0 into 0.
            part ^= part >> 31
            part *= _SCRAMBLER
            part ^= part >> 29
    return hashes


def _are_alike(X: Floats, groups: Indices) -> bool:
    """Whether all the rows of each group are equal."""
    member = np.zeros(groups.max() + 1, dtype=np.intp)
    if len(member) == len(X):
        return True
    member[groups] = np.arange(len(X))
    fellows = member[groups]
    return all((column[fellows] == column).all() for column in X.T)


def _replicates(fit: Fit) -> Indices:
    """A number from 0 for each row, shared by the rows with the same row of X."""
    X = fit.X[:, int(fit.intercept) :]
    if fit.n > _MANY_ROWS and _are_alike(X, groups := _ranks(_fingerprints(fit.X))):
        return groups
    groups = np.zeros(fit.n, dtype=np.intp)
    for column in X.T:
        ranks = _ranks(column)
        # Doubles hold these whole numbers exactly, where the browser's 32-bit integers would not.
        groups = _ranks(groups * float(fit.n) + ranks) if groups.any() else ranks
        if groups.max() == fit.n - 1:
            break
    return groups
