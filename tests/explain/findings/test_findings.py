from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from olslab.data.examples import load_example
from olslab.errors import ModelError, OlsLabError
from olslab.explain.findings.diagnosis import findings
from olslab.stats.linear_model import lm
from olslab.stats.probability.draws import Draws


def diagnose(formula, data, weights=None):
    table = load_example(data) if isinstance(data, str) else data
    return {each.topic: each for each in findings(lm(formula, table, weights))}


def warned(found):
    return {topic for topic, finding in found.items() if finding.verdict == "warning"}


def sample(n, seed=1):
    draws = Draws(seed)
    return 1 + 8 * draws.uniforms(n), draws.normals(n), draws.normals(n)


def test_trees_curve_and_lead_to_the_log_log_model():
    found = diagnose("Volume ~ Girth", "trees")
    assert warned(found) == {"linearity"}
    assert found["linearity"].remedies[0].formula == "log(Volume) ~ log(Girth)"
    assert warned(diagnose("log(Volume) ~ log(Girth)", "trees")) == set()


def test_each_of_anscombes_sets():
    first, second, third, fourth = (diagnose("y ~ x", f"anscombe{k}") for k in (1, 2, 3, 4))
    assert warned(first) == set()
    assert warned(second) == {"linearity"}
    assert "arch" in second["linearity"].text
    assert [each.formula for each in second["linearity"].remedies] == ["y ~ x + I(x^2)"]
    assert third["rows"].remedies[0].leave_out == (2,)
    assert all(third[topic].rows == (2,) for topic in warned(third))
    assert warned(fourth) == {"rows"}
    assert fourth["rows"].text.startswith("Row 8 alone decides the slope")
    assert fourth["rows"].remedies == ()
    assert fourth["linearity"].verdict == fourth["spread"].verdict == "unknown"


@pytest.mark.parametrize("n", [20, 60, 400])
def test_clean_data_rarely_raise_an_alarm(n):
    alarms = 0
    for seed in range(100):
        x, z, error = sample(n, seed)
        alarms += bool(warned(diagnose("y ~ x + z", {"x": x, "z": z, "y": x - z + error})))
    assert alarms <= 9


@pytest.mark.parametrize("key", ["y", "x", "hidden", "group then y"])
def test_sorting_is_not_taken_for_dependence(key):
    x, hidden, error = sample(200)
    data = {"x": x, "hidden": hidden, "y": x / 4 + 2 * hidden + error}
    order = np.argsort(data[key]) if key in data else np.lexsort((data["y"], np.arange(200) % 4))
    data = {"id": np.arange(200)} | {name: values[order] for name, values in data.items()}
    finding = diagnose("y ~ x", data)["independence"]
    assert finding.verdict == "unknown"
    assert f"sorted by {key.split()[-1]}" in finding.text


@pytest.mark.parametrize("clock", ["Year", "id"])
def test_a_drifting_series_is_flagged(clock):
    x, _, shocks = sample(120)
    error = np.convolve(shocks, 0.7 ** np.arange(20))[:120]
    data = {clock: np.arange(120), "x": x, "y": x + error}
    assert warned(diagnose("y ~ x", data)) == {"independence"}


def test_a_fan_gets_weights_that_remove_it():
    x, _, error = sample(300)
    data = {"x": x, "y": 2 * x - 5 + x * error}
    [remedy] = diagnose("y ~ x", data)["spread"].remedies
    assert remedy.weights == "1/x^2"
    assert warned(diagnose("y ~ x", data, remedy.weights)) == set()


