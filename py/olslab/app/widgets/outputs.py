"""Handing something to the user, also in frames that block downloads or the clipboard."""

import re
from collections.abc import Callable

from olslab.app.loop.page import Page
from olslab.app.loop.session import Session
from olslab.app.settings.dialogs import (
    ABOUT,
    OFFERED_TEXT,
)
from olslab.errors import OlsLabError
from olslab.figures.marks import Figure
from olslab.jobs import Job

Writing = Callable[[Callable[[bytes], None]], Job[None]]
"""Given what to do with each piece of a file, it gives the job that writes them."""

_MOST_SHOWN_BYTES = 3_000_000

OUT_OF_DATE = "These results are out of date. Mend the model, or undo, before you take them away."


def file_name(title: str, extension: str, part: str = "") -> str:
    """A name that every file system takes, from a title or another file's name.

    `part` says what the file holds, as in "trees-report.html".
    """
    stem = re.sub(r"\.\w{1,6}$", "", title)
    stem = re.sub(r"\W+", "-", stem).strip("-")[:60] or "analysis"
    return f"{stem}-{part}.{extension}" if part else f"{stem}.{extension}"


def offer_text(session: Session, text: str, reason: str) -> None:
    """Show text for the user to select and copy."""
    session.show_dialog("text", reason)
    session.fill(OFFERED_TEXT, text)


def download(session: Session, name: str, content: str | bytes, media_type: str) -> None:
    """Save a file. A frame is never told that its download was blocked, so there we offer both."""
    piece = session.host.hold(content.encode() if isinstance(content, str) else content)
    is_shown = isinstance(content, str) and len(content) <= _MOST_SHOWN_BYTES
    _save(session, name, [piece], media_type, str(content) if is_shown else "")


def download_pieces(
    session: Session, name: str, pieces: list[bytes | memoryview], media_type: str
) -> None:
    """Save a large file without joining it here first."""
    _save(session, name, list(map(session.host.hold, pieces)), media_type, "")


def download_csv(session: Session, label: str, name: str, writing: Writing) -> None:
    """Save a CSV file as long work. Each piece goes to the browser as soon as it is written."""
    pieces: list[object] = []
    shown = bytearray()

    def write(piece: bytes) -> None:
        pieces.append(session.host.hold(piece))
        if len(shown) <= _MOST_SHOWN_BYTES:
            shown.extend(piece)

    def done(_: None) -> None:
        text = shown.decode() if len(shown) <= _MOST_SHOWN_BYTES else ""
        _save(session, name, pieces, "text/csv", text)

    session.write_file(label, writing(write), done)


def _save(session: Session, name: str, pieces: list[object], media_type: str, text: str) -> None:
    session.host.download(name, pieces, media_type)
    session.news = f"Sent {name} to your downloads."
    if not session.host.is_framed():
        return
    if text:
        offer_text(session, text, f"If {name} did not download, copy its content from here.")
    else:
        session.news += " If it did not arrive, open OLS Lab in its own tab and try there."


def check_current(page: Page) -> None:
    """Results on show for an earlier model are not to be taken away."""
    shown, wanted = page.state, page.session.state
    if page.is_stale or shown.data is not wanted.data or shown.model != wanted.model:
        raise OlsLabError(OUT_OF_DATE)


def chosen_figure(page: Page) -> Figure:
    """The figure that the open dialog is about: all of it, however it is zoomed on the page."""
    check_current(page)
    if (name := page[ABOUT]) not in page.drawings:
        raise OlsLabError("That figure is no longer on the page.")
    return page.drawings[name].figure
