"""A permutation test that one coefficient is zero (Freedman and Lane 1983).

The weighted residuals of the model without that column are shuffled and refitted. For an
unweighted straight line this is the same as shuffling y, and the test is exact. A shuffle cannot
move a mean, so where the smaller model has no intercept the residuals' signs are flipped instead.

Draws are compared by partial correlation, which orders them as t does and is never infinite.
"""

from typing import Literal, NamedTuple

import numpy as np

from olslab.arrays import Floats
from olslab.jobs import Job, finish, stretch
from olslab.results import result
from olslab.stats.added_variable import added_variable
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import Alternative, check_alternative
from olslab.stats.probability.draws import Draws
from olslab.stats.projection import basis_rows
from olslab.stats.simulation.batches import (
    BATCH_CELLS,
    choices,
    column_of,
    direction,
    in_batches,
    is_straight_line,
    summing,
)
from olslab.stats.solver.solve import EPSILON, norms

Scheme = Literal["response", "residuals", "signs"]

# Past this, a batch holds too few shuffles to pay for a Python step at each row.
_MOST_SWAPPED = 500


@result(
    columns=lambda test: {"observed": test.observed, "p_value": test.p_value("two-sided")},
    plot=True,
)
class Permutation(NamedTuple):
    fit: Fit
    column: int
    seed: int
    residuals: Floats
    """What is rearranged: the weighted residuals of the model without the column."""
    correlations: Floats
    """The partial correlation in each draw; NaN where the other columns fit it perfectly."""

    @property
    def scheme(self) -> Scheme:
        """What is shuffled or flipped."""
        if not (self.fit.intercept and self.column > 0):
            return "signs"
        plain = is_straight_line(self.fit, self.column) and self.fit.weights is None
        return "response" if plain else "residuals"

    @property
    def observed(self) -> float:
        """The data's own slope if the response is shuffled, and otherwise its t."""
        estimate = float(self.fit.coefficients[self.column])
        return estimate if self.scheme == "response" else self._t

    @property
    def values(self) -> Floats:
        """The same statistic in each draw."""
        fit, r = self.fit, self.correlations
        if self.scheme == "response":
            return r * (self.slope_spread * float(np.sqrt(fit.n - 1)))
        with np.errstate(divide="ignore"):
            return np.asarray(r * np.sqrt(fit.df_residual / ((1 - r) * (1 + r))))

    @property
    def slope_spread(self) -> float:
        """The standard deviation of the slope over every possible shuffle of the response."""
        return float(
            self.fit.rescaled.std_errors[self.column] * self._length / np.sqrt(self.fit.n - 1)
        )

    @property
    def degenerate(self) -> int:
        """How many draws have no statistic. They are left out of the p-value."""
        return int(np.isnan(self.correlations).sum())

    def as_extreme(self, alternative: Alternative = "two-sided") -> Floats:
        """The `values` at least as far out as the observed one, ties to rounding included."""
        check_alternative(alternative)
        own, drawn = self._t / self._length, self.correlations
        if alternative == "two-sided":
            own, drawn = abs(own), np.abs(drawn)
        elif alternative == "less":
            own, drawn = -own, -drawn
        return np.asarray(self.values[drawn >= own - self._rounding])

    def p_value(self, alternative: Alternative = "two-sided") -> float:
        """The data count as one draw, so that p is never 0 (Phipson and Smyth 2010)."""
        usable = len(self.correlations) - self.degenerate
        return (len(self.as_extreme(alternative)) + 1) / (usable + 1)

    def p_std_error(self, alternative: Alternative = "two-sided") -> float:
        """How much the p-value varies from seed to seed."""
        p = self.p_value(alternative)
        return float(np.sqrt(p * (1 - p) / (len(self.correlations) - self.degenerate + 1)))

    def rearranged(self, draw: int) -> Job[Floats]:
        """The `residuals` as they are in one draw, numbered from 0."""
        drawn = yield from _rearranged(self.residuals, self.scheme, self.seed, draw, 1)
        values: Floats = drawn[0]
        return values

    @property
    def _t(self) -> float:
        return float(self.fit.coefficients[self.column] / self.fit.rescaled.std_errors[self.column])

    @property
    def _length(self) -> float:
        """Of the `residuals`, in units of s."""
        return float(np.hypot(self._t, self.fit.df_residual**0.5))

    @property
    def _rounding(self) -> float:
        """How far apart two equal correlations can come out, given how x and y were stored."""
        fit = self.fit
        of_x = fit.solution.lengths[self.column] * (
            fit.rescaled.std_errors[self.column] / fit.sigma
        )
        size = abs(fit.solution.y_shift) / fit.sigma / self._length
        of_y = size * (fit.solution.lengths[0] if fit.intercept else 0.0)
        return float(min(1e-11 + 2 * EPSILON * (of_x + of_y), 1e-3 / fit.n**0.5))


