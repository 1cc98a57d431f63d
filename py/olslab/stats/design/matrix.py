"""From a formula and a table to the numbers that are fitted: X, y and the weights."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from olslab.arrays import Floats, Indices, Mask
from olslab.data.settled import check_settled
from olslab.data.table import Column, Table
from olslab.data.wording import listing
from olslab.errors import AmbiguousReadingError, ModelError
from olslab.jobs import Job
from olslab.results import result
from olslab.stats.causes import Cause
from olslab.stats.design.rows import Dropped, unusable
from olslab.stats.design.terms import Term as Term
from olslab.stats.design.terms import lay_out, model_matrix_job
from olslab.stats.design.variables import Variable, describe, read_variable
from olslab.stats.formula.expressions import Scope
from olslab.stats.formula.model_formula import Formula
from olslab.stats.formula.syntax import display, display_expression, names_in, parse, quote_string
from olslab.stats.formula.tokens import Node
from olslab.stats.formula.values import as_factor, number, recode, suggestion

INTERCEPT = "(Intercept)"
AS_FACTOR = ("factor", "as.factor", "relevel")


@result("names", "intercept", "weights_text", by_identity=True)
@dataclass(frozen=True, eq=False)
class Design:
    """What is fitted, and how to encode new cases the same way.

    `X` is n x p, unweighted, with the intercept first if there is one and a column for each of
    `names`, estimable or not. `y`, `weights` and `rows` (indices into `table`) have length n.
    """

    formula: Formula
    table: Table
    response: Variable
    terms: tuple[Term, ...]
    names: tuple[str, ...]
    intercept: bool
    X: Floats
    y: Floats
    weights: Floats | None
    weights_given: str | Floats | None
    rows: Indices
    dropped: tuple[Dropped, ...]
    """Rows that could not be used, each under its first reason. Rows outside `subset` are not."""
    learned: dict[str, Floats]
    subset: Mask | None
    baselines: Mapping[str, str]
    sigma_given: str | Floats | None = None
    """The response's known uncertainties, where those are what gave the weights."""

    @property
    def sigma_text(self) -> str:
        """The column, number or expression that gave the uncertainties; "" if none did."""
        return self.sigma_given if isinstance(self.sigma_given, str) else ""

    @property
    def weights_text(self) -> str:
        """The column or expression that gave the weights; "" if none did."""
        return self.weights_given if isinstance(self.weights_given, str) else ""

    @property
    def display_weights(self) -> str:
        text = self.weights_text
        return text if text in self.table else display_expression(text)

    @cached_property
    def predictors(self) -> tuple[str, ...]:
        """The table's columns that the right-hand side reads."""
        return tuple(dict.fromkeys(name for term in self.terms for name in term.sources))

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """Every column of the table that the response, the terms or the weights read."""
        weights = names_in(weights_node(self.weights_text, self.table)) if self.weights_text else ()
        names = dict.fromkeys([*self.response.sources, *self.predictors, *weights])
        return tuple(name for name in names if name in self.table)

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        """The distinct variables of the right-hand side."""
        return tuple({each.label: each for term in self.terms for each in term.variables}.values())

    @property
    def has_factors(self) -> bool:
        return any(each.levels for each in self.variables)

    def is_date(self, variable: Variable) -> bool:
        """Whether the variable is a date column as it is, and so counts days since 1970."""
        return variable.shape == "plain" and self.table[variable.sources[0]].kind == "date"

    @cached_property
    def made_factors(self) -> frozenset[str]:
        """The columns that the formula itself turns into categories, as factor(cyl) does."""
        return frozenset(
            each.sources[0]
            for each in self.variables
            if len(each.sources) == 1 and each.node.kind == "call" and each.node.value in AS_FACTOR
        )


def build_design(
    formula: Formula,
    table: Table,
    weights: str | Floats | None,
    subset: Mask | None,
    baselines: Mapping[str, str],
) -> Job[Design]:
    """Evaluate and encode a formula. Rows outside `subset` are treated as if deleted."""
    candidates = np.arange(len(table)) if subset is None else np.flatnonzero(subset)
    if not len(candidates):
        raise ModelError("There are no rows to fit. Add data, or keep more of the rows.")
    scope = Scope(formula.text, narrowed_table(table, formula.variables, candidates))
    used = sorted({0}.union(*formula.terms))
    _check_unused(formula, used, scope)
    _check_settled(table, [formula.variables[index] for index in used])
    columns = {index: read_variable(formula.variables[index], scope) for index in used}
    _check_response(formula.response, columns[0], scope)

    problems = list(unusable([(formula.variables[i], columns[i]) for i in used], scope))
    weight_values, weight_problems = _read_weights(weights, table, candidates, scope.learned)
    keep, dropped = _sift([*problems, *weight_problems], candidates)
    if dropped:
        columns = {i: replace(column, values=column.values[keep]) for i, column in columns.items()}
    rows = candidates[keep]

    variables = {0: describe(formula.response, number(columns[0].values), scope)}
    for index in used[1:]:
        node = formula.variables[index]
        if columns[index].is_factor:
            columns[index] = _with_used_levels(node, columns[index], baselines, table, scope)
        variables[index] = describe(node, columns[index], scope)
    terms = lay_out(formula, variables, columns, len(rows))
    names = [INTERCEPT] * formula.intercept + [
        ":".join(each.label + part for each, part in zip(term.variables, cell, strict=True))
        for term in terms
        for cell in term.cells
    ]
    values = {variables[index].label: columns[index].values for index in used}
    return Design(
        formula=formula,
        table=table,
        response=variables[0],
        terms=terms,
        names=tuple(names),
        intercept=formula.intercept,
        X=(yield from model_matrix_job(terms, formula.intercept, values, len(rows))),
        y=columns[0].values,
        weights=None if weight_values is None else weight_values[keep],
        weights_given=weights,
        rows=rows,
        dropped=dropped,
        learned=scope.learned,
        subset=subset,
        baselines=dict(baselines),
    )


