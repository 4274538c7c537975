"""Notes, for everyone or for the GMs, and each channel's current scene."""

from collections import Counter

from bot.common.display import Tone
from bot.common.durations import means_off
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_name, clean_prose, fold, pick
from bot.game.core import presence
from bot.game.core.caller import EVERYWHERE, Access
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report, TooLate
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.story import handouts, routes
from bot.game.story.documents import MAX_NOTE, MAX_NOTES, Note, NoteOutline, Picture, Scene

_DETAIL = "GM only"
MAX_UPLOAD = 10 * 2**20  # bytes of a picture, before it is made smaller


def _own_characters(table: Table) -> list[int]:
    return [c.id for c in table.all(Character) if c.owner and c.owner == table.reader.user]


async def readable(table: Table) -> dict[str, NoteOutline]:
    """By title. A player may reuse a title that is hidden from them, so repeats are numbered."""
    reader, own = table.reader, _own_characters(table)
    notes = [
        n for n in await table.outlines(Note, NoteOutline) if handouts.may_read(reader, n, own)
    ]
    uses = Counter(note.folded for note in notes)
    return {f"{n.title} #{n.id}" if uses[n.folded] > 1 else n.title: n for n in notes}


async def named(table: Table, query: str | int) -> Note:
    """By its title or, for a button or form, its id."""
    if isinstance(query, str):
        notes = await readable(table)
        query = pick(
            query, notes, "note", "/note show lists them.", Remedy.NOTES, detail=_DETAIL
        ).id
    note = await table.fetch(Note, query)
    if note and handouts.may_read(table.reader, note, _own_characters(table)):
        return note
    if note and note.readers and not note.gm_only:
        # Its channel was told whom it is for when it was handed out.
        whose = handouts.audience(table, note) * (note.channel in table.reader.channels)
        raise Refusal(f"That handout is not yours. {whose}".strip())
    raise Refusal("That note is gone, or is not for this channel to see.")


async def editable(table: Table, query: str | int) -> Note:
    note = await named(table, query)
    if note.author != table.caller.user:
        table.require_gm("change someone else's note")
    return note


async def check_new(table: Table, title: str, gm_only: bool) -> str:
    """The title, tidied, if such a note may be added."""
    table.require_unarchived()
    if gm_only:
        table.require_gm("write a GM-only note")
    if len(await table.outlines(Note, NoteOutline)) >= MAX_NOTES:
        raise Refusal(
            f"A campaign holds {MAX_NOTES} notes. Make room with /note delete.", Remedy.NOTES
        )
    return await _free_title(table, title)


async def _free_title(table: Table, text: str) -> str:
    title = clean_name(text, "title")
    if fold(title) in (note.folded for note in (await readable(table)).values()):
        raise Refusal(
            f"There is already a note called {title}. Change it with /note edit.", Remedy.NOTES
        )
    return title


def _clean_text(text: str, noun: str) -> str:
    if prose := clean_prose(text, noun, MAX_NOTE):
        return prose
    raise Refusal(f"The {noun} is empty. Write something in it.")


def _note_text(text: str, has_picture: bool) -> str:
    return clean_prose(text, "note", MAX_NOTE) if has_picture else _clean_text(text, "note")


async def add(
    table: Table,
    title: str,
    text: str,
    gm_only: bool = False,
    picture: bytes = b"",
    who: str | None = None,
) -> Report:
    """`picture` is a WebP that is small enough to store."""
    note = Note(
        title=await check_new(table, title, gm_only),
        text=_note_text(text, bool(picture)),
        readers=handouts.readers_named(table, who),
        id=table.new_id(),
        author=table.caller.user,
        gm_only=gm_only,
        channel=table.caller.channel,
    )
    table.save(note := await handouts.with_picture(table, note, picture))
    report = await handouts.shown(
        table, note, _record(table, note, "Note", note.text), is_news=True
    )
    return report.replace(offers=handouts.ways_to_reveal(table, note))


async def edit(
    table: Table,
    query: str | int,
    text: str | None = None,
    title: str | None = None,
    gm_only: bool | None = None,
    picture: bytes = b"",
    who: str | None = None,
) -> Report:
    before = await editable(table, query)
    note = await handouts.with_picture(table, before, picture)
    if who is not None:
        note = note.replace(readers=handouts.readers_named(table, who))
        if before.readers and not note.readers and note.channel != EVERYWHERE:
            note = note.replace(channel=table.caller.channel)
    if text is not None:
        note = note.replace(text=_note_text(text, note.has_picture))
    if title is not None:
        same = fold(title) == fold(note.title)
        note = note.replace(title=clean_name(title) if same else await _free_title(table, title))
    if gm_only is not None and gm_only != note.gm_only:
        table.require_gm("hide or reveal a note")
        note = note.replace(gm_only=gm_only, channel=table.caller.channel)
    if note == before and not picture:
        raise Refusal("That leaves the note just as it was.")
    table.save(note)
    is_news = (note.gm_only, note.readers) != (before.gm_only, before.readers)
    return await handouts.shown(table, note, _record_edit(table, before, note), is_news=is_news)


