"""Remembered elements are the same HTML as htpy's own."""

import htpy as h
import pytest

from olslab.app.widgets.memory import box, html_of, layout

ODD = '<slot> & "{0}" <b>'


def pair(first, second, *, title):
    return h.section(aria_label=title)[h.h2[title], first, h.hr, second]


@pytest.mark.parametrize(
    "content", [ODD, None, False, True, 0, 7, "", [], h.b[ODD], [ODD, (None, [h.i["x"]], 3)]]
)
def test_a_layout_writes_what_htpy_would(content):
    assert html_of(content) == str(h.fragment[content])
    assert box(".a", content, content) == str(h.div(".a")[content, content])
    assert layout(pair)(content, ODD, title=ODD) == str(pair(content, ODD, title=ODD))


def test_a_layout_that_leaves_out_its_content_is_a_fault():
    with pytest.raises(ValueError, match="zip"):
        layout(lambda first, second: h.p[first])("kept", "lost")
