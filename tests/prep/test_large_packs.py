"""A large pack is saved in short stretches, between which other servers get their turn."""

import asyncio
from collections import Counter

from bot.game.campaigns import campaigns
from bot.game.core import unit_of_work
from bot.game.journal import undo
from bot.game.prep import packs
from bot.game.prep.documents import Clock
from tests.harness.direct import GM, Direct
from tests.prep.samples import unpacked

_TABLES = 40


def _pack(word):
    rows = "\n".join(f"{word} " * 100 for _ in range(50))
    return unpacked(
        "\n".join(f'[[tables]]\nname = "T{n}"\nrows = """{rows}"""' for n in range(_TABLES))
    )


async def test_replacing_many_tables_and_its_undo_go_a_few_at_a_time(tmp_path, monkeypatch):
    turn, done = 0, Counter()

    async def count_turns():
        nonlocal turn
        while True:
            turn += 1
            await asyncio.sleep(0)

    def counting(owner, name):
        real = getattr(owner, name)

        def counted(*args):
            done[turn] += 1
            return real(*args)

        monkeypatch.setattr(owner, name, counted)

    async with Direct(tmp_path) as direct:
        await direct.serve(GM, campaigns.create, "Big")
        await direct.play(GM, packs.load, _pack("dust"))
        counting(unit_of_work, "_old_values")
        counting(unit_of_work, "type_of")
        counting(undo, "revert")
        others = asyncio.create_task(count_turns())
        await direct.play(GM, packs.load, _pack("rain"), True, True)
        await direct.play(GM, undo.undo)
        others.cancel()
    assert done.total() >= 4 * _TABLES
    assert max(done.values()) <= _TABLES / 4


async def test_what_changes_after_the_comparison_is_still_undone(tmp_path):
    async def change_twice(table):
        table.save(Clock(name="Fuel", size=4))
        table.record("prep", "Made")
        table.save(Clock(name="Fuel", size=4, filled=1))
        await table.compare_in_turns()
        table.save(Clock(name="Fuel", size=6, filled=1))
        table.record("prep", "Changed")
        return table.recorded[-1].changes

    async with Direct(tmp_path) as direct:
        await direct.serve(GM, campaigns.create, "Big")
        changes = await direct.play(GM, change_twice)
    assert changes["clock/fuel"] == [[["size"], 4], [["filled"], 0]]
