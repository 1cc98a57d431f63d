"""Opening data: from an example, a file, a download, a paste or a saved analysis."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from olslab.app.browser.host import Event
from olslab.app.loop.session import Action, Session
from olslab.app.loop.tasks import Task
from olslab.app.model.state import (
    Data,
    State,
    example_data,
    example_model,
    new_work,
)
from olslab.app.opening.arrival import (
    as_asked,
    close_assignment,
    follow_address,
    reopen_work,
    show_restored,
    shown_instead,
    start_over,
)
from olslab.app.opening.pending import Download, Pasted
from olslab.app.opening.reading import data_read, read_asking
from olslab.app.settings.model import Model
from olslab.app.storage import saved
from olslab.data.table import Table
from olslab.errors import FormulaError, OlsLabError, ReadError
from olslab.jobs import Job
from olslab.stats.formula.syntax import names_in, parse

if TYPE_CHECKING:
    from olslab.data.options import Reading


def _as_opened(session: Session, event: Event) -> State | None:
    """The data as it was opened, as a new piece of work, so that the changed one stays saved."""
    state = session.state
    state.check_unlocked()
    if state.data.is_as_opened:
        return None
    data = replace(state.data.as_opened(), work=new_work())
    state = replace(state, data=data, selected=None)
    if session.analyses.of(data, state.model)[0].error:
        from olslab.data.inspect.first_model import first_formula

        model = example_model(data.example) if data.is_bundled else Model(first_formula(data.table))
        state = replace(state, model=model)
    session.news = "This is the data as it was opened. Undo brings your changes back."
    return state


def _check_replaceable(session: Session) -> None:
    if session.autosave.is_fixed(session.state):
        session.state.check_unlocked()


def _saved_analysis(session: Session, content: bytes, what: str, name: str) -> State:
    state = saved.load(content, what)
    session.show_dialog("")
    if state.assignment:
        # No address holds this homework, so a reload must find it in storage.
        state = state.with_data(replace(state.data, name=name))
        session.autosave.begin(state, "link")
        session.autosave.store(state)
    return state


def _downloading(session: Session, event: Event) -> None:
    """Show how far the table that the address names has come. The browser does the work."""
    if session.transient(Download).query and not (session.task and session.task.writes_file):
        session.task = Task("Downloading the table", _nothing(), lambda _: None)
        session.task.fraction = float(event.value)


def _nothing() -> Job[None]:
    yield from ()


@contextmanager
def _ending_download(session: Session) -> Iterator[Mapping[str, str]]:
    """Stop waiting for the address's table, and afterwards show the page unless one is being read.

    Gives the address's query, if its table was awaited.
    """
    if query := session.transient(Download).query:
        session.keep(Download())
        session.drop_task()
    try:
        yield query
    finally:
        session.is_open |= session.task is None


def _example(session: Session, event: Event) -> State | None:
    _check_replaceable(session)
    with _ending_download(session):
        kind, _, key = event.value.partition(":")
        if kind == "work" and key != session.state.data.work:
            session.host.restore(key)
        if kind != "example":
            return None
        return replace(session.state.opened_on(example_data(key), ""), model=example_model(key))


def _empty(session: Session, event: Event) -> State:
    from olslab.data.edit.changes import empty_grid

    _check_replaceable(session)
    session.show_dialog("")
    data = Data(empty_grid(), "Typed data", new_work())
    return replace(session.state.opened_on(data, "y ~ x"), view="data")


def file_content(event: Event) -> bytes:
    """The bytes of a chosen file. The browser sends only the size of one that is too large."""
    from olslab.data.options import check_bytes

    if event.kind == "failed":
        raise ReadError(event.value)
    if isinstance(event.payload, int):
        check_bytes(event.payload)
    return bytes(event.payload)


def _download(session: Session, event: Event) -> State | None:
    """The address's table has come. It is unwanted if the user has since opened something else."""
    with _ending_download(session) as query:
        return _open_file(session, event, query) if query else None


def _choosing(session: Session, event: Event) -> None:
    """A file is on its way. Loading the reader takes longer than reading most files does."""
    for module in ("olslab.data.read.reader", "olslab.data.inspect.first_model"):
        import_module(module)


def _file(session: Session, event: Event) -> State | None:
    with _ending_download(session):
        return _open_file(session, event, {})


def _open_file(session: Session, event: Event, query: Mapping[str, str]) -> State | None:
    try:
        _check_replaceable(session)
        content = file_content(event)
        if content.startswith(saved.SIGNATURE):
            return _saved_analysis(session, content, "This file", event.value)
        _read(session, event.value, content, query)
    except OlsLabError as error:
        raise ReadError(f"{error}{shown_instead(session)}") from None
    return None


def _text(session: Session, event: Event) -> None:
    with _ending_download(session):
        open_text(session, event.value)


def _typed(session: Session, event: Event) -> None:
    session.keep(Pasted(event.value))


def open_text(session: Session, text: str) -> None:
    """Open a pasted table, or a saved analysis that was copied as text."""
    _check_replaceable(session)
    if text.startswith(saved.SIGNATURE.decode()):
        session.commit(_saved_analysis(session, text.encode(), "This analysis", "Assignment"))
        session.keep(Pasted())
    else:
        _read(session, "Pasted data", text, {})


def _read(session: Session, name: str, content: bytes | str, query: Mapping[str, str]) -> None:
    """Read a table and open it. `query` is that of the address which asked for it, if one did."""
    from olslab.data.options import ReadOptions

    def done(result: "Reading", given: ReadOptions) -> State:
        session.show_dialog("")
        if content == session.transient(Pasted).text:
            session.keep(Pasted())
        data = data_read(name, content, given, result)
        session.announcement = f"Opened {name}. {result.description}"
        state = as_asked(session, _opened(session.state, data), query)
        if query:
            session.autosave.begin(state, "download")
            if not session.is_open:
                session.autosave.start_from(state)
        return state

    read_asking(session, name, content, ReadOptions(), done)


def _names_only(formula: str, table: Table) -> bool:
    """Whether every name in the formula is a column of the table."""
    try:
        return all(name in table for name in names_in(parse(formula)))
    except FormulaError:
        return False


def _opened(state: State, data: Data) -> State:
    """A formula that was typed for the new table while it was still being read is kept."""
    from olslab.data.inspect.first_model import first_formula

    old = state.data
    typed_ahead = _names_only(state.model.formula, data.table) and not _names_only(
        state.model.formula, old.table
    )
    formula = state.model.formula if typed_ahead else first_formula(data.table)
    state = state.opened_on(data, formula)
    return state if formula else replace(state, view="data")


ACTIONS: dict[str, Action] = {
    "open.address": follow_address,
    "open.again": start_over,
    "open.as_opened": _as_opened,
    "open.choosing": _choosing,
    "open.close": close_assignment,
    "open.download": _download,
    "open.downloading": _downloading,
    "open.example": _example,
    "open.empty": _empty,
    "open.file": _file,
    "open.text": _text,
    "work.restored": show_restored,
    "work.reopen": reopen_work,
    "open.typed": _typed,
}
