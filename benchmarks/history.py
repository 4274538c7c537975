"""Guild files with a long past, made by repeating a stretch of real play."""

from dataclasses import replace
from itertools import count

from benchmarks.loopback import PLAYER
from bot.game.bad_apple import experience
from bot.game.characters import creation, resources
from bot.game.core.entry_facts import Facts
from bot.game.rolls import checks
from db.batch import Batch
from db.journal import Query
from tests.harness.direct import Direct

REASONS = ("What ate the coil?", "Across the hold", "Reading the manifest", "The goblin's riddle")
STRETCH = 100
BATCH = 20_000


async def write_history(folder, guild, entries):
    async with Direct(folder) as direct:
        await _play(direct, guild)
        async with direct.store.open(guild) as file:
            played = await file.journal(1).find(Query(limit=STRETCH))
            tags = [Facts.of(entry).tags(entry.changes) for entry in played]
            numbers, ids = range(played[0].number + 1, entries + 1), count(1 << 60)
            for start in range(0, len(numbers), BATCH):
                batch = Batch()
                for number in numbers[start : start + BATCH]:
                    fresh = {"number": number, "interaction": next(ids), "message": next(ids)}
                    batch.append(
                        1, replace(played[number % STRETCH], **fresh), tags[number % STRETCH]
                    )
                await file.commit(batch)


async def _play(direct, guild):
    async def play(use_case, *args):
        caller = direct.caller(PLAYER, guild=guild, channels=(guild + 1,), manage_server=True)
        await direct.play(caller, use_case, *args)

    await play(creation.create, "Mara", "science 8")
    await play(resources.adjust, "Max Effort", 9000)
    await play(resources.adjust, "Effort", 9000)
    for turn in range(STRETCH):
        reason = REASONS[turn % len(REASONS)]
        if turn % 10:
            await play(checks.check, checks.CheckOptions(skill="science", diff="20", reason=reason))
        else:
            await play(experience.award, "Mara", "science", 2, "trial", reason)
