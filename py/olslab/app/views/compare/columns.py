"""How the numeric columns go together: their correlations and their scatterplots."""

import htpy as h
import numpy as np

from olslab.app.loop.page import Page
from olslab.app.model.analysis import Analysis, rows_in_use
from olslab.app.settings.views.compare import PLOTTED
from olslab.app.widgets.controls import control, note
from olslab.app.widgets.plots import plot
from olslab.app.widgets.tables import table
from olslab.arrays import Indices
from olslab.errors import ModelError
from olslab.explain.tables.comparison import correlation_table, correlation_tests
from olslab.figures.plots.fit.scatterplot_matrix import MOST_COLUMNS, scatterplot_matrix
from olslab.jobs import Job
from olslab.stats.fit import Fit
from olslab.stats.inference.association import Correlations, correlation_job

_LABEL = "Finding the correlations"
_MOST_CORRELATED = 40
_PLOTTED_AT_FIRST = 5


def _numeric(analysis: Analysis) -> Job[tuple[list[str], Indices, Correlations]]:
    """The numeric columns, the model's first, with the rows in use and their correlations."""
    data, fit = analysis.data, analysis.outcome
    ordered = dict.fromkeys(
        (*(fit.design.sources if isinstance(fit, Fit) else ()), *data.table.names)
    )
    names = [name for name in ordered if not data.table[name].is_factor][:_MOST_CORRELATED]
    if len(names) < 2:
        raise ModelError("This needs at least two numeric columns.")
    mask = rows_in_use(data)
    rows = np.arange(len(data.table)) if mask is None else np.flatnonzero(mask)
    return (
        names,
        rows,
        (yield from correlation_job(data.table, names, None if mask is None else rows)),
    )


def correlations(page: Page) -> h.Node:
    names, _, found = page.needed(_LABEL, _numeric, page.analysis)
    cut = len(names) == _MOST_CORRELATED and note(
        f"At most {_MOST_CORRELATED} columns are shown, the model's first."
    )
    return [
        table(page, "compare.correlations", correlation_table(found)),
        cut,
        table(page, "compare.correlation_tests", page.derived(correlation_tests, found)),
    ]


def matrix(page: Page) -> h.Node:
    names, rows, found = page.needed(_LABEL, _numeric, page.analysis)
    ticks = {
        name: PLOTTED.of(name).with_default(k < _PLOTTED_AT_FIRST) for k, name in enumerate(names)
    }
    shown = [name for name in names if page[ticks[name]]][:MOST_COLUMNS]
    choice = h.fieldset(".choices")[
        h.legend[f"Columns, from 2 to {MOST_COLUMNS}"],
        [control(page, tick) for tick in ticks.values()],
    ]
    if len(shown) < 2:
        return choice
    figure = page.awaited("Drawing", scatterplot_matrix, page.table, shown, rows, found)
    return choice, figure is not None and plot(page, "compare.matrix", figure, size="tall matrix")
