"""What a fit says of each row, as columns to set beside the data."""

import numpy as np

from olslab.arrays import Floats
from olslab.data.table import Column
from olslab.stats.fit import Fit
from olslab.stats.influence import influence


def row_results(
    fit: Fit, excluded: frozenset[int] = frozenset(), *, with_influence: bool = True
) -> list[Column]:
    """Whether each row of the table was used and, if it was, its residuals and influence.

    `excluded` rows were left out by hand; any others outside the fit's subset, by a condition.
    """
    design, size = fit.design, len(fit.design.table)
    verdicts = ["yes", "no: left out by you", "no: does not meet the condition"]
    used = np.full(size, 2.0)
    used[fit.rows] = 0
    used[list(excluded)] = 1
    for dropped in design.dropped:
        used[dropped.rows] = len(verdicts)
        verdicts.append(f"no: {dropped.reason}")

    def spread(name: str, values: Floats) -> Column:
        if len(fit.rows) == size:
            return Column(name, "number", values)
        whole = np.full(size, np.nan)
        whole[fit.rows] = values
        return Column(name, "number", whole)

    scale = "" if design.response.node.kind == "name" else f" {design.response.display_name}"
    measures = {f"fitted{scale}": fit.fitted, f"residual{scale}": fit.residuals}
    if fit.weights is not None:
        measures["weight_in_fit"] = fit.weights
    if with_influence:
        measures |= influence(fit).by_name
    return [
        Column("used_in_fit", "text", used, tuple(verdicts)),
        *(spread(name, values) for name, values in measures.items()),
    ]
