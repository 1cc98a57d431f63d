"""The numbers in each sentence are R's coefficients, or follow from them as the comments show."""

import re
from datetime import date

import pytest

from olslab import lm
from olslab.data.examples import load_example
from olslab.explain.sentences.equation import equation
from olslab.explain.sentences.interpretation import interpretation


def said(formula, example="mtcars"):
    return " ".join(each.text for each in interpretation(lm(formula, load_example(example))))


@pytest.mark.parametrize(
    ("formula", "sentence"),
    [
        (
            "mpg ~ wt",
            "1000 lb higher, Fuel economy is on average 5.34 mpg lower (95% CI 4.2 to 6.49).",
        ),
        ("mpg ~ wt + hp", "3.88 mpg lower (95% CI 2.58 to 5.17), with Power held fixed."),
        # exp(-0.27178) = 0.762
        ("log(mpg) ~ wt", "the median Fuel economy is 23.8% lower"),
        ("log10(mpg) ~ wt", "the median Fuel economy is 23.8% lower"),
        # -17.086 * log(1.1) = -1.628
        ("mpg ~ log2(wt)", "Weight is 10% higher, Fuel economy is on average 1.63 mpg lower"),
        (
            "mpg ~ factor(cyl)",
            "Cylinders is 8 rather than 4, Fuel economy is on average 11.6 mpg lower",
        ),
        ("mpg ~ 0 + factor(cyl)", "Where Cylinders is 8, Fuel economy is on average 15.1"),
        ("mpg ~ wt * factor(am)", "3.79 mpg lower (95% CI 2.18 to 5.4), when Manual gearbox is 0."),
        (
            "mpg ~ wt * factor(am)",
            "is 1 rather than 0, the slope of Fuel economy on Weight differs by -5.3",
        ),
        # -3.7859 - 5.2984
        (
            "mpg ~ factor(am) / wt",
            "gearbox is 1, where Weight is 1000 lb higher, Fuel economy is on average 9.08",
        ),
        ("mpg ~ wt + I(wt^2)", "is not a straight line"),
        (
            "mpg ~ wt + am",
            "direction open: the 95% CI allows as much as 3.18 lower or 3.14 higher.",
        ),
        ("mpg ~ 0 + wt", "uncentred R²"),
        ("mpg ~ factor(wt > 3)", "Where factor(wt > 3) is TRUE rather than FALSE"),
        ("mpg ~ scale(wt)", "higher (1 SD), Fuel economy is on average 5.23 mpg lower"),
        ("mpg ~ scale(hp, scale = FALSE)", "Power is 1 hp higher, Fuel economy"),
        ("mpg ~ 0 + factor(cyl) + factor(am)", "Where Cylinders is 6 and Manual gearbox is 0, "),
        (
            "mpg ~ factor(am):wt + wt:hp",
            ", when Power is 0. The model lets this slope change with Power.",
        ),
        (
            "mpg ~ 0 + factor(cyl) + wt",
            "Weight is 0, Fuel economy is on average 34 mpg (95% CI 30.1 to 37.9)",
        ),
        ("mpg ~ wt:hp", "Weight = 0 is outside the data"),
        ("mpg ~ am", "Where Manual gearbox is 0, Fuel economy is on average 17.15 mpg."),
    ],
)
def test_sentences_follow_the_model(formula, sentence):
    assert sentence in said(formula)


def test_a_bent_relation_is_given_no_slope():
    assert "higher" not in said("mpg ~ poly(wt, 2)")


def test_the_intercept_is_not_read_outside_the_data():
    assert "Girth = 0 is outside the data" in said("Volume ~ Girth", "trees")


def test_the_equation():
    assert (
        str(equation(lm("mpg ~ wt + hp", load_example("mtcars"))))
        == "predicted mpg = 37.23 − 3.878 × wt − 0.03177 × hp"
    )


def test_the_intercept_of_a_weighted_fit_is_a_weighted_mean():
    fit = lm("y ~ 1", {"y": [1, 2, 6]}, [1, 1, 2])
    assert interpretation(fit)[0].text == "With no predictors, this is the weighted mean y: 3.75."


def test_the_intercept_is_no_baseline_mean_when_that_cell_has_a_coefficient():
    assert "is 0, Fuel economy is on average" not in said("mpg ~ factor(vs):factor(am)")


def test_a_column_that_repeats_the_predictor_is_not_said_to_be_held_fixed():
    fit = lm("y ~ x + z", {"x": [1, 2, 3, 4], "z": [2, 4, 6, 8], "y": [1, 3, 2, 5]})
    assert "held fixed" not in interpretation(fit)[0].text


def remarks_on(formula, **columns):
    return [each.text for each in interpretation(lm(formula, columns))]


def test_a_cell_with_no_rows_is_given_no_mean():
    # The cell means are (a, v) 10.5, (b, u) 20.5 and (b, v) 50.5.
    cells = {"g": list("aabbbb"), "h": list("vvuuvv"), "y": [10, 11, 20, 21, 50, 51]}
    g, h, intercept, _ = remarks_on("y ~ g * h", **cells)
    assert re.fullmatch(r"Where g is b rather than a, y .* 40 higher .*, when h is v\.", g)
    assert re.fullmatch(r"Where h is v rather than u, y .* 30 higher .*, when g is b\.", h)
    for text in intercept, remarks_on("y ~ g + h", **cells)[2]:
        assert text.startswith("No row has g = a and h = u, so the intercept, -19.5, only places")


@pytest.mark.parametrize("formula", ["y ~ g + h", "y ~ h + g", "y ~ g / h", "y ~ g * h"])
def test_nested_factors_are_not_held_fixed(formula):
    h = ["a1", "a1", "a2", "a2", "b1", "b1", "b2", "b2"]
    texts = remarks_on(formula, g=list("aaaabbbb"), h=h, y=[1, 2, 4, 5, 10, 11, 20, 21])
    assert not any("held fixed" in text for text in texts)
    assert any("h is a2 rather than a1, y is on average 3 higher" in text for text in texts)
    assert any("rather than a" in text and "on average 19 higher" in text for text in texts)


@pytest.mark.parametrize(
    ("x", "words"),
    [
        (
            [date(year, 1, 1) for year in (2010, 2014, 2018)],
            "1 year later, y is on average 0.375 higher",
        ),
        ([date(2010, 1, day) for day in (1, 4, 7)], "1 day later, y is on average 0.5 higher"),
        ([20_000, 50_000, 80_000], "1,000 higher, y is on average 0.05 higher"),
        ([0.001, 0.002, 0.003], "0.001 higher, y is on average 1.5 higher"),
        ([0, 1, 1], "1 rather than 0, y is on average 2 higher"),
        ([0, 0.5, 1], "1 higher, y is on average 3 higher"),
    ],
)
def test_the_step_suits_the_data(x, words):
    assert f"Where x is {words}" in remarks_on("y ~ x", x=x, y=[1, 2, 4])[0]


def test_a_standardised_partner_is_held_at_its_mean():
    data = {"x": [1, 2, 3, 4, 5, 7], "z": [9, 4, 8, 5, 3, 7], "y": [1, 4, 2, 8, 5, 9]}
    assert "when z is at its mean" in remarks_on("y ~ x * scale(z)", **data)[0]


@pytest.mark.parametrize("right", ["I(1/wt)", "wt + log(wt)", "poly(wt, 2)"])
def test_no_mean_is_stated_for_a_case_that_cannot_exist(right):
    assert "is only the level" in said(f"mpg ~ {right}")
