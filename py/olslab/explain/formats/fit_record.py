"""A fit as plain data for JSON: full precision, and None wherever a value is undefined."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from olslab.stats.fit import Fit
from olslab.stats.inference.anova import sequential_anova
from olslab.stats.inference.coefficients import coefficient_table, summarise
from olslab.stats.inference.covariance import Clustered, Errors
from olslab.stats.inference.wald import model_test
from olslab.stats.influence import influence
from olslab.stats.prediction.predict import Prediction

VERSION = 1

Record = dict[str, Any]


def fit_record(
    fit: Fit,
    level: float = 0.95,
    prediction: Prediction | None = None,
    errors: Errors = "classical",
) -> Record:
    """What `olslab fit --json` prints. Rows count from 1, among the table's rows."""
    measures, summary = influence(fit), summarise(fit)
    if errors != "classical":
        test = model_test(fit, errors)
        summary = summary._replace(f_statistic=test.f_value, f_p_value=test.p_value)
    rows = {
        "row": fit.rows + 1,
        "fitted": fit.fitted,
        "residual": fit.residuals,
        "leverage": measures.leverage,
        "std_residual": measures.std_residual,
        "student_residual": measures.student_residual,
        "cooks_distance": measures.cooks_distance,
    }
    return {
        "version": VERSION,
        "formula": fit.design.formula.text,
        "level": level,
        "errors": "HC1" if isinstance(errors, Clustered) else errors,
        "cluster": errors.column if isinstance(errors, Clustered) else None,
        **defined(summary._asdict()),
        "coefficients": [defined(row._asdict()) for row in coefficient_table(fit, level, errors)],
        "anova": [defined(row._asdict()) for row in sequential_anova(fit)],
        "rows": _by_row(rows),
        "dropped": [
            {"reason": each.reason, "rows": (each.rows + 1).tolist()} for each in fit.design.dropped
        ],
        "predictions": [] if prediction is None else _predictions(prediction),
    }


def _predictions(prediction: Prediction) -> list[Record]:
    records = _by_row(prediction.intervals._asdict())
    originals = prediction.original and _by_row(prediction.original._asdict())
    for case, record in enumerate(records):
        record["extrapolated"] = bool(prediction.extrapolated[case])
        record["unusual"] = bool(prediction.unusual[case])
        record["original"] = originals[case] if originals else None
    return records


def defined(record: Record) -> Record:
    return {
        key: None if isinstance(value, float) and not math.isfinite(value) else value
        for key, value in record.items()
    }


def _by_row(columns: Mapping[str, Any]) -> list[Record]:
    cells = [np.where(np.isfinite(values), values, np.array(None)) for values in columns.values()]
    rows = zip(*(column.tolist() for column in cells), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]
