"""A long drawing is made in instalments, with frames, progress and Cancel between them.

One that runs out of time stops, and the page stays as it was. What it has derived is remembered, so
the next attempt soon gets as far, and goes on. A view need know nothing of this.
"""

import time
from math import nan
from typing import Any

from olslab.app.loop.tasks import Task
from olslab.app.model.state import State
from olslab.jobs import Job

INSTALMENT_SECONDS = 0.1


class Holdup(Task):
    """Work that a drawing cannot go on without."""

    def __init__(self, label: str, job: Job[Any], key: object) -> None:
        super().__init__(label, job, lambda _: None, key)
        self.holds_page = True
        self.cancelled_in: State | None = None
        """The state whose drawing the user chose not to wait for."""


class Unfinished(BaseException):
    """Stops a drawing until `task` is done. It is no error, so nothing on the way may catch it."""

    def __init__(self, task: Task) -> None:
        self.task = task


def _nothing() -> Job[None]:
    yield from ()


class Allowance:
    """The time that an instalment has left. The results that a drawing asks for are counted."""

    def __init__(self) -> None:
        self._asked = self._reached = 0
        self._deadline = 0.0

    def renew(self, *, goes_on: bool) -> None:
        """Start the clock, for a new drawing or for one that `goes_on`."""
        self._deadline = time.perf_counter() + INSTALMENT_SECONDS
        self._asked, self._reached = 0, self._reached if goes_on else 0

    def ask(self, *, may_stop: bool) -> None:
        """Stop if time is up. Each instalment gets further than the last, so a drawing ends."""
        self._asked += 1
        if may_stop and self._asked > self._reached and time.perf_counter() > self._deadline:
            self._reached = self._asked
            pause = Holdup("Drawing", _nothing(), self)
            pause.fraction = nan
            raise Unfinished(pause)
