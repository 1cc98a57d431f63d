"""Actions that belong to no one view."""

from dataclasses import replace

from olslab.app.browser.host import Event
from olslab.app.loop.session import Action, Session
from olslab.app.model.state import State
from olslab.app.opening.pending import Download
from olslab.app.settings.present import SLIDE
from olslab.app.settings.shell import FIRST_COURSE
from olslab.app.shell.notices import SeenReading
from olslab.app.widgets.outputs import download, offer_text
from olslab.data.columns import row_name
from olslab.errors import OlsLabError


def _view(session: Session, event: Event) -> State | None:
    state = session.state
    offered = (*state.views, "assignment" if state.assignment else "teach")
    if event.value not in offered:
        return None
    if state.data.reading and event.value != state.view:
        # Folding the notes on a file any sooner would move a view from under the pointer.
        session.keep(SeenReading(state.data.work))
    return replace(state, view=event.value)


def _fold_reading(session: Session, event: Event) -> None:
    session.keep(SeenReading(session.state.data.work if event.value else ""))


def _depth(session: Session, event: Event) -> State:
    return session.state.at_depth(is_first_course=FIRST_COURSE.read(event.value))


def _undo(session: Session, event: Event) -> None:
    history = session.history
    if history.past if event.name == "undo" else history.future:
        session.state = (history.undo if event.name == "undo" else history.redo)(session.state)
        session.announcement = "Undone." if event.name == "undo" else "Redone."


def _select(session: Session, event: Event) -> State:
    """Select the row in `value`. Choosing it again, or none, clears the selection."""
    state = session.state
    row = int(event.value) if event.value else None
    if row is None or row == state.selected or row >= len(state.data.table):
        return replace(state, selected=None)
    session.announcement = f"{row_name(state.data.table, row)} selected."
    return replace(state, selected=row)


def _exclude(session: Session, event: Event) -> State:
    """Leave the row in `value` out of the fit, or put it back."""
    data = session.state.data
    return session.state.with_data(replace(data, excluded=data.excluded ^ {int(event.value)}))


def _use_all_rows(session: Session, event: Event) -> State:
    return session.state.with_data(replace(session.state.data, excluded=frozenset(), keep=""))


def _dialog(session: Session, event: Event) -> None:
    name, _, about = event.value.partition(":")
    session.show_dialog(name, about)
    if name in ("recent", "clear"):
        session.host.list_work()  # Another tab may have saved since.


def _cancel(session: Session, event: Event) -> None:
    task = session.task
    if task is not None and task.key is not None:
        session.cancel(task)
    else:
        session.task = None
        session.keep(Download())
        session.is_open = True


def _resume(session: Session, event: Event) -> None:
    session.task = None


def _fit_again(session: Session, event: Event) -> None:
    session.analyses.forget_cancelled()


def _has_questions(session: Session) -> bool:
    return bool(session.state.assignment) and "olslab.app.views.assignment" in session.loaded


def _loaded(session: Session, event: Event) -> None:
    if event.kind == "failed":
        session.show_dialog("")
        session.state = replace(
            session.state.with_value(SLIDE, ""),
            view="assignment" if _has_questions(session) else "fit",
        )
        raise OlsLabError(event.value)
    session.loaded.add(event.value)


def _copied(session: Session, event: Event) -> None:
    if event.kind == "failed":
        offer_text(session, event.value, "This page may not use the clipboard. Copy it from here.")
    else:
        session.news = "Copied."


def _drawn(session: Session, event: Event) -> None:
    """The browser has made the image file that the event names."""
    if event.kind == "failed":
        raise OlsLabError(event.value)
    if event.value == "svg":
        download(session, event.argument, event.payload.decode(), "image/svg+xml")
    else:
        from olslab.figures.paper.png import with_resolution

        download(session, event.argument, with_resolution(event.payload), "image/png")


def _tell(session: Session, event: Event) -> None:
    """The browser could not do something, and says why."""
    raise OlsLabError(event.value)


def _page_event(session: Session, event: Event) -> None:
    """The page is closing or is back, or another tab has changed some answers."""
    if _has_questions(session) and session.aside is None:
        from olslab.app.views.assignment.signing_in import hear_page

        hear_page(session, event)
    elif session.package:
        from olslab.app.sharing.attendance import report_attendance

        report_attendance(session, is_closing=event.name == "leaving")


def _redraw(session: Session, event: Event) -> None:
    """Every event redraws, and clears the last message."""


ACTIONS: dict[str, Action] = {
    "view": _view,
    FIRST_COURSE.name: _depth,
    "fold_reading": _fold_reading,
    "undo": _undo,
    "redo": _undo,
    "select": _select,
    "exclude": _exclude,
    "use_all_rows": _use_all_rows,
    "dialog": _dialog,
    "cancel": _cancel,
    "resume": _resume,
    "fit_again": _fit_again,
    "loaded": _loaded,
    "copied": _copied,
    "drawn": _drawn,
    "tell": _tell,
    "dismiss": _redraw,
    "leaving": _page_event,
    "returning": _page_event,
    "answers_changed": _page_event,
}
