"""Assignment: a student's questions on their own data, marked as they answer."""

from dataclasses import replace

import htpy as h

from olslab.app.browser.host import Event
from olslab.app.loop.page import Page
from olslab.app.loop.session import Action, Session
from olslab.app.model.state import State
from olslab.app.settings.errors import ERRORS
from olslab.app.settings.views.assignment import IDENTIFIER
from olslab.app.views.assignment import handing_in, signing_in
from olslab.app.views.assignment.questions import feedback_id, question_item
from olslab.app.views.assignment.signing_in import OpenAssignment, model_of, open_assignment
from olslab.app.views.assignment.signing_in import prepare as prepare
from olslab.app.views.assignment.stale_page import asking_if_stale, stale_question
from olslab.app.views.assignment.student_work import StudentWork
from olslab.app.widgets.controls import button, caution, control, controls, note
from olslab.app.widgets.outputs import download, file_name
from olslab.assignments.questions.wording import about_the_fit
from olslab.data.write import write_csv
from olslab.errors import ReadError
from olslab.jobs import finish

_NO_LMS = (
    "The course site (LMS) is not answering. Close this page and open the assignment from your "
    "course again. If that fails, start below with your user name there, and hand in the "
    "submission code."
)


def _sign_in(page: Page, opened: OpenAssignment) -> h.Node:
    field = control(page, IDENTIFIER, data_keys="assignment.start Enter")
    return [
        opened.lms_is_missing
        and [caution(_NO_LMS), controls(button("assignment.reconnect", "Try again"))],
        controls(field, button("assignment.start", "Start", style="primary")),
        note(
            "Type it as it is on the class list: it decides which data you get. "
            + (
                "To carry on from an earlier visit, paste your submission code instead."
                if handing_in.is_in_foreign_frame(page, opened)
                else "If this browser still has your answers, the same identifier brings them "
                "back. To carry on from another computer, paste your submission code instead."
            )
        ),
        handing_in.new_tab_offer(page, opened),
    ]


def _about(page: Page, work: StudentWork) -> h.Node:
    source, state = work.assignment.source, page.state
    uses_all_rows = not (state.data.excluded or state.data.keep)
    is_own_fit = state.model == model_of(source) and uses_all_rows and page.errors == "classical"
    return [
        h.p[
            "For ",
            h.b[work.paper.identifier],
            ". ",
            not work.course and button("assignment.leave", "Change student", style="quiet"),
        ],
        h.p[
            about_the_fit(work.paper.fit),
            " ",
            button("assignment.data", "Download your data (CSV)", style="quiet"),
        ],
        not is_own_fit
        and caution(
            [
                "The other tabs now show a different fit from the one that you are asked about. ",
                button("assignment.restore", "Go back to it", style="quiet"),
            ]
        ),
    ]


def render(page: Page) -> h.Node:
    opened = open_assignment(page.session)
    if opened is None:
        raise ReadError("To answer the questions, open the assignment from your course's link.")
    assignment, work = opened.assignment, opened.work
    body = _sign_in(page, opened)
    if work:
        items = [question_item(page, work, at) for at in range(len(work.progress))]
        body = [
            _about(page, work),
            handing_in.new_tab_offer(page, opened),
            handing_in.earlier_work(work),
            handing_in.trouble(opened, work),
            stale_question(work, "assignment.save", "assignment.recover"),
            h.ol(".questions")[items],
            handing_in.score_section(page, opened, work),
            assignment.credit and note(assignment.credit),
        ]
    return h.div(".assignment")[
        opened.is_preview and caution("This is a preview. Nothing done here is saved."),
        h.h3("#assignment-title", tabindex=-1)[assignment.title],
        assignment.story and h.p(".instructions")[assignment.story],
        assignment.instructions and h.p(".instructions")[assignment.instructions],
        body,
    ]


def _work(session: Session) -> StudentWork:
    opened = open_assignment(session)
    if opened is None or opened.work is None:
        raise ReadError("Type your identifier first.")
    return opened.work


def _answer(session: Session, event: Event) -> None:
    index, field = map(int, event.argument.split(":"))
    _work(session).enter(index, field, event.value)


def _check(session: Session, event: Event) -> None:
    work, index = _work(session), int(event.argument)
    work.check(index)
    signing_in.after_checking(session)
    if work.is_finished(index):
        session.focus = feedback_id(index)


def _save(session: Session, event: Event) -> None:
    """Try the LMS again or, for "assignment.finish", also end its session."""
    work, is_finishing = _work(session), event.name == "assignment.finish"
    if work.course is None:
        return
    connection = work.course.connection
    if connection.has_failed or not connection.is_finished:
        work.catch_up()
        work.save(finish=is_finishing)
    if connection.has_failed:
        session.announcement = "The course site did not save your answers."
    elif is_finishing:
        session.focus = "assignment-finished"
    else:
        session.announcement = "Sent."


def _recover(session: Session, event: Event) -> None:
    work = _work(session)
    if work.course and (aside := work.course.set_aside()):
        work.take_up(aside)
        work.course.forget_set_aside()
        session.news = "Your earlier answers are back."


def _data(session: Session, event: Event) -> None:
    work = _work(session)
    name = file_name(f"{work.paper.identifier} {work.assignment.title} data", "csv")
    download(session, name, finish(write_csv(work.paper.fit.design.table)).decode(), "text/csv")


def _restore(session: Session, event: Event) -> State:
    state = session.state.with_value(ERRORS, "classical")
    model = model_of(_work(session).assignment.source)
    return replace(state, model=model, data=replace(state.data, excluded=frozenset(), keep=""))


def _copy(session: Session, event: Event) -> None:
    work = _work(session)
    work.catch_up()
    session.host.copy(handing_in.submission_code(work), "")


ACTIONS: dict[str, Action] = {
    **signing_in.ACTIONS,
    "assignment.answer": _answer,
    "assignment.check": asking_if_stale(_check),
    "assignment.save": asking_if_stale(_save),
    "assignment.finish": asking_if_stale(_save),
    "assignment.recover": asking_if_stale(_recover),
    "assignment.data": _data,
    "assignment.restore": _restore,
    "assignment.copy": _copy,
}
