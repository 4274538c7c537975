"""The form that edits a character."""

from dataclasses import replace
from typing import Any

from bot.common.model import MAX_NAME
from bot.common.text import MAX_LIST
from bot.game.characters import changes, routes
from bot.game.characters.changes import Edit
from bot.game.core import roster
from bot.game.core.documents.characters import MAX_BACKSTORY, MAX_URL
from bot.game.core.report import Report
from bot.game.core.routing import Handle
from bot.game.core.table import Table
from bot.ui.controls import Asked, control
from bot.ui.form import Field


@control("character-edit", edits=True)
async def edit(table: Table, /, character: Handle, **edited: Any) -> Report:
    return await changes.edit(table, character, replace(Edit(all_descriptions=True), **edited))


@edit.form_opened_by(routes.edit)
async def _ask_edits(table: Table, query: str) -> Asked:
    character = roster.editable(table, query)
    sheet, descriptions = character.sheet, character.sheet.descriptions_as_typed()
    prompt = table.ruleset.backstory_prompt
    fields = [
        Field("name", "Name", MAX_NAME, character.name, required=True),
        Field("portrait", "Portrait (an image's web address)", MAX_URL, character.portrait),
        Field("backstory", "Backstory", MAX_BACKSTORY, character.backstory, prompt, lines=True),
    ]
    if descriptions is not None:
        label, example = "Skill descriptions, one a line", "Science: soil chemistry"
        fields.append(Field("descriptions", label, 4000, descriptions, example, lines=True))
    is_fixed = character.played or (sheet.is_a_rolled_life and not table.is_gm)
    if not is_fixed and len(skills := sheet.skills_as_typed()) <= MAX_LIST:
        limit = 4000 if table.ruleset.reads_stat_blocks else MAX_LIST
        fields.append(Field("skills", "Skills (fixed once you play)", limit, skills, lines=True))
    return f"Edit {character.name}", fields
