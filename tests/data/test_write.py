import csv
import io
from datetime import date, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from olslab.data import write
from olslab.data.columns import cell_text, number_column
from olslab.data.edit.changes import set_cell
from olslab.data.frames import table_from_mapping
from olslab.data.read.reader import read_bytes
from olslab.data.write import write_csv
from olslab.jobs import finish

RISKY = ["=1+1", "+a", "-b", "@c", "'=d", 'say "hi", twice;\nok', "é", "#1"]


def assert_reads_back(table):
    again = finish(read_bytes(finish(write_csv(table)))).table
    assert again.names == table.names
    for new, old in zip(again.columns, table.columns, strict=True):
        assert (new.kind, new.levels, new.junk) == (old.kind, old.levels, old.junk)
        np.testing.assert_array_equal(new.values, old.values)


def test_every_kind_of_cell_reads_back():
    table = table_from_mapping(
        {
            "=g": [*RISKY, None],
            "x": [0.1, -1.234, 1e300, 5e-324, 3, 4, 5, 6, None],
            "d": [datetime(2026, 4, 3, 1, 2, 3), *[date(1900, 1, 2)] * 7, None],
            "l": [True, False] * 4 + [None],
        }
    )
    assert_reads_back(set_cell(table, "x", 4, "=oops"))


def test_no_text_is_left_for_a_spreadsheet_to_run():
    table = table_from_mapping({"=g": RISKY})
    content = finish(write_csv(table, [number_column("=g", [-1.5] * len(RISKY))]))
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert header == ["'=g", "'=g.1"]
    assert not any(text[0] in "=+-@" for text, _ in rows)
    assert {number for _, number in rows} == {"-1.5"}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(*[st.floats(allow_infinity=False)] * 2), min_size=1, max_size=6))
def test_any_numbers_read_back(rows):
    assert_reads_back(table_from_mapping(dict(zip("xy", zip(*rows, strict=True), strict=True))))


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_columns_is_written_cell_by_cell(seed, monkeypatch):
    monkeypatch.setattr(write, "_BLOCK_NUMBERS", 700)
    random, size = np.random.default_rng(seed), 300
    kinds = [
        lambda: random.normal(size=size) * 10.0 ** random.integers(-6, 18),
        lambda: random.normal(0, 1e4, size).round(random.integers(4)),
        lambda: random.choice([np.inf, 1e-300, 0, 2.5], size),
        lambda: random.choice(["a", "Zürich", 'a "long" label, of several words'], size),
        lambda: random.choice(["5%s", "100%", "b"], size),
        lambda: random.choice(["word " * 12 + "end", "c"], size),
        lambda: np.char.add("id", random.integers(999, size=size).astype(str)),
    ]
    columns = [
        [None if random.random() < 0.3 else cell for cell in kinds[kind]().tolist()]
        for kind in random.integers(len(kinds), size=random.integers(1, 7))
    ]
    table = table_from_mapping({f"c{place}": cells for place, cells in enumerate(columns)})
    _, *rows = csv.reader(io.StringIO(finish(write_csv(table)).decode("utf-8-sig")))
    for row, written in zip(range(size), rows, strict=True):
        cells = [cell_text(column, row).replace("inf", "Inf") for column in table.columns]
        assert written == (cells if any(cells) else ["NA", *cells[1:]])
