"""What an oracle finds in the sets of diagnosis_rates, with Diagnose's share of false alarms.

PYTHONPATH=py:tests python -m studies.diagnosis_ceilings [--seed N]
"""

import argparse
from itertools import combinations
from math import comb

import numpy as np
from scipy import stats

from olslab.stats.diagnosis.grades import levels
from olslab.stats.diagnosis.signs.groups import outvoted
from olslab.stats.linear_model import lm
from olslab.stats.probability.draws import Draws
from studies import diagnosis_rates as study

NULL_SETS = 2000


def best_deletions(fit, count):
    """The rows of each best set of `count` to delete, or none if chance often does as well.

    This is the likelihood ratio test for a known number of outliers, at its exact level.
    """
    M = np.eye(fit.n) - fit.Q @ fit.Q.T
    subsets = np.array(list(combinations(range(fit.n), count)))
    inverses = np.linalg.pinv(M[subsets[:, :, None], subsets[:, None, :]], 1e-9, hermitian=True)

    def shares(residuals):
        chosen = (residuals / np.linalg.norm(residuals, axis=0))[subsets]
        return (chosen * (inverses @ chosen)).sum(axis=1)

    seen, level = shares(fit.weighted_residuals[:, None])[:, 0], levels("rows", fit).possible
    bound = len(subsets) * stats.beta.sf(seen.max(), count / 2, (fit.df_residual - count) / 2)
    if bound >= level:
        by_chance = shares(M @ Draws(1).normals((fit.n, NULL_SETS))).max(axis=0)
        if (by_chance >= seen.max()).mean() >= level:
            return np.empty(0, int)
    return np.unique(subsets[seen > seen.max() - 1e-9])


def best_deletions_in_groups(fit, groups, count):
    """The same for `y ~ g`, a group at a time. With so many rows, the test is taken to reject."""
    best = {0: (0.0, ())}
    for group in np.unique(groups):
        rows, extended = np.flatnonzero(groups == group).tolist(), {}
        for size in range(len(rows)):
            own, deleted = min(
                (np.var(fit.y[[row for row in rows if row not in out]]) * (len(rows) - size), out)
                for out in combinations(rows, size)
            )
            for so_far, (sse, earlier) in best.items():
                option = sse + own, earlier + deleted
                extended[so_far + size] = min(option, extended.get(so_far + size, option))
        best = extended
    return np.array(best[count][1])


def oracle(formula, data, weights, rows):
    """Like Diagnose, it names the whole of a group in which it would delete half or more."""
    fit = lm(formula, data, weights)
    if fit.is_perfect:
        return {"found": False}
    if comb(fit.n, len(rows)) > 5000:
        chosen = best_deletions_in_groups(fit, np.array(data["g"]), len(rows))
    else:
        chosen = best_deletions(fit, len(rows))
    return {"found": np.isin(rows, np.union1d(chosen, outvoted(fit, chosen))).all()}


def curve_oracle(name, n, sets, seed, design):
    """The t test along the true curve: with its sign unknown, and with that known too."""

    def trial(draws):
        formula, data, weights, noise = study.curved_set(name, n, design, draws)
        fit = lm(formula, data, weights)
        truth = lm(formula, data | {"y": data["y"] - noise}, weights)
        cosine, df = fit.unit_residuals @ truth.unit_residuals, fit.df_residual - 1
        p = stats.t.sf(cosine * np.sqrt(df / (1 - cosine**2)), df)
        level = levels("linearity", fit).clear
        return {"either sign": 2 * p < level, "known sign": p < level}

    return study.rates(trial, sets, name, n, seed)


def print_ceilings(seed):
    def cell(measure, kind, count, n):
        found = measure(kind, n, count, study.outlier_sets(n), seed, judge=oracle)
        return study.percents([found], "found")

    for measure, kinds, cases in (
        (study.outliers, study.DESIGNS, [(1, 5), (1, 6), (1, 10), (2, 10)]),
        (study.outliers, ["Many groups"], [(2, 20), (4, 20), (10, 100), (20, 100)]),
        (study.placed_outliers, ["end"], [(1, 6), (1, 10), (2, 10), (4, 20)]),
    ):
        lines = ((kind, [cell(measure, kind, *case) for case in cases]) for kind in kinds)
        study.print_table("Outliers of rows", [f"{count} of {n}" for count, n in cases], lines)
    lines = []
    for design in ("Groups and x", "Two predictors"):
        cells = [curve_oracle(name, 6, study.SETS_OF_6, seed, design) for name in study.CURVES]
        lines.append((design, [study.percents(cells, "either sign", "known sign")]))
    study.print_table("Curves", ["6 rows"], lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    print_ceilings(parser.parse_args().seed)
