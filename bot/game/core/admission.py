"""Who has a seat, how someone gets one, and the little that they may change without."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING

from bot.common.durations import DAY
from bot.common.errors import Refusal, Remedy
from bot.game.core.caller import NOBODY
from bot.game.core.documents.applications import Application
from bot.game.core.documents.campaign import Joining
from bot.game.core.documents.characters import Character, Seat
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.hooks import Hook
from bot.game.core.net_changes import Written
from db.journal import Query

if TYPE_CHECKING:
    from bot.game.core.table import Table

HAS_HAD_A_SESSION = Hook[Callable[["Table"], bool]]()
_BEGIN_A_GAME = (EntryKind.REQUEST, EntryKind.PROMPT, EntryKind.FIGHT)
WITHOUT_A_SEAT = (EntryKind.CHARACTER, EntryKind.SEAT, EntryKind.ROLL, EntryKind.MACRO)


class Removed(Refusal):
    """It is never said aloud, which would tell the channel and give them the bot's voice."""


class Door(Enum):
    """What a newcomer finds."""

    OPEN = auto()
    ASK = auto()
    FULL = auto()  # they can join the waiting list
    CLOSED = auto()


async def joining(table: "Table") -> Joining:
    """As a GM has set it. Until then, a game is open until it begins."""
    if chosen := table.campaign.joining:
        return chosen
    if table.hooks[HAS_HAD_A_SESSION](table):
        return "ask"
    for kind in _BEGIN_A_GAME:
        if await table.journal.first(Query(limit=1, kind=kind)):
            return "ask"
    return "open"


async def door_of(table: "Table") -> Door:
    way = await joining(table)
    if way == "closed" or table.campaign.archived:
        return Door.CLOSED
    if free_seats(table) == 0:
        return Door.FULL
    # Nobody walks in past those who are on the waiting list.
    is_queued = table.campaign.seats and table.all(Application)
    return Door.ASK if way == "ask" or is_queued else Door.OPEN


async def has_asked_lately(table: "Table") -> bool:
    """Asking again rings no GM, so that nobody can do it to pester them."""
    entry = await table.journal.first(Query(limit=1, actor=table.caller.user, kind=EntryKind.SEAT))
    return entry is not None and table.now - entry.at < DAY


def has_seat(table: "Table", user: int) -> bool:
    seat = table.find(Seat, user)
    if seat is None:  # a file that was edited by hand may have characters and no seats
        return any(each.owner == user and not each.benched for each in table.all(Character))
    return seat.standing == "seated"


def is_removed(table: "Table", user: int) -> bool:
    seat = table.find(Seat, user)
    return seat is not None and seat.standing == "removed"


def is_outside(table: "Table") -> bool:
    """Whether the caller is a person who is neither a GM nor a player."""
    user = table.caller.user
    return user != NOBODY and not has_seat(table, user) and not table.is_gm


def may_walk_in(table: "Table") -> bool:
    return table.door is Door.OPEN and not is_removed(table, table.caller.user)


def players(table: "Table") -> list[int]:
    """A GM who has a character too takes no seat."""
    seated = (seat.user for seat in table.all(Seat) if seat.standing == "seated")
    return [user for user in seated if not table.has_gm_rights(user)]


def free_seats(table: "Table") -> int | None:
    """None if there is no limit."""
    seats = table.campaign.seats
    return None if seats is None else max(seats - len(players(table)), 0)


def application_of(table: "Table", user: int) -> Application | None:
    return next((each for each in table.all(Application) if each.user == user), None)


def benched(table: "Table", user: int) -> list[Character]:
    return [each for each in table.all(Character) if each.benched and each.owner == user]


def give_seat(table: "Table", user: int) -> list[Character]:
    """Returns the characters who were waiting for it, and are now in the party."""
    seat = table.find(Seat, user) or Seat(user=user)
    arriving = [each.replace(benched=False, retired=False) for each in benched(table, user)]
    active = arriving[-1].id if arriving else seat.active
    table.save(seat.replace(standing="seated", active=active), *arriving)
    if application := application_of(table, user):
        table.save(application.replace(outcome="accepted"))
    return arriving


def require_entitled(table: "Table", kind: str, written: Written) -> None:
    """Every journal entry passes here, so no use case has to remember the door."""
    user = table.caller.user
    had, _ = written.get(Seat.ref_for(user), (None, None))
    has_slipped_in = kind == EntryKind.UNDO and isinstance(had, Seat) and had.standing != "seated"
    if has_slipped_in and has_seat(table, user) and not (table.is_gm or may_walk_in(table)):
        raise Refusal("Only a GM can give your seat back. Press Play to see how.", Remedy.PLAY)
    # Someone with Manage Server can appoint a GM or bind a channel, and needs no seat for it.
    if not is_outside(table) or may_walk_in(table) or kind == EntryKind.CAMPAIGN:
        return
    if isinstance(had, Seat) and had.standing == "seated":  # until this very entry
        return
    characters = (after for _, after in written.values() if isinstance(after, Character))
    is_own_affair = all(each.owner == user and each.retired for each in characters)
    if is_removed(table, user) or not (kind in WITHOUT_A_SEAT and is_own_affair):
        raise no_seat(table)


def require_seat(table: "Table") -> None:
    """For what is not journalled."""
    if is_outside(table):
        raise no_seat(table)


def require_way_in(table: "Table") -> None:
    """Refuse someone who may not even ask for a seat."""
    user = table.caller.user
    is_shut = table.door is Door.CLOSED and not application_of(table, user)
    if is_outside(table) and (is_shut or is_removed(table, user)):
        raise no_seat(table)


def no_seat(table: "Table") -> Refusal:
    user, name = table.caller.user, table.campaign.name
    if is_removed(table, user):
        return Removed(f"A GM has taken your seat in {name}, and only a GM can give it back.")
    if application_of(table, user):
        return Refusal(
            "You can do that once a GM has given you a seat. You will be pinged.", Remedy.PLAY
        )
    if table.door is Door.CLOSED:
        return Refusal(f"{name} is not taking new players. You are welcome to read along.")
    return Refusal(f"That is for the players of {name}. Press Play to join them.", Remedy.PLAY)
