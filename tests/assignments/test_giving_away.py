"""No worked answer holds another question's answer without saying so."""

import re
from itertools import permutations

import pytest

from harness.homework import assignment_on
from olslab.assignments.bank import BANK, terms_for
from olslab.assignments.building import make_assignment, make_source
from olslab.assignments.definition import Question
from olslab.assignments.papers import paper_for
from olslab.assignments.solutions import answer_reveals, solution, work_reveals
from olslab.data.examples import load_example
from olslab.stats.linear_model import lm


@pytest.mark.parametrize(
    ("data", "formula", "weights"),
    [
        ("trees", "Volume ~ Girth", None),
        ("trees", "Volume ~ Girth", "Height"),
        ("trees", "Volume ~ 0 + Girth", None),
        ("trees", "log(Volume) ~ Girth + Height", None),
        ("trees", "Volume ~ 0 + Girth + Height", None),
        ("mtcars", "mpg ~ factor(am)", None),
        ("mtcars", "mpg ~ wt + factor(cyl)", None),
    ],
)
def test_every_answer_that_the_work_prints_is_known_to_be_there(data, formula, weights):
    fit = lm(formula, load_example(data), weights)
    kinds = [kind for kind in BANK if not (weights and kind == "new_interval")]
    questions = [Question(kind, 1, term) for kind in kinds for term in terms_for(kind, fit)[:2]]
    assignment = make_assignment(make_source(fit, 20, False), questions, "Homework")
    pairs = set(permutations(range(len(questions)), 2))
    # A number can match by chance for one student, but not for all four.
    for student in "abcd":
        paper = paper_for(assignment, student)
        printed = [
            [*map(float, re.findall(r"\d+\.\d+", repr(solution(paper.variant, *each))))]
            for each in zip(assignment.questions, paper.problems, strict=True)
        ]
        pairs = {
            (shown, other)
            for shown, other in pairs
            for blank in paper.problems[other].blanks
            if any(abs(value / abs(blank.value) - 1) < 6e-4 for value in printed[shown])
        }
    asked = assignment.questions
    assert len(pairs) > 10
    assert not [(asked[a], asked[b]) for a, b in pairs if not work_reveals(fit, asked[a], asked[b])]


def test_an_interval_gives_away_its_own_coefficient_and_test_only():
    interval = Question("interval", 1, "Girth")
    for kind in "coefficient", "test":
        assert answer_reveals(interval, Question(kind, 1, "Girth"))
        assert not answer_reveals(interval, Question(kind, 1, "Height"))


@pytest.mark.parametrize("kind", [kind for kind in BANK if BANK[kind].is_reasoning])
@pytest.mark.parametrize("other", ["correlation", "coefficient", "interval", "r_squared", "sigma"])
def test_no_question_states_the_number_that_another_asks_for(kind, other):
    assignment = assignment_on("cars", "dist ~ speed", kinds=[kind, other])

    def states_it(student):
        shown, asked = paper_for(assignment, student).problems
        text = " ".join([shown.prompt, *(option.text for option in shown.options)])
        numbers = [float(each) for each in re.findall(r"\d+\.\d+", text)]
        numbers += [each / 100 for each in numbers] + [(each / 100) ** 0.5 for each in numbers]
        numbers += [(a + b) / 2 for a, b in permutations(numbers, 2)]
        return any(abs(each / abs(asked.blanks[0].value) - 1) < 0.003 for each in numbers)

    assert not all(map(states_it, "abcd"))


@pytest.mark.parametrize(
    ("shown", "other"),
    [("r_squared", "r_squared_meaning"), ("sigma", "sigma_meaning"), ("test", "sigma_meaning")],
)
def test_work_that_says_what_a_number_means_waits_for_that_question(shown, other):
    fit = lm("dist ~ speed", load_example("cars"))
    assert work_reveals(fit, Question(shown), Question(other))
