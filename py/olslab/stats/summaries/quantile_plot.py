"""The normal Q-Q plot of a model's residuals, with the band that normal errors would stay in."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.sorting import stable_order
from olslab.stats.fit import Fit
from olslab.stats.influence import std_residuals
from olslab.stats.probability.draws import Draws
from olslab.stats.probability.normal import normal_quantile
from olslab.stats.projection import basis_rows

_LEVEL = 0.95
_MOST_REFITTED = 200
_SAMPLES = 400


class Envelope(NamedTuple):
    """Limits for the ordered residuals at `ranks` (from 0), whose normal scores are `scores`."""

    ranks: Indices
    scores: Floats
    low: Floats
    high: Floats


class QuantilePlot(NamedTuple):
    """The table's `rows` in order of their internally studentized `residuals`."""

    rows: Indices
    scores: Floats
    residuals: Floats
    envelope: Envelope


def quantile_plot(fit: Fit) -> QuantilePlot:
    """The points of R's second diagnostic plot, which leaves out rows of leverage 1."""
    residuals = std_residuals(fit)
    free = np.flatnonzero(fit.leverage < 1)
    order, n = free[stable_order(residuals[free])], len(free)
    envelope = (
        model_envelope(basis_rows(fit, free)) if n <= _MOST_REFITTED else large_sample_envelope(n)
    )
    return QuantilePlot(fit.rows[order], normal_scores(np.arange(n), n), residuals[order], envelope)


def normal_scores(ranks: Indices, n: int) -> Floats:
    """Where the ordered values of a normal sample of n are plotted, as in R's `qqnorm`."""
    offset = 0.375 if n <= 10 else 0.5
    return normal_quantile((ranks + 1 - offset) / (n + 1 - 2 * offset))


def model_envelope(Q: Floats) -> Envelope:
    """The band for internally studentized residuals, from refits to simulated normal errors.

    Q is an orthonormal basis of the weighted design, without rows of leverage 1. The method is
    that of Atkinson (1981), "Two graphical displays for outlying and influential observations".
    """
    n = len(Q)
    errors = _errors(n)
    residuals = errors - (errors @ Q) @ Q.T
    free = 1 - (Q * Q).sum(axis=1)
    residuals /= np.sqrt((residuals**2).sum(axis=1, keepdims=True) / free.sum() * free)
    return _band(np.arange(n), n, np.sort(residuals, axis=1))


@lru_cache(maxsize=1)
def _errors(n: int) -> Floats:
    return Draws(1).normals((_SAMPLES, n))


@lru_cache(maxsize=1)
def large_sample_envelope(n: int) -> Envelope:
    """The band for n standardised normal values, at a cost that does not grow with n.

    Only about 120 ranks are simulated, through the gaps between them: gaps between uniform order
    statistics are gamma variables divided by their total.
    """
    lower_half = sorted({round(rank) - 1 for rank in np.geomspace(1, n // 2, 60).tolist()})
    ranks = np.array([*lower_half, *(n - 1 - rank for rank in reversed(lower_half))])
    gaps = np.diff(ranks, prepend=-1, append=n)
    uniforms = Draws(1).uniforms((_SAMPLES, len(gaps)))
    # Wilson and Hilferty's cube is a close gamma except at shape 1, which is exponential.
    cubes = gaps * (1 - 1 / (9 * gaps) + normal_quantile(uniforms) / np.sqrt(9 * gaps)) ** 3
    sums = np.cumsum(np.where(gaps == 1, -np.log(uniforms), np.maximum(cubes, 0)), axis=1)
    samples = normal_quantile(sums[:, :-1] / sums[:, -1:])
    # Residuals have their own mean and spread taken out, which narrows the band.
    scores, shares = normal_scores(ranks, n), (gaps[:-1] + gaps[1:]) / (2 * n)
    samples -= (samples @ shares)[:, None] / shares.sum()
    samples /= np.sqrt(samples**2 @ shares / (scores**2 @ shares))[:, None]
    return _band(ranks, n, samples)


def _band(ranks: Indices, n: int, samples: Floats) -> Envelope:
    """Widen pointwise limits until they hold the whole of nearly every sample (one a row).

    Normal errors would leave a pointwise band somewhere in most plots, and a reader takes any
    point outside a band as a fault.
    """
    middle = samples.mean(axis=0)
    above, below = np.maximum(samples - middle, 0), np.maximum(middle - samples, 0)
    up, down = (np.sqrt((side**2).mean(axis=0)) + 1e-9 for side in (above, below))
    reaches = np.sort(np.maximum(above / up, below / down).max(axis=1))
    reach = reaches[int(_LEVEL * len(reaches))]
    return Envelope(ranks, normal_scores(ranks, n), middle - reach * down, middle + reach * up)
