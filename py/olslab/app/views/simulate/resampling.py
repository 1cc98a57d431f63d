"""The bootstrap and the permutation test, for one coefficient of the current model."""

from functools import partial
from typing import cast

import htpy as h

from olslab.app.loop.page import Page
from olslab.app.loop.sections import Section, Slides
from olslab.app.settings.kinds import Choice
from olslab.app.settings.views.simulate import ACTIVITY, SIDE, TERM, TRIED
from olslab.app.views.simulate.runs import headline, run, waiting
from olslab.app.widgets.controls import caution, control, controls, note
from olslab.app.widgets.plots import plot
from olslab.app.widgets.tables import table
from olslab.explain.sentences import resampling as words
from olslab.explain.sentences.error_kinds import marked_classical
from olslab.explain.sentences.known_errors import RESAMPLED_BY_SCATTER
from olslab.figures.plots.simulation import resampling_plots as plots
from olslab.stats.inference.coefficients import Alternative
from olslab.stats.simulation.batches import column_of
from olslab.stats.simulation.bootstrap import bootstrap_job
from olslab.stats.simulation.permutation import permutation_job
from olslab.stats.simulation.pictures import SlopePoints, slope_points

_OPENING_WORK = 300_000_000


def _term(page: Page) -> Choice[str]:
    fit = page.fit
    return TERM.among(fit.displayed(fit.estimable_names), fit.names[column_of(fit, None)])


def _opening_count(page: Page) -> int:
    """1,000 draws, or with much data as many as take a moment."""
    work = page.fit.n * (page.fit.rank + 3) ** 2
    return next((count for count in (1000, 100, 10) if count * work <= _OPENING_WORK), 1)


def _adjustment(points: SlopePoints) -> h.Node:
    return points.adjusted and note(
        "In the scatter plot the model’s other terms are taken out of both axes (an added-variable "
        "plot), so that the slope of a line is this coefficient."
    )


def _by_scatter(page: Page) -> h.Node:
    return page.fit.has_known_errors and caution(RESAMPLED_BY_SCATTER)


def _bootstrap(page: Page) -> h.Node:
    term, level, usual = _term(page), page.level, _opening_count(page)
    subject = page.fit, page[term]
    result, buttons = run(page, "bootstrap", "resample", bootstrap_job, *subject, usual=usual)
    settings = controls(control(page, term))
    if result is None:
        return settings, buttons, waiting("resample")
    points = page.derived(slope_points, page.fit, result.column)
    latest = page.derived(plots.resample_plot, result, points)
    pictures = [
        settings,
        buttons,
        headline(page, words.bootstrap_headline(result, level, page.digits)),
        h.p(".notice")[words.bootstrap_notice(result)],
        [caution(text) for text in words.bootstrap_cautions(result)],
        _by_scatter(page),
        h.div(".grid")[
            plot(page, "simulate.resample", latest, size="small"),
            plot(page, "simulate.estimates", plots.bootstrap_plot(result, level), size="small"),
        ],
        _adjustment(points),
    ]
    intervals = words.bootstrap_table(result, level)
    intervals = marked_classical(intervals, page.errors, "The usual formula is")
    return Slides([pictures, table(page, "simulate.bootstrap.table", intervals)])


def _permutation(page: Page) -> h.Node:
    term, sides = _term(page), SIDE.among(cast(dict[str, str], words.SIDES))
    side, usual, subject = (
        cast(Alternative, page[sides]),
        _opening_count(page),
        (page.fit, page[term]),
    )
    test, buttons = run(page, "permutation", "shuffle", permutation_job, *subject, usual=usual)
    settings = controls(control(page, term), control(page, sides))
    if test is None:
        return settings, buttons, waiting("shuffle")
    points = page.derived(slope_points, page.fit, test.column)
    latest = page.needed("Drawing", plots.shuffle_plot, test, points)
    pictures = [
        settings,
        buttons,
        headline(page, words.permutation_headline(test, side)),
        h.p(".notice")[words.permutation_notice(test)],
        [caution(text) for text in words.permutation_cautions(test)],
        _by_scatter(page),
        h.div(".grid")[
            plot(page, "simulate.shuffle", latest, size="small"),
            plot(page, "simulate.chance", plots.permutation_plot(test, side), size="small"),
        ],
        _adjustment(points),
    ]
    tests = marked_classical(
        words.permutation_table(test, side), page.errors, "The usual t test is"
    )
    return Slides([pictures, table(page, "simulate.permutation.table", tests)])


def _was_run(name: str, page: Page) -> bool:
    return page[TRIED.of(name)] or page[ACTIVITY.among([name])] == name


BOOTSTRAP, PERMUTATION = (
    Section(name, title, build, depth="second course", reported=partial(_was_run, name))
    for name, title, build in (
        ("bootstrap", "Bootstrap", _bootstrap),
        ("permutation", "Permutation test", _permutation),
    )
)
