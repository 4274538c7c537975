"""Where the story is, in a line or two, for the head of a panel or a card."""

from bot.game.core.table import Table
from bot.game.story import notes, sessions
from bot.game.story.documents import Story
from bot.ui import markdown as md
from bot.ui.excerpts import excerpt

_SCENE = 200  # characters


def where_we_are(table: Table) -> str:
    story = table.one(Story)
    chapter = sessions.name_of(story.chapter, "Chapter") if story.chapter else table.campaign.name
    session = sessions.session_name(story.session) if story.session else ""
    return " · ".join(filter(None, (chapter, session)))


def scene_line(table: Table, length: int = _SCENE) -> str:
    scene = notes.scene_here(table)
    if not scene or scene.channel not in table.reader.channels:
        return ""
    return f"📍 {md.esc(excerpt(scene.text, length, table.name_of))}"
