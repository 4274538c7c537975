"""The buttons for posting, and what a panel asks about posts that have changed or gone."""

from bot.game.core import links, roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.posts import corrections, lost_channels
from bot.game.posts.documents import LostChannel
from bot.ui import markdown as md
from bot.ui.game_panels import Part
from cogs.posts import editing, prompts, speech


async def first(table: Table) -> Part:
    """One at a time, since each is rare and a panel is small."""
    if entry := await corrections.outdated(table):
        label = md.link(f"post #{entry.number}", links.post_of(table, entry))
        line = f"✏️ You edited {label}. I cannot read edits, so the story has its earlier words."
        buttons = [
            editing.post_again.to(entry.number).button("Add it again"),
            corrections.remove_outdated.to(entry.number).button("Remove it from the story"),
        ]
        return Part([line], [buttons])
    for lost in table.all(LostChannel) if table.is_gm else ():
        line = f"🗑️ Keep the posts in the story? {md.esc(lost_channels.was_deleted(table, lost))}."
        return Part([line], [lost_channels.offers(lost)])
    return Part()


def player_buttons(table: Table, character: Character) -> list[Button]:
    return [speech.say_ask.to(character.id).button("Post", "main")]


def gm_prompts(table: Table) -> list[Button]:
    return [prompts.prompt.button("Ask for posts", "main")] if roster.party(table) else []


def gm_buttons(table: Table) -> list[Button]:
    return [speech.say_ask.to(0).button("Post")]
