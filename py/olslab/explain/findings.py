"""A short diagnosis of a fit in plain words: the four assumptions, unusual rows and collinearity.

docs/diagnostics.md lists the thresholds.
"""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from olslab.data.wording import listing
from olslab.errors import ModelError
from olslab.explain.finding import Finding, Remedy, Topic
from olslab.explain.numbers import number, p_phrase
from olslab.explain.patterns import headline, pattern_clause, remedy
from olslab.explain.unusual_rows import rows_finding
from olslab.jobs import Job, finish
from olslab.stats.checks.autocorrelation import durbin_watson, durbin_watson_statistic
from olslab.stats.checks.collinearity import variance_inflation
from olslab.stats.checks.result import require_scatter
from olslab.stats.compare import refit
from olslab.stats.fit import Fit
from olslab.stats.formula import formula_text
from olslab.stats.remedies import Screen, alternatives
from olslab.stats.row_order import row_order
from olslab.stats.symptoms import (
    CLEAR_P,
    FAINT_P,
    Symptom,
    curve_symptom,
    on_rows,
    screened,
    shape_symptom,
    spread_symptom,
)


class _Assumption(NamedTuple):
    topic: Topic
    screen: Screen
    quiet_headline: str
    quiet_text: str
    consequence: str


_SCREENED = (
    _Assumption(
        "linearity",
        curve_symptom,
        "No clear curve",
        "The residuals bend no more than chance often makes them.",
        "Predictions will be off in a regular way.",
    ),
    _Assumption(
        "spread",
        spread_symptom,
        "No clear change in scatter",
        "The size of the residuals changes no more than chance often makes it.",
        "The estimates are still usable, but their standard errors and intervals may mislead.",
    ),
    _Assumption(
        "normality",
        shape_symptom,
        "No clear departure",
        "The residuals are about as close to the line as normal errors would be.",
        "That matters most for prediction intervals, and for tests on few rows.",
    ),
)
_COLLECTION = (
    "Ask how the data were collected: repeated measurements of one subject, clusters such as "
    "classes or sites, and series in time or space all tend to give related errors."
)


def findings(fit: Fit) -> tuple[Finding, ...]:
    """Linearity, spread, normality, independence, rows and, with several terms, collinearity.

    Raises ModelError, saying why, for a fit that has too few residuals to examine.
    """
    return finish(findings_job(fit))


def findings_job(fit: Fit) -> Job[tuple[Finding, ...]]:
    """`findings` in slices."""
    require_scatter(fit, 2)
    sample = screened(fit)
    yield 0.1
    rows = rows_finding(fit)
    suspect = rows.rows[0] if rows.verdict == "warning" else None
    found: list[Finding] = []
    for index, assumption in enumerate(_SCREENED):
        yield (done := 0.3 + 0.2 * index)
        finding = _screen(assumption, sample, suspect)
        if finding.verdict == "warning" and not finding.rows:
            # A curve distorts the spread, and either distorts the shape.
            if earlier := [each for each in found if each.verdict == "warning" and not each.rows]:
                cause = "curve" if earlier[0].topic == "linearity" else "uneven scatter"
                finding = finding._replace(text=f"{finding.text} Deal with the {cause} first.")
            else:
                offers = yield from alternatives(fit, sample, assumption.screen, done)
                finding = finding._replace(remedies=tuple(map(remedy, offers)))
        if sample is not fit:
            finding = finding._replace(text=f"{finding.text} Judged on {sample.n:,} random rows.")
        found.append(finding)
    yield 0.9
    if rows.verdict == "warning" and any(each.remedies for each in found):
        text = (
            f"{rows.text} Try a change suggested above first: rows often stand out less after it."
        )
        rows = rows._replace(text=text)
    found += [_independence(fit, curved=found[0].verdict == "warning"), rows]
    return (*found, _collinearity(fit)) if len(fit.terms) > 1 else tuple(found)


def _screen(assumption: _Assumption, fit: Fit, suspect: int | None) -> Finding:
    topic = assumption.topic
    if topic == "linearity" and len(fit.terms) == 1 and fit.terms[0].shape == "factor":
        text = "The model fits a separate mean to each group, so it has no line that could bend."
        return Finding(topic, "quiet", "Nothing to check", text)
    if topic == "normality" and ((fit.y == fit.y.min()) | (fit.y == fit.y.max())).all():
        text = (
            f"{fit.design.response.label} takes only two values, so its errors cannot be normal. "
            "Logistic regression is the usual model for such a response."
        )
        return Finding(topic, "unknown", "The response has two values", text)
    try:
        symptom = assumption.screen(fit)
    except ModelError as error:
        return Finding(topic, "unknown", "These data cannot show it", str(error))
    if fit.rank <= 2:  # The fitted values are then the one predictor, on another scale.
        symptom = symptom._replace(term=None)
    evidence = p_phrase(symptom.p_value)
    if not symptom.is_clear:
        return Finding(
            topic, "quiet", assumption.quiet_headline, _quiet_text(assumption, symptom, fit)
        )
    if suspect is not None and _rests_on(suspect, assumption.screen, fit):
        text = (
            f"The plot departs from what is expected ({evidence}), but shows nothing clear once "
            f"row {suspect + 1} is set aside."
        )
        return Finding(topic, "warning", f"Row {suspect + 1} stands apart", text, rows=(suspect,))
    text = f"{pattern_clause(symptom)} ({evidence}). {assumption.consequence}"
    against = symptom.term.sources[0] if symptom.term and len(symptom.term.sources) == 1 else ""
    return Finding(topic, "warning", headline(symptom), text, against=against)


