"""What the application needs of a browser, and the events that come back from it.

No request waits. Whatever takes time answers later with an event, so the rest of the application
is plain Python that runs, and is tested, without a browser.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}


class Event(NamedTuple):
    """Something that happened to the control called `name`."""

    name: str
    value: str = ""
    kind: str = "change"
    """"input" while typing or sliding, "change", "click", "key", "paste", or for a drag on a plot
    "down", "move" and "up". An answer from the browser is a "reply", or "failed" with a message."""
    source: str = ""
    """For a key or paste, the name of the control that had focus; on a plot, the plot's name."""
    x: float = 0.0
    y: float = 0.0
    """On a plot, where, in the units of its axes."""
    row: int | None = None
    """On a plot, the table row whose point is under the pointer."""
    payload: Any = None

    @property
    def argument(self) -> str:
        """What follows the colon in a name such as "model.predictor:Girth"."""
        return self.name.partition(":")[2]

    @property
    def nudge(self) -> tuple[float, float]:
        """The shares of a plot's width and height by which an arrow key moves; 0 for other keys."""
        across, up = _ARROWS.get(self.value.removeprefix("Shift+"), (0, 0))
        size = 0.1 if self.value.startswith("Shift+") else 0.01
        return size * across, size * up


class Screen(NamedTuple):
    """What to show."""

    parts: list[str]
    """Elements as HTML. Each replaces the one with its id."""
    figures: dict[str, int]
    """By the plot's name, a number that changes with its figure; 0 to leave it to its sketch."""
    announcement: str = ""
    focus: str = ""
    """The id of the element to move focus to."""
    heavy: bool = False
    """Whether the next event may take long enough to need a sign of work."""


class Host(Protocol):
    def show(self, screen: Screen) -> None: ...

    def later(self, name: str, milliseconds: int) -> None:
        """Send the event `name` after a delay, in place of any such event still waiting."""

    def load(self, module: str) -> None:
        """Fetch what importing a module needs. Answers "loaded"."""

    def fetch(self, url: str, most_bytes: int) -> None:
        """Answers "open.download"."""

    def has_webgl(self) -> bool: ...

    def is_framed(self) -> bool: ...

    def prefers_still(self) -> bool:
        """Whether the reader has asked for reduced motion."""

    def address(self) -> str:
        """The page's own URL, without query or fragment; "" inside a SCORM package."""

    def style_sheet(self) -> str:
        """The page's own CSS: all of web/css."""

    def hold(self, content: bytes | memoryview) -> object:
        """Take a piece of a download out of Python's memory."""

    def download(self, file_name: str, pieces: Sequence[object], media_type: str) -> None:
        """Save a file that is made of what `hold` gave."""

    def copy(self, text: str, html: str) -> None:
        """Put text, and HTML unless it is empty, on the clipboard. Answers "copied"."""

    def image(self, reply: str, svg: str, way: str, width: int, height: int) -> None:
        """Make a "png" of so many pixels, or an "svg", from a figure on paper, adding any 3D scene.

        The reply's payload is the file. The way "copy" answers "copied" unless it fails.
        """

    def site_files(self, reply: str) -> None:
        """The reply's payload maps each path of the site to its bytes."""

    def store(
        self, work: str, summary: Mapping[str, object], head: bytes, body: list[bytes | memoryview]
    ) -> None:
        """Autosave. An empty `body` is the same as last time. Answers "work.stored"."""

    def restore(self, work: str) -> None:
        """Answers "work.restored" with the "restored" bytes, their "summary" and the "work" to
        save them under: a new one if another tab has used this."""

    def list_work(self) -> None:
        """Answers "work.stored" with every summary, and "full" or "blocked" after a failed write.

        No such answer comes if it would be the same as the last.
        """

    def forget(self, works: list[str]) -> None:
        """Delete these saved pieces of work. Answers "work.stored"."""

    def drop_address(self) -> None:
        """Take the query and the fragment off the page's URL."""

    def remembered_keys(self) -> list[str]: ...

    def remember(self, key: str, text: str) -> bool:
        """Keep a short text in this browser, or with "" remove it; false if that fails."""

    def recall(self, key: str) -> str: ...

    def lms(self, function: str, *arguments: str) -> str | None:
        """Call the SCORM 1.2 API; None if there is none."""

    def is_online(self) -> bool: ...

    def take_handover(self) -> str:
        """The answers that the frame which opened this tab sent with it, once."""

    def hand_back(self, text: str) -> None:
        """Send answers to the frame that opened this tab, as "answers_changed"."""

    def report_fault(self, error: Exception) -> None:
        """Log a fault of our own."""
