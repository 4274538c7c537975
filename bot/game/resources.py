"""Rest, rewards, damage and other changes to a sheet's numbers."""

from bot.game import clock, roster
from bot.game.report import Report
from bot.game.table import Table, sheet_as
from bot.game.telling import owners, tell
from bot.rules.adjust import adjust as turn_dial
from bot.rules.adventurer.sheet import AdventurerSheet
from bot.rules.adventurer.stats import stat_named
from bot.rules.bad_apple import days
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.state import WAKING_HOURS
from bot.rules.display import Tone, counted
from bot.rules.errors import Refusal
from bot.rules.text import clean_reason

MAX_REWARDS = 520


async def rest(
    table: Table, kind: days.Rest, hours: int | None = None, query: str | None = None
) -> Report:
    table.require_game(BadAppleSheet, "recover")
    if kind == "treatment":
        table.require_gm("record treatment")
    character = roster.controlled(table, query)
    if kind != "treatment":
        clock.require_downtime(table, character, "rest")
    before, hours = sheet_as(character, BadAppleSheet), 1 if hours is None else hours
    sheet = days.rest(before, kind, hours)
    by_the_hour = kind in days.EFFORT_PER_HOUR
    titles = {"sleep": "A night's sleep", "treatment": "Treatment"}
    report = tell(
        table,
        "rest",
        titles.get(kind) or f"{counted(hours, 'hour')} of {kind}",
        days.differences(before, sheet) or f"{'Effort' if by_the_hour else 'Health'} was full",
        about=[table.play(character, sheet)],
        tone=Tone.FAIR,
        notes=[sheet.incapacity()],
        gauges=True,
        acted=() if kind == "treatment" else (character.id,),
    )
    left = WAKING_HOURS - sheet.hours_used
    hint = f"{counted(left, 'waking hour') if left else 'No waking hours'} left today."
    report = report.replace(hints=[hint] if by_the_hour else [])
    return report.replace(pings=owners(character)) if report.by else report


async def reward(table: Table, who: str, kind: days.Reward, count: int = 1) -> Report:
    table.require_game(BadAppleSheet, "recover")
    table.require_gm("hand out rewards")
    if not 1 <= count <= MAX_REWARDS:
        raise Refusal(f"The count is 1 to {MAX_REWARDS}.")
    characters, lines = roster.several(table, who), []
    for character in characters:
        before = sheet_as(character, BadAppleSheet)
        table.play(character, after := days.reward(before, kind, count))
        if not character.npc or all(each.npc for each in characters):
            change = days.differences(before, after) or "no Fatigue to lose"
            lines.append(f"{character.name}: {change}")
    title = days.REWARDS[kind][0] + (f" × {count}" if count > 1 else "")
    return tell(table, "reward", title, *lines, about=characters, named=False, tone=Tone.GOOD)


async def adjust(
    table: Table, stat: str, amount: int, query: str | None = None, reason: str | None = None
) -> Report:
    character, reason = roster.controlled(table, query), clean_reason(reason)
    if table.is_gm:
        table.require_gm("correct a sheet")
    change = turn_dial(character.sheet, stat, amount, may_improve=table.is_gm)
    held = table.held(character)
    if not table.is_gm and change.sheet.free_effort(0) < min(held, character.sheet.free_effort(0)):
        raise Refusal("Some of that Effort is sealed in an opposed check. Wait for the reveal.")
    is_pool = change.sheet.gauges() != character.sheet.gauges()
    left_over = change.after - change.before - amount
    spill = f"{left_over} left over, to come off another stat." if is_pool and left_over > 0 else ""
    worse = (amount > 0) == character.sheet.dials()[change.stat].more_is_worse
    report = tell(
        table,
        "adjust",
        str(change),
        reason and f"“{reason}”",
        about=[table.play(character, change.sheet)],
        tone=Tone.BAD if worse else Tone.GOOD,
        notes=[change.sheet.incapacity() or spill],
        acted=(character.id,) if roster.owns(table, character) and not table.is_gm else (),
        gauges=is_pool,
    )
    return report.replace(pings=owners(character)) if report.by else report


async def age(table: Table, stat: str, amount: int, query: str) -> Report:
    table.require_game(AdventurerSheet, "recover")
    table.require_gm("record ageing")
    character, name = roster.named(table, query), stat_named(stat)
    if not amount:
        raise Refusal("Give the number of points that ageing takes, such as 1.")
    before = sheet_as(character, AdventurerSheet)
    sheet = before.aged(name, abs(amount))
    report = tell(
        table,
        "adjust",
        f"Ageing: {name} {before.stats[name].full} → {sheet.stats[name].full}",
        about=[table.play(character, sheet)],
        tone=Tone.MIXED,
        notes=[f"{name} can never be raised again.", sheet.incapacity()],
    )
    return report.replace(pings=owners(character))
