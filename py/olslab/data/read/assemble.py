"""From blocks of cells to a table, and the account of how it was read."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from olslab.arrays import has_fraction
from olslab.data.cells.dates import SPREADSHEET_EPOCH
from olslab.data.cells.headers import distinct_names, is_sayable, label_and_unit
from olslab.data.cells.likely_codes import NO_CODE, with_likely_codes_set_aside
from olslab.data.cells.times import counted_on
from olslab.data.column_types.ambiguities import holds, settle
from olslab.data.column_types.blocks import MOST_SKIPPED, CellGrid
from olslab.data.column_types.inference import Draft, draft_column
from olslab.data.column_types.missing_codes import cells_holding, codes_for, emptied
from olslab.data.columns import cell_text
from olslab.data.layout.totals import first_rows, summary_rows
from olslab.data.options import DATE_ORDERS, DECIMALS, SEPARATORS, Reading, ReadOptions
from olslab.data.read.file_types import HOW_TO_MEND
from olslab.data.settled import check_settled
from olslab.data.table import Column, Table
from olslab.data.wording import count, listing, shorten
from olslab.errors import ReadError
from olslab.jobs import Job, stretch


def assemble(grid: CellGrid, options: ReadOptions, sheets: tuple[str, ...]) -> Job[Reading]:
    """The table in a grid of cells, and what was done to get it."""
    if not grid.blocks:
        raise ReadError(f"There are no rows of data here. {HOW_TO_MEND}")
    notes, skipped = list(grid.notes), list(grid.skipped)
    table, used = yield from _typed_table(grid, options, notes)
    codes = [codes_for(name, options.missing, table.names) for name in table.names]
    table = Table(
        tuple(_without_codes(c, own, notes) for c, own in zip(table.columns, codes, strict=True))
    )
    if statistics := [] if options.keep_summary_rows else summary_rows(table):
        end = len(table) - len(statistics)
        skipped += [
            shorten(" ".join(cell_text(c, row) for c in table.columns), 60)
            for row in range(end, len(table))
        ]
        rows = "row: it is" if len(statistics) == 1 else f"{len(statistics)} rows: they are"
        notes.append(f"Left out the last {rows} the {listing(statistics)} of the rows above.")
        table = first_rows(table, end)
    table = Table(
        tuple(
            column if NO_CODE in own else with_likely_codes_set_aside(column)
            for column, own in zip(table.columns, codes, strict=True)
        )
    )
    _refuse_prose(table, grid, options)
    for column in () if options.defer_questions else table.columns:
        check_settled(column)
    marks = [word for word, mark in DECIMALS.items() if mark in used]
    orders = [order for order in DATE_ORDERS if order in used]
    resolved = replace(
        options,
        decimal=options.decimal or (marks[0] if len(marks) == 1 else None),
        date_order=options.date_order or (orders[0] if len(orders) == 1 else None),
        header_row=grid.layout.header_row,
        transpose=grid.is_turned,
        extra_column=grid.layout.extra_column or options.extra_column,
    )
    description = _describe(table, resolved, len(sheets), marks, orders)
    return Reading(
        table,
        resolved,
        sheets,
        description,
        tuple(notes),
        tuple(skipped[:MOST_SKIPPED]),
        summary_rows=len(statistics),
    )


def _typed_table(
    grid: CellGrid, options: ReadOptions, notes: list[str]
) -> Job[tuple[Table, set[str]]]:
    """Give every column its type, values, name and unit. Also gives the marks and orders used."""
    layout, types = grid.layout, options.types or {}
    width = len(layout.headers)
    kept = [p for p in range(width) if layout.headers[p] or not _is_empty(grid, p)]
    names = distinct_names(layout.headers[position] for position in kept)
    if unknown := [name for name in types if name not in names]:
        raise ReadError(f'There is no column "{unknown[0]}". Choose from {", ".join(names)}.')
    units, labels = ([*row, *[""] * width] for row in (layout.units, layout.labels))
    drafts = []
    for place, (position, name) in enumerate(zip(kept, names, strict=True)):
        job = draft_column(grid.blocks, position, types.get(name), name=f"{name} {units[position]}")
        drafts.append((yield from stretch(job, place / len(kept), (place + 1) / len(kept))))
        _note_bulk_evidence(drafts[-1], grid.mark)
        for block in grid.blocks:  # The draft has them now, and a large table is held only once.
            block.numbers.pop(position, None)
    evidence = sum((draft.evidence for draft in drafts), Counter[str]())
    columns, used = [], set[str]()
    for position, name, draft in zip(kept, names, drafts, strict=True):
        # Among numbers converted in bulk, 1.234 may have been a thousand and more.
        if (
            draft.converted
            and grid.mark
            and not holds(grid.mark, draft.evidence, evidence, options)
        ):
            draft = yield from stretch(_spelt_out(grid, position, draft), 1, 1)
        used |= settle(draft, name, evidence, replace(options, defer_questions=True))
        if name not in types and _holds_day_numbers(name, draft):
            draft.kind, draft.values = "date", draft.values - SPREADSHEET_EPOCH
            notes.append(f'The numbers in "{shorten(name)}" were read as a spreadsheet\'s dates.')
        if draft.notation:
            notes.append(f'"{shorten(name)}" was read as {draft.notation.meaning}.')
            if counted := counted_on(draft.values, draft.notation.unit):
                draft.values, hour = counted
                notes.append(f'The times in "{shorten(name)}" pass {hour}, and count on from it.')
        columns.append(_column(name, draft, labels[position], units[position]))
        notes += _mixed_signs(name, draft)
    return Table(tuple(columns)), used


def _without_codes(column: Column, codes: list[str], notes: list[str]) -> Column:
    for code in codes:
        if code != NO_CODE and (rows := cells_holding(column, code)).any():
            column = emptied(column, rows)
            cells = count(int(rows.sum()), "cell")
            notes.append(f'Treated {code} as missing in {cells} of "{shorten(column.name)}".')
    return column


def _spelt_out(grid: CellGrid, position: int, draft: Draft) -> Job[Draft]:
    """The draft again from its cells' spelling, unless they are whole numbers without a mark."""
    first = grid.blocks[0].cells(position)
    if (
        not has_fraction(draft.values).any()
        and grid.mark not in "".join(first)
        and not draft.doubts
    ):
        return draft
    return (yield from draft_column(grid.blocks, position, "number", bulk=False))


