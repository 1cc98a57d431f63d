"""Long fits and drawings stop for frames and Cancel, and end as they would have without."""

from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from harness.headless import App
from olslab.app.browser.host import Event
from olslab.app.loop import instalments, tasks
from olslab.app.model import analysis, state
from olslab.app.model.state import TABS
from olslab.app.settings.views.data import NEW_EXPRESSION
from olslab.app.widgets.outputs import OUT_OF_DATE
from olslab.stats.inference import covariance
from olslab.stats.linear_model import lm

WIDE = "y ~ x + g"


def slow_down(monkeypatch):
    """Every reading of the clock takes a step, so a slice is one step and no drawing has time."""
    for module, step in ((tasks, 0.04), (instalments, 1.0)):
        monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=count(step=step).__next__))


def count_as_large(monkeypatch):
    monkeypatch.setattr(state, "LONG_CELLS", 0)


def begin(app, name, value=""):
    """An event, without the steps that follow it."""
    app.application.handle(Event(name, value, "change"))


def is_held(app):
    part = app.host.screen.parts[0]
    return part.startswith('<div id="progress" class="holding"') and "Cancel" in part


@pytest.fixture
def many_groups():
    """A small table on which `WIDE` has a large X."""
    values = np.random.default_rng(1).normal(size=(4000, 2)).round(3)
    lines = (f"{x},g{row % 50},{y}" for row, (x, y) in enumerate(values))
    return App().open("\n".join(["x,g,y", *lines])).send("model.formula", "y ~ x")


@pytest.mark.parametrize("view", TABS)
def test_a_view_is_the_same_when_drawn_in_instalments(view, monkeypatch):
    def drawn():
        app = App(example="mtcars").send("model.formula", "mpg ~ wt + hp + factor(cyl)")
        return app.send("errors", "HC3").send("view", view).text

    whole = drawn()
    slow_down(monkeypatch)
    count_as_large(monkeypatch)
    assert drawn() == whole


def test_a_report_is_the_same_when_drawn_in_instalments(monkeypatch):
    def report():
        app = App(example="mtcars").send("model.formula", "mpg ~ wt + hp")
        return app.send("dialog", "export").send("export.report").host.downloads

    whole = report()
    slow_down(monkeypatch)
    count_as_large(monkeypatch)
    assert report() == whole != []


def test_a_small_table_is_drawn_at_once_however_slow_the_device(monkeypatch):
    app = App()
    slow_down(monkeypatch)
    begin(app, "model.formula", "Volume ~ Girth + Height")
    assert app.session.task is None
    assert app.page.fit.rank == 3


def test_a_cancelled_drawing_leaves_the_view_out_until_it_is_started_again(monkeypatch):
    app = App().send("view", "data").send("view", "fit")
    app.send("model.formula", "Volume ~ Height")
    slow_down(monkeypatch)
    count_as_large(monkeypatch)
    begin(app, "view", "data")
    assert is_held(app)
    app.send("cancel")
    assert "Drawing: cancelled." in app.text
    assert not app.page.tables
    assert "data.summary" in app.send("resume").page.tables


def test_a_drawing_that_never_finds_its_results_again_still_ends(monkeypatch):
    app = App()
    slow_down(monkeypatch)
    count_as_large(monkeypatch)
    monkeypatch.setattr(app.session.memo, "find", lambda call: None)
    assert "data.summary" in app.send("view", "data").page.tables


def test_an_edit_in_the_grid_is_shown_before_the_next_key(monkeypatch):
    app = App(view="data").send("data.delete_column", "Height")
    slow_down(monkeypatch)
    count_as_large(monkeypatch)
    begin(app, "undo")
    assert "Height" in app.page.table


def test_a_long_fit_is_a_job_with_the_same_result(many_groups, monkeypatch):
    slow_down(monkeypatch)
    begin(many_groups, "model.formula", WIDE)
    assert is_held(many_groups)
    fit = many_groups.send("step", kind="reply").page.fit
    assert np.array_equal(fit.coefficients, lm(WIDE, many_groups.page.table).coefficients)


def test_a_cancelled_fit_keeps_the_formula_and_the_last_results(many_groups, monkeypatch):
    slow_down(monkeypatch)
    begin(many_groups, "model.formula", WIDE)
    app = many_groups.send("cancel")
    assert "The fit was cancelled. Out of date: these results are for y ~ x" in app.text
    assert app.state.model.formula == WIDE
    assert "data.summary" in app.send("view", "data").page.tables
    assert app.page.fit.rank == 2
    assert app.send("fit_again").page.fit.rank == 51


