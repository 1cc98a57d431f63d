"""One resample or shuffle as points and a line, whatever else is in the model."""

from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats
from olslab.jobs import Job
from olslab.stats.added_variable import added_variable
from olslab.stats.fit import Fit
from olslab.stats.simulation.batches import is_straight_line
from olslab.stats.simulation.permutation import Permutation


class SlopePoints(NamedTuple):
    """Points whose weighted least-squares slope is one coefficient of the fit."""

    x: Floats
    y: Floats
    adjusted: bool
    """Whether the other columns have been taken out of x and y. If not, they are the data."""


def slope_points(fit: Fit, column: int) -> SlopePoints:
    if is_straight_line(fit, column):
        return SlopePoints(fit.X[:, column], fit.y, adjusted=False)
    return SlopePoints(*added_variable(fit, column), adjusted=True)


def pivot(fit: Fit, points: SlopePoints, counts: Floats | None = None) -> tuple[float, float]:
    """Where the line turns as its slope changes, with each row counted so many times."""
    if points.adjusted:
        return 0.0, 0.0
    shares = np.ones(fit.n) if fit.weights is None else fit.weights / fit.weights.max()
    shares = shares if counts is None else shares * counts
    shares /= shares.sum()
    return float(shares @ points.x), float(shares @ points.y)


def shuffled(test: Permutation, points: SlopePoints, draw: int) -> Job[tuple[SlopePoints, float]]:
    """The points of one draw, and the coefficient fitted to them."""
    fit = test.fit
    roots = 1.0 if fit.weights is None else np.sqrt(fit.weights)
    centre_x, centre_y = pivot(fit, points)
    residuals = yield from test.rearranged(draw)
    scale = fit.rescaled.std_errors[test.column] / fit.sigma
    slope = float(((points.x - centre_x) * roots * scale) @ residuals * scale)
    slope = slope if abs(slope) > 1e-10 * fit.rescaled.std_errors[test.column] else 0.0
    return points._replace(y=centre_y + residuals / roots), slope
