"""One draw of data from an assignment's source.

Assignments already handed out depend on every step here: what is drawn, and in what order. Any
change needs a new version of the stored format, with this one kept.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.assignments.definition import Simulation, Source
from olslab.data.edit.changes import replace_column, take_rows
from olslab.data.table import Table
from olslab.sorting import stable_order
from olslab.stats.probability.draws import Draws

_ROWS_OF_EACH_GROUP = 2
_REDRAWS = 20


def sample_rows(rows: int, size: int, strata: Sequence[Indices], draws: Draws) -> Indices:
    """`size` of the rows, in their own order. Two of every group are taken before any others."""
    shuffled = stable_order(draws.words(rows))
    is_needed = np.zeros(rows, dtype=bool)
    for groups in strata:
        order = stable_order(groups[shuffled])
        ranked = groups[shuffled][order]
        place_in_group = np.arange(rows) - np.searchsorted(ranked, ranked)
        is_needed[order[place_in_group < _ROWS_OF_EACH_GROUP]] = True
    return np.sort(np.concatenate([shuffled[is_needed], shuffled[~is_needed]])[:size])


def in_own_units(values: Floats, shape: str, parameter: float) -> Floats:
    """Values on the model's scale as values of the column; NaN where there are none."""
    with np.errstate(all="ignore"):
        if shape == "log":
            values = parameter**values
        elif shape == "power":
            values = np.where(values > 0, values, np.nan) ** (1 / parameter)
    return np.where(np.isfinite(values), values, np.nan)


def _simulate(simulation: Simulation, rows: Indices, draws: Draws) -> Floats:
    """Rounding hides the last binary digits, in which machines' logarithms and powers differ."""
    response = np.empty(len(rows))
    wanted = np.arange(len(rows))
    for _ in range(_REDRAWS):
        noise = simulation.spreads[rows[wanted]] * draws.normals(len(wanted))
        values = simulation.means[rows[wanted]] + noise
        values = in_own_units(values, simulation.shape, simulation.parameter)
        response[wanted] = [round(value, simulation.decimals) + 0.0 for value in values.tolist()]
        wanted = np.flatnonzero(~(response > 0) if simulation.positive else np.isnan(response))
        if not len(wanted):
            break
    return response


def draw_table(source: Source, draws: Draws) -> Table:
    rows = sample_rows(len(source.pool), source.size, source.strata, draws)
    table = take_rows(source.pool, rows)
    if simulation := source.simulation:
        response = replace(table[simulation.column], values=_simulate(simulation, rows, draws))
        return replace_column(table, simulation.column, response)
    return table
