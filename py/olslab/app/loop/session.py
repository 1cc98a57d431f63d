"""One open page, as its actions see it."""

from collections.abc import Callable
from typing import TypeVar

from olslab.app.browser.host import Event, Host
from olslab.app.loop.context import Aside, Context
from olslab.app.loop.instalments import Holdup
from olslab.app.loop.page import Page
from olslab.app.loop.tasks import Task
from olslab.app.model.analysis import Analysis
from olslab.app.model.history import History
from olslab.app.model.state import State
from olslab.app.settings.dialogs import ABOUT
from olslab.app.settings.kinds import Setting
from olslab.errors import OlsLabError
from olslab.jobs import Job

T = TypeVar("T")


class Lasting:
    """A transient record that is about the visit, and so outlasts the work on the page."""


class Session(Context):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.announcement = ""
        self.focus = ""
        self.loaded = {"olslab.app.views.fit"}
        self.gesture = ""
        self.page = Page(self)
        """The latest drawing, from which an action reads the controls and the fit."""

    def commit(self, state: State, *, undoable: bool = False, gesture: str = "") -> None:
        """Make `state` current. A change of data or model is always a step that can be undone.

        Consecutive changes in the same `gesture`, such as typing or one drag, are one step.
        """
        before = self.state
        old, new = before.data.table, state.data.table
        if new is not old and (gone := set(old.names) - set(new.names)):
            state = state.forgetting(gone)
        if undoable or state.data is not before.data or state.model != before.model:
            if self.is_open and not (gesture and gesture == self.gesture):
                self.history.record(before, state)
            self.gesture = gesture
        self.state = state

    def run(
        self,
        label: str,
        job: Job[T],
        done: Callable[[T], State | None],
        *,
        opens_data: bool = False,
    ) -> None:
        """Do long work with progress and Cancel, then commit what `done` makes of its result.

        It is refused while work that the user started runs. Work that `opens_data` takes the place
        of any that is about the data on the page, but never of a file being written.
        """

        def finish(result: T) -> None:
            if state := done(result):
                self.commit(state)

        if opens_data:
            self.drop_task()
        self._begin_alone(Task(label, job, finish))

    def write_file(self, label: str, job: Job[T], done: Callable[[T], None]) -> None:
        """`run` for a download. Nothing but Cancel keeps the file from the user."""
        self._begin_alone(Task(label, job, done, writes_file=True))

    def _begin_alone(self, task: Task) -> None:
        if self.task is not None and self.task.key is None:
            raise OlsLabError(f"{self.task.label} has not finished. Wait for it, or cancel it.")
        self.begin(task)

    def drop_task(self) -> None:
        """Give up the long work under way, unless it is writing a file."""
        if self.task is not None and not self.task.writes_file:
            self.task = None

    def cancel(self, task: Task) -> None:
        """Stop work that a drawing asked for, so that the next does not start it again."""
        if isinstance(task.key, Analysis):
            task.key.cancel()
            self.task = None
            return
        self.task, task.cancelled = task, True
        if isinstance(task, Holdup):
            task.cancelled_in = self.state

    @property
    def is_held(self) -> bool:
        """Whether the page on show is of an earlier state, while the next is being drawn."""
        return self.task is not None and self.task.holds_page and not self.task.cancelled

    def keep(self, record: object) -> None:
        """Replace the transient record of this class."""
        self.records[type(record)] = record

    def start_afresh(self, state: State) -> None:
        """Leave nothing of the work so far, on the screen or behind Undo."""
        self.state, self.history = state, History()
        self.drop_task()
        self.records = {kind: it for kind, it in self.records.items() if isinstance(it, Lasting)}
        self.show_dialog("")

    def set_aside(self, state: State) -> None:
        """Show `state` until `come_back`."""
        self.aside = Aside(self.state, self.history, self.records, state.data.work)
        self.start_afresh(state)

    def come_back(self) -> None:
        if aside := self.aside:
            self.start_afresh(aside.state)
            self.history, self.records, self.aside = aside.history, aside.records, None

    def show_dialog(self, name: str, about: str = "") -> None:
        """Open the dialog in `olslab.app.dialogs` called `name`, or with "" close the open one."""
        self.dialog, self.fields = name, {ABOUT.name: about}

    def fill(self, field: Setting[T], value: T) -> None:
        """Change a field of the open dialog."""
        self.fields[field.name] = field.write(value)


Action = Callable[[Session, Event], State | None]
