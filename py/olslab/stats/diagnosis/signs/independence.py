"""Whether neighbouring rows have similar errors, where the order of the rows can show it."""

from typing import NamedTuple

from olslab.jobs import Job
from olslab.stats.checks.autocorrelation import durbin_watson_job, durbin_watson_statistic
from olslab.stats.diagnosis.grades import FEW_DF, WARNINGS, Grade, Levels, levels
from olslab.stats.diagnosis.signs.row_order import RowOrder
from olslab.stats.diagnosis.subsets import SCREENED_ROWS
from olslab.stats.fit import Fit

_LARGEST_D = 1.7


class Independence(NamedTuple):
    """Durbin and Watson's `d`. `grade` is None if the rows are too few, or sorted."""

    order: RowOrder
    grade: Grade | None = None
    d: float = 2.0
    p_value: float = 1.0
    curve_may_cause: bool = False


def independence(fit: Fit, order: RowOrder, *, curved: bool, drifting: bool) -> Job[Independence]:
    """Row order is evidence only if it may be the order of collection.

    A `curved` fit has runs of residuals anyway. A `drifting` one had a curve put down to them.
    """
    if fit.df_residual < FEW_DF or (order.sorted_by and not order.is_series):
        return Independence(order)
    d = durbin_watson_statistic(fit)
    if d >= _LARGEST_D and fit.n > SCREENED_ROWS and not drifting:
        return Independence(order, "slight", d)
    within = levels("independence", fit)
    if not order.is_time:  # The order may mean nothing, so it takes more to raise the question.
        within = Levels(within.clear / 5, within.possible / 5)
    p = (yield from durbin_watson_job(fit)).p_value
    grade = within.grade(p)
    if grade != "nothing" and d >= _LARGEST_D:
        grade = "slight"
    if drifting and grade not in WARNINGS:
        grade = "possible"
    if curved and grade != "nothing":
        return Independence(order, "borderline", d, p, curve_may_cause=True)
    return Independence(order, grade, d, p)
