"""Present: what each slide shows and keeps back, on any data, without changing the work."""

import re
from dataclasses import replace

import numpy as np
import pytest

from harness.headless import App
from olslab.app.sharing.links import to_fragment
from olslab.app.views.present.slides import SLIDES
from olslab.figures.marks import Bars, Line

# R: lm(dist ~ speed, cars), with its deviance() and that of dist ~ 1.
SSE, SST = 11353.52, 32538.98
DAYS = np.datetime64("2020-01-01") + np.arange(3000)
TABLES = {
    "six rows": "x,y\n0,0.003\n2,0.201\n4,0.395\n6,0.612\n8,0.797\n10,1.004\n",
    "a perfect line": "x,y\n1,2\n2,4\n3,6\n",
    "two rows": "x,y\n1,5\n2,4\n",
    "dates": "x,y\n" + "".join(f"{day},{k % 97 + k / 50}\n" for k, day in enumerate(DAYS)),
}


def at(slide, **query):
    return App(present="1", **{"example": "cars", **query}).send("present.slide", slide)


def figure(app, name="line"):
    return app.page.figures[f"teaching.{name}"]


def sides(shown):
    """The squares' widths and heights, in units of the height inside the axes."""
    bars, frame = [mark for mark in shown.marks if isinstance(mark, Bars)], shown.frame
    widths = np.concatenate([abs(each.right - each.left) for each in bars])
    heights = np.concatenate([abs(each.top - each.bottom) for each in bars])
    return widths / np.ptp(frame.x.limits) * frame.aspect, heights / np.ptp(frame.y.limits)


def own_line(app):
    line = next(mark for mark in figure(app).marks if mark.name == "Yours")
    return np.poly1d(np.polyfit(line.x, line.y, 1))


def test_no_slide_gives_away_a_later_one():
    app, first_seen = App(example="cars", present="1"), {}
    for slide in SLIDES:
        assert f'data-slide="{slide}"' in app.host.html
        told = " ".join([app.text, *re.findall(r'aria-label="([^"]*)"', app.host.html)])
        for words in ("Your line", "residual", "SSE", "11354", "3.932", "surface", "32539", "R²"):
            if words in told:
                first_seen.setdefault(words, slide)
        if slide in ("line", "residuals", "squares"):
            assert sum(isinstance(mark, Line) for mark in figure(app).marks) == 1
            assert own_line(app)[1] == pytest.approx(0, abs=1e-9)
        app.send("present.turn", "next")
    assert list(first_seen.values()) == [
        *("line", "residuals", "squares", "least", "least", "surface", "r_squared", "r_squared")
    ]
    assert 'data-slide="r_squared"' in app.host.html


def test_the_class_moves_its_line_and_is_told_its_sse():
    app = at("squares").send("line.drag", kind="down", x=24, y=90)
    line, fit = own_line(app), app.page.fit
    assert line(24) == pytest.approx(90, abs=0.1)
    error = ((fit.y - line(fit.X[:, 1])) ** 2).sum()
    assert float(re.search(r"Your SSE (\d+)", app.text)[1]) == pytest.approx(error, abs=1)
    raised = own_line(app.send("line.nudge", "up"))
    assert raised[1] == pytest.approx(line[1], abs=0.01) and raised[0] > line[0] + 1
    assert own_line(app.send("line.nudge", "left"))[1] > line[1] + 0.1


def test_r_squared_is_true_squares_on_one_scale():
    app = at("r_squared")
    mean, least = figure(app, "mean"), figure(app, "least")
    assert mean.frame is least.frame
    for shown, total in (mean, SST), (least, SSE):
        widths, heights = sides(shown)
        assert widths == pytest.approx(heights)
        assert (heights**2).sum() * np.ptp(shown.frame.y.limits) ** 2 == pytest.approx(total)
    assert "R² = 1 − 11354 / 32539 = 0.651" in app.text


def test_a_reload_keeps_the_slide_and_the_line():
    app = at("residuals").send("line.nudge", "left")
    again = app.reload()
    assert 'data-slide="residuals"' in again.host.html
    assert own_line(again) == own_line(app)


def test_a_larger_model_has_a_line_stand_in_and_is_left_as_it_was():
    app = App(example="mtcars", formula="mpg ~ factor(cyl) + wt + hp", view="diagnose")
    before = app.send("model.weights", "1/wt").state
    app.send("present.slide", "points").send("line.x", "hp")
    assert "stands in for your model" in app.text
    # R: coef(lm(mpg ~ hp, mtcars))
    assert "30.10 − 0.06823 × hp" in app.send("present.slide", "least").text
    state = app.send("line.nudge", "up").send("present.slide", "").state
    assert (state.data, state.model, state.view) == (before.data, before.model, "diagnose")
    assert not any(name.startswith("surface.") for name in state.settings)


@pytest.mark.parametrize("name", TABLES)
def test_every_slide_suits_the_teachers_own_data(name):
    app = App(present="1").open(TABLES[name]).send("model.formula", "y ~ x")
    for _ in SLIDES:
        assert app.page.figures and not re.search(r"\bnan\b|\binf\b", app.text)
        app.send("line.nudge", "left").send("present.turn", "next")
    assert ("points are drawn" in app.text) == (name == "dates")
    assert (f"{len(sides(figure(app, 'mean'))[0])} of the squares" in app.text) == (name == "dates")


def test_long_names_are_left_to_the_axes():
    app = App().open("Hours of sunshine in the week,Height of the seedling\n1,3\n2,5\n3,7\n")
    assert "predicted y = 1 + 2 × x" in app.send("present.slide", "least").text


@pytest.mark.parametrize("table", ["x,y\na,1\nb,2\na,4\n", "x,y\n1,3\n2,3\n3,3\n"])
def test_data_with_no_line_say_so_and_can_be_left(table):
    app = App().open(table).send("model.formula", "y ~ x").send("present.slide", "points")
    assert "needs two columns of numbers that both vary" in app.text and "Leave" in app.text


def test_it_is_not_in_a_shared_link_and_shows_nothing_that_a_link_hides():
    state = at("least").state
    assert not App(to_fragment(state)).state.is_presenting
    hidden = App(to_fragment(replace(state, views=("data",), view="data")), present="1")
    assert 'id="present"' not in hidden.host.html and "Present" not in hidden.text


def test_a_reload_does_not_undo_what_was_chosen_since_the_address_was_opened():
    app = App(example="cars", present="1", course="first")
    again = app.send("present.slide", "").send("first_course", "").reload()
    assert not again.state.is_presenting and not again.page.is_first_course
    assert again.new_tab(example="cars", present="1").state.is_presenting


def test_dates_are_counted_from_a_day_that_is_named():
    app = App().open("Day,Mass\n2021-09-01,90\n2021-09-11,86\n2021-09-21,85\n2021-10-01,79\n")
    assert "× (days since 2021-09-16)" in app.send("view", "surface").text
    # The slope is -170 / 500, and the line passes through (15, 85).
    assert "= 90.1 − 0.34 × (days since 2021-09-01)" in app.send("present.slide", "least").text


def test_large_sums_of_squares_share_one_unit():
    app = App().open("x,Price\n1,10000\n2,50000\n3,30000\n4,70000\n")
    # SST is 2e9, and the line accounts for 80000² / 5 of it.
    assert "1 − 720 million / 2000 million" in app.send("present.slide", "r_squared").text
    assert not re.search(r"\de9", app.send("present.slide", "least").text)
