"""The timed jobs. Each is a generator of one contestant's times in milliseconds, so that the
contestants can take turns and share whatever else the machine is doing."""

import contextlib
import functools
import io
import itertools
import tempfile
from pathlib import Path

import numpy as np

from bench.contestants import DESKTOP_R, HERE, desktop_r
from harness.host import Host
from harness.pages import LAPTOP, launch_options

# R's values for trees, as far as both pages print them alike.
R_SQUARED = {"Height": "0.35", "Girth": "0.935"}
SIMULATE = {
    "Python": """
import numpy as np
from olslab.data.frames import table_from_mapping
from olslab.explain.formats.r_summary import r_summary
from olslab.stats.linear_model import lm
X = np.random.default_rng(1).normal(size=({rows}, {predictors} + 1))
columns = {{f"x{{j}}": X[:, j].copy() for j in range(1, X.shape[1])}}
table = table_from_mapping({{"y": X.sum(axis=1), **columns}})
""",
    "R": """set.seed(1); X <- matrix(rnorm({rows} * ({predictors} + 1)), {rows})
d <- data.frame(y = rowSums(X), X[, -1, drop = FALSE])""",
}
FIT = {"Python": ("", "r_summary(lm('y ~ .', table))"), "R": ("", "summary(lm(y ~ ., d))")}
# R also gives covariance ratios, and flags each measure that is large.
FLAGS = """p, df = fit.rank, fit.df_residual
ratios = 1 / ((1 - found.leverage) * ((df - 1 + found.student_residual**2) / df) ** p)
every = np.column_stack([changes, found.dffits, 1 - ratios, found.cooks_distance, found.leverage])
np.abs(every) > [1] * p + [3 * (p / df) ** 0.5, 3 * p / df, 1, 3 * p / fit.n]"""
MEASURES = "found, changes = influence(fit), dfbetas(fit)"
FITTED = "from olslab.stats.influence import dfbetas, influence\nfit = lm('y ~ .', table)"
PRODUCTS = {
    "Python": (
        f"{FITTED}\n{MEASURES}\nfrom olslab.arrays import product",
        f"product(fit.X, fit.R_inverse), product(fit.X, fit.unscaled_covariance)\n{FLAGS}",
    )
}
CROSS_PRODUCTS = {
    "Python": (
        "X = X.T.copy()",
        "[np.einsum('ij,j->i', X[j:, k : k + 10_000], X[j, k : k + 10_000])"
        " for k in range(0, X.shape[1], 10_000) for j in range(len(X))]",
    )
}
INFLUENCE = {
    "Python": (FITTED, f"{MEASURES}\n{FLAGS}"),
    "R": ("fit <- lm(y ~ ., d)", "influence.measures(fit)"),
}
BOOTSTRAP = {
    "Python": (
        "from olslab.stats.simulation.bootstrap import bootstrap\nfit = lm('y ~ .', table)",
        "bootstrap(fit, count=10_000)",
    ),
    "R": (
        "M <- cbind(1, d[[2]]); y <- d$y",
        """vapply(1:10000, function(b) {
            i <- sample.int(100, replace = TRUE); .lm.fit(M[i, ], y[i])$coefficients
        }, numeric(2))""",
    ),
}


@contextlib.contextmanager
def new_profile(playwright):
    """A browser with an empty profile on disk, as a user's is: a private one caches less."""
    with (
        tempfile.TemporaryDirectory() as folder,
        playwright.chromium.launch_persistent_context(
            folder, viewport=LAPTOP, **launch_options()
        ) as context,
    ):
        context.add_init_script(path=HERE / "stopwatch.js")
        # A browser that has only just opened is still busy with itself.
        context.pages[0].wait_for_timeout(1000)
        yield context


def visit(context, host):
    page = context.new_page()
    page.goto(host.url, wait_until="commit")
    page.wait_for_selector("html[data-state=live]", state="attached", timeout=90_000)
    return page


def first_visit(playwright, contestant, *, until, host_type=Host):
    while True:
        with (
            host_type(contestant.files, types=contestant.types) as host,
            new_profile(playwright) as context,
        ):
            milliseconds = visit(context, host).evaluate(f"stopwatch.{until}")
        yield milliseconds


