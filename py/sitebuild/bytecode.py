"""Run the browser's own Python under Node, to compile modules and to rehearse start-up."""

import json
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from sitebuild.downloads import node_modules, wheels
from sitebuild.patches import REPLACED_MODULES
from sitebuild.tools import PACKAGE, WEB, cached, files_under, node_program, run

SCRIPTS = Path(__file__).parent / "in_pyodide"
RUNNER = WEB / "tools" / "run-python.js"
EXPORTER = WEB / "tools" / "export-pyscript.js"
PAGE_MODULES = WEB / "python"
DEVELOPMENT_FOLDERS = {"tests", "f2py", "_examples", "_pyinstaller", "include", "scripts"}
DEVELOPMENT_SUFFIXES = (".pyi", ".pxd", ".a", ".c", ".ini", ".pc", ".md", ".build", "linux-gnu.so")


@dataclass(frozen=True)
class Rehearsal:
    """What running the application at build time showed."""

    compiled: Path
    page: str
    start_up: frozenset[str]
    bundled: frozenset[str]
    """The start-up modules whose code is in a pack's `.modules` file, and in no file of its own."""
    later: frozenset[str]
    imports: dict[str, list[str]]


def run_in_pyodide(script: str, standard_library: Path, **folders: Path) -> None:
    """Run one of the `in_pyodide` scripts, with each folder mounted at `/mnt/<its keyword>`."""
    mounts = json.dumps({name: str(folder) for name, folder in folders.items()})
    run(
        *(node_program("node"), RUNNER, node_modules(), standard_library, SCRIPTS / script, mounts),
        remedy="The browser's Python stopped with the error above.",
    )


def is_needed_at_run_time(member: str) -> bool:
    parts = PurePosixPath(member).parts
    return not (
        DEVELOPMENT_FOLDERS.intersection(parts)
        # latex2mathml reads its own version from METADATA as it is imported.
        or (parts[0].endswith(".dist-info") and parts[-1] != "METADATA")
        or member.endswith(DEVELOPMENT_SUFFIXES)
        or "_tests.cpython" in member
    )


def compiled_library() -> Path:
    """A folder holding `modules/`, all third-party Python as bytecode, and `stdlib.zip`."""
    sources = node_modules() / "pyodide" / "python_stdlib.zip"

    def make(folder: Path) -> None:
        print("Compiling the Python libraries (once)...", file=sys.stderr)
        modules = folder / "modules"
        for archive in [sources, *wheels()]:
            with zipfile.ZipFile(archive) as opened:
                needed = [name for name in opened.namelist() if is_needed_at_run_time(name)]
                opened.extractall(modules, needed)
        for path, source in REPLACED_MODULES.items():
            (modules / path).write_text(source, encoding="utf-8")
        run(node_program("node"), EXPORTER, node_modules(), modules, remedy="PyScript has changed.")
        run_in_pyodide("compile_library.py", sources, modules=modules)
        with zipfile.ZipFile(sources) as old, zipfile.ZipFile(folder / "stdlib.zip", "w") as new:
            for name in old.namelist():
                if name.endswith(".py"):
                    new.write(modules / f"{name}c", f"{name}c")

    pins = [WEB / "package-lock.json", WEB / "wheels.txt"]
    recipe = [Path(__file__), RUNNER, EXPORTER, SCRIPTS / "compile_library.py"]
    return cached("library", [*pins, *recipe, json.dumps(REPLACED_MODULES)], make)


def rehearse() -> Rehearsal:
    """Compile the application, draw its default page and note which modules that took."""
    library = compiled_library()

    def make(folder: Path) -> None:
        run_in_pyodide(
            "rehearse.py",
            library / "stdlib.zip",
            modules=library / "modules",
            olslab=PACKAGE,
            page=PAGE_MODULES,
            out=folder,
        )

    inputs = [SCRIPTS / "rehearse.py", *files_under(PAGE_MODULES), *files_under(PACKAGE)]
    folder = cached("rehearsal", [library.name, *inputs], make)
    seen = json.loads((folder / "seen.json").read_text(encoding="utf-8"))
    return Rehearsal(
        compiled=folder / "modules",
        page=seen["page"],
        start_up=frozenset(seen["start_up"]),
        bundled=frozenset(seen["bundled"]),
        later=frozenset(seen["later"]),
        imports=seen["imports"],
    )
