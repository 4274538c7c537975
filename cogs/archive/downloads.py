"""Deciding what an export holds, and drawing the card that carries it."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import discord

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.game.archive import editions, exporting
from bot.game.archive.exporting import Export
from bot.game.campaigns import campaigns
from bot.game.core.caller import Access
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.report import Button
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.core.visibility import Reader
from bot.game.posts import pace
from bot.game.story import routes as story_routes
from bot.ui.card import Card, in_rows
from bot.ui.controls import control
from bot.ui.markdown import esc
from bot.ui.outgoing.reply import Reply
from cogs.archive.file_transfer import BOOKS, TRANSFER, Format
from cogs.journal.cards import with_hidden_channels

DESCRIPTIONS = {
    "json": "The whole campaign, secrets included. `/campaign import` restores it on any server.",
    "markdown": "The story so far, with all that you can see of it.",
    "csv": "The journal, with all that you can see of it.",
    "html": "The story as a book. Download it, and open it in a browser to read or print it.",
    "epub": "The story as a book, for an e-reader or a phone's books app.",
}
_LABELS: dict[Format, str] = {
    "html": "Book (web page)",
    "epub": "Book (EPUB)",
    "markdown": "Markdown",
    "csv": "CSV",
    "json": "JSON",
}
_SECRETS = {"with": True, "without": False, "usual": None}
_MOST_NAMED = 10
_WORDS_UNREAD = (
    "The bot cannot read ordinary posts here, so most of their words are missing. To keep one,"
    " hold or right-click it and choose Apps → **Add to story**. `/story follow` says more."
)


class Download(NamedTuple):
    export: Export
    form: Format
    card: Card


async def by_command(
    server: Server,
    asked: discord.Interaction,
    form: Format | None,
    query: str | None,
    secrets: bool | None,
) -> Download:
    table = await campaigns.chosen(server, query)
    form = form or ("json" if table.is_gm and secrets is not False else "markdown")
    return await _download(server, table, asked, form, secrets)


async def by_button(
    server: Server, asked: discord.Interaction, campaign: int, form: str, secrets: str
) -> Download:
    if campaign not in server.directory.campaigns:
        raise Refusal("That campaign has been deleted.")
    if form not in _LABELS or secrets not in _SECRETS:
        raise Refusal("That control is from another version of Arbiter. Use the command.")
    return await _download(server, await server.table(campaign), asked, form, _SECRETS[secrets])


async def chapter(
    server: Server, asked: discord.Interaction, campaign: int | None, ended_by: int, form: Format
) -> Download:
    table = await server.table_here(campaign)
    bounds = await editions.chapter_ended_by(table, ended_by)
    export, _, card = await _download(server, table, asked, form, None)
    buttons = [export_pressed.to(table.id, form, "usual").button("The whole story")]
    if form == "html":
        buttons.insert(0, book_epub.to(ended_by).button(_LABELS["epub"]))
    body = card.body.replace("The story as", "The chapter as")
    return Download(replace(export, chapter=bounds), form, replace(card, body=body, rows=[buttons]))


async def _download(
    server: Server, table: Table, asked: discord.Interaction, form: Format, secrets: bool | None
) -> Download:
    if form == "json" and secrets is False:
        raise Refusal("A JSON export always holds the secrets. Choose another format.")
    if secrets:
        table.require_gm("export a campaign's secrets")
    reader, notes = table.reader, [DESCRIPTIONS[form]]
    is_story = form in (*BOOKS, "markdown")
    whispers = editions.whispers(table) if is_story and not secrets else frozenset()
    if secrets is False or (form in BOOKS and not secrets):
        reader = editions.every_player(table, partial(_bars, asked.guild))
        withheld = table.reader.channels - reader.channels - whispers
        notes = [
            notes[0].replace(", with all that you can see of it", ""),
            _shared(table, withheld),
        ]
    elif form in BOOKS:
        notes.append("🔒 **It holds the secrets too**, so keep it from the players.")
    if whispers & table.reader.channels:
        notes.append("Whispers are left out.")
    reader = replace(reader, channels=reader.channels - whispers)
    if form != "json" and pace.is_followed(table) and not asked.client.intents.message_content:
        notes.append(_WORDS_UNREAD)
    card = Card(
        title=esc(table.campaign.name),
        body="\n\n".join(notes),
        rows=in_rows(_other_formats(table, form, secrets), 3),
        private=True,
    )
    if form != "json":
        card = with_hidden_channels(card, table)
    mentions = _mentions(table, asked.guild, reader)
    known_map = editions.known_map(table) if is_story else None
    # Last, because whoever takes a snapshot must close it.
    export = await exporting.prepare_table(server, table, whole=form == "json")
    export = replace(
        export, reader=reader, mentions=mentions, whispers=whispers, known_map=known_map
    )
    return Download(export, form, card)


def _shared(table: Table, withheld: Collection[int]) -> str:
    note = "It holds only what every player may read."
    names = [f"<#{place.channel}>" for place in table.all(ChannelInfo) if place.channel in withheld]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    if not names:
        return note
    return f"{note} That leaves out {listed(names)}, where not every player has played."


def _other_formats(table: Table, form: Format, secrets: bool | None) -> list[Button]:
    def button(label: str, other: Format, asked: bool | None) -> Button:
        word = next(word for word, meaning in _SECRETS.items() if meaning is asked)
        return export_pressed.to(table.id, other, word).button(label)

    # A book's secrets are asked for afresh each time, so that no button gives them unawares.
    kept = False if secrets is False else None
    buttons = [
        button(label, other, None if other == "json" else kept)
        for other, label in _LABELS.items()
        if other != form and (other != "json" or table.is_gm)
    ]
    if table.is_gm and form in BOOKS:
        buttons.append(button("Without secrets" if secrets else "With secrets", form, not secrets))
    return buttons


def _bars(guild: discord.Guild | None, channel_id: int, players: Collection[int]) -> bool:
    """Discord does not list a role's members for the bot, so a barred role may hold a player."""
    channel = guild.get_channel(channel_id) if guild else None
    return channel is not None and any(
        overwrite.view_channel is False and (isinstance(who, discord.Role) or who.id in players)
        for who, overwrite in channel.overwrites.items()
    )


