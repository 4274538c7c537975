"""Taking a channel's earlier posts into the story. They roll nothing and count for no session."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.common.display import Tone, counted
from bot.common.errors import Refusal
from bot.game.core import roster
from bot.game.core.documents.campaign import Bookkeeping, ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Facts, Posted
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.journalling import queue_notice, record_and_report
from bot.game.core.server import Server
from bot.game.core.table import Origin, Table
from bot.game.posts import authors, following, names, pace
from bot.game.posts.authors import Author
from bot.game.posts.documents import Following, PastAuthor, Survey
from bot.game.posts.message import Message
from bot.game.posts.speech import Voice
from bot.game.posts.words import NARRATOR, entry_text, posted_of, rewrite
from db.journal import Entry

MAX_MESSAGES = 50_000
MAX_AUTHORS = 200


class Writer(NamedTuple):
    """A member or, with no `user`, the name on a proxy bot's posts."""

    user: int | None
    name: str

    @property
    def key(self) -> int | str:
        return self.user or self.name


@dataclass(frozen=True)
class Choices:
    survey: Survey
    authors: list[PastAuthor]  # the most posts first
    characters: list[Character]  # whom they may be kept as


async def require_allowed(table: Table) -> None:
    table.require_gm("take a channel's earlier posts into the story")
    table.require_unarchived()
    if not following.here(table):
        raise Refusal("Posts here are not followed. Use /story follow history:True.")


async def followed_channel(table: Table) -> int:
    """The caller's channel, or the one that their thread is followed as a part of."""
    await require_allowed(table)
    caller = table.caller
    return caller.parent if table.find(Following, caller.parent) else caller.channel


async def is_part_of(server: Server, campaign: int | None) -> bool:
    """Whether this campaign follows the caller's thread."""
    return server.campaign_here == campaign and bool(following.here(await server.table_here()))


async def note_survey(
    table: Table, oldest: dict[int, int], until: int, messages: int, posts: Mapping[Writer, int]
) -> int:
    """Propose whom to keep each writer as, unless the GM has chosen before. Returns its id."""
    await require_allowed(table)
    earlier = {_key(each): each for each in await table.fetch_all(PastAuthor)}
    for writer in sorted(posts, key=lambda each: -posts[each])[:MAX_AUTHORS]:
        known = earlier.pop(writer.key, None)
        if known is None or not known.chosen:
            known = _proposal(table, writer, known.id if known else table.new_id())
        table.save_without_undo(known.replace(posts=posts[writer]))
    for absent in earlier.values():
        table.put(absent.ref, absent.replace(posts=0) if absent.chosen else None)
    channel = table.caller.channel
    survey = Survey(
        id=table.new_id(), channel=channel, oldest=oldest, until=until, messages=messages
    )
    table.save_without_undo(survey)
    return survey.id


def _key(author: PastAuthor) -> int | str:
    return Writer(author.user, author.name).key


def _proposal(table: Table, writer: Writer, number: int) -> PastAuthor:
    left_out = PastAuthor(id=number, user=writer.user, name=writer.name, posts=0)
    user = writer.user or authors.behind(table, writer.name)
    author = authors.author(table, user, "" if writer.user else writer.name) if user else None
    named = None if writer.user else names.reposted_as(writer.name, table.all(Character))
    if character := named or (author and author.voice.character):
        return left_out.replace(keep_as="character", character=character.id)
    if author is None:
        return left_out
    return left_out.replace(keep_as="narrator" if author.voice.narrates else "themselves")


async def choices(table: Table, survey_id: int) -> Choices:
    await require_allowed(table)
    survey = await table.fetch(Survey, "")
    if survey is None or (survey.id, survey.channel) != (survey_id, table.caller.channel):
        raise Refusal("That list is out of date. Use /story follow history:True again.")
    found = [author for author in await table.fetch_all(PastAuthor) if author.posts]
    characters = sorted(table.all(Character), key=lambda c: (c.npc, c.retired))
    return Choices(survey, sorted(found, key=lambda author: -author.posts), characters)


async def choose(table: Table, survey_id: int, author_id: int, choice: str) -> Choices:
    """`choice` is a character's handle, or one of the other ways to keep an author."""
    listed = {author.id: author for author in (await choices(table, survey_id)).authors}
    if author_id not in listed:
        raise Refusal("That author is no longer on the list.")
    fields: dict[str, object] = {"keep_as": choice, "character": None}
    if choice not in ("nobody", "narrator", "themselves"):
        fields = {"keep_as": "character", "character": roster.named(table, choice, retired=True).id}
    table.save_without_undo(listed[author_id].replace(chosen=True, **fields))
    return await choices(table, survey_id)


