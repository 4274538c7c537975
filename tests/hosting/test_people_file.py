import time

import pytest

from bot.config import Settings
from bot.game.core import preferences
from bot.hosting.shards import Shard, claiming
from bot.hosting.upkeep import do_chores
from db.backups import DAY
from db.store import Store
from tests.hosting.test_cli import ODD, write


@pytest.fixture
async def store(home):
    await write(home / "data", 1)
    await preferences.change(store := Store(home / "data"), 7, dm_channel=1)
    return store


async def channel(store):
    return (await preferences.stored(store, 7)).dm_channel


async def test_settings_are_restored_with_all_servers_or_alone_but_not_with_one(arbiter, store):
    assert "verified people's settings" in (await arbiter("backup"))[1]
    await preferences.change(store, 7, dm_channel=2)
    await arbiter(f"restore {ODD}")
    assert await channel(store) == 2
    _, out, _ = await arbiter("restore --people")
    assert await channel(store) == 1
    await arbiter(out.partition("To go back: arbiter ")[2])
    assert await channel(store) == 2
    await arbiter("restore --all")
    assert await channel(store) == 1


async def test_settings_are_not_restored_under_a_running_shard(arbiter, store):
    await arbiter("backup")
    await preferences.change(store, 7, dm_channel=2)
    with claiming(store.folder, [Shard(1, 4)]):  # which runs neither server
        assert "Stop it" in (await arbiter("restore --people"))[2]
        assert "Left people's settings" in (await arbiter("restore --all"))[1]
    assert await channel(store) == 2


async def test_the_doctor_finds_damage_and_its_remedy_works(arbiter, loopback, store):
    await arbiter("backup")
    assert "People's settings passed" in (await arbiter("doctor"))[1]
    store.people.path.write_bytes(b"rubbish" * 1000)
    code, _, err = await arbiter("backup")
    assert (code, "lacks people's settings" in err) == (1, True)
    code, out, _ = await arbiter("doctor")
    assert (code, "Run arbiter restore --people" in out) == (1, True)
    await arbiter("restore --people")
    assert await channel(store) == 1


async def test_daily_copies_of_settings_expire_but_never_the_last(store):
    now = time.time()
    await do_chores(Settings(), now)
    first = store.backups.newest_people()
    await do_chores(Settings(daily_backups=False), now + 20 * DAY)
    assert first.exists()
    await do_chores(Settings(), now + 21 * DAY)
    assert not first.exists()
    assert store.backups.newest_people().exists()
