"""Damage and other changes to a sheet's numbers, and what helps someone who cannot act."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.core import controls, roster
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, tell
from bot.game.core.report import Offer, RefusalWithOffers, Report
from bot.game.core.table import Table
from bot.game.documents.campaign import Calendar
from bot.game.documents.characters import Character
from bot.game.documents.fights import Fighter
from bot.rules.adjust import adjust as turn_dial
from bot.rules.display import Tone
from bot.rules.errors import Refusal
from bot.rules.ruleset import Move, Remedy, Situation
from bot.rules.text import clean_reason


@dataclass(frozen=True)
class Recovery:
    """Why a character cannot act and what would help, with buttons if they can do it themselves."""

    line: str = ""
    offers: tuple[Offer, ...] = ()


def recovery(table: Table, character: Character) -> Recovery:
    """What would get this character going again right now. Empty if they are able to act."""
    if (
        not (trouble := character.sheet.incapacity())
        or character.retired
        or table.campaign.archived
    ):
        return Recovery(trouble)
    readiness = table.ruleset.readiness(character.sheet, _situation(table, character))
    return Recovery(readiness.trouble, _offers(character, readiness.remedies))


def rests(table: Table, character: Character) -> tuple[Offer, ...]:
    """A button for each rest that would do some good now."""
    return _offers(character, table.ruleset.rests(character.sheet, _situation(table, character)))


def _situation(table: Table, character: Character) -> Situation:
    calendar, fighting = table.one(Calendar), table.find(Fighter, character.id) is not None
    return Situation(
        may_rest=(calendar.downtime or character.npc) and not fighting,
        fighting=fighting,
        real_time=calendar.real_date is not None,
    )


def _offers(character: Character, remedies: Iterable[Remedy]) -> tuple[Offer, ...]:
    return tuple(
        controls.recover(character.id, each.kind, each.hours).button(each.label)
        for each in remedies
    )


def require_able(table: Table, character: Character) -> None:
    """Refuse a character who cannot act, and offer what would help."""
    remedy = recovery(table, character)
    if remedy.line:
        raise RefusalWithOffers(remedy.line, *remedy.offers)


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
        EntryKind.ADJUST,
        str(change),
        reason and f"“{reason}”",
        about=[character],
        tone=Tone.BAD if worse else Tone.GOOD,
        notes=[remedy.line or spill],
        acted=(character.id,) if roster.owns(table, character) and not table.is_gm else (),
        gauges=is_pool,
    ).replace(offers=remedy.offers)
    if spill and not remedy.line:
        report = report.replace(offers=_spills(character, left_over))
    return report.replace(pings=owners(character)) if report.by else report


def _spills(character: Character, amount: int) -> list[Offer]:
    stats = (gauge.label for gauge in character.sheet.gauges() if gauge.value)
    return [
        controls.spill(character.id, amount, stat).button(f"{stat} −{amount}") for stat in stats
    ]


async def age(table: Table, stat: str, amount: int, query: str) -> Report:
    table.require_move(Move.AGE, "recover")
    table.require_gm("record ageing")
    character = roster.named(table, query)
    if not amount:
        raise Refusal("Give the number of points that ageing takes, such as 1.")
    sheet, name, change = character.sheet.after_ageing(stat, abs(amount))
    report = tell(
        table,
        EntryKind.ADJUST,
        f"Ageing: {name} {change}",
        about=[table.play(character, sheet)],
        tone=Tone.MIXED,
        notes=[f"{name} can never be raised again.", sheet.incapacity()],
    )
    return report.replace(pings=owners(character))
