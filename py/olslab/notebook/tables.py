"""Any result as tables to display. Headings are the names of attributes, ready to be typed."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any, NamedTuple

import numpy as np

from olslab.data.table import Table
from olslab.data.wording import count
from olslab.explain.result_table import Cell, ResultColumn, ResultTable, Statistic, Value
from olslab.explain.sentences.notes import fit_notes, prediction_notes
from olslab.explain.style.numbers import percent
from olslab.explain.tables.data import data_column
from olslab.explain.tables.fit import key_figures
from olslab.notebook.contents import Contents, contents
from olslab.notebook.titles import TITLES
from olslab.results import Named, Rows
from olslab.stats.fit import Fit
from olslab.stats.prediction.predict import Prediction
from olslab.stats.selection.steps import Selection

_MOST_LINES, _FIRST_LINES = 60, 10
_NAMES: dict[Statistic, tuple[str, ...]] = {
    "estimate": ("estimate", "value"),
    "std_error": ("std_error",),
    "limit": ("conf_low", "conf_high", "pred_low", "pred_high", "low", "high"),
    "t": ("t_value",),
    "f": ("f_value", "f_statistic"),
    "p": ("p_value", "f_p_value"),
    "share": ("r_squared", "adj_r_squared"),
    "sum_of_squares": ("sum_sq", "sse", "ss_model", "ss_residual", "ss_total", "press"),
    "mean_square": ("mean_sq",),
    "criterion": ("aic", "bic", "step_aic"),
    "influence": ("leverage", "std_residual", "student_residual", "cooks_distance", "dffits"),
    "fitted": ("fit",),
}
_STATISTICS = {name: statistic for statistic, names in _NAMES.items() for name in names}


class Display(NamedTuple):
    tables: Sequence[ResultTable]
    notes: Sequence[str] = ()


@singledispatch
def display_of(result: Any) -> Display:
    note = getattr(result, "note", "")
    tables = [_table(TITLES.get(type(result).__name__, ""), contents(result))]
    for name in getattr(result, "_parts", ()):
        part = getattr(result, name)
        tables.append(_table(name, contents(Rows(part) if type(part) is tuple else part)))
    return Display(tables, [note] if note else [])


@display_of.register
def _selection(search: Selection) -> Display:
    steps = contents(search).values
    shown = {name: cells for name, cells in steps.items() if name not in ("terms", "formula")}
    return Display([_table(f"Chosen: {search.formula}", Contents(shown))])


@display_of.register(Rows)
def _rows(rows: Rows[Any]) -> Display:
    if not rows:
        return Display([], ["No rows."])
    return Display([_table("", contents(rows))])


@display_of.register
def _named(named: Named) -> Display:
    return Display([_table("", Contents({"term": list(named), "value": list(named.values())}))])


@display_of.register
def _fit(fit: Fit) -> Display:
    estimates = Contents({"term": list(fit.names), "estimate": fit.coefficients})
    figures = [ResultColumn(label, "number", [value]) for label, value in key_figures(fit).items()]
    tables = [_table(fit.design.formula.text, estimates), ResultTable("", figures)]
    return Display(tables, fit_notes(fit))


@display_of.register
def _prediction(prediction: Prediction) -> Display:
    response = prediction.model.design.response.display_name
    caption = f"Predicted {response}, with {percent(prediction.level)} intervals"
    return Display([_table(caption, contents(prediction))], prediction_notes(prediction))


@display_of.register
def _data(table: Table) -> Display:
    lines = range(min(len(table), _FIRST_LINES))
    columns = [data_column(each, lines)._replace(heading=each.name) for each in table.columns]
    caption = f"{count(len(table), 'row')} and {count(len(columns), 'column')}"
    labels = _labels(table.row_labels(), len(lines))
    return Display([ResultTable(caption, [labels, *columns], _left_off(len(lines), len(table)))])


def _table(caption: str, found: Contents) -> ResultTable:
    if not found.is_table:
        cells = [_cell(name, value) for name, value in found.values.items()]
        names = ResultColumn("", "text", list(found.values))
        return ResultTable(caption, [names, ResultColumn("", "number", cells)])
    total = len(next(iter(found.values.values())))
    shown = total if total <= _MOST_LINES else _FIRST_LINES
    columns = [_column(name, values[:shown]) for name, values in found.values.items()]
    columns = [each for each in columns if any(value != "" for value in each.values)]
    if found.row_labels is not None:
        columns.insert(0, _labels(found.row_labels, shown))
    return ResultTable(caption, columns, _left_off(shown, total))


def _labels(labels: Any, shown: int) -> ResultColumn:
    labels = labels[:shown]
    if hasattr(labels, "strftime"):  # pandas leaves out a time of day that is always midnight.
        labels = labels.astype(str)
    return ResultColumn("", "text", [str(_plain(label)) for label in labels])


def _left_off(shown: int, total: int) -> str:
    return (
        f"The first {shown} of {total:,} rows. to_pandas() has them all." if shown < total else ""
    )


def _column(name: str, values: Any) -> ResultColumn:
    plain = [_plain(value) for value in values]
    return ResultColumn(name, _statistic(name, plain), plain)


def _cell(name: str, value: Any) -> Value:
    plain = _plain(value)
    return plain if isinstance(plain, str) else Cell(_statistic(name, [plain]), plain)


def _plain(value: Any) -> float | str:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, (tuple, list)):
        return ", ".join(map(str, value))
    return value if type(value) in (int, float) else str(value)


def _statistic(name: str, values: Sequence[float | str]) -> Statistic:
    kinds = set(map(type, values))
    if kinds <= {str}:
        return "text"
    return "count" if kinds == {int} else _STATISTICS.get(name, "number")
