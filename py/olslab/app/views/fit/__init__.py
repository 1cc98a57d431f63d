"""Fit, in the shape of the model: led by one large plot, or by the table of coefficients."""

import htpy as h

from olslab.app.loop.page import Page
from olslab.app.loop.sections import Section
from olslab.app.views.fit import editing, lab_sections
from olslab.app.views.fit.details import ANOVA_TABLE, FITTED, PRINTOUT, TESTS, WORK
from olslab.app.views.fit.estimates import (
    ALL_WORDS,
    EQUATION,
    ESTIMATES,
    MEANING,
    WRITE_UP,
    coefficients,
    headline,
    overall,
    words,
)
from olslab.app.views.fit.group_sections import LINES, MEANS, SLOPES
from olslab.app.views.fit.lab_sections import GOODNESS, RESULT, RESULT_WORK
from olslab.app.views.fit.plots import EFFECTS, LARGE_PLOT, PLANE, PLOT, edited_plot, stands_alone
from olslab.app.widgets.controls import present, sections
from olslab.app.widgets.memory import box, remembered

ACTIONS = {**editing.ACTIONS, **lab_sections.ACTIONS}
_READING = (SLOPES, MEANS, LARGE_PLOT, EQUATION, ALL_WORDS, *WRITE_UP)
_TESTING = (ANOVA_TABLE, TESTS, RESULT, RESULT_WORK)
_CHECKING = (FITTED, PRINTOUT, WORK)
_LEADING = (PLOT, LINES, ESTIMATES, GOODNESS, MEANING, PLANE, EFFECTS)
SECTIONS = (*_LEADING, *_READING, *_TESTING, *_CHECKING)


def _led_by_plot(page: Page) -> h.Node:
    return box(
        ".split",
        box("", sections(page, PLOT)),
        sections(page, LINES),
        box(".beside", sections(page, MEANING)),
        box("", sections(page, ESTIMATES)),
    )


def _led_by_table(page: Page) -> h.Node:
    return [
        box(".leading", coefficients(page), sections(page, MEANING)),
        sections(page, PLANE, EFFECTS),
        box(".leading", not page.is_first_course and overall(page)),
    ]


def _shelf(page: Page, purpose: str, *folded: Section) -> h.Node:
    """Folded sections under what they are for, so that a long list can be skimmed."""
    offered = present(sections(page, *folded))
    return offered and _under(purpose, *offered)


@remembered
def _under(purpose: str, *offered: h.Node) -> h.Element:
    return h.div(".shelf")[h.p(".purpose")[purpose], offered]


def render(page: Page) -> h.Node:
    is_led_by_plot = stands_alone(page)
    return [
        headline(page),
        _led_by_plot(page) if is_led_by_plot else _led_by_table(page),
        sections(page, GOODNESS),
        _shelf(page, "Interpret", *[EFFECTS] * is_led_by_plot, *_READING),
        _shelf(page, "Test, derive", *_TESTING),
        _shelf(page, "Check", *_CHECKING),
    ]


def follow(page: Page) -> list[h.Node]:
    """What moves while a point is dragged."""
    moving = [edited_plot(page), headline(page), words(page), coefficients(page)]
    return moving if page.is_first_course else [*moving, overall(page)]
