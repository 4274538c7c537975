"""Plays each game's week in a new campaign and a large one, step by step in turn."""

import random
import shutil
import time
from collections import Counter
from itertools import product

from benchmarks.long_story import made_up_words
from benchmarks.loopback import Bot, guild_ids
from benchmarks.walk import campaigns, figures, steps
from benchmarks.walk.campaigns import LARGE, NEW
from benchmarks.walk.walker import Walker
from tools.command_reference import leaves, unconnected_bot

ROUNDS = 3
SIZES = NEW, NEW, LARGE  # the first campaign pays for what a process does only once
PACK_KEYS = {
    "bad-apple": {"haggle": 'haggle = { skill = "Science", difficulty = 15, swing = 10 }'},
    "bricks": {"npc_keys": 'stats = "monster, cr 2, hits 1, blocks 12, move 8"'},
}
# The first use of a file, or of its cast, places, notes or tables, parses them. It is timed apart.
OPENING = "/campaign info", "/play", "/travel", "/note show", "/table show"
FILES = {
    "prices.txt": b"Lamp 5 gp\nOil 1 gp\nTent 12 gp",
}


async def walk(folder):
    commands, found = leaves((await unconnected_bot()).command_payloads()), figures.Figures()
    for game in steps.games():
        await prepare(folder / game, game, commands)
        for _ in range(ROUNDS):
            found.add(game, *await play(folder / game, game, commands, random.randrange(2**32)))
    for line in found.lines():
        yield line


def _walkers(bot, game, commands):
    packs = (campaigns.pack(size, **PACK_KEYS.get(game, {})) for size in SIZES)
    return [
        Walker(bot, guild, commands, FILES | {"pack.toml": pack})
        for guild, pack in zip(bot.guilds, packs, strict=True)
    ]


async def prepare(folder, game, commands):
    guilds = guild_ids(len(SIZES))
    async with Bot("metered", folder, guilds) as bot:
        for walker in _walkers(bot, game, commands):
            for step in steps.steps_of(game)[0]:
                await walker.take(*step, label=step.text)
            assert not walker.refusals.keys() & {text for _, text in steps.steps_of(game)[0]}, (
                walker.refusals
            )
    for guild, size in zip(guilds, SIZES, strict=True):
        await campaigns.write_posts(folder, guild, size, int(time.time()), game == "talk")


async def play(prepared, game, commands, seed):
    """A week on a copy of the campaigns, in a new process. Gives what `Figures` adds up."""
    chance, words = random.Random(seed), made_up_words(random.Random(0))
    folder = shutil.copytree(prepared, prepared.with_name(f"{game}-{seed}"))
    async with Bot("metered", folder, guild_ids(len(SIZES))) as bot:
        walkers, taken = _walkers(bot, game, commands), Counter()
        for text, walker in product(OPENING, walkers):
            await walker.take("gm", text, f"gm: opening with {text}", explores=False)
        for step in steps.steps_of(game)[1]:
            if step.text == steps.SUGGESTIONS:
                await _suggest(walkers, step.who, commands, chance.choice(words)[:2])
                continue
            taken[step] += 1
            label = f"{step.who}: {step.text}" + " (again)" * (taken[step] - 1)
            text = step.filled(chance, words)
            for walker in walkers:
                await walker.take(step.who, text, label)
        errors, megabytes = bot.errors, bot.megabytes("VmHWM")
    shutil.rmtree(folder)
    return walkers, errors, megabytes


async def _suggest(walkers, who, commands, letters):
    for name, command in commands.items():
        for option in (each for each in command.get("options", ()) if each.get("autocomplete")):
            for typed in ("", letters):
                for walker in walkers:
                    await walker.suggest(who, name, option["name"], typed)
