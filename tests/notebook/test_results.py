"""Results as Python users meet them. Expected values are statsmodels', on the same frame."""

import copy
import pickle
import pkgutil
import subprocess
import sys
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import olslab
from olslab.notebook.names import STATSMODELS_NAMES
from olslab.notebook.tables import display_of
from olslab.notebook.titles import TITLES
from olslab.results import Displayed
from olslab.stats.box_cox import box_cox

CARS = olslab.load_example("mtcars").to_pandas().set_index("model")
CARS.loc["Datsun 710", "mpg"] = np.nan
FORMULA = "np.log(mpg) ~ wt + hp"
FIT, THEIRS = olslab.lm(FORMULA, CARS), smf.ols(FORMULA, CARS).fit()
LINE = olslab.lm("np.log(mpg) ~ wt", CARS)
GROUPS = olslab.lm("mpg ~ wt * C(am)", CARS)

CALLS = {
    "add1": lambda: olslab.add1(FIT),
    "adjusted_means": lambda: olslab.adjusted_means(GROUPS, "am"),
    "aliases": lambda: olslab.aliases(olslab.lm("mpg ~ wt + I(2 * wt)", CARS)),
    "anova_table": lambda: olslab.anova_table(FIT),
    "best_subsets": lambda: olslab.best_subsets(FIT),
    "bootstrap": lambda: olslab.bootstrap(FIT, "wt", count=50),
    "brown_forsythe": lambda: olslab.brown_forsythe(LINE),
    "calibrate": lambda: olslab.calibrate(LINE, [20]),
    "coefficient_table": lambda: olslab.coefficient_table(FIT),
    "coefficient_test": lambda: olslab.coefficient_test(FIT, "wt"),
    "compare_models": lambda: olslab.compare_models([LINE, FIT]),
    "correlation_matrix": lambda: olslab.correlation_matrix(CARS),
    "derived_quantity": lambda: olslab.derived_quantity(LINE, "1/slope"),
    "detection_limits": lambda: olslab.detection_limits(olslab.lm("mpg ~ wt", CARS)),
    "x_intercept": lambda: olslab.x_intercept(LINE),
    "cross_validate": lambda: olslab.cross_validate(FIT),
    "drop1": lambda: olslab.drop1(FIT),
    "findings": lambda: olslab.findings(FIT),
    "influence": lambda: olslab.influence(FIT),
    "hold_out": lambda: olslab.hold_out(FIT),
    "line_from_summary": lambda: olslab.line_from_summary(
        n=9, mean_x=1, mean_y=2, sd_x=1, sd_y=2, r=0.5
    ),
    "line_up": lambda: olslab.line_up(FIT),
    "validate_on": lambda: olslab.validate_on(FIT, CARS),
    "linear_hypothesis": lambda: olslab.linear_hypothesis(FIT, "wt = hp"),
    "lines": lambda: olslab.lines(GROUPS, "wt", by="am"),
    "lm": lambda: FIT,
    "load_example": lambda: olslab.load_example("iris"),
    "nested_f": lambda: olslab.nested_f(LINE, FIT),
    "params": lambda: FIT.params,
    "permutation_test": lambda: olslab.permutation_test(FIT, "wt", count=50),
    "predict": lambda: FIT.predict(),
    "sample_lines": lambda: olslab.sample_lines(olslab.TrueLine(), 100),
    "sequential_anova": lambda: olslab.sequential_anova(FIT),
    "slopes": lambda: olslab.slopes(GROUPS, "wt", by="am"),
    "stepwise": lambda: olslab.stepwise(FIT, "forward"),
    "summarise": lambda: olslab.summarise(FIT),
    "summary": lambda: FIT.summary(),
    "type2_anova": lambda: olslab.type2_anova(FIT),
    "type3_anova": lambda: olslab.type3_anova(FIT),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_result_is_readable_goes_to_pandas_and_survives_pickling(name):
    result = CALLS[name]()
    text = repr(result)
    assert len(text) < 4000 or name == "line_up"
    assert not any(noise in text for noise in ("Node(", "array(", "nan", "Cause("))
    assert "<table>" in result._repr_html_()
    assert len(result.to_pandas())
    assert repr(pickle.loads(pickle.dumps(result))) == text


def test_every_public_function_is_among_the_calls_or_gives_a_plain_value():
    plain = {
        "dfbetas",
        "fit_notes",
        "on_common_rows",
        "press",
        "r_summary",
        "standardised_coefficients",
    }
    functions = {name for name in olslab.__all__ if name.islower()}
    assert functions - set(CALLS) == plain | {"read_table"}  # Whose result is load_example's.


def results_in(value):
    """A result, and those that it holds."""
    if isinstance(value, Displayed):
        yield value
    if isinstance(value, tuple | Displayed) and not isinstance(value, olslab.Fit):
        parts = (
            value
            if isinstance(value, tuple)
            else [getattr(value, name) for name in getattr(value, "__dataclass_fields__", ())]
        )
        for part in parts:
            yield from results_in(part)


@pytest.mark.parametrize("name", CALLS)
def test_a_result_equals_the_same_one_worked_out_again_and_has_a_title_in_words(name):
    first, second = CALLS[name](), CALLS[name]()
    for one, other in zip(results_in(first), results_in(second), strict=True):
        is_same = one is other or type(one).__name__ not in ("Table", "Design", "Fit")
        assert (one == other) is is_same and (one != other) is not is_same
        assert (one == 1) is False
        assert repr(one).splitlines()[0] != type(one).__name__


def test_results_that_differ_are_not_equal():
    for call in (olslab.influence, olslab.cross_validate, olslab.anova_table, olslab.summarise):
        assert call(FIT) != call(LINE)
        assert len({call(FIT), call(LINE), copy.deepcopy(call(FIT))}) == 2
    assert olslab.bootstrap(FIT, "wt", 50, seed=1) != olslab.bootstrap(FIT, "wt", 50, seed=2)
    assert olslab.correlation_matrix(CARS) != olslab.correlation_matrix(CARS[1:])


def test_every_kind_of_result_has_a_title_or_a_display_of_its_own():
    modules = pkgutil.walk_packages(olslab.__path__, "olslab.")
    names = [
        each.name for each in modules if each.name.split(".")[1] in ("data", "stats", "explain")
    ]
    kinds = {
        kind
        for name in names
        for kind in vars(import_module(name)).values()
        if isinstance(kind, type) and "_shown" in vars(kind)
    }
    plain = display_of.dispatch(object)
    assert {kind.__name__ for kind in kinds if display_of.dispatch(kind) is plain} == set(TITLES)


def test_coefficients_are_found_by_name_however_it_is_spelt():
    fit = olslab.lm(formula := "mpg ~ np.log(wt) + I(hp ** 2)", CARS)
    for name, estimate in smf.ols(formula, CARS).fit().params.items():
        assert fit.params[name] == fit.coefficients[name] == pytest.approx(estimate)
        assert olslab.coefficient_table(fit)[name].estimate == fit.params[name]
    assert list(fit.params) == ["(Intercept)", "log(wt)", "I(hp^2)"]
    assert "qsec" not in fit.params
    assert type(2 * fit.coefficients) is type(fit.coefficients[1:]) is np.ndarray
    with pytest.raises(olslab.OlsLabError, match=r"Did you mean log\(wt\)"):
        fit.params["log(Wt)"]


def test_rows_keep_their_index_past_one_that_is_left_out():
    same = {"check_names": False, "rtol": 1e-9}
    pd.testing.assert_series_equal(FIT.to_pandas()["residual"], THEIRS.resid, **same)
    leverage = THEIRS.get_influence().summary_frame()["hat_diag"]
    pd.testing.assert_series_equal(olslab.influence(FIT).to_pandas()["leverage"], leverage, **same)
    cases = CARS.iloc[[9, 2, 2]]
    new = FIT.predict(cases)
    pd.testing.assert_series_equal(new.to_pandas()["fit"], THEIRS.predict(cases), **same)
    pd.testing.assert_series_equal(
        new.original.to_pandas()["fit"], np.exp(THEIRS.predict(cases)), **same
    )
    pd.testing.assert_frame_equal(pd.DataFrame(new), new.to_pandas().reset_index(drop=True))


def test_no_array_of_a_result_can_be_changed():
    fit = olslab.lm("log(mpg) ~ wt", CARS, weights="hp")
    new = fit.predict()
    for result in (fit, new, new.original, olslab.influence(fit), fit.design.table["wt"]):
        arrays = {
            name: value
            for name in dir(result)
            if not name.startswith("_") and isinstance(value := getattr(result, name), np.ndarray)
        }
        kept = [name for name, array in arrays.items() if array is getattr(result, name)]
        assert kept
        assert [name for name in kept if arrays[name].flags.writeable] == []
    frame = fit.to_pandas()
    frame.iloc[0] = 0.0
    assert fit.residuals[0] != 0


def test_names_stay_text_and_long_results_are_cut_short():
    x = np.arange(5000.0)
    fit = olslab.lm("y ~ `<b>x`", {"<b>x": x, "y": np.sin(x)})
    for result in (fit, fit.summary(), fit.params, fit.design.table):
        assert "&lt;b&gt;x" in result._repr_html_()
        assert "<b>x" not in result._repr_html_()
    assert "The first 10 of 5,000 rows." in repr(fit.predict())


def test_a_summary_is_rs_text_and_then_the_notes():
    assert str(FIT.summary()) == repr(FIT.summary())
    assert FIT.summary() == olslab.r_summary(FIT) + (
        "Note: Row 3 is left out because mpg is missing.\n"
    )


@pytest.mark.parametrize(
    "formula", ["y ~ 1", "y ~ x", "y ~ x + z + I(x * z)", "I(2 * x) ~ x", "y ~ x + I(2 * x)"]
)
def test_degenerate_fits_display_and_plot_or_say_why_not(formula):
    fit = olslab.lm(formula, {"x": [1, 2, 3, 5], "z": [2, 1, 5, 4], "y": [1, 3, 2, 6]})
    for result in (fit, fit.summary(), fit.predict(), olslab.drop1(fit)):
        assert "nan" not in result._repr_html_()
    assert fit.plot().data
    if fit.undefined:
        with pytest.raises(olslab.OlsLabError, match="no residuals"):
            fit.plot("qq")


def test_plots_hold_the_data_and_no_css_variable():
    (points,) = [each for each in FIT.plot("residuals").data if each.customdata is not None]
    np.testing.assert_allclose(points.y, THEIRS.resid, atol=1e-12)
    kinds = ("fit", "plane", "scale-location", "qq", "histogram", "order", "leverage", "cooks")
    others = (FIT.predict(), CALLS["bootstrap"](), CALLS["permutation_test"](), box_cox(FIT))
    figures = [*map(FIT.plot, kinds), FIT.plot("added-variable", "hp"), GROUPS.plot()]
    for figure in (*figures, *(each.plot() for each in others)):
        assert figure.data
        assert "var(--" not in figure.to_json()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("pie",), "The kinds are fit,"),
        (("fit", "qsec"), "The names are wt and hp"),
        (("residuals", "Wt"), "Did you mean wt"),
        (("qq", "wt"), "not drawn against"),
        (("added-variable",), "Name a slope"),
        (("fit", "", 95), "between 0 and 1"),
    ],
)
def test_a_plot_that_cannot_be_drawn_says_why(arguments, message):
    with pytest.raises(olslab.OlsLabError, match=message):
        FIT.plot(*arguments)


