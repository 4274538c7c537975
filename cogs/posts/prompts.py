"""Asking the players for a post."""

from collections.abc import Sequence
from typing import get_args

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.common.display import Tone
from bot.common.text import pick
from bot.game.core import roster
from bot.game.core import routes as shared_routes
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.posts import following, owed_posts, prompts, routes
from bot.game.posts.documents import Need, OwedPost, Prompt
from bot.game.posts.message import mentioned_in
from bot.game.posts.prompts import Prompting
from bot.game.posts.speech import Voice
from bot.game.waits import waiting
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.answers import Names
from bot.ui.card import MAX_BODY, Card, Option, Row, in_rows
from bot.ui.controls import Asked, control
from bot.ui.form import Choice, Field
from bot.ui.incoming import autocomplete
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.live_cards import live_card
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import DEADLINE
from cogs.posts.speech import say_form
from cogs.waits.cards import due_line

_MAX_BODY = MAX_BODY - 300  # leaves room for a line that says why the card is paused


class Prompts(commands.Cog):
    @slash.command(
        description="GM: ask “What do you do?”, and have me chase the posts", extras=PROSE
    )
    @slash.describe(
        text="What they face (just the question if left out)",
        who="Names or @players with commas (the whole party if left out)",
        deadline=DEADLINE,
        need="How many must answer (all if left out)",
        choices="Makes it a vote by buttons, such as Tollgate; The Drift",
    )
    @slash.autocomplete(who=autocomplete.players)
    async def prompt(
        self,
        interaction: Interaction,
        text: str | None = None,
        who: str | None = None,
        deadline: str | None = None,
        need: Need = "all",
        choices: str | None = None,
    ) -> None:
        prompting = Prompting(text=text, who=who, deadline=deadline, need=need, choices=choices)
        await respond(interaction).play(prompts.ask, prompting)

    def context_menus(self) -> list[slash.ContextMenu]:
        return [slash.ContextMenu(name="Make it a prompt", callback=self.prompt_by_post)]

    async def prompt_by_post(self, interaction: Interaction, post: discord.Message) -> None:
        await respond(interaction).play(prompts.ask_by_post, post.id, mentioned_in(post.content))


@live_card(EntryKind.PROMPT)
async def draw_prompt(table: Table, number: int) -> Card | None:
    prompt = await table.fetch(Prompt, number)
    return await prompt_card(table, prompt) if prompt else None


@control(routes.prompt_post)
async def write(reply: Reply, number: int) -> None:
    character = await reply.run(prompts.answerer, number)
    await reply.ask(say_form(Voice(character.name, character)))


_MARKS = {"to post": "⏳", "to vote": "⏳", "posted": "✅", "not needed": "▫️", "passed": "➖"}  # noqa: RUF001


_NEEDS = {"all": "", "most": "It moves on when most have answered.", "one": "One answer will do."}


async def prompt_card(table: Table, prompt: Prompt) -> Card:
    cues = await table.fetch_all(OwedPost, f"{prompt.number}.")
    was_closed = any(cue.outcome == "not waited for" for cue in cues) and not prompt.choices
    is_open = any(not cue.shelved for cue in cues)
    lines = [*_question(prompt), *_votes(table, prompt, cues)]
    lines += [_line(table, prompt, cue) for cue in cues if cue.vote is None]
    rows: list[Row] = []
    if is_open:
        how = "*Just write here.*" if following.here(table) else "*Press Post to answer.*"
        due = due_line(table, waiting.deadline_of(table, prompt.number, prompt.deadline))
        lines += filter(None, [_NEEDS[prompt.need], due, "" if prompt.choices else how])
        *answers, passing = prompts.offers(prompt)
        others = [passing, shared_routes.PLAY, *prompts.gm_offers(prompt)]
        rows = [*in_rows(answers, 3), others] if prompt.choices else [[*answers, *others]]
    state = " · tied" if prompt.tied else " · closed" if was_closed else " · complete"
    return Card(
        title=prompts.title_of(prompt),
        body=md.clip("\n".join(lines), _MAX_BODY),
        tone=Tone.PLAIN if is_open else Tone.FAIR,
        footer=f"#{prompt.number}{'' if is_open else state}",
        rows=rows,
    )


def _question(prompt: Prompt) -> list[str]:
    if prompt.text not in ("", prompts.QUESTION):
        return [md.clip(md.esc(prompt.text), 1500), ""]
    return [f"In answer to {md.link('this post', prompt.post)}."] if prompt.post else []


def _votes(table: Table, prompt: Prompt, cues: Sequence[OwedPost]) -> list[str]:
    lines = []
    for place, option in enumerate(prompt.options):
        voters = (table.find(Character, cue.character) for cue in cues if cue.vote == place)
        names = md.esc(", ".join(md.clip(each.name, 25) for each in voters if each))
        if names or place == prompt.chosen:
            mark = "🏁" if place == prompt.chosen else "🗳️"
            lines.append(f"{mark} {md.bold(option)} {names}".strip())
    return lines


def _line(table: Table, prompt: Prompt, cue: OwedPost) -> str:
    character = table.find(Character, cue.character)
    owed = "to vote" if prompt.choices else "to post"
    state = cue.outcome or (character and owed_posts.excuse(table, character)) or owed
    name = md.bold(md.clip(character.name if character else "Someone", 25))
    return f"{_MARKS.get(state, '💤')} {name} {state}"


_DEADLINES = ("12 hours", "1 day", "2 days", "4 days", "1 week")


@action("prompt")
async def prompt(
    table: Table,
    *,
    text: str = "",
    who: Names = None,
    deadline: str | None = None,
    need: str = "all",
    choices: str = "",
) -> Report:
    needed = pick(need, {each: each for each in get_args(Need)}, "number of answers")
    prompting = Prompting(text=text, who=who, deadline=deadline, need=needed, choices=choices)
    return await prompts.ask(table, prompting)


@prompt.form
async def _ask_prompt(table: Table) -> Asked:
    table.require_gm("prompt the players")
    spans = [*(Option(span, span) for span in _DEADLINES), Option("No deadline", "off")]
    needs = [Option("Most of them", "most"), Option("Any one of them", "one")]
    return prompts.QUESTION, [
        Field("text", "What they face", prompts.MAX_TEXT, lines=True),
        fields.who(table, roster.party(table), here=True),
        Choice("deadline", "Deadline", spans, 1, False, "The campaign's usual, if you pick none"),
        Choice("need", "Wait for", needs, 1, False, "All of them, if you pick none"),
        Field("choices", "Or make it a vote", prompts.MAX_TEXT, example="Tollgate; The Drift"),
    ]