def weights_node(text: str, table: Table) -> Node:
    """Weights are a column's name as it stands, or else an expression."""
    return Node("name", text, 0, len(text)) if text in table else parse(text)


def _read_weights(
    weights: str | Floats | None, table: Table, rows: Indices, learned: dict[str, Floats]
) -> tuple[Floats | None, list[tuple[Cause, Mask]]]:
    """The weights of `rows`, and the reasons that some of those rows cannot be used."""
    if weights is None:
        return None, []
    if isinstance(weights, str):
        node = weights_node(weights, table)
        _check_settled(table, [node])
        scope = Scope(weights, narrowed_table(table, [node], rows))
        column = scope.column(node)
        if column.kind == "text":
            raise scope.fault("Weights must be numbers, and these are categories.", node)
        values = column.values
        problems = [
            (Cause("undefined weight", (cause,)), mask)
            for cause, mask in unusable([(node, column)], scope)
        ]
        learned.update(scope.learned)
    else:
        values = weights[rows]
        problems = [(Cause("missing weight"), ~np.isfinite(values))]
    negative = rows[(values < 0) & np.isfinite(values)]
    if len(negative):
        raise ModelError(
            f"Weights cannot be negative, and the weight of row {negative[0] + 1} is. "
            "Correct it, or leave that row out."
        )
    return values, [*problems, (Cause("zero weight"), values == 0)]


def narrowed_table(table: Table, nodes: Sequence[Node], rows: Indices) -> Table:
    """The table with only `rows`, copying no column that `nodes` do not read."""
    if len(rows) == len(table):
        return table
    needed = {name for node in nodes for name in names_in(node)}
    position = np.full(len(table), -1)
    position[rows] = np.arange(len(rows))
    unread = np.broadcast_to(np.nan, len(rows))

    def narrowed(name: str) -> Column:
        if name not in needed:
            return Column(name, "number", unread)
        column = table[name]
        junk = {int(position[row]): cell for row, cell in column.junk.items() if position[row] >= 0}
        return replace(column, values=column.values[rows], junk=junk)

    return Table(tuple(map(narrowed, table.names)))


def _check_settled(table: Table, nodes: Sequence[Node]) -> None:
    for name in (name for node in nodes for name in names_in(node) if name in table):
        check_settled(table[name])


def _check_unused(formula: Formula, used: Sequence[int], scope: Scope) -> None:
    """A misspelt name after a minus would otherwise leave that column in without a word."""
    for index, node in enumerate(formula.variables):
        if index not in used:
            with suppress(AmbiguousReadingError):  # A doubt about a column left out stops nothing.
                read_variable(node, scope)


def _check_response(node: Node, column: Column, scope: Scope) -> None:
    if column.kind == "text":
        from olslab.data.cells.limits import why_not_numbers

        message = f"The response must be a number, and {display(node)} holds categories."
        raise scope.fault(
            f"{message} {why_not_numbers(column) or 'Choose a numeric column.'}", node
        )
    if column.values.ndim == 2:
        raise scope.fault("poly() makes several columns, so it can only be a predictor.", node)
    if not any(name in scope.columns for name in names_in(node)):
        raise scope.fault("The response must use a column of the table.", node)


def _sift(
    problems: Sequence[tuple[Cause, Mask]], candidates: Indices
) -> tuple[Mask | slice, tuple[Dropped, ...]]:
    keep = np.ones(len(candidates), dtype=bool)
    dropped = []
    for cause, mask in problems:
        if (lost := mask & keep).any():
            dropped.append(Dropped(cause, candidates[lost]))
            keep &= ~lost
    if not keep.any():
        reasons = listing([f"{each.reason} ({len(each.rows):,})" for each in dropped])
        raise ModelError(f"No row can be used, because {reasons}. Change the model or the data.")
    return keep if dropped else slice(None), tuple(dropped)


def _with_used_levels(
    node: Node, column: Column, baselines: Mapping[str, str], table: Table, scope: Scope
) -> Column:
    """Drop the levels that no row has, and put the chosen baseline first."""
    levels = list(column.levels)
    if column.kind == "text":
        counts = np.bincount(column.values.astype(np.intp), minlength=len(levels))
        levels = [level for level, count in zip(levels, counts.tolist(), strict=True) if count]
    if len(levels) < 2:
        message = (
            f"{display(node)} is {quote_string(levels[0])} in every row used, so there are no "
            "groups to compare. Remove it from the model."
        )
        raise scope.fault(message, node)
    bare = node.parts[0] if node.value in ("factor", "as.factor") and len(node.parts) == 1 else node
    baseline = baselines.get(bare.value) if bare.kind == "name" else None
    # A baseline whose rows are all left out gives way to the first level, as after relevel().
    if (
        baseline is not None
        and baseline not in levels
        and baseline not in as_factor(table[bare.value]).levels
    ):
        hint = suggestion(baseline, levels, "levels", quote_string)
        raise ModelError(f"{display(bare)} has no level {quote_string(baseline)}. {hint}")
    levels.sort(key=lambda level: level != baseline)
    if tuple(levels) == column.levels:
        return column
    return Column(column.name, column.kind, recode(column, levels), tuple(levels))
