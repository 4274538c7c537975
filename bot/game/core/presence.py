"""Which characters are in a channel's scene, and whether that scene is paused."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.game.core import remembering
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.documents.scenes import Cast, Pause, Whisper
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import RefusalWithButtons
from bot.game.core.routes import resume

if TYPE_CHECKING:
    from bot.game.core.table import Table

_PLAY = (
    *(EntryKind.CHECK, EntryKind.ROLL, EntryKind.SAY),
    *(EntryKind.OPPOSE, EntryKind.COMBAT, EntryKind.TRAVEL),
)
# A GM may need these to end what was going on.
_PLAY_OR_ITS_END = (EntryKind.PROMPT, EntryKind.REQUEST, EntryKind.TURN, EntryKind.FIGHT)
_MAY_CALL_ON_SOMEONE = (EntryKind.OPPOSE, EntryKind.COMBAT, *_PLAY_OR_ITS_END)


def cast_here(table: "Table") -> Cast | None:
    return table.find(Cast, table.caller.channel)


def cast_of(table: "Table", character: Character) -> Cast | None:
    return next((cast for cast in table.all(Cast) if character.id in cast.characters), None)


def members_of(table: "Table", cast: Cast) -> list[Character]:
    """Those of them who are still in play."""
    found = (table.find(Character, each) for each in cast.characters)
    return [each for each in found if each and not each.retired]


def among(table: "Table", party: Iterable[Character], channel: int) -> list[Character]:
    """A channel's cast or, if it has none, all who are in no other's."""
    if cast := table.find(Cast, channel):
        return [each for each in party if each.id in cast.characters]
    elsewhere = {each for cast in table.all(Cast) for each in cast.characters}
    return [each for each in party if each.id not in elsewhere]


def is_in_view(table: "Table", channel: int) -> bool:
    """Whether what happens there may be told in the caller's channel."""
    return channel == table.caller.channel or is_common_knowledge(table, channel)


def is_common_knowledge(table: "Table", channel: int) -> bool:
    """A public thread has the readers of its channel, even if only its cast has played there."""
    place = table.find(ChannelInfo, channel)
    wider = place.parent if place and not place.private else channel
    return remembering.reaches_all(table, wider if table.find(ChannelInfo, wider) else channel)


def require_in_the_whisper(table: "Table", called: Iterable[Character], channel: int) -> None:
    """A ping would bring their players into its thread, to read all of it."""
    place = table.find(ChannelInfo, channel) if table.find(Whisper, channel) else None
    if place and (outside := [c.name for c in called if c.owner and c.owner not in place.members]):
        raise Refusal(
            f"That would bring in {listed(outside)}, to read all that was said here. Whisper to"
            " them too, which opens another thread."
        )


def pauses_over(table: "Table", channel: int) -> list[Pause]:
    """A channel's pause covers its threads, except those that are scenes of their own."""
    place, caller = table.find(ChannelInfo, channel), table.caller
    parent = place.parent if place else caller.parent if channel == caller.channel else channel
    channels = {channel} if table.find(Cast, channel) else {channel, parent}
    return [pause for each in channels if (pause := table.find(Pause, each))]


def pause_of(table: "Table", channel: int) -> Pause | None:
    """The one that holds this channel now."""
    return next((each for each in pauses_over(table, channel) if each.until is None), None)


def require_unpaused(table: "Table", channel: int | None = None) -> None:
    if (pause := pause_of(table, channel or table.caller.channel)) is None:
        return
    if table.is_gm:
        offer = resume.to(pause.channel).button("Resume the scene", "good")
        raise RefusalWithButtons("This scene is paused. Resume it first.", offer)
    raise Refusal("This scene is paused until a GM resumes it.")


def require_playable(table: "Table", kind: str, channel: int, about: Iterable[Character]) -> None:
    if kind in _MAY_CALL_ON_SOMEONE:
        require_in_the_whisper(table, about, channel)
    if kind in _PLAY or (kind in _PLAY_OR_ITS_END and not table.is_gm):
        require_unpaused(table, channel)
