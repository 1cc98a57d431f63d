"""What a calibration says of itself: its summary, recoveries, weights, blank and limits."""

from dataclasses import replace
from math import isnan

import htpy as h

from olslab.app.browser.host import Event
from olslab.app.loop.page import Page
from olslab.app.loop.session import Action, Session
from olslab.app.model.state import State
from olslab.app.settings.views.predict import BLANK, LIMITS_FROM, MARGIN
from olslab.app.views.predict.unknowns import blanks_field, limits_or_why_not, typed_blanks
from olslab.app.widgets.controls import button, caution, control, controls, note
from olslab.app.widgets.tables import table
from olslab.arrays import mean_of
from olslab.data.columns import number_text
from olslab.data.wording import quote_name
from olslab.errors import ModelError
from olslab.explain.sentences.error_kinds import marked_classical
from olslab.explain.style.numbers import number
from olslab.explain.tables.anova import anova
from olslab.explain.tables.lab.standards import (
    recovery_table,
    summary_table,
    weightings_table,
)
from olslab.stats.formula.model_formula import formula_text
from olslab.stats.inference.anova_table import anova_table
from olslab.stats.lab.standards import blank_readings, recoveries, subtracts_blank, weightings


def summary(page: Page) -> h.Node:
    limits, why_not = limits_or_why_not(page)
    content = summary_table(page.fit, limits, page.level, page[MARGIN])
    content = marked_classical(content, page.errors, "These standard errors are")
    return table(page, "predict.summary", content), why_not and note(why_not)


def read_back(page: Page) -> h.Node:
    found = page.derived(recoveries, page.fit)
    return table(page, "predict.recovery", recovery_table(page.fit, found))


def lack_of_fit(page: Page) -> h.Node:
    found = page.derived(anova_table, page.fit, 1, page.errors)
    if found.lack_of_fit is None:
        return note("A test of lack of fit needs repeat readings that differ, at enough standards.")
    content = anova(page.fit, found, page.errors)._replace(caption="Lack of fit")
    return table(page, "predict.lack_of_fit", content)


def weights(page: Page) -> h.Node:
    choices, model = page.derived(weightings, page.fit), page.analysis.model
    buttons = [
        button(
            "model.weights",
            f"Use {each.name}" if each.weights else "Use no weights",
            each.weights,
            pressed=each.weights == model.weights and not model.sigma,
        )
        for each in choices
        if each.recoveries
    ]
    return [
        table(page, "predict.weightings", weightings_table(page.fit, choices)),
        page.is_live and controls(buttons),
    ]


def _blank(page: Page) -> float:
    """The typed blank, or else the mean of the blank readings."""
    readings = typed_blanks(page)
    readings = blank_readings(page.fit) if readings is None else readings
    if isnan(page[BLANK]) and len(readings):
        return float(number(mean_of(readings), 6))
    return page[BLANK]


def blank_and_limits(page: Page) -> h.Node:
    fit = page.fit
    limits = controls(control(page, LIMITS_FROM), control(page, blanks_field(page)))
    if subtracts_blank(fit):
        return limits, controls(button("predict.unblank", "Stop subtracting the blank"))
    if fit.design.response.shape != "plain":
        return limits
    try:
        blank = _blank(page)
    except ModelError as error:
        return limits, caution(str(error))
    usual = (
        None if isnan(blank) else BLANK.with_mark(page.state.data.conventions.decimal).write(blank)
    )
    return [
        limits,
        controls(control(page, BLANK, placeholder=usual), button("predict.subtract", "Subtract")),
        note(
            "It is taken from the standards and the unknowns alike, so give both as they were read."
        ),
    ]


def _with_response(page: Page, response: str) -> State:
    formula = page.fit.design.formula
    text = formula_text(response, formula.term_labels, formula.intercept)
    return replace(page.session.state, model=page.analysis.model._replace(formula=text))


def _subtract(session: Session, event: Event) -> State | None:
    page = session.page
    if page.fit.design.response.shape != "plain":
        return None
    if isnan(blank := _blank(page)):
        raise ModelError("Type the blank's reading first. No standard is at 0 to take it from.")
    sign, response = "+" if blank < 0 else "-", page.fit.design.response.label
    return _with_response(page, f"I({response} {sign} {number_text(abs(blank))})")


def _unblank(session: Session, event: Event) -> State:
    return _with_response(session.page, quote_name(session.page.fit.design.response.sources[0]))


ACTIONS: dict[str, Action] = {"predict.subtract": _subtract, "predict.unblank": _unblank}
