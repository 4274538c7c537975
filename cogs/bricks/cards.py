"""Cards for an attack on a minifig, and for choosing what blocks it."""

from dataclasses import replace

from bot.common.display import counted
from bot.game.bricks import hits
from bot.game.bricks.documents import PendingHits
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.table import Table, sheet_as
from bot.game.fights import results
from bot.rules.bricks.sheet import BricksSheet
from bot.ui import markdown as md
from bot.ui.card import Card, in_rows
from bot.ui.report_card import report_card
from cogs.fights import result_cards


async def blow_card(table: Table, blow: PendingHits) -> Card | None:
    """The live card, which shows nothing of what an NPC still has, and no secret gear."""
    victim, entry = table.find(Character, blow.character), await table.opening(blow.number)
    if entry is None:
        return None
    card = await result_cards.own_card(table, entry)
    if victim is None or len(await results.on_card(table, entry)) > 1:
        return card
    sheet, is_shown = hits.known_sheet(table, victim, entry.channel), blow.hits and not victim.npc
    is_fit = is_shown and not (blow.left or sheet.state)
    strength = md.small(f"{victim.name}: {sheet.fighting_text(table.house_rules)}")
    return replace(
        card,
        body=f"{card.body}\n{strength}".strip() if is_fit else card.body,
        tone=hits.tone_of(blow, sheet),
        picture=sheet.picture(victim.name) if is_shown else None,
    )


def figure_card(table: Table, report: Report) -> Card:
    """Of a change to one figure, with a picture of how it now looks."""
    figure = next(each for each in table.all(Character) if each.name == report.who)
    return replace(report_card(report), picture=figure.sheet.picture(figure.name))


def choosing_card(table: Table, blow: PendingHits) -> Card:
    """The same choice in private, for /waiting, a nudge or an NPC's GM."""
    victim = table.character(blow.character)
    sheet = sheet_as(victim, BricksSheet)
    order = ", ".join(piece.name for piece in hits.damage_of(table, blow).choices)
    lines = [sheet.fighting_text(table.house_rules), order and f"Default order: {order}"]
    return Card(
        author=victim.name,
        title=f"{counted(blow.left, 'hit')} to block" if blow.left else "No hits left to block",
        body=md.esc("\n".join(filter(None, lines if blow.left else lines[:1]))),
        picture=sheet.picture(victim.name),
        footer=f"#{blow.number}",
        rows=in_rows(hits.choices(table, blow)),
        private=True,
    )
