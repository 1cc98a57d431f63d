"""A condition does what it plainly says, or is refused with a spelling that works."""

import operator
import random
from datetime import date

import numpy as np
import pytest

from olslab.data.frames import table_from_mapping
from olslab.errors import FormulaError
from olslab.stats.formula.expressions import checked_mask, evaluate, evaluate_mask
from olslab.stats.formula.syntax import deparse, parse
from olslab.stats.linear_model import lm

AGES = [8, 15, 23, 30, 41, None]
TABLE = table_from_mapping(
    {
        "age": AGES,
        "t": [0, 1, 1, 0, 1, 0],
        "x": [1, 3, 2, 5, 4, 7],
        "sex": ["F", "M", "F", "M", "X", "F"],
        "date": [date(2026, month, 1) for month in range(1, 7)],
    }
)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("10 < age < 30", [1, 2]),
        ("30 ≥ age > 15", [2, 3]),
        ("!10 < age < 30", [0, 3, 4]),
        ("10 < age < 30 | sex == 'X'", [1, 2, 4]),
        ("age == 8 | 23", [0, 2]),
        ("age == 8 | 23 | -1 | x > 6", [0, 2, 5]),
        ("t == 0 | 1", [0, 1, 2, 3, 4, 5]),
        ("age != 8 & 23", [1, 3, 4]),
        ("sex == 'M' | 'X'", [1, 3, 4]),
        ("date > 2026-04-01", [4, 5]),
        ("2026-2-1 <= date < 2026-04-01", [1, 2]),
        ("date == 2026-01-01 | 2026-03-01", [0, 2]),
        ("date %in% c(2026-01-01, 2026-03-01)", [0, 2]),
        ("date - 2026-05-01 >= 0", [4, 5]),
        ("date >= as.Date(2026-05-01)", [4, 5]),
        ("date < 2026-02-01 00:01", [0, 1]),
        ("date > min(date) + 100", [4, 5]),
        ("date > 20544", [4, 5]),
        ("t & age > 20", [2, 4]),
        ("age > 1000/10/4", [3, 4]),
    ],
)
def test_a_condition_keeps_the_rows_that_it_plainly_means(text, rows):
    assert np.flatnonzero(checked_mask(text, TABLE)).tolist() == rows
    assert np.flatnonzero(evaluate_mask(deparse(parse(text)), TABLE)).tolist() == rows
    assert np.flatnonzero(evaluate(text, TABLE).values == 1).tolist() == rows


REFUSED = [
    ("age = 8", "=="),
    ("x = 8", "=="),
    ("ifelse(t = 1, 2, 3) > 2", "=="),
    ("age => 8", ">= in place"),
    ("age <> 8", "!= in place"),
    ("age > 8 AND x < 3", "& in place"),
    ("sex == M", '"M"'),
    ("sex != F", '"F"'),
    ("sex %in% c(F, M)", '"F"'),
    ("'sex' != 'F'", "write sex"),
    ("age != NA", "is.na"),
    ("age > 10 & 30", "each side"),
    ("age != 8 | 23", "%in%"),
    ("age == (8 | 23)", "%in%"),
    ("x > 1 & age == 8 | 23", "%in%"),
    ("age | x > 3", "each side"),
    ("10 < age > 30", "one comparison"),
    ("age %in% 8:23", "range"),
    ("age > 2026-04-01", "not dates"),
    *(
        (f"date > {day}", "year-month-day")
        for day in (
            *("01/04/2026", "1.4.2026", "01-04-2026", "1/4/26", "2026/04/01", "2026", "20260401"),
            *("2026-04", "2026-02-30", "2026-13-01", "'20260401'", "'01-04-26'", "'today'"),
        )
    ),
]


@pytest.mark.parametrize(("text", "advice"), REFUSED)
def test_what_would_be_misread_is_refused_everywhere(text, advice):
    for use in (evaluate_mask, evaluate, lambda text, table: lm(f"x ~ I({text})", table)):
        with pytest.raises(FormulaError, match=advice):
            use(text, TABLE)


def test_a_number_is_no_condition():
    with pytest.raises(FormulaError, match="t == 1"):
        evaluate_mask("t", TABLE)


@pytest.mark.parametrize("text", ["sex != 'f'", "'f' == sex", "!sex %in% c('M', 'f')"])
def test_a_mistyped_category_is_refused_when_typed_but_not_once_in_use(text):
    with pytest.raises(FormulaError, match='Did you mean "F"'):
        checked_mask(text, TABLE)
    assert len(evaluate_mask(text, TABLE)) == len(TABLE)


def test_a_term_is_named_by_what_it_was_taken_to_mean():
    assert lm("x ~ I(10 < age < 30)", TABLE).names[1] == "I(10 < age & age < 30)TRUE"


def test_chained_comparisons_are_those_of_mathematics():
    signs = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
    draw = random.Random(1)
    for _ in range(100):
        first, second = draw.choices(draw.choice([["<", "<="], [">", ">="]]), k=2)
        a, b = draw.choices(AGES[:-1], k=2)
        wanted = [bool(x and signs[first](a, x) and signs[second](x, b)) for x in AGES]
        assert evaluate_mask(f"{a} {first} age {second} {b}", TABLE).tolist() == wanted


def test_nesting_cannot_make_the_spelling_out_explode():
    with pytest.raises(FormulaError, match="one comparison"):
        parse("0 < (" * 15 + "x" + ") < 1" * 15)
