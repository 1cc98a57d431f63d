"""The whole page: bar, side panel, tabs, notices, the view and any dialog."""

from importlib import import_module
from types import ModuleType

import htpy as h
from markupsafe import Markup

from olslab.app.loop.page import Page
from olslab.app.loop.tasks import Task
from olslab.app.model.state import VIEW_LABELS, State
from olslab.app.settings.shell import SIDE_SHOWN
from olslab.app.settings.views.learn import LESSON_STEP
from olslab.app.shell.bar import bar, help_link, tabs, welcome
from olslab.app.shell.data_panel import data_panel
from olslab.app.shell.model_panel import model_panel
from olslab.app.shell.notices import messages, not_saving, notices, progress
from olslab.app.shell.selection import selection
from olslab.app.widgets.controls import button, caution, or_why_not
from olslab.app.widgets.memory import html_of, layout, remembered
from olslab.errors import OlsLabError

FAULT = "OLS Lab could not do that, through a fault of its own. Your data and model are unchanged."


def _rendered(page: Page, module: ModuleType) -> h.Node:
    try:
        return Markup(html_of(module.render(page)))
    except OlsLabError as error:
        # The notices already say why a model cannot be fitted.
        return error is not page.error and caution(str(error))
    except Exception as error:
        page.session.host.report_fault(error)
        return caution(FAULT)


@layout
def _side(content: h.Node, *, is_unfolded: bool) -> h.Element:
    return h.aside(class_=["side", {"unfolded": is_unfolded}], aria_label="Data and model")[content]


@layout
def _view(content: h.Node, *, name: str, is_stale: bool) -> h.Element:
    return h.div(class_=["view", {"stale": is_stale}], id=f"view-{name}")[
        h.h2(".unseen", data_announce=True)[f"{VIEW_LABELS[name]} view"], content
    ]


@layout
def _whole(before: h.Node, main: h.Node, after: h.Node, *, title: str, is_bare: bool) -> h.Element:
    return h.div("#page", class_="bare" if is_bare else None, data_title=title)[
        before, h.main[main], after
    ]


def _lesson(page: Page) -> h.Node:
    """A reminder of the lesson's step. Its code is loaded only while a lesson is on."""
    state = page.state
    is_on = page[LESSON_STEP] and "learn" in state.views
    if not is_on or state.view in ("learn", "teach", "assignment"):
        return None
    return or_why_not(lambda: _rendered(page, import_module("olslab.app.views.learn.panel")))


def _dialog(page: Page, module: ModuleType) -> h.Element:
    return h.dialog(id=f"dialog-{page.session.dialog}", aria_labelledby="dialog-title")[
        h.div(".heading")[h.h2("#dialog-title")[module.TITLE], button("dialog", "Close")],
        messages(page.session.message, page.session.news),
        _rendered(page, module),
        progress(page.session.task),
    ]


@remembered
def _footer(failure: str, is_example: bool, is_assignment: bool, is_teaching: bool) -> h.Element:
    return h.footer[
        h.span["Your data stays in this browser."],
        failure and is_example and h.strong[not_saving(failure)],
        h.span(".offline")["Ready for offline use."],
        not is_assignment
        and [
            button("dialog", "Saved work", "recent", style="quiet"),
            button("dialog", "Clear everything saved", "clear", style="quiet full-page"),
        ],
        help_link(is_teaching=is_teaching),
        h.a(href="licenses.txt", target="_blank")["Licences"],
    ]


def bare_frame(task: Task | None) -> h.Element:
    """The page before there is anything to show."""
    return h.div("#page")[h.main[h.h1["OLS Lab"], progress(task)]]


def _tabs(state: State) -> h.Node:
    return tabs(state.view, *("assignment",) * bool(state.assignment), *state.tabs)


def held_parts(state: State, task: Task) -> list[str]:
    """What is redrawn while `task` holds up the rest: its progress, and the tab that was chosen."""
    return [str(part) for part in (progress(task), _tabs(state)) if part]


def frame(page: Page, view: ModuleType, dialog: ModuleType | None) -> h.Node:
    session, name = page.session, page.state.view
    if not session.is_open:
        return bare_frame(session.task)
    content = None if page.is_cancelled else _rendered(page, view)
    if page.state.is_presenting:
        return h.div("#page.presenting", data_title=f"{page.state.data.title} · OLS Lab")[
            h.main[
                dialog is None and [messages(session.message, ""), progress(session.task)], content
            ],
            dialog and _dialog(page, dialog),
        ]
    is_assignment = bool(page.state.assignment)
    is_bare = is_assignment and not page.state.views
    title = f"{VIEW_LABELS[name]} · {page.state.data.title} · OLS Lab"
    top = bar(page, has_side=not is_bare)
    side = not is_bare and _side(
        [data_panel(page), model_panel(page)], is_unfolded=page[SIDE_SHOWN]
    )
    main: list[h.Node] = [
        _tabs(page.state),
        welcome(page),
        _lesson(page),
        dialog is None and [messages(session.message, session.news), progress(session.task)],
        not is_bare and notices(page),
        _view(content, name=name, is_stale=page.is_stale),
        name not in ("assignment", "learn") and selection(page),
    ]
    footer = _footer(
        session.autosave.failure, page.state.data.is_bundled, is_assignment, name == "teach"
    )
    after = [footer, dialog and _dialog(page, dialog)]
    return _whole([top, side], main, after, title=title, is_bare=is_bare)
