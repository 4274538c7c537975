"""The handlers of buttons, menus and forms, for all that is more than running one use case."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from bot.game.core.report import Report
from bot.game.core.routing import (
    BUTTONS,
    ButtonUseCase,
    Route,
    Spends,
    Target,
    name_of,
    require_new,
)
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.ui import answers
from bot.ui.card import Card
from bot.ui.form import Form, Question

if TYPE_CHECKING:
    from bot.ui.outgoing.reply import Reply

P = ParamSpec("P")
Handler = Callable[Concatenate[Any, P], Awaitable[Report | Card | None]]
Asked = tuple[str, Sequence[Question]]  # a form's title, and its questions
Ask = TypeVar("Ask", bound=Callable[..., Awaitable[Asked]])


class Control(Route[P]):
    """A handler takes a `Table` and returns what to show, or takes the `Reply` and sends it.

    Its next parameters come from the id, and those after `*` from a form (`answers.py`).
    """

    def __init__(self, name: str, handler: Handler[P], spends: Spends, edits: bool) -> None:
        super().__init__(name, handler)
        self.handler, self.spends = handler, spends
        self.edits = edits  # text that is left as its form showed it is not among the answers
        self.ask: Callable[..., Awaitable[Asked]] | None = None
        self._opened_by = name
        first, *others = inspect.signature(handler).parameters.values()
        self._takes = first.annotation
        self._answers = others[len(self.parameters) :]

    def __call__(self, at: Any, /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[Any]:
        return self.handler(at, *args, **kwargs)

    def to(self, *args: P.args, **kwargs: P.kwargs) -> Target:
        """If it has a form, this opens that."""
        return Target.checked(self._opened_by, self.packed(*args, **kwargs))

    def form_opened_by(self, opener: str | Route[...]) -> Callable[[Ask], Ask]:
        """Declares its questions. They take a table and the id's arguments, and check rights."""

        async def open_form(reply: "Reply", *args: Any) -> None:
            await self.open(reply, *args)

        def declare(ask: Ask) -> Ask:
            self.ask, self._opened_by = ask, name_of(opener)
            control(self._opened_by)(open_form).parameters = self.parameters
            return ask

        return declare

    async def open(self, reply: "Reply", /, *args: Any, **prefilled: Any) -> None:
        """Open its form. A command can pass its questions what was typed already."""
        assert self.ask
        title, fields = await reply.run(self.ask, *args, **prefilled)
        await reply.ask(Form(title, Target(self.name, self.packed(*args)), fields, self.edits))

    async def press(self, reply: "Reply", key: str) -> None:
        reply.spends = self.spends
        await show(reply, await self.outcome(reply, key))

    async def outcome(self, reply: "Reply", key: str) -> Report | Card | None:
        handler: Callable[..., Awaitable[Report | Card | None]] = self.handler
        args, given = self.read(key), answers.read(self._answers, reply.interaction, self.edits)
        if self._takes is Table:
            return await reply.run(handler, *args, **given)
        if self._takes is Server:
            return await reply.run_on_server(handler, *args, **given)
        return await handler(reply, *args, **given)


async def show(reply: "Reply", outcome: Report | Card | None) -> None:
    if isinstance(outcome, Report):
        await reply.report(outcome)
    elif outcome:
        await reply.open(outcome)


_CONTROLS: dict[str, Control[...]] = {}


def control(
    route: str | Route[...], *, spends: Spends = "", edits: bool = False
) -> Callable[[Handler[P]], Control[P]]:
    """Give it the name for its id or, if a use case offers it, that `route`."""

    def declare(handler: Handler[P]) -> Control[P]:
        declared = Control(name_of(route), handler, spends, edits)
        require_new(declared, route, _CONTROLS.keys() | BUTTONS.keys())
        _CONTROLS[declared.name] = declared
        return declared

    return declare


class _Forwarding(Control[...]):
    def __init__(self, button: ButtonUseCase[Any, ...]) -> None:
        super().__init__(button.name, button.use_case, button.spends, edits=False)
        self._private = button.private
        self._answers = []  # what follows a use case's `*` is for other callers

    async def press(self, reply: "Reply", key: str) -> None:
        reply.private = self._private
        await super().press(reply, key)


def all_controls() -> dict[str, Control[...]]:
    """By the name in its id. Call it once the cogs are imported."""
    return {name: _Forwarding(each) for name, each in BUTTONS.items()} | _CONTROLS
