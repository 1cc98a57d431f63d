"""One coefficient of a multiple regression, seen as the slope of a simple one."""

import numpy as np

from olslab.arrays import Floats
from olslab.errors import ModelError
from olslab.stats.fit import Fit
from olslab.stats.solver.solve import norms


def added_variable(fit: Fit, column: int) -> tuple[Floats, Floats]:
    """The residuals of one column of X, and of the response, on all the other columns.

    The least-squares line through them has that column's coefficient as its slope and the
    model's residuals as its own (Frisch and Waugh 1933). They are the points of car's `avPlots`.
    """
    if not fit.estimable[column]:
        raise ModelError(f"{fit.names[column]} repeats other columns, so it adds nothing.")
    row = fit.R_inverse[int(fit.estimable[:column].sum())]
    length = norms(row)
    x = fit.combine(fit.X, fit.solution.inverse @ (row / length))
    x /= length
    return x, fit.residuals + fit.coefficients[column] * x


def pulls_on_slope(fit: Fit, x: Floats) -> Floats:
    """Each row's term in the normal equation of an `added_variable` x, up to a common factor."""
    pulls: Floats = x / np.abs(x).max() * fit.residuals
    return pulls if fit.weights is None else pulls * fit.weights
