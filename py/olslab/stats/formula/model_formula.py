"""Model formulas: from text to a response and an ordered list of terms.

The algebra is Wilkinson and Rogers's (1973), as in Chambers and Hastie (1992, chapter 2). A term
is a set of variables. In `y ~ (a + b)*c - a:c`, the sum gives {a}, {b}; crossing adds {c}, {a, c},
{b, c}; the minus removes {a, c}; and sorting by size leaves a, b, c, b:c. Within a term, variables
stand in the order in which the formula first mentions them.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from olslab.data.wording import quote_name
from olslab.errors import FormulaError
from olslab.stats.causes import Cause
from olslab.stats.formula.syntax import advising_backticks, deparse, display, fault, names_in, parse
from olslab.stats.formula.tokens import Node

__all__ = ["MAX_COLUMNS", "Formula", "formula_text", "parse_formula", "quote_name"]

MAX_COLUMNS = 500

_Terms = list[frozenset[int]]


class Formula(NamedTuple):
    """A parsed formula. Each of `terms` is a tuple of indices into `variables`."""

    text: str
    response: Node
    variables: tuple[Node, ...]
    terms: tuple[tuple[int, ...], ...]
    intercept: bool
    notes: tuple[Cause, ...] = ()

    @property
    def response_label(self) -> str:
        return deparse(self.response)

    @property
    def labels(self) -> list[str]:
        """Of each of `variables`."""
        return [deparse(variable) for variable in self.variables]

    @property
    def term_labels(self) -> tuple[str, ...]:
        """R's labels, such as ("wt", "log(hp)", "wt:log(hp)"). Each is valid formula text."""
        labels = self.labels
        return tuple(":".join(labels[index] for index in term) for term in self.terms)


def formula_text(response: str, terms: Iterable[str], intercept: bool = True) -> str:
    """The formula with these labels. Pass a bare column's name through `quote_name` first."""
    labels = list(terms) if intercept else ["0", *terms]
    return f"{response} ~ {' + '.join(labels) or '1'}"


def parse_formula(text: str, columns: Sequence[str] = ()) -> Formula:
    """Parse `response ~ terms`. `columns` are the table's names, for which `.` stands."""
    return _parsed(text, tuple(columns))


@lru_cache(maxsize=1)  # The page's fit and its pickers ask for the same one.
def _parsed(text: str, columns: tuple[str, ...]) -> Formula:
    example = "A formula is written response ~ predictors, like y ~ x."
    if not text.strip() or text.lstrip().startswith("~"):
        raise FormulaError(f"The response is missing. {example}", text, 0, len(text))
    with advising_backticks(columns):
        tree = parse(text)
    if tree.operators != ("~",):
        raise fault(f"This needs exactly one ~. {example}", text, tree)
    response, right = tree.parts
    in_response = names_in(response)
    expansion = _Expansion(text, [name for name in columns if name not in in_response])
    expansion.variable(response)
    terms = expansion.expand(right, True)
    notes = expansion.notes
    if frozenset([0]) in terms:
        terms.remove(frozenset([0]))
        notes.append(Cause("response as predictor", (display(response),)))
    ordered = tuple(tuple(sorted(term)) for term in sorted(terms, key=len))
    variables = tuple(expansion.variables)
    return Formula(text, response, variables, ordered, expansion.intercept, tuple(notes))


class _Expansion:
    """Turns the right-hand side into terms, noting variables and the intercept on the way."""

    def __init__(self, text: str, others: Sequence[str]) -> None:
        self.text = text
        self.others = others
        self.variables: list[Node] = []
        self.indices: dict[str, int] = {}
        self.intercept = True
        self.notes: list[Cause] = []

    def variable(self, node: Node) -> frozenset[int]:
        index = self.indices.setdefault(deparse(node), len(self.variables))
        if index == len(self.variables):
            self.variables.append(node)
        return frozenset([index])

    def expand(self, node: Node, adding: bool) -> _Terms:
        """The terms of `node`. `adding` is false under a minus, where 1 and 0 swap meanings."""
        if (node.kind, node.value) == ("constant", "."):
            return [self.variable(Node("name", name, node.start, node.end)) for name in self.others]
        if node.kind in ("name", "call"):
            return [self.variable(node)]
        if node.kind == "number" and float(node.value) in (0, 1):
            self.intercept = (float(node.value) == 1) == adding
            return []
        if node.kind == "group" or (node.kind, node.value) == ("prefix", "+"):
            return self.expand(node.parts[0], adding)
        if (node.kind, node.value) == ("prefix", "-"):
            self.expand(node.parts[0], not adding)
            return []
        if node.operators == ("^",):
            return self.power(node, adding)
        if node.kind == "chain" and set(node.operators) <= {"+", "-", "*", "/", ":", "%in%"}:
            terms = self.expand(node.parts[0], adding)
            for operator, part in zip(node.operators, node.parts[1:], strict=True):
                right = self.expand(part, adding != (operator == "-"))
                terms = self.combine(operator, terms, right, node)
            return terms
        if node.kind == "string":
            message = f"Put a column's name in backticks, not quotes: `{node.value}`."
        elif node.kind == "number":
            message = "The only numbers that can be terms are 1 and 0. Put arithmetic inside I()."
        else:
            message = f"This is not a term. To compute it, write I({deparse(node)})."
        raise fault(message, self.text, node)

    def power(self, node: Node, adding: bool) -> _Terms:
        base, exponent = node.parts
        order = float(exponent.value) if exponent.kind == "number" else 0.0
        if order < 1 or not order.is_integer():
            message = (
                "In a formula, ^ crosses terms and takes a whole number. "
                f"For a power, write I({deparse(node)})."
            )
            raise fault(message, self.text, node)
        terms = crossed = self.expand(base, adding)
        if len(terms) == 1 and order > 1:
            self.notes.append(Cause("power of one term", (deparse(node), deparse(base))))
        for _ in range(min(int(order), len(terms) + 1) - 1):
            crossed = self.combine(":", terms, crossed, node)
        return crossed

    def combine(self, operator: str, left: _Terms, right: _Terms, node: Node) -> _Terms:
        if operator == "-":
            removed = set(right)
            return [term for term in left if term not in removed]
        if operator == "+":
            return self.distinct(left + right, node)
        if operator == "%in%":
            return self.distinct((term.union(*right) for term in left), node)
        if operator == "/":
            return self.distinct(left + [term.union(*left) for term in right], node)
        products = self.distinct((a | b for a in left for b in right), node)
        return products if operator == ":" else self.distinct(left + right + products, node)

    def distinct(self, terms: Iterable[frozenset[int]], node: Node) -> _Terms:
        found: dict[frozenset[int], None] = {}
        for term in terms:
            found[term] = None
            if len(found) > MAX_COLUMNS:
                message = (
                    f"This makes more than {MAX_COLUMNS} terms, and a model is limited to "
                    f"{MAX_COLUMNS} columns. Use fewer predictors or interactions."
                )
                raise fault(message, self.text, node)
        return list(found)
