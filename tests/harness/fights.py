"""Three against three in each game, ready for one /fight start."""

from tests.harness import minifigs, stored

FOES = "foes:Raider x3"
PARTY = {
    "bad-apple": ("Mara", "Jun", "Kit"),
    "adventurer": ("Mara", "Jun", "Kit"),
    "bricks": ("Bron", "Wren", "Zed"),
}
_BUILDS = {
    "bad-apple": ("skills:fighting 7, science 5", "skills:fighting 3 stats:health 12"),
    "adventurer": ("skills:Blade 2, Medicine 1 stats:987777", "skills:Blade 1 stats:556555"),
}
_ARMS = {"bad-apple": "damage:6", "adventurer": "damage:2d6 skill:Blade"}


async def introduce(game):
    await game.gm("/say character:Raider text:Hands up!")


async def arm(game, ruleset):
    """ana, bo and cy have one fighter each. Raider is an NPC with a knife and a vest."""
    if ruleset == "bricks":
        await minifigs.muster(game)
        await game.gm("/minifig create name:Raider type:rogue gear:dagger, helmet npc:True")
        await game.gm("/item add name:Ruby character:Raider")
        return game
    await game.gm(f"/campaign create name:Ours ruleset:{ruleset}")
    hero, foe = _BUILDS[ruleset]
    for player, name in zip((game.ana, game.bo, game.cy), PARTY[ruleset], strict=True):
        await player(f"/character create name:{name} {hero}")
    await game.gm(f"/character create name:Raider {foe} npc:True")
    for name in (*PARTY[ruleset], "Raider"):
        await game.gm(f"/item add name:Knife {_ARMS[ruleset]} character:{name}")
    await game.gm("/item add name:Vest armour:2 character:Raider")
    return game


def documents(game, kind):
    found = stored.documents(game.file).items()
    return [body for ref, body in found if ref.startswith(f"{kind}/")]


def names(game):
    return sorted(each["name"] for each in documents(game, "character"))


def fight(game):
    return documents(game, "fight")[-1]


def fighter(game, name):
    (character,) = (each for each in documents(game, "character") if each["name"] == name)
    (found,) = (each for each in documents(game, "fighter") if each["character"] == character["id"])
    return found


async def undo_result(game, line):
    """The GM picks the result that starts so, on the screen of the newest fight."""
    return await game.gm.press(f"Undo: {line}", on=await game.gm.press("GM's screen"))
