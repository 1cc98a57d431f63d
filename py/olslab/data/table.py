"""The immutable table that readers make and models use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from olslab.arrays import Floats, Indices, read_only
from olslab.results import restore_frozen, result

Kind = Literal["number", "date", "text", "logical"]


@dataclass(frozen=True, eq=False)
class Column:
    """One variable, held as floats with NaN for a missing cell, whatever its kind.

    A date is days since 1970-01-01. A text or logical cell is an index into `levels`, which are
    sorted as R sorts them in an English locale; a logical's are ("FALSE", "TRUE").
    """

    name: str
    kind: Kind
    values: Floats
    levels: tuple[str, ...] = ()
    label: str = ""
    """What axes and sentences call it, without the unit; empty means the name."""
    unit: str = ""
    junk: Mapping[int, str] = field(default_factory=dict)
    """Cells of a number or date column that could not be read, by row. Their values are NaN."""
    expression: str = ""
    """What a computed column is computed from."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", read_only(self.values))

    __setstate__ = restore_frozen

    @property
    def is_factor(self) -> bool:
        return self.kind in ("text", "logical")

    @property
    def title(self) -> str:
        return self.label or self.name


@result(by_identity=True)
@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length and distinct names. Rows count from 0 here and from 1 on screen."""

    columns: tuple[Column, ...]
    index: Any = None
    """The index of the pandas frame that the table was made from, if it was."""

    def row_labels(self, rows: Indices | None = None) -> Any:
        """The labels of ascending `rows`, or of all: the frame's own, or else positions."""
        if rows is None or len(rows) == len(self):
            return range(len(self)) if self.index is None else self.index
        return rows if self.index is None else self.index[rows]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names)}

    def __len__(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def get(self, name: str) -> Column | None:
        return self[name] if name in self._places else None

    def __getitem__(self, name: str) -> Column:
        return self.columns[self._places[name]]
