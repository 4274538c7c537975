"""Taking a price list from a GM.

The modules that read one are imported when wanted, so an idle bot does without them.
"""

import discord

from bot.common import lazy
from bot.common.errors import Refusal
from bot.formats.uploads import read_text
from bot.game.core.routing import Named
from bot.game.core.table import Table
from bot.game.prep import routes, stocking
from bot.rules.prep.prices import MAX_RATES, RATES_EXAMPLE
from bot.ui.controls import Asked, control
from bot.ui.form import LONGEST_FORM, Field, Question, Upload
from bot.ui.outgoing.reply import Reply
from bot.ui.uploads import as_gm, worker

_EXAMPLE = "Rope (50 ft) 1 gp\nTorch 1 cp\nOr a table, with headings such as Item, Cost and Damage"


async def load(
    reply: Reply, text: str, file: discord.Attachment | None, place: str | None, coins: str
) -> None:
    await lazy.load("bot.game.prep.price_lists")
    from bot.game.prep import price_lists
    from bot.rules.prep import price_list

    await reply.run(as_gm, stocking.DEED)
    if bool(file) == bool(text.strip()):
        raise Refusal("Paste a price list or give a file of one, and not both.")
    if file:
        text = read_text(await reply.download(file, price_list.MAX_BYTES))
    await reply.play(price_lists.load, await worker().run(price_list.read(text)), place, coins)


async def open_form(reply: Reply, place: str | None, coins: str) -> None:
    await upload.open(reply, await reply.run(_name_of_market, place), coins=coins)


async def _name_of_market(table: Table, query: str | None) -> str:
    """The form keeps to it, though the party may travel while it is open."""
    await as_gm(table, stocking.DEED)
    market = stocking.market_named(table, query)
    return market.name if market else ""


@control("prices-upload")
async def upload(
    reply: Reply,
    place: Named,
    *,
    text: str = "",
    file: discord.Attachment | None = None,
    coins: str = "",
) -> None:
    reply.private = True
    await load(reply, text, file, place, coins)


@upload.form_opened_by("prices-ask")
async def _ask_list(table: Table, place: str, coins: str = "") -> Asked:
    name = await _name_of_market(table, place)
    fields: list[Question] = [
        Field("text", "The price list", LONGEST_FORM, example=_EXAMPLE, lines=True),
        Upload("file", "Or a file of it", "Text, Markdown or CSV"),
        Field("coins", "What its coins are worth, if unusual", MAX_RATES, coins, RATES_EXAMPLE),
    ]
    return f"Prices at {name or stocking.FIRST_PLACE}", fields


@control(routes.prices_answer)
async def answer(reply: Reply, upload: int, question: str, chosen: str) -> None:
    await lazy.load("bot.game.prep.price_lists")
    from bot.game.prep import price_lists
    from bot.rules.prep import price_list

    offer = await reply.run(price_lists.offered, upload)
    reading = await worker().run(price_list.read(offer.text))
    await reply.play(price_lists.answer, upload, reading, question, chosen)


@control(routes.prices_drop)
async def drop(reply: Reply, upload: int) -> None:
    await lazy.load("bot.game.prep.price_lists")
    from bot.game.prep import price_lists

    await reply.play(price_lists.drop, upload)
