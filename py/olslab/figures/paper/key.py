"""The legend on paper, under the plot."""

import numpy as np

from olslab.explain.style.numbers import number, true_minus
from olslab.figures.marks import Figure, Line, Mark, Points, Shape, colours
from olslab.figures.marks.axes import span
from olslab.figures.marks.mark import legend_entries
from olslab.figures.marks.points import Shading
from olslab.figures.paper.inks import ink
from olslab.figures.paper.lettering import LEADING, text, width_of, wrapped
from olslab.figures.paper.strokes import Box, Pen

GREY = ' filter="url(#grey)"'
GREY_FILTER = '<filter id="grey"><feColorMatrix type="saturate" values="0"/></filter>'


def _sample(figure: Figure, mark: Mark, pen: Pen, box: Box) -> str:
    across, middle = np.array([box.left, box.right]), np.full(2, box.top + box.height / 2)
    if isinstance(mark, Points):
        # A group's own line goes through its marker.
        lines = [
            pen.shape(each, across, middle)
            for each in figure.marks
            if isinstance(each, Line) and each.colour == mark.colour in colours.GROUPS
        ]
        return "".join(lines[:1]) + pen.markers(mark, across.mean(keepdims=True), middle[:1], 7)
    if not isinstance(mark, Shape):
        return f"<rect {box.as_attributes()}{pen.inks.of(mark).as_attributes(0)}/>"
    if not mark.fill:
        return pen.shape(mark, across, middle)
    down = np.array([box.top, box.bottom])
    return pen.shape(mark, across[[0, 1, 1, 0, 0]], down[[0, 0, 1, 1, 0]])


def _ramp(pen: Pen, box: Box) -> str:
    third = box.width / len(colours.RAMP)
    steps = "".join(
        f"<rect {box._replace(left=box.left + k * third, width=third).as_attributes()}"
        f"{ink(colour, pen.inks.theme).as_attributes('fill')}/>"
        for k, colour in enumerate(colours.RAMP)
    )
    return f"<g{GREY * pen.inks.black_and_white}>{steps}</g>"


def _ramp_name(shading: Shading) -> str:
    low, high = (true_minus(number(end)) for end in span(shading.values, padding=0))
    return f"{shading.title}: {low} to {high}"


def key(figure: Figure, pen: Pen, left: float, room: float) -> tuple[str, float]:
    """The legend, from a top of 0, and its height."""
    size = 0.9 * pen.type_size
    entries: list[tuple[str, Mark | Shading | None]] = [*legend_entries(figure.legend_marks)]
    entries += [(_ramp_name(each.shading), each.shading) for each in figure.points if each.shading]
    has_lines = any(isinstance(each, Line) and each.dash != "solid" for each in figure.marks)
    sample, gap = (3.4 if has_lines else 1.8) * size, 0.45 * size
    parts, x, top, bottom = [], 0.0, 0.0, 0.0
    for name, mark in entries:
        indent = 0 if mark is None else sample + gap
        lines = wrapped(name, room - indent, size, 2)
        width = indent + max((width_of(line, size) for line in lines), default=0)
        if x and (mark is None or x + width > room):  # A heading starts a line.
            x, top = 0, bottom
        box = Box(left + x, top + 0.25 * size, sample, 0.75 * size)
        if mark is not None:
            parts.append(
                _sample(figure, mark, pen, box) if isinstance(mark, Mark) else _ramp(pen, box)
            )
        parts.append(text(lines, box.left + indent, top, size))
        x, bottom = x + width + 1.3 * size, max(bottom, top + size * (LEADING * len(lines) + 0.1))
    return "".join(parts), bottom
