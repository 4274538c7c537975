"""/log, /recap, /luck, /xp and /undo."""

from dataclasses import replace

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.common.text import pick_word, tidy
from bot.game.core import roster
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.journal import history, undo
from bot.game.journal.history import Filter
from bot.ui.card import MAX_BODY, in_rows
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.pages import Page, page
from bot.ui.wording import CHARACTER
from cogs.journal.cards import ledger_card, log_card, log_key, luck_card, with_hidden_channels
from cogs.journal.recap import catch_up
from cogs.story import training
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

    @slash.command(description="Catch up in one screen: where things stand, and what you missed")
    async def recap(self, interaction: Interaction) -> None:
        await catch_up(respond(interaction, private=True))

    @slash.command(description="Compare each player's 2d6 with fair dice")
    async def luck(self, interaction: Interaction) -> None:
        await respond(interaction).show("luck")

    @slash.command(description="Take back an entry: your own if no dice fell, or for a GM, any")
    @slash.describe(entry="Its journal number (your latest if left out)")
    @slash.autocomplete(entry=autocomplete.undoable)
    async def undo(self, interaction: Interaction, entry: int | None = None) -> None:
        await respond(interaction).play(undo.undo, entry)

    @slash.command(description="See XP by skill, next costs, and where every point came from")
    @slash.describe(character=CHARACTER)
    @slash.autocomplete(character=autocomplete.readable)
    async def xp(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction).show("xp", character or "")


@page("log")
async def draw_log(table: Table, before: str, character: str, kind: str, search: str) -> Page:
    key = draw_log.key(before, character, kind, search)
    wanted = Filter(character=character, kind=kind, search=search)
    page = await history.log(table, wanted, int(before or LAST_NUMBER))
    # A shared heading would name an NPC that the players have not met.
    unmet = page.character and page.character.npc and not page.character.introduced
    card = with_hidden_channels(log_card(page, wanted, table.name_of), table)
    return Page(card, key, shareable=not unmet, page_length=MAX_BODY)


@page("luck")
async def draw_luck(table: Table) -> Page:
    return Page(luck_card(await history.luck(table), table.name_of))


@page("xp")
async def draw_ledger(table: Table, key: str) -> Page:
    return _ledger_page(table, await history.ledger(table, key))


@page("xp-earlier")
async def draw_earlier_ledger(table: Table, before: int, key: str) -> Page:
    ledger = await history.ledger(table, key, before)
    key = draw_earlier_ledger.key(before, ledger.character.handle)
    return replace(_ledger_page(table, ledger), key=key)


def _ledger_page(table: Table, ledger: history.Ledger) -> Page:
    character, buttons = ledger.character, list[Button]()
    if not character.retired and (table.is_gm or roster.owns(table, character)):
        buttons += training.ways_in(table, character)
    if ledger.earlier:
        buttons.append(draw_earlier_ledger.to(ledger.earlier, character.handle).button("Earlier"))
    card = replace(ledger_card(ledger), rows=in_rows(buttons))
    return Page(card, character.handle, not character.npc)
