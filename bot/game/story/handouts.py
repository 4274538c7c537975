"""What makes a note a handout: its picture, and the players whom it is for."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable

from bot.common.errors import Refusal, Remedy
from bot.common.text import fold
from bot.game.core import roster, routes
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.journalling import never_here, owners, queue_notice
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.core.visibility import Reader
from bot.game.story.documents import MAX_PICTURES, MAX_READERS, Note, NoteOutline, Picture
from bot.game.story.routes import note_reveal
from db.journal import Query

_SEARCHED = 20  # of a player's latest entries, for a channel that still plays the campaign


def readers_named(table: Table, who: str | None) -> tuple[int, ...]:
    """None at all stands for everyone, including those who join later."""
    if not who or fold(who) in roster.PARTY_WORDS:
        return ()
    named = roster.several(table, who)
    if any(character.npc for character in named):
        raise Refusal("A handout is for players. Leave the NPCs out.")
    if len(named) > MAX_READERS:
        raise Refusal(f"A handout can name {MAX_READERS} characters. Leave who out for everyone.")
    return tuple(character.id for character in named)


async def with_picture(table: Table, note: Note, webp: bytes) -> Note:
    """Save the picture, if there is one. The caller saves the note."""
    if not webp:
        return note
    count = sum(each.has_picture for each in await table.outlines(Note, NoteOutline))
    if not note.has_picture and count >= MAX_PICTURES:
        raise Refusal(
            f"A campaign holds {MAX_PICTURES} pictures. Make room with /note delete.", Remedy.NOTES
        )
    await table.fetch(Picture, note.id)  # so that undo has the one that this replaces
    table.save(Picture(note=note.id, author=table.caller.user, base64=b64encode(webp).decode()))
    return note.replace(has_picture=True)


async def picture_of(table: Table, note: Note) -> bytes:
    picture = await table.fetch(Picture, note.id) if note.has_picture else None
    return picture.content if picture else b""


def _readers(table: Table, note: Note) -> list[Character]:
    return [found for each in note.readers if (found := table.find(Character, each))]


def audience(table: Table, note: Note) -> str:
    """Who may read it, unless everyone may."""
    names = roster.names(_readers(table, note)) or "characters who have left"
    if note.gm_only:
        return "Only the GMs can read it." + (f" It is for {names}." if note.readers else "")
    return f"Only for {names}, and the GMs." if note.readers else ""


def ways_to_reveal(table: Table, note: Note) -> list[Button]:
    if not table.is_gm or table.campaign.archived:
        return []
    if note.gm_only:
        return [note_reveal.to(note.id, 0).button("Reveal")]
    return [note_reveal.to(note.id, 1).button("Reveal to everyone")] if note.readers else []


async def shown(table: Table, note: Note, report: Report, *, is_news: bool) -> Report:
    """The note's card with its picture and, for those who have just been given it, a call."""
    report = report.replace(picture=await picture_of(table, note))
    readers = [each for each in _readers(table, note) if not roster.owns(table, each)]
    if note.gm_only or not is_news:
        return report
    for channel, some in (await _by_channel(table, readers)).items():
        names = roster.names(some)
        call = _pointer(note, f"A handout for {names}").replace(
            pings=owners(*some), call=f"{names}, you have a handout"
        )
        if channel == table.caller.channel:
            report = report.replace(public_copy=call)
        else:
            queue_notice(table, channel, call)
    return report


async def announce(table: Table, note: Note) -> None:
    """Tell the players who cannot see this channel of a note that is now everyone's."""
    for channel in (await _by_channel(table, roster.party(table))).keys() - {table.caller.channel}:
        queue_notice(table, channel, _pointer(note, f"Note revealed: {note.title}"))


def _pointer(note: Note, title: str) -> Report:
    read = routes.look.to("note", str(note.id)).button("Read it", "main")
    return Report(title=title, offers=[read])


async def _by_channel(table: Table, readers: list[Character]) -> dict[int, list[Character]]:
    """Each is told here or, if they have not been in this closed channel, where they play."""
    found, absent = defaultdict(list), never_here(table, readers)
    for reader in readers:
        elsewhere = await _where_they_play(table, reader) if reader in absent else None
        found[elsewhere or table.caller.channel].append(reader)
    return found


async def _where_they_play(table: Table, character: Character) -> int | None:
    latest = await table.journal.find(Query(limit=_SEARCHED, actor=character.owner))
    is_open = (place.channel for place in table.all(ChannelInfo) if place.was_open)
    return next(filter(table.is_played_in, [*(each.channel for each in latest), *is_open]), None)


def may_read(reader: Reader, note: Note | NoteOutline, characters: Iterable[int]) -> bool:
    """`characters` are those that the reader plays."""
    if note.gm_only:
        return reader.is_gm and note.channel in reader.channels
    if note.readers and not set(note.readers).isdisjoint(characters):
        return True
    is_open = reader.is_gm or reader.user == note.author or not note.readers
    return is_open and note.channel in reader.channels
