"""Receiving a game file, handing one back, and showing what a new one would change."""

import asyncio

import discord

from bot.common.display import Tone, counted, listed
from bot.common.errors import Refusal
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.game_files import replacing, routes
from bot.game.game_files.replacing import Preview
from bot.rules.game_reading import MAX_BYTES, text_of
from bot.rules.registry import game_from
from bot.rules.ruleset import Ruleset
from bot.ui import markdown as md
from bot.ui.card import Card, file_name
from bot.ui.controls import Asked, control
from bot.ui.form import Upload
from bot.ui.markdown import esc
from bot.ui.outgoing.reply import Reply

_LONGEST_LIST = 1500


async def receive(reply: Reply, file: discord.Attachment) -> str:
    """The text of a game file that has no mistake in it."""
    text = text_of(await reply.download(file, MAX_BYTES))
    await asyncio.to_thread(lambda: game_from(text).require_sensible())
    return text


@control(routes.rules_file)
async def hand_back(reply: Reply) -> None:
    await reply.send(await reply.run(_file_card))


async def _file_card(table: Table) -> Card:
    game = table.campaign.game
    advice = (
        "This is the file that the campaign plays."
        if game.source
        else "This game is built in, so here is a start on your own variant of it."
    )
    return Card(
        title=md.esc(game.title),
        body=f"{advice} A GM can edit it in any text editor, and upload it with `/campaign rules`.",
        file=(file_name(game.title, "toml"), game.file_to_edit().encode()),
        rows=[[upload.button("Upload a game file")]] if table.is_gm else [],
        private=True,
    )


@control("rules-upload")
async def upload(reply: Reply, *, file: discord.Attachment | None = None) -> None:
    reply.private = True
    await offer(reply, file)


@upload.form_opened_by("rules-ask")
async def _ask_file(table: Table) -> Asked:
    await replacing.require_may_replace(table)
    hint = "You are first shown what it would change"
    return "New rules", [Upload("file", "A game file", hint)]


async def offer(reply: Reply, file: discord.Attachment | None) -> None:
    await reply.run(replacing.require_may_replace)
    if file is None:
        raise Refusal("No file came with that. Attach the game's file.")
    await reply.send(preview_card(await reply.run(replacing.propose, await receive(reply, file))))


def preview_card(preview: Preview) -> Card:
    lines = preview.lines
    shown, left = replacing.within(lines, _LONGEST_LIST)
    unharmed = "No character loses or gains anything." if preview.characters else ""
    blocks = [
        "⚠️ The sheets have changed since you last looked." if preview.is_second_look else "",
        "\n".join(map(md.esc, _differences(preview.former, preview.game))),
        "\n".join(["**What happens to the sheets**", *map(md.esc, shown)]) if lines else unharmed,
        f"The attached file also lists {counted(left, 'more sheet')}." if left else "",
    ]
    use = use_rules.to(preview.proposal, preview.checksum)
    return Card(
        title=md.esc(f"Play by this file of {preview.game.title}?"),
        body="\n\n".join(filter(None, blocks)) or "There are no characters yet.",
        tone=Tone.MIXED if lines else Tone.PLAIN,
        footer="Nothing has changed yet.",
        file=("changes.txt", "\n".join(lines).encode()) if left else None,
        rows=[
            [
                use.button("Use these rules", "danger" if lines else "good"),
                keep_rules.to(preview.proposal).button("Keep the old ones"),
            ]
        ],
        private=True,
    )


def _differences(former: Ruleset, game: Ruleset) -> list[str]:
    now = {skill: game.skill_now(skill) for skill in former.fixed_skills}
    parts = {
        "New skills": [skill for skill in game.fixed_skills if skill not in now.values()],
        "Renamed": [f"{old} to {new}" for old, new in now.items() if new not in (old, None)],
        "Skills that go": [old for old, new in now.items() if new is None],
    }
    lines = [f"{label}: {md.clip(listed(names), 400)}." for label, names in parts.items() if names]
    if parts["New skills"] and parts["Skills that go"] and former.sheet_type is game.sheet_type:
        old, new = parts["Skills that go"][0], parts["New skills"][0]
        lines.append(f'If one only has a new name, say so under [rename], as in "{old}" = "{new}".')
    return [*game.changes_from(former), *lines]


@control("rules-replace")
async def use_rules(reply: Reply, proposal: int, seen: int) -> None:
    outcome = await reply.run(replacing.confirm, proposal, seen)
    if isinstance(outcome, Report):
        await reply.update(Card(title="The new rules are in use"))
        await reply.report(outcome)
    else:
        await reply.update(preview_card(outcome))


@control("rules-keep")
async def keep_rules(reply: Reply, proposal: int) -> None:
    game = await reply.run(replacing.give_up, proposal)
    await reply.update(Card(title=f"{esc(game.title)} stays as it was"))
