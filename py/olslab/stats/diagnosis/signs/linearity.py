"""The strongest sign that the model has the wrong shape.

Each trial asks whether the residuals point along a column that the model lacks. The trials share
the false alarms by weight (Bonferroni), with most going to a plain bend.
"""

from contextlib import suppress
from itertools import combinations, product
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats
from olslab.errors import ModelError
from olslab.jobs import Job
from olslab.stats.checks.lack_of_fit import lack_of_fit, waviness
from olslab.stats.checks.result import Check, require_scatter
from olslab.stats.design.matrix import Term
from olslab.stats.diagnosis.grades import FEW_DF, WARNINGS, Pattern, Symptom, levels
from olslab.stats.diagnosis.signs.curve_shapes import best_cycle, matching_curves
from olslab.stats.diagnosis.signs.directions import ResidualSpace, best_direction
from olslab.stats.diagnosis.signs.row_order import RowOrder
from olslab.stats.fit import Fit
from olslab.stats.projection import spans_constant, standardize

# A cube over a lopsided range, or a product of related predictors, can mimic a plain bend. They
# are named only when they account for much more than one does. A bend can mimic a missed origin.
_PREFERENCE: dict[Pattern, float] = {
    "s-curve": 0.6,
    "cycle": 0.55,
    "interaction": 0.8,
    "origin": 1.25,
    "waves": 0,
}
_LEAST_SHARE = 0.01
_STRONGEST_TERMS = 5
_LEAST_FOCUS = 0.1
# The search over period and phase is worth about 5 trials a row, which share a weight of 1.
_CYCLE_WEIGHT = 0.2
# The deviance by which a cycle must beat autocorrelation, which that search seldom gains by chance.
_CYCLE_GAIN = 22.0


class _Trial(NamedTuple):
    """Weighted `columns` (n x k). The first may enter with either sign, the others only as is."""

    pattern: Pattern
    weight: float
    columns: Floats
    term: Term | None = None
    pair: tuple[str, ...] = ()


def curve_symptom(fit: Fit, order: RowOrder | None = None) -> Job[Symptom]:
    """The best of bends in each numeric term and the fitted values, products, and waves.

    If the `order` of the rows may be that of a series, a curve must also outlast an allowance
    for autocorrelation, since related errors wander in long arcs.
    """
    require_scatter(fit, 2)
    space = ResidualSpace(fit.Q, fit.unit_residuals)
    trials = []
    for trial in (yield from _bends(fit)) + _products(fit):
        yield 0
        trials += [trial] * space.lacks(trial.columns[:, 0])
    waves = _wave_checks(fit, bool(trials))
    if order and order.is_series and trials:
        trials += _cycles(fit, space)
    if not trials and not waves:
        raise ModelError("No predictor takes enough different values for a bend to show.")
    total = sum(trial.weight for trial in trials) + len(waves)
    found: list[Symptom] = []
    for trial in trials:
        yield len(found) / len(trials)
        found.append(_symptom(space, trial, total))
    found += [
        Symptom("waves", min(each.p_value * total, 1.0), each.share, each.share >= _LEAST_SHARE)
        for each in waves
    ]
    within = levels("linearity", fit)
    best = _most_telling(fit, found)
    if best.grade(within) not in WARNINGS or not (order and order.is_series and trials):
        return best
    correlation = _leftover_autocorrelation(space, trials, found)
    # An estimate within a standard error or so of zero is no reason to doubt the curve.
    if fit.df_residual < FEW_DF or correlation * sqrt(fit.n) < (0.75 if order.is_time else 1.25):
        return best
    allowed = [
        each._replace(p_value=max(each.p_value, _symptom(space, trial, total, correlation).p_value))
        for each, trial in zip(found, trials, strict=False)
    ]
    best = _most_telling(fit, allowed)
    return best._replace(may_be_drift=best.grade(within) not in WARNINGS)


def by_strength(fit: Fit) -> list[Term]:
    """The terms of one variable, the one with the largest t first."""
    terms = [term for term in fit.terms if term.shape != "interaction"]
    return sorted(terms, key=lambda term: -_strength(fit, term))


def _strength(fit: Fit, term: Term) -> float:
    columns = list(term.columns)
    t = np.abs(fit.coefficients[columns] / fit.rescaled.std_errors[columns])
    return float(np.fmax.reduce(t, initial=0.0))


def strongest_product(fit: Fit) -> tuple[str, ...]:
    """The labels of the two terms whose product the residuals follow most, if any has one."""
    space = ResidualSpace(fit.Q, fit.unit_residuals)
    found = [_symptom(space, each, 1) for each in _products(fit) if space.lacks(each.columns[:, 0])]
    return max(found, key=lambda each: each.size).pair if found else ()


def _most_telling(fit: Fit, found: list[Symptom]) -> Symptom:
    """The best description among the warnings, with the strongest evidence among them."""
    within = levels("linearity", fit)
    warnings = [each for each in found if each.grade(within) in WARNINGS]
    if not warnings:
        return min(found, key=lambda each: each.p_value)
    best = max(warnings, key=lambda each: each.size * _PREFERENCE.get(each.pattern, 1.0))
    return best._replace(p_value=min(each.p_value for each in warnings))


def _symptom(space: ResidualSpace, trial: _Trial, total: float, correlation: float = 0) -> Symptom:
    match = best_direction(space, trial.columns, correlation)
    pattern = "arch" if trial.pattern == "dip" and not match.follows_first else trial.pattern
    p = min(match.p_value * total / trial.weight, 1.0)
    return Symptom(pattern, p, match.share, match.share >= _LEAST_SHARE, trial.term, trial.pair)


