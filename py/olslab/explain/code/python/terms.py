"""A model's variables, weights and condition in Python, as NumPy and patsy read them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from olslab.data.columns import date_text, number_text
from olslab.explain.code.translator import COMPARISONS, Translator, require
from olslab.explain.code.workspace import Workspace
from olslab.stats.design.matrix import AS_FACTOR
from olslab.stats.design.variables import Variable
from olslab.stats.formula import environment
from olslab.stats.formula.functions import SUMMARIES
from olslab.stats.formula.syntax import names_in, unwrapped
from olslab.stats.formula.tokens import Node

_OPERATORS = {"^": "**", "%%": " % ", "%/%": " // "}
_FUNCTIONS = {
    "asin": "arcsin",
    "ceiling": "ceil",
    "ifelse": "where",
    "pmin": "minimum",
    "pmax": "maximum",
}


def python_string(text: str) -> str:
    quoted = repr(text)
    return f'"{quoted[1:-1]}"' if '"' not in text and quoted[0] == "'" else quoted


def python_number(value: float) -> str:
    """Always a float, since a column of integers can overflow."""
    return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")


class Coded(NamedTuple):
    """A variable as a formula's term, and by level or degree, each column that it makes."""

    term: str
    columns: dict[str, str]


class PythonTerms(Translator):
    def __init__(self, workspace: Workspace, data: str, condition: str = "") -> None:
        super().__init__(workspace, condition)
        self.data = data
        self.complete: list[str] = []
        """The columns in which a row may have no missing value."""
        self.needs: list[str] = []
        """What else a row must meet."""
        self.bases: dict[str, str] = {}
        """By name, the values on which each polynomial is orthogonal."""
        self._in_formula = False
        self._complete_rows = np.ones(len(self.rows), dtype=bool)

    def _column(self, name: str) -> str:
        return name if self._in_formula else f'{self.data}["{name}"]'

    def _for_formula(self, write: Callable[[], str]) -> str:
        """A formula names its columns bare, and is itself between double quotes."""
        self._in_formula = True
        try:
            return write()
        finally:
            self._in_formula = False

    def _string(self, text: str) -> str:
        return repr(text) if self._in_formula else python_string(text)

    def number(self, node: Node) -> str:
        """Dates are days since 1970, and logicals 1 and 0."""
        if self.is_column(node):
            return self._column(self.workspace.use(node.value))
        if not self.varies(node):
            value = self.fixed_value(node)
            if node.kind == "name" and node.value == "pi":
                return "np.pi"
            if not node.parts or self.kind(node) == "logical":
                return number_text(value)
        if node.kind == "group":
            return f"({self.number(node.parts[0])})"
        if self.kind(node) == "logical" and node.value not in ("I", "ifelse"):
            return f"(1.0 * {self._grouped_truth(node)})"
        if node.kind == "prefix":
            return node.value + self.number(node.parts[0])
        if node.kind == "call":
            return self._call(node)
        signs = [_OPERATORS.get(sign, f" {sign} ") for sign in node.operators]
        pairs = zip(map(self.number, node.parts), [*signs, ""], strict=True)
        text = "".join(part + sign for part, sign in pairs)
        # R's remainder binds more tightly than its multiplication.
        return f"({text})" if node.operators[0].startswith("%") else text

    def _call(self, node: Node) -> str:
        if node.value in SUMMARIES:
            return self.summary(node)
        require(node.value not in (*AS_FACTOR, "as.Date"))
        given = self.arguments(node)
        if node.value in ("I", "as.numeric", "scale"):
            x = self.number(given["x"])
            x = f"({x})" if given["x"].kind in ("chain", "prefix") else x
            return "(({} - {}) / {})".format(x, *self.scaling(node)) if node.value == "scale" else x
        if node.value == "log" and "base" in given:
            return f"(np.log({self.number(given['x'])}) / np.log({self.number(given['base'])}))"
        if node.value == "round":
            digits = int(self.fixed_value(given["digits"])) if "digits" in given else 0
            rounded = np.round(self.scope.numbers(given["x"]), digits)
            require(np.array_equal(rounded, self.scope.numbers(node), equal_nan=True))
            return f"np.round({self.number(given['x'])}, {digits})"
        items = [(self.truth if name == "test" else self.number)(x) for name, x in given.items()]
        return f"np.{_FUNCTIONS.get(node.value, node.value)}({', '.join(items)})"

    def truth(self, node: Node, *, unknown_is_false: bool = False) -> str:
        """pandas has no "unknown", which will do only where none arises or it counts as false."""
        node = unwrapped(node)
        require(self.kind(node) == "logical" and self.varies(node))
        if node.operators and node.operators[0][0] in "&|":
            parts = (self._grouped_truth(each, unknown_is_false) for each in node.parts)
            return f" {node.operators[0][0]} ".join(parts)
        has_unknown = np.isnan(self.scope.column(node).values[self._complete_rows]).any()
        require(unknown_is_false or not has_unknown)
        if self.is_column(node):
            return f"{self.number(node)} == 1"
        if node.kind == "prefix":
            return "~" + self._grouped_truth(node.parts[0])
        if node.kind == "call":
            require(node.value == "is.na")
            return f"pd.isna({self.number(self.arguments(node)['x'])})"
        require(set(node.operators) & set(COMPARISONS))
        left, operator, right = self.comparison(node)
        start, items = self.number(left), list(map(self._compared_with, right))
        if operator == "%in%" and self.is_column(left):
            return f"{start}.isin([{', '.join(items)}])"
        if operator == "%in%":
            return f"np.isin({start}, [{', '.join(items)}])"
        if operator == "!=" and has_unknown:
            require(not self.varies(node.parts[1]))
            return f"({start} != {items[0]}) & pd.notna({start})"
        return f"{start} {operator} {items[0]}"

    def _grouped_truth(self, node: Node, unknown_is_false: bool = False) -> str:
        text = self.truth(node, unknown_is_false=unknown_is_false)
        inner = unwrapped(node)
        is_atom = inner.kind in ("call", "prefix") or inner.operators == ("%in%",)
        return text if is_atom else f"({text})"

    def _compared_with(self, item: Node | str | int) -> str:
        if isinstance(item, int):
            return self.workspace.constant(f"day {date_text(item)}", float(item))
        return self._string(item) if isinstance(item, str) else self.number(item)

    def _keeping_rows(self, node: Node, write: Callable[[], str]) -> str | None:
        """What `write` makes, noting how to drop the rows on which `node` has no value."""
        column = self.scope.column(node)
        gaps = {
            name: missing
            for name in names_in(node)
            if name in self.scope.columns
            and (missing := np.isnan(self.scope.columns[name].values)).any()
        }
        lacking = np.any([np.zeros(len(self.rows), bool), *gaps.values()], axis=0)
        unusable = ~np.isfinite(column.values)
        is_explained = np.array_equal(lacking, unusable)
        self._complete_rows = ~lacking if is_explained else np.ones(len(self.rows), bool)

        def checked() -> str:
            text = write()
            if is_explained:
                self.complete += map(self.workspace.use, gaps)
            elif unusable.any():
                require(column.kind != "text")
                self.needs.append(f"np.isfinite({self.number(node)})")
            return text

        return self.attempt(node, checked)

    def numeric(self, node: Node, *, predicts: bool = False) -> tuple[str, str]:
        """A number for each row, as a formula has it and as other code does."""
        inner = unwrapped(node)
        write = partial(self.number, inner)
        if text := self._keeping_rows(node, lambda: self._for_formula(write)):
            return text, write()
        self.complete.append(name := self.computed(node, predicts=predicts))
        return name, self._column(name)

    def term(self, node: Node, *, predicts: bool = False) -> str:
        inner = unwrapped(node)
        text, _ = self.numeric(node, predicts=predicts)
        is_atom = text.isidentifier() or (inner.kind == "call" and text.startswith("np."))
        is_grouped = inner.kind == "call" and text.startswith("(")
        return text if is_atom else f"I{text}" if is_grouped else f"I({text})"

    def variable(self, variable: Variable) -> Coded:
        node = variable.node
        if variable.levels:
            return self._categories(variable)
        if node.kind != "call" or node.value != "poly":
            return Coded(text := self.term(node, predicts=True), {"": text})
        given = self.arguments(node)
        x, values = self.numeric(given["x"], predicts=True)
        degree = int(self.scope.constant(given["degree"])) if "degree" in given else 1
        if environment.switch(given.get("raw"), self.scope, False):
            base = x if x.isidentifier() else f"({x})"
            columns = [f"I({base}**{power})" for power in range(1, degree + 1)]
            term = f"({' + '.join(columns)})"
        else:
            if not x.isidentifier() and not self._complete_rows.all():
                # A comparison can make a number of a missing value.
                names = [
                    f'"{self.workspace.use(n)}"'
                    for n in names_in(given["x"])
                    if n in self.scope.columns
                ]
                values = f"({values})[{self.data}[[{', '.join(names)}]].notna().all(axis=1)]"
            self.bases[basis := self.workspace.fresh("basis")] = values
            self.workspace.uses_poly = True
            term = f"poly({x}, {degree}, {basis})"
            columns = [f"{term}[:, {index}]" for index in range(degree)]
        return Coded(term, {"": columns[0]} | {f"{k}": text for k, text in enumerate(columns, 1)})

    def _categories(self, variable: Variable) -> Coded:
        node, levels = variable.node, variable.levels
        values: list[str] = list(map(repr, levels))
        subject = ""

        def write() -> str:
            nonlocal subject, values
            inner = self.categorised(node)
            column = self.scope.column(inner)
            if column.kind == "text":
                require(self.is_column(inner))
                subject = self.workspace.use(inner.value)
                require(self.workspace.level_order.get(subject, levels) == levels)
                return subject
            require(column.kind != "date")
            numbers = [float(level == "TRUE" if column.levels else level) for level in levels]
            require(np.isin(self.values_used(inner), numbers).all() and np.isfinite(numbers).all())
            subject, values = self.number(inner), list(map(number_text, numbers))
            if numbers != sorted(numbers):
                return f"C({subject}, levels=[{', '.join(values)}])"
            is_test = column.levels and not self.is_column(inner)
            return f"I({self.truth(inner)})" if is_test else f"C({subject})"

        term = self._keeping_rows(node, lambda: self._for_formula(write))
        if term is None:
            self.complete.append(term := self.computed(node, levels, predicts=True))
            subject, values = term, list(map(repr, levels))
        if term == subject:
            self.workspace.level_order[term] = levels
        pairs = zip(levels, values, strict=True)
        return Coded(term, {level: f"I(1.0 * ({subject} == {value}))" for level, value in pairs})
