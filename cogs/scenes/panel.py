"""Splitting the party, bringing it back, and whispering."""

from functools import partial

from bot.common.errors import Refusal
from bot.game.core import presence, roster
from bot.game.core.documents.scenes import Cast, Pause
from bot.game.core.report import Button, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.scenes import pauses, splitting, whispers
from bot.game.scenes import routes as scene_routes
from bot.game.scenes.splitting import Split
from bot.game.scenes.threads import Wanted
from bot.game.story.documents import MAX_NOTE
from bot.ui import fields
from bot.ui.answers import Names
from bot.ui.card import MAX_OPTIONS
from bot.ui.controls import Asked, control
from bot.ui.form import Choice, Field, Question, Toggle
from bot.ui.outgoing.reply import Reply
from cogs.scenes.threads import play_in_thread


@control("scene-split")
async def split(reply: Reply, *, text: str = "", who: Names = None, private: bool = False) -> None:
    parting = Split(text, who)

    async def open_in(server: Server, wanted: Wanted, thread: int) -> Report:
        return await splitting.open_in(server, reply.campaign, parting, wanted, thread)

    plan = partial(splitting.thread_wanted, split=parting, private=private)
    await play_in_thread(reply, plan, open_in)


async def set_cast(reply: Reply, parting: Split) -> None:
    if await reply.run(splitting.needs_another_thread, parting):
        await split(reply, text=parting.text, who=parting.who, private=True)
    else:
        await reply.play_on_server(splitting.open_here, None, parting)


@split.form_opened_by("scene-split-ask")
async def _ask_split(table: Table) -> Asked:
    table.require_gm("set the scene")
    if not (people := fields.people(table, roster.party(table))):
        raise Refusal("No player has a character yet.")
    return "A scene for some of the party", [
        Choice("who", "Who goes there", people, MAX_OPTIONS),
        Field("text", "Where they are, and what is happening", MAX_NOTE, required=True, lines=True),
        Toggle("private", "Keep it from the others", hint="It is then a private thread"),
    ]


@control("scene-close")
async def close(reply: Reply, channel: int, *, text: str = "") -> None:
    reply.private = True
    await reply.play_on_server(splitting.close, reply.campaign, channel, text)


@close.form_opened_by(scene_routes.close_ask)
async def _ask_summary(table: Table, channel: int) -> Asked:
    title = splitting.label_of(table, splitting.closable(table, channel))
    label, example = "What the others learn of it", "Leave it empty to tell them nothing"
    return title, [Field("text", label, MAX_NOTE, example=example, lines=True)]


@control("whisper")
async def whisper(reply: Reply, *, text: str = "", who: Names = None) -> None:
    async def send(server: Server, wanted: Wanted, thread: int) -> Report:
        return await whispers.send(server, reply.campaign, wanted, thread, text)

    await play_in_thread(reply, partial(whispers.thread_wanted, who=who, text=text), send)


@whisper.form_opened_by("whisper-ask")
async def _ask_whisper(table: Table) -> Asked:
    whispers.require_whisperer(table)
    people = fields.people(table, (c for c in roster.party(table) if not roster.owns(table, c)))
    text = Field("text", "Your whisper", whispers.MAX_WHISPER, required=True, lines=True)
    if table.is_gm and not people:
        raise Refusal("No player has a character yet.")
    if table.is_gm:
        return "Whisper", [Choice("who", "To", people, MAX_OPTIONS), text]
    others: list[Question] = [Choice("who", "And to", people, MAX_OPTIONS, False)] if people else []
    return "Whisper to the GM", [text, *others]


WHISPER = whisper.button("Whisper")


def pressing_for_a_gm(table: Table) -> list[Button]:
    """A pause anywhere waits for a GM."""
    paused = [each for each in table.all(Pause) if each.until is None][:2]
    return [pauses.resuming(table, each) for each in paused]


def closing(table: Table) -> list[Button]:
    """The caller's own scene comes first."""
    casts = sorted(table.all(Cast), key=lambda each: each != presence.cast_here(table))
    return [
        splitting.close_button(each.channel, splitting.label_of(table, each)) for each in casts[:3]
    ]


def gm_buttons(table: Table) -> list[Button]:
    party = roster.party(table)
    return [
        *([WHISPER] if party else []),
        *([split.button("Split the party")] if party[1:] else []),
    ]
