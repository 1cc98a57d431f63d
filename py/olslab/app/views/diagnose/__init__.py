"""The Diagnose view: each assumption beside its plot, with the depth folded away below."""

import htpy as h

from olslab.app.loop.page import Page
from olslab.app.loop.sections import Section, always
from olslab.app.views.diagnose.cards import cards
from olslab.app.views.diagnose.further_checks import MORE_PLOTS, MORE_TABLES
from olslab.app.views.diagnose.influence import influence_section
from olslab.app.views.diagnose.remedies import ACTIONS
from olslab.app.widgets.controls import caution, note, sections
from olslab.explain.sentences.known_errors import BY_SCATTER
from olslab.stats.checks.result import require_scatter
from olslab.stats.fit import Fit

__all__ = ["ACTIONS", "SECTIONS", "render"]


def _findings(page: Page) -> h.Node:
    if page.fit.undefined:
        return caution(f"There are no residuals to examine. {page.fit.undefined}")
    require_scatter(page.fit, 2)
    if page.fit.has_known_errors:
        return note(BY_SCATTER), cards(page)
    return cards(page)


SECTIONS = (
    Section("findings", "Diagnostics", _findings, depth="first course", reported=always),
    *MORE_PLOTS,
    Section(
        "influence", "Influence of each row", influence_section, depth="second course", folded=True
    ),
    *MORE_TABLES,
)


def render(page: Page) -> h.Node:
    # Nearly every section uses them, and the fit keeps them.
    page.needed("Finding the leverages", Fit.leverage_job, page.fit)
    return sections(page, *(SECTIONS[:1] if page.fit.undefined else SECTIONS))
