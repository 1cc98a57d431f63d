"""The conversation with a SCORM 1.2 LMS, after ADL's SCORM 1.2 Run-Time Environment.

An LMS's "true" is no proof that its server has anything. Moodle's player says so when the request
fails, and never posts the same value twice. Only a later launch shows what was kept.
"""

from typing import NamedTuple

from olslab.app.browser.host import Host
from olslab.app.sharing.staleness import Staleness

LONGEST_SUSPEND_DATA = 4096
FILLER = ";"
"""One of these may follow the suspend data that is read back, so there must be room for it."""

_SAVED, _SCORE, _STATUS = "cmi.suspend_data", "cmi.core.score.raw", "cmi.core.lesson_status"
_SCORE_STEP = 0.01
"""Some systems take only two decimals."""


class Record(NamedTuple):
    """What an LMS keeps for one learner."""

    saved: str = ""
    """The suspend data."""
    percent: float | None = None
    is_complete: bool = False


def _read(host: Host, element: str) -> str | None:
    """An empty answer may be a value or a failure. Only the error code tells which."""
    value = host.lms("LMSGetValue", element)
    return value if value or host.lms("LMSGetLastError") == "0" else None


def _read_record(host: Host) -> Record | None:
    if (saved := _read(host, _SAVED)) is None:
        return None
    try:
        percent = float(_read(host, _SCORE) or "")
    except ValueError:
        percent = None
    # An LMS that has a mastery score turns "completed" into one of the other two.
    return Record(saved, percent, _read(host, _STATUS) in ("completed", "passed", "failed"))


def is_expected(host: Host) -> bool:
    """Whether this page is a SCORM package."""
    return not host.address() or host.lms("LMSGetLastError") is not None


class Connection:
    """One learner's session with the LMS."""

    def __init__(self, host: Host, learner: str, found: Record) -> None:
        self.host = host
        self.learner = learner
        self.found = found
        """The record at launch."""
        self.staleness = Staleness()
        is_looking = _read(host, "cmi.core.lesson_mode") in ("browse", "review")
        self.is_for_credit = not is_looking and _read(host, "cmi.core.credit") != "no-credit"
        self.is_first_launch = _read(host, "cmi.core.entry") == "ab-initio"
        self.is_finished = False
        self.has_failed = False
        """Whether the last try at saving is known not to have worked."""
        self._has_news = False
        self._set_exit(found.is_complete)

    def _set_exit(self, is_complete: bool) -> bool:
        return self._set("cmi.core.exit", "" if is_complete else "suspend")

    def _set(self, element: str, value: str) -> bool:
        return self.host.lms("LMSSetValue", element, value) == "true"

    def _reopen(self) -> Record | None:
        """What the player holds, if it answers for the same learner. Not all will start twice."""
        if self.is_finished or not _read(self.host, "cmi.core.student_id"):
            self.host.lms("LMSInitialize", "")
        if _read(self.host, "cmi.core.student_id") != self.learner:
            return None
        self.is_finished = False
        return _read_record(self.host)

    def _commit(self, record: Record) -> bool:
        taken = [self._set(_SAVED, record.saved), self._set_exit(record.is_complete)]
        if record.percent is not None:
            # An LMS need not support the first two.
            self._set("cmi.core.score.min", "0")
            self._set("cmi.core.score.max", "100")
            taken.append(self._set(_SCORE, f"{record.percent:.2f}".rstrip("0").rstrip(".")))
        taken.append(self._set(_STATUS, "completed" if record.is_complete else "incomplete"))
        return self.host.lms("LMSCommit", "") == "true" and all(taken)

    def save(self, record: Record, *, is_closing: bool = False) -> None:
        """Have the player post all of the record, even what it takes to have been posted.

        For that, a record that falls just short goes first. A closing page's requests may arrive
        in any order, so it takes that step only after a known failure. A page with nothing new
        since its launch never does: the learner may have done more on another computer meanwhile.
        """
        held = self._reopen()
        if held is None:
            self.has_failed = True
            return
        is_repeat = (
            held.saved == record.saved
            or (bool(record.percent) and held.percent == record.percent)
            or (record.is_complete and held.is_complete)
        )
        # At a first launch, anything found is the memory of a player that outlived our frame.
        is_known = record == self.found and not self.is_first_launch
        is_marked = record.percent is not None or record.is_complete
        self._has_news |= self.has_failed or (is_marked and not is_known)
        if is_repeat and self._has_news and (self.has_failed or not is_closing):
            lower = record.percent and max(record.percent - _SCORE_STEP, 0)
            self._commit(Record(record.saved + FILLER, lower))
        self.has_failed = not (self._commit(record) and self.host.is_online())

    def finish(self) -> None:
        """End the session. Some systems grade only now."""
        if not self.is_finished:
            self.has_failed |= self.host.lms("LMSFinish", "") != "true"
            self.is_finished = True


def connect(host: Host) -> Connection | None:
    """None unless both the learner and their saved work can be read, lest that be overwritten."""
    # After a reload of the frame alone, an LMS may refuse to start again and still answer.
    host.lms("LMSInitialize", "")
    learner, found = _read(host, "cmi.core.student_id"), _read_record(host)
    return Connection(host, learner, found) if learner and found else None
