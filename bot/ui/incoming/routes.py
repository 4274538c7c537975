"""How a cog offers handlers for controls, pages for look-ups, and drawings of live cards."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar, overload

from bot.game.core.routing import Route
from bot.game.core.table import Table
from bot.ui.card import Card

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])
P = ParamSpec("P")
Cog = TypeVar("Cog")
_Handler = Callable[Concatenate[Cog, Any, P], Coroutine[Any, Any, None]]
_ROUTE, _SPENDS = "__arbiter_route__", "__arbiter_spends__"
# What one use takes off a card: that button, or all the card's buttons for the same action.
Spends = Literal["", "button", "action"]


@dataclass(frozen=True)
class Page:
    """A look-up's card. `key` asks for the same again, for a later page or to share it."""

    card: Card
    key: str = ""
    shareable: bool = True
    page_length: int = 1800  # about two screens of a phone


def _marking(table: str, *names: str) -> Callable[[F], F]:
    def mark(method: F) -> F:
        setattr(method, _ROUTE, (table, names))
        return method

    return mark


@overload
def control(
    action: Route[P], spends: Spends = ""
) -> Callable[[_Handler[Cog, P]], _Handler[Cog, P]]: ...
@overload
def control(action: str, spends: Spends = "") -> Callable[[F], F]: ...
def control(action: Route[...] | str, spends: Spends = "") -> Callable[[Any], Any]:
    """Handles a button, menu or form. It takes the reply, and then the route's parameters."""
    name = action if isinstance(action, str) else action.action

    def mark(method: F) -> F:
        setattr(method, _SPENDS, spends)
        _marking("controls", name)(method)
        return method

    return mark


def lookup(name: str) -> Callable[[F], F]:
    """Draws a private look-up from a table and a key."""
    return _marking("lookups", name)


def board(kind: str) -> Callable[[F], F]:
    """Draws the live card of an entry of this kind, or None once that has been undone."""
    return _marking("live_cards", kind)


def builder_for(game: str, *others: str) -> Callable[[F], F]:
    """Opens a game's character builder, given a table, a name, stats and whether it is an NPC."""
    return _marking("builders", game, *others)


class Routes:
    def __init__(self) -> None:
        self.controls: dict[str, Callable[..., Awaitable[None]]] = {}
        self.lookups: dict[str, Callable[[Table, str], Awaitable[Page]]] = {}
        self.live_cards: dict[str, Callable[[Table, int], Awaitable[Card | None]]] = {}
        self.builders: dict[str, Callable[[Table, str, str, bool], Awaitable[Card]]] = {}

    def add(self, cog: object) -> None:
        for attribute, function in inspect.getmembers_static(type(cog), inspect.isfunction):
            if route := getattr(function, _ROUTE, None):
                table, names = getattr(self, route[0]), route[1]
                if table.keys() & names:
                    raise ValueError(f"two handlers for {route}")
                table |= dict.fromkeys(names, getattr(cog, attribute))

    def spends(self, action: str) -> Spends:
        spends: Spends = getattr(self.controls[action], _SPENDS)
        return spends

    def arguments(self, action: str, packed: str) -> list[object]:
        """A control's arguments, typed as its handler declares. Only the last may hold a colon."""
        _reply, *parameters = inspect.signature(self.controls[action]).parameters.values()
        texts = packed.split(":", len(parameters) - 1) if packed else []
        return [
            int(text) if parameter.annotation is int else text
            for parameter, text in zip(parameters, texts, strict=False)
        ]