def test_only_to_pandas_and_plot_need_the_extras():
    script = """
import sys
sys.modules.update(pandas=None, plotly=None)
import olslab
fit = olslab.lm("Volume ~ Girth", olslab.load_example("trees"))
assert "olslab.notebook" not in sys.modules
repr(fit), fit.summary()._repr_html_()
for method in fit.to_pandas, fit.plot:
    try:
        method()
    except ImportError as error:
        print(str(error).split(": ")[-1])
"""
    environment = {"PYTHONPATH": str(olslab.__path__[0] + "/..")}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.splitlines() == ["pip install pandas", "pip install plotly"]


@pytest.mark.parametrize(
    "name", ["influence", "anova_table", "lines", "adjusted_means", "stepwise", "predict", "slopes"]
)
def test_a_data_frame_takes_a_table_as_to_pandas_gives_it(name):
    result = CALLS[name]()
    ours = result.to_pandas()
    ours = ours.reset_index(drop=ours.index.name != "term")
    pd.testing.assert_frame_equal(pd.DataFrame(result)[ours.columns], ours)


def test_a_display_holds_what_was_asked_for():
    search = CALLS["stepwise"]()
    assert search.formula in repr(search)
    assert [line.split()[0] for line in repr(search).splitlines()[2:]] == ["start", "add", "add"]
    assert "equal_slopes" in repr(CALLS["lines"]())
    assert CALLS["adjusted_means"]().differences[0].term in repr(CALLS["adjusted_means"]())
    assert "combinations" in CALLS["linear_hypothesis"]()._repr_html_()
    days = CARS.set_axis(pd.date_range("2024-03-01", periods=32))
    assert "\n2024-03-01  " in repr(FIT.predict(days))
    assert "00:00" not in repr(FIT.predict(days))


