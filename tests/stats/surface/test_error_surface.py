"""The SSE surface, descent, the confidence region and absolute errors, each by an identity."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats

from olslab.data.examples import load_example
from olslab.errors import ModelError
from olslab.jobs import finish
from olslab.stats.linear_model import lm
from olslab.stats.surface.absolute_errors import absolute_errors
from olslab.stats.surface.descent import MOST_STEPS, default_step_share, descend, largest_rate
from olslab.stats.surface.error_surface import (
    confidence_region,
    first_guess,
    squared_errors,
    viewing_distance,
)

MTCARS = load_example("mtcars")
TREES = lm("Volume ~ Girth", load_example("trees"))
SCALES = ("raw", "centred", "standardised")
CASES = [
    ("mpg ~ wt", None, (0, 1)),
    ("mpg ~ wt", "1/hp", (0, 1)),
    ("mpg ~ 1", None, (0,)),
    ("mpg ~ 0 + wt", "hp", (0,)),
    ("mpg ~ 0 + wt + hp", None, (0, 1)),
    ("mpg ~ wt + hp + factor(cyl)", "disp", (0, 2)),
    ("mpg ~ wt + hp + factor(cyl)", None, (1, 4)),
    ("mpg ~ wt + I(2 * wt) + hp", None, (1, 2)),
]


def weights_of(fit):
    return np.ones(fit.n) if fit.weights is None else fit.weights


def rescaled_problem(fit, chosen, scale):
    """Weighted X and y with the chosen columns rescaled, and its solution, by NumPy alone."""
    X, weights = fit.X[:, fit.estimable].copy(), weights_of(fit)
    for column in chosen:
        if scale != "raw" and not (fit.intercept and column == 0):
            X[:, column] -= np.average(X[:, column], weights=weights) * fit.intercept
            if scale == "standardised":
                X[:, column] /= np.average(X[:, column] ** 2, weights=weights) ** 0.5
    X, y = X * np.sqrt(weights)[:, None], fit.y * np.sqrt(weights)
    return X, y, np.linalg.lstsq(X, y)[0]


def guess(surface):
    return first_guess(surface, viewing_distance(surface))


@pytest.mark.parametrize("refitted", [False, True])
@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(("formula", "weights", "chosen"), CASES)
def test_the_surface_is_the_sse_summed_directly(formula, weights, chosen, scale, refitted):
    fit = lm(formula, MTCARS, weights)
    surface = squared_errors(fit, chosen, scale, refitted=refitted)
    X, y, best = rescaled_problem(fit, chosen, scale)
    point, others = guess(surface), np.delete(X, chosen, axis=1)
    left = y - X[:, chosen] @ point
    left -= others @ (np.linalg.lstsq(others, left)[0] if refitted else np.delete(best, chosen))

    assert surface.lowest == pytest.approx(best[list(chosen)], rel=1e-9)
    assert surface.error_at(point) == pytest.approx(left @ left, rel=1e-10)
    moved = fit.residuals - surface.influence_on(slice(None)) @ surface.offset(point)
    assert moved * np.sqrt(weights_of(fit)) == pytest.approx(left, abs=1e-8)
    contours = surface.contours(np.array([2.0, 5.0]) * fit.sse)
    assert surface.error_at(contours[1]) == pytest.approx(5 * fit.sse, rel=1e-10)


@pytest.mark.parametrize("scale", SCALES)
def test_timestamps_give_the_same_line_the_same_sse_as_small_numbers(scale):
    seconds = np.arange(40.0)
    y = 3 + 0.2 * seconds + np.sin(seconds)
    near, far = (
        squared_errors(lm("y ~ x", {"x": seconds + shift, "y": y}), (0, 1), scale)
        for shift in (0, 1.7e9)
    )
    assert far.lowest[1] == pytest.approx(near.lowest[1], rel=1e-9)
    assert far.error_at(guess(far)) == pytest.approx(near.error_at(guess(near)), rel=1e-6)


def test_centring_removes_the_tilt_and_standardising_makes_the_bowl_round():
    x = TREES.X[:, 1]
    raw, centred, standardised = (squared_errors(TREES, (0, 1), scale) for scale in SCALES)
    assert raw.correlation == pytest.approx(-x.mean() / np.sqrt((x**2).mean()))
    assert centred.correlation == pytest.approx(0, abs=1e-12)
    assert standardised.triangle == pytest.approx(np.sqrt(31) * np.eye(2), abs=1e-12)


@pytest.mark.parametrize("refitted", [False, True])
@pytest.mark.parametrize(("formula", "weights", "chosen"), CASES)
def test_on_the_regions_boundary_the_f_test_has_p_of_one_less_the_level(
    formula, weights, chosen, refitted
):
    fit = lm(formula, MTCARS, weights)
    surface = squared_errors(fit, chosen, refitted=refitted)
    X, y, best = rescaled_problem(fit, chosen, "raw")
    tested = list(chosen) if refitted else list(range(fit.rank))
    covariance = np.linalg.inv(X.T @ X) * np.sum((y - X @ best) ** 2) / fit.df_residual
    for point in surface.contours(np.array([confidence_region(surface, 0.9).boundary]))[0, ::7]:
        gap = np.zeros(fit.rank)
        gap[list(chosen)] = point - best[list(chosen)]
        f = gap[tested] @ np.linalg.solve(covariance[np.ix_(tested, tested)], gap[tested])
        assert stats.f.sf(f / len(tested), len(tested), fit.df_residual) == pytest.approx(0.1)


def test_a_perfect_fit_has_no_region():
    surface = squared_errors(lm("y ~ x", {"x": [1, 2, 3], "y": [2, 4, 6]}), (0, 1))
    with pytest.raises(ModelError, match="perfect"):
        confidence_region(surface, 0.95)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("weights", [None, "1/hp"])
def test_descent_takes_the_steps_of_the_textbook_loop(scale, weights):
    fit = lm("mpg ~ wt", MTCARS, weights)
    surface = squared_errors(fit, (0, 1), scale)
    X, y, _ = rescaled_problem(fit, (0, 1), scale)
    rate, point = 0.9 * largest_rate(surface), guess(surface)
    for found in descend(surface, point, rate).path[:25]:
        assert found == pytest.approx(point, rel=1e-9)
        point = point + rate * 2 * X.T @ (y - X @ point) / weights_of(fit).sum()


def brisk_descent(scale):
    surface = squared_errors(TREES, (0, 1), scale)
    return descend(surface, guess(surface), default_step_share(surface) * largest_rate(surface))


def test_descent_zigzags_on_raw_x_and_goes_straight_on_standardised_x():
    raw, standardised = brisk_descent("raw"), brisk_descent("standardised")
    turns = np.diff(raw.path[:20, 1])
    assert (turns[1:] * turns[:-1] < 0).all()
    steps = np.diff(standardised.path, axis=0)
    headings = np.arctan2(*steps.T)
    assert headings == pytest.approx(headings[0])
    assert raw.ending == standardised.ending == "arrived"
    assert len(raw.path) > 100 * len(standardised.path)


@pytest.mark.parametrize(
    ("share", "ending"), [(0.99, "arrived"), (1.01, "diverged"), (50, "diverged")]
)
def test_the_largest_rate_divides_settling_from_diverging(share, ending):
    surface = squared_errors(TREES, (0, 1), "centred")
    run = descend(surface, guess(surface), share * largest_rate(surface))
    assert run.ending == ending
    assert np.isfinite(run.path).all()


def test_descent_ends_at_once_at_the_bottom_and_gives_up_when_slow():
    surface = squared_errors(TREES, (0, 1))
    assert len(descend(surface, surface.lowest, 1e-3).path) == 1
    slow = descend(surface, guess(surface), 1e-6)
    assert (slow.ending, len(slow.path)) == ("unfinished", MOST_STEPS + 1)


def least_by_linear_programming(X, y):
    n, p = X.shape
    costs, bounds = np.append(np.zeros(p), np.ones(2 * n)), [(None, None)] * p + [(0, None)] * 2 * n
    constraints = np.hstack([X, np.eye(n), -np.eye(n)])
    return optimize.linprog(costs, A_eq=constraints, b_eq=y, bounds=bounds).fun


def check_absolute(fit, chosen, scale="raw"):
    bowl = finish(absolute_errors(squared_errors(fit, chosen, scale)))
    X, y, best = rescaled_problem(fit, chosen, scale)
    y = y - np.delete(X, chosen, axis=1) @ np.delete(best, chosen)
    least = least_by_linear_programming(X[:, chosen], y)
    assert bowl.least == pytest.approx(least, rel=1e-7, abs=1e-9)
    assert np.abs(y - X[:, chosen] @ bowl.lowest).sum() == pytest.approx(least, rel=1e-7, abs=1e-9)
    level = 1.5 * least + 1
    on_contour = np.abs(y - bowl.contours(np.array([level]))[0] @ X[:, chosen].T).sum(axis=1)
    # Contours are interpolated between distances 2% apart, which rounds off the creases.
    assert on_contour == pytest.approx(level, rel=0.01)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(("formula", "weights", "chosen"), CASES)
def test_least_absolute_errors_agree_with_linear_programming(formula, weights, chosen, scale):
    check_absolute(lm(formula, MTCARS, weights), chosen, scale)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), max_size=30), st.booleans())
def test_least_absolute_errors_where_many_points_tie(pairs, intercept):
    x, y = np.array([(1, 0), (2, 1), *pairs], dtype=float).T
    check_absolute(lm("y ~ x" if intercept else "y ~ 0 + x + I(x^2)", {"x": x, "y": y}), (0, 1))
