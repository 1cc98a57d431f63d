"""The Fit view's plots, which follow the model: a line, a plane, or each predictor's effect."""

from collections.abc import Sequence
from math import isnan

import htpy as h
from markupsafe import Markup

from olslab.app.loop.page import Page
from olslab.app.loop.sections import Section, always, in_slides
from olslab.app.settings.kinds import Choice, Flag, Number
from olslab.app.settings.views.fit import (
    ALONG,
    BANDS,
    COLOUR,
    HELD,
    MEANS,
    POINT_NAMES,
    RESIDUALS,
    SCALE,
)
from olslab.app.views.fit import editing
from olslab.app.widgets.controls import control, controls, note
from olslab.app.widgets.plots import plot, plot_area
from olslab.explain.sentences.error_kinds import errors_note
from olslab.explain.style.names import value_text
from olslab.explain.style.numbers import number
from olslab.figures.marks import Figure
from olslab.figures.marks.figure import thinning_note
from olslab.figures.plots.fit.fit_plot import (
    Extras,
    default_along,
    default_bands,
    fit_plot,
    grouping,
    on_one_scale,
    possible_bands,
)
from olslab.figures.plots.fit.scales import Scale, scales_for
from olslab.figures.render.legend import legend
from olslab.stats.design.variables import subtracted
from olslab.stats.prediction import effects

_MOST_EFFECTS = 12
_MOST_HELD_LEVELS = 200


def _bands(page: Page, along: str) -> dict[str, Flag]:
    """The bands on offer."""
    if not along or page.is_first_course:
        return {}
    usual, offered = default_bands(page.fit, along), possible_bands(page.fit, along)
    return {band: BANDS[band].with_default(band in usual) for band in offered}


def _why_no_new_band(page: Page, along: str) -> h.Node:
    fit = page.fit
    if fit.weights is None or not page.is_live or list(_bands(page, along)) != ["mean"]:
        return None
    own = "uncertainty" if fit.has_known_errors else "weight"
    return not effects.is_categorical(fit, along) and controls(
        # A choice that was made for another model, or saved, stays in sight beside the reason.
        page[BANDS["new"]] and control(page, BANDS["new"]),
        note(
            f"There is no prediction band, because a new case's interval depends on its own {own}. "
            "Predict asks for that."
        ),
    )


