"""The one immutable state behind the page. Undo, autosave and share links all use it."""

import os
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from olslab.app.settings.declared import declaration
from olslab.app.settings.kinds import Setting, names_column
from olslab.app.settings.model import Model
from olslab.app.settings.present import SLIDE
from olslab.app.settings.shell import FIRST_COURSE
from olslab.data.examples import EXAMPLES, load_example
from olslab.data.table import Table
from olslab.errors import FormulaError, ReadError
from olslab.jobs import LONG_CELLS
from olslab.stats.formula.expressions import evaluate

if TYPE_CHECKING:
    from olslab.data.options import Reading, ReadOptions

T = TypeVar("T")

TABS = ("data", "fit", "surface", "diagnose", "predict", "compare", "simulate", "learn")
VIEWS = (*TABS, "teach", "assignment")
_BEYOND_FIRST_COURSE = ("compare", "simulate")
VIEW_LABELS = {
    "data": "Data",
    "fit": "Fit",
    "surface": "Least squares",
    "diagnose": "Diagnose",
    "predict": "Predict",
    "compare": "Compare",
    "simulate": "Simulate",
    "learn": "Learn",
    "teach": "Set homework",
    "assignment": "Assignment",
}
DEFAULT_EXAMPLE = "trees"

_example_table = cache(load_example)


class OriginalFile(NamedTuple):
    """What a table was read from, kept so that it can be read another way. It is never saved."""

    content: bytes | str
    given: "ReadOptions"
    resolved: "ReadOptions"
    sheets: tuple[str, ...]
    reading: "Reading | None" = None


class Stacking(NamedTuple):
    """Columns that were stacked, to stack again if the file is read another way. Never saved."""

    before: Table
    names: Sequence[str]
    after: Table


class Conventions(NamedTuple):
    """How a table's file wrote its values, for typed ones to follow. "" where it did not show."""

    decimal: Literal["point", "comma", ""] = ""
    date_order: Literal["dmy", "mdy", ""] = ""


class Opened(NamedTuple):
    """The data as it was opened or pasted. Only autosaves store it: it has the deleted cells."""

    table: Table
    edited: bool = False
    excluded: frozenset[int] = frozenset()
    keep: str = ""


_NO_CONVENTIONS = Conventions()
_AS_GIVEN = Opened(Table(()))


@dataclass(frozen=True, eq=False)
class Data:
    """A table, where it came from, and which of its rows are in use."""

    table: Table
    name: str
    work: str
    """Names this piece of work in the browser's storage. It lasts until other data is opened."""
    example: str = ""
    edited: bool = False
    excluded: frozenset[int] = frozenset()
    keep: str = ""
    """A condition that rows must meet, in the formula's expression language."""
    reading: tuple[str, ...] = ()
    """The line that says how the file was read, then the reader's notes."""
    source: OriginalFile | None = None
    stackings: tuple[Stacking, ...] = ()
    conventions: Conventions = _NO_CONVENTIONS
    sheet: str = ""
    """The sheet that was read, where the workbook has several."""
    opened: Opened = _AS_GIVEN
    """New data is its own starting point, and `replace` carries that along."""

    def __post_init__(self) -> None:
        if self.opened is _AS_GIVEN:
            opened = Opened(self.table, self.edited, self.excluded, self.keep)
            object.__setattr__(self, "opened", opened)

    @property
    def title(self) -> str:
        return f"{self.name} ({self.sheet})" if self.sheet else self.name

    @property
    def is_large(self) -> bool:
        return len(self.table) * len(self.table.columns) > LONG_CELLS

    @property
    def was_read(self) -> bool:
        """Whether it began with values, unlike a table that is typed in."""
        return bool(self.example or self.reading or self.opened.edited)

    @property
    def is_as_opened(self) -> bool:
        """Whether no cell or column has changed. Leaving rows out changes neither."""
        return self.table is self.opened.table

    def as_opened(self) -> "Data":
        return replace(self, stackings=(), **self.opened._asdict())

    @property
    def is_bundled(self) -> bool:
        """Whether the table is an example exactly as it ships."""
        return bool(self.example) and self.table is _example_table(self.example)

    def edited_to(self, table: Table) -> "Data":
        """These data with other values, marked as edited, and computed columns brought along."""
        columns = list(table.columns)
        for index, column in enumerate(columns):
            if column.expression:
                try:
                    fresh = evaluate(column.expression, Table(tuple(columns)))
                except FormulaError as error:
                    raise ReadError(
                        f"The computed column {column.name} = {column.expression} fails. {error}"
                    ) from None
                columns[index] = replace(
                    column, kind=fresh.kind, values=fresh.values, levels=fresh.levels
                )
        return replace(self, table=Table(tuple(columns)), edited=True)

    def without_rows(self, table: Table, deleted: frozenset[int]) -> "Data":
        """`edited_to` a table that has lost some rows. Exclusions follow their rows."""
        from bisect import bisect

        gone = sorted(deleted)
        excluded = frozenset(row - bisect(gone, row) for row in self.excluded - deleted)
        return replace(self.edited_to(table), excluded=excluded)


