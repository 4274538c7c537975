"""Keeping the story in step with a channel, as posts are made, edited, reposted and deleted.

A post is a journal entry that changes no document, so it cannot be undone and blocks no undo.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.game.core import roster
from bot.game.core.caller import NOBODY
from bot.game.core.entry_facts import Facts, Posted
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.report import TooLate
from bot.game.core.server import Server
from bot.game.core.table import Origin, Table
from bot.game.documents.campaign import Bookkeeping
from bot.game.documents.story import Story
from bot.game.journal import history
from bot.game.posts import authors, following, pace, post_rolls
from bot.game.posts.authors import Author
from bot.game.posts.message import Message
from bot.game.posts.words import entry_text, posted_of, rewrite, take_out, words_of
from bot.game.waits import deadlines, prompts
from db.journal import Entry

_ROLL = re.compile(r"\[\[[^\[\]]*\]\]")
_PARTS_WITHIN = 60_000 << 22  # a minute of message ids, in which a long post's parts are sent


async def hear(server: Server, message: Message) -> None:
    """The caller has posted or edited a message.

    If its rolls are refused, nothing is kept: hear it again without them.
    """
    if await revise(server, message):
        return
    if server.campaign_here is None and not message.addressed:
        return
    table = await server.table_here()
    is_heard = following.hears(table, message.id)
    rolled = await rolls_of(server, message) if message.wants_dice or message.edited_at else {}
    rolls = rolled.get(table.id, ())
    if rolled and not (rolls and message.edited_at):
        return  # Discord has sent it twice, or it belongs to another campaign
    if rolled:
        table.caller = replace(table.caller, interaction=None)  # its first roll has that id
    elif (
        message.wants_dice
        and (is_heard or message.addressed)
        and not _may_have_rolled(table, message)
    ):
        rolls = await post_rolls.roll(table, message)
    if is_heard and not message.aside and (author := authors.author(table, table.caller.user)):
        await keep(table, author, message, rolls)
    if rolls:
        await deadlines.stop_waiting_needlessly(table)


def _may_have_rolled(table: Table, message: Message) -> bool:
    return bool(message.edited_at) and message.id < table.one(Bookkeeping).may_have_rolled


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


async def revise(server: Server, message: Message) -> bool:
    """Bring a post into line with its message. False if the story has no such post."""
    kept = await posts_in(server, [message.id])
    for table, entry in kept:
        await _revise(server, table, entry, message)
    return bool(kept)


async def _revise(server: Server, table: Table, entry: Entry, message: Message) -> None:
    posted = posted_of(entry)
    if entry.kind != EntryKind.POST or posted.removed or not posted.speaker:
        return
    if message.edited_at < posted.edited_at:  # a late copy of an earlier state
        return
    if not message.differs_from(posted) or not (message.digest or words_of(entry)):
        return
    is_heard = table.id == server.campaign_here and (message.addressed or following.here(table))
    may_roll = message.edited_at and is_heard and not posted.past
    if may_roll and message.wants_dice and not posted.rolls:
        table.caller = replace(table.caller, interaction=None)  # the post's entry has that id
        posted = posted.replace(rolls=await post_rolls.roll(table, message))
        await deadlines.stop_waiting_needlessly(table)
    elif may_roll and message.wants_dice and not message.aside and _has_other_rolls(entry, message):
        raise TooLate(f"That post has rolled already: #{posted.rolls[0]}. A post rolls once.")
    posted = posted.replace(digest=message.digest, edited_at=message.edited_at)
    rewrite(table, entry, posted, None if message.aside else message.words)


def _has_other_rolls(entry: Entry, message: Message) -> bool:
    before = words_of(entry)
    return bool(entry.text) and (
        not before or _ROLL.findall(before) != _ROLL.findall(message.words)
    )


async def showing(server: Server, messages: Collection[int]) -> list[tuple[Table, Entry]]:
    """The posts of the caller's channel that these messages show, or show a later part of."""
    first, last = min(messages) - _PARTS_WITHIN, max(messages)
    found = await server.occasion.file.shown_between(server.caller.channel, first, last)
    return [
        (await server.table(campaign), entry)
        for campaign, entry in found
        if entry.kind in POSTS
        and campaign in server.directory.campaigns
        and not {entry.message, *posted_of(entry).later_parts}.isdisjoint(messages)
    ]


async def forget(server: Server, messages: Collection[int]) -> None:
    """These messages of the caller's channel were deleted. Their rolls stay."""
    for table, entry in await showing(server, messages):
        if not posted_of(entry).removed:
            take_out(table, entry)


async def hear_proxy(server: Server, message: Message, original: int | None = None) -> None:
    """A proxy bot has posted or edited a message. It never rolls.

    `original` is the caller's own message, which the proxy bot deleted. With none, the name says
    whose the post is.
    """
    if await revise(server, message):
        if original:
            await forget(server, [original])
        return
    if server.campaign_here is None:
        return
    table = await server.table_here()
    user = table.caller.user if original else authors.behind(table, message.proxy_name)
    author = authors.author(table, user, message.proxy_name) if user else None
    if not following.hears(table, message.id):
        return
    if author is None:
        if authors.behind(table, message.proxy_name):
            # An onlooker has used a player's name. Note it, or after a restart the name would do.
            origin = Origin(message.id, NOBODY, message.at)
            table.caller = replace(table.caller, user=NOBODY)
            table.record(EntryKind.POST, "", posted=Posted(removed=True), final=True, origin=origin)
        return
    for first, entry in await posts_in(server, [original] if original else []):
        if first is table and entry.actor == author.user:
            await _move(table, entry, author, message)
            return
    if not message.aside:
        await keep(table, author, message)


async def _move(table: Table, entry: Entry, author: Author, message: Message) -> None:
    """The repost takes the place of the original, and keeps its rolls."""
    facts, character = Facts.of(entry), author.voice.character
    acted = roster.taking_part(character) if character and facts.acted and not message.aside else ()
    facts = facts.replace(about=[each.id for each in author.about], acted=acted)
    posted = author.posted(message).replace(rolls=(facts.posted or Posted()).rolls)
    words = None if message.aside else message.words
    rewrite(table, entry, posted, words, facts, message=message.id)
    pace.note_post(table, author.user, entry.at, message.proxy_name)
    if message.aside:
        await prompts.withdraw_answer(table, entry.number)


async def known_as(server: Server, name: str) -> int | None:
    """The member who goes by this proxy's name in the caller's channel."""
    return authors.behind(await server.table_here(), name) if server.campaign_here else None
