"""The shortcuts that large tables take give what the long way round gives."""

import numpy as np
import pytest

from olslab.stats import projection
from olslab.stats.checks.lack_of_fit import lack_of_fit
from olslab.stats.linear_model import lm
from olslab.stats.selection.compare import nested_f
from olslab.stats.selection.validation import cross_validate

N = 40_000


@pytest.fixture(scope="module")
def data():
    random = np.random.default_rng(1)
    x, z = random.choice([-1.0, -0.0, 0.0, 1.0, 2.0], (2, N))
    return {"x": x, "z": z, "w": random.uniform(1, 3, N), "y": x * z + random.normal(size=N)}


def test_lack_of_fit_is_the_test_against_a_mean_for_each_cell(data):
    fit, cells = lm("y ~ x + z", data, "w"), lm("y ~ factor(x) * factor(z)", data, "w")
    check, test = lack_of_fit(fit), nested_f(fit, cells)
    assert check.df == (test.df, cells.df_residual)
    assert check.statistic == pytest.approx(test.f_value, rel=1e-10)


def test_leftovers_without_q_are_the_residuals_of_a_refit(data, monkeypatch):
    monkeypatch.setattr(projection, "_MOST_KEPT_CELLS", 0)
    fit, other = lm("y ~ I(x + 1e6) + z + I(2 * z)", data, "w"), data["x"] ** 2
    found = projection.leftover(fit, other[:, None])[:, 0]
    assert found == pytest.approx(fit.with_response(other).weighted_residuals, abs=1e-10)


def test_a_fold_of_several_blocks_has_the_errors_of_a_refit(data):
    held = np.arange(N) % 2 == 0
    errors = cross_validate(lm("y ~ x + z", data, "w"), held.astype(int)).errors
    predicted = lm("y ~ x + z", data, "w", subset=~held).predict(data).fit
    assert errors[held] == pytest.approx((data["y"] - predicted)[held], abs=1e-10)


def test_rows_that_only_share_a_hash_are_not_taken_for_repeats(data, monkeypatch):
    fit = lm("y ~ x + z", data, "w")
    right = lack_of_fit(fit)
    monkeypatch.setattr(
        "olslab.stats.checks.lack_of_fit._fingerprints", lambda X: (X[:, 1] + 1).astype(np.uint64)
    )
    check = lack_of_fit(fit)
    assert check.df == right.df == (16 - 3, N - 16)
    assert check.statistic == pytest.approx(right.statistic, rel=1e-10)
