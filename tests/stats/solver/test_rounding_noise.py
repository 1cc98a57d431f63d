"""What is zero in exact arithmetic is zero, and what is merely small is kept."""

from fractions import Fraction

import numpy as np
import pytest

from olslab.arrays import mean_of
from olslab.explain.formats.fit_record import fit_record
from olslab.explain.sentences.equation import equation
from olslab.stats.inference.anova import sequential_anova, type2_anova
from olslab.stats.inference.coefficients import summarise
from olslab.stats.linear_model import lm
from olslab.stats.prediction.calibration import calibrate
from olslab.stats.prediction.predict import predict
from olslab.stats.selection.compare import drop1, nested_f

X, Y = [1, 2, 3, 4], [2, 5, 4, 9]


def test_a_zero_intercept_is_zero_wherever_it_appears():
    fit = lm("y ~ x", {"x": X, "y": Y})
    assert str(equation(fit)).endswith(" = 0 + 2.000 × x")
    record = fit_record(fit, prediction=predict(fit, {"x": [0]}))
    intercept = record["coefficients"][0]
    assert (intercept["estimate"], intercept["t_value"], intercept["p_value"]) == (0, 0, 1)
    assert record["rows"][0]["residual"] == record["predictions"][0]["fit"] == 0
    assert calibrate(fit, 0.0).estimate == 0


def test_values_that_cancel_have_a_mean_of_zero():
    values = np.array([-0.3, -0.1, 0.1, 0.3, 0])
    assert mean_of(values) == 0 != values.mean()
    assert mean_of(values + 1e-14) == pytest.approx(1e-14, rel=0.01, abs=0)


def decimal_data(seed):
    """Decimals x, and errors that are exactly orthogonal to 1 and x before they are stored."""
    draw = np.random.default_rng(seed)
    step, size = (Fraction(int(draw.integers(1, 99)), 10 ** int(draw.integers(4))) for _ in "ab")
    start = step * int(draw.choice([0, 3, 50, 2000]))
    repeats = int(draw.choice([1, 3, 400]))
    x = [start + step * k for k in range(5)] * repeats
    return x, [size * e for e in (1, -2, 0, 2, -1)] * repeats, size / step


@pytest.mark.parametrize("seed", range(40))
def test_zeros_survive_the_storing_of_decimals(seed):
    x, errors, slope = decimal_data(seed)

    def fitted(y):
        return lm("y ~ x", {"x": list(map(float, x)), "y": list(map(float, y))})

    through_origin = fitted(slope * a + e for a, e in zip(x, errors, strict=True))
    assert through_origin.coefficients[0] == through_origin.residuals[2] == 0
    assert predict(through_origin, {"x": [0]}).fit[0] == 0
    assert fitted(slope * a for a in x).coefficients[0] == 0

    flat = fitted(errors[0] * 37 + e for e in errors)
    summary = summarise(flat)
    assert flat.coefficients[1] == summary.r_squared == summary.f_statistic == 0
    assert sequential_anova(flat)[0].sum_sq == type2_anova(flat)[0].sum_sq == 0
    assert drop1(flat)[0].sum_sq == nested_f(lm("y ~ 1", flat.design.table), flat).sum_sq == 0


@pytest.mark.parametrize("scale", [1e-150, 1, 1e150])
def test_a_small_intercept_is_kept_in_any_units(scale):
    fit = lm("y ~ x", {"x": X, "y": (np.array(Y) + 2.0**-36) * scale})
    assert fit.coefficients[0] == pytest.approx(2.0**-36 * scale, rel=1e-3, abs=0)


def test_the_small_terms_of_an_exact_polynomial_are_kept():
    x = np.arange(100.0, 121)
    fit = lm("y ~ poly(x, 5, raw = TRUE)", {"x": x, "y": sum(x**k for k in range(6))})
    assert fit.coefficients == pytest.approx(np.ones(6), rel=1e-6)


def test_a_row_of_little_weight_keeps_its_residual():
    fit = lm("y ~ x", {"x": [*X, 5], "y": [*Y, 11]}, [1, 1, 1, 1, 1e-40])
    assert fit.residuals[4] == pytest.approx(1)