def _quiet_text(assumption: _Assumption, symptom: Symptom, fit: Fit) -> str:
    evidence = p_phrase(symptom.p_value)
    if symptom.p_value >= FAINT_P:
        caution = f" With {fit.n} rows, only a strong pattern would show." if fit.n < 30 else ""
        return assumption.quiet_text + caution
    if not symptom.large:
        return f"A test detects a departure ({evidence}), but it is too slight to matter much."
    clause = pattern_clause(symptom)
    return f"There is a hint, which could be chance ({evidence}). {clause}."


def _rests_on(row: int, screen: Screen, fit: Fit) -> bool:
    """Whether the symptom goes when one row of the table does."""
    others = on_rows(fit, np.flatnonzero(fit.rows != row))
    with suppress(ModelError):
        return not screen(others).is_clear
    return others.is_perfect


def _independence(fit: Fit, curved: bool) -> Finding:
    """Row order is evidence only if it may be the order of collection."""
    order = row_order(fit)
    if order.sorted_by and not order.is_time:
        seen = f"The rows are sorted by {order.sorted_by}, so a pattern along them is no evidence."
        return Finding("independence", "unknown", "Depends on the study", f"{_COLLECTION} {seen}")
    d = durbin_watson_statistic(fit)
    p = durbin_watson(fit).p_value if d < 1.7 else 1.0
    evidence = f"Durbin-Watson {number(d, 3)}, {p_phrase(p)}"
    alike = p < (CLEAR_P if order.is_time else CLEAR_P / 10)
    if alike and not curved:
        premise = (
            f"The rows follow {order.sorted_by}, so this suggests"
            if order.is_time
            else "If the rows are in the order of collection, this suggests"
        )
        text = (
            f"Neighbouring rows have similar residuals ({evidence}). {premise} related errors "
            "(autocorrelation) or a missing predictor. Intervals are then likely to be too "
            "narrow, and p-values too small."
        )
        return Finding("independence", "warning", "Neighbouring rows are alike", text)
    if alike:
        seen = f"Neighbouring residuals are alike ({evidence}), but the curve alone could do that."
    else:
        seen = "In row order, there is no strong sign that neighbouring residuals are alike."
    return Finding("independence", "unknown", "Depends on the study", f"{_COLLECTION} {seen}")


def _collinearity(fit: Fit) -> Finding:
    if not fit.estimable.all():
        names = listing(fit.aliased_names)
        text = f"The other columns determine {names} exactly, so no separate estimate exists."
        empty = [term.label for term in fit.terms if not fit.estimable[list(term.columns)].any()]
        return Finding("collinearity", "warning", "A column is redundant", text, _drop(fit, empty))
    # A column overlaps its own powers and products by construction, and that does no harm.
    uses = Counter(name for term in fit.terms for name in term.sources)
    own = {term.label for term in fit.terms if any(uses[name] > 1 for name in term.sources)}
    centred = _with_intercept(fit)
    ranked = sorted(variance_inflation(centred), key=lambda each: -each.widening)
    separate = [each for each in ranked if each.term not in own]
    worst = (separate or ranked)[0]
    name = "VIF" if worst.df == 1 else "GVIF per column"
    widening = "about" if worst.widening < 1.05 else f"{number(worst.widening, 2)} times"
    measure = (
        f"The most affected interval, for {worst.term}, is {widening} as wide as with "
        f"unrelated predictors ({name} {number(worst.widening**2, 3)}; above 10 is large)."
    )
    if centred is not fit:
        measure += " That is for the same model written with an intercept."
    if not separate:
        text = f"{measure} Terms built from the same column overlap by design, which does no harm."
        return Finding("collinearity", "quiet", "Overlap by design", text)
    if worst.widening**2 <= 10:
        verdict = "Some overlap" if worst.widening**2 > 5 else "Little overlap"
        return Finding("collinearity", "quiet", verdict, measure)
    text = (
        f"{measure} Single coefficients are unstable, though predictions within the data are not."
    )
    return Finding("collinearity", "warning", "Predictors overlap", text, _drop(fit, [worst.term]))


def _with_intercept(fit: Fit) -> Fit:
    """In y ~ 0 + g + x the groups hold the intercept, and x's mean would count as overlap."""
    if fit.intercept or all(term.shape != "factor" for term in fit.terms):
        return fit
    formula = fit.design.formula
    return refit(fit, formula_text(formula.response_label, formula.term_labels))


def _drop(fit: Fit, labels: list[str]) -> tuple[Remedy, ...]:
    if not labels:
        return ()
    kept = [term.label for term in fit.terms if term.label not in labels]
    formula = formula_text(fit.design.response.label, kept, fit.intercept)
    return (Remedy(f"Remove {listing(labels)}", formula=formula),)
