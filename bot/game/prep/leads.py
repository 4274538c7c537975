"""Buttons for the notes and NPCs that a GM's text names, and for asking for its roll."""

import re

from bot.common.scripts import is_unspaced
from bot.common.text import fold
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.routes import look
from bot.game.core.table import Table
from bot.game.story import notes

_MOST_OF_EACH = 4
# The panel's own button. Its route belongs to the UI, which this layer cannot import.
_ASK_FOR_A_ROLL = Button(label="Ask for a roll", action="act-ask", args=("request", ""))


async def named_in(table: Table, text: str) -> list[Button]:
    if not (text := fold(text)):
        return []

    def is_named(name: str) -> bool:
        whole = rf"(?<!\w){re.escape(fold(name))}s?(?!\w)"
        return fold(name) in text and (is_unspaced(name) or bool(re.search(whole, text)))

    read = [note for note in (await notes.readable(table)).values() if is_named(note.title)]
    cast = [c for c in table.all(Character) if c.npc and is_named(c.name)]
    return [
        *(look.to("note", str(note.id)).button(note.title) for note in read[:_MOST_OF_EACH]),
        *(look.to("sheet", npc.handle).button(npc.name) for npc in cast[:_MOST_OF_EACH]),
        *([_ASK_FOR_A_ROLL] if table.ruleset.takes_requests else []),
    ]
