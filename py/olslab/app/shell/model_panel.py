"""The side panel's model: pickers and the formula box, two views of one formula."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import htpy as h

from olslab.app.browser.host import Event
from olslab.app.loop.page import Page
from olslab.app.loop.session import Action, Session
from olslab.app.model.analysis import FitCancelledError
from olslab.app.model.pickers import RESPONSE_SHAPES, SHAPES, Picks, picks_of
from olslab.app.model.state import State
from olslab.app.settings.model import Model
from olslab.app.settings.saved_columns import ORIGIN
from olslab.app.settings.shell import DIGITS, FIRST_COURSE, LEVEL
from olslab.app.shell import uncertainty
from olslab.app.shell.standard_errors import standard_errors
from olslab.app.widgets.controls import checkbox, control, disclosure, select, text_area
from olslab.app.widgets.memory import layout
from olslab.app.widgets.prose import faulty_part
from olslab.data.wording import quote_name
from olslab.errors import FormulaError
from olslab.stats.formula.syntax import display_expression
from olslab.stats.formula.values import as_factor

_FORMULA_WIDTH = 23
_MOST_SHAPED = 20
_MOST_LEVELS = 200


def _picks(page: Page) -> Picks:
    """The formula as typed if it parses, and otherwise the last that worked."""
    names = page.table.names
    with suppress(FormulaError):
        return picks_of(page.state.model.formula, names)
    with suppress(FormulaError):
        return picks_of(page.analysis.model.formula, names)
    return picks_of(f"{quote_name(names[0])} ~ 1", names)


def _formula_box(page: Page) -> h.Node:
    error, formula = page.error, page.state.model.formula
    is_faulty = error and not (page.awaits_rows or isinstance(error, FitCancelledError))
    box = text_area(
        "model.formula",
        "Formula",
        formula,
        rows=min(len(formula) // _FORMULA_WIDTH + 1, 8),
        class_="formula",
        aria_invalid="true" if is_faulty else None,
        data_keys="dismiss Enter",  # It wraps, but it is one line.
    )
    return box, faulty_part(error)


def _shapes(page: Page, picks: Picks) -> h.Node:
    def shape(column: str, offered: "tuple[str, ...]") -> h.Node:
        current = picks.shape_of(column)
        options = {key: SHAPES[key][1] for key in offered}
        options |= {} if current in options else {current: "as in the formula"}
        return select(f"model.shape:{column}", f"Use {column}", options, current)

    predictors = [name for name in picks.predictors if not page.table[name].is_factor]
    return [
        picks.response_column and shape(picks.response_column, RESPONSE_SHAPES),
        [shape(n, tuple(SHAPES)) for n in predictors[:_MOST_SHAPED] if n != picks.response_column],
    ]


def _product(labels: tuple[str, ...]) -> str:
    return " × ".join(map(display_expression, labels))


def _interactions(picks: Picks) -> h.Node:
    present = [term for term in picks.terms if len(term) > 1]
    mains = [labels[0] for name in picks.predictors if (labels := picks.variables_of(name))]
    taken = set(map(frozenset, present))
    pairs = [pair for pair in combinations(mains[:_MOST_SHAPED], 2) if frozenset(pair) not in taken]
    options = {"": "choose two predictors"} | {":".join(pair): _product(pair) for pair in pairs}
    return [
        bool(pairs) and select("model.interact", "Add an interaction", options, ""),
        [checkbox(f"model.term:{':'.join(term)}", _product(term), True) for term in present],
    ]


def _baselines(page: Page) -> h.Node:
    if page.analysis.error:
        return None

    def in_order(name: str, levels: tuple[str, ...]) -> list[str]:
        """The fit has its baseline first, but a menu's order must not depend on the choice."""
        offered = set(levels[:_MOST_LEVELS])
        return [level for level in as_factor(page.table[name]).levels if level in offered]

    return [
        select(
            f"model.baseline:{each.sources[0]}",
            f"Baseline of {each.sources[0]}",
            in_order(each.sources[0], each.levels),
            each.levels[0],
        )
        for each in {v.sources: v for v in page.fit.design.variables if v.levels}.values()
        if len(each.sources) == 1
        and each.label in (name := quote_name(each.sources[0]), f"factor({name})")
    ]


def _weights(page: Page, picks: Picks) -> h.Node:
    numeric = [column.name for column in page.table.columns if column.kind == "number"]
    is_known = bool(page.state.model.sigma)
    options = {"": "1/σ², from the uncertainty" if is_known else "none: every row counts the same"}
    for name in [name for name in picks.predictors if name in numeric][:_MOST_SHAPED]:
        options[f"1/{quote_name(name)}"] = f"1/x, where x is {name}"
        options[f"1/{quote_name(name)}^2"] = f"1/x², where x is {name}"
    for name in numeric:
        if (origin := page[ORIGIN.of(name)]) and origin.measure == "fitted":
            options.setdefault(f"1/{quote_name(name)}^2", f"1/s², where s is {name}")
            options.setdefault(f"1/{quote_name(name)}", f"1/v, where the variance v is {name}")
    options |= {quote_name(name): f"the column {name}" for name in numeric}
    current = page.state.model.weights
    options.setdefault(current, display_expression(current))
    return select("model.weights", "Weights", options, current)


