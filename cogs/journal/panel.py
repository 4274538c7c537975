"""Taking back a slip."""

from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.journal import undo as journal_undo
from bot.game.journal import undo_reports
from bot.ui.actions import action
from bot.ui.card import MAX_OPTIONS, Card, Option
from bot.ui.pages import GM, back, page
from cogs.journal import recap


@page("undo", on_panel=True)
async def undo(table: Table, key: str) -> Card:
    entries = await journal_undo.suggestions(table, MAX_OPTIONS)
    options = [Option(undo_reports.summary(table.reader, e, 85), e.number) for e in entries]
    body = "Pick an entry to take it back." if options else "You have nothing to undo."
    if not table.is_gm:
        body += " Only a GM can undo a roll."
    return Card(
        title="Undo", body=body, rows=[*take_back.menu("What to take back", options), [back(key)]]
    )


@action("undo")
async def take_back(table: Table, entry: int) -> Report:
    return await journal_undo.undo(table, entry)


def gm_buttons(table: Table) -> list[Button]:
    if table.next_number == 1:
        return []
    return [recap.catch_up.button("Catch up"), undo.to(GM).button("Undo")]
