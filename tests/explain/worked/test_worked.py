"""Check the steps as a student would: redo the arithmetic, then compare with statsmodels."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

from olslab.errors import ModelError
from olslab.explain.style.table_style import Style
from olslab.explain.worked.mathml import mathml
from olslab.explain.worked.topics import topics, worked, worked_prediction
from olslab.stats.linear_model import lm
from olslab.stats.prediction.predict import predict

FORMULAS = [
    "y ~ x",
    "y ~ x - 1",
    "y ~ 1",
    "log(y) ~ sqrt(z)",
    "y ~ x + z",
    "y ~ x + z - 1",
    "y ~ x * g",
    "y ~ x + I(2 * x)",
]
CASE = {"x": [-1.5], "z": [2.0], "g": ["b"], "w": [0.7]}
_REWRITES = [
    (r"([\d.]+) \\times 10\^\{(-?\d+)\}", r"\1e\2"),
    (r"\\left|\\right|\\;", ""),
    (r"\\end\{matrix\}\}\{\\begin\{matrix\}", "]]) @ array([["),
    (r"\{\\begin\{matrix\}", "array([["),
    (r"\\end\{matrix\}\}", "]])"),
    (r"\\\\", "], ["),
    ("&", ","),
    (r"\\frac", "divide"),
    (r"\}\{", ","),
    (r"\\sqrt", "sqrt"),
    (r"\)\(", ")*("),
    (r"\\times", "*"),
    (r"\\pm", "+ array([-1, 1]) *"),
    (r"\^", "**"),
    (r"\{", "("),
    (r"\}", ")"),
]


def sample(n=12, seed=1, scale=1.0):
    random = np.random.default_rng(seed)
    x, z, w = random.normal(size=n), random.uniform(1, 5, n), random.uniform(0.5, 3, n)
    y = np.exp(1 - 0.4 * x + 0.2 * z + random.normal(0, 0.3, n))
    return {"x": x * scale, "z": z, "w": w, "y": y, "g": ["a", "b"] * (n // 2) + ["a"] * (n % 2)}


def value_of(latex):
    """The value of an expression in numbers alone; None if it has symbols or is abridged."""
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    if re.search(r"[A-Za-z]", re.sub(r"array|divide|sqrt|(?<=\d)e", "", latex)):
        return None
    return np.squeeze(eval(latex, vars(np).copy()))


def results(steps):
    """Each equation's value by its left side, once every side in numbers is seen to agree."""
    found = {}
    for equation in (each for step in steps for each in step.equations):
        values = [value for value in map(value_of, equation) if value is not None]
        for value in values:
            size = np.abs(values[-1]).max()
            assert value == pytest.approx(values[-1], rel=1e-7, abs=1e-9 * size + 1e-12), equation
        if values:
            found[equation[0]] = values[-1]
    return found


