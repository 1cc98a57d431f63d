"""What the coefficients, R² and s say, in words and units. The wording is never causal."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from olslab.data.wording import count, listing
from olslab.explain.style.names import difference, unit_of, variable_title, variable_unit, with_unit
from olslab.explain.style.numbers import number, percent, telling_apart
from olslab.stats.design.matrix import AS_FACTOR
from olslab.stats.design.variables import Variable
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import Errors, summarise
from olslab.stats.meaning.coefficients import meaning_of, meanings
from olslab.stats.meaning.records import Amount, Condition, Meaning, Step, Switch

_OPEN = "The data leave the direction open"
_MOST_NAMED = 3


class Remark(NamedTuple):
    topic: str
    """"Slope", "Intercept", "Fit", or a term's label."""
    text: str


def interpretation(
    fit: Fit, level: float = 0.95, errors: Errors = "classical", most: int = 12
) -> list[Remark]:
    """Remarks on at most `most` coefficients, then on the intercept and the fit as a whole."""
    return [
        *(remark(fit, each, level) for each in meanings(fit, level, errors, most)),
        *fit_remarks(fit),
    ]


def coefficient_remark(fit: Fit, column: int, level: float, errors: Errors = "classical") -> Remark:
    """What one coefficient says, by its column of X."""
    name = fit.display_names[column]
    if not fit.estimable[column]:
        return Remark(name, "These rows cannot tell it apart from the other terms.")
    return remark(fit, meaning_of(fit, column, level, errors), level)


def remark(fit: Fit, meaning: Meaning, level: float) -> Remark:
    term = meaning.term
    if term is None:
        return _intercept(fit, meaning)
    if meaning.source:
        title = fit.design.table[meaning.source].title
        opening = (
            f"The relation with {title} is not a straight line"
            if meaning.kind == "curve"
            else f"{title} enters the model more than once"
        )
        text = "its coefficients work together, so read the plot rather than any one of them."
        return Remark(title, f"{opening}: {text}")
    is_simple = len(fit.terms) == 1 and not term.variables[0].levels and len(term.variables) == 1
    topic = "Slope" if is_simple else ":".join(_name(fit, each) for each in term.variables)
    name = fit.display_names[meaning.column]
    if meaning.kind == "inestimable":
        text = f"{_why_not(fit, meaning)}, so the coefficient of {name} has no meaning by itself."
        return Remark(topic, text)
    if meaning.kind == "partial":
        amount = _signed(meaning.amount, level)
        text = f"The coefficient of {name} is {amount}. It has a meaning only with the other terms."
        return Remark(topic, text)
    sentence = (_mean, _difference, _interaction)[len(meaning.contrast.changes)]
    return Remark(topic, " ".join([sentence(fit, meaning, level), *_asides(fit, meaning)]))


def _name(fit: Fit, variable: Variable) -> str:
    """The column's title where the sentence can speak of the column itself."""
    node = variable.node
    while node.kind == "call" and node.value in AS_FACTOR:
        node = node.parts[0]
    if len(variable.sources) == 1 and (node.kind == "name" or variable.shape in ("log", "scale")):
        return fit.design.table[variable.sources[0]].title
    return variable.display_name


def _modelled(fit: Fit, variable: Variable | None = None) -> str:
    """A variable, by default the response, on the model's scale."""
    return variable_title(fit, variable or fit.design.response)


def _interval(low: float, high: float, level: float, suffix: str = "") -> str:
    if not math.isfinite(high - low) or low == high:
        return ""
    digits = telling_apart(low, high, 3)
    low_text, high_text = number(low, digits), number(high, digits)
    return f" ({percent(level)} CI {low_text}{suffix} to {high_text}{suffix})"


def _signed(amount: Amount, level: float, unit: str = "") -> str:
    return with_unit(number(amount.estimate, 3), unit) + _interval(amount.low, amount.high, level)


def _size(fit: Fit, step: Step) -> str:
    """ "1,000 dollars", "10%" or "1 year"."""
    if step.unit == "percent":
        return f"{number(step.size)}%"
    if step.unit not in ("column", "variable"):
        return count(int(step.size), step.unit)
    is_round = step.size.is_integer() and step.size < 1e15
    size = f"{step.size:,.0f}" if is_round else number(step.size, 3)
    column = fit.design.table[step.variable.sources[0]] if step.unit == "column" else None
    return difference(size, unit_of(column) if column else "")


