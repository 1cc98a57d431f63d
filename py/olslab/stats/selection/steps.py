"""Forward, backward and stepwise selection: one term in or out at a time."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

import numpy as np

from olslab.arrays import Floats, Indices, Mask
from olslab.errors import ModelError
from olslab.jobs import Job, finish, stretch
from olslab.results import Rows, Tabular, columns_of_rows, result
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import information_criteria
from olslab.stats.probability.distributions import f_log_upper, f_upper
from olslab.stats.selection.compare import step_criterion, with_terms
from olslab.stats.selection.search_space import SearchSpace, orthonormal, search_space
from olslab.stats.selection.single_changes import Changes, additions, removals

Direction = Literal["forward", "backward", "both"]
Criterion = Literal["aic", "bic", "p"]
Start = Literal["empty", "full"]

# Changes whose criteria differ by less than this are tied, and the first of them is made.
_TIED = 1e-7


class Rule(NamedTuple):
    """How a search moves. `enter` and `leave` are the limits for p, if that is the criterion."""

    direction: Direction
    criterion: Criterion
    start: Start
    enter: float = 0.05
    leave: float = 0.10


@result()
class Step(NamedTuple):
    """One change, with its F test, and the model that it leaves.

    `aic` and `bic` are on the scale of `summarise`. `step_aic` is as R's step prints it, with the
    penalty of BIC in a search by BIC. Only the record of the start has the `action` "start".
    """

    action: Literal["start", "add", "drop"]
    term: str
    df: int
    f_value: float
    p_value: float
    terms: tuple[str, ...]
    formula: str
    sse: float
    aic: float
    bic: float
    step_aic: float


@result(columns=lambda search: columns_of_rows((search.start, *search.steps)))
@dataclass(frozen=True, eq=False)
class Selection(Tabular):
    """The model that a search ends at, fitted to the rows of the search, and the way there."""

    fit: Fit = field(compare=False)
    start: Step
    steps: tuple[Step, ...]

    @property
    def end(self) -> Step:
        return self.steps[-1] if self.steps else self.start

    @property
    def formula(self) -> str:
        return self.end.formula


def stepwise(
    fit: Fit,
    direction: Direction = "backward",
    criterion: Criterion = "aic",
    *,
    start: Start | None = None,
    force: Iterable[str] = (),
    enter: float = 0.05,
    leave: float = 0.10,
) -> Selection:
    """Choose among the terms of `fit`, on its rows. By AIC or BIC this is R's step.

    "forward" starts from the terms in `force` alone, and the others from all the terms, unless
    `start` says otherwise. By p, a term leaves if its p is above `leave`; when none does, one
    enters if its p is below `enter`.
    """
    start = start or ("empty" if direction == "forward" else "full")
    return finish(search_steps(fit, Rule(direction, criterion, start, enter, leave), force))


def check_rule(fit: Fit, rule: Rule) -> None:
    if fit.has_known_errors:
        raise ModelError(
            "A stepwise search judges terms against the scatter, and cannot use known "
            "uncertainties. Use best subsets, whose AIC and BIC do."
        )
    for name, kind in ("direction", Direction), ("criterion", Criterion), ("start", Start):
        if getattr(rule, name) not in get_args(kind):
            options = ", ".join(f'"{each}"' for each in get_args(kind))
            raise ModelError(f"The {name} must be one of {options}.")
    if rule.criterion == "p":
        if not (0 < rule.enter < 1 and 0 < rule.leave < 1):
            raise ModelError("The limits for p must be between 0 and 1, like 0.05.")
        if rule.direction == "both" and rule.enter > rule.leave:
            raise ModelError(
                "The p to enter is above the p to leave, so a term could go in and out for ever. "
                "Lower the first or raise the second."
            )


class _Position:
    """One model of the search."""

    def __init__(self, space: SearchSpace, model: Mask) -> None:
        self.space, self.model = space, model
        columns = space.columns[:, model[space.owners]]
        self.basis, self.kept = orthonormal(columns, space.tolerance)
        self.residual = space.residual(self.basis)
        self.sse = (self.residual / space.scale) ** 2
        self.rank = self.basis.shape[1] + space.fit.intercept
        self.df = space.fit.n - self.rank

    def toggled(self, term: int) -> "_Position":
        return _Position(self.space, self.model ^ (np.arange(len(self.model)) == term))

    def removals(self) -> Changes:
        return removals(self.space, self.model, self.basis, self.kept)

    def additions(self) -> Changes:
        """Those that add something, and leave a degree of freedom to judge it by."""
        found = additions(self.space, self.model, self.basis)
        usable = (found.df > 0) & (found.df < self.df)
        return Changes(found.terms[usable], found.df[usable], found.sum_sq[usable])


def search_steps(fit: Fit, rule: Rule, force: Iterable[str] = ()) -> Job[Selection]:
    """`stepwise` as a job."""
    check_rule(fit, rule)
    space = search_space(fit, force)
    here = _Position(space, space.forced | (rule.start == "full"))
    if not here.residual:
        raise ModelError(
            "The model that the search starts from fits every row exactly, so no term can be "
            "judged. Choose from fewer terms, or go forward from none."
        )
    penalty = math.log(fit.n) if rule.criterion == "bic" else 2
    steps, seen = [_step(here, here, None, penalty)], {here.model.tobytes()}
    while here.residual:
        yield len(steps) / (len(steps) + len(fit.terms) / 2)
        term = _next_term(here, rule, penalty)
        if term is None or (there := here.toggled(term)).model.tobytes() in seen:
            break
        seen.add(there.model.tobytes())
        steps.append(_step(here, there, term, penalty))
        here = there
    if not (fit.intercept or here.model.any()):
        raise ModelError("The search ends with no terms, and the model has no intercept either.")
    chosen = yield from stretch(with_terms(fit, steps[-1].terms), 1, 1)
    return Selection(chosen, steps[0], Rows(steps[1:]))


def _next_term(here: _Position, rule: Rule, penalty: float) -> int | None:
    none = Changes(np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp), np.zeros(0))
    leaving = none if rule.direction == "forward" else here.removals()
    if (leaving.df == 0).any():
        return int(leaving.terms[leaving.df == 0][-1])
    entering = none if rule.direction == "backward" else here.additions()
    left = np.maximum(here.sse - entering.sum_sq, 1e-32)
    if rule.criterion == "p":
        drops = _log_p(
            leaving, np.full(len(leaving.df), here.sse), np.full_like(leaving.df, here.df)
        )
        if drops and max(drops) > math.log(rule.leave):
            return int(leaving.terms[np.argmax(drops)])
        adds = _log_p(entering, left, here.df - entering.df)
        is_good = adds and min(adds) < math.log(rule.enter)
        return int(entering.terms[np.argmin(adds)]) if is_good else None
    ratios = np.concatenate([here.sse + leaving.sum_sq, left]) / here.sse
    changes = here.space.fit.n * np.log(ratios) + penalty * np.append(-leaving.df, entering.df)
    if not (changes < -_TIED).any():
        return None
    best = (changes <= changes.min() + _TIED).argmax()
    return int(np.append(leaving.terms, entering.terms)[best])


def _log_p(changes: Changes, sse: Floats, df: Indices) -> list[float]:
    """Logarithms, as the p-values of strong terms are all zero in a double."""
    f = changes.sum_sq / changes.df / (sse / df)
    return list(map(f_log_upper, f.tolist(), changes.df.tolist(), df.tolist()))


def _step(before: _Position, after: _Position, term: int | None, penalty: float) -> Step:
    space, fit = after.space, after.space.fit
    is_added = term is not None and bool(after.model[term])
    smaller, larger = (before, after) if is_added else (after, before)
    df, f = larger.rank - smaller.rank, math.nan
    if df and larger.sse:
        gain = larger.basis @ (space.effects @ larger.basis)
        gain -= smaller.basis @ (space.effects @ smaller.basis)
        f = float(gain @ gain) / df / (larger.sse / larger.df)
    _, aic, bic = information_criteria(fit, after.residual, after.rank)
    return Step(
        action="start" if term is None else "add" if is_added else "drop",
        term="" if term is None else fit.terms[term].label,
        df=df,
        f_value=f,
        p_value=f_upper(f, df, larger.df),
        terms=space.labels(after.model),
        formula=space.formula(after.model),
        sse=after.residual * after.residual,
        aic=aic,
        bic=bic,
        step_aic=step_criterion(fit, after.residual, after.rank, penalty),
    )
