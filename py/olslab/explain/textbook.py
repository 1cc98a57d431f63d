"""A straight line in the words of a first course: in context, and always of what is predicted."""

from collections.abc import Sequence
from typing import NamedTuple

from olslab.data.columns import date_text, row_name
from olslab.explain.findings.finding import Finding, Topic
from olslab.explain.sentences.interpretation import Remark
from olslab.explain.style.names import difference, variable_title, variable_unit, with_unit
from olslab.explain.style.numbers import number, p_phrase, percent, share, telling_apart
from olslab.explain.tables.fit import SIDES
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import Coefficient, summarise
from olslab.stats.meaning.straight_line import Line, SlopeTest, strength

_FORMS = {
    "warning": "The form is curved, so r does not measure the whole of the association.",
    "possible": "The form may be curved: look at the residual plot.",
    "quiet": "The form is roughly linear.",
    "unknown": "These points cannot show whether the form is linear.",
}
_SIGNS = {"two-sided": "≠", "less": "<", "greater": ">"}
_ASSOCIATIONS = {"two-sided": "a", "less": "a negative", "greater": "a positive"}
_CONDITIONS: dict[Topic, str] = {
    "linearity": "Linear",
    "independence": "Independent",
    "normality": "Normal",
    "spread": "Equal SD",
}
_SAMPLING = (
    "That depends on how the data were collected. A sample taken without replacement should be "
    "under 10% of its population."
)


class Context(NamedTuple):
    """What the sentences call the two variables, where there is no fit to take that from."""

    x: str
    y: str
    x_unit: str = ""
    y_unit: str = ""


def _context(about: Fit | Context) -> Context:
    if isinstance(about, Context):
        return about
    x, y = about.design.variables[0], about.design.response
    return Context(
        variable_title(about, x),
        variable_title(about, y),
        variable_unit(about, x),
        variable_unit(about, y),
    )


def _names(about: Fit | Context) -> tuple[str, str]:
    return _context(about)[:2]


def _gap(about: Fit | Context, size: float, digits: int) -> str:
    return difference(number(abs(size), digits), _context(about).y_unit)


def scatter_remark(fit: Fit, line: Line, findings: Sequence[Finding]) -> Remark:
    """Direction, strength, form and unusual points, from any `first_course_findings`."""
    (x, y), by_topic = _names(fit), {each.topic: each for each in findings}
    if (word := strength(line.r)) == "negligible":
        said = [f"{x} and {y} show little or no linear association (r = {share(line.r, 2)})."]
    else:
        direction, way = ("positive", "higher") if line.r > 0 else ("negative", "lower")
        onward = "later" if fit.design.is_date(fit.design.variables[0]) else "higher"
        said = [
            f"{x} and {y} have a {word}, {direction} association (r = {share(line.r, 2)}): where "
            f"{x} is {onward}, {y} tends to be {way}."
        ]
    form = by_topic["linearity"].verdict if findings else "unknown"
    if fit.is_perfect and fit.df_residual:
        said.append("Every point lies on the line.")
    elif word == "negligible" and form == "quiet":
        said.append("There is no clear curve either.")
    else:
        said.append(_FORMS[form])
    if unusual := by_topic.get("rows"):
        said.append(f"{unusual.headline}.")
    return Remark("The scatter", " ".join(said))


def slope_remark(about: Fit | Context, slope: float, digits: int) -> Remark:
    x, y, x_unit, _ = _context(about)
    way = "increases" if slope > 0 else "decreases"
    change = f"{way} by {_gap(about, slope, digits)}" if slope else "stays the same"
    step = difference("1", x_unit or "unit")
    return Remark("Slope", f"For each increase of {step} in {x}, the predicted {y} {change}.")


def intercept_remark(
    about: Fit | Context, intercept: float, digits: int, warning: str, zero: str = ""
) -> Remark:
    x, y, x_unit, y_unit = _context(about)
    height = with_unit(number(intercept, digits), y_unit)
    start = f"When {x} is {zero or with_unit('0', x_unit)}, the predicted {y} is {height}."
    return Remark("Intercept", f"{start} {warning}".strip())


def line_remarks(fit: Fit, line: Line, digits: int = 4) -> list[Remark]:
    """The slope and the intercept."""
    outside = "That lies outside the data, so it is an extrapolation and may mean nothing."
    intercept, warning, zero = line.intercept, outside * (not line.has_zero), ""
    if fit.design.is_date(x := fit.design.variables[0]):
        from olslab.stats.prediction.recent_dates import counted_from_first_day

        coefficients, origins = counted_from_first_day(fit)
        intercept, zero = float(coefficients[0]), date_text(origins[x.label])
        warning = "The equation counts days from that date."
    return [
        slope_remark(fit, line.slope, digits),
        intercept_remark(fit, intercept, digits, warning, zero),
    ]


