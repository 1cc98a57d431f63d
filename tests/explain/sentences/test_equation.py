"""The equation, worked out as it is written, gives the fitted values."""

import re

import numpy as np
import pytest

from harness.headless import App
from olslab import lm
from olslab.explain.sentences.equation import equation, equation_unlogged

RANDOM = np.random.default_rng(5)
FIRST = np.datetime64("2024-01-08")
DATA = {
    "week": FIRST + 7 * np.arange(12),
    "sent": FIRST + RANDOM.integers(90, size=12),
    "g": np.array(["a", "b"] * 6),
    "z": RANDOM.normal(size=12),
    "y": 100 + 3 * np.arange(12) + RANDOM.normal(size=12),
}


def worked_out(text, row):
    def value(factor):
        if days := re.fullmatch(r"\(days from (\S+) to (\w+)\)", factor):
            return (DATA[days[2]][row] - np.datetime64(days[1])).astype(int)
        if level := re.fullmatch(r"\[g is (\w)\]", factor):
            return DATA["g"][row] == level[1]
        return DATA["z"][row] if factor == "z" else float(factor.replace("−", "-"))

    terms = text.partition(" = ")[2].replace(" − ", " + −").split(" + ")
    return sum(np.prod([value(each) for each in term.split(" × ")]) for term in terms)


@pytest.mark.parametrize(
    ("right", "origin"),
    [
        ("week", "2024-01-08"),
        ("z + week", "2024-01-08"),
        ("week * g", "2024-01-08"),
        ("week * z", "2024-01-08"),
        ("week * sent", "2024-01-08"),
        ("0 + g + week:g", "2024-01-08"),
        ("0 + week", "1970-01-01"),
        ("week:z", "1970-01-01"),
    ],
)
def test_a_date_is_counted_from_the_day_that_the_equation_names(right, origin):
    fit = lm(f"y ~ {right}", DATA)
    written = equation(fit, 9)
    assert f"(days from {origin} to week)" in str(written)
    assert bool(written.note) == (origin != "1970-01-01")
    assert [worked_out(str(written), row) for row in range(12)] == pytest.approx(fit.fitted, 1e-5)


def test_the_page_says_why_the_table_has_another_intercept():
    rows = "".join(f"{week},{y}\n" for week, y in zip(DATA["week"], DATA["y"], strict=True))
    app = App().open(f"week,y\n{rows}".encode()).send("model.formula", "y ~ week")
    fit = app.page.fit
    assert f"= {fit.fitted[0]:#.4g} + " in app.text and "so its intercept differs" in app.text
    assert f"the table's intercept, {fit.coefficients[0]:.0f}," in app.text
    first_course = app.send("first_course", "1").text
    assert f"When week is 2024-01-08, the predicted y is {fit.fitted[0]:.4g}." in first_course


@pytest.mark.parametrize(("digits", "right"), [(4, "1.500 + 2.000 × x"), (2, "1.5 + 2.0 × x")])
def test_zeros_make_up_the_digits_that_were_asked_for(digits, right):
    fit = lm("y ~ x", {"x": [0, 0, 1, 1], "y": [1, 2, 3, 4]})
    assert str(equation(fit, digits)).endswith(f" = {right}")
    logged = lm("log(y) ~ log(x)", {"x": [1, 2, 4], "y": [3, 12, 48]})
    assert str(equation_unlogged(logged, 3)).endswith(" = 3.00 × x^(2.00)")
