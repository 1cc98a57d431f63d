"""A line from summary statistics, as a student types it."""

import pytest

from harness.headless import App
from olslab.app.sharing import links

CARS = {"n": "50", "mean_x": "15.4", "sd_x": "5.287644", "mean_y": "42.98", "sd_y": "25.76938"}
CARS["r"] = "0.8068949"


def typed(app, figures, form="correlation"):
    app.send("dialog", "summary").send("fit.given.form", form)
    for name, text in figures.items():
        app.send(f"fit.given:{form}.{name}", text, kind="input")
    return app


def test_the_whole_answer_in_a_first_course():
    app = typed(App(example="trees", course="first"), CARS)
    app.send("fit.given.x_name", "<b>speed").send("fit.given.y_name", "dist")
    app.send("fit.given.at", "21")
    for part in ("words", "test", "work"):
        app.send(f"shown.given.{part}", "1")
    # R's summary, anova and predict for lm(dist ~ speed, cars).
    for words in (
        "predicted dist = −17.58 + 3.932 × <b>speed",
        "3.932 0.4155 9.46 < 0.0001 3.097 4.768",
        "21 65.00 58.60 to 71.41 33.42 to 96.58",
        "we reject H₀",
        "is between 3.097 and 4.768",
        "which gives the intercept a",
    ):
        assert words in app.text
    assert "<b>speed" not in app.host.html
    assert "ANOVA" not in app.text
    assert "Regression 1 21185 21185 89.57" in app.send("first_course", "").text
    assert "predicted dist = −17.58" in app.send("summary.copy").host.clipboard[0]


def test_it_says_what_is_missing_and_what_is_impossible():
    app = typed(
        App(), {"n": "5", "sum_x": "15", "sum_y": "20", "sum_xx": "55", "sum_xy": "66"}, "sums"
    )
    assert "2.200 + 0.6000 x" in app.text
    assert "the test, standard errors and intervals, also give Σy²." in app.text
    assert "cannot be less than (Σy)²/n, which is 80" in typed(app, {"sum_yy": "6"}, "sums").text


def test_r_and_n_alone_give_the_test():
    app = typed(App(), {"n": "50", "r": CARS["r"]}).send("shown.given.test", "1")
    assert "= 9.464, with df = 48" in app.text


@pytest.mark.parametrize("start", ["example", "file", "link"])
def test_it_leaves_the_work_alone_and_survives_a_reload(start):
    app = App()
    if start != "example":
        app.open("x,y\n1,2\n2,5\n3,4\n")
    if start == "link":
        app = App(links.to_fragment(links.for_others(app.state)))
    data, model, link = (
        app.state.data,
        app.state.model,
        links.to_fragment(links.for_others(app.state)),
    )
    typed(app, CARS)
    assert app.state.data is data and app.state.model == model
    assert links.to_fragment(links.for_others(app.state)) == link
    app = app.reload().send("dialog", "summary")
    assert "−17.58 + 3.932" in app.text
    app.send("dialog", "").send("open.example", "example:iris").send("dialog", "summary")
    assert "−17.58 + 3.932" in app.text


def test_clearing_twice_can_still_be_taken_back():
    app = typed(App(), CARS).send("summary.clear").send("summary.clear")
    assert "−17.58" not in app.text
    assert "−17.58" in app.send("summary.restore").text
