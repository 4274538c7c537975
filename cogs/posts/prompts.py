"""Asking the players for a post."""

from discord import app_commands as slash
from discord.ext import commands

from bot.common.display import Tone
from bot.game.core import roster
from bot.game.core import routes as shared_routes
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.posts import following, prompts, routes
from bot.game.posts.documents import OwedPost, Prompt
from bot.game.posts.speech import Voice
from bot.game.waits import waiting
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.answers import Names
from bot.ui.card import Card, Option
from bot.ui.controls import Asked, control
from bot.ui.form import Choice, Field
from bot.ui.incoming import autocomplete
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.live_cards import live_card
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import DEADLINE
from cogs.posts.speech import say_form


class Prompts(commands.Cog):
    @slash.command(
        description="GM: ask “What do you do?”, and have me chase the posts", extras=PROSE
    )
    @slash.describe(
        text="What they face (just the question if left out)",
        who="Names or @players with commas (the whole party if left out)",
        deadline=DEADLINE,
    )
    @slash.autocomplete(who=autocomplete.players)
    async def prompt(
        self,
        interaction: Interaction,
        text: str | None = None,
        who: str | None = None,
        deadline: str | None = None,
    ) -> None:
        await respond(interaction).play(prompts.ask, text, who, deadline)


@live_card(EntryKind.PROMPT)
async def draw_prompt(table: Table, number: int) -> Card | None:
    prompt = await table.fetch(Prompt, number)
    return await prompt_card(table, prompt) if prompt else None


@control(routes.prompt_post)
async def write(reply: Reply, number: int) -> None:
    character = await reply.run(prompts.answerer, number)
    await reply.ask(say_form(Voice(character.name, character)))


_MARKS = {"to post": "⏳", "posted": "✅", "passed": "➖"}  # noqa: RUF001


async def prompt_card(table: Table, prompt: Prompt) -> Card:
    cues = await table.fetch_all(OwedPost, f"{prompt.number}.")
    was_closed = any(cue.outcome == "not waited for" for cue in cues)
    is_open = any(not cue.shelved for cue in cues)
    lines = (
        [] if prompt.text in ("", prompts.QUESTION) else [md.clip(md.esc(prompt.text), 1500), ""]
    )
    lines += [_line(table, cue) for cue in cues]
    if is_open:
        due = waiting.deadline_of(table, prompt.number, prompt.deadline)
        if due:
            lines.append(
                f"Due {md.deadline(due)}" if due > table.now else "The deadline has passed."
            )
        lines.append("*Just write here.*" if following.here(table) else "*Press Post to answer.*")
    return Card(
        title=prompts.QUESTION,
        body="\n".join(lines),
        tone=Tone.PLAIN if is_open else Tone.FAIR,
        footer=f"#{prompt.number}"
        + ("" if is_open else " · closed" if was_closed else " · complete"),
        rows=[
            [
                *prompts.offers(prompt.number),
                shared_routes.PLAY,
                *prompts.gm_offers(prompt.number),
            ]
        ]
        if is_open
        else [],
    )


def _line(table: Table, cue: OwedPost) -> str:
    character = table.find(Character, cue.character)
    state = cue.outcome or (character and prompts.excuse(table, character)) or "to post"
    name = md.bold(md.clip(character.name if character else "Someone", 25))
    return f"{_MARKS.get(state, '💤')} {name} {state}"


_DEADLINES = ("12 hours", "1 day", "2 days", "4 days", "1 week")


@action("prompt")
async def prompt(
    table: Table, *, text: str = "", who: Names = None, deadline: str | None = None
) -> Report:
    return await prompts.ask(table, text, who, deadline)


@prompt.form
async def _ask_prompt(table: Table) -> Asked:
    table.require_gm("prompt the players")
    spans = [*(Option(span, span) for span in _DEADLINES), Option("No deadline", "off")]
    return prompts.QUESTION, [
        Field("text", "What they face", prompts.MAX_TEXT, lines=True),
        fields.who(table, roster.party(table)),
        Choice("deadline", "Deadline", spans, 1, False, "The campaign's usual, if you pick none"),
    ]
