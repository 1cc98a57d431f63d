"""Tests and intervals for the coefficients, and the figures that sum up a model."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from olslab.arrays import Floats
from olslab.errors import ModelError
from olslab.results import Rows, result
from olslab.stats.fit import Fit
from olslab.stats.formula.values import suggestion
from olslab.stats.inference.covariance import Errors as Errors
from olslab.stats.inference.covariance import covariance
from olslab.stats.probability.distributions import (
    chi2_upper,
    f_upper,
    t_quantile,
    t_two_sided,
    t_upper,
)
from olslab.stats.solver.solve import norms

Alternative = Literal["two-sided", "less", "greater"]


@result()
class Coefficient(NamedTuple):
    """A row of the coefficient table. Undefined values are NaN."""

    term: str
    estimate: float
    std_error: float
    t_value: float
    p_value: float
    conf_low: float
    conf_high: float


@result()
class Summary(NamedTuple):
    """The model as a whole. Without an intercept, R squared and F are measured about zero."""

    n: int
    df_model: int
    df_residual: int
    sigma: float
    r_squared: float
    adj_r_squared: float
    f_statistic: float
    f_p_value: float
    ss_model: float
    ss_residual: float
    ss_total: float
    log_likelihood: float
    aic: float
    bic: float
    chi_squared: float = math.nan
    """With known uncertainties, the sum of (residual / σ)², on `df_residual` degrees of freedom."""
    chi_squared_p_value: float = math.nan


def check_level(level: float) -> None:
    if not 0 < level < 1:
        raise ModelError(f"The level must be between 0 and 1, like 0.95, and it is {level:g}.")


def check_alternative(alternative: str) -> None:
    if alternative not in ("two-sided", "less", "greater"):
        raise ModelError('The alternative must be "two-sided", "less" or "greater".')


def column_named(fit: Fit, term: str) -> int:
    """The column of X for a coefficient's name."""
    if term not in fit.names:
        hint = suggestion(term, fit.names, "coefficients", str)
        raise ModelError(f"There is no coefficient called {term}. {hint}")
    return fit.names.index(term)


def critical_t(level: float, df: float) -> float:
    """How many standard errors a two-sided interval at `level` reaches to each side."""
    check_level(level)
    return -t_quantile((1 - level) / 2, df) if df else math.nan


def bonferroni_level(level: float, intervals: int) -> float:
    """The level that each of several intervals needs, for all to hold at `level` or more."""
    return 1 - (1 - level) / intervals if intervals > 1 else level


def tested(
    names: Sequence[str],
    estimates: Floats,
    std_errors: Floats,
    df: float,
    level: float,
    departures: Floats | None = None,
) -> tuple[Coefficient, ...]:
    """Estimates with intervals and two-sided tests. `departures` are from the null values."""
    reach = critical_t(level, df)
    values = np.array([estimates, std_errors, estimates if departures is None else departures])
    rows = []
    for name, (estimate, spread, departure) in zip(names, values.T.tolist(), strict=True):
        t = departure / spread if spread > 0 else math.nan
        p = math.nan if math.isnan(t) else t_two_sided(t, df)
        margin = reach * spread
        rows.append(Coefficient(name, estimate, spread, t, p, estimate - margin, estimate + margin))
    return Rows(rows)


_TABLES: WeakKeyDictionary[Fit, tuple[object, tuple[Coefficient, ...]]] = WeakKeyDictionary()
"""Each fit's latest, which one drawing of the page asks for several times."""


def coefficient_table(
    fit: Fit, level: float = 0.95, errors: Errors = "classical", cluster: str | None = None
) -> tuple[Coefficient, ...]:
    """Each coefficient with its two-sided test against zero and its interval, in R's order.

    `errors` is "classical" or "HC0" to "HC3". `cluster` names a column to cluster the errors by.
    """
    if fit not in _TABLES or _TABLES[fit][0] != (level, errors, cluster):
        spread = covariance(fit, errors, cluster)
        rows = tested(fit.names, fit.coefficients, spread.std_errors, spread.df, level)
        _TABLES[fit] = (level, errors, cluster), rows
    return _TABLES[fit][1]


def coefficient_test(
    fit: Fit,
    term: str,
    value: float = 0.0,
    alternative: Alternative = "two-sided",
    level: float = 0.95,
    errors: Errors = "classical",
    cluster: str | None = None,
) -> Coefficient:
    """Test one coefficient against `value`. A one-sided test has a one-sided interval."""
    column = column_named(fit, term)
    row = coefficient_table(fit, level, errors, cluster)[column]
    return tested_against(row, value, alternative, level, covariance(fit, errors, cluster).df)


