"""The stored form of an analysis, shared by saved files, autosaves and links.

Line 1, the head, is JSON with everything but the table. Line 2, the body, is the table as JSON, or
null for an example as it ships. In a large table the columns have no "values": those follow the
line's end, a column at a time, as little-endian 64-bit floats. An autosave of changed data goes on
with the table as it was opened, in the same form. See docs/storage.md.
"""

import json
from dataclasses import replace
from math import isnan
from typing import Any

import numpy as np

from olslab.app.model.state import (
    TABS,
    VIEWS,
    Conventions,
    Data,
    Opened,
    State,
    example_data,
    new_work,
)
from olslab.app.settings.model import Model
from olslab.data.checked import MALFORMED, pairs, require, stored_column, texts, typed, vector
from olslab.data.table import Column, Table
from olslab.errors import OlsLabError, ReadError

VERSION = 2
SIGNATURE = b'{"format":"olslab"'
_MOST_TEXT_CELLS = 50_000

Pieces = list[bytes | memoryview]
"""Bytes in pieces, so that a large table is not copied."""

# A field that holds its default is left out, which keeps links short. These never change.
_ROW_DEFAULTS: dict[str, Any] = {"edited": False, "excluded": [], "keep": ""}
_HEAD_DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(("example", "sheet", "decimal", "date_order", "weights", "assignment"), ""),
    **_ROW_DEFAULTS,
    "sigma": "",
    "reading": [],
    "baselines": {},
    "view": "fit",
    "selected": None,
    "settings": {},
    "views": ["data", "fit", "surface", "diagnose", "predict", "compare", "simulate", "learn"],
    "locked": False,
    "opened": None,
}
_COLUMN_DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(("label", "unit", "expression"), ""),
    "kind": "number",
    "levels": [],
    "junk": {},
}


def _line(content: object) -> bytes:
    return json.dumps(content, separators=(",", ":"), allow_nan=False).encode() + b"\n"


def _without(defaults: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value != defaults.get(name, ...)}


def _row_fields(data: Data | Opened) -> dict[str, Any]:
    return {"edited": data.edited, "excluded": sorted(data.excluded), "keep": data.keep}


def head(state: State, opened: dict[str, Any] | None = None) -> bytes:
    data = state.data
    fields = {
        "format": "olslab",
        "version": VERSION,
        "name": data.name,
        "example": data.example,
        "sheet": data.sheet,
        **data.conventions._asdict(),
        **_row_fields(data),
        "reading": list(data.reading),
        "formula": state.model.formula,
        "weights": state.model.weights,
        "sigma": state.model.sigma,
        "baselines": dict(state.model.baselines),
        "view": state.view,
        "selected": state.selected,
        "settings": dict(state.settings),
        "views": list(state.views),
        "locked": state.locked,
        "assignment": state.assignment,
        "opened": opened,
    }
    return _line(_without(_HEAD_DEFAULTS, fields))


def _json_number(value: float) -> float | None:
    if isnan(value):
        return None
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _table_pieces(table: Table, earlier: tuple[Column, ...] = ()) -> Pieces:
    """Values that an `earlier` column holds too are not stored again."""
    as_text = len(table) * len(table.columns) <= _MOST_TEXT_CELLS
    places = {id(column.values): place for place, column in enumerate(earlier)}
    entries, blocks = [], []
    for column in table.columns:
        facts = ("name", "kind", "label", "unit", "expression")
        entry = {fact: getattr(column, fact) for fact in facts}
        entry |= {"levels": list(column.levels), "junk": dict(column.junk)}
        if id(column.values) in places:
            entry["values_of"] = places[id(column.values)]
        elif as_text:
            entry["values"] = list(map(_json_number, column.values.tolist()))
        else:
            blocks.append(np.ascontiguousarray(column.values, "<f8").data)
        entries.append(_without(_COLUMN_DEFAULTS, entry))
    return [_line({"rows": len(table), "columns": entries}), *blocks]


def _body(data: Data, earlier: tuple[Column, ...] = ()) -> Pieces:
    return [_line(None)] if data.is_bundled else _table_pieces(data.table, earlier)


def dump_pieces(state: State) -> Pieces:
    """For a file, link or package, which others may see. Nothing that was deleted is in it."""
    return [head(state), *_body(state.data)]


