"""What a function or a check may ask of the expression that is being evaluated, and of its call."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from olslab.arrays import Floats
from olslab.data.table import Column, Table
from olslab.errors import FormulaError
from olslab.stats.formula.syntax import deparse, fault, names_in
from olslab.stats.formula.tokens import Node


class Environment(ABC):
    """The columns of `table`, for the pieces of `text` that are evaluated on them.

    What `scale`, `poly`, `mean` and the like learn from the rows goes into `learned`. Given that
    of an earlier scope, they replay it, so that new cases are encoded as the fitted ones were.
    """

    def __init__(self, text: str, table: Table, learned: dict[str, Floats] | None = None) -> None:
        self.text = text
        self.rows = len(table)
        self.columns = table
        self.replaying = learned is not None
        self.learned = {} if learned is None else learned

    def fault(self, message: str, node: Node) -> FormulaError:
        return fault(message, self.text, node)

    def learn(self, node: Node, compute: Callable[[], Floats]) -> Floats:
        key = deparse(node)
        if key not in self.learned:
            self.learned[key] = compute()
        return self.learned[key]

    @abstractmethod
    def value(self, node: Node) -> Column: ...

    def numbers(self, node: Node) -> Floats:
        return self._numeric(self.value(node), node)

    def constant(self, node: Node) -> float:
        """The value of an argument that must be one number, such as a degree."""
        values = self.numbers(node)
        if len(values) != 1 or not np.isfinite(values[0]):
            raise self.fault("A single number is needed here.", node)
        return float(values[0])

    def _numeric(self, column: Column, node: Node) -> Floats:
        if column.kind == "text":
            written = self.text[node.start : node.end]
            raise self.fault(f"{written} holds categories, and numbers are needed here.", node)
        return column.values


def arguments(node: Node, scope: Environment, *names: str, required: int = 1) -> dict[str, Node]:
    """Match a call's arguments to `names` as R does: by name or its start, then by position."""
    usage = f"Write {node.value}({', '.join(names)})."
    _check_first_keyword(node, scope, names[0])
    found: dict[str, Node] = {}
    for part in node.parts:
        if part.kind == "keyword":
            matches = [name for name in names if name.startswith(part.value)]
            if len(matches) != 1 or matches[0] in found:
                raise scope.fault(f"{part.value} cannot be given here. {usage}", part)
            found[matches[0]] = part.parts[0]
    free = [name for name in names if name not in found]
    for part in node.parts:
        if part.kind != "keyword":
            if not free:
                raise scope.fault(f"This is one argument too many. {usage}", part)
            found[free.pop(0)] = part
    if any(name not in found for name in names[:required]):
        raise scope.fault(f"An argument is missing. {usage}", node)
    return found


def _check_first_keyword(node: Node, scope: Environment, parameter: str) -> None:
    """In I(x = 8) and ifelse(t = 1, ...), R would take the column's name for an argument's."""
    if node.value in ("I", "ifelse") and node.parts and (first := node.parts[0]).kind == "keyword":
        is_argument = first.value == parameter and names_in(first)
        if first.value in scope.columns and not is_argument:
            raise scope.fault("Write == to compare values.", first)


def listed(node: Node) -> tuple[Node, ...]:
    """The items of `c(...)`, or the node itself as the only item."""
    if (node.kind, node.value) != ("call", "c"):
        return (node,)
    return tuple(part.parts[0] if part.kind == "keyword" else part for part in node.parts)


def switch(node: Node | None, scope: Environment, default: bool) -> bool:
    """A TRUE or FALSE argument. T and F mean those here even if a column has that name."""
    if node is None:
        return default
    if node.kind in ("name", "constant") and node.value in ("TRUE", "T", "FALSE", "F"):
        return node.value.startswith("T")
    raise scope.fault("Write TRUE or FALSE here.", node)
