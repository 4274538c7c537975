"""What all waits share: a deadline, a timer, and the record of who owes what."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.common.durations import read_duration
from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.core import presence, roster
from bot.game.core.documents.base import Document
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Absence, Character, Missed
from bot.game.core.documents.scenes import Cast
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import may_not_see, outlet_for, queue_notice
from bot.game.core.report import Button, Pings, Report
from bot.game.core.table import Table
from bot.game.waits.documents import Break, Timer

NUDGE_SHARE = 4  # the nudge comes with a quarter of the time left
_ANYONE = re.compile(rf"(?i)(?:^|(?<=,)) *(?:{'|'.join(roster.ANYONE_WORDS)})(?: of\b| *(?=,|$))")


@dataclass(frozen=True, kw_only=True)
class Wait:
    number: int
    what: str
    owing: list[Character]  # with none, it waits for a GM
    since: int
    deadline: int | None
    asked_by: int
    offers: list[Button]  # for those who owe
    gm_offers: list[Button]  # with labels that make sense away from the wait's card
    asker_offers: Sequence[Button] = ()  # for a player who asked
    choices: Sequence[Button] = ()  # any other buttons that answer it
    elsewhere: Sequence[Button] = ()  # and those on other cards, such as a spell's
    able: Sequence[Character] = ()  # those who can answer, where that is not all who can act
    call: str = ""  # what is wanted, to follow a name in a notification: "roll Science"
    stalled: str = ""  # why it cannot be answered just now
    remind_after: int | None = None  # seconds from its deadline until the GM is told again
    is_a_turn: bool = False  # which takes no roll
    is_informal: bool = False  # only a post asked for it
    is_optional: bool = False  # any one of them will do, so nobody has missed it

    @property
    def answerers(self) -> Sequence[Character]:
        """Whom to name as being waited for."""
        return self.able or [c for c in self.owing if not cannot_act(c)] or self.owing


@dataclass(frozen=True)
class WaitKind:
    """One sort of thing that waits for someone. `features.py` lists them."""

    document: type[Document]
    wait_for: Callable[[Table, int], Awaitable[Wait | None]]  # by its number, if it is open
    waits: Callable[[Table], Awaitable[list[Wait]]]
    expire: Callable[[Table, Wait, int], Awaitable[None]]  # given the channel that it began in
    set_by_gm: bool = False  # its deadline then stands when a player goes away
    is_play: bool = True  # false for the table's own business, which holds up no scene
    # For one that is answered by a post: why a character owes none, if they do not.
    excuse: Callable[[Table, Character], object] | None = None
    # For one that prose can answer: roll for a character or end their turn. It is told why.
    stand_in: Callable[[Table, Wait, Character, str], Awaitable[None]] | None = None
    # For one that nobody formally asked for, and so has no card: its own reminder.
    remind: Callable[[Table, Wait], Awaitable[None]] | None = None
    # As a GM ends it with no result, given its number. Its scene has closed.
    call_off: Callable[[Table, int], Awaitable[object]] | None = None

    def awaited(self, table: Table, wait: Wait) -> list[Character]:
        """Those who owe it, less any who are away or could not answer."""
        here = [c for c in wait.owing if not roster.is_away(table, c) and not c.retired]
        if self.excuse:
            return [c for c in here if not self.excuse(table, c)]
        return [c for c in here if not (self.set_by_gm and cannot_act(c))]


class Aftermath:
    """What a command did that may leave a wait with nobody to wait for."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.is_undo = table.recorded[-1].kind in (EntryKind.UNDO, EntryKind.CAMPAIGN)

    @cached_property
    def changed(self) -> set[int]:
        """Found when first asked for, which is after fights have put whom they will out of play."""
        return whose_state_changed(self._table)


def span_for(table: Table, text: str | None) -> int | None:
    """Seconds to allow for something new: as typed, or the campaign's default."""
    presence.require_unpaused(table)
    return table.campaign.deadline if text is None else read_duration(text)


def clocks_run_from(table: Table) -> int:
    """Now, or the end of a break."""
    pause = table.find(Break)
    return max(pause.until, table.now) if pause else table.now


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
    deadline = clocks_run_from(table) + span
    table.save_without_undo(
        Timer(
            number=number or table.next_number,
            subject=subject.collection,
            channel=channel or table.caller.channel,
            nudge=deadline - span // NUDGE_SHARE,
            deadline=deadline,
        )
    )
    return deadline


def deadline_of(table: Table, number: int, first_set: int | None) -> int | None:
    """The deadline as it now stands. A pause lifts it, and an undo may set it afresh."""
    timer = table.find(Timer, number) if first_set else None
    if timer is None:  # it has fired, perhaps early because the player went away
        return first_set if first_set and first_set <= table.now else None
    return None if timer.paused_at else timer.deadline


def without_anyone(table: Table, who: str | None) -> tuple[str | None, bool]:
    """The names in a `who`, and whether it says that any one of them will do."""
    if not who or roster.exactly(table, who):
        return who, False
    names, found = _ANYONE.subn("", who.strip())
    return names.strip(", ") or None, bool(found)


