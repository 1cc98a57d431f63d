"""Which other models to offer. Each is fitted, compared in the response's units, and screened."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from math import log
from typing import NamedTuple

import numpy as np

from olslab.data.table import Table
from olslab.errors import ModelError, OlsLabError
from olslab.jobs import Job, stretch
from olslab.stats.diagnosis.candidates import Alternative, Move
from olslab.stats.diagnosis.grades import Symptom, Tested, levels
from olslab.stats.diagnosis.signs.outliers import Outliers, log_choose
from olslab.stats.fit import Fit
from olslab.stats.linear_model import lm
from olslab.stats.selection.compare import refit_job

Screen = Callable[[Fit], Job[Symptom]]

# Costs on the scale of a deviance. Each coefficient added costs about what BIC charges on a small
# table. A rate found by search is a coefficient too, and a rarer move must earn its place.
_PER_COEFFICIENT = 3.0
_PER_MOVE: dict[Move, float] = {"growth": 7, "levelling": 7, "root-predictor": 2, "log-both": 1}
_FOR_REMAINING = 6.0
_SCREENED_OF_EACH_KIND = 3
# Fits closer than this share of the present s all count as equally perfect.
_LEAST_SIGMA = 1e-9


class Trial(NamedTuple):
    """An `alternative`, fitted to the same rows as the model that it might replace."""

    alternative: Alternative
    fit: Fit
    deviance: float
    """Minus twice the log likelihood of the untransformed response, plus costs. Lower is better."""
    error_ratio: float
    """Its squared errors in the response's own units, over those of the model."""


class Offers(NamedTuple):
    """`withheld` removes the symptom, but predicts the response worse in its own units."""

    alternatives: tuple[Alternative, ...] = ()
    withheld: Alternative | None = None


def try_each(sample: Fit, candidates: Iterable[Alternative], done: float) -> Job[list[Trial]]:
    """The candidates that can be fitted, the best first. `done` is the progress to report."""
    table = _used_cells(sample)
    trials = []
    for candidate in dict.fromkeys(candidates):
        yield done
        with suppress(OlsLabError):
            other = lm(candidate.formula, table, candidate.weights or sample.weights)
            if other.n == sample.n and other.df_residual > 1:
                ratio = _error_ratio(sample, candidate, other)
                trials.append(
                    Trial(candidate, other, _trial_deviance(sample, candidate, other), ratio)
                )
    return sorted(trials, key=lambda trial: trial.deviance)


def offers(
    fit: Fit, sample: Fit, trials: list[Trial], topic: Tested, screen: Screen, done: float
) -> Job[Offers]:
    """The best trial that transforms the response, and the best that keeps it.

    Each must be likelier than the model, and must remove the symptom or halve a curve.
    """
    own = deviance(sample)
    symptom = yield from stretch(screen(sample), done, done)
    ranked: list[tuple[float, Trial]] = []
    withheld = None
    for changes_response in (True, False):
        kind = [each for each in trials if each.alternative.changes_response == changes_response]
        for trial in [each for each in kind if each.deviance < own][:_SCREENED_OF_EACH_KIND]:
            yield done
            removes = not (yield from stretch(_remains(trial.fit, topic, screen), done, done))
            if not removes and (topic != "linearity" or trial.error_ratio > 1 - symptom.size / 2):
                continue
            if not (yield from stretch(fits_better(fit, sample, trial), done, done)):
                withheld = withheld or (trial.alternative if removes else None)
                continue
            marked = trial._replace(alternative=trial.alternative._replace(removes=removes))
            ranked.append((trial.deviance + (0 if removes else _FOR_REMAINING), marked))
            if removes:
                break
    chosen: dict[bool, Alternative] = {}
    ranked.sort(key=lambda pair: pair[0])
    for cost, trial in ranked:
        # A second choice is worth showing if its s is within half as much again of the first's.
        near = cost < ranked[0][0] + sample.df_residual * 2 * log(1.5)
        if not chosen or (near and trial.alternative.removes):
            chosen.setdefault(trial.alternative.changes_response, trial.alternative)
    return Offers(tuple(chosen.values()), None if chosen else withheld)


def fits_better(fit: Fit, sample: Fit, trial: Trial) -> Job[bool]:
    """Whether a trial has smaller squared errors in the response's units, on every row of `fit`.

    New weights keep the formula, and no weights can beat least squares at its own measure. They
    are judged by their likelihood alone.
    """
    if trial.alternative.weights:
        return True
    if sample is fit or trial.error_ratio >= 1:
        return trial.error_ratio < 1
    with suppress(OlsLabError):
        other = yield from refit_job(fit, trial.alternative.formula)
        return other.n == fit.n and _error_ratio(fit, trial.alternative, other) < 1
    return False


def deviance(fit: Fit) -> float:
    """The model's own, comparable with a trial's."""
    return fit.df_residual * _log_variance(fit, fit.sigma)


def outlier_deviance(fit: Fit, outliers: Outliers) -> float:
    """The deviance, comparable with a trial's, if the outliers are mistakes.

    Either each has a larger variance of its own, or they scatter about one shift that they share.
    """
    t = np.clip(outliers.t, -1 / _LEAST_SIGMA, 1 / _LEAST_SIGMA)
    k = len(t)
    separate = float(np.log(np.maximum(t * t, 1)).sum())
    shared = (k - 1) * log(max(float(t.var()), 1)) + log(max(float(t @ t), 1))
    spread = _log_variance(fit, max(outliers.sigma, _LEAST_SIGMA * fit.sigma))
    # Mistakes often come in a run of rows, and there are far fewer runs than sets.
    places = log(fit.n) if np.ptp(outliers.positions) < k else log_choose(fit.n, k)
    return fit.df_residual * spread + min(separate, shared) + 2 * places


def _remains(fit: Fit, topic: Tested, screen: Screen) -> Job[bool]:
    with suppress(ModelError):
        return (yield from screen(fit)).grade(levels(topic, fit)) == "clear"
    return False


def _log_variance(fit: Fit, sigma: float) -> float:
    """The mean over the rows of the logarithm of their error variance."""
    return 2 * log(sigma) - (0.0 if fit.weights is None else float(np.log(fit.weights).mean()))


def _trial_deviance(sample: Fit, candidate: Alternative, other: Fit) -> float:
    """A transformed response is brought back to its units by the Jacobian (Box and Cox 1964)."""
    stretch = 0.0
    if candidate.changes_response:
        logs = float(np.log(np.maximum(sample.y, sample.y[sample.y > 0].min() / 4)).mean())
        stretch = log(4) + logs if candidate.move == "root-response" else 2 * logs
    least = _log_variance(sample, _LEAST_SIGMA * sample.sigma)
    spread = least if other.is_perfect else max(_log_variance(other, other.sigma) + stretch, least)
    cost = _PER_COEFFICIENT * (other.rank - sample.rank) + _PER_MOVE.get(candidate.move, 0)
    return sample.df_residual * spread + cost


def _error_ratio(fit: Fit, candidate: Alternative, other: Fit) -> float:
    predicted = other.fitted
    with np.errstate(over="ignore"):
        if candidate.changes_response:
            predicted = predicted**2 if candidate.move == "root-response" else np.exp(predicted)
        errors = (fit.y - predicted) / fit.solution.residual_norm
        return float(errors @ (errors if fit.weights is None else errors * fit.weights))


def _used_cells(fit: Fit) -> Table:
    """The table on just the fit's rows, which keeps trials quick when it is a sample."""
    columns = fit.design.table.columns
    return Table(tuple(replace(each, values=each.values[fit.rows], junk={}) for each in columns))
