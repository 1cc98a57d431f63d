"""Run the code exported for Compare, and check what it finds against the page's tables."""

import json
import shutil
import subprocess
from functools import cache

import numpy as np
import pytest

from harness.headless import App
from olslab.app.derived.comparing import compared_now, search_scope
from olslab.app.report.code import data_file_name, script
from olslab.explain.code.cells import data_file
from olslab.explain.result_table import Phrase
from olslab.jobs import finish
from olslab.stats.selection.compare import with_terms

MIXED = "(x + `odd z` + g)^2 + poly(u, 2)"
RUNS = [
    {"terms": "x + `odd z` + u + w + log(x)", "forced": "u"},
    {"terms": "x + u + w + I(u^2)", "weights": "w", "largest": "3", "scheme": "share"},
    {"terms": MIXED, "weights": "w", "common": "1", "scheme": "one"},
    {"terms": "x * g + u", "forced": "g", "formula": "y ~ 0 + x"},
    {"terms": MIXED, "method": "down", "forced": "x:`odd z`", "keep": "x > 1.5"},
    {"terms": MIXED, "method": "forward", "step": "bic", "weights": "w"},
    {"terms": MIXED, "method": "up", "step": "p", "enter": "0.2", "leave": "0.3"},
    {"terms": "x + I(2 * x) + g + u + `odd z`", "method": "backward", "step": "p"},
    {"terms": "x + g + u + `odd z`", "sigma": "w"},
]
each_run = pytest.mark.parametrize("index", range(len(RUNS)))
RESULTS = """
cat("\\nRESULT", jsonlite::toJSON(digits = NA, list(
  sse = sapply(models, deviance),
  rmse = sapply(models, held_out_rmse, setNames(all_rows$fold, rownames(all_rows))),
  found = if (exists("chosen")) deviance(chosen) else c(subsets$rss, subsets[["sse"]])
)), "\\n")"""


def table_text():
    chance = np.random.default_rng(5)
    x, z, u, w = chance.uniform(1, 5, (4, 40)).round(2)
    g = chance.choice(list("abc"), 40)
    y = (x * (1 + (g == "b")) + u**2 / 3 + chance.normal(size=40)).round(2)
    z = np.where(np.arange(40) % 13 == 3, "", z.astype(str))
    rows = (",".join(map(str, row)) for row in zip(x, z, u, w, g, y, strict=True))
    return "\n".join(["x,odd z,u,w,g,y", *rows])


@cache
def app_of(index):
    run = dict(RUNS[index])
    app = App().open(table_text()).send("view", "compare").send("exclude", "7")
    app.send("model.weights", run.pop("weights", "")).send("data.keep", run.pop("keep", ""))
    app.send("model.sigma", run.pop("sigma", ""))
    app.send("model.formula", "y ~ x + g + `odd z` + poly(u, 2)").send("model.baseline:g", "c")
    app.send("compare.pin").send("model.baseline:g", "a")
    app.send("model.formula", run.pop("formula", "y ~ x + g"))
    for name, value in run.items():
        app.send(f"compare.{name}", value)
    return app.send("shown.search", "1").send("shown.validation", "1")


def column(app, table, heading):
    content = app.page.tables[f"compare.{table}"]
    values = content.columns[content.header.index(heading)].values
    cells = [each.parts[-1] if isinstance(each, Phrase) else each for each in values]
    return [getattr(cell, "value", cell) for cell in cells]


def written(index, language, folder):
    page = app_of(index).page
    code = script(page, language)
    if code.data is not None:
        (folder / data_file_name(page, language)).write_bytes(finish(data_file(code.data)))
    return code.text


def check(index, sse, rmse, found):
    app = app_of(index)
    assert sse == pytest.approx([fit.sse for fit in compared_now(app.page).fits.values()])
    assert rmse == pytest.approx(column(app, "validation", "Validation RMSE"))
    if "method" in RUNS[index]:
        assert found == pytest.approx(column(app, "steps", "SSE")[-1:])
    else:
        ours = column(app, "subsets", "SSE")
        # leaps does not list the model of the forced terms alone.
        assert found == pytest.approx(ours[-len(found) :]) and len(found) >= len(ours) - 1


@each_run
def test_python(index, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = []
    names = {"print": lambda *shown: printed.append(shown)}
    exec(written(index, "Python", tmp_path), names)
    rmse = next(shown[0] for shown in printed if isinstance(shown[0], dict))
    found = printed[-1][0]
    if "method" in RUNS[index]:
        app = app_of(index)
        moves = [shown[0] for shown in printed if str(shown[0]) in ("Add", "Drop")]
        assert moves == [text.split()[1] for text in column(app, "steps", "Step")[1:]]
        found = {"sse": [finish(with_terms(search_scope(app.page)[0], found)).sse]}
    check(index, [m.ssr for m in names["models"].values()], [*rmse.values()], [*found["sse"]])


@pytest.fixture(scope="module")
def r_results(tmp_path_factory):
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    lines = []
    for index in range(len(RUNS)):
        folder = tmp_path_factory.mktemp("r")
        (folder / "run.R").write_text(written(index, "R", folder) + RESULTS, encoding="utf-8")
        lines.append(f"source({json.dumps(str(folder / 'run.R'))}, new.env(), chdir = TRUE)")
    code = "\n".join(["pdf(NULL)", *lines])
    done = subprocess.run(["Rscript", "-"], input=code, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line[6:]) for line in done.stdout.splitlines() if line.startswith("RESULT")]


@each_run
def test_r(index, r_results):
    check(index, **r_results[index])
