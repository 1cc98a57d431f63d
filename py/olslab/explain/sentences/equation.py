"""The fitted equation, as the model has it and in the response's own units."""

from collections.abc import Mapping
from math import isnan
from typing import NamedTuple

from olslab.data.columns import date_text
from olslab.data.wording import count
from olslab.explain.style.numbers import significant, true_minus
from olslab.stats.design.variables import Variable
from olslab.stats.fit import Fit

_MOST_TERMS = 8
# Long names show fewer terms, so that the equation does not push its plot out of sight.
_MOST_CHARACTERS = 220


class Factor(NamedTuple):
    """A piece of an equation's right side, and any power that it is raised to."""

    base: str
    power: str = ""


class FittedEquation(NamedTuple):
    response: str
    """It is written with a hat."""
    right: tuple[Factor, ...]
    note: str = ""
    """Why its numbers are not those of the table of coefficients."""

    def __str__(self) -> str:
        """In plain text, where a hat fits only over one letter."""
        name = self.response
        left = f"{name}\N{COMBINING CIRCUMFLEX ACCENT}" if len(name) == 1 else f"predicted {name}"
        right = (f"{base}^({power})" if power else base for base, power in self.right)
        return f"{left} = {' × '.join(right)}"


def equation(fit: Fit, digits: int = 4) -> FittedEquation:
    """ "Volume = −36.94 + 5.066 × Girth". A factor's level is in brackets: 1 if true, else 0."""
    coefficients, origins = fit.coefficients, dict[str, float]()
    if dates := [name for name in fit.design.predictors if fit.design.table[name].kind == "date"]:
        from olslab.stats.prediction.recent_dates import counted_from_first_day

        coefficients, origins = counted_from_first_day(fit)

    def named(variable: Variable) -> str:
        if variable.label not in origins:
            return variable.display_name
        return f"(days from {date_text(origins[variable.label])} to {variable.display_name})"

    labels = {0: ""}
    for term in fit.terms:
        for index, cell in zip(term.columns, term.cells, strict=True):
            labels[index] = "".join(
                f" × [{each.display_name} is {part}]" if each.levels else f" × {named(each)}{part}"
                for each, part in zip(term.variables, cell, strict=True)
            )
    known = [
        (value, labels[i]) for i, value in enumerate(coefficients.tolist()) if not isnan(value)
    ]
    parts = [
        f"{true_minus(significant(value, digits))}{label}"
        if position == 0
        else f"{'−' if value < 0 else '+'} {true_minus(significant(abs(value), digits))}{label}"
        for position, (value, label) in enumerate(known[:_MOST_TERMS])
    ]
    while len(parts) > 2 and sum(map(len, parts)) > _MOST_CHARACTERS:
        parts.pop()
    if left_out := len(known) - len(parts):
        parts.append(f"+ {count(left_out, 'more term')}")
    right, note = Factor(" ".join(parts) or "0"), _date_note(fit, origins) if dates else ""
    return FittedEquation(fit.design.response.display_name, (right,), note)


def _date_note(fit: Fit, origins: Mapping[str, float]) -> str:
    design, said = fit.design, []
    if any(origins.values()):
        is_additive = fit.intercept and all(len(term.variables) == 1 for term in fit.terms)
        said += [
            "The equation counts days from the first date in the data.",
            "The table of coefficients counts them from 1970, as R does, so its intercept differs."
            if is_additive
            else "The table of coefficients counts them from 1970, as R does, so some differ.",
        ]
    if any(
        design.table[name].kind == "date"
        for each in design.variables
        if each.shape in ("power", "log")
        for name in each.sources
    ):
        said.append("In a power or a logarithm, a date counts days from 1970-01-01.")
    return " ".join(said)


def equation_unlogged(fit: Fit, digits: int = 4) -> FittedEquation | None:
    """A model of a logged response as a power law or an exponential, if it is one."""
    if fit.design.response.shape != "log" or len(fit.terms) > _MOST_TERMS:
        return None
    from olslab.stats.prediction.as_fitted import multiplicative_form

    if (form := multiplicative_form(fit)) is None:
        return None

    def written(value: float) -> str:
        return true_minus(significant(value, digits))

    powers = (Factor(name, written(power)) for name, power in form.powers.items())
    rates = (Factor("e", f"{written(rate)} × {name}") for name, rate in form.rates.items())
    right = Factor(written(form.multiplier)), *powers, *rates
    return FittedEquation(fit.design.response.sources[0], right)
