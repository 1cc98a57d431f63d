"""Hypotheses, ANOVA, slopes, means and intervals, against sandwich, car and emmeans."""

import json
import re
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

import olslab
from olslab.cli import main
from olslab.stats.inference.wald import model_test
from reference.sources import r_output

R = r_output("inference")
each_model = pytest.mark.parametrize("index", range(len(R["models"])))


@cache
def fitted(index):
    model = R["models"][index]
    return model, olslab.lm(model["formula"], R["data"], "w" if model["weighted"] else None)


def same(ours, theirs):
    assert_allclose(np.array(ours, dtype=float), theirs, rtol=1e-7)


def f_of(test):
    return test.f_value, test.df, test.p_value


@each_model
@pytest.mark.parametrize("kind", ["classical", "HC0", "HC1", "HC2", "HC3", "cluster"])
def test_every_result_follows_the_kind_of_standard_error(index, kind):
    model, fit = fitted(index)
    known, how = model["errors"][kind], {"cluster": "id"} if kind == "cluster" else {"errors": kind}
    same([row[1:] for row in olslab.coefficient_table(fit, 0.9, **how)], known["table"])
    same(f_of(model_test(fit, olslab.anova_table(fit, 2, **how).errors)), known["overall"])
    hypotheses = np.atleast_1d(model["hypotheses"]).tolist()
    same(f_of(olslab.linear_hypothesis(fit, *hypotheses, **how)), known["hypothesis"])
    for sums in 2, 3:
        rows = olslab.anova_table(fit, sums, **how).terms
        same([row.f_value for row in rows], known[f"type{sums}"])
    if "slopes" in model:
        lines = olslab.lines(fit, *model["slopes"], level=0.9, **how)
        same([row[1:7] for row in lines.slopes], known["slopes"])
        if "equal_slopes" in known:
            same(f_of(lines.equal_slopes), known["equal_slopes"])
        else:
            assert lines.equal_slopes.df == 0
    if "means" in model:
        found = olslab.adjusted_means(fit, model["means"], 0.9, **how)
        same([row[1:5] for row in found.means], known["means"])
        same([row[1:] for row in found.differences], known["differences"])


@pytest.mark.parametrize("index", [1, 2, 5])
@pytest.mark.parametrize("kind", ["HC0", "HC1", "HC2", "HC3", "cluster"])
def test_the_summary_and_the_command_follow_it_too(index, kind, tmp_path, capsys):
    model, fit = fitted(index)
    known, how = model["errors"][kind], {"cluster": "id"} if kind == "cluster" else {"errors": kind}
    summary = fit.summary(0.9, **how)
    same(summary.to_pandas(), known["table"])
    for name, row in zip(fit.names, known["table"], strict=True):
        [line] = [line for line in summary.splitlines() if line.startswith(f"{name} ")]
        assert_allclose(list(map(float, line.split()[2:4])), row[1:3], rtol=2e-3, atol=1e-3)
    f, df = re.search(r"F-statistic: +(\S+) on \d+ and (\d+) DF", summary).groups()
    assert float(f) == pytest.approx(known["overall"][0], rel=1e-3)
    assert int(df) == (len(set(R["data"]["id"])) - 1 if kind == "cluster" else fit.df_residual)
    assert f"Standard errors are {kind}" in summary and f"({kind}" in summary._repr_html_()

    fit.design.table.to_pandas().to_csv(path := tmp_path / "data.csv", index=False)
    flags = [f"--{name}={value}" for name, value in how.items()] + ["--weights=w"] * model[
        "weighted"
    ]
    assert main(["fit", str(path), model["formula"], *flags]) == 0
    assert capsys.readouterr().out == olslab.r_summary(fit, **how)
    assert main(["fit", str(path), model["formula"], "--json", "--level=0.9", *flags]) == 0
    record = json.loads(capsys.readouterr().out)
    same([list(row.values())[1:] for row in record["coefficients"]], known["table"])
    same([record["f_statistic"], record["df_model"], record["f_p_value"]], known["overall"])
    assert how.items() <= record.items()


@each_model
def test_sums_of_squares(index):
    model, fit = fitted(index)
    hypotheses = np.atleast_1d(model["hypotheses"]).tolist()
    same(olslab.linear_hypothesis(fit, *hypotheses).sum_sq, model["extra_ss"])
    table = olslab.anova_table(fit, 3)
    same([row.sum_sq for row in table.terms], model["type3_ss"])
    if model["lack_of_fit"]:
        lack, pure = table.lack_of_fit, table.pure_error
        same([*pure[1:3], *lack[1:3], *lack[4:]], model["lack_of_fit"])


@each_model
def test_intervals_for_several_cases(index):
    model, fit = fitted(index)

    def limits(**how):
        return np.array(olslab.predict(fit, R["cases"], 0.9, **how).intervals[1:]).T

    same(limits(simultaneous="bonferroni"), model["bonferroni"])
    same(limits(simultaneous="working-hotelling"), model["scheffe"])
    same(limits(simultaneous="scheffe"), model["scheffe"])
    same(limits(mean_of=4)[:, 2:], model["mean_of_4"])


@each_model
def test_brown_forsythe(index):
    model, fit = fitted(index)
    groups = np.array(R["data"]["g"])[fit.rows]
    ours = olslab.brown_forsythe(fit), olslab.brown_forsythe(fit, groups)
    same([each[:2] for each in ours], model["brown_forsythe"])
