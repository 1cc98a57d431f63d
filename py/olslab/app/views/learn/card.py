"""What a step of a lesson is made of, and the controls that steps share."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import htpy as h
import numpy as np
from markupsafe import Markup

from olslab.app.loop.page import Page
from olslab.app.settings.present import PICKED
from olslab.app.settings.views.learn import ANSWER, PLACE
from olslab.app.teaching.pictures import Picture
from olslab.app.widgets.controls import button, slider
from olslab.errors import ModelError
from olslab.explain.result_table import ResultTable
from olslab.figures.marks.axes import Span, round_step
from olslab.stats.fit import Fit
from olslab.stats.influence import largest

_PAST_THE_DATA = 0.6


class Card(NamedTuple):
    """A step, for the data and model at hand."""

    idea: str
    task: str
    """What to try or, once that is done, what it showed."""
    is_done: bool
    watch: Sequence[Picture | ResultTable | h.Element | Markup] = ()
    controls: h.Node = None
    lead: str = "Try it"
    """What stands before the task, until it is done."""


class LessonStep(NamedTuple):
    key: str
    """What the `learn.step` setting, and so a link, calls it."""
    title: str
    view: str
    """The view that has more on it. Where a link hides that view, it hides the step."""
    card: Callable[[Page], Card]
    is_straight: bool = False
    """Whether it is about a straight line, which stands in for any larger model."""


class Track(NamedTuple):
    title: str
    summary: str
    steps: Sequence[LessonStep]


def answers(page: Page, labels: Mapping[str, str], default: str = "") -> list[h.Node]:
    chosen = page[ANSWER] or default
    return [button(ANSWER.name, text, key, pressed=key == chosen) for key, text in labels.items()]


def reveal(page: Page, label: str) -> h.Node:
    """A button that stays pressed, so that a double click does not hide what it showed."""
    return button(ANSWER.name, label, "1", pressed=bool(page[ANSWER]))


def place_slider(page: Page, label: str) -> h.Node:
    return slider(PLACE.name, label, page[PLACE], PLACE.low, PLACE.high, 1)


def with_beyond(low: float, high: float) -> Span:
    return low, high + _PAST_THE_DATA * (high - low)


def slid_to(page: Page, limits: Span) -> float:
    """The round value within `limits` that the slider points at."""
    low, high = limits
    if low == high:
        return low
    step = round_step(high - low, 100)
    at = low + (high - low) * page[PLACE] / PLACE.high
    return min(max(round(at / step) * step, low), high)


def picked(page: Page, fit: Fit) -> int | None:
    """The place among the fitted rows of the point that the reader pressed."""
    found = np.flatnonzero(fit.rows == page[PICKED])
    return int(found[0]) if len(found) else None


def pick_farthest(fit: Fit) -> h.Node:
    return button(PICKED.name, "Pick the farthest", str(fit.rows[largest(fit.residuals, 1)[0]]))


def scattered(page: Page) -> Fit:
    """The fit, if it leaves any scatter to judge it by."""
    if page.fit.undefined:
        raise ModelError(page.fit.undefined)
    return page.fit
