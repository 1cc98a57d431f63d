"""Figures on the page."""

import json
from dataclasses import replace
from itertools import count

import htpy as h
from markupsafe import Markup

from olslab.app.loop.page import Drawing, Page
from olslab.app.model.enlarged import Enlarged, Window
from olslab.app.widgets.controls import button, element_id, note
from olslab.app.widgets.memory import box, html_of, layout, remembered
from olslab.figures.marks import Figure
from olslab.figures.marks.figure import thinning_note
from olslab.figures.render.legend import legend
from olslab.figures.render.svg import has_svg, to_svg

_MANY_MARKERS = 400
_TURNS = Markup().join(
    Markup('<button type="button" data-turn="{0}" aria-label="Turn {0}">{1}</button>').format(*turn)
    for turn in (("left", "←"), ("right", "→"), ("up", "↑"), ("down", "↓"))
) + Markup('<button type="button" data-turn="home" aria-label="Reset the view">Reset</button>')
_versions = count(1)


def _overlay(figure: Figure) -> str:
    from olslab.figures.render.overlay import to_overlay

    return json.dumps(to_overlay(figure), separators=(",", ":"))


def plot_area(
    page: Page, name: str, figure: Figure, *, drag: str = "", click: str = "", keys: str = ""
) -> h.Element:
    """The picture alone, which is all that a view's `follow` need redraw.

    `drag` names the event that a flat plot sends for each "down", "move" and "up" of a pointer.
    `click` names the one sent for a click on a mark that is not rows of the data. `keys` is an
    event's name and then the keys that send it, such as "fit.key ArrowUp ArrowDown".
    """
    last, selected = page.last or page, page.state.selected
    before, enlarged = last.drawings.get(name), page.session.transient(Enlarged)
    window, shown = Window(), figure
    more: dict[str, h.Attribute] = {}
    if is_enlarged := enlarged.plot == name:
        from olslab.app.widgets.enlarged_plot import area_attributes, zoomed

        window = enlarged.window
        shown = page.derived(zoomed, figure, window) if window.zoom > 1 else figure
        more = area_attributes(shown, window)
    page.figures[name] = marked = replace(shown, selected=selected)
    is_same = before and before.figure is figure and before.window == window
    if before and is_same and last.state.selected == selected:
        drawing = before
    else:
        picture = to_svg(marked) if has_svg(marked) else ""
        drawing = Drawing(figure, picture, next(_versions), window)
    page.drawings[name] = drawing
    # A figure that has changed is painted at once as SVG, and plotly takes over afterwards.
    is_sketched = page.dragging or not before or before.sketch != drawing.sketch
    is_dense = sum(len(each.x) for each in figure.points) > _MANY_MARKERS
    return h.div(
        more,
        class_=["plot", {"solid": figure.is_3d}],
        id=element_id(name),
        role="application" if keys else "img",
        aria_label=f"{figure.title}. {figure.description}",
        tabindex=0 if keys or figure.is_3d or is_enlarged else None,
        data_plot=name,
        data_overlay=_overlay(marked) if figure.is_3d else None,
        data_dense=is_dense or None,
        data_drag=drag or None,
        data_click=click or None,
        data_keys=keys or None,
    )[Markup(html_of([is_sketched and drawing.sketch, _canvas(name)]))]


def plot(
    page: Page,
    name: str,
    figure: Figure,
    *,
    size: str = "",
    drag: str = "",
    click: str = "",
    keys: str = "",
    panel: str = "",
    is_bare: bool = False,
) -> h.Node:
    """A figure with its title, legend and ways to enlarge, save and read it.

    `size` is "small", "", "large" or "tall". A `panel` is one of several that share a legend and a
    note, and has this short title. If it `is_bare`, that title stands in for its axes' own.
    """
    if page.collects_tables_only:
        return h.figure
    if not page.is_live:
        page.figures[name] = figure
        return _still(page, name, figure, size)
    enlarged = page.session.transient(Enlarged)
    shown = page.derived(_bare, figure) if is_bare and enlarged.plot != name else figure
    area = plot_area(page, name, shown, drag=drag, click=click, keys=keys)
    is_alone = not panel or enlarged.plot == name
    small_print = is_alone and f"{figure.note} {thinning_note(page.figures[name])}".strip()
    under = [
        box(".under", is_alone and legend(figure), figure.is_3d and box(".turns", _TURNS)),
        small_print and note(small_print),
    ]
    picture: h.Node = [area, under]
    if enlarged.plot == name:
        from olslab.app.widgets.enlarged_plot import enlarged_plot

        tools = _tools(name, figure.title, can_enlarge=False)
        # An empty plot keeps its place, so that the page behind does not move.
        picture = (
            h.div(".plot"),
            enlarged_plot(figure, enlarged.window, area, under, tools, is_dragged=bool(drag)),
        )
    return _captioned(
        picture, name=name, title=figure.title, size=size, panel=panel, is_bare=is_bare
    )


@layout
def _captioned(
    picture: h.Node, *, name: str, title: str, size: str, panel: str, is_bare: bool
) -> h.Element:
    return h.figure(class_=[size, {"bare" if is_bare else "one-of-several": bool(panel)}])[
        h.figcaption(".caption")[h.span[panel or title], _tools(name, title)], picture
    ]


@remembered
def _canvas(name: str) -> h.Element:
    return h.div(".canvas", id=element_id(name) + "-canvas", aria_hidden="true")


def _bare(figure: Figure) -> Figure:
    return replace(figure, frame=replace(figure.frame, is_bare=True))


@remembered
def _tools(name: str, title: str, *, can_enlarge: bool = True) -> h.Element:
    def tool(event: str, label: str, value: str, **more: str) -> h.Node:
        return button(event, label, value, style="quiet", aria_label=f"{label}: {title}", **more)  # type: ignore[arg-type]

    return h.div(".plot-tools")[
        can_enlarge and tool("plot.enlarge", "Enlarge", name, id=f"{element_id(name)}-enlarge"),
        tool("dialog", "Save", f"save:{name}"),
        tool("dialog", "Describe", f"figure:{name}"),
    ]


def _still(page: Page, name: str, figure: Figure, size: str) -> h.Element:
    """A figure for a report, as Save would give it. Only the page can draw one in 3D."""
    from olslab.app.derived.looks import Look
    from olslab.figures.paper.sheet import Paper

    if figure.is_3d:
        return h.figure[h.figcaption(".caption")[figure.title], h.p[figure.description]]
    usual = (
        Paper(8.5, 8 if figure.note else 6, 8)
        if size == "small"
        else Paper(15, 15 if "tall" in size else 10)
    )
    return h.figure[Markup(Look(page, name, figure).on_paper(usual)[0].svg)]