@dataclass(frozen=True, eq=False)
class State:
    data: Data
    model: Model
    settings: Mapping[str, str]
    """What each control holds, as typed, by its name: "predict.table", "shown.anova"."""
    view: str = "fit"
    selected: int | None = None
    views: tuple[str, ...] = TABS
    """The tabs on offer."""
    locked: bool = False
    """Whether the data can be neither replaced nor edited."""
    assignment: str = ""
    """The assignment that a student has open, as its own versioned text."""

    @property
    def tabs(self) -> tuple[str, ...]:
        """Those of `views` that the depth has any use for."""
        beyond = _BEYOND_FIRST_COURSE if self.value(FIRST_COURSE) else ()
        return tuple(view for view in self.views if view not in beyond) or self.views

    @property
    def shows_estimates(self) -> bool:
        """Whether a view on offer has the coefficients, R² and s. If none does, nothing may."""
        return "fit" in self.views or "compare" in self.views

    @property
    def can_present(self) -> bool:
        """It shows what the Least squares view does, and has no room for homework's questions."""
        return "surface" in self.views and not self.assignment

    @property
    def is_presenting(self) -> bool:
        return bool(self.value(SLIDE)) and self.can_present

    def at_depth(self, *, is_first_course: bool) -> "State":
        state = self.with_value(FIRST_COURSE, is_first_course)
        is_stranded = state.view in state.views and state.view not in state.tabs
        return (
            replace(state, view=min(state.tabs, key=lambda tab: tab != "fit"))
            if is_stranded
            else state
        )

    def check_unlocked(self) -> None:
        if self.locked:
            raise ReadError("The data on this page is fixed by whoever shared it.")

    def value(self, setting: Setting[T]) -> T:
        return setting.value_in(self.settings)

    def with_value(self, setting: Setting[T], value: T) -> "State":
        return self.with_text(setting, setting.write(value))

    def with_text(self, setting: Setting[T], text: str) -> "State":
        """The setting as its control sent it."""
        return self.with_settings({setting.name: text})

    def with_settings(self, changes: Mapping[str, str]) -> "State":
        return replace(self, settings={**self.settings, **changes})

    def keeping(self, is_kept: Callable[[Setting[Any]], bool]) -> "State":
        """The state with only those settings that are declared, and whose declaration passes."""
        found = ((declaration(name), name, text) for name, text in self.settings.items())
        return replace(
            self, settings={n: text for each, n, text in found if each and is_kept(each)}
        )

    def forgetting(self, columns: Set[str]) -> "State":
        """Without the settings of columns that are gone.

        A link would carry them, and another column that was given the name would inherit them.
        """

        def is_theirs(name: str, text: str) -> bool:
            if (setting := declaration(name)) and setting.by_column:
                return name.removeprefix(setting.name) in columns
            return setting is not None and setting.follows is names_column and text in columns

        kept = {name: text for name, text in self.settings.items() if not is_theirs(name, text)}
        return self if kept == self.settings else replace(self, settings=kept)

    @property
    def lasting_settings(self) -> Mapping[str, str]:
        return self.keeping(lambda setting: setting.lasting).settings

    def with_data(self, data: Data) -> "State":
        """The same model on changed data."""
        same_rows = len(data.table) == len(self.data.table)
        return replace(self, data=data, selected=self.selected if same_rows else None)

    def with_formula(self, formula: str) -> "State":
        return replace(self, model=self.model._replace(formula=formula))

    def opened_on(self, data: Data, formula: str) -> "State":
        """A fresh analysis of other data, in the same view, free of a link's limits."""
        return State(data, Model(formula), self.lasting_settings, self.view)


def new_work() -> str:
    return os.urandom(8).hex()


def example_data(key: str) -> Data:
    return Data(_example_table(key), key, new_work(), example=key)


def example_model(key: str) -> Model:
    return Model(EXAMPLES[key].formula, sigma=EXAMPLES[key].sigma)


def example_state(key: str = DEFAULT_EXAMPLE) -> State:
    return State(example_data(key), example_model(key), {})