def _change(fit: Fit, change: Step | Switch) -> str:
    if isinstance(change, Switch):
        moves = [
            f"{_name(fit, each)} is {end} rather than {start}"
            for each, start, end in zip(*change, strict=True)
        ]
        return listing(moves, len(moves))
    variable, size = change.variable, _size(fit, change)
    if change.ends:
        return f"{_name(fit, variable)} is {change.ends[1]:.0f} rather than {change.ends[0]:.0f}"
    if change.unit == "variable":
        return f"{variable.display_name} is {size} higher"
    if change.unit not in ("column", "percent"):
        return f"{_name(fit, variable)} is {size} later"
    # With a centre or a scale of the user's own, the divisor need not be the SD.
    is_deviation = variable.shape == "scale" and len(variable.node.parts) == 1
    return f"{_name(fit, variable)} is {size} higher" + (" (1 SD)" if is_deviation else "")


def _conditions(fit: Fit, conditions: Sequence[Condition], verb: str = "is") -> str:
    def words(variable: Variable, level: str) -> str:
        if variable.levels:
            return f"{_name(fit, variable)} {verb} {level}"
        if variable.shape == "log":
            return f"{_name(fit, variable)} {verb} 1"
        if variable.shape == "scale" and len(variable.node.parts) == 1:
            return f"{_name(fit, variable)} is at its mean"
        zero = "1970-01-01" if fit.design.is_date(variable) else "0"
        return f"{_modelled(fit, variable)} {verb} {zero}"

    return listing([words(*each) for each in conditions], len(conditions))


def _titles(fit: Fit, columns: Sequence[str], otherwise: str) -> str:
    titles = [fit.design.table[name].title for name in columns]
    return listing(titles) if len(titles) <= _MOST_NAMED else otherwise


def _moderators(meaning: Meaning) -> list[Condition]:
    """The conditions on variables that are not the term's own, but are multiplied by it."""
    own = meaning.term.variables if meaning.term else ()
    return [each for each in meaning.contrast.conditions if each.variable not in own]


def _is_baseline(condition: Condition) -> bool:
    return (condition.level,) == condition.variable.levels[:1]


def _in_context(fit: Fit, meaning: Meaning, core: str) -> str:
    """A sentence from "where …", with the group that it is about and what else is fixed."""
    rest = _moderators(meaning)
    group = [each for each in meaning.contrast.conditions if each not in rest]
    text = f"Among rows where {_conditions(fit, group)}, where {core}" if group else f"Where {core}"
    if rest:
        text += f", when {_conditions(fit, rest)}"
    if meaning.held:
        text += f", with {_titles(fit, meaning.held, 'the other predictors')} held fixed"
    return text + "."


def _mean(fit: Fit, meaning: Meaning, level: float) -> str:
    where = _conditions(fit, meaning.contrast.conditions)
    amount = _signed(meaning.amount, level, variable_unit(fit, fit.design.response))
    return f"Where {where}, {_modelled(fit)} is on average {amount}."


def _difference(fit: Fit, meaning: Meaning, level: float) -> str:
    response, amount = fit.design.response, meaning.percentages or meaning.amount
    size, mark = number(abs(amount.estimate), 3), "%" if meaning.percentages else ""
    way = "lower" if amount.estimate < 0 else "higher"
    if meaning.percentages:
        subject, gap = f"the median {_name(fit, response)} is", f"{size}% {way}"
    else:
        subject = f"{_modelled(fit)} is on average"
        gap = f"{difference(size, variable_unit(fit, response))} {way}"
    outcome = f"{subject} {gap if amount.estimate else 'the same'}"
    core = f"{_change(fit, meaning.contrast.changes[0])}, {outcome}"
    if amount.is_direction_open:
        return (
            f"{_in_context(fit, meaning, core)} {_OPEN}: the {percent(level)} CI allows as much as "
            f"{number(-amount.low, 3)}{mark} lower or {number(amount.high, 3)}{mark} higher."
        )
    low, high = sorted(map(abs, (amount.low, amount.high)))
    return _in_context(fit, meaning, core + _interval(low, high, level, mark))


def _interaction(fit: Fit, meaning: Meaning, level: float) -> str:
    first, second = meaning.contrast.changes
    if isinstance(first, Switch):
        pair = f"{_name(fit, first.variables[0])} {first.end[0]} and {first.start[0]}"
        changing = f"the difference in {_modelled(fit)} between {pair}"
    else:
        changing = f"the slope of {_modelled(fit)} on {_modelled(fit, first.variable)}"
        if first.change != 1:
            changing += f" (per {_size(fit, first)})"
    core = f"{_change(fit, second)}, {changing} differs by {_signed(meaning.amount, level)}"
    sentence = _in_context(fit, meaning, core)
    return f"{sentence} {_OPEN}." if meaning.amount.is_direction_open else sentence


