"""A fit laid out as R prints summary(lm()). What is undefined is always shown as NA."""

import math
from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

import numpy as np

from olslab.data.inspect.summary import quantiles
from olslab.data.wording import quote_name
from olslab.explain.code.r.call import lm_call
from olslab.explain.sentences.error_kinds import (
    clusters_note,
    errors_note,
    known_note,
    ratio_heading,
    undefined_note,
    wald_note,
)
from olslab.explain.style.r_format import (
    display_width,
    format_numbers,
    format_p_values,
    matrix,
    named_vector,
)
from olslab.stats.fit import Fit
from olslab.stats.formula.syntax import UNSPACED, deparse
from olslab.stats.formula.tokens import Node
from olslab.stats.inference.coefficients import coefficient_table, summarise
from olslab.stats.inference.covariance import Errors, chosen_errors
from olslab.stats.inference.wald import model_test

if TYPE_CHECKING:
    from olslab.stats.prediction.predict import Prediction

_DIGITS = 4
_CALL_WIDTH = 60
_NOTE_WIDTH = 76
_STARS = ((0.001, "***"), (0.01, "** "), (0.05, "*  "), (0.1, ".  "))
_LEGEND = "Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


def r_summary(
    fit: Fit,
    data_name: str = "data",
    keep: str = "",
    errors: Errors = "classical",
    cluster: str | None = None,
) -> str:
    """The text of `summary(lm(formula, data = data_name))`, blank first and last lines included.

    `keep` is the condition that the fit's subset came from, if any, for the call to quote.
    With other `errors` or a `cluster`, the tests follow them, and the last lines say so.
    """
    errors = chosen_errors(errors, cluster)
    sections = (
        _call(fit, data_name, keep),
        _residuals(fit),
        _coefficients(fit, errors),
        _overall(fit, errors),
    )
    return "".join("\n" + "\n".join(lines) + "\n" for lines in sections) + "\n"


def r_confint(fit: Fit, level: float, errors: Errors = "classical") -> str:
    """The coefficients' intervals, laid out as R prints confint()."""
    table = coefficient_table(fit, level, errors)
    columns = [
        [f"{50 * (1 - level):.6g} %", *format_numbers([row.conf_low for row in table], 7)],
        [f"{50 * (1 + level):.6g} %", *format_numbers([row.conf_high for row in table], 7)],
    ]
    return "\n".join(["Confidence intervals:", *matrix(fit.names, columns), "", ""])


def r_predictions(prediction: "Prediction") -> str:
    """Predictions as R prints a matrix; then the same in original units, if there are any."""
    response = prediction.model.design.response
    limits = f"{100 * prediction.level:.6g}% limits for the mean (conf) and for one new case (pred)"
    scales = {f"Predictions of {response.label}, with {limits}:": prediction.intervals}
    if prediction.original:
        units = response.sources[0]
        heading = f"The same in the units of {units}, where fit is a {prediction.centre}:"
        scales[heading] = prediction.original
    cases = [str(case + 1) for case in range(len(prediction.fit))]
    lines = []
    for heading, intervals in scales.items():
        named = intervals._asdict().items()
        columns = [[name, *format_numbers(values.tolist(), 7)] for name, values in named]
        lines += [heading, *matrix(cases, columns), ""]
    return "\n".join([*lines, ""])


def _call(fit: Fit, data_name: str, keep: str) -> list[str]:
    lines = ["Call:", ""]
    _write(lm_call(fit.design, data_name, keep), lines, 0)
    return lines


def _write(node: Node, lines: list[str], indent: int) -> None:
    """Deparse onto the last line. Once it is full, R breaks after a comma or a spaced operator."""

    def break_if_full() -> bool:
        if full := display_width(lines[-1]) > _CALL_WIDTH:
            lines.append("    " * (indent + 1))
        return full

    if node.kind in ("call", "group"):
        lines[-1] += node.value + "("
        broken = False
        for position, part in enumerate(node.parts):
            if position:
                lines[-1] += ", "
                broken = break_if_full() or broken
            _write(part, lines, indent + broken)
        lines[-1] += ")"
    elif node.kind == "chain":
        _write(node.parts[0], lines, indent)
        for operator, part in zip(node.operators, node.parts[1:], strict=True):
            lines[-1] += operator if operator in UNSPACED else f" {operator} "
            _write(part, lines, indent + (operator not in UNSPACED and break_if_full()))
    elif node.parts:
        lines[-1] += f"{quote_name(node.value)} = " if node.kind == "keyword" else node.value
        _write(node.parts[0], lines, indent)
    else:
        lines[-1] += deparse(node)


