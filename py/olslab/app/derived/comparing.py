"""What the user asked Compare for: the models, the search among terms and the validation."""

from typing import NamedTuple, cast

import numpy as np

from olslab.app.loop.page import Page
from olslab.app.model.analysis import Analysis, fit_model_job
from olslab.app.settings.kinds import Text
from olslab.app.settings.model import Model
from olslab.app.settings.views import compare as settings
from olslab.arrays import Indices
from olslab.errors import OlsLabError
from olslab.jobs import Job, finish, stretch
from olslab.stats.fit import Fit
from olslab.stats.formula.model_formula import formula_text, parse_formula
from olslab.stats.formula.syntax import parse
from olslab.stats.selection.compare import candidate_terms, on_common_rows
from olslab.stats.selection.steps import Criterion, Direction, Rule, Start
from olslab.stats.selection.validation import held_out_fold, random_folds

# A model with fewer predictors is taken for a beginning, and the search for a way to go on.
_FEWEST_TO_SEARCH = 3
_WAYS: dict[str, tuple[Direction, Start]] = {
    "forward": ("forward", "empty"),
    "backward": ("backward", "full"),
    "up": ("both", "empty"),
    "down": ("both", "full"),
}


class Compared(NamedTuple):
    """The pinned models and the current one, by label. `fits` are on the rows that were chosen."""

    models: dict[str, Model]
    outcomes: dict[str, Fit | OlsLabError]
    fits: dict[str, Fit]
    rows_differ: bool


def _fit_all(analysis: Analysis, models: dict[str, Model], common: bool) -> Job[Compared]:
    outcomes: dict[str, Fit | OlsLabError] = {}
    for label, model in models.items():
        low, middle, high = ((len(outcomes) + share) / len(models) for share in (0, 0.5, 1))
        yield low
        own = analysis if model == analysis.model else Analysis(analysis.data, model)
        outcomes[label] = outcome = yield from stretch(own.fitting(), low, middle)
        if isinstance(outcome, Fit):  # For its PRESS.
            yield from stretch(outcome.leverage_job(), middle, high)
    fits = {label: each for label, each in outcomes.items() if isinstance(each, Fit)}
    return Compared(models, outcomes, sharing_rows(fits) if common else fits, _rows_differ(fits))


def _rows_differ(fits: dict[str, Fit]) -> bool:
    return len(fits) > 1 and len({each.rows.tobytes() for each in fits.values()}) > 1


def sharing_rows(fits: dict[str, Fit]) -> dict[str, Fit]:
    if not _rows_differ(fits):
        return fits
    return dict(zip(fits, on_common_rows(list(fits.values())), strict=True))


def _wanted(page: Page) -> tuple[Analysis, dict[str, Model], bool]:
    wanted = dict(zip(settings.LETTERS, page[settings.PINS], strict=False))
    if page.analysis.error is None and page.analysis.model not in wanted.values():
        wanted[settings.CURRENT] = page.analysis.model
    return page.analysis, wanted, page[settings.COMMON_ROWS]


def compared(page: Page) -> Compared | None:
    """None while they are being fitted."""
    return page.awaited("Fitting the models", _fit_all, *_wanted(page))


def _fit_at_once(analysis: Analysis, models: dict[str, Model], common: bool) -> Compared:
    return finish(_fit_all(analysis, models, common))


def compared_now(page: Page) -> Compared:
    return page.derived(_fit_at_once, *_wanted(page))


def model_terms(fit: Fit) -> str:
    return " + ".join(fit.design.formula.term_labels)


def every_column(fit: Fit) -> str:
    return " + ".join([*fit.design.formula.term_labels, *candidate_terms(fit)])


def with_pairs(terms: str) -> str:
    """Terms with their two-way interactions. Asking twice changes nothing."""
    try:
        is_crossed = parse(terms).operators == ("^",)
    except OlsLabError:
        return terms
    return terms if is_crossed else f"({terms.strip()})^2"


def terms_setting(page: Page) -> Text:
    is_begun = len(page.fit.design.predictors) >= _FEWEST_TO_SEARCH
    return settings.TERMS.with_default((model_terms if is_begun else every_column)(page.fit))


def search_scope(page: Page) -> tuple[Fit, tuple[str, ...]]:
    """The model with every term to choose from, and the terms that are forced in."""
    fit, forced = page.fit, page[settings.FORCED].strip()
    response = fit.design.formula.response_label
    kept = parse_formula(formula_text(response, filter(None, [forced])), page.table.names)
    terms = filter(None, [page[terms_setting(page)].strip(), forced])
    model = page.analysis.model._replace(formula=formula_text(response, terms, fit.intercept))
    largest = page.needed("Fitting every term", fit_model_job, page.analysis.data, model)
    return largest, kept.term_labels


def step_rule(page: Page) -> Rule | None:
    """None for best subsets."""
    if page[settings.METHOD] not in _WAYS:
        return None
    direction, start = _WAYS[page[settings.METHOD]]
    criterion = cast(Criterion, page[settings.STEP_BY])
    return Rule(direction, criterion, start, page[settings.ENTER], page[settings.LEAVE])


def folds_for(page: Page, n: int) -> Indices:
    """The fold of each of n rows."""
    seed = int(page[settings.SEED])
    match page[settings.SCHEME]:
        case "one":
            return np.arange(n)
        case "share":
            return page.derived(held_out_fold, n, page[settings.SHARE] / 100, seed)
    return page.derived(random_folds, n, min(int(page[settings.FOLDS]), n), seed)
