"""Keeping a screen to nine controls, with the rest under More."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.ui import pages
from bot.ui.card import Card, Menu, Row

MAX_CONTROLS = 9
# What the More button has for a page number. It is a redraw button, so it too says what to draw
# after an action, and then the number is taken as the first page.
MORE = -1
_ROW_BUTTONS, _ROW_LETTERS = 3, 32  # what fits across a phone

Control = Button | Menu


@dataclass(frozen=True, kw_only=True)
class _Folded(Card):
    under_more: Sequence[Control]


def controls_in(rows: Iterable[Row]) -> list[Control]:
    return [each for row in rows for each in ([row] if isinstance(row, Menu) else row)]


def folded(
    card: Card,
    address: tuple[str, str],
    *,
    pressing: Sequence[Control] = (),
    others: Sequence[Control],
    exits: Sequence[Button] = (),
    room: int = MAX_CONTROLS,
) -> Card:
    """Give a page's card its controls, which are listed with the most needed first.

    `address` is the page's name and key. `exits` are always shown. Refresh is shown if all fits.
    """
    name, key = address
    room -= len(exits)
    if len(pressing) + len(others) < room:
        last = [pages.redraw_button(name, key), *exits]
        return replace(card, rows=[*_rows(pressing), *_rows([*others, *last])])
    shown = pressing[: room - 1]
    rest = [*pressing[room - 1 :], *others]
    spare = room - 1 - len(shown)
    more = pages.redraw.to(name, MORE, key).button("More")
    rows = [*_rows(shown), *_rows([*sorted(rest[:spare], key=_is_narrow), more, *exits])]
    return _Folded(**vars(replace(card, rows=rows)), under_more=rest[spare:])


async def more_card(table: Table, name: str, key: str) -> Card | None:
    """What a page has no room for, if it still lacks room."""
    card = (await pages.draw(table, name, key)).card
    if not isinstance(card, _Folded):
        return None
    back = pages.redraw.to(name, 0, key).button("◀ Back")
    rows = _rows([*sorted(card.under_more, key=_is_button), back])
    return Card(title=f"{card.title}: more", rows=rows, private=True, laid_out=True)


def _is_button(control: Control) -> bool:
    return isinstance(control, Button)


def _is_narrow(control: Control) -> bool:
    return isinstance(control, Button) and len(control.label) <= _ROW_LETTERS * 2 // 3


def _rows(controls: Sequence[Control]) -> list[Row]:
    rows: list[Row] = []
    for control in controls:
        if isinstance(control, Menu):
            rows.append(control)
        elif rows and not isinstance(rows[-1], Menu) and _fits([*rows[-1], control]):
            rows[-1] = [*rows[-1], control]
        else:
            rows.append([control])
    return rows


def _fits(row: Sequence[Button]) -> bool:
    return len(row) <= _ROW_BUTTONS and sum(len(each.label) for each in row) <= _ROW_LETTERS