def test_a_copy_is_as_read_only_as_its_original():
    fit = olslab.lm("mpg ~ wt", olslab.load_example("mtcars"))
    new = fit.predict()
    assert not (fit.residuals.flags.writeable or new.outside["wt"].flags.writeable)
    for other in copy.deepcopy(new), pickle.loads(pickle.dumps(new)):
        model = other.model
        arrays = other.fit, model.X, model.residuals, model.design.table["wt"].values
        assert not any(each.flags.writeable for each in arrays)


def test_columns_and_several_coefficients_are_found_by_name():
    assert olslab.coefficient_table(FIT).p_value["hp"] == pytest.approx(THEIRS.pvalues["hp"])
    assert FIT.coefficients[["hp", "wt"]] == pytest.approx(THEIRS.params[["hp", "wt"]].tolist())


@pytest.mark.parametrize("name", STATSMODELS_NAMES)
def test_a_statsmodels_name_says_what_gives_the_same(name):
    with pytest.raises(AttributeError, match="Use ") as raised:
        getattr(FIT, name)
    ours = eval(str(raised.value).split("Use ")[1], {"olslab": olslab, "fit": FIT})
    if hasattr(THEIRS, name) and not name.startswith("get_"):
        theirs = getattr(THEIRS, name)
        np.testing.assert_allclose(ours, theirs() if callable(theirs) else theirs, atol=1e-12)
