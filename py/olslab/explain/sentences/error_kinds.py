"""Saying which kind of standard error a result has, and which results cannot follow the choice."""

from collections.abc import Iterable, Sequence

import numpy as np

from olslab.data.wording import count, listing
from olslab.explain.result_table import ResultTable
from olslab.stats.fit import Fit
from olslab.stats.inference.covariance import Clustered, Errors, covariance

_FEW_CLUSTERS = 30


def std_error_heading(errors: Errors) -> str:
    kind = "clustered" if isinstance(errors, Clustered) else errors
    return "Std. error" if errors == "classical" else f"Std. error ({kind})"


def ratio_heading(fit: Fit, errors: Errors) -> str:
    """What an estimate over its standard error is called."""
    return "z" if known_note(fit, errors) else "t"


def degrees(df: float) -> str:
    """Degrees of freedom in a sentence. They are infinite where the uncertainties are known."""
    return f"{'infinite degrees' if df == np.inf else count(int(df), 'degree')} of freedom"


def distribution(df: float) -> str:
    return "the normal distribution" if df == np.inf else f"the t distribution with {degrees(df)}"


def errors_note(errors: Errors) -> str:
    """What to print by tests or intervals that follow the choice; "" while it is classical."""
    return "" if errors == "classical" else f"Standard errors are {errors}."


def known_note(fit: Fit, errors: Errors) -> str:
    """What to print by standard errors that owe nothing to the scatter; "" by any others."""
    is_known = fit.has_known_errors and errors == "classical"
    return "Standard errors are from the known uncertainties, not the scatter." if is_known else ""


def known_f_note(fit: Fit, errors: Errors = "classical") -> str:
    """What to print by F tests that owe nothing to the scatter; "" by any others."""
    said = (
        "The uncertainties are known, so a sum of squares is a χ². F is that over its df, and is "
        "not measured against the scatter."
    )
    return said if known_note(fit, errors) else ""


def known_models_note(names: Sequence[str], fits: Sequence[Fit], errors: Errors) -> str:
    """The same for a table of several models."""
    known = [name for name, fit in zip(names, fits, strict=True) if known_note(fit, errors)]
    if len(known) in (0, len(fits)):
        return known_note(fits[0], errors) if known else ""
    return f"The standard errors of {listing(known)} are from known uncertainties, not the scatter."


def clusters_note(fit: Fit, errors: Errors) -> str:
    """How many clusters there are, and what follows from that; "" for other kinds."""
    if not isinstance(errors, Clustered) or fit.is_perfect:
        return ""
    df = int(covariance(fit, errors).df)
    said = (
        f"{errors.column} makes {df + 1:,} clusters, so tests and intervals have "
        f"{count(df, 'degree')} of freedom."
    )
    few = f"With fewer than about {_FEW_CLUSTERS} clusters, intervals tend to be too narrow."
    return f"{said} {few}" if df + 1 < _FEW_CLUSTERS else said


def why_undefined(errors: Errors) -> str:
    """Why a fit that has scatter can still lack a robust standard error or test."""
    if isinstance(errors, Clustered):
        return (
            f"With standard errors {errors}, some results are undefined for lack of clusters. "
            "A test of several coefficients needs more clusters than coefficients."
        )
    return (
        f"With {errors} standard errors, what is undefined rests on rows whose residuals are "
        "zero, such as a row of leverage 1, and so show nothing of their spread."
    )


def undefined_note(fit: Fit, errors: Errors) -> str:
    """`why_undefined`, if an estimated coefficient has no robust standard error."""
    if errors == "classical" or fit.undefined:
        return ""
    is_lacking = np.isnan(covariance(fit, errors).std_errors[fit.estimable]).any()
    return why_undefined(errors) if is_lacking else ""


def wald_note(errors: Errors, f_values: Iterable[float], fit: Fit) -> str:
    """What to print by F tests that follow the choice; "" while it is classical."""
    if errors == "classical" or fit.undefined:
        return ""
    said = (
        f"F is a Wald test with standard errors {errors}."
        if isinstance(errors, Clustered)
        else f"F is a Wald test with {errors} standard errors."
    )
    return f"{said} {why_undefined(errors)}" if np.isnan([*f_values]).any() else said


def new_case_note(fit: Fit, errors: Errors) -> str:
    """What a robust prediction interval still assumes; "" while errors are classical."""
    if errors == "classical":
        return ""
    scatter = "its known uncertainty" if fit.has_known_errors else "s"
    return (
        f"{errors_note(errors)} An interval for a new case still takes its scatter to be {scatter}."
    )


def classical_note(errors: Errors, subject: str) -> str:
    """What to print by a result that is always classical; "" while every result is.

    `subject` opens the sentence, with its verb: "The bands are".
    """
    return "" if errors == "classical" else f"{subject} classical, not {errors}."


def marked_classical(table: ResultTable, errors: Errors, subject: str) -> ResultTable:
    """The table with `classical_note` in its own note, so that a copy carries it too."""
    return table._replace(note=f"{table.note} {classical_note(errors, subject)}".strip())
