"""The fitted model, from which every other result is derived."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from olslab.arrays import Floats, Indices, Mask, product, read_only
from olslab.data.table import Table
from olslab.jobs import Job, finish, stretch
from olslab.results import ByName, Named, notebook, result
from olslab.stats.causes import Cause, in_words
from olslab.stats.design.matrix import Design
from olslab.stats.design.terms import Term
from olslab.stats.formula.syntax import display_expression
from olslab.stats.solver.refine import polish, zeroed
from olslab.stats.solver.rounding import saved_rounding
from olslab.stats.solver.solve import Solution, blocks, norms, solve


@result(by_identity=True)
@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model: n rows, p coefficients, of which `rank` are estimable.

    Vectors over coefficients have length p, with NaN for one that is not estimable. Matrices
    cover the estimable ones only. Any other undefined value is NaN too, and `undefined` says why.
    """

    design: Design
    solution: Solution

    @property
    def X(self) -> Floats:
        return self.design.X

    @property
    def y(self) -> Floats:
        return self.design.y

    @property
    def weights(self) -> Floats | None:
        return self.design.weights

    @property
    def rows(self) -> Indices:
        """The table's rows that were used, from 0."""
        return self.design.rows

    @property
    def row_labels(self) -> Any:
        """The rows that were used, by the data frame's index if there was one."""
        return self.design.table.row_labels(self.rows)

    @property
    def names(self) -> tuple[str, ...]:
        return self.design.names

    @cached_property
    def display_names(self) -> tuple[str, ...]:
        """What a reader is shown for each of `names`, which are R's: "type: prof" for typeprof."""
        slopes = (name for term in self.terms for name in term.display_names)
        return (*self.names[: self.intercept], *slopes)

    @cached_property
    def _display_by_code(self) -> dict[str, str]:
        terms = {term.label: term.display_name for term in self.terms}
        return dict(zip(self.names, self.display_names, strict=True)) | terms

    def display_name(self, code: str) -> str:
        """What a reader is shown for what R calls `code`: a coefficient, or any term."""
        return self._display_by_code.get(code) or display_expression(code)

    def displayed(self, codes: Iterable[str]) -> dict[str, str]:
        """`display_name` by code, as a menu takes them."""
        return {code: self.display_name(code) for code in codes}

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.design.terms

    @property
    def intercept(self) -> bool:
        return self.design.intercept

    @property
    def estimable(self) -> Mask:
        return self.solution.estimable

    @property
    def estimable_names(self) -> list[str]:
        return list(compress(self.names, self.estimable))

    @property
    def aliased_names(self) -> list[str]:
        """The coefficients that cannot be estimated."""
        return list(compress(self.names, ~self.estimable))

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def rank(self) -> int:
        return len(self.solution.estimates)

    @property
    def df_residual(self) -> int:
        return self.n - self.rank

    @property
    def sse(self) -> float:
        """The weighted sum of squared residuals; exactly 0 when they are only rounding error."""
        return self.solution.residual_norm * self.solution.residual_norm

    @property
    def sigma(self) -> float:
        """The residual standard error, s."""
        return self.solution.residual_norm / self.df_residual**0.5 if self.df_residual else np.nan

    @property
    def has_known_errors(self) -> bool:
        """Whether the weights are 1/σ² for uncertainties σ that are taken as they were given."""
        return self.design.sigma_given is not None

    @property
    def error_scale(self) -> float:
        """The standard deviation of an error of weight 1, which scales every standard error."""
        return 1.0 if self.has_known_errors else self.sigma

    @property
    def df_error(self) -> float:
        """The degrees of freedom of `error_scale`: infinite if it is known, so t is normal."""
        return np.inf if self.has_known_errors else self.df_residual

    @property
    def rescaled(self) -> "Fit":
        """The same fit with its standard errors taken from the scatter, as R's summary does."""
        if not self.has_known_errors:
            return self
        return Fit(replace(self.design, sigma_given=None), self.solution)

    @property
    def is_perfect(self) -> bool:
        return self.solution.residual_norm == 0

    @property
    def degeneracy(self) -> Cause | None:
        """Why this fit has no scatter to test or examine, or None if it has."""
        if self.has_known_errors and (self.is_perfect or not self.df_residual):
            return Cause("perfect but known")
        if self.df_residual == 0:
            return Cause("saturated", (self.n, len(self.names), len(self.names) - self.rank))
        if not self.is_perfect:
            return None
        if self.y.min() == self.y.max() or not self.solution.effects[int(self.intercept) :].any():
            return Cause("constant response", (self.design.response.display_name,))
        return Cause("perfect")

    @property
    def undefined(self) -> str:
        """`degeneracy` in words, or ""."""
        return in_words(self.degeneracy)

    @cached_property
    def coefficients(self) -> Floats:
        return ByName(self.spread(self.solution.estimates), self.names)

    @cached_property
    def params(self) -> Named:
        """The coefficients by name."""
        return Named(dict(zip(self.names, self.coefficients.tolist(), strict=True)))

    @cached_property
    def std_errors(self) -> Floats:
        return ByName(self.spread(self.error_scale * norms(self.R_inverse, axis=1)), self.names)

    @cached_property
    def residuals(self) -> Floats:
        """y minus the fitted values, unweighted."""
        solution = self.solution
        if self.is_perfect:
            return np.zeros(self.n)
        if solution.refined_residuals is not None:
            return zeroed(solution.refined_residuals, self._row_noise)
        residuals, noise = self.y - solution.y_shift, self._row_noise
        for block in blocks(*self.X.shape):
            part = residuals[block]
            part -= self.centre(self.X[block]) @ solution.centred
            part[np.abs(part) <= noise] = 0.0
        return residuals

    @cached_property
    def weighted_residuals(self) -> Floats:
        """Residuals times the square roots of the weights, whose squares sum to `sse`."""
        return self.residuals if self.weights is None else self.residuals * np.sqrt(self.weights)

    @property
    def unit_residuals(self) -> Floats:
        """The weighted residuals scaled to length 1, whose squares cannot overflow."""
        return self.weighted_residuals / self.solution.residual_norm

    @cached_property
    def fitted(self) -> Floats:
        return zeroed(self.y - self.residuals, self._row_noise)

    @property
    def _row_noise(self) -> float:
        heaviest = 1.0 if self.weights is None else float(self.weights.max())
        return float(self.solution.noise / heaviest**0.5)

    @cached_property
    def R(self) -> Floats:
        """The triangle with R'R = X'WX, so that SSE(b) = sse + |R (b - estimates)|^2."""
        triangle = self.solution.triangle
        return triangle + np.outer(triangle[:, 0], self.solution.shift)

    @cached_property
    def R_inverse(self) -> Floats:
        return self.solution.raw_inverse

    @cached_property
    def unscaled_covariance(self) -> Floats:
        """The inverse of X'WX. Times `error_scale` squared, it is the estimates' covariance."""
        return self.R_inverse @ self.R_inverse.T

    @cached_property
    def Q(self) -> Floats:
        """The thin Q, n x rank, with QR equal to the weighted estimable columns of X."""
        Q = np.empty((self.n, self.rank))
        for block in blocks(*self.X.shape):
            Q[block] = self.whiten(self.X[block])
        if self.weights is not None:
            Q *= np.sqrt(self.weights)[:, None]
        return Q

    @cached_property
    def leverage(self) -> Floats:
        """The diagonal of the hat matrix; exactly 1 where it is 1 to rounding error."""
        return finish(self.leverage_job())

    def leverage_job(self) -> Job[Floats]:
        """`leverage` in slices, after which it is at hand."""
        if "leverage" in vars(self):
            return self.leverage
        leverage = np.empty(self.n)
        for block in blocks(*self.X.shape):
            if block.start:
                yield block.start / self.n
            leverage[block] = self.variance_factors(self.X[block])
        if self.weights is not None:
            leverage *= self.weights
        condition = np.abs(self.solution.inverse * norms(self.solution.triangle)[:, None]).max()
        leverage[leverage > 1 - min(1e-13 + 1e-14 * condition, 1e-6)] = 1.0
        vars(self)["leverage"] = read_only(leverage)
        return self.leverage

    @cached_property
    def robust_roots(self) -> dict[object, tuple[int, Floats, Floats | None]]:
        """Where `covariance` keeps what it has worked out, by the kind of standard error."""
        return {}

    @cached_property
    def unweighted(self) -> "Fit":
        """The fit to the same rows without weights."""
        return finish(self.unweighted_job())

    def unweighted_job(self) -> Job["Fit"]:
        """`unweighted` in slices, after which it is at hand."""
        if "unweighted" not in vars(self):
            design = replace(self.design, weights=None, weights_given=None, sigma_given=None)
            vars(self)["unweighted"] = yield from fit_design_job(design)
        return self.unweighted

    def summary(
        self, level: float = 0.95, errors: str = "classical", cluster: str | None = None
    ) -> str:
        """R's printed summary, and any notes. A notebook shows tables, with `level` intervals."""
        return notebook().summary(self, level, errors, cluster)  # type: ignore[no-any-return]

    def predict(
        self, cases: Table | Mapping[str, Any] | None = None, *arguments: Any, **options: Any
    ) -> Any:
        """`olslab.predict(fit, cases, ...)`, by default for the rows of the fitted table."""
        cases = self.design.table if cases is None else cases
        return notebook().predict(self, cases, *arguments, **options)

    def plot(self, kind: str = "fit", against: str = "", level: float = 0.95) -> Any:
        """A plotly figure of the data with the fit, or of another `kind`.

        The others are "plane", "residuals", "scale-location", "qq", "histogram", "order",
        "leverage", "cooks" and "added-variable". `against` names what is on the horizontal axis.
        """
        return notebook().plot(self, kind, against, level)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if not name.startswith("_") and (hint := notebook().statsmodels_hint(name)):
                raise AttributeError(hint)
            return object.__getattribute__(self, name)

    def spread(self, values: Floats) -> Floats:
        """One value for each estimable coefficient, as one for each of all p."""
        full = np.full(len(self.names), np.nan)
        full[self.estimable] = values
        return full

    def mean_at(self, X: Floats) -> Floats:
        """The fitted mean for rows (m x p) encoded like those of `X`."""
        return self.combine(X, self.solution.centred) + self.solution.y_shift

    def combine(self, X: Floats, factors: Floats) -> Floats:
        """`centre(X) @ factors`, with no copy of the whole of X."""
        sums = np.empty(len(X))
        for block in blocks(*X.shape):
            sums[block] = self.centre(X[block]) @ factors
        return sums

    def whiten(self, X: Floats, then: Floats | None = None) -> Floats:
        """Rows (m x p) encoded like those of `X`, times the inverse of R, times any `then`."""
        inverse = self.solution.inverse
        return product(self.centre(X), inverse if then is None else inverse @ then)

    def variance_factors(self, X: Floats) -> Floats:
        """x'(X'WX)^-1 x for each row x: the variance of its fitted mean over sigma squared."""
        factors = np.empty(len(X))
        for block in blocks(*X.shape):
            whitened = self.whiten(X[block])
            factors[block] = np.einsum("ij,ij->i", whitened, whitened)
        return factors

    def with_response(self, y: Floats) -> "Fit":
        """The same X and weights fitted to another response of length n."""
        return fit_design(replace(self.design, y=y))

    def centre(self, X: Floats) -> Floats:
        """Rows (m x p) encoded like those of `X`, in the solver's basis (m x rank)."""
        return (X if self.estimable.all() else X[:, self.estimable]) - self.solution.shift


def fit_design(design: Design) -> Fit:
    """Solve a design. With `dataclasses.replace`, this refits without parsing again."""
    return finish(fit_design_job(design))


def fit_design_job(design: Design) -> Job[Fit]:
    tolerance = partial(saved_rounding, design)
    solving = solve(design.X, design.y, design.weights, design.intercept, tolerance)
    solution = yield from stretch(solving, 0, 0.7)
    return Fit(design, (yield from stretch(polish(design, solution), 0.7, 1)))
