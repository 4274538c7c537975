"""Making the rolls in an ordinary message, and answering them in a reply to it."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from operator import or_

from bot.common.errors import Refusal
from bot.common.text import exact
from bot.game.core.documents.characters import Character
from bot.game.core.journalling import queue_notice
from bot.game.core.report import Line, Report
from bot.game.core.table import Table
from bot.game.posts import rollers, speech
from bot.game.posts.message import Message
from bot.game.posts.speech import DiceOptions, RollOptions
from bot.game.requests import requests
from bot.game.requests.documents import Request
from bot.game.rolls import checks, saved_rolls
from bot.game.rolls.checks import CheckOptions, TaskOptions
from bot.game.waits import waiting

EDITED = "✏️ Rolled from an edited post."
_MAX_BUTTONS = 25


async def roll(table: Table, message: Message) -> tuple[int, ...]:
    """Make all of them or raise `Refusal`, and return their entries' numbers."""
    if message.mistake:
        raise Refusal(message.mistake)
    table.require_unarchived()
    table.require_posting()
    speech.require_few_rolls(len(message.rolls))
    table.answers_aloud = True
    orders = [(each, speech.with_macro_read(table, each.order)) for each in message.rolls]
    who = [rollers.roller(table, message, written, order) for written, order in orders]
    reports = [
        await speech.covering(table, written.covered, _roll(table, character, order))
        for character, (written, order) in zip(who, orders, strict=True)
    ]
    report = reports[0] if len(reports) == 1 else _together(reports)
    if message.edited_at:
        report = report.replace(hints=[*report.hints, EDITED])
    numbers = tuple(each.number or 0 for each in reports)
    queue_notice(table, table.caller.channel, report, numbers, reply_to=message.id)
    return numbers


async def _roll(table: Table, character: Character | None, order: RollOptions) -> Report:
    if isinstance(order, DiceOptions) or character is None:
        _require_no_bare_skill(table, character, order)
        return await speech.roll(table, character, order)
    try:
        if answer := await _as_answer(table, character, order):
            return answer
        report = await speech.roll(table, character, replace(order, character=None))
    except Refusal:
        if table.sealed_effort(character):
            raise Refusal(
                "The reason might give away the effort that you have sealed. Pick the command from"
                " the menu to read it in private."
            ) from None
        raise
    owed = [
        f"Request #{each.number} still waits for its own roll."
        for each in await _owed_here(table, character)
    ]
    return report.replace(hints=[*report.hints, *owed[:1]])


def _require_no_bare_skill(table: Table, character: Character | None, order: RollOptions) -> None:
    if not (character and isinstance(order, DiceOptions) and table.ruleset.has_checks):
        return
    skills = {skill: skill for skill in character.sheet.levels()}
    if (skill := exact(order.dice, skills)) and not exact(order.dice, saved_rolls.macros_of(table)):
        command = table.ruleset.commands["check"].removeprefix("/")
        raise Refusal(f"To roll {skill}, write {command} {skill.lower()}.")


async def _owed_here(table: Table, character: Character) -> list[Request]:
    numbers = sorted(requests.owed_by(table, [character.id]))
    here = [n for n in numbers if await waiting.home_of(table, n) == table.caller.channel]
    return [await requests.open_request(table, number) for number in here]


async def _as_answer(
    table: Table, character: Character, order: CheckOptions | TaskOptions
) -> Report | None:
    """A check that is just what a GM has asked for answers that request."""
    if not (owed := await _owed_here(table, character)):
        return None
    check = checks.as_check(table, table.character(character.id), order)
    if check.modifier or check.boon:
        return None
    second = checks.to_save(table, character, check).or_skill
    for request in owed:
        asked, typed = request.challenge, check.challenge
        # Matching a hidden difficulty would give it away.
        fits = order.diff is None or (not request.hidden and typed.difficulty == asked.difficulty)
        skills_fit = {typed.skill, second or typed.skill} <= {asked.skill, request.or_skill}
        if fits and skills_fit and typed.stat in (None, asked.stat):
            return await requests.answer(
                table, request.number, check.effort, character.id, check.traits
            )
    return None


def _together(reports: list[Report]) -> Report:
    """One card for several rolls."""
    speakers = {report.who for report in reports}
    lines: list[Line] = []
    for report in reports:
        who = f"{report.who}: " if len(speakers) > 1 else ""
        lines += ["", f"🎲 #{report.number} {who}{report.title}", *report.lines]
    found = [(offer, report.number) for report in reports for offer in report.offers]
    uses = Counter(offer.label for offer, _ in found)
    offers = [
        offer.replace(label=f"{offer.label} (#{number})") if uses[offer.label] > 1 else offer
        for offer, number in found
    ]
    gauges = {gauge.label: gauge for report in reports for gauge in report.gauges}
    report = Report(
        title=f"{len(reports)} rolls",
        lines=lines[1:],
        number=reports[0].number,
        hints=list(dict.fromkeys(hint for report in reports for hint in report.hints)),
        offers=offers[:_MAX_BUTTONS],
        pings=reduce(or_, (report.pings for report in reports)),
        call=next((report.call for report in reports if report.call), ""),
        spoiler=any(report.spoiler for report in reports),
    )
    if len(speakers) > 1:
        return report
    first = reports[0]
    return report.replace(who=first.who, portrait=first.portrait, gauges=list(gauges.values()))
