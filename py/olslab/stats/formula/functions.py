"""The R functions that formulas and expressions may call."""

import re
from collections.abc import Callable

import numpy as np

from olslab.arrays import Floats, mean_of, root_mean_square
from olslab.data.columns import sort_levels
from olslab.data.inspect.summary import quantiles
from olslab.data.table import Column
from olslab.stats.formula.environment import Environment, arguments, listed, switch
from olslab.stats.formula.model_formula import MAX_COLUMNS
from olslab.stats.formula.syntax import deparse, display, quote_string
from olslab.stats.formula.tokens import DATE_ADVICE, Node
from olslab.stats.formula.values import as_factor, distinct, logical, number, recode, suggestion

# 0001-01-01 and 9999-12-31, in days since 1970.
_CALENDAR = -719_162, 2_932_896
_MOST_GROUPS = 2_000
_ELEMENTWISE: dict[str, Callable[[Floats], Floats]] = {
    "log2": np.log2,
    "log10": np.log10,
    "log1p": np.log1p,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "abs": np.abs,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "asin": np.arcsin,
    "floor": np.floor,
    "ceiling": np.ceil,
}
SUMMARIES: dict[str, Callable[[Floats], float]] = {
    "mean": mean_of,
    "sd": lambda values: root_mean_square(values - values.mean()),
    "median": lambda values: float(quantiles(values, [0.5])[0]),
    "min": lambda values: float(values.min()),
    "max": lambda values: float(values.max()),
    "sum": lambda values: float(values.sum()),
}


def call(node: Node, scope: Environment) -> Column:
    """The value of a call node."""
    name = node.value
    if name in _ELEMENTWISE:
        return number(_ELEMENTWISE[name](scope.numbers(arguments(node, scope, "x")["x"])))
    if name in SUMMARIES:
        return _summary(node, scope)
    if name in _FUNCTIONS:
        return _FUNCTIONS[name](node, scope)
    if name == "poly":
        raise scope.fault("poly() makes several columns, so it can only be a predictor.", node)
    if name == "c":
        raise scope.fault("c() can only follow %in%, or list the levels of a factor.", node)
    if name == "offset":
        raise scope.fault("Subtract an offset from the response instead: I(y - z) ~ x.", node)
    if name == "ln":
        hint = "The natural logarithm is log()."
    elif name in scope.columns:
        hint = f"To multiply, write {name} * (...)."
    else:
        known = ["poly", *_FUNCTIONS, *_ELEMENTWISE, *SUMMARIES]
        hint = suggestion(name, known, "functions", "{}()".format)
    span = node._replace(end=node.start + len(name))
    raise scope.fault(f"There is no function called {name}. {hint}", span)


def days(column: Column, scope: Environment, node: Node) -> Floats:
    """A date column, or text such as "2024-03-31", as days since 1970."""
    if column.kind != "text":
        return column.values
    # NumPy would read "01-04-26" as in the year 1, and "20260401" as a year.
    if node.kind == "string" and not re.match(r"\d{4}-\d\d-\d\d", node.value):
        raise scope.fault(DATE_ADVICE, node)
    try:
        moments = np.array(column.levels, dtype="datetime64[s]")
    except ValueError:
        raise scope.fault(DATE_ADVICE, node) from None
    by_level = np.append((moments - np.datetime64(0, "s")) / np.timedelta64(1, "D"), np.nan)
    return by_level[np.where(np.isnan(column.values), -1, column.values).astype(np.intp)]


def log_base(node: Node, scope: Environment) -> float:
    """The base of a call to log, log2 or log10."""
    if node.value != "log":
        return float(node.value[3:])
    given = arguments(node, scope, "x", "base").get("base")
    base = np.e if given is None else scope.constant(given)
    if base <= 0 or base == 1:
        raise scope.fault("The base of a logarithm must be positive and not 1.", given or node)
    return base


def _summary(node: Node, scope: Environment) -> Column:
    x = arguments(node, scope, "x", "na.rm")["x"]

    def compute() -> Floats:
        values = scope.numbers(x)
        present = values[np.isfinite(values)]
        return np.array([SUMMARIES[node.value](present) if len(present) else np.nan])

    return number(scope.learn(node, compute))