def reference(fit):
    weights = 1.0 if fit.weights is None else fit.weights
    return sm.WLS(fit.y, fit.X[:, fit.estimable], weights, hasconst=fit.intercept)


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("formula", FORMULAS)
def test_every_step_adds_up_to_what_statsmodels_gives(formula, weights):
    fit = lm(formula, sample(), weights)
    model = reference(fit)
    known = model.fit()

    def work(topic, **more):
        return list(results(worked(fit, topic, digits=12, level=0.9, **more)).values())

    assert work("matrix")[-1] == pytest.approx(known.params.squeeze())
    assert work("sse")[0] == pytest.approx(known.ssr)
    total = known.centered_tss if fit.intercept else known.uncentered_tss
    assert work("sst")[0] == pytest.approx(total)
    about_mean = [] if fit.intercept else [1 - known.ssr / known.centered_tss]
    shares = [known.rsquared, *about_mean, known.rsquared_adj]
    assert work("r_squared")[: len(shares)] == pytest.approx(shares)
    assert work("mse")[:2] == pytest.approx([known.scale, known.scale**0.5])
    if "f" in topics(fit):
        assert work("f")[0] == pytest.approx(known.fvalue)
    for index, term in enumerate(fit.estimable_names):
        if term == "(Intercept)":
            estimate = work("intercept")[0]
        else:
            symbol = (
                "b_1" if fit.rank - fit.intercept == 1 else f"b_{{{index + 1 - fit.intercept}}}"
            )
            estimate = results(worked(fit, "slope", term=term, digits=12))[symbol]
        assert estimate == pytest.approx(known.params[index])
        assert work("std_error", term=term)[0] == pytest.approx(known.bse[index])
        assert work("std_error", term=term, errors="HC3")[0] == pytest.approx(known.HC3_se[index])
        assert work("t", term=term)[0] == pytest.approx(known.tvalues[index])
        assert work("interval", term=term)[0] == pytest.approx(known.conf_int(0.1)[index])
    measures = sm.OLS(model.wendog, model.wexog).fit().get_influence()
    assert work("residual", row=4) == pytest.approx([known.fittedvalues[4], known.resid[4]])
    expected = [measures.cooks_distance[0][4], measures.hat_matrix_diag[4]]
    assert work("cooks_distance", row=4)[:2] == pytest.approx(expected)

    prediction = predict(fit, CASE, 0.9)
    new = known.get_prediction(prediction.X[:, fit.estimable], weights=0.7 if weights else 1)
    found = list(results(worked_prediction(prediction, digits=12)).values())
    assert found[0] == pytest.approx(new.predicted_mean[0])
    assert found[-3] == pytest.approx(new.conf_int(alpha=0.1)[0])
    assert found[-1] == pytest.approx(new.conf_int(obs=True, alpha=0.1)[0])


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.sampled_from(FORMULAS[:3]),
    st.sampled_from([None, "w"]),
    st.integers(0, 999),
    st.sampled_from([1e-12, 1.0, 1e12]),
)
def test_sums_written_out_in_full_add_up(formula, weights, seed, scale):
    fit = lm(formula, sample(3, seed, scale), weights)
    for topic in topics(fit):
        assert results(worked(fit, topic, digits=15))


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("formula", FORMULAS[:2])
def test_table_columns_sum_to_their_totals(formula, weights):
    fit = lm(formula, sample(), weights)
    for topic in ("slope", "sse", "sst", "std_error"):
        *body, totals = Style().rows(worked(fit, topic, digits=10, errors="HC3")[-1].table)
        assert totals[-1]
        for index, total in enumerate(totals[1:], 1):
            if total:
                assert sum(float(line[index]) for line in body) == pytest.approx(float(total))


def test_table_of_deviations_is_the_one_written_by_hand():
    fit = lm("y ~ x", {"x": [0.1, 0.2, 0.3], "y": [2, 3, 7]})
    assert [line[1:] for line in Style().rows(worked(fit, "slope")[-1].table)] == [
        ("0.1", "2", "-0.1", "-2", "0.2", "0.01"),
        ("0.2", "3", "0.0", "-1", "0.0", "0.00"),
        ("0.3", "7", "0.1", "3", "0.3", "0.01"),
        ("", "", "", "", "0.5", "0.02"),
    ]


def test_values_far_from_zero_keep_the_digits_that_differ():
    fit = lm("y ~ x", {"x": [1_700_000_001.5, 1_700_000_002.5, 1_700_000_006.5], "y": [2, 3, 8]})
    steps = worked(fit, "slope")
    assert float(Style().rows(steps[-1].table)[0][1]) == 1700000001.5
    assert results(steps[-1:])["S_{xx}"] == 14


def test_long_data_is_abridged_and_keeps_the_chosen_row():
    table = worked(lm("y ~ x", sample(5000)), "slope", row=99)[-1].table
    assert [line[0] for line in table.rows[10:]] == [
        "89 more rows",
        "Row 100",
        "4,899 more rows",
        "Row 5000",
        "Sum of 5,000 rows",
    ]


def test_names_reach_sentences_and_never_the_mathematics():
    name, data = r"<b>\frac{#}$", sample()
    fit = lm("y ~ . - w", {name: data.pop("x"), **data})
    for topic in topics(fit):
        steps = worked(fit, topic)
        assert "<b>" in steps[0].text
        for side in (side for step in steps for each in step.equations for side in each):
            assert "<b>" not in side
            assert "\\" not in "".join(ElementTree.fromstring(mathml(side)).itertext())


@pytest.mark.parametrize(
    ("y", "topic", "why"),
    [
        ([1, 3], "mse", "only 2 rows"),
        ([1, 3], "interval", "only 2 rows"),
        ([1, 2, 3], "t", "perfect"),
        ([1, 2, 3], "cooks_distance", "perfect"),
        ([2, 2, 2], "r_squared", "no variation"),
    ],
)
def test_an_undefined_number_says_why(y, topic, why):
    with pytest.raises(ModelError, match=why):
        worked(lm("y ~ x", {"x": list(range(len(y))), "y": y}), topic)
