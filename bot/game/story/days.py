"""The story clock: days that the GM moves on, days that real time brings, and downtime."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.common.display import Tone, counted, listed, number, signed
from bot.common.errors import Refusal, Remedy
from bot.game.core import presence, roster, veiling
from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.campaign import Calendar
from bot.game.core.documents.characters import Character, Orders
from bot.game.core.documents.scenes import Cast
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.hooks import Hook
from bot.game.core.journalling import queue_notice, record_and_report, record_with_secrets
from bot.game.core.report import Report, small
from bot.game.core.table import Table
from bot.game.fights import lineup, running_conditions
from bot.game.fights.documents import Fight
from bot.game.fights.running_conditions import Effect
from bot.rules import conditions
from bot.rules.sheet import Sheet

MAX_DAYS = 365
FILL_CLOCKS = Hook[Callable[[Table, int], tuple[list[str], list[str]]]]()


@dataclass
class Days:
    """What some days changed."""

    lines: list[str] = field(default_factory=list)
    changed: list[Character] = field(default_factory=list)
    clock_lines: tuple[Sequence[str], Sequence[str]] = (), ()  # for everyone, and for the GMs
    has_daily_changes: bool = False  # made by conditions


def real_date(timezone: str, now: int) -> int:
    return datetime.fromtimestamp(now, ZoneInfo(timezone)).toordinal()


def real_days_owed(table: Table) -> int:
    calendar = table.find(Calendar)
    if not calendar or calendar.real_date is None or table.campaign.archived:
        return 0
    return max(0, real_date(calendar.timezone, table.now) - calendar.real_date)


async def apply_real_days(table: Table, channel: int) -> None:
    calendar, days = table.one(Calendar), real_days_owed(table)
    table.save(calendar.replace(real_date=real_date(calendar.timezone, table.now)))
    passed = await let_pass(table, days, rested=calendar.downtime)
    report = _record_days(table, days, calendar.downtime, passed, final=True, channel=EVERYWHERE)
    has_routines = calendar.downtime and any(orders.routine for orders in table.all(Orders))
    if has_routines or passed.clock_lines[0] or passed.has_daily_changes:
        queue_notice(
            table, channel, report.replace(warning="", bookkeeping=not passed.clock_lines[0])
        )


async def advance(table: Table, days: int = 1, rested: bool = True) -> Report:
    table.require_gm("move the story clock")
    if not 1 <= days <= MAX_DAYS:
        raise Refusal(
            f"Move the clock on by 1 to {MAX_DAYS} days. To go back, use /undo.", Remedy.UNDO
        )
    return _record_days(table, days, rested, await let_pass(table, days, rested=rested))


async def let_pass(table: Table, days: int, *, rested: bool = True) -> Days:
    """Save all that the days change, for the caller to journal."""
    calendar = table.one(Calendar)
    table.save(calendar.replace(day=calendar.day + days))
    lines, changed, is_ailing = [], [], False
    busy, unseen = lineup.under_threat(table), await _out_of_sight(table)
    if fighting := [each for each in roster.party(table) if each.id in busy - unseen]:
        lines.append(f"In the middle of a fight, {roster.names(fighting)} got no rest.")
    for character in (each for each in roster.in_play(table) if each.id not in busy):
        sheet, change = await _days_for(table, character, days, rested)
        is_ailing |= not character.npc and any(
            c.acts_each("day") for c in character.sheet.conditions
        )
        if change or sheet != character.sheet:
            table.save(character.replace(sheet=sheet, played=character.played or bool(change)))
        else:  # so that undoing an earlier change must still undo this day first
            table.leave_as_it_is(character)
        if change and not (character.npc or character.id in unseen):
            lines.append(f"{character.name}: {change}")
            changed.append(character)
    if not calendar.downtime and any(orders.routine for orders in table.all(Orders)):
        lines.append("Downtime is closed, so no routines were followed.")
    return Days(lines, changed, table.hooks[FILL_CLOCKS](table, days), is_ailing and bool(changed))


async def _days_for(
    table: Table, character: Character, days: int, rested: bool
) -> tuple[Sheet, str]:
    """With a daily change, they pass one by one, so that healing and harm take turns."""
    sheet, left, totals = character.sheet, days, dict[str, Effect]()
    while left and not sheet.dead and any(each.acts_each("day") for each in sheet.conditions):
        await asyncio.sleep(0)
        held = sheet.conditions
        sheet, _ = _rested(table, character, sheet, 1, rested)
        sheet, effects = running_conditions.take_effect(table, character, sheet, "day")
        sheet, left = sheet.under(conditions.after_days(held, 1)), left - 1
        for each in effects:
            totals[each.condition.name] = each.on_top_of(totals.get(each.condition.name))
    sheet, change = _rested(table, character, sheet, left, rested) if left else (sheet, "")
    sheet = sheet.under(conditions.after_days(sheet.conditions, left))
    changes = [change] if left == days else _in_all(table, character, sheet, list(totals.values()))
    over = conditions.ended(character.sheet.conditions, sheet.conditions)
    changes += [f"no longer {listed(over)}"] if over else []
    return sheet, (", " if left == days else "; ").join(filter(None, changes))


def _rested(
    table: Table, character: Character, sheet: Sheet, days: int, rested: bool
) -> tuple[Sheet, str]:
    orders = table.find(Orders, character.id)
    routine = (orders and orders.routine) or (table.ruleset.free_day if rested else ())
    # Hold back the most Effort that could be sealed, or the hours practised would reveal it.
    held = len(table.sealed(character)) * max(table.ruleset.efforts, default=0) if orders else 0
    sheet, change = sheet.after_days(
        days,
        rested=rested,
        routine=routine if table.one(Calendar).downtime else (),
        sealed_effort=held,
    )
    sheet, healing = table.combat.convalesce(sheet, days, table.dice, rested=rested)
    return sheet, ", ".join(filter(None, (change, healing)))


def _in_all(table: Table, before: Character, after: Sheet, effects: Sequence[Effect]) -> list[str]:
    """What conditions did, and where that and the nights' rest have left each number."""
    told = [each for each in effects if running_conditions.is_public(before, each.condition)]
    named = {each.condition.each.stat for each in told if each.condition.each}
    hidden = {each.condition.each.stat for each in effects if each.condition.each} - named
    pools, was, now = (
        [g.label for g in after.gauges()],
        before.sheet.adjustable_stats(),
        after.adjustable_stats(),
    )
    if None in named:  # plain damage, which the nights may have made good
        named |= {gauge.label for gauge, _ in filter(None, [after.harm()])}
    net = [
        f"{name} {number(was[name].value)} → {number(stat.value)}"
        for name, stat in now.items()
        if name in was and (name in named or (name in pools and stat.value != was[name].value))
        if veiling.seen_by_all(table, before).character.sheet.adjustable(name) == was[name]
    ]
    had = before.sheet.ledger()
    gains = ((k, n - had.get(k, 0)) for k, n in after.ledger().items() if k not in named | hidden)
    net += [f"{name} {signed(gain)}" for name, gain in gains if gain]
    lead = "with recovery," if named & set(pools) else "in all,"
    trouble = "" if before.sheet.incapacity() else after.incapacity().partition(".")[0]
    return [*map(str, told), f"{lead} {listed(net)}" if net else "", trouble]


