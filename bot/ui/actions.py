"""The panel's actions: controls whose ids are `act:campaign:name:key`.

Unlike other controls, one can be a menu's choice, and a refused form is offered again as it was.
"""

from collections.abc import Callable, Sequence
from typing import Any, ParamSpec

from bot.common.errors import Refusal
from bot.game.core.report import TooLate
from bot.game.core.routing import Outdated, Target
from bot.game.core.table import Table
from bot.ui import stamps
from bot.ui.card import Option, Row, menu_name, menu_rows
from bot.ui.controls import Ask, Control, Handler, control, show
from bot.ui.form import RETRY, Choice, Form
from bot.ui.outgoing.reply import Reply

P = ParamSpec("P")
Pin = Callable[..., str]  # from a table and the button's arguments, the key of its form


class AlreadyThere(Refusal):
    """A form for something new named what exists. `key` opens the form that changes it."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(message)
        self.key = key


class Action(Control[P]):
    pin: Pin | None = None
    returns_to: str | None = None
    keeps_key = False

    def form(self, ask: Ask) -> Ask:
        """Declares its questions. They take a table and the key's arguments, and check rights."""
        self.ask = ask
        return ask

    def to(self, *args: P.args, **kwargs: P.kwargs) -> Target:
        return (_ask if self.ask else _act).to(self.name, self.key(*args, **kwargs))

    def key(self, *args: P.args, **kwargs: P.kwargs) -> str:
        return stamps.joined(super().key(*args, **kwargs), self.parameters)

    def read(self, key: str) -> list[Any]:
        return super().read(stamps.parted(key, self.parameters))

    def menu(
        self, placeholder: str, options: Sequence[Option], place: int | None = None
    ) -> list[Row]:
        """Each option's value is a `key`. `place` tells apart menus that begin alike."""
        menu = menu_name(placeholder) if place is None else str(place)
        return menu_rows(placeholder, _pick.to(self.name, menu), options)

    async def form_for(self, table: Table, key: str) -> Form | None:
        """None if there is nothing to ask."""
        if self.ask is None:
            return None
        table.require_unarchived()
        title, asked = await self.ask(table, *(args := self.read(key)))
        empty = [each for each in asked if isinstance(each, Choice) and not each.options]
        if needed := next((each for each in empty if each.required), None):
            raise Refusal(f"There is nothing to choose for “{needed.label}” just now.")
        left = [each for each in asked if each not in empty]
        key = self.pin(table, *args) if self.pin else key
        return Form(title, _act.to(self.name, key), left, self.edits) if left else None

    async def start(self, reply: Reply, key: str, *, again: bool = False) -> None:
        """Ask its questions or, with none, act. `again` fills in the answers that were refused."""
        if (form := await reply.run(self.form_for, key)) is None:
            await self.press(reply, key)
        elif again:
            await reply.ask(
                form.filled(reply.services.refused.recall(reply.interaction, self.name, key))
            )
        else:
            await reply.ask(form)

    async def press(self, reply: Reply, key: str) -> None:
        try:
            outcome = await self.outcome(reply, key)
        except Refusal as refusal:
            label = "Try again"
            if isinstance(refusal, AlreadyThere):
                label, key = "Change it", refusal.key
            if reply.typed and not isinstance(refusal, TooLate):
                reply.services.refused.keep(reply.interaction, self.name, key, reply.typed)
                reply.remedies.insert(0, _retry.to(self.name, key).button(label, "main"))
            raise
        if self.returns_to:
            reply.returns_to = self.returns_to, key if self.keeps_key else ""
        await show(reply, outcome)


ACTIONS: dict[str, Action[...]] = {}


def action(
    name: str,
    *,
    edits: bool = False,
    pin: Pin | None = None,
    returns_to: str | None = None,
    keeps_key: bool = False,
) -> Callable[[Handler[P]], Action[P]]:
    """Afterwards, the page that it was on is drawn afresh if that has a redraw or Share button.

    Any other goes back to the panel's front. `returns_to` names the page to show instead, and
    `keeps_key` gives that page the action's key.
    """

    def declare(handler: Handler[P]) -> Action[P]:
        assert name not in ACTIONS, name
        ACTIONS[name] = declared = Action(name, handler, "", edits)
        declared.pin, declared.returns_to, declared.keeps_key = pin, returns_to, keeps_key
        return declared

    return declare


def _named(name: str) -> Action[...]:
    if name not in ACTIONS:
        raise Outdated
    return ACTIONS[name]


@control("act")
async def _act(reply: Reply, name: str, key: str = "") -> None:
    await _named(name).press(reply, key)


@control("act-ask")
async def _ask(reply: Reply, name: str, key: str = "") -> None:
    await _named(name).start(reply, key)


@control(RETRY)
async def _retry(reply: Reply, name: str, key: str = "") -> None:
    await _named(name).start(reply, key, again=True)


@control("act-pick")
async def _pick(reply: Reply, name: str, menu: str) -> None:
    await _named(name).start(reply, reply.choice)
