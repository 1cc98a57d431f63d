import io
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import olslab
from harness.headless import App
from olslab.app.report.document import report
from olslab.cli import main
from olslab.jobs import finish
from olslab.stylesheet import page_css
from reference.sources import nist_set, r_output

REFERENCE = r_output("models")
SOURCE = str(Path(olslab.__file__).parents[1])


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    columns = REFERENCE["data"]["mtcars"]
    write(
        "mtcars.csv",
        *(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]),
    )
    write("new.csv", "wt", "2", "3", "9")


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main(["fit", *arguments]) == status
        out, err = capsys.readouterr()
        if status:
            assert (out, err.count("olslab: "), err.count("Note:")) == ("", 1, 0)
        elif "--json" in arguments:
            out = json.loads(out, parse_constant=pytest.fail)
        return out, err

    return run


def test_it_prints_what_r_prints(run):
    (model,) = [each for each in REFERENCE["models"] if each["formula"] == "mpg ~ wt"]
    out, err = run("mtcars.csv", "mpg ~ wt")
    assert out == model["printed"]
    assert err.startswith("Note: Read 32 rows")


def test_intervals_and_predictions_follow_the_summary(run):
    out, err = run("mtcars.csv", "mpg ~ wt", "--level", "0.95", "--predict", "new.csv")
    # confint() and predict() in R
    assert "                2.5 %    97.5 %\n(Intercept) 33.450500 41.119753\n" in out
    assert "\n1  26.59618  24.82389 28.368481  20.12811 33.064252\n" in out
    assert "wt is outside the range of the fitted rows in new case 3" in err


def test_json_has_rs_numbers_under_the_public_names(run):
    out, _ = run("mtcars.csv", "mpg ~ wt", "--predict", "new.csv", "--json")

    def has(record, **expected):
        return {key: record[key] for key in expected} == pytest.approx(expected, rel=2e-6)

    assert has(out, n=32, df_residual=30, sigma=3.045882, r_squared=0.7528328, aic=166.0294)
    assert has(out, adj_r_squared=0.7445939, f_statistic=91.37533, bic=170.4266)
    assert out["f_p_value"] == pytest.approx(1.293959e-10, rel=1e-6, abs=0)
    assert (out["coefficients"][1]["term"], out["anova"][1]["term"]) == ("wt", "Residuals")
    assert has(out["coefficients"][1], estimate=-5.344472, std_error=0.559101)
    assert has(out["coefficients"][1], t_value=-9.559044, conf_low=-6.486308, conf_high=-4.202635)
    assert has(out["anova"][1], df=30, sum_sq=278.3219)
    assert out["anova"][1]["f_value"] is out["anova"][1]["p_value"] is None
    assert has(out["rows"][0], row=1, fitted=23.28261, residual=-2.282611, leverage=0.04326896)
    assert has(out["rows"][0], std_residual=-0.7661677, student_residual=-0.7607698)
    assert has(out["rows"][0], cooks_distance=0.01327407)
    assert has(out["predictions"][1], fit=21.25171, conf_low=20.12444, conf_high=22.37899)
    assert has(out["predictions"][1], pred_low=14.92987, pred_high=27.57355)
    assert [case["extrapolated"] for case in out["predictions"]] == [False, False, True]


def test_options_mean_what_they_do_in_python(run):
    flags = "--weights", "1/wt^2", "--keep", "hp < 300", "--baseline", "cyl=6", "--type", "cyl=text"
    out, _ = run("mtcars.csv", "log(mpg) ~ wt + cyl", *flags, "--json")
    table = olslab.read_table("mtcars.csv", types={"cyl": "text"})
    keep = table["hp"].values < 300
    fit = olslab.lm("log(mpg) ~ wt + cyl", table, "1/wt^2", subset=keep, baselines={"cyl": "6"})
    assert [row["estimate"] for row in out["coefficients"]] == fit.coefficients.tolist()
    assert out["coefficients"][2]["term"] == "cyl4"


def test_junk_dropped_rows_and_aliasing_are_notes(run):
    rows = [f"{x},{2 * x},{x * x % 7}" for x in range(1, 20)]
    write("odd.csv", "x,twice,y", "1,2,oops", "2,4,", *rows)
    out, err = run("odd.csv", "y ~ x + twice", "--json")
    assert [out["n"], out["rows"][0]["row"], out["coefficients"][2]["estimate"]] == [19, 3, None]
    for note in "oops", "Row 2 is left out because y is missing", "twice cannot be estimated":
        assert note in err


def test_a_perfect_fit_is_valid_json_with_nulls(run):
    write("line.csv", "x,y", "1,2", "2,4", "3,6")
    out, err = run("line.csv", "y ~ x", "--json")
    assert [out["sigma"], out["aic"], out["rows"][0]["cooks_distance"]] == [0, None, None]
    assert "perfect" in err