def permutation_test(
    fit: Fit, term: str | None = None, count: int = 10_000, seed: int = 1
) -> Permutation:
    """Rearrange the data `count` times as if one coefficient, by default the slope, were zero."""
    return finish(permutation_job(fit, term, count, seed))


def permutation_job(
    fit: Fit, term: str | None, count: int, seed: int, earlier: Permutation | None = None
) -> Job[Permutation]:
    """`permutation_test` in slices, going on from an `earlier` run with the same arguments."""
    column = column_of(fit, term)
    if (test := earlier) is None:
        residuals = added_variable(fit, column)[1]
        if fit.weights is not None:
            residuals *= np.sqrt(fit.weights)
        test = Permutation(fit, column, seed, residuals, np.empty(0))
    unit, toward = test.residuals / norms(test.residuals), direction(fit, column)
    sums = summing(fit.n, fit.rank, lambda rows: basis_rows(fit, rows).T)

    def work(first: int, size: int) -> Job[Floats]:
        drawn = yield from stretch(_rearranged(unit, test.scheme, seed, first, size), 0, 0.5)
        effects = yield from stretch(sums(drawn), 0.5, 1)
        effect = toward @ effects
        unexplained = 1 - ((effects - np.outer(toward, effect)) ** 2).sum(axis=0)
        unexplained[unexplained < 1e-9] = np.nan
        return np.asarray((effect / np.sqrt(unexplained)).clip(-1, 1))

    correlations = yield from in_batches(count, BATCH_CELLS // fit.n, work, test.correlations)
    return test._replace(correlations=correlations)


def _rearranged(values: Floats, scheme: Scheme, seed: int, first: int, size: int) -> Job[Floats]:
    """Draws `first` onwards, size x n."""
    n = len(values)
    if scheme == "signs":
        return np.asarray((2 * choices(seed, first, size, n, 2) - 1) * values)
    if n > _MOST_SWAPPED:
        return (yield from _dealt(values, seed, first, size))
    # The inside-out shuffle of Fisher and Yates, each step taken in every draw at once.
    places = choices(seed, first, size, n, np.arange(1.0, n + 1))
    places += np.arange(0, size * n, n)[:, None]
    shuffled = np.zeros(size * n)
    for step, (place, value) in enumerate(zip(places.T.copy(), values.tolist(), strict=True)):
        shuffled[step::n] = shuffled[place]
        shuffled[place] = value
    return shuffled.reshape(size, n)


def _dealt(values: Floats, seed: int, first: int, size: int) -> Job[Floats]:
    """Shuffles in linear time: deal at random into 256 piles, stack them, and repeat.

    The order is uniform unless two rows share a pile in every round. There are enough rounds to
    make that rarer than once in 100,000 shuffles.
    """
    n = len(values)
    rounds, each = (2 * n.bit_length() + 23) // 8, (n + 7) // 8
    piles = Draws(seed).skip(first * rounds * each).words((size, rounds, each)).view(np.uint8)
    shuffled, starts = np.tile(values, (size, 1)), np.arange(0, size * n, n)[:, None]
    for deal in range(rounds):
        yield deal / rounds
        shuffled = shuffled.take(piles[:, deal, :n].argsort(kind="stable") + starts)
    return shuffled
