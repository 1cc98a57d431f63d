"""Binds the page's controls to a session. This is the only module that touches the browser."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pyodide.ffi import create_proxy, to_js
from pyscript import window

from olslab.app.application import Application
from olslab.app.browser.host import Event, Screen
from olslab.app.browser.pointer import locate
from olslab.app.loop.session import Session


class Browser:
    """The `Host`, by way of web/js/page."""

    def __init__(self) -> None:
        self._page = window.olslabPage

    def show(self, screen: Screen) -> None:
        self._page.show(json.dumps(screen._asdict()))

    def later(self, name: str, milliseconds: int) -> None:
        self._page.later(name, milliseconds)

    def load(self, module: str) -> None:
        self._page.load(module)

    def fetch(self, url: str, most_bytes: int) -> None:
        self._page.fetchTable(url, most_bytes)

    def has_webgl(self) -> bool:
        return bool(self._page.hasWebgl())

    def is_framed(self) -> bool:
        return bool(self._page.isFramed)

    def prefers_still(self) -> bool:
        return bool(self._page.prefersStill())

    def address(self) -> str:
        return str(self._page.address)

    def style_sheet(self) -> str:
        return str(self._page.styleSheet())

    def hold(self, content: bytes | memoryview) -> object:
        return self._page.blobOf(content)

    def download(self, file_name: str, pieces: Sequence[object], media_type: str) -> None:
        self._page.download(file_name, to_js(pieces), media_type)

    def copy(self, text: str, html: str) -> None:
        self._page.copy(text, html)

    def image(self, reply: str, svg: str, way: str, width: int, height: int) -> None:
        self._page.image(reply, svg, way, width, height)

    def site_files(self, reply: str) -> None:
        self._page.siteFiles(reply)

    def store(
        self, work: str, summary: Mapping[str, object], head: bytes, body: list[bytes | memoryview]
    ) -> None:
        pieces = [each if isinstance(each, bytes) else self._page.blobOf(each) for each in body]
        self._page.store(work, json.dumps(summary), to_js(head), to_js(pieces))

    def restore(self, work: str) -> None:
        self._page.restore(work)

    def list_work(self) -> None:
        self._page.list()

    def forget(self, works: list[str]) -> None:
        self._page.forget(to_js(works))

    def drop_address(self) -> None:
        self._page.dropAddress()

    def remembered_keys(self) -> list[str]:
        return list(self._page.rememberedKeys())

    def remember(self, key: str, text: str) -> bool:
        return bool(self._page.remember(key, text))

    def recall(self, key: str) -> str:
        return str(self._page.recall(key))

    def lms(self, function: str, *arguments: str) -> str | None:
        answer: str | None = self._page.lms(function, *arguments)
        return answer

    def is_online(self) -> bool:
        return bool(self._page.isOnline())

    def take_handover(self) -> str:
        return str(self._page.takeHandover())

    def hand_back(self, text: str) -> None:
        self._page.handBack(text)

    def report_fault(self, error: Exception) -> None:
        import traceback

        window.console.error("".join(traceback.format_exception(error)))


def _plain(value: Any) -> Any:
    """A payload in Python's own types, with a Uint8Array as bytes. That array is emptied."""
    if hasattr(value, "to_bytes") and not isinstance(value, int):
        content = value.to_bytes()
        window.olslabPage.discard(value)
        return content
    if hasattr(value, "to_py"):
        value = value.to_py(depth=1)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value


application: Application
session: Session


def _receive(message: str, payload: Any = None) -> None:
    fields = json.loads(message)
    size = fields.pop("size", None)
    event = Event(**fields, payload=_plain(payload))
    if size is None:
        application.handle(event)
    elif event.source in session.page.figures:
        application.handle(locate(event, session.page.figures[event.source], *size))


def _figure(name: str) -> str:
    return session.page.plotly(name)


def start() -> None:
    global application, session
    application = Application(Browser())
    session = application.session
    window.olslabPage.bind(create_proxy(_receive), create_proxy(_figure))