def _residuals(fit: Fit) -> list[str]:
    weighted = fit.weights is not None and fit.weights.min() != fit.weights.max()
    heading = "Weighted Residuals:" if weighted else "Residuals:"
    if fit.df_residual == 0:
        return [heading, f"ALL {fit.n} residuals are 0: no residual degrees of freedom!"]
    if fit.df_residual <= 5:
        names, values = [str(row + 1) for row in fit.rows], fit.weighted_residuals.tolist()
    else:
        names = ["Min", "1Q", "Median", "3Q", "Max"]
        values = quantiles(fit.weighted_residuals, np.linspace(0, 1, 5)).tolist()
        if largest := max(map(abs, values)):
            decimals = math.floor(max(_DIGITS + 1 - math.log10(largest), 0) + 0.5)
            values = [round(value, decimals) for value in values]
    return [heading, *named_vector(names, format_numbers(values, _DIGITS))]


def _coefficients(fit: Fit, errors: Errors) -> list[str]:
    table = coefficient_table(fit, errors=errors)
    p, ratio = len(table), ratio_heading(fit, errors)
    sizes = [row.estimate for row in table] + [row.std_error for row in table]
    smallest = min((abs(size) for size in sizes if abs(size) > 0), default=1.0)
    decimals = max(_DIGITS - 1 - math.floor(math.log10(smallest)), 1)
    t_values, p_values = [row.t_value for row in table], [row.p_value for row in table]
    texts = _rounded(sizes, decimals) + _rounded(t_values, _DIGITS - 1)
    columns = [
        ["Estimate", *texts[:p]],
        ["Std. Error", *texts[p : 2 * p]],
        [f"{ratio} value", *texts[2 * p :]],
        [f"Pr(>|{ratio}|)", *format_p_values(p_values, _DIGITS - 1)],
    ]
    stars = [next((mark for limit, mark in _STARS if value <= limit), "") for value in p_values]
    if any(stars):
        width = max(len(mark.rstrip()) for mark in stars)
        columns.append(["", *(mark[:width].ljust(width) for mark in stars)])
    heading = "Coefficients:"
    if fit.rank < p:
        heading += f" ({p - fit.rank} not defined because of singularities)"
    return [heading, *matrix(fit.names, columns), *(["---", _LEGEND] if any(stars) else [])]


def _rounded(values: Sequence[float], decimals: int) -> list[str]:
    return format_numbers([round(value, decimals) for value in values], _DIGITS)


def _overall(fit: Fit, errors: Errors) -> list[str]:
    summary, notes = summarise(fit), [clusters_note(fit, errors), undefined_note(fit, errors)]
    (sigma,) = format_numbers([float(f"{fit.sigma:.{_DIGITS}g}")], 7)
    lines = [f"Residual standard error: {sigma} on {fit.df_residual} degrees of freedom"]
    dropped = fit.design.dropped
    if missing := sum(len(each.rows) for each in dropped if each.cause.kind != "zero weight"):
        noun = "observation" if missing == 1 else "observations"
        lines.append(f"  ({missing} {noun} deleted due to missingness)")
    if fit.has_known_errors:
        (p_value,) = format_p_values([summary.chi_squared_p_value], _DIGITS)
        lines.append(
            f"Chi-squared: {fit.sse:.{_DIGITS}g} on {fit.df_residual} DF,  p-value: {p_value}"
        )
        if known_note(fit, errors):
            notes.append(
                "Standard errors are from the known uncertainties. R's summary() multiplies "
                "them by the residual standard error."
            )
    elif summary.df_model:
        test = model_test(fit, errors)
        notes.append(wald_note(errors, [test.f_value], fit))
        r_squared, adjusted, f = (
            f"{value:5.{_DIGITS}g}" if math.isfinite(value) else "   NA"
            for value in (summary.r_squared, summary.adj_r_squared, test.f_value)
        )
        (p_value,) = format_p_values([test.p_value], _DIGITS)
        lines += [
            f"Multiple R-squared:  {r_squared},\tAdjusted R-squared:  {adjusted} ",
            f"F-statistic: {f} on {test.df} and {test.df_residual} DF,  p-value: {p_value}",
        ]
    return lines + wrap(" ".join(filter(None, [errors_note(errors), *notes])), _NOTE_WIDTH)