async def take(
    server: Server,
    campaign: int | None,
    chosen: Sequence[PastAuthor],
    page: Sequence[tuple[Writer, Message]],
) -> int:
    """Keep some posts of the caller's channel, and return how many were new or changed."""
    table = await server.table_here(campaign)
    table.require_gm("take a channel's earlier posts into the story")
    shown = await server.transaction.file.shown_in(message.id for _, message in page)
    known = {entry.message: entry for c, entry in shown if c == table.id and entry.kind in POSTS}
    # Read afresh, so that /forget-me stops the rest of a member's posts from coming in.
    standing = [await table.fetch(PastAuthor, each.id) for each in _among(chosen, page)]
    kept_as = {_key(each): _author(table, each) for each in standing if each}
    changed, latest = 0, {}
    for writer, message in page:
        author = _as_labelled(table, kept_as.get(writer.key), message)
        if entry := known.get(message.id):
            changed += writer.key in kept_as and _recast(table, entry, author, message)
        elif author:
            _record(table, author, message)
            changed, latest[author.user, message.proxy_name] = changed + 1, message.at
    for (user, proxy_name), at in latest.items():
        pace.note_post(table, user, at)
        if proxy_name:
            authors.note_name(table, user, proxy_name)
    if latest and (place := table.find(ChannelInfo, table.caller.channel)):
        # They have played here, which decides who reads a closed channel's story.
        table.save_without_undo(
            place.replace(members=list(dict.fromkeys([*place.members, *(u for u, _ in latest)])))
        )
    if latest and not (books := table.one(Bookkeeping)).has_past_posts:
        table.save_without_undo(books.replace(has_past_posts=True))
    return changed


def _among(
    chosen: Sequence[PastAuthor], page: Sequence[tuple[Writer, Message]]
) -> list[PastAuthor]:
    present = {writer.key for writer, _ in page}
    return [author for author in chosen if _key(author) in present]


def _author(table: Table, past: PastAuthor) -> Author | None:
    character = table.find(Character, past.character or 0)
    voices = {
        "narrator": Voice(NARRATOR),
        "themselves": Voice(past.name),
        "character": character and Voice(character.name, character),
    }
    if not (voice := voices.get(past.keep_as)):
        return None
    user = past.user or (character and character.owner) or authors.behind(table, past.name)
    user = user or table.caller.user
    return Author(user, voice, user == table.caller.user or table.has_gm_rights(user))


def _as_labelled(table: Table, author: Author | None, message: Message) -> Author | None:
    """A member's post that opens with the name of another of their characters is that one's."""
    if not (author and message.label) or message.proxy_name:
        return author
    named = names.labelled(message.label, authors.characters_of(table, author.user))
    return replace(author, voice=Voice(named.name, named)) if named else author


def _record(table: Table, author: Author, message: Message) -> None:
    table.record(
        EntryKind.POST,
        entry_text(author.voice.name, message.words_of(author.voice.name)),
        about=author.about,
        posted=author.posted(message).replace(past=True),
        final=True,
        automatic=True,
        origin=Origin(message.id, author.user, message.at),
    )


def _recast(table: Table, entry: Entry, author: Author | None, message: Message) -> bool:
    """Bring a post into line with what the GM has now chosen. Returns whether that changed it."""
    old = posted_of(entry)
    if entry.kind != EntryKind.POST or old.removed or not entry.actor:
        return False
    if not old.past:  # it was heard live, perhaps before Message Content was switched on
        is_unread = bool(old.speaker) and not old.digest
        if is_unread:
            posted = old.replace(digest=message.digest, edited_at=message.edited_at)
            rewrite(table, entry, posted, message.words_of(old.speaker))
        return is_unread
    if author is None:
        if old.speaker:
            rewrite(table, entry, Posted(past=True), None, Facts())
        return bool(old.speaker)
    if (posted := author.posted(message).replace(past=True)) == old:
        return False
    facts = Facts(about=tuple(character.id for character in author.about))
    rewrite(table, entry, posted, message.words_of(posted.speaker), facts, actor=author.user)
    return True


async def finish(table: Table, changed: int) -> None:
    """Tell the channel, and forget those who were never to be kept."""
    for author in await table.fetch_all(PastAuthor):
        if author.keep_as == "nobody" and not author.chosen:
            table.delete_without_undo(author)
    if survey := await table.fetch(Survey, ""):
        table.delete_without_undo(survey)
    if changed:
        report = record_and_report(
            table,
            EntryKind.CAMPAIGN,
            "The story's earlier posts are up to date",
            f"{counted(changed, 'post')} taken in, changed or left out",
            notes=["/log search: finds them, and /campaign export makes a book of them."],
            tone=Tone.GOOD,
            final=True,
        )
        queue_notice(table, table.caller.channel, report, [report.number or 0])
