"""Comparing models: side by side, by the nested F test, and one term at a time."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from olslab.arrays import Indices, Mask
from olslab.errors import ModelError, OlsLabError
from olslab.jobs import Job, finish
from olslab.results import Rows, result
from olslab.stats.causes import Cause, in_words
from olslab.stats.fit import Fit, fit_design
from olslab.stats.formula.model_formula import formula_text, quote_name
from olslab.stats.inference.anova import extra_sum_of_squares, f_test, relatives
from olslab.stats.inference.coefficients import Summary, information_criteria, press, summarise
from olslab.stats.linear_model import lm_job
from olslab.stats.solver.solve import blocks, norms

_COMPARED = ("n", "df_model", "sigma", "r_squared", "adj_r_squared", "aic", "bic")


@result(
    columns=lambda row: {
        "formula": row.formula,
        **{name: getattr(row.summary, name) for name in _COMPARED},
        "press": row.press,
        "group": row.group,
    }
)
class ModelRow(NamedTuple):
    """One model of several. Only rows of the same `group` can be compared.

    `why_apart` says why the model is not in the first one's group. Within a group, R squared is
    comparable only among models that all have an `intercept`, or that all have none.
    """

    formula: str
    summary: Summary
    press: float
    intercept: bool
    group: int
    cause: Cause | None

    @property
    def why_apart(self) -> str:
        return in_words(self.cause)


@result()
class NestedTest(NamedTuple):
    """The F test of `smaller` against `larger`, which has `df` more coefficients."""

    smaller: Fit
    larger: Fit
    df: int
    sum_sq: float
    f_value: float
    p_value: float


@result("term", "df", "sum_sq", "sse", "aic", "bic", "step_aic", "f_value", "p_value", "n", "note")
class Change(NamedTuple):
    """The model with one term dropped or added, and the F test of that term.

    `aic` and `bic` are on the scale of `summarise`. `step_aic` is n log(SSE/n) + 2p, as R's drop1
    and add1 print it. Where they are NaN, `note` says why.
    """

    term: str
    df: int
    sum_sq: float
    sse: float
    aic: float
    bic: float
    step_aic: float
    f_value: float
    p_value: float
    n: int
    causes: tuple[Cause, ...] = ()

    @property
    def note(self) -> str:
        return in_words(*self.causes)


def incomparable(first: Fit, second: Fit) -> Cause | None:
    """Why two fits' R squared, AIC, BIC, PRESS and SSE cannot be compared, or None if they can."""
    labels = first.design.response.display_name, second.design.response.display_name
    same_rows = np.array_equal(first.rows, second.rows)
    if not (same_rows and np.array_equal(first.y, second.y)) and labels[0] != labels[1]:
        return Cause("other response", labels)
    if not same_rows:
        return Cause("other rows", (first.n, second.n))
    if not np.array_equal(first.y, second.y):
        return Cause("other values", labels[:1])
    weights = [1.0 if fit.weights is None else fit.weights for fit in (first, second)]
    if not np.allclose(weights[0], weights[1], rtol=1e-13, atol=0):
        return Cause("other weights")
    return Cause("other errors") if first.has_known_errors != second.has_known_errors else None


def compare_models(fits: Sequence[Fit]) -> tuple[ModelRow, ...]:
    """Each fit's summary figures, grouped by which of them can be compared."""
    leaders: list[Fit] = []
    rows = []
    for fit in fits:
        reasons = [incomparable(leader, fit) for leader in leaders]
        group = [*reasons, None].index(None)
        if group == len(leaders):
            leaders.append(fit)
        text, why = fit.design.formula.text, reasons[0] if group else None
        rows.append(ModelRow(text, summarise(fit), press(fit), fit.intercept, group, why))
    return Rows(rows)


