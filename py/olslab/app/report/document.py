"""The report's file. It asks nothing of the network, and a tick box turns it into slides."""

from base64 import b64encode
from datetime import date
from hashlib import sha256
from pathlib import Path

import htpy as h
from markupsafe import Markup

from olslab.app.loop.page import Page
from olslab.app.report.contents import reported_sections
from olslab.app.report.still_page import StillPage
from olslab.app.widgets.prose import equation_line, figures_line
from olslab.data.wording import listing
from olslab.explain.sentences.equation import equation, equation_unlogged
from olslab.explain.tables.fit import headline_figures
from olslab.jobs import Job, stretch

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{}'"


def _beside_this_module(name: str) -> Markup:
    return Markup(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _title(page: Page) -> str:
    design = page.fit.design
    predictors = listing([design.table[name].title for name in design.predictors], 5)
    response = design.response.display_name
    if design.response.shape == "plain":
        response = design.table[design.response.sources[0]].title
    return f"Regression of {response} on {predictors}" if predictors else f"The mean of {response}"


def _cover(page: Page) -> h.Node:
    fit, today = page.fit, date.today()
    fitted = equation(fit, page.digits)
    return [
        h.h1[_title(page)],
        h.p(".note")[f"{page.state.data.name} · {today.day} {today:%B %Y} · OLS Lab"],
        equation_line(fitted, "long" if len(fit.names) > 3 else ""),
        (unlogged := equation_unlogged(fit, page.digits)) and equation_line(unlogged),
        fitted.note and h.p(".note")[fitted.note],
        figures_line(headline_figures(fit, page.errors), page.style),
    ]


def _slide(number: int, total: int, content: h.Node) -> h.Element:
    return h.section(id=f"slide-{number}")[
        content,
        h.div(".steps")[
            number > 1 and h.a(href=f"#slide-{number - 1}")["Back"],
            h.span[f"{number} of {total}"],
            number < total and h.a(href=f"#slide-{number + 1}")["Next"],
        ],
    ]


def _document(page: Page, parts: list[h.Node], styles: str, as_slides: bool) -> str:
    slides = [_cover(page), *parts]
    script = _beside_this_module("slides.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    switch = h.input("#as-slides", type="checkbox", checked=as_slides)
    return str(
        h.html(".light", lang="en")[
            h.head[
                h.meta(charset="utf-8"),
                h.meta(http_equiv="Content-Security-Policy", content=_POLICY.format(digest)),
                h.meta(name="viewport", content="width=device-width, initial-scale=1"),
                h.title[_title(page)],
                # Without an icon, a browser asks the server for one.
                h.link(rel="icon", href="data:,"),
                h.style[Markup(styles), _beside_this_module("report.css")],
            ],
            h.body(".report")[
                h.header[h.label(".tick")[switch, h.span["Show as slides"]]],
                h.main[[_slide(k, len(slides), each) for k, each in enumerate(slides, 1)]],
                h.script[script],
            ],
        ]
    )


def report(page: Page, styles: str, *, as_slides: bool = False) -> Job[str]:
    """The whole file. `styles` is the page's own CSS, so that tables and plots look the same."""
    page = StillPage(page, styles)
    sections, parts = reported_sections(page), list[h.Node]()
    for place, section in enumerate(sections):
        start, end = place / len(sections), (place + 1) / len(sections)
        slides = yield from stretch(page.slides_of(section), start, end)
        # On paper, a section's slides are under one heading.
        parts += [
            [h.h2(class_={"again": bool(k)})[section.title], each] for k, each in enumerate(slides)
        ]
        yield end
    return _document(page, parts, styles, as_slides)
