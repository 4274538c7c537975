"""Figures for the tests of Bricks & Basilisks."""

from bot.rules.bricks.house import DEFAULTS
from bot.rules.bricks.ruleset import Bricks
from bot.rules.ruleset import Maker


def figure(kind, gear="", skills="", maker=Maker.PLAYER):
    return Bricks().build(kind, gear, skills, maker).sheet


def house(**settings):
    return DEFAULTS | {name.replace("_", " "): value for name, value in settings.items()}


async def muster(game):
    """ana's fighter Bron (#2), bo's rogue Wren (#3) and cy's wizard Zed (#4)."""
    await game.gm("/campaign create name:Castle ruleset:bricks")
    for player, build in (
        (game.ana, "name:Bron type:fighter gear:printed armour, big sword, two-part helmet"),
        (game.bo, "name:Wren type:rogue gear:hood, two daggers skills:Unobtrusiveness"),
        (game.cy, "name:Zed type:wizard gear:wizard's hat, staff, cape, gem, potion"),
    ):
        assert "Joins the story" in (await player(f"/minifig create {build}")).public
    return game


def gear_of(game, name):
    return [piece["name"] for piece in game.sheet(name)["gear"]]
