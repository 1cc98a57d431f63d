"""One question on the student's page: its fields, its feedback and, at the end, its work."""

import htpy as h

from olslab.app.loop.page import Page
from olslab.app.views.assignment.stale_page import stale_question
from olslab.app.views.assignment.student_work import StudentWork
from olslab.app.widgets.controls import button, disclosure, note, text_field
from olslab.app.widgets.plots import plot_area
from olslab.assignments.marking import mark
from olslab.assignments.problem import Problem
from olslab.data.wording import count, listing
from olslab.explain.style.numbers import number
from olslab.explain.worked.working import WorkedStep
from olslab.figures.marks import Figure
from olslab.figures.render.legend import legend


def points_text(points: float) -> str:
    return "1 point" if points == 1 else f"{number(points, 6)} points"


def feedback_id(index: int) -> str:
    return f"assignment-feedback-{index}"


def _drawn(problem: Problem) -> Figure | None:
    return problem.figure() if problem.figure else None


def _figure(page: Page, problem: Problem, index: int) -> h.Node:
    """With no table of its values, from which a line's equation could be read."""
    figure = page.derived(_drawn, problem)
    if figure is None:
        return None
    area = plot_area(page, f"assignment.figure{index}", figure)
    return h.figure[area, h.div(".under")[legend(figure)]]


def _fields(work: StudentWork, index: int) -> h.Node:
    problem, typed = work.paper.problems[index], work.typed(index)
    is_finished, prompt = work.is_finished(index), f"assignment-prompt-{index}"
    if problem.options:
        return h.div(role="radiogroup", aria_labelledby=prompt)[
            [
                h.label(".tick")[
                    h.input(
                        type="radio",
                        name=f"assignment.answer:{index}:0",
                        value=option.key,
                        checked=(option.key,) == typed,
                        disabled=is_finished,
                    ),
                    h.span[option.text],
                ]
                for option in problem.options
            ]
        ]
    return [
        text_field(
            f"assignment.answer:{index}:{place}",
            blank.label,
            typed[place],
            class_="number",
            maxlength=100,
            readonly=is_finished,
            data_keys=f"assignment.check:{index} Enter",
            aria_describedby=prompt,
        )
        for place, blank in enumerate(problem.blanks)
    ]


def _feedback(work: StudentWork, index: int) -> h.Element:
    problem, entry = work.paper.problems[index], work.progress[index]
    said: h.Node = None
    tone = ""
    if index in work.refusals and not work.is_finished(index):
        said, tone = work.refusals[index], "unsure"
    elif entry.draft:
        said = any(entry.draft) and "Not checked yet."
    elif entry.answer:
        verdict = mark(problem, entry.answer)
        tone = "right" if verdict.is_right else "wrong"
        said = [h.b["✓ Correct." if verdict.is_right else "✗ Not right."], " ", verdict.hint]
        if index in work.repeated and not work.is_finished(index):
            said = [said, " This answer has used one attempt. Change it to try again."]
    return h.p(
        id=feedback_id(index), class_=["feedback", tone], tabindex=-1, data_announce=bool(tone)
    )[said]


def _held_back(what: str, questions: list[int]) -> h.Node:
    numbers = listing([str(index + 1) for index in questions], len(questions))
    named, them = (
        (f"questions {numbers}", "them") if questions[1:] else (f"question {numbers}", "it")
    )
    return note(f"{what} could give away {named}. It appears once you have finished {them}.")


def _solution(page: Page, work: StudentWork, index: int) -> h.Node:
    def build() -> h.Node:
        from olslab.app.widgets.work import work as show_steps
        from olslab.assignments import solutions

        paper, questions, name = work.paper, work.assignment.questions, f"assignment.work:{index}"
        problem, question = paper.problems[index], questions[index]
        still_open = [at for at in range(len(questions)) if not work.is_finished(at)]
        by_answer = [at for at in still_open if solutions.answer_reveals(question, questions[at])]
        by_work = [
            at for at in still_open if solutions.work_reveals(paper.fit, question, questions[at])
        ]
        if by_answer:
            return _held_back("This", by_work)
        answer = h.p[h.b["Answer: "], solutions.right_answer(problem)]
        if by_work:
            return answer, _held_back("The work", by_work)

        def steps() -> list[WorkedStep]:
            return page.derived(solutions.solution, paper.variant, question, problem)

        if problem.options and not any(step.equations for step in steps()):
            return answer, [h.p[step.text] for step in steps()]
        return answer, show_steps(page, name, steps)

    title, shown = "The answer and the work", not work.is_right(index)
    return disclosure(page, f"assignment.{index}", title, build, shown=shown)


def question_item(page: Page, work: StudentWork, index: int) -> h.Element:
    problem, entry = work.paper.problems[index], work.progress[index]
    is_finished = work.is_finished(index)
    left = problem.attempts(work.assignment.attempts) - entry.tries
    facts = [points_text(work.assignment.questions[index].points)]
    if not is_finished:
        facts.append(f"{count(left, 'attempt')} left")
        if digits := max((blank.digits for blank in problem.blanks if blank.scale), default=0):
            facts.append(f"give at least {digits} significant digits")
    elif not work.is_right(index):
        facts.append("no attempts left")
    check = button(f"assignment.check:{index}", "Check", aria_label=f"Check question {index + 1}")
    return h.li(id=f"assignment-question-{index}")[
        h.p(".prompt", id=f"assignment-prompt-{index}")[problem.prompt],
        h.p(".note")[" · ".join(facts)],
        _figure(page, problem, index),
        h.div(class_=["controls", {"stacked": bool(problem.options)}])[
            _fields(work, index), not is_finished and check
        ],
        stale_question(work, f"assignment.check:{index}"),
        _feedback(work, index),
        is_finished and _solution(page, work, index),
    ]
