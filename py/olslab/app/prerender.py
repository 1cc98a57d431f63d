"""Draws the default analysis at build time, with the code that runs in the page."""

from typing import cast

from olslab.app.application import Application
from olslab.app.browser.host import Event, Host, Screen


class _Recorder:
    """As much of a `Host` as a first drawing needs."""

    html = ""

    def recall(self, key: str) -> str:
        return ""

    def later(self, name: str, milliseconds: int) -> None:
        pass

    def show(self, screen: Screen) -> None:
        self.html = screen.parts[0]

    def report_fault(self, error: Exception) -> None:
        raise error


def default_page() -> str:
    host = _Recorder()
    address: dict[str, object] = {"query": {}, "fragment": "", "restored": None}
    Application(cast(Host, host)).handle(Event("open.address", kind="reply", payload=address))
    return host.html
