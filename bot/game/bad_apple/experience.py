"""Bad Apple's XP: awards, practice and advancing."""

from collections.abc import Sequence
from typing import Literal

from bot.common.display import Tone, counted, listed, number
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_reason
from bot.game.characters import resources
from bot.game.core import roster, veiling
from bot.game.core import routes as shared_routes
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import TrialMark
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Button, Line, Mark, RefusalWithButtons, Report, TooLate, small
from bot.game.core.routing import button
from bot.game.core.table import Table, sheet_as
from bot.rules import chapters
from bot.rules.bad_apple import days
from bot.rules.bad_apple import experience as rules
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import Skill, skill_named, total_cost
from bot.rules.bad_apple.state import PRACTICE_HOURS, WAKING_HOURS

AwardKind = Literal["study", "trial"]


async def award(
    table: Table,
    who: str,
    skill: str,
    xp: int,
    kind: AwardKind,
    reason: str | None = None,
    post: str | None = None,
) -> Report:
    table.require_game(BadAppleSheet, "bonus")
    table.require_gm("award XP")
    characters = roster.several(table, who)
    if post and kind == "trial":
        entry = await table.journal.shown_in(int(post.rpartition("/")[2]))
        if entry and entry.kind == EntryKind.CHECK:
            await mark_as_trial(table, entry.number, characters[0])
    return grant(
        table,
        characters,
        skill_named(skill, table.ruleset.fixed_skills),
        xp,
        kind,
        clean_reason(reason),
        post,
    )


async def mark_as_trial(table: Table, check: int, character: Character) -> None:
    """Mark a check as used for a trial. The mark is journalled with the claim or award to come."""
    if mark := await table.fetch(TrialMark, f"{check}.{character.id}"):
        raise TooLate(f"#{check} has been claimed already, in #{mark.claim}. A check is one trial.")
    table.save(TrialMark(check=check, character=character.id, claim=table.next_number))


def grant(
    table: Table,
    characters: Sequence[Character],
    skill: Skill,
    xp: int,
    kind: AwardKind,
    reason: str,
    post: str | None = None,
) -> Report:
    paid = [
        table.save_sheet(c, rules.award(sheet_as(c, BadAppleSheet), skill, xp)) for c in characters
    ]
    shown = [c for c in paid if not c.npc] or paid
    playing = (c for c in shown if not c.retired)  # a claim can be granted after a retirement
    ready = [c for c in playing if rules.can_advance(sheet_as(c, BadAppleSheet), skill)]
    told = [c for c in ready if _may_say(table, c)]
    report = record_and_report(
        table,
        kind,
        f"+{xp} {skill} XP for {'study' if kind == 'study' else 'a trial'}",
        f"To {roster.names(paid)}" if len(paid) > 1 else "",
        reason and f"“{reason}”",
        about=paid,
        tone=Tone.GOOD,
        notes=[
            *([("For ", Mark(kind="post", value=post))] if post else []),
            small(_standing(table, paid[0], skill)) if len(paid) == 1 else _ready(told, shown),
        ],
        skill=skill,
        post=post,
    )
    offers = [_advance_offer(c, skill) for c in ready if len(paid) == 1]
    return report.replace(offers=offers)


def _ready(ready: Sequence[Character], among: Sequence[Character]) -> Line:
    who = "Each" if len(ready) == len(among) > 1 else roster.names(ready)
    return small(f"{who} can advance.") if ready else ""


def _may_say(table: Table, character: Character) -> bool:
    return veiling.may_say(table, character, lambda sheet: (sheet.ledger(), sheet.levels()))


def _standing(table: Table, character: Character, skill: Skill) -> str:
    if not _may_say(table, character):
        return ""
    sheet = sheet_as(character, BadAppleSheet)
    held = f"{character.name} has {sheet.xp.get(skill, 0)} {skill} XP."
    return held if character.retired else f"{held} {rules.affordable_note(sheet, skill)}".strip()


def _advance_offer(
    character: Character, skill: Skill, levels: int = 1, borrow: bool = False
) -> Button:
    target = sheet_as(character, BadAppleSheet).level(skill) + levels
    return advance_to.to(character.id, skill, target, borrow, levels).button(
        f"{'Borrow and advance' if borrow else 'Advance'} to {skill} {number(target)}", "good"
    )


async def author_of(table: Table, message: int, user: int | None) -> Character:
    """The character that a post of the bot's is about, or a member's active character."""
    table.require_game(BadAppleSheet, "bonus")
    table.require_gm("award XP")
    if user is not None:
        return roster.named(table, f"<@{user}>")
    entry = await table.journal.shown_in(message)
    about = Facts.of(entry).about if entry else ()
    if not about:
        raise Refusal(
            "That post is no player's or character's. Use /award and name them.", Remedy.AWARD
        )
    return table.character(about[0])


