"""The current step: its card beside the thing to watch, and a reminder of it in other views."""

import htpy as h
from markupsafe import Markup

from olslab.app.loop.page import Page
from olslab.app.settings.views.learn import LESSON_STEP
from olslab.app.teaching.pictures import Picture, large, small_print
from olslab.app.teaching.straight import stand_in
from olslab.app.views.learn import course
from olslab.app.views.learn.card import Card, LessonStep, Track
from olslab.app.widgets.controls import button, controls, note
from olslab.app.widgets.tables import table
from olslab.errors import OlsLabError
from olslab.explain.result_table import ResultTable


def _card(page: Page, step: LessonStep) -> Card:
    try:
        return step.card(page)
    except OlsLabError as error:
        # The notices already say why a model cannot be fitted.
        why = "There is no fit yet." if error is page.error else str(error)
        return Card(why, "Change the model or open other data, or go on to the next step.", False)


def _heading(track: Track, step: LessonStep) -> h.Element:
    place, total = track.steps.index(step) + 1, len(track.steps)
    onward = (LESSON_STEP.name, "Finish", "") if place == total else ("learn.turn", "Next", "next")
    return h.div(".lesson-heading", style=f"--along:{place / total:.1%}")[
        h.h2(data_announce=True)[h.span[f"{track.title}: {place} of {total}"], " ", step.title],
        h.div(".lesson-turns")[
            button("learn.turn", "Back", "back", idle=place == 1),
            button(*onward, style="primary", id=course.NEXT_ID),
            button(LESSON_STEP.name, "Close", style="quiet", aria_label="Close the lesson"),
        ],
    ]


def _watched(page: Page, item: Picture | ResultTable | h.Element | Markup) -> h.Node:
    if isinstance(item, Picture):
        return large(page, item)
    return table(page, "learn.table", item) if isinstance(item, ResultTable) else item


def lesson(page: Page, track: Track, step: LessonStep) -> h.Element:
    card = _card(page, step)
    pictures = [each for each in card.watch if isinstance(each, Picture)]
    return h.section("#lesson.teaching", aria_label="Lesson", data_step=step.key)[
        _heading(track, step),
        h.div(".card")[
            h.p(".idea", data_announce=True)[card.idea],
            h.p(class_=["task", {"done": card.is_done}], data_announce=not page.dragging)[
                h.b["✓ Done" if card.is_done else card.lead], " ", card.task
            ],
            controls(card.controls),
        ],
        h.div(class_=["watch", {"drawn": bool(pictures)}])[
            [_watched(page, it) for it in card.watch]
        ],
        h.div(".small-print")[
            step.is_straight and stand_in(page), (said := small_print(pictures)) and note(said)
        ],
    ]


def render(page: Page) -> h.Node:
    """What the shell shows above another view."""
    if (here := course.current(page)) is None:
        return None
    return h.section("#lesson-reminder", aria_label="Lesson")[
        _heading(*here),
        h.p[_card(page, here[1]).idea, " ", button("view", "Go on with this step", "learn")],
    ]
