import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.common.errors import Refusal
from bot.game.bad_apple import xp_claims
from bot.game.characters import creation, resources
from bot.game.core import claims
from bot.game.rolls import checks
from bot.game.rolls.checks import CheckOptions
from db.errors import RepeatedInteractionError
from tests.harness.direct import ANA, BO, GM, GUILD

CHANNEL = 1_400_000_000_000_000_123
REASONS = ("Assaying the ore sample", "Why is the coil humming?", None, "Reading the star chart")


def refusals(outcomes):
    return [outcome for outcome in outcomes if isinstance(outcome, Refusal)]


async def test_two_checks_at_once_with_effort_for_one(direct):
    await direct.play(ANA, creation.create, "Mara", "science 8")
    await direct.play(ANA, resources.adjust, "effort", -42)
    both = (direct.play(ANA, checks.check, CheckOptions(skill="science")) for _ in range(2))
    (refusal,) = refusals(await asyncio.gather(*both, return_exceptions=True))
    assert "the pool holds 3" in str(refusal)
    assert (direct.sheet("Mara")["effort"], direct.dice.rolled) == (3, 2)


async def test_one_interaction_delivered_twice_is_paid_once(direct):
    await direct.play(ANA, creation.create, "Mara", "science 8")
    caller, order = direct.caller(ANA), CheckOptions(skill="science")
    await direct.play(caller, checks.check, order)
    with pytest.raises(RepeatedInteractionError):
        await direct.play(caller, checks.check, order)
    assert (direct.sheet("Mara")["effort"], len(direct.journal())) == (45, 2)


async def test_presses_at_once_settle_a_claim_once(direct):
    await direct.play(ANA, creation.create, "Mara", "science 8")
    claim = await direct.play(ANA, xp_claims.study, "science", "Boron soaks up neutrons")
    presses = (direct.play(GM, claims.settle, claim.number, 3) for _ in range(5))
    assert len(refusals(await asyncio.gather(*presses, return_exceptions=True))) == 4
    assert direct.sheet("Mara")["xp"]["Science"] == 3


def size_of(path):
    """Every page, free ones and those still in the write-ahead log included."""
    with closing(sqlite3.connect(path)) as connection:
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return connection.execute(sql).fetchone()[0]


async def test_a_typical_check_adds_at_most_600_bytes_to_the_file(direct):
    players, count = (ANA + 10**18, BO + 10**18), 600
    for player, name in zip(players, ("Ilse Varga", "Tomas Reed"), strict=True):
        await direct.play(player, creation.create, name, "science 8, engineering 7")
        for stat in ("max effort", "effort"):
            await direct.play(GM, resources.adjust, stat, 5000, name)
    before = size_of(direct.file)
    for n in range(count):
        order = CheckOptions(skill="science", effort=n % 9 + 1, diff="20", reason=REASONS[n % 4])
        caller = direct.caller(players[n % 2], channels=(CHANNEL,))
        report = await direct.play(caller, checks.check, order)
        await direct.store.link(GUILD, 1, [report.number], CHANNEL + (n << 22))
    assert len(str(direct.journal()[-1]["message"])) == 19
    per_check = (size_of(direct.file) - before) / count
    print(f"{per_check:.0f} bytes a check")
    assert 200 < per_check <= 600
