"""Tables on which a verdict is easily wrong, and what must hold between the words and the tests."""

import re

import numpy as np
import pytest
from scipy import stats

from olslab.data.examples import load_example
from olslab.jobs import finish
from olslab.stats.diagnosis.named_tests import named_tests
from olslab.stats.diagnosis.signs.directions import ResidualSpace, best_direction
from olslab.stats.diagnosis.signs.outliers import find_outliers
from olslab.stats.diagnosis.signs.resolution import recording_step
from olslab.stats.linear_model import lm
from olslab.stats.probability.distributions import f_log_upper
from olslab.stats.probability.draws import Draws
from studies.diagnosis_rates import DESIGNS, WARNINGS, clean_set, diagnosed, squared_error


def offered(found):
    return [remedy for each in found.values() for remedy in each.remedies]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (np.arange(6), [0, 0.40, 0.71, 0.90, 1.0, 1.05]),
        (np.arange(5, 21, 2.5), [199, 134, 101, 81, 67, 58, 50]),
        (np.arange(1, 9), 2 ** np.arange(1, 9)),
        (np.arange(2001, 2011), 30 - 40 * 0.5 ** np.arange(10)),
        (np.arange(-9, 1), 2.0 ** np.arange(10) - 50),
    ],
)
def test_a_small_curved_table_gets_a_curve_that_fits_and_keeps_its_rows(x, y):
    data = {"x": x, "y": np.array(y, dtype=float)}
    found = diagnosed("y ~ x", data)
    assert [topic for topic in found if found[topic].verdict == "warning"] == ["linearity"]
    assert offered(found)
    line = squared_error(lm("y ~ x", data), data["y"])
    for remedy in offered(found):
        assert not remedy.leave_out
        assert squared_error(lm(remedy.formula, data), data["y"]) < line / 50


def test_no_headline_says_no_beside_a_significant_test():
    draws, disagreements = Draws(4), 0
    for name in [*DESIGNS] * 6:
        for n in (7, 25):
            formula, data, weights, _ = clean_set(name, n, draws)
            tests = finish(named_tests(lm(formula, data, weights)))
            low = {test.topic for test in tests if test.check and test.check.p_value < 0.05}
            for topic, finding in diagnosed(formula, data, weights).items():
                quoted = [float(p) for p in re.findall(r"p [=<] (0\.\d+)", finding.text)]
                if topic in low or min(quoted, default=1) < 0.05:
                    disagreements += finding.verdict not in WARNINGS
                    assert not finding.headline.startswith("No")
    assert disagreements > 10


def test_the_scatter_of_trees_is_a_possible_pattern_behind_the_curve():
    spread = diagnosed("Volume ~ Girth", load_example("trees"))["spread"]
    assert spread.verdict == "possible"
    assert "p = 0.018" in spread.text  # lmtest::bptest(lm(Volume ~ Girth, trees))


def test_six_rows_are_too_few_for_spread_and_shape():
    found = diagnosed("y ~ x", {"x": range(6), "y": [0.1, 1.2, 1.8, 3.3, 3.9, 5.1]})
    assert found["spread"].headline == found["normality"].headline == "Too few rows to tell"


def test_influence_from_a_far_x_is_described_as_that():
    x = np.append(np.arange(1, 10), 30)
    errors = [0.5, -1, 0.3, 1.1, -0.6, 0.2, -0.9, 0.8, -0.2, 4]
    rows = diagnosed("y ~ x", {"x": x, "y": 2 * x + errors})["rows"]
    assert (rows.verdict, rows.remedies, rows.rows) == ("quiet", (), (9,))
    assert "because of its value of x" in rows.text
    assert "recording error" not in rows.text


def test_a_cluster_of_wrong_rows_at_a_far_x_is_found():
    x = np.append(np.linspace(0, 10, 40), np.linspace(24, 25, 8))
    y = np.where(x < 20, 2 * x, 0) + Draws(1).normals(48)
    found = finish(find_outliers(lm("y ~ x", {"x": x, "y": y})))
    assert set(found.positions.tolist()) == set(range(40, 48))


def test_rows_that_another_column_sets_apart_get_that_column_and_are_kept():
    x, batch = np.arange(30.0), np.where(np.arange(30) % 6 == 2, "late", "early")
    y = x + 15 * (batch == "late") + Draws(1).normals(30)
    found = diagnosed("y ~ x", {"x": x, "the batch": batch.tolist(), "y": y})
    assert [(r.formula, r.leave_out) for r in offered(found)] == [("y ~ x + `the batch`", ())]


