"""Opposed checks: both efforts are chosen unseen, then rolled and revealed together."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_reason
from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, record_and_report, sentences
from bot.game.core.report import Button, Pings, RefusalWithButtons, Report
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.fights import acting, lineup
from bot.game.fights.exchanges import unasked_effort
from bot.game.requests import routes
from bot.game.requests.documents import MAX_OPPOSED, OpposedCheck
from bot.game.requests.opposed_rolls import referees, resolve, tell_asker
from bot.game.waits import reminding, stand_ins, waiting
from bot.game.waits.waiting import Aftermath, Wait, WaitKind
from bot.rules.rolls import Challenge, Check
from bot.rules.ruleset import Move, Situation


@dataclass(frozen=True, kw_only=True)
class Opposing:
    skill: str
    effort: int | None = None
    against: str
    their_skill: str | None = None
    trait: str | None = None
    reason: str | None = None
    character: str | None = None
    deadline: str | None = None
    stat: str | None = None
    their_stat: str | None = None


async def challenge(table: Table, order: Opposing) -> Report:
    table.require_move(Move.OPPOSE, "check")
    challenger = roster.controlled(table, order.character)
    defender = roster.named(table, order.against)
    if challenger.id == defender.id:
        raise Refusal(f"{challenger.name} cannot oppose themselves. Name someone else.")
    if len(table.all(OpposedCheck)) >= MAX_OPPOSED:
        raise Refusal(
            f"{MAX_OPPOSED} opposed checks are open, which is the limit. See /waiting.",
            Remedy.WAITING,
        )
    if order.deadline is not None:
        table.require_gm("set a deadline")
    game, sheet = table.ruleset, challenger.sheet
    own = _unopposed(table, challenger, order.skill, order.stat)
    check_odds = game.check_odds(sheet, Check(challenge=own, traits=order.trait or ""))
    their_stat = order.their_stat or (None if order.their_skill else own.stat)
    theirs = _unopposed(table, defender, order.their_skill or check_odds.skill, their_stat)
    game.require_effort(effort := game.usual_effort if order.effort is None else order.effort)
    resources.require_able(table, challenger)
    sheet.spend_effort(effort, table.sealed_effort(challenger))  # refuses if they cannot pay
    if why := _helpless(table, defender):
        raise Refusal(f"{defender.name} {why} and cannot resist. No roll is needed.")
    table.require_posting()
    span = waiting.span_for(table, order.deadline)
    # Nobody waits for a GM to defend an NPC against a fighter's action, or if it costs nothing.
    is_action = _is_an_action(table, challenger, defender)
    at_once = defender.npc and (is_action or not game.efforts)
    waited_for = waiting.worth_waiting_for(table, defender)
    deadline = (
        None if at_once else waiting.set_timer(table, OpposedCheck, span if waited_for else 0)
    )
    opposed = OpposedCheck(
        number=table.next_number,
        challenger=challenger.id,
        defender=defender.id,
        skill=check_odds.skill,
        their_skill=theirs.skill,
        stat=own.stat,
        their_stat=theirs.stat,
        conditions=(challenger.sheet.conditions, defender.sheet.conditions),
        traits=", ".join(check_odds.trait_names),
        effort=effort,
        reason=clean_reason(order.reason),
        asked_by=table.caller.user,
        for_player=not challenger.npc and not roster.owns(table, challenger),
        since=table.now,
        deadline=deadline if waited_for else None,
    )
    table.save(opposed)
    table.save_sheet(challenger, sheet)
    if is_action:
        acting.spend_turn(table, challenger)
    reason = opposed.reason and f"“{opposed.reason}”"
    text = sentences(headline(table, opposed), reason, opened_for(table, opposed))
    acted = roster.taking_part(challenger)
    entry = table.record(EntryKind.OPPOSE, text, about=[challenger, defender], acted=acted)
    if at_once:
        result = resolve(table, opposed, unasked_effort(table, defender))
        return result.replace(private=True, public_copy=result) if challenger.npc else result
    chooser = referees(table, opposed) if defender.npc else owners(defender)
    calls = [waiting.call_to([defender], _call(table, challenger))] if waited_for else []
    pings = chooser if waited_for else Pings()
    if opposed.for_player:
        calls.append(f"{table.caller.name} opened this check for {challenger.name}")
    return Report(
        title=f"Effort {effort} is sealed" if effort else f"Waiting for {defender.name}",
        lines=[
            f"It is held until {defender.name} answers. Nobody else can see it."
            if effort
            else "Both sides roll when they answer."
        ],
        number=entry,
        pings=pings,
        call=". ".join(calls),
        private=True,
        opens_live_card=True,
    )


def _is_an_action(table: Table, challenger: Character, defender: Character) -> bool:
    """Whether it is made on the challenger's turn, against someone in the same fight."""
    fight = lineup.fight_of(table, challenger)
    if fight is None or lineup.fight_of(table, defender) != fight:
        return False
    return lineup.may_act(*lineup.place_of(table, challenger))


