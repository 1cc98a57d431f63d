"""Sentences on the page: numbers stay in one piece."""

import re
from collections.abc import Iterable, Mapping

import htpy as h
from markupsafe import Markup, escape

from olslab.app.widgets.memory import layout
from olslab.errors import FormulaError, OlsLabError
from olslab.explain.result_table import Value
from olslab.explain.sentences.equation import FittedEquation
from olslab.explain.sentences.interpretation import Remark
from olslab.explain.style.table_style import Style

_HYPHENATED = re.compile(r"-?\b\d[\d.]*e-\d+|\b\d{4}-\d\d-\d\d\b")


def unbroken(text: str) -> Markup:
    """Text in which no line ends in the middle of a date, or of a number such as 1.1e-9."""
    html = str(escape(text))
    if "-" in html:
        html = _HYPHENATED.sub(r'<span class="unbroken">\g<0></span>', html)
    return Markup(html)


def paragraphs(remarks: Iterable[Remark], *, announce_first: bool = False) -> list[h.Node]:
    first = "<p data-announce>" if announce_first else "<p>"
    return [
        Markup(f"{'<p>' if place else first}<b>{escape(each.topic)}</b> {unbroken(each.text)}</p>")
        for place, each in enumerate(remarks)
    ]


def faulty_part(error: OlsLabError | None) -> h.Node:
    """The text around a fault in a formula or an expression, with the fault marked."""
    if not isinstance(error, FormulaError) or not error.text:
        return None
    text, start, end = error.text, error.start, error.end
    shown = h.code[text[:start][-60:], h.mark[text[start:end][:200] or " "], text[end:][:60]]
    return h.p(".faulty")[shown]


def equation_line(equation: FittedEquation, style: str = "") -> Markup:
    """The hat is drawn as wide as the name. Spoken or copied, it is the word "predicted"."""
    right = [
        [" × " if place else "", unbroken(base), power and [h.span(".unseen")["^"], h.sup[power]]]
        for place, (base, power) in enumerate(equation.right)
    ]
    return _equation(right, response=equation.response, style=style)


@layout
def _equation(right: h.Node, *, response: str, style: str) -> h.Element:
    return h.p(class_=["equation", style])[
        h.span(".unseen")["predicted "], h.span(".hat")[response], " = ", right
    ]


def figures_line(figures: Mapping[str, Value], style: Style) -> Markup:
    parts = (
        f"<span>{escape(label)} <b>{escape(style.text(value))}</b> </span>"
        for label, value in figures.items()
    )
    return Markup(f'<p class="figures">{"".join(parts)}</p>')
