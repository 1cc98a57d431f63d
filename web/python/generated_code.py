"""Runs in the page: spares start-up the compiling of each dataclass's and named tuple's methods.

Both write their methods as text and compile it. The build keeps the results by that text, so any
text that it has not seen is simply compiled as usual.
"""

import collections
import dataclasses
import marshal
from pathlib import Path
from types import CodeType
from typing import Any

FILE_NAME = "generated_code.bin"


def use(known: dict[str, CodeType]) -> None:
    """Take code from `known`, and add to it what it lacks."""

    def run(text: str, mode: str, *spaces: Any) -> Any:
        if text not in known:
            known[text] = compile(text, "<string>", mode, dont_inherit=True)
        return eval(known[text], *spaces)

    vars(dataclasses)["exec"] = lambda text, *spaces: run(text, "exec", *spaces)
    vars(collections)["eval"] = lambda text, *spaces: run(text, "eval", *spaces)


def install(folder: str) -> None:
    use(marshal.loads(Path(folder, FILE_NAME).read_bytes()))
