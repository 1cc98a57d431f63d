import csv
import html
import io
import re
from dataclasses import replace

import pytest

from harness.headless import App, MemoryHost
from olslab.app.model.state import TABS
from olslab.app.views import compare, diagnose, fit, predict
from olslab.app.widgets.outputs import OUT_OF_DATE

MARKUP = "<img src=x onerror=alert(1)></style></script>"
MESSY = "x,y,g\n1,2,a\n2,0,b\n3,,a\n4,5,b\n5,4,a\n6,9,b\n7,8,a\n8,12,b\n9,11,a\n10,15,b\n"


def exported(app, action, value=""):
    app.send("dialog", "export").send(action, value)
    name, content = app.host.downloads.pop()
    return name, content.decode("utf-8-sig")


def report_of(app):
    _, document = exported(app, "export.report")
    body = re.sub(r"<(style|script)>.*?</\1>", "", document, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def headings_of(app):
    return set(re.findall(r"<h2>(.*?)</h2>", exported(app, "export.report")[1]))


def test_the_report_has_every_part():
    text = report_of(App().send("predict.at:Girth", "15"))
    # The numbers are R's, for lm(Volume ~ Girth, trees) and its predict() at 15.
    for part in (
        *("Volume ~ Girth", "Minitab Student Handbook", "Girth (in)", "Volume (ft³)"),
        *("Girth 5.066 0.2474 20.48", "R² 0.9353", "5.07 ft³ higher", "The residuals curve"),
        *("15 39.04", "lm(Volume ~ Girth", "smf.ols("),
    ):
        assert part in text


def test_the_report_has_what_the_user_did_and_no_more():
    app = App(example="cars", view="predict").send("predict.source", "measured")
    text = report_of(app.send("predict.measured", "Sample A: 50"))
    # (50 + 17.579095) / 3.932409, from R's coefficients.
    assert "Calibration" in text
    assert "Sample A 50 17.18" in text
    assert "Predictions" not in headings_of(app)
    assert not {"Predictions", "ANOVA table", "Models compared"} & headings_of(App())
    app = App().send("shown.anova", "1").send("compare.pin").send("model.formula", "Volume ~ .")
    assert {"ANOVA table", "Models compared"} <= headings_of(app)


def test_the_report_has_the_simulations_that_were_run_and_the_users_own_line():
    app = App(view="simulate")
    usual = set(headings_of(app.send("view", "surface")))
    app.send("surface.value:1", "4").send("simulate.correlated", "1")
    for activity in ("bootstrap", "permutation", "lineup"):
        app.send("simulate.activity", activity)
    added = {"Your own line", "Samples from a true line", "Bootstrap", "Permutation test"}
    assert set(headings_of(app)) - usual == added
    assert not re.search("<button|<select|data-plot", report_of(app))


def test_the_sections_can_be_chosen_and_the_choice_is_saved():
    app = App().send("dialog", "export").send("shown.export.sections", "1")
    usual = headings_of(app)
    app.send("export.include:anova", "1").send("export.include:code.R", "")
    assert headings_of(app.reload()) == usual - {"The same in R"} | {"ANOVA table"}


def test_a_section_of_a_hidden_tab_cannot_be_chosen():
    app = App().send("dialog", "export").send("export.include:influence", "1")
    assert "Influence of each row" in headings_of(app)
    app.session.state = replace(app.state, views=("fit",))
    assert "Influence of each row" not in headings_of(app)


def test_a_report_has_no_control_whatever_is_open():
    app = App(formula="log(Volume) ~ Girth + Height", view="predict").send("compare.pin")
    for view in (fit, diagnose, predict, compare):
        for section in view.SECTIONS:
            app.send(f"shown.{section.name}", "1")
    _, document = exported(app, "export.report")
    assert re.findall(r"<(?:button|select|input|textarea|details)[^>]*>", document) == [
        '<input id="as-slides" type="checkbox">'
    ]


def test_the_report_follows_the_settings_and_names_the_rows_left_out():
    app = App(example="cars").send("level", "90").send("digits", "6").send("errors", "HC3")
    text = report_of(app)
    # R: sqrt(diag(sandwich::vcovHC(lm(dist ~ speed, cars))))
    assert "speed 3.93241 0.427537" in text
    for part in ("Std. error (HC3)", "90% CI low", "90% prediction band", "vcovHC"):
        assert part in text
    text = report_of(app.send("exclude", "48"))
    assert "You left out 1 row: 49." in text
    assert "49 of the 50 rows" in text
    assert "d[-c(49), ]" in text


def test_two_predictors_get_a_plot_each():
    text = report_of(App(formula="Volume ~ Girth + Height"))
    assert "Holding Height at 76 ft" in text
    assert "Holding Girth at 13.25 in" in text
    assert "Variance inflation factors" in text


@pytest.mark.parametrize(
    ("table", "formula"),
    [
        ("x,y\n1,2\n2,4\n3,6\n4,8\n", "y ~ x"),
        ("x,y\n1,2\n2,5\n", "y ~ x"),
        ("x,y\n2,1\n2,3\n2,4\n", "y ~ x"),
        ("x,y\n1,3\n2,3\n4,3\n", "y ~ x"),
        *((MESSY, each) for each in ("y ~ 1", "y ~ g", "log(y) ~ x * g", "y ~ x + I(2 * x)")),
    ],
)
def test_odd_fits_have_a_report_with_no_raw_undefined_value(table, formula):
    text = report_of(App().open(table).send("model.formula", formula))
    words, _, code = text.partition("The same in R")
    assert not re.search(r"\b(nan|inf|None)\b", words)
    assert "lm(" in code


def test_markup_in_names_and_levels_stays_text():
    rows = "".join(f"{k},{k * k % 7},{MARKUP}{k % 2}\n" for k in range(12))
    app = App().open(f"x,{MARKUP},g\n{rows}", f"{MARKUP}.csv")
    name, document = exported(app.send("model.formula", f"`{MARKUP}` ~ x + g"), "export.report")
    assert re.fullmatch(r"[\w-]+\.html", name)
    assert html.escape(MARKUP) in document
    assert "<img" not in document
    assert document.count("</script>") == document.count("</style>") == 1


def test_the_data_download_marks_each_row_not_used():
    app = App().open(MESSY).send("model.formula", "log(y) ~ x").send("exclude", "4")
    _, content = exported(app.send("data.keep", "x < 10"), "export.data")
    rows = list(csv.DictReader(io.StringIO(content)))
    assert [row["used_in_fit"] for row in rows] == [
        "yes",
        "no: y is zero or negative, and so has no logarithm",
        "no: y is missing",
        "yes",
        "no: left out by you",
        *["yes"] * 4,
        "no: does not meet the condition",
    ]
    assert [bool(row["cooks_distance"]) for row in rows] == [
        r["used_in_fit"] == "yes" for r in rows
    ]
    assert sum(float(row["leverage"] or 0) for row in rows) == pytest.approx(2)
    observed = float(rows[3]["fitted log(y)"]) + float(rows[3]["residual log(y)"])
    assert observed == pytest.approx(1.6094379124341003)


def test_a_saved_analysis_reopens():
    app = App().open(MESSY).send("model.formula", "y ~ x + g").send("exclude", "0")
    name, content = exported(app.send("level", "80"), "export.save")
    again = App().open(content, name)
    assert name == "table.olslab"
    assert (again.state.model, again.page.level) == (app.state.model, 0.8)
    assert again.page.fit.coefficients.tolist() == app.page.fit.coefficients.tolist()


def test_an_assignment_offers_no_saved_analysis():
    app = App()
    app.session.state = replace(app.state, assignment="an assignment")
    assert "Save analysis" not in app.send("dialog", "export").text
    assert not app.send("export.save").host.downloads


def test_an_out_of_date_fit_is_never_exported():
    app = App().send("model.formula", "Volume ~ Nothing")
    for dialog, action in (
        ("table:fit.coefficients", "table.copy"),
        ("save:fit.scatter", "save.image"),
        ("export", "export.report"),
        ("export", "export.copy"),
    ):
        assert app.send("dialog", dialog).send(action).session.message == OUT_OF_DATE
    assert (app.host.downloads, app.host.clipboard) == ([], None)
    assert exported(app, "export.data")[1].startswith('"Girth","Height","Volume"\r\n')


def test_larger_data_come_as_a_file_that_the_script_names():
    app = App().open("x,y\n" + "".join(f"{k},{k * k % 11}\n" for k in range(300)))
    app.send("dialog", "export").send("export.language", "Python")
    app.send("export.script_data").send("export.script").send("export.copy")
    (data_name, data), (script_name, script) = app.host.downloads
    assert data.startswith(b"y,x\n0,0\n1,1\n")
    assert f'"{data_name}"' in script.decode()
    assert (script_name, app.host.clipboard) == ("table-analysis.py", (script.decode(), ""))


@pytest.mark.parametrize("action", ["export.report", "export.data", "export.save"])
def test_a_frame_also_offers_each_file_as_text(action):
    host = MemoryHost()
    host.framed = True
    app = App(host=host).send("dialog", "export").send(action)
    assert app.session.fields["text.content"].encode() == host.downloads[0][1]


def test_contours_are_listed_with_their_heights():
    text = App(view="surface").send("dialog", "figure:surface.map").text
    assert len(re.findall(r"Contour at SSE \d+", text)) == 5


@pytest.mark.parametrize("view", TABS)
def test_every_figure_lists_its_values_and_every_table_copies(view):
    app = App(example="mtcars", formula="mpg ~ wt + hp", view=view)
    for _ in range(2):
        for closed in re.findall(r'data-name="(shown\.[^"]+)"(?! data-open)', app.host.html):
            app.send(html.unescape(closed), "1")
    for name in list(app.page.figures):
        dialog = app.send("dialog", f"figure:{name}").host.html.partition("<dialog")[2]
        assert re.search(r"<tbody><tr><th[^>]*>[^<]+<", dialog), name
    for name, table in dict(app.page.tables).items():
        app.send("dialog", f"table:{name}").send("table.copy", "word")
        assert app.host.clipboard[0].count("\n") == len(table.rows) + 1


def test_a_large_analysis_is_saved_in_pieces_that_open_whole():
    lines = "".join(f"{row},{row % 7},{row * row % 101}\n" for row in range(60_000))
    app = App().open(f"x,z,y\n{lines}").send("model.formula", "y ~ x + z")
    assert app.state.data.is_large
    [(name, content)] = app.send("dialog", "export").send("export.save").host.downloads
    reopened = App().open(content, name).state
    assert reopened.model.formula == "y ~ x + z"
    assert reopened.data.table["y"].values.tolist() == [row * row % 101 for row in range(60_000)]
