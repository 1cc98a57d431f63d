"""Everything that a page is drawn from. Only a `Session` has the means to change it."""

from typing import NamedTuple, TypeVar, cast

from olslab.app.browser.host import Host
from olslab.app.loop.memo import Memo
from olslab.app.loop.tasks import Task
from olslab.app.model.analysis import Analyses
from olslab.app.model.history import History
from olslab.app.model.state import State, example_state
from olslab.app.storage.autosave import Autosave

Record = TypeVar("Record")


class Aside(NamedTuple):
    """An instructor's work, while they preview an assignment as a student."""

    state: State
    history: History
    records: dict[type, object]
    previewed: str
    """The `work` of the state that took its place, to tell that from a link opened meanwhile."""


class Context:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.state = example_state()
        self.history = History()
        self.analyses = Analyses()
        self.memo = Memo()
        self.autosave = Autosave(host)
        self.task: Task | None = None
        self.dialog = ""
        self.fields: dict[str, str] = {}
        """The text of the open dialog's controls. It is not saved."""
        self.records: dict[type, object] = {}
        """By its class, what each view holds between events without saving it."""
        self.aside: Aside | None = None
        self.package = ""
        """In a SCORM package that has no assignment, the fragment of its analysis."""
        self.message = ""
        """Why the last thing that the user tried did not happen."""
        self.news = ""
        """What just happened, where the page would not otherwise show it."""
        self.is_open = False
        """False until the data that the address asks for is there, or has failed to come."""

    def transient(self, kind: type[Record]) -> Record:
        """A view's record. Until an action keeps one, its fields have their defaults."""
        return cast(Record, self.records[kind]) if kind in self.records else kind()

    def begin(self, task: Task) -> None:
        """Work for a slice at once, and go on between frames if that is not enough."""
        self.task = None
        if not task.advance():
            self.postpone(task)

    def postpone(self, task: Task) -> None:
        self.task = task
        self.host.later("step", 0)
