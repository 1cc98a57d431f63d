"""The event loop: each event goes to its action or setting, and the new state is drawn."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from types import ModuleType

import numpy as np

from olslab.app.browser.host import Event, Host, Screen
from olslab.app.loop.instalments import Allowance, Unfinished
from olslab.app.loop.page import Page
from olslab.app.loop.session import Action, Session
from olslab.app.model.analysis import Analysis
from olslab.app.model.drafts import Draft
from olslab.app.model.enlarged import Enlarged
from olslab.app.model.state import VIEWS
from olslab.app.settings.declared import declaration
from olslab.app.shell.frame import FAULT, bare_frame, frame, held_parts
from olslab.app.shell.notices import progress
from olslab.errors import OUT_OF_MEMORY, OlsLabError

# The module whose ACTIONS answer an event, by the part of the event's name before the dot.
_OWNERS = {
    "": "olslab.app.shell.commands",
    "open": "olslab.app.opening.actions",
    "shown": "olslab.app.shell.commands",
    "work": "olslab.app.opening.actions",
    "plot": "olslab.app.shell.enlarging",
    "look": "olslab.app.dialogs.save",
    "columns": "olslab.app.widgets.saved_columns",
    "line": "olslab.app.teaching.moving",
    "present": "olslab.app.views.present",
    "model": "olslab.app.shell.model_panel",
    **{view: f"olslab.app.views.{view}" for view in VIEWS},
}
_PAINTING_MILLISECONDS = 20
_NAMING_A_ROW = ("select", "exclude")
_CARRYING_ON = ("reply", "failed", "move", "up")
"""The kinds of event that are no new act of the user's."""
_REOPENING = ("open.address", "work.restored")


