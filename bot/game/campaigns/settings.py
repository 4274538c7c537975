"""A campaign's GMs and settings."""

import re
from dataclasses import dataclass

from bot.common.display import Tone
from bot.common.durations import read_duration, show_duration
from bot.common.errors import Refusal
from bot.common.text import (
    fold,
    once_each,
    pick,
    pick_word,
    read_numbered,
)
from bot.common.time_zones import read_zone
from bot.game.campaigns import campaigns
from bot.game.core.documents.campaign import Calendar, Campaign, Joining, Member
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Mark, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import pace, rhythm
from bot.game.story import days
from bot.game.waits import stand_ins

MAX_GMS = 25
_JOINING = {
    None: "open until play begins, and then a GM is asked",
    "open": "open to anyone",
    "ask": "a GM is asked",
    "closed": "closed",
}
_ZONE_ADVICE = "Pick a suggestion, or type a city such as Europe/London or New York."


@dataclass(frozen=True, kw_only=True)
class Changes:
    """None leaves a setting as it is."""

    name: str | None = None
    deadline: str | None = None
    real_time: bool | None = None
    timezone: str | None = None
    house_rules: str | None = None
    silence: str | None = None
    rhythm: bool | None = None
    absent: str | None = None
    joining: Joining | None = None
    seats: int | None = None  # 0 is no limit


async def appoint(
    table: Table, target: int, is_role: bool, remove: bool = False, name: str = ""
) -> Report:
    if not table.caller.manage_server:
        table.require_gm("appoint or remove a GM")
    campaign, field = table.campaign, "gm_roles" if is_role else "gm_users"
    current: tuple[int, ...] = getattr(campaign, field)
    if (target in current) != remove:
        raise Refusal(f"They are {'not' if remove else 'already'} a GM of {campaign.name}.")
    if not remove and len(current) >= MAX_GMS:
        raise Refusal(f"A campaign can name {MAX_GMS} GMs. For more, appoint a role.")
    changed = campaign.replace(**{field: tuple(set(current) ^ {target})})
    table.save(changed)
    if name and not is_role:
        table.remember(target, name)
    for member in table.all(Member):  # their rights are checked again when they next act
        if member.gm and (is_role or member.user == target or not campaign.has_gm):
            table.save_without_undo(member.replace(gm=False))
    mark = Mark(kind="role", value=target) if is_role else table.name_of(target)
    notes = [(mark, f" is {'no longer' if remove else 'now'} a GM of {campaign.name}.")]
    if not changed.has_gm:
        notes.append((mark, " was the last, so members with Manage Server act as GM."))
    # This cannot be undone, or a former GM could use /undo to get their rights back.
    title = "A GM steps down" if remove else "A GM is appointed"
    return record_and_report(
        table, EntryKind.CAMPAIGN, title, notes=notes, tone=Tone.GOOD, final=True
    )


async def archive(server: Server, archived: bool, query: str | None) -> Report:
    table = await campaigns.chosen(server, query)
    table.require_gm("archive or reopen a campaign")
    campaign, calendar = table.campaign, table.one(Calendar)
    if campaign.archived == archived:
        raise Refusal(f"{campaign.name} is {'already' if archived else 'not'} archived.")
    table.save(campaign.replace(archived=archived))
    if calendar.real_date is not None:
        table.save(calendar.replace(real_date=days.real_date(calendar.timezone, table.now)))
    note = "It can be read and exported, not played. /campaign archive archived:False reopens it."
    title = f"{campaign.name} is {'archived' if archived else 'open again'}"
    return record_and_report(
        table,
        EntryKind.CAMPAIGN,
        title,
        notes=[note] if archived else [],
        tone=Tone.MIXED if archived else Tone.GOOD,
    )


