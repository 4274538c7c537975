"""The controls for picking from a Tupperbox or PluralKit export."""

from discord.ext import commands

from bot.game.characters import controls as character_controls
from bot.game.characters import personas
from bot.game.core import controls
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.ui.card import Card
from bot.ui.form import Form
from bot.ui.incoming.routes import control
from bot.ui.outgoing.reply import Reply
from cogs.characters.persona_cards import list_card, making_form, page_of, pick_card


async def _form(table: Table, upload: int, place: int) -> Form:
    _, picked = await personas.pick(table, upload, place)
    return making_form(table.ruleset, upload, place, picked.persona.name)


class Personas(commands.Cog):
    @control(character_controls.persona_page)
    async def turn_page(self, reply: Reply, upload: int, page: int) -> None:
        await reply.update(list_card(await reply.run(personas.current, upload), page))

    @control(character_controls.persona_pick)
    async def pick(self, reply: Reply, upload: int, menu: int) -> None:
        place = int(reply.choice)
        offered, picked = await reply.run(personas.pick, upload, place)
        await reply.update(pick_card(offered, place, picked))

    @control(character_controls.persona_ask)
    async def ask(self, reply: Reply, upload: int, place: int) -> None:
        await reply.ask(await reply.run(_form, upload, place))

    @control(character_controls.persona_make)
    async def make(self, reply: Reply, upload: int, place: int) -> None:
        name, skills, stats = (reply.typed.get(key, "") for key in ("name", "skills", "stats"))
        unbuilt = []

        async def create(table: Table) -> Report:
            character, report = await personas.create(table, upload, place, name, skills, stats)
            if table.ruleset.has_builder and not skills:
                unbuilt.append(character.id)
            return report

        await reply.play(create)
        for character in unbuilt:
            await reply.services.routes.controls[controls.build_edit.action](reply, character)

    @control(character_controls.persona_portrait)
    async def lend_portrait(self, reply: Reply, upload: int, place: int) -> None:
        offered = await reply.run(personas.current, upload)
        report = await reply.run(personas.lend_portrait, upload, place)
        await reply.update(list_card(offered, page_of(place)))
        await reply.report(report)

    @control(character_controls.persona_discard)
    async def discard(self, reply: Reply, upload: int) -> None:
        await reply.run(personas.discard, upload)
        await reply.update(
            Card(title="The list is discarded", body="Characters that you made stay.")
        )
