"""Take the analysis away: as a report, slides, a workbook, data, code or a file that reopens it."""

from collections.abc import Callable
from functools import partial

import htpy as h

from olslab.app.browser.host import Event
from olslab.app.loop.page import Page
from olslab.app.loop.session import Action, Session
from olslab.app.model.analysis import FitCancelledError
from olslab.app.model.state import State
from olslab.app.report.code import LANGUAGES, data_file_name, script
from olslab.app.report.contents import is_included, offered_sections
from olslab.app.report.document import report
from olslab.app.settings.dialogs import (
    LANGUAGE,
)
from olslab.app.settings.report import INCLUDED
from olslab.app.storage import saved
from olslab.app.widgets.controls import button, caution, checkbox, controls, disclosure, note
from olslab.app.widgets.outputs import (
    OUT_OF_DATE,
    download,
    download_csv,
    download_pieces,
    file_name,
)
from olslab.data.table import Column
from olslab.data.write import write_csv_to
from olslab.errors import OlsLabError
from olslab.explain.code.cells import data_file
from olslab.explain.code.workspace import Script
from olslab.explain.formats.row_results import row_results
from olslab.jobs import Job, stretch

_SAVED_TYPE = "application/octet-stream"
TITLE = "Export"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _offer(title: str, meaning: str, *buttons: h.Node) -> h.Element:
    return h.div(".offer")[h.div[h.h3[title], note(meaning)], controls(buttons)]


def _language(page: Page) -> str:
    return page[LANGUAGE.among(LANGUAGES.keys())]


def _script(page: Page) -> Script:
    return script(page, _language(page))


def _code(page: Page) -> h.Node:
    written, language = _script(page), _language(page)
    return h.div(".script")[
        h.pre(".scroll", tabindex=0, role="group", aria_label=f"{language} code")[written.text],
        controls(
            button("export.copy", "Copy code"),
            button("export.script", "Download script"),
            written.data is not None and button("export.script_data", "Download its data"),
        ),
        written.data is not None and note("Put the data file in the folder where the script runs."),
    ]


def _section_choice(page: Page) -> h.Node:
    groups = [
        h.fieldset[
            h.legend[part],
            [
                checkbox(f"export.include:{each.name}", each.title, is_included(page, each))
                for each in sections
            ],
        ]
        for part, sections in offered_sections(page).items()
    ]
    return h.div(".section-choice")[groups]


def _data_offer(meaning: str) -> h.Element:
    files = button("export.workbook", "Download workbook"), button("export.data", "Download CSV")
    return _offer("Data", meaning, *files)


def _why_no_results(page: Page) -> h.Node:
    if isinstance(page.error, FitCancelledError):
        said = "There are no results to export, because the fit was cancelled."
        return caution([said, " ", button("fit_again", "Start again", style="quiet")])
    return caution(f"There are no results to export until the model is mended. {page.error}")


def _results(page: Page) -> h.Node:
    if page.error is not None:
        return [_why_no_results(page), _data_offer("The table as it is now.")]
    chosen = _language(page)
    return [
        _offer(
            "Report",
            "One file with the plots, tables, diagnostics, predictions and code. Print it for a "
            "PDF. Its code lists small data in full.",
            button("export.report", "Download report", style="primary"),
            button("export.report", "As slides", "slides"),
        ),
        disclosure(
            page, "export.sections", "Choose the report’s sections", lambda: _section_choice(page)
        ),
        _data_offer(
            "Every row, with its fitted value, residuals and influence. The Excel workbook also "
            "has the tables of results and predictions."
        ),
        not page.is_first_course
        and _offer(
            "Code",
            "A script that gives the same numbers.",
            [
                button(LANGUAGE.name, each, "" if each == chosen else each, pressed=each == chosen)
                for each in LANGUAGES
            ],
        ),
        chosen and not page.is_first_course and _code(page),
    ]


def render(page: Page) -> h.Node:
    return [
        _results(page),
        not page.state.assignment
        and _offer(
            "Whole analysis",
            "The data, model and settings, to reopen here with Open file.",
            button("export.save", "Save analysis"),
        ),
    ]


def _send(session: Session, name: str, content: bytes, media_type: str = "text/csv") -> None:
    """As text where it is text, so that a frame that blocks downloads can show it."""
    is_text = media_type == "text/csv" or (content.isascii() and b"\0" not in content)
    is_wanted = is_text and session.host.is_framed()
    download(session, name, content.decode() if is_wanted else content, media_type)


def _report(session: Session, event: Event) -> None:
    page, as_slides = session.page, event.value == "slides"
    if page.error is not None:
        raise OlsLabError(OUT_OF_DATE)
    name = file_name(page.state.data.name, "html", "slides" if as_slides else "report")
    job = report(page, session.host.style_sheet(), as_slides=as_slides)
    session.write_file(
        "Writing the report", job, lambda text: download(session, name, text, "text/html")
    )


def _include(session: Session, event: Event) -> State:
    return session.state.with_text(INCLUDED.of(event.argument), event.value)


def _beside_data(page: Page) -> Job[list[Column]]:
    """Each row's results, if the model as typed can be fitted."""
    if page.error:
        return []
    fit, with_influence = page.fit, "diagnose" in page.state.views
    if with_influence:
        yield from stretch(fit.leverage_job(), 0, 0)
    extra = row_results(fit, page.state.data.excluded, with_influence=with_influence)
    yield 0
    return extra


def _data_name(page: Page, extension: str) -> str:
    return file_name(page.state.data.name, extension, "data" if page.error else "results")


def _data(session: Session, event: Event) -> None:
    page = session.page

    def writing(write: Callable[[bytes], None]) -> Job[None]:
        yield from write_csv_to(write, page.table, (yield from _beside_data(page)))

    download_csv(session, "Writing the data", _data_name(page, "csv"), writing)


def _workbook(session: Session, event: Event) -> None:
    from olslab.app.report.workbook import workbook

    page, name = session.page, _data_name(session.page, "xlsx")

    def writing() -> Job[bytes]:
        return (yield from workbook(page, (yield from _beside_data(page))))

    session.write_file(
        "Writing the workbook", writing(), lambda content: download(session, name, content, _XLSX)
    )


def _copy(session: Session, event: Event) -> None:
    session.host.copy(_script(session.page).text, "")


def _download_script(session: Session, event: Event) -> None:
    extension, _ = LANGUAGES[_language(session.page)]
    name = file_name(session.state.data.name, extension, "analysis")
    download(session, name, _script(session.page).text, "text/plain")


def _script_data(session: Session, event: Event) -> None:
    page = session.page
    if (table := _script(page).data) is not None:
        name = data_file_name(page, _language(page))
        job = data_file(table)
        session.write_file("Writing the data", job, partial(_send, session, name))


def _save(session: Session, event: Event) -> None:
    if not session.state.assignment:
        # A file may be passed on, so it keeps the assignments but nothing about students.
        state = session.state.keeping(lambda setting: setting.reach != "browser")
        name = file_name(state.data.name, "olslab")
        if state.data.is_large:
            download_pieces(session, name, saved.dump_pieces(state), _SAVED_TYPE)
        else:
            _send(session, name, saved.dump(state), _SAVED_TYPE)


ACTIONS: dict[str, Action] = {
    "export.report": _report,
    "export.include": _include,
    "export.workbook": _workbook,
    "export.data": _data,
    "export.copy": _copy,
    "export.script": _download_script,
    "export.script_data": _script_data,
    "export.save": _save,
}
