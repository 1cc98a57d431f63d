"""What a view draws from: the state, the fit and the controls' values."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np

from olslab.app.loop.context import Context
from olslab.app.loop.instalments import Allowance, Holdup, Unfinished
from olslab.app.loop.memo import Call, Kept, same
from olslab.app.loop.tasks import Task
from olslab.app.model.analysis import Analysis
from olslab.app.model.enlarged import Window
from olslab.app.settings.errors import ERRORS
from olslab.app.settings.kinds import Setting
from olslab.app.settings.shell import DIGITS, FIRST_COURSE, LEVEL
from olslab.data.table import Table
from olslab.errors import ModelError, OlsLabError
from olslab.explain.result_table import ResultTable
from olslab.explain.style.table_style import Style
from olslab.figures.marks import Figure
from olslab.figures.render.plotly import to_plotly
from olslab.jobs import LONG_CELLS, Job, finish
from olslab.stats.fit import Fit
from olslab.stats.inference.coefficients import Errors
from olslab.stats.meaning.straight_line import straight_line

T = TypeVar("T")
P = ParamSpec("P")


class Drawing(NamedTuple):
    """A figure as it was put on the page, to tell at the next drawing whether it has changed."""

    figure: Figure
    sketch: str
    version: int
    window: Window = Window()


class Page:
    """One drawing of the page. It collects the figures and tables that were placed on it."""

    is_live = True
    """False in a report, which has no controls."""
    collects_tables_only = False
    """True for a workbook, which takes each table whole and draws nothing."""

    def __init__(
        self, session: Context, last: "Page | None" = None, *, dragging: bool = False
    ) -> None:
        self.session = session
        self.last = last
        """The drawing before, while this one is being made."""
        self.state = session.state
        self.dragging = dragging
        self.figures: dict[str, Figure] = {}
        self.drawings: dict[str, Drawing] = {}
        self.tables: dict[str, ResultTable] = {}
        self.wanted: list[object] = []
        """The keys of the long jobs whose results this drawing is waiting for."""
        self.allowance: Allowance | None = None
        """Set only while a drawing that may be made in instalments is under way."""
        self._is_large = self.state.data.is_large

    @property
    def table(self) -> Table:
        return self.state.data.table

    @cached_property
    def _analyses(self) -> tuple[Analysis, Analysis]:
        analyses, asked = self.session.analyses, (self.state.data, self.state.model)
        current = analyses.current(*asked)
        self._hold_for("Fitting the model", current.fitting(), current)
        if isinstance(current.outcome, Fit):
            self._is_large |= current.outcome.X.size > LONG_CELLS
        return analyses.of(*asked)

    @property
    def analysis(self) -> Analysis:
        """The analysis to show: the last that worked, if the model as typed does not."""
        return self._analyses[1]

    @property
    def error(self) -> OlsLabError | None:
        """Why the model as typed cannot be fitted."""
        return self._analyses[0].error

    @property
    def awaits_rows(self) -> bool:
        """Whether all that the model lacks is a first whole row in a table being typed."""
        if self.state.data.was_read or not isinstance(self.error, ModelError):
            return False
        return not np.isfinite([column.values for column in self.table.columns]).all(axis=0).any()

    @property
    def is_stale(self) -> bool:
        """Whether the view shows results that are not those of the model as typed."""
        return self.error is not None and self.state.view not in ("data", "teach", "assignment")

    @property
    def is_cancelled(self) -> bool:
        """Whether the user chose not to wait for the drawing of this state."""
        task = self.session.task
        return isinstance(task, Holdup) and task.cancelled_in is self.state

    @property
    def fit(self) -> Fit:
        """The fit to show. Where there is none this raises, and the shell says why."""
        outcome = self.analysis.outcome
        if isinstance(outcome, OlsLabError):
            raise outcome.with_traceback(None)
        return outcome

    @property
    def level(self) -> float:
        """The confidence level of every interval, as a fraction."""
        return self[LEVEL] / 100

    @property
    def errors(self) -> Errors:
        """The kind of standard error of every test and interval."""
        errors = self[ERRORS]
        if errors != "classical" and self.allowance and not self.analysis.error:
            from olslab.stats.inference.covariance import covariance_job

            # The fit keeps the result. What uses it says why there is none.
            with suppress(OlsLabError):
                self.needed("Finding the standard errors", covariance_job, self.fit, errors)
        return errors

    @property
    def is_first_course(self) -> bool:
        return self[FIRST_COURSE]

    @property
    def is_first_course_line(self) -> bool:
        """Whether the depth is a first course's, and so is the model: one straight line."""
        if not self.is_first_course or self.error:
            return False
        return self.derived(straight_line, self.fit) is not None

    @property
    def model_text(self) -> str:
        """The formula, or its words for those who have not met one."""
        if not self.is_first_course_line:
            return self.state.model.formula
        return f"{self.fit.design.response.display_name} against {self.fit.display_names[1]}"

    @property
    def digits(self) -> int:
        """The significant digits that tables show."""
        return int(self[DIGITS])

    @property
    def style(self) -> Style:
        """How tables write their values."""
        return Style(self.digits)

    @property
    def style_sheet(self) -> str:
        """The page's CSS, from which a figure on paper takes its colours."""
        return self.session.host.style_sheet()

    @property
    def versions(self) -> dict[str, int]:
        """What `Screen.figures` holds. Plotly would not keep up with a drag."""
        return {
            name: 0 if self.dragging else drawing.version for name, drawing in self.drawings.items()
        }

    def plotly(self, name: str) -> str:
        """A figure as JSON, or "" if it is not on the page. The browser asks when it has time."""
        figure = self.figures.get(name)
        return json.dumps(to_plotly(figure, overlaid=True), separators=(",", ":")) if figure else ""

    def __getitem__(self, setting: Setting[T]) -> T:
        return self._suited(setting).value_in(self._texts(setting.name))

    def _suited(self, setting: Setting[T]) -> Setting[T]:
        return setting.with_mark(self.state.data.conventions.decimal)

    def _texts(self, name: str) -> Mapping[str, str]:
        """A dialog's fields are never read from the state, which a link could fill."""
        is_field = name.partition(".")[0] in ("dialog", self.session.dialog)
        return self.session.fields if is_field else self.state.settings

    def typed(self, setting: Setting[T]) -> str:
        """What a setting's control holds, whether or not it can be used."""
        text = self._texts(setting.name).get(setting.name)
        return self._suited(setting).write(self[setting]) if text is None else text

    def is_set(self, setting: Setting[Any]) -> bool:
        """Whether the user has touched a setting, or any member of a family."""
        return any(map(setting.includes, self.state.settings))

    def problem(self, setting: Setting[T]) -> str:
        text = self._texts(setting.name).get(setting.name)
        return self._suited(setting).problem(text) if text else ""

    def derived(self, function: Callable[P, T], /, *arguments: P.args, **named: P.kwargs) -> T:
        """`function(*arguments)`, not worked out again while drawings go on asking for it."""
        memo, call = self.session.memo, Call(function, arguments, named)
        kept = self._find(call) or memo.keep(call, function(*arguments, **named))
        return cast(T, kept.result)

    def needed(
        self, label: str, function: Callable[P, Job[T]], /, *arguments: P.args, **named: P.kwargs
    ) -> T:
        """Like `derived`, for long work that the page cannot be drawn without."""
        call = Call(function, arguments, named)
        if self._find(call) is None:
            job = self._kept_when_done(call)
            if self._is_large:
                self._hold_for(label, job, call)
            finish(job)
        return cast(T, self._result(call))

    def awaited(
        self, label: str, function: Callable[P, Job[T]], /, *arguments: P.args, **named: P.kwargs
    ) -> T | None:
        """Like `derived`, for long work: None until it is done, with progress and Cancel."""
        call = Call(function, arguments, named)
        if self._find(call) is None:
            self._ask_for(Task(label, self._kept_when_done(call), lambda _: None, call))
        return cast(T | None, self._result(call))

    def _find(self, call: Call) -> Kept | None:
        """What is remembered of a call. Before new work, a drawing that is out of time stops."""
        kept = self.session.memo.find(call)
        if self.allowance and self._is_large:
            is_new = kept is None and not self._is_under_way(call)
            # A stop would take the place of any job that this drawing has asked for.
            self.allowance.ask(may_stop=is_new and not self.wanted)
        return kept

    def _is_under_way(self, key: object) -> bool:
        return self.session.task is not None and same(self.session.task.key, key)

    def _kept_when_done(self, call: Call) -> Job[None]:
        memo = self.session.memo
        try:
            memo.keep(call, (yield from call.function(*call.arguments, **call.named)))
        except OlsLabError as error:
            memo.keep(call, error.with_traceback(None))

    def _result(self, call: Call) -> object:
        result = kept.result if (kept := self.session.memo.find(call)) else None
        if isinstance(result, OlsLabError):
            raise result.with_traceback(None)
        return result

    def _hold_for(self, label: str, job: Job[Any], key: object) -> None:
        """Where the drawing may stop, work on a job for a slice, and stop if that is not enough."""
        if self.allowance is None or self.wanted:
            return
        if (running := self.session.task) and self._is_under_way(key) and not running.cancelled:
            raise Unfinished(running)
        if not (task := Holdup(label, job, key)).advance():
            raise Unfinished(task)

    def _ask_for(self, task: Task) -> None:
        self.wanted.append(task.key)
        running = self.session.task
        if running is None or not self.awaits(running):
            self.session.begin(task)

    def awaits(self, task: Task) -> bool:
        """Whether a task should go on: the user started it, or this drawing needs its result."""
        if isinstance(task, Holdup):
            return self.is_cancelled
        return task.key is None or any(same(task.key, key) for key in self.wanted)
