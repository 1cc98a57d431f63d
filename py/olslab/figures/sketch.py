"""A flat figure as plain SVG, placed exactly where plotly will draw it.

It is what shows before plotly has loaded, during a drag and in reports. It is laid out in
percentages, so it needs no pixel size. Its styles are in web/css/sketch.css.
Every redraw of a plot waits for this, so it is put together as text, and only words are escaped.
"""

from itertools import groupby

import numpy as np
from markupsafe import Markup, escape

from olslab.arrays import Floats
from olslab.figures.axes import TITLE_LINE, Axis
from olslab.figures.figure import Figure, Trace, from_text

_SIDE = 10_000
_DOTS_A_PATH, _MOST_PATHS = 300, 8
_DASHES = {"solid": "none", "dash": "9 9", "dot": "3 3", "dashdot": "9 3 3 3"}
_OUTLINES = {
    "square": "M-.5 -.5h1v1h-1z",
    "diamond": "M-.65 0L0 .65 .65 0 0 -.65z",
    "cross": "M-.6 -.2h.4v-.4h.4v.4h.4v.4h-.4v.4h-.4v-.4h-.4z",
}
_STRETCHED = f'<svg class="frame" viewBox="0 0 {_SIDE} {_SIDE}" preserveAspectRatio="none">'
_EDGES = f'<path class="edge" d="M0 0V{_SIDE}H{_SIDE}"/>'


def can_sketch(figure: Figure) -> bool:
    """Whether the figure is made of lines, areas and plain markers on one pair of axes."""
    return "xaxis2" not in figure.layout and all(
        trace["type"] == "scatter" and isinstance(trace.get("marker", {}).get("color", ""), str)
        for trace in figure.traces
    )


def sketch(figure: Figure) -> Markup:
    """The SVG, in a box that fills its positioned parent."""
    x_axis, y_axis, margin = (figure.layout[key] for key in ("xaxis", "yaxis", "margin"))
    marks = (
        _mark(
            trace, _along(trace["x"], *x_axis["range"]), _along(trace["y"], *y_axis["range"][::-1])
        )
        for trace in figure.traces
    )
    # Paths are in the units of a square that is stretched over the plot. Neighbours share one.
    layers = "".join(
        f"{_STRETCHED}{''.join(run)}</svg>" if are_paths else "".join(run)
        for are_paths, run in groupby(marks, lambda mark: mark.startswith("<path"))
    )
    inset = " ".join(f"{margin[side]}px" for side in "trbl")
    frame = _frame(x_axis, y_axis, margin["l"])
    return Markup(
        f'<div class="sketch" style="inset:{inset}">'
        f'<svg class="frame" aria-hidden="true">{frame}<svg>{layers}</svg></svg></div>'
    )


def _along(values: Floats, start: float, end: float) -> Floats:
    fractions: Floats = (np.asarray(values, dtype=float) - start) / (end - start)
    return fractions.clip(-1e3, 1e3)


def _ticks(axis: Axis) -> list[tuple[float, str]]:
    low, high = axis["range"]
    places = [(value - low) / (high - low) for value in axis["tickvals"]]
    return list(zip(places, axis["ticktext"], strict=True))


def _text(attributes: str, words: str) -> str:
    return f"<text {attributes}>{escape(from_text(words))}</text>"


