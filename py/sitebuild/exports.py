"""Take from the interpreter the exports that nothing on the site uses.

Pyodide exports some 8,500 symbols for any extension to link to, and registers each of them in
JavaScript at every start. The site has only the extensions in web/wheels.txt.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_HEADER_BYTES = 8
_IMPORTS, _EXPORTS = 2, 7
_FUNCTION, _GLOBAL = 0, 3
# Emscripten declares a variable for each export, and then sets them all in one function.
_BINDINGS = re.compile(r"var ([\w,]+);function assignWasmExports\(wasmExports\)\{([^}]+)\}")


class Interpreter(NamedTuple):
    wasm: bytes
    script: str


def _read_number(data: bytes, place: int) -> tuple[int, int]:
    """An unsigned LEB128 number, and the place after it."""
    end = next(k for k in range(place, len(data)) if data[k] < 128) + 1
    return sum((byte & 127) << 7 * k for k, byte in enumerate(data[place:end])), end


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _number(value >> 7)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content


def _sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    place = _HEADER_BYTES
    while place < len(wasm):
        size, start = _read_number(wasm, place + 1)
        yield wasm[place], wasm[start : start + size]
        place = start + size


def _exports(section: bytes) -> Iterator[tuple[str, int, bytes]]:
    """Each export's name, its kind and its whole entry."""
    count, place = _read_number(section, 0)
    for _ in range(count):
        size, start = _read_number(section, place)
        _, end = _read_number(section, start + size + 1)
        yield section[start : start + size].decode(), section[start + size], section[place:end]
        place = end


def without_unused_exports(
    whole: Interpreter, extensions: Iterable[bytes], other_scripts: str
) -> Interpreter:
    """An export stays if any WebAssembly imports it, or any script has its name as a word."""
    (bindings,) = _BINDINGS.finditer(whole.script)
    before, after = whole.script[: bindings.start()], whole.script[bindings.end() :]
    words = set(re.findall(r"\w+", f"{before} {after} {other_scripts}"))
    imports = b"".join(dict(_sections(each))[_IMPORTS] for each in (whole.wasm, *extensions))

    def is_used(name: str) -> bool:
        return name in words or f"_{name}" in words or _sized(name.encode()) in imports

    exports = list(_exports(dict(_sections(whole.wasm))[_EXPORTS]))
    gone = {name for name, kind, _ in exports if kind in (_FUNCTION, _GLOBAL) and not is_used(name)}
    kept = [entry for name, _, entry in exports if name not in gone]
    sections = (
        bytes([kind]) + _sized(_number(len(kept)) + b"".join(kept) if kind == _EXPORTS else content)
        for kind, content in _sections(whole.wasm)
    )
    variables = ",".join(each for each in bindings[1].split(",") if each[1:] not in gone)
    settings = ";".join(each for each in bindings[2].split(";") if each.split('"')[-2] not in gone)
    return Interpreter(
        whole.wasm[:_HEADER_BYTES] + b"".join(sections),
        f"{before}var {variables};function assignWasmExports(wasmExports){{{settings}}}{after}",
    )
