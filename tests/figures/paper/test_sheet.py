import re
import struct
import zlib

import numpy as np
import pytest

from olslab import lm
from olslab.figures.marks import Line
from olslab.figures.paper.inks import Inks, ink, light_colours
from olslab.figures.paper.lettering import width_of, wrapped
from olslab.figures.paper.png import with_resolution
from olslab.figures.paper.sheet import Paper, printed
from olslab.figures.plots.fit.fit_plot import MOST_GROUPS, fit_plot
from olslab.figures.render.legend import legend
from olslab.stylesheet import page_css

THEME = light_colours(page_css())


def test_black_and_white_tells_every_group_apart():
    x = np.arange(80.0)
    data = {"x": x, "y": x * 7 % 13, "g": [f"g{k % MOST_GROUPS}" for k in range(80)]}
    figure = fit_plot(lm("y ~ x * g", data))
    inks = Inks(figure, THEME, black_and_white=True)
    assert len({(each.symbol, inks.of(each).fill) for each in figure.points}) == MOST_GROUPS
    assert len({inks.of(m).dashes for m in figure.marks if isinstance(m, Line)}) == MOST_GROUPS
    used = set(
        re.findall(r'"#(..)(..)(..)"', printed(figure, Paper(black_and_white=True), THEME).svg)
    )
    assert used and all(red == green == blue for red, green, blue in used)


def test_a_point_is_drawn_where_the_ticks_say():
    svg = printed(fit_plot(lm("y ~ x", {"x": [0, 4, 10], "y": [0, 10, 2]})), Paper(), THEME).svg
    _, (x, y), _ = re.findall(r'd="M([\d.]+) ([\d.]+)m', svg)
    # The ticks are at 0, 2, 4 and so on across. Up, the one that reads 10 is beside the point.
    assert re.findall(r"M([\d.]+) [\d.]+v", svg)[2] == x
    beside = re.search(r'y="([\d.]+)" font-size="9" text-anchor="end">10<', svg)
    assert float(beside[1]) - 0.35 * 9 == pytest.approx(float(y), abs=0.1)


@pytest.mark.parametrize("written", ["rgba(11, 99, 184, 0.2)", "rgba(11,99,184,.2)", "#0b63b833"])
def test_a_colour_is_read_as_the_source_or_the_minifier_writes_it(written):
    theme = light_colours(f":root{{--band:{written}}}@media{{:root{{--band:#000}}}}")
    assert ink("var(--band)", theme) == ("#0b63b8", pytest.approx(0.2))


def test_wrapped_lines_fit_and_lose_nothing_unless_they_say_so():
    random = np.random.default_rng(1)
    for _ in range(200):
        words = "".join(random.choice(list("aWi  体é"), random.integers(60)))
        lines = wrapped(words, room := random.uniform(25, 200), 10, 3)
        assert len(lines) <= 3 and all(width_of(each, 10) <= room + 1.5 for each in lines)
        kept = "".join(lines).replace(" ", "")
        assert kept == words.replace(" ", "") or kept.endswith("…")


def test_a_png_says_300_dpi_once():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    def png(dots):
        size = chunk(b"pHYs" + struct.pack(">IIB", dots, dots, 1)) if dots else b""
        return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + bytes(13)) + size + chunk(b"IEND")

    assert with_resolution(png(0)) == with_resolution(png(3780)) == png(11811)


def test_a_long_equation_is_broken_to_fit_an_empty_corner_and_the_plot_keeps_its_height():
    figure = fit_plot(lm("y ~ x", {"x": [0, 2, 4, 6, 8], "y": [0, 1.01, 2, 2.99, 4]}))
    inset = ("predicted Absorbance at 540 nm = 0.003651 + 0.0752 × Concentration (mg/L)",)
    plain, written = (printed(figure, Paper(inset=each), THEME).svg for each in ((), inset))
    points = re.compile(r'd="M([\d.]+) ([\d.]+)m')
    assert points.findall(written) == points.findall(plain) != []
    assert inset[0] in " ".join(re.findall(r">([^<]+)</text>", written))


def test_a_legend_names_the_column_once_and_then_its_groups():
    data = {"x": np.arange(9.0), "y": np.arange(9) % 4, "soil": ["clay", "loam", "peat"] * 3}
    figure = fit_plot(lm("y ~ x * soil", data))
    for drawn in printed(figure, Paper(), THEME).svg, legend(figure):
        assert re.findall(">([^<>]*(?:soil|clay|loam|peat)[^<>]*)<", drawn) == [
            "soil:",
            "clay",
            "loam",
            "peat",
        ]
    assert [each.name for each in figure.points] == ["soil: clay", "soil: loam", "soil: peat"]
