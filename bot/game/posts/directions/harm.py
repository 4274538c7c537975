"""Damage and healing, in a game where they are more than a change to one number."""

from bot.common.errors import Refusal
from bot.common.text import clean_reason
from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.journalling import sentences
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import attacks, care, lineup
from bot.game.posts.directions import parts
from bot.rules.arms import MAX_DAMAGE
from bot.rules.combat import Hurt


async def deal(
    table: Table, victims: list[Character], change: int, dice: str | None, reason: str | None
) -> Report:
    """A `change` below 0 is damage. With `dice`, it gives only the sign."""
    if not 0 < abs(change) <= MAX_DAMAGE:
        raise Refusal(f"Damage and healing go from 1 to {MAX_DAMAGE:,}.")
    if not (living := [each for each in victims if not each.dead]):
        raise Refusal(f"{victims[0].name} is dead. A GM's /character restore brings them back.")
    if change > 0:  # of several, those who are unhurt are passed over
        living = [c for c in living if lineup.state_of(table, c) != Hurt.UNHURT] or living
    first = table.next_number
    reports = [await _deal_to(table, each, change, dice, reason, first) for each in living]
    for report in reports[1:]:
        lineup.announce(table, table.caller.channel, report)
    return reports[0]


async def _deal_to(
    table: Table, victim: Character, change: int, dice: str | None, reason: str | None, first: int
) -> Report:
    roster.require_control(table, victim)
    size, working = resources.rolled_size(table, change, dice)
    note = sentences(clean_reason(reason), working) if reason or working else ""
    record = Circumstance(rolled=bool(dice), part_of=first)
    with parts.keeping_secrets_of([victim]):
        if size < 0:
            return await attacks.style_of(table).inflict(table, victim, -size, note, **record)
        return await care.change_damage(table, victim.handle, -size, note, **record)
