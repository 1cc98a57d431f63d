"""The influence measures, variance inflation factors and named tests, as tables."""

from collections.abc import Sequence

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.data.columns import cell_text, name_column
from olslab.data.wording import count
from olslab.explain.result_table import (
    Cell,
    Name,
    ResultColumn,
    ResultTable,
    columns_of,
    joined,
    phrase,
)
from olslab.explain.style.named_tests import wording
from olslab.explain.style.numbers import UNDEFINED, number
from olslab.sorting import stable_order
from olslab.stats.checks.collinearity import variance_inflation
from olslab.stats.checks.variance import Split, brown_forsythe
from olslab.stats.diagnosis.named_tests import NamedTest
from olslab.stats.fit import Fit
from olslab.stats.influence import Influence, dfbetas

_MEASURES = {
    "leverage": "Leverage",
    "std_residual": "Internally studentized",
    "student_residual": "Externally studentized",
    "cooks_distance": "Cook's distance",
    "dffits": "DFFITS",
}
_DFBETAS = "DFBETAS "


def influence_headings(fit: Fit) -> dict[str, str]:
    """The influence table's headings, by the key that sorts on each."""
    names = {_DFBETAS + code: _DFBETAS + fit.display_name(code) for code in fit.estimable_names}
    return {"row": "Row", "residual": "Residual", **_MEASURES, **names}


def influence_order(fit: Fit, measures: Influence, key: str) -> Indices:
    """Positions in `fit.rows`, largest in size first. Undefined values lead: they need a look."""
    if key == "row":
        return np.arange(fit.n)
    values: Floats = fit.residuals
    if key in _MEASURES:
        values = getattr(measures, key)
    elif key != "residual":
        keys = [each for each in influence_headings(fit) if each.startswith(_DFBETAS)]
        values = dfbetas(fit, columns=np.array([keys.index(key)]))[:, 0]
    return stable_order(np.where(np.isnan(values), -np.inf, -np.abs(values)))


def influence_table(fit: Fit, measures: Influence, positions: Indices) -> ResultTable:
    """The lines for some `positions` in `fit.rows`."""
    rows = fit.rows[positions].tolist()
    names = name_column(fit.design.table)
    labels = [f"{row + 1} {cell_text(names, row) if names else ''}".strip() for row in rows]
    residuals = fit.residuals[positions]
    # Residuals that are zero but for rounding would set the decimals of the whole column.
    residuals[measures.leverage[positions] == 1] = 0.0
    unitless = [
        *(values[positions] for values in measures.by_name.values()),
        *dfbetas(fit, positions).T,
    ]
    # Leverage and its kin shrink as rows are added.
    extra = max(len(str(fit.n)) - 3, 0)
    row, residual, *headings = influence_headings(fit).values()
    columns = [
        ResultColumn(row, "text", labels)
        if names
        else ResultColumn(row, "row", [each + 1 for each in rows]),
        ResultColumn(residual, "residual", residuals.tolist()),
    ]
    columns += [
        ResultColumn(heading, "influence", values.tolist(), extra_digits=extra)
        for heading, values in zip(headings, unitless, strict=True)
    ]
    note = (
        f"Common marks of a row worth a look: leverage above {number(2 * fit.rank / fit.n, 2)} "
        "(twice the average), a studentized residual beyond ±3, Cook's distance above 0.5, DFFITS "
        f"beyond ±{number(2 * (fit.rank / fit.n) ** 0.5, 2)}, DFBETAS beyond "
        f"±{number(2 / fit.n**0.5, 2)}. Internally studentized (standardised) residuals use s from "
        "all rows; externally studentized ones use s from the other rows."
    )
    if (measures.leverage[positions] == 1).any():
        note += f" {UNDEFINED} marks a row of leverage 1, without which the model cannot be fitted."
    if np.isinf(measures.student_residual[positions]).any():
        note += " ∞ marks a row without which the fit would be perfect."
    return ResultTable("Influence of each row", columns, note, rows)


def inflation_table(fit: Fit) -> ResultTable:
    """Each term's VIF, or with any term of several columns, its GVIF."""
    inflations = variance_inflation(fit)
    general = any(each.df > 1 for each in inflations)
    factor, root = ("GVIF", "GVIF^(1/(2 df))") if general else ("VIF", "√VIF")
    columns = [
        ResultColumn("Term", "term", [Name(v.term, fit.display_name(v.term)) for v in inflations]),
        ResultColumn(factor, "inflation", [each.gvif for each in inflations]),
        *([ResultColumn("df", "count", [each.df for each in inflations])] if general else []),
        ResultColumn(root, "inflation", [each.widening for each in inflations]),
    ]
    note = "The last column is how many times wider the other terms make this term's intervals."
    if not fit.intercept:
        note += " With no intercept the columns are not centred, so their means count as overlap."
    if not fit.estimable.all():
        note += " Columns that are not estimable are left out."
    return ResultTable("Variance inflation factors", columns, note)


def tests_table(fit: Fit, tests: Sequence[NamedTest]) -> ResultTable:
    """The tests that these data allow, with the reason for each of the others in the note."""
    lines = [
        (
            wording(test).name,
            wording(test).looks_for,
            phrase(f"{wording(test).symbol} = ", Cell("number", check.statistic)),
            joined(", ", "datum", check.df),
            check.p_value,
        )
        for test in tests
        if (check := test.check)
    ]
    notes = [
        "A large p does not show that an assumption is true, and with many rows a small p can "
        "mark a trifle. The findings above allow for the number of patterns tried, so their "
        "p-values can differ from these."
    ]
    if fit.weights is not None:
        notes.append("The tests use the weighted residuals.")
    notes += [f"{wording(test).name}: {test.reason}" for test in tests if test.reason]
    columns = columns_of(
        {"Test": "text", "Looks for": "text", "Statistic": "number", "df": "count", "p": "p"}, lines
    )
    return ResultTable("Diagnostic tests", columns, " ".join(notes))


def brown_forsythe_table(fit: Fit, split: Split) -> ResultTable:
    groups = split.groups(fit)
    test, by = brown_forsythe(fit, groups), split.column or "the fitted value"
    columns = [
        *[ResultColumn("|t|", "t", [test.statistic**0.5])] * (test.df[0] == 1),
        ResultColumn("F", "f", [test.statistic]),
        ResultColumn("df of F", "count", [joined(" and ", "count", test.df)]),
        ResultColumn("p", "p", [test.p_value]),
    ]
    compared = f"the groups of {by}"
    if split.at is not None:
        above = int(groups.sum())
        compared = (
            f"the {count(fit.n - above, 'row')} where {by} is at most {number(split.at, 6)} and "
            f"the other {above:,}"
        )
    note = f"A small p is evidence that the residuals' spread differs between {compared}."
    return ResultTable("Brown-Forsythe test", columns, note)
