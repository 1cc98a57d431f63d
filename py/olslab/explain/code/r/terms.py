"""A model's variables, weights and condition in R. Most are written just as they were typed."""

import numpy as np

from olslab.data.columns import date_text, number_text
from olslab.explain.code.cells import has_times
from olslab.explain.code.layout import wrapped
from olslab.explain.code.translator import COMPARISONS, Translator, require
from olslab.explain.code.workspace import Workspace
from olslab.stats.design.matrix import AS_FACTOR
from olslab.stats.design.variables import Variable
from olslab.stats.formula import environment
from olslab.stats.formula.functions import SUMMARIES
from olslab.stats.formula.syntax import UNSPACED
from olslab.stats.formula.tokens import Node
from olslab.stats.formula.values import as_factor

_CONSTANTS = {"T": "TRUE", "F": "FALSE"}
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\0": ""}


def r_string(text: str) -> str:
    """What cannot be printed is given as UTF-8 bytes, which match raw text in any locale."""
    letters = (
        _ESCAPES.get(c, c if c.isprintable() else "".join(f"\\x{b:02x}" for b in c.encode()))
        for c in text
    )
    return f'"{"".join(letters)}"'


def r_number(value: float) -> str:
    return number_text(value).replace("inf", "Inf")


def r_name(name: str) -> str:
    """Which letters R takes in a bare name depends on the locale."""
    return name if name.isascii() else f"`{name}`"


