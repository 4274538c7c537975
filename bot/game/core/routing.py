"""Typed routes from a button, menu or form to its handler.

A route is declared once, as a function with no body. Calling it gives the action and arguments for
a control's id, and its handler must take the same parameters. mypy checks both ends.
"""

import inspect
from collections.abc import Callable
from typing import Generic, NamedTuple, ParamSpec

from bot.game.core.report import Button, Style

P = ParamSpec("P")


class Target(NamedTuple):
    """A route with its arguments. Unpack it into a `Menu` or a `Form`, or make it a button."""

    action: str
    args: tuple[int | str, ...]

    def button(self, label: str, style: Style = "plain", wait: int | None = None) -> Button:
        """`wait` is the number of the wait that it answers.

        It is removed once that wait has no use for it.
        """
        return Button(label=label, action=self.action, args=self.args, style=style, wait=wait)


class Route(Generic[P]):
    def __init__(self, action: str, declaration: Callable[P, None]) -> None:
        self.action = action
        self._signature = inspect.signature(declaration)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Target:
        given = self._signature.bind(*args, **kwargs)
        if given.kwargs:  # an id has only positions, so those that were skipped are filled in
            given.apply_defaults()
        return Target(self.action, given.args)


def route(action: str) -> Callable[[Callable[P, None]], Route[P]]:
    """Posted ids last for ever, so never rename an action, or reorder or remove a parameter."""
    return lambda declaration: Route(action, declaration)
