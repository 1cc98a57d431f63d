"""Which rows stand out, and whether the fault is theirs or the model's."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from olslab.arrays import Indices
from olslab.errors import ModelError
from olslab.jobs import Job, finish, stretch
from olslab.stats.diagnosis.candidates import Alternative, for_curve, for_errors, for_group
from olslab.stats.diagnosis.grades import FEW_DF, WARNINGS, Grade, has_power, levels
from olslab.stats.diagnosis.remedies import Trial, deviance, outlier_deviance, try_each
from olslab.stats.diagnosis.signs.groups import (
    GroupScatter,
    most_different_group,
    outvoted,
    smallest_group,
)
from olslab.stats.diagnosis.signs.linearity import curve_symptom
from olslab.stats.diagnosis.signs.outliers import Outliers, find_outliers
from olslab.stats.diagnosis.subsets import SCREENED_ROWS, screened
from olslab.stats.fit import Fit
from olslab.stats.influence import influence, largest

LARGE_COOK, NOTABLE_COOK = 1.0, 0.5
# The best of a dozen models gains about this much deviance by chance. Within it, either account
# may be right, and no row is offered for removal.
_UNDECIDED = 4.0
_SMALL_GROUP = 5
_DF_PER_OUTLIER = 3
# Each is a leverage, and a multiple of the average leverage, of which a row must pass one. The
# other rows say next to nothing about a far row, so many curves can reach it. An isolated row is
# further out than doubling x ever puts one, and a polynomial passes through it whatever its value.
_FAR, _ISOLATED = (0.75, 15), (0.9, 20)


class Pull(NamedTuple):
    """A row of the table (from 0), with its Cook's distance and leverage."""

    row: int
    cooks_distance: float
    leverage: float


class UnusualRows(NamedTuple):
    """The `outliers`, furthest first, with the first one's `t`. Rows are the table's, from 0."""

    grade: Grade
    outliers: Indices
    t: float
    p_value: float
    strongest: Pull
    """The row of most influence."""
    pulls_by_position: bool
    """Whether that influence is notable, and the row has more than the average leverage."""
    remote: Pull | None
    """A row that its predictor values alone give much weight, short of leverage 1."""
    alone: Indices
    """The rows of leverage 1."""
    alone_decides_slope: bool
    too_few: bool
    """Whether gross outliers would often go unseen in so few rows."""
    rival: Trial | None = None
    """A model that accounts for the data about as well as outliers do, or better."""
    is_explained: bool = False
    """Whether the rival, or else a `wide_group`, is the better account."""
    wide_group: GroupScatter | None = None
    alone_show_curve: bool = False
    """Whether the residuals curve, but only with the outliers, which could as well be mistakes."""
    is_far: bool = False
    """Whether an outlier lies far out in the predictors, where only it could show a bend."""
    suspects: Indices = np.empty(0, np.intp)
    """Other rows that could be at fault instead, since no third row can check them."""
    in_small_group: bool = False
    """Whether an outlier's group is so small that its other rows could all be wrong instead."""
    few_left: bool = False
    """Whether the other rows are so few that they may line up by chance, even on a curve."""
    remedies: tuple[Alternative, ...] = ()
    beside_pattern: bool = False
    """Whether the residuals show a clear pattern, of which the outliers may be part."""

    @property
    def is_influential(self) -> bool:
        return self.strongest.cooks_distance > NOTABLE_COOK

    @property
    def stand_apart(self) -> bool:
        return self.grade in WARNINGS and not self.is_explained and not self.alone_show_curve

    @property
    def may_leave_out(self) -> bool:
        in_doubt = self.is_explained or self.rival or self.beside_pattern or len(self.suspects)
        return self.grade == "clear" and not (in_doubt or self.few_left or self.is_far)