def dump(state: State) -> bytes:
    return b"".join(dump_pieces(state))


def autosave_head(state: State) -> bytes:
    return head(state, _without(_ROW_DEFAULTS, _row_fields(state.data.opened)))


def autosave_body(data: Data) -> Pieces:
    opened = [] if data.is_as_opened else _body(data.as_opened(), data.table.columns)
    return [*_body(data), *opened]


def load(content: bytes, what: str = "This file") -> State:
    """The state that was stored. Whatever else `content` holds gives a ReadError."""
    try:
        split = content.index(b"\n")
        fields = json.loads(content[:split])
        if typed(fields["version"], int) > VERSION:
            raise ReadError(
                f"{what} was made by a newer OLS Lab. Reload this page while online, or open it "
                "where it was made."
            )
        if fields["version"] == 1:
            from olslab.app.storage.migration import from_version_1

            fields = from_version_1(fields)
        fields = _HEAD_DEFAULTS | fields
        return _state(fields, _data(fields, content, split + 1))
    except OlsLabError:
        raise
    except MALFORMED:
        raise ReadError(f"{what} is damaged or incomplete. Ask for a new copy of it.") from None


def _data(fields: Any, content: bytes, start: int) -> Data:
    example = typed(fields["example"], str)
    bundled = example_data(example).table if example else None
    table, end = _table(content, start, bundled)
    conventions = Conventions(fields["decimal"], fields["date_order"])
    require(conventions.decimal in ("point", "comma", ""))
    require(conventions.date_order in ("dmy", "mdy", ""))
    data = Data(
        **_with_rows(table, fields)._asdict(),
        name=typed(fields["name"], str),
        work=new_work(),
        example=example,
        reading=texts(fields["reading"]),
        conventions=conventions,
        sheet=typed(fields["sheet"], str),
    )
    if fields["opened"] is None:
        return data
    if end < len(content):
        table, _ = _table(content, end, bundled, table.columns)
    return replace(data, opened=_with_rows(table, _ROW_DEFAULTS | fields["opened"]))


def _with_rows(table: Table, fields: Any) -> Opened:
    excluded = frozenset(typed(row, int) for row in fields["excluded"])
    require(all(0 <= row < len(table) for row in excluded))
    return Opened(table, typed(fields["edited"], bool), excluded, typed(fields["keep"], str))


def _table(
    content: bytes, start: int, bundled: Table | None, earlier: tuple[Column, ...] = ()
) -> tuple[Table, int]:
    """The table that is stored from `start` on, and where it ends."""
    end = content.find(b"\n", start) + 1 or len(content)
    stored = json.loads(content[start:end])
    if stored is None:
        if bundled is None:
            raise ValueError
        return bundled, end
    from olslab.data.options import check_shape

    rows = typed(stored["rows"], int)
    check_shape(rows, len(stored["columns"]))
    columns = []
    for given in stored["columns"]:
        entry = _COLUMN_DEFAULTS | given
        if "values_of" in entry:
            values = earlier[typed(entry["values_of"], int)].values
            require(len(values) == rows)
        elif "values" in entry:
            values = vector(entry["values"], rows)
        else:
            values = vector(np.frombuffer(content, "<f8", rows, end), rows)
            end += 8 * rows
        junk = {int(row): text for row, text in pairs(entry["junk"]).items()}
        require(all(0 <= row < rows for row in junk))
        column = stored_column(entry, values)
        columns.append(replace(column, junk=junk, expression=typed(entry["expression"], str)))
    require(columns and len({column.name for column in columns}) == len(columns))
    return Table(tuple(columns)), end


def _state(fields: Any, data: Data) -> State:
    baselines = tuple(pairs(fields["baselines"]).items())
    formula, weights, sigma = (typed(fields[name], str) for name in ("formula", "weights", "sigma"))
    state = State(
        data,
        Model(formula, weights, baselines, sigma),
        pairs(fields["settings"]),
        fields["view"],
        views=texts(fields["views"]),
        locked=typed(fields["locked"], bool),
        assignment=typed(fields["assignment"], str),
    )
    require(state.view in VIEWS and set(state.views) <= set(TABS))
    if (selected := fields["selected"]) is not None:
        require(0 <= typed(selected, int) < len(data.table))
    return replace(state, selected=selected)
