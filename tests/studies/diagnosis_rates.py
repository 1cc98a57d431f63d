"""How often Diagnose is right, by seeded simulation. Prints docs/diagnostic-rates.md's tables.

PYTHONPATH=py:tests python -m studies.diagnosis_rates [PART ...] [--seed N] [--effort E]
"""

import argparse
from collections import Counter

import numpy as np

from olslab.explain.findings.diagnosis import findings
from olslab.stats.linear_model import lm
from olslab.stats.probability.draws import Draws

WARNINGS = ("warning", "possible")
SETS_OF_6 = 60


def spaced(n):
    return np.linspace(1, 10, n)


def line(x, formula="y ~ x", **others):
    """A design: the formula, the columns, the true mean, the errors' SD and the weights."""
    return formula, {"x": x, **others}, 3 + 2 * x, 1.0, None


def groups(n, draws):
    g, x = np.arange(n) % (2 if n < 9 else 3), 10 * draws.uniforms(n)
    return "y ~ x + g", {"x": x, "g": [f"g{k}" for k in g]}, x + 2 * g, 1.0, None


def several(n, draws):
    columns = {f"x{j}": draws.normals(n) for j in range(min(4, n - 3))}
    return "y ~ .", columns, 20 + sum(columns.values()), 1.0, None


