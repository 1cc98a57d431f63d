"""The two rows of navigation: the bar with its tools, and the tabs."""

import htpy as h
from markupsafe import Markup

from olslab.app.loop.page import Page
from olslab.app.model.state import DEFAULT_EXAMPLE, VIEW_LABELS
from olslab.app.settings.present import FIRST_SLIDE, SLIDE
from olslab.app.settings.shell import SIDE_SHOWN
from olslab.app.widgets.controls import button
from olslab.app.widgets.memory import layout, remembered

TAGLINE = "Linear regression in your browser. Bring your own data, or explore an example."
_WELCOME = Markup(h.p("#welcome.full-page")[TAGLINE])


def help_link(*, is_teaching: bool, style: str | None = None) -> h.Element:
    """The guide for this reader, which py/sitebuild/help.py makes from docs/."""
    guide = "instructors" if is_teaching else "students"
    return h.a(href=f"help/{guide}.html", target="_blank", class_=style)["Help"]


def bar(page: Page, *, has_side: bool) -> h.Node:
    history, state = page.session.history, page.state
    is_free, address = not state.assignment, page.session.autosave.address
    is_preview = not is_free and page.session.aside is not None
    tools = _tools(
        is_preview=is_preview,
        can_close=not (is_free or is_preview or address.is_locked),
        can_start_over=is_free and address.is_embed,
        can_undo=bool(history.past),
        can_redo=bool(history.future),
        is_free=is_free,
        # An export holds the fit, which an assignment may have hidden.
        can_export=is_free or "fit" in state.views,
        can_present=state.can_present,
        is_teaching=state.view == "teach",
    )
    switch = has_side and _side_switch(
        page.model_text, title=state.data.title, is_unfolded=page[SIDE_SHOWN]
    )
    return _header([_title(state.data.edited and state.data.was_read, is_free), switch, tools])


@layout
def _header(content: h.Node) -> h.Element:
    return h.header(".bar")[content]


@remembered
def _title(is_edited: bool, has_tagline: bool) -> h.Node:
    return h.fragment[
        h.button(".skip", type="button", data_skip="main")["Skip to the results"],
        h.h1["OLS Lab", is_edited and [" ", h.span(".edited")["Edited data"]]],
        has_tagline and h.p(".tagline.full-page")[TAGLINE],
    ]


@layout
def _side_switch(formula: str, *, title: str, is_unfolded: bool) -> h.Node:
    """Where there is no room for the side panel, this stands for it."""
    return button(
        SIDE_SHOWN.name,
        [h.span(".change")["Data and model"], " ", h.span[h.b[title], " ", h.code[formula]]],
        SIDE_SHOWN.write(not is_unfolded),
        style="fold",
        aria_expanded=str(is_unfolded).lower(),
    )


@remembered
def _tools(
    *,
    is_preview: bool,
    can_close: bool,
    can_start_over: bool,
    can_undo: bool,
    can_redo: bool,
    is_free: bool,
    can_export: bool,
    can_present: bool,
    is_teaching: bool,
) -> h.Element:
    """On a phone, those after Undo are in a menu: see web/js/page/menu.js."""
    current = "page" if is_teaching else None
    teach = VIEW_LABELS["teach"]
    return h.div(".tools")[
        button("undo", "Undo", idle=not can_undo),
        h.button("#menu", type="button", aria_expanded="false", aria_controls="menu-tools")["Menu"],
        h.div("#menu-tools")[
            button("redo", "Redo", idle=not can_redo),
            is_free and button("dialog", "Share", "share"),
            can_export and button("dialog", "Export", "export"),
            can_present
            and button(
                SLIDE.name, "Present", FIRST_SLIDE, style="full-page", id="start-presenting"
            ),
            is_free and button("view", teach, "teach", style="full-page", aria_current=current),
            can_start_over and button("open.again", "Start over"),
            can_close and button("open.close", "Close the assignment"),
            is_preview and button("assignment.end_preview", h.b["End the preview"]),
            help_link(is_teaching=is_teaching, style="button full-page"),
        ],
    ]


@remembered
def tabs(current: str, *views: str) -> h.Node:
    buttons = [
        button(
            "view",
            VIEW_LABELS[view],
            view,
            id=f"tab-{view}",
            aria_current="page" if view == current else None,
        )
        for view in views
    ]
    return len(views) > 1 and h.nav("#tabs.tabs", aria_label="Views")[buttons]


def welcome(page: Page) -> h.Node:
    """The tagline on the opening example, for a bar that has no room for it."""
    state = page.state
    is_opening = state.data.example == DEFAULT_EXAMPLE and state.view == "fit"
    return is_opening and not state.assignment and _WELCOME
