"""Reading, writing and revealing notes, and the scene."""

import discord

from bot.common.display import Tone, counted
from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.game.core import roster
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.prep import places
from bot.game.story import handouts, notes
from bot.game.story.documents import MAX_NOTE, Note
from bot.ui import fields, uploads
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.answers import Names
from bot.ui.card import MAX_OPTIONS, Card, Menu, Option, Row, paragraphs
from bot.ui.controls import Asked, control
from bot.ui.form import Choice, Field, Question, Toggle, Upload
from bot.ui.outgoing.reply import Reply
from bot.ui.pages import Page, page
from bot.ui.report_card import with_handout
from cogs.story.situation import on_the_map, who_is_where


def note_fields(title: str = "", text: str = "", has_picture: bool = False) -> list[Field]:
    return [
        Field("title", "Title", MAX_NAME, title, required=True),
        Field("text", "Note", MAX_NOTE, text, required=not has_picture, lines=True),
    ]


def buttons(table: Table, note: Note) -> list[Button]:
    if table.campaign.archived or not (table.is_gm or note.author == table.caller.user):
        return []
    return [edit.to(note.id).button("Edit"), *handouts.ways_to_reveal(table, note)]


@control("handout")
async def add_handout(
    reply: Reply,
    *,
    title: str = "",
    text: str = "",
    image: discord.Attachment | None = None,
    who: Names = None,
    gm_only: bool = False,
) -> None:
    await reply.play(notes.add, title, text, gm_only, await uploads.picture(reply, image), who)


@add_handout.form_opened_by("handout-ask")
async def _ask_handout(
    table: Table, title: str = "", who: str | None = None, gm_only: bool = True
) -> Asked:
    table.require_unarchived()
    people = fields.people(table, roster.party(table), handouts.readers_named(table, who))
    hidden = Toggle("gm_only", "Keep it hidden until you press Reveal", gm_only)
    asked: list[Question] = [
        Field("title", "Title", MAX_NAME, title, required=True),
        Field("text", "Note", MAX_NOTE, lines=True),
        Upload("image", "Picture", f"PNG, JPEG, GIF or WebP, up to {notes.MAX_UPLOAD // 2**20} MB"),
    ]
    if people:
        people.sort(key=lambda option: not option.selected)
        asked.append(Choice("who", "For", people, MAX_OPTIONS, False, "Everyone, if you pick none"))
    return "A handout", [*asked, hidden] if table.is_gm else asked


@action("note")
async def add(table: Table, *, title: str = "", text: str = "", gm_only: bool = False) -> Report:
    return await notes.add(table, title, text, gm_only)


@add.form
async def _ask_note(table: Table) -> Asked:
    hidden = Toggle("gm_only", "Only the GMs can read it", on=True)
    return "A new note", [*note_fields(), *([hidden] if table.is_gm else [])]


@action("note-edit", edits=True)
async def edit(
    table: Table, note: int, *, title: str | None = None, text: str | None = None
) -> Report:
    return await notes.edit(table, note, text, title)


@edit.form
async def _ask_changes(table: Table, note_id: int) -> Asked:
    note = await notes.editable(table, note_id)
    return "Edit a note", note_fields(note.title, note.text, note.has_picture)


@action("note-reveal")
async def reveal(table: Table, note: int) -> Report:
    """For buttons that are already posted. New ones come from `handouts.ways_to_reveal`."""
    return await notes.edit(table, note, None, None, False)


@page("note")
async def draw_note(table: Table, note_id: int) -> Page:
    note = await notes.named(table, note_id)
    footer = "GM only" if note.gm_only and not note.readers else handouts.audience(table, note)
    rows = [[*buttons(table, note), draw_notes.button("All notes")]]
    card = Card(title=md.esc(note.title), body=md.esc(note.text), footer=footer, rows=rows)
    card = with_handout(card, await handouts.picture_of(table, note))
    return Page(card, str(note_id), shareable=not (note.gm_only or note.readers))


@page("notes")
async def draw_notes(table: Table) -> Page:
    found = sorted((await notes.readable(table)).items(), key=lambda pair: pair[0].casefold())
    lines = [
        f"{'🔒 ' if note.gm_only else '✉️ ' if note.readers else ''}{md.bold(title)}"
        f"\n{md.esc(md.clip(note.opening, 60)) or 'A picture'}"
        for title, note in found
    ]
    body = "\n".join(lines) or "None yet."
    newest = set(sorted(note.id for _, note in found)[-MAX_OPTIONS:])
    options = [Option(title, note.id) for title, note in found if note.id in newest]
    label = "Read one" if len(found) <= MAX_OPTIONS else f"Read one of the newest {MAX_OPTIONS}"
    rows: list[Row] = [Menu(label, note_pick.to(), options)] if options else []
    rows.append([] if table.campaign.archived else [add.button("New note")])
    return Page(Card(title="Notes", body=body, footer=counted(len(found), "note"), rows=rows))


@control("note-pick")
async def note_pick(reply: Reply) -> None:
    await reply.turn_page("note", reply.choice, 0)


@page("scene")
async def draw_scene(table: Table) -> Page:
    scene = notes.scene_here(table)
    place = places.here(table)
    text = scene.text if scene else place.text if place else ""
    body = paragraphs(
        [md.esc(text) or "None is set here. A GM can write one."], who_is_where(table)
    )
    rows = [[set_scene.button("Rewrite" if scene else "Write one")]] if table.is_gm else []
    return Page(
        Card(
            author=on_the_map(places.position(table)),
            title="The scene",
            body=body,
            tone=Tone.FAIR,
            rows=rows,
        )
    )


@control("note-add")
async def add_as_commanded(
    table: Table, gm_only: bool, *, title: str = "", text: str = ""
) -> Report:
    return await notes.add(table, title, text, gm_only)


edit_as_commanded = control("note-edit", edits=True)(edit.handler)


@control("scene", edits=True)
async def set_scene(table: Table, *, text: str | None = None) -> Report:
    if text is None:
        raise Refusal("You changed nothing in the form, so the scene stays as it is.")
    return await notes.set_scene(table, text)


@set_scene.form_opened_by("scene-ask")
async def _ask_scene(table: Table) -> Asked:
    table.require_gm("set the scene")
    scene = notes.scene_here(table)
    label, text = "Where we are (leave empty to clear it)", scene.text if scene else ""
    return "The scene", [Field("text", label, MAX_NOTE, text, lines=True)]
