"""One student's answers to an assignment, as they are typed, checked and saved."""

from olslab.app.views.assignment.browser_copy import BrowserCopy
from olslab.app.views.assignment.course_record import CourseRecord
from olslab.assignments import progress
from olslab.assignments.definition import Assignment
from olslab.assignments.marking import mark, read_answer
from olslab.assignments.papers import Paper
from olslab.assignments.progress import Entry, Progress
from olslab.errors import ReadError


class StudentWork:
    """Answers are outside the page's state, so neither Undo nor an export can reach them.

    A preview has no `store`.
    """

    def __init__(
        self,
        assignment: Assignment,
        paper: Paper,
        store: BrowserCopy | CourseRecord | None,
        held: Progress,
    ) -> None:
        self.assignment = assignment
        self.paper = paper
        self.store = store
        self.course = store if isinstance(store, CourseRecord) else None
        self.progress = held
        self.refusals: dict[int, str] = {}
        """By question, why what was typed could not be checked."""
        self.repeated: set[int] = set()
        """The questions whose last answer has been sent for checking again."""
        self.is_in_browser = True
        """Whether the last try at saving there worked."""
        self.held_up = ""
        """The button whose press waits for the student to say that this page is not stale."""
        self._was_interrupted = False

    def catch_up(self) -> None:
        """Another tab may have used attempts since this one last looked."""
        if self.store:
            self.progress = self.store.catch_up(self.progress)

    def take_up(self, other: Progress) -> None:
        """Carry on from answers that were given elsewhere as well."""
        self.catch_up()
        self.progress = progress.combined(self.paper, self.progress, other)
        self.save()

    def is_finished(self, index: int) -> bool:
        problem, entry = self.paper.problems[index], self.progress[index]
        return progress.is_finished(self.assignment, problem, entry)

    def is_right(self, index: int) -> bool:
        return mark(self.paper.problems[index], self.progress[index].answer).is_right

    @property
    def is_complete(self) -> bool:
        return progress.is_complete(self.assignment, self.paper, self.progress)

    @property
    def is_begun(self) -> bool:
        return progress.is_begun(self.progress)

    @property
    def score(self) -> float:
        return sum(progress.points_earned(self.assignment, self.paper, self.progress))

    def typed(self, index: int) -> tuple[str, ...]:
        """What each of a question's fields holds."""
        entry, fields = self.progress[index], len(self.paper.problems[index].blanks) or 1
        return (*(entry.draft or entry.answer), "", "")[:fields]

    def _set(self, index: int, entry: Entry) -> None:
        self.progress = (*self.progress[:index], entry, *self.progress[index + 1 :])

    def note_use(self) -> None:
        if self.course:
            self.course.connection.staleness.note_use()

    def enter(self, index: int, field: int, text: str) -> None:
        self.note_use()
        self.catch_up()
        self.refusals.pop(index, None)
        self.repeated.discard(index)
        if not self.is_finished(index):
            draft = tuple(text if at == field else old for at, old in enumerate(self.typed(index)))
            entry = self.progress[index]
            self._set(index, entry._replace(draft=() if draft == entry.answer else draft))
            self.keep()

    def check(self, index: int) -> None:
        """Spend an attempt on what is typed, unless it is no answer or the same one again."""
        self.catch_up()
        if self.is_finished(index):
            return
        problem, entry = self.paper.problems[index], self.progress[index]
        try:
            answer = read_answer(problem, self.typed(index))
        except ReadError as error:
            self.refusals[index] = f"{error} No attempt was used."
            return
        if answer == entry.answer:
            self.repeated.add(index)
            self._set(index, entry._replace(draft=()))
            self.keep()
        else:
            self._set(index, Entry(entry.tries + 1, answer))
            self.save()

    def keep(self) -> None:
        """Save in this browser alone."""
        if self.store:
            self.is_in_browser = self.store.keep(self.progress)

    def save(self, *, finish: bool = False) -> None:
        """Save everywhere. The LMS's session ends if asked, or once every question is finished.

        After a failure it stays open, since not every LMS allows another.
        """
        self.keep()
        if course := self.course:
            course.send(self.progress)
            if (finish or self.is_complete) and not course.connection.has_failed:
                course.connection.finish()
            self.keep()

    def save_if_behind(self) -> None:
        if self.course and self.course.is_behind(self.progress):
            self.save()
        else:
            self.keep()

    def leave_course(self) -> None:
        """The page is closing."""
        if course := self.course:
            self._was_interrupted = not (course.connection.is_finished or self.is_complete)
            self.catch_up()
            if course.is_behind(self.progress):
                course.send(self.progress, is_closing=True)
            course.connection.finish()
            course.connection.staleness.note_leaving()
            self.keep()

    def return_to_course(self) -> None:
        """The page is shown again after Back, or the network has come back."""
        self.catch_up()
        if self._was_interrupted:
            self.note_use()
        if self.course and (self._was_interrupted or self.course.connection.has_failed):
            self.save()
        self._was_interrupted = False
