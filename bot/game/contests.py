"""Opposed checks: both efforts are chosen unseen, then rolled and revealed together."""

from dataclasses import dataclass
from typing import Any

from bot.game import roster, waiting
from bot.game.documents.characters import Character
from bot.game.documents.pending import Contest, Result
from bot.game.report import Offer, Pings, Report
from bot.game.table import Table, sheet_as
from bot.game.telling import owners, post, sentences, tell
from bot.game.waiting import Wait
from bot.rules.bad_apple import checks as rules
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import skill_named
from bot.rules.display import Gauge, Tone, number, signed
from bot.rules.errors import Refusal
from bot.rules.rolls import Roll
from bot.rules.text import clean_reason

MAX_OPEN = 100


@dataclass(frozen=True, kw_only=True)
class Opposing:
    skill: str
    effort: int
    against: str
    their_skill: str | None = None
    trait: str | None = None
    reason: str | None = None
    character: str | None = None
    deadline: str | None = None


async def challenge(table: Table, order: Opposing) -> Report:
    table.require_game(BadAppleSheet, "check")
    challenger, defender = (
        roster.controlled(table, order.character),
        roster.named(table, order.against),
    )
    if challenger.id == defender.id:
        raise Refusal(f"{challenger.name} cannot oppose themselves. Name someone else.")
    if len(table.all(Contest)) >= MAX_OPEN:
        raise Refusal(f"{MAX_OPEN} opposed checks are open, which is the limit. See /waiting.")
    if order.deadline is not None:
        table.require_gm("set a deadline")
    sheet = sheet_as(challenger, BadAppleSheet)
    stance = rules.stance(sheet, skill_named(order.skill), order.trait or "")
    rules.require_effort(order.effort)
    sheet.require_able()
    sheet.spend_effort(order.effort, table.held(challenger))  # only to prove that it is there
    if not sheet_as(defender, BadAppleSheet).health:
        raise Refusal(f"{defender.name} needs a hospital and cannot resist. No roll is needed.")
    table.require_posting()
    away = roster.is_away(table, defender)
    contest = Contest(
        number=table.next_number,
        challenger=challenger.id,
        defender=defender.id,
        skill=stance.skill,
        their_skill=skill_named(order.their_skill or stance.skill),
        traits=", ".join(trait.name for trait in stance.traits),
        effort=order.effort,
        reason=clean_reason(order.reason),
        asked_by=table.caller.user,
        since=table.now,
        deadline=waiting.set_timer(
            table, Contest, 0 if away else waiting.span_for(table, order.deadline)
        ),
    )
    table.save(contest)
    table.play(challenger, sheet)
    text = sentences(headline(table, contest), contest.reason and f"“{contest.reason}”")
    acted = () if challenger.npc else (challenger.id,)
    entry = table.record("oppose", text, about=[challenger, defender], acted=acted)
    return Report(
        title=f"Effort {order.effort} is sealed",
        lines=[f"It is held until {defender.name} answers. Nobody else can see it."],
        number=entry,
        pings=table.gm_pings if defender.npc else Pings() if away else owners(defender),
        private=True,
        opens_board=True,
    )


def headline(table: Table, contest: Contest) -> str:
    challenger, defender = table.character(contest.challenger), table.character(contest.defender)
    return f"{challenger.name}'s {contest.skill} against {defender.name}'s {contest.their_skill}"


async def open_contest(table: Table, entry: int) -> Contest:
    contest = await table.fetch(Contest, entry)
    if contest is None:
        raise Refusal(f"Opposed check #{entry} was undone, so there is nothing to answer.")
    if contest.result:
        raise Refusal(f"Opposed check #{entry} has been rolled already: #{contest.result.entry}.")
    if contest.withdrawn:
        raise Refusal(f"Opposed check #{entry} was withdrawn, and nothing was spent.")
    return contest


async def defending(table: Table, entry: int) -> tuple[Contest, Character]:
    contest = await open_contest(table, entry)
    defender = table.character(contest.defender)
    if defender.npc:
        table.require_gm(f"answer for {defender.name}")
    elif not roster.owns(table, defender):
        raise Refusal(
            f"Only {defender.name}'s player can choose that effort."
            " A GM can press Roll for them, which uses their standing effort."
        )
    return contest, defender


async def answer(table: Table, entry: int, effort: int, traits: str = "") -> Report:
    contest, defender = await defending(table, entry)
    sheet, held = sheet_as(defender, BadAppleSheet), table.held(defender)
    if sheet.free_effort(held):
        rules.require_effort(effort)
    else:
        effort = 0
    return _resolve(table, contest, effort, traits)


async def force(table: Table, entry: int) -> Report:
    table.require_gm("roll for other people's characters")
    contest = await open_contest(table, entry)
    effort = waiting.offered_effort(table, table.character(contest.defender))
    return _resolve(table, contest, effort, forced="Rolled by the GM, with any standing effort.")


