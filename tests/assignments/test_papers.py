"""Students' data and answers, against statsmodels and against variants pinned for each version."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

from harness.homework import assignment_on, right_texts
from olslab.assignments.building import check_usable, make_source
from olslab.assignments.formats import stored
from olslab.assignments.marking import mark
from olslab.assignments.papers import paper_for
from olslab.assignments.solutions import solution
from olslab.data.examples import EXAMPLES, load_example
from olslab.errors import ModelError, ReadError
from olslab.stats.linear_model import lm

PINNED, PINNED_2 = (
    json.loads(Path(__file__).with_name(f"version_{version}.json").read_text())
    for version in (1, 2)
)
MODELS = [
    ("trees", "Volume ~ Girth", None),
    ("trees", "log(Volume) ~ log(Girth) + Height", None),
    ("cars", "sqrt(dist) ~ speed", "1/speed"),
    ("cars", "dist ~ 0 + speed", None),
    ("cars", "dist ~ poly(speed, 2)", None),
    ("mtcars", "mpg ~ factor(cyl) + wt * hp", None),
    ("mtcars", "mpg ~ . - model", None),
]


def columns_of(paper):
    return {column.name: column.values.tolist() for column in paper.fit.design.table.columns}


@pytest.mark.parametrize(
    "pinned", PINNED + PINNED_2, ids=lambda pinned: pinned["assignment"]["title"]
)
def test_assignments_already_handed_out_give_the_same_papers(pinned):
    """If this fails, students' data has changed under them. Never refresh the pinned files."""
    assignment = stored.load(json.dumps(pinned["assignment"]))
    for identifier, expected in pinned["papers"].items():
        paper = paper_for(assignment, identifier)
        assert columns_of(paper) == expected["data"]
        assert [problem.given for problem in paper.problems] == expected["given"]
        for problem, answer in zip(paper.problems, expected["answers"], strict=True):
            assert mark(problem, answer).is_right


@pytest.mark.parametrize("pinned", PINNED)
def test_version_1_opens_with_no_story_and_is_version_2_only_once_it_has_one(pinned):
    old = stored.load(json.dumps(pinned["assignment"]))
    assert (old.story, old.noun) == ("", "")
    assert json.loads(stored.dump(old)) == pinned["assignment"]
    text = stored.dump(replace(old, story="A study.", noun="plot"))
    new = stored.load(text)
    assert json.loads(text)["version"] == 2 and (new.story, new.noun) == ("A study.", "plot")
    for identifier, expected in pinned["papers"].items():
        paper = paper_for(new, identifier)
        assert columns_of(paper) == expected["data"]
        assert all(
            mark(*each).is_right for each in zip(paper.problems, expected["answers"], strict=True)
        )


@pytest.mark.parametrize("simulated", [False, True])
@pytest.mark.parametrize("model", MODELS, ids=lambda model: model[1])
def test_answers_agree_with_statsmodels(model, simulated):
    assignment = stored.load(stored.dump(assignment_on(*model, simulated=simulated, level=0.9)))
    for student in range(4):
        paper = paper_for(assignment, f"s{student}")
        fit, case = paper.fit, paper.variant.prediction
        weights = np.ones(fit.n) if fit.weights is None else fit.weights
        result = sm.WLS(fit.y, fit.X, weights).fit()
        root = np.sqrt(weights)
        cooks = sm.OLS(fit.y * root, fit.X * root[:, None]).fit().get_influence().cooks_distance[0]
        new = result.get_prediction(case.X, weights=case.weights)
        assert not case.extrapolated.any()
        for question, problem in zip(assignment.questions, paper.problems, strict=True):
            at = fit.names.index(question.term) if question.term else 0
            expected = {
                "coefficient": [result.params[at]],
                "intercept": [result.params[0]],
                "interval": result.conf_int(0.1)[at],
                "correlation": [np.corrcoef(fit.X[:, -1], fit.y)[0, 1]],
                "r_squared": [result.rsquared],
                "sigma": [result.scale**0.5],
                "prediction": new.predicted_mean,
                "mean_interval": new.conf_int(alpha=0.1)[0],
                "new_interval": new.conf_int(obs=True, alpha=0.1)[0],
                "residual": [result.resid[problem.row]],
                "influential": [cooks.argmax() + 1],
            }.get(question.kind, [])
            assert [blank.value for blank in problem.blanks] == pytest.approx(expected, rel=1e-7)
            if question.kind == "test":
                assert (problem.right_option.key == "reject") == (result.pvalues[at] < 0.1)
            assert sum(not option.hint for option in problem.options) == bool(problem.options)
            assert mark(problem, right_texts(problem)).is_right
            assert student or solution(paper.variant, question, problem)


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_example_can_be_simulated_for_a_class(key):
    kinds = ("coefficient", "interpretation", "test", "new_interval")
    assignment = assignment_on(key, EXAMPLES[key].formula, simulated=True, kinds=kinds)
    assert len({str(columns_of(paper_for(assignment, f"s{at}"))) for at in range(20)}) == 20


