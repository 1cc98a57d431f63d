"""Unit-free measures of association: correlations and standardised coefficients."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices, mean_of
from olslab.errors import ModelError
from olslab.jobs import Job, finish
from olslab.results import labelled, result
from olslab.stats.fit import Fit
from olslab.stats.formula.values import suggestion
from olslab.stats.linear_model import Data, as_table
from olslab.stats.probability.distributions import t_two_sided
from olslab.stats.solver.solve import blocks, norms


@result(columns=lambda found: dict(zip(found.names, found.r, strict=True)))
class Correlations(NamedTuple):
    """Pearson's r for each pair of `names`, and the number of rows behind each.

    r is NaN where either column does not vary among the rows that have both.
    """

    names: tuple[str, ...]
    r: Floats
    n: Indices

    @property
    def p_values(self) -> Floats:
        """R's cor.test: two-sided, against 0. NaN on the diagonal, and with no scatter left."""
        p = np.full(self.r.shape, np.nan)
        for i, j in np.argwhere(np.tril(np.isfinite(self.r) & (self.n > 2), -1)).tolist():
            r, df = float(self.r[i, j]), int(self.n[i, j]) - 2
            if abs(r) < 1:
                p[i, j] = p[j, i] = t_two_sided(r * (df / ((1 - r) * (1 + r))) ** 0.5, df)
        return p

    def strongest(self, names: Sequence[str]) -> list[tuple[str, str, float]]:
        """Each pair of these columns that has an r, from the largest in size."""
        pairs = [
            (a, b, float(self.r[self.names.index(a), self.names.index(b)]))
            for position, a in enumerate(names)
            for b in names[:position]
        ]
        return sorted((p for p in pairs if not np.isnan(p[2])), key=lambda pair: -abs(pair[2]))


def correlation_matrix(
    data: Data, columns: Sequence[str] | None = None, rows: Indices | None = None
) -> Correlations:
    """R's cor(use = "pairwise.complete.obs"), by default of every number and date column.

    Pass `rows=fit.rows` to describe just the rows that a model used.
    """
    return finish(correlation_job(data, columns, rows))


def correlation_job(
    data: Data, columns: Sequence[str] | None, rows: Indices | None
) -> Job[Correlations]:
    table = as_table(data)
    if columns is None:
        columns = [column.name for column in table.columns if not column.is_factor]
    for name in columns:
        if name not in table:
            hint = suggestion(name, table.names, "columns", str)
            raise ModelError(f"There is no column called {name}. {hint}")
        if table[name].kind == "text":
            raise ModelError(f"{name} holds categories, which have no correlation. Leave it out.")
    if not len(columns):
        raise ModelError("A correlation needs numeric columns, and there are none.")
    series, settings = [], np.empty((len(columns), 2))
    for place, name in enumerate(columns):
        yield 0
        series.append(table[name].values if rows is None else table[name].values[rows])
        settings[place] = _centre_and_unit(series[place])
    count, sums, squares, products = np.zeros((4, len(series), len(series)))
    with np.errstate(all="ignore"):
        for block in blocks(len(series[0]), len(series)):
            yield block.start / len(series[0])
            z = (np.array([values[block] for values in series]) - settings[:, :1]) / settings[:, 1:]
            present = np.isfinite(z)
            z[~present] = 0.0
            products += z @ z.T
            both = np.ones((1, z.shape[1])) if present.all() else present.astype(float)
            count += both @ both.T
            sums += z @ both.T
            squares += z**2 @ both.T
        variation = squares - sums**2 / count
        r = (products - sums * sums.T / count) / np.sqrt(variation * variation.T)
        # Where a pair's rows lie far from a column's overall mean, the subtraction lost digits.
        doubtful = ~(variation > 1e-3 * squares)
        for i, j in np.argwhere(np.triu(doubtful | doubtful.T)):
            r[i, j] = r[j, i] = _pair(series[i], series[j]) if squares[i, j] else np.nan
    np.fill_diagonal(r, np.where(np.isnan(r.diagonal()), np.nan, 1.0))
    return labelled(
        Correlations(tuple(columns), np.clip(r, -1, 1), count.astype(np.intp)), tuple(columns)
    )


def mean_and_sd(values: Floats) -> tuple[float, float]:
    """Of the values that are present; NaN where there are too few."""
    present = values[np.isfinite(values)]
    if len(present) < 2:
        return float(present[0]) if len(present) else np.nan, np.nan
    deviations = present - _centre_and_unit(present)[0]
    return mean_of(present), float(norms(deviations)) / (len(present) - 1) ** 0.5


def _centre_and_unit(values: Floats) -> tuple[float, float]:
    present = values[np.isfinite(values)]
    if not len(present):
        return 0.0, 1.0
    offsets = present - present[0]
    return float(present[0] + offsets.mean()), float(np.abs(offsets).max()) or 1.0


def _pair(x: Floats, y: Floats) -> float:
    both = np.isfinite(x) & np.isfinite(y)
    x, y = x[both], y[both]
    x, y = x - _centre_and_unit(x)[0], y - _centre_and_unit(y)[0]
    return float((x / norms(x)) @ (y / norms(y))) if len(x) else np.nan


def standardised_coefficients(fit: Fit) -> Floats:
    """Each coefficient times sd(its column) / sd(y), with the fit's weights; NaN for the intercept.

    With an intercept, they are the slopes after scaling y and every column of X to variance 1.
    So an interaction is multiplied out first and then scaled, as SPSS does. That is not the
    coefficient of a product of standardised predictors.
    """
    root = np.ones(fit.n) if fit.weights is None else np.sqrt(fit.weights / fit.weights.max())

    def spread(values: Floats) -> float:
        offsets = values - values[0]
        return float(norms(root * (offsets - np.average(offsets, weights=root**2))))

    y_spread = spread(fit.y) or np.nan
    ratios: Floats = np.array([(spread(column) or np.nan) / y_spread for column in fit.X.T])
    return fit.coefficients * ratios
