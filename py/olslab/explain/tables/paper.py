"""Tables to put in a paper: models in a journal's layout or the APA's, and their variables."""

import math
from collections.abc import Sequence

import numpy as np

from olslab.data.table import Table
from olslab.data.wording import listing
from olslab.explain.result_table import (
    Cell,
    Name,
    Phrase,
    ResultColumn,
    ResultTable,
    Statistic,
    Value,
    columns_of,
    joined,
    phrase,
)
from olslab.explain.sentences.error_kinds import (
    classical_note,
    errors_note,
    known_models_note,
    ratio_heading,
)
from olslab.explain.style.names import column_title
from olslab.explain.style.numbers import percent
from olslab.explain.tables.comparison import shared_names
from olslab.jobs import Job
from olslab.stats.design.variables import Variable
from olslab.stats.fit import Fit
from olslab.stats.inference.association import (
    correlation_job,
    mean_and_sd,
    standardised_coefficients,
)
from olslab.stats.inference.coefficients import Errors, coefficient_table, summarise
from olslab.stats.inference.wald import model_test
from olslab.stats.selection.compare import block_test, coefficient_baselines

_STAR_LIMITS = (0.05, 0.01, 0.001)
_STARS = "* p < .05, ** p < .01, *** p < .001 (two-sided)."
_MOST_DESCRIBED = 20


def _starred(cell: Cell, p: float) -> Phrase:
    return phrase(cell, "*" * sum(p < limit for limit in _STAR_LIMITS))


def _label(table: Table, variable: Variable) -> str:
    """A column that is used as it is, or as categories, goes by its label and unit."""
    is_itself = variable.shape == "plain" or variable.node.kind == "name"
    if variable.levels and variable.node.value in ("factor", "as.factor"):
        is_itself = variable.node.parts[0].kind == "name"
    is_column = is_itself and len(variable.sources) == 1
    return column_title(table[variable.sources[0]]) if is_column else variable.display_name


def _labels(fit: Fit) -> list[str]:
    table = fit.design.table
    return ["Intercept"] * fit.intercept + [
        name
        for term in fit.terms
        for name in term.names_from([_label(table, each) for each in term.variables])
    ]


def _response(fit: Fit) -> str:
    return _label(fit.design.table, fit.design.response)


def _caption(fits: Sequence[Fit]) -> str:
    responses = set(map(_response, fits))
    return f"Regression of {responses.pop()}" if len(responses) == 1 else "Regression models"


def _about(names: Sequence[str], fits: Sequence[Fit], errors: Errors) -> list[str]:
    """What a reader needs to know that the cells do not show."""
    said = list(filter(None, [known_models_note(names, fits, errors)]))
    baselines = dict.fromkeys(
        f"{each.levels[0]} for {_label(fit.design.table, each)}"
        for fit in fits
        for each in fit.design.variables
        if any(each.display_name in used for used in coefficient_baselines(fit))
    )
    if baselines:
        said.append(f"The baseline is {listing(baselines, 20)}.")
    for name, fit in zip(names, fits, strict=True):
        if fit.design.weights_text:
            said.append(f"{name} is weighted by {fit.design.display_weights}.")
        if not fit.intercept:
            said.append(f"{name} has no intercept, so its R² is uncentred.")
        if fit.undefined:
            said.append(f"{name}: {fit.undefined}")
    return said


def journal_table(names: Sequence[str], fits: Sequence[Fit], errors: Errors) -> ResultTable:
    """A column for each model: estimates with stars, their errors beneath, then the fit."""
    found = [
        dict(zip(own, coefficient_table(fit, errors=errors), strict=True))
        for fit, own in zip(fits, shared_names(fits, _labels), strict=True)
    ]
    order = list(dict.fromkeys(name for each in found for name in each))
    order.sort(key=lambda name: name.code == "(Intercept)")
    lines: list[Sequence[Value]] = []
    if len(set(map(_response, fits))) > 1:
        lines.append(["Response", *map(_response, fits)])
    for name in order:
        above: list[Value] = [name]
        below: list[Value] = [None]
        for row in (each.get(name) for each in found):
            if row is None or math.isnan(row.estimate):
                above.append(row and "not estimable")
                below.append(None)
            else:
                above.append(_starred(Cell("estimate", row.estimate), row.p_value))
                below.append(phrase("(", Cell("std_error", row.std_error), ")"))
        lines += [above, below]
    summaries = list(map(summarise, fits))
    lines += [
        ["n", *(Cell("count", each.n) for each in summaries)],
        ["R²", *(Cell("correlation", each.r_squared) for each in summaries)],
        ["Adjusted R²", *(Cell("correlation", each.adj_r_squared) for each in summaries)],
        ["Residual SD", *(Cell("number", each.sigma) for each in summaries)],
    ]
    cells = list(zip(*lines, strict=True))
    columns = [ResultColumn("Predictor", "term", cells[0])]
    columns += [ResultColumn(name, "number", cells[k]) for k, name in enumerate(names, 1)]
    kind = "" if errors == "classical" else f" ({errors})"
    notes = [f"Standard errors{kind} are in brackets.", *_about(names, fits, errors), _STARS]
    return ResultTable(_caption(fits), columns, " ".join(notes), is_grid=True)


