"""What stands above every view: messages, progress, and what the results leave out."""

from dataclasses import dataclass
from math import isnan

import htpy as h

from olslab.app.loop.page import Page
from olslab.app.loop.tasks import Task
from olslab.app.model.analysis import FitCancelledError
from olslab.app.model.state import DEFAULT_EXAMPLE, Data
from olslab.app.settings.saved_columns import ORIGIN
from olslab.app.widgets.controls import button
from olslab.app.widgets.memory import box, remembered
from olslab.data.wording import count, listing
from olslab.errors import OlsLabError
from olslab.explain.sentences.notes import fit_notes
from olslab.stats.formula.expressions import evaluate_mask
from olslab.stats.formula.syntax import display_expression

_NO_PROGRESS = h.div("#progress", hidden=True)


@dataclass(frozen=True)
class SeenReading:
    work: str = ""
    """The data whose notes on how it was read have been seen, and so are folded."""


@remembered
def messages(message: str, news: str) -> h.Element:
    dismiss = button("dismiss", "Dismiss", style="quiet")
    return h.div("#messages", class_={"pinned": bool(message or news)})[
        message and h.p(".message.wrong", role="alert")[h.span[message], dismiss],
        news and h.p(".message")[h.span(data_announce=True)[news], not message and dismiss],
    ]


def progress(task: Task | None) -> h.Element:
    if task is None:
        return _NO_PROGRESS
    if task.cancelled:
        return h.div("#progress")[
            h.span(data_announce=True)[f"{task.label}: cancelled."], button("resume", "Start again")
        ]
    share = None if isnan(task.fraction) else f"{task.fraction:.3f}"
    return h.div("#progress", class_="holding" if task.holds_page else None)[
        h.label(data_announce=True)[f"{task.label}… ", h.progress(value=share)],
        button("cancel", "Cancel"),
    ]


def _model_fault(page: Page) -> h.Node:
    if page.error is None:
        return None
    if page.awaits_rows and page.analysis.error:
        waiting = "The fit appears once the table in Data has a row with all its values."
        return page.state.view != "data" and h.p(".message", data_announce=True)[waiting]
    shown = page.analysis
    weights = shown.model.weights
    # Not an alert, which would interrupt at every key of a half-typed formula.
    return h.p(".message.wrong", data_announce=True)[
        h.span[
            str(page.error),
            shown.error is None
            and [
                " ",
                h.strong["Out of date:"],
                " these results are for ",
                h.code[shown.model.formula],
                weights != page.state.model.weights
                and ([" with weights ", h.code[weights]] if weights else " with no weights"),
                ".",
            ],
        ],
        isinstance(page.error, FitCancelledError) and button("fit_again", "Start again"),
    ]


def left_out(data: Data, most: int = 12) -> list[str]:
    """Sentences on the rows that the user chose not to use, naming at most `most`."""
    said = []
    if data.excluded:
        rows = listing([f"{row + 1}" for row in sorted(data.excluded)], most)
        said.append(f"You left out {count(len(data.excluded), 'row')}: {rows}.")
    if data.keep and _keeps_every_row(data):
        said.append(f"Every row meets {display_expression(data.keep)}, so it leaves none out.")
    elif data.keep:
        said.append(f"Only rows where {display_expression(data.keep)} are kept.")
    return said


def _keeps_every_row(data: Data) -> bool:
    try:
        return bool(evaluate_mask(data.keep, data.table).all())
    except OlsLabError:
        return False


def _left_out(page: Page) -> h.Node:
    said = left_out(page.state.data)
    return bool(said) and [
        " ".join(said),
        " ",
        button("use_all_rows", "Use all rows", style="quiet"),
    ]


def _reading(page: Page, change: h.Node) -> h.Node:
    """How the file was read: in full until seen, and then a line that counts the notes."""
    from olslab.data.options import NOT_UNICODE

    description, *notes = page.state.data.reading
    notes = [each for each in notes if each != NOT_UNICODE]
    is_seen = page.session.transient(SeenReading).work == page.state.data.work
    label = f"{count(len(notes), 'note')} on what was left out or assumed" if notes else "More"
    switch = button(
        "fold_reading",
        label if is_seen else "Fold",
        "" if is_seen else "1",
        style="quiet",
        aria_expanded=str(not is_seen).lower(),
    )
    if is_seen:
        return h.span(".one-line")[h.span[description], " ", switch]
    return h.span[" ".join((description, *notes)), change, " ", switch]


def _remarks(page: Page) -> list[h.Node]:
    """How a user's table was read, and what in it needs a look. The Data view says more."""
    state = page.state
    if state.data.is_bundled or state.view == "data":
        return []
    from olslab.data.inspect.remarks import remarks
    from olslab.data.options import NOT_UNICODE

    found = page.derived(remarks, page.table)
    can_mend = "data" in state.views and not state.locked

    def leading_to_data(text: str, label: str) -> h.Node:
        return [text, " ", can_mend and button("view", label, "data", style="quiet")]

    return [
        bool(state.data.reading) and _reading(page, leading_to_data("", "Change")),
        NOT_UNICODE in state.data.reading and h.span(".needs-care")[NOT_UNICODE],
        *(h.span(".needs-care")[leading_to_data(remark, "Mend")] for remark in found),
    ]


def _for_lab(page: Page) -> list[h.Node]:
    """Which kind of error known uncertainties give, and in Fit what a lab sheet calls for next."""
    items: list[h.Node] = []
    if page.fit.has_known_errors:
        from olslab.explain.sentences.known_errors import known_errors_notice

        items.append(known_errors_notice(page.fit, page.errors))
    state = page.state
    if state.view == "fit" and state.data.example != DEFAULT_EXAMPLE and not state.assignment:
        from olslab.app.shell.lab_offers import offers

        items += offers(page)
    return items


def not_saving(failure: str) -> str:
    if failure == "full":
        return (
            "Your work is not being saved: this browser's storage is full. "
            "Use Export to keep it, or delete older work under Saved work."
        )
    return (
        "Your work is not being saved: this browser's storage is blocked here. "
        "Use Export to keep it."
    )


def _unsaved(page: Page) -> str:
    """The warning leaves the foot of the page once there is data of the user's to lose."""
    failure, state = page.session.autosave.failure, page.state
    return not_saving(failure) if failure and not (state.data.is_bundled or state.locked) else ""


def _stale(page: Page) -> h.Node:
    if not page.is_set(ORIGIN):
        return None
    from olslab.app.widgets.saved_columns import stale_notice

    return stale_notice(page)


def notices(page: Page) -> h.Node:
    fitted = page.analysis.error is None
    about_fit = page.derived(fit_notes, page.fit) if fitted else ()
    items = [
        *_remarks(page),
        (weights := page.analysis.model.weights)
        and ["Rows are weighted by ", h.code[weights], "."],
        *(_for_lab(page) if fitted else ()),
        *(
            h.span(".needs-care", data_announce=True)[item]
            for item in (_unsaved(page), _left_out(page), _stale(page), *about_fit)
            if item
        ),
    ]
    listed = [h.li[item] for item in items if item]
    return box("#notices", _model_fault(page), bool(listed) and h.ul(".notices")[listed])
