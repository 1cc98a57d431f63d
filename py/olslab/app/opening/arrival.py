"""What the page opens on: what its address gives, or the work that was done here before."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from olslab.app.browser.address import Address
from olslab.app.browser.host import Event
from olslab.app.loop.session import Session
from olslab.app.model.history import History
from olslab.app.model.state import (
    TABS,
    State,
    example_state,
)
from olslab.app.opening.pending import Download
from olslab.app.settings.present import FIRST_SLIDE, SLIDE
from olslab.app.storage import saved
from olslab.errors import OlsLabError, ReadError

if TYPE_CHECKING:
    pass


def follow_address(session: Session, event: Event) -> None:
    """Open what the URL asks for, or the work that was done here before."""
    found, host = event.payload, session.host
    address = Address(found["query"], found["fragment"])
    if address.gives_data:
        is_embed = address.query.get("embed") == "1" or host.is_framed() or not host.address()
        address = address._replace(is_embed=is_embed)
    was_open = session.is_open
    open_address(session, address, None if found["restored"] is None else found)
    if address.fragment and not (was_open or host.address() or session.state.assignment):
        from olslab.app.sharing.attendance import attend

        attend(session, address.fragment)


def open_address(session: Session, address: Address, found: dict[str, Any] | None = None) -> None:
    """Open what the address gives, unless the browser has `found` work to go on with."""
    autosave, state, fault = session.autosave, None, ""
    shared = None
    if address.fragment:
        from olslab.app.sharing.links import from_fragment

        try:
            shared = from_fragment(address.fragment)
        except OlsLabError as error:
            fault = "" if found else f"{error}{shown_instead(session)}"
    autosave.address = address._replace(is_locked=shared is not None and shared.locked)
    if found:
        try:
            state = _state_found(session, found)
            if found["unasked"] and (found["summary"]["own"] or not found["summary"]["untouched"]):
                session.news = "Your work is back as you left it."
        except OlsLabError as error:
            fault = f"{error}{'' if address.gives_data else shown_instead(session)}"
    session.message = fault
    # A reload keeps what was chosen since, such as having left Present.
    is_reload = state is not None and found is not None and not found["unasked"]
    if state is None:
        if "data" in address.query and not address.fragment:
            from olslab.data.options import MAX_BYTES

            session.keep(Download(address.query))
            session.host.fetch(address.query["data"], MAX_BYTES)
            return
        state = shared or (session.state if address.fragment else _queried(session, address.query))
        if state.data is not session.state.data:
            autosave.begin(state, "link" if shared or address.is_embed else "")
    if not is_reload:
        state = _shown_as_asked(state, address.query)
    if not session.is_open:
        autosave.start_from(state)
    session.commit(state)
    session.is_open = True


def _state_found(session: Session, found: dict[str, Any]) -> State:
    """The state in what the browser found. Its "work" says where it is to be saved from now."""
    state = saved.load(found["restored"], "The saved work")
    state = replace(state, data=replace(state.data, work=found["work"]))
    session.autosave.resume(state, found["summary"])
    if state.assignment:
        session.autosave.store(state)
    return state


def show_restored(session: Session, event: Event) -> State:
    if event.kind == "failed":
        session.host.list_work()
        raise ReadError("That work is no longer saved in this browser.")
    return _state_found(session, event.payload)


def reopen_work(session: Session, event: Event) -> None:
    session.show_dialog("")
    session.host.restore(event.value)


def _queried(session: Session, query: Mapping[str, str]) -> State:
    try:
        state = example_state(query["example"]) if "example" in query else session.state
    except OlsLabError as error:
        session.message = f"{error}{shown_instead(session)}"
        return session.state
    return as_asked(session, state, query)


def start_over(session: Session, event: Event) -> None:
    """Back to what the instructor shared. What was done meanwhile stays in Saved work."""
    if not session.state.assignment:
        open_address(session, session.autosave.address)
        session.news = "This is the analysis as it was shared. Undo brings yours back."


def close_assignment(session: Session, event: Event) -> None:
    """Leave homework that was opened from a file. Its answers stay in the browser."""
    if session.state.assignment and not session.autosave.address.is_locked:
        session.state = example_state()
        session.drop_task()
        open_address(session, session.autosave.address)
        session.history = History()


def shown_instead(session: Session) -> str:
    return "" if session.is_open else f" This is the {session.state.data.name} example instead."


def _shown_as_asked(state: State, query: Mapping[str, str]) -> State:
    if query.get("present") == "1" and not state.value(SLIDE):
        state = state.with_value(SLIDE, FIRST_SLIDE)
    if "course" not in query:
        return state
    return state.at_depth(is_first_course=query["course"].lower() == "first")


def as_asked(session: Session, state: State, query: Mapping[str, str]) -> State:
    if "formula" in query:
        state = state.with_formula(query["formula"])
    view = query.get("view", state.view).lower()
    if view in (*TABS, "teach", state.view):
        return _shown_as_asked(replace(state, view=view), query)
    session.message = f'There is no view called "{view}". Choose from {", ".join(TABS)}.'
    return state
