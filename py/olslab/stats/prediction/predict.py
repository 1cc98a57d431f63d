"""Predictions for new cases, with intervals for the mean and for one new observation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, cast, get_args

import numpy as np

from olslab.arrays import Floats, Mask, read_only
from olslab.data.table import Table
from olslab.errors import ModelError
from olslab.jobs import Job, finish, stretch
from olslab.results import Tabular, labelled, result
from olslab.stats.causes import Cause
from olslab.stats.design.cases import conform, encode
from olslab.stats.design.matrix import weights_node
from olslab.stats.design.rows import Dropped
from olslab.stats.fit import Fit
from olslab.stats.formula.expressions import Scope
from olslab.stats.formula.syntax import names_in
from olslab.stats.inference.aliasing import not_estimable
from olslab.stats.inference.coefficients import bonferroni_level, check_level, critical_t
from olslab.stats.inference.covariance import Covariance, Errors, chosen_errors, covariance
from olslab.stats.linear_model import Data, as_table, one_for_each_row
from olslab.stats.prediction.inverse import back_transformation, is_change_of_units
from olslab.stats.probability.distributions import f_quantile
from olslab.stats.solver.refine import zeroed

_COLUMNS = ("fit", "std_error", "conf_low", "conf_high", "pred_low", "pred_high")

Simultaneous = Literal["bonferroni", "working-hotelling", "scheffe"]


@result()
class Intervals(NamedTuple):
    """Predictions and their limits on one scale, each with a value for every case."""

    fit: Floats
    conf_low: Floats
    conf_high: Floats
    pred_low: Floats
    pred_high: Floats


@result(*_COLUMNS, plot=True)
@dataclass(frozen=True, eq=False)
class Prediction(Tabular):
    """Predictions on the model's scale. A case that has none is NaN, and `skipped` says why.

    `std_error` is that of the fitted mean. `weights` are those that the prediction intervals
    assume; where a weighted model was given none for a case, its weight and limits are NaN.
    `multipliers` are how many standard errors the two intervals reach to each side.
    """

    model: Fit
    cases: Table = field(compare=False)
    X: Floats
    level: float
    fit: Floats
    std_error: Floats
    conf_low: Floats
    conf_high: Floats
    pred_low: Floats
    pred_high: Floats
    weights: Floats
    skipped: tuple[Dropped, ...]
    multipliers: tuple[float, float]
    errors: Errors
    simultaneous: Simultaneous | None
    mean_of: int

    @property
    def _row_labels(self) -> Any:
        return self.cases.row_labels()

    @property
    def intervals(self) -> Intervals:
        found = Intervals(self.fit, self.conf_low, self.conf_high, self.pred_low, self.pred_high)
        return labelled(found, self._row_labels)

    @property
    def family_size(self) -> int:
        """How many cases simultaneous intervals allow for: those that have a prediction."""
        return _family_size(self.fit)

    @property
    def new_std_error(self) -> Floats:
        """The standard error of a new observation, or a mean of several, about its prediction."""
        return _with_own_error(self.model, self.std_error, self.weights * self.mean_of)

    @cached_property
    def original(self) -> Intervals | None:
        """The same in the response's own units, where `fit` is their `centre`.

        None if the response is not transformed, or cannot be transformed back. A fit that no
        response could give, such as a negative square, is NaN. An interval is cut to the values
        that are possible, and is NaN if it holds none.
        """
        undo = back_transformation(self.model.design)
        exactly = back_transformation(self.model.design, clip=False)
        if undo is None or exactly is None:
            return None
        limits = []
        for low, high in (self.conf_low, self.conf_high), (self.pred_low, self.pred_high):
            is_empty = np.isnan(exactly(low)) & np.isnan(exactly(high))
            low, high = (np.where(is_empty, np.nan, undo(end)) for end in (low, high))
            limits += [np.minimum(low, high), np.maximum(low, high)]
        median = exactly(self.fit)
        found = Intervals(np.where(np.isfinite(median), median, np.nan), *limits)
        return labelled(found, self._row_labels)

    @property
    def impossible(self) -> Mask:
        """Cases whose prediction on the model's scale is one that no response could give."""
        return np.asarray(np.isnan((self.original or self.intervals).fit) & ~np.isnan(self.fit))

    @property
    def centre(self) -> Literal["mean", "median"]:
        """What a prediction is in the response's own units. Undoing a curve gives a median."""
        is_mean = self.original is None or is_change_of_units(self.model.design)
        return "mean" if is_mean else "median"

    @cached_property
    def outside(self) -> dict[str, Mask]:
        """For each numeric predictor, the cases beyond the range of the fitted rows."""
        design = self.model.design
        flags = {}
        for name in design.predictors:
            if not design.table[name].is_factor:
                seen, values = design.table[name].values[design.rows], self.cases[name].values
                low, high = np.fmin.reduce(seen), np.fmax.reduce(seen)
                flags[name] = read_only((values < low) | (values > high))
        return flags

    @cached_property
    def extrapolated(self) -> Mask:
        """Cases with any predictor out of range."""
        return np.asarray(sum(self.outside.values(), np.zeros(len(self.fit))) > 0)

    @cached_property
    def unusual(self) -> Mask:
        """Cases with every predictor in range, in a combination unlike any fitted row.

        This is hidden extrapolation: a leverage above that of every fitted row (Montgomery, Peck
        and Vining, section 3.8). It describes where the rows are, so weights play no part.
        """
        if (plain := finish(unweighted_cloud(self.model))) is None:
            return np.zeros(len(self.fit), dtype=bool)
        with np.errstate(all="ignore"):
            beyond = plain.variance_factors(self.X) > plain.leverage.max() * (1 + 1e-9)
        return np.asarray(beyond & ~self.extrapolated)