class RTerms(Translator):
    def __init__(self, workspace: Workspace, data: str, condition: str = "") -> None:
        super().__init__(workspace, condition)
        self.data = data
        self.needs: list[str] = []
        """What a row must meet for lm() to take it. It drops missing values by itself."""
        self.setup: list[str] = []

    def expression(self, node: Node) -> str:
        if self.is_column(node):
            return r_name(self.workspace.use(node.value))
        if node.kind in ("name", "constant"):
            return _CONSTANTS.get(node.value, node.value)
        if node.kind == "number":
            return r_number(float(node.value))
        if node.kind == "string":
            return r_string(node.value)
        if node.kind == "group":
            return f"({self.expression(node.parts[0])})"
        if node.kind == "prefix":
            return node.value + self.number(node.parts[0])
        if node.kind == "call":
            return self._call(node)
        if set(node.operators) & set(COMPARISONS):
            return self._compared(node)
        signs = [sign if sign in UNSPACED else f" {sign[0]} " for sign in node.operators]
        pairs = zip(map(self.number, node.parts), [*signs, ""], strict=True)
        return "".join(part + sign for part, sign in pairs)

    def number(self, node: Node) -> str:
        """R does little arithmetic on dates until they are numbers."""
        text = self.expression(node)
        return f"as.numeric({text})" if self.kind(node) == "date" else text

    def _compared(self, node: Node) -> str:
        left, operator, right = self.comparison(node)
        items = [
            r_string(each)
            if isinstance(each, str)
            else f'as.Date("{date_text(each)}")'
            if isinstance(each, int)
            else self.number(each)
            for each in right
        ]
        start = self.expression(left) if isinstance(right[0], int) else self.number(left)
        if operator == "%in%":
            return wrapped(f"{start} %in% c(", items, ")")
        return f"{start} {operator} {items[0]}"

    def _call(self, node: Node) -> str:
        if node.value in SUMMARIES:
            return r_name(self.summary(node))
        require(node.value not in (*AS_FACTOR, "as.Date"))
        given = self.arguments(node)
        if node.value == "scale":
            centre, spread = map(r_name, self.scaling(node))
            x = self.number(given["x"])
            x = f"({x})" if given["x"].kind in ("chain", "prefix") else x
            return f"(({x} - {centre})/{spread})"
        if node.value == "ifelse":
            # R gives one value for one test, and codes for a factor or a date.
            require(self.varies(given["test"]) and self.kind(node) != "date")
            if self.kind(node) == "text":
                branches = [given["yes"], given["no"]]
                require(all(each.kind == "string" or each.value == "ifelse" for each in branches))
                require(all(self.kind(each) == "text" for each in branches))
                require(not any(map(self.is_column, branches)))
        if node.value == "round" and "digits" in given:
            require(self.fixed_value(given["digits"]).is_integer())
        write = self.expression if node.value in ("is.na", "as.numeric") else self.number
        text = f"{node.value}({', '.join(map(write, given.values()))})"
        # Otherwise the type that ifelse() gives would depend on the cases.
        is_mixed = node.value == "ifelse" and self.kind(given["yes"]) != self.kind(given["no"])
        return f"as.numeric({text})" if is_mixed else text

    def numeric(self, node: Node, *, predicts: bool = False) -> str:
        """A number for each row, which may also be needed for new cases."""
        text = self.attempt(node, lambda: self.number(node))
        if text is None:
            return r_name(self.computed(node, predicts=predicts))
        if np.isinf(self.scope.column(node).values).any():
            self.needs.append(f"is.finite({text})")
        return text

    def response(self, node: Node) -> str:
        text = self.numeric(node)
        return f"as.numeric({text})" if self.kind(node) == "logical" else text

    def variable(self, variable: Variable) -> str:
        node = variable.node
        if variable.levels and self.kind(node) == "logical" and not self._is_reordered(variable):
            # R takes a logical that never varies, and refuses such a factor.
            text = self.attempt(node, lambda: self.expression(node))
            return text or f"as.logical({r_name(self.computed(node, predicts=True))})"
        if variable.levels:
            text = self.attempt(node, lambda: self._categories(variable))
            return text or r_name(self.computed(node, variable.levels, predicts=True))
        if self.is_column(node) and self.kind(node) == "date":
            return self.expression(node)
        if node.kind == "call" and node.value == "poly":
            return self._polynomial(node)
        if node.kind == "call" and node.value == "scale" and len(node.parts) == 1:
            x = self.arguments(node)["x"]
            if not np.isinf(self.scope.column(x).values).any():
                return f"scale({self.numeric(x, predicts=True)})"
        text = self.numeric(node, predicts=True)
        return f"I{text}" if text.startswith("(") else text

    def _is_reordered(self, variable: Variable) -> bool:
        """Whether a logical has both its values in the rows used, and TRUE is the baseline."""
        used = self.values_used(variable.node)
        return variable.levels[0] == "TRUE" and used.min() < used.max()

    def _polynomial(self, node: Node) -> str:
        given = self.arguments(node)
        x = self.numeric(given["x"], predicts=True)
        degree = f"{self.scope.constant(given['degree']):.0f}" if "degree" in given else "1"
        if environment.switch(given.get("raw"), self.scope, False):
            return f"poly({x}, {degree}, raw = TRUE)"
        if np.isfinite(self.scope.column(given["x"]).values).all():
            return f"poly({x}, {degree})"
        basis = self.workspace.fresh("basis")
        self.setup += [
            "# poly() refuses missing values, so its basis is made from the others.",
            f'{basis} <- attr(with({self.data}, poly(Filter(is.finite, {x}), {degree})), "coefs")',
        ]
        return f"poly({x}, {degree}, coefs = {basis})"

    def _categories(self, variable: Variable) -> str:
        """Text is never left to R's sorting, which depends on the locale."""
        node, levels = variable.node, variable.levels
        given = self.arguments(node) if node.value in ("factor", "as.factor") and node.parts else {}
        if "labels" in given:
            listed = {
                name: [r_string(self.level(item)) for item in environment.listed(given[name])]
                for name in ("levels", "labels")
            }
            require(len(set(listed["levels"])) == len(listed["levels"]))
            more = "".join(f", {name} = c({', '.join(items)})" for name, items in listed.items())
            return f"factor({self._to_categorise(given['x'])}{more})"
        inner = self.categorised(node)
        text, column = self._to_categorise(inner), self.scope.column(inner)
        natural = [level for level in as_factor(column).levels if level in levels]
        # factor(x, levels = ...) can leave some values out.
        is_whole = np.array_equal(np.isnan(column.values), np.isnan(self.scope.column(node).values))
        if column.kind == "text" and self.is_column(inner):
            all_levels = self.workspace.design.table[inner.value].levels
            order = tuple(dict.fromkeys([*levels, *all_levels]))
            name = self.workspace.use(inner.value)
            if is_whole and self.workspace.level_order.setdefault(name, order) == order:
                if node.kind == "call" and node.value == "relevel":
                    return f"relevel({text}, ref = {r_string(levels[0])})"
                return text if node is inner else f"factor({text})"
        elif column.kind != "text" and is_whole and natural == list(levels):
            return f"factor({text})"
        items = levels if column.kind == "number" else map(r_string, levels)
        return f"factor({text}, levels = c({', '.join(items)}))"

    def _to_categorise(self, node: Node) -> str:
        column = self.scope.value(node)
        require(column.kind != "date" or (self.is_column(node) and not has_times(column)))
        return self.expression(node)
