from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from scipy import stats

from olslab import coefficient_test, lm, load_example, permutation_test
from olslab.jobs import finish
from olslab.stats.probability.draws import Draws
from olslab.stats.simulation.permutation import permutation_job
from olslab.stats.simulation.pictures import shuffled, slope_points

COMPARE = {
    "two-sided": lambda drawn, own: np.abs(drawn) >= np.abs(own),
    "greater": np.greater_equal,
    "less": np.less_equal,
}


def assert_within_chance(test, alternative, exact):
    error = (exact * (1 - exact) / len(test.values)) ** 0.5
    assert test.p_value(alternative) == pytest.approx(exact, abs=4 * error + 1e-4)


@pytest.mark.parametrize("alternative", COMPARE)
@pytest.mark.parametrize(("offset", "step"), [(0, 1), (0, 0.1), (1e9, 0.1)])
def test_p_agrees_with_exact_enumeration_ties_included(alternative, offset, step):
    x, y = np.array([1, 2, 2, 3, 4, 6]), np.array([1, 3, 1, 2, 5, 3])
    # Whole numbers, so that the enumeration's ties are exact.
    sums = np.array(list(permutations(y))) @ (6 * x - x.sum())
    fit = lm("y ~ x", {"x": offset + step * x, "y": offset + step * y})
    test = permutation_test(fit, count=40_000)
    assert test.scheme == "response"
    assert_within_chance(test, alternative, COMPARE[alternative](sums, sums[0]).mean())


def t_by_numpy(X, responses, column):
    inverse = np.linalg.pinv(X)
    estimates = responses @ inverse.T
    variances = ((responses - estimates @ X.T) ** 2).sum(axis=1) / (len(X) - X.shape[1])
    return estimates[:, column] / np.sqrt(variances * (inverse[column] ** 2).sum())


@pytest.mark.parametrize(("term", "scheme"), [("z", "residuals"), ("(Intercept)", "signs")])
def test_weights_and_other_predictors_agree_with_enumeration(term, scheme):
    x, z, y, w = Draws(11).uniforms((4, 7))
    fit = lm("y ~ x + z", {"x": x, "z": z, "y": y}, w)
    test = permutation_test(fit, term, 30_000)
    X, y = fit.X * w[:, None] ** 0.5, y * w**0.5
    others = np.delete(X, test.column, axis=1)
    residuals = y - others @ np.linalg.lstsq(others, y)[0]
    every = {
        "residuals": np.array(list(permutations(residuals))),
        "signs": np.array(list(product([1, -1], repeat=7))) * residuals,
    }[scheme]
    t = t_by_numpy(X, y - residuals + every, test.column)
    assert (test.scheme, test.observed) == (scheme, pytest.approx(t[0]))
    assert_within_chance(test, "two-sided", (np.abs(t) >= abs(t[0]) - 1e-9).mean())
    drawn = np.array([finish(test.rearranged(k)) for k in range(20)])
    np.testing.assert_allclose(test.values[:20], t_by_numpy(X, drawn, test.column), rtol=1e-8)


def test_every_order_is_equally_likely():
    test = permutation_test(lm("y ~ x", {"x": [1, 2, 4, 8], "y": [5, 1, 2, 3]}), count=1)
    orders = Counter(tuple(finish(test.rearranged(k)).argsort()) for k in range(4800))
    assert len(orders) == 24
    assert stats.chisquare(list(orders.values())).pvalue > 0.001


def test_a_long_shuffle_keeps_no_trace_of_the_order():
    x = np.arange(600.0)
    test = permutation_test(lm("y ~ x", {"x": x, "y": x**2}), count=1)
    orders = np.array([finish(test.rearranged(k)).argsort() for k in range(600)])
    # In a random order of n, the rises have mean (n - 1) / 2 and variance (n + 1) / 12.
    rises = (np.diff(orders) > 0).sum(axis=1)
    assert rises.mean() == pytest.approx(299.5, abs=4 * (601 / 12 / 600) ** 0.5)
    assert stats.chisquare(np.bincount(orders[:, 0] // 60)).pvalue > 0.001


def test_p_is_never_zero():
    test = permutation_test(lm("Volume ~ Girth", load_example("trees")), count=999)
    assert test.p_value() == 1 / 1000
    assert test.p_value("less") == 1


def test_a_true_null_is_rejected_at_the_stated_rate():
    draws, rejected = Draws(4), 0
    for seed in range(400):
        x, z, noise = draws.normals((3, 20))
        fit = lm("y ~ x + z", {"x": x, "z": x + z, "y": 5 * x + noise**3})
        rejected += permutation_test(fit, "z", 99, seed).p_value() <= 0.1
    assert rejected / 400 == pytest.approx(0.1, abs=0.045)


@pytest.mark.parametrize("n", [40, 700])
def test_runs_extend_and_approach_the_t_test(n):
    x, y = Draws(n).normals((2, n))
    fit, test = lm("y ~ x", {"x": x, "y": y}), None
    for count in (1, 2, 301, 4000):
        test = finish(permutation_job(fit, "x", count, 1, test))
    np.testing.assert_allclose(test.values, permutation_test(fit, count=4000).values, atol=1e-13)
    assert test.p_value() == pytest.approx(coefficient_test(fit, "x").p_value, abs=0.03)
    assert test.values.std() == pytest.approx(test.slope_spread, rel=0.05)
    points, slope = finish(shuffled(test, slope_points(fit, 1), 3999))
    np.testing.assert_allclose(np.sort(points.y), np.sort(y), atol=1e-12)
    assert slope == pytest.approx(np.polyfit(x, points.y, 1)[0]) == test.values[-1]


def test_a_shuffle_that_the_other_columns_fit_perfectly_is_counted_and_left_out():
    data = {"g": ["a", "a", "b", "b"], "x": [1, 2, 4, 9], "y": [0, 2, 5, 7]}
    test = permutation_test(lm("y ~ g + x", data), "x", 3000)
    # Of the six orders of (-1, 1, -1, 1), two are constant within the groups.
    assert test.degenerate == pytest.approx(1000, abs=100)
    assert test.p_value() == pytest.approx(0.5, abs=0.04)
