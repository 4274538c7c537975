"""Writing, changing and revealing notes."""

from bot.game.core.report import Offer, Report
from bot.game.core.table import Table
from bot.game.documents.belongings import MAX_NOTE, Note
from bot.game.narrative import notes
from bot.rules.model import MAX_NAME
from bot.ui._panel.parts import Answers, Asked, action
from bot.ui.form import Field, Toggle


def fields(title: str = "", text: str = "") -> list[Field]:
    return [
        Field("title", "Title", MAX_NAME, title, required=True),
        Field("text", "Note", MAX_NOTE, text, required=True, lines=True),
    ]


def buttons(table: Table, note: Note) -> list[Offer]:
    if table.campaign.archived or not (table.is_gm or note.author == table.caller.user):
        return []
    return [
        edit.button("Edit", str(note.id)),
        *[reveal.button("Reveal", str(note.id))] * note.gm_only,
    ]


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
    return "Edit a note", fields(note.title, note.text)


@action("note-reveal")
async def reveal(table: Table, key: str, answers: Answers) -> Report:
    return await notes.edit(table, int(key), None, None, False)
