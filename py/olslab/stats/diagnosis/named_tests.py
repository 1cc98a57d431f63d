"""The textbook's diagnostic tests, each run alone on all rows."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from olslab.errors import ModelError
from olslab.jobs import Job, stretch
from olslab.stats.checks.autocorrelation import EXACT_BELOW, durbin_watson_job
from olslab.stats.checks.curvature import curvature, tukey
from olslab.stats.checks.lack_of_fit import lack_of_fit
from olslab.stats.checks.normality import normal_correlation, shapiro_wilk
from olslab.stats.checks.outliers import outlier_test
from olslab.stats.checks.result import Check, require_scatter
from olslab.stats.checks.variance import breusch_pagan_job
from olslab.stats.diagnosis.grades import Tested
from olslab.stats.diagnosis.signs.linearity import by_strength
from olslab.stats.fit import Fit

Method = Literal[
    "square", "tukey", "lack-of-fit", "koenker", "breusch-pagan", "breusch-pagan-fitted",
    "shapiro-wilk", "correlation", "durbin-watson-exact", "durbin-watson-normal", "outlier",
]  # fmt: skip

_MOST_SQUARED = 10


class NamedTest(NamedTuple):
    """A test's result, or the `reason` that it has none. `subject` is its term, or row from 1."""

    topic: Tested
    method: Method
    subject: str
    check: Check | None
    reason: str = ""


def named_tests(fit: Fit, topic: Tested | None = None) -> Job[tuple[NamedTest, ...]]:
    """Every test, or those of one `topic`, with no allowance for running several."""
    require_scatter(fit, 2)
    numeric = [term for term in by_strength(fit) if term.shape in ("plain", "log", "scale")]
    original = partial(breusch_pagan_job, fit, studentize=False)
    serial: Method = "durbin-watson-exact" if fit.n < EXACT_BELOW else "durbin-watson-normal"
    plans: list[tuple[Tested, Method, str, Callable[[], Check | Job[Check]]]] = [
        (
            "linearity",
            "square",
            term.display_name,
            partial(curvature, fit, fit.X[:, term.columns[0]]),
        )
        for term in numeric[:_MOST_SQUARED]
    ]
    plans += [
        ("linearity", "tukey", "", partial(tukey, fit)),
        ("linearity", "lack-of-fit", "", partial(lack_of_fit, fit)),
        ("spread", "koenker", "", partial(breusch_pagan_job, fit)),
        ("spread", "breusch-pagan", "", original),
        ("spread", "breusch-pagan-fitted", "", partial(original, against=fit.fitted)),
        ("normality", "shapiro-wilk", "", partial(shapiro_wilk, fit.weighted_residuals)),
        ("normality", "correlation", "", partial(normal_correlation, fit.weighted_residuals)),
        ("independence", serial, "", partial(durbin_watson_job, fit)),
    ]
    if topic in (None, "rows"):
        yield from stretch(fit.leverage_job(), 0, 0)
        row, check = outlier_test(fit)
        plans.append(("rows", "outlier", str(row + 1), lambda: check))
    tests = []
    for index, (about, method, subject, run) in enumerate(plans):
        if topic in (None, about):
            yield (done := index / len(plans))
            try:
                if not isinstance(found := run(), Check):
                    found = yield from stretch(found, done, (index + 1) / len(plans))
                tests.append(NamedTest(about, method, subject, found))
            except ModelError as error:
                tests.append(NamedTest(about, method, subject, None, str(error)))
    return tuple(tests)
