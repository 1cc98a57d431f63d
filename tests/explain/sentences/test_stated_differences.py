"""Over generated models, what a sentence states is a difference of predictions that exist."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from olslab import coefficient_table, lm, predict
from olslab.data.table import Column, Table
from olslab.explain.sentences.interpretation import remark
from olslab.stats.meaning.coefficients import meanings
from olslab.stats.meaning.records import Step

LEVEL = 0.9
NUMERIC = ("x", "z", "income", "dose", "day", "log(x)", "log10(income)", "scale(z)", "sqrt(x)")
FACTORS = ("g", "h", "k", "plot")
TIME = {"year": 365.25, "day": 1}


def generated_table(random):
    """`plot` is nested in `g`, `site` is one number for each g, and some cells may be empty."""
    n = 90
    g, h = random.integers(3, size=(2, n))
    for _ in range(random.integers(3)):
        lost_g, lost_h = random.integers(3, size=2)
        h = np.where((g == lost_g) & (h == lost_h), (h + 1) % 3, h)
    x = random.uniform(0.5, 9, n)
    numbers = {
        "x": x,
        "twice": 2 * x + 1,
        "z": random.normal(1, 3, n),
        "income": random.uniform(2e4, 9e4, n),
        "dose": random.uniform(0, 0.03, n),
        "site": np.array([2.0, 3.0, 7.0])[g],
        "w": random.uniform(0.2, 3, n),
        "y": np.exp(random.normal(2 + 0.1 * x + 0.2 * g * h, 0.3)),
    }
    factors = {
        "g": (g, "abc"),
        "h": (h, "uvw"),
        "k": (random.integers(2, size=n), "pq"),
        "plot": (2 * g + random.integers(2, size=n), ("a1", "a2", "b1", "b2", "c1", "c2")),
    }
    days = 15_000.0 + random.integers(random.choice([40, 400, 4000]), size=n)
    return Table(
        (
            *(Column(name, "number", values) for name, values in numbers.items()),
            *(
                Column(k, "text", v.astype(float), tuple(names))
                for k, (v, names) in factors.items()
            ),
            Column("day", "date", days),
        )
    )


def generated_fit(seed):
    random = np.random.default_rng(seed)
    pool = [*NUMERIC, *FACTORS * 3, "site", "poly(z, 2)"]
    first, *rest = dict.fromkeys(random.choice(pool, random.integers(1, 5)).tolist())
    right = first + "".join(f" {random.choice(list('+++**:/'))} {each}" for each in rest)
    right += " + twice" * (right.startswith("x +") and random.random() < 0.5)
    response = random.choice(["y", "y", "log(y)", "log2(y)", "sqrt(y)"])
    formula = f"{response} ~ {'0 + ' * (random.random() < 0.2)}{right}"
    return lm(formula, generated_table(random), "w" if random.random() < 0.3 else None)


def zero_of(variable, table):
    (name,) = variable.sources
    return {"log": 1.0, "scale": table[name].values.mean()}.get(variable.shape, 0.0)


def stepped(step, value, table):
    """The column's value after the step, from the words of the record alone."""
    variable = step.variable
    if step.unit == "percent":
        return value * (1 + step.size / 100)
    if step.unit != "variable":
        return value + step.size * TIME.get(step.unit, 1)
    if variable.shape == "log":
        return value * variable.parameter**step.size
    if variable.shape == "scale":
        return value + step.size * table[variable.sources[0]].values.std(ddof=1)
    return (value**0.5 + step.size) ** 2


def cases_of(fit, meaning, row):
    """The signs and the cases of a contrast, with whatever it leaves free as in `row`."""
    table = fit.design.table
    base = {name: table[name].values[row] for name in fit.design.predictors}
    for variable, level in meaning.contrast.conditions:
        name = variable.sources[0]
        base[name] = table[name].levels.index(level) if level else zero_of(variable, table)
    signs, cases = [], []
    for ends in product([False, True], repeat=len(meaning.contrast.changes)):
        case = dict(base)
        for change, is_end in zip(meaning.contrast.changes, ends, strict=True):
            if not isinstance(change, Step):
                levels = change.end if is_end else change.start
                for variable, level in zip(change.variables, levels, strict=True):
                    case[variable.label] = table[variable.label].levels.index(level)
            elif is_end:
                name = change.variable.sources[0]
                case[name] = stepped(change, case[name], table)
        signs.append((-1) ** ends.count(False))
        cases.append(case)
    return np.array(signs), cases


def with_left_out_predictors(fit, meaning, cases):
    """A predictor with no coefficient follows from the others, and the record says if it moves."""
    fitted = {name for t in fit.terms if fit.estimable[list(t.columns)].any() for name in t.sources}
    alone = {term.label for term in fit.terms} & set(fit.design.predictors) - fitted
    multiplied = {name for t in fit.terms if alone & set(t.sources) for name in t.sources}
    for name in multiplied - fitted:
        for case in cases:
            group = case["plot"] // 2 if "plot" in fitted else case["g"] if "g" in fitted else None
            if name == "twice":
                case[name] = 2 * case["x"] + 1
            elif group is not None:
                case[name] = {"g": group, "site": [2, 3, 7][int(group)]}[name]
        if len(meaning.contrast.changes) == 1 and name in alone:
            assert (name in meaning.carried) == (cases[0][name] != cases[1][name])
    return cases


def predicted(fit, meaning, row):
    signs, cases = cases_of(fit, meaning, row)
    cases = with_left_out_predictors(fit, meaning, cases)
    for name in meaning.held:
        assert len({case[name] for case in cases}) == 1
    columns = (
        replace(fit.design.table[name], values=np.array([case[name] for case in cases], float))
        for name in fit.design.predictors
    )
    return signs, predict(fit, Table(tuple(columns)))


