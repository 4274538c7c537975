"""Turning following on and off, and saying what it keeps."""

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.core import presence
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Line, Mark, Report
from bot.game.core.table import Table
from bot.game.posts import pace, routes
from bot.game.posts.documents import Following, LeftOut, SideChannel
from bot.game.posts.message import Message

MAX_FOLLOWED = 100
FOLLOW = routes.follow.button("Follow posts here", "main")
_RHYTHM = "I keep track of whose move it is, and remind whoever is late once."
_WITH_WORDS = (
    "Just write. I keep the words of the GMs and of those with a character, for the recap, search"
    " and the book.",
    "I leave out asides: ((like this)), // like this, or ooc: like this.",
    "Put [[2d6+3]] in a post to roll it. /help topic:posting has the rest.",
)
_WITHOUT_WORDS = (
    "Just write. A post by a GM or by someone with a character counts for the session and answers"
    " a prompt. I keep who posted and when, and will keep the words of new posts if my host"
    " ever lets me read them.",
    "I cannot read the words, so an aside counts too. To keep a post's words, hold it and choose"
    " Apps → Add to story.",
    "Mention me to roll: @Arbiter 2d6+3.",
)
_ASIDE = "Trades, rest, claims and reminders go to "


def here(table: Table) -> Following | None:
    """What makes the caller's channel or thread followed, if it is."""
    caller = table.caller
    if own := table.find(Following, caller.channel):
        return own
    return None if table.find(LeftOut, caller.channel) else table.find(Following, caller.parent)


def covers(table: Table, channel: int) -> bool:
    """As `here`, for a channel or thread that has been played in."""
    place = table.find(ChannelInfo, channel)
    by_parent = place and not table.find(LeftOut, channel) and table.find(Following, place.parent)
    return bool(by_parent or table.find(Following, channel))


def hears(table: Table, message: Message) -> bool:
    """What is written during a pause is talk about the game, even if it is only found later."""
    following = here(table)
    if following is None or message.id <= following.since or table.campaign.archived:
        return False
    return not any(
        each.covers(message.at) for each in presence.pauses_over(table, table.caller.channel)
    )


def where_bookkeeping_goes(table: Table) -> Line:
    picked = table.find(SideChannel)
    if picked is None:
        return f"{_ASIDE}a thread of their own, or take one line here if I may make none."
    return _ASIDE, Mark(kind="channel", value=picked.channel), "."


async def follow(table: Table, reads_words: bool, whole_channel: bool = False) -> Report:
    """`whole_channel` follows the channel that the caller's thread is in."""
    table.require_gm("choose which channels are the story")
    table.require_unarchived()
    if table.in_side_thread:
        raise Refusal("This thread is for bookkeeping, so it cannot be the story.")
    caller = table.caller
    channel = caller.parent if whole_channel else caller.channel
    parent = table.find(Following, caller.parent)
    is_new = not (parent if whole_channel else here(table))
    notes: list[Line] = [*(_WITH_WORDS if reads_words else _WITHOUT_WORDS)]
    notes += [_RHYTHM] if table.campaign.rhythm else []
    notes += [] if caller.private_thread else [where_bookkeeping_goes(table)]
    hints: list[str] = []
    if not is_new:
        return Report(title="Posts here are followed", lines=notes, private=True)
    table.require_posting()
    if whole_channel and not table.is_played_in_parent():
        raise Refusal("This campaign is not played in the whole channel. Use /campaign bind first.")
    if left_out := table.find(LeftOut, channel):
        table.delete(left_out)
    if not parent:
        if len(table.all(Following)) >= MAX_FOLLOWED:
            raise Refusal(f"A campaign can follow {MAX_FOLLOWED} channels, each with its threads.")
        table.save(Following(channel=channel, since=caller.interaction or 0))
    pace.watch(table)
    is_thread = caller.in_thread and not whole_channel
    place = Mark(kind="channel", value=channel)
    notes.insert(0, ("I follow ", place, "." if is_thread else " and its threads."))
    report = record_and_report(
        table, EntryKind.CAMPAIGN, "Posts here are the story", notes=notes, tone=Tone.GOOD
    )
    offers = [routes.past_survey.button("Take in earlier posts")] if reads_words else []
    if is_thread and not parent and table.is_played_in_parent():
        offers.append(routes.follow.to(1).button("Follow its channel and all threads"))
    elif is_thread and not parent:
        hints.append("To follow its whole channel or forum, first give that to /campaign bind.")
    return report.replace(hints=hints, offers=offers)


async def stop(table: Table) -> Report:
    table.require_gm("choose which channels are the story")
    caller = table.caller
    if not here(table):
        raise Refusal("Posts here are not followed. /campaign info lists the channels that are.")
    if own := table.find(Following, caller.channel):
        table.delete(own)
    if caller.in_thread:
        table.save(LeftOut(thread=caller.channel))
    note = "What is in the story stays. Editing or deleting one of its posts still changes it."
    title = "Posts here are no longer followed"
    return record_and_report(table, EntryKind.CAMPAIGN, title, notes=[note], tone=Tone.MIXED)
