"""Long sums as generators, so that a window can run them in slices and drop them part-way."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Work = Generator[None, None, T]
"""A computation that yields every millisecond or so, and returns its result."""


def finish(work: Work[T]) -> T:
    """Runs the work to its end without pausing, and returns its result."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


class Progress:
    """How far some work has come. The work itself keeps it up to date."""

    done = 0
    total = 1