def test_new_levels_are_read_as_the_fitted_ones_were(run):
    write("codes.csv", "code,y", "1.0,1", "1.0,3", "x7,8", "x7,9", "b,1", "b,2")
    write("one.csv", "code", "1.0")
    out, _ = run("codes.csv", "y ~ code", "--type", "code=text", "--predict", "one.csv", "--json")
    assert out["predictions"][0]["fit"] == pytest.approx(2)


def test_an_ambiguous_file_names_the_flag_that_settles_it(run):
    write("days.csv", "day,y", "01/02/2024,1", "01/03/2024,30", "01/04/2024,61")
    assert "--date-order dmy" in run("days.csv", "y ~ day", status=2)[1]
    out, _ = run("days.csv", "y ~ day", "--date-order", "dmy", "--json")
    assert out["coefficients"][1]["estimate"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv", "y ~ x"], "cannot be opened"),
        (["mtcars.csv", "mpg ~ wtt"], "Did you mean wt?\n  mpg ~ wtt\n        ^^^\n"),
        (["mtcars.csv", "mpg ~ wt", "--level", "95"], "between 0 and 1"),
        (["mtcars.csv", "mpg ~ wt", "--level", "nan", "--json"], "between 0 and 1"),
        (["mtcars.csv", "mpg ~ wt", "--level", "high"], "--level"),
        (["mtcars.csv", "mpg ~ wt", "--weights", "size"], "no column called size"),
        (["mtcars.csv", "mpg ~ wt", "--baseline", "cyl"], "COLUMN=VALUE"),
        (["mtcars.csv", "mpg ~ factor(cyl)", "--baseline", "cly=6"], "Did you mean cyl?"),
        (["mtcars.csv", "mpg ~ hp", "--predict", "new.csv"], "no column called hp"),
        (["mtcars.csv"], "FORMULA"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, arguments, message):
    assert message in run(*arguments, status=2)[1]


def test_nists_hardest_set_through_a_file(run):
    filip = nist_set("Filip")
    write("filip.csv", "y,x", *map(",".join, filip["rows"]))
    out, _ = run("filip.csv", "y ~ x + " + " + ".join(f"I(x^{k})" for k in range(2, 11)), "--json")
    found = [row["estimate"] for row in out["coefficients"]]
    assert found == pytest.approx([float(text) for text in filip["estimates"]], rel=1e-13, abs=0)


def python(*arguments, **environment):
    environment = {**os.environ, "PYTHONPATH": SOURCE, **environment}
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, check=True
    )


def test_it_runs_as_a_program_on_an_ascii_terminal():
    done = python("-m", "olslab", "fit", "mtcars.csv", "mpg ~ wt", PYTHONIOENCODING="ascii")
    assert b"Multiple R-squared:  0.7528" in done.stdout


def test_every_public_name_exists_and_none_is_imported_early():
    assert all(callable(getattr(olslab, name)) for name in olslab.__all__)
    assert (
        python("-c", "import sys, olslab; print('numpy' in sys.modules)").stdout.strip() == b"False"
    )


def test_the_manuals_example_runs(capsys):
    manual = (Path(SOURCE).parent / "docs" / "python.md").read_text(encoding="utf-8")
    exec(manual.split("```python")[1].split("```")[0], {})
    assert "Multiple R-squared:  0.8604" in capsys.readouterr().out


def test_the_version_is_the_packages(capsys):
    project = tomllib.loads((Path(SOURCE).parent / "pyproject.toml").read_text(encoding="utf-8"))
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"olslab {project['project']['version']}\n"


def test_standard_input_with_every_reading_flag(capsys, monkeypatch):
    content = "Title\nрост,1,2,3,4\ny,3,-999,7,9\n".encode("cp1251")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    flags = ["--encoding", "windows-1251", "--missing", "-999", "--transpose", "--json"]
    assert main(["fit", "-", "y ~ рост", *flags]) == 0
    out, err = capsys.readouterr()
    assert [row["estimate"] for row in json.loads(out)["coefficients"]] == pytest.approx([1, 2])
    assert 'Left out: "Title"' in err
    assert "Treated -999 as missing in 1 cell" in err


def test_a_doubt_stops_only_a_model_that_uses_its_column(capsys):
    write("form.csv", "day,y,g", "03/04/2026,1,a", "03/05/2026,2,b", "03/06/2026,4,Total")
    assert main(["fit", "form.csv", "y ~ 1"]) == 0
    assert 'Row 3 is labelled "Total"' in capsys.readouterr().err
    for model in (
        ["y ~ day"],
        ["y ~ 1", "--weights", "day"],
        ["y ~ 1", "--keep", 'day > "2026-03-04"'],
    ):
        assert main(["fit", "form.csv", *model]) == 2
        assert "--date-order mdy (month first: 2026-03-04)" in capsys.readouterr().err