def test_a_cancelled_fit_is_no_fault_of_the_formula(many_groups, monkeypatch):
    slow_down(monkeypatch)
    begin(many_groups, "model.formula", WIDE)
    app = many_groups.send("cancel").send("dialog", "export")
    assert "aria-invalid" not in app.host.html
    assert "because the fit was cancelled. Start again" in app.text
    assert "Download report" in app.send("fit_again").text


def test_a_tab_that_is_chosen_during_a_long_fit_is_marked_at_once(many_groups, monkeypatch):
    many_groups.send("view", "predict").send("view", "fit")
    slow_down(monkeypatch)
    begin(many_groups, "model.formula", WIDE)
    begin(many_groups, "view", "predict")
    assert is_held(many_groups)
    assert 'id="tab-predict" aria-current="page"' in many_groups.host.screen.parts[1]


def test_another_formula_takes_the_place_of_a_long_fit(many_groups, monkeypatch):
    slow_down(monkeypatch)
    begin(many_groups, "model.formula", WIDE)
    app = many_groups.send("model.formula", "y ~ 1")
    assert app.session.task is None
    assert app.page.fit.rank == 1


def test_a_tick_during_a_long_fit_adds_to_the_model_being_fitted(many_groups, monkeypatch):
    slow_down(monkeypatch)
    begin(many_groups, "model.predictor:g", "on")
    assert is_held(many_groups)
    assert many_groups.send("model.predictor:x", "").state.model.formula == "y ~ g"


def test_the_results_on_show_during_a_long_fit_cannot_be_taken_away(many_groups, monkeypatch):
    many_groups.send("view", "predict")
    slow_down(monkeypatch)
    begin(many_groups, "model.formula", WIDE)
    assert many_groups.send("predict.download").session.message == OUT_OF_DATE


def test_a_row_of_the_table_on_show_is_not_taken_for_one_of_the_next(monkeypatch):
    app = App().send("select", "2")
    slow_down(monkeypatch)
    count_as_large(monkeypatch)
    begin(app, "open.example", "example:cars")
    assert is_held(app)
    app.send("exclude", "2", "click")
    assert (app.state.data.example, app.state.data.excluded) == ("cars", frozenset())
    assert "nothing was changed" in app.text
    assert app.send("exclude", "2", "click").state.data.excluded == {2}


def test_a_button_reads_what_was_typed_while_the_page_was_held(many_groups, monkeypatch):
    app = many_groups.send("view", "data").send(NEW_EXPRESSION.name, "x * 2")
    slow_down(monkeypatch)
    begin(app, "model.formula", WIDE)
    begin(app, NEW_EXPRESSION.name, "x * 25")
    assert is_held(app)
    table = app.send("data.compute").state.data.table
    assert np.array_equal(table.columns[-1].values, table["x"].values * 25)


def test_cancel_stops_work_that_began_before_the_last_change(many_groups, monkeypatch):
    app = many_groups.send("model.formula", WIDE)
    slow_down(monkeypatch)
    monkeypatch.setattr(instalments, "INSTALMENT_SECONDS", 1e9)
    begin(app, "errors", "HC3")
    begin(app, "level", "90")
    assert is_held(app)
    assert "Finding the standard errors: cancelled." in app.send("cancel").text


def run_out_of_memory(*_):
    yield from (0.1, 0.2, 0.3)
    raise MemoryError


@pytest.mark.parametrize(
    ("module", "job", "event"),
    [
        (analysis, "fit_model_job", ("model.formula", "y ~ g")),
        (covariance, "_sandwich", ("errors", "HC3")),
    ],
)
def test_work_that_runs_out_of_memory_is_not_tried_for_ever(
    many_groups, monkeypatch, module, job, event
):
    app = many_groups.send("model.formula", WIDE)
    slow_down(monkeypatch)
    monkeypatch.setattr(module, job, run_out_of_memory)
    begin(app, *event)
    for _ in range(50):
        app.application.handle(Event("step", kind="reply"))
    assert app.session.task is None or app.session.task.cancelled
    assert "out of memory" in app.text


def test_a_change_of_response_keeps_a_row_left_out_while_the_page_was_held(monkeypatch):
    app = App(view="predict").send("model.formula", "I(Volume - 1) ~ Girth")
    slow_down(monkeypatch)
    count_as_large(monkeypatch)
    begin(app, "exclude", "2")
    assert is_held(app)
    state = app.send("predict.unblank").state
    assert (state.model.formula, state.data.excluded) == ("Volume ~ Girth", {2})
