"""A new player takes a ready-made character, or starts one."""

from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.game.characters import backstories, creation
from bot.game.core import routes
from bot.game.core.report import RefusalWithButtons
from bot.game.core.table import Table
from bot.rules.ruleset import Ruleset
from bot.ui.controls import control
from bot.ui.form import LONGEST_FORM, Field, Form
from bot.ui.game_panels import panel_of
from bot.ui.outgoing.reply import Reply
from cogs.characters import backstory, builder


async def _ruleset(table: Table) -> Ruleset:
    return table.ruleset


async def _games_own_form(table: Table) -> Form | None:
    making = panel_of(table).creation(npc=False)
    return await making.form_for(table, "") if making else None


async def _usable_name(table: Table, name: str, answered: bool) -> str:
    try:
        return creation.free_name(table, name)
    except Refusal as refusal:
        kept = " Your answers are kept." if answered else ""
        again = routes.build_new.button("Choose another name", "main")
        raise RefusalWithButtons(f"{refusal}{kept}", again) from None


@control(routes.ready)
async def take_ready_made(reply: Reply, name: str) -> None:
    reply.returns_to = routes.PANEL, ""
    await reply.play(creation.take_ready_made, name)


@control(routes.build_new)
async def ask_name(reply: Reply) -> None:
    game = await reply.run(_ruleset)
    if own_form := await reply.run(_games_own_form):
        await reply.ask(own_form)
        return
    if game.commands["create"] != "/character create":
        raise Refusal(f"Use {game.commands['create']}. /rules start shows how.")
    fields = [Field("name", "Your character's name", MAX_NAME, required=True)]
    if game.has_builder:
        answers = await reply.run(backstories.unsaved)
        fields += backstory.fields(game.backstory_questions, answers)
    else:
        example = game.ready_made[0].skills if game.ready_made else ""
        label = "Skills, or a whole stat block" if game.reads_stat_blocks else "Skills"
        fields += [
            Field("skills", label, LONGEST_FORM, example=example, lines=True),
            Field("stats", "Stats (leave empty to roll them)", LONGEST_FORM, lines=True),
        ]
    await reply.ask(Form("A new character", build_named.to(), fields, edits=game.has_builder))


@control("build-named")
async def build_named(reply: Reply, /, **typed: str) -> None:
    if (await reply.run(_ruleset)).has_builder and "skills" not in typed:
        if answers := backstory.answers_in(typed):
            await reply.run(backstories.keep, answers)
        name = await reply.run(_usable_name, typed.get("name", ""), bool(answers))
        await reply.update(await reply.run(builder.open_builder, name, "", False))
    else:
        skills, stats = typed.get("skills", ""), typed.get("stats", "")
        reply.returns_to = routes.PANEL, ""
        await reply.play(creation.create, typed["name"], skills, stats)
