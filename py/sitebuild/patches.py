"""What the site changes in Pyodide, PyScript and NumPy, and which private parts it relies on.

docs/runtime.md gives each patch's reason and gain, and what to check when its target changes.
"""

import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sitebuild.downloads import node_modules, wheels
from sitebuild.exports import Interpreter, without_unused_exports
from sitebuild.tools import BuildError, cached, fingerprint

LOADER = "pyodide/pyodide.mjs"
EMSCRIPTEN = "pyodide/pyodide.asm.mjs"
WASM = "pyodide/pyodide.asm.wasm"
TRAMPOLINE = "function getPyEMTrampolinePtr(){"
FACTORY = "async function _createPyodideModule("
FACTORY_END = "}export default _createPyodideModule;"

# Modules that every start-up imports, but whose work the page has no use for.
REPLACED_MODULES = {
    # It only attaches docstrings.
    "numpy/_core/_add_newdocs.py": "",
    # The installer of wheels brings in zipfile, shutil, tempfile and three compressors. Pyodide
    # uses only these four of its names unless it is asked to install something.
    "pyodide/_package_loader.py": (
        "from pathlib import Path\n"
        "from pyodide_js import loadedPackages\n"
        "SITE_PACKAGES = Path('/lib/python3.14/site-packages')\n"
        "DSO_DIR = Path('/usr/lib')\n"
        "def init_loaded_packages(): pass"
    ),
    # The page awaits nothing in Python. These would bring in logging, sockets, ssl and subprocess.
    "asyncio/__init__.py": "",
    # A snapshot is refused unless Python holds the same JavaScript objects, in the usual order.
    "pyodide/webloop.py": (
        "from pyodide_js._api import scheduleCallback\ndef _initialize_event_loop(): pass"
    ),
}


@dataclass(frozen=True)
class WholeFile:
    """A file that a patch replaces, with the fingerprint that it had when it was last read."""

    path: str
    reviewed: str

    def change_in(self, text: str) -> str | None:
        found = fingerprint([text])
        return None if found == self.reviewed else f"has the new fingerprint {found}"


@dataclass(frozen=True)
class Passage:
    """Code that a patch relies on. In `code`, `…` stands for a name that a minifier chose."""

    path: str
    code: str
    count: int = 1

    def change_in(self, text: str) -> str | None:
        found = len(re.findall(re.escape(self.code).replace("…", r"[\w$]+"), text))
        return None if found == self.count else f"has `{self.code}` {found} times, not {self.count}"


