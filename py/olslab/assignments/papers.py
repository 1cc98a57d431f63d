"""A student's own paper: their data, its fit, and the questions as put to them."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from olslab.assignments.bank import BANK
from olslab.assignments.definition import Assignment
from olslab.assignments.identifiers import canonical, checked
from olslab.assignments.problem import Problem
from olslab.assignments.questions.own import pose_own
from olslab.assignments.sampling import draw_table
from olslab.assignments.variant import Variant
from olslab.errors import ModelError, OlsLabError
from olslab.stats.fit import Fit
from olslab.stats.linear_model import lm
from olslab.stats.probability.draws import Draws

_OWN_DRAWS = 100
_TRIALS, _TRIALS_THAT_MUST_WORK = 24, 6


class Paper(NamedTuple):
    identifier: str
    variant: Variant
    problems: tuple[Problem, ...]

    @property
    def fit(self) -> Fit:
        return self.variant.fit


def _seeds(assignment: Assignment, student: str, count: int) -> list[str]:
    return [f"{assignment.seed} {student} {index}" for index in range(count)]


def _draw(assignment: Assignment, seed: str) -> tuple[Variant, tuple[Problem, ...]]:
    """Raises the reason that these data will not do, if they will not."""
    source = assignment.source
    table = draw_table(source, Draws(seed))
    fit = lm(source.formula, table, source.weights or None, baselines=dict(source.baselines))
    if fit.n < source.size:
        raise ModelError("Some rows cannot be used in the model.")
    if fit.names != source.names or not fit.estimable.all():
        raise ModelError("The rows do not determine all of the model's coefficients.")
    if fit.undefined:
        raise ModelError("The model fits the rows perfectly.")
    asked = frozenset((each.kind, each.term) for each in assignment.questions)
    variant = Variant(fit, assignment.level, seed, asked, assignment.noun or "case")
    return variant, tuple(
        pose_own(variant, each.own) if each.own else BANK[each.kind].pose(variant, each.term)
        for each in assignment.questions
    )


def paper_for(assignment: Assignment, identifier: str) -> Paper:
    """The first of the student's draws that can be fitted and has one answer to each question.

    Should none of them do, the trial draws follow, some of which `check_workable` saw work.
    """
    identifier = checked(identifier)
    own = _seeds(assignment, canonical(identifier), _OWN_DRAWS)
    for seed in chain(own, _seeds(assignment, "", _TRIALS)):
        try:
            return Paper(identifier, *_draw(assignment, seed))
        except OlsLabError:
            continue
    raise ModelError("No data can be made for this assignment. Ask for a new link to it.")


def check_workable(assignment: Assignment) -> None:
    """Raise the commonest reason that draws fail, unless enough of the trial draws work."""
    reasons: Counter[str] = Counter()
    for tried, seed in enumerate(_seeds(assignment, "", _TRIALS), 1):
        try:
            _draw(assignment, seed)
        except OlsLabError as error:
            reasons[str(error)] += 1
        if tried - reasons.total() == _TRIALS_THAT_MUST_WORK:
            return
    raise ModelError(
        f"Too few students would get usable data. {reasons.most_common(1)[0][0]} Give each more "
        "rows, or change the model or the questions."
    )