def coefficient_baselines(fit: Fit) -> list[dict[str, str]]:
    """For each coefficient, the factors whose baseline gives it its meaning, with that baseline.

    In `y ~ x * g` that is every coefficient; in `y ~ x + g`, all but the slope of x.
    """
    contrasts = [
        ({each.label for each in term.variables}, variable)
        for term in fit.terms
        for place, variable in enumerate(term.variables)
        if variable.levels and all(cell[place] != variable.levels[0] for cell in term.cells)
    ]

    def of(labels: set[str]) -> dict[str, str]:
        return {
            factor.display_name: factor.levels[0]
            for whole, factor in contrasts
            if labels | {factor.label} == whole
        }

    found = [of(set())] * fit.intercept
    for term in fit.terms:
        labels = {each.label for each in term.variables}
        # Without an intercept, the first factor has a column for every level and stands in for it.
        is_level = len(labels) == 1 and len(term.cells) == len(term.variables[0].levels)
        found += [of(labels) | (of(set()) if is_level else {})] * len(term.cells)
    return found


def refit(fit: Fit, formula: str | None = None, subset: Mask | None = None) -> Fit:
    """R's update(): the same table, weights and baselines, with another formula or subset."""
    return finish(refit_job(fit, formula, subset))


def refit_job(fit: Fit, formula: str | None = None, subset: Mask | None = None) -> Job[Fit]:
    design = fit.design
    subset = design.subset if subset is None else subset
    text = formula or design.formula.text
    weights, sigma = None if fit.has_known_errors else design.weights_given, design.sigma_given
    return lm_job(text, design.table, weights, subset, design.baselines, sigma)


def with_terms(fit: Fit, terms: Iterable[str]) -> Job[Fit]:
    """The same response fitted to other terms, on no row that `fit` leaves out."""
    formula = formula_text(fit.design.formula.response_label, terms, fit.intercept)
    other = yield from refit_job(fit, formula)
    shared = np.bincount(fit.rows, minlength=len(fit.design.table))[other.rows] > 0
    return other if shared.all() else on_positions(other, np.flatnonzero(shared))


def on_positions(fit: Fit, kept: Indices) -> Fit:
    """Some of a fit's rows, with its columns as they are: poly() learns nothing anew."""
    weights = None if fit.weights is None else fit.weights[kept]
    rows = fit.rows[kept]
    subset = np.bincount(rows, minlength=len(fit.design.table)) > 0
    design = replace(fit.design, rows=rows, subset=subset, dropped=())
    return fit_design(replace(design, X=fit.X[kept], y=fit.y[kept], weights=weights))


def on_common_rows(fits: Sequence[Fit]) -> tuple[Fit, ...]:
    """Fits to one table, fitted again to just the rows that all of them use."""
    size = len(fits[0].design.table)
    if any(len(fit.design.table) != size for fit in fits):
        raise ModelError("These models were fitted to different tables, so they share no rows.")
    common = np.bincount(np.concatenate([fit.rows for fit in fits]), minlength=size) == len(fits)
    return tuple(refit(fit, subset=common) for fit in fits)


def nested_f(first: Fit, second: Fit) -> NestedTest:
    """R's anova(first, second), in either order. Refuses models that it would not be valid for."""
    if reason := incomparable(first, second):
        raise ModelError(f"{reason} An F test needs the same rows, response and weights.")
    smaller, larger = sorted((first, second), key=lambda fit: fit.rank)
    if not _contains(larger, smaller):
        raise ModelError(
            "Neither model is a special case of the other, so no F test applies. "
            "Compare them by AIC, BIC or PRESS."
        )
    if smaller.rank == larger.rank:
        raise ModelError("These are one model written in two ways, so there is nothing to test.")
    return _test(smaller, larger)


def block_test(before: Fit, after: Fit) -> tuple[float, NestedTest] | None:
    """The gain in R squared and its F test, if `after` is `before` with a block of terms added."""
    if incomparable(before, after) or before.intercept != after.intercept:
        return None
    if after.rank <= before.rank or not _contains(after, before):
        return None
    return summarise(after).r_squared - summarise(before).r_squared, _test(before, after)


def _test(smaller: Fit, larger: Fit) -> NestedTest:
    gain = float(norms(smaller.weighted_residuals - larger.weighted_residuals))
    gain = gain if gain > smaller.solution.noise + larger.solution.noise else 0.0
    row = f_test("", larger.rank - smaller.rank, gain, larger)
    return NestedTest(smaller, larger, row.df, row.sum_sq, row.f_value, row.p_value)


