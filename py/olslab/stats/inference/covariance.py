"""The covariance of the estimates: classical, robust to unequal variances, or clustered.

Everything is held in the basis of the fit's Q, where the estimates are the effects Q'y and their
classical covariance is s² times the identity, or with known uncertainties the identity itself.
So no ill-conditioned matrix is ever formed. HC0 is White's (1980), HC1 to HC3 are MacKinnon and
White's (1985), and the clustered estimate is Liang and Zeger's (1986) with Stata's correction for
few clusters.
"""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from olslab.arrays import Floats, Indices, Mask
from olslab.errors import ModelError
from olslab.jobs import Job, finish, stretch
from olslab.stats.fit import Fit
from olslab.stats.formula.values import distinct, suggestion
from olslab.stats.projection import basis_blocks, basis_rows
from olslab.stats.solver.solve import norms

ErrorKind = Literal["classical", "HC0", "HC1", "HC2", "HC3"]
LEVERAGE_POWERS = {"HC0": 0.0, "HC1": 0.0, "HC2": 0.5, "HC3": 1.0}
"""Each kind divides a residual by this power of 1 - h."""
NEGLIGIBLE = 1e-7
"""A robust standard error below this share of the classical one is rounding error."""


@dataclass(frozen=True)
class Clustered:
    """Standard errors that let the errors of rows with the same value of `column` be correlated."""

    column: str

    def __str__(self) -> str:
        return f"clustered by {self.column}"


Errors = ErrorKind | Clustered


@dataclass(frozen=True, eq=False)
class Covariance:
    """The effects have covariance `scale`² times `root root'`, on `df` degrees of freedom.

    `root` is None for the identity. `unmeasured` has the rows of Q with leverage 1, where the kind
    of error divides by 1 - h: nothing that depends on one of them has a standard error.
    """

    fit: Fit
    scale: float
    df: float
    root: Floats | None = None
    unmeasured: Floats | None = None

    def of(self, combinations: Floats) -> Floats:
        """The standard error of each combination (m x p) of the coefficients; NaN if undefined."""
        return self.along(directions(self.fit, combinations))

    def along(self, directions: Floats) -> Floats:
        """The same for combinations (m x rank) of the effects."""
        lengths = norms(directions, axis=1)
        if self.root is None:
            return self.scale * lengths
        units = directions / np.where(lengths > 0, lengths, 1)[:, None]
        ratios = norms(units @ self.root, axis=1)
        undefined = (ratios < NEGLIGIBLE) & (lengths > 0) | self.rests_on_lone_row(units)
        return np.where(undefined, np.nan, self.scale * lengths * ratios)

    def rests_on_lone_row(self, units: Floats) -> Mask:
        if self.unmeasured is None:
            return np.zeros(len(units), dtype=bool)
        return np.asarray((np.abs(units @ self.unmeasured.T) > 1e-8).any(axis=1))

    @property
    def matrix(self) -> Floats:
        """The covariance matrix of the estimable coefficients."""
        half = self.scale * self.fit.R_inverse
        half = half if self.root is None else half @ self.root
        return half @ half.T

    @property
    def std_errors(self) -> Floats:
        """One for each of all p coefficients."""
        return self.fit.spread(self.along(self.fit.R_inverse))


def chosen_errors(errors: Errors, cluster: str | None) -> Errors:
    """What the public arguments `errors` and `cluster` ask for together."""
    if not isinstance(errors, Clustered) and errors not in get_args(ErrorKind):
        raise ModelError('The standard errors must be "classical", "HC0", "HC1", "HC2" or "HC3".')
    if cluster is None:
        return errors
    if errors not in ("classical", "HC1"):
        raise ModelError(
            f"Clustered standard errors are HC1. Ask for clusters or for {errors}, not both."
        )
    if not isinstance(cluster, str):
        raise ModelError("Give `cluster` the name of a column of the table.")
    return Clustered(cluster)


