"""How a feature calls on those above it, which it may not import.

It declares a `Hook` and reads `table.hooks[HOOK]`. `bot/game/features.py` says what each one is.
"""

from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Hook(Generic[T]):
    def set_to(self, value: T) -> tuple["Hook[Any]", Any]:
        return self, value


class Hooks:
    def __init__(self, *filled: tuple[Hook[Any], Any]) -> None:
        self._values = dict(filled)

    def __getitem__(self, hook: Hook[T]) -> T:
        value: T = self._values[hook]
        return value
