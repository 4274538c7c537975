"""Rest, rewards, damage and other changes to a sheet's numbers."""

from dataclasses import dataclass

from bot.game.core import roster
from bot.game.core.journalling import owners, tell
from bot.game.core.report import Offer, RefusalWithOffers, Report
from bot.game.core.table import Table, sheet_as
from bot.game.documents.campaign import Calendar
from bot.game.documents.characters import Character
from bot.game.narrative import clock
from bot.rules.adjust import adjust as turn_dial
from bot.rules.adventurer.sheet import AdventurerSheet
from bot.rules.adventurer.stats import stat_named
from bot.rules.bad_apple import days
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.state import WAKING_HOURS
from bot.rules.display import Tone, counted
from bot.rules.errors import Refusal
from bot.rules.text import clean_reason, pick

MAX_REWARDS = 520
_HOURLY: tuple[days.Rest, ...] = ("recreation", "entertainment")


@dataclass(frozen=True)
class Recovery:
    """Why a character cannot act and what would help, with buttons if they can do it themselves."""

    line: str = ""
    offers: tuple[Offer, ...] = ()


def recovery(table: Table, character: Character) -> Recovery:
    """What would get this character going again right now. Empty if they are able to act."""
    sheet, trouble = character.sheet, character.sheet.incapacity()
    zoned_out = isinstance(sheet, BadAppleSheet) and sheet.health and not sheet.effort
    if not zoned_out or character.retired or table.campaign.archived:
        return Recovery(trouble)
    if obstacles := _obstacles_to_rest(table, character):
        return Recovery(" ".join([trouble, *obstacles]))
    advice = "Rest with a button, or choose the hours with /rest kind:recreation."
    offers = tuple(_rest_offer(character, kind) for kind in _HOURLY)
    return Recovery(f"{trouble} {advice}", offers)


def require_able(table: Table, character: Character) -> None:
    """Refuse a character who cannot act, and offer what would help."""
    remedy = recovery(table, character)
    if remedy.line:
        raise RefusalWithOffers(remedy.line, *remedy.offers)


def _obstacles_to_rest(table: Table, character: Character) -> list[str]:
    calendar, obstacles = table.one(Calendar), []
    if not calendar.downtime and not character.npc:
        obstacles.append("Resting must wait until a GM opens downtime: /time downtime open:True.")
    if sheet_as(character, BadAppleSheet).hours_used == WAKING_HOURS:
        midnight = "" if calendar.real_date is None else ", or it comes at midnight"
        obstacles.append(
            f"No hours are left today. A GM starts the next day with /time advance{midnight}."
        )
    return obstacles


def _rest_offer(character: Character, kind: days.Rest) -> Offer:
    sheet = sheet_as(character, BadAppleSheet)
    hours = days.useful_hours(sheet, kind)
    gain = days.rest(sheet, kind, hours).effort - sheet.effort
    label = f"{kind.capitalize()}, {hours} h: +{gain} Effort"
    return Offer(label=label, action="recover", args=(character.id, kind, hours))


async def recover(table: Table, character_id: int, kind: str, hours: int) -> Report:
    """For the buttons of `recovery`. The day may have fewer hours left than when they were made."""
    table.require_game(BadAppleSheet, "recover")
    character = roster.controlled(table, roster.handle(character_id))
    chosen = pick(kind, {each: each for each in _HOURLY}, "kind of rest")
    left = WAKING_HOURS - sheet_as(character, BadAppleSheet).hours_used
    return await rest(table, chosen, min(hours, left) if left else hours, character.handle)


async def rest(
    table: Table, kind: days.Rest, hours: int | None = None, query: str | None = None
) -> Report:
    table.require_game(BadAppleSheet, "recover")
    if kind == "treatment":
        table.require_gm("record treatment")
    character = roster.controlled(table, query)
    if kind != "treatment":
        clock.require_downtime(table, character, "rest")
    before, asked = sheet_as(character, BadAppleSheet), 1 if hours is None else hours
    sheet = days.rest(before, kind, asked)
    character, taken = table.play(character, sheet), sheet.hours_used - before.hours_used
    titles = {"sleep": "A night's sleep", "treatment": "Treatment"}
    remedy = recovery(table, character)
    report = tell(
        table,
        "rest",
        titles.get(kind) or f"{counted(taken, 'hour')} of {kind}",
        days.differences(before, sheet),
        about=[character],
        tone=Tone.FAIR,
        notes=[remedy.line],
        gauges=True,
        acted=() if kind == "treatment" else (character.id,),
    )
    hints = _hours_hints(sheet, asked - taken) if kind in _HOURLY else []
    report = report.replace(hints=hints, offers=remedy.offers)
    return report.replace(pings=owners(character)) if report.by else report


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
    character = table.play(character, change.sheet)
    remedy = recovery(table, character)
    report = tell(
        table,
        "adjust",
        str(change),
        reason and f"“{reason}”",
        about=[character],
        tone=Tone.BAD if worse else Tone.GOOD,
        notes=[remedy.line or spill],
        acted=(character.id,) if roster.owns(table, character) and not table.is_gm else (),
        gauges=is_pool,
    ).replace(offers=remedy.offers)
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
