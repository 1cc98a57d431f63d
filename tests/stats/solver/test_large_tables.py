"""The quicker methods that only large tables take give the answers of the plain ones."""

import numpy as np
import pytest

from olslab.data.inspect.summary import quantiles
from olslab.stats.linear_model import lm
from olslab.stats.solver import solve

ROWS = 140_000


def exact_problem(correlation, weighted, unit=1.0):
    """Rows come in pairs with opposite residuals, so the coefficients are known exactly."""
    generator = np.random.default_rng(1)
    a, b, c, noise = generator.integers(-1000, 1000, (4, ROWS // 2)).repeat(2, axis=1)
    noise = noise * np.resize([1, -1], ROWS)
    b = b + correlation * a + 10**9
    columns = {"y": 7 + 2 * a - b + 3 * c + 4 * noise, "a": a, "b": b, "c": c}
    weights = generator.integers(1, 9, ROWS // 2).repeat(2) if weighted else np.ones(ROWS)
    table = {name: values * unit for name, values in columns.items()}
    sigma = unit * np.sqrt(weights @ (4.0 * noise) ** 2 / (ROWS - 4))
    return table, weights if weighted else None, sigma


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("correlation", "unit", "needs_qr"),
    [(0, 1, False), (7, 1, False), (3000, 1, True), (0, 2.0**-520, True), (0, 2.0**520, True)],
)
def test_cholesky_is_used_only_where_it_keeps_the_digits(
    monkeypatch, weighted, correlation, unit, needs_qr
):
    table, weights, sigma = exact_problem(correlation, weighted, unit)
    calls, by_qr = [], solve._triangularise
    monkeypatch.setattr(solve, "_triangularise", lambda *given: calls.append(1) or by_qr(*given))
    fit = lm("y ~ a + b + c", table, weights)
    assert bool(calls) == needs_qr
    np.testing.assert_allclose(fit.coefficients[1:], [2, -1, 3], rtol=1e-10 if needs_qr else 1e-12)
    np.testing.assert_allclose(fit.sigma, sigma, rtol=1e-12)
    monkeypatch.setattr(solve, "_LARGE_CELLS", np.inf)
    plain = lm("y ~ a + b + c", table, weights)
    np.testing.assert_allclose(fit.std_errors, plain.std_errors, rtol=1e-12)
    np.testing.assert_allclose(fit.leverage, plain.leverage, rtol=1e-11)


def test_a_repeated_column_and_a_perfect_fit_are_still_found():
    table, _, _ = exact_problem(0, False)
    assert lm("y ~ a + b + I(a + b)", table).estimable.tolist() == [True, True, True, False]
    assert lm("I(a - c) ~ a + b + c", table).is_perfect


@pytest.mark.parametrize("shape", ["normal", "sorted", "tied", "constant", "periodic"])
def test_quantiles_of_many_values_are_numpys(shape):
    values = np.random.default_rng(2).normal(size=40_003)
    values = {
        "normal": values,
        "sorted": np.sort(values),
        "tied": values.round(),
        "constant": values * 0 + 3,
        # In step with the sample, which then brackets nothing.
        "periodic": values + 100 * (np.arange(len(values)) % 10 == 0),
    }[shape]
    shares = [0, 1e-5, 0.025, 0.25, 0.5, 0.75, 0.9, 1]
    np.testing.assert_allclose(quantiles(values, shares), np.quantile(values, shares), rtol=1e-13)