def bytes_until_live(playwright, contestant):
    """What the server had sent, or begun to send, when the page went live."""
    with Host(contestant.files, types=contestant.types) as host, new_profile(playwright) as context:
        sent = []
        # The page stops at this request until the server has noted what it has sent so far.
        host.intercept = lambda name, handler: name == "live" and sent.extend(host.served)
        context.add_init_script("""stopwatch.live.then(() => {
            const request = new XMLHttpRequest();
            request.open("GET", "live", false);
            request.send();
        })""")
        visit(context, host)
        return sum(size for _, size in sent)


def later_visit(playwright, contestant):
    with Host(contestant.files, types=contestant.types) as host, new_profile(playwright) as context:
        for count in itertools.count():
            with visit(context, host) as page:
                milliseconds = page.evaluate("stopwatch.live")
                contestant.settle(page)
                # Long enough for the browser to store the code that it compiled.
                page.wait_for_timeout(1500)
            if count:
                yield milliseconds


@contextlib.contextmanager
def settled_page(playwright, contestant):
    with Host(contestant.files, types=contestant.types) as host, new_profile(playwright) as context:
        page = visit(context, host)
        contestant.settle(page)
        yield page


def lap(page, text, act):
    page.evaluate("text => stopwatch.arm(text)", text)
    act()
    milliseconds = page.evaluate("stopwatch.lap")
    # Whatever a page does after painting must not fall into the other's turn.
    page.wait_for_timeout(300)
    return milliseconds


def change_predictor(playwright, contestant):
    with settled_page(playwright, contestant) as page:
        for name, text in itertools.cycle(R_SQUARED.items()):
            yield lap(page, text, functools.partial(contestant.choose_predictor, page, name))


def csv_file(extra_name):
    """The page opens it on `y ~ x`, so that is what webR fits."""
    X = np.random.default_rng(1).normal(size=(100_000, 5))
    X[:, 4] = X.sum(axis=1)
    text = io.BytesIO()
    np.savetxt(text, X, fmt="%.5f", delimiter=",", header=f"x,a,b,{extra_name},y", comments="")
    return {"name": "table.csv", "mimeType": "text/csv", "buffer": text.getvalue()}


def read_csv_in_r():
    with tempfile.TemporaryDirectory() as folder, desktop_r() as seconds:
        path = Path(folder) / "table.csv"
        path.write_bytes(csv_file("c")["buffer"])
        while True:
            yield 1000 * seconds("0", f"summary(lm(y ~ x, read.csv('{path.as_posix()}')))")


def parse_csv(playwright, contestant):
    """The floor of `open_csv`: NumPy's own parser, on a file that is known to hold only numbers."""
    with settled_page(playwright, contestant) as page:
        text = csv_file("c")["buffer"].decode()
        page.evaluate("text => olslabPython.FS.writeFile('/tmp/table.csv', text)", text)
        prepare = "import numpy as np\nwith open('/tmp/table.csv') as file: lines = list(file)[1:]"
        while True:
            yield 1000 * contestant.seconds(page, prepare, "np.loadtxt(lines, delimiter=',')")


def open_csv(playwright, contestant):
    if contestant is DESKTOP_R:
        yield from read_csv_in_r()
    with settled_page(playwright, contestant) as page:
        picker = page.locator("input[type=file]").first
        # Both pages show the column names with the results, so a new name marks their arrival.
        for name in (f"lap{count}" for count in itertools.count()):
            yield lap(page, name, functools.partial(picker.set_input_files, csv_file(name)))


@contextlib.contextmanager
def stopwatch_for(playwright, contestant):
    if contestant is DESKTOP_R:
        with desktop_r() as seconds:
            yield seconds
    else:
        with settled_page(playwright, contestant) as page:
            yield functools.partial(contestant.seconds, page)


def compute(playwright, contestant, *, code, rows, predictors):
    simulate = SIMULATE[contestant.language].format(rows=rows, predictors=predictors)
    prepare, timed = code[contestant.language]
    with stopwatch_for(playwright, contestant) as seconds:
        while True:
            yield 1000 * seconds(f"{simulate}\n{prepare}".strip(), timed)