def tested_against(
    row: Coefficient, value: float, alternative: Alternative, level: float, df: float
) -> Coefficient:
    """A row of `tested`, with another null value or alternative."""
    check_alternative(alternative)
    if not math.isfinite(value):
        raise ModelError("The value to test against must be a finite number.")
    if math.isnan(row.t_value):
        return row
    t = (row.estimate - value) / row.std_error
    if alternative == "two-sided":
        return row._replace(t_value=t, p_value=t_two_sided(t, df))
    margin = t_quantile(level, df) * row.std_error
    if alternative == "greater":
        p, low, high = t_upper(t, df), row.estimate - margin, math.inf
    else:
        p, low, high = t_upper(-t, df), -math.inf, row.estimate + margin
    return row._replace(t_value=t, p_value=p, conf_low=low, conf_high=high)


_SUMMARIES: WeakKeyDictionary[Fit, Summary] = WeakKeyDictionary()
"""One drawing of the page asks for the same one many times."""


def summarise(fit: Fit) -> Summary:
    """R's summary(), logLik(), AIC() and BIC(), which count sigma unless it is known."""
    if fit not in _SUMMARIES:
        _SUMMARIES[fit] = _summary(fit)
    return _SUMMARIES[fit]


def _summary(fit: Fit) -> Summary:
    n, df = fit.n, fit.df_residual
    df_model = fit.rank - fit.intercept
    # Lengths rather than their squares, which could overflow.
    model = float(norms(fit.solution.effects[int(fit.intercept) :]))
    residual = fit.solution.residual_norm
    total = math.hypot(model, residual)
    r_squared = (model / total) ** 2 if total else math.nan
    adjusted = 1 - (residual / total) ** 2 * (n - fit.intercept) / df if total and df else math.nan
    scale = fit.error_scale
    f = (model / scale) ** 2 / df_model if scale and df_model else math.nan
    chi_squared = fit.sse if fit.has_known_errors else math.nan
    log_likelihood, aic, bic = information_criteria(fit, residual, fit.rank)
    return Summary(
        n=n,
        df_model=df_model,
        df_residual=df,
        sigma=fit.sigma,
        r_squared=r_squared,
        adj_r_squared=adjusted,
        f_statistic=f,
        f_p_value=math.nan if math.isnan(f) else f_upper(f, df_model, fit.df_error),
        ss_model=model * model,
        ss_residual=fit.sse,
        ss_total=total * total,
        log_likelihood=log_likelihood,
        aic=aic,
        bic=bic,
        chi_squared=chi_squared,
        chi_squared_p_value=chi2_upper(chi_squared, df),
    )


def centred_r_squared(fit: Fit) -> float:
    """1 - SSE/SST with SST about the mean, even through the origin, where it can be negative."""
    roots = np.ones(fit.n) if fit.weights is None else np.sqrt(fit.weights)
    total = float(norms(roots * (fit.y - np.average(fit.y, weights=fit.weights))))
    return 1 - (fit.solution.residual_norm / total) ** 2 if np.ptp(fit.y) else math.nan


def information_criteria(fit: Fit, residual: float, rank: int) -> tuple[float, float, float]:
    """The log-likelihood, AIC and BIC of a model of `fit`'s rows with SSE `residual`^2."""
    n, parameters = fit.n, rank + (not fit.has_known_errors)
    if fit.has_known_errors:
        log_likelihood = -(n * math.log(2 * math.pi) + residual * residual) / 2
    else:
        log_size = math.log(residual or math.nan)
        log_likelihood = -n / 2 * (math.log(2 * math.pi / n) + 1 + 2 * log_size)
    if fit.weights is not None:
        log_likelihood += float(np.log(fit.weights).sum()) / 2
    deviance = -2 * log_likelihood
    return log_likelihood, deviance + 2 * parameters, deviance + math.log(n) * parameters


def press(fit: Fit) -> float:
    """The sum of squared leave-one-out errors (Allen 1974); NaN if a row has leverage 1."""
    if (fit.leverage == 1).any():
        return math.nan
    length = float(norms(fit.weighted_residuals / (1 - fit.leverage)))
    return length * length


def line_correlation(fit: Fit) -> float | None:
    """r between the two variables of a straight line, as fitted and weighted; otherwise None."""
    if not fit.intercept or len(fit.names) != 2 or fit.design.has_factors:
        return None
    return float(np.copysign(np.sqrt(summarise(fit).r_squared), fit.coefficients[1]))
