"""The foot of a recap: the GM's latest post, its answers, and what the reader can do now."""

import sys

from bot.game.core import presence, roster
from bot.game.core.table import Table
from bot.game.journal import exchanges, recap
from bot.game.journal.exchanges import Exchange
from bot.game.posts import following, move_waits
from bot.game.posts.documents import StoryMove
from bot.game.posts.words import posted_of
from bot.game.waits import waiting
from bot.ui import markdown as md
from bot.ui.excerpts import excerpt
from cogs.journal.recap_story import label, post_line, retold

# In characters. A phone shows about 40 on a line.
_GMS_POST, _ANSWER = 400, 100


def latest(table: Table, exchange: Exchange) -> str:
    post = exchange.post
    words = _to_its_end(excerpt(retold(post), sys.maxsize, table.name_of))
    speaker = md.bold(md.clip(posted_of(post).speaker, 25))
    lines = [
        "**The latest**",
        f"{label(table, post)} {speaker}: {md.esc(words)}",
        *(["*Earlier answers are under Everything.*"] if exchange.is_clipped else []),
        *(post_line(table, each, _ANSWER) for each in exchange.answers),
    ]
    return "\n".join(lines)


def _to_its_end(words: str) -> str:
    """A long post loses its start, since what it asks of the players comes last."""
    if len(words) <= _GMS_POST:
        return words
    end = words[-_GMS_POST:]
    start = end.find(". ", 0, _GMS_POST // 2) + 1 or end.find(" ", 0, _GMS_POST // 2) + 1
    return f"…{end[start:].lstrip()}"


async def next_step(table: Table, exchange: Exchange | None, owes: bool) -> str:
    """Nothing for a shared recap, or for a GM who plays nobody."""
    if table.for_everyone or table.campaign.archived:
        return ""
    step = await _step(table, exchange, owes)
    return step and f"➡️ {step}"


async def _step(table: Table, exchange: Exchange | None, owes: bool) -> str:
    channel = exchange.post.channel if exchange else exchanges.own_scene(table)
    able = [each for each in recap.own_characters(table) if each.sheet.can_speak]
    if not (able or owes):
        return "" if table.is_gm else "Type `/play` to see how you can take part."
    if presence.pause_of(table, channel):
        return "The scene is paused until a GM resumes it."
    if owes:
        return "Answer what you owe, with a button below."
    name = md.esc(roster.names(presence.among(table, able, channel) or able))
    if not following.covers(table, channel):
        return f"Use `/say` to post as {name}, or `/play` to roll."
    move = table.find(StoryMove, channel)
    wait = await move_waits.wait_for(table, move.post) if move else None
    write = f"write a post in <#{channel}> as {name}."
    if wait and waiting.is_owed_by(wait, table.caller.user):
        return f"It is your move: {write}"
    if move and wait and move.with_gm:
        return f"It is the GM's move, but you can still {write}"
    return f"To join in, {write}"
