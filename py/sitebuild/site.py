"""Assemble the static site. Everything under assets/ is named after its content."""

import shutil
from pathlib import Path

from olslab.app.sharing.scorm import LEFT_OUT
from sitebuild.bytecode import compiled_library, rehearse
from sitebuild.downloads import node_modules
from sitebuild.help import help_files
from sitebuild.notices import licence_notices
from sitebuild.packs import LAZY_PACKS, START_UP_PACKS, make_packs
from sitebuild.page import index_page, integrity
from sitebuild.patches import check_targets, patched_interpreter
from sitebuild.scripts import bundles, with_release
from sitebuild.tools import DIST, WEB, files_under, fingerprint

BUNDLED = ("interpreter.js", "pyscript.js", "snapshot.js")
COPIED = {
    "plotly-2d.js": "plotly.js-cartesian-dist-min/plotly-cartesian.min.js",
    "plotly-3d.js": "plotly.js-gl3d-dist-min/plotly-gl3d.min.js",
}


def asset_path(name: str, content: bytes) -> str:
    stem, suffix = name.split(".")
    return f"assets/{stem}-{fingerprint([content])}.{suffix}"


def service_worker(script: str, release_id: str, files: dict[str, bytes]) -> bytes:
    """The worker with its list of files. An asset's name already says which version it is."""
    entries = [
        {
            "url": path,
            "revision": None if path.startswith("assets/") else fingerprint([content]),
            "integrity": integrity(content),
        }
        for path, content in files.items()
    ]
    return with_release(script, {"id": release_id, "files": entries}).encode()


def gather_assets() -> dict[str, bytes]:
    """The large files, by the names that the page's script knows them by."""
    check_targets()
    assets = {name: (node_modules() / source).read_bytes() for name, source in COPIED.items()}
    scripts = bundles()
    interpreter = patched_interpreter(compiled_library(), scripts["interpreter.js"])
    # Some hosts know no type for .mjs, and browsers refuse a module without one.
    assets |= {"python.wasm": interpreter.wasm, "emscripten.js": interpreter.script.encode()}
    assets |= {name: scripts[name].encode() for name in BUNDLED}
    packs = make_packs(compiled_library(), rehearse())
    return assets | {f"{name}.bin": content for name, content in packs.items()}


def assemble(assets: dict[str, bytes]) -> dict[str, bytes]:
    """The assets with the page and the service worker that name them."""
    scripts = bundles()
    paths = {name: asset_path(name, content) for name, content in assets.items()}
    files = {paths[name]: content for name, content in assets.items()}
    files |= {path.name: path.read_bytes() for path in files_under(WEB / "static")}
    files["licenses.txt"] = licence_notices().encode()
    files |= help_files()

    page = {"script": scripts["boot.js"], "style": scripts["style.css"], "app": rehearse().page}
    release_id = fingerprint([*page.values(), WEB / "index.html", *files.values()])
    release = {
        "id": release_id,
        "assets": {name: {"path": paths[name], "size": len(assets[name])} for name in assets},
        "startUpPacks": START_UP_PACKS,
        "lazyPacks": LAZY_PACKS,
        "scormFiles": ["index.html", *(path for path in files if path not in LEFT_OUT)],
    }
    page["script"] = with_release(page["script"], release)
    files["index.html"] = index_page(**page).encode()
    worker = service_worker(scripts["service-worker.js"], release_id, files)
    return files | {"service-worker.js": worker, ".nojekyll": b""}


def site_files() -> dict[str, bytes]:
    """The whole site: each file's content by its path."""
    return assemble(gather_assets())


def build_site(folder: Path = DIST) -> Path:
    """Write the site to `folder`, replacing what was there."""
    files = site_files()
    shutil.rmtree(folder, ignore_errors=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder
