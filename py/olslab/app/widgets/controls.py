"""Form controls. A control's name is the event it sends, or else the setting it holds."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

import htpy as h
from markupsafe import Markup, escape

from olslab.app.loop.page import Page
from olslab.app.loop.sections import Section
from olslab.app.settings.kinds import Choice, Flag, Number, Setting, Text
from olslab.app.settings.shell import SHOWN
from olslab.app.widgets.memory import layout, remembered
from olslab.data.table import Column
from olslab.errors import OlsLabError

Options = Mapping[str, str] | Iterable[str]
"""Labels by value, or values that are their own labels."""


@lru_cache(maxsize=1024)
def element_id(name: str) -> str:
    """The id of the control called `name`, for `Session.focus`."""
    return "".join(c if c.isascii() and (c.isalnum() or c in ".:") else f"_{ord(c)}_" for c in name)


def _labelled(options: Options) -> Iterable[tuple[str, str]]:
    return options.items() if isinstance(options, Mapping) else ((each, each) for each in options)


@remembered
def button(
    name: str,
    label: h.Node,
    value: str = "",
    *,
    style: str = "",
    pressed: bool | None = None,
    idle: bool = False,
    **more: h.Attribute,
) -> h.Element:
    """`style` is "", "primary" for a view's one main action, or "quiet" to look like a link.

    `pressed` makes it a switch. An `idle` one does nothing but, unlike a disabled one, keeps focus.
    """
    if pressed is not None:
        more["aria_pressed"] = "true" if pressed else "false"
    if idle:
        more["aria_disabled"] = "true"
    return h.button(type="button", name=name, value=value, class_=style or None, **more)[label]


@remembered
def file_button(name: str, label: str) -> h.Element:
    return h.label(".button")[
        label, h.input(".unseen", id=element_id(name), type="file", name=name)
    ]


def field(label: h.Node, control: h.Node, name: str, problem: str = "") -> h.Element:
    """A label, the control called `name`, and what is wrong with its value."""
    return h.div(".field")[
        h.label(for_=element_id(name))[label],
        control,
        problem and h.p(".problem", id=element_id(name) + "-problem", data_announce=True)[problem],
    ]


def option_list(options: Options, chosen: str) -> Markup:
    # Built as text: there can be too many to make an element of each.
    lines = [
        f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(label)}</option>'
        for value, label in _labelled(options)
    ]
    return Markup("".join(lines))


@remembered
def _select(name: str, label: h.Node, options: str) -> h.Element:
    return field(label, h.select(id=element_id(name), name=name)[Markup(options)], name)


def select(name: str, label: h.Node, options: Options, chosen: str) -> Markup:
    return _select(name, label, f"{option_list(options, chosen)}")


@remembered
def _tick(kind: str, name: str, value: str, label: h.Node, checked: bool) -> Markup:
    box = (
        f'<input type="{kind}" name="{escape(name)}" value="{escape(value)}"{" checked" * checked}>'
    )
    return Markup(f'<label class="tick">{box}<span>{escape(label)}</span></label>')


def checkbox(name: str, label: h.Node, checked: bool) -> Markup:
    """Sends "1" or ""."""
    return _tick("checkbox", name, "1", label, checked)


def radios(name: str, label: str, options: Options, chosen: str) -> h.Element:
    """A few choices, all in sight."""
    ticks = [
        _tick("radio", name, value, text, value == chosen) for value, text in _labelled(options)
    ]
    return h.fieldset(".choices")[h.legend[label], ticks]


def _typing(name: str, problem: str, live: bool) -> dict[str, h.Attribute]:
    return {
        "id": element_id(name),
        "name": name,
        "autocomplete": "off",
        "autocapitalize": "off",
        "spellcheck": "false",
        "data-commit": not live,
        "aria-invalid": "true" if problem else None,
        "aria-describedby": element_id(name) + "-problem" if problem else None,
    }


@remembered
def text_field(
    name: str,
    label: h.Node,
    value: str,
    *,
    problem: str = "",
    live: bool = True,
    **more: h.Attribute,
) -> h.Element:
    """Sends its text at each key, or unless `live` only on Enter and on leaving it.

    On a phone one of class "number" has a number pad, which web/js/page/keypad.js completes.
    """
    if more.get("class_") == "number":
        more.setdefault("inputmode", "decimal")
    control = h.input(_typing(name, problem, live), type="text", value=value, **more)
    return field(label, control, name, problem)


def keypad_for(column: Column) -> str | None:
    """The `inputmode` of a field that holds values of a column."""
    return "decimal" if column.kind == "number" else None


def text_area(
    name: str,
    label: h.Node,
    value: str,
    *,
    live: bool = True,
    **more: h.Attribute,
) -> Markup:
    # The HTML parser drops one newline at the start of a textarea.
    return _area("\n" + value, name=name, label=label, live=live, **more)


@layout
def _area(text: str, *, name: str, label: h.Node, live: bool, **more: h.Attribute) -> h.Element:
    return field(label, h.textarea(_typing(name, "", live), {"rows": 5}, **more)[text], name)


def slider(
    name: str, label: h.Node, value: float, low: float, high: float, step: float
) -> h.Element:
    limits = {"min": str(low), "max": str(high), "step": str(step), "value": str(value)}
    return field(label, h.input(limits, type="range", id=element_id(name), name=name), name)


def control(page: Page, setting: Setting[Any], **more: h.Attribute) -> h.Node:
    """The control that suits a setting, with its label and value. `more` is for a text field."""
    name, label = setting.name, setting.label
    match setting:
        case _ if not page.is_live:
            return None
        case Flag():
            return checkbox(name, label, page[setting])
        case Choice():
            return (radios if setting.in_sight else select)(
                name, label, setting.options, page[setting]
            )
        case Text() if setting.rows > 1:
            return text_area(
                name, label, page[setting], live=True, **{"rows": setting.rows, **more}
            )
        case Number():
            is_count = setting.whole and setting.low >= 0
            more = {"class_": "number", "inputmode": "numeric" if is_count else "decimal", **more}
    problem = page.problem(setting)
    return text_field(name, label, page.typed(setting), problem=problem, live=True, **more)


def present(node: h.Node) -> list[h.Node]:
    """The parts of nested lists that draw something."""
    if isinstance(node, list | tuple):
        return [part for each in node for part in present(each)]
    return [node] if node else []


@remembered
def _row(style: str, *items: h.Node) -> h.Element:
    return h.div(class_=["controls", style])[items]


def controls(*items: h.Node, style: str = "") -> Markup | None:
    """A row of controls that wraps; nothing if there are none."""
    return _row(style, *parts) if (parts := present(items)) else None


def scrolling(label: str, content: h.Node, style: str = "") -> h.Element:
    """A region that scrolls where it must, which the keyboard can reach to do so."""
    return h.div(class_=["scroll", style], tabindex=0, role="group", aria_label=label)[content]


@remembered
def note(text: h.Node) -> h.Element:
    """A quiet remark."""
    return h.p(".note")[text]


@remembered
def caution(text: h.Node) -> h.Element:
    """Something the reader should not miss."""
    return h.p(".caution")[text]


def or_why_not(build: Callable[[], h.Node]) -> h.Node:
    """What `build` makes, or the sentence that says why it cannot be made."""
    try:
        return build()
    except OlsLabError as error:
        return note(str(error))


@remembered
def _details(setting: str, title: str, content: h.Node) -> h.Element:
    is_open = content is not None
    return h.details(id=element_id(setting), open=is_open, data_name=setting, data_open=is_open)[
        h.summary[title], content
    ]


def disclosure(
    page: Page, name: str, title: str, build: Callable[[], h.Node], *, shown: bool = False
) -> Markup:
    """Depth one click away. `build` runs only while it is open."""
    setting = SHOWN.of(name).with_default(shown)
    content = h.div(".disclosed")[or_why_not(build)] if page[setting] else None
    return _details(setting.name, title, content)


def sections(page: Page, *declared: Section) -> h.Node:
    """Those of a view's sections that apply, each in sight or folded."""
    return [
        disclosure(
            page, each.name, each.title, partial(each.build, page), shown=each.starts_open(page)
        )
        if each.folded
        else each.build(page)
        for each in declared
        if each.is_offered(page)
    ]
