"""Asking before a page that may be stale writes to the LMS, where there may be newer work."""

import htpy as h

from olslab.app.browser.host import Event
from olslab.app.loop.session import Action, Session
from olslab.app.views.assignment.signing_in import open_assignment
from olslab.app.views.assignment.student_work import StudentWork
from olslab.app.widgets.controls import button, caution, controls

_ID = "assignment-stale"
_CONFIRMED = "confirmed"


def asking_if_stale(action: Action) -> Action:
    """`action`, which waits for an answer to `stale_question` if the page may be stale."""

    def guarded(session: Session, event: Event) -> None:
        opened = open_assignment(session)
        if opened and (work := opened.work) and work.course:
            staleness = work.course.connection.staleness
            if staleness.is_possible and event.value != _CONFIRMED:
                work.held_up, session.focus = event.name, _ID
                return
            staleness.trust()
            work.held_up = ""
        action(session, event)

    return guarded


def stale_question(work: StudentWork, *buttons: str) -> h.Node:
    """The question, if one of the `buttons` beside which it goes is waiting for its answer."""
    if work.held_up not in buttons:
        return None
    kept = (
        "What you have typed here is kept."
        if work.is_in_browser
        else "Copy the submission code first: this browser cannot keep your answers."
    )
    return h.div(id=_ID, role="group", aria_label="Have you worked elsewhere?", tabindex=-1)[
        caution(
            [
                h.b["Have you worked on this assignment elsewhere since you opened this page?"],
                " This page has been idle for a while, so it cannot tell. If you have, or if the "
                "assignment was reset, close this page and open it again from your course. "
                f"Otherwise it would save older answers over your newer ones. {kept}",
            ]
        ),
        controls(button(work.held_up, "No, carry on here", _CONFIRMED)),
    ]