def _held_at(page: Page, name: str) -> Choice[str] | Number:
    """A predictor is held at one of its own values, or else at a typed number."""
    column, setting = page.table[name], HELD.of(name)
    typical = page.derived(effects.typical_values, page.fit)[name]
    if not effects.is_categorical(page.fit, name) and column.kind != "date":
        typical = typical if isnan(typical) else float(number(typical, 6))
        return setting.with_default(typical)
    values = page.derived(effects.categories, page.fit, name)
    some = values[:: len(values) // _MOST_HELD_LEVELS + 1].tolist()
    options = {repr(v): value_text(column, v) for v in (*some, typical)}
    return Choice(setting.name, setting.label, options=options, default=repr(typical))


def _held_value(page: Page, name: str) -> float:
    setting = _held_at(page, name)
    return page[setting] if isinstance(setting, Number) else float(page[setting])


def _scales(page: Page, *predictors: str) -> Choice[Scale]:
    """The axes that these predictors can be drawn on. Points are edited in their own units."""
    offered = {each for name in predictors for each in scales_for(page.fit, name)}
    if editing.is_on(page):
        offered = {"original"}
    # These are made to be looked at, where a logarithm is made to be undone.
    response = page.fit.design.response
    is_square = response.shape == "power" and response.parameter == 2
    is_meant = "fitted" in offered and (is_square or subtracted(response) is not None)
    options = {each: label for each, label in SCALE.options.items() if each in offered}
    return SCALE.among(options, "fitted" if is_meant else None)


def _point_names(page: Page) -> Choice[str]:
    return POINT_NAMES.among({"": "none"} | {name: name for name in page.table.names})


def _can_average(page: Page) -> bool:
    """Whether the readings come in repeats. No example does, and start-up is spared the import."""
    fit = page.fit
    if len(fit.design.predictors) != 1 or editing.is_on(page) or page.state.data.is_bundled:
        return False
    from olslab.stats.lab.standards import has_repeats

    return page.derived(has_repeats, fit)


def _figures(
    page: Page, alongs: Sequence[str], bands: Sequence[str], *, is_large: bool
) -> list[Figure]:
    predictors = page.fit.design.predictors
    held = {name: _held_value(page, name) for name in predictors if len(predictors) > 1}
    scale = page[_scales(page, *predictors)] or "original"
    extras = Extras(
        is_large and page[RESIDUALS],
        sorted(page.analysis.data.excluded),
        page[_point_names(page)] if is_large else "",
        _can_average(page) and page[MEANS],
    )
    return [
        page.derived(
            fit_plot,
            page.fit,
            page.level,
            along,
            held=held,
            bands=bands,
            limits=editing.limits(page),
            errors=page.errors,
            scale=scale,
            extras=extras,
        )
        for along in alongs
    ]


def _scatter(page: Page, along: str) -> Figure:
    bands = [band for band, shown in _bands(page, along).items() if page[shown]]
    return _figures(page, [along], bands, is_large=True)[0]


def edited_plot(page: Page) -> h.Element:
    figure = _scatter(page, default_along(page.fit))
    return plot_area(page, "fit.scatter", figure, drag=editing.DRAG, keys=editing.KEYS)


def _scale_control(page: Page) -> h.Node:
    scales = _scales(page, *page.fit.design.predictors)
    return len(scales.options) > 1 and control(page, scales)


def _main_plot(page: Page) -> h.Node:
    predictors = page.fit.design.predictors
    along, is_editing = ALONG.among(predictors, default_along(page.fit)), editing.is_on(page)
    drag, keys = (editing.DRAG, editing.KEYS) if is_editing else ("", "")
    return [
        plot(page, "fit.scatter", _scatter(page, page[along]), size="large", drag=drag, keys=keys),
        controls(
            [control(page, band) for band in _bands(page, page[along]).values()],
            bool(predictors) and control(page, RESIDUALS),
            _can_average(page) and control(page, MEANS),
            editing.switch(page),
            len(predictors) > 1 and control(page, along),
            stands_alone(page) and _scale_control(page),
            bool(predictors) and control(page, _point_names(page)),
            style="plot-options",
        ),
        _why_no_new_band(page, page[along]),
        is_editing and editing.tools(page),
    ]


def stands_alone(page: Page) -> bool:
    """Whether one flat plot shows every predictor."""
    along = default_along(page.fit)
    return set(page.fit.design.predictors) <= {along, page.derived(grouping, page.fit, along)}


def _effect(page: Page, name: str, figure: Figure) -> h.Node:
    title = figure.frame.x.title
    # The name stands just above, as the axis's title.
    label = Markup('Hold <span class="unseen">{}</span> at').format(name)
    return h.div(class_={"double": figure.frame.wants_width})[
        plot(page, f"fit.effect:{name}", figure, size="small", panel=title, is_bare=True),
        controls(control(page, _held_at(page, name).labelled(label))),
    ]


def _effects(page: Page) -> h.Node:
    predictors = page.fit.design.predictors
    shown = predictors[:_MOST_EFFECTS]
    figures = page.derived(on_one_scale, _figures(page, shown, ["mean"], is_large=False))
    plots: list[h.Node] = [
        _effect(page, name, figure) for name, figure in zip(shown, figures, strict=True)
    ]
    rest = len(predictors) > _MOST_EFFECTS and note(
        f"These are the first {_MOST_EFFECTS}. Fit can draw any other in “{LARGE_PLOT.title}”."
    )
    if not page.is_live:
        return in_slides([*plots[:-1], h.div[plots[-1], rest]], 2, "pair")
    fields = [control(page, _held_at(page, name)) for name in predictors[_MOST_EFFECTS:]]
    return [
        controls(not stands_alone(page) and _scale_control(page), style="plot-options"),
        h.p(".shared-axis")[f"↑ {figures[0].frame.y.title}"],
        h.div(".effects")[plots],
        legend(*figures),
        note(
            [
                "Each plot holds the other predictors at the values given here, and its points are "
                "adjusted to match (partial residuals). ",
                thinning_note(figures[0]),
                " ",
                errors_note(page.errors),
            ]
        ),
        rest,
        controls(fields),
    ]


def _has_plane(page: Page) -> bool:
    if len(page.fit.design.predictors) != 2 or not page.is_live:
        return False
    from olslab.figures.plots.fit.plane_plot import has_plane

    return has_plane(page.fit) and page.session.host.has_webgl()


def _plane(page: Page) -> h.Node:
    from olslab.figures.plots.fit.plane_plot import plane_plot

    colour = COLOUR.among({"": "nothing"} | {name: name for name in page.table.names})
    figure = page.derived(plane_plot, page.fit, page[colour])
    options = controls(control(page, colour), style="plot-options")
    return plot(page, "fit.plane", figure, size="tall"), options


def has_several(page: Page) -> bool:
    return not stands_alone(page)


PLOT = Section(
    "fit", "The fit", _main_plot, depth="first course", applies=stands_alone, reported=always
)
PLANE = Section("plane", "The fitted plane", _plane, depth="second course", applies=_has_plane)
EFFECTS = Section(
    "effects",
    "Each predictor, with the others held fixed",
    _effects,
    depth="second course",
    applies=lambda page: len(page.fit.design.predictors) > 1,
    folded=True,
    starts_open=has_several,
    reported=has_several,
)
LARGE_PLOT = Section(
    "along",
    "One predictor in a large plot",
    _main_plot,
    depth="second course",
    applies=has_several,
    folded=True,
    starts_open=lambda page: page.is_set(ALONG) or any(map(page.is_set, BANDS.values())),
)
