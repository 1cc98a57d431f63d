"""A column that looks like values is read as a clean one would be, or the reason is given."""

import io

import pytest

from harness.headless import App
from olslab import lm, read_table
from olslab.cli import main
from olslab.data.inspect.remarks import remarks

MONTHS = ("Oct", "Nov", "Dec", "Jan", "Feb", "Mar")
YEARS = (23, 23, 23, 24, 24, 24)


def file_of(cells):
    return ("x,y\n" + "".join(f'"{cell}",{k * k}\n' for k, cell in enumerate(cells))).encode()


def months(spelling):
    return file_of(
        spelling.format(month=month, year=year) for month, year in zip(MONTHS, YEARS, strict=True)
    )


def slope(content, **options):
    return lm("y ~ x", read_table(io.BytesIO(content), **options)).coefficients[1]


@pytest.mark.parametrize(
    "spelling",
    ["{}.90 ± 0.01", "{},9+/-0,1", "{}.9 ± 0.1 g", "{} g ± 2%", "({}.9±0.1)", "{}e-3 ± 1e-4"],
)
@pytest.mark.parametrize("odd", [[], ["4.5"], ["n/a"], ["spilt"]])
def test_values_with_their_uncertainties_are_named_as_the_cause(spelling, odd):
    table = read_table(io.BytesIO(file_of([*map(spelling.format, range(1, 6)), *odd])))
    assert any("give a value and an uncertainty" in each for each in remarks(table))


@pytest.mark.parametrize("spelling", ["{month}-{year}", "{month} {year}", "{year}-{month}"])
def test_a_month_with_two_digits_is_explained_and_can_be_made_a_date(spelling, tmp_path, capsys):
    app = App().open(content := months(spelling))
    assert "could be a year or a day" in app.text
    clean = slope(months("{month} 20{year}"))
    assert slope(content, types={"x": "date"}) == clean
    app.send("view", "data").send("data.kind:0", "date").send("model.formula", "y ~ x")
    assert app.page.fit.coefficients[1] == clean and "could be a year" not in app.text
    (path := tmp_path / "months.csv").write_bytes(content)
    assert main(["fit", str(path), "y ~ x"]) == 0
    assert "could be a year or a day" in capsys.readouterr().err


def test_an_apostrophe_marks_a_year():
    assert slope(months("{month} '{year}")) == slope(months("{month} 20{year}"))


@pytest.mark.parametrize(
    "cells", [MONTHS, ("lot-24", "lot-25"), ("Mar-24", "Ann", "Bob"), ("A+-", "B+-")]
)
def test_other_labels_get_no_such_remark(cells):
    assert not remarks(read_table(io.BytesIO(file_of(cells * 2))))
