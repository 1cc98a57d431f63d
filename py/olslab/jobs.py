"""Long work in slices.

A job is a generator that yields the fraction done, about every 50 ms of work, and returns its
result. The page runs one between frames, with progress and Cancel; everything else calls `finish`.
"""

from collections.abc import Callable, Generator
from typing import ParamSpec, TypeVar, cast

T = TypeVar("T")
P = ParamSpec("P")
Job = Generator[float, None, T]

LONG_CELLS = 150_000
"""Work on more cells than this may take long enough to be noticed."""


def finish(job: Job[T]) -> T:
    """Run a job to its end and give its result."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        return cast(T, end.value)


def at_once(function: Callable[P, T]) -> Callable[P, Job[T]]:
    """A quick function, for where a job is expected."""

    def job(*arguments: P.args, **named: P.kwargs) -> Job[T]:
        yield from ()
        return function(*arguments, **named)

    return job


def stretch(job: Job[T], low: float, high: float) -> Job[T]:
    """A job as one stretch of a longer one."""
    try:
        while True:
            yield low + (high - low) * next(job)
    except StopIteration as end:
        return cast(T, end.value)
