"""Where a followed channel's bookkeeping goes, so that the story is left alone."""

from typing import NamedTuple

from bot.common.errors import Refusal
from bot.game.core.caller import Access
from bot.game.core.documents.campaign import ChannelInfo, SideThread
from bot.game.core.documents.scenes import Whisper
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sent_apart
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.posts import following
from bot.game.posts.documents import Following, LeftOut, SideChannel

_MAX_NAME = 100  # of a thread
_SUFFIX = ": bookkeeping"
_ANYWHERE = {EntryKind.ROLL, EntryKind.CAMPAIGN, EntryKind.NOTE, EntryKind.PREP}


class Side(NamedTuple):
    """With neither a channel nor a thread, there is nowhere but the story's own channel."""

    picked: int | None = None  # by a GM. The thread stands in if it takes no messages
    parent: int | None = None  # the channel that the bot's thread is in, or may be made in
    thread: int | None = None
    name: str = ""  # for a new thread


def beside(table: Table, channel: int) -> Side | None:
    """None if the channel keeps its own bookkeeping.

    A public thread has its channel's readers, so even a closed channel can have one.
    """
    picked, place = table.find(SideChannel), table.find(ChannelInfo, channel)
    if not following.covers(table, channel) or (picked and picked.channel in _chain(place)):
        return None
    if table.find(Whisper, channel):
        return None  # what is given there is often the whole point
    if place is None or place.private:
        return Side()
    may_leave = picked and is_open(table, place.parent) and is_open(table, picked.parent)
    target = picked.channel if picked and may_leave and table.is_played_in(picked.channel) else None
    if not table.is_played_throughout(place):
        return Side(target)  # the buttons in a thread beside this one would reach another campaign
    made = table.find(SideThread, place.parent)
    name = table.campaign.name[: _MAX_NAME - len(_SUFFIX)] + _SUFFIX
    return Side(target, place.parent, made.thread if made else None, name)


def _chain(place: ChannelInfo | None) -> tuple[int, ...]:
    return (place.channel, place.parent) if place else ()


def is_open(table: Table, channel: int) -> bool:
    return table.caller.everyones_access(channel) >= Access.VIEW


async def current(table: Table, channel: int) -> Side | None:
    return beside(table, channel)


async def note_thread(table: Table, parent: int, thread: int) -> None:
    """What people write in it is no part of the story."""
    if deleted := table.find(SideThread, parent):
        table.delete_without_undo(LeftOut(thread=deleted.thread))
    table.save_without_undo(SideThread(parent=parent, thread=thread))
    table.save_without_undo(LeftOut(thread=thread))


def as_receipt(table: Table, report: Report) -> Report:
    """Bookkeeping in a followed channel is queued for the side, and its reply is private."""
    public, caller = report.for_the_channel, table.caller
    if not (public and public.bookkeeping and table.recorded and caller.bot_can_post):
        return report
    return sent_apart(table, report) if beside(table, caller.channel) else report


class BelongsInTheStory(Refusal):
    """With `may_move`, the same can simply be done again in the thread's channel."""

    def __init__(self, table: Table, may_move: bool) -> None:
        story = table.find(ChannelInfo, table.caller.parent)
        is_known = story and story.name and table.find(Following, story.channel)
        where = f"in #{story.name}" if story and is_known else "where the story is played"
        super().__init__(f"This thread is for bookkeeping. Do that {where}.")
        self.may_move = may_move


def require_no_story(table: Table, result: object) -> None:
    """Reminders and cards lead people into the bot's thread, where the table would miss it."""
    caller = table.caller
    if not (table.recorded and table.in_side_thread):
        return
    kinds = {entry.kind for entry in table.recorded if entry.channel == caller.channel}
    public = result.for_the_channel if isinstance(result, Report) else None
    is_scene = any(entry.facts.get("scene") for entry in table.recorded)
    if EntryKind.SAY in kinds:  # its message is posted by the reply itself
        raise BelongsInTheStory(table, may_move=False)
    if public and not (public.bookkeeping or public.in_card) and (is_scene or kinds - _ANYWHERE):
        raise BelongsInTheStory(table, may_move=table.find(Following, caller.parent) is not None)
