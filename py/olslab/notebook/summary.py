"""`fit.summary()`: R's printout in a terminal, and the page's tables in a notebook."""

from olslab.explain.formats.r_summary import r_summary
from olslab.explain.sentences.notes import fit_notes
from olslab.explain.tables.fit import coefficients, overall
from olslab.notebook.contents import Contents, contents
from olslab.notebook.tables import Display, display_of
from olslab.results import Displayed
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import check_level, coefficient_table
from olslab.stats.inference.covariance import Errors, chosen_errors


class SummaryText(Displayed, str):
    fit: Fit
    level: float
    errors: Errors

    __repr__ = str.__str__


def summary(fit: Fit, level: float, errors: Errors, cluster: str | None) -> SummaryText:
    check_level(level)
    errors = chosen_errors(errors, cluster)
    notes = "".join(f"Note: {note}\n" for note in fit_notes(fit))
    text = SummaryText(r_summary(fit, errors=errors) + notes)
    text.fit, text.level, text.errors = fit, level, errors
    return text


@display_of.register
def _display(text: SummaryText) -> Display:
    fit = text.fit
    table = coefficients(fit, text.level, text.errors)._replace(caption=fit.design.formula.text)
    return Display([table, overall(fit, text.errors)], fit_notes(fit))


@contents.register
def _contents(text: SummaryText) -> Contents:
    return contents(coefficient_table(text.fit, text.level, text.errors))
