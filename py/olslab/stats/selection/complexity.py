"""Training and validation error as a model grows, which shows where overfitting begins."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.errors import ModelError
from olslab.jobs import Job, stretch
from olslab.stats.fit import Fit
from olslab.stats.formula.model_formula import quote_name
from olslab.stats.formula.values import distinct
from olslab.stats.prediction.effects import values_used
from olslab.stats.selection.compare import on_positions, with_terms
from olslab.stats.selection.search_space import search_space
from olslab.stats.selection.subsets import search_models
from olslab.stats.selection.validation import (
    TRAINING,
    fold_errors,
    positions_by_fold,
    root_mean_square,
    validate,
)

MOST_DEGREE, MOST_SIZES, MOST_SEARCHES = 10, 40, 50


class ErrorCurve(NamedTuple):
    """Root mean square errors at each of `sizes`, which count terms or are degrees."""

    sizes: Indices
    training: Floats
    validation: Floats
    models: Sequence[Sequence[str]]
    """The terms at each size."""

    @property
    def best(self) -> int | None:
        """The place of the smallest validation error, if any is defined."""
        return None if np.isnan(self.validation).all() else int(np.nanargmin(self.validation))


def by_order(fit: Fit) -> list[tuple[str, ...]]:
    """The terms of the models with the first term, the first two, and so on."""
    labels = fit.design.formula.term_labels[:MOST_SIZES]
    return [labels[:size] for size in range(1, len(labels) + 1)]


def curved_columns(fit: Fit) -> list[str]:
    """The numeric predictors that can be given any degree: those in no term with another."""
    return [
        name
        for name in fit.design.predictors
        if fit.design.table[name].kind == "number"
        and np.isfinite(values := values_used(fit, name)).all()
        and ((values > values.min()) & (values < values.max())).any()
        and all(term.sources == (name,) for term in fit.terms if name in term.sources)
    ]


def by_degree(fit: Fit, name: str) -> list[tuple[str, ...]]:
    """The terms of the models with a polynomial of each degree in place of a column's terms."""
    others = [term.label for term in fit.terms if name not in term.sources]
    most = min(MOST_DEGREE, len(distinct(fit.design.table[name].values[fit.rows])) - 1)
    return [(*others, f"poly({quote_name(name)}, {degree})") for degree in range(1, most + 1)]


def nested_curve(fit: Fit, models: Sequence[Sequence[str]], folds: Indices) -> Job[ErrorCurve]:
    """The errors of models that were fixed without looking at the response."""
    found = []
    for index, terms in enumerate(models):
        low, high = index / len(models), (index + 1) / len(models)
        model = yield from stretch(with_terms(fit, terms), low, low)
        found.append((yield from stretch(validate(model, folds), low, high)))
        yield high
    training, errors = np.array([(each.training_rmse, each.rmse) for each in found]).T
    return ErrorCurve(np.arange(1, len(models) + 1), training, errors, models)


def subsets_curve(
    fit: Fit, force: Iterable[str], max_size: int | None, folds: Indices
) -> Job[ErrorCurve]:
    """The errors of the best subset of each size, searched for again without each fold.

    A search that had seen the held-out rows would flatter them (Hastie, Tibshirani and Friedman
    2009, section 7.10.2). The training error is that of the models found, over all the searches.
    The `models` are those that one more search finds, on all the rows.
    """
    groups, force = positions_by_fold(folds), tuple(force)
    if len(groups) > MOST_SEARCHES:
        raise ModelError(f"This searches once for each fold. Use at most {MOST_SEARCHES} folds.")
    errors: dict[int, Floats] = {}
    training: dict[int, list[float]] = {}
    searches = len(groups) + 1
    space = search_space(fit, force)
    best = yield from stretch(search_models(space, 1, max_size), 0, 1 / searches)
    models = {int(model.sum()): space.labels(model) for model in best}
    for index, fold in enumerate(groups, 1):
        space = search_space(on_positions(fit, np.delete(np.arange(fit.n), fold)), force)
        low, high = index / searches, (index + 1) / searches
        for model in (yield from stretch(search_models(space, 1, max_size), low, high)):
            yield high
            size = int(model.sum())
            fitted = yield from stretch(with_terms(fit, space.labels(model)), high, high)
            held, own = yield from stretch(fold_errors(fitted, fold), high, high)
            errors.setdefault(size, np.zeros(fit.n))[fold] = held
            training.setdefault(size, []).append(own)
    return ErrorCurve(
        np.array(list(errors)),
        np.array([root_mean_square(np.array(each)) for each in training.values()]),
        np.array([root_mean_square(each[folds != TRAINING]) for each in errors.values()]),
        [models[size] for size in errors],
    )
