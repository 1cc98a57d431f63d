"""A result is what its label says, on the page and in what is taken from it."""

from dataclasses import replace

import numpy as np
import pytest

from harness.headless import App
from olslab.data.examples import load_example
from olslab.figures.render.standalone import standalone
from olslab.stats.linear_model import lm
from olslab.stats.prediction.predict import predict
from olslab.stats.selection.compare import coefficient_baselines

CLASSICAL = "classical, not HC3"
GROUPS = "x,g,y\n1,a,2.2\n2,b,3.1\n3,b,5.3\n4,b,5.9\n5,c,9.4\n6,c,9.9\n7,c,12.5\n"


def report(app):
    app.send("dialog", "export").send("export.report")
    content = app.host.downloads[-1][1]
    return content if isinstance(content, str) else content.decode()


def lines(app, name):
    return {line[0]: tuple(line[1:]) for line in app.cells(name)}


def test_compare_shows_the_kind_of_standard_error_that_is_chosen():
    app = App(example="cars", view="compare")
    # sqrt(diag(vcov(fit))) and sqrt(diag(sandwich::vcovHC(fit))) for lm(dist ~ speed, cars).
    assert lines(app, "compare.group0")["speed"] == ("3.932 (0.4155)",)
    assert lines(app.send("errors", "HC3"), "compare.group0")["speed"] == ("3.932 (0.4275)",)
    assert "(HC3)" in app.page.tables["compare.group0"].note


@pytest.mark.parametrize("robust", ["", "HC3"])
def test_what_stays_classical_says_so_while_hc3_is_on(robust):
    app = App(view="compare").send("errors", robust).send("compare.pin")
    app.send("model.formula", "Volume ~ 1").send("shown.changes", "1")
    notes = [app.page.tables[name].note for name in ("compare.nested", "compare.add")]
    app.send("model.formula", "Volume ~ Girth")
    notes.append(app.page.tables["compare.drop"].note)
    app.send("view", "predict")
    app.send("predict.source", "measured").send("predict.measured", "30")
    notes.append(app.page.tables["predict.calibration"].note)
    assert [CLASSICAL in note for note in notes] == [bool(robust)] * len(notes)
    # The calibration and its plot, and two tables of changes.
    assert report(app).count(CLASSICAL) == 6 * bool(robust)


def test_compare_keeps_coefficients_with_different_baselines_apart():
    app = App(view="compare").open(GROUPS).send("model.formula", "y ~ x + g").send("compare.pin")
    model = app.state.model._replace(baselines=(("g", "b"),))
    app.session.commit(replace(app.state, model=model))
    found = lines(app.send("view", "compare"), "compare.group0")
    assert found["x"][0] == found["x"][1]
    for name in ("g: c", "(Intercept)"):
        assert name not in found
        assert list(map(bool, found[f"{name} (baseline g = a)"])) == [True, False]
        assert list(map(bool, found[f"{name} (baseline g = b)"])) == [False, True]


@pytest.mark.parametrize(
    "right",
    [
        "x + g",
        "x * g",
        "0 + g + h",
        "0 + g * h",
        "x * g * h",
        "0 + x * g",
        "g / x",
        "g * h + x",
        "x + x:g",
        "h + g:x",
    ],
)
def test_a_coefficient_depends_on_a_baseline_exactly_where_it_changes_with_it(right):
    draw = np.random.default_rng(0)
    data = {"x": draw.random(60), "y": draw.random(60), "g": [*"abc"] * 20, "h": [*"uvvw"] * 15}
    first = lm(f"y ~ {right}", data)
    for factor, level in (("g", "b"), ("h", "v")):
        other = lm(f"y ~ {right}", data, baselines={factor: level})
        moved = dict(zip(other.names, other.coefficients, strict=True))
        for name, value, baselines in zip(
            first.names, first.coefficients, coefficient_baselines(first), strict=True
        ):
            assert (factor in baselines) == (moved.get(name) != pytest.approx(value)), name


def test_without_the_baseline_s_only_row_coefficients_are_not_lined_up():
    app = App().open(GROUPS).send("model.formula", "y ~ x + g")
    text = app.send("select", "0").send("shown.without", "1").text
    assert "g: c (baseline g = a)" in text
    assert "g: c (baseline g = b)" in text


def test_with_and_without_shows_nothing_that_the_views_hide():
    app = App(view="data").send("select", "0").send("shown.without", "1")
    assert "5.066" in app.text
    app.session.commit(replace(app.state, views=("data",)))
    text = app.send("select", "1").text
    assert "Leave it out" in text
    assert "5.066" not in text
    assert "With and without it" not in text


def test_an_export_holds_nothing_that_the_views_hide():
    app = App()
    app.session.commit(replace(app.state, views=("data", "fit")))
    text = report(app)
    assert ">Estimates<" in text
    assert ">Diagnostics<" not in text
    assert "Predictions" not in text
    assert "leverage" not in str(app.send("export.data").host.downloads[-1][1])


def test_adjusted_points_are_called_so_wherever_they_are_drawn():
    app = App(example="mtcars", formula="mpg ~ wt + hp + qsec").send("fit.held:hp", "222")
    saved, _ = standalone(app.page.figures["fit.effect:wt"])
    assert "its points are adjusted to match" in app.text
    for text in (saved["layout"]["title"]["subtitle"]["text"], report(app)):
        assert "at 222" in text
        assert "Points are adjusted" in text
    assert "Points are adjusted" in App(view="predict", formula="Volume ~ Girth + Height").text


def test_a_negative_square_is_no_prediction():
    # R: predict(lm(I(dist^2) ~ speed, cars), data.frame(speed = 5), interval = "prediction")
    # has a negative fit, and a positive upper limit.
    prediction = predict(lm("I(dist^2) ~ speed", load_example("cars")), {"speed": [5]})
    own = prediction.original
    assert np.isnan([own.fit, own.conf_low, own.conf_high]).all()
    assert (own.pred_low, own.pred_high) == (0, pytest.approx(prediction.pred_high**0.5))
    app = App(example="cars", view="predict", formula="I(dist^2) ~ speed")
    text = app.send("predict.at:speed", "5").text
    assert "a value that dist² cannot have" in text
    assert " 0 ft" not in text