def _unopposed(table: Table, character: Character, skill: str, stat: str | None) -> Challenge:
    """One side's part: a skill, with no difficulty of its own."""
    return table.ruleset.challenge(skill, None, stat, character.sheet.levels())


def _call(table: Table, challenger: Character) -> str:
    return f"{'choose your effort' if table.ruleset.efforts else 'roll'} against {challenger.name}"


def opened_for(table: Table, opposed: OpposedCheck) -> str:
    """Names the GM who chose the effort of a player's character, if one did."""
    challenger = table.character(opposed.challenger)
    if not opposed.for_player:
        return ""
    mine = opposed.asked_by == table.caller.user
    gm = table.caller.name if mine else table.name_of(opposed.asked_by)
    return f"Opened for {challenger.name} by {gm}, as GM."


def headline(table: Table, opposed: OpposedCheck) -> str:
    challenger, defender = table.character(opposed.challenger), table.character(opposed.defender)
    return f"{challenger.name}'s {opposed.skill} against {defender.name}'s {opposed.their_skill}"


async def open_opposed(table: Table, entry: int) -> OpposedCheck:
    opposed = await table.fetch(OpposedCheck, entry)
    if opposed is None:
        raise Refusal(f"Opposed check #{entry} was undone, so there is nothing to answer.")
    if opposed.result:
        rolled = f"Opposed check #{entry} has been rolled already: #{opposed.result.entry}."
        row = await table.journal.get(opposed.result.entry)
        raise Refusal(f"{rolled}\n{table.reader.reading(row) if row else ''}".strip())
    if opposed.withdrawn:
        raise Refusal(f"Opposed check #{entry} was withdrawn, and nothing was spent.")
    return opposed


async def defending(table: Table, entry: int) -> tuple[OpposedCheck, Character]:
    opposed = await open_opposed(table, entry)
    defender = table.character(opposed.defender)
    if defender.npc:
        table.require_gm(f"answer for {defender.name}")
    elif not roster.owns(table, defender):
        raise Refusal(
            f"Only {defender.name}'s player can choose that effort. A GM can press Roll for them."
        )
    return opposed, defender


def unfit(table: Table, opposed: OpposedCheck) -> str:
    """Why the roll cannot be made just now.

    Having no Effort does not stop it: that side rolls with 0.
    """
    for character in map(table.character, (opposed.challenger, opposed.defender)):
        if _has_fallen(table, character):
            return f"{character.name} is in no state to roll."
    return ""


def _has_fallen(table: Table, character: Character) -> bool:
    return character.retired or bool(_helpless(table, character))


def _helpless(table: Table, character: Character) -> str:
    return table.ruleset.readiness(character.sheet, Situation()).helpless


def _require_both_fit(table: Table, opposed: OpposedCheck) -> None:
    if why := unfit(table, opposed):
        advice = "No roll is made until that changes. The challenger or a GM can withdraw."
        raise RefusalWithButtons(f"{why} {advice}", closing_offers(opposed.number)[1])


async def answer(table: Table, entry: int, effort: int, traits: str = "") -> Report:
    opposed, defender = await defending(table, entry)
    _require_both_fit(table, opposed)
    if defender.sheet.free_effort(table.sealed_effort(defender)):
        table.ruleset.require_effort(effort)
    else:
        effort = 0
    home = await waiting.closed_home_of(table, entry)
    return await _told(table, opposed, resolve(table, opposed, effort, traits, channel=home))


async def _told(table: Table, opposed: OpposedCheck, result: Report) -> Report:
    await tell_asker(table, opposed)
    return await waiting.on_its_card(table, opposed.number, result)


@button("oppose-force")
async def force(table: Table, entry: int) -> Report:
    table.require_gm("roll for other people's characters")
    opposed = await open_opposed(table, entry)
    _require_both_fit(table, opposed)
    effort = stand_ins.effort_for(table, table.character(opposed.defender))
    home = await waiting.closed_home_of(table, entry)
    report = resolve(table, opposed, effort, forced="Rolled by the GM.", channel=home)
    return await _told(table, opposed, report)


