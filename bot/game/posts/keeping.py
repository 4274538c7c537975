"""Keeping the story in step with a channel, as posts are made, edited, reposted and deleted.

A post is a journal entry that changes no document, so it cannot be undone and blocks no undo.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.game.core import roster
from bot.game.core.entry_facts import Facts, Posted
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.report import TooLate
from bot.game.core.server import Server
from bot.game.core.table import Origin, Table
from bot.game.documents.story import Story
from bot.game.journal import history
from bot.game.posts import authors, following, pace, post_rolls
from bot.game.posts.authors import Author
from bot.game.posts.message import Message
from bot.game.posts.words import entry_text, posted_of, rewrite, take_out, words_of
from bot.game.waits import deadlines, prompts
from db.journal import Entry

_ROLL = re.compile(r"\[\[[^\[\]]*\]\]")


async def hear(server: Server, message: Message) -> None:
    """The caller has posted or edited a message.

    If its rolls are refused, nothing is kept: hear it again without them.
    """
    if kept := await posts_in(server, [message.id]):
        for table, entry in kept:
            await _revise(server, table, entry, message)
        return
    if server.campaign_here is None and not message.addressed:
        return
    table = await server.table_here()
    is_heard = following.hears(table, message.id)
    may_have_rolled = message.wants_dice or message.edited_at
    rolled = await rolls_of(server, message) if may_have_rolled else {}
    rolls = rolled.get(table.id, ())
    if rolled and not (rolls and message.edited_at):
        return  # Discord has sent it twice, or it belongs to another campaign
    if rolled:
        table.caller = replace(table.caller, interaction=None)  # its first roll has that id
    elif message.wants_dice and (is_heard or message.addressed):
        rolls = await post_rolls.roll(table, message)
    if is_heard and not message.aside and (author := authors.author(table, table.caller.user)):
        await keep(table, author, message, rolls)
    if rolls:
        await deadlines.stop_waiting_needlessly(table)


async def posts_in(server: Server, messages: Iterable[int]) -> list[tuple[Table, Entry]]:
    """In every campaign, since a channel may have played another when they were posted."""
    found = await server.occasion.file.shown_in(messages)
    campaigns = server.directory.campaigns
    return [(await server.table(c), e) for c, e in found if e.kind in POSTS and c in campaigns]


async def rolls_of(server: Server, message: Message) -> dict[int, tuple[int, ...]]:
    """The rolls that a message made while it was no post of the story, by campaign."""
    found, file = {}, server.occasion.file
    for campaign, first in await file.caused_by(message.id, server.directory.campaigns):
        table = await server.table(campaign)
        rolls = await history.shown_with(table, first) if first.message else [first]
        found[campaign] = tuple(entry.number for entry in rolls)
    return found


async def keep(table: Table, author: Author, message: Message, rolls: tuple[int, ...] = ()) -> None:
    """Put a post in the story. It counts for the open session, and answers a prompt."""
    character = author.voice.character if await _is_timely(table, message) else None
    number = table.record(
        EntryKind.POST,
        entry_text(author.voice.name, message.words),
        about=author.about,
        acted=roster.taking_part(character) if character else (),
        posted=author.posted(message).replace(rolls=rolls),
        final=True,
        origin=Origin(message.id, author.user, message.at),
    )
    pace.note_post(table, author.user, message.at, message.proxy_name)
    if pace.is_followed(table):
        pace.watch(table)
    await prompts.answer(table, author.user, number, message.at)


async def _is_timely(table: Table, message: Message) -> bool:
    """A post that is found or added late must not count for a session that began after it."""
    session = table.one(Story).session
    if session is None or message.at >= table.now:
        return True
    opening = await table.journal.get(session.opened_by)
    return opening is None or opening.at <= message.at


async def _revise(server: Server, table: Table, entry: Entry, message: Message) -> None:
    posted = posted_of(entry)
    if entry.kind != EntryKind.POST or posted.removed or not posted.speaker:
        return
    if not message.differs_from(posted) or not (message.digest or words_of(entry)):
        return
    # Without the second test, a post would roll once Message Content first let the bot read it.
    is_edit = message.edited_at and (posted.digest or message.edited_at != posted.edited_at)
    may_roll = is_edit and not posted.past and table.id == server.campaign_here
    if may_roll and message.wants_dice and not posted.rolls:
        table.caller = replace(table.caller, interaction=None)  # the post's entry has that id
        posted = posted.replace(rolls=await post_rolls.roll(table, message))
        await deadlines.stop_waiting_needlessly(table)
    elif may_roll and message.wants_dice and _has_other_rolls(entry, message):
        raise TooLate(f"That post has rolled already: #{posted.rolls[0]}. A post rolls once.")
    posted = posted.replace(digest=message.digest, edited_at=message.edited_at)
    rewrite(table, entry, posted, None if message.aside else message.words)


def _has_other_rolls(entry: Entry, message: Message) -> bool:
    before = words_of(entry)
    return not before or _ROLL.findall(before) != _ROLL.findall(message.words)


async def forget(server: Server, messages: Iterable[int]) -> None:
    """These messages were deleted. Their rolls stay."""
    for table, entry in await posts_in(server, messages):
        if not posted_of(entry).removed:
            take_out(table, entry)


async def hear_proxy(server: Server, message: Message, original: int | None = None) -> None:
    """A proxy bot has posted or edited a message. It never rolls.

    `original` is the caller's own message, which the proxy bot deleted. With none, the name says
    whose the post is.
    """
    if kept := await posts_in(server, [message.id]):
        for table, entry in kept:
            await _revise(server, table, entry, message)
        await forget(server, [original] if original else [])
        return
    if server.campaign_here is None:
        return
    table = await server.table_here()
    user = table.caller.user if original else authors.behind(table, message.proxy_name)
    author = authors.author(table, user, message.proxy_name) if user else None
    if author is None or not following.hears(table, message.id):
        return
    for first, entry in await posts_in(server, [original] if original else []):
        if first is table and entry.actor == author.user:
            _move(table, entry, author, message)
            return
    if not message.aside:
        await keep(table, author, message)


def _move(table: Table, entry: Entry, author: Author, message: Message) -> None:
    """The repost takes the place of the original, and keeps its rolls."""
    facts, character = Facts.of(entry), author.voice.character
    acted = roster.taking_part(character) if character and facts.acted else ()
    facts = facts.replace(about=[each.id for each in author.about], acted=acted)
    posted = author.posted(message).replace(rolls=(facts.posted or Posted()).rolls)
    words = None if message.aside else message.words
    rewrite(table, entry, posted, words, facts, message=message.id)
    pace.note_post(table, author.user, entry.at, message.proxy_name)


async def latest_post(server: Server) -> int | None:
    """When the campaign of the caller's channel last had a post. None if it does not follow it."""
    if server.campaign_here is None:
        return None
    table = await server.table_here()
    return pace.latest_post(table) if following.here(table) else None


async def kept_since(server: Server, first: int) -> dict[int, Posted]:
    """The posts of the caller's channel from this message on, by message."""
    found = await server.occasion.file.shown_between(server.caller.channel, first, 2**63 - 1)
    return {entry.message or 0: posted_of(entry) for _, entry in found if entry.kind in POSTS}
