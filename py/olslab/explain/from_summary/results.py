"""The line from summary statistics in sentences and tables. What cannot be had is left out."""

from collections.abc import Sequence
from math import isnan

from olslab.data.wording import listing
from olslab.explain import textbook
from olslab.explain.result_table import Cell, ResultTable, Statistic, Value, columns_of, joined
from olslab.explain.sentences.equation import Factor, FittedEquation
from olslab.explain.sentences.interpretation import Remark
from olslab.explain.style.numbers import (
    number,
    p_phrase,
    percent,
    significant,
    telling_apart,
    true_minus,
)
from olslab.explain.tables.anova import ANOVA_COLUMNS
from olslab.explain.tables.fit import coefficient_headings
from olslab.explain.textbook import Context
from olslab.stats.from_summary.given import SYMBOLS
from olslab.stats.from_summary.line import PredictionAt, SummaryLine
from olslab.stats.meaning.straight_line import SlopeTest

CONDITIONS = Remark(
    "Conditions",
    "The test needs a linear pattern, and independent, roughly normal errors with one SD. Summary "
    "statistics cannot show any of that, or an outlier: it takes a plot of the data.",
)
_RESULTS = {
    "slope": ["the slope"],
    "intercept": ["the intercept", "predictions"],
    "r": ["r", "R²"],
    "sigma": ["s", "the ANOVA table"],
    "test": ["the test"],
    "std_error": ["standard errors", "intervals"],
}


def still_needed(line: SummaryLine) -> list[str]:
    """What is missing for each result, or else why the figures allow no inference."""
    results: dict[str, list[str]] = {}
    for result, names in line.lacking.items():
        results.setdefault(listing(SYMBOLS[name] for name in names), []).extend(_RESULTS[result])
    said = [f"For {listing(wanted, 12)}, also give {names}." for names, wanted in results.items()]
    if abs(line.r) == 1:
        said.append(f"With r = {line.r:g}, every point lies on the line, so there is no test.")
    return said


def equation(line: SummaryLine, context: Context, digits: int) -> FittedEquation | None:
    if isnan(line.intercept):
        return None
    start, step = (
        true_minus(significant(each, digits)) for each in (line.intercept, abs(line.slope))
    )
    times = " " if context.x == "x" else " × "
    right = f"{start} {'−' if line.slope < 0 else '+'} {step}{times}{context.x}"
    return FittedEquation(context.y, (Factor(right),))


def key_figures(line: SummaryLine) -> dict[str, Value]:
    figures = {
        "Slope": Cell("estimate", line.slope),
        "r": Cell("share", line.r),
        "R²": Cell("share", line.r_squared),
        "s": Cell("std_error", line.sigma),
        "n": Cell("count", line.n),
    }
    if not isnan(line.intercept):
        del figures["Slope"]
    return {label: cell for label, cell in figures.items() if not isnan(cell.value)}


def overview(line: SummaryLine, context: Context, digits: int) -> ResultTable:
    """The equation and the key figures, for a copy."""
    written = equation(line, context, digits)
    figures = ({"Equation": str(written)} if written else {}) | key_figures(line)
    columns = columns_of({"Result": "text", "Value": "number"}, figures.items())
    return ResultTable("A line from summary statistics", columns)


def remarks(line: SummaryLine, context: Context, digits: int) -> list[Remark]:
    said = []
    if not isnan(line.slope):
        said.append(textbook.slope_remark(context, line.slope, digits))
    if not isnan(line.intercept):
        warning = "That is an extrapolation unless the data reach 0."
        said.append(textbook.intercept_remark(context, line.intercept, digits, warning))
    if not isnan(line.r):
        said += textbook.correlation_remarks(context, line.r, line.r_squared, digits)
    return [*said, textbook.miss_remark(context, line.sigma, digits)] if line.sigma > 0 else said


def correlation_calculation(test: SlopeTest, digits: int) -> Remark:
    return Remark(
        "Test",
        f"The slope is 0 just when the correlation is, so r and n are enough: t = r√(n − 2) / "
        f"√(1 − r²) = {number(test.result.t_value, digits)}, with df = {number(test.df)}. That "
        f"gives {p_phrase(test.result.p_value)}.",
    )


def _coefficients(line: SummaryLine, context: Context) -> ResultTable:
    statistics = coefficient_headings(line.level)
    rows = zip(("Intercept", context.x), line.coefficients, strict=True)
    lines = [(name, *row[1:]) for name, row in rows if not isnan(row.estimate)]
    return ResultTable("Coefficients", columns_of(statistics, lines))


def tables(line: SummaryLine, context: Context, *, with_anova: bool = True) -> list[ResultTable]:
    found = [_coefficients(line, context)] if line.coefficients[1].std_error > 0 else []
    if with_anova and line.sigma > 0:
        lines: list[Sequence[Value]] = [
            (row.term, *(None if isnan(each) else each for each in row[1:])) for row in line.anova
        ]
        found.append(ResultTable("ANOVA", columns_of(ANOVA_COLUMNS, lines)))
    return found


def prediction(line: SummaryLine, context: Context, at: PredictionAt) -> ResultTable:
    level = percent(line.level)
    statistics: dict[str, Statistic] = {context.x: "datum", f"Predicted {context.y}": "fitted"}
    values: list[Value] = [at.x, at.fit]
    if at.std_error > 0:
        statistics[f"{level} CI for the mean"] = "fitted_limit"
        statistics[f"{level} PI for one new case"] = "fitted_limit"
        ends = (at.conf_low, at.conf_high), (at.pred_low, at.pred_high)
        values += [joined(" to ", "fitted_limit", each) for each in ends]
    note = "Summary statistics do not show the range of x. Outside it, this is an extrapolation."
    columns = columns_of(statistics, [values])
    digits = telling_apart(at.conf_low, at.conf_high, 1) + 1 if at.std_error > 0 else 0
    return ResultTable("Prediction", [c._replace(fewest_digits=digits) for c in columns], note)
