"""Runs in the page, as Python starts: imports the start-up modules with no search for files.

Each start-up pack holds its modules' code in one file. The browser's file system is written in
JavaScript, and finding and reading a small module there takes longer than running it.
"""

# Only what is built into the interpreter can be imported here, which rules out pathlib and typing.
# ruff: noqa: PTH107, PTH120, PTH123, PTH208
import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

_LIBRARY = os.path.dirname(__file__)


class StartUpModules:
    """A finder and loader. Packages keep their folders, where later packs put other modules."""

    def __init__(self, codes: "dict[str, CodeType]") -> None:
        self.codes = codes

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.codes:
            return None
        origin = f"{_LIBRARY}/{self.codes[name].co_filename}"
        spec = ModuleSpec(name, self, origin=f"{origin}c")  # type: ignore[arg-type]
        spec.has_location = True
        if origin.endswith("/__init__.py"):
            spec.submodule_search_locations = [origin.removesuffix("/__init__.py")]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        exec(self.codes[module.__name__], vars(module))


def _read_codes() -> "dict[str, CodeType]":
    codes: dict[str, CodeType] = {}
    for name in os.listdir(_LIBRARY):
        if name.endswith(".modules"):
            with open(f"{_LIBRARY}/{name}", "rb") as file:
                codes |= marshal.loads(file.read())
            os.remove(file.name)
    return codes


def finish_start_up() -> None:
    """Importing makes little garbage, so none has been collected, and what it made is to stay."""
    gc.freeze()
    gc.enable()


gc.disable()
sys.meta_path.insert(0, StartUpModules(_read_codes()))
__import__("generated_code").install(_LIBRARY)
