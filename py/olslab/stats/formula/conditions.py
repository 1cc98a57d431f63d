"""Refusing conditions that R would evaluate, but not as they are meant.

Each of these is true for every row or for none, or tests something else: `age > 10 & 30`,
`sex != F`, `"age" != "a"`, `x != NA`, `day > 2026`, `group != "typo"`.
"""

from olslab.data.table import Column
from olslab.data.wording import quote_name
from olslab.stats.formula.environment import Environment, listed
from olslab.stats.formula.syntax import deparse, is_literal, names_in, quote_string
from olslab.stats.formula.tokens import DATE_ADVICE, Node
from olslab.stats.formula.values import as_factor, suggestion


def check_truth(column: Column, node: Node, scope: Environment) -> None:
    """A side of & or | must be a condition, or a column of 0s and 1s."""
    if column.kind == "logical" or scope.replaying:
        return
    values = column.values
    is_coded = column.kind == "number" and not ((abs(values) > 0) & (values != 1)).any()
    if not (is_coded and names_in(node)):
        message = (
            f"{deparse(node)} is not true or false. Put a whole comparison on each side of & and "
            "|, like x > 10 & x < 30. For a list of values, write x %in% c(8, 23)."
        )
        raise scope.fault(message, node)


def check_compared(node: Node, operator: str, other: Column, scope: Environment) -> None:
    """One side of a comparison, given the value of the other."""
    if (node.kind, node.value) == ("constant", "NA") and operator != "%in%":
        raise scope.fault("Nothing compares with NA. Write is.na(x) or !is.na(x).", node)
    if node.kind == "name" and node.value not in scope.columns and other.kind == "text":
        if other.name and node.value in other.levels:
            raise scope.fault(f"Put a category in quotes: {quote_string(node.value)}.", node)
    elif node.kind == "string" and node.value in scope.columns:
        if not other.name and len(other.values) == 1 and not scope.replaying:
            message = f"Quotes make this text. For the column, write {quote_name(node.value)}."
            raise scope.fault(message, node)
    elif _is_date(node):
        if other.kind == "number" and other.name and not other.unit.startswith("days"):
            raise scope.fault(f"{quote_name(other.name)} holds numbers, not dates.", node)
    elif other.kind == "date" and _is_arithmetic(node) and not _is_day_count(node):
        raise scope.fault(DATE_ADVICE, node)


def _is_day_count(node: Node) -> bool:
    """Five digits count the days since 1970. Fewer may be a year, and more a date run together."""
    return node.kind == "number" and 10_000 <= float(node.value) < 100_000


def _is_date(node: Node) -> bool:
    return node.kind == "call" and is_literal(node)


def _is_arithmetic(node: Node) -> bool:
    """Whether this is numbers alone, as 2026 and 1/4/26 are."""
    if node.kind in ("chain", "group"):
        return all(map(_is_arithmetic, node.parts))
    return node.kind == "number"


def check_levels(node: Node, scope: Environment) -> None:
    """Every value that a column of categories is compared with must be one of them."""
    if node.operators in (("==",), ("!=",), ("%in%",)):
        for side, other in (node.parts, node.parts[::-1]):
            column = scope.columns.get(side.value) if side.kind == "name" else None
            if column is not None and column.is_factor:
                for item in listed(other):
                    _check_level(column, item, scope)
    for part in node.parts:
        check_levels(part, scope)


def _check_level(column: Column, item: Node, scope: Environment) -> None:
    if item.kind == "string" or (item.kind == "number" and column.kind == "text"):
        [level] = as_factor(scope.value(item)).levels
        if level not in column.levels:
            hint = suggestion(level, column.levels, "categories", quote_string)
            name = quote_name(column.name)
            raise scope.fault(f"{name} is never {quote_string(level)}. {hint}", item)
