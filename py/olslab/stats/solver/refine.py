"""Recovering the digits that QR loses on a hard problem, and recognising a perfect fit.

Iterative refinement by the corrected seminormal equations (Björck 1996, section 6.6.5): the
residuals and X'Wr are formed in double-double arithmetic, and the R already at hand turns them
into a correction. A first-order error bound decides whether a problem needs it.

A bound of the same kind gives the fit's `noise`. Whatever a change that small in the response would
bring to zero is zero: the intercept of y = 2x is 0, not 1e-16.
"""

from collections.abc import Mapping

import numpy as np

from olslab.arrays import Floats
from olslab.double_double import Pair, add, multiply, total, two_sum
from olslab.jobs import Job, stretch
from olslab.stats.design.matrix import Design
from olslab.stats.solver.rounding import lost_from_products
from olslab.stats.solver.solve import EPSILON, Solution, blocks, norms

# Up to this many cells refinement takes no noticeable time, so it is done for the last digits too.
_SMALL = 30_000
_MAX_STEPS = 6
# The bound is for the worst case, and refinement often does far better. So noise is never taken to
# exceed this share of the residuals or, where there are none, of the response's variation.
_MOST_OF_RESIDUALS, _MOST_OF_VARIATION = 1e-7, 1e-9


def polish(design: Design, solution: Solution) -> Job[Solution]:
    """`solution`, refined if it needs to be, with exact zeros in place of rounding noise."""
    with np.errstate(all="ignore"):
        y_length = float(np.hypot(norms(solution.effects), solution.residual_norm))
        centred_size = y_length + float(np.abs(solution.centred) @ norms(solution.triangle))
        parts = np.abs(solution.estimates) * solution.lengths[solution.estimable]
        y_size = y_length + abs(solution.y_shift) * solution.lengths[0]
        # Storing the data as doubles leaves this much, and so does saving it with 15 digits.
        rounding = EPSILON * (y_size + parts[int(design.intercept) :].sum()) + 1e-13 * y_length
        if y_length and _needs_refinement(design, solution, y_length, centred_size, rounding):
            solution = yield from _refine(design, solution, y_length)
        # Rounding y, and rounding X, which acts through the estimates and through the residuals.
        inflation = norms(solution.raw_inverse, axis=1) @ solution.lengths[solution.estimable]
        bound = 4 * EPSILON * float(y_size + parts.sum() + inflation * solution.residual_norm)
    if solution.residual_norm > rounding and len(solution.estimates) < len(design.y):
        return _without_noise(solution, bound, _MOST_OF_RESIDUALS * solution.residual_norm)
    if design.intercept and y_length <= rounding:
        flat = np.zeros_like(solution.effects)
        estimates = np.append(solution.y_shift, flat[1:])
        return solution._replace(residual_norm=0.0, effects=flat, centred=flat, estimates=estimates)
    negligible = np.abs(solution.estimates) * solution.lengths[solution.estimable] < rounding
    estimates = np.where(negligible & (parts < 1e-13 * y_length), 0.0, solution.estimates)
    solution = solution._replace(residual_norm=0.0, estimates=estimates)
    # Whole numbers are stored exactly, so even a tiny term of an exact polynomial in them is real.
    is_exact = not (design.y % 1).any() and not any((column % 1).any() for column in design.X.T)
    return _without_noise(
        solution, bound * (EPSILON if is_exact else 1), _MOST_OF_VARIATION * y_length
    )


def _without_noise(solution: Solution, bound: float, most: float) -> Solution:
    noise = float(np.fmin(bound, most))
    with np.errstate(all="ignore"):
        estimates = zeroed(solution.estimates, noise * norms(solution.raw_inverse, axis=1))
        # Among columns that nearly cancel, dropping one's noise alone would spoil predictions.
        is_idle = np.abs(solution.centred) * norms(solution.triangle) <= noise
    return solution._replace(
        estimates=estimates,
        centred=np.where(is_idle & (estimates == 0), 0.0, solution.centred),
        effects=zeroed(solution.effects, noise),
        noise=noise,
    )


def zeroed(values: Floats, noise: Floats | float) -> Floats:
    """`values`, with exactly 0 for each that is no larger than its `noise`."""
    return np.where(np.abs(values) <= noise, 0.0, values)


