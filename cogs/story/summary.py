"""The summary that heads every recap."""

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.story import routes, summary
from bot.game.story.documents import MAX_NOTE, Summary
from bot.ui import markdown as md
from bot.ui.card import Card
from bot.ui.controls import Asked, control
from bot.ui.form import Field
from bot.ui.pages import Page, page


@page("summary")
async def draw_summary(table: Table) -> Page:
    written, body = table.find(Summary), "There is none yet. A GM can write one."
    if written:
        body = f"{written.text}\n\n*Written {md.when(written.written)}*"
    rows = [[summary.UPDATE]] if table.is_gm else []
    return Page(Card(title=summary.TITLE, body=body, tone=Tone.FAIR, rows=rows))


@control("summary", edits=True)
async def write(table: Table, *, text: str | None = None) -> Report:
    if text is None:
        raise Refusal("You changed nothing in the form, so the summary stays as it is.")
    return await summary.write(table, text)


@write.form_opened_by(routes.summary_ask)
async def _ask_summary(table: Table) -> Asked:
    label, text = "What a returning player needs to know", await summary.editable(table)
    return summary.TITLE, [Field("text", label, MAX_NOTE, text, lines=True)]
