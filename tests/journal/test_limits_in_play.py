"""Undo keeps to a campaign's limits, and a table that is at them lets other servers have a turn."""

import asyncio

import pytest

from bot.common.errors import Refusal
from bot.game.bad_apple import xp_claims
from bot.game.characters import creation
from bot.game.core import claims, unit_of_work
from bot.game.core.documents.claims import Claim
from bot.game.journal import history
from bot.game.journal.undo import undo
from bot.game.requests import opposed_checks, requests
from bot.game.rolls import free_dice, saved_rolls
from bot.game.story import notes
from cogs.waits.cards import waiting_card
from tests.harness import stored
from tests.harness.crew import Crew
from tests.harness.direct import ANA, BO, CY, GM

MADE = object()  # stands for the number of the entry that made the first one


def shove(against):
    return opposed_checks.Opposing(skill="fighting", effort=1, against=against)


ASK = GM, requests.ask, requests.Asking(skill="science", diff="20", who="Mara")
# The limit and its value here. Then one is made and goes, and another takes its place.
FULL_AGAIN = {
    "notes": [
        ("bot.game.story.documents.Note.limit", (1, "notes")),
        (GM, notes.add, "Map", "North"),
        (GM, notes.delete, "Map"),
        (GM, notes.add, "Clue", "South"),
    ],
    "macros": [
        ("bot.game.rolls.documents.MAX_MACROS", 1),
        (ANA, free_dice.save_macro, "stab", "2d6"),
        (ANA, saved_rolls.delete_macro, "stab"),
        (ANA, free_dice.save_macro, "slash", "2d6"),
    ],
    "open requests": [
        ("bot.game.requests.documents.MAX_REQUESTS", 1),
        ASK,
        (GM, requests.cancel, MADE),
        ASK,
    ],
    "open opposed checks": [
        ("bot.game.requests.documents.MAX_OPPOSED", 1),
        (ANA, opposed_checks.challenge, shove("Jun")),
        (ANA, opposed_checks.withdraw, MADE),
        (CY, opposed_checks.challenge, shove("Jun")),
    ],
    "characters": [
        ("bot.game.core.documents.characters.MAX_CHARACTERS", 4),
        (GM, creation.create, "Hob", "", "", True),
        (GM, undo, MADE, MADE),
        (GM, creation.create, "Zed", "", "", True),
    ],
}


@pytest.mark.parametrize("noun", FULL_AGAIN)
async def test_undo_brings_nothing_back_past_a_limit(direct, monkeypatch, noun):
    await Crew.seated(direct)
    limit, *script = FULL_AGAIN[noun]
    monkeypatch.setattr(*limit)
    numbers = []
    for who, use_case, *args in script:
        given = [numbers[0] if each is MADE else each for each in args]
        numbers.append((await direct.play(who, use_case, *given)).number)
    _, removal, replacement = numbers

    before = stored.everything(direct.file)
    with pytest.raises(Refusal, match=f"the limit is \\d {noun}"):
        await direct.play(GM, undo, removal)
    assert stored.everything(direct.file) == before

    await direct.play(GM, undo, replacement, replacement)
    assert await direct.play(GM, undo, removal)


async def test_other_work_gets_turns_while_many_claims_are_read(direct, monkeypatch):
    await Crew.seated(direct)
    for number in range(5):
        await direct.play(ANA, xp_claims.study, "science", f"Insight {number}")
    monkeypatch.setattr(unit_of_work, "_TEXT_AT_A_TIME", 100)

    async def read(table):
        table._contents.parsed.clear()  # as when the file has just been opened
        turns = []
        asyncio.get_running_loop().call_soon(turns.append, "taken")
        return len(await table.all_in_turns(Claim)), list(turns)

    assert await direct.play(GM, read) == (5, ["taken"])


async def test_waiting_lists_each_open_claim_in_order_across_reads(direct, monkeypatch):
    await Crew.seated(direct)
    made = [
        (await direct.play(who, xp_claims.study, "science", f"Insight {number}")).number
        for number, who in enumerate([ANA, BO, ANA, ANA, BO, ANA, ANA])
    ]
    await direct.play(GM, claims.settle, made[3], 1)
    monkeypatch.setattr(history, "_AT_A_TIME", 3)
    blocks = (await direct.play(ANA, waiting_card)).body.split("\n\n")
    assert [block.split()[0] for block in blocks] == [f"**#{made[n]}**" for n in (0, 2, 5, 6)]
