"""A GM sends several NPCs at their targets, in one press."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from bot.common.display import Tone, counted
from bot.common.errors import Refusal
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import acting, armoury, lineup, moves, routes
from bot.game.fights.attacks import (
    AttackOptions,
    go_at,
    nearest,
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
    fight, style = lineup.called(table, call), style_of(table)
    ready = roster.several(table, who) if who else acting.require_playable(table, fight)
    if not (attackers := [each for each in ready if each.npc]):
        raise Refusal("No NPC is up. Players make their own attacks.")
    require_room(table, len(attackers))
    for each in attackers:
        moves.fellow(table, fight, each.handle)
        acting.require_turn(table, each)
        armoury.require_known_skill(table, each, attack_options.weapon)
    chosen = (
        [target_for(table, attackers[0], c.handle) for c in roster.several(table, at)] if at else []
    )
    home, reports = await lineup.home_of(table, fight), list[Report]()
    first = table.next_number
    for place, attacker in enumerate(table.character(each.id) for each in attackers[:_MAX_SENT]):
        await asyncio.sleep(0)  # on a board, each takes some searching
        wanted = [table.character(c.id) for c in chosen] or lineup.enemies(table, attacker)
        targets = [c for c in wanted if c.id != attacker.id and not lineup.is_down(table, c)]
        if not targets or attacker.sheet.incapacity() or attacker.id in style.unanswered(table):
            continue
        target = nearest(table, attacker, targets) if fight.board else targets[place % len(targets)]
        table.touch(fight.ref)  # so that one undo takes them all
        within_means = _within_means(table, attacker, attack_options)
        report = go_at(table, attacker, target, within_means, channel=home, part_of=first)
        reports.append(report.public_copy or report)
    if not reports:
        raise Refusal("None of them can attack now.")
    # A later hit may have left an earlier one with nothing to ask.
    unanswered = {number for owed in style.unanswered(table).values() for number in owed}
    asking = [each for each in reports if each.number in unanswered]
    summary = lineup.sent_home(table, home, _summary(table, reports, asking))
    for report in asking:
        lineup.announce(table, home, report)
    return summary


def _within_means(
    table: Table, attacker: Character, attack_options: AttackOptions
) -> AttackOptions:
    free = attacker.sheet.free_effort(table.sealed_effort(attacker))
    return (
        replace(attack_options, effort=min(attack_options.effort, free) or None)
        if attack_options.effort
        else attack_options
    )


def _summary(table: Table, reports: Sequence[Report], asking: Sequence[Report]) -> Report:
    """Of the attacks that need no answer. Each of the others has a card of its own."""
    first, settled = reports[0].number or 0, [r for r in reports if r not in asking]
    undo = routes.undo.to(first).button("GM: undo")
    rest = f"{counted(len(asking), 'attack')} must be answered, below." if asking else ""
    if not settled:
        return Report(title="They are sent", lines=[rest], offers=[undo], private=True)
    offers = (offer for report in settled for offer in report.offers)
    hurt = {int(each.args[0]) for each in offers if each.action == routes.damage.name}
    fixes = [
        routes.damage.to(each).button(f"GM: change {table.character(each).name}'s damage")
        for each in sorted(hurt)[:_MAX_FIXES]
    ]
    blocks = [[f"#{each.number} {each.title}", *each.lines, *each.hints, ""] for each in settled]
    return Report(
        title="The NPCs act",
        lines=[*(line for block in blocks for line in block), rest],
        tone=Tone.MIXED,
        number=settled[0].number,
        offers=[*fixes, undo],
        pings=reduce(or_, (each.pings for each in settled)),
    )