def _resolve(
    table: Table, contest: Contest, defence: int, traits: str = "", forced: str = "", **record: Any
) -> Report:
    pair = table.character(contest.challenger), table.character(contest.defender)
    first, second = (sheet_as(character, BadAppleSheet) for character in pair)
    # Since the sealing, a GM may have drained the pool or removed a trait.
    effort, skill = min(contest.effort, first.effort), skill_named(contest.skill)
    kept = [name for name in first.traits_for(skill) if f", {name}, " in f", {contest.traits}, "]
    stances = (
        rules.stance(first, skill, ", ".join(kept)),
        rules.stance(second, skill_named(contest.their_skill), traits),
    )
    paid = first.spend_effort(effort), second.spend_effort(defence, table.held(pair[1]))
    rolls = rules.oppose(stances[0], effort, stances[1], defence, table.dice)
    verdict, margin = rolls[0].verdict, signed(rolls[0].margin or 0)
    result = Result(entry=table.next_number, text=f"{verdict.name} {margin}", tone=verdict.tone)
    table.save(contest.replace(result=result))
    played = [table.play(c, sheet) for c, sheet in zip(pair, paid, strict=True)]
    difference = f"{number(rolls[0].total)} − {number(rolls[1].total)} = {margin}"

    def lines(whole: bool) -> list[str]:
        sides = [_side(c, roll, whole) for c, roll in zip(pair, rolls, strict=True)]
        return [*sides, difference]

    title = f"{verdict.name} for {pair[0].name}"
    entry = table.record(
        "check",
        sentences(title, *lines(False), forced),
        secret=sentences(title, *lines(True), forced),
        about=played,
        acted=() if forced or pair[1].npc else (pair[1].id,),
        dice=tuple((c.id, *roll.dice) for c, roll in zip(pair, rolls, strict=True)),
        skill=f"{contest.skill}/{contest.their_skill}",
        chance=rolls[0].chance,
        **record,
    )
    players = [(c, sheet) for c, sheet in zip(played, paid, strict=True) if not c.npc]
    return Report(
        title=title,
        lines=[
            verdict.meaning,
            *lines(False),
            *(f"{c.name}: {s.incapacity()}" for c, s in players if s.incapacity()),
        ],
        tone=verdict.tone,
        number=entry,
        gauges=[Gauge(f"{c.name}'s Effort", s.effort, s.max_effort) for c, s in players],
        hints=[f"Opposed check #{contest.number}. {forced}".strip()],
        pings=Pings(users=tuple(dict.fromkeys((contest.asked_by, *owners(*pair).users)))),
    )


def _side(character: Character, roll: Roll, whole: bool) -> str:
    return f"{character.name}: {roll.sum(sheet=whole or not character.npc, difficulty=False)}"


async def withdraw(table: Table, entry: int) -> Report:
    contest = await open_contest(table, entry)
    challenger = table.character(contest.challenger)
    if not roster.owns(table, challenger):
        table.require_gm("cancel someone else's opposed check")
    # The sheet is written too, so that this cannot be undone once the freed Effort is spent.
    table.save(contest.replace(withdrawn=True), challenger)
    note, title = "The sealed Effort is free again.", f"Opposed check #{entry} withdrawn"
    return tell(
        table, "oppose", title, notes=[note], about=[challenger], secret=False, tone=Tone.MIXED
    )


async def wait_for(table: Table, entry: int) -> Wait | None:
    contest = table.find(Contest, entry)
    if contest is None or contest.shelved:
        return None
    return Wait(
        gm_offers=closing_offers(entry, f" (#{entry})"),
        number=entry,
        what=f"Answer {headline(table, contest)}",
        owing=[table.character(contest.defender)],
        since=contest.since,
        deadline=contest.deadline,
        asked_by=contest.asked_by,
        offers=[Offer(label=f"Answer #{entry}", action="oppose-view", args=(entry,), style="main")],
    )


async def waits(table: Table) -> list[Wait]:
    return [wait for c in table.all(Contest) if (wait := await wait_for(table, c.number))]


async def expire(table: Table, wait: Wait, channel: int) -> None:
    contest, (defender,) = await open_contest(table, wait.number), wait.owing
    if waiting.has_standing_effort(table, defender) or waiting.cannot_act(defender):
        effort = waiting.offered_effort(table, defender)
        why = "Rolled at the deadline, with any standing effort."
        report = _resolve(table, contest, effort, forced=why, automatic=True, channel=channel)
        post(table, channel, report, [table.next_number - 1])
        return
    state = "is away" if roster.is_away(table, defender) else "has not answered"
    report = Report(
        title=f"Opposed check #{wait.number} needs a GM",
        lines=[f"{defender.name} {state}, and has no standing effort."],
        tone=Tone.MIXED,
        number=wait.number,
        offers=[*wait.offers, *closing_offers(wait.number)],
        pings=table.gm_pings,
    )
    post(table, channel, report)


def closing_offers(entry: int, suffix: str = "") -> list[Offer]:
    return [
        Offer(label=f"Roll for them{suffix}", action="oppose-force", args=(entry,)),
        Offer(label=f"Withdraw{suffix}", action="oppose-withdraw", args=(entry,), style="danger"),
    ]