@button(routes.note_reveal)
async def reveal(table: Table, note_id: int, to_all: bool) -> Report:
    """To those whom it is for, or to everyone."""
    table.require_gm("hide or reveal a note")
    note = await named(table, note_id)
    if not (note.gm_only or (note.readers and to_all)):
        raise TooLate("That note has been revealed already.")
    if to_all and not _channel_is_open(table):
        return await _publish(table, note.replace(gm_only=False, readers=()))
    return await edit(table, note_id, gm_only=False, who="everyone" if to_all else None)


def _record_edit(table: Table, before: Note, note: Note) -> Report:
    opened = before.readers and not note.readers
    revealed = bool(before.gm_only or opened) and not note.gm_only
    if revealed and not (note.readers or _channel_is_open(table)):
        report = _record_change(table, before, note, "Note shared with this channel only")
        hint = "This channel is closed, so players who cannot see it still cannot read the note."
        offer = publish.to(note.id).button("Reveal to everyone")
        return report.replace(hints=[hint], offers=[offer])
    report = _record_change(table, before, note, "Note revealed" if revealed else "Note changed")
    if note.gm_only and not before.gm_only:
        return report.replace(hints=["What players could read of it is still in /log."])
    return report


@button("note-publish", spends="button")
async def publish(table: Table, note_id: int) -> Report:
    """Let every player read a note that was revealed in a closed channel."""
    table.require_gm("hide or reveal a note")
    before = await named(table, note_id)
    if before.gm_only:
        raise Refusal("That note has been hidden again. Reveal it with /note edit gm_only:False.")
    if before.channel == EVERYWHERE:
        raise Refusal("Everyone can read that note already.")
    return await _publish(table, before)


async def _publish(table: Table, before: Note) -> Report:
    table.save(note := before.replace(channel=EVERYWHERE))
    report = _record(table, note, "Note revealed")
    if note.readers:
        return report.replace(hints=["Those whom it is for can now read it among the notes."])
    await handouts.announce(table, note)
    return report.replace(hints=["Every player can now read it among the notes."])


def _channel_is_open(table: Table) -> bool:
    caller = table.caller
    return not caller.private_thread and caller.everyones_access(caller.parent) >= Access.VIEW


def _record_change(table: Table, before: Note, note: Note, deed: str) -> Report:
    if note.author == table.caller.user or note.text != before.text:
        return _record(table, note, deed, note.text)
    # Another member's text goes on the card only: their /forget-me would not erase this entry.
    report = _record(table, note, deed)
    return report.replace(lines=[note.text, *report.lines])


async def delete(table: Table, query: str) -> Report:
    table.delete(note := await editable(table, query))
    if picture := await table.fetch(Picture, note.id):
        table.delete(picture)
    return _record(table, note, "Note deleted")


def _record(table: Table, note: Note, deed: str, text: str = "") -> Report:
    secret = note.gm_only or bool(note.readers) or note.channel not in table.public_reader.channels
    return record_and_report(
        table,
        EntryKind.NOTE,
        f"{deed}: {note.title}",
        text,
        notes=[handouts.audience(table, note)],
        secret=secret,
        confidant=table.caller.user if secret and not note.gm_only else None,
    )


def scene_here(table: Table) -> Scene | None:
    """This channel's scene. A thread with no scene or cast of its own shows its channel's."""
    own = table.find(Scene, table.caller.channel)
    return own if own or presence.cast_here(table) else table.find(Scene, table.caller.parent)


def scene_text(text: str) -> str:
    return _clean_text(text, "scene")


async def set_scene(table: Table, text: str) -> Report:
    table.require_gm("set the scene")
    if text.strip() and not means_off(text):
        prose = scene_text(text)
        table.save(Scene(channel=table.caller.channel, text=prose, author=table.caller.user))
        return record_and_report(
            table, EntryKind.NOTE, "The scene", prose, tone=Tone.FAIR, scene=True
        )
    scene = table.find(Scene, table.caller.channel)
    if scene is None:
        raise Refusal("This channel has no scene to clear.")
    table.delete(scene)
    return record_and_report(table, EntryKind.NOTE, "The scene is cleared")