@button("oppose-withdraw")
async def withdraw(table: Table, entry: int) -> Report:
    opposed = await open_opposed(table, entry)
    challenger = table.character(opposed.challenger)
    if not roster.owns(table, challenger):
        table.require_gm("cancel someone else's opposed check")
    # The sheet is written too, so that this cannot be undone once the freed Effort is spent.
    table.save(opposed.replace(withdrawn=True), challenger)
    note, title = "Nothing was spent.", f"Opposed check #{entry} withdrawn"
    home = await waiting.closed_home_of(table, entry)
    report = record_and_report(
        table, EntryKind.OPPOSE, title, about=[challenger], secret=False, channel=home
    )
    return await waiting.on_its_card(table, entry, report.replace(lines=[note], tone=Tone.MIXED))


async def wait_for(table: Table, entry: int) -> Wait | None:
    opposed = table.find(OpposedCheck, entry)
    if opposed is None or opposed.shelved:
        return None
    force, withdrawal = closing_offers(entry, f" (#{entry})")
    label = f"Oppose {table.character(opposed.challenger).name}"
    reply = routes.oppose_view.to(entry).button(label, "main", wait=entry)
    stalled = unfit(table, opposed)
    return Wait(
        gm_offers=[withdrawal] if stalled else [force, withdrawal],
        asker_offers=[withdrawal],
        number=entry,
        what=f"Answer {headline(table, opposed)}",
        call=_call(table, table.character(opposed.challenger)),
        owing=[table.character(opposed.defender)],
        since=opposed.since,
        deadline=waiting.deadline_of(table, entry, opposed.deadline),
        asked_by=opposed.asked_by,
        offers=[] if stalled else [reply],
        stalled=stalled,
    )


async def waits(table: Table) -> list[Wait]:
    return [wait for c in table.all(OpposedCheck) if (wait := await wait_for(table, c.number))]


async def _reconsider(table: Table, characters: Collection[int]) -> None:
    """Redraw these characters' opposed checks, and tell a GM of each that one has stalled."""
    for opposed in table.all(OpposedCheck):
        sides = [table.character(c) for c in (opposed.challenger, opposed.defender)]
        if changed := [side for side in sides if side.id in characters]:
            table.live_cards.add(opposed.number)
            if any(_has_fallen(table, side) for side in changed):
                report = _needs_a_gm(table, opposed, unfit(table, opposed))
                report = report.replace(offers=closing_offers(opposed.number)[1:])
                home = await waiting.home_of(table, opposed.number)
                await reminding.remind(table, home, opposed.number, report)


async def expire(table: Table, wait: Wait, channel: int) -> None:
    opposed, (defender,) = await open_opposed(table, wait.number), wait.owing
    stalled = unfit(table, opposed)
    is_free = waiting.cannot_act(defender) or not table.ruleset.efforts  # it then costs nothing
    is_free &= not stand_ins.refuses_rolls(table, defender)
    if (stand_ins.is_rolled_for(table, defender) or is_free) and not stalled:
        await _roll_for(table, wait, defender, stand_ins.ROLLED)
        return
    state = "is away" if roster.is_away(table, defender) else "has not answered"
    why = stalled or f"{defender.name} {state}, and I may not roll for them."
    offers = wait.gm_offers if stalled else [*wait.offers, *closing_offers(wait.number)]
    report = _needs_a_gm(table, opposed, why).replace(offers=offers)
    await reminding.remind(table, channel, wait.number, report)


async def _roll_for(table: Table, wait: Wait, defender: Character, why: str) -> None:
    opposed, home = (
        await open_opposed(table, wait.number),
        await waiting.home_of(table, wait.number),
    )
    effort = stand_ins.effort_for(table, defender)
    resolve(table, opposed, effort, forced=why, automatic=True, channel=home)
    await tell_asker(table, opposed)


def _needs_a_gm(table: Table, opposed: OpposedCheck, why: str) -> Report:
    return Report(
        title=f"Opposed check #{opposed.number} needs a GM",
        lines=[why],
        tone=Tone.MIXED,
        number=opposed.number,
        pings=referees(table, opposed),
    )


def closing_offers(entry: int, suffix: str = "") -> list[Button]:
    return [
        force.to(entry).button(f"Roll for them{suffix}", wait=entry),
        withdraw.to(entry).button(f"Withdraw{suffix}", "danger", wait=entry),
    ]


def sealed_efforts(table: Table, character: Character) -> list[int]:
    return [each.effort for each in table.all(OpposedCheck) if each.challenger == character.id]


async def settle_waits(table: Table, aftermath: Aftermath) -> None:
    if aftermath.changed:
        await _reconsider(table, aftermath.changed)


WAIT_KIND = WaitKind(OpposedCheck, wait_for, waits, expire, stand_in=_roll_for, call_off=withdraw)
