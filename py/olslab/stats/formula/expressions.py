"""The value of an R expression on a table: terms, weights, computed columns and conditions.

Every value is a `Column`; a constant is a column of one cell. Only the operators here and the
functions in `functions.py` exist, so an expression can do nothing but arithmetic on the table.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from olslab.arrays import Floats, Mask
from olslab.data.settled import check_settled
from olslab.data.table import Column, Table
from olslab.data.wording import quote_name
from olslab.errors import FormulaError
from olslab.stats.formula import conditions, functions
from olslab.stats.formula.environment import Environment, listed
from olslab.stats.formula.syntax import advising_backticks, names_in, parse
from olslab.stats.formula.tokens import Node
from olslab.stats.formula.values import as_factor, logical, number, recode, suggestion

_CONSTANTS = {"TRUE": 1.0, "T": 1.0, "FALSE": 0.0, "F": 0.0, "NA": np.nan}
_NUMBERS = {"pi": np.pi, "Inf": np.inf}
_ARITHMETIC: dict[str, Callable[[Floats, Floats], Floats]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "%%": np.mod,
    "%/%": np.floor_divide,
}
_COMPARISONS: dict[str, Callable[[Floats, Floats], Mask]] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}


def evaluate(text: str, table: Table, name: str = "") -> Column:
    """A computed column, such as `weight / height^2`. Impossible results become missing cells."""
    column = _whole(text, table)
    values = np.where(np.isfinite(column.values), column.values, np.nan)
    return Column(name or text.strip(), column.kind, values, column.levels, expression=text)


def evaluate_mask(text: str, table: Table) -> Mask:
    """The rows that meet a condition, such as `cyl %in% c(4, 6) & wt < 3`. Unknown is false."""
    column = _whole(text, table)
    if column.kind != "logical":
        example = 'x > 0 or group == "a"'
        if column.kind == "number" and column.name:
            example = f"{quote_name(column.name)} == 1 or {quote_name(column.name)} > 0"
        message = f"A condition must be true or false for each row, like {example}."
        raise FormulaError(message, text, 0, len(text))
    return np.asarray(column.values == 1)


def checked_mask(text: str, table: Table) -> Mask:
    """`evaluate_mask` for a condition just typed, which must name only levels that exist.

    One that is already in use is not held to that, as an edit may have removed the level since.
    """
    mask = evaluate_mask(text, table)
    conditions.check_levels(parse(text), Scope(text, table))
    return mask


def _whole(text: str, table: Table) -> Column:
    with advising_backticks(table.names):
        tree = parse(text)
        for name in names_in(tree):
            if name in table:
                check_settled(table[name])
        return Scope(text, table).column(tree)


class Scope(Environment):
    """Evaluates pieces of `text` on `table`."""

    def column(self, node: Node) -> Column:
        """The value of `node`, with a cell for every row."""
        with np.errstate(all="ignore"):
            column = self.value(node)
        if len(column.values) == self.rows:
            return column
        return replace(column, values=np.full(self.rows, column.values[0]))

    def value(self, node: Node) -> Column:
        if node.kind in ("name", "constant"):
            return self._named(node)
        if node.kind == "number":
            return number(np.array([float(node.value)]))
        if node.kind == "string":
            return Column("", "text", np.zeros(1), (node.value,))
        if node.kind == "group":
            return self.value(node.parts[0])
        if node.kind == "call":
            return functions.call(node, self)
        if node.kind == "prefix":
            values = self.numbers(node.parts[0])
            if node.value == "!":
                return logical(values == 0, np.isnan(values))
            return number(-values if node.value == "-" else values)
        result = self.value(node.parts[0])
        for index, operator in enumerate(node.operators):
            left = node._replace(end=node.parts[index].end) if index else node.parts[0]
            result = self._apply(operator, result, left, node.parts[index + 1])
        return result

    def _named(self, node: Node) -> Column:
        if node.kind == "name" and node.value in self.columns:
            return self.columns[node.value]
        if node.value in _CONSTANTS:
            value = np.array([_CONSTANTS[node.value]])
            return logical(value == 1, np.isnan(value))
        if node.value in _NUMBERS:
            return number(np.array([_NUMBERS[node.value]]))
        hint = suggestion(node.value, self.columns.names, "columns", quote_name)
        if node.value in getattr(self.columns.index, "names", ()):
            hint = "It is the frame's index: reset_index() makes it a column."
        raise self.fault(f"There is no column called {quote_name(node.value)}. {hint}", node)

    def _apply(self, operator: str, left: Column, left_node: Node, right_node: Node) -> Column:
        if operator == "~":
            raise self.fault("A ~ cannot be used inside an expression.", right_node)
        if operator == ":":
            message = (
                "A colon cannot be used here. Multiply with *. For a range, write 1 <= x <= 5."
            )
            raise self.fault(message, right_node)
        if operator == "%in%":
            found = np.zeros(len(left.values), dtype=bool)
            for choice in listed(right_node):
                a, b = self._comparable(operator, left, left_node, choice)
                found = found | (a == b) | (np.isnan(a) & np.isnan(b))
            return logical(found, np.zeros_like(found))
        if operator in _COMPARISONS:
            a, b = self._comparable(operator, left, left_node, right_node)
            return logical(_COMPARISONS[operator](a, b), np.isnan(a) | np.isnan(b))
        right = self.value(right_node)
        if operator not in _ARITHMETIC:
            conditions.check_truth(left, left_node, self)
            conditions.check_truth(right, right_node, self)
        a, b = self._numeric(left, left_node), self._numeric(right, right_node)
        if operator in _ARITHMETIC:
            return number(_ARITHMETIC[operator](a, b))
        # R's three-valued logic: one false settles &, and one true settles |, whatever is missing.
        unknown = np.isnan(a) | np.isnan(b)
        if operator.startswith("&"):
            false = (a == 0) | (b == 0)
            return logical(~false, unknown & ~false)
        true = (np.abs(a) > 0) | (np.abs(b) > 0)
        return logical(true, unknown & ~true)

    def _comparable(
        self, operator: str, left: Column, left_node: Node, node: Node
    ) -> tuple[Floats, Floats]:
        """Both sides on one scale of numbers. `node` is the right side."""
        conditions.check_compared(node, operator, left, self)
        right = self.value(node)
        conditions.check_compared(left_node, operator, right, self)
        kinds = {left.kind, right.kind}
        if "text" not in kinds:
            return left.values, right.values
        if "date" in kinds:
            return functions.days(left, self, left_node), functions.days(right, self, node)
        if operator not in ("==", "!=", "%in%"):
            raise self.fault("Categories have no order. Compare them with ==, != or %in%.", node)
        left, right = as_factor(left), as_factor(right)
        levels = tuple(dict.fromkeys(left.levels + right.levels))
        return recode(left, levels), recode(right, levels)