async def change(server: Server, changes: Changes) -> Report:
    table = await server.table_here()
    table.require_gm("change the campaign's settings")
    campaign, calendar, before = table.campaign, table.one(Calendar), summary(table)
    if changes.name is not None:
        campaign = campaign.replace(name=await campaigns.free_name(server, changes.name, table.id))
    campaign = _paced(table, campaign, changes)
    if changes.joining is not None:
        campaign = campaign.replace(joining=changes.joining)
    if changes.seats is not None:
        campaign = campaign.replace(seats=changes.seats or None)
    if changes.house_rules is not None:
        campaign = campaign.replace(
            house_rules=campaign.house_rules | _house_rules(table, changes.house_rules)
        )
    zone = read_zone(changes.timezone, _ZONE_ADVICE) if changes.timezone else calendar.timezone
    real_time = calendar.real_date is not None if changes.real_time is None else changes.real_time
    if (zone, real_time) != (calendar.timezone, calendar.real_date is not None):
        today = days.real_date(zone, table.now) if real_time else None
        table.save(calendar.replace(timezone=zone, real_date=today))
    renamed = campaign.name != table.campaign.name
    table.save(campaign)
    lines = [f"{name}: {value}" for name, value in summary(table).items() if before[name] != value]
    if not lines:
        raise Refusal("The settings are already so. /campaign info shows them.")
    if before["Silence"] != summary(table)["Silence"]:
        pace.watch_afresh(table)
    if not campaign.rhythm:
        rhythm.forget_all(table)
    # A rename cannot be undone, since another campaign may have taken the old name.
    return record_and_report(table, EntryKind.CAMPAIGN, "Settings changed", *lines, final=renamed)


def _paced(table: Table, campaign: Campaign, changes: Changes) -> Campaign:
    if changes.deadline is not None:
        campaign = campaign.replace(deadline=read_duration(changes.deadline))
    if changes.silence is not None:
        campaign = campaign.replace(silence=read_duration(changes.silence))
    if changes.rhythm is not None:
        campaign = campaign.replace(rhythm=changes.rhythm)
    return campaign if changes.absent is None else _for_the_absent(table, campaign, changes.absent)


def _for_the_absent(table: Table, campaign: Campaign, text: str) -> Campaign:
    if effort := re.fullmatch(r"(?:(?:play|roll),? )?(?:(?:at )?effort:? ?)?(\d{1,3})", fold(text)):
        table.ruleset.require_effort(int(effort[1]))
        return campaign.replace(gm_decides=False, absent_effort=int(effort[1]) or None)
    advice = "Give play, ask" + (", or an effort such as 3." if table.ruleset.efforts else ".")
    asks = {"play": False, "roll": False, "ask": True, "off": True}
    return campaign.replace(gm_decides=pick(text, asks, "choice", advice), absent_effort=None)


_SWITCHES = {"on": "1", "yes": "1", "true": "1", "off": "0", "no": "0", "false": "0"}


def _house_rules(table: Table, text: str) -> dict[str, int]:
    rules = table.ruleset.house_rules
    if not rules:
        raise Refusal(f"{table.ruleset.title} has no house rules to set.")
    numbered = " ".join(
        _SWITCHES.get(word, word)
        for word in fold(text).replace(",", " , ").replace("=", " ").replace(":", " ").split()
    )
    example = ", ".join(f"{name} {rule.default}" for name, rule in list(rules.items())[:2])
    values = once_each(
        (pick_word(name.replace("_", " "), rules, "house rule"), int(value))
        for name, value in read_numbered(numbered, example)
    )
    for name, value in values.items():
        if not rules[name].lowest <= value <= rules[name].highest:
            raise Refusal(f"{name.capitalize()} is {rules[name].lowest} to {rules[name].highest}.")
    return values


def summary(table: Table) -> dict[str, str]:
    campaign, calendar = table.campaign, table.one(Calendar)
    return {
        "Name": campaign.name,
        "Joining": _JOINING[campaign.joining],
        "Seats": str(campaign.seats or "no limit"),
        "Deadline": show_duration(campaign.deadline) if campaign.deadline else "off",
        "Silence": show_duration(campaign.silence) if campaign.silence else "off",
        "Rhythm": "on" if campaign.rhythm else "off",
        "If you miss a deadline": stand_ins.tables_way(table),
        "Real time": "off" if calendar.real_date is None else "on",
        "Time zone": calendar.timezone,
        **{name.capitalize(): str(value) for name, value in table.house_rules.items()},
    }
