"""The offline cache, updates, and installing as an app."""

import pytest
from playwright.sync_api import expect

from harness.pages import launch_options, run_python, wait_until_live
from harness.rare_imports import RARE_IMPORTS, RARE_RESULTS
from sitebuild.site import assemble, gather_assets

NETWORK_ERRORS = "net::ERR_|fetching the script|Failed to fetch|integrity|digest"
CACHED_URLS = """async () => {
    const name = (await caches.keys()).find((name) => name.includes("precache"));
    return (await (await caches.open(name)).keys()).map(({url}) => url);
}"""
FINGERPRINT = """
    import numpy as np
    from olslab.data.examples import load_example
    from olslab.explain.formats.r_summary import r_summary
    from olslab.stats.linear_model import lm
    large = np.cos(np.arange(6_000_000.0)).reshape(-1, 3)
    [r_summary(lm("mpg ~ wt * hp", load_example("mtcars"))), np.linalg.qr(large, "r").tolist()]
"""
IMPORT_EVERY_MODULE = """
    import importlib, json
    with open("/library/packs.json") as index:
        modules = [importlib.import_module(name) for name in json.load(index)["needs"]]
    len(modules)
"""
CHANGE_THE_LAYOUT = """async () => {
    const name = (await caches.keys()).find((name) => name.includes("snapshot"));
    const cache = await caches.open(name);
    const [key] = await cache.keys();
    const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
    bytes[new TextDecoder("latin1").decode(bytes).indexOf('{"layout":"') + 11] ^= 1;
    await cache.put(key, new Response(bytes));
}"""
# Without the browser's own cache, only the service worker can answer once the server has gone.
NO_HTTP_CACHE = {"Cache-Control": "no-store"}


@pytest.fixture(scope="module")
def next_release():
    """A release in which a script loaded at start-up and one loaded on use have both changed."""
    assets = gather_assets()
    assets["pyscript.js"] += b"\nglobalThis.isNextRelease = true;"
    assets["plotly-3d.js"] += b"\n"
    return assemble(assets)


def plotly_3d(site):
    return next(path for path in site if "plotly-3d" in path)


def wait_until_cached(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=60_000)


def wait_for_snapshot(page, state):
    expect(page.locator("html")).to_have_attribute("data-snapshot", state, timeout=90_000)


def visit(page, url):
    page.goto(url)
    wait_until_live(page)
    return page


def check_for_update(page):
    """Ask for a new release, and return the state in which its worker ends."""
    return page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.getRegistration();
        await registration.update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!["activated", "redundant"].includes(worker.state)) {
            await new Promise((resolve) => worker.addEventListener("statechange", resolve));
        }
        return worker.state;
    }""")


def test_everything_works_with_the_server_gone(open_page, serve, site):
    host = serve(site, headers=NO_HTTP_CACHE)
    page = open_page(host.url, service_workers="allow", allow=NETWORK_ERRORS)
    wait_for_snapshot(page, "saved")
    host.is_down = True

    visit(page, host.url + "?example=mtcars&formula=mpg~wt%2Bhp&view=surface&other=1")
    wait_for_snapshot(page, "used")
    assert run_python(page, RARE_IMPORTS) == RARE_RESULTS
    assert run_python(page, IMPORT_EVERY_MODULE) > 50
    sizes = "paths => Promise.all(paths.map(async p => (await (await fetch(p)).blob()).size))"
    paths = [path for path in site if path not in ("service-worker.js", ".nojekyll")]
    assert page.evaluate(sizes, paths) == [len(site[path]) for path in paths]
    wait_until_cached(page)


def test_a_resumed_python_is_a_fresh_one_and_a_bad_snapshot_is_replaced(open_page):
    page = open_page(service_workers="allow")
    address = page.url
    fresh = run_python(page, FINGERPRINT)
    wait_for_snapshot(page, "saved")
    draws = set()
    for _ in range(2):
        wait_for_snapshot(visit(page, address), "used")
        assert run_python(page, FINGERPRINT) == fresh
        draws.add(run_python(page, "import random; random.random()"))
    assert len(draws) == 2

    page.evaluate(CHANGE_THE_LAYOUT)
    assert run_python(visit(page, address), FINGERPRINT) == fresh
    wait_for_snapshot(page, "saved")


def test_a_release_arrives_whole_and_leaves_open_pages_alone(open_page, serve, site, next_release):
    host = serve(site, headers=NO_HTTP_CACHE)
    old = open_page(host.url, service_workers="allow", allow=NETWORK_ERRORS)
    wait_until_cached(old)
    old.evaluate("globalThis.work = 'unsaved'")

    # Halfway through a deployment the new worker is there but the page is still the old one.
    host.files = next_release | {"index.html": site["index.html"]}
    assert check_for_update(old) == "redundant"
    assert old.evaluate("fetch('./').then(r => r.text())") == site["index.html"].decode()

    host.files = next_release
    assert check_for_update(old) == "activated"
    host.is_down = True
    new = visit(old.context.new_page(), host.url)
    wait_until_cached(new)
    assert new.evaluate("globalThis.isNextRelease")
    assert old.evaluate("globalThis.work") == "unsaved"
    assert old.evaluate("path => fetch(path).then(r => r.ok)", plotly_3d(site))

    old.close()
    wait_until_cached(visit(new, host.url + "?again"))
    cached = new.evaluate(CACHED_URLS)
    assert host.url + plotly_3d(next_release) in cached
    assert host.url + plotly_3d(site) not in cached


def test_an_interrupted_or_emptied_cache_mends_itself(open_page, serve, site):
    host = serve(site, headers=NO_HTTP_CACHE)
    host.intercept = lambda name, handler: name == "licenses.txt"
    note_failure = """if (navigator.serviceWorker) {
        const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
        navigator.serviceWorker.register = async (url) => {
            const registration = await register(url);
            globalThis.firstWorker ??= registration.installing;
            return registration;
        };
    }"""
    page = open_page(
        host.url, service_workers="allow", allow=NETWORK_ERRORS, init_script=note_failure
    )
    page.wait_for_function("() => globalThis.firstWorker?.state === 'redundant'")
    assert page.locator("html").get_attribute("data-offline") is None

    host.intercept = lambda name, handler: False
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_until_cached(page)
    complete = sorted(page.evaluate(CACHED_URLS))

    page.evaluate("caches.keys().then(names => Promise.all(names.map(n => caches.delete(n))))")
    wait_until_cached(visit(page, host.url + "?again"))
    assert sorted(page.evaluate(CACHED_URLS)) == complete


def test_chromium_offers_to_install_it(playwright, host, tmp_path):
    # Nothing can be installed from the private profiles that the other tests use.
    with playwright.chromium.launch_persistent_context(tmp_path, **launch_options()) as context:
        page = context.new_page()
        page.goto(host.url)
        tools = context.new_cdp_session(page)
        assert tools.send("Page.getAppManifest")["manifest"]["scope"] == host.url
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