class Application:
    def __init__(self, host: Host) -> None:
        self.session = Session(host)
        self._draft = Draft(host)
        self._swept_for: Analysis | None = None
        self._allowance = Allowance()
        self._is_unsaved = False

    def handle(self, event: Event) -> None:
        session = self.session
        # Going on with a drawing changes nothing, and has enough to do in its frame.
        if not (event.name == "step" and session.is_held):
            self._save()
        if event.name == "work.save":
            return
        if event.kind == "draft":
            self._keep_draft(event)
            return
        self._allowance.renew(goes_on=event.name == "step")
        # Undefined values are dealt with where they are shown. A warning would only be noise.
        with np.errstate(all="ignore"):
            if event.kind not in _CARRYING_ON:
                session.message = session.news = ""
                self._draft.drop()
            if event.name == "step":
                self._step()
            elif event.name == "work.stored":
                if session.autosave.hear(event, session.state.data.work) or session.dialog:
                    self.draw()
            elif self._attempt(lambda: self._act(event)):
                self.draw(dragging=event.kind == "move")
            elif event.kind != "move":
                self.draw()
        if event.name in _REOPENING and (left := self._draft.left_in(session.state.data.work)):
            session.page = Page(session)
            self.handle(left)

    def _keep_draft(self, event: Event) -> None:
        session = self.session
        # A dialog's own fields mean nothing once a reload has closed it.
        if event.name.partition(".")[0] != session.dialog and not session.state.assignment:
            self._draft.keep(session.state.data.work, event)
            # An example that has not been touched is not saved yet, and the draft needs it to be.
            session.state = replace(session.state)
            self._attempt(lambda: session.autosave.follow(session.state))

    def _module(self, name: str) -> ModuleType | None:
        """A view or dialog, or None while it is being fetched. The page redraws when it comes."""
        if name in self.session.loaded:
            return import_module(name)
        self.session.host.load(name)
        return None

    def draw(self, *, dragging: bool = False, at_once: bool = False) -> None:
        """Show the state. During a drag, a view that can `follow` it redraws only what moves."""
        session = self.session
        if not session.is_open and session.task is None:
            return
        view = self._module(
            _OWNERS["present" if session.state.is_presenting else session.state.view]
        )
        dialog = self._module(f"olslab.app.dialogs.{session.dialog}") if session.dialog else None
        if view is None or (session.dialog and dialog is None):
            return
        if hasattr(view, "prepare"):
            self._attempt(lambda: view.prepare(session))
        page = Page(session, session.page, dragging=dragging and hasattr(view, "follow"))
        if page.dragging:
            parts: list[str] = []
            if self._attempt(lambda: parts.extend(map(str, view.follow(page)))):
                self._show(page, parts)
            return
        page.allowance = self._allowance if not at_once and self._may_stop(page) else None
        try:
            html = str(frame(page, view, dialog))
        except Unfinished as unfinished:
            session.postpone(unfinished.task)
            # Until the first drawing, what is on show is the example that the site was built with.
            if self._swept_for:
                session.host.show(Screen(held_parts(page.state, unfinished.task), {}))
            else:
                session.host.show(Screen([str(bare_frame(unfinished.task))], {}))
        else:
            page.allowance = None
            if session.task and not page.awaits(session.task):
                session.task = None
                html = str(frame(page, view, dialog))
            self._show(page, [html])
        if session.is_open:
            self._is_unsaved = True
            session.host.later("work.save", _PAINTING_MILLISECONDS)

    def _save(self) -> None:
        """Autosave what was last drawn: once it is painted, or before anything can change it."""
        if self._is_unsaved:
            self._is_unsaved = False
            self._attempt(lambda: self.session.autosave.follow(self.session.state))

    def _may_stop(self, page: Page) -> bool:
        """Not in place of the user's own task, nor where the next keys would go to an old grid."""
        task, old, new = self.session.task, self.session.page.state, page.state
        is_edit = old.view == new.view == "data" and old.data.table is not new.data.table
        return not (is_edit or page.is_cancelled or (task and task.key is None))

    def _show(self, page: Page, parts: list[str]) -> None:
        session = self.session
        session.page, page.last = page, None
        if not page.dragging and session.transient(Enlarged).plot not in page.figures:
            session.keep(Enlarged())
        heavy = session.state.data.is_large
        session.host.show(Screen(parts, page.versions, session.announcement, session.focus, heavy))
        session.announcement = session.focus = ""
        if session.is_open:
            session.memo.sweep(is_new_analysis=page.analysis is not self._swept_for)
            self._swept_for = page.analysis

    def _act(self, event: Event) -> None:
        session, command = self.session, event.name.partition(":")[0]
        owner = command.rpartition(".")[0].partition(".")[0]
        in_dialog = bool(owner) and owner == session.dialog
        dialog = f"olslab.app.dialogs.{owner}"
        if dialog in session.loaded and not in_dialog:
            return  # Its dialog was closed while the event was on its way.
        module = dialog if in_dialog else _OWNERS.get(owner)
        action: Action | None = import_module(module).ACTIONS.get(command) if module else None
        if event.kind not in ("input", "move", "reply"):
            session.gesture = ""
        if action is not None:
            if session.is_held and event.kind not in _CARRYING_ON:
                self._catch_up(
                    means_table=owner in VIEWS or command in _NAMING_A_ROW,
                    reads_controls=owner in VIEWS or in_dialog,
                )
            if state := action(session, event):
                continues = event.kind in ("input", "down", "move")
                session.commit(state, gesture=event.name if continues else "")
        elif module is None or declaration(event.name) is None:
            raise LookupError(f"{event.name} is neither an action nor a declared setting")
        elif in_dialog:
            session.fields[event.name] = event.value
        elif event.kind != "reply":
            session.commit(session.state.with_settings({event.name: event.value}))

    def _catch_up(self, *, means_table: bool, reads_controls: bool) -> None:
        """Before an action from a page that is held, which may show another table or settings."""
        shown, state = self.session.page.state, self.session.state
        if shown.data.table is not state.data.table:
            if means_table:
                raise OlsLabError(
                    "The page was still showing earlier data, so nothing was changed."
                )
        elif reads_controls and shown.settings != state.settings:
            self.draw(at_once=True)

    def _step(self) -> None:
        session, task = self.session, self.session.task
        if task is None or task.cancelled:
            return
        if not self._attempt(lambda: session.begin(task)) and task.key is not None:
            session.cancel(task)
        if session.task is task and not task.cancelled:
            session.host.show(Screen([str(progress(task))], {}))
        else:
            session.is_open = True
            self.draw()

    def _attempt(self, work: Callable[[], object]) -> bool:
        """Do something that may fail. If it does, the state stays and the page says why."""
        try:
            work()
        except OlsLabError as error:
            self.session.message = str(error)
        except MemoryError:
            self.session.message = OUT_OF_MEMORY
        except Exception as error:
            self.session.host.report_fault(error)
            self.session.message = FAULT
        else:
            return True
        return False