def _frame(x_axis: Axis, y_axis: Axis, left_margin: int) -> str:
    x_ticks, y_ticks = _ticks(x_axis), _ticks(y_axis)
    grid = [f"M{at * _SIDE:.0f} 0V{_SIDE}" for at, _ in x_ticks if x_axis.get("showgrid", True)]
    grid += [
        f"M0 {(1 - at) * _SIDE:.0f}H{_SIDE}" for at, _ in y_ticks if y_axis.get("showgrid", True)
    ]
    y_lines = [
        _text(
            f'class="title" transform="rotate(-90)" y="{14 + TITLE_LINE * k - left_margin}"', line
        )
        for k, line in enumerate(y_axis["title"]["text"].split("<br>"))
    ]
    return "".join(
        [
            f'{_STRETCHED}<path class="rules" d="{"".join(grid)}"/>{_EDGES}</svg>',
            *(_text(f'x="{at:.2%}" y="100%" dy="14"', label) for at, label in x_ticks),
            *(
                _text(f'class="left" x="-2" y="{1 - at:.2%}" dy="4"', label)
                for at, label in y_ticks
            ),
            _text('class="title" x="50%" y="100%" dy="41"', x_axis["title"]["text"]),
            f'<svg class="frame" y="50%">{"".join(y_lines)}</svg>',
        ]
    )


def _path(x: Floats, y: Floats, *, dotted: bool) -> str:
    known = np.isfinite(x + y)
    places = np.rint(np.array([x[known], y[known]]) * _SIDE).astype(int).T.ravel().tolist()
    if dotted:
        # A stroke of no length with a round cap is a dot, whatever the stretching.
        return "M%d %dh0" * (len(places) // 2) % tuple(places)
    unbroken = filter(None, known.tobytes().split(b"\0"))
    return "".join("M%d %d" + "L%d %d" * (len(run) - 1) for run in unbroken) % tuple(places)


def _mark(trace: Trace, x: Floats, y: Floats) -> str:
    if "markers" in trace["mode"]:
        return _markers(trace["marker"], x, y)
    if "lines" not in trace["mode"]:
        return _labels(trace, x, y)
    line, fill = trace["line"], trace.get("fillcolor", "none")
    style = (
        f"fill:{fill};stroke:{line['color']};stroke-width:{line['width']};"
        f"stroke-dasharray:{_DASHES[line.get('dash', 'solid')]};opacity:{trace.get('opacity', 1)}"
    )
    return f'<path d="{_path(x, y, dotted=False)}" style="{style}"/>'


def _labels(trace: Trace, x: Floats, y: Floats) -> str:
    positions = np.resize(trace.get("textposition", "middle center"), len(x)).tolist()
    labels = []
    for across, down, position, words in zip(x, y, positions, trace["text"], strict=True):
        height, side = position.split()
        shift, anchor = {"left": (-6, "end"), "center": (0, "middle"), "right": (6, "start")}[side]
        drop = {"top": -4, "middle": 4, "bottom": 12}[height]
        if np.isfinite(across + down):
            place = f'x="{across:.2%}" y="{down:.2%}" dx="{shift}" dy="{drop}"'
            labels.append(_text(f'{place} style="text-anchor:{anchor}"', words))
    return "".join(labels)


def _markers(marker: Trace, x: Floats, y: Floats) -> str:
    colour, size, opacity = marker["color"], marker["size"], marker.get("opacity", 1)
    symbol = marker.get("symbol", "circle")
    if symbol == "circle":
        style = f"stroke:{colour};stroke-width:{size};opacity:{opacity}"
        # Dots of one path do not darken each other. Several paths show where points are dense.
        count = min(1 + len(x) // _DOTS_A_PATH, _MOST_PATHS)
        paths = (_path(x[first::count], y[first::count], dotted=True) for first in range(count))
        return "".join(f'<path class="dots" d="{path}" style="{style}"/>' for path in paths)
    outline = _OUTLINES.get(symbol.removesuffix("-open"))
    shape = f'<path d="{outline}"' if outline else '<circle r=".5"'
    each = f'<svg class="frame" x="%.2f%%" y="%.2f%%">{shape} transform="scale({size:g})"/></svg>'
    places = np.column_stack([x, y])[np.isfinite(x) & np.isfinite(y)] * 100
    paint = "fill:none;stroke-width:2;stroke" if symbol.endswith("-open") else "fill"
    shapes = each * len(places) % tuple(places.ravel().tolist())
    return f'<g style="{paint}:{colour};opacity:{opacity}">{shapes}</g>'
