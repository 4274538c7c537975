"""What a panel asks about posts whose messages have changed or gone."""

from bot.game.core import links
from bot.game.core.table import Table
from bot.game.posts import controls, corrections, lost_channels
from bot.game.posts.documents import LostChannel
from bot.ui import markdown as md
from bot.ui.game_panels import Part


async def first(table: Table) -> Part:
    """One at a time, since each is rare and a panel is small."""
    if entry := await corrections.outdated(table):
        label = md.link(f"post #{entry.number}", links.post_of(table, entry))
        line = f"✏️ You edited {label}. I cannot read edits, so the story has its earlier words."
        buttons = [
            controls.post_again(entry.number).button("Add it again"),
            controls.post_remove(entry.number).button("Remove it"),
        ]
        return Part([line], [buttons])
    for lost in table.all(LostChannel) if table.is_gm else ():
        line = f"🗑️ Keep the posts in the story? {md.esc(lost_channels.was_deleted(table, lost))}."
        return Part([line], [lost_channels.offers(lost)])
    return Part()