# By the names that docs/runtime.md gives the patches.
TARGETS: dict[str, list[WholeFile | Passage]] = {
    "Supplied downloads": [
        Passage(LOADER, "WebAssembly.instantiateStreaming(…,…)"),
        Passage(LOADER, "fetch(", count=3),
    ],
    "Early linking": [
        Passage(EMSCRIPTEN, 'Module["onRuntimeInitialized"]?.();var noInitialRun'),
        Passage(EMSCRIPTEN, "var preloaded=preloadedWasm[libName];"),
        Passage(EMSCRIPTEN, 'Module["preloadedWasm"]='),
        Passage(EMSCRIPTEN, "var loadWebAssemblyModule=(binary,flags,libName,localScope,handle)=>"),
        Passage(EMSCRIPTEN, 'Module["loadWebAssemblyModule"]='),
    ],
    "Memory snapshot": [
        Passage(LOADER, "await …._loadSnapshot"),
        Passage(LOADER, ".noInitialRun=!0"),
        Passage(EMSCRIPTEN, "API.makeSnapshot=function(…){if(!API.config._makeSnapshot)"),
        # A snapshot is a header, then the whole memory; restoring one writes back what follows.
        Passage(EMSCRIPTEN, ".subarray(…).set(Module.HEAP8),…};API.restoreSnapshot="),
        Passage(EMSCRIPTEN, "=JSON.parse(…);return Module.HEAP8.set(…),…}"),
        Passage(EMSCRIPTEN, 'Module["growMemory"]='),
        Passage(EMSCRIPTEN, 'Module["wasmTable"]='),
        Passage(EMSCRIPTEN, 'Module["_malloc"]='),
        Passage(EMSCRIPTEN, 'Module["_sbrk"]='),
    ],
    "No wasm-gc on iOS": [
        Passage(LOADER, "WebAssembly.compile("),
        Passage(LOADER, "instanceof WebAssembly.CompileError)return;"),
        Passage(EMSCRIPTEN, TRAMPOLINE),
        Passage(EMSCRIPTEN, "getWasmTrampolineModule()}catch(…){return 0}"),
        # One more module could be one more use of wasm-gc.
        Passage(EMSCRIPTEN, "new WebAssembly.Module(", count=4),
    ],
    "Fewer exports": [
        Passage(EMSCRIPTEN, ";function assignWasmExports(wasmExports){"),
        # Only `ccall` and SDL's images look an export up by a name that they are given.
        Passage(EMSCRIPTEN, 'Module["_"+…]', count=2),
        Passage(EMSCRIPTEN, FACTORY),
        Passage(EMSCRIPTEN, FACTORY_END),
    ],
    "Storage in memory": [WholeFile("@webreflection/idb-map/sync.js", "e9da109b762d")],
    "Compiled package": [WholeFile("@pyscript/core/src/stdlib.js", "31d74f04bbf0")],
    "No plugins": [WholeFile("@pyscript/core/src/plugins.js", "71928e983dc7")],
    "No worker hook": [
        Passage("@pyscript/core/src/hooks.js", "onBeforeRunAsync: new SetFunction([")
    ],
    "No observer": [Passage("polyscript/esm/index.js", "new MutationObserver(")],
    "No wheel installer": [WholeFile("pyodide/_package_loader.py", "e4d19d31fd64")],
    "No event loop": [
        WholeFile("asyncio/__init__.py", "19dab91711c7"),
        Passage("pyodide/webloop.py", "def _initialize_event_loop():"),
        Passage("pyodide/__init__.py", "from .webloop import "),
    ],
    "Generated code": [
        Passage("dataclasses.py", "exec(txt, self.globals, ns)"),
        Passage("collections/__init__.py", "__new__ = eval(code, namespace)"),
    ],
    "No NumPy docstrings": [WholeFile("numpy/_core/_add_newdocs.py", "79ca50a21e32")],
}


def vendor_text(path: str) -> str:
    """A file of the pinned packages: Python from its archive, JavaScript from npm's folder."""
    if not path.endswith(".py"):
        return (node_modules() / path).read_text(encoding="utf-8")
    for archive in (node_modules() / "pyodide" / "python_stdlib.zip", *wheels()):
        with zipfile.ZipFile(archive) as opened:
            if path in opened.namelist():
                return opened.read(path).decode()
    raise FileNotFoundError(path)


def check_targets(read: Callable[[str], str] = vendor_text) -> None:
    """Stop the build if any patch's target is not as it was when the patch was last checked."""
    changes = []
    for patch, targets in TARGETS.items():
        for target in targets:
            try:
                change = target.change_in(read(target.path))
            except FileNotFoundError:
                change = "is gone"
            if change:
                changes.append(f"{patch}: {target.path} {change}.")
    if changes:
        remedy = "Check each patch as docs/runtime.md says, then update py/sitebuild/patches.py."
        raise BuildError("\n".join([*changes, remedy]))


def patched_interpreter(library: Path, our_script: str) -> Interpreter:
    """Pyodide's two halves, for the extensions in `library` and the script that starts it."""

    def make(folder: Path) -> None:
        script = vendor_text(EMSCRIPTEN)
        script = script.replace(TRAMPOLINE, f"{TRAMPOLINE}if(Module.avoidWasmGc)return 0;")
        # In brackets, a function is compiled as it downloads, rather than when it is called.
        script = script.replace(FACTORY, f"export default({FACTORY}").replace(FACTORY_END, "});")
        whole = Interpreter((node_modules() / WASM).read_bytes(), script)
        extensions = (path.read_bytes() for path in library.rglob("*.so"))
        patched = without_unused_exports(whole, extensions, our_script)
        (folder / "wasm").write_bytes(patched.wasm)
        (folder / "script").write_bytes(patched.script.encode())

    recipe = [Path(__file__), Path(__file__).with_name("exports.py")]
    folder = cached("interpreter", [library.name, our_script, *recipe], make)
    return Interpreter((folder / "wasm").read_bytes(), (folder / "script").read_bytes().decode())
