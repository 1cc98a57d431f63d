"""Thousands of random uses of the page. `python -m harness.walk.walker` makes a longer run."""

import pytest

from harness.headless import App
from harness.markup import Markup
from harness.walk import invariants, odd_data
from harness.walk.held import HeldWalk, slow_and_large
from harness.walk.walker import Walk


@pytest.mark.parametrize("seed", range(20))
def test_no_sequence_of_uses_breaks_the_page_and_nor_does_any_setting_in_a_link(seed):
    walk = Walk(seed)
    try:
        for name in walk.run(100).settings:
            walk.tamper(name, walk.chance.choice(odd_data.SETTINGS))
    except Exception as error:
        error.add_note("The last events:\n" + "\n".join(f"{e!r:.200}" for e in walk.log[-5:]))
        raise


@pytest.mark.parametrize("seed", range(22, 27))
def test_nor_does_using_a_page_that_is_held_for_a_long_drawing(seed):
    with slow_and_large():
        assert HeldWalk(seed).run(100).held_events


@pytest.mark.parametrize(
    "flaw",
    [
        "<td>nan</td>",
        '<div aria-label="It runs to -inf."></div>',
        "<p>The slope is None.</p>",
        "<p>F = 3, p = 0.000</p>",
        '<path d="M0 nan"></path>',
        '<p id="page"></p>',
        odd_data.MARKUP,
        "<p>a &amp;lt; b</p>",
    ],
)
def test_the_walk_would_notice(flaw):
    app = App()
    with pytest.raises(AssertionError):
        invariants.check_page(app, Markup(f"{app.host.html}{flaw}"))
