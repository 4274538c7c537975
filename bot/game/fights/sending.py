"""A GM sends several NPCs at their targets, in one press."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.common.errors import Refusal
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import (
    acting,
    armoury,
    exchanges,
    lineup,
    moves,
    results,
    routes,
    running_conditions,
)
from bot.game.fights.attacks import (
    AttackOptions,
    go_at,
    require_room,
    style_of,
    target_for,
)

_MAX_FIXES = 4
_MAX_SENT = 24  # at once. With the call that follows, that is all that one undo can take


async def send(
    table: Table, call: int, who: str | None, at: str | None, attack_options: AttackOptions
) -> Report:
    """Each NPC goes at the nearest of the targets or, with no board, at each of them in turn."""
    table.require_gm("send NPCs at their targets")
    table.require_posting()
    fight = lineup.called(table, call)
    ready = roster.several(table, who) if who else acting.require_playable(table, fight)
    if not (attackers := [each for each in ready if each.npc]):
        raise Refusal("No NPC is up. Players make their own attacks.")
    require_room(table, len(attackers))
    for each in attackers:
        lineup.fellow(table, fight, each.handle)
        acting.require_turn(table, each)
        armoury.require_known_skill(table, each, attack_options.weapon)
    chosen = (
        [target_for(table, attackers[0], c.handle) for c in roster.several(table, at)] if at else []
    )
    home, reports = await lineup.home_of(table, fight), list[Report]()
    first = table.next_number
    for place, each in enumerate(attackers[:_MAX_SENT]):
        await asyncio.sleep(0)  # on a board, each takes some searching
        if reports:
            running_conditions.end_with_turns(table, fight, home, part_of=first)
        attacker = table.character(each.id)
        wanted = [table.character(c.id) for c in chosen] or lineup.enemies(table, attacker)
        targets = [c for c in wanted if c.id != attacker.id and not lineup.is_down(table, c)]
        if not targets or attacker.sheet.incapacity() or _must_answer(table, attacker):
            continue
        target = (
            moves.nearest(table, attacker, targets)
            if fight.board
            else targets[place % len(targets)]
        )
        table.touch(fight.ref)  # so that one undo takes them all
        within_means = _within_means(table, attacker, attack_options)
        reports.append(go_at(table, attacker, target, within_means, channel=home, part_of=first))
    if not reports:
        raise Refusal("None of them can attack now.")
    return _receipt(table, first, reports)


def _must_answer(table: Table, attacker: Character) -> bool:
    return any(each.character.id == attacker.id for each in style_of(table).owed(table))


def _within_means(
    table: Table, attacker: Character, attack_options: AttackOptions
) -> AttackOptions:
    free = attacker.sheet.free_effort(table.sealed_effort(attacker))
    return (
        replace(attack_options, effort=min(attack_options.effort, free) or None)
        if attack_options.effort
        else attack_options
    )


def _receipt(table: Table, first: int, reports: Sequence[Report]) -> Report:
    offers = (offer for report in reports for offer in report.offers)
    hurt = {int(each.args[0]) for each in offers if each.action == routes.damage.name}
    fixes = exchanges.corrections(first, *map(table.character, sorted(hurt)[:_MAX_FIXES]))
    return results.in_one_receipt("They attack", reports).replace(offers=fixes)
