"""The options of `olslab fit` for a laboratory: calibration, and results from the coefficients."""

import argparse
from typing import TYPE_CHECKING, NamedTuple, get_args

from olslab.data.columns import number_text
from olslab.errors import ModelError
from olslab.explain.formats.fit_record import Record, defined
from olslab.explain.result_table import ResultTable
from olslab.explain.sentences.error_kinds import classical_note
from olslab.explain.tables.lab.calibration import (
    calibration_table,
    cautions,
    results_table,
    unread_caution,
)
from olslab.explain.tables.lab.quantities import (
    agreement_sentence,
    crossing_note,
    quantity_table,
    rough_caution,
)
from olslab.explain.tables.lab.standards import recovery_table, summary_table
from olslab.stats.fit import Fit
from olslab.stats.inference.covariance import Errors
from olslab.stats.lab.detection import LimitSource, detection_limits
from olslab.stats.lab.quantities import agreement, derived_quantity, x_intercept
from olslab.stats.lab.standards import is_proportional, recoveries
from olslab.stats.lab.unknowns import Sample, read_unknown, samples_in_table, unread_samples
from olslab.stats.prediction.calibration import cannot_calibrate

if TYPE_CHECKING:
    from olslab.app.model.state import State

_INTERVAL = ("estimate", "std_error", "conf_low", "conf_high")
_CALIBRATED = ("estimate", "std_error", "low", "high", "wald_low", "wald_high")


class LabOutput(NamedTuple):
    tables: list[ResultTable]
    notes: list[str]
    record: Record
    """What --json gains."""


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("in a laboratory").add_argument
    add("--sigma", metavar="COLUMN", help="the response's known uncertainty: a column or a number")
    add("--stack", metavar="COLUMN", nargs="+", help="make these columns one before fitting")
    add(
        "--calibrate", action="store_true", help="summarise the standards; find x where it is empty"
    )
    add(
        "--unknown",
        metavar="[NAME=]Y[,Y...]",
        type=_sample,
        action="append",
        default=[],
        help="one sample's readings, to find x for; implies --calibrate",
    )
    add("--dilution", metavar="FACTOR", type=float, default=1.0, help="of each --unknown")
    add("--limits", choices=get_args(LimitSource), help="where detection limits take their SD from")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--x-intercept", action="store_true", help="where the line meets y = 0 (standard addition)")
    add("--quantity", metavar="EXPRESSION", help="of the coefficients, such as '4*pi^2/slope'")
    parser.add_argument("--accepted", metavar="VALUE", type=float, help="to compare either with")


def _sample(text: str) -> Sample:
    name, _, readings = text.rpartition("=")
    try:
        return Sample(name, tuple(map(float, readings.split(","))))
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{text}" needs a form like A=0.25,0.26') from None


def _calibrates(given: argparse.Namespace) -> bool:
    return bool(given.calibrate or given.unknown or given.limits)


def lab_output(given: argparse.Namespace, fit: Fit, level: float, errors: Errors) -> LabOutput:
    output = LabOutput([], [], {})
    if _calibrates(given):
        _add_calibration(output, given, fit, level)
        output.notes.extend(filter(None, [classical_note(errors, "The calibration is")]))
    if given.x_intercept or given.quantity:
        _add_quantity(output, given, fit, level, errors)
    elif given.accepted is not None:
        raise ModelError("--accepted needs --quantity or --x-intercept.")
    return output


def _add_calibration(output: LabOutput, given: argparse.Namespace, fit: Fit, level: float) -> None:
    if reason := cannot_calibrate(fit):
        raise ModelError(str(reason))
    has_limits = given.limits or (is_proportional(fit) and fit.error_scale > 0)
    limits = detection_limits(fit, given.limits or "residuals") if has_limits else None
    typed = [each._replace(dilution=given.dilution) for each in given.unknown]
    found = [read_unknown(fit, each, level, None, limits) for each in samples_in_table(fit) + typed]
    output.tables.append(summary_table(fit, limits, level, "error"))
    try:
        output.tables.append(recovery_table(fit, recoveries(fit)))
    except ModelError as error:
        output.notes.append(str(error))
    if found:
        output.tables.append(results_table(fit, found, level, "error"))
        output.tables.append(calibration_table(fit, found, level))
    output.notes.extend(cautions(found))
    if unread := unread_samples(fit):
        output.notes.append(unread_caution(unread))
    output.record["limits"] = limits and {k: getattr(limits, k) for k in ("lod", "loq", "source")}
    output.record["unknowns"] = [
        defined({key: getattr(each.result, key) for key in _CALIBRATED})
        | {"name": each.sample.name, "dilution": each.sample.dilution, "flag": each.flag}
        for each in found
    ]


def _add_quantity(
    output: LabOutput, given: argparse.Namespace, fit: Fit, level: float, errors: Errors
) -> None:
    name = given.quantity or "x-intercept"
    found = (
        derived_quantity(fit, name, level, errors)
        if given.quantity
        else x_intercept(fit, level, errors)
    )
    output.tables.append(quantity_table(name, "", found, level, "error"))
    scales = "" if given.quantity else crossing_note(fit)
    output.notes.extend(filter(None, [scales, rough_caution(found, level)]))
    output.record["quantity"] = defined({key: getattr(found, key) for key in _INTERVAL})
    if given.accepted is not None:
        test, table = agreement(found, given.accepted), output.tables.pop()
        output.tables.append(
            table._replace(note=f"{table.note}\n{agreement_sentence(test, level)}")
        )
        output.record["agreement"] = defined(test._asdict())


def with_lab_settings(state: "State", given: argparse.Namespace) -> "State":
    """The page's settings that show the same results, for a report."""
    from olslab.app.model.conventions import with_decimal_mark
    from olslab.app.settings.views import fit, predict

    def written(*values: float) -> str:
        return with_decimal_mark(state.data, " ".join(map(number_text, values)))

    def as_name(name: str) -> str:
        """On the page a name ends at a colon and a space."""
        return " ".join(name.split()).replace(": ", ":")

    texts = {}
    if _calibrates(given):
        lines = [
            f"{as_name(each.name) or place}: {written(*each.readings)} ×{written(given.dilution)}"
            for place, each in enumerate(given.unknown, 1)
        ]
        texts[predict.SOURCE.name], texts[predict.MEASURED.name] = "measured", "\n".join(lines)
        texts[predict.FROM_TABLE.name] = "1"
        texts |= {predict.LIMITS_FROM.name: given.limits} if given.limits else {}
    if given.x_intercept or given.quantity:
        texts[fit.QUANTITY.name] = "formula" if given.quantity else "crossing"
        texts[fit.EXPRESSION.name] = given.quantity or ""
        texts[fit.ACCEPTED.name] = "" if given.accepted is None else written(given.accepted)
    return state.with_settings(texts)