def _by_group(node: Node, scope: Environment) -> Column:
    """R's ave() by one column of numbers. A new case between two groups is interpolated."""
    given = arguments(node, scope, "x", "by", "FUN", required=2)
    summary = deparse(given["FUN"]) if "FUN" in given else "mean"
    if summary not in SUMMARIES or ("FUN" in given and node.parts[-1].kind != "keyword"):
        raise scope.fault("Write ave(y, x) for means, or ave(y, x, FUN = sd).", node)
    by = np.broadcast_to(scope.numbers(given["by"]), scope.rows)

    def compute() -> Floats:
        values = np.broadcast_to(scope.numbers(given["x"]), scope.rows)
        present = np.flatnonzero(np.isfinite(values) & np.isfinite(by))
        order = present[np.argsort(by[present])]
        groups = np.split(order, np.flatnonzero(np.diff(by[order])) + 1)
        if not len(order) or len(groups) > _MOST_GROUPS:
            raise scope.fault(f"ave() needs from 1 to {_MOST_GROUPS:,} groups of values.", node)
        return np.array([(by[rows[0]], SUMMARIES[summary](values[rows])) for rows in groups]).T

    levels, summaries = scope.learn(node, compute)
    return number(np.where(np.isnan(by), np.nan, np.interp(by, levels, summaries)))


def _log(node: Node, scope: Environment) -> Column:
    values = scope.numbers(arguments(node, scope, "x", "base")["x"])
    base = log_base(node, scope)
    if base in (2, 10):
        return number(np.log2(values) if base == 2 else np.log10(values))
    return number(np.log(values) / np.log(base))


def _round(node: Node, scope: Environment) -> Column:
    given = arguments(node, scope, "x", "digits")
    digits = int(scope.constant(given["digits"])) if "digits" in given else 0
    values, scale = scope.numbers(given["x"]), 10.0 ** max(-300, min(digits, 300))
    # As ?Round describes: the nearer of the two candidates as doubles, and the even one on a tie.
    floor = np.floor(values * scale)
    down, up = floor / scale, np.ceil(values * scale) / scale
    above, below = up - values, values - down
    rounded = np.where((below < above) | ((below == above) & (floor % 2 == 0)), down, up)
    return number(np.where(np.abs(floor) < 1e15, rounded, values))


def _scale(node: Node, scope: Environment) -> Column:
    given = arguments(node, scope, "x", "center", "scale")
    values = scope.numbers(given["x"])

    def setting(name: str, estimate: float, neutral: float) -> float:
        argument = given.get(name)
        if argument is None or argument.kind in ("name", "constant"):
            return estimate if switch(argument, scope, True) else neutral
        return scope.constant(argument)

    def compute() -> Floats:
        present = values[np.isfinite(values)]
        if len(present) < 2 or present.min() == present.max():
            raise scope.fault("This never varies, so it cannot be scaled.", given["x"])
        centre = setting("center", float(present.mean()), 0.0)
        return np.array([centre, setting("scale", root_mean_square(present - centre), 1.0)])

    centre, spread = scope.learn(node, compute)
    return number((values - centre) / spread)


def _label(node: Node, scope: Environment) -> str:
    column = as_factor(scope.value(node))
    if node.kind == "name" or len(column.values) != 1 or np.isnan(column.values[0]):
        raise scope.fault('A single level is needed here, in quotes, like "a".', node)
    return column.levels[int(column.values[0])]


def _categories(node: Node, scope: Environment) -> Column:
    column = scope.value(node)
    # Far more than any model can hold; merely naming them all would take seconds.
    if not column.is_factor and (count := len(distinct(column.values))) > 20 * MAX_COLUMNS:
        message = (
            f"{display(node)} has {count:,} different values, and a model is limited to "
            f"{MAX_COLUMNS} columns. If it is an ID, leave it out; otherwise use it as a number."
        )
        raise scope.fault(message, node)
    return as_factor(column)


