"""`olslab fit`: a model fitted to a file, as text, JSON or a report."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import get_args

from olslab.cli.lab import add_options, lab_output, with_lab_settings
from olslab.cli.reading import (
    PAIR_OPTION,
    STANDARD_INPUT,
    add_reading,
    data_name,
    naming_flags,
    read_cases,
    read_data,
    reading_notes,
    reading_options,
)
from olslab.data.edit.stacking import stack_columns
from olslab.data.options import (
    Reading,
)
from olslab.data.table import Table
from olslab.data.wording import quote_name
from olslab.errors import OlsLabError
from olslab.explain.formats.fit_record import fit_record
from olslab.explain.formats.r_summary import r_confint, r_predictions, r_summary
from olslab.explain.sentences.error_kinds import (
    classical_note,
    clusters_note,
    new_case_note,
    undefined_note,
)
from olslab.explain.sentences.notes import fit_notes, prediction_notes
from olslab.notebook.display import text_table
from olslab.stats.formula.expressions import checked_mask
from olslab.stats.inference.covariance import ErrorKind, Errors, chosen_errors
from olslab.stats.linear_model import lm
from olslab.stats.prediction.predict import predict


def add_fit(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_fit)
    parser.description = "Fit a linear model by least squares, and print it as R's summary() does."
    add = parser.add_argument
    add("file", metavar="FILE", help="a CSV, text, xlsx, xls or ods file; - for standard input")
    add("formula", metavar="FORMULA", help="an R formula, such as 'mpg ~ wt + factor(cyl)'")
    add("--weights", metavar="COLUMN", help="a column, or an expression such as '1/x^2'")
    add("--keep", metavar="CONDITION", help="use only the rows where this holds, such as 'x > 0'")
    add("--baseline", metavar="COLUMN=LEVEL", help="the level to compare with", **PAIR_OPTION)
    add("--level", type=float, help="print confidence intervals at this level (default 0.95)")
    add(
        "--errors",
        choices=get_args(ErrorKind),
        default="classical",
        help="the kind of standard error: HC0 to HC3 are robust to unequal spread",
    )
    add("--cluster", metavar="COLUMN", help="cluster the standard errors by this column")
    add("--predict", metavar="FILE", help="a table of new cases to predict")
    add("--report", metavar="FILE.html", type=_html_file, help="also write the page's report")
    add("--json", action="store_true", help="print JSON, at full precision")
    add_options(parser)
    add_reading(parser, "", "reading FILE (each is worked out from the file unless given)")
    add_reading(parser, "predict-", "reading the --predict file")


def _html_file(text: str) -> Path:
    """A forgotten name would otherwise put the report in place of the data file."""
    if not text.lower().endswith((".html", ".htm")):
        raise argparse.ArgumentTypeError(f"the report's name ends in .html, unlike {text}")
    return Path(text)


def _baselines(pairs: list[tuple[str, str]], table: Table) -> dict[str, str]:
    """Pairs come split at their last equals sign, but a level can hold one too, as <=50K does."""
    baselines = {}
    for name, level in pairs:
        while name not in table and "=" in name:
            name, _, start = name.rpartition("=")
            level = f"{start}={level}"
        baselines[name] = level
    return baselines


def _fit(given: argparse.Namespace) -> None:
    """Compute everything before printing anything, so that bad input gives just one message."""
    if given.file == given.predict == STANDARD_INPUT:
        raise OlsLabError("Standard input can give the data or the new cases, but not both.")
    errors = chosen_errors(given.errors, given.cluster)
    reading = read_data(given.file, replace(reading_options(given), defer_questions=True))
    with naming_flags(given.file, ""):
        if given.stack:
            reading = replace(reading, table=stack_columns(reading.table, given.stack).table)
        table = reading.table
        subset = None if given.keep is None else checked_mask(given.keep, table)
        fit = lm(
            given.formula,
            table,
            given.weights,
            subset=subset,
            baselines=_baselines(given.baseline, table),
            sigma=given.sigma,
        )
    notes = [*reading_notes(reading), *fit_notes(fit)]
    if subset is not None:
        notes.append(f"--keep keeps {subset.sum():,} of the {len(table):,} rows.")
    level = 0.95 if given.level is None else given.level
    prediction = None
    if given.predict is not None:
        cases = read_cases(given, fit)
        prediction = predict(fit, cases.table, level, errors=errors)
        notes += [f"{given.predict}: {note}" for note in reading_notes(cases, "predict-")]
        notes += filter(None, [*prediction_notes(prediction), new_case_note(fit, errors)])
    lab = lab_output(given, fit, level, errors)
    notes += lab.notes
    if given.json:
        anova_note = classical_note(errors, "The tests under anova are")
        notes += filter(None, [clusters_note(fit, errors), undefined_note(fit, errors), anova_note])
        record = fit_record(fit, level, prediction, errors)
        output = json.dumps({**record, **lab.record, "notes": notes}) + "\n"
    else:
        output = r_summary(fit, keep=given.keep or "", errors=errors)
        output += "" if given.level is None else r_confint(fit, level, errors)
        output += "" if prediction is None else r_predictions(prediction)
        output += "".join(f"{text_table(each)}\n\n" for each in lab.tables)
    if given.report:
        _report(given, reading, level, errors, prediction.cases if prediction else None)
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    sys.stdout.write(output)


def _report(
    given: argparse.Namespace, reading: Reading, level: float, errors: Errors, cases: Table | None
) -> None:
    from olslab import installed
    from olslab.app.settings.errors import ERRORS
    from olslab.app.settings.model import Model

    if given.report.resolve() in (
        Path(name).resolve() for name in (given.file, given.predict or "")
    ):
        raise OlsLabError(f"The report would replace {given.report}. Give it another name.")
    state = installed.table_analysis(reading, data_name(given.file))
    model = Model(
        given.formula, given.weights or "", tuple(_baselines(given.baseline, reading.table).items())
    )
    sigma = given.sigma or ""
    model = model._replace(sigma=quote_name(sigma) if sigma in reading.table else sigma)
    state = with_lab_settings(state, given).with_value(ERRORS, errors)
    installed.write_report(given.report, state, model, given.keep or "", level, cases)
