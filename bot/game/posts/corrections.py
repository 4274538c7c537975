"""What an author or a GM can do to one post: add it to the story, edit it, or remove it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.text import clean_prose
from bot.game.core import links
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.report import Report, TooLate
from bot.game.core.routing import button
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import authors, keeping, names, pace, speech
from bot.game.posts.authors import Author
from bot.game.posts.message import Message
from bot.game.posts.speech import MAX_POST, Rolled, Speech, Voice
from bot.game.posts.words import posted_of, rewrite, words_of
from bot.game.waits import deadlines
from bot.rules.dice import brackets
from db.journal import Entry

_PLACEHOLDER = re.compile(r"\[\[#(\d{1,10})\]\]")


@dataclass(frozen=True)
class Said:
    """What /say posted, as its messages should now show it."""

    speech: Speech
    channel: int
    messages: tuple[int, ...]


async def add(server: Server, message: Message, member: int | None, reads_edits: bool) -> Report:
    """`member` wrote the message, unless it came through a webhook."""
    table = await server.table_here()
    table.require_unarchived()
    entry = await _find(server, table, message.id)
    user = member or (entry and entry.actor) or authors.behind(table, message.proxy_name)
    if user != table.caller.user:
        table.require_gm("add someone else's post to the story")
    if entry and posted_of(entry).removed and posted_of(entry).by_gm:
        table.require_gm("put back a post that a GM removed")
    if entry and (entry.kind == EntryKind.SAY or _is_current(table, entry, message)):
        raise Refusal("That post is in the story already. Apps → Edit post changes its words.")
    if message.aside or not message.words:
        what = "is an aside" if message.aside else "has no words to keep"
        raise Refusal(f"That message {what}, so it is no part of the story.")
    walk_on = Author(table.caller.user, Voice(message.proxy_name), is_gm=True)
    author = authors.author(table, user, message.proxy_name, message.label) if user else walk_on
    if author is None:
        raise Refusal("The story keeps the posts of GMs, and of those who have a character here.")
    if entry:
        _add_words(table, entry, author, message)
    else:
        rolled = await keeping.rolls_of(server, message)
        await keeping.keep(table, author, message, rolled.get(table.id, ()))
        await deadlines.settle_waits(table)
    if user and message.proxy_name:
        authors.note_name(table, user, message.proxy_name)
    hint = "" if reads_edits else "I cannot read edits. After one, add the post again."
    return Report(title="Added to the story", lines=[hint], tone=Tone.GOOD, private=True)


def _is_current(table: Table, entry: Entry, message: Message) -> bool:
    is_outdated = entry.number in pace.poster_of(table, entry.actor).outdated
    return bool(words_of(entry)) and not is_outdated and not message.differs_from(posted_of(entry))


def _add_words(table: Table, entry: Entry, author: Author, message: Message) -> None:
    old, speaker = posted_of(entry), author.voice.character
    is_named = speaker and names.labels(message.label, speaker.name)
    if old.speaker and not is_named:
        posted, speaker = old, _character_of(table, entry)
    else:
        posted = author.posted(message).replace(rolls=old.rolls, marks=old.marks, past=old.past)
    posted = posted if words_of(entry) else message.marked(posted, old.rolls)
    posted = posted.replace(digest=message.digest, edited_at=message.edited_at)
    keeping.recast(table, entry, posted, message, speaker, actor=author.user)


async def outdated(table: Table) -> Entry | None:
    """The caller's latest post whose message they have edited into words that could not be read."""
    numbers = () if table.for_everyone else pace.poster_of(table, table.caller.user).outdated
    entry = await table.journal.get(numbers[-1]) if numbers else None
    return entry if entry and words_of(entry) else None


async def _own_outdated(table: Table, number: int) -> Entry:
    entry = await table.journal.get(number)
    if entry is None or number not in pace.poster_of(table, table.caller.user).outdated:
        raise TooLate("That is no edited post of yours, or it has been dealt with.")
    return entry


async def outdated_words(table: Table, number: int) -> str:
    return words_of(await _own_outdated(table, number))


@button("post-remove")
async def remove_outdated(table: Table, number: int) -> Report:
    await keeping.remove([(table, await _own_outdated(table, number))])
    line = "Its words are out of the story, and any rolls stay."
    return Report(title="Post removed", lines=[line], tone=Tone.GOOD, private=True)


async def _find(server: Server, table: Table, message: int) -> Entry | None:
    found = await keeping.showing(server, [message])
    return next((entry for holder, entry in found if holder is table), None)


async def _controlled(server: Server, message: int, deed: str) -> tuple[Table, Entry]:
    table = await server.table_here()
    entry = await _find(server, table, message)
    if entry is None or not entry.text:
        raise Refusal(f"That message is not a post in the story, so there is nothing to {deed}.")
    _require_control(table, entry, deed)
    return table, entry


def _require_control(table: Table, entry: Entry, deed: str) -> None:
    if entry.actor != table.caller.user:
        table.require_gm(f"{deed} someone else's post")


