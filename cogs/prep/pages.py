"""What the look-ups of a GM's preparation share."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.core import controls as shared_controls
from bot.game.core.report import Button, Style
from bot.game.core.table import Table
from bot.game.prep import controls
from bot.ui.card import MAX_OPTIONS, Card, Menu, Option, Row, in_rows
from bot.ui.incoming.routes import Page
from bot.ui.markdown import clip
from bot.ui.panel import REDRAW, Action, act_pick, back


def turn_to(name: str, label: str, key: str = "", style: Style = "plain") -> Button:
    """A button for another look-up, which takes this one's place."""
    return shared_controls.page(name, 0, key).button(label, style)


def menus(placeholder: str, leads_to: str | Action, options: Sequence[Option]) -> list[Row]:
    """As many as the options need. Each option's value is the key of a look-up or an action."""
    rows: list[Row] = []
    for start in range(0, len(options), MAX_OPTIONS):
        some = options[start : start + MAX_OPTIONS]
        span = f" ({clip(some[0].label, 15)} to {clip(some[-1].label, 15)})"
        if isinstance(leads_to, str):
            target = controls.pick(leads_to, start)
        else:
            target = act_pick(leads_to.name, str(start))
        rows.append(
            Menu(placeholder + span if options[MAX_OPTIONS:] else placeholder, *target, some)
        )
    return rows


def to_front(key: str) -> str:
    """For an action after which its look-up may have nothing left to show."""
    return ""


def may_edit(table: Table) -> bool:
    return table.is_gm and not table.campaign.archived


def look(
    name: str, key: str, card: Card, buttons: Sequence[Button], *, shareable: bool = True
) -> Page:
    """It is laid out, and has ↻ or Share, so that it is drawn afresh after each of its actions."""
    last = [*([] if shareable else [turn_to(name, REDRAW, key)]), back("", "◀ Play")]
    rows = [*card.rows, *in_rows([*buttons, *last], 3)]
    return Page(replace(card, rows=rows, laid_out=True), key, shareable)
