"""The two things that a panel is made of: screens, and actions.

Each has a name, and a key that says whom or what it is about. Both go in a control's id, so a panel
keeps nothing in memory and outlives a restart. Never rename one.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.game.core import controls
from bot.game.core.report import Button, Report, Style
from bot.game.core.routing import Target, route
from bot.game.core.table import Table
from bot.rules.errors import Refusal
from bot.ui.card import MAX_OPTIONS, Card, Menu, Option, Row
from bot.ui.form import Choice, Form, Question

SCREEN = "screen"  # the look-up that draws them all
REDRAW = "↻"  # a screen with this button stays open after its actions
Answers = Mapping[str, str]
Draw = Callable[[Table, str], Awaitable[Card]]
Do = Callable[[Table, str, Answers], Awaitable[Report | Card]]
Asked = tuple[str, Sequence[Question]]  # a form's title, and its questions
Pin = Callable[[Table, str], str]
Ask = Callable[[Table, str], Awaitable[Asked]]


@route("screen-pick")
def screen_pick(name: str, menu: str) -> None:
    """A menu whose choice is the key to draw a screen with."""


@route("front-pick")
def front_pick() -> None:
    """A menu whose choice is the key of a panel."""


@route("act")
def act(name: str, key: str = "") -> None:
    """Take an action, from its button or its form."""


@route("act-ask")
def act_ask(name: str, key: str = "") -> None:
    """Open an action's form."""


@route("act-retry")
def act_retry(name: str, key: str = "") -> None:
    """Open an action's form, with the answers that were just refused."""


@route("act-pick")
def act_pick(name: str, menu: str) -> None:
    """A menu whose choice is the key to take an action with."""


@dataclass(frozen=True)
class Screen:
    name: str
    draw: Draw

    def button(self, label: str, key: str = "", style: Style = "plain") -> Button:
        """It takes the place of the screen that the button is on."""
        return controls.page(SCREEN, 0, f"{self.name}:{key}").button(label, style)

    def opener(self, label: str, key: str = "") -> Button:
        """For any other card. It comes as a new private message."""
        return controls.look(SCREEN, f"{self.name}:{key}").button(label, "main")

    def menu(self, placeholder: str, options: Sequence[Option]) -> list[Row]:
        target = screen_pick(self.name, placeholder[:20].replace(":", ""))
        return _menu(placeholder, target, options)


@dataclass
class Action:
    """A use case behind a button. With a `form`, it asks its questions first."""

    name: str
    do: Do
    ask: Ask | None = None
    edits: bool = False  # text that is left as it was shown is not among the answers
    opens: Callable[[str], str] | None = None  # from its key, that of the look-up to show next
    look: str = controls.PANEL  # and that look-up's name
    pin: Pin | None = None  # from its button's key, its form's, which says just what that shows

    def form(self, ask: Ask) -> Ask:
        self.ask = ask
        return ask

    def button(self, label: str, key: str = "", style: Style = "plain") -> Button:
        return (act_ask if self.ask else act)(self.name, key).button(label, style)

    def menu(self, placeholder: str, options: Sequence[Option]) -> list[Row]:
        target = act_pick(self.name, placeholder[:20].replace(":", ""))
        return _menu(placeholder, target, options)

    async def questions(self, table: Table, key: str) -> Form | None:
        """None if there is nothing to ask."""
        if self.ask is None:
            return None
        table.require_unarchived()
        title, asked = await self.ask(table, key)
        empty = [each for each in asked if isinstance(each, Choice) and not each.options]
        if needed := next((each for each in empty if each.required), None):
            raise Refusal(f"There is nothing to choose for “{needed.label}” just now.")
        left = [each for each in asked if each not in empty]
        key = self.pin(table, key) if self.pin else key
        return Form(title, *act(self.name, key), left, self.edits) if left else None


class AlreadyThere(Refusal):
    """A form for something new named what exists. `key` opens the form that changes it."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(message)
        self.key = key


SCREENS: dict[str, Screen] = {}
ACTIONS: dict[str, Action] = {}
_OUTDATED = "That control is from another version of Arbiter. Open /play again."


def screen(name: str) -> Callable[[Draw], Screen]:
    def register(draw: Draw) -> Screen:
        assert name not in SCREENS
        return SCREENS.setdefault(name, Screen(name, draw))

    return register


def action(
    name: str,
    *,
    edits: bool = False,
    opens: Callable[[str], str] | None = None,
    look: str = controls.PANEL,
    pin: Pin | None = None,
) -> Callable[[Do], Action]:
    def register(do: Do) -> Action:
        assert name not in ACTIONS
        return ACTIONS.setdefault(name, Action(name, do, None, edits, opens, look, pin))

    return register


def action_named(name: str) -> Action:
    if name not in ACTIONS:
        raise Refusal(_OUTDATED)
    return ACTIONS[name]


async def draw(table: Table, named_key: str) -> Card:
    name, _, key = named_key.partition(":")
    if name not in SCREENS:
        raise Refusal(_OUTDATED)
    return replace(await SCREENS[name].draw(table, key), laid_out=True, private=True)


def back(key: str, label: str = "◀ Back") -> Button:
    """To the panel's front. Most screens go there too, once one of their actions is done."""
    return controls.page(controls.PANEL, 0, key).button(label)


def front_menu(placeholder: str, options: Sequence[Option]) -> list[Row]:
    """Its values are the keys of other panels."""
    return _menu(placeholder, front_pick(), options)


def _menu(placeholder: str, target: Target, options: Sequence[Option]) -> list[Row]:
    """No row at all if there is nothing to choose."""
    return [Menu(placeholder, *target, options[:MAX_OPTIONS])] if options else []


def paragraphs(*blocks: Sequence[str]) -> str:
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in blocks)))


def numbers_in(key: str) -> list[int]:
    """Of a key that is numbers with dots between them."""
    try:
        return [int(part) for part in key.split(".")]
    except ValueError:
        raise Refusal(_OUTDATED) from None