def _needs_refinement(
    design: Design, solution: Solution, y_length: float, centred_size: float, rounding: float
) -> bool:
    """Whether the perturbation bound (Higham 2002, section 20.1) allows an error that matters."""
    residual, lengths = solution.residual_norm, norms(solution.triangle)
    inverse = solution.raw_inverse
    reach = norms(inverse, axis=1)
    through_residual = np.abs(inverse @ (solution.inverse * lengths[:, None]).T).sum(axis=1)
    error = reach * centred_size + through_residual * residual
    error[0] += abs(solution.y_shift) + np.abs(solution.shift) @ np.abs(solution.centred)
    size = np.abs(solution.estimates)
    tolerance = 3e-14
    if design.X.size > _SMALL:
        tolerance = 1e-10
        size = np.maximum(size, 1e-3 * y_length / lengths)
    inexact_residual = residual > rounding and EPSILON * centred_size > tolerance * residual
    return inexact_residual or bool((EPSILON * error > tolerance * size).any())


def _refine(design: Design, solution: Solution, y_length: float) -> Job[Solution]:
    # Powers of two bring every column near length 1 with no rounding, far from overflow.
    units = np.ldexp(1.0, -np.frexp(np.append(norms(solution.triangle), y_length))[1])
    x_units, y_unit = units[:-1], units[-1]
    inverse = solution.inverse / x_units[:, None]
    start = solution.centred * y_unit / x_units
    estimates: Pair = start, np.zeros_like(start)
    lost = lost_from_products(design)
    last = np.inf
    for done in range(_MAX_STEPS):
        job = _residuals_and_gradient(design, solution, lost, units, estimates)
        residuals, gradient = yield from stretch(job, 1 - 0.5**done, 1 - 0.5 ** (done + 1))
        whitened = gradient @ inverse
        step, moved = inverse @ whitened, float(norms(whitened))
        if not moved < last:
            return solution
        estimates = add(estimates, (step, np.zeros_like(step)))
        if moved < 1e-24 or moved > last / 4 or (np.abs(step) < 1e-11 * np.abs(start)).all():
            break
        last = moved
    centred = estimates[0] * x_units / y_unit
    for block in blocks(*design.X.shape):
        shifted = (design.X[block][:, solution.estimable] - solution.shift) * x_units
        residuals[block] -= shifted @ step
    residuals /= y_unit
    raw = centred.copy()
    if design.intercept:
        levers = -solution.shift * x_units
        levers[0] = x_units[0]
        level = total(multiply((levers, np.zeros_like(levers)), estimates), axis=0)
        raw[0] = add(level, two_sum(np.array(solution.y_shift * y_unit), 0.0))[0] / y_unit
    weighted = residuals if design.weights is None else residuals * np.sqrt(design.weights)
    return solution._replace(
        centred=centred,
        estimates=raw,
        residual_norm=float(np.linalg.norm(weighted * y_unit) / y_unit),
        refined_residuals=residuals,
    )


def _residuals_and_gradient(
    design: Design, solution: Solution, lost: Mapping[int, Floats], units: Floats, estimates: Pair
) -> Job[tuple[Floats, Floats]]:
    """r = y - Xb and X'Wr for the centred columns times `units`, each right to the last digit."""
    kept = np.flatnonzero(solution.estimable)
    residuals = np.empty(len(design.y))
    gradient: Pair = np.zeros(len(kept)), np.zeros(len(kept))
    # Double-double arithmetic holds several copies of a block at once.
    for block in blocks(len(design.y), 4 * design.X.shape[1]):
        if block.start:
            yield block.start / len(design.y)
        high, low = two_sum(design.X[block].T[kept], -solution.shift[:, None])
        for position, index in enumerate(kept.tolist()):
            if index in lost:
                low[position] += lost[index][block]
        columns = high * units[:-1, None], low * units[:-1, None]
        y_high, y_low = two_sum(design.y[block], -solution.y_shift)
        negated = total(multiply(columns, (-estimates[0][:, None], -estimates[1][:, None])), axis=0)
        residual = add((y_high * units[-1], y_low * units[-1]), negated)
        residuals[block] = residual[0]
        if design.weights is not None:
            residual = multiply(residual, two_sum(design.weights[block], 0.0))
        gradient = add(gradient, total(multiply(columns, residual), axis=1))
    return residuals, gradient[0]
