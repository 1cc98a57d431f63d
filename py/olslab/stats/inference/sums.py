"""The means and sums of products that a hand calculation passes through.

The solver never forms them. They are read back from its triangle R, for which R'R = X'WX, so
they agree with the fit. Columns are the estimable ones, and rounding dust is set to zero.
"""

import math
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import summarise
from olslab.stats.inference.covariance import (
    Clustered,
    Errors,
    clusters,
    directions,
    leverage_factors,
)
from olslab.stats.solver.solve import EPSILON, norms

_DUST = 16 * EPSILON


class Centre(NamedTuple):
    """The weighted means that the fit passes through; all zero without an intercept."""

    total_weight: float
    x: Floats
    y: float


class RowParts(NamedTuple):
    """What some rows add to each sum. The products carry the row's weight."""

    x_deviation: Floats
    y_deviation: Floats
    residual: Floats
    xx: Floats
    xy: Floats
    yy: Floats
    squared_residual: Floats


def _settled(values: Floats, size: Floats | float) -> Floats:
    return np.where(np.abs(values) <= _DUST * size, 0.0, values)


def _settled_symmetric(matrix: Floats) -> Floats:
    lengths = np.sqrt(np.diag(matrix))
    return _settled(matrix, np.outer(lengths, lengths))


def _weights(fit: Fit, positions: Indices | slice) -> Floats | float:
    return 1.0 if fit.weights is None else fit.weights[positions]


def centre(fit: Fit) -> Centre:
    total = float(fit.n if fit.weights is None else fit.weights.sum())
    if not fit.intercept:
        return Centre(total, np.zeros(fit.rank), 0.0)
    means = _settled(fit.R[0] / fit.R[0, 0], np.abs(fit.R).max(axis=0) / total**0.5)
    response = np.array(np.average(fit.y, weights=fit.weights))
    return Centre(total, means, float(_settled(response, np.abs(fit.y).max())))


def shared_digits(fit: Fit) -> int:
    """Digits, past the first, that subtracting a mean cancels, as in years or timestamps."""
    if not fit.intercept:
        return 0
    ratios = [abs(column[0]) / float(norms(column[1:])) for column in fit.R.T[1:]]
    if total := summarise(fit).ss_total:
        ratios.append(abs(centre(fit).y * fit.R[0, 0]) / math.sqrt(total))
    return int(math.log10(max([10, *ratios]))) - 1


def line_sums(fit: Fit) -> tuple[float, float]:
    """Sxx and Sxy of a model with one slope: about the means, or without an intercept about 0."""
    squares = float(fit.R[-1, -1] * fit.R[-1, -1])
    return squares, squares * float(fit.solution.estimates[-1])


def row_parts(fit: Fit, about: Centre, positions: Indices) -> RowParts:
    """Deviations and their products for `positions` in `fit.rows`. x is the last column."""
    weights, y = _weights(fit, positions), fit.y[positions]
    x = fit.X[positions][:, fit.estimable][:, -1]
    across, up = _settled(x - about.x[-1], np.abs(x)), _settled(y - about.y, np.abs(y))
    residual = _settled(fit.residuals[positions], np.abs(y))
    products = across * across, across * up, up * up, residual * residual
    return RowParts(across, up, residual, *(weights * each for each in products))


def normal_equations(fit: Fit) -> tuple[Floats, Floats, Floats]:
    """X'WX, its inverse, and X'Wy."""
    products = _settled_symmetric(fit.R.T @ fit.R)
    weighted = fit.y * _weights(fit, slice(None))
    sizes = np.array([np.abs(weighted) @ np.abs(column) for column in fit.X.T])
    right = _settled(weighted @ fit.X, sizes)
    return products, _settled_symmetric(fit.unscaled_covariance), right[fit.estimable]


def robust_parts(fit: Fit, combination: Floats, errors: Errors) -> tuple[Floats, Floats]:
    """Each row's multiplier c in estimate = sum(c y), and the parts of its robust variance.

    The estimate is a `combination` (p) of the coefficients. There is a part for each row, or for
    each cluster. Their squares, times the `correction`, add up to the variance.
    """
    direction = directions(fit, combination[None])[0]
    multipliers = fit.combine(fit.X, fit.solution.inverse @ direction) * _weights(fit, slice(None))
    multipliers = _settled(multipliers, np.abs(multipliers).max())
    parts = multipliers * fit.residuals * leverage_factors(fit, errors)
    if isinstance(errors, Clustered):
        parts = np.asarray(np.bincount(clusters(fit, errors.column), parts), dtype=float)
    return multipliers, _settled(parts, np.abs(parts).max())
