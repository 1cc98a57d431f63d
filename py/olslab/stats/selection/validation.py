"""How well a model predicts rows that it was not fitted to.

Nothing is refitted. With Q the fit's thin Q and r its weighted residuals, the errors on a set F of
rows, when the model is fitted without them, are r_F + Q_F (I - Q_F'Q_F)^-1 Q_F' r_F (Cook and
Weisberg 1982, section 3.6).
"""

import math
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.data.wording import listing
from olslab.errors import ModelError
from olslab.jobs import Job, finish, stretch
from olslab.results import result
from olslab.sorting import stable_order
from olslab.stats.design.groups import Groups, group_codes
from olslab.stats.design.variables import read_variable
from olslab.stats.fit import Fit
from olslab.stats.formula.expressions import Scope
from olslab.stats.linear_model import Data, as_table
from olslab.stats.prediction.predict import predict
from olslab.stats.probability.draws import Draws
from olslab.stats.projection import basis_rows
from olslab.stats.solver.solve import blocks, norms

TRAINING = -1
"""The fold of a row that is never held out."""
# A direction that the other rows hold less than this share of cannot be estimated from them.
_UNSEEN = 1e-11


@result()
class Validation(NamedTuple):
    """Errors of prediction, y minus the prediction, on the scale of the model's response.

    `errors` has one for each of `rows`, which index the table or the new cases. With weights, each
    counts in `rmse` and `mae` times the root of its weight, as residuals do in s. An error is NaN
    where the other rows cannot predict that one, and so are `rmse` and `mae`. `training_rmse` is
    the root of SSE/n, on the rows that are never held out or else on them all.
    """

    rmse: float
    mae: float
    training_rmse: float
    rows: Indices
    errors: Floats

    @property
    def mse(self) -> float:
        return self.rmse * self.rmse


def cross_validate(fit: Fit, folds: int | Groups = 10, seed: int = 1) -> Validation:
    """Predict each fold from the others. `rmse` is over all the rows, not a mean over the folds.

    `folds` is how many to deal at random, a column's name, or each row's fold, for the table's rows
    or for those fitted. As many folds as rows is leave-one-out.
    """
    if isinstance(folds, int | np.integer):
        return finish(validate(fit, random_folds(fit.n, int(folds), seed)))
    codes = group_codes(fit.design, folds, "fold")
    if not codes.any():
        raise ModelError("There must be at least two different folds.")
    return finish(validate(fit, codes))


def hold_out(fit: Fit, share: float = 0.25, seed: int = 1) -> Validation:
    """Predict a random share of the rows from the rest."""
    return finish(validate(fit, held_out_fold(fit.n, share, seed)))


def _shuffle(n: int, seed: int) -> Indices:
    """`Draws.permutations`, by a quicker sort."""
    return stable_order(Draws(seed).words(n))


def random_folds(n: int, count: int, seed: int) -> Indices:
    """Each row's fold, from 0. Their sizes differ by at most one."""
    if not 2 <= count <= n:
        raise ModelError(f"The number of folds must be from 2 to the number of rows, {n:,}.")
    return _shuffle(n, seed) % count


def held_out_fold(n: int, share: float, seed: int) -> Indices:
    """0 for the rows held out, and `TRAINING` for the others."""
    if not (0 < share < 1 and 0 < round(share * n) < n):
        raise ModelError(f"The share held out must leave some of the {n:,} rows on each side.")
    return np.where(_shuffle(n, seed) < round(share * n), 0, TRAINING)


def fold_errors(fit: Fit, fold: Indices) -> Job[tuple[Floats, float]]:
    """The weighted errors on these positions of a fit without them, and its root mean square."""
    residuals, runs = fit.weighted_residuals[fold], list(blocks(len(fold), fit.rank))
    rest, effects = np.eye(fit.rank), np.zeros(fit.rank)
    for run in runs:
        yield run.start / len(fold)
        Q = basis_rows(fit, fold[run])
        rest -= Q.T @ Q
        effects += residuals[run] @ Q
    shares, directions = np.linalg.eigh(rest)
    known = shares > _UNSEEN
    move = directions[:, known] @ (effects @ directions[:, known] / shares[known])
    wanted = np.column_stack([move, directions[:, ~known]])
    # The last run's Q, which on a small table is the only one, is still at hand.
    along = np.concatenate([*(basis_rows(fit, fold[run], wanted) for run in runs[:-1]), Q @ wanted])
    shift = along[:, 0]
    errors = np.where((np.abs(along[:, 1:]) > 1e-6).any(axis=1), np.nan, residuals + shift)
    length = fit.solution.residual_norm
    left = 1 - (residuals / length) @ ((residuals + shift) / length) if length else 0.0
    return errors, length * math.sqrt(left / (fit.n - len(fold))) if left > 1e-13 else 0.0


def positions_by_fold(folds: Indices) -> list[Indices]:
    order = stable_order(folds)
    order = order[folds[order] != TRAINING]
    return np.split(order, np.flatnonzero(np.diff(folds[order])) + 1)


def validate(fit: Fit, folds: Indices) -> Job[Validation]:
    """`folds` has each fitted row's fold, numbered from 0, or `TRAINING`."""
    held = folds != TRAINING
    training = fit.solution.residual_norm / math.sqrt(fit.n)
    if folds.max() == fit.n - 1:
        leverage = yield from fit.leverage_job()
        errors = fit.weighted_residuals / np.where(leverage < 1, 1 - leverage, np.nan)
    else:
        errors, groups = np.zeros(fit.n), positions_by_fold(folds)
        for index, fold in enumerate(groups):
            part = index / len(groups), (index + 1) / len(groups)
            errors[fold], without = yield from stretch(fold_errors(fit, fold), *part)
            training = training if held.all() else without
    roots = np.ones(fit.n) if fit.weights is None else np.sqrt(fit.weights)
    return _summed(fit.rows[held], errors[held], roots[held], training)


def root_mean_square(values: Floats) -> float:
    return float(norms(values)) / math.sqrt(len(values))


def _summed(rows: Indices, weighted: Floats, roots: Floats, training: float) -> Validation:
    mean = float(np.abs(weighted).mean())
    return Validation(root_mean_square(weighted), mean, training, rows, weighted / roots)


def validate_on(fit: Fit, cases: Data) -> Validation:
    """The errors on new cases that have a response. Those that cannot be used are passed over."""
    design, table = fit.design, as_table(cases)
    if absent := [name for name in design.response.sources if name not in table]:
        raise ModelError(f"The new cases need a column called {listing(absent)} to compare with.")
    predicted = predict(fit, table)
    observed = read_variable(
        design.response.node, Scope(design.formula.text, table, design.learned)
    )
    if observed.kind == "text":
        raise ModelError(f"{design.response.display_name} must be a number in the new cases too.")
    roots = np.sqrt(predicted.weights)
    weighted = (observed.values - predicted.fit) * roots
    rows = np.flatnonzero(np.isfinite(weighted))
    if not len(rows):
        raise ModelError("No new case has the response, the predictors and any weight.")
    training = fit.solution.residual_norm / math.sqrt(fit.n)
    return _summed(rows, weighted[rows], roots[rows], training)
