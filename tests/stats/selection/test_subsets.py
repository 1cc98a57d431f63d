"""Branch and bound against fitting every subset."""

from itertools import combinations

import numpy as np
import pytest

from olslab import OlsLabError, best_subsets, lm, load_example, press, stepwise, summarise
from olslab.jobs import finish
from olslab.stats.selection import branch_and_bound
from olslab.stats.selection.compare import add1, drop1, with_terms

TERMS = ["a", "b", "c", "g", "h", "a:g", "a:b", "g:h", "poly(d, 2)", "sum", "copy", "level", "near"]


def random_fit(seed):
    """Factors, margins, weights, missing values, and columns that (nearly) repeat others."""
    chance, n = np.random.default_rng(seed), 45
    data = dict(zip("abcd", chance.normal(size=(4, n)), strict=True))
    data |= {"g": chance.choice(list("pqr"), n), "h": chance.choice(list("uvw"), n)}
    data["h"][(data["g"] == "p") & (seed % 3 == 0)] = "u"
    data |= {"sum": data["a"] + data["b"], "copy": 3 * data["c"], "level": 1.0 * (data["g"] == "q")}
    data |= {"near": data["a"] + 1e-5 * chance.normal(size=n), "w": chance.uniform(0.2, 3, n)}
    data["y"] = chance.normal(size=n) + seed % 4 * (data["a"] * data["level"] + data["c"])
    data["c"][0] = np.nan
    terms = chance.choice(TERMS, 5, replace=False).tolist()
    terms = list(dict.fromkeys([part for term in terms for part in term.split(":")] + terms))[:7]
    formula = f"y ~ {int(seed % 5 > 0)} + {' + '.join(terms)}"
    fit = lm(formula, data, "w" if seed % 2 else None)
    return fit, [fit.terms[chance.integers(len(fit.terms))].label] * (seed % 3 == 1)


def every_model(fit, force):
    labels = [term.label for term in fit.terms]
    for size in range(1, len(labels) + 1):
        for terms in combinations(labels, size):
            if {*force, *(part for term in terms for part in term.split(":"))} <= set(terms):
                yield terms


@pytest.mark.parametrize("seed", range(40))
def test_the_search_finds_what_fitting_every_subset_does(seed, monkeypatch):
    monkeypatch.setattr(branch_and_bound, "_BATCH_CELLS", 200 if seed % 2 else 10**6)
    fit, force = random_fit(seed)
    fits = {terms: finish(with_terms(fit, terms)) for terms in every_model(fit, force)}
    found = best_subsets(fit, 3, force=force)
    assert len({row.terms for row in found}) == len(found)
    for size in range(1, len(fit.terms) + 1):
        least = sorted(each.sse for terms, each in fits.items() if len(terms) == size)[:3]
        assert [row.sse for row in found if row.size == size] == pytest.approx(least, rel=1e-8)
    for row in found:
        own = fits[row.terms]
        summary = summarise(own)
        expected = own.rank, own.sse, summary.adj_r_squared, summary.aic, summary.bic, press(own)
        ours = row.rank, row.sse, row.adj_r_squared, row.aic, row.bic, row.press
        assert ours == pytest.approx(expected, rel=1e-6, nan_ok=True)


@pytest.mark.parametrize("spread", [10, 1, 1e-2, 1e-6])
@pytest.mark.parametrize("keep", [1, 4])
def test_pruning_loses_nothing_among_correlated_columns(spread, keep):
    chance = np.random.default_rng(keep)
    X = chance.normal(size=(30, 1)) + spread * chance.normal(size=(30, 11))
    y = chance.normal(size=30) + (X[:, 0] - X[:, 1]) / spread
    found = best_subsets(lm("y ~ .", {"y": y} | {f"x{j}": X[:, j] for j in range(11)}), keep)
    for size in range(1, 12):
        subsets = np.array(list(combinations(range(11), size)))
        columns = np.column_stack([np.ones(30), X, y]).T
        picked = columns[np.pad(subsets + 1, ((0, 0), (1, 1)), constant_values=(0, 12))]
        sse = np.sort(np.linalg.qr(picked.transpose(0, 2, 1), mode="r")[:, -1, -1] ** 2)
        assert [row.sse for row in found if row.size == size] == pytest.approx(sse[:keep], rel=1e-7)