def _is_empty(grid: CellGrid, position: int) -> bool:
    return all(
        np.isnan(block.numbers[position]).all() and not block.odd.get(position)
        if position in block.numbers
        else not block.packed[position].strip("\0 \t\xa0")
        for block in grid.blocks
    )


def _note_bulk_evidence(draft: Draft, mark: str) -> None:
    """Count numbers converted in bulk whose mark cannot part thousands, such as 0.25."""
    if draft.converted and mark and not draft.evidence:
        sizes = np.abs(draft.values[has_fraction(draft.values)])
        proof = (sizes < 1) | (sizes >= 1000) | (np.round(sizes, 3) != sizes)
        draft.evidence[mark] = int(proof.sum())


def _holds_day_numbers(name: str, draft: Draft) -> bool:
    """Whether a column called "date" has lost its format, leaving the days of 1982 to 2064."""
    if draft.kind != "number" or not re.search(r"(?i)(?<![a-z])(date|datum)(?![a-z])", name):
        return False
    days = draft.values[~np.isnan(draft.values)]
    return len(days) > 0 and 30_000 < days.min() <= days.max() < 60_000


def _column(name: str, draft: Draft, label: str, unit: str) -> Column:
    if draft.kind != "number":
        return Column(name, draft.kind, draft.values, draft.levels, label, "", draft.junk)
    if unit and not is_sayable(unit):
        label, unit = f"{label or name} ({unit})", ""
    named_label, named_unit = label_and_unit(name)
    signs = +draft.signs
    unit = unit or named_unit or (max(signs, key=signs.__getitem__) if signs else "")
    unit = draft.notation.unit if draft.notation else unit
    return Column(name, "number", draft.values, (), label or named_label, unit, draft.junk)


def _mixed_signs(name: str, draft: Draft) -> list[str]:
    signs = sorted(+draft.signs)
    if len(signs) - ("" in signs and "%" not in signs) < 2:
        return []
    found = " and ".join(f"with {sign}" if sign else "without a sign" for sign in signs)
    return [
        f'Column "{shorten(name)}" has numbers {found}. They were read as written, with no '
        "conversion: check that they are on one scale."
    ]


def _refuse_prose(table: Table, grid: CellGrid, options: ReadOptions) -> None:
    if any(c.kind != "text" and (c.junk or not np.isnan(c.values).all()) for c in table.columns):
        return
    # Prose that is cut at its commas has neither short names nor a cell in every column.
    names = grid.layout.headers
    is_named = all(0 < len(name.split()) < 5 for name in names)
    is_full = not any(np.isnan(column.values[:20]).any() for column in table.columns)
    if (is_named or is_full) and len(names) > 1 < len(table) and not names[-1].endswith("."):
        return
    labels = [label for column in table.columns for label in column.levels[:20]]
    if sum(label.count(" ") for label in labels) > 3 * len(labels) and not options.types:
        raise ReadError(f"This looks like prose, not a table. {HOW_TO_MEND}")


def _describe(
    table: Table, options: ReadOptions, sheets: int, marks: list[str], orders: list[str]
) -> str:
    parts = [f"Read {count(len(table), 'row')} and {count(len(table.columns), 'column')}"]
    if options.separator:
        parts.append(SEPARATORS[options.separator])
    else:
        parts[0] += f' from sheet "{options.sheet}"'
        if sheets > 1:
            parts[0] += f" (one of {sheets})"
    line = "column" if options.transpose else "line" if options.separator else "row"
    header = options.header_row
    parts.append(f"with names in {line} {header}" if header else "with no header")
    if marks:
        parts.append("decimal " + " and ".join(f"{mark}s" for mark in marks))
    if orders:
        parts.append("dates " + " and ".join(DATE_ORDERS[order] for order in orders))
    if options.encoding:
        parts.append(f"in the encoding {options.encoding.upper().replace('WINDOWS', 'Windows')}")
    return ", ".join(parts) + "."
