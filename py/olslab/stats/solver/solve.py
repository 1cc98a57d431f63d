"""Least squares by Householder QR (Golub and Van Loan 2013, section 5.3).

With an intercept, the other columns and the response are first shifted by their means. That
changes no slope, and removes the ill conditioning of values far from zero, such as timestamps.
Rows are taken a block at a time, each stacked under the triangle so far, so that the work stays
in cache and no copy of X is made. Q is never formed.

A large table whose columns are far from dependent gets the same triangle from Cholesky's method
(section 4.2), several times faster. Its error grows with the square of the condition number, so it
is used only where that is small.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Mask
from olslab.errors import ModelError
from olslab.jobs import Job
from olslab.results import result

EPSILON = float(np.finfo(np.float64).eps)
# R calls a column redundant when less than this share of it is new. Above it, we agree unasked.
_SUSPECT = 1e-7
_BLOCK_CELLS, _BLOCK_ROWS = 131_072, 16_384
_LARGE_CELLS = 100_000
_MOST_INFLATION = 100
_COLUMNS_AT_ONCE = 16


@result()
class Solution(NamedTuple):
    """The factorisation and the estimates, for the r estimable columns only.

    "Centred" means the basis in which `shift` (r) is subtracted from those columns and `y_shift`
    from the response. `triangle` (r x r) is the R of the weighted centred columns and `inverse` is
    its inverse; `effects` is Q'y in that basis. `aliases` is r x (p - r), and gives each of the
    other columns as a combination of the estimable ones. `lengths` (p) are the columns' norms.
    `noise` is the length of a change in the weighted response that rounding could account for.
    """

    estimable: Mask
    shift: Floats
    y_shift: float
    triangle: Floats
    inverse: Floats
    effects: Floats
    centred: Floats
    estimates: Floats
    residual_norm: float
    aliases: Floats
    lengths: Floats
    refined_residuals: Floats | None = None
    noise: float = 0.0

    @property
    def raw_inverse(self) -> Floats:
        """The inverse of the R of the columns as they were before shifting."""
        inverse = self.inverse.copy()
        inverse[0] -= self.shift @ inverse
        return inverse


def norms(matrix: Floats, axis: int = 0) -> Floats:
    """Euclidean lengths along an axis, safe where the squares would overflow or underflow."""
    if matrix.size < 1000:
        return np.asarray(np.hypot.reduce(matrix, axis=axis, initial=0.0))
    largest = np.maximum(np.abs(matrix).max(axis=axis, keepdims=True), 1e-300)
    return np.asarray(largest.squeeze(axis) * np.linalg.norm(matrix / largest, axis=axis))


def blocks(rows: int, columns: int, *, tall: bool = False) -> Iterator[slice]:
    """Runs of rows that are small enough for the cache, or `tall` enough to be worth a QR."""
    size = max(min(_BLOCK_CELLS // max(columns, 1), _BLOCK_ROWS), 8 * columns if tall else 1)
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def solve(
    X: Floats,
    y: Floats,
    weights: Floats | None,
    intercept: bool,
    tolerance: Callable[[int], float],
) -> Job[Solution]:
    """Minimise the weighted sum of squares. Of columns that repeat each other, the first is kept.

    `tolerance(j)` is the share of column j's length that rounding in the saved data could disturb.
    """
    p = X.shape[1]
    with np.errstate(all="ignore"):
        shift = _centres(X, y, weights) if intercept else np.zeros(p + 1)
        factor = (yield from _by_cholesky(X, y, weights, shift)) if X.size > _LARGE_CELLS else None
        if factor is None:
            factor = yield from _triangularise(X, y, weights, shift)
        lengths = norms(factor + np.outer(factor[:, 0], shift))
    if not (lengths < 1e300).all():
        raise ModelError("Some values are too large to compute with. Use larger units for them.")
    estimable = np.ones(p, dtype=bool)
    if not (np.abs(factor.diagonal()[:p]) > _SUSPECT * lengths[:p]).all():
        estimable = _drop_redundant(factor, lengths, tolerance)
    rank = int(estimable.sum())
    if rank == 0:
        raise ModelError("Every predictor is zero in every row, so there is nothing to fit.")
    top = factor[:rank]
    triangle, kept_shift = top[:, :p][:, estimable], shift[:p][estimable]
    scale = norms(triangle)
    with np.errstate(all="ignore"):
        # Elimination on a triangle finds nothing to pivot, so this is back substitution.
        right = np.concatenate([np.eye(rank), top[:, :p][:, ~estimable], top[:, p:]], axis=1)
        solved = np.linalg.solve(triangle / scale, right) / scale[:, None]
        centred = solved[:, -1]
        raw = solved[:, rank:].copy()
        raw[0] += shift[np.append(~estimable, True)] - kept_shift @ solved[:, rank:]
    if not (np.isfinite(raw).all() and np.isfinite(solved).all()):
        raise ModelError("The columns' sizes are too far apart to compute with. Change units.")
    return Solution(
        estimable=estimable,
        shift=kept_shift,
        y_shift=float(shift[p]),
        triangle=triangle,
        inverse=solved[:, :rank],
        effects=top[:, p],
        centred=centred,
        estimates=raw[:, -1],
        residual_norm=float(norms(factor[rank:, p])),
        aliases=raw[:, :-1],
        lengths=lengths[:p],
    )


def _centres(X: Floats, y: Floats, weights: Floats | None) -> Floats:
    """Something near the mean of each column of [X y], and 0 for the intercept.

    Any value near the data serves, so a large table is sampled. Going by way of the first row
    makes a constant column exactly zero.
    """
    rows = slice(None, None, 1 + len(y) // 2048 if weights is None else 1)
    share = np.ones(len(y[rows])) if weights is None else weights / weights.max()
    share /= share.sum()
    first = np.append(X[0], y[0])
    centres = first.copy()
    X, y = X[rows], y[rows]
    for block in blocks(*X.shape):
        centres[:-1] += share[block] @ (X[block] - first[:-1])
        centres[-1] += share[block] @ (y[block] - first[-1])
    centres[0] = 0.0
    return centres


def _shifted_blocks(
    X: Floats, y: Floats, weights: Floats | None, shift: Floats
) -> Iterator[tuple[float, Floats]]:
    """The shifted, weighted [X y] a block of rows at a time, transposed, after the share done.

    Each block overwrites the last, since fresh memory costs more than the arithmetic.
    """
    p = X.shape[1]
    space = np.empty((p + 1, next(blocks(len(y), p + 1, tall=True)).stop))
    for block in blocks(len(y), p + 1, tall=True):
        columns = space[:, : block.stop - block.start]
        np.subtract(X[block].T, shift[:p, None], out=columns[:p])
        np.subtract(y[block], shift[p], out=columns[p])
        if weights is not None:
            columns *= np.sqrt(weights[block])
        yield block.start / len(y), columns


def _by_cholesky(X: Floats, y: Floats, weights: Floats | None, shift: Floats) -> Job[Floats | None]:
    """What `_triangularise` gives, or None unless every column of [X y] is at least 1% new.

    That bounds each variance inflation factor by 100, and the error by about ten times QR's.
    """
    products = np.zeros((len(shift), len(shift)))
    for done, columns in _shifted_blocks(X, y, weights, shift):
        for j, column in enumerate(columns):
            if j % _COLUMNS_AT_ONCE == 0:
                yield done
            # In the browser einsum is twice as fast as a matrix product.
            products[j:, j] += np.einsum("ij,j->i", columns[j:], column)
    lengths = np.sqrt(products.diagonal())
    if not ((lengths > 1e-100) & (lengths < 1e100)).all():
        return None
    try:
        unit = np.linalg.cholesky(products / np.outer(lengths, lengths)).T
        inflation = (np.linalg.inv(unit) ** 2).sum(axis=1)
    except np.linalg.LinAlgError:
        return None
    return unit * lengths if inflation.max() <= _MOST_INFLATION else None


def _triangularise(X: Floats, y: Floats, weights: Floats | None, shift: Floats) -> Job[Floats]:
    """The (p + 1) x (p + 1) triangular factor of the shifted, weighted [X y]."""
    p = X.shape[1]
    factor = np.zeros((0, p + 1))
    for done, columns in _shifted_blocks(X, y, weights, shift):
        if done:
            yield done
        stack = np.concatenate([factor.T, columns], axis=1).T
        factor = np.asarray(np.linalg.qr(stack, mode="r"))
    return np.concatenate([factor, np.zeros((p + 1 - len(factor), p + 1))])


def _drop_redundant(factor: Floats, lengths: Floats, tolerance: Callable[[int], float]) -> Mask:
    """Triangularise `factor` again in place, passing over columns that add nothing new."""
    p = len(factor) - 1
    kept: list[int] = []
    shifted_share = norms(factor) / np.where(lengths > 0, lengths, 1)
    # The inverse of the kept triangle, grown a column at a time, in units of each column's length.
    inverse = np.zeros((p, p))
    for j in range(p):
        rank = len(kept)
        tail = factor[rank : j + 1, j]
        novelty = float(norms(tail))
        if novelty == 0:
            continue
        combination = inverse[:rank, :rank] @ (factor[:rank, j] / lengths[j])
        share = novelty / lengths[j]
        # Rounding in storing the columns, and then in factorising them.
        noise = 32 * EPSILON + 1e-13 * shifted_share[[*kept, j]]
        if share <= _SUSPECT and (
            share <= noise @ np.append(np.abs(combination), 1) or share <= tolerance(j)
        ):
            tail[:] = 0.0
            continue
        pivot = -np.copysign(novelty, tail[0])
        mirror = tail / novelty
        mirror[0] -= pivot / novelty
        rest = factor[rank : j + 1, j + 1 :]
        rest -= np.outer(mirror, (mirror @ rest) / abs(mirror[0]))
        tail[:] = 0.0
        tail[0] = pivot
        inverse[:rank, rank] = -combination * (lengths[j] / pivot)
        inverse[rank, rank] = lengths[j] / pivot
        kept.append(j)
    estimable = np.zeros(p, dtype=bool)
    estimable[kept] = True
    return estimable
