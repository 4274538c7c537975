"""Cards for an attack on a minifig, and for choosing what blocks it."""

from bot.common.display import counted
from bot.game.bricks import hits
from bot.game.bricks.documents import PendingHits
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table, sheet_as
from bot.game.waits import waiting
from bot.rules.bricks.sheet import BricksSheet
from bot.ui import markdown as md
from bot.ui.card import Card, in_rows


async def blow_card(table: Table, blow: PendingHits) -> Card:
    """The live card, which shows nothing of what an NPC still has, and no secret gear."""
    victim = table.find(Character, blow.character)
    if victim is None:
        return Card(body="That figure is no longer in this campaign.", footer=f"#{blow.number}")
    channel = await waiting.home_of(table, blow.number)
    sheet = hits.known_sheet(table, victim, channel)
    outcome = [] if blow.veiled else list(map(md.esc, blow.events))
    if blow.left:
        chooser = f"A GM chooses for {victim.name}" if victim.npc else f"{victim.name}, choose"
        outcome.append(md.bold(f"{counted(blow.left, 'hit')} to block. {chooser}."))
        if deadline := waiting.deadline_of(table, blow.number, blow.deadline):
            outcome.append(f"With no answer, the default order applies {md.when(deadline)}.")
    elif blow.hits and not victim.npc and not sheet.state:
        outcome.append(md.esc(f"{victim.name}: {sheet.fighting_text(table.house_rules)}"))
    blocks = ("\n".join(map(md.esc, hits.working(table, blow))), "\n".join(outcome))
    return Card(
        title=md.esc(hits.headline(table, blow)),
        body="\n\n".join(filter(None, blocks)),
        tone=hits.tone_of(blow, sheet),
        picture=sheet.picture() if blow.hits and not victim.npc else None,
        footer=f"#{blow.number}",
        rows=in_rows(hits.public_offers(table, blow, channel)),
    )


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
        picture=sheet.picture(),
        footer=f"#{blow.number}",
        rows=in_rows(hits.choices(table, blow)),
        private=True,
    )