@pytest.mark.parametrize(
    ("formula", "mean", "mended"),
    [
        ("y ~ x + z", lambda x, z: x * z, "y ~ x + z + x:z"),
        ("y ~ x + z", lambda x, z: 3 * x + z**2 - 9, "y ~ x + z + I(z^2)"),
        ("y ~ x", lambda x, z: (x - 5) ** 3 / 5, "y ~ x + I(x^2) + I(x^3)"),
        ("y ~ poly(x, 2)", lambda x, z: (x - 5) ** 3 / 5, "y ~ poly(x, 3)"),
        ("y ~ x", lambda x, z: 9 * np.log(x) - 9, "y ~ log(x)"),
        ("y ~ 0 + x", lambda x, z: x - 9, "y ~ x"),
    ],
)
def test_the_remedy_is_the_model_that_made_the_data(formula, mean, mended):
    x, z, error = sample(200)
    found = diagnose(formula, {"x": x, "z": z, "y": mean(x, z) + error})
    assert found["linearity"].remedies[0].formula == mended


def test_waves_are_found():
    x, _, error = sample(200)
    assert "linearity" in warned(
        diagnose("y ~ x", {"x": x, "y": 3 * x + np.sin(3 * x) + error / 3})
    )


def test_skewed_errors_lead_to_a_logarithm_with_names_quoted():
    _, z, error = sample(200)
    found = diagnose("`net pay` ~ z", {"z": z, "net pay": np.exp(z / 50 + error)})
    assert "skewed right" in found["normality"].headline
    # Its back-transformed fit is a median, with larger squared errors: named, but not offered.
    assert "log(`net pay`) ~ z" in found["normality"].text
    assert found["normality"].remedies == ()
    found = diagnose("`net pay` ~ z", {"z": z, "net pay": np.exp(z + error / 3)})
    assert found["linearity"].remedies[0].formula == "log(`net pay`) ~ z"


def test_a_trifle_is_no_alarm_with_many_rows_but_one_wild_row_is():
    x, _, error = sample(200_000)
    y = x + 0.004 * x**2 + error * (1 + x / 100)
    y[123_456] += 12
    found = diagnose("y ~ x", {"x": x, "y": y})
    assert warned(found) == {"rows"}
    assert found["rows"].rows == (123_456,)


def test_collinearity_between_columns_but_not_between_powers():
    x, z, error = sample(80)
    data = {"x": x, "near": x + z / 10, "twice": 2 * x, "y": x + error}
    assert diagnose("y ~ x + near", data)["collinearity"].verdict == "warning"
    assert diagnose("y ~ x + I(x^2)", data)["collinearity"].verdict == "quiet"
    assert diagnose("y ~ x + twice", data)["collinearity"].remedies[0].formula == "y ~ x"


def test_a_perfect_fit_says_why_it_has_no_findings():
    with pytest.raises(ModelError, match="perfect"):
        diagnose("y ~ x", {"x": [1, 2, 3, 4], "y": [2, 4, 6, 8]})


@settings(derandomize=True, max_examples=250, deadline=None)
@given(
    st.lists(st.tuples(*[st.sampled_from([0, 1, 1, 2, 3, 7, 500])] * 3), min_size=3, max_size=45),
    st.sampled_from(["1", "x", "0 + x", "x + z", "factor(z)", "x * factor(z)", "poly(x, 2)"]),
    st.sampled_from([None, "z"]),
    st.sampled_from([1e-100, 1, 1e100]),
)
def test_awkward_data_get_sentences_and_remedies_that_fit(rows, terms, weights, scale):
    x, z, y = np.array(rows, dtype=float).T
    data = {"x": x, "z": z, "y": y * scale}
    fit = None
    with suppress(OlsLabError):
        fit = lm(f"y ~ {terms}", data, weights)
    if fit is None or fit.is_perfect or fit.df_residual < 2:
        return
    for finding in findings(fit):
        assert not any(word in finding.text for word in ("nan", "undefined", "–", "∞", "p = 0)"))
        for remedy in finding.remedies:
            mended = lm(remedy.formula or f"y ~ {terms}", data, remedy.weights or weights)
            assert mended.n == fit.n


def test_group_means_in_place_of_an_intercept_are_not_taken_for_collinearity():
    cars = load_example("mtcars")
    usual, recoded = (findings(lm(f"mpg ~ {k} + factor(cyl) + wt", cars))[-1] for k in (1, 0))
    assert (recoded.verdict, recoded.remedies) == ("quiet", ())
    assert recoded.text.startswith(usual.text)