def test_identifiers_match_despite_case_spacing_and_composition():
    assignment = assignment_on()
    spellings = ["Zoë O'Neil", " zoe\u0308  o’neil\t", "ZOËO'NEIL\u200b", "Ｚoë\xa0O'Neil"]
    assert len({str(columns_of(paper_for(assignment, each))) for each in spellings}) == 1
    with pytest.raises(ReadError, match="Type your identifier"):
        paper_for(assignment, " \u200b")


def test_a_sample_holds_only_fitted_rows_and_the_models_columns():
    table = load_example("mtcars")
    is_kept = table["cyl"].values != 8
    source = make_source(lm("mpg ~ wt", table, subset=is_kept), 10, False)
    assert source.pool.names == ("mpg", "wt")
    assert source.pool["wt"].values.tolist() == table["wt"].values[is_kept].tolist()


def test_rare_categories_are_in_every_sample():
    rng = np.random.default_rng(1)
    data = {"y": rng.normal(size=3000), "g": [*"aabbccdd", *"e" * 2992]}
    assignment = assignment_on(data, "y ~ g", size=15, kinds=["sigma"])
    assert len(assignment.source.pool) == 1000
    assert {paper_for(assignment, str(at)).fit.rank for at in range(30)} == {5}


def test_simulations_scatter_about_the_fit_and_hold_none_of_its_responses():
    truth = lm("mpg ~ wt", load_example("mtcars"))
    assignment = assignment_on("mtcars", "mpg ~ wt", simulated=True, kinds=["sigma"])
    assert np.isnan(assignment.source.pool["mpg"].values).all()
    fits = [paper_for(assignment, str(at)).fit for at in range(200)]
    slopes = np.array([fit.coefficients[1] for fit in fits])
    assert slopes.mean() == pytest.approx(truth.coefficients[1], abs=truth.std_errors[1] / 4)
    assert slopes.std() == pytest.approx(truth.std_errors[1], rel=0.2)
    assert all((fit.y == fit.y.round(1)).all() for fit in fits)


def test_wording_and_points_leave_the_data_alone_but_the_title_does_not():
    first = assignment_on()
    assert assignment_on(instructions="Due Friday", attempts=1).fingerprint == first.fingerprint
    assert assignment_on(title="Week 2").seed != first.seed


def test_what_cannot_work_is_refused_with_the_reason():
    with pytest.raises(ModelError, match="leverage 1"):
        assignment_on("anscombe4", "y ~ x", simulated=True, kinds=["influential"])
    x = [1.0, 2, 3, 4, 5, 6]
    for formula, y, reason in [
        ("y ~ x", x, "perfect"),
        ("y ~ 1", x, "predictor"),
        ("y ~ x + I(2 * x)", [1, 3, 2, 5, 4, 7], "cannot be estimated"),
        ("y ~ poly(x, 3)", [1, 3, 2, 5, 4, 7], "at least 7 rows"),
    ]:
        with pytest.raises(ModelError, match=reason):
            check_usable(lm(formula, {"x": x, "y": y}))


def test_a_damaged_assignment_is_refused_or_works():
    def damaged(value):
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(min(len(value), 1)):
                for other in [None, "x", -1, 1e99, [], {}, *damaged(value[key])]:
                    copy = value.copy()
                    copy[key] = other
                    yield copy

    refused = 0
    newer = PINNED_2[0]["assignment"]
    own_first = newer | {"questions": newer["questions"][::-1]}
    for fields in [*damaged(PINNED[1]["assignment"]), *damaged(own_first)]:
        try:
            assignment = stored.load(json.dumps(fields))
        except ReadError:
            refused += 1
        else:
            assert stored.dump(stored.load(stored.dump(assignment))) == stored.dump(assignment)
    assert refused > 150
    with pytest.raises(ReadError, match="newer"):
        stored.load('{"version": 3}')
