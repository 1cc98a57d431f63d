"""Launch Chromium and talk to a page (or frame) that holds OLS Lab."""

import contextlib
import json
import textwrap

from playwright.sync_api import TimeoutError as PlaywrightTimeout

from sitebuild.checks import system_chromium

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
# Generous, because shared build machines can be very slow.
START_UP_MILLISECONDS = 90_000
# This replaces Playwright's own list, which also turns off the partitioning of storage.
DISABLED_FEATURES = (
    # These would call other servers.
    "AimEnabled",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "Translate",
    # These get in the way of automation.
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "PaintHolding",
    # These start a renderer for the address bar of every window, which doubles a blank page's cost.
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
)


def launch_options():
    """Chromium as people have it: with the back/forward cache, and storage partitioned by site."""
    return {
        "executable_path": system_chromium(),
        # Of Playwright's two builds, the whole browser and not the headless shell.
        "channel": "chromium",
        "ignore_default_args": ["--disable-back-forward-cache"],
        "args": [
            "--enable-unsafe-swiftshader",
            "--disable-quic",
            "--enable-bfcache",  # a headless shell has to be asked
            f"--disable-features={','.join(DISABLED_FEATURES)}",
        ],
    }


def go_back(page):
    """Press Back. A page from the back/forward cache fires no `load`, so do not wait for one."""
    page.go_back(wait_until="commit")
    # Playwright may still send a call to the page that was left, which is frozen and never answers.
    for _ in range(30):
        with contextlib.suppress(PlaywrightTimeout):
            page.wait_for_function("url => location.href === url", arg=page.url, timeout=2000)
            return
    raise AssertionError(f"{page.url} did not come back.")


def wait_until_live(page):
    settled = page.locator("html:is([data-state=live], [data-state=failed])")
    settled.wait_for(state="attached", timeout=START_UP_MILLISECONDS)
    if settled.get_attribute("data-state") == "failed":
        raise AssertionError(page.locator("#boot-message").text_content())


def run_python(page, code):
    """Run code in the page's Python; return its last expression, which must suit `json.dumps`."""
    source = textwrap.dedent(code)
    program = f"import json, pyodide.code\njson.dumps(pyodide.code.eval_code({source!r}))"
    return json.loads(page.evaluate("program => olslabPython.runPython(program)", program))


def watch_for_problems(context, origins):
    """A list that gathers console errors, uncaught exceptions and requests to other origins."""
    problems = []

    def check_message(message):
        if message.type == "error":
            problems.append(f"console: {message.text}")

    def check_request(request):
        if not request.url.startswith(("data:", "blob:", *(f"{origin}/" for origin in origins))):
            problems.append(f"foreign request: {request.url}")

    context.on("console", check_message)
    context.on("weberror", lambda event: problems.append(f"uncaught: {event.error}"))
    context.on("request", check_request)
    return problems


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def show_view(page, name):
    tab = page.get_by_role("navigation").get_by_role("button", name=name, exact=True)
    tab.click()
    page.locator(f"#view-{tab.get_attribute('value')}").wait_for()


def open_file(page, content, name="table.csv"):
    buffer = content.encode() if isinstance(content, str) else content
    chosen = {"name": name, "mimeType": "text/plain", "buffer": buffer}
    page.locator("input[type=file]").first.set_input_files(chosen)