async def _out_of_sight(table: Table) -> set[int]:
    """Those who are in a scene or a fight that not every player can read."""
    where = {each: cast.channel for cast in table.all(Cast) for each in cast.characters}
    for fight in table.all(Fight):
        home = await lineup.home_of(table, fight)
        where |= {each.id: home for each in lineup.characters(lineup.of(table, fight))}
    return {each for each, channel in where.items() if not presence.is_in_view(table, channel)}


def _record_days(
    table: Table,
    days: int,
    rested: bool,
    passed: Days,
    *,
    final: bool = False,
    channel: int | None = None,
) -> Report:
    shown, hidden = passed.clock_lines
    passing = f"{counted(days, 'day')} {'passes' if days == 1 else 'pass'}"
    passing += (" in real time" if final else "") + ("." if rested else " without sleep.")
    report = record_with_secrets(
        table,
        EntryKind.TIME,
        f"Day {table.one(Calendar).day}",
        [passing, *passed.lines, *shown],
        hidden,
        about=passed.changed,
        final=final,
        channel=channel,
    )
    sheets = small(" · ".join(passed.lines))
    return report.replace(lines=[line for line in (passing, *shown, sheets) if line])


async def set_downtime(table: Table, is_open: bool) -> Report:
    table.require_gm("open or close downtime")
    calendar, state = table.one(Calendar), "open" if is_open else "closed"
    if calendar.downtime == is_open:
        raise Refusal(f"Downtime is already {state}.")
    table.save(calendar.replace(downtime=is_open))
    line = f"Players {'can' if is_open else 'cannot'} rest, practise or advance."
    return record_and_report(
        table,
        EntryKind.TIME,
        f"Downtime is {state}",
        line,
        tone=Tone.GOOD if is_open else Tone.MIXED,
    )


def hours_left(table: Table) -> list[tuple[str, str]]:
    return [(c.name, left) for c in roster.party(table) if (left := c.sheet.rest_of_day())]
