"""The table card: the scene and who is awaited, as everyone in its channel may know them."""

from bot.common.display import Tone
from bot.game.campaigns import routes as campaign_routes
from bot.game.campaigns import table_cards
from bot.game.campaigns.documents import TableCard
from bot.game.core import roster, routes
from bot.game.core.links import post_of
from bot.game.core.report import Mark, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.story import sessions
from bot.game.story.documents import Story
from bot.game.waits import deadlines
from bot.game.waits.waiting import Wait
from bot.ui import markdown as md
from bot.ui.card import Card
from bot.ui.controls import control
from bot.ui.outgoing.reply import Reply
from cogs.story.situation import scene_line
from cogs.waits.cards import break_line

_FOOTER = "Table card"
_SCENE, _WHAT, _WAITS = 300, 100, 2500  # characters
_MAX_WAITS, _MAX_NAMES = 6, 6


async def table_card(server: Server, card: TableCard) -> Card:
    table = await table_cards.table_of(server, card)
    title = md.esc(table.campaign.name)
    if not table_cards.is_at_home(server, card):
        return Card(title=title, body="⏸️ No longer played here.", tone=Tone.MIXED, footer=_FOOTER)
    if table.campaign.archived:
        body = "⏸️ Archived. It can be read, but not played."
        return Card(title=title, body=body, tone=Tone.MIXED, footer=_FOOTER)
    blocks = [
        _where_we_are(table),
        scene_line(table, _SCENE),
        break_line(table),
        await _awaited(table),
    ]
    body = "\n\n".join(filter(None, blocks))
    return Card(title=title, body=body, tone=Tone.FAIR, footer=_FOOTER, rows=[[routes.PLAY]])


def _where_we_are(table: Table) -> str:
    story = table.one(Story)
    chapter = sessions.name_of(story.chapter, "Chapter") if story.chapter else ""
    session = sessions.session_name(story.session) if story.session else ""
    return md.esc(" · ".join(filter(None, (chapter, session))))


async def _awaited(table: Table) -> str:
    lines = []
    for wait in await deadlines.all_that_is_awaited(table):
        entry = await table.opening(wait.number)
        if entry and table.reader.reading(entry):
            lines.append(_wait_lines(table, wait, post_of(table, entry)))
    if not lines:
        # Not "nobody": something may be owed in a closed channel.
        return "Nothing is awaited here."
    shown = lines[:_MAX_WAITS]
    while sum(map(len, shown)) > _WAITS:
        shown.pop()
    more = (
        [f"And {len(lines) - len(shown)} more. Press Play for what you owe."]
        if shown != lines
        else []
    )
    return "\n".join(["**Waiting for**", *shown, *more])


def _wait_lines(table: Table, wait: Wait, post: str | None) -> str:
    able = wait.answerers
    named, others = able[:_MAX_NAMES], able[_MAX_NAMES:]
    who = ", ".join(
        md.bold(c.name) + (" (away)" if roster.is_away(table, c) else "") for c in named
    )
    who = who or "A GM"
    parts = [f"{md.link(f'#{wait.number}', post)} {md.esc(md.clip(wait.what, _WHAT))}"]
    if wait.stalled:
        parts.append("on hold")
    elif wait.deadline:
        parts.append(
            f"{'due' if wait.deadline > table.now else 'was due'} {md.when(wait.deadline)}"
        )
    return f"⏳ {who}{f' and {len(others)} more' if others else ''}\n{' · '.join(parts)}"


@control(campaign_routes.table_card, spends="button")
async def put_card_up(reply: Reply) -> None:
    await _move_card(reply, await reply.run_on_server(table_cards.put_up, reply.campaign))


@control(campaign_routes.table_card_remove)
async def take_card_down(reply: Reply) -> None:
    await _move_card(reply, await reply.run_on_server(table_cards.take_down))


async def _move_card(reply: Reply, report: Report) -> None:
    guild, channel = reply.interaction.guild_id or 0, reply.interaction.channel_id or 0
    if trouble := await reply.interaction.client.table_cards.visit(guild, channel):
        warning = ("⚠️ ", Mark(kind="markdown", value=trouble))
        report = report.replace(title="The table card", lines=[warning], tone=Tone.MIXED)
    await reply.report(report)