def check_against_predictions(fit, meaning):
    """Whatever values the rest are held at, if the cases can be estimated they give the amount."""
    checked = 0
    for row in range(fit.n):
        signs, found = predicted(fit, meaning, row)
        if np.isnan(found.fit).any():
            assert fit.aliased_names
            continue
        size = 1e-7 * np.abs(found.fit).max()
        assert signs @ found.fit == pytest.approx(meaning.amount.estimate, rel=1e-6, abs=size)
        # The interval of a contrast c is c'b ± t s |c R^-1|.
        reach = (found.conf_high - found.fit)[0] / found.std_error[0]
        contrast = signs @ found.X[:, fit.estimable]
        margin = reach * fit.sigma * np.linalg.norm(contrast @ fit.R_inverse)
        usual, ours = (coefficient_table(fit, each)[meaning.column] for each in (0.95, LEVEL))
        margin *= (ours.conf_high - ours.estimate) / (usual.conf_high - usual.estimate)
        assert meaning.amount.high - meaning.amount.low == pytest.approx(2 * margin, rel=1e-5)
        if meaning.percentages:
            start, end = fit.design.response.parameter ** (found.fit - found.fit[0])
            assert meaning.percentages.estimate == pytest.approx(100 * (end / start - 1), rel=1e-5)
        if (checked := checked + 1) == 2:
            break
    assert checked


def check_where_it_holds(fit, meaning):
    """A difference said to depend on something does, and on nothing that is held fixed."""
    text = remark(fit, meaning, LEVEL).text
    own = {name for each in meaning.term.variables for name in each.sources}
    signs, cases = cases_of(fit, meaning, 0)
    table, moving = fit.design.table, set()
    for name in set(fit.design.predictors) - own:
        for value in np.unique(table[name].values)[:6]:
            columns = (
                replace(
                    table[each],
                    values=np.array([{**case, name: value}[each] for case in cases], float),
                )
                for each in fit.design.predictors
            )
            found = predict(fit, Table(tuple(columns))).fit
            if abs(signs @ found - meaning.amount.estimate) > 1e-7 * np.abs(found).max():
                moving.add(name)
    said = re.search(r"is the baseline group's|change with ([^.]*)", text)
    named = {name for each, _ in meaning.contrast.conditions for name in each.sources} - own
    assert moving <= named and bool(said) == bool(named), text
    assert moving or len(named) != 1, text
    if said and not said[1]:
        assert all(cases[0][name] == 0 and table[name].levels for name in named)


@pytest.mark.parametrize("seed", range(60))
def test_a_difference_that_an_interaction_limits_says_so(seed):
    fit = generated_fit(seed)
    for meaning in meanings(fit, LEVEL) if fit.estimable.all() else ():
        if meaning.kind == "stated" and len(meaning.contrast.changes) == 1:
            check_where_it_holds(fit, meaning)


def check_the_words(fit, meaning):
    text = remark(fit, meaning, LEVEL).text
    assert not re.search(r"\bnan\b|None|\(\)|  ", text)
    if meaning.kind != "stated":
        assert not re.search("on average|median|held fixed|differs by", text)
        return
    amount, changes = meaning.percentages or meaning.amount, meaning.contrast.changes
    if meaning.term is None:
        assert ("on average" in text) == (not meaning.outside and not meaning.empty)
        stated = re.search(r"(?:intercept,|average) ([-\d.e]*\d)", text)[1]
        assert float(stated) == pytest.approx(amount.estimate, rel=5e-4)
        return
    figure = r"(-?[\d.]*\d(?:e-?\d+)?)%?"
    stated = re.search(rf"(?:on average|median y is|differs by) {figure}( lower)?", text)
    sign = -1 if stated[2] else 1
    if ends := re.search(rf"90% CI allows as much as {figure} lower or {figure} higher", text):
        limits = [-float(ends[1]), float(ends[2])]
    else:
        limits = sorted(
            sign * float(v) for v in re.search(rf"90% CI {figure} to {figure}", text).groups()
        )
    assert [sign * float(stated[1]), *limits] == pytest.approx(list(amount), rel=5e-3), text
    assert ("direction open" in text) == (bool(changes) and amount.low < 0 < amount.high)
    assert ("held fixed" in text) == bool(meaning.held)
    for variable, level in meaning.contrast.conditions:
        assert not level or f"{variable.label} is {level}" in text
    for change in changes[-1:]:
        if isinstance(change, Step):
            size = re.search(r" is ([\d,.e-]+)(%| \w+)? (higher|later)", text)[1]
            assert float(size.replace(",", "")) == pytest.approx(change.size, rel=5e-3)
        else:
            assert f" is {change.end[0]} rather than {change.start[0]}" in text


def test_each_stated_amount_is_a_contrast_of_estimable_predictions():
    seen = Counter()
    for seed in [*range(200), 2184, 2795]:
        fit = generated_fit(seed)
        for meaning in meanings(fit, LEVEL):
            try:
                check_the_words(fit, meaning)
                if meaning.kind == "stated":
                    check_against_predictions(fit, meaning)
                elif meaning.kind == "inestimable":
                    assert fit.aliased_names
            except Exception as error:
                error.add_note(f"{seed}: {fit.design.formula.text}: {remark(fit, meaning, LEVEL)}")
                raise
            seen[meaning.kind, len(meaning.contrast.changes), bool(fit.aliased_names)] += 1
    for changes, is_aliased in product(range(3), [False, True]):
        assert seen["stated", changes, is_aliased] >= 20
    assert seen["inestimable", 1, True] >= 10
