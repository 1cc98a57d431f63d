"""Most of the page is the same from one drawing to the next, and HTML is slow to build."""

from collections.abc import Callable
from functools import lru_cache, wraps
from itertools import chain
from typing import Any, ParamSpec, cast

import htpy as h
from markupsafe import Markup, escape

P = ParamSpec("P")

_SLOT = Markup("<slot>")
_PLAIN = frozenset((str, Markup, int, bool, type(None)))
_LONGEST_KEPT = 5000


def remembered(build: Callable[P, h.Node]) -> Callable[P, Markup]:
    """A widget that depends on its arguments alone. For short plain values it is built once."""

    def html(*arguments: Any, **named: Any) -> Markup:
        return h.fragment[build(*arguments, **named)].__html__()

    kept: Callable[..., Markup] = lru_cache(maxsize=256, typed=True)(html)

    @wraps(build)
    def widget(*arguments: P.args, **named: P.kwargs) -> Markup:
        for value in (*arguments, *named.values()):
            if type(value) not in _PLAIN or (isinstance(value, str) and len(value) > _LONGEST_KEPT):
                return html(*arguments, **named)
        return kept(*arguments, **named)

    return widget


def html_of(node: h.Node) -> str:
    """What htpy would write, without its cost for the nodes that are already HTML or text."""
    if type(node) is Markup:
        return node
    if isinstance(node, list | tuple):
        return "".join(map(html_of, node))
    if node is None or node is False:
        return ""
    # `escape` takes an element as HTML.
    return escape(node) if isinstance(node, str | h.Element) else str(h.fragment[node])


def layout(build: Callable[P, h.Node]) -> Callable[P, Markup]:
    """Remembered elements around content that keeps changing.

    The positional arguments are the content. `build` must place each once, in their order, and
    may look only at the keyword arguments.
    """
    empty: Callable[..., Markup] = remembered(build)

    @wraps(build)
    def widget(*content: P.args, **shape: P.kwargs) -> Markup:
        *before, end = str.split(empty(*[_SLOT] * len(content), **shape), _SLOT)
        filled = zip(before, map(html_of, cast(tuple[h.Node, ...], content)), strict=True)
        return Markup("".join([*chain.from_iterable(filled), end]))

    return widget


@layout
def _div(content: h.Node, *, selector: str) -> h.Element:
    return h.div(selector or {})[content]


def box(selector: str, *content: h.Node) -> Markup:
    """`h.div(selector)[content]`, for the parts that are drawn at every key."""
    return _div(content, selector=selector)
