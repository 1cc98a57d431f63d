"""What makes a record a public result: read-only arrays, equality, a display and `to_pandas()`.

This is the one place where the engine reaches up to `olslab.notebook`, and it does so only when a
result is shown, so the page loads none of that.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cached_property, wraps
from types import ModuleType
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from olslab.arrays import read_only
from olslab.errors import UnknownNameError

T = TypeVar("T")


def notebook() -> ModuleType:
    import olslab.notebook

    return olslab.notebook


class Displayed:
    """Readable in a terminal and in a notebook."""

    def __repr__(self) -> str:
        return str(notebook().as_text(self))

    def _repr_html_(self) -> str:
        return str(notebook().as_html(self))

    def to_pandas(self) -> Any:
        """A data frame or, for single figures, a series. Rows of the data keep their index."""
        return notebook().to_pandas(self)


class Plotted(Displayed):
    def plot(self, *arguments: Any, **options: Any) -> Any:
        """The page's plot of this result, as a plotly figure."""
        return notebook().plot(self, *arguments, **options)


class Tabular:
    """A result that is a table. It yields its rows, which is how a data frame takes it."""

    if not TYPE_CHECKING:  # So that mypy refuses it in the page, which has no notebook.

        def __iter__(self):
            return notebook().records(self)


class Rows(Displayed, tuple[T, ...]):
    """Records of one kind, as a table. A row is found by position, or by its first field.

    A column is an attribute.
    """

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_") or not self or name not in self[0]._fields:
                return object.__getattribute__(self, name)
            values = tuple(getattr(row, name) for row in self)
            if all(isinstance(value, float) for value in values):
                return ByName(np.array(values), tuple(row[0] for row in self))
            return values

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            rows: Any = self
            return rows[place_of(key, [row[0] for row in rows])]
        found = super().__getitem__(key)
        return Rows(found) if isinstance(key, slice) else found


def columns_of_rows(rows: tuple[Any, ...]) -> dict[str, list[Any]]:
    """Records of one kind as `result` takes its `columns`."""
    return {field: [getattr(row, field) for row in rows] for field in rows[0]._fields}


def place_of(name: str, names: list[str] | tuple[str, ...]) -> int:
    """Where `name` is among R's `names`. It may be spelt in any way that a formula accepts."""
    if name in names:
        return names.index(name)
    return int(notebook().place_of(name, names))


class ByName(np.ndarray[Any, np.dtype[np.float64]]):
    """A read-only vector that also takes a name as an index. What is computed from it is plain."""

    names: tuple[str, ...] = ()

    def __new__(cls, values: Any, names: tuple[str, ...]) -> Self:
        vector = read_only(values).view(cls)
        vector.names = names
        return vector  # type: ignore[no-any-return]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            key = place_of(key, self.names)
        elif isinstance(key, list):
            key = [place_of(each, self.names) if isinstance(each, str) else each for each in key]
        return np.asarray(self)[key]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __reduce__(self) -> Any:
        return ByName, (np.asarray(self), self.names)

    def to_pandas(self) -> Any:
        return notebook().to_pandas(Named(dict(zip(self.names, self.tolist(), strict=True))))


class Named(Displayed, dict[str, float]):
    """Numbers by name, which cannot be changed. It is a dict because pandas aligns only those."""

    def __missing__(self, name: object) -> float:
        if not isinstance(name, str):
            raise UnknownNameError(f"These values are found by name, and {name!r} is not one.")
        return list(self.values())[place_of(name, list(self))]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(list(self.values()), dtype)

    def __reduce__(self) -> Any:
        return Named, (dict(self),)

    def __eq__(self, other: object) -> bool:
        return _equal(self, other) if isinstance(other, dict) else NotImplemented

    __ne__ = object.__ne__

    def _refuse(self, *arguments: Any, **options: Any) -> Any:
        raise TypeError("A result cannot be changed. Use .copy() for a dict of your own.")

    if not TYPE_CHECKING:
        __contains__, get = Mapping.__contains__, Mapping.get  # These take any spelling.
        __setitem__ = __delitem__ = __ior__ = _refuse
        clear = pop = popitem = setdefault = update = _refuse


def result(
    *shown: str,
    columns: Callable[[Any], Mapping[str, Any]] | None = None,
    parts: tuple[str, ...] = (),
    plot: bool = False,
    by_identity: bool = False,
) -> Callable[[type[T]], type[T]]:
    """Decorates a NamedTuple or a frozen dataclass.

    It shows the attributes named in `shown`, or what `columns` gives for it, or else its fields
    that hold a number or a text or, failing those, a vector. The results in its `parts` go
    underneath, and then its `note`, if it has one. With `plot`, it has the `plot()` that
    notebook/plots.py registers for it. Its title is in notebook/titles.py.

    Two results are equal if their fields are, unless they go `by_identity`, as what is large and
    serves as a key does.
    """

    def decorate(record: Any) -> Any:
        members = {"__module__": record.__module__, "__doc__": record.__doc__}
        members |= {"_shown": shown, "_parts": parts, "_columns": columns and staticmethod(columns)}
        if issubclass(record, tuple):
            members["__new__"] = _freezing_arguments(record.__new__)
        else:
            members["__init__"] = _freezing_arguments(record.__init__)
            members["__setstate__"] = restore_frozen
        if not by_identity:
            members |= {"__eq__": _equals, "__ne__": object.__ne__, "__hash__": _hash}
        for name, member in vars(record).items():
            if isinstance(member, cached_property):
                members[name] = cached_property(_freezing_value(member.func))
        return type(record.__name__, (Plotted if plot else Displayed, record), members)

    return decorate


def _values(record: Any) -> tuple[Any, ...]:
    if isinstance(record, tuple):
        return tuple(record)
    return tuple(getattr(record, field.name) for field in fields(record) if field.compare)


def _equal(a: Any, b: Any) -> bool:
    """Arrays are compared whole, and one undefined value equals another."""
    if a is b:
        return True
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return np.shape(a) == np.shape(b) and bool(((a == b) | (a != a) & (b != b)).all())
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_equal, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_equal(a[key], b[key]) for key in a)
    return bool(a == b or (a != a and b != b))


def _equals(record: Any, other: Any) -> Any:
    is_alike = type(other) is type(record) or (isinstance(record, tuple) and type(other) is tuple)
    return _equal(_values(record), _values(other)) if is_alike else NotImplemented


def _hash(record: Any) -> int:
    """Of the single figures and texts, since an array or a dict has no hash, and NaN has many."""
    values = _values(record)
    return hash(tuple(v for v in values if isinstance(v, str | int | float) and v == v))


def labelled(record: T, row_labels: Any) -> T:
    """Gives a result of vectors the labels of its lines, such as `Table.row_labels`."""
    vars(record)["_row_labels"] = row_labels
    return record


def restore_frozen(record: object, state: dict[str, Any]) -> None:
    """A `__setstate__`. The arrays that come out of a pickle or a deep copy can be written to."""
    vars(record).update({name: read_only(value) for name, value in state.items()})


def _freezing_arguments(make: Callable[..., T]) -> Callable[..., T]:
    @wraps(make)
    def frozen(first: Any, /, *values: Any, **named: Any) -> T:
        return make(first, *map(read_only, values), **{k: read_only(v) for k, v in named.items()})

    return frozen


def _freezing_value(compute: Callable[[Any], T]) -> Callable[[Any], T]:
    return wraps(compute)(lambda record: read_only(compute(record)))
