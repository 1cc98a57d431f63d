"""Two numeric predictors: the points in 3D, the fitted plane or surface, and the residuals."""

from dataclasses import replace

import numpy as np

from olslab.arrays import Floats
from olslab.data.table import Column
from olslab.data.wording import count
from olslab.explain.style.names import column_title, response_column, value_text
from olslab.figures.marks import Figure, Frame3D, Mark, Segments, Surface, colours
from olslab.figures.marks.axes import column_axis, span
from olslab.figures.marks.mark import Group
from olslab.figures.marks.points import Shading, data_points, thin
from olslab.stats.fit import Fit
from olslab.stats.formula.values import distinct
from olslab.stats.prediction import effects

# Unequal on purpose: a transposed grid then cannot pass unnoticed.
_GRID = (21, 17)
_MOST_RESIDUALS = 400
_MOST_CATEGORIES = 6
_SHEET = "#4f9bd0"


def has_plane(fit: Fit) -> bool:
    predictors = fit.design.predictors
    return len(predictors) == 2 and not any(effects.is_categorical(fit, n) for n in predictors)


def plane_plot(fit: Fit, colour_by: str = "") -> Figure:
    table, (first, second) = fit.design.table, fit.design.predictors
    x, y = effects.values_used(fit, first), effects.values_used(fit, second)
    z, response = effects.observed(fit), response_column(fit)
    x_grid, y_grid = (
        np.linspace(*span(v, padding=0), n) for v, n in zip((x, y), _GRID, strict=True)
    )
    across, along = np.meshgrid(x_grid, y_grid)
    heights = effects.response_at(fit, {first: across.ravel(), second: along.ravel()}).fit
    heights = heights.reshape(across.shape)
    sheet = Surface(across, along, heights, ((0, _SHEET), (1, _SHEET)), opacity=0.5)
    some = thin(x, fit.residuals, _MOST_RESIDUALS)
    feet = effects.response_at(fit, {first: x[some], second: y[some]}).fit
    ends = (x[some], y[some], z[some]), (x[some], y[some], feet)
    name = "Residuals" if len(some) == fit.n else f"Residuals of {len(some):,} points"
    residuals = Segments(*ends, name=name, colour=colours.MUTED, width=2)
    corners = ", ".join(
        f"{value_text(response, heights[j, i])} at {value_text(table[first], x_grid[i])} and "
        f"{value_text(table[second], y_grid[j])}"
        for i in (0, -1)
        for j in (0, -1)
    )
    axes = [column_axis(table[first], span(x)), column_axis(table[second], span(y))]
    return Figure(
        f"{response.title} against {table[first].title} and {table[second].title}",
        f"{count(fit.n, 'point')} in 3D, each joined to the fit by its residual. At the four "
        f"corners the fit is {corners}.",
        [sheet, residuals, *_points(fit, x, y, z, table[colour_by] if colour_by else None)],
        Frame3D(axes[0], axes[1], column_axis(response, span(z, heights)), _eye(heights)),
    )


def _eye(heights: Floats) -> tuple[float, float, float]:
    """Look up the slope from near its low corner, where the surface faces the viewer."""
    x_sign = -1 if heights[0, -1] >= heights[0, 0] else 1
    y_sign = -1 if heights[-1, 0] >= heights[0, 0] else 1
    return 1.5 * x_sign, 2.5 * y_sign, 0.9


def _points(fit: Fit, x: Floats, y: Floats, z: Floats, by: Column | None) -> list[Mark]:
    if by is None:
        return [data_points(fit.rows, x, y, z)]
    shades = by.values[fit.rows]
    kinds = distinct(shades).tolist()
    if len(kinds) > _MOST_CATEGORIES and not by.is_factor:
        points = data_points(fit.rows, x, y, z)
        return [replace(points, shading=Shading(column_title(by), by.values[points.rows]))]
    groups = [(value_text(by, kind), shades == kind) for kind in kinds[: 2 * _MOST_CATEGORIES]]
    rest = ~np.any([members for _, members in groups] or [np.zeros(fit.n, bool)], axis=0)
    if rest.any():
        groups.append(("other or missing", rest))
    marks: list[Mark] = []
    for index, (label, members) in enumerate(groups):
        colour, symbol, _ = colours.group_style(index)
        place = fit.rows[members], x[members], y[members], z[members]
        marks.append(
            data_points(*place, group=Group(by.title, label), colour=colour, symbol=symbol)
        )
    return marks
