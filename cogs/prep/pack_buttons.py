"""The controls that load and download packs, and the menus of what they hold."""

from discord.ext import commands

from bot.game.prep import controls
from bot.ui import form
from bot.ui.incoming.routes import control
from bot.ui.outgoing.reply import Reply
from cogs.prep import packs as files


class Packs(commands.Cog):
    @control(controls.pack_ask)
    async def ask(self, reply: Reply) -> None:
        await reply.ask(await reply.run(files.form))

    @control(controls.pack_upload)
    async def upload(self, reply: Reply) -> None:
        file = form.uploaded(reply.interaction, "file")
        await files.load_or_hand_back(reply, file, bool(reply.typed.get("npcs")))

    @control(controls.pack_download)
    async def download(self, reply: Reply) -> None:
        await files.hand_back(reply)

    @control(controls.pack_load)
    async def load(self, reply: Reply, upload: int, replace: int) -> None:
        await files.answer(reply, upload, bool(replace))

    @control(controls.pack_cargo)
    async def load_cargo(self, reply: Reply, upload: int, replace: int, add: int) -> None:
        await files.answer(reply, upload, bool(replace), bool(add))

    @control(controls.pack_drop)
    async def drop(self, reply: Reply, upload: int) -> None:
        await files.drop(reply, upload)

    @control(controls.pick)
    async def pick(self, reply: Reply, name: str, menu: int) -> None:
        await reply.turn_page(name, reply.choice, 0)
