"""The controls that welcome a new player: ready-made characters and the builder."""

from discord.ext import commands

from bot.game.bad_apple import builder
from bot.game.core import roster
from bot.game.core.table import Table
from bot.game.party import creation
from bot.rules.errors import Refusal
from bot.rules.model import MAX_NAME
from bot.rules.ruleset import Ruleset
from bot.rules.text import MAX_LIST
from bot.ui.bad_apple.builder import builder_card, typing_form
from bot.ui.card import Card
from bot.ui.form import Field, Form
from bot.ui.incoming.routes import control
from bot.ui.markdown import esc
from bot.ui.outgoing.reply import Reply


async def _ruleset(table: Table) -> Ruleset:
    return table.ruleset


class Builder(commands.Cog):
    @control("ready")
    async def take_ready_made(self, reply: Reply, name: str) -> None:
        await reply.play(creation.take_ready_made, name)

    @control("build-new")
    async def ask_name(self, reply: Reply) -> None:
        game = await reply.run(_ruleset)
        if game.commands["create"] != "/character create":
            raise Refusal(f"Use {game.commands['create']}. /rules start shows how.")
        fields = [Field("name", "Your character's name", MAX_NAME, required=True)]
        if not game.has_builder:
            fields.append(Field("skills", "Skills", MAX_LIST, example=game.ready_made[0].skills))
            fields.append(Field("stats", "Stats (leave empty to roll them)", 200))
        await reply.ask(Form("A new character", "build-named", (), fields))

    @control("build-named")
    async def start(self, reply: Reply) -> None:
        typed = reply.typed
        if "skills" in typed:
            await reply.play(creation.create, typed["name"], typed["skills"], typed["stats"])
        else:
            await reply.update(builder_card(await reply.run(builder.open_draft, typed["name"])))

    @control("build-edit")
    async def reopen(self, reply: Reply, character: int) -> None:
        await reply.send(builder_card(await reply.run(builder.reopen, roster.handle(character))))

    @control("build-skill")
    async def pick_skill(self, reply: Reply, draft: int) -> None:
        await reply.update(builder_card(await reply.run(builder.focus_on, draft, reply.choice)))

    @control("build-level")
    async def pick_level(self, reply: Reply, draft: int, skill: str) -> None:
        build = await reply.run(builder.set_level, draft, skill, int(reply.choice))
        await reply.update(builder_card(build))

    @control("build-type")
    async def ask_typed(self, reply: Reply, draft: int) -> None:
        await reply.ask(typing_form(await reply.run(builder.current, draft)))

    @control("build-typed")
    async def take_typed(self, reply: Reply, draft: int) -> None:
        await reply.update(builder_card(await reply.run(builder.retype, draft, **reply.typed)))

    @control("build-afresh")
    async def start_afresh(self, reply: Reply, draft: int) -> None:
        await reply.update(builder_card(await reply.run(builder.start_afresh, draft)))

    @control("build-save")
    async def save(self, reply: Reply, draft: int, unskilled: int = 0) -> None:
        try:
            report = await reply.run(builder.save, draft, bool(unskilled))
        except builder.NoSkills as warning:
            await reply.update(builder_card(await reply.run(builder.current, draft), str(warning)))
            return
        await reply.update(Card(title=f"{esc(report.who)} is saved", body="`/sheet` shows them."))
        await reply.report(report)
