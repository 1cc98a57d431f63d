"""Which pattern a residual plot shows.

The plot is of another, simulated study, since a flaw in the student's own data would spoil the
other questions. The answer is drawn first, so it does not depend on the picture.
"""

from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats
from olslab.assignments.problem import Option, Problem
from olslab.assignments.questions import wording
from olslab.assignments.questions.plots import bare_residual_plot
from olslab.assignments.variant import Variant
from olslab.explain.worked.working import WorkedStep
from olslab.figures.marks import Figure
from olslab.jobs import finish
from olslab.stats.fit import Fit
from olslab.stats.linear_model import lm
from olslab.stats.probability.draws import Draws

_POINTS, _MOST_TRIES = 80, 100
_LARGEST_ERROR = 2.2
"""In standard deviations. A larger one might be taken for an outlier."""
_PLAIN_FAN = 3.0
"""The residuals in the wide third of a fan are at least this many times those in the narrow."""


class _Pattern(NamedTuple):
    text: str
    look: str
    lesson: str
    warnings: frozenset[str]
    """The topics that Diagnose warns of."""


PATTERNS = {
    "none": _Pattern(
        "No clear pattern: nothing here speaks against the fit.",
        "an even band about zero, with no point far from the rest",
        "That does not prove the model right, but it gives no reason to change it.",
        frozenset(),
    ),
    "curve": _Pattern(
        "A curve: the fit misses a bend in the relationship.",
        "residuals on one side of zero at both ends, and on the other side in the middle",
        "Predictions are too high in some ranges and too low in others. A transformation or a "
        "squared term may help.",
        frozenset({"linearity"}),
    ),
    "fan": _Pattern(
        "Unequal spread: predictions are less precise at one end.",
        "a band that is narrow at one end and wide at the other",
        "The usual intervals and tests assume one spread throughout, so they cannot be trusted.",
        frozenset({"spread"}),
    ),
    "outlier": _Pattern(
        "An outlier: one point is far from what the fit predicts.",
        "one point far above or below an otherwise even band",
        "Check that row for a mistake, and see whether the conclusions change without it.",
        frozenset({"rows"}),
    ),
}


def _study(flaw: str, draws: Draws) -> Fit:
    """In standard units, with x from -1 to 1 and in no order."""
    x = 2 * (draws.permutations(_POINTS) + draws.uniforms(_POINTS)) / _POINTS - 1
    errors = draws.normals(2 * _POINTS)
    errors = errors[np.abs(errors) < _LARGEST_ERROR][:_POINTS]
    sign = 2 * int(draws.integers(2, 1)[0]) - 1
    if flaw == "curve":
        errors += sign * 2.8 * np.cos(2.6 * x)
    elif flaw == "fan":
        errors *= 1.15 + sign * x
    elif flaw == "outlier":
        errors[np.argmax(np.abs(x) < 0.7)] = sign * 7
    return lm("y ~ x", {"x": x, "y": 10 * x + errors})


def _is_diagnosed(study: Fit, flaw: str) -> bool:
    """Whether Diagnose is sure of this flaw, hints at no other option and warns of nothing else."""
    from olslab.stats.diagnosis.diagnose import Assessment, diagnose
    from olslab.stats.diagnosis.grades import WARNINGS

    found = finish(diagnose(study))
    tested = {each.topic: each for each in found.assumptions if isinstance(each, Assessment)}
    shape = tested.pop("normality")
    # Beside a curve or a fan, even a borderline shape is reported.
    if shape.grade in WARNINGS or (shape.after and shape.grade == "borderline"):
        return False
    if flaw == "fan" and tested["spread"].symptom.size < _PLAIN_FAN:
        return False
    grades = {topic: each.grade for topic, each in tested.items()} | {"rows": found.rows.grade}
    return found.independence.grade not in WARNINGS and all(
        grade == ("clear" if topic in PATTERNS[flaw].warnings else "nothing")
        for topic, grade in grades.items()
    )


def flawed_study(flaw: str, draws: Draws) -> Fit:
    for _ in range(_MOST_TRIES):
        if _is_diagnosed(study := _study(flaw, draws), flaw):
            break
    return study


def _rescaled(values: Floats, like: Floats) -> Floats:
    return np.asarray(like.min() + (values - values.min()) * np.ptp(like) / np.ptp(values))


def pattern(variant: Variant, term: str) -> Problem:
    fit, flaw = variant.fit, list(PATTERNS)[variant.pick("flaw", len(PATTERNS))]

    def figure() -> Figure:
        study = flawed_study(flaw, variant.draws("study"))
        residuals = study.residuals * fit.residuals.std()
        return bare_residual_plot(fit, _rescaled(study.fitted, fit.fitted), residuals / study.sigma)

    options = [
        Option("", each.text, "" if key == flaw else f"That would show as {each.look}.")
        for key, each in PATTERNS.items()
    ]
    shown = PATTERNS[flaw]
    return Problem(
        f"Suppose that another study also predicted {wording.response(fit)} from "
        f"{wording.predictors(fit)}, and got this residual plot. What does it show?",
        options=variant.shuffled("pattern", options),
        figure=figure,
        work=lambda: [WorkedStep(f"The plot shows {shown.look}. {shown.lesson}")],
    )
