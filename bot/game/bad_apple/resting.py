"""Bad Apple's rest and rewards."""

from collections.abc import Sequence

from bot.common.display import Tone, counted
from bot.common.errors import Refusal
from bot.common.text import pick
from bot.game.characters import resources
from bot.game.characters.resources import recovery
from bot.game.core import roster
from bot.game.core.documents.characters import Character, handle_of
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report, TooLate
from bot.game.core.table import Table, sheet_as
from bot.rules.bad_apple import days
from bot.rules.bad_apple.recovery import HOURLY
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.state import WAKING_HOURS

MAX_REWARDS = 520
_TITLES = {"sleep": "A night's sleep", "treatment": "Treatment"}


async def recover(table: Table, character_id: int, kind: str, hours: int) -> Report:
    """For the buttons of `recovery`. The day may have fewer hours left than when they were made."""
    table.require_game(BadAppleSheet, "recover")
    character = roster.controlled(table, handle_of(character_id))
    if kind == "sleep":
        return await rest(table, "sleep", None, character.handle)
    chosen = pick(kind, {each: each for each in HOURLY}, "kind of rest")
    sheet = sheet_as(character, BadAppleSheet)
    if sheet.effort == sheet.max_effort:
        raise TooLate(f"{character.name}'s Effort is already full, so no hours were used.")
    left = WAKING_HOURS - sheet.hours_used
    return await rest(table, chosen, min(hours, left) if left else hours, character.handle)


async def rest(
    table: Table, kind: days.Rest, hours: int | None = None, query: str | None = None
) -> Report:
    table.require_game(BadAppleSheet, "recover")
    if kind == "treatment":
        table.require_gm("record treatment")
    named = roster.several(table, query) if query and query.strip() else []
    if len(named) > 1:
        return _rest_together(table, named, kind, hours)
    character = roster.controlled(table, named[0].handle if named else None)
    if kind != "treatment":
        resources.require_downtime(table, character, "rest")
    before, asked = sheet_as(character, BadAppleSheet), 1 if hours is None else hours
    sheet = days.rest(before, kind, asked)
    character, taken = table.save_sheet(character, sheet), sheet.hours_used - before.hours_used
    remedy = recovery(table, character)
    report = record_and_report(
        table,
        EntryKind.REST,
        _TITLES.get(kind) or f"{counted(taken, 'hour')} of {kind}",
        days.differences(before, sheet),
        about=[character],
        tone=Tone.FAIR,
        notes=[remedy.line],
        gauges=True,
        acted=() if kind == "treatment" else (character.id,),
    )
    hints = _hours_hints(sheet, asked - taken) if kind in HOURLY else []
    return report.replace(hints=hints, offers=remedy.offers)


def _rest_together(
    table: Table, characters: Sequence[Character], kind: days.Rest, hours: int | None
) -> Report:
    """Whoever it would not help is passed over, and nobody rests past the end of their day."""
    rested, lines, asked = [], [], 1 if hours is None else hours
    for character in characters:
        roster.require_control(table, character)
        if kind != "treatment" and not table.is_gm:
            resources.require_downtime(table, character, "rest")
        before = sheet_as(character, BadAppleSheet)
        try:
            after = days.rest(before, kind, min(asked, WAKING_HOURS - before.hours_used) or asked)
        except Refusal:
            continue
        rested.append(table.save_sheet(character, after))
        if not character.npc or all(each.npc for each in characters):
            lines.append(f"{character.name}: {days.differences(before, after)}")
    if not rested:
        raise Refusal(f"That would restore nothing today for {roster.names(characters)}.")
    title = _TITLES.get(kind) or f"Up to {counted(asked, 'hour')} of {kind}"
    passed = [c for c in characters if not c.npc and c.id not in {each.id for each in rested}]
    return record_and_report(
        table,
        EntryKind.REST,
        title,
        *lines,
        about=rested,
        named=False,
        tone=Tone.FAIR,
        notes=[f"It does nothing today for {roster.names(passed)}."] if passed else [],
    )


def _hours_hints(sheet: BadAppleSheet, spared: int) -> list[str]:
    left = WAKING_HOURS - sheet.hours_used
    early = f"That filled the pool, so the rest ended {counted(spared, 'hour')} early."
    today = f"{counted(left, 'waking hour') if left else 'No waking hours'} left today."
    return [early, today] if spared else [today]


async def reward(table: Table, who: str, kind: days.Reward, count: int = 1) -> Report:
    table.require_game(BadAppleSheet, "recover")
    table.require_gm("hand out rewards")
    if not 1 <= count <= MAX_REWARDS:
        raise Refusal(f"The count is 1 to {MAX_REWARDS}.")
    characters, lines = roster.several(table, who), []
    for character in characters:
        before = sheet_as(character, BadAppleSheet)
        table.save_sheet(character, after := days.reward(before, kind, count))
        if not character.npc or all(each.npc for each in characters):
            change = days.differences(before, after) or "no Fatigue to lose"
            lines.append(f"{character.name}: {change}")
    title = days.REWARDS[kind][0] + (f" × {count}" if count > 1 else "")
    report = record_and_report(
        table, EntryKind.REWARD, title, *lines, about=characters, named=False, tone=Tone.GOOD
    )
    return report.replace(bookkeeping=True)
