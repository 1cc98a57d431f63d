"""Whether a learner may have worked elsewhere since this page was launched.

SCORM shows a page only what the LMS had at its launch, and lets it overwrite anything newer. Work
elsewhere cannot be seen, but it does take time, during which this page is not used.
"""

from time import time

_QUIET_SECONDS = 600
"""How long an open page is trusted after the learner last worked on its questions."""
_AWAY_SECONDS = 60
"""The same for a page that was left, and that Back then restores."""


class Staleness:
    """This reads the wall clock, which also runs while a computer sleeps."""

    def __init__(self) -> None:
        self.trust()

    def trust(self) -> None:
        self._trusted_until = time() + _QUIET_SECONDS

    @property
    def is_possible(self) -> bool:
        """Once true, it stays so until `trust`."""
        return time() > self._trusted_until

    def note_use(self) -> None:
        if not self.is_possible:
            self.trust()

    def note_leaving(self) -> None:
        self._trusted_until = min(self._trusted_until, time() + _AWAY_SECONDS)
