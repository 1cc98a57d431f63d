"""The whole diagnosis of a fit, as records. docs/diagnostics.md gives the measured error rates.

Outliers come first, because they both mimic and hide every other pattern. Unless another model
accounts for them, the rest is judged without them. A curve then distorts the spread, and either
distorts the shape, so only the first of those three gets remedies.
"""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from olslab.errors import ModelError
from olslab.jobs import Job, at_once, finish, stretch
from olslab.stats.checks.result import require_scatter
from olslab.stats.diagnosis.candidates import Alternative, for_curve, for_errors, for_omitted_group
from olslab.stats.diagnosis.collinearity import Overlap, overlap
from olslab.stats.diagnosis.grades import (
    FEW_DF,
    USUAL_LEVEL,
    WARNINGS,
    Grade,
    Symptom,
    Tested,
    has_power,
    levels,
)
from olslab.stats.diagnosis.named_tests import NamedTest, named_tests
from olslab.stats.diagnosis.remedies import Offers, Screen, fits_better, offers, try_each
from olslab.stats.diagnosis.signs.heteroscedasticity import spread_symptom
from olslab.stats.diagnosis.signs.independence import Independence, independence
from olslab.stats.diagnosis.signs.linearity import curve_symptom
from olslab.stats.diagnosis.signs.normality import shape_symptom, visible_step
from olslab.stats.diagnosis.signs.resolution import has_two_values
from olslab.stats.diagnosis.signs.row_order import row_order
from olslab.stats.diagnosis.subsets import SCREENED_ROWS, screened
from olslab.stats.diagnosis.unusual_rows import UnusualRows, unusual_rows
from olslab.stats.fit import Fit

Obstacle = Literal["only-groups", "two-values", "few-rows", "rest-exact", "other"]

_WIDE_FAN = 3.0


class Untested(NamedTuple):
    """Why a topic could not be judged. The `reason` goes with the obstacle "other"."""

    topic: Tested
    obstacle: Obstacle
    reason: str = ""


class Assessment(NamedTuple):
    """The strongest `symptom` against one assumption, and how sure it is."""

    topic: Tested
    grade: Grade
    symptom: Symptom
    offers: Offers = Offers()
    after: Tested | None = None
    """An earlier topic whose pattern could cause this one."""
    significant: NamedTest | None = None
    """Where there is no warning, a named test that has p below 0.05 when taken alone."""
    too_few: bool = False
    """Whether a plain pattern would often go unseen in so few rows."""


class Diagnosis(NamedTuple):
    """`assumptions` are linearity, spread and normality, as judged on `judged_rows` rows."""

    assumptions: tuple[Assessment | Untested, ...]
    independence: Independence
    rows: UnusualRows
    overlap: Overlap | None
    judged_rows: int
    sampled: bool
    step: float
    """The step in which the response is recorded, if that makes stairs in the residuals."""


def diagnose(fit: Fit) -> Job[Diagnosis]:
    """Raises ModelError, saying why, for a fit that has too few residuals to examine."""
    require_scatter(fit, 2)
    rows = yield from unusual_rows(fit, 0.1)
    yield 0.25
    sample = screened(fit, np.searchsorted(fit.rows, rows.outliers) if rows.stand_apart else None)
    order, sampled = row_order(fit), fit.n > SCREENED_ROWS
    screens: dict[Tested, Screen] = {
        "linearity": partial(curve_symptom, order=order),
        "spread": at_once(spread_symptom),
        "normality": at_once(shape_symptom),
    }
    found: list[Assessment | Untested] = []
    warned: list[Assessment] = []
    for index, (topic, screen) in enumerate(screens.items()):
        yield (done := 0.3 + 0.2 * index)
        result = yield from stretch(_assess(topic, screen, fit, sample, rows), done, done)
        if isinstance(result, Assessment):
            result = yield from stretch(_in_context(result, fit, warned), done, done)
            if result.grade in WARNINGS:
                if not warned:
                    remedies = yield from _offers(result, screen, fit, sample, done)
                    result = result._replace(offers=remedies)
                warned.append(result)
        found.append(result)
    yield 0.9
    curve = found[0] if isinstance(found[0], Assessment) else None
    judging = independence(
        sample if rows.stand_apart and not sampled and not sample.is_perfect else fit,
        order,
        curved=bool(curve and curve.grade in WARNINGS) or has_two_values(fit.y),
        drifting=bool(curve and curve.symptom.may_be_drift),
    )
    serial = yield from stretch(judging, 0.9, 0.9)
    rows = rows._replace(beside_pattern=any(each.grade == "clear" for each in warned))
    offered = any(each.offers.alternatives for each in warned)
    trial = None if offered or rows.is_far else rows.rival
    if trial and finish(fits_better(fit, fit, trial)):
        rows = rows._replace(remedies=(trial.alternative,))
    collinearity = overlap(fit) if len(fit.terms) > 1 else None
    return Diagnosis(
        tuple(found), serial, rows, collinearity, sample.n, sampled, visible_step(sample)
    )


