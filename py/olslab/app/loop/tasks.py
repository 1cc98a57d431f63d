"""Runs one long job at a time, a slice between frames."""

import time
from collections.abc import Callable
from typing import Any

from olslab.jobs import Job

SLICE_SECONDS = 0.06


class Task:
    def __init__(
        self,
        label: str,
        job: Job[Any],
        done: Callable[[Any], None],
        key: object = None,
        *,
        writes_file: bool = False,
    ) -> None:
        self.label = label
        self.key = key
        """What a view wants computed; None for a task that the user started."""
        self.writes_file = writes_file
        self.fraction = 0.0
        """The share that is done; NaN where that is not known."""
        self.holds_page = False
        """Whether the page on show is of an earlier state, until this is done."""
        self.cancelled = False
        self._job = job
        self._done = done

    def advance(self) -> bool:
        """Work for a slice. When the job ends, hand over its result and return True."""
        deadline = time.perf_counter() + SLICE_SECONDS
        try:
            while time.perf_counter() < deadline:
                self.fraction = next(self._job)
        except StopIteration as end:
            result = end.value
        else:
            return False
        self._done(result)
        return True