def unweighted_cloud(fit: Fit) -> Job[Fit | None]:
    """The fit whose leverages show where the rows are, with those at hand, if it is needed."""
    if len(fit.design.predictors) < 2:
        return None
    plain = fit if fit.weights is None else (yield from stretch(fit.unweighted_job(), 0, 0.5))
    yield from stretch(plain.leverage_job(), 0.5, 1)
    return plain


def predict(
    fit: Fit,
    cases: Data,
    level: float = 0.95,
    weights: float | Sequence[float] | Floats | None = None,
    *,
    simultaneous: Simultaneous | None = None,
    mean_of: int = 1,
    errors: Errors = "classical",
    cluster: str | None = None,
) -> Prediction:
    """R's predict(), with both intervals, for a table or mapping of new cases.

    A new observation has variance sigma^2 / weight. After a weighted fit, each case's weight is
    `weights` if given, and otherwise comes from the fit's own column or expression.
    The prediction interval is for the mean of `mean_of` new observations. `simultaneous` intervals
    hold for all the cases at once. `errors` and `cluster` change the uncertainty of the fitted
    mean, and not that of the new observation about it.
    """
    check_level(level)
    if not (isinstance(mean_of, int | np.integer) and mean_of >= 1):
        raise ModelError("The number of new observations must be a whole number, 1 or more.")
    errors = chosen_errors(errors, cluster)
    spread = covariance(fit, errors)
    if not isinstance(cases, Table):
        from olslab.data.frames import recycled

        cases = recycled(cases, fit.design.predictors)
    table = conform(fit.design, as_table(cases))
    X, skipped = rows_of_x(fit, table)
    new_weights = _new_weights(fit, table, weights)
    with np.errstate(all="ignore"):
        distance = np.sqrt(fit.variance_factors(X))
        mean = zeroed(fit.mean_at(X), np.nan_to_num(fit.solution.noise * distance, posinf=0))
        std_error = spread.scale * distance if spread.root is None else spread.of(X)
        reach = _multipliers(spread, level, simultaneous, _family_size(mean))
        margin = reach[0] * std_error
        wider = reach[1] * _with_own_error(fit, std_error, new_weights * mean_of)
        limits = mean - margin, mean + margin, mean - wider, mean + wider
    how = reach, errors, simultaneous, mean_of
    return Prediction(fit, table, X, level, mean, std_error, *limits, new_weights, skipped, *how)


def _family_size(means: Floats) -> int:
    return max(int(np.isfinite(means).sum()), 1)


def _multipliers(
    spread: Covariance, level: float, simultaneous: Simultaneous | None, cases: int
) -> tuple[float, float]:
    """For means and for new observations: Kutner, Nachtsheim, Neter and Li, sections 4.2 and 4.3.

    Working and Hotelling's method is Scheffé's applied to means, so the two names give one pair.
    """
    if simultaneous in (None, "bonferroni"):
        reach = critical_t(bonferroni_level(level, cases if simultaneous else 1), spread.df)
        return reach, reach
    if simultaneous not in get_args(Simultaneous):
        raise ModelError(
            'Simultaneous intervals must be "bonferroni", "working-hotelling" or "scheffe".'
        )
    means, new = (k * f_quantile(level, k, spread.df) for k in (spread.fit.rank, cases))
    return means**0.5, new**0.5


def rows_of_x(fit: Fit, cases: Table) -> tuple[Floats, tuple[Dropped, ...]]:
    """Conformed cases encoded like `fit.X`; NaN for those with no prediction, and the reasons."""
    X, skipped = encode(fit.design, cases)
    if (unknown := not_estimable(fit, X)).any():
        skipped = (*skipped, Dropped(Cause("not estimable"), np.flatnonzero(unknown)))
        X[unknown] = np.nan
    return X, skipped


def _with_own_error(fit: Fit, std_error: Floats, weights: Floats) -> Floats:
    return np.hypot(std_error, fit.error_scale / np.sqrt(weights))


def settles_weights(fit: Fit, columns: Sequence[str]) -> bool:
    """Whether a case's values in `columns` give its weight, as a prediction interval needs."""
    design = fit.design
    if fit.weights is None or not design.weights_text:
        return fit.weights is None
    needed = names_in(weights_node(design.weights_text, design.table))
    return all(name in columns for name in needed if name in design.table)


def _new_weights(fit: Fit, cases: Table, given: float | Sequence[float] | Floats | None) -> Floats:
    count = len(cases)
    if given is not None:
        values = one_for_each_row(
            cast(Floats, given) if np.ndim(given) else np.full(count, given), cases
        )
        if not (np.isfinite(values) & (values > 0)).all():
            raise ModelError("The weight of a new case must be a positive number.")
        return values
    if fit.weights is None:
        return np.ones(count)
    if not settles_weights(fit, cases.names):
        return np.full(count, np.nan)
    design = fit.design
    node = weights_node(design.weights_text, design.table)
    scope = Scope(design.weights_text, cases, design.learned)
    with np.errstate(all="ignore"):
        values = np.broadcast_to(scope.numbers(node), count)
    return np.where(values > 0, values, np.nan)