def _weighted(fit: Fit, values: Floats) -> Floats:
    return (values if fit.weights is None else values * np.sqrt(fit.weights))[:, None]


def _bends(fit: Fit) -> Job[list[_Trial]]:
    centred = spans_constant(fit)
    ranked = [term for term in by_strength(fit) if _missing_powers(fit, term)]
    sources: list[tuple[Term | None, Floats, tuple[int, ...]]] = [
        (term, fit.X[:, term.columns[0]], _missing_powers(fit, term)) for term in ranked
    ]
    if len(fit.design.predictors) > 1:
        sources.append((None, fit.fitted, (2, 3)))
    # A few rows can show one plain bend at best, so little is spent on anything else.
    is_small = fit.df_residual < FEW_DF
    plain_weight = 40.0 if is_small else 6.0
    trials = []
    if not centred:
        trials.append(_Trial("origin", plain_weight, _weighted(fit, np.ones(fit.n))))
    for place, (term, values, exponents) in enumerate(sources):
        yield 0
        base = standardize(values) if centred else values / (np.abs(values).max() or 1.0)
        for exponent in exponents:
            columns = _weighted(fit, base**exponent)
            if exponent > 2:  # In a polynomial, the next degree is the plainest bend left.
                weight = plain_weight if len(exponents) == 1 else 1.0
                trials.append(_Trial("s-curve", weight, columns, term))
                continue
            leading = term and place < _STRONGEST_TERMS and fit.estimable[term.columns[0]]
            if term and leading and centred and base.any():
                columns = np.column_stack([columns, matching_curves(fit, term.columns[0])])
            weight = plain_weight if leading else 1.0
            if not term:  # The main plot must not be drowned by a long list of predictors.
                weight = max(plain_weight, sum(each.weight for each in trials))
            if is_small:
                weight *= max(_focus(fit, term), _LEAST_FOCUS)
            trials.append(_Trial("dip", weight, columns, term))
    return trials


def _focus(fit: Fit, term: Term | None) -> float:
    """A term's share of the squared t values. The fitted values get what the strongest leaves.

    A term that does little has little to bend, and one that does nearly all is the fitted values.
    The t values are independent of the residuals' direction, so the level of the test is kept.
    """
    squares = {each.label: _strength(fit, each) ** 2 + 1e-12 for each in fit.terms}
    total = sum(squares.values())
    return squares[term.label] / total if term else 1 - max(squares.values()) / total


def _missing_powers(fit: Fit, term: Term) -> tuple[int, ...]:
    """The square and cube of a numeric term, or the next degree of a polynomial."""
    if term.shape in ("factor", "interaction"):
        return ()
    if term.shape == "poly":
        return (len(term.columns) + 1,)
    shapes = [each.shape for each in fit.terms if each.sources == term.sources]
    if "plain" in shapes and "power" in shapes:
        return (shapes.count("power") + 2,) if term.shape == "plain" else ()
    return (2, 3)


def _products(fit: Fit) -> list[_Trial]:
    """Each product of the columns of two of the strongest terms."""
    strong = by_strength(fit)[:_STRONGEST_TERMS]
    terms = [term for term in fit.terms if any(term is each for each in strong)]
    trials = []
    for first, second in combinations(terms, 2):
        pairs = list(product(first.columns, second.columns))
        if first.sources != second.sources and len(pairs) <= 8:
            for i, j in pairs:
                column = _weighted(fit, standardize(fit.X[:, i]) * standardize(fit.X[:, j]))
                trials.append(_Trial("interaction", 2.0, column, None, (first.label, second.label)))
    return trials


def _cycles(fit: Fit, space: ResidualSpace) -> list[_Trial]:
    """A regular wave along the rows, if it fits much better than related errors would."""
    likeness = float(space.residuals[1:] @ space.residuals[:-1])
    if fit.df_residual < FEW_DF or likeness * sqrt(fit.n) < 2:
        return []
    wave = best_cycle(fit)[:, None]
    left = max(1 - best_direction(space, wave).share, 1e-300)
    if fit.df_residual * log((1 - likeness**2) / left) < _CYCLE_GAIN:
        return []
    return [_Trial("cycle", _CYCLE_WEIGHT / fit.n, wave)]


def _wave_checks(fit: Fit, can_bend: bool) -> list[Check]:
    checks = []
    with suppress(ModelError):
        repeats = lack_of_fit(fit)
        # A few chance repeats give a test with no power. With many groups, part of their share
        # of the squares is noise.
        if repeats.df[1] >= 5:
            checks.append(
                repeats._replace(share=repeats.share * (1 - 1 / max(repeats.statistic, 1)))
            )
    if can_bend:
        with suppress(ModelError):
            checks.append(waviness(fit, fit.fitted))
    return checks


def _leftover_autocorrelation(
    space: ResidualSpace, trials: list[_Trial], found: list[Symptom]
) -> float:
    """The lag-1 autocorrelation once the best trial's curve is taken out.

    Each smooth column fitted lowers the estimate by about (1 + r) / n, which is put back.
    """
    columns = trials[max(range(len(trials)), key=lambda index: found[index].size)].columns
    direction = best_direction(space, columns).direction
    rest = space.residuals - direction * (direction @ space.residuals)
    r = float(rest[1:] @ rest[:-1]) / max(float(rest @ rest), 1e-300)
    smooth = 1 + float(np.sum(space.Q[1:] * space.Q[:-1]))
    return min(r + (smooth * (1 + r) + 2 * r) / (len(rest) - smooth), 0.98)