def named_or_present(table: Table, who: str | None) -> list[Character]:
    """The characters named, or else those in this scene.

    In a private thread with no cast, that is those who have played there.
    """
    is_split = bool(table.all(Cast))
    if who and not (is_split and fold(who) in roster.PARTY_WORDS):
        named = roster.several(table, who)
        presence.require_in_the_whisper(table, named, table.caller.channel)
        return named
    if presence.cast_here(table) or not table.caller.private_thread:
        if is_split and not roster.present(table):
            raise Refusal("Everyone is in another scene. Go there, or name characters in who.")
        return roster.several(table, "everyone")
    place = table.find(ChannelInfo, table.caller.channel)
    if present := [c for c in roster.party(table) if place and c.owner in place.members]:
        return present
    raise Refusal(
        "No player has played in this private thread yet. Name characters in the who option:"
        " the ping adds their players to the thread."
    )


def may_miss_the_call(table: Table, called: Sequence[Character]) -> str:
    """A warning for a GM who calls on players in a closed channel, or nothing."""
    if table.caller.private_thread:  # there, the ping adds them
        return ""
    advice = "If not, they get no ping. They can answer with /waiting elsewhere, or you can /undo."
    return may_not_see(table, called, advice)


async def home_of(table: Table, number: int) -> int:
    """The channel in which a wait was opened."""
    opening = await table.opening(number)
    return opening.channel if opening else table.caller.channel


async def is_answered_here(table: Table, number: int) -> bool:
    """Whether a post in the caller's channel answers a wait."""
    opening = await table.opening(number)
    if opening is None:
        return False
    # A thread that was started from the wait's card has that card's id.
    return table.caller.channel in (outlet_for(table, opening.channel), opening.message)


async def closed_home_of(table: Table, number: int) -> int | None:
    """The wait's own channel, if it is closed and the caller is somewhere else."""
    opening = await table.opening(number)
    return opening.channel if opening and not table.public_reader.reading(opening) else None


async def has_no_channel(table: Table, number: int) -> bool:
    """Whether another campaign has taken the wait's channel, and no other stands in for it."""
    return outlet_for(table, await home_of(table, number)) is None


async def is_paused(table: Table, number: int) -> bool:
    """For want of a channel, or because someone has paused its scene."""
    home = await home_of(table, number)
    return outlet_for(table, home) is None or presence.pause_of(table, home) is not None


def sent_to(table: Table, closed_home: int | None, report: Report) -> Report:
    """If a wait from a closed channel was answered elsewhere, post the result in that channel
    instead.
    """
    if closed_home is None:
        return report
    entries = [entry.number for entry in table.recorded]
    queue_notice(table, closed_home, report.public_copy or report, entries)
    return report.replace(private=True, public_copy=None)


async def on_its_card(table: Table, number: int, report: Report) -> Report:
    """An answer that the wait's live card shows, unless the campaign has come here without it."""
    opening, closed_home = await table.opening(number), await closed_home_of(table, number)
    if not (opening and opening.message and table.is_played_in(opening.channel)):
        return sent_to(table, closed_home, report)
    if closed_home:
        return report.as_private()
    return report.with_in_card(True)


def pings_for(table: Table, asked_by: int) -> Pings:
    """Just the GM who asked, unless they are no longer one."""
    return Pings(users=(asked_by,)) if table.has_gm_rights(asked_by) else table.gm_pings


def call_to(characters: Sequence[Character], wanted: str) -> str:
    """A notification's text, such as "Mara, roll Science"."""
    return f"{few_names(characters)}, {wanted}"


def few_names(characters: Sequence[Character]) -> str:
    if not characters:
        return "a GM"
    return roster.names(characters) if len(characters) < 4 else f"{len(characters)} characters"


def whose_state_changed(table: Table) -> set[int]:
    """The characters that this command has put out of action, brought back, or marked away."""
    changed = set()
    for before, after in table.changed:
        if isinstance(before, Character) and isinstance(after, Character):
            if _state(before) != _state(after):
                changed.add(after.id)
        elif isinstance(absence := after or before, Absence | Missed):
            changed |= {c.id for c in table.all(Character) if c.owner == absence.user}
    return changed


def _state(character: Character) -> tuple[object, ...]:
    return (
        character.owner,
        character.retired,
        character.sheet.incapacity(),
        character.sheet.can_speak,
    )


def is_owed_by(wait: Wait, user: int) -> bool:
    return any(character.owner == user for character in wait.owing)


def plays(table: Table, character: Character) -> bool:
    """Whether the caller chooses for this character. A GM does so only for NPCs."""
    return table.is_gm if character.npc else roster.owns(table, character)


def cannot_act(character: Character) -> bool:
    return character.retired or bool(character.sheet.incapacity())


def worth_waiting_for(table: Table, character: Character) -> bool:
    return not cannot_act(character) and not roster.is_away(table, character)


def can_act(table: Table, character: Character) -> bool:
    return not (table.campaign.archived or cannot_act(character))
