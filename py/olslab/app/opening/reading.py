"""Reading a table in the page, with a question wherever it could mean two things."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from olslab.app.loop.page import Page
from olslab.app.loop.session import Session
from olslab.app.model.state import Conventions, Data, OriginalFile, State, new_work
from olslab.app.opening.pending import Question
from olslab.data.table import Table
from olslab.errors import AmbiguousReadingError, FormulaError
from olslab.jobs import Job
from olslab.stats.formula.syntax import names_in, parse

if TYPE_CHECKING:
    from olslab.data.options import Reading, ReadOptions


def data_read(name: str, content: bytes | str, given: "ReadOptions", result: "Reading") -> Data:
    """A new piece of work on the table that `content` gave with the options `given`."""
    source = OriginalFile(content, given, result.options, result.sheets, result)
    lines = (result.description, *result.notes)
    found = result.options
    return Data(
        result.table,
        name,
        new_work(),
        reading=lines,
        source=source,
        conventions=with_answer(with_answer(Conventions(), found.decimal), found.date_order),
        sheet=(found.sheet or "") if len(result.sheets) > 1 else "",
    )


def with_answer(conventions: Conventions, answer: str | None) -> Conventions:
    """The conventions once a decimal mark or date order is known. Other answers change nothing."""
    match answer:
        case "point" | "comma":
            return conventions._replace(decimal=answer)
        case "dmy" | "mdy":
            return conventions._replace(date_order=answer)
    return conventions


def read_asking(
    session: Session,
    name: str,
    content: bytes | str,
    options: "ReadOptions",
    done: Callable[["Reading", "ReadOptions"], State],
) -> None:
    """Read a table, asking the user where it can be read in more than one way.

    `done` gets the reading, and the options with the user's answers added.
    """
    from olslab.data.read.reader import read_bytes, read_text

    def reading() -> Job["Reading | None"]:
        deferring = replace(options, defer_questions=True)
        try:
            if isinstance(content, str):
                result = yield from read_text(content, deferring)
            else:
                result = yield from read_bytes(content, deferring)
            _ask_about_model(result.table, Page(session))
        except AmbiguousReadingError as question:
            session.keep(Question(question, partial(read_again, question)))
            session.show_dialog("question")
            return None
        return result

    def read_again(question: AmbiguousReadingError, answer: str) -> None:
        read_asking(session, name, content, answering(options, question, answer), done)

    session.run(
        f"Reading {name}",
        reading(),
        lambda result: done(result, options) if result else None,
        opens_data=True,
    )


def answering(
    options: "ReadOptions", question: AmbiguousReadingError, answer: str
) -> "ReadOptions":
    """The options with an answer added. One about a code holds for its own column only."""
    if question.option == "missing":
        return replace(options, missing=(*options.missing, f"{question.column}={answer}"))
    settled: dict[str, Any] = {
        question.option: int(answer) if question.option == "header_row" else answer
    }
    return replace(options, **settled)


def _ask_about_model(table: Table, page: Page) -> None:
    """Raise the question of a column that the page's model or the table's first one would use.

    Any other question waits in the Data view.
    """
    from olslab.data.cells.questions import answered, open_question
    from olslab.data.inspect.first_model import first_formula

    questions = {c.name: question for c in table.columns if (question := open_question(c))}
    if not questions:
        return
    likely = Table(
        tuple(
            answered(c, asked.option, next(iter(asked.choices)))
            if (asked := questions.get(c.name))
            else c
            for c in table.columns
        )
    )
    used = set() if page.error else {name.casefold() for name in page.fit.design.sources}
    for text in (page.state.model.formula, first_formula(likely)):
        with suppress(FormulaError):
            used.update(name.casefold() for name in names_in(parse(text)))
    for name, question in questions.items():
        if name.casefold() in used or len(table.columns) - len(questions) < 2:
            raise question
