"""Runs in the page: unpack the pack that holds a module just before Python looks for it."""

import sys
from collections.abc import Callable
from importlib.machinery import PathFinder

from pyodide.ffi import JsException

from olslab.errors import OlsLabError


class PackFinder:
    """Finds nothing itself; it only makes sure that the ordinary search, next in line, can."""

    def __init__(self, unpack_home_of: Callable[[str], bool]) -> None:
        self.unpack_home_of = unpack_home_of

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        try:
            is_new = self.unpack_home_of(name)
        except JsException as error:
            raise OlsLabError(error.message) from error
        if is_new:
            sys.path_importer_cache.clear()


def install(unpack_home_of: Callable[[str], bool]) -> None:
    """`unpack_home_of(module)` writes the module's pack if need be, and says whether it did."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), PackFinder(unpack_home_of))