def apa_table(
    names: Sequence[str], fits: Sequence[Fit], level: float, errors: Errors
) -> ResultTable:
    """Each model's coefficients under its name."""
    interval = f"{percent(level)} CI"
    kinds: dict[str, Statistic] = {"Predictor": "term", "B": "estimate", "SE": "std_error"}
    ratio = " or ".join(sorted({ratio_heading(fit, errors) for fit in fits}))
    kinds |= {"β": "apa_statistic", ratio: "apa_statistic", "p": "apa_p", interval: "number"}
    lines: list[Sequence[Value]] = []
    is_mixed = len(set(map(_response, fits))) > 1
    for name, fit in zip(names, fits, strict=True):
        if len(fits) > 1:
            lines.append([f"{name}: {_response(fit)}" if is_mixed else name, *[None] * 6])
        rows, betas = coefficient_table(fit, level, errors), standardised_coefficients(fit).tolist()
        for label, row, beta in zip(_labels(fit), rows, betas, strict=True):
            term = Name(row.term, label)
            if math.isnan(row.estimate):
                lines.append([term, "not estimable", *[None] * 5])
                continue
            low, high = Cell("limit", row.conf_low), Cell("limit", row.conf_high)
            tests = row.t_value, row.p_value, phrase("[", low, ", ", high, "]")
            size = None if math.isnan(beta) else beta
            lines.append([term, row.estimate, row.std_error, size, *tests])
    notes = [
        "B is the coefficient, SE its standard error, and CI its confidence interval. β is B after "
        "scaling its column and the response to SD 1.",
        *filter(None, [errors_note(errors)]),
        *_about(names, fits, errors),
    ]
    terms = [k for k, line in enumerate(lines) if len(fits) > 1 and isinstance(line[0], Name)]
    return ResultTable(_caption(fits), columns_of(kinds, lines), " ".join(notes), indented=terms)


def _both(df: float, df_error: float) -> Cell | Phrase:
    return (
        joined(", ", "row", (df, df_error))
        if math.isfinite(df_error)
        else phrase(Cell("count", df), ", ∞")
    )


def apa_fit_table(names: Sequence[str], fits: Sequence[Fit], errors: Errors) -> ResultTable:
    """Each model's fit, and its change from the one before where that is nested in it."""
    kinds: dict[str, Statistic] = {"Model": "text", "n": "count", "R²": "apa_share"}
    kinds |= {"Adjusted R²": "apa_share", "F": "apa_statistic", "df": "number", "p": "apa_p"}
    changes = [None, *map(block_test, fits, fits[1:])]
    lines = []
    for name, fit, change in zip(names, fits, changes, strict=True):
        each, whole = summarise(fit), model_test(fit, errors)
        line: list[Value] = [name, each.n, each.r_squared, each.adj_r_squared]
        line += [whole.f_value, _both(whole.df, whole.df_residual), whole.p_value]
        if change:
            gain, test = change
            line += [gain, test.f_value, _both(test.df, fit.df_error), test.p_value]
        lines.append([*line, None, None, None, None])
    notes = []
    if any(changes):
        kinds |= {"ΔR²": "apa_share", "ΔF": "apa_statistic", "Δdf": "number", "p of ΔF": "apa_p"}
        notes.append("Δ is the change from the model in the line above.")
    if not all(changes[1:]):
        notes.append("A change is given only where a model adds terms to that one, on its rows.")
    notes += filter(None, [errors_note(errors), known_models_note(names, fits, errors)])
    notes.append(classical_note(errors, "ΔF is") * any(changes))
    return ResultTable("Fit of the models", columns_of(kinds, lines), " ".join(notes).strip())


def descriptives_table(fits: Sequence[Fit]) -> Job[ResultTable | None]:
    """Means, SDs and correlations of the models' numeric columns, on the rows that all use."""
    table = fits[0].design.table
    used = (name for fit in fits for name in (*fit.design.response.sources, *fit.design.predictors))
    numeric = [name for name in dict.fromkeys(used) if table[name].kind in ("number", "logical")]
    names = numeric[:_MOST_DESCRIBED]
    rows = np.flatnonzero(np.bincount(np.concatenate([fit.rows for fit in fits])) == len(fits))
    if not names or len(rows) < 2:
        return None
    found = yield from correlation_job(table, names, rows)
    r, p = found.r.tolist(), found.p_values.tolist()
    means, spreads = zip(*(mean_and_sd(table[name].values[rows]) for name in names), strict=True)
    titles = [f"{k}. {column_title(table[name])}" for k, name in enumerate(names, 1)]
    columns = [
        ResultColumn("Variable", "text", titles),
        ResultColumn("M", "number", means),
        ResultColumn("SD", "number", spreads),
    ]
    for j in range(len(names) - 1):
        cells = [_starred(Cell("apa_share", r[i][j]), p[i][j]) for i in range(j + 1, len(names))]
        columns.append(ResultColumn(f"{j + 1}", "apa_share", [*[None] * (j + 1), *cells]))
    notes = [f"n = {len(rows):,}, the rows that every model uses."]
    if len(names) < len(numeric):
        notes.append(f"These are the first {len(names)} of {len(numeric)} variables.")
    if any(fit.weights is not None for fit in fits):
        notes.append("No weights are applied.")
    notes += [_STARS] * (len(names) > 1)
    caption = "Means, standard deviations and correlations"
    return ResultTable(caption, columns, " ".join(notes), is_grid=True)
