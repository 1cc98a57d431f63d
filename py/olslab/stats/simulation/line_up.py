"""The real residuals hidden among simulated ones (Buja and others 2009).

Each decoy is normal noise with the model's columns projected out, scaled to the real residuals'
length. If the errors are independent and normal with the variance that the weights state, all the
panels have the same distribution, and a guess is right one time in `PANELS`.
"""

from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices
from olslab.jobs import Job, finish
from olslab.results import result
from olslab.stats.checks.result import require_scatter
from olslab.stats.fit import Fit
from olslab.stats.probability.draws import Draws
from olslab.stats.projection import basis_rows
from olslab.stats.simulation.batches import row_blocks

PANELS = 20
MOST_SHOWN = 400


@result(
    columns=lambda panels: {
        "fitted": panels.fitted,
        **{f"residuals[{place}]": each for place, each in enumerate(panels.residuals)},
    }
)
class LineUp(NamedTuple):
    shown: Indices
    """Positions among the fit's rows. They are chosen blind, which favours no panel."""
    fitted: Floats
    residuals: Floats
    """`PANELS` x shown, weighted."""
    answer: int
    """The real panel, from 0."""

    @property
    def standardised(self) -> Floats:
        """The residuals in units of their root mean square over all panels."""
        scaled = self.residuals / (np.abs(self.residuals).max() or 1.0)
        return np.asarray(scaled / (np.sqrt((scaled**2).mean()) or 1.0))


def line_up(fit: Fit, seed: int = 1) -> LineUp:
    return finish(line_up_job(fit, seed))


def line_up_job(fit: Fit, seed: int) -> Job[LineUp]:
    require_scatter(fit, 2)
    # With the seed alone, one answer would give away the answer for every other model.
    draws = Draws(f"{seed} {fit.n} {' '.join(fit.names)} {fit.sigma:.4e}")
    answer = int(draws.integers(PANELS, 1)[0])
    size = min(fit.n, MOST_SHOWN)
    edges = np.linspace(0, fit.n, size + 1).astype(np.intp)
    shown = edges[:-1] + (draws.uniforms(size) * np.diff(edges)).astype(np.intp)
    effects, squares = np.zeros((fit.rank, PANELS)), np.zeros(PANELS)
    noise_shown, basis_shown = [], []
    for rows in row_blocks(fit.n, PANELS + fit.rank):
        Q = basis_rows(fit, rows)
        noise = draws.normals((len(Q), PANELS))
        effects += Q.T @ noise
        squares += np.einsum("ij,ij->j", noise, noise)
        kept = shown[(shown >= rows.start) & (shown < rows.stop)] - rows.start
        noise_shown.append(noise[kept])
        basis_shown.append(Q[kept])
        yield rows.stop / fit.n
    decoys = np.concatenate(noise_shown) - np.concatenate(basis_shown) @ effects
    decoys *= fit.solution.residual_norm / np.sqrt(squares - (effects**2).sum(axis=0))
    decoys[:, answer] = fit.weighted_residuals[shown]
    return LineUp(shown, fit.fitted[shown], decoys.T.copy(), answer)
