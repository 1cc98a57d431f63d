"""Assignments for tests, their answers as a student would type them, and a strict little LMS."""

import html
import re

from harness.headless import App, MemoryHost
from olslab.app.model.assigning import assignment_state
from olslab.app.sharing.links import to_fragment
from olslab.app.views.assignment.signing_in import open_assignment
from olslab.assignments.bank import BANK, terms_for
from olslab.assignments.building import make_assignment, make_source, usual_size
from olslab.assignments.definition import OWN, Question
from olslab.assignments.formats import stored
from olslab.assignments.questions.own import read_own
from olslab.data.examples import load_example
from olslab.stats.linear_model import lm


def assignment_on(
    data="trees", formula="Volume ~ Girth", weights=None, simulated=False, kinds=BANK, **options
):
    """With every question of `kinds` that the model allows, about its first coefficient."""
    fit = lm(formula, load_example(data) if isinstance(data, str) else data, weights)
    source = make_source(fit, options.pop("size", usual_size(fit, simulated)), simulated)
    questions = [Question(kind, 1, terms[0]) for kind in kinds if (terms := terms_for(kind, fit))]
    questions += [Question(OWN, own=each) for each in read_own(options.pop("own", ""))]
    return make_assignment(source, questions, options.pop("title", "Homework"), **options)


def right_texts(problem):
    if problem.options:
        return (problem.right_option.key,)
    return tuple(f"{blank.value:.{blank.digits}g}" for blank in problem.blanks)


def link_to(assignment):
    """The fragment that opens it."""
    return to_fragment(assignment_state(stored.dump(assignment)))


def area(app, name):
    found = re.search(rf'<textarea[^>]*name="{name}"[^>]*>\n([^<]*)', app.host.html)
    return html.unescape(found[1])


def student(fragment, identifier, remembered=None):
    return sign_in(App(fragment, MemoryHost(remembered=remembered)), identifier)


def sign_in(app, identifier):
    return app.send("assignment.identifier", identifier).send("assignment.start")


def work_of(app):
    return open_assignment(app.session).work


def answer(app, index, *texts):
    for place, text in enumerate(texts or right_texts(work_of(app).paper.problems[index])):
        app.send(f"assignment.answer:{index}:{place}", text, "input")
    return app.send(f"assignment.check:{index}")


class StrictLms:
    """One learner's SCORM 1.2 record. Only what is committed outlasts a launch."""

    def __init__(self, student):
        self.committed = {"cmi.core.student_id": student}
        self.is_refusing = False
        self.pending = None

    def __call__(self, function, element="", value=""):
        if function == "LMSInitialize":
            self.pending = dict(self.committed)
        elif function == "LMSGetLastError":
            return "301" if self.pending is None else "0"
        elif function == "LMSGetValue":
            return (self.pending or {}).get(element, "")
        elif self.pending is None or (self.is_refusing and function != "LMSSetValue"):
            return "false"
        elif function == "LMSSetValue":
            assert isinstance(value, str) and len(value) <= 4096
            self.pending[element] = value
        else:
            self.committed = dict(self.pending)
            self.pending = None if function == "LMSFinish" else self.pending
        return "true"
