"""Tables of results."""

from collections.abc import Callable, Sequence

import htpy as h

from olslab.app.loop.page import Page
from olslab.app.settings.kinds import Paging, Turned
from olslab.app.widgets.controls import button, element_id, note, scrolling
from olslab.app.widgets.memory import layout
from olslab.app.widgets.table_markup import LineChoice, row_choice, table_element
from olslab.explain.result_table import ResultColumn, ResultTable
from olslab.explain.style.table_style import Style

PAGE_ROWS = 25
_MOST_REPORTED_ROWS = 200
_CHARACTERS_ACROSS_PAPER, _WRAPS_AT = 102, 20


def plain_table(content: ResultTable, style: Style) -> h.Element:
    """A captioned table with no buttons, for a report or a preview."""
    return h.div(".table")[
        h.div(".caption")[content.caption],
        scrolling(content.caption, table_element(content._replace(table_rows=()), style)),
        content.note and note(content.note),
    ]


def _across_paper(content: ResultTable, style: Style) -> list[ResultTable]:
    """Paper cannot scroll, so a wide table is cut into parts that each have its first column."""
    widths = [
        2 + min(max(map(len, ["", *heading.split(), *cells])), _WRAPS_AT)
        for heading, *cells in zip(content.header, *style.rows(content), strict=True)
    ]
    if sum(widths) <= _CHARACTERS_ACROSS_PAPER:
        return [content]
    parts, used = list[list[ResultColumn]](), _CHARACTERS_ACROSS_PAPER
    for column, width in zip(content.columns[1:], widths[1:], strict=True):
        if used + width > _CHARACTERS_ACROSS_PAPER:
            parts.append([content.columns[0]])
            used = widths[0]
        parts[-1].append(column)
        used += width
    return [
        content._replace(
            caption=f"{content.caption} (part {place} of {len(parts)})",
            columns=columns,
            note=content.note if place == len(parts) else "",
        )
        for place, columns in enumerate(parts, 1)
    ]


@layout
def _surround(cells: h.Node, *, name: str, caption: str, remark: str) -> h.Element:
    copy = button("dialog", "Copy", f"table:{name}", style="quiet", aria_label=f"Copy {caption}")
    return h.div(".table", id=element_id(name))[
        h.div(".caption")[h.span[caption], copy], scrolling(caption, cells), remark and note(remark)
    ]


def table(
    page: Page,
    name: str,
    content: ResultTable,
    header: Sequence[h.Node] = (),
    actions: Sequence[h.Node] = (),
    *,
    choice: LineChoice | None = None,
    bars: Sequence[Sequence[float]] = (),
) -> h.Node:
    """A captioned table that can be copied. See `table_element` for what else it can show."""
    page.tables[name] = content
    if page.collects_tables_only:
        return None
    if not page.is_live:
        return [plain_table(part, page.style) for part in _across_paper(content, page.style)]
    choice = choice or row_choice(content, page.state.selected)
    cells = table_element(content, page.style, choice, header, actions, bars)
    return _surround(cells, name=name, caption=content.caption, remark=content.note)


def page_in(turned: int, total: int, size: int) -> range:
    """The items on the page with this number, from 0; or on the nearest page."""
    start = min(turned, max(total - 1, 0) // size) * size
    return range(start, min(start + size, total))


def pager(
    setting: Paging, what: str, shown: range, total: int, size: int, focus: int | None = None
) -> h.Element:
    """Buttons that turn the pages. `what` names the items, where that helps."""
    current, last = shown.start // size, max(total - 1, 0) // size
    turns = {"First": 0, "Previous": current - 1, "Next": current + 1, "Last": last}
    place = f"{what.title()} {shown.start + 1:,} to {min(shown.stop, total):,} of {total:,}"
    return h.div(".pager")[
        h.span[place.strip()],
        [
            button(
                setting.name,
                label,
                setting.write(Turned(min(max(target, 0), last), focus)),
                idle=target == current or not 0 <= target <= last,
                aria_label=f"{label} {what}" if what else None,
            )
            for label, target in turns.items()
        ],
    ]


def paged(
    page: Page,
    setting: Paging,
    total: int,
    build: Callable[[slice], h.Node],
    *,
    focus: int | None = None,
) -> h.Node:
    """A long table, `PAGE_ROWS` lines at a time. It turns to line `focus` when that changes."""
    if page.collects_tables_only:
        return build(slice(0, total))
    if not page.is_live:
        cut = f"These are the first {_MOST_REPORTED_ROWS} of {total:,}."
        return build(slice(0, _MOST_REPORTED_ROWS)), total > _MOST_REPORTED_ROWS and note(cut)
    turned = page[setting]
    number = turned.page if focus in (None, turned.focus) else (focus or 0) // PAGE_ROWS
    shown = page_in(number, total, PAGE_ROWS)
    return [
        build(slice(shown.start, shown.stop)),
        total > PAGE_ROWS and pager(setting, "", shown, total, PAGE_ROWS, focus),
    ]
