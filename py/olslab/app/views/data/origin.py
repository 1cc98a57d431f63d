"""Where the table came from, and the controls for reading its file another way."""

from dataclasses import replace
from typing import Any

import htpy as h

from olslab.app.host import Event
from olslab.app.opening import read
from olslab.app.page import Page
from olslab.app.session import Action, Session
from olslab.app.state import Source
from olslab.app.widgets.controls import controls, note, select, text_field
from olslab.data.examples import EXAMPLES
from olslab.errors import ReadError

_SEPARATORS = {
    "comma": "Comma",
    "semicolon": "Semicolon",
    "tab": "Tab",
    "pipe": "Bar |",
    "space": "Spaces",
    "none": "None: one column",
}
_DECIMALS = {"point": "Point: 1,234.5", "comma": "Comma: 1.234,5"}
_DATE_ORDERS = {"dmy": "Day first", "mdy": "Month first"}


def origin(page: Page) -> h.Node:
    data = page.state.data
    about: list[h.Node]
    if example := EXAMPLES.get(data.example):
        about = [h.p[h.b[f"{example.title}."], " ", example.description], note(example.credit)]
    elif data.reading:
        about = [h.p[h.b[f"{data.name}."], " ", data.reading[0]], *map(note, data.reading[1:])]
    else:
        about = [h.p[h.b[f"{data.name}."], " Type into the cells, or paste a table into them."]]
    can_reread = data.source is not None and not page.state.locked
    return h.section(
        class_=["data-origin", {"typed": not (example or data.reading)}],
        aria_label="About the data",
    )[
        about,
        data.source and can_reread and _reading_controls(data.source),
        can_reread and data.edited and note("Changing these reads the file again, without edits."),
    ]


def _reading_controls(source: Source) -> h.Element:
    found = source.resolved

    def choice(option: str, label: str, choices: dict[str, str]) -> h.Node:
        chosen = getattr(found, option) or ""
        return select(f"data.read:{option}", label, {"": "Automatic", **choices}, chosen)

    return controls(
        len(source.sheets) > 1
        and select("data.read:sheet", "Sheet", source.sheets, found.sheet or ""),
        found.separator and choice("separator", "Separator", _SEPARATORS),
        choice("decimal", "Decimal mark", _DECIMALS),
        found.date_order and choice("date_order", "Dates", _DATE_ORDERS),
        text_field(
            "data.read:header_row",
            "Header row (0 for none)",
            str(found.header_row),
            live=False,
            class_="number",
            inputmode="numeric",
        ),
    )


def _read_again(session: Session, event: Event) -> None:
    session.state.check_unlocked()
    data, option, typed = session.state.data, event.argument, event.value.strip()
    if data.source is None:
        return
    changes: dict[str, Any] = {option: event.value or None}
    if option == "sheet":
        changes["header_row"] = None
    elif option == "header_row":
        if typed and not (typed.isascii() and typed.isdigit() and len(typed) < 6):
            raise ReadError("The header row is a line number from 1 up, or 0 for no header.")
        changes[option] = int(typed) if typed else None
    read(session, data.name, data.source.content, replace(data.source.given, **changes), {})


ACTIONS: dict[str, Action] = {"data.read": _read_again}