def _contains(larger: Fit, smaller: Fit) -> bool:
    """Whether every column of `smaller` is a combination of the columns of `larger`."""
    named = dict(zip(larger.names, larger.X.T, strict=True))
    others = [
        index
        for index, name in enumerate(smaller.names)
        if smaller.estimable[index]
        and not (name in named and np.array_equal(named[name], smaller.X[:, index]))
    ]
    if not others:
        return True
    X = smaller.X[:, others]
    sizes = np.abs(X).max(axis=0)
    X = (X - X[0] * larger.intercept) / sizes
    weights = np.ones(larger.n) if larger.weights is None else larger.weights
    coordinates = np.zeros((larger.rank, len(others)))
    for block in blocks(*larger.X.shape):
        coordinates += larger.whiten(larger.X[block]).T @ (X[block] * weights[block, None])
    tolerance = 1e-7 * np.abs(X).max(axis=0) + 1e-14
    return all(
        (np.abs(X[block] - larger.whiten(larger.X[block]) @ coordinates) <= tolerance).all()
        for block in blocks(*larger.X.shape)
    )


def drop1(fit: Fit) -> tuple[Change, ...]:
    """R's drop1(test = "F"): the model without each term that no interaction contains."""
    changes = []
    for term in fit.terms:
        if not relatives(fit, term):
            df, length = extra_sum_of_squares(fit, term.columns)
            row = f_test(term.label, df, length, fit)
            residual = math.hypot(fit.solution.residual_norm, length)
            criteria = _criteria(fit, residual, fit.rank - df)
            cause = fit.degeneracy if df else Cause("redundant term")
            why = (cause,) if cause else ()
            changes.append(
                Change(term.label, df, row.sum_sq, *criteria, row.f_value, row.p_value, fit.n, why)
            )
    return Rows(changes)


def candidate_terms(fit: Fit) -> tuple[str, ...]:
    """The table's columns that the model does not use, bar those with a level for most rows."""
    design = fit.design
    used = set(design.sources)
    return tuple(
        quote_name(column.name)
        for column in design.table.columns
        if column.name not in used and len(column.levels) <= max(2, len(design.table) // 2)
    )


def add1(fit: Fit, terms: Sequence[str] | None = None) -> tuple[Change, ...]:
    """R's add1(test = "F"): the model with each of `terms`, by default `candidate_terms`."""
    wanted = candidate_terms(fit) if terms is None else terms
    return Rows(finish(add_term(fit, term)) for term in wanted)


def add_term(fit: Fit, term: str) -> Job[Change]:
    """One row of `add1`. A term that cannot be added gives a row with only a `note`."""
    formula = fit.design.formula
    text = formula_text(formula.response_label, [*formula.term_labels, f"({term})"], fit.intercept)
    try:
        smaller, larger = fit, (yield from refit_job(fit, text))
        if larger.n != fit.n:
            smaller, larger = on_common_rows([fit, larger])
        if not _contains(larger, smaller):
            raise ModelError("Adding it changes the meaning of the terms already in the model.")
    except OlsLabError as error:
        nothing = math.nan
        return Change(term, 0, *(nothing,) * 7, 0, (Cause("refused", (str(error),)),))
    test = _test(smaller, larger)
    criteria = _criteria(larger, larger.solution.residual_norm, larger.rank)
    cause = larger.degeneracy if test.df else Cause("nothing added")
    why: tuple[Cause, ...] = (cause,) if cause else ()
    if larger.n != fit.n:
        criteria = math.nan, math.nan, math.nan, math.nan
        why = (Cause("fewer rows", (larger.n, fit.n)), *why)
    return Change(term, test.df, test.sum_sq, *criteria, test.f_value, test.p_value, larger.n, why)


def _criteria(fit: Fit, residual: float, rank: int) -> tuple[float, float, float, float]:
    _, aic, bic = information_criteria(fit, residual, rank)
    return residual * residual, aic, bic, step_criterion(fit, residual, rank)


def step_criterion(fit: Fit, residual: float, rank: int, penalty: float = 2) -> float:
    """n log(SSE/n) + penalty * rank, as R's step prints it, where SSE is `residual`^2.

    With known uncertainties the first part is χ² - n, as in R with scale = 1.
    """
    if fit.has_known_errors:
        return residual * residual - fit.n + penalty * rank
    return fit.n * (2 * math.log(residual or math.nan) - math.log(fit.n)) + penalty * rank
