"""What writing a formula's expressions takes in either language.

A translator writes only what it knows the language to compute as we do. For anything else it
raises `UntranslatableError`, and the values that we computed go into the data instead.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats
from olslab.data.edit.changes import take_rows
from olslab.data.table import Column, Table
from olslab.explain.code.cells import has_times
from olslab.explain.code.workspace import Workspace
from olslab.stats.design.matrix import AS_FACTOR
from olslab.stats.formula import environment, functions
from olslab.stats.formula.expressions import Scope
from olslab.stats.formula.functions import SUMMARIES
from olslab.stats.formula.model_formula import MAX_COLUMNS
from olslab.stats.formula.syntax import deparse, unwrapped
from olslab.stats.formula.tokens import Node
from olslab.stats.formula.values import as_factor, recode

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "%in%")
_PARAMETERS = {
    "log": ("x", "base"),
    "round": ("x", "digits"),
    "scale": ("x", "center", "scale"),
    "poly": ("x", "degree", "raw"),
    "factor": ("x", "levels", "labels"),
    "as.factor": ("x", "levels", "labels"),
    "relevel": ("x", "ref"),
    "ifelse": ("test", "yes", "no"),
    "pmin": ("x", "y"),
    "pmax": ("x", "y"),
}


class UntranslatableError(Exception):
    """The language would not give our values for this expression."""


def require(condition: object) -> None:
    if not condition:
        raise UntranslatableError


class Comparison(NamedTuple):
    """`left` against each of `right`: an expression, a level, or a day since 1970."""

    left: Node
    operator: str
    right: list[Node | str | int]


class Translator:
    """For the model and its weights, on the rows in use; or for the `condition`, on them all."""

    def __init__(self, workspace: Workspace, condition: str = "") -> None:
        self.workspace = workspace
        design = workspace.design
        if condition:
            self.rows, self.scope = np.arange(len(design.table)), Scope(condition, design.table)
        else:
            used = Table(tuple(design.table[name] for name in design.sources))
            self.rows = workspace.subset
            self.scope = Scope("", take_rows(used, self.rows), dict(design.learned))

    def kind(self, node: Node) -> str:
        return self.scope.value(node).kind

    def values_used(self, node: Node) -> Floats:
        """An expression's values on the rows that were fitted."""
        return self.scope.column(node).values[self.rows.searchsorted(self.workspace.design.rows)]

    def is_column(self, node: Node) -> bool:
        return node.kind == "name" and node.value in self.scope.columns

    def varies(self, node: Node) -> bool:
        """Whether an expression has a value for each row, rather than one for them all."""
        is_summary = node.kind == "call" and node.value in SUMMARIES
        return self.is_column(node) or (not is_summary and any(map(self.varies, node.parts)))

    def arguments(self, node: Node) -> dict[str, Node]:
        """A call's arguments, under their full names and in their usual order."""
        require(node.value != "ave")
        names = _PARAMETERS.get(node.value, ("x",))
        given = environment.arguments(node, self.scope, *names)
        return {name: given[name] for name in names if name in given}

    def fixed_value(self, node: Node) -> float:
        require(not self.varies(node))
        value = float(self.scope.value(node).values[0])
        require(np.isfinite(value))
        return value

    def summary(self, node: Node) -> str:
        return self.workspace.constant(deparse(node), self.fixed_value(node))

    def scaling(self, node: Node) -> tuple[str, str]:
        """Names for what a call to scale() subtracts and divides by."""
        self.scope.value(node)
        centre, spread = self.scope.learned[deparse(node)].tolist()
        label = deparse(self.arguments(node)["x"])
        constant = self.workspace.constant
        return constant(f"centre of {label}", centre), constant(f"scale of {label}", spread)

    def level(self, node: Node) -> str:
        self.fixed_value(node)
        column = as_factor(self.scope.value(node))
        return column.levels[int(column.values[0])]

    def categorised(self, node: Node) -> Node:
        """What factor() and relevel() make categories of, with their labels unchanged."""
        node = unwrapped(node)
        if node.kind != "call" or node.value not in AS_FACTOR:
            return node
        require("labels" not in self.arguments(node))
        return self.categorised(self.arguments(node)["x"])

    def comparison(self, node: Node) -> Comparison:
        require(len(node.operators) == 1)
        (left, right), operator = node.parts, node.operators[0]
        others = environment.listed(right) if operator == "%in%" else (right,)
        require(self.varies(left) and others)
        for side in (left, *others):
            require(not has_times(self.scope.value(side)))
        if self.kind(left) == "text":
            require(self.is_column(left) and len(self.scope.value(left).levels) <= MAX_COLUMNS)
            require(all(self.kind(each) != "date" for each in others))
            return Comparison(left, operator, [self.level(each) for each in others])
        if self.kind(left) == "date" and operator != "%in%" and not self.varies(right):
            day = functions.days(self.scope.value(right), self.scope, right)[0]
            require(self.is_column(left) and day % 1 == 0 and abs(day) < 300_000)
            return Comparison(left, operator, [int(day)])
        require(all(self.kind(each) != "text" for each in others))
        if operator == "%in%":
            for each in others:
                self.fixed_value(each)
        return Comparison(left, operator, list(others))

    def attempt(self, node: Node, write: Callable[[], str]) -> str | None:
        """What `write` makes of an expression, or None, leaving no trace, if it cannot."""
        space = self.workspace
        before = dict(space.columns), dict(space.case_columns), dict(space.constants)
        try:
            require(self.varies(node))
            return write()
        except UntranslatableError:
            space.columns, space.case_columns, space.constants = before
            return None

    def computed(self, node: Node, levels: tuple[str, ...] = (), *, predicts: bool = False) -> str:
        """The name of a new column of the expression's values: numbers, or else these `levels`."""
        space = self.workspace

        def values(scope: Scope) -> Column:
            column = scope.column(node)
            if levels:
                return Column("", "text", recode(column, levels), levels)
            return Column("", "number", np.where(np.isfinite(column.values), column.values, np.nan))

        column, whole = values(self.scope), np.full(len(space.design.table), np.nan)
        whole[self.rows] = column.values
        of_cases = None
        space.has_added_predictors |= predicts
        if predicts and space.cases is not None:
            of_cases = values(Scope("", space.cases, self.scope.learned))
        name = space.add(deparse(node), replace(column, values=whole), of_cases)
        if levels:
            space.level_order[name] = levels
        return name
