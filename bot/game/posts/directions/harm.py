"""Damage and healing, in a game where they are more than a change to one number."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.text import clean_reason
from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.journalling import sentences
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import attacks, care, lineup, results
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
    here = [c for c in living if await lineup.home_for(table, c) == table.caller.channel]
    first, reports = table.next_number, []
    for each in sorted(living, key=lambda each: each not in here):
        card = first if each in here and here[1:] else None
        reports.append(await _deal_to(table, each, change, dice, reason, first, card))
    shared, apart = reports[: max(len(here), 1)], reports[max(len(here), 1) :]
    for report in apart:
        lineup.announce(table, table.caller.channel, report)
    if not shared[1:]:
        return shared[0]
    return _one_card(table, first, shared) if change < 0 else _one_healing(first, shared)


def _one_card(table: Table, first: int, reports: Sequence[Report]) -> Report:
    """It rings those who have a choice to make."""
    _, call = results.call_for(attacks.owed_on(table, first))
    pings = reduce(or_, (each.pings for each in reports))
    return Report(title="", number=first, opens_live_card=True, pings=pings, call=call)


def _one_healing(first: int, reports: Sequence[Report]) -> Report:
    """An NPC outside a fight heals in secret."""
    public = [r for each in reports if (r := each.for_the_channel)]
    named = ([": ".join(filter(None, (each.who, each.title))), *each.lines] for each in public)
    lines = [line for block in named for line in block]
    return (
        Report(title="Healing", lines=lines, tone=Tone.GOOD, number=first) if lines else reports[0]
    )


async def _deal_to(
    table: Table,
    victim: Character,
    change: int,
    dice: str | None,
    reason: str | None,
    first: int,
    card: int | None,
) -> Report:
    roster.require_control(table, victim)
    size, working = resources.rolled_size(table, change, dice)
    note = sentences(clean_reason(reason), working) if reason or working else ""
    record = Circumstance(rolled=bool(dice), part_of=first)
    with parts.keeping_secrets_of([victim]):
        if size < 0:
            return await attacks.style_of(table).inflict(table, victim, -size, note, card, **record)
        return await care.change_damage(table, victim.handle, -size, note, **record)
