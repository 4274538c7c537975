"""What a GM does with careers: roll an NPC, and read the players' rolls."""

from bot.common.display import counted
from bot.common.errors import Refusal
from bot.game.adventurer import lives
from bot.game.adventurer.documents import Lives
from bot.game.core.report import Button, Report
from bot.game.core.routing import Named
from bot.game.core.table import Table
from bot.rules.adventurer.careers import outcome
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.card import MAX_OPTIONS, Card, Option, in_rows, paragraphs
from bot.ui.game_panels import GamePanel
from bot.ui.pages import GM, Page, back, page


class AdventurerPanel(GamePanel):
    def preparing(self, table: Table) -> list[Button]:
        return [careers.button("Careers")] if table.ruleset.has_careers else []


@page("careers", on_panel=True)
async def careers(table: Table) -> Card:
    everyone, names = await lives.everyones(table), lives.rules_of(table).careers.by_name
    counts = [
        f"{md.bold(table.name_of(each.user))} has begun {counted(each.begun, 'life', 'lives')}"
        for each in everyone[:MAX_OPTIONS]
    ]
    readable = [option for each in everyone for option in _readable(table, each)]
    return Card(
        title="Careers",
        body=paragraphs(["Press a career for an NPC who has lived it."], counts),
        rows=[
            *in_rows([npc.to(name).button(name) for name in names], 3),
            *rolls.menu("See the rolls of a life", readable),
            [careers.redraw_button(), back(GM)],
        ],
    )


def _readable(table: Table, own: Lives) -> list[Option]:
    """Newest first. One that is still being rolled goes by its player, with a minus sign."""
    name, last = table.name_of(own.user), own.begun - bool(own.life)
    unfinished = [Option(f"{name}'s life {own.begun}", -own.user, "Unfinished")] if own.life else []
    ended = (Option(f"{name}'s life {last - back}", n) for back, n in enumerate(own.ended[::-1]))
    return [*unfinished, *ended]


@action("career-npc")
async def npc(table: Table, career: Named) -> Report:
    return await lives.roll_an_npc(table, career)


@page(lives.ROLLS_PAGE)
async def rolls(table: Table, number: int) -> Page:
    heading, *lines = await _rolls(table, number)
    others = [[careers.button("◀ Careers")]] if table.is_gm and table.ruleset.has_careers else []
    card = Card(title=md.esc(heading.removesuffix(".")), body=md.esc("\n".join(lines)), rows=others)
    return Page(card, str(number), shareable=False)


async def _rolls(table: Table, number: int) -> list[str]:
    if number < 0:
        for own in await lives.everyones(table):
            if own.life and own.user == -number:
                heading = f"{table.name_of(own.user)}'s life {own.begun}, so far"
                return [heading, *outcome.rolls_of(own.life)]
        raise Refusal("That life has since been saved or given up.")
    entry = await table.journal.get(number)
    if not (entry and entry.secret and table.reader.knows_all_of(entry)):
        raise Refusal("Only its player and the GMs can read a life's rolls.")
    return entry.secret.splitlines()
