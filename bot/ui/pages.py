"""Pages: private cards that change nothing, such as /sheet and the panel's screens.

A page has a name, and a key that says whom or what it is about. Both go in a control's id, so it
keeps nothing in memory and outlives a restart. Never rename one.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec

from bot.game.core import routes
from bot.game.core.report import Button, Style
from bot.game.core.routing import Outdated, Route, Target, route
from bot.game.core.table import Table
from bot.ui import markdown
from bot.ui.card import Card, Option, Row, menu_name, menu_rows

P = ParamSpec("P")

GM = "gm"  # the key of the GM's front. That of a player's is their character's handle
SCREEN = "screen"  # in an id, what comes before the name of a page that is `on_panel`
ONE_SCREEN = 3400  # characters that a laid-out card has room for, beside its heading


@route("page")
def turn(name: str, page: int, key: str) -> None:
    """Show a page in place of the card that the button is on."""


@route("anew")
def redraw(name: str, page: int, key: str) -> None:
    """The same for the page that it is on, which thereby says what to draw after an action."""


@route("share")
def share(name: str, page: int, key: str) -> None:
    """Post a page for everyone."""


@route("prep-pick")
def pick(name: str, menu: int) -> None:
    """A menu whose choice is the key to draw a page with."""


@route("screen-pick")
def pick_screen(name: str, menu: str) -> None:
    """The same for a page that is `on_panel`."""


@route("front-pick")
def pick_front() -> None:
    """The same for a panel's front."""


@dataclass(frozen=True)
class Page:
    """A card as it is shown. `key` asks for the same again, for more of it or to share it."""

    card: Card
    key: str = ""
    shareable: bool = True
    page_length: int = 1800  # about two screens of a phone

    @property
    def most_buttons_added(self) -> int:
        """Share, and those that turn to the page before and the page after."""
        others = len(markdown.pages(self.card.body, self.page_length)) - 1
        return self.shareable + min(others, 2)


Draw = Callable[Concatenate[Table, P], Awaitable[Page | Card]]


class PageRoute(Route[P]):
    def __init__(self, name: str, draw: Draw[P], on_panel: bool) -> None:
        super().__init__(name, draw)
        self._draw, self._on_panel = draw, on_panel

    def to(self, *args: P.args, **kwargs: P.kwargs) -> Target:
        """It takes the place of the card that the button is on."""
        name, key = self.address(*args, **kwargs)
        return turn.to(name, 0, key)

    def opened(self, *args: P.args, **kwargs: P.kwargs) -> Target:
        """It comes as a new private message."""
        return routes.look.to(*self.address(*args, **kwargs))

    def address(self, *args: P.args, **kwargs: P.kwargs) -> tuple[str, str]:
        """The name and key that draw it."""
        return self._address(self.key(*args, **kwargs))

    def redraw_button(self, *args: P.args, **kwargs: P.kwargs) -> Button:
        return redraw_button(*self.address(*args, **kwargs))

    def menu(self, placeholder: str, options: Sequence[Option], place: int = 0) -> list[Row]:
        """Each option's value is a `key`."""
        label = menu_name(placeholder)
        target = pick_screen.to(self.name, label) if self._on_panel else pick.to(self.name, place)
        return menu_rows(placeholder, target, options)

    async def card(self, table: Table, *args: P.args, **kwargs: P.kwargs) -> Card:
        """For a control that answers with this page."""
        return (await self.draw(table, self.key(*args, **kwargs))).card

    async def draw(self, table: Table, key: str) -> Page:
        draw: Callable[..., Awaitable[Page | Card]] = self._draw
        drawn = await draw(table, *self.read(key))
        if isinstance(drawn, Page):
            return drawn
        if not self._on_panel:
            return Page(drawn)
        card = replace(drawn, laid_out=True, private=True)
        return Page(card, self._address(key)[1], shareable=False, page_length=ONE_SCREEN)

    def _address(self, key: str) -> tuple[str, str]:
        return (SCREEN, f"{self.name}:{key}") if self._on_panel else (self.name, key)


PAGES: dict[str, PageRoute[...]] = {}


def page(name: str, *, on_panel: bool = False) -> Callable[[Draw[P]], PageRoute[P]]:
    """It draws from a table and the key's arguments.

    One that is `on_panel` is laid out, and never shared. Any other gets a Share button.
    """

    def declare(draw: Draw[P]) -> PageRoute[P]:
        full_name = f"{SCREEN}:{name}" if on_panel else name
        assert full_name not in PAGES, full_name
        PAGES[full_name] = declared = PageRoute(name, draw, on_panel)
        return declared

    return declare


async def draw(table: Table, name: str, key: str) -> Page:
    if name == SCREEN:
        screen, _, key = key.partition(":")
        name = f"{SCREEN}:{screen}"
    if name not in PAGES:
        raise Outdated
    return await PAGES[name].draw(table, key)


def turn_to(name: str, label: str, key: str = "", style: Style = "plain") -> Button:
    """By its name, for a page that cannot be imported from here."""
    return turn.to(name, 0, key).button(label, style)


def redraw_button(name: str, key: str) -> Button:
    return redraw.to(name, 0, key).button("Refresh")


def back(key: str, label: str = "◀ Back") -> Button:
    """To the panel's front."""
    return turn_to(routes.PANEL, label, key)


def front_menu(placeholder: str, options: Sequence[Option]) -> list[Row]:
    """Its values are the keys of other fronts."""
    return menu_rows(placeholder, pick_front.to(), options)
