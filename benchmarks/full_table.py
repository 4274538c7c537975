"""A guild file whose campaign is at every limit that the manual states."""

import time

from benchmarks.loopback import PLAYER
from bot.game.bad_apple import experience
from bot.game.characters import creation, resources
from bot.game.core.documents import characters, claims
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.requests import documents, opposed_checks, requests
from bot.game.rolls import checks
from tests.harness.direct import Direct

AWARDS = 5000  # each with a check

INSIGHT = "The coil hums before it fails. " * 6


async def write_table(folder, guild, full):
    """Mara is the caller's, who is also GM. Unless the table is `full`, she is alone at it."""
    async with Direct(folder) as direct:
        direct.now = int(time.time())

        async def play(use_case, *args, user=PLAYER):
            caller = direct.caller(user, guild=guild, channels=(guild + 1,), manage_server=True)
            await direct.play(caller, use_case, *args)

        await play(creation.create, "Mara", "science 8")
        await play(resources.adjust, "Max Effort", 9000)
        await play(resources.adjust, "Effort", 9000)
        if not full:
            return
        await play(_earn_and_roll)
        names = [f"Traveller {number}" for number in range(1, characters.MAX_CHARACTERS)]
        for number, name in enumerate(names, 1):
            await play(creation.create, name, "science 3", user=PLAYER + number)
        for number in range(documents.MAX_REQUESTS):
            asked = ", ".join(names[number:][: documents.MAX_ASKED])
            asking = requests.Asking(skill="science", diff="20", who=asked, deadline="90 days")
            await play(requests.ask, asking)
        for number in range(1, documents.MAX_OPPOSED + 1):
            order = opposed_checks.Opposing(skill="science", effort=1, against=names[-number])
            await play(opposed_checks.challenge, order, user=PLAYER + number)
        await play(_claim)


async def _earn_and_roll(table):
    order = checks.CheckOptions(skill="science", effort=1, diff="20", reason="What ate the coil?")
    for _ in range(AWARDS):
        await experience.award(table, "Mara", "science", 1, "study", "Reading the manifest")
        await checks.check(table, order)


async def _claim(table):
    """Written directly, since /study looks through all the open claims for each new one."""
    for character in table.all(Character):
        for _ in range(claims.MAX_CLAIMS):
            claim = {"kind": "study", "skill": "Science", "text": INSIGHT, "since": table.now}
            table.save(Claim(number=table.next_number, character=character.id, **claim))
            table.record("claim", f"{character.name}: “{INSIGHT}”", about=[character])
