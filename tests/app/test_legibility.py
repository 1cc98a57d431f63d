"""Colours that can be told from the page, and long or quoted names that can be read."""

import re
from pathlib import Path

import numpy as np
import pytest

from harness.headless import App
from olslab.app.widgets.prose import unbroken
from olslab.figures.marks import Frame
from olslab.figures.marks.axes import axis, level_axis
from olslab.figures.marks.points import data_points

THEME = (Path(__file__).parents[2] / "web" / "css" / "00-theme.css").read_text(encoding="utf-8")
MARKS = ("data", "fit", "own", "selected", "guide", *(f"group-{k}" for k in range(1, 7)))


def luminance(colour):
    """WCAG 2.2's relative luminance."""
    linear = np.where(colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("rules", THEME.split("@media"), ids=["light", "dark"])
def test_marks_and_field_edges_stand_out_three_to_one(rules):
    found = re.findall(r"--([\w-]+): #(\w{6});", rules)
    colours = {name: np.array(list(bytes.fromhex(code))) / 255 for name, code in found}

    def contrast(name, opacity=1):
        painted = opacity * colours[name] + (1 - opacity) * colours["paper"]
        darker, lighter = sorted(luminance(each) + 0.05 for each in (painted, colours["paper"]))
        return lighter / darker

    def opacity(size):
        values = np.arange(size, dtype=float)
        return data_points(np.arange(size), values, values).opacity

    ratios = {name: contrast(name, opacity(10)) for name in MARKS}
    ratios |= {name: contrast(name) for name in ("band-edge", "edge")}
    ratios["crowded"] = contrast("data", opacity(1500))
    assert {name: ratio for name, ratio in ratios.items() if ratio < 3} == {}


def test_a_long_axis_title_fits_and_keeps_its_unit():
    title = "Concentration of dissolved organic carbon in the filtered sample (mol/L)"
    frame = Frame(axis(title, (0, 1)), axis(title, (0, 1)))
    across, up = frame.x_title, frame.y_title
    assert len(across) <= 42
    assert [len(line) <= 30 for line in up] == [True, True]
    assert all(
        each.startswith("Concentration") and each.endswith("(mol/L)")
        for each in (across, " ".join(up))
    )


def test_with_reduced_motion_descent_goes_straight_to_its_end():
    app = App(view="surface").send("surface.scale", "standardised")
    app.send("surface.extra", "descent").host.still = True
    app.send("surface.descend", "run")
    assert "surface.tick" not in app.host.timers
    assert app.host.screen.announcement


def test_long_levels_keep_the_part_that_differs():
    levels = [f"Upper catchment station {k}" for k in range(10, 16)]
    assert list(level_axis("Site", levels).labels) == [f"…{k}" for k in range(10, 16)]
    levels = [f"Production line {k} (north hall)" for k in "ABCDEFGHIJKL"]
    assert list(level_axis("Line", levels).labels) == [f"…{k}…" for k in "ABCDEFGHIJKL"]


def test_a_number_is_not_split_at_its_exponent():
    assert unbroken("a<b, -1.1e-9.") == 'a&lt;b, <span class="unbroken">-1.1e-9</span>.'


def test_a_date_is_not_split_at_a_hyphen():
    assert unbroken("from 2026-03-01") == 'from <span class="unbroken">2026-03-01</span>'


def bare(x):
    return Frame(x, axis("Life expectancy at birth (years)", (60, 85)), is_bare=True)


def test_small_plots_in_a_row_have_one_height_and_name_every_group():
    regions = bare(level_axis("Region", ["Europe and Central Asia", "Sub-Saharan Africa", "Asia"]))
    assert regions.margin == bare(axis("Income", (0, 24_000))).margin
    assert regions.wants_width
    assert [" ".join(lines) for _, lines in regions.x_ticks] == list(regions.x.levels)


def test_group_names_are_not_wrapped_into_looking_alike():
    levels = [f"Upper catchment station {k} on the northern bank" for k in "ABC"]
    assert len({lines for _, lines in bare(level_axis("Site", levels)).x_ticks}) == 3


def test_a_small_plot_gets_its_axis_titles_back_when_enlarged():
    app, name = (
        App(example="trees").send("model.formula", "Volume ~ Girth + Height"),
        "fit.effect:Girth",
    )
    assert app.page.figures[name].frame.x_title == ""
    assert app.send("plot.enlarge", name, "click").page.figures[name].frame.x_title == "Girth (in)"


def test_an_equation_writes_powers_of_ten_as_powers():
    app = App().open(b"f,E\n1e14,-2e-19\n2e14,-1e-19\n3e14,-1e-19\n4e14,1e-19\n")
    # Sxy / Sxx is 4.5e-5 / 5e28, and the line passes through (2.5e14, -0.75e-19).
    assert "E = −3.000×10⁻¹⁹ + 9.000×10⁻³⁴ × f" in app.text
