"""A figure's legend as HTML, which wraps on a phone and never covers the data."""

from markupsafe import Markup, escape

from olslab.explain.style.numbers import number
from olslab.figures.marks import Figure, Mark, Points, Shape, colours
from olslab.figures.marks.axes import cut, span
from olslab.figures.marks.frames import shortened
from olslab.figures.marks.mark import legend_entries
from olslab.figures.marks.points import Shading

_GLYPHS = {"circle": "●", "square": "■", "diamond": "◆", "cross": "✚", "circle-open": "○"}
_BORDERS = {"solid": "solid", "dot": "dotted", "dash": "dashed", "dashdot": "dashed"}


def _key(mark: Mark) -> str:
    if isinstance(mark, Shape):
        border = _BORDERS[mark.dash]
        if mark.fill:
            return f'<i class="area" style="background:{mark.fill};outline-style:{border}"></i>'
        return f'<i style="border-top:{mark.width}px {border} {mark.colour}"></i>'
    glyph = _GLYPHS.get(mark.symbol, "●") if isinstance(mark, Points) else "■"
    return f'<i aria-hidden="true" style="color:{mark.colour}">{glyph}</i>'


def _ramp(shading: Shading) -> str:
    low, high = map(number, span(shading.values, padding=0))
    ramp = (
        f'<i class="ramp" style="background:linear-gradient(90deg,{",".join(colours.RAMP)})"></i>'
    )
    return f"<li>{escape(cut(shading.title))}: {low}{ramp}{high}</li>"


def legend(*figures: Figure) -> Markup:
    """One for all the figures."""
    marks = (mark for figure in figures for mark in figure.legend_marks)
    once = {(mark.name, _key(mark)): mark for mark in marks}
    entries = "".join(
        f"<li>{_key(mark) if mark else ''}{escape(shortened(words, 60))}</li>"
        for words, mark in legend_entries(once.values())
    )
    solid = (each for figure in figures if figure.is_3d for each in figure.points)
    entries += "".join(_ramp(each.shading) for each in solid if each.shading)
    return Markup(entries and f'<ul class="legend">{entries}</ul>')
