"""The screen on which the party's one try at haggling is made."""

from dataclasses import replace

from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.prep import haggling, markets
from bot.ui import markdown as md
from bot.ui import panel, stamps
from bot.ui.card import Card, in_rows
from bot.ui.panel import Answers, action, paragraphs, screen
from cogs.prep.pages import to_front, turn_to
from cogs.rolls import chances
from cogs.rolls.chances import Choices


class _Haggle(Choices):
    """The market names the skill and the difficulty, so the key leaves them out."""

    def key(self, **changes: str) -> str:
        return super().key(**changes, diff="", skill="")


def _chosen(table: Table, key: str) -> Choices:
    chosen = _Haggle.of(key)
    skill, difficulty = haggling.asked_of(table, roster.controlled(table, chosen.who))
    return replace(chosen, skill=skill, diff=difficulty)


@action("market-haggle")
async def start(table: Table, key: str, answers: Answers) -> Card:
    return await panel.draw(table, f"{choose.name}:{key}")


@screen("haggle")
async def choose(table: Table, key: str) -> Card:
    chosen, place = _chosen(table, key), markets.market_here(table)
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


@action("haggle", opens=to_front, look="market")
async def roll(table: Table, key: str, answers: Answers) -> Report | Card:
    pressed = stamps.read(key)
    way, _, rest = pressed.key.partition(":")
    chosen, place = _chosen(table, rest), markets.market_here(table)
    if not pressed.showed(chances.odds(table, chosen, way), place.name, place.haggle.swing):
        return await stamps.afresh(table, choose, rest)
    return haggling.roll(table, roster.controlled(table, chosen.who), chosen.check(table, way))
