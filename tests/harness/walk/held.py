"""The random walk with every table taken for large, on a device so slow that drawings stop.

Its user does not wait, and goes on using the controls of the page that is still on show.
"""

from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from harness.walk.walker import Walk
from olslab.app.browser.host import Event
from olslab.app.loop import instalments, tasks
from olslab.app.model import state

_MOST_STEPS = 5_000


@contextmanager
def slow_and_large():
    """A slice is one step of a job, and an instalment has time for two new results."""
    with (
        patch.object(state, "LONG_CELLS", 0),
        patch.object(tasks, "time", SimpleNamespace(perf_counter=count(step=0.04).__next__)),
        patch.object(instalments, "time", SimpleNamespace(perf_counter=count(step=0.04).__next__)),
    ):
        yield


class HeldWalk(Walk):
    """Use it inside `slow_and_large`."""

    held_events = 0

    def step(self):
        if self.app.session.is_held and self.chance.random() < 0.75:
            self.held_events += 1
            self.chance.choice([self._use_a_control] * 8 + [self._undo, self._cancel])()
            return
        self._wait(_MOST_STEPS)
        assert not self.app.session.is_held, "the drawing does not end"
        self.check()
        self._choose()()
        self.look()

    def _undo(self):
        self.send("undo", kind="click")

    def _cancel(self):
        self.send("cancel", kind="click")

    def _deliver(self, name, value, kind, **more):
        self.app.host.replies.append(Event(name, value, kind, **more))
        self._wait(0)
        while (task := self.app.session.task) and task.key is None:
            self._wait(1)
        self._wait(self.chance.randrange(2))
        self.look()

    def _wait(self, steps):
        host = self.app.host
        for left in range(steps, -1, -1):
            while host.replies:
                self.app.application.handle(host.replies.popleft())
                host.ring("work.save")
            if not (left and "step" in host.timers):
                return
            host.ring("step")
