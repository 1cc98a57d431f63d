"""The interpreter keeps every export that an extension links to, and is otherwise unchanged."""

import json

from sitebuild.bytecode import compiled_library
from sitebuild.downloads import node_modules
from sitebuild.patches import WASM, patched_interpreter
from sitebuild.scripts import bundles
from sitebuild.tools import node_program, run

NAMES = """
const read = (path) => new WebAssembly.Module(require("fs").readFileSync(path));
const names = (way, path) => WebAssembly.Module[way](read(path)).map((each) => each.name);
const [whole, patched, ...extensions] = process.argv.slice(1);
const imports = [whole, ...extensions].flatMap((path) => names("imports", path));
console.log(JSON.stringify([names("exports", whole), names("exports", patched), imports]));
"""


def test_only_exports_that_no_extension_imports_are_gone(tmp_path):
    """Node reads the modules here, and not the code under test."""
    library, whole, patched = compiled_library(), node_modules() / WASM, tmp_path / "python.wasm"
    patched.write_bytes(patched_interpreter(library, bundles()["interpreter.js"]).wasm)
    extensions = list(library.rglob("*.so"))
    found = run(node_program("node"), "-e", NAMES, whole, patched, *extensions, remedy="")
    before, after, imported = map(set, json.loads(found))
    assert {"PyLong_FromLong", "malloc"} <= before & imported <= after
    assert after < before
    assert len(after) < len(before) / 4
    # The code and the data follow the exports.
    assert patched.read_bytes()[-9_000_000:] == whole.read_bytes()[-9_000_000:]
