"""Writing, changing and revealing notes."""

from bot.game.core import roster
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.story import handouts, notes
from bot.game.story.controls import handout
from bot.game.story.documents import MAX_NOTE, Note
from bot.rules.model import MAX_NAME
from bot.ui import fields as questions
from bot.ui.card import MAX_OPTIONS
from bot.ui.form import Choice, Field, Form, Question, Toggle, Upload
from bot.ui.panel import Answers, Asked, action


def fields(title: str = "", text: str = "", has_picture: bool = False) -> list[Field]:
    return [
        Field("title", "Title", MAX_NAME, title, required=True),
        Field("text", "Note", MAX_NOTE, text, required=not has_picture, lines=True),
    ]


def buttons(table: Table, note: Note) -> list[Button]:
    if table.campaign.archived or not (table.is_gm or note.author == table.caller.user):
        return []
    return [edit.button("Edit", str(note.id)), *handouts.ways_to_reveal(table, note)]


async def handout_form(
    table: Table, title: str = "", who: str | None = None, gm_only: bool = False
) -> Form:
    table.require_unarchived()
    people = questions.people(table, roster.party(table), handouts.readers_named(table, who))
    hidden = Toggle("gm_only", "Keep it hidden until you press Reveal", gm_only)
    asked: list[Question] = [
        Field("title", "Title", MAX_NAME, title, required=True),
        Field("text", "Note", MAX_NOTE, lines=True),
        Upload("image", "Picture", f"PNG, JPEG, GIF or WebP, up to {notes.MAX_UPLOAD // 2**20} MB"),
    ]
    if people:
        people.sort(key=lambda option: not option.selected)
        asked.append(Choice("who", "For", people, MAX_OPTIONS, False, "Everyone, if you pick none"))
    return Form("A handout", *handout(), [*asked, hidden] if table.is_gm else asked)


@action("note")
async def add(table: Table, key: str, answers: Answers) -> Report:
    return await notes.add(table, answers["title"], answers["text"], bool(answers.get("gm_only")))


@add.form
async def _ask_note(table: Table, key: str) -> Asked:
    hidden = Toggle("gm_only", "Only the GMs can read it", on=True)
    return "A new note", [*fields(), *[hidden] * table.is_gm]


@action("note-edit", edits=True)
async def edit(table: Table, key: str, answers: Answers) -> Report:
    return await notes.edit(table, int(key), answers.get("text"), answers.get("title"))


@edit.form
async def _ask_changes(table: Table, key: str) -> Asked:
    note = await notes.editable(table, int(key))
    return "Edit a note", fields(note.title, note.text, note.has_picture)


@action("note-reveal")
async def reveal(table: Table, key: str, answers: Answers) -> Report:
    """For buttons that are already posted. New ones come from `handouts.ways_to_reveal`."""
    return await notes.edit(table, int(key), None, None, False)
