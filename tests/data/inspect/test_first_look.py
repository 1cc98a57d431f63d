"""The first model and the remarks that a new table gets."""

import pytest

from olslab.data.edit.changes import empty_grid
from olslab.data.examples import EXAMPLES, load_example
from olslab.data.inspect.first_model import first_formula
from olslab.data.inspect.remarks import remarks
from olslab.data.read.reader import read_text
from olslab.jobs import finish


def table(text):
    return finish(read_text(text.replace("/", "\n"))).table


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        (",TV,sales/1,5,2/2,3,9/3,8,4", "sales ~ TV"),
        ("a,Mass (g),StudentID,k/5,2,17,1/3,9,12,1/8,4,11,1", "`Mass (g)` ~ a"),
        ("y,z,x/1,5,2/4,3,9/3,8,4", "y ~ x"),
        ("hours,score/1,5/2,3/3,8", "score ~ hours"),
        ("trial,a,b/1,5,2/2,3,9/3,8,4", "b ~ a"),
        ("dose,mass/2,5/4,3/7,8/9,", "mass ~ dose"),
        ("1,5/2,3/3,8", "V2 ~ V1"),
        ("id,score/1,5/2,3/3,8", "score ~ 1"),
        ("g,score/a,5/b,3/a,8/b,1", "score ~ g"),
        ("g,h/a,c/b,d", ""),
    ],
)
def test_first_formula(text, formula):
    assert first_formula(table(text)) == formula


def test_an_empty_grid_is_ready_for_a_line():
    assert first_formula(empty_grid()) == "y ~ x"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,y/1,1/<0.5,2/3,4", 'row 2 ("<0.5")'),
        ("g,y/Total,9/a,2/b,4", 'Row 1 is labelled "Total"'),
        ("x,y/1,2/2,5/4,3/7,10", "Row 4 is the sum"),
        ("g,y/Male,1/male,2/f,4", '"male" / "Male"'),
        ("g,y/a,1/?,2/b,4", '"?" counts as a group'),
    ],
)
def test_remarks(text, words):
    (remark,) = remarks(table(text))
    assert words in remark


@pytest.mark.parametrize("key", EXAMPLES)
def test_clean_data_gets_no_remark(key):
    assert remarks(load_example(key)) == ()
