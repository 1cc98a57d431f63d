"""The Fit view's numbers, and what they say."""

from itertools import accumulate

import htpy as h

from olslab.app.loop.page import Page
from olslab.app.loop.sections import Section, Slides, always, in_slides, never
from olslab.app.settings.kinds import Choice
from olslab.app.settings.views.fit import TERM
from olslab.app.views.fit.plots import has_several
from olslab.app.widgets.controls import note
from olslab.app.widgets.memory import box, layout
from olslab.app.widgets.prose import equation_line, figures_line, paragraphs
from olslab.app.widgets.table_markup import LineChoice
from olslab.app.widgets.tables import table
from olslab.explain.sentences.equation import equation, equation_unlogged
from olslab.explain.sentences.interpretation import coefficient_remark, fit_remarks, interpretation
from olslab.explain.tables import fit as fit_tables
from olslab.stats.inference.coefficients import coefficient_table
from olslab.stats.meaning.coefficients import subjects
from olslab.stats.meaning.straight_line import Line, straight_line

_MOST_REMARKS, _MOST_CHARACTERS = 3, 550
"""What the room beside a plot holds of sentences on coefficients."""
_LONGEST_HEADLINE = 90
_ROWS_BESIDE_MORE = 7
"""Coefficients that leave room on their slide for another table."""


def _equations(page: Page) -> h.Node:
    fitted, unlogged = equation(page.fit, page.digits), equation_unlogged(page.fit, page.digits)
    style = "long" if len(page.fit.names) > 3 else ""
    return box(
        "",
        equation_line(fitted, "long" if fitted.note else style),
        unlogged and equation_line(unlogged, "long"),
        fitted.note and note(fitted.note),
    )


def _has_long_equation(page: Page) -> bool:
    return len(page.fit.names) > 2 and len(str(equation(page.fit))) > _LONGEST_HEADLINE


@layout
def _headline(equations: h.Node, figures: h.Node) -> h.Element:
    return h.div("#headline", data_announce=True)[equations, " ", figures]


def headline(page: Page) -> h.Node:
    return _headline(
        not _has_long_equation(page) and _equations(page),
        figures_line(fit_tables.headline_figures(page.fit, page.errors), page.style),
    )


def _remarks_in_sight(page: Page) -> int:
    if (count := min(len(subjects(page.fit)), _MOST_REMARKS)) < 2:
        return 1
    remarks = page.derived(interpretation, page.fit, page.level, page.errors, count)[:count]
    lengths = accumulate(len(each.text) for each in remarks)
    return max(sum(length <= _MOST_CHARACTERS for length in lengths), 1)


def _remarks_out_of_sight(page: Page) -> int:
    return max(len(subjects(page.fit)) - _remarks_in_sight(page), 0)


def _terms(page: Page) -> Choice[str]:
    names = page.fit.names
    return TERM.among(names, names[min(page.fit.intercept, len(names) - 1)])


def words(page: Page) -> h.Node:
    """Beside one plot, the first few sentences. Under a table, that of the chosen line."""
    fit, level, errors = page.fit, page.level, page.errors
    if page.is_first_course_line:
        from olslab.app.views.fit.textbook import line_and_scatter

        return box("#words", line_and_scatter(page))
    if has_several(page):
        column = fit.names.index(page[_terms(page)])
        chosen = page.derived(coefficient_remark, fit, column, level, errors)
        return box("#words.chosen", paragraphs([chosen, *fit_remarks(fit)], announce_first=True))
    in_sight = _remarks_in_sight(page)
    said = paragraphs(page.derived(interpretation, fit, level, errors, in_sight))
    if unsaid := _remarks_out_of_sight(page):
        said.insert(in_sight, note(f"“{ALL_WORDS.title}”, below, has {unsaid:,} more."))
    return box("#words", said)


def _all_words(page: Page) -> list[h.Node]:
    fit = page.fit
    return paragraphs(page.derived(interpretation, fit, page.level, page.errors, len(fit.names)))


def coefficients(page: Page) -> h.Node:
    fit, level, errors = page.fit, page.level, page.errors
    content = page.derived(fit_tables.coefficients, fit, level, errors)
    if not has_several(page):
        return table(page, "fit.coefficients", content)
    rows = page.derived(coefficient_table, fit, level, errors)
    bars = [(row.estimate, *row[-2:]) for row in rows]
    choice = LineChoice(TERM.name, fit.names, page[_terms(page)], "chosen")
    return table(page, "fit.coefficients", content, choice=choice, bars=bars)


def overall(page: Page) -> h.Node:
    return table(page, "fit.overall", fit_tables.overall(page.fit, page.errors))


def _estimates(page: Page) -> h.Node:
    tables = [coefficients(page), not page.is_first_course and overall(page)]
    return Slides(tables) if len(page.fit.names) > _ROWS_BESIDE_MORE else tables


def _line(page: Page) -> Line | None:
    return page.derived(straight_line, page.fit)


def _closeness(page: Page) -> h.Node:
    from olslab.app.views.fit.textbook import closeness

    return closeness(page)


def _written_test(page: Page) -> h.Node:
    from olslab.app.views.fit.textbook import written_test

    return written_test(page)


def _whole_write_up(page: Page) -> h.Node:
    from olslab.app.views.fit.textbook import whole_write_up

    return whole_write_up(page)


def _is_written_up(page: Page) -> bool:
    return page.is_first_course_line


def _meaning(page: Page) -> h.Node:
    return (
        words(page)
        if page.is_live or page.is_first_course_line
        else in_slides(_all_words(page), 5, "remarks")
    )


ESTIMATES = Section("estimates", "Estimates", _estimates, depth="first course", reported=always)
MEANING = Section("meaning", "What the fit says", _meaning, depth="first course", reported=always)
EQUATION = Section(
    "equation",
    "The equation",
    _equations,
    depth="first course",
    applies=_has_long_equation,
    folded=True,
    reported=never,
)
ALL_WORDS = Section(
    "words",
    "Every coefficient in words",
    _all_words,
    depth="second course",
    applies=lambda page: has_several(page) or _remarks_out_of_sight(page) > 0,
    folded=True,
    reported=never,
)
WRITE_UP = (
    Section(
        "closeness",
        "What r, R², s and a residual mean",
        _closeness,
        depth="first course",
        applies=_is_written_up,
        folded=True,
        reported=always,
    ),
    Section(
        "slope_test",
        "Test of the slope",
        _written_test,
        depth="first course",
        applies=_is_written_up,
        folded=True,
    ),
    Section(
        "textbook",
        "In a textbook's words, with the test of the slope",
        _whole_write_up,
        depth="second course",
        applies=lambda page: _line(page) is not None,
        folded=True,
    ),
)
