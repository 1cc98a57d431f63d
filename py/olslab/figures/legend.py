"""A figure's legend as HTML, which wraps on a phone and never covers the data."""

from markupsafe import Markup, escape

from olslab.figures.figure import Figure, Trace, from_text

_GLYPHS = {"circle": "●", "square": "■", "diamond": "◆", "cross": "✚", "x": "✖", "circle-open": "○"}
_BORDERS = {"solid": "solid", "dot": "dotted"}


def _key(trace: Trace) -> str:
    if "fillcolor" in trace:
        border = _BORDERS.get(trace["line"].get("dash"), "solid")
        return (
            f'<i class="area" style="background:{trace["fillcolor"]};outline-style:{border}"></i>'
        )
    if "markers" in trace["mode"]:
        marker = trace["marker"]
        glyph = _GLYPHS.get(marker.get("symbol"), "●")
        return f'<i aria-hidden="true" style="color:{marker["color"]}">{glyph}</i>'
    line = trace["line"]
    border = _BORDERS.get(line.get("dash", "solid"), "dashed")
    return f'<i style="border-top:{line["width"]}px {border} {line["color"]}"></i>'


def legend(figure: Figure) -> Markup:
    """An entry for each named trace of points, lines or areas."""
    entries = "".join(
        f"<li>{_key(trace)}{escape(from_text(trace['name']))}</li>"
        for trace in figure.traces
        if trace.get("showlegend") and "mode" in trace
    )
    return Markup(entries and f'<ul class="legend">{entries}</ul>')