async def editable(server: Server, message: int) -> tuple[int, str]:
    """The post's number and its words. Each roll of a /say stands in them as [[#12]]."""
    table, entry = await _controlled(server, message, "edit")
    _require_editable(table, entry)
    if entry.kind == EntryKind.POST:
        return entry.number, words_of(entry)
    words = _speaker_and_words(table, entry)[1]
    for roll in await _rolls_of(table, entry):
        words = words.replace(f"[{roll.summary}]", f"[[#{roll.report.number}]]", 1)
    return entry.number, words


def _require_editable(table: Table, entry: Entry) -> None:
    table.require_unarchived()
    if not entry.actor or entry.undone_by:
        raise Refusal("That post was undone or erased, so it can only be removed.")
    if entry.kind == EntryKind.POST and not words_of(entry):
        raise Refusal("The story has none of that post's words. Apps → Add to story keeps them.")


async def edit(
    server: Server,
    campaign: int | None,
    number: int,
    text: str,
    pages_of: Callable[[Said], list[str]],
) -> Said | None:
    """Returns what to show in Discord, unless the post is the author's own message.

    `pages_of` splits it among its messages, or refuses.
    """
    table = await server.table_here(campaign)
    entry = await table.journal.get(number)
    if entry is None or entry.kind not in POSTS or not table.reader.reading(entry):
        raise Refusal("That post is no longer in the story.")
    _require_control(table, entry, "edit")
    _require_editable(table, entry)
    if not (words := clean_prose(text, "post", MAX_POST)):
        raise Refusal("That leaves no words. Apps → Remove post takes a post out.")
    if entry.kind == EntryKind.POST:
        rewrite(table, entry, posted_of(entry), words)
        return None
    rolls, name = await _rolls_of(table, entry), _speaker_and_words(table, entry)[0]
    parts = _with_rolls(words, rolls)
    numbers = [roll.report.number for roll in rolls]
    words = "".join(part if isinstance(part, str) else f"[{part.summary}]" for part in parts)
    said = _said(table, entry, name, parts)
    in_use = said.messages[1 : len(pages_of(said))]  # the others are about to be deleted
    rewrite(
        table,
        entry,
        posted_of(entry).replace(speaker=name, rolls=numbers, later_parts=in_use),
        words,
    )
    return said


def _with_rolls(words: str, rolls: list[Rolled]) -> list[str | Rolled]:
    """An edit neither makes a roll nor hides one: any that it leaves out go at the end."""
    left = {str(roll.report.number): roll for roll in rolls}
    parts: list[str | Rolled] = []
    for place, piece in enumerate(_PLACEHOLDER.split(words)):
        if piece not in left if place % 2 else re.search(brackets.ROLL, piece):
            raise Refusal("An edit makes no new roll. Take that out, and roll in a new post.")
        parts.append(left.pop(piece) if place % 2 else piece)
    return [*parts, *(part for roll in left.values() for part in _on_its_own(roll))]


def _on_its_own(roll: Rolled) -> list[str | Rolled]:
    return ["\n", "||", roll, "||"] if roll.report.spoiler else ["\n", roll]


async def remove(server: Server, message: int) -> Said | None:
    """Returns what is left to show in Discord, unless the post is the author's own message."""
    table, entry = await _controlled(server, message, "remove")
    await keeping.remove([(table, entry)], by_gm=entry.actor != table.caller.user)
    return await remains_of(table, entry) if entry.kind == EntryKind.SAY else None


async def remains_of(table: Table, entry: Entry) -> Said:
    """A /say that is taken down leaves its rolls."""
    rolls = await _rolls_of(table, entry)
    parts = [part for roll in rolls for part in _on_its_own(roll)][1:]
    return _said(table, entry, _speaker_and_words(table, entry)[0], parts)


async def note_parts(table: Table, number: int, later_parts: list[int]) -> None:
    if entry := await table.journal.get(number):
        posted = posted_of(entry).replace(later_parts=later_parts)
        table.amend(entry, facts=Facts.of(entry).replace(posted=posted).stored())


def _said(table: Table, entry: Entry, name: str, parts: list[str | Rolled]) -> Said:
    messages = (entry.message or 0, *posted_of(entry).later_parts)
    return Said(
        Speech(_character_of(table, entry), entry.number, parts, name), entry.channel, messages
    )


def _character_of(table: Table, entry: Entry) -> Character | None:
    return next((table.find(Character, each) for each in Facts.of(entry).about), None)


def _speaker_and_words(table: Table, entry: Entry) -> tuple[str, str]:
    if speaker := posted_of(entry).speaker:
        return speaker, words_of(entry)
    character = _character_of(table, entry)  # format 1 has the name in the text only
    if character and entry.text.startswith(f"{character.name}: "):
        return character.name, entry.text.removeprefix(f"{character.name}: ")
    speaker, _, words = entry.text.partition(": ")
    return speaker, words


async def _rolls_of(table: Table, entry: Entry) -> list[Rolled]:
    name = _speaker_and_words(table, entry)[0]
    shown = await links.shown_with(table, entry) if entry.message else []
    character = _character_of(table, entry)
    return [
        Rolled(
            Report(title="", number=roll.number, spoiler=Facts.of(roll).spoiler),
            speech.summary_of(roll, character).removeprefix(f"{name}: "),
        )
        for roll in shown
        if roll.number < entry.number
    ]
