"""The standards of a calibration: their repeat readings, and how well each is read back."""

from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.data.lab_columns import named_blanks
from olslab.data.wording import quote_name
from olslab.errors import ModelError, OlsLabError
from olslab.stats.causes import Cause, in_words
from olslab.stats.design.variables import subtracted
from olslab.stats.fit import Fit
from olslab.stats.formula.values import distinct
from olslab.stats.linear_model import lm
from olslab.stats.prediction.calibration import back_calculated, is_straight
from olslab.stats.prediction.inverse import is_change_of_units

MOST_LEVELS = 60


class Replicates(NamedTuple):
    """For each different x, in order: how many readings it has, their mean and their SD."""

    x: Floats
    readings: Indices
    mean: Floats
    sd: Floats


class Recoveries(NamedTuple):
    """Each standard's mean reading read back as an x, and that as a share of its true x."""

    standards: Replicates
    found: Floats
    recovery: Floats

    @property
    def total_error(self) -> float:
        """The sum of the sizes of the relative errors, by which weightings are often chosen."""
        return float(np.abs(self.recovery[self.standards.x != 0] - 1).sum())


class Weighting(NamedTuple):
    """One way to weight the standards. Without `recoveries`, `why_not` says what stops it."""

    name: str
    weights: str
    recoveries: Recoveries | None
    why_not: str = ""


def replicates(x: Floats, y: Floats) -> Replicates:
    """The SD of a single reading is NaN."""
    levels = distinct(x)
    group = np.searchsorted(levels, x)
    count = np.bincount(group)
    mean = np.bincount(group, y) / count
    squares = np.bincount(group, (y - mean[group]) ** 2)
    sd = np.sqrt(squares / np.where(count > 1, count - 1, np.nan))
    return Replicates(levels, count, mean, np.where(sd < 1e-14 * np.abs(mean), 0.0, sd))


def is_proportional(fit: Fit) -> bool:
    """Whether the model is a straight line in the units of both its columns."""
    design = fit.design
    return is_straight(fit) and len(design.response.sources) == 1 and is_change_of_units(design)


def subtracts_blank(fit: Fit) -> bool:
    """Whether the response is a column less a number, as in I(Abs - 0.012)."""
    return subtracted(fit.design.response) is not None


def has_repeats(fit: Fit) -> bool:
    """Whether the one predictor has a few values, and at most one of them was read only once."""
    design = fit.design
    if len(design.predictors) != 1 or design.has_factors:
        return False
    x = standard_values(fit)
    if len(distinct(x[:1000])) > MOST_LEVELS:  # This spares sorting a long column.
        return False
    if not (np.isfinite(x).all() and 2 < count_standards(fit) <= MOST_LEVELS):
        return False
    return int((replicates(x, fit.y).readings == 1).sum()) <= 1


def standard_values(fit: Fit) -> Floats:
    """The predictor's own column, in the fitted rows."""
    return fit.design.table[fit.design.predictors[0]].values[fit.rows]


def count_standards(fit: Fit) -> int:
    return len(distinct(standard_values(fit)))


def blank_readings(fit: Fit) -> Floats:
    """The readings where x is 0, even those that a weight of 1/x keeps out of the fit.

    Without any, they are those of the rows that are called Blank and have no x.
    """
    design = fit.design
    x, y = (design.table[names[0]] for names in (design.predictors, design.response.sources))
    usable = np.isfinite(y.values) & (True if design.subset is None else design.subset)
    at_zero = usable & (x.values == 0)
    return np.asarray(
        y.values[at_zero if at_zero.any() else usable & named_blanks(design.table, x)]
    )


def recoveries(fit: Fit) -> Recoveries:
    """The means are on the model's scale. A blank has no recovery."""
    standards = replicates(standard_values(fit), fit.y)
    if len(standards.x) > MOST_LEVELS:
        raise ModelError(f"Recoveries are worked out for at most {MOST_LEVELS} standards.")
    found = back_calculated(fit, standards.mean)
    return Recoveries(standards, found, found / np.where(standards.x == 0, np.nan, standards.x))


def weightings(fit: Fit) -> tuple[Weighting, ...]:
    """The same model with no weights, 1/x, 1/x², and 1/s² from each standard's own readings."""
    design = fit.design
    x, y = quote_name(design.predictors[0]), design.response.label
    offered = {"Unweighted": "", "1/x": f"1/{x}", "1/x²": f"1/{x}^2"}
    offered["1/s²"] = f"1/ave({y}, {x}, FUN = sd)^2"
    return tuple(_weighting(fit, *each) for each in offered.items())


def _weighting(fit: Fit, name: str, weights: str) -> Weighting:
    design = fit.design
    if name == "1/s²" and not (recoveries(fit).standards.sd > 0).all():
        return Weighting(name, weights, None, in_words(Cause("no repeats")))
    try:
        other = lm(design.formula.text, design.table, weights or None, subset=design.subset)
        return Weighting(name, weights, recoveries(other))
    except OlsLabError as error:
        return Weighting(name, weights, None, str(error))
