"""Rolled lives, spells and conditions, in a new campaign and in a long one with a large cast."""

import random
import re

from benchmarks.long_story import write_story
from benchmarks.loopback import Bot, guild_ids
from benchmarks.new_and_long import NPCS, OTHER, compared
from bot.rules.registry import RULESETS

DRAW = random.Random(31)


def _ids(answer, action):
    return re.findall(rf'"custom_id":\s*"({action}[^"]*)"', answer.body)


async def _choose(bot, guild):
    while not (choices := _ids(shown := await bot.use(guild, "life:1", ""), "act:1:life-choose")):
        (again,) = _ids(shown, "page:1:screen:0:life-again")
        await bot.use(guild, f"act:1:life-again:{again.rpartition(':')[2]}", "")
    return await bot.use(guild, DRAW.choice(choices), "")


async def _take_turns(bot, guild, act):
    """A wizard's turn, and then the foe's, which ends a round with a condition in it."""
    answer = await act()
    await bot.ask(guild, "turn next", character="Troll")
    await bot.ask(guild, "minifig repair", who="Troll")
    return answer


async def _cast(bot, guild):
    def cast():
        return bot.ask(guild, "minifig cast", "Fireball", user=OTHER, spell="Fireball")

    return await _take_turns(bot, guild, cast)


async def _one_press(bot, guild):
    card = await bot.ask(guild, "fight show", until="Round")
    (button,) = _ids(card, "fight-go")
    return await _take_turns(bot, guild, lambda: bot.use(guild, button, "Fireball", OTHER))


async def _adventurers(bot, guild, npcs):
    for number in range(npcs):
        await bot.ask(guild, "character create", name=f"Guard {number}", skills="Axe-1", npc=True)


async def _skirmish(bot, guild, npcs):
    for number in range(npcs):
        await bot.ask(guild, "minifig create", name=f"Guard {number}", type="rogue", npc=True)
    await bot.ask(guild, "campaign settings", joining="open")
    await bot.ask(guild, "minifig create", user=OTHER, name="Ash", type="wizard", gear="beard")
    await bot.ask(guild, "minifig monster", name="Troll", blocks=20)
    await bot.ask(guild, "fight start", until="Round 1", foes="Troll", who="Ash", board="32x32")
    await bot.ask(guild, "condition add", who="Troll", name="Burning", each="1d4 damage")


GAMES = {
    "adventurer": (
        _adventurers,
        {
            "A choice in a life, with opening it": _choose,
            "An NPC of a career": lambda bot, guild: bot.use(
                guild, f"act:1:career-npc:{DRAW.choice(['Thief', 'Priest', 'Ranger'])}", "NPC"
            ),
        },
    ),
    "bricks": (
        _skirmish,
        {"A spell by command, with its round": _cast, "One press, with its round": _one_press},
    ),
}


async def lives(folder):
    errors = 0
    for key, (prepare, deeds) in GAMES.items():
        (home := folder / key).mkdir()
        guilds = new, long = guild_ids(2)
        await write_story(home, new, posts=0, game=RULESETS[key])
        await write_story(home, long, game=RULESETS[key])
        async with Bot("arbiter", home, guilds) as bot:
            await prepare(bot, new, 0)
            await prepare(bot, long, NPCS)
        for label, deed in deeds.items():  # a process each, to keep within the limit on commands
            async with Bot("arbiter", home, guilds) as bot:
                for guild in guilds:
                    await deed(bot, guild)
                yield label, await compared(bot, guilds, deed)
                errors += bot.errors
    yield "Errors", errors
