"""Keeping the story in step with a channel, as posts are made, edited, reposted and deleted.

A post is a journal entry that changes no document, so it cannot be undone and blocks no undo.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bot.common.errors import Refusal
from bot.game.core import links, roster
from bot.game.core.caller import NOBODY
from bot.game.core.documents.campaign import Bookkeeping
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Facts, Posted
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.report import TooLate
from bot.game.core.server import Server
from bot.game.core.table import Origin, Table
from bot.game.posts import answering, authors, following, names, pace, post_rolls
from bot.game.posts.authors import Author
from bot.game.posts.message import Message
from bot.game.posts.rollers import AwaitsRepost
from bot.game.posts.words import entry_text, note_outdated, posted_of, rewrite, take_out, words_of
from bot.game.story.documents import Story
from bot.game.waits import deadlines
from bot.rules.dice import brackets
from db.journal import Entry

_ROLL = re.compile(brackets.ROLL)
_PARTS_WITHIN = 60_000 << 22  # a minute of message ids, in which a long post's parts are sent


async def hear(server: Server, message: Message, original: int = 0) -> tuple[int, ...]:
    """The caller has posted or edited a message. Returns the entries of the rolls that it made.

    If they are refused, nothing is kept: hear it again without them. A proxy bot's repost may come
    with its `original`, whose place it takes.
    """
    if await revise(server, message):
        if original:
            await forget(server, [original])
        return ()
    if server.campaign_here is None and not message.addressed:
        return ()
    table = await server.table_here()
    is_heard = following.hears(table, message)
    if (rolls := await _rolls_for(server, table, message, is_heard)) is None:
        return ()
    author = authors.author(table, table.caller.user, message.proxy_name, message.label)
    if message.proxy_name and author and (is_heard or rolls):
        authors.note_name(table, author.user, message.proxy_name)
    if is_heard and message.proxy_name:
        await _keep_repost(server, table, author, message, rolls, original)
    elif is_heard and author and not message.aside:
        await keep(table, author, message, rolls)
    if rolls or table.changed:
        await deadlines.settle_waits(table)
    return rolls


async def _rolls_for(
    server: Server, table: Table, message: Message, is_heard: bool
) -> tuple[int, ...] | None:
    """None if Discord has sent the message twice, or it belongs to another campaign."""
    rolled = await rolls_of(server, message) if message.wants_dice or message.edited_at else {}
    if rolled:
        table.caller = replace(table.caller, interaction=None)  # its first roll has that id
        return rolled.get(table.id) if message.edited_at else None
    if not message.wants_dice:
        return tuple(each.made for each in message.rolls)
    may_roll = (is_heard or message.addressed) and not _may_have_rolled(table, message)
    try:
        return await post_rolls.roll(table, message) if may_roll else ()
    except Refusal:
        if message.may_be_reposted and authors.uses_a_proxy(table, table.caller.user):
            raise AwaitsRepost from None  # the refusal belongs under the repost, which stays
        raise


def _may_have_rolled(table: Table, message: Message) -> bool:
    return bool(message.edited_at) and message.id < table.one(Bookkeeping).may_have_rolled


async def posts_in(server: Server, messages: Iterable[int]) -> list[tuple[Table, Entry]]:
    """In every campaign, since a channel may have played another when they were posted."""
    found = await server.transaction.file.shown_in(messages)
    campaigns = server.directory.campaigns
    return [(await server.table(c), e) for c, e in found if e.kind in POSTS and c in campaigns]


async def rolls_of(server: Server, message: Message) -> dict[int, tuple[int, ...]]:
    """The rolls that a message made while it was no post of the story, by campaign."""
    found, file = {}, server.transaction.file
    for campaign, first in await file.caused_by(message.id, server.directory.campaigns):
        table = await server.table(campaign)
        rolls = await links.shown_with(table, first) if first.message else [first]
        found[campaign] = tuple(entry.number for entry in rolls)
    return found


async def keep(table: Table, author: Author, message: Message, rolls: tuple[int, ...] = ()) -> None:
    """Put a post in the story. It counts for the open session, and answers what it can."""
    character = author.voice.character if await _is_timely(table, message) else None
    has_acted = answering.has_acted(table) if table.recorded else bool(rolls)
    number = table.record(
        EntryKind.POST,
        entry_text(author.voice.name, message.words_of(author.voice.name)),
        about=author.about,
        acted=roster.taking_part(character) if character else (),
        posted=message.marked(author.posted(message), rolls),
        final=True,
        origin=Origin(message.id, author.user, message.at),
    )
    pace.note_post(table, author.user, message.at)
    if pace.is_followed(table):
        pace.watch(table)
    speaker = author.voice.character
    post = message.as_post(number, author.user, speaker, by_gm=author.narrates(message))
    await answering.posted(table, replace(post, has_acted=has_acted))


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
    # A repost's rolls may have been made by its original, so only new ones count.
    is_new = not message.proxy_name or _has_other_rolls(entry, message)
    if may_roll and message.wants_dice and not posted.rolls and is_new:
        table.caller = replace(table.caller, interaction=None)  # the post's entry has that id
        posted = message.marked(posted, await post_rolls.roll(table, message))
        await deadlines.settle_waits(table)
    elif may_roll and message.wants_dice and not message.aside and _has_other_rolls(entry, message):
        raise TooLate(f"That post has rolled already: #{posted.rolls[0]}. A post rolls once.")
    if words_of(entry) and not message.readable:
        rewrite(table, entry, posted.replace(edited_at=message.edited_at), words_of(entry))
        note_outdated(table, entry, True)
        return
    posted = posted.replace(digest=message.digest, edited_at=message.edited_at)
    own = [] if message.proxy_name else authors.characters_of(table, entry.actor)
    if speaker := message.label and names.labelled(message.label, own):
        recast(table, entry, posted.replace(speaker=speaker.name), message, speaker)
    else:
        rewrite(table, entry, posted, None if message.aside else message.words_of(posted.speaker))
    await _reconsider_answer(table, entry, message)


def recast(
    table: Table,
    entry: Entry,
    posted: Posted,
    heard: Message,
    character: Character | None,
    **changes: int,
) -> None:
    """Make a post this character's, with the words of that message."""
    facts = Facts.of(entry)
    acted = roster.taking_part(character) if character and facts.acted and not heard.aside else ()
    facts = facts.replace(about=[character.id] if character else [], acted=acted)
    words = None if heard.aside else heard.words_of(posted.speaker)
    rewrite(table, entry, posted, words, facts, **changes)


