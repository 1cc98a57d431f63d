import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from olslab.stats import projection
from olslab.stats.box_cox import box_cox
from olslab.stats.checks.autocorrelation import durbin_watson
from olslab.stats.checks.collinearity import variance_inflation
from olslab.stats.checks.variance import breusch_pagan
from olslab.stats.influence import dfbetas, influence, largest
from olslab.stats.linear_model import lm
from olslab.stats.probability.draws import Draws
from olslab.stats.summaries.quantile_plot import large_sample_envelope, model_envelope


def table(n, seed=1):
    x, z, error, w = Draws(seed).normals((4, n))
    return {"x": x, "z": z + x, "w": np.exp(w), "y": 30 + x - z + error}


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 99), st.integers(6, 30), st.sampled_from([None, "w"]))
def test_measures_equal_those_from_deleting_the_row(seed, n, weights):
    data = table(n, seed)
    fit = lm("y ~ x + z", data, weights)
    without = lm("y ~ x + z", data, weights, subset=np.arange(n) != 2)
    change = fit.coefficients - without.coefficients
    scale = without.sigma * fit.std_errors / fit.sigma
    np.testing.assert_allclose(dfbetas(fit)[2], change / scale, rtol=1e-8)
    cook = ((fit.R @ change) ** 2).sum() / (3 * fit.sigma**2)
    assert influence(fit).cooks_distance[2] == pytest.approx(cook, rel=1e-8)


def test_a_gross_outlier_keeps_its_digits():
    data = table(20)
    data["y"][4] = 1e9
    fit, without = lm("y ~ x", data), lm("y ~ x", data, subset=np.arange(20) != 4)
    expected = fit.residuals[4] / without.sigma / np.sqrt(1 - fit.leverage[4])
    assert influence(fit).student_residual[4] == pytest.approx(expected, rel=1e-6)


def test_degenerate_fits():
    x = [1, 2, 3, 4, 5]
    perfect = influence(lm("y ~ x", {"x": x, "y": [0.1, 0.2, 0.3, 0.4, 0.5]}))
    assert perfect.leverage.sum() == pytest.approx(2)
    assert np.isnan([*perfect.by_name.values()][1:]).all()
    one_off = influence(lm("y ~ x", {"x": x, "y": [0.1, 0.2, 0.3, 0.0, 0.5]}))
    assert one_off.student_residual[3] == -np.inf
    three = influence(lm("y ~ x", {"x": x[:3], "y": [1, 3, 2]}))
    np.testing.assert_allclose(three.std_residual, [-1, 1, -1])
    assert np.isnan(three.student_residual).all()


def results(data):
    fit = lm("y ~ x + z", data)
    tests = [durbin_watson(fit).p_value, breusch_pagan(fit).statistic, box_cox(fit).low]
    return [*tests, variance_inflation(fit)[0].gvif, *dfbetas(fit)[-1, 1:]]


@pytest.mark.parametrize("scale", [1e-100, 1e100])
def test_units_change_nothing(scale):
    data = table(30)
    scaled = data | {"x": data["x"] * scale, "y": data["y"] * scale}
    np.testing.assert_allclose(results(scaled), results(data), rtol=1e-8)


def test_blocks_of_rows_change_nothing(monkeypatch):
    data = table(101)
    whole = results(data)
    monkeypatch.setattr(projection, "_MOST_KEPT_CELLS", 0)
    monkeypatch.setattr("olslab.stats.solver.solve._BLOCK_CELLS", 75)
    np.testing.assert_allclose(results(data), whole, rtol=1e-8)


def test_box_cox_recovers_the_power_from_many_rows():
    data = table(20_000)
    result = box_cox(lm("I((y - 24)^2) ~ x + z", data | {"y": data["y"] + 2}))
    assert result.low < 0.5 < result.high < result.low + 0.1
    assert result.familiar == 0.5


def test_largest_orders_by_size_and_skips_nan():
    assert largest(np.array([1, np.nan, -3, 2, 2]), 9).tolist() == [2, 3, 4, 0]
    assert largest(np.array([1, np.nan, -3, 2, 2]), 2).tolist() == [2, 3]


@pytest.mark.parametrize("n", [12, 150, 1000])
def test_the_envelope_holds_about_95_percent_of_whole_samples(n):
    fit = lm("y ~ x + z", table(n))
    band = model_envelope(fit.Q) if n < 200 else large_sample_envelope(n)
    inside = 0
    for errors in Draws(9).normals((400, n)):
        ordered = np.sort(influence(fit.with_response(errors)).std_residual)[band.ranks]
        inside += ((band.low <= ordered) & (ordered <= band.high)).all()
    assert 0.90 <= inside / 400 <= 0.98
