"""What the coefficients, R² and s say, in words and units. The wording is never causal."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from olslab.data.wording import listing
from olslab.explain.names import difference, unit_of, with_unit
from olslab.explain.numbers import number, percent, telling_apart
from olslab.stats.design import AS_FACTOR, Term
from olslab.stats.expressions import Scope
from olslab.stats.fit import Fit
from olslab.stats.inference import Coefficient, Errors, coefficient_table, summarise
from olslab.stats.variables import Variable

_STEP_FOR_LOGS = 1.1


class Remark(NamedTuple):
    topic: str
    """"Slope", "Intercept", "Fit", or a term's label."""
    text: str
    is_caution: bool = False


def interpretation(
    fit: Fit, level: float = 0.95, errors: Errors = "classical", most: int = 12
) -> list[Remark]:
    """Remarks on at most `most` coefficients, then on the intercept and the fit as a whole."""
    rows = coefficient_table(fit, level, errors)
    remarks: dict[Remark, None] = {}
    for term in fit.terms:
        for index, cell in zip(term.columns, term.cells, strict=True):
            if len(remarks) < most and fit.estimable[index]:
                remarks[_coefficient(fit, term, cell, rows[index], level)] = None
    return [*remarks, *([_intercept(fit)] if fit.intercept else []), *_whole(fit)]


def _name(fit: Fit, variable: Variable) -> str:
    """The column's title where the sentence can speak of the column itself."""
    node = variable.node
    while node.kind == "call" and node.value in AS_FACTOR:
        node = node.parts[0]
    if len(variable.sources) == 1 and (node.kind == "name" or variable.shape in ("log", "scale")):
        return fit.design.table[variable.sources[0]].title
    return variable.label


def _unit(fit: Fit, variable: Variable) -> str:
    return unit_of(fit.design.table[variable.sources[0]]) if variable.shape == "plain" else ""


def _modelled(fit: Fit) -> str:
    """The response on the model's scale."""
    response = fit.design.response
    return _name(fit, response) if response.shape == "plain" else response.label


def _interval(low: float, high: float, level: float, suffix: str = "") -> str:
    if not math.isfinite(high - low) or low == high:
        return ""
    digits = telling_apart(low, high, 3)
    low_text, high_text = number(low, digits), number(high, digits)
    return f" ({percent(level)} CI {low_text}{suffix} to {high_text}{suffix})"


def _outcome(fit: Fit, row: Coefficient, step: float, level: float) -> str:
    """How the response differs when the coefficient's column is `step` higher."""
    response = fit.design.response
    values = np.array([row.estimate, row.conf_low, row.conf_high]) * step
    if response.shape == "log":
        with np.errstate(over="ignore"):
            values = 100 * np.expm1(values * math.log(response.parameter))
    sign = -1 if values[0] < 0 else 1
    size, low, high = sign * values[0], *sorted(sign * values[1:])
    way, other_way = ("lower", "higher") if sign < 0 else ("higher", "lower")
    mark = "%" * (response.shape == "log")
    interval = _interval(low, high, level, mark)
    if low < 0 < high:
        ends = f"{number(-low, 3)}{mark} {other_way} to {number(high, 3)}{mark} {way}"
        interval = f" ({percent(level)} CI {ends})"
    if response.shape == "log":
        return f"the median {_name(fit, response)} is {number(size, 3)}% {way}{interval}"
    amount = difference(number(size, 3), _unit(fit, response))
    return f"{_modelled(fit)} is on average {amount} {way}{interval}"