def _assess(
    topic: Tested, screen: Screen, fit: Fit, sample: Fit, rows: UnusualRows
) -> Job[Assessment | Untested]:
    if topic == "linearity" and len(fit.terms) == 1 and fit.terms[0].shape == "factor":
        return Untested(topic, "only-groups")
    if has_two_values(fit.y):
        return Untested(topic, "two-values")
    if sample.is_perfect:
        return Untested(topic, "rest-exact")
    if sample.df_residual < (2 if topic == "linearity" else FEW_DF):
        return Untested(topic, "few-rows")
    try:
        symptom = yield from screen(sample)
    except ModelError as error:
        return Untested(topic, "other", str(error))
    # The fitted values are then the one predictor, on another scale.
    if fit.rank <= 2 and symptom.pattern != "groups":
        symptom = symptom._replace(term=None)
    grade = symptom.grade(levels(topic, sample))
    if grade != "clear" and _outliers_show(topic, symptom, rows):
        grade = rows.grade
        symptom = symptom._replace(p_value=min(symptom.p_value, rows.p_value))
    too_few = topic == "linearity" and not has_power(topic, sample)
    return Assessment(topic, grade, symptom, too_few=too_few)


def _outliers_show(topic: Tested, symptom: Symptom, rows: UnusualRows) -> bool:
    """Outliers from the model that a far closer curve, or a wider scatter, accounts for show that.

    Where a few rows carry the pattern, as with doubling x, the topic's own test has little power.
    """
    if rows.wide_group:
        return topic == "spread" and symptom.pattern == "groups"
    if not (rows.rival and rows.is_explained):
        return False
    other, is_closer = rows.rival.alternative, rows.rival.error_ratio < 0.5
    if topic == "linearity":
        return other.changes_shape and is_closer and not symptom.may_be_drift
    evens = bool(other.weights) or (other.changes_response and not is_closer)
    return topic == "spread" and evens and symptom.pattern == "widens" and symptom.size >= _WIDE_FAN


def _in_context(result: Assessment, fit: Fit, warned: list[Assessment]) -> Job[Assessment]:
    """Note an earlier pattern that could cause this one, and any named test that disagrees."""
    result = result._replace(after=warned[0].topic if warned else None)
    if result.grade in WARNINGS or fit.n > SCREENED_ROWS:
        return result
    tests = yield from named_tests(fit, result.topic)
    low = next((each for each in tests if each.check and each.check.p_value < USUAL_LEVEL), None)
    grade = "borderline" if low and result.grade == "nothing" else result.grade
    return result._replace(grade=grade, significant=low)


def _offers(result: Assessment, screen: Screen, fit: Fit, sample: Fit, done: float) -> Job[Offers]:
    candidates: Iterable[Alternative]
    if result.topic == "linearity":
        candidates = for_curve(fit, sample, result.symptom.term)
    else:
        candidates = chain(for_errors(fit, result.symptom), for_omitted_group(fit, sample))
    trials = yield from try_each(sample, candidates, done)
    return (yield from offers(fit, sample, trials, result.topic, screen, done))
