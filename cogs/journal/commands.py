"""The log, recap, luck and undo."""

from contextlib import suppress
from dataclasses import replace

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.core.table import Table
from bot.game.journal import controls, history, recap, undo
from bot.game.journal.history import Filter
from bot.rules.text import pick_word, tidy
from bot.ui.card import MAX_BODY
from bot.ui.incoming import autocomplete
from bot.ui.incoming.routes import Page, control, lookup
from bot.ui.outgoing.reply import Interaction, Reply, respond
from cogs.journal.cards import log_card, log_key, luck_card, recap_card, with_hidden_channels
from cogs.journal.recap import recap_screen, whole_stretch
from db.errors import StorageError
from db.journal import LAST_NUMBER

_TWO_SCREENS = 3000  # characters, of which about a third are in links


async def _missed(table: Table) -> tuple[int, int]:
    return await recap.start(table), table.next_number - 1


class Journal(commands.Cog):
    @slash.command(description="Read and search the journal, newest first")
    @slash.describe(
        character="Only entries about this character",
        kind="Only this kind of entry",
        search="Only entries with all these words",
    )
    @slash.autocomplete(character=autocomplete.known, kind=autocomplete.entry_kinds)
    async def log(
        self,
        interaction: Interaction,
        character: str | None = None,
        kind: str | None = None,
        search: Range[str, 1, history.MAX_SEARCH] | None = None,
    ) -> None:
        reply = respond(interaction, private=True)
        handle = await reply.run(history.handle_of, character) if character else ""
        kind = pick_word(kind, history.KINDS, "kind of entry") if kind else ""
        wanted = Filter(character=handle, kind=kind, search=tidy(search or ""))
        await reply.show("log", log_key(wanted))

    @lookup("log")
    async def draw_log(self, table: Table, key: str) -> Page:
        before, character, kind, search = key.split(":", 3)
        wanted = Filter(character=character, kind=kind, search=search)
        page = await history.log(table, wanted, int(before or LAST_NUMBER))
        # A shared heading would name an NPC that the players have not met.
        unmet = page.character and page.character.npc and not page.character.introduced
        card = with_hidden_channels(log_card(page, wanted, table.name_of), table)
        return Page(card, key, shareable=not unmet, page_length=MAX_BODY)

    @slash.command(description="Catch up in one screen: where things stand, and what you missed")
    async def recap(self, interaction: Interaction) -> None:
        await self.catch_up(respond(interaction, private=True))

    @control(controls.catch_up)
    async def catch_up(self, reply: Reply) -> None:
        after, newest = await reply.run(_missed)
        await reply.show("recap-screen", str(after))
        with suppress(StorageError):  # a full disk must not stop anyone from reading
            await reply.run(recap.note_read, newest)

    @lookup("recap-screen")
    async def draw_recap_screen(self, table: Table, key: str) -> Page:
        after = int(key) if key.isdecimal() else await recap.start(table)
        card = with_hidden_channels(await recap_screen(table, after), table)
        return Page(card, str(after), page_length=MAX_BODY)

    @lookup("recap-whole")
    async def draw_whole_stretch(self, table: Table, key: str) -> Page:
        return Page(await whole_stretch(table, int(key or 0)), key, page_length=_TWO_SCREENS)

    @lookup("recap")
    async def draw_recap(self, table: Table, key: str) -> Page:
        after = int(key) if key else await recap.start(table)
        readings, clipped = await history.recap(table, after)
        card = with_hidden_channels(recap_card(readings, after, clipped, table.name_of), table)
        return Page(replace(card, title="Recap") if table.for_everyone else card, str(after))

    @slash.command(description="Compare each player's 2d6 with fair dice")
    async def luck(self, interaction: Interaction) -> None:
        await respond(interaction).show("luck")

    @lookup("luck")
    async def draw_luck(self, table: Table, key: str) -> Page:
        return Page(luck_card(await history.luck(table), table.name_of))

    @slash.command(description="Take back an entry: your own if no dice fell, or for a GM, any")
    @slash.describe(entry="Its journal number (your latest if left out)")
    @slash.autocomplete(entry=autocomplete.undoable)
    async def undo(self, interaction: Interaction, entry: int | None = None) -> None:
        await respond(interaction).play(undo.undo, entry)

    @control(controls.undo)
    async def undo_all(self, reply: Reply, entry: int, newest_blocker: int) -> None:
        await reply.play(undo.undo, entry, newest_blocker)

    @control(controls.redo)
    async def redo(self, reply: Reply, entry: int) -> None:
        await reply.play(undo.undo, entry)
