"""What the student is told of where their answers are, and how to hand them in."""

import htpy as h

from olslab.app.loop.page import Page
from olslab.app.model.assigning import assignment_state
from olslab.app.sharing.links import to_fragment
from olslab.app.views.assignment.course_record import CourseRecord
from olslab.app.views.assignment.handover import WINDOW_PREFIX, write_handover
from olslab.app.views.assignment.questions import points_text
from olslab.app.views.assignment.signing_in import OpenAssignment
from olslab.app.views.assignment.stale_page import stale_question
from olslab.app.views.assignment.student_work import StudentWork
from olslab.app.widgets.controls import button, caution, controls, note, text_area
from olslab.assignments import progress
from olslab.assignments.formats.codes import write_code
from olslab.data.wording import listing
from olslab.explain.style.numbers import number


def submission_code(work: StudentWork) -> str:
    return write_code(work.assignment, work.paper.identifier, work.progress)


def is_in_foreign_frame(page: Page, opened: OpenAssignment) -> bool:
    """Safari takes what is saved in another site's frame, and forgets it on quitting."""
    host = page.session.host
    return host.is_framed() and bool(host.address()) and not opened.is_preview


def _fragment(assignment: str) -> str:
    return to_fragment(assignment_state(assignment))


def new_tab_offer(page: Page, opened: OpenAssignment) -> h.Node:
    if not is_in_foreign_frame(page, opened):
        return None
    fragment = page.derived(_fragment, opened.text)
    work = opened.work
    target = WINDOW_PREFIX + write_handover(work) if work else "_blank"
    link = h.a(href=f"{page.session.host.address()}#{fragment}", target=target)["Open in a new tab"]
    return caution(
        [
            "Inside a course page, some browsers forget your answers when they close. ",
            link,
            " to take them with you, or copy the submission code before you leave."
            if work
            else " to work where they are kept.",
        ]
    )


def _course_trouble(work: StudentWork, course: CourseRecord) -> h.Node:
    if course.connection.has_failed:
        kept = (
            "This browser keeps them, and sends them when you next open the assignment."
            if work.is_in_browser
            else "They are kept only until you close this page."
        )
        return [
            h.span[
                f"The course site did not save your answers. {kept} You can also hand in the "
                "submission code below."
            ],
            button("assignment.save", "Try again"),
        ]
    if not course.connection.is_for_credit:
        return h.span["The course site opened this for review only, and may not record answers."]
    return None


def trouble(opened: OpenAssignment, work: StudentWork) -> h.Node:
    """Why answers are not where the student would take them to be."""
    said: h.Node = None
    if work.course:
        said = _course_trouble(work, work.course)
    elif opened.connection:
        learner = opened.connection.learner
        said = [
            h.span[
                f"The course site is answering again, but knows you as {learner}, who has other "
                "data. These answers cannot go to its gradebook: hand in the submission code below."
            ],
            button("assignment.leave", f"Work as {learner}"),
        ]
    elif opened.lms_is_missing:
        said = [
            h.span[
                "The course site is not answering, so it does not have these answers. If that "
                "lasts, hand in the submission code below."
            ],
            button("assignment.reconnect", "Try again"),
        ]
    elif not work.is_in_browser:
        said = h.span[
            "This browser cannot save your answers. Copy the submission code below before you "
            "leave: pasting it in place of your identifier brings them back."
        ]
    return said and h.p("#assignment-trouble.message.wrong", role="alert")[said]


def earlier_work(work: StudentWork) -> h.Node:
    """A mark in the LMS, or answers in this browser, that the page is not showing."""
    if (course := work.course) is None:
        return None
    said = []
    if course.keeps_earlier_mark(work.progress):
        percent = course.connection.found.percent
        mark = "an earlier result" if percent is None else f"a score of {number(percent, 5)}%"
        said.append(
            caution(
                f"Your course has {mark} for this activity, but no answers to this version of it. "
                "That stands until you check an answer here. Your score here then replaces it."
            )
        )
    aside = course.set_aside()
    if aside and progress.combined(work.paper, work.progress, aside) != work.progress:
        points = sum(progress.points_earned(work.assignment, work.paper, aside))
        text = (
            f"This browser has earlier answers of yours, worth {points_text(points)}, that the "
            "course site does not. If this is meant to be a new attempt, leave them. If they were "
            "lost: "
        )
        said.append(caution([text, button("assignment.recover", "Bring them back", style="quiet")]))
    return said


def _course_part(work: StudentWork, course: CourseRecord) -> h.Node:
    connection = course.connection
    if course.keeps_earlier_mark(work.progress):
        return None
    if connection.is_finished and not connection.has_failed:
        return h.p("#assignment-finished", tabindex=-1)[
            "Finished and sent to your course. You can close this page."
            if work.is_complete
            else "Sent to your course. Close this page, and open it from your course to carry on."
        ]
    return controls(button("assignment.finish", "Save and finish", style="primary"))


def _removal(page: Page, opened: OpenAssignment, work: StudentWork) -> h.Node:
    if not opened.is_removing:
        label = "Remove my answers from this computer"
        return h.p[
            button("assignment.ask_to_remove", label, "1", style="quiet", id="assignment-remove")
        ]
    return h.div("#assignment-removal", role="group", aria_label="Remove answers", tabindex=-1)[
        caution(
            [
                "Remove the answers of ",
                h.b[work.paper.identifier],
                f" to “{work.assignment.title}” from this browser? Copy the code first: only it "
                "can bring them back. Wrong attempts stay used.",
                (bool(opened.handed_over) or is_in_foreign_frame(page, opened))
                and " The course page and a tab of its own each keep a copy: if you worked in "
                "both, remove them in both.",
            ]
        ),
        controls(
            button("assignment.ask_to_remove", "Keep them"),
            button("assignment.remove", "Remove them"),
        ),
    ]


def score_section(page: Page, opened: OpenAssignment, work: StudentWork) -> h.Element:
    score = f"Score: {number(work.score, 6)} of {points_text(work.assignment.points)}"
    unchecked = [str(at) for at, entry in enumerate(work.progress, 1) if any(entry.draft)]
    course = work.course
    return h.section("#assignment-score")[
        h.h3[score],
        bool(unchecked)
        and caution(f"Only checked answers count. Press Check on question {listing(unchecked)}."),
        course is not None and _course_part(work, course),
        stale_question(work, "assignment.finish"),
        text_area(
            "assignment.code", "Submission code", submission_code(work), rows=3, readonly=True
        ),
        controls(button("assignment.copy", "Copy the code", style="" if course else "primary")),
        note(
            "Each checked answer is sent to your course, but a course site cannot confirm that it "
            "arrived. If your grade there is wrong, open the assignment again in this browser, or "
            "hand in this code."
            if course
            else "Hand this code in when you have finished. It changes each time you check."
        ),
        not (course or opened.is_preview) and _removal(page, opened, work),
    ]