async def _reconsider_answer(table: Table, before: Entry, message: Message) -> None:
    """A post that has become an aside answers nothing, and one that is back answers again."""
    if before.text and message.aside:
        await answering.withdrawn(table, before)
    elif not (before.text or message.aside):
        by_gm = table.has_gm_rights(before.actor)
        post = message.as_post(before.number, before.actor, None, by_gm=by_gm)
        # Whatever turn it could take, it took when it was first made.
        await answering.posted(table, replace(post, at=before.at, has_acted=True))


def _has_other_rolls(entry: Entry, message: Message) -> bool:
    before = words_of(entry)
    return bool(entry.text) and (
        not before or _ROLL.findall(before) != _ROLL.findall(message.words)
    )


async def showing(server: Server, messages: Collection[int]) -> list[tuple[Table, Entry]]:
    """The posts of the caller's channel that these messages show, or show a later part of."""
    first, last, wanted = min(messages) - _PARTS_WITHIN, max(messages), set(messages)
    found = await server.transaction.file.shown_between(server.caller.channel, first, last)
    return [
        (await server.table(campaign), entry)
        for campaign, entry in found
        if entry.kind in POSTS
        and campaign in server.directory.campaigns
        and not wanted.isdisjoint(
            [entry.message, *entry.facts.get("posted", {}).get("later_parts", ())]
        )
    ]


async def forget(server: Server, messages: Collection[int]) -> None:
    """These messages of the caller's channel were deleted. Their rolls stay."""
    await remove([(t, e) for t, e in await showing(server, messages) if not posted_of(e).removed])


async def remove(posts: Sequence[tuple[Table, Entry]], by_gm: bool = False) -> None:
    for table, entry in posts:
        take_out(table, entry, by_gm)
    for table in dict.fromkeys(table for table, _ in posts):
        await answering.withdrawn(table, *(entry for t, entry in posts if t is table))


async def _keep_repost(
    server: Server,
    table: Table,
    author: Author | None,
    message: Message,
    rolls: tuple[int, ...],
    original: int,
) -> None:
    for holder, entry in await posts_in(server, [original] if original else []):
        if author and holder is table and entry.actor == author.user:
            posted = message.marked(author.posted(message), rolls)
            recast(table, entry, posted, message, author.voice.character, message=message.id)
            await _reconsider_answer(table, entry, message)
            return
    if author and not message.aside:
        await keep(table, author, message, rolls)
    elif rolls or (author is None and authors.behind(table, message.proxy_name)):
        # Or after a restart it would be taken for a missed post of whoever has that name.
        origin, caller = Origin(message.id, NOBODY, message.at), table.caller
        table.caller = replace(caller, user=NOBODY)
        table.record(EntryKind.POST, "", posted=Posted(removed=True), final=True, origin=origin)
        table.caller = caller
