"""Share out the Python files among packs: two for start-up and a few that load on demand.

A pack is gzip of: a four-byte little-endian length, that much JSON listing `[path, size]` for each
file, then the files end to end. web/js/runtime/library.js reads it.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from sitebuild.bytecode import Rehearsal
from sitebuild.tools import cached, files_under

START_UP_PACKS = ("core", "app")
SEPARATE_PACKAGES = ("numpy", "python_calamine", "latex2mathml", "xlsxwriter")
# In the order that the page fetches them once it is live.
LAZY_PACKS = ("views", *SEPARATE_PACKAGES, "rest")


def module_name(path: str) -> str | None:
    """The name that imports the file at `path`, or None for a data file."""
    if not path.endswith((".pyc", ".so")):
        return None
    return path.split(".")[0].replace("/", ".").removesuffix(".__init__")


def pack_of_module(name: str, rehearsal: Rehearsal) -> str:
    package = name.split(".")[0]
    if name in rehearsal.start_up:
        return "app" if package == "olslab" else "core"
    if package == "numpy" and name not in rehearsal.later and not name.startswith("numpy.ma"):
        return "rest"
    if package in SEPARATE_PACKAGES:
        return package
    return "views" if package == "olslab" or name in rehearsal.later else "rest"


def pack_of_file(path: str, pack_of: Mapping[str, str]) -> str:
    """A data file travels with the nearest package above it, so it is there when code reads it."""
    if path.endswith(".modules"):
        return path.removesuffix(".modules")
    above = (".".join(parent.parts) for parent in PurePosixPath(path).parents)
    distribution = path.split("-")[0].removesuffix(".bin")
    owners = (module_name(path) or "", *above, distribution)
    return next((pack_of[owner] for owner in owners if owner in pack_of), "rest")


def packs_needed(module: str, rehearsal: Rehearsal, pack_of: Mapping[str, str]) -> list[str]:
    """The on-demand packs that one of our modules reaches through its imports."""
    reached, waiting = set(), [module]
    while waiting:
        name = waiting.pop()
        if name in pack_of and name not in reached:
            reached.add(name)
            waiting += rehearsal.imports.get(name, [])
    return sorted({pack_of[name] for name in reached}.difference(START_UP_PACKS))


def suits_snapshot(name: str, rehearsal: Rehearsal) -> bool:
    """A saved Python cannot hold on to the page's objects, as these two packages do."""
    return name in rehearsal.start_up and not name.startswith(("pyscript", "olslab.app.bridge"))


def write_pack(files: Mapping[str, bytes]) -> bytes:
    listing = json.dumps([[path, len(content)] for path, content in files.items()]).encode()
    plain = b"".join([len(listing).to_bytes(4, "little"), listing, *files.values()])

    def compress(folder: Path) -> None:
        (folder / "pack").write_bytes(gzip.compress(plain, mtime=0))

    return (cached("pack", [plain], compress) / "pack").read_bytes()


def make_packs(library: Path, rehearsal: Rehearsal) -> dict[str, bytes]:
    """Each pack by name. `app` also holds packs.json, which says where the other modules are."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in (library / "modules", rehearsal.compiled)
        for path in files_under(folder)
    }
    pack_of = {name: pack_of_module(name, rehearsal) for name in map(module_name, files) if name}
    contents: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, content in files.items():
        if module_name(path) not in rehearsal.bundled:
            contents[pack_of_file(path, pack_of)][path] = content
    index = {
        "homes": {name: pack for name, pack in pack_of.items() if pack not in START_UP_PACKS},
        "needs": {name: packs_needed(name, rehearsal, pack_of) for name in rehearsal.imports},
        "snapshot": [name for name in sorted(pack_of) if suits_snapshot(name, rehearsal)],
    }
    contents["app"]["packs.json"] = json.dumps(index).encode()
    return {name: write_pack(contents[name]) for name in (*START_UP_PACKS, *LAZY_PACKS)}