def test_the_report_is_the_one_that_the_page_exports(run):
    run("mtcars.csv", "mpg ~ wt + factor(cyl)", "--report", "out.html")
    app = App()
    app.open(Path("mtcars.csv").read_text(encoding="utf-8"), "mtcars.csv")
    app.send("model.formula", "mpg ~ wt + factor(cyl)")
    assert Path("out.html").read_text(encoding="utf-8") == finish(report(app.page, page_css()))


def test_the_report_follows_every_flag(run):
    write("new.csv", "wt,cyl", "2.125,4", "3,8")
    flags = ["--keep", "hp < 300", "--weights", "1/wt", "--baseline", "cyl=6", "--level", "0.9"]
    flags += ["--predict", "new.csv", "--report", "out.html", "--json"]
    out, _ = run("mtcars.csv", "mpg ~ wt + factor(cyl)", *flags)
    text = Path("out.html").read_text(encoding="utf-8")
    assert all(part in text for part in ("31 of the 32", "Weighted least", "6 for ", "90% CI"))
    assert ">2.125<" in text
    assert f">{out['predictions'][0]['fit']:.2f}<" in text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--report", "mtcars.csv"], "ends in .html"),
        (["--report", "absent/out.html"], "Cannot write"),
        (["--report", "out.html", "--level", "0.001"], "cannot have 0.1% intervals"),
        (["--report", "cases.html", "--predict", "cases.html"], "would replace"),
    ],
)
def test_a_report_that_cannot_be_written_changes_no_file(run, flags, message):
    write("cases.html", "wt", "2")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in run("mtcars.csv", "mpg ~ wt", *flags, status=2)[1]
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_any_negative_number_is_a_value_and_not_a_flag(run):
    write("coded.csv", "x,y", "1,2", "2,-999", "3,5", "4,9")
    assert run("coded.csv", "y ~ x", "--missing", "-9.99e2", "--json")[0]["n"] == 3


def test_a_closed_input_or_a_full_disk_is_one_message(run, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert "Standard input is closed" in run("-", "y ~ x", status=2)[1]

    def fail(text):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(sys.stdout, "write", fail)
    assert main(["fit", "mtcars.csv", "mpg ~ wt"]) == 1
    assert capsys.readouterr().err.endswith("No space left on device\n")


@pytest.mark.parametrize("label", ["NORTH", "north.", "ｎｏｒｔｈ"])
def test_a_label_that_is_nearly_another_is_pointed_out(run, label):
    write("groups.csv", "g,y", f"{label},1", "north,2", "south,4", "north,3", "south,6")
    notes = run("groups.csv", "y ~ g")[1]
    (note,) = [line for line in notes.splitlines() if "count as different groups" in line]
    assert f'"{label}"' in note
    assert "south" not in note


def test_a_baseline_can_hold_an_equals_sign(run):
    write("pay.csv", "a=b,y", "<=50K,1", "<=50K,2", "=>50K,4", "=>50K,7")
    out, _ = run("pay.csv", "y ~ `a=b`", "--baseline", "a=b==>50K", "--json")
    assert [row["estimate"] for row in out["coefficients"]] == pytest.approx([5.5, -4])


@pytest.mark.parametrize("name", ["1:10", "River\n1:10", "River: 1:10"])
def test_an_unknown_s_name_is_only_a_name_in_the_report(run, name):
    flags = "--unknown", f"{name}=20,21", "--report", "out.html", "--json"
    out, _ = run("mtcars.csv", "mpg ~ wt", *flags)
    text = Path("out.html").read_text(encoding="utf-8")
    assert "1:10<" in text and f">{out['unknowns'][0]['estimate']:.4f}<" in text


def test_the_kind_of_standard_error_reaches_predictions_quantities_and_the_report(run):
    flags = "--cluster", "carb", "--predict", "new.csv", "--x-intercept", "--report", "out.html"
    record, err = run("mtcars.csv", "mpg ~ wt", "--json", *flags)
    fit = olslab.lm("mpg ~ wt", REFERENCE["data"]["mtcars"])
    new = fit.predict({"wt": [2, 3, 9]}, cluster="carb")
    assert [row["conf_low"] for row in record["predictions"]] == pytest.approx(new.conf_low)
    # By the delta method, the line's error where it crosses, over its slope.
    there = fit.predict({"wt": [record["quantity"]["estimate"]]}, cluster="carb")
    assert record["quantity"]["std_error"] == pytest.approx(there.std_error[0] / -fit.params["wt"])
    assert "6 clusters" in err and "anova are classical" in err
    assert "Std. error (clustered)" in Path("out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--cluster", "Carb"], "Did you mean carb"), (["--cluster=carb", "--errors=HC3"], "HC1")],
)
def test_standard_errors_that_cannot_be_given_are_refused(run, flags, message):
    assert message in run("mtcars.csv", "mpg ~ wt", *flags, status=2)[1]