@pytest.mark.parametrize("seed", range(40, 64))
def test_stepwise_ends_where_no_single_change_helps(seed):
    fit, force = random_fit(seed)
    found = stepwise(fit, "both", start="full" if seed % 4 < 2 else "empty", force=force)
    allowed = {frozenset(terms) for terms in every_model(fit, force)}
    chosen = {
        term.label: term
        for term in fit.terms
        if term.label in (found.start, *found.steps)[-1].terms
    }
    aic = summarise(found.fit).aic
    for terms in allowed:
        if len(terms ^ set(chosen)) == 1:
            assert summarise(finish(with_terms(fit, sorted(terms)))).aic > aic - 1e-6
    for step in (step for step in found.steps if step.terms):
        assert step.sse == pytest.approx(finish(with_terms(fit, step.terms)).sse)


@pytest.mark.parametrize("direction", ["forward", "backward", "both"])
def test_by_p_each_step_is_the_extreme_row_of_add1_or_drop1(direction):
    fit = lm("mpg ~ . - model - cyl + factor(cyl)", load_example("mtcars"))
    found = stepwise(fit, direction, "p", start=None, enter=0.15, leave=0.15)
    labels, before = {term.label for term in fit.terms}, found.start
    for step in found.steps:
        here = finish(with_terms(fit, before.terms))
        rows = add1(here, sorted(labels - {*before.terms})) if step.action == "add" else drop1(here)
        best = (min if step.action == "add" else max)(rows, key=lambda row: row.p_value)
        assert (step.term, step.p_value) == (best.term, pytest.approx(best.p_value))
        assert (step.p_value < 0.15) == (step.action == "add")
        before = step
    if direction != "forward":
        assert max(row.p_value for row in drop1(found.fit)) <= 0.15
    if direction != "backward":
        assert min(r.p_value for r in add1(found.fit, sorted(labels - {*before.terms}))) >= 0.15


def test_forward_selection_works_with_more_terms_than_rows():
    X = np.random.default_rng(3).normal(size=(25, 12))
    data = {f"x{j}": column for j, column in enumerate(X[1:])} | {"y": 9 * X[21] + X[0] / 9}
    fit = lm("y ~ .", data)
    found = stepwise(fit, "forward", "bic")
    assert found.steps[0].term == "x20"
    assert found.fit.df_residual > 0
    for search in best_subsets, stepwise:
        with pytest.raises(OlsLabError, match="fits every row exactly"):
            search(fit)


def test_the_largest_size_cuts_the_list():
    fit = lm("mpg ~ . - model", load_example("mtcars"))
    assert best_subsets(fit, 2, max_size=3) == best_subsets(fit, 2)[:6]


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("mpg ~ (. - model)^2 + 0", {}, "fits every row"),
        ("mpg ~ wt + hp", {"force": ["wtt"]}, "not one of the model's terms"),
        ("mpg ~ wt + hp", {"keep": 0}, "from 1 to 20"),
        ("mpg ~ wt + hp", {"force": ["wt", "hp"], "max_size": 1}, "at least 2"),
        ("mpg ~ wt:hp + wt:factor(am)", {}, "Add wt to the terms"),
        ("mpg ~ 1", {}, "no terms to choose from"),
    ],
)
def test_refusals(formula, options, message):
    with pytest.raises(OlsLabError, match=message):
        best_subsets(lm(formula, load_example("mtcars")), **options)


def test_the_limit_on_terms_is_stated():
    X = np.random.default_rng(1).normal(size=(42, 60))
    with pytest.raises(OlsLabError, match="at most 40 terms"):
        best_subsets(lm("x0 ~ .", {f"x{j}": column for j, column in enumerate(X)}))
