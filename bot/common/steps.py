"""Long jobs written as generators, which yield wherever they can be interrupted."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]


def finished(steps: Steps[T]) -> T:
    """Run a job to its end in this thread."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
