"""The results that follow from data and a model, each worked out when first asked for."""

import numpy as np

from olslab.app.model.state import Data
from olslab.app.settings.model import Model
from olslab.arrays import Mask
from olslab.errors import OUT_OF_MEMORY, ModelError, OlsLabError
from olslab.jobs import Job, finish
from olslab.stats.fit import Fit
from olslab.stats.formula.expressions import evaluate_mask
from olslab.stats.formula.values import as_factor
from olslab.stats.linear_model import lm_job


def rows_in_use(data: Data) -> Mask | None:
    """The rows that are neither excluded nor filtered out; None if that is all of them."""
    if not data.keep and not data.excluded:
        return None
    try:
        mask = evaluate_mask(data.keep, data.table) if data.keep else np.ones(len(data.table), bool)
    except OlsLabError as error:
        raise ModelError(f"The condition for keeping rows, {data.keep}, fails. {error}") from None
    mask = mask.copy()
    mask[list(data.excluded)] = False
    return mask


def _has_level(data: Data, name: str, level: str) -> bool:
    """A chosen baseline lapses when an edit removes its column or its level."""
    return name in data.table and level in as_factor(data.table[name]).levels


def fit_model(data: Data, model: Model) -> Fit:
    return finish(fit_model_job(data, model))


def fit_model_job(data: Data, model: Model) -> Job[Fit]:
    weights = model.weights or None
    baselines = {name: level for name, level in model.baselines if _has_level(data, name, level)}
    rows, sigma = rows_in_use(data), model.sigma or None
    return lm_job(model.formula, data.table, weights, rows, baselines, sigma)


class FitCancelledError(OlsLabError):
    """The outcome of a fit that the user chose not to wait for."""


class Analysis:
    def __init__(self, data: Data, model: Model) -> None:
        self.data = data
        self.model = model
        self._outcome: Fit | OlsLabError | None = None

    def fitting(self) -> Job[Fit | OlsLabError]:
        """`outcome` in slices."""
        if self._outcome is None:
            try:
                self._outcome = yield from fit_model_job(self.data, self.model)
            except OlsLabError as error:
                self._outcome = error.with_traceback(None)
            except MemoryError:
                self._outcome = OlsLabError(OUT_OF_MEMORY)
        return self._outcome

    @property
    def outcome(self) -> Fit | OlsLabError:
        return finish(self.fitting()) if self._outcome is None else self._outcome

    def cancel(self) -> None:
        self._outcome = self._outcome or FitCancelledError("The fit was cancelled.")

    @property
    def is_cancelled(self) -> bool:
        return isinstance(self._outcome, FitCancelledError)

    @property
    def error(self) -> OlsLabError | None:
        return self.outcome if isinstance(self.outcome, OlsLabError) else None


class Analyses:
    """Keeps the current analysis, and the last that worked to show while the formula is faulty."""

    def __init__(self) -> None:
        self._current: Analysis | None = None
        self._good: Analysis | None = None

    def current(self, data: Data, model: Model) -> Analysis:
        """The analysis asked for, which may have yet to be fitted."""
        current = self._current
        if current is None or current.data is not data or current.model != model:
            current = self._current = Analysis(data, model)
        return current

    def forget_cancelled(self) -> None:
        if self._current and self._current.is_cancelled:
            self._current = None

    def of(self, data: Data, model: Model) -> tuple[Analysis, Analysis]:
        """The analysis asked for, and the one to show. They differ when that is out of date."""
        current, good = self.current(data, model), self._good
        if current.error is None:
            good = current
        elif good is not None and good.data is not data:
            is_wanted = good.data.work == data.work and not current.is_cancelled
            good = Analysis(data, good.model) if is_wanted else None
        self._good = good
        return current, current if good is None or good.error else good
