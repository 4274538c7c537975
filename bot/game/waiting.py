"""What all waits share: a deadline, a timer, and the record of who owes what."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game import roster
from bot.game.caller import NOBODY
from bot.game.documents.base import Document
from bot.game.documents.characters import Character, Orders
from bot.game.documents.pending import Timer
from bot.game.report import Offer, Pings, Report
from bot.game.table import Table
from bot.game.telling import post
from bot.rules.durations import read_duration

NUDGE_SHARE = 4  # the nudge comes with a quarter of the time left


@dataclass(frozen=True, kw_only=True)
class Wait:
    number: int
    what: str
    owing: list[Character]
    since: int
    deadline: int | None
    asked_by: int
    offers: list[Offer]  # for those who owe
    gm_offers: list[Offer]  # with labels that stand alone
    asker_offers: Sequence[Offer] = ()  # for a player who asked


def span_for(table: Table, text: str | None) -> int | None:
    """Seconds to allow: as typed, or the campaign's default."""
    return table.campaign.deadline if text is None else read_duration(text)


def set_timer(
    table: Table,
    subject: type[Document],
    span: int | None,
    channel: int | None = None,
    number: int | None = None,
) -> int | None:
    """Start the clock on what an entry opens, by default the next one, and return the deadline."""
    if span is None:
        return None
    deadline = table.now + span
    table.keep(
        Timer(
            number=number or table.next_number,
            subject=subject.collection,
            channel=channel or table.caller.channel,
            nudge=deadline - span // NUDGE_SHARE,
            deadline=deadline,
        )
    )
    return deadline


async def home_of(table: Table, number: int) -> int:
    """The channel in which a wait was opened."""
    opening = await table.opening(number)
    return opening.channel if opening else table.caller.channel


async def closed_home_of(table: Table, number: int) -> int | None:
    """That channel, if the caller is in another whose readers may not all see it."""
    opening = await table.opening(number)
    return opening.channel if opening and not table.public_reader.reading(opening) else None


def sent_to(table: Table, closed_home: int | None, report: Report) -> Report:
    """/waiting works anywhere, but what it settles is shown only where it may be read."""
    if closed_home is None:
        return report
    entries = [entry.number for entry in table.recorded]
    post(table, closed_home, report.aside or report, entries)
    return report.replace(private=True, aside=None)


def pings_for(table: Table, asked_by: int) -> Pings:
    """Just the GM who asked, unless they have since been erased."""
    return table.gm_pings if asked_by == NOBODY else Pings(users=(asked_by,))


def plays(table: Table, character: Character) -> bool:
    """Whether the caller chooses for this character. A GM does so only for NPCs."""
    return table.is_gm if character.npc else roster.owns(table, character)


def cannot_act(character: Character) -> bool:
    return character.retired or bool(character.sheet.incapacity())


def worth_waiting_for(table: Table, character: Character) -> bool:
    return not cannot_act(character) and not roster.is_away(table, character)


def has_standing_effort(table: Table, character: Character) -> bool:
    orders = table.find(Orders, character.id)
    return orders is not None and orders.effort is not None


def rolls_unattended(table: Table, character: Character) -> bool:
    return has_standing_effort(table, character) and not cannot_act(character)


def offered_effort(table: Table, character: Character) -> int:
    """What a roll made on someone's behalf may spend: their standing effort, or none."""
    orders = table.find(Orders, character.id)
    standing = (orders.effort or 0) if orders else 0
    return min(standing, character.sheet.free_effort(table.held(character)))
