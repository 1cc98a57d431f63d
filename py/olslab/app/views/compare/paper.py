"""The compared models as tables for a paper."""

import htpy as h

from olslab.app.derived.comparing import compared
from olslab.app.loop.page import Page
from olslab.app.loop.sections import Slides
from olslab.app.settings.views.compare import CURRENT, DECIMALS, LAYOUT, NAME
from olslab.app.widgets.controls import control, controls, note
from olslab.app.widgets.tables import table
from olslab.data.wording import shorten
from olslab.explain.tables.paper import apa_fit_table, apa_table, descriptives_table, journal_table


def paper(page: Page) -> h.Node:
    found = compared(page)
    if found is None or not found.fits:
        return None
    usual = [f"Model {number}" for number in range(1, len(found.fits) + 1)]
    fields = [
        NAME.of(label, "Name of the current model" if label == CURRENT else "")
        for label in found.fits
    ]
    names = [shorten(page[field], 60) or name for field, name in zip(fields, usual, strict=True)]
    models = names, list(found.fits.values())
    if page[LAYOUT] == "apa":
        tables = {
            "apa": page.derived(apa_table, *models, page.level, page.errors),
            "blocks": page.derived(apa_fit_table, *models, page.errors),
        }
    else:
        tables = {"journal": page.derived(journal_table, *models, page.errors)}
    if described := page.needed("Finding the correlations", descriptives_table, models[1]):
        tables["described"] = described
    decimals = int(page[DECIMALS]) if page[DECIMALS] else None
    shown = [
        table(page, f"compare.{name}", content._replace(decimals=decimals))
        for name, content in tables.items()
    ]
    if not page.is_live:
        return Slides(shown)
    return [
        controls(
            control(page, LAYOUT),
            control(page, DECIMALS),
            [control(page, f, placeholder=name) for f, name in zip(fields, usual, strict=True)],
        ),
        shown,
        note(
            "Copy gives a table for Word, LaTeX or Markdown. Each pinned model is included, and a "
            "column's label and unit are set in Data."
        ),
    ]
