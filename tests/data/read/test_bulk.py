"""Reading in bulk must give what splitting every row gives, and `float`'s value for each number."""

import random

import numpy as np
import pytest

from olslab.data.options import ReadOptions
from olslab.data.read import delimited, lines, reader
from olslab.data.read.reader import read_text
from olslab.errors import ReadError
from olslab.jobs import finish

ROWS = 900
GAPS = ("", "NA", "N/A", "#N/A", "n/a", "null", "?", ".", "*", " ", "nan", '"NA"', '""', " NA")
JUNK = ("<0.5", "inf", "1_000", "-NA", "1e999", "12 kg", "+nan", "+NAN", "--", "1.2.3")
LABELS = ("low", "NA", "DNA", "why?", "", ".", "a.b", "Zürich", "+3", "#12", "n/a", "N/AA")
QUOTED = ('"a,,b"', '"a;;b, c."', '"say ""NA"""', '"1,.,2"')
DIALECTS = ((",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), (" ", "."))


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    monkeypatch.setattr(lines, "_SLICE", 1_500)
    monkeypatch.setattr(lines, "_TAIL", 100)


def messy_file(chance):
    delimiter, mark = chance.choice(DIALECTS)
    spaced = delimiter == " "

    def some(cells, most):
        usable = [c for c in cells if not spaced or (c and " " not in c and '""' not in c)]
        return chance.sample(usable, chance.randint(1, most))

    gaps, junk, labels = some(GAPS, 3), some(JUNK, 2), some(LABELS + QUOTED, 6)
    kinds = [chance.choice(["{:.2f}", "{:.0f}", "{!r}", "{:.3e}", ""]) for _ in range(4)]
    kinds = kinds[: chance.randint(1, 4)]
    kinds.insert(chance.randint(0, len(kinds)), "{:.4f}")
    gap_rate, junk_rate = chance.choice([0, 0.002, 0.1]), chance.choice([0, 0, 0.001])

    def cell(kind):
        if not kind:
            return chance.choice(labels)
        if (draw := chance.random()) < gap_rate + junk_rate:
            return chance.choice(gaps if draw < gap_rate else junk)
        return kind.format(chance.gauss(0, 50)).replace(".", mark)

    names = chance.choice(["a b c d e", "site 2001 2002 2003 2004"]).split()[: len(kinds)]
    rows = [[cell(kind) for kind in kinds] for _ in range(ROWS)]
    odd_rows = ([], names, ["--"] * len(kinds), [""] * len(kinds), ["# note", *rows[0][1:]])
    for _ in range(chance.choice([0, 1, 3])):
        rows.insert(chance.randrange(300, ROWS), chance.choice(odd_rows))
    return "\n".join(map(delimiter.join, [names, *rows]))


def outcome(text):
    try:
        reading = finish(read_text(text, ReadOptions(header_row=1, defer_questions=True)))
    except ReadError as error:
        return str(error)
    return reading.notes, [
        (c.name, c.kind, c.levels, dict(c.junk), list(map(repr, c.values.tolist())))
        for c in reading.table.columns
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_messy_file_reads_as_it_does_row_by_row(seed, monkeypatch):
    chance = random.Random(seed)
    texts = [messy_file(chance) for _ in range(20)]
    in_bulk = list(map(outcome, texts))
    monkeypatch.setattr(delimited, "read_in_bulk", lambda *_: None)
    for text, found in zip(texts, in_bulk, strict=True):
        assert found == outcome(text), text[:200]


@pytest.mark.parametrize(("delimiter", "mark"), DIALECTS[:5])
@pytest.mark.parametrize("gap", ["", "NA", "#N/A"])
def test_gaps_leave_numbers_exact_and_labels_as_written(delimiter, mark, gap, monkeypatch):
    chance = np.random.default_rng(21)
    values = chance.normal(size=(ROWS, 3)) * 10.0 ** chance.integers(-8, 9, (ROWS, 3))
    values[chance.random(values.shape) < [0.2, 0, 0.2]] = np.nan
    label = f"DNA{delimiter * 2}#N/A."
    spelt = [[gap if v != v else repr(v).replace(".", mark) for v in r] for r in values.tolist()]
    rows = [["x", "g", "y", "z"], *([x, f'"{label}"', y, z] for x, y, z in spelt)]
    blocks, read_in_bulk = [], delimited.read_in_bulk
    monkeypatch.setattr(
        delimited, "read_in_bulk", lambda *given: blocks.append(read_in_bulk(*given)) or blocks[-1]
    )
    table = finish(read_text("\r\n".join(map(delimiter.join, rows)))).table
    np.testing.assert_array_equal([table[name].values for name in "xyz"], values.T)
    assert table["g"].levels == (label,)
    assert all(block and not block.odd for block in blocks[1:]), "np.loadtxt converts every slice"


@pytest.mark.parametrize("piece", range(1, 8))
def test_a_line_end_that_is_cut_in_two_is_still_one(piece, monkeypatch):
    monkeypatch.setattr(reader, "_PIECE", piece)
    table = finish(read_text('\ufeffg,y\r\n"a\r\nb",1\r\nc,2\r\0\nd,3\re,4\r\n\x1a')).table
    assert (table["g"].levels, table["y"].values.tolist()) == (("a\nb", *"cde"), [1, 2, 3, 4])
