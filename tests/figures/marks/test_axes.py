import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.figures import on_log_axes
from olslab.data.table import Column
from olslab.figures.marks import ErrorBars, Line
from olslab.figures.marks.axes import column_axis, log_axis


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.floats(-100, 100), st.floats(0, 40) | st.floats(0, 3))
def test_a_log_axis_holds_its_values_and_ticks_with_equal_ratios_equally_far_apart(power, decades):
    values = 10 ** (power + decades * np.array([0, 0.5, 1]))
    axis = log_axis("", values, [0, -1, np.nan])
    first, middle, last = axis.share(values)
    assert 0 < first <= last < 1
    assert axis.value_at(middle) == pytest.approx(values[1], rel=1e-9, abs=0)
    if decades > 1e-6:
        assert middle == pytest.approx((first + last) / 2, abs=1e-6)
        assert 2 <= len(set(axis.labels)) == len(axis.ticks) <= 9
        assert np.abs(axis.share(axis.ticks) - 0.5).max() <= 0.5 + 1e-6
        assert [float(each.replace(",", "")) for each in axis.labels] == pytest.approx(
            axis.ticks, rel=1e-9, abs=0
        )


def date_axis(first, days):
    start = np.datetime64(first, "D").astype(float)
    return column_axis(Column("day", "date", np.zeros(1)), (start, start + days))


@pytest.mark.parametrize(
    ("first", "days", "labels"),
    [
        ("2026-02-25", 0.55, ["2026-02-25 06:00", "12:00"]),
        ("2026-02-25", 1, ["08:00", "16:00", "2026-02-26"]),
        ("2026-02-25", 22, ["2026-03-02", "2026-03-09", "2026-03-16"]),
        ("2026-02-25", 330, ["2026-04", "2026-07", "2026-10", "2027-01"]),
        ("2022-11-15", 990, ["2023", "2024", "2025"]),
        ("1947-05-01", 13_000, ["1950", "1960", "1970", "1980"]),
    ],
)
def test_dates_are_ticked_at_round_hours_mondays_quarters_and_years(first, days, labels):
    assert date_axis(first, days).labels == labels


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(-40_000, 40_000), st.floats(-2, 5))
def test_a_date_axis_has_a_few_ticks_within_its_limits(first, power):
    axis = date_axis(first, 10**power)
    assert 1 <= len(set(axis.labels)) == len(axis.ticks) <= 6
    assert np.abs(axis.share(axis.ticks) - 0.5).max() <= 0.501


def test_below_zero_on_a_log_axis_a_line_stops_and_an_error_bar_runs_off():
    frame = on_log_axes().frame
    assert np.isnan(frame.drawable(Line([1, 2], [0, 5]))[1][0])
    low, high, _ = frame.drawable(ErrorBars([1], [-3], [5]))[1]
    assert 0 < low < frame.y.limits[0]
    assert high == 5