def _mentions(table: Table, guild: discord.Guild | None, reader: Reader) -> dict[str, str]:
    """As in Discord, a channel is not named to those who may not view it."""
    names = {
        f"#{p.channel}": p.name for p in table.all(ChannelInfo) if p.channel in reader.channels
    }
    if guild is None:
        return names
    view = cache(table.caller.access if reader.user else table.caller.everyones_access)
    for channel in (*guild.channels, *guild.threads):
        parent = getattr(channel, "parent_id", channel.id)
        private = isinstance(channel, discord.Thread) and channel.is_private()
        if channel.id in reader.channels or (not private and view(parent) >= Access.VIEW):
            names[f"#{channel.id}"] = channel.name
    return names | {f"@&{role.id}": role.name.removeprefix("@") for role in guild.roles}


@control("export")
async def export_pressed(reply: Reply, campaign: int, form: str, secrets: str) -> None:
    asked = reply.interaction
    made = await reply.run_on_server(by_button, asked, campaign, form, secrets)
    await TRANSFER.send(reply, *made)


@control(story_routes.book)
async def chapter_as_book(reply: Reply, ended_by: int) -> None:
    await _send_chapter(reply, ended_by, "html")


@control("book-epub")
async def book_epub(reply: Reply, ended_by: int) -> None:
    await _send_chapter(reply, ended_by, "epub")


async def _send_chapter(reply: Reply, ended_by: int, form: Format) -> None:
    asked = reply.interaction
    made = await reply.run_on_server(chapter, asked, reply.campaign, ended_by, form)
    await TRANSFER.send(reply, *made)