def _asides(fit: Fit, meaning: Meaning) -> list[str]:
    """What limits a stated contrast, and how it differs from the table's number."""
    said, changes = [], meaning.contrast.changes
    # Where columns were left out, those that would let it differ may be among them.
    if len(changes) == 1 and (moderators := _moderators(meaning)) and fit.estimable.all():
        what = "slope" if isinstance(changes[0], Step) else "difference"
        if all(map(_is_baseline, moderators)):
            said.append(f"This {what} is the baseline group's: the model lets others differ.")
        else:
            names = [_name(fit, each.variable) for each in moderators]
            said.append(f"The model lets this {what} change with {listing(names, len(names))}.")
    if meaning.outside:
        said.append(f"{_conditions(fit, meaning.outside[:1], '=')} is outside the data.")
    if meaning.empty:
        cell = _conditions(fit, meaning.empty, "=")
        said.append(f"No row has {cell}, so this rests on the form of the model.")
    if meaning.carried:
        carried = _titles(fit, meaning.carried, "other predictors")
        said.append(f"The data cannot separate this from the difference in {carried}.")
    step = changes[0] if len(changes) == 1 else None
    if isinstance(step, Step) and step.variable.shape == "plain" and step.change != 1:
        unit = "unit" if step.unit == "column" else "day"
        said.append(f"The coefficient itself is per {unit}.")
    return said


def _why_not(fit: Fit, meaning: Meaning) -> str:
    if meaning.empty:
        return f"No row has {_conditions(fit, meaning.empty, '=')}"
    return "These rows cannot tell the terms of the model apart"


def _placed(fit: Fit, meaning: Meaning) -> str:
    """What an intercept belongs to. A group with a term of its own has another."""
    alone = {term.variables for term in fit.terms}
    groups = [
        each for each in meaning.contrast.conditions if each.level and (each.variable,) in alone
    ]
    if (
        not groups
        or meaning.kind != "stated"
        or meaning.empty
        or not all(map(_is_baseline, groups))
    ):
        return "the line" if len(fit.design.predictors) == 1 else "the fit"
    which = f", where {_conditions(fit, groups)}" if len(groups) <= _MOST_NAMED else ""
    return f"the fit for the baseline group{which}"


def _intercept(fit: Fit, meaning: Meaning) -> Remark:
    design, conditions = fit.design, meaning.contrast.conditions
    amount = with_unit(number(meaning.amount.estimate), variable_unit(fit, design.response))
    if meaning.kind == "partial":
        text = f"The intercept, {amount}, is only the level that the other terms are added to."
        return Remark("Intercept", text)
    if meaning.kind == "inestimable" or meaning.outside or meaning.empty:
        reason = _why_not(fit, meaning)
        if meaning.outside:
            reason = f"{_conditions(fit, meaning.outside[:1], '=')} is outside the data"
        # The equation has another, at the first date.
        has_date = any(design.is_date(each.variable) for each in meaning.outside)
        which = "the table's intercept" if has_date else "the intercept"
        return Remark(
            "Intercept",
            f"{reason}, so {which}, {amount}, only places {_placed(fit, meaning)}. "
            "Do not read it as a prediction.",
        )
    if not conditions:
        mean = "mean" if fit.weights is None else "weighted mean"
        text = f"With no predictors, this is the {mean} {_modelled(fit)}: {amount}."
        return Remark("Intercept", text)
    is_usual = all(
        level == each.levels[0] if each.levels else each.shape == "plain"
        for each, level in conditions
    )
    where = _conditions(fit, conditions)
    if is_usual and len(conditions) > _MOST_NAMED:
        where = "every predictor is 0 or at its baseline"
    return Remark("Intercept", f"Where {where}, {_modelled(fit)} is on average {amount}.")


def fit_remarks(fit: Fit) -> list[Remark]:
    summary = summarise(fit)
    if not summary.df_model or math.isnan(summary.r_squared) or fit.undefined:
        return []
    variation = "variation" if fit.weights is None else "weighted variation"
    text = (
        f"The model accounts for {percent(summary.r_squared, 3)} of the {variation} in "
        f"{_modelled(fit)}"
    )
    if fit.intercept:
        text += " (R²)."
    else:
        text += " about zero (uncentred R², not comparable with the usual R²)."
    if fit.weights is None:
        miss = difference(number(fit.sigma, 3), variable_unit(fit, fit.design.response))
        text += f" Its typical miss is {miss} (s)."
    return [Remark("Fit", text)]
