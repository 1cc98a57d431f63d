"""Predict: the fit and both intervals for new cases."""

from functools import partial

import htpy as h

from olslab.app.browser.host import Event
from olslab.app.derived import cases
from olslab.app.loop.page import Page
from olslab.app.loop.sections import Section, Slides, never
from olslab.app.loop.session import Action, Session
from olslab.app.settings.views.predict import (
    MEAN_OF,
    READ_AS,
    RESULTS_PAGE,
    SCALE_PAGE,
    SOURCE,
    TOGETHER,
)
from olslab.app.views.predict import calibration, entry
from olslab.app.widgets.controls import button, caution, control, controls, radios, sections
from olslab.app.widgets.outputs import check_current, download_csv
from olslab.app.widgets.plots import plot
from olslab.app.widgets.prose import paragraphs
from olslab.app.widgets.tables import PAGE_ROWS, paged, table
from olslab.data.columns import number_column, text_column
from olslab.errors import AmbiguousReadingError, OlsLabError
from olslab.explain.sentences.notes import prediction_notes
from olslab.explain.sentences.prediction import prediction_remarks
from olslab.explain.tables.prediction import flags, prediction_table
from olslab.figures.plots.fit.prediction_plot import prediction_plot
from olslab.stats.prediction.predict import Prediction, unweighted_cloud


def _table(page: Page, *, model_scale: bool = False) -> h.Node:
    prediction = cases.predictions(page)
    name, paging = (
        ("predict.scale", SCALE_PAGE) if model_scale else ("predict.results", RESULTS_PAGE)
    )

    def lines(which: slice) -> h.Node:
        rows = cases.blank_rows(page)[which].tolist() if cases.source(page) == "blank" else []
        content = prediction_table(
            prediction,
            which,
            model_scale=model_scale,
            every_predictor=page.collects_tables_only,
            table_rows=rows,
        )
        return table(page, name, content)

    return paged(page, paging, len(prediction.fit), lines)


def _work(page: Page) -> h.Node:
    from olslab.app.widgets.work import prediction_work

    return prediction_work(page, cases.predictions(page))


def _interval_options(page: Page) -> h.Node:
    return controls(control(page, TOGETHER), control(page, MEAN_OF))


def _results(page: Page) -> h.Node:
    try:
        prediction = cases.predictions(page)
    except OlsLabError as error:
        said = h.p(".caution", data_announce=True)[str(error)]
        if isinstance(error, AmbiguousReadingError) and error.option in READ_AS and page.is_live:
            answer = READ_AS[error.option]
            return said, radios(answer.name, answer.label, error.choices, "")
        return said
    page.needed("Finding the leverages", unweighted_cloud, prediction.model)
    figure = page.derived(prediction_plot, prediction, with_bands=not page.is_first_course)
    words = paragraphs(prediction_remarks(prediction), announce_first=True)
    cautions = [caution(text) for text in prediction_notes(prediction)]
    picture = h.div(".split")[
        h.div[plot(page, "predict.plot", figure)], h.div("#words")[words, cautions]
    ]
    is_long = page.is_live and len(prediction.fit) > PAGE_ROWS
    whole = is_long and controls(button("predict.download", "Download all as CSV"))
    return Slides([picture, [_table(page), whole]])


def _prediction(page: Page) -> Prediction | None:
    try:
        return None if calibration.is_chosen(page) else cases.predictions(page)
    except OlsLabError:
        return None


SECTIONS = (
    *calibration.SECTIONS,
    Section(
        "predictions",
        "Predictions",
        _results,
        depth="first course",
        applies=lambda page: not calibration.is_chosen(page),
        reported=cases.were_asked_for,
    ),
    Section(
        "predict.intervals",
        "Simultaneous intervals, or a mean of new cases",
        _interval_options,
        depth="second course",
        applies=lambda page: not calibration.is_chosen(page),
        folded=True,
        reported=never,
    ),
    Section(
        "scale",
        "On the scale that was fitted",
        partial(_table, model_scale=True),
        depth="second course",
        applies=lambda page: (
            (found := _prediction(page)) is not None and found.original is not None
        ),
        folded=True,
    ),
    Section(
        "predict.work",
        "Show the work",
        _work,
        depth="first course",
        applies=lambda page: _prediction(page) is not None,
        folded=True,
    ),
)


def render(page: Page) -> h.Node:
    ways = cases.sources(page)
    if backwards := calibration.label(page):
        ways["measured"] = backwards
    form = calibration.form if calibration.is_chosen(page) else entry.form
    return control(page, SOURCE.among(ways)), form(page), sections(page, *SECTIONS)


def _download(session: Session, event: Event) -> None:
    from olslab.data.write import write_csv_to

    check_current(session.page)
    prediction = cases.predictions(session.page)
    values = prediction.original or prediction.intervals
    extra = [number_column(name, each) for name, each in values._asdict().items()]
    extra.append(text_column("caution", flags(prediction)))

    download_csv(
        session,
        "Writing the predictions",
        "predictions.csv",
        lambda write: write_csv_to(write, prediction.cases, extra),
    )


ACTIONS: dict[str, Action] = {**entry.ACTIONS, **calibration.ACTIONS, "predict.download": _download}
