"""A formula's variables: the values of each, and what kind of thing it is."""

from typing import Literal, NamedTuple

import numpy as np

from olslab.arrays import Floats
from olslab.data.table import Column
from olslab.stats.formula.environment import arguments, switch
from olslab.stats.formula.expressions import Scope
from olslab.stats.formula.functions import log_base
from olslab.stats.formula.syntax import deparse, display, names_in, unwrapped
from olslab.stats.formula.tokens import Node
from olslab.stats.formula.values import distinct, number

MAX_DEGREE = 25
_POWERS = {2.0: "{}²", 3.0: "{}³", -1.0: "1/{}"}

Shape = Literal["plain", "log", "power", "poly", "scale", "factor", "other", "interaction"]


class Variable(NamedTuple):
    """The response, or one of the things that terms multiply, such as `log(hp)`.

    `sources` are the table's columns that it reads. `shape` is "plain" for a number or date column
    as it is; "log", "power" (`I(x^2)`, `sqrt(x)`, `I(1/x)`), "poly" or "scale" for that function
    of one bare column; "factor" for any categories; and "other" for the rest. `parameter` is the
    base of the log, the exponent, the degree or the divisor. `levels` begin with the baseline.
    """

    label: str
    node: Node
    sources: tuple[str, ...]
    shape: Shape
    parameter: float = np.nan
    levels: tuple[str, ...] = ()

    @property
    def display_name(self) -> str:
        """What a reader is shown. `label` is the name in a formula."""
        if self.shape == "scale" and list(map(deparse, self.node.parts[1:])) == ["scale = FALSE"]:
            return f"{display(self.node.parts[0])} (centred)"
        if self.shape == "power" and self.node.value == "I" and self.parameter in _POWERS:
            name = self.sources[0]
            return _POWERS[self.parameter].format(name if name.isidentifier() else f"({name})")
        return display(self.node)


def read_variable(node: Node, scope: Scope) -> Column:
    """A variable on every row. For poly(), `values` has a column for each degree."""
    if (node.kind, node.value) != ("call", "poly"):
        return scope.column(node)
    if any(part.kind == "name" and part.value in scope.columns for part in node.parts[1:2]):
        raise scope.fault(
            "poly() takes one variable. For two, write poly(x, 2) * poly(z, 2).", node
        )
    given = arguments(node, scope, "x", "degree", "raw")
    with np.errstate(all="ignore"):
        x = np.broadcast_to(scope.numbers(given["x"]), scope.rows)
        degree = scope.constant(given["degree"]) if "degree" in given else 1.0
        if not (1 <= degree <= MAX_DEGREE and degree.is_integer()):
            message = f"The degree must be a whole number from 1 to {MAX_DEGREE}."
            raise scope.fault(message, given["degree"])
        if switch(given.get("raw"), scope, False):
            return number(np.array([x**power for power in range(1, int(degree) + 1)]).T)

        def learn() -> Floats:
            present = x[np.isfinite(x)]
            if (count := len(distinct(present))) <= degree:
                message = (
                    f"A polynomial of degree {degree:.0f} needs {degree + 1:.0f} different values "
                    f"of {display(given['x'])}, and there are {count}. Lower the degree."
                )
                raise scope.fault(message, node)
            return _recurrence(present, int(degree))

        return number(_orthogonal(x, scope.learn(node, learn)))


def _recurrence(x: Floats, degree: int) -> Floats:
    """The constants of the polynomials orthonormal on `x`, by Forsythe's (1957) recurrence.

    Row 0 is the mean and half-range of x; row 1 starts with the constant polynomial; each later
    row holds the shift and the norm of one step.
    """
    centre, width = x.mean(), (x.max() - x.min()) / 2
    z = (x - centre) / width
    previous, current, norm = np.zeros_like(z), np.full_like(z, len(z) ** -0.5), 0.0
    rows = [(centre, width), (current[0], 0.0)]
    for _ in range(degree):
        shift = (z * current) @ current
        following = (z - shift) * current - norm * previous
        norm = float(np.sqrt(following @ following))
        previous, current = current, following / norm
        rows.append((shift, norm))
    return np.array(rows)


def _orthogonal(x: Floats, recurrence: Floats) -> Floats:
    (centre, width), (constant, last_norm), *steps = recurrence
    z = (x - centre) / width
    columns = [np.zeros_like(z), np.full_like(z, constant)]
    for shift, norm in steps:
        columns.append(((z - shift) * columns[-1] - last_norm * columns[-2]) / norm)
        last_norm = norm
    return np.array(columns[2:]).T


def describe(node: Node, column: Column, scope: Scope) -> Variable:
    """What sentences need to know of a variable whose values are `column`."""
    sources = tuple(name for name in names_in(node) if name in scope.columns)
    shape, parameter = _shape(node, column, scope)
    return Variable(deparse(node), node, sources, shape, parameter, column.levels)


def _shape(node: Node, column: Column, scope: Scope) -> tuple[Shape, float]:
    if column.is_factor:
        return "factor", np.nan
    node = unwrapped(node)
    if node.kind == "name":
        return "plain", np.nan
    if node.kind == "call" and node.parts[0].kind == "name":
        if node.value in ("log", "log2", "log10"):
            return "log", log_base(node, scope)
        if node.value == "sqrt":
            return "power", 0.5
        if node.value == "poly":
            return "poly", column.values.shape[1]
        if node.value == "scale":
            return "scale", float(scope.learned[deparse(node)][1])
    if node.operators in (("^",), ("/",)):
        left, right = node.parts
        if node.operators == ("^",) and left.kind == "name" and not names_in(right):
            return "power", scope.constant(right)
        if node.operators == ("/",) and deparse(left) == "1" and right.kind == "name":
            return "power", -1.0
    return "other", np.nan


def subtracted(variable: Variable) -> float | None:
    """The number taken from a column, as a blank is in I(Abs - 0.012); None in any other case."""
    node = unwrapped(variable.node)
    is_shift = node.operators in (("-",), ("+",)) and bool(variable.sources)
    if not (is_shift and [part.kind for part in node.parts] == ["name", "number"]):
        return None
    return float(node.parts[1].value) * (1 if node.operators == ("-",) else -1)
