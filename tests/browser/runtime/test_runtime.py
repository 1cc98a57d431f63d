"""The browser's Python: what start-up loads, and that everything else still can."""

import pytest
from playwright.sync_api import Error

from harness.pages import run_python
from harness.rare_imports import RARE_IMPORTS, RARE_RESULTS
from sitebuild.packs import LAZY_PACKS

START_FROM_ANOTHER_LAYOUT = """async ([interpreter, emscripten, wasm]) => {
    const load = (path) => import(new URL(path, location));
    let wentOn = false;
    async function create(settings) {
        const created = await (await load(emscripten)).default(settings);
        created.API.restoreSnapshot = () => { wentOn = true; throw new Error("Stopped."); };
        return created;
    }
    const error = await (await load(interpreter)).start({
        module: WebAssembly.compileStreaming(fetch(wasm)),
        emscripten: { default: create },
        files: Promise.resolve(new Map()),
        memory: { about: { layout: "another", header: [0] } },
    }).catch((error) => error.message);
    await new Promise((resolve) => setTimeout(resolve));
    return { error, wentOn };
}"""


def test_modules_left_out_of_start_up_load_on_import(open_page):
    page = open_page()
    assert run_python(page, "import sys; 'numpy.random' in sys.modules") is False
    assert run_python(page, RARE_IMPORTS) == RARE_RESULTS


def test_an_import_that_cannot_be_fetched_says_so_and_works_later(open_page, serve, site):
    host = serve(site)
    host.intercept = lambda name, handler: name.startswith("assets/rest-")
    page = open_page(host.url, allow="net::ERR_")
    with pytest.raises(Error, match=r"OlsLabError: The file rest-\w+\.bin could not be downloaded"):
        run_python(page, "import tomllib")
    host.intercept = lambda name, handler: False
    assert run_python(page, "import tomllib; tomllib.loads('a = 1')") == {"a": 1}


def test_a_saved_memory_that_does_not_fit_is_never_run(open_page, site):
    """Pyodide would read outside its memory, which crashes Chromium's headless shell."""
    stems = ("interpreter", "emscripten", "python")
    paths = [next(path for path in site if f"/{stem}-" in path) for stem in stems]
    outcome = open_page().evaluate(START_FROM_ANOTHER_LAYOUT, paths)
    assert outcome == {"error": "The saved memory has another layout.", "wentOn": False}


def test_start_up_stays_within_its_byte_budget(open_page, serve, site):
    """Only start-up's own files are served, so reaching `live` shows that it needs no others."""
    host = serve(site)
    on_use = tuple(f"assets/{stem}-" for stem in (*LAZY_PACKS, "plotly"))
    host.intercept = lambda name, handler: name.startswith(on_use)
    open_page(host.url, allow="net::ERR_|plotly")
    assert 3_000_000 < sum(size for _, size in host.served) <= 7_000_000


def test_garbage_is_collected_again_once_the_page_is_live(open_page):
    assert run_python(open_page(), "import gc; gc.isenabled()") is True
