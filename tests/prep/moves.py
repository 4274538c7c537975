"""What a random GM and player may do with preparation, in any game."""

from bot.common.steps import finished
from bot.game.prep import (
    clocks,
    haggling,
    markets,
    packs,
    places,
    price_lists,
    stocking,
    table_collections,
    tables,
    travel,
)
from bot.game.story import notes
from bot.rules.prep import price_list
from bot.rules.tables.reading.files import collection_in, one_table
from tests.prep.samples import unpacked

PACK = unpacked()
PRICES = finished(
    price_list.read("Item,Cost,Sell,Damage\nTea,12 gp,5 gp\nRope,3 sp,1 sp\nAxe,2 gp,,d6")
)
WEBP = b"RIFF\0\0\0\0WEBP"


async def _take_many(table, replacing):
    note = "# Inn\n- a\n- [[table Cellar x2]]\n# Cellar\n- c\n- d"
    offer = await table_collections.take(table, "", finished(collection_in(note)))
    upload = int(offer.offers[0].args[0])
    return await table_collections.add(table, upload, replacing)


def of_preparation(draw, gm, player, name):
    place, other = draw.sample(["Quay", "Pass", "Hush Valley", "Ford"], 2)
    clock, table = draw.choice(["Fodder", "Hush snow"]), draw.choice(["Hush trail", "Inn"])
    rows = one_table(draw.choice(["a; b", "a; [[table Inn]]", "a; [[table Hush trail]]"]))
    item, trader = draw.choice(["Tea", "Tea", "Rope", "Hay"]), draw.choice([name, "party", "party"])
    listing = stocking.Listing(buy=draw.randint(1, 12), clock=draw.choice([None, None, clock]))
    title, flag = draw.choice(["Map", "Clue"]), bool(draw.randrange(2))
    return [
        *[(gm, packs.load, PACK, False, flag, with_cargo) for with_cargo in (False, True)],
        (gm, tables.add, table, rows, flag),
        (gm, _take_many, flag),
        (gm, tables.rewrite, table, rows),
        (gm, tables.share, table, flag),
        (gm, tables.delete, table),
        (draw.choice([gm, player]), tables.roll, table, flag, draw.randint(-1, 1), 2, flag),
        (gm, clocks.add, clock, 8, 4, flag, draw.randint(0, 2)),
        (gm, clocks.tick, clock, draw.choice([-1, 4])),
        (gm, clocks.delete, clock),
        (gm, places.add, place),
        (gm, places.edit, place, other, "Changed", None),
        (gm, places.delete, place),
        (gm, places.join, place, other, draw.randint(0, 3), f"{clock} 1", table * flag),
        (gm, places.part, place, other),
        (gm, stocking.set_ware, item, listing),
        (
            gm,
            price_lists.load,
            PRICES,
            place,
            "",
            {"unit": "gp", "replace": "keep"} if flag else {},
        ),
        (gm, stocking.fund, 20),
        *[(player, markets.buy, item, 1, trader), (player, markets.sell, "Tea", 1, trader)] * 2,
        (gm, haggling.haggle, name, None, None, "science"),
        *[(gm, travel.go, place), (player, travel.go, place)] * 2,
        (gm, travel.jump, place),
        *[(gm, travel.arrive, each) for each in ("Quay", "Pass")],
        (gm, notes.add, title, "", flag, WEBP, draw.choice([None, name])),
        (gm, notes.edit, title, None, None, flag, WEBP + bytes([draw.randrange(3)])),
        (gm, notes.delete, title),
    ]
