"""Taking a pack from a GM, and handing one back.

The modules that read and write packs are imported when wanted, so an idle bot does without them.
"""

import discord

from bot.common.display import listed
from bot.formats.uploads import read_text
from bot.game.core.table import Table
from bot.game.prep import routes
from bot.ui import markdown as md
from bot.ui.card import Card, file_name
from bot.ui.controls import Asked, control
from bot.ui.form import Question, Toggle, Upload
from bot.ui.outgoing.reply import Reply
from bot.ui.uploads import as_gm, worker


async def load_or_hand_back(reply: Reply, file: discord.Attachment | None, npcs: bool) -> None:
    from bot.game.prep import pack_file, packs

    if file is None:
        await hand_back(reply)
        return
    await reply.run(as_gm, "load a pack")
    text = read_text(await reply.download(file, pack_file.MAX_BYTES))
    await reply.play(packs.load, await worker().run(pack_file.read(text)), npcs)


async def answer(
    reply: Reply, upload: int, replacing: bool, with_cargo: bool | None = None
) -> None:
    from bot.game.prep import pack_file, packs

    question = await reply.run(packs.offered, upload)
    unpacked = await worker().run(pack_file.read(question.text))
    await reply.play(packs.answer, upload, unpacked, replacing, with_cargo)


@control(routes.pack_drop)
async def drop(reply: Reply, upload: int) -> None:
    from bot.game.prep import packs

    await reply.play(packs.drop, upload)


@control("pack-download")
async def hand_back(reply: Reply) -> None:
    from bot.game.prep import pack_file, pack_writing

    gathered = await reply.run(pack_writing.gather)
    text = await worker().run(pack_writing.write(gathered))
    lines = [
        "Its notes, NPCs, clocks, tables, places and routes as they stand now, secrets and all."
        " Edit it in any text editor, and load it here or elsewhere with `/campaign pack`."
    ]
    if gathered.left_out:
        lines.append(md.esc(f"No room for the pictures of {listed(gathered.left_out[:20])}."))
    if gathered.cut_short:
        tables = listed(gathered.cut_short[:20])
        lines.append(md.esc(f"In {tables}, a roll of a table that is gone is written as “…”."))
    if await worker().call(lambda: pack_file.is_too_long(text)):
        lines.append("It is too long to load in one go, so split it first.")
    file = file_name(gathered.name, "toml"), text.encode()
    card = Card(title="This campaign's pack", body="\n".join(lines), file=file, private=True)
    await reply.send(card)


@control("pack-upload")
async def upload(
    reply: Reply, *, file: discord.Attachment | None = None, npcs: bool = False
) -> None:
    await load_or_hand_back(reply, file, npcs)


@upload.form_opened_by("pack-ask")
async def _ask_pack(table: Table) -> Asked:
    await as_gm(table, "load a pack")
    fields: list[Question] = [
        Upload("file", "The pack", "A .toml file", required=True),
        Toggle("npcs", "Load its NPCs", on=True, hint="Not if it was written for another game"),
    ]
    return "Load a pack", fields


@control(routes.pack_load)
async def load(reply: Reply, upload: int, replace: bool) -> None:
    await answer(reply, upload, replace)


@control(routes.pack_cargo)
async def load_cargo(reply: Reply, upload: int, replace: bool, add: bool) -> None:
    await answer(reply, upload, replace, add)