def correlation_remarks(
    about: Fit | Context, r: float, r_squared: float, digits: int
) -> list[Remark]:
    (x, y), word = _names(about), strength(r)
    kind = word if word == "negligible" else f"{word} and {'positive' if r > 0 else 'negative'}"
    line = "the least-squares line" if x == "x" else f"the least-squares line with {x} as x"
    return [
        Remark(
            "r", f"r = {share(r, digits)}: the linear association between {x} and {y} is {kind}."
        ),
        Remark(
            "R²",
            f"About {percent(r_squared, 3)} of the variation in {y} is accounted for by {line}.",
        ),
    ]


def miss_remark(about: Fit | Context, s: float, digits: int) -> Remark:
    y, gap = _names(about)[1], _gap(about, s, digits)
    return Remark("s", f"The actual {y} is typically about {gap} from the predicted {y}.")


def closeness_remarks(fit: Fit, line: Line, digits: int = 4) -> list[Remark]:
    """r, R² and s."""
    said = correlation_remarks(fit, line.r, summarise(fit).r_squared, digits)
    return said if fit.undefined else [*said, miss_remark(fit, fit.sigma, digits)]


def residual_remark(fit: Fit, place: int, digits: int = 4) -> Remark:
    """For the fitted row at `place`."""
    y, unit = _names(fit)[1], variable_unit(fit, fit.design.response)
    actual, fitted, residual = (float(each[place]) for each in (fit.y, fit.fitted, fit.residuals))
    shown = telling_apart(actual, fitted, digits - 1) + 1
    way = "more" if residual > 0 else "less"
    relation = f"{_gap(fit, residual, digits)} {way} than" if residual else "the same as"
    return Remark(
        "A residual",
        f"{row_name(fit.design.table, int(fit.rows[place]))} has the residual "
        f"{number(residual, digits)}: its actual {y}, {with_unit(number(actual, shown), unit)}, is "
        f"{relation} the {with_unit(number(fitted, shown), unit)} that the line predicts.",
    )


def hypotheses(about: Fit | Context, test: SlopeTest) -> Remark:
    (x, y), null = _names(about), number(test.null, 10)
    return Remark(
        "Hypotheses",
        f"H₀: β = {null} against Hₐ: β {_SIGNS[test.alternative]} {null}, where β is the slope of "
        f"the population line that predicts {y} from {x}. The significance level is "
        f"α = {number(test.alpha)}.",
    )


def conditions(findings: Sequence[Finding]) -> list[tuple[str, str]]:
    """Each condition for inference by its name in the books, and what the data show of it."""
    by_topic, said = {each.topic: each for each in findings}, []
    for topic, name in _CONDITIONS.items():
        found = by_topic.get(topic)
        if found and found.is_warning:
            said.append((name, f"This is in doubt. {found.headline}."))
        elif topic == "independence":
            said.append((name, _SAMPLING))
        elif found and found.verdict == "quiet":
            said.append((name, found.text))
        else:
            said.append((name, "These points cannot show it."))
    return [*said, ("Random", "Say whether this is a random sample or a randomised experiment.")]


def calculation(test: SlopeTest, digits: int = 4) -> Remark:
    row = test.result
    null = number(test.null, 10)
    estimate = number(row.estimate, telling_apart(row.estimate, test.null, digits - 1) + 1)
    edge = number(test.critical[-1], digits)
    return Remark(
        "Test",
        f"t = (b − β₀) / SE = ({estimate} − {f'({null})' if test.null < 0 else null}) / "
        f"{number(row.std_error, digits)} = {number(row.t_value, digits)}, with df = "
        f"{number(test.df)}. That gives {p_phrase(row.p_value)}. "
        + (
            f"The critical values are ±{edge}."
            if len(test.critical) > 1
            else f"The critical value is {edge}."
        ),
    )


def interval_remark(
    about: Fit | Context, slope: Coefficient, level: float, digits: int = 4
) -> Remark:
    """`slope` has the two-sided interval at `level`."""
    (x, y), (low, high) = _names(about), slope[-2:]
    shown = telling_apart(low, high, digits - 1) + 1
    return Remark(
        "Interval",
        f"We are {percent(level)} confident that the slope of the population line that predicts "
        f"{y} from {x} is between {number(low, shown)} and {number(high, shown)}.",
    )


def conclusion(about: Fit | Context, test: SlopeTest, findings: Sequence[Finding]) -> Remark:
    (x, y), alpha = _names(about), number(test.alpha)
    kind, relation = _ASSOCIATIONS[test.alternative], SIDES[test.alternative]
    claim = f"of {kind} linear association between {x} and {y} in the population"
    if test.null:
        claim = f"that the population slope of {y} on {x} {relation} {number(test.null, 10)}"
    if test.rejects:
        text = (
            f"Because the p-value is less than α = {alpha}, we reject H₀. There is convincing "
            f"evidence {claim}."
        )
    else:
        text = (
            f"Because the p-value is not less than α = {alpha}, we fail to reject H₀. There is not "
            f"convincing evidence {claim}. That does not show that H₀ is true."
        )
    if any(each.verdict == "warning" and each.topic in _CONDITIONS for each in findings):
        text += " A condition is in doubt, so the p-value may be wrong."
    return Remark("Conclusion", text)