def _comparison(fit: Fit, variable: Variable, part: str) -> tuple[str, float]:
    """What is compared, and by how much that changes the coefficient's column."""
    name = _name(fit, variable)
    if variable.levels:
        return f"{name} is {part} rather than {variable.levels[0]}", 1
    if variable.shape == "log":
        return f"{name} is 10% higher", math.log(_STEP_FOR_LOGS, variable.parameter)
    unit = unit_of(fit.design.table[variable.sources[0]]) if variable.sources else ""
    if variable.shape == "scale":
        # With a centre or a scale of the user's own, the divisor need not be the SD.
        what = " (1 SD)" if len(variable.node.parts) == 1 else ""
        return f"{name} is {difference(number(variable.parameter, 3), unit)} higher{what}", 1
    return f"{name} is {difference('1', _unit(fit, variable))} higher", 1


def _at_zero(fit: Fit, variable: Variable) -> str:
    """The condition under which a variable's columns are zero."""
    if variable.levels:
        return f"{_name(fit, variable)} is {variable.levels[0]}"
    if variable.shape == "log":
        return f"{_name(fit, variable)} is 1"
    if variable.shape == "plain":
        is_date = fit.design.table[variable.sources[0]].kind == "date"
        return f"{_name(fit, variable)} is {'1970-01-01' if is_date else 0}"
    return f"{variable.label} is 0"


def _has_baseline(term: Term) -> bool:
    """Whether each factor in the term is coded by differences from its first level."""
    return all(
        not each.levels or all(cell[position] != each.levels[0] for cell in term.cells)
        for position, each in enumerate(term.variables)
    )


def _coefficient(
    fit: Fit, term: Term, cell: Sequence[str], row: Coefficient, level: float
) -> Remark:
    design = fit.design
    for source in term.sources:
        reading = [each for each in design.variables if source in each.sources]
        if len(reading) > 1 or (reading[0].shape == "poly" and reading[0].parameter > 1):
            title = design.table[source].title
            return Remark(
                title,
                f"The relation with {title} is not a straight line: its coefficients work "
                "together, so read the plot rather than any one of them.",
            )
    is_simple = len(fit.terms) == 1 and not term.variables[0].levels and len(term.variables) == 1
    topic = "Slope" if is_simple else ":".join(_name(fit, each) for each in term.variables)
    return Remark(topic, _sentence(fit, term, cell, row, level) + _conditions(fit, term) + ".")


def _partners(fit: Fit, term: Term) -> list[Variable]:
    """The other variables that must be zero for what `_sentence` says of the term to hold."""
    subject = {each.label for each in term.variables}
    numeric = {each.label for each in term.variables if not each.levels}
    if not _has_baseline(term) and len(subject) == 1:
        related = list(fit.terms)  # Each level has an intercept of its own.
    else:
        if not _has_baseline(term) and len(subject) == 2 and numeric:
            subject = numeric  # The slope within one group, to which other products add.
        related = [t for t in fit.terms if subject < {each.label for each in t.variables}]
    found = {each.label: each for other in related for each in other.variables}
    return [each for each in found.values() if each not in term.variables]


def _conditions(fit: Fit, term: Term) -> str:
    """ ", when z is 0, with w held fixed". A column that could not be estimated is not held."""
    partners = _partners(fit, term)
    named = {*term.sources, *(source for each in partners for source in each.sources)}
    fitted = (each for each in fit.terms if any(fit.estimable[k] for k in each.columns))
    others = dict.fromkeys(name for each in fitted for name in each.sources if name not in named)
    held = [fit.design.table[name].title for name in others]
    text = f", when {listing(_at_zero(fit, each) for each in partners)}" if partners else ""
    if held:
        text += f", with {listing(held) if len(held) < 4 else 'the other predictors'} held fixed"
    return text


