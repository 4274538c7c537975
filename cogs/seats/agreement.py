"""The table's agreement: reading it, and adding to it."""

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.text import checksum
from bot.game.core import admission
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.seats import agreement, leaving
from bot.game.seats.documents import MAX_LIMIT_TEXT, Limits
from bot.game.story.documents import MAX_NOTE
from bot.ui import markdown as md
from bot.ui.card import Card, Option, Row, in_rows, menu_rows, paragraphs
from bot.ui.controls import Asked, control
from bot.ui.form import Field
from bot.ui.outgoing.reply import Reply
from bot.ui.pages import Page, page
from cogs.scenes.pauses import PAUSE

_PAUSING = "Any player can pause a scene with `/story pause`, or add a line or a veil, unnamed."


def premise_of(table: Table, limit: int = MAX_NOTE) -> str:
    return md.clip(agreement.premise(table), limit)


def terms(table: Table) -> list[str]:
    return [
        f"**Pace** {agreement.pace(table)}. {md.esc(agreement.if_absent(table))}.",
        *(f"**{heading}** {md.esc(text)}" for heading, text in agreement.limits(table).items()),
    ]


@page("agreement")
async def draw_agreement(table: Table) -> Page:
    rows: list[Row] = []
    if not (table.campaign.archived or admission.is_outside(table)):
        own = (
            set_premise.button("Write the premise") if table.is_gm else ask_to_leave.button("Leave")
        )
        rows = [*in_rows([add.button("Add a line or veil"), PAUSE, own], 2), *_striking(table)]
    card = Card(
        author=table.campaign.name,
        title="The table's agreement",
        body=paragraphs([premise_of(table)], terms(table), [_PAUSING]),
        tone=Tone.FAIR,
        rows=rows,
    )
    return Page(card)


def _striking(table: Table) -> list[Row]:
    agreed, rows = table.one(Limits), list[Row]()
    for is_veil, subjects in enumerate((agreed.lines, agreed.veils) if table.is_gm else ()):
        options = [Option(each, checksum(each)) for each in subjects]
        label = f"Strike out a {'veil' if is_veil else 'line'}"
        rows += menu_rows(label, strike_out.to(bool(is_veil)), options)
    return rows


@control("limit-strike")
async def strike_out(reply: Reply, is_veil: bool) -> None:
    reply.private = True
    await reply.play_on_server(agreement.strike_out, reply.campaign, is_veil, reply.choice)


@control("limit-add")
async def add(reply: Reply, *, line: str = "", veil: str = "") -> None:
    await reply.unnamed().play_on_server(agreement.add_limits, reply.campaign, line, veil)


@add.form_opened_by("limit-ask")
async def _ask_limits(table: Table) -> Asked:
    table.require_unarchived()
    admission.require_seat(table)
    return "Nobody is told that it was you", [
        Field("line", "A line: never in the story", MAX_LIMIT_TEXT, example="Harm to children"),
        Field("veil", "A veil: only off screen", MAX_LIMIT_TEXT, example="Torture"),
    ]


@control("premise", edits=True)
async def set_premise(table: Table, *, text: str | None = None) -> Report:
    table.require_gm("write the premise")
    if text is None:
        raise Refusal("You changed nothing in the form, so the premise stays as it is.")
    return await agreement.set_premise(table, text)


@set_premise.form_opened_by("premise-ask")
async def _ask_premise(table: Table) -> Asked:
    table.require_gm("write the premise")
    label = "What is the game about? Anyone can read it"
    return "The premise", [Field("text", label, MAX_NOTE, agreement.premise(table), lines=True)]


@control("seat-leave-ask")
async def ask_to_leave(table: Table) -> Report:
    return await leaving.ask_to_leave(table)


async def as_commanded(reply: Reply, premise: str | None, line: str, veil: str) -> None:
    if premise is not None and (line or veil):
        raise Refusal("Give the premise by itself. Lines and veils are added with no name on them.")
    if premise is not None:
        await reply.play(agreement.set_premise, premise)
    elif line or veil:
        await add(reply, line=line, veil=veil)
    else:
        await reply.show("agreement")
