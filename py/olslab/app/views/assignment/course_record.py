"""Answers kept in an LMS, with a copy in this browser in case they never arrive there.

Each of the LMS's attempts gets a name, which is stored in both places. At a launch, the same name
means that the two belong together. Another name, or none, means a reset or a loss, and what the
copy knows of its `Delivery` tells which. An earlier name means that a stale page wrote over it.
"""

import os
import re
from contextlib import suppress
from time import time
from typing import Literal, NamedTuple, cast

from olslab.app.sharing.lms import FILLER, LONGEST_SUSPEND_DATA, Connection, Record
from olslab.assignments import progress
from olslab.assignments.definition import Assignment
from olslab.assignments.papers import Paper
from olslab.assignments.progress import Progress
from olslab.errors import ReadError

VERSION = "2"
_COPY = re.compile(rf"{VERSION}/(\w*)/(none|claimed|seen)/([01]);(.*)")

Delivery = Literal["none", "claimed", "seen"]
"""Of an attempt: the LMS has taken nothing; has said that it has; has shown it at a launch."""


class _Copy(NamedTuple):
    attempt: str
    delivery: Delivery
    has_failed: bool
    progress: Progress


def _new_attempt() -> str:
    """A name that sorts after those of earlier attempts, as far as computers' clocks agree."""
    return f"{round(time() * 1e6):014x}{os.urandom(2).hex()}"


def _read_suspend_data(text: str) -> tuple[str, list[str]]:
    """The attempt's name, and the progress on each version of the package, the latest first."""
    if not text.startswith(f"{VERSION}/"):
        # Version 1 is one text of progress, in an attempt with no name.
        return "", [part for part in text.split(FILLER) if part]
    head, *parts = text.split(FILLER)
    return head.removeprefix(f"{VERSION}/"), [part for part in parts if part]


def _suspend_data(attempt: str, parts: list[str]) -> str:
    """With as many of the parts as fit. The first always does."""
    text = f"{VERSION}/{attempt}"
    for part in parts:
        if len(text + FILLER + part + FILLER) <= LONGEST_SUSPEND_DATA:
            text += FILLER + part
    return text


class CourseRecord:
    def __init__(self, connection: Connection, assignment: Assignment, paper: Paper) -> None:
        self.connection = connection
        self._host, self._assignment, self._paper = connection.host, assignment, paper
        # To an LMS, identifiers that differ only in case are two people.
        owner = progress.owner(assignment, connection.learner.encode().hex())
        self._key, self._aside_key = f"answers:lms:{owner}", f"answers:aside:{owner}"
        self._attempt, parts = _read_suspend_data(connection.found.saved)
        loaded = {part: self._load(part) for part in parts}
        self._other_versions = [part for part in parts if loaded[part] is None]
        in_lms = next(filter(None, loaded.values()), progress.untouched(assignment))
        self._delivery: Delivery = "none"
        self._last_sent = connection.found
        self.was_reset = False
        self.at_launch = self._reconcile(in_lms)
        connection.has_failed &= not self.keeps_earlier_mark(self.at_launch)

    def _load(self, text: str) -> Progress | None:
        with suppress(ReadError):
            return progress.load(self._assignment, self._paper.identifier, text) if text else None
        return None

    def _dump(self, held: Progress) -> str:
        return progress.dump(self._assignment, self._paper.identifier, held)

    def _recall(self) -> _Copy | None:
        text = self._host.recall(self._key)
        if (match := _COPY.fullmatch(text)) and (held := self._load(match[4])):
            return _Copy(match[1], cast(Delivery, match[2]), match[3] == "1", held)
        # Version 1 kept a copy only of what the LMS had not taken.
        return _Copy(self._attempt, "none", True, held) if (held := self._load(text)) else None

    def _reconcile(self, in_lms: Progress) -> Progress:
        connection, copy = self.connection, self._recall()
        found = connection.found
        if found.saved:
            # A player that outlives our frame shows its own memory, not the server's.
            self._delivery = "claimed" if connection.is_first_launch else "seen"
        else:
            # Some systems drop the suspend data of finished work, and keep its mark.
            goes_on = copy and copy.attempt and (copy.delivery == "none" or found.is_complete)
            self._attempt = copy.attempt if copy and goes_on else _new_attempt()
        if copy is None:
            return in_lms
        if copy.attempt == self._attempt or copy.delivery == "none":
            connection.has_failed = copy.has_failed
            return progress.combined(self._paper, copy.progress, in_lms)
        if progress.is_begun(copy.progress):
            self.was_reset = copy.delivery == "seen" and self._attempt > copy.attempt
            self._set_aside(None if self.was_reset else copy.progress)
        return in_lms

    def _set_aside(self, held: Progress | None) -> None:
        if held and (earlier := self.set_aside()):
            held = progress.combined(self._paper, held, earlier)
        self._host.remember(self._aside_key, self._dump(held) if held else "")

    def set_aside(self) -> Progress | None:
        """Answers that the LMS took and does not show: only the student can know why."""
        return self._load(self._host.recall(self._aside_key))

    def forget_set_aside(self) -> None:
        self._set_aside(None)

    def catch_up(self, held: Progress) -> Progress:
        """`held`, with what another tab has checked meanwhile. A later launch's attempt wins."""
        copy = self._recall()
        if copy is None:
            return held
        if copy.attempt != self._attempt:
            self._attempt, self._delivery = copy.attempt, copy.delivery
            return copy.progress
        if copy.delivery == "seen":
            self._delivery = "seen"
        return progress.combined(self._paper, held, copy.progress)

    def keep(self, held: Progress) -> bool:
        head = f"{VERSION}/{self._attempt}/{self._delivery}/{self.connection.has_failed:d}"
        return self._host.remember(self._key, f"{head};{self._dump(held)}")

    def keeps_earlier_mark(self, held: Progress) -> bool:
        """Whether the LMS has other work than this, which stands until an answer is checked."""
        found = self.connection.found
        is_marked = found.is_complete or found.percent is not None
        return is_marked and not progress.is_begun(held)

    def _record(self, held: Progress) -> Record:
        assignment, paper = self._assignment, self._paper
        share = sum(progress.points_earned(assignment, paper, held)) / assignment.points
        return Record(
            _suspend_data(self._attempt, [self._dump(held), *self._other_versions]),
            round(100 * share, 2) if progress.is_begun(held) else None,
            progress.is_complete(assignment, paper, held),
        )

    def is_behind(self, held: Progress) -> bool:
        """Whether there is anything to send, as far as this page can tell."""
        if self.keeps_earlier_mark(held):
            return False
        return self.connection.has_failed or self._record(held) != self._last_sent

    def send(self, held: Progress, *, is_closing: bool = False) -> None:
        if self.keeps_earlier_mark(held):
            return
        if self.connection.staleness.is_possible:
            self.connection.has_failed = self.is_behind(held)
            return
        self._last_sent = self._record(held)
        self.connection.save(self._last_sent, is_closing=is_closing)
        if self._delivery == "none" and not self.connection.has_failed:
            self._delivery = "claimed"
