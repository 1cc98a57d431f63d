"""Other columns regressed on a fit's design, without factorising it again."""

from collections.abc import Iterator

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.stats.fit import Fit
from olslab.stats.solver.solve import blocks

# Past this many cells, Q takes too long to form in one step, and too much memory to keep.
_MOST_KEPT_CELLS = 1_500_000
_BATCH_CELLS = 2_000_000


def basis_rows(fit: Fit, rows: slice | Indices, then: Floats | None = None) -> Floats:
    """Some rows of the fit's thin Q, times any matrix `then`."""
    return _weighted(fit, rows, fit.whiten(fit.X[rows], then))


def _weighted(fit: Fit, rows: slice | Indices, matrix: Floats) -> Floats:
    return matrix if fit.weights is None else matrix * np.sqrt(fit.weights[rows])[:, None]


def _keeps_basis(fit: Fit) -> bool:
    return fit.X.size <= _MOST_KEPT_CELLS


def _centred_blocks(fit: Fit) -> Iterator[tuple[slice, Floats]]:
    """What gives Q when it is multiplied by the solution's `inverse`, a run of rows at a time."""
    for block in blocks(*fit.X.shape):
        yield block, _weighted(fit, block, fit.centre(fit.X[block]))


def basis_blocks(fit: Fit, *, tall: bool = False) -> Iterator[tuple[slice, Floats]]:
    """The thin Q, a run of rows at a time."""
    kept = _keeps_basis(fit)
    for block in blocks(*fit.X.shape, tall=tall):
        yield block, fit.Q[block] if kept else basis_rows(fit, block)


def basis_effects(fit: Fit, values: Floats) -> Floats:
    """Q' times `values` (n, or n x k). On a large table that is far less work than forming Q."""
    if _keeps_basis(fit):
        return np.asarray(sum(Q.T @ values[block] for block, Q in basis_blocks(fit)))
    sums = sum(rows.T @ values[block] for block, rows in _centred_blocks(fit))
    return np.asarray(fit.solution.inverse.T @ np.asarray(sums))


def subtract_combination(fit: Fit, values: Floats, effects: Floats) -> None:
    """Take Q times `effects` (rank, or rank x k) from `values`, in place."""
    is_kept = _keeps_basis(fit)
    factors = effects if is_kept else fit.solution.inverse @ effects
    for block, rows in (basis_blocks if is_kept else _centred_blocks)(fit):
        values[block] -= rows @ factors


def leftover(fit: Fit, columns: Floats) -> Floats:
    """The weighted residuals (n x k) that `columns` (n x k) would have as responses."""
    result = columns * (1.0 if fit.weights is None else np.sqrt(fit.weights)[:, None])
    subtract_combination(fit, result, basis_effects(fit, result))
    return result


def spans_constant(fit: Fit) -> bool:
    """Whether the model has an intercept, or columns that add up to one, as in `y ~ 0 + g`."""
    if fit.intercept:
        return True
    total = fit.n if fit.weights is None else fit.weights.sum()
    return bool((leftover(fit, np.ones((fit.n, 1))) ** 2).sum() < 1e-18 * total)


def batches(fit: Fit, count: int) -> Iterator[slice]:
    """`count` columns in runs that are small enough to hold at once."""
    size = max(_BATCH_CELLS // fit.n, 1)
    return (slice(start, start + size) for start in range(0, count, size))


def standardize(values: Floats) -> Floats:
    """Values centred and divided by their largest size; all zero if they are all but equal."""
    centred = values - values.mean()
    largest = np.abs(centred).max()
    return np.asarray(centred / largest if largest > 1e-13 * abs(values[0]) else 0 * centred)