@pytest.mark.parametrize("n", [8, 100])
def test_a_mistyped_x_is_not_mended_with_a_polynomial(n):
    x = np.linspace(1, 8, n)
    y = 2 * x + Draws(1).normals(n) / 5
    x[n // 2] *= 10
    found = diagnosed("y ~ x", {"x": x, "y": y})
    assert found["rows"].verdict in WARNINGS
    assert found["rows"].rows == (n // 2,)
    assert not any(remedy.formula for remedy in offered(found))


def test_a_bend_that_one_far_row_alone_shows_is_said_to_rest_on_it():
    x = [1, 2, 3, 4, 5, 6, 20]
    found = diagnosed("y ~ x", {"x": x, "y": [2.3, 3.7, 6.2, 7.7, 10.3, 11.8, 80]})
    assert "rests on row 7" in found["linearity"].text
    assert "cannot tell which" in found["rows"].text
    assert not any(remedy.leave_out for remedy in offered(found))


def test_wrong_rows_at_one_end_are_not_explained_away_by_a_curve():
    x = np.arange(1, 21)
    found = diagnosed("y ~ x", {"x": x, "y": 5 + x + 15 * (x > 16) + Draws(1).normals(20)})
    assert set(found["rows"].rows) == {16, 17, 18, 19}


@pytest.mark.parametrize("wrong", [0, 1])
def test_neither_row_of_a_group_of_two_is_blamed(wrong):
    y = np.array([10.1, 9.9, 20.0, 20.2, 29.9, 30.1, 40.1, 39.8])
    y[wrong] += 30
    rows = diagnosed("y ~ g", {"g": list("aabbccdd"), "y": y})["rows"]
    assert (set(rows.rows), rows.remedies) == ({0, 1}, ())
    assert "cannot tell which" in rows.text


def test_neither_half_of_a_group_that_splits_evenly_is_offered_for_removal():
    g = np.repeat(list("abcde"), 4)
    y = Draws(1).normals(20) + 30 * (np.arange(20) < 2)
    rows = diagnosed("y ~ g", {"g": g.tolist(), "y": y})["rows"]
    assert (set(rows.rows), rows.remedies) == ({0, 1, 2, 3}, ())


@pytest.mark.parametrize(("groups", "wide"), [("ab", "a"), ("abc", "a"), ("abc", "c")])
def test_the_group_with_the_wider_scatter_is_named(groups, wide):
    g = np.repeat(list(groups), 30)
    errors = Draws(1).normals(len(g)) * np.where(g == wide, 4, 1)
    y = np.repeat([-10, 20, 5][: len(groups)], 30) + errors
    text = diagnosed("y ~ g", {"g": g.tolist(), "y": y})["spread"].text
    variances = {level: y[g == level].var(ddof=1) for level in groups}
    ratio = np.sqrt(variances.pop(wide) / np.mean(list(variances.values())))
    assert f"about {ratio:.2g} times as large where g is {wide} as" in text


def test_standards_with_proportional_error_fan_out_and_get_weights():
    x = np.tile([1, 2, 5, 10, 20, 50, 100], 2)
    errors = [0.5, -1, 0.3, 1.1, -0.6, 0.2, 1.2, -0.8, 0.9, -0.4, -1, 0.7, -0.1, -1.2]
    found = diagnosed("y ~ x", {"x": x, "y": 40 * x * (1 + 0.03 * np.array(errors))})
    assert found["spread"].headline == "The scatter fans out"
    assert "1/x^2" in [remedy.weights for remedy in found["spread"].remedies]


def test_a_line_forced_through_zero_misses_the_origin():
    x = np.arange(1, 9)
    finding = diagnosed("y ~ 0 + x", {"x": x, "y": 10 + 2 * x + Draws(1).normals(8) / 5})
    assert finding["linearity"].headline == "The line misses the origin"
    assert [remedy.formula for remedy in offered(finding)] == ["y ~ x"]


def test_a_bend_through_zero_is_still_a_bend():
    x = np.arange(1, 13)
    found = diagnosed("y ~ 0 + x", {"x": x, "y": 9 * x - x**2 / 4 + Draws(1).normals(12) / 5})
    assert found["linearity"].remedies[0].formula == "y ~ 0 + x + I(x^2)"


def test_the_bound_for_the_best_of_several_directions_holds_and_is_close():
    x = np.linspace(0, 1, 7)
    Q = np.linalg.qr(np.column_stack([np.ones(7), x]))[0]
    columns = np.column_stack([x**2, np.exp(4 * x), -np.exp(-4 * x)])
    residuals = ResidualSpace(Q, x).leftover(Draws(1).normals((7, 4000)))
    residuals /= np.linalg.norm(residuals, axis=0)
    p = np.array([best_direction(ResidualSpace(Q, each), columns).p_value for each in residuals.T])
    assert 0.035 < (p < 0.05).mean() < 0.058


@pytest.mark.parametrize("step", [0.01, 0.25, 0.5, 1, 5, 1000])
def test_the_recording_step_is_found(step):
    x, noise = np.arange(60), Draws(1).normals(60)
    assert recording_step(lm("y ~ x", {"x": x, "y": step * (x + noise).round()})) == pytest.approx(
        step
    )
    assert recording_step(lm("y ~ x", {"x": x, "y": step * (x + noise)})) == 0


def test_the_log_tail_of_f_goes_on_where_the_tail_underflows():
    assert f_log_upper(3.5, 4, 17) == pytest.approx(stats.f.logsf(3.5, 4, 17), rel=1e-10)
    # With 2 degrees of freedom above, the tail is (1 + 2 f / df) ** (-df / 2).
    assert f_log_upper(1e6, 2, 1000) == pytest.approx(-500 * np.log(2001), rel=1e-10)


@pytest.mark.parametrize("codes", [(0, 1), (1, 2)])
def test_a_yes_or_no_response_is_told_so_and_offered_no_transformation(codes):
    x = np.linspace(1, 30, 80)
    y = np.where(x + 3 * Draws(1).normals(80) > 8, codes[1], codes[0])
    found = diagnosed("y ~ x", {"x": x, "y": y})
    assert [topic for topic in found if found[topic].verdict in WARNINGS] == ["linearity"]
    assert "poor fit for yes/no data" in found["linearity"].headline
    assert not offered(found)


def test_groups_that_drift_apart_get_their_own_lines_and_a_true_fan_does_not():
    x, g, noise = np.linspace(1, 10, 60), np.arange(60) % 2, Draws(1).normals(60)
    data = {"x": x, "g": ["ab"[k] for k in g]}
    apart = diagnosed("y ~ x", data | {"y": 5 + x + g * x + noise / 2})["spread"]
    assert apart.headline == "A group may be missing from the model"
    assert apart.remedies[0].formula == "y ~ x + g + x:g"
    fan = diagnosed("y ~ x", data | {"y": 5 + x + x * noise / 3})["spread"]
    assert fan.headline == "The scatter fans out"


@pytest.mark.parametrize(("n", "period"), [(24, 8), (60, 12), (300, 41.5)])
def test_a_sine_is_a_cycle_and_not_autocorrelation(n, period):
    x = np.arange(n)
    y = x / 5 + 2 * np.sin(2 * np.pi * x / period) + Draws(1).normals(n) / 2
    found = diagnosed("y ~ month", {"month": x, "y": y})
    assert found["linearity"].headline == "The residuals go in cycles"
    assert found["independence"].verdict not in WARNINGS


@pytest.mark.parametrize("formula", ["y ~ x", "y ~ x + I(x^2)", "y ~ poly(x, 2)"])
@pytest.mark.parametrize("n", [8, 12])
def test_a_cubic_is_offered_only_with_enough_rows_to_check_it(formula, n):
    x = np.linspace(-3, 3, n)
    found = diagnosed(formula, {"x": x, "y": x**3 + Draws(1).normals(n) / 5})
    assert found["linearity"].verdict == "warning"
    assert any("3" in remedy.formula for remedy in offered(found)) == (n == 12)


def test_a_row_is_not_offered_for_removal_because_a_few_others_line_up():
    data = {"x": range(5), "y": [0.0, 1.01, 1.99, 9, 4.0]}
    rows = diagnosed("y ~ x", data)["rows"]
    assert (rows.verdict, rows.rows, rows.remedies) == ("possible", (3,), ())


def test_an_outlier_in_a_group_of_four_comes_with_a_warning_about_the_other_three():
    y = Draws(1).normals(40) + 30 * (np.arange(40) < 3)
    rows = diagnosed("y ~ g", {"g": np.repeat(list("abcdefghij"), 4).tolist(), "y": y})["rows"]
    assert rows.rows[0] == 3
    assert "check the whole group" in rows.text


def test_the_far_end_of_a_mild_curve_is_not_offered_for_removal():
    y = [47.89, 48.8, 50.84, 52.63, 58.85, 68.4, 87.51, 149.4]
    found = diagnosed("y ~ x", {"x": 2 ** np.arange(8), "y": y})
    assert not any(remedy.leave_out for remedy in offered(found))
