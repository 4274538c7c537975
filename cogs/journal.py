"""The log, recap, luck and undo."""

from dataclasses import replace

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.core import controls
from bot.game.core.table import Table
from bot.game.journal import history, undo
from bot.game.journal.history import Filter
from bot.rules.text import pick_word, tidy
from bot.ui.card import MAX_BODY
from bot.ui.cards.journal import log_card, log_key, luck_card, recap_card, with_hidden_channels
from bot.ui.incoming import autocomplete
from bot.ui.incoming.routes import Look, control, lookup
from bot.ui.outgoing.reply import Interaction, Reply, respond
from db.journal import LAST_NUMBER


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
    async def draw_log(self, table: Table, key: str) -> Look:
        before, character, kind, search = key.split(":", 3)
        wanted = Filter(character=character, kind=kind, search=search)
        page = await history.log(table, wanted, int(before or LAST_NUMBER))
        # A shared heading would name an NPC that the players have not met.
        unmet = page.character and page.character.npc and not page.character.introduced
        card = with_hidden_channels(log_card(page, wanted), table)
        return Look(card, key, shareable=not unmet, page_length=MAX_BODY)

    @slash.command(description="Catch up on what has happened since you last acted")
    async def recap(self, interaction: Interaction) -> None:
        await respond(interaction).show("recap")

    @lookup("recap")
    async def draw_recap(self, table: Table, key: str) -> Look:
        after = int(key) if key else await history.last_act(table)
        readings, clipped = await history.recap(table, after)
        card = with_hidden_channels(recap_card(readings, after, clipped), table)
        if after:  # answering a ping before catching up must not hide what was missed
            earlier = controls.page("recap", 0, str(await history.last_act(table, after))).button(
                "Earlier"
            )
            card = replace(card, rows=[[earlier]])
        return Look(replace(card, title="Recap") if table.for_everyone else card, str(after))

    @slash.command(description="Compare each player's 2d6 with fair dice")
    async def luck(self, interaction: Interaction) -> None:
        await respond(interaction).show("luck")

    @lookup("luck")
    async def draw_luck(self, table: Table, key: str) -> Look:
        return Look(luck_card(await history.luck(table), table.name_of))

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
