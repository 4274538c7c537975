"""How a control's id names what it does and holds the arguments, so that it outlives a restart.

Posted ids last for ever: never rename one, or reorder or remove a parameter. The parameters before
`*` go in the id. Each is an `int`, a `str`, a `bool`, a `Named`, a `Handle` (or `Handle | None`),
or a class that has `read` and `__str__`. Only the last may hold a colon.
"""

import inspect
from collections.abc import Awaitable, Callable, Container
from functools import update_wrapper
from typing import (
    Annotated,
    Any,
    Concatenate,
    Generic,
    Literal,
    NamedTuple,
    ParamSpec,
    Self,
    TypeVar,
)

from bot.common.errors import Refusal, Remedy
from bot.common.text import WholeName
from bot.game.core.documents.characters import handle_of, id_in
from bot.game.core.report import Button, Report, Style

P = ParamSpec("P")
At = TypeVar("At")  # a `Table` or, for what reaches several campaigns, the `Server`

# A character, as `roster` finds one. A command may pass a name, but `to` needs `Character.handle`.
Handle = Annotated[str, "held in an id as the character's number"]
# Anything else, by name. Once it has gone, an old button reaches none whose name begins alike.
Named = Annotated[str, "matched only as a whole"]
# What one use takes off a card: that button, or all the card's buttons for the same action.
Spends = Literal["", "button", "action"]
MAX_ID = 100  # characters, which is Discord's limit
_NUMBERS = (int, int | None, bool, Handle, Handle | None)


class Outdated(Refusal):
    def __init__(self) -> None:
        super().__init__("That control is from another version of Arbiter.", Remedy.PLAY)


class Target(NamedTuple):
    """A route with its arguments. Make it a button, or give it to a `Menu` or a `Form`."""

    action: str
    args: tuple[int | str, ...]

    @classmethod
    def checked(cls, action: str, args: tuple[int | str, ...]) -> Self:
        """It fails now, before the commit, and not when Discord refuses the card."""
        if len(":".join(map(str, (action, 0, *args)))) > MAX_ID:
            raise ValueError(f"the id of {action} is too long: give it a `checksum` of the text")
        return cls(action, args)

    def button(self, label: str, style: Style = "plain", wait: int | None = None) -> Button:
        """With `wait`, the number of the wait that it answers, it goes once that wait ends."""
        return Button(label=label, action=self.action, args=self.args, style=style, wait=wait)


class Route(Generic[P]):
    def __init__(self, name: str, function: Callable[..., Any], skip: int = 1) -> None:
        """`skip` is how many of the function's first parameters the id does not hold."""
        self.name = name
        declared = list(inspect.signature(function).parameters.values())[skip:]
        self.parameters = [each for each in declared if each.kind is each.POSITIONAL_OR_KEYWORD]
        self._signature = inspect.Signature(self.parameters)

    @property
    def id_types(self) -> list[str]:
        """Of the arguments, as the id holds them."""
        return ["int" if each.annotation in _NUMBERS else "str" for each in self.parameters]

    def to(self, *args: P.args, **kwargs: P.kwargs) -> Target:
        return Target.checked(self.name, self.packed(*args, **kwargs))

    def button(self, label: str, style: Style = "plain") -> Button:
        """For one that needs no arguments."""
        to: Callable[..., Target] = self.to
        return to().button(label, style)

    def key(self, *args: P.args, **kwargs: P.kwargs) -> str:
        """The arguments as one text, such as the value of a menu's option."""
        return ":".join(map(str, self.packed(*args, **kwargs)))

    def packed(self, *args: Any, **kwargs: Any) -> tuple[int | str, ...]:
        given = self._signature.bind(*args, **kwargs)
        if given.kwargs:  # an id has only positions, so those that were skipped are filled in
            given.apply_defaults()
        packed = tuple(map(_packed, self.parameters, given.args))
        if any(":" in str(each) for each in packed[: len(self.parameters) - 1]):
            raise ValueError(f"only the last argument of {self.name} may hold a colon")
        return packed

    def read(self, key: str) -> list[Any]:
        texts = key.split(":", len(self.parameters) - 1)
        texts += [""] * (len(self.parameters) - len(texts))
        try:
            return list(map(_read, self.parameters, texts))
        except ValueError:
            raise Outdated from None


def _packed(parameter: inspect.Parameter, value: Any) -> int | str:
    if parameter.annotation in (Handle, Handle | None):
        return id_in(value) if value else 0
    return int(value or 0) if value is None or isinstance(value, int) else str(value)


def _read(parameter: inspect.Parameter, text: str) -> Any:
    kind = parameter.annotation
    if not text and parameter.default is not parameter.empty:
        return parameter.default
    if kind in (Handle, Handle | None):
        return handle_of(int(text)) if int(text) or kind == Handle else None
    if kind in _NUMBERS:
        return bool(int(text)) if kind is bool else int(text)
    if kind == Named:
        return WholeName(text)
    return kind.read(text) if hasattr(kind, "read") else text


def route(name: str) -> Callable[[Callable[P, None]], Route[P]]:
    """Declares a button that a use case offers, but whose handler is above it.

    That is one which opens a form or a private card, or belongs to a higher feature.
    """
    return lambda declaration: Route(name, declaration, skip=0)


def name_of(route: str | Route[...]) -> str:
    return route if isinstance(route, str) else route.name


def require_new(handler: Route[...], route: str | Route[...], taken: Container[str]) -> None:
    """Stops the bot from starting with a second handler, or one that does not fit its route."""
    if handler.name in taken:
        raise ValueError(f"two handlers for {handler.name}")
    if isinstance(route, Route) and route.id_types != handler.id_types:
        raise TypeError(f"the handler of {handler.name} does not take its route's parameters")


class ButtonUseCase(Route[P], Generic[At, P]):
    """A use case that a button runs. Calling it runs it as ever, and `to` makes the button."""

    def __init__(
        self,
        name: str,
        use_case: Callable[Concatenate[At, P], Awaitable[Report]],
        spends: Spends,
        private: bool,
    ) -> None:
        super().__init__(name, use_case)
        update_wrapper(self, use_case)
        self.use_case, self.spends, self.private = use_case, spends, private

    def __call__(self, at: At, /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[Report]:
        return self.use_case(at, *args, **kwargs)


BUTTONS: dict[str, ButtonUseCase[Any, ...]] = {}


def button(
    route: str | Route[...], *, spends: Spends = "", private: bool = False
) -> Callable[[Callable[Concatenate[At, P], Awaitable[Report]]], ButtonUseCase[At, P]]:
    """Give it the name for its id or, if a lower module offers it, that `route`.

    Anyone can press a button, so the use case checks rights. `private` says whether "thinking…" is
    private, should it be slow.
    """

    def declare(use_case: Callable[Concatenate[At, P], Awaitable[Report]]) -> ButtonUseCase[At, P]:
        declared = ButtonUseCase(name_of(route), use_case, spends, private)
        require_new(declared, route, BUTTONS)
        BUTTONS[declared.name] = declared
        return declared

    return declare
