"""A band's tick is offered only where it changes the plot."""

import re

import pytest

from harness.headless import App


def legend(app):
    return "".join(re.findall('<ul class="legend">.*?</ul>', app.host.html))


def ticks(app):
    return [band for band in ("mean", "new") if f'name="fit.band.{band}"' in app.host.html]


@pytest.mark.parametrize(
    ("formula", "change", "offered", "reason"),
    [
        ("mpg ~ wt", None, ["mean", "new"], ""),
        ("mpg ~ wt", ("model.weights", "1/wt^2"), ["mean", "new"], ""),
        ("mpg ~ wt", ("model.weights", "hp"), ["mean"], "its own weight"),
        ("mpg ~ wt", ("model.weights", "1/mpg^2"), ["mean"], "its own weight"),
        ("mpg ~ wt * factor(am)", ("model.weights", "hp"), ["mean"], "its own weight"),
        ("mpg ~ wt", ("model.sigma", "drat"), ["mean"], "its own uncertainty"),
        ("mpg ~ wt", ("model.sigma", "2"), ["mean", "new"], ""),
        ("mpg ~ factor(am)", ("model.weights", "hp"), ["mean"], ""),
        ("I(2 * wt) ~ wt", None, [], ""),
    ],
)
def test_no_tick_is_dead(formula, change, offered, reason):
    app = App(example="mtcars", formula=formula)
    if change:
        app.send(*change)
    assert ticks(app) == offered
    assert ("no prediction band" in app.text) == bool(reason) and reason in app.text
    for band, words in {"mean": "95% confidence", "new": "95% prediction"}.items():
        shown = [words in legend(app.send(f"fit.band.{band}", on)) for on in ("1", "")]
        assert shown == [band in offered, False]


def test_a_band_that_was_asked_for_earlier_keeps_its_tick_beside_the_reason():
    app = App(example="mtcars", formula="mpg ~ wt").send("fit.band.new", "1")
    assert ticks(app.send("model.weights", "hp")) == ["mean", "new"]
    assert "no prediction band" in app.text
    assert "95% prediction" in legend(app.send("model.weights", ""))
