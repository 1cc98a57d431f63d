"""Our diagnostics against diagnostics.json. Needs only NumPy, so it also runs in the browser."""

import numpy as np

from olslab.stats.added_variable import added_variable
from olslab.stats.box_cox import box_cox
from olslab.stats.checks.autocorrelation import durbin_watson
from olslab.stats.checks.collinearity import variance_inflation
from olslab.stats.checks.curvature import curvature, tukey
from olslab.stats.checks.lack_of_fit import lack_of_fit
from olslab.stats.checks.normality import shapiro_wilk
from olslab.stats.checks.outliers import outlier_test
from olslab.stats.checks.variance import breusch_pagan
from olslab.stats.influence import dfbetas, influence
from olslab.stats.linear_model import lm
from olslab.stats.summaries.quantile_plot import normal_scores


def last_column(fit):
    return int(np.flatnonzero(fit.estimable)[-1])


def box_cox_points(fit):
    profile = box_cox(fit)
    return np.interp([-2, -0.5, 0, 1, 2], profile.powers, profile.log_likelihood)


VALUES = {
    "rows": lambda fit: fit.rows + 1,
    "leverage": lambda fit: influence(fit).leverage,
    "std_residual": lambda fit: influence(fit).std_residual,
    "student_residual": lambda fit: influence(fit).student_residual,
    "cooks_distance": lambda fit: influence(fit).cooks_distance,
    "dffits": lambda fit: influence(fit).dffits,
    "dfbetas": dfbetas,
    "normal_scores": lambda fit: normal_scores(np.arange(fit.n), fit.n),
    "gvif": lambda fit: [each.gvif for each in variance_inflation(fit)],
    "box_cox": box_cox_points,
    "added_variable": lambda fit: np.column_stack(added_variable(fit, last_column(fit))),
}
TESTS = {
    "shapiro_wilk": lambda fit: shapiro_wilk(fit.weighted_residuals),
    "koenker": breusch_pagan,
    "breusch_pagan": lambda fit: breusch_pagan(fit, studentize=False),
    "score_on_fitted": lambda fit: breusch_pagan(fit, studentize=False, against=fit.fitted),
    "durbin_watson": durbin_watson,
    "outlier": lambda fit: outlier_test(fit)[1],
    "lack_of_fit": lack_of_fit,
    "curvature": lambda fit: curvature(fit, fit.X[:, last_column(fit)]),
    "tukey": tukey,
}


def agree(ours, theirs, tolerance, floor):
    ours, theirs = np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float)
    return ours.shape == theirs.shape and np.allclose(
        ours, theirs, rtol=tolerance, atol=floor, equal_nan=True
    )


def model_differences(model, tables):
    """A line for each result that differs from R's by over 1e-9, or a p-value by over 1e-7."""
    fit = lm(model["formula"], tables[model["data"]], model["weights"])
    # The floor is for values that are zero but for rounding.
    pairs = [
        (name, compute(fit), model[name], 1e-9, 1e-12)
        for name, compute in VALUES.items()
        if model[name] is not None
    ]
    pairs.append(("outlier row", outlier_test(fit)[0] + 1, model["outlier"][0], 0, 0))
    for name, compute in TESTS.items():
        if model[name] is not None:
            check = compute(fit)
            pairs.append((name, check.statistic, model[name][-2], 1e-9, 1e-12))
            pairs.append((f"{name} p", check.p_value, model[name][-1], 1e-7, 0))
    return [
        f"{model['data']}, {model['formula']}: {name} is {ours}, and in R {theirs}"
        for name, ours, theirs, tolerance, floor in pairs
        if not agree(ours, theirs, tolerance, floor)
    ]


def differences(reference):
    """Every difference from the parsed diagnostics.json."""
    tables = reference["data"]
    return [line for model in reference["models"] for line in model_differences(model, tables)]