def unusual_rows(fit: Fit, done: float) -> Job[UnusualRows]:
    yield from stretch(fit.leverage_job(), 0, done)
    measures = influence(fit)
    leverage, cook = measures.leverage, measures.cooks_distance

    def pull(position: int) -> Pull:
        return Pull(int(fit.rows[position]), float(cook[position]), float(leverage[position]))

    [top] = largest(cook, 1)
    far = int(np.where(leverage < 1, leverage, 0).argmax())
    is_remote = leverage[far] > max(0.5, 3 * fit.rank / fit.n)
    alone = fit.rows[leverage == 1]
    is_line = fit.rank == 1 + fit.intercept and all(term.shape != "factor" for term in fit.terms)
    found = UnusualRows(
        grade="nothing",
        outliers=fit.rows[:0],
        t=0.0,
        p_value=1.0,
        strongest=pull(top),
        pulls_by_position=bool(cook[top] > NOTABLE_COOK and leverage[top] > 1.1 * fit.rank / fit.n),
        remote=pull(far) if is_remote else None,
        alone=alone,
        alone_decides_slope=is_line and len(alone) == 1,
        too_few=not has_power("rows", fit),
    )
    yield done
    outliers = yield from stretch(find_outliers(fit), done, done)
    if outliers is None:
        return found
    found = found._replace(
        grade=levels("rows", fit).grade(outliers.p_value) if outliers.beyond_rounding else "slight",
        outliers=fit.rows[outliers.positions],
        t=float(outliers.t[0]),
        p_value=outliers.p_value,
    )
    if found.grade not in WARNINGS or fit.n > SCREENED_ROWS:
        return found
    group = most_different_group(fit)
    # In a smaller group, a wide scatter and a few mistakes are the same thing.
    is_wide = group and group.ratio > 1 and group.size >= FEW_DF
    if group and is_wide and deviance(fit) - group.gain < outlier_deviance(fit, outliers):
        return found._replace(is_explained=True, wide_group=group)
    rest = screened(fit, outliers.positions)
    # Of two rows that alone hold up a coefficient, either could be the wrong one.
    twins = np.setdiff1d(rest.rows[influence(rest).leverage == 1], alone)
    found = found._replace(
        suspects=np.union1d(twins, outvoted(fit, outliers.positions)),
        in_small_group=smallest_group(fit, outliers.positions) <= _SMALL_GROUP,
        few_left=rest.df_residual < min(_DF_PER_OUTLIER * len(outliers.positions), FEW_DF),
    )
    return (yield from _with_rival(fit, rest, outliers, found, done))


def _with_rival(
    fit: Fit, rest: Fit, outliers: Outliers, found: UnusualRows, done: float
) -> Job[UnusualRows]:
    """Weigh mistakes in the outliers against the best other model. `rest` is the fit without."""
    candidates = [*for_curve(fit, fit, None), *for_group(fit, outliers.positions)]
    if fit.df_residual >= FEW_DF:
        candidates += for_errors(fit, None)
    trials = yield from try_each(fit, candidates, done)
    as_mistakes = outlier_deviance(fit, outliers)
    is_far = _lies_beyond(fit, outliers, *_FAR)
    better = [each for each in trials if each.deviance <= deviance(fit) - _UNDECIDED]
    rivals = [each for each in better if each.deviance <= as_mistakes + _UNDECIDED]
    rival = next((each for each in rivals if not _still_apart(each.fit, found.outliers)), None)
    if rival is None:  # Some curve can reach a far row, even if none of those tried does so well.
        bends = any(each.alternative.changes_shape for each in better)
        return found._replace(is_far=is_far and bends)
    found = found._replace(rival=rival, is_explained=as_mistakes - rival.deviance > _UNDECIDED)
    if not rival.alternative.changes_shape:
        return found
    if _curve_grade(rest) in WARNINGS:
        return found._replace(is_explained=True)
    if is_far:
        found = found._replace(is_explained=False, is_far=True)
        only_powers = all(each.alternative.move in ("square", "cube", "degree") for each in rivals)
        if only_powers and _lies_beyond(fit, outliers, *_ISOLATED):
            return found
    return found._replace(alone_show_curve=not found.is_explained and _curve_grade(fit) == "clear")


def _lies_beyond(fit: Fit, outliers: Outliers, leverage: float, multiple: float) -> bool:
    return bool(fit.leverage[outliers.positions].max() > min(leverage, multiple * fit.rank / fit.n))


def _still_apart(other: Fit, rows: Indices) -> bool:
    """Whether most of `rows` are outliers from another model too."""
    if (
        other.is_perfect
        or (again := finish(find_outliers(other))) is None
        or not again.beyond_rounding
    ):
        return False
    is_clear = levels("rows", other).grade(again.p_value) == "clear"
    return is_clear and bool(np.isin(rows, other.rows[again.positions]).mean() > 0.5)


def _curve_grade(fit: Fit) -> Grade:
    with suppress(ModelError):
        return finish(curve_symptom(fit)).grade(levels("linearity", fit))
    return "nothing"
