"""What the Fit view says about the sentences and numbers that it shows."""

import re
from itertools import compress

import numpy as np
import pytest

from harness.headless import App
from olslab import lm, load_example, standardised_coefficients
from olslab.explain.sentences.interpretation import interpretation


@pytest.mark.parametrize(
    ("right", "unsaid"), [("wt + factor(cyl)", 0), ("poly(wt, 5)", 0), ("wt + factor(carb)", 3)]
)
def test_sentences_that_are_out_of_sight_are_counted_and_on_offer(right, unsaid):
    app = App(example="mtcars", formula=f"mpg ~ {right}")
    assert re.findall(r"below, has (\d+) more", app.text) == [str(unsaid)] * bool(unsaid)
    if unsaid:
        assert app.send("shown.words", "1").text.count(" Where ") == 3 + 3 + unsaid


@pytest.mark.parametrize("right", ["wt * hp + factor(cyl)", "poly(wt, 2) + hp + I(2 * hp) + qsec"])
def test_with_several_predictors_the_table_leads_and_each_line_has_its_sentence(right):
    app = App(example="mtcars", formula=f"mpg ~ {right}")
    assert app.host.html.index("fit.coefficients") < app.host.html.index("data-plot")
    fit, seen = app.page.fit, []
    for name in compress(fit.names, fit.estimable):
        text = app.send("fit.term", name).text
        seen += [each for each in interpretation(fit) if each.text in text]
    assert set(seen) == set(interpretation(fit))
    for name in fit.aliased_names:
        assert "cannot tell it apart" in app.send("fit.term", name).text


def test_the_convention_for_a_standardised_interaction_is_named_and_followed():
    app = App(example="mtcars", formula="mpg ~ wt + hp").send("shown.inference", "1")
    assert "as in SPSS" not in app.text
    assert "then standardised, as in SPSS" in app.send("model.formula", "mpg ~ wt * hp").text
    ours, cars = standardised_coefficients(app.page.fit)[-1], load_example("mtcars")
    formed_first = lm("scale(mpg) ~ scale(wt) + scale(hp) + scale(wt * hp)", cars)
    assert ours == pytest.approx(formed_first.coefficients[-1])
    assert not np.isclose(ours, lm("scale(mpg) ~ scale(wt) * scale(hp)", cars).coefficients[-1])


def test_beside_a_line_for_each_group_the_sentences_say_whose_line_they_mean():
    app = App(example="mtcars", formula="mpg ~ wt * factor(am)")
    origin, step, other = app.page.fit.predict({"wt": [0, 1, 0], "am": [0, 0, 1]}).fit
    assert re.search(
        rf"{origin - step:.3g} mpg lower[^W]*is 0\. This slope is the baseline", app.text
    )
    assert re.search(
        rf"{other - origin:.3g} mpg higher[^W]*Weight is 0\. The model lets this",
        app.text,
    )
    assert f"{origin:.4g} mpg, only places the fit for the baseline group, where Manual" in app.text
    parallel = app.send("model.formula", "mpg ~ wt + factor(am)").text
    assert "model lets" not in parallel
    assert "baseline group" not in app.send("model.formula", "mpg ~ wt:factor(am)").text
