"""The screen on which the party's one try at haggling is made."""

from dataclasses import replace

from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.prep import haggling, markets
from bot.ui import markdown as md
from bot.ui import stamps
from bot.ui.actions import action
from bot.ui.card import Card, in_rows, paragraphs
from bot.ui.pages import page, turn_to
from bot.ui.stamps import Stamp
from cogs.rolls import chances
from cogs.rolls.chances import Choices


class _Haggle(Choices):
    """The market names the skill and the difficulty, so the key leaves them out."""

    def key(self, **changes: str) -> str:
        return super().key(**changes, diff="", skill="")


def _chosen(table: Table, chosen: _Haggle) -> _Haggle:
    skill, difficulty = haggling.asked_of(table, roster.controlled(table, chosen.who))
    return replace(chosen, skill=skill, diff=difficulty)


@action("market-haggle")
async def start(table: Table, who: str) -> Card:
    return await choose.card(table, _Haggle(who))


@page("haggle", on_panel=True)
async def choose(table: Table, so_far: _Haggle) -> Card:
    chosen, place = _chosen(table, so_far), markets.market_here(table)
    character = roster.controlled(table, chosen.who)
    stats, traits = chances.refinements(table, character, chosen, choose)
    stakes = f"The party gets one try on each visit. Prices move by up to {place.haggle.swing}%."
    lines = chances.terms(table, character, chosen.check(table))
    ways = chances.ways(table, character, chosen, roll, place.name, place.haggle.swing)
    return Card(
        author=character.name,
        title=md.esc(f"Haggle at {place.name}"),
        body=paragraphs([*lines, *chances.spent_from(table, character)], [stakes]),
        rows=[*stats, *traits, *in_rows(ways, 3), [turn_to("market", "◀ Market")]],
    )


@action("haggle", returns_to="market")
async def roll(table: Table, stamp: Stamp, way: str, so_far: _Haggle) -> Report | Card:
    chosen, place = _chosen(table, so_far), markets.market_here(table)
    if stamp != Stamp.of(chances.odds(table, chosen, way), place.name, place.haggle.swing):
        return stamps.as_changed(await choose.card(table, so_far))
    return haggling.roll(table, roster.controlled(table, chosen.who), chosen.check(table, way))