def _factor(node: Node, scope: Environment) -> Column:
    given = arguments(node, scope, "x", "levels", "labels")
    column = _categories(given["x"], scope)
    if "levels" in given:
        levels = tuple(dict.fromkeys(_label(item, scope) for item in listed(given["levels"])))
        column = Column("", "text", recode(column, levels), levels)
    if "labels" in given:
        if "levels" not in given:
            raise scope.fault("Give levels = c(...) too, to say what each label is for.", node)
        labels = tuple(_label(item, scope) for item in listed(given["labels"]))
        if len(labels) != len(column.levels):
            raise scope.fault("Give one label for each level.", given["labels"])
        levels = tuple(dict.fromkeys(labels))
        column = Column(
            "", "text", recode(Column("", "text", column.values, labels), levels), levels
        )
    return column


def _relevel(node: Node, scope: Environment) -> Column:
    given = arguments(node, scope, "x", "ref", required=2)
    column = _categories(given["x"], scope)
    if scope.replaying:
        return column
    if given["ref"].kind == "number":
        position = scope.constant(given["ref"])
        if not (1 <= position <= len(column.levels) and position.is_integer()):
            message = (
                f"A number here is a level's position, from 1 to {len(column.levels)}. "
                f'To name a level, use quotes: "{given["ref"].value}".'
            )
            raise scope.fault(message, given["ref"])
        baseline = column.levels[int(position) - 1]
    else:
        baseline = _label(given["ref"], scope)
    if baseline not in column.levels:
        hint = suggestion(baseline, column.levels, "levels", quote_string)
        raise scope.fault(f"There is no level {quote_string(baseline)}. {hint}", given["ref"])
    levels = tuple(dict.fromkeys([baseline, *column.levels]))
    return Column("", "text", recode(column, levels), levels)


def _ifelse(node: Node, scope: Environment) -> Column:
    given = arguments(node, scope, "test", "yes", "no", required=3)
    test, yes, no = (
        scope.numbers(given["test"]),
        scope.value(given["yes"]),
        scope.value(given["no"]),
    )

    def choose(if_true: Floats, if_false: Floats) -> Floats:
        return np.where(np.isnan(test), np.nan, np.where(test != 0, if_true, if_false))

    if "text" in (yes.kind, no.kind):
        yes, no = as_factor(yes), as_factor(no)
        levels = tuple(sort_levels({*yes.levels, *no.levels}))
        return Column("", "text", choose(recode(yes, levels), recode(no, levels)), levels)
    values = choose(yes.values, no.values)
    return Column("", yes.kind, values, yes.levels) if yes.kind == no.kind else number(values)


def _is_missing(node: Node, scope: Environment) -> Column:
    missing = np.isnan(scope.value(arguments(node, scope, "x")["x"]).values)
    return logical(missing, np.zeros_like(missing))


def _extreme(node: Node, scope: Environment) -> Column:
    given = arguments(node, scope, "x", "y", required=2)
    pick = np.maximum if node.value == "pmax" else np.minimum
    return number(pick(scope.numbers(given["x"]), scope.numbers(given["y"])))


def _as_date(node: Node, scope: Environment) -> Column:
    x = arguments(node, scope, "x")["x"]
    values = days(scope.value(x), scope, x)
    first, last = _CALENDAR
    return Column("", "date", np.where((first <= values) & (values <= last), values, np.nan))


_FUNCTIONS: dict[str, Callable[[Node, Environment], Column]] = {
    "I": lambda node, scope: scope.value(arguments(node, scope, "x")["x"]),
    "ave": _by_group,
    "log": _log,
    "scale": _scale,
    "factor": _factor,
    "as.factor": _factor,
    "relevel": _relevel,
    "ifelse": _ifelse,
    "is.na": _is_missing,
    "round": _round,
    "pmin": _extreme,
    "pmax": _extreme,
    "as.numeric": lambda node, scope: number(scope.numbers(arguments(node, scope, "x")["x"])),
    "as.Date": _as_date,
}