def many_groups(n, draws):
    g = np.arange(n) % min(max(n // 4, 2), 30)
    return "y ~ g", {"g": [f"g{k}" for k in g]}, 10.0 + g % 3, 1.0, None


def related(n, draws):
    x = draws.normals(n)
    z = x + draws.normals(n)
    return "y ~ x * z" if n > 6 else "y ~ x + z", {"x": x, "z": z}, 9 + x - z, 1.0, None


def unbalanced(n, draws):
    g = np.append([0, 0, 1, 1, 2], np.sqrt(9 * draws.uniforms(n - 5)).astype(int))
    return "y ~ g", {"g": [f"g{k}" for k in g]}, 10.0 + g, 1.0, None


DESIGNS = {
    "Even x": lambda n, draws: line(spaced(n)),
    "Doubling x": lambda n, draws: line(2 ** np.linspace(0, min(n - 1, 9), n)),
    "Skewed x": lambda n, draws: line(np.exp(draws.normals(n))),
    "Replicated x": lambda n, draws: line(1.0 + np.arange(n) % min(max(n // 2, 3), 6)),
    "Groups and x": groups,
    "Weights 1/x²": lambda n, draws: (*line(spaced(n))[:3], spaced(n) / 5, "1/x^2"),
    "Many groups": many_groups,
    "Four predictors": several,
    "Whole numbers": lambda n, draws: line(1.0 + draws.integers(10, n)),
    "Years": lambda n, draws: ("y ~ year", {"year": 1990 + np.arange(n)}, spaced(n), 1.0, None),
}
# No threshold was tuned on these.
HELD_OUT = {
    "No intercept": lambda n, draws: ("y ~ 0 + x", {"x": spaced(n)}, 2 * spaced(n), 1.0, None),
    "Parabola": lambda n, draws: ("y ~ poly(x, 2)", {"x": spaced(n)}, spaced(n) ** 2, 1.0, None),
    "Related predictors": related,
    "Unequal groups": unbalanced,
    "One far x": lambda n, draws: line(np.append(draws.uniforms(n - 1), 8)),
    "No slope": lambda n, draws: ("y ~ x", {"x": draws.normals(n)}, np.full(n, 9.0), 1.0, None),
}
# Each is a function of u, which runs from 0 to 1, and of a strength between 0 and 1.
CURVES = {
    "Exponential": lambda u, s: np.exp((2 + 2 * s) * u),
    "Decay": lambda u, s: np.exp(-(2 + 2 * s) * u),
    "Saturating": lambda u, s: 1.1 - np.exp(-(2 + 2 * s) * u),
    "Michaelis-Menten": lambda u, s: (u + 0.05) / (u + 0.15 + 0.2 * s),
    "Reciprocal": lambda u, s: 1 / (1 + (3 + 6 * s) * u),
    "Quadratic": lambda u, s: 0.1 + (u - 0.5 * s) ** 2,
    "Mild exponential": lambda u, s: np.exp((1 + s) * u),
}


def diagnosed(formula, data, weights=None):
    fit = lm(formula, data, weights)
    # A few whole numbers sometimes lie exactly on a line, and Diagnose then has no findings.
    return {} if fit.is_perfect else {each.topic: each for each in findings(fit)}


def clean_set(name, n, draws):
    formula, columns, mean, sd, weights = (DESIGNS | HELD_OUT)[name](n, draws)
    y = mean + sd * draws.normals(n)
    return formula, columns | {"y": y.round() if name == "Whole numbers" else y}, weights, sd


def rates(trial, sets, *labels):
    """The share of `sets` in which each thing that `trial(draws)` names is true."""
    draws, counts = Draws(" ".join(map(str, labels))), Counter()
    for _ in range(sets):
        counts.update({name: int(value) for name, value in trial(draws).items()})
    return {name: count / sets for name, count in counts.items()} | {"sets": sets}


def clean(name, n, sets, seed):
    def trial(draws):
        found = diagnosed(*clean_set(name, n, draws)[:3])
        return {
            "clear": any(each.verdict == "warning" for each in found.values()),
            "any": any(each.verdict in WARNINGS for each in found.values()),
            "borderline": any(each.headline.startswith("Borderline") for each in found.values()),
            "leave out": any(r.leave_out for each in found.values() for r in each.remedies),
        } | {topic: each.verdict in WARNINGS for topic, each in found.items()}

    return rates(trial, sets, name, n, seed)


def squared_error(fit, y):
    """In the units of y, whatever the formula does to it."""
    back = {"log(y)": np.exp, "sqrt(y)": np.square, "y": np.asarray}[fit.design.response.label]
    return ((y - back(fit.fitted)) ** 2 * (1 if fit.weights is None else fit.weights)).sum()


# Each gives a formula and its columns. The curve is in x.
CURVE_DESIGNS = {
    name: DESIGNS[name]
    for name in ("Even x", "Doubling x", "Skewed x", "Replicated x", "Groups and x", "Weights 1/x²")
} | {"Two predictors": lambda n, draws: line(spaced(n), "y ~ x + z", z=draws.normals(n))}


def curved_set(name, n, design, draws):
    """Noise is 2% of the range of y in half of the sets, and 2% of each value in the rest."""
    strength, kind = draws.uniforms(2)
    formula, columns, _, sd, weights = CURVE_DESIGNS[design](n, draws)
    x = columns["x"]
    mean = 50 * CURVES[name]((x - x.min()) / np.ptp(x), strength)
    noise = 0.02 * (np.ptp(mean) if kind < 0.5 else mean) * sd * draws.normals(n)
    return formula, columns | {"y": mean + noise}, weights, noise


def curves(name, n, sets, seed, design="Even x"):
    def trial(draws):
        formula, data, weights, noise = curved_set(name, n, design, draws)
        found = diagnosed(formula, data, weights)
        own = squared_error(lm(formula, data, weights), data["y"])
        offered = [remedy for each in found.values() for remedy in each.remedies]
        fitted = [lm(each.formula, data, weights) for each in offered if each.formula]
        errors = [squared_error(each, data["y"]) for each in fitted]
        least = (noise * noise * (data["x"] ** -2 if weights else 1)).sum()
        called = found["linearity"].verdict == "warning"
        # To fit is to remove nine tenths of what the line has beyond the noise itself.
        fits = errors and errors[0] - least < 0.1 * (own - least)
        return {
            "called": called,
            "mended": bool(called and fits),
            "worse": any(error > own for error in errors),
            "leave out": any(remedy.leave_out for remedy in offered),
        }

    return rates(trial, sets, name, n, seed)


def outlier_set(name, n, count, draws, size=10):
    """`count` rows are moved by `size` to twice `size` SDs: all upwards in half of the sets."""
    formula, data, weights, sd = clean_set(name, n, draws)
    rows = draws.permutations(n)[:count]
    signs = np.sign(draws.normals(count)) if draws.uniforms(1)[0] < 0.5 else 1
    moves = np.zeros(n)
    moves[rows] = signs * size * (1 + draws.uniforms(count))
    data["y"] = data["y"] + (moves.round() if name == "Whole numbers" else moves * sd)
    return formula, data, weights, rows


def placed_set(place, n, count, draws):
    """On an even line: the last `count` rows raised by 10 to 20 SDs, or one x typed tenfold."""
    formula, data, weights, _ = clean_set("Even x", n, draws)
    if place == "end":
        rows = np.arange(n - count, n)
        data["y"][rows] += 10 * (1 + draws.uniforms(count))
    else:
        rows = n // 4 + draws.integers(n - n // 4, 1)
        data["x"][rows] *= 10
    return formula, data, weights, rows


def outlier_sets(n):
    return 200 if n <= 10 else 100 if n <= 100 else 20


def named(formula, data, weights, rows):
    finding = diagnosed(formula, data, weights).get("rows")
    found = finding and finding.verdict in WARNINGS and set(finding.rows) >= set(rows.tolist())
    return {"found": bool(found), "reassured": bool(finding and finding.verdict == "quiet")}


def outliers(name, n, count, sets, seed, size=10, judge=named):
    labels = name, n, count, seed
    return rates(lambda draws: judge(*outlier_set(name, n, count, draws, size)), sets, *labels)


def placed_outliers(place, n, count, sets, seed, judge=named):
    labels = place, n, count, seed
    return rates(lambda draws: judge(*placed_set(place, n, count, draws)), sets, *labels)


def autoregressive(n, draws, correlation=0.7):
    return np.convolve(draws.normals(n + 40), correlation ** np.arange(40))[40 : n + 40]


def one_wide_group(n, draws):
    g = np.arange(n) % 3
    return 10 * g + np.where(g == 1, 4, 1) * draws.normals(n)


OTHERS = {
    "Autocorrelation 0.7, in years": ("year", lambda x, d: x + autoregressive(len(x), d)),
    "Autocorrelation 0.7, in x": ("x", lambda x, d: x + autoregressive(len(x), d)),
    "A parabola, in years": ("year", lambda x, d: (x - 4) ** 2 / 3 + d.normals(len(x))),
    "SD in proportion to x": ("x", lambda x, d: 2 * x + x * d.normals(len(x))),
    "One group of three with 4 times the SD": ("g", lambda x, d: one_wide_group(len(x), d)),
    "Lognormal errors": ("x", lambda x, d: np.exp(x / 20 + 0.7 * d.normals(len(x)))),
}


def others(name, n, sets, seed):
    column, response = OTHERS[name]
    values = [f"g{k % 3}" for k in range(n)] if column == "g" else np.arange(1, n + 1)

    def trial(draws):
        found = diagnosed(f"y ~ {column}", {column: values, "y": response(spaced(n), draws)})
        leave_out = any(remedy.leave_out for remedy in found["rows"].remedies)
        warned = {topic: each.verdict in WARNINGS for topic, each in found.items()}
        return warned | {"leave out": leave_out}

    return rates(trial, sets, name, n, seed)


def percents(cells, *names):
    return " / ".join(f"{100 * np.mean([cell[name] for cell in cells]):.0f}" for name in names)


def print_table(corner, columns, lines):
    print(f"\n| {corner} | {' | '.join(map(str, columns))} |\n|---|{'---|' * len(columns)}")
    for label, cells in lines:
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


def print_clean(seed, effort, designs=DESIGNS):
    sizes = {5: 500, 6: 500, 10: 200, 20: 200, 100: 200, 1000: 100, 50_000: 25}
    found = {
        name: [clean(name, n, round(sets * effort), seed) for n, sets in sizes.items()]
        for name in designs
    }
    lines = [(name, [percents([c], "clear", "any") for c in row]) for name, row in found.items()]
    by_size = list(zip(*found.values(), strict=True))
    lines.append(("**All**", [percents(cells, "clear", "any") for cells in by_size]))
    for name in ("borderline", "leave out"):
        lines.append((f"All: {name}", [percents(cells, name) for cells in by_size]))
    print_table("Rows", [f"{n:,}" for n in sizes], lines)


def print_curves(seed, effort):
    sizes, sets = (5, 6, 8, 12, 30, 200), round(60 * effort)
    found = {name: [curves(name, n, sets, seed) for n in sizes] for name in CURVES}
    lines = [
        (name, [percents([c], "called", "mended") for c in row]) for name, row in found.items()
    ]
    print_table("Rows", sizes, lines)
    print_harm([cell for row in found.values() for cell in row])


def print_curves_by_design(seed, effort):
    sizes = {n: round(effort * (SETS_OF_6 if n == 6 else 20)) for n in (6, 8, 12, 30)}
    found = {
        design: [[curves(name, n, sizes[n], seed, design) for name in CURVES] for n in sizes]
        for design in CURVE_DESIGNS
    }
    lines = [
        (design, [percents(cells, "called", "mended") for cells in row])
        for design, row in found.items()
    ]
    print_table("Rows", sizes, lines)
    print_harm([cell for row in found.values() for cells in row for cell in cells])


def print_harm(cells):
    for name in ("worse", "leave out"):
        total = sum(round(cell[name] * cell["sets"]) for cell in cells)
        print(f"{name}: {total} of {sum(cell['sets'] for cell in cells):,}")


def print_outliers(seed, effort, size=10):
    cases = [(5, 1), (6, 1), (10, 1), (10, 2), (20, 2), (20, 4), (100, 10), (100, 20), (1000, 200)]

    def cell(name, n, count):
        sets = round(outlier_sets(n) * effort)
        return percents([outliers(name, n, count, sets, seed, size)], "found")

    lines = [(name, [cell(name, *case) for case in cases]) for name in DESIGNS]
    print_table("Outliers of rows", [f"{count} of {n:,}" for n, count in cases], lines)


def print_placed_outliers(seed, effort):
    sizes = (6, 10, 20, 100)
    places = {
        "The last row": ("end", lambda n: 1),
        "The last fifth": ("end", lambda n: n // 5),
        "One x ten times too large": ("x", lambda n: 1),
    }

    def cell(place, count, n):
        sets = round(outlier_sets(n) * effort)
        return percents([placed_outliers(place, n, count(n), sets, seed)], "found")

    lines = [(label, [cell(*place, n) for n in sizes]) for label, place in places.items()]
    print_table("Rows", sizes, lines)


def print_others(seed, effort):
    topics = ("linearity", "spread", "normality", "independence", "rows", "leave out")
    found = {
        name: [others(name, n, round(100 * effort), seed) for n in (30, 100)] for name in OTHERS
    }
    lines = [
        (name, [" / ".join(percents([cell], topic) for cell in row) for topic in topics])
        for name, row in found.items()
    ]
    print_table("30 / 100 rows", [topic.capitalize() for topic in topics], lines)


PARTS = {
    "clean": print_clean,
    "held-out": lambda seed, effort: print_clean(seed, effort, HELD_OUT),
    "curves": print_curves,
    "curve-designs": print_curves_by_design,
    "outliers": print_outliers,
    "placed-outliers": print_placed_outliers,
    "huge-outliers": lambda seed, effort: print_outliers(seed, effort / 5, 50),
    "others": print_others,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--effort", type=float, default=1.0, help="multiplies the number of sets")
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](options.seed, options.effort)


if __name__ == "__main__":
    main()