async def skill_shown_in(table: Table, message: int) -> str:
    """The skill of the check that a post shows, if it shows one."""
    entry = await table.journal.shown_in(message)
    return (
        (Facts.of(entry).skill or "").split("/")[0]
        if entry and entry.kind == EntryKind.CHECK
        else ""
    )


async def practise(table: Table, skill: str, hours: int, query: str | None = None) -> Report:
    table.require_game(BadAppleSheet, "advance")
    character, field = (
        roster.controlled(table, query),
        skill_named(skill, table.ruleset.fixed_skills),
    )
    resources.require_downtime(table, character, "practise")
    resources.require_able(table, character)
    sheet = days.practise(
        sheet_as(character, BadAppleSheet), field, hours, table.sealed_effort(character)
    )
    character = table.save_sheet(character, sheet)
    remedy = resources.recovery(table, character)
    report = record_and_report(
        table,
        EntryKind.PRACTICE,
        f"+{hours} {field} XP from practice",
        f"{counted(hours, 'hour')}, for {hours * days.PRACTICE_EFFORT} Effort",
        about=[character],
        tone=Tone.GOOD,
        notes=[_standing(table, character, field), remedy.line],
        gauges=True,
        acted=(character.id,),
    )
    left = min(PRACTICE_HOURS - sheet.hours_practised, WAKING_HOURS - sheet.hours_used)
    hint = f"{counted(left, 'hour') if left else 'No time'} left for practice today."
    needs = ["Practice needs the right equipment, room to work and a clear head."]
    first_today = sheet.hours_practised == hours
    offers = [_advance_offer(character, field)] if rules.can_advance(sheet, field) else []
    return report.replace(
        hints=[*(needs if first_today else []), hint], offers=[*offers, *remedy.offers]
    )


async def advance(
    table: Table, skill: str, levels: int = 1, borrow: bool = False, query: str | None = None
) -> Report:
    table.require_game(BadAppleSheet, "advance")
    character, field = (
        roster.controlled(table, query),
        skill_named(skill, table.ruleset.fixed_skills),
    )
    resources.require_downtime(table, character, "advance")
    before = sheet_as(character, BadAppleSheet)
    try:
        result = rules.advance(before, field, levels, borrow=borrow)
    except rules.NeedsBorrowing as refusal:
        offer = _advance_offer(character, field, levels, borrow=True)
        raise _with_points(refusal, character, field, offer) from None
    except rules.ShortOfXP as refusal:
        raise _with_points(refusal, character, field) from None
    character = table.save_sheet(character, result.sheet)
    report = record_and_report(
        table,
        EntryKind.ADVANCE,
        f"{field} {number(before.level(field))} → {number(result.sheet.level(field))}",
        f"Paid {listed([f'{points} {pile} XP' for pile, points in result.paid.items()])}",
        about=[character],
        tone=Tone.TRIUMPH,
    )
    return report.replace(hints=[p for p in result.sheet.prompts() if p not in before.prompts()])


def _with_points(refusal: Refusal, character: Character, skill: Skill, *offers: Button) -> Refusal:
    """The same refusal, with what skill points would buy where XP falls short."""
    if chapters.can_advance_now(character.sheet):
        offers += (shared_routes.look.to("advance", character.handle).button("Spend skill points"),)
    other = "" if character.npc else chapters.points_would_buy(character.sheet, skill)
    return RefusalWithButtons(f"{refusal}\n{other}".strip(), *offers, remedies=refusal.remedies)


@button("advance", spends="button")
async def advance_to(
    table: Table, character_id: int, skill: str, target: int, borrow: bool, shown: int = 1
) -> Report:
    """Advance from a button. It names the level to reach, so a second press buys nothing."""
    character = table.character(character_id)
    roster.require_control(table, character)
    field = character.sheet.skill_named(skill)
    level = sheet_as(character, BadAppleSheet).level(field)
    if (levels := target - level) < 1:
        raise TooLate(f"{character.name} has reached {skill} {number(target)} already.")
    if levels != shown:
        raise RefusalWithButtons(
            f"{character.name} now has {field} {number(level)}, so {number(target)} would cost"
            f" {total_cost(target) - total_cost(level):,} XP. Nothing was spent.",
            _advance_offer(character, field, levels, borrow),
        )
    return await advance(table, skill, levels, borrow, character.handle)