def _sentence(fit: Fit, term: Term, cell: Sequence[str], row: Coefficient, level: float) -> str:
    pairs = sorted(zip(term.variables, cell, strict=True), key=lambda pair: bool(pair[0].levels))
    (first, part), *others = pairs
    estimate = number(row.estimate, 3) + _interval(row.conf_low, row.conf_high, level)
    if not others and _has_baseline(term):
        comparison, step = _comparison(fit, first, part)
        return f"Where {comparison}, {_outcome(fit, row, step, level)}"
    if not others:
        where = f"Where {_name(fit, first)} is {part}"
        if len(fit.terms) == 1:
            return f"{where}, {_modelled(fit)} is on average {estimate}"
        return f"{where}, the intercept is {estimate}"
    second, level_name = others[0]
    if len(others) == 1 and not first.levels and not _has_baseline(term):
        comparison, step = _comparison(fit, first, part)
        group = f"Among rows where {_name(fit, second)} is {level_name}"
        return f"{group}, where {comparison}, {_outcome(fit, row, step, level)}"
    if len(others) > 1 or not _has_baseline(term):
        return (
            f"The coefficient of {row.term} is {estimate}, and adds to the terms that it contains"
        )
    changing = (
        f"the difference in {_modelled(fit)} between {part} and {first.levels[0]}"
        if first.levels
        else f"the slope of {_modelled(fit)} on {first.label}"
    )
    where = (
        _comparison(fit, second, level_name)[0] if second.levels else f"{second.label} is 1 higher"
    )
    return f"Where {where}, {changing} differs by {estimate}"


def _misses_zero(fit: Fit, variable: Variable) -> bool:
    """Whether a numeric variable lies wholly to one side of zero."""
    if variable.levels:
        return False
    design = fit.design
    if alone := next((term for term in fit.terms if term.label == variable.label), None):
        values = fit.X[:, alone.columns[0]]
    else:
        scope = Scope(design.formula.text, design.table, design.learned)
        values = scope.column(variable.node).values[fit.rows]
    return not values.min() <= 0 <= values.max()


def _has_column_for_baseline(term: Term) -> bool:
    """As in y ~ a:b, where the rows at every first level have a coefficient too."""
    return term.cells[0] == tuple(
        each.levels[0] if each.levels else None for each in term.variables
    )


def _intercept(fit: Fit) -> Remark:
    design, response = fit.design, fit.design.response
    value = float(fit.coefficients[0])
    amount = with_unit(number(value), _unit(fit, response))
    if not fit.terms:
        mean = "mean" if fit.weights is None else "weighted mean"
        text = f"With no predictors, this is the {mean} {_modelled(fit)}: {amount}."
        return Remark("Intercept", text)
    if any(each.shape == "poly" for each in design.variables):
        return Remark("Intercept", f"The intercept, {amount}, sets the height of the curve.")
    if outside := next((each for each in design.variables if _misses_zero(fit, each)), None):
        condition = " = ".join(_at_zero(fit, outside).rsplit(" is ", 1))
        return Remark(
            "Intercept",
            f"{condition} is outside the data, so the intercept, {amount}, only places the "
            f"{'line' if len(design.predictors) == 1 else 'fit'}. Do not read it as a prediction.",
            is_caution=True,
        )
    if any(_has_column_for_baseline(term) for term in fit.terms):
        text = f"The intercept, {amount}, is only the level that the coefficients are added to."
        return Remark("Intercept", text)
    zeros = [_at_zero(fit, each) for each in design.variables]
    where = listing(zeros) if len(zeros) < 4 else "every predictor is 0 or at its baseline"
    return Remark("Intercept", f"Where {where}, {_modelled(fit)} is on average {amount}.")


def _whole(fit: Fit) -> list[Remark]:
    summary = summarise(fit)
    if not summary.df_model or math.isnan(summary.r_squared) or fit.undefined:
        return []
    weighted = "weighted " * (fit.weights is not None)
    text = (
        f"The model accounts for {percent(summary.r_squared, 3)} of the {weighted}variation in "
        f"{_modelled(fit)}"
    )
    if fit.intercept:
        text += " (R²)."
    else:
        text += " about zero (uncentred R², not comparable with the usual R²)."
    if not weighted:
        miss = difference(number(fit.sigma, 3), _unit(fit, fit.design.response))
        text += f" Its typical miss is {miss} (s)."
    return [Remark("Fit", text)]