def covariance(fit: Fit, errors: Errors = "classical", cluster: str | None = None) -> Covariance:
    """The covariance of a fit's estimates. It is worked out once, and kept with the fit."""
    return finish(covariance_job(fit, chosen_errors(errors, cluster)))


def covariance_job(fit: Fit, errors: Errors) -> Job[Covariance]:
    if errors == "classical":
        return Covariance(fit, fit.error_scale, fit.df_error)
    if fit.is_perfect:
        return Covariance(fit, fit.sigma, fit.df_residual)
    if errors not in fit.robust_roots:
        fit.robust_roots[errors] = yield from _sandwich(fit, errors)
    return Covariance(fit, fit.sigma, *fit.robust_roots[errors])


def directions(fit: Fit, combinations: Floats) -> Floats:
    """Combinations (m x p) of the coefficients, as combinations (m x rank) of the effects."""
    return centred(fit, combinations) @ fit.solution.inverse


def centred(fit: Fit, combinations: Floats) -> Floats:
    """The same combinations of the solver's coefficients, whose intercept is at the means."""
    return combinations[:, fit.estimable] - combinations[:, :1] * fit.solution.shift


def clusters(fit: Fit, column: str) -> Indices:
    """Each fitted row's cluster, numbered from 0."""
    table = fit.design.table
    if column not in table:
        hint = suggestion(column, table.names, "columns", str)
        raise ModelError(f"There is no column called {column} to cluster by. {hint}")
    values = table[column].values[fit.rows]
    if len(missing := fit.rows[np.isnan(values)]):
        raise ModelError(
            f"Standard errors cannot be clustered by {column}, which has no value in row "
            f"{missing[0] + 1:,}. Fill it in, leave the row out, or choose other standard errors."
        )
    if len(kinds := distinct(values)) < 2:
        raise ModelError(
            f"Standard errors cannot be clustered by {column}, which is the same in every row "
            "used. Choose other standard errors."
        )
    return np.searchsorted(kinds, values)


def correction(fit: Fit, errors: Errors) -> float:
    """What a robust variance is multiplied by to allow for a small sample."""
    if isinstance(errors, Clustered):
        count = int(clusters(fit, errors.column).max()) + 1
        return count / (count - 1) * (fit.n - 1) / fit.df_residual
    return fit.n / fit.df_residual if errors == "HC1" else 1.0


def _power(errors: Errors) -> float:
    return 0.0 if isinstance(errors, Clustered) else LEVERAGE_POWERS[errors]


def leverage_factors(fit: Fit, errors: Errors) -> Floats:
    """What each row's residual is multiplied by; 0 where that would be infinite."""
    if not _power(errors):
        return np.ones(fit.n)
    free = np.where(fit.leverage < 1, 1 - fit.leverage, np.inf)
    return np.asarray(free ** -_power(errors))


def _sandwich(fit: Fit, errors: Errors) -> Job[tuple[int, Floats, Floats | None]]:
    """The last three fields of a robust `Covariance`."""
    if _power(errors):
        yield from stretch(fit.leverage_job(), 0, 0.3)
    factors = leverage_factors(fit, errors)
    residuals = fit.weighted_residuals / fit.sigma * factors * correction(fit, errors) ** 0.5
    scores = ((block, Q * residuals[block, None]) for block, Q in basis_blocks(fit, tall=True))
    if isinstance(errors, Clustered):
        members = clusters(fit, errors.column)
        totals = np.zeros((members.max() + 1, fit.rank))
        for block, rows in scores:
            yield block.start / fit.n
            np.add.at(totals, members[block], rows)
        return len(totals) - 1, np.asarray(np.linalg.qr(totals, mode="r")).T, None
    triangle = np.zeros((0, fit.rank))
    for block, rows in scores:
        yield 0.3 + 0.7 * block.start / fit.n
        triangle = np.asarray(np.linalg.qr(np.concatenate([triangle, rows]), mode="r"))
    alone = np.flatnonzero(factors == 0)
    return fit.df_residual, triangle.T, basis_rows(fit, alone) if len(alone) else None
