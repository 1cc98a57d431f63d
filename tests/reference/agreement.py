"""Compare OLS Lab with the JSON that the R scripts here write.

This needs only NumPy, so that the browser's Python runs the very same comparison.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from olslab.data.frames import table_from_mapping
from olslab.data.table import Table
from olslab.explain.formats.r_summary import r_summary
from olslab.stats.inference.anova import sequential_anova, type2_anova
from olslab.stats.inference.association import standardised_coefficients
from olslab.stats.inference.coefficients import (
    coefficient_table,
    coefficient_test,
    press,
    summarise,
)
from olslab.stats.linear_model import lm
from olslab.stats.prediction.calibration import calibrate
from olslab.stats.prediction.predict import predict
from olslab.stats.selection.compare import add1, drop1, nested_f, refit

RELATIVE = 1e-9
RELATIVE_P = 1e-7


def all_differences(reference):
    """For each model that differs from R's, what differs."""
    found = {
        f"{number}: {model['formula']}": differences(model, reference)
        for number, model in enumerate(reference["models"], 1)
    }
    return {formula: faults for formula, faults in found.items() if faults}


def differences(model, reference):
    """A line for each result of one model that is not R's."""
    columns = {
        name: np.array(cells["dates"], "datetime64[D]") if isinstance(cells, dict) else cells
        for name, cells in reference["data"][model["data"]].items()
    }
    table = table_from_mapping(columns)
    fit = lm(model["formula"], table, model.get("weights"), baselines=model.get("baselines"))
    return [
        f"{name}: {ours!r} is not {theirs!r}"
        for name, ours, theirs, agree in _results(fit, model)
        if not agree(ours, theirs)
    ]


def _equal(ours, theirs):
    return list(ours) == list(theirs)


def _close(ours, theirs, relative=RELATIVE, zero=1e-12):
    """Each value agrees relatively, bar those that are zero but for rounding among their peers."""
    ours, theirs = np.array(ours, float), np.array(theirs, float)
    if ours.shape != theirs.shape:
        return False
    floor = zero * np.abs(np.nan_to_num(theirs)).max(initial=0)
    return np.allclose(ours, theirs, rtol=relative, atol=floor, equal_nan=True)


def _each_close(ours, theirs):
    return _close(ours, theirs, zero=0)


def _p_close(ours, theirs):
    return _close(
        np.maximum(ours, 1e-300), np.maximum(np.array(theirs, float), 1e-300), RELATIVE_P, 0
    )


def _by_column(name, rows, theirs, fields):
    for field, column in zip(fields, zip(*theirs, strict=True), strict=True):
        ours = [getattr(row, field) for row in rows]
        yield f"{name} {field}", ours, column, _p_close if field == "p_value" else _close


def _term_table(name, rows, theirs, fields):
    yield f"{name} terms", [row.term for row in rows], theirs["terms"], _equal
    # Where a term adds no column, R's sum of squares is rounding error or blank.
    values = [[0, 0, *row[2:]] if row[0] == 0 else row for row in theirs["values"]]
    yield from _by_column(name, rows, values, fields)


def _results(fit, model):
    """(what, ours, R's, how to compare) for everything that R reported."""
    anova = "df", "sum_sq", "f_value", "p_value"
    change = "df", "sum_sq", "sse", "step_aic", "f_value", "p_value"
    yield "names", fit.names, model["names"], _equal
    yield "labels", fit.design.formula.term_labels, model["labels"], _equal
    yield "estimates", fit.coefficients, model["estimates"], _close
    yield from _term_table("anova", sequential_anova(fit), model["anova"], anova)
    if "type2" in model:
        yield from _term_table("type II", type2_anova(fit), model["type2"], anova)
    if "drop1" in model:
        yield from _term_table("drop1", drop1(fit), model["drop1"], change)
    if "add1" in model:
        yield from _term_table("add1", add1(fit, model["add1"]["terms"]), model["add1"], change)
    if "nested" in model:
        test = nested_f(refit(fit, model["nested"]["formula"]), fit)
        yield from _by_column("nested", [test], [model["nested"]["values"]], anova)
    if "calibration" in model:
        found = calibrate(fit, model["calibration"]["readings"])
        yield "calibration", found[:4], model["calibration"]["values"], _each_close
    if "printed" in model:
        # R was given the data with its baselines already set, so its call does not show them.
        start = "Residuals:" if model.get("baselines") else ""
        texts = (text[text.index(start) :] for text in (r_summary(fit), model["printed"]))
        yield "printed", *(text.split("\n") for text in texts), _equal
    if "table" in model:
        yield from _inference(fit, model)
        yield from _rows(fit, model)


def _inference(fit, model):
    def estimable(rows):
        return [row for row, kept in zip(rows, fit.estimable, strict=True) if kept]

    fields = "std_error", "t_value", "p_value", "conf_low", "conf_high"
    yield from _by_column("table", estimable(coefficient_table(fit, 0.9)), model["table"], fields)
    one_sided = [coefficient_test(fit, name, 1, "greater").p_value for name in estimable(fit.names)]
    yield "one-sided", one_sided, model["greater_than_1"], _p_close
    if "hc3" in model:
        robust = estimable(coefficient_table(fit, errors="HC3"))
        yield from _by_column("HC3", robust, model["hc3"], ("std_error", "p_value"))
    yield "standardised", standardised_coefficients(fit), model["standardised"], _close
    s = summarise(fit)
    overall = s.n, s.df_residual, s.sigma, s.r_squared, s.adj_r_squared, s.aic, s.bic, press(fit)
    yield "overall", overall, model["overall"], _each_close
    yield from _by_column("overall", [s], [model.get("f", [None])[:1]], ("f_statistic",))
    yield "F's p", [s.f_p_value], model.get("f", [None])[-1:], _p_close


def _rows(fit, model):
    dropped = sorted(row + 1 for each in fit.design.dropped for row in each.rows)
    yield "dropped", dropped, model["dropped"], _equal
    cases = np.array(model["cases"]) - 1
    at = np.searchsorted(fit.rows, cases)
    for name, theirs in zip(
        ("fitted", "residuals", "leverage"), zip(*model["rows"], strict=True), strict=True
    ):
        yield name, getattr(fit, name)[at], theirs, _close
    table = fit.design.table
    new = Table(tuple(replace(column, values=column.values[cases]) for column in table.columns))
    found = predict(fit, new, 0.9)
    ours = found.fit, found.conf_low, found.conf_high, found.pred_low, found.pred_high
    yield "predictions", np.transpose(ours), model["predictions"], _close


def correct_digits(sets):
    """By set, the fewest correct digits in a coefficient and in a standard error."""

    def digits(ours, certified):
        certified = np.array(certified, float)
        error = np.abs(ours - certified) / np.where(certified == 0, 1, np.abs(certified))
        return float(-np.log10(np.maximum(error.max(), 1e-15)))

    found = {}
    for name, certified in sets.items():
        y, *predictors = np.array(certified["rows"], float).T
        data = {"y": y, **{f"x{index}": x for index, x in enumerate(predictors)}}
        fit = lm(certified["formula"], data)
        found[name] = [
            digits(fit.coefficients, certified["estimates"]),
            digits(fit.std_errors, certified["sd"]),
        ]
    return found


if __name__ == "__main__":
    batch = json.loads(Path(sys.argv[1]).read_bytes())
    faulty = all_differences(batch)
    for text, lines in faulty.items():
        print(text, *lines, sep="\n  ")
    print(f"{len(faulty)} of {len(batch['models'])} models differ from R")
    sys.exit(bool(faulty))