def _more(page: Page, picks: Picks) -> h.Node:
    return [
        _shapes(page, picks),
        _interactions(picks),
        _baselines(page),
        _weights(page, picks),
        uncertainty.uncertainty(page, picks.response_column),
        checkbox("model.intercept", "Fit an intercept", picks.intercept),
        standard_errors(page, picks.response_column),
        control(page, DIGITS),
    ]


def _one_predictor(page: Page, picks: Picks) -> h.Node:
    """A larger model, from a link or from before the switch, stays until another x is chosen."""
    columns = page.table.columns
    options = {
        c.name: c.name for c in columns if not c.is_factor and c.name != picks.response_column
    }
    x = picks.predictors[0] if picks.predictors else ""
    is_line = (
        x in options and picks.text == _line_on(picks, x).formula and not page.state.model.weights
    )
    chosen = x if is_line else ""
    options = options if chosen else {"": page.state.model.formula} | options
    return select("model.line", "Explanatory variable (x)", options, chosen)


def _line_on(picks: Picks, name: str) -> Model:
    return Model(f"{quote_name(picks.response_column)} ~ {quote_name(name)}")


def _line(session: Session, event: Event) -> State | None:
    model = _line_on(_picks(Page(session)), event.value)
    return replace(session.state, model=model) if event.value else None


@layout
def _predictors(ticks: h.Node) -> h.Element:
    return h.fieldset[h.legend["Predictors (x)"], h.div(".predictors")[ticks]]


@layout
def _panel(variables: h.Node, level: h.Node, options: h.Node, depth: h.Node) -> h.Element:
    return h.section[
        h.h2["Model"], variables, h.div(".level")[level], options, h.div(".depth")[depth]
    ]


def model_panel(page: Page) -> h.Node:
    picks = _picks(page)
    response, chosen = picks.response_column, set(picks.predictors)
    responses = [c.name for c in page.table.columns if c.kind != "text" or c.name == response]
    ticks = [
        checkbox(f"model.predictor:{name}", name, name in chosen)
        for name in page.table.names
        if name != response
    ]
    variables = [
        select("model.response", "Response (y)", [""] * (not response) + responses, response),
        _one_predictor(page, picks)
        if page.is_first_course
        else [_predictors(ticks), _formula_box(page)],
    ]
    options = not page.is_first_course and disclosure(
        page, "options", "More options", lambda: _more(page, picks)
    )
    return _panel(variables, control(page, LEVEL), options, control(page, FIRST_COURSE))


def _pick(session: Session, event: Event) -> State:
    # Not the page on show, which lacks the last tick while that is being fitted.
    picks, name, value = _picks(Page(session)), event.argument, event.value
    match event.name.partition(":")[0]:
        case "model.response" if session.page.is_first_course and picks.predictors == [value]:
            swapped = f"{quote_name(value)} ~ {quote_name(picks.response_column)}"
            return replace(session.state, model=Model(swapped, session.state.model.weights))
        case "model.response" if value:
            # The uncertainty was that of the last response.
            model = session.state.model._replace(formula=picks.with_response(value).text, sigma="")
            return replace(session.state, model=model)
        case "model.predictor":
            picks = picks.with_term(quote_name(name)) if value else picks.without(name)
        case "model.shape" if value:
            picks = picks.with_shape(name, value)
        case "model.centre":
            for column in {each for each in (name, value) if picks.shape_of(each) == "plain"}:
                picks = picks.with_shape(column, "centred")
        case "model.interact" if value:
            picks = picks.with_term(value)
        case "model.term":
            picks = picks._replace(terms=tuple(t for t in picks.terms if ":".join(t) != name))
        case "model.intercept":
            picks = picks._replace(intercept=bool(value))
    return session.state.with_formula(picks.text)


def _formula(session: Session, event: Event) -> State:
    return session.state.with_formula(event.value)


def _weigh(session: Session, event: Event) -> State:
    return replace(session.state, model=session.state.model._replace(weights=event.value, sigma=""))


def _baseline(session: Session, event: Event) -> State:
    model = session.state.model
    baselines = dict(model.baselines) | {event.argument: event.value}
    return replace(session.state, model=model._replace(baselines=tuple(baselines.items())))


ACTIONS: dict[str, Action] = {
    **dict.fromkeys(("model.response", "model.predictor", "model.shape"), _pick),
    **dict.fromkeys(("model.centre", "model.interact", "model.term", "model.intercept"), _pick),
    "model.line": _line,
    "model.formula": _formula,
    "model.weights": _weigh,
    **uncertainty.ACTIONS,
    "model.baseline": _baseline,
}
