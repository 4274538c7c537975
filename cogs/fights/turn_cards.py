"""The live card of an order of turns."""

from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.fights import lineup, results, turns
from bot.game.fights.documents import Turns
from bot.ui import markdown as md
from bot.ui.card import Card, paragraphs
from bot.ui.live_cards import live_card
from cogs.waits.cards import due_line


def tracker(table: Table, order: Turns) -> list[str]:
    marks = dict.fromkeys(order.done, "✅") | {c.id: "▶️" for c in turns.up(table, order)}
    names = {each: md.esc(md.short_name(table.character(each).name, 40)) for each in order.order}
    return [
        f"⏭️ {name} (skipped)" if each in order.skipped else f"{marks.get(each, '⏳')} {name}"
        for each, name in names.items()
    ]


@live_card(EntryKind.TURN)
async def draw(table: Table, number: int) -> Card | None:
    """One that is no longer current shrinks to a line."""
    entry, order = await table.journal.get(number), table.find(Turns)
    if entry is None:
        return None
    if order is None or order.called_by != number:
        return Card(body=md.small(md.clip(entry.text, 600)), footer=f"#{number}")
    since = [line for each in await results.on_card(table, entry) for line in each.lines]
    news = since[-1] if since else results.brief_of(entry).working
    return Card(
        title=md.esc(turns.title_of(table, order)),
        body=paragraphs(
            [
                md.esc(news),
                *tracker(table, order),
                due_line(table, lineup.turn_deadline(table, order)),
            ]
        ),
        footer=f"#{number}",
        rows=[[*turns.offers(order), turns.skip.to(number).button("GM: skip", wait=number)]],
    )
