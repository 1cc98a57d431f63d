"""Runs in Pyodide: start the application without a browser and record what it imports.

Until start-up has been recorded, this imports nothing that Pyodide has not already loaded.
"""

import ast
import importlib
import json
import marshal
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path
from types import CodeType
from typing import Any

OUT = Path("/mnt/out")
SOURCES = Path("/mnt/olslab")
NOT_IN_THE_PAGE = ("__main__", "cli", "installed", "notebook", "serving", "stylesheet")
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552


class Inert:
    """Stands in for the browser's objects while modules are imported."""

    __spec__ = None
    __path__ = ()

    def __getattr__(self, name: str) -> "Inert":
        return self

    def __call__(self, *arguments: object, **keywords: object) -> "Inert":
        return self

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def stringify(self, value: object) -> str:
        """PyScript reads its configuration through `JSON.stringify`."""
        return "{}"


def imported_names(tree: ast.Module, package: str) -> Iterator[str]:
    """Every dotted name that the code may import, inside functions too. Not all are modules."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                base = resolve_name("." * level + (module or ""), package)
                yield base
                yield from (f"{base}.{alias.name}" for alias in names)
            case ast.Attribute(ast.Name("np"), attribute):
                yield f"numpy.{attribute}"


def drop_function_annotations(tree: ast.Module) -> None:
    """Nothing in the page reads them, and each function's would be compiled to another function."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def install(source: Path, path: Path) -> list[str]:
    """Put one file at `path` among the modules, compiled if it is Python; return its imports."""
    target = OUT / "modules" / path
    target.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix != ".py":
        target.write_bytes(source.read_bytes())
        return []
    tree = ast.parse(source.read_bytes(), str(path))
    drop_function_annotations(tree)
    code = compile(tree, str(path), "exec", dont_inherit=True)
    target.with_suffix(".pyc").write_bytes(UNCHECKED_HEADER + marshal.dumps(code))
    return sorted(set(imported_names(tree, ".".join(path.parent.parts))))


def install_application() -> dict[str, list[str]]:
    """Compile the application and return what each of its modules imports."""
    for source in Path("/mnt/page").glob("*.py"):
        install(source, Path(source.name))
    imports = {}
    for source in sorted(SOURCES.rglob("*")):
        path = source.relative_to(SOURCES.parent)
        is_wanted = Path(path.parts[1]).stem not in NOT_IN_THE_PAGE
        if is_wanted and source.is_file() and "__pycache__" not in source.parts:
            names = install(source, path)
            if path.suffix == ".py":
                imports[".".join(path.with_suffix("").parts).removesuffix(".__init__")] = names
    return imports


def import_everything(imports: dict[str, list[str]]) -> None:
    """Import whatever the page may ask for later."""
    seen = set()
    for module, names in imports.items():
        for name in (module, *names):
            if name not in seen:
                seen.add(name)
                try:  # noqa: SIM105
                    importlib.import_module(name)
                except ModuleNotFoundError:
                    pass


def modules_read_from_files() -> list[str]:
    """Those imported so far, apart from the ones that are built into the interpreter."""
    specs = {name: getattr(module, "__spec__", None) for name, module in list(sys.modules.items())}
    return sorted(name for name, spec in specs.items() if spec and spec.has_location)


def bundle(start_up: list[str]) -> list[str]:
    """Write the code of each start-up pack's modules as one file, and give the modules' names."""
    packs: dict[str, dict[str, CodeType]] = {"core": {}, "app": {}}
    for name in start_up:
        module, package = sys.modules[name], name.split(".")[0]
        # Python imports its encodings before `sitecustomize`, which reads these files.
        if package != "encodings" and str(module.__file__).endswith(".pyc"):
            loader: Any = module.__loader__
            packs["app" if package == "olslab" else "core"][name] = loader.get_code(name)
    for pack, codes in packs.items():
        (OUT / "modules" / f"{pack}.modules").write_bytes(marshal.dumps(codes))
    return [*packs["core"], *packs["app"]]


def main() -> None:
    imports = install_application()
    sys.path += [str(OUT / "modules"), "/mnt/modules"]
    sys.modules.update(dict.fromkeys(("js", "_pyscript", "polyscript"), Inert()))  # type: ignore[arg-type]
    generated, known = importlib.import_module("generated_code"), dict[str, CodeType]()
    generated.use(known)
    # Pyodide has imported this already. It has several dataclasses.
    importlib.reload(sys.modules["_colorize"])
    for name in ("lazy_packs", "pyscript", "olslab.app.bridge"):
        importlib.import_module(name)
    page = importlib.import_module("olslab.app.prerender").default_page()
    start_up = modules_read_from_files()
    (OUT / "modules" / generated.FILE_NAME).write_bytes(marshal.dumps(known))
    bundled = bundle(start_up)
    import_everything(imports)
    later = sorted(set(modules_read_from_files()).difference(start_up))
    modules = {"start_up": [*start_up, "sitecustomize"], "bundled": bundled, "later": later}
    seen = {"page": str(page), "imports": imports, **modules}
    (OUT / "seen.json").write_text(json.dumps(seen), encoding="utf-8")


main()
