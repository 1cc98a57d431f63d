"""Dropping or adding one term."""

from collections.abc import Sequence
from math import isnan

import htpy as h

from olslab.app.loop.page import Page
from olslab.app.settings.views.compare import SORT
from olslab.app.widgets.controls import button, note
from olslab.app.widgets.sorting import sortable_table
from olslab.explain.sentences.error_kinds import marked_classical
from olslab.explain.style.numbers import decimals
from olslab.explain.tables.comparison import changes_table
from olslab.jobs import Job, stretch
from olslab.stats.fit import Fit
from olslab.stats.formula.model_formula import formula_text
from olslab.stats.inference.coefficients import summarise
from olslab.stats.selection.compare import Change, add_term, candidate_terms, drop1


def _add_each(fit: Fit) -> Job[list[Change]]:
    terms, changes = candidate_terms(fit), []
    for index, term in enumerate(terms):
        yield index / len(terms)
        part = index / len(terms), (index + 1) / len(terms)
        changes.append((yield from stretch(add_term(fit, term), *part)))
    return changes


def _toggle(fit: Fit, labels: Sequence[str], verb: str, change: Change) -> h.Node:
    formula = fit.design.formula
    terms = [label for label in labels if label != change.term]
    terms += [change.term] * (verb == "Add")
    text = formula_text(formula.response_label, terms, fit.intercept)
    spoken, is_possible = (
        f"{verb} {fit.display_name(change.term)}",
        change.n and (terms or fit.intercept),
    )
    return button(
        "model.formula", verb, text, style="quiet", idle=not is_possible, aria_label=spoken
    )


def changes(page: Page) -> h.Node:
    fit = page.fit
    labels = fit.design.formula.term_labels
    dropped = page.derived(drop1, fit)
    added = page.awaited("Trying each column", _add_each, fit) or []

    def shown(name: str, verb: str, caption: str, rows: Sequence[Change]) -> h.Node:
        content = marked_classical(
            changes_table(caption, fit, rows), page.errors, "These F tests are"
        )
        actions = [_toggle(fit, labels, verb, row) for row in rows]
        return sortable_table(page, f"compare.{name}", content, SORT.of(name), actions)

    aic = summarise(fit).aic
    stated = decimals(aic, 2) if not isnan(aic) else "undefined, as it leaves no scatter"
    return [
        note(
            f"The current model's AIC is {stated}. A term chosen because it has the smallest of "
            "many p-values looks better than it is."
        ),
        bool(dropped) and shown("drop", "Drop", "Drop one term", dropped),
        bool(added) and shown("add", "Add", "Add one column", added),
    ]
