import asyncio
import os

import pytest

from db import backups as backups_module
from db.backups import DAY, REPLACED
from db.copies import verify
from db.errors import DamagedFileError, DiskFullError, NewerFileError
from db.folder import guild_path
from db.search import GROUP
from tests.db.writing import add_one, get, put, scribble_on
from tests.harness import stored

NOON = 20_000 * DAY + DAY // 2


async def saved(store, body, at=NOON, due=None):
    await put(store, 1, body, due)
    directory = store.backups.unused(at)
    await store.backups.save(1, directory)
    return directory / "1.db"


async def test_a_copy_taken_during_play_is_whole_and_has_every_earlier_commit(store):
    for _ in range(5):
        await add_one(store, 1)
    today = store.backups.daily(NOON)
    await asyncio.gather(store.backups.save(1, today), *(add_one(store, 1) for _ in range(30)))
    assert [path.name for path in today.iterdir()] == ["1.db"]
    assert stored.documents(today / "1.db")["note/1"] == len(stored.journal(today / "1.db")) >= 5


async def test_a_file_whose_index_disagrees_with_its_table_leaves_no_backup(store):
    await add_one(store, 1)
    await store.close()
    path = guild_path(store.folder, 1)
    path.write_bytes(path.read_bytes().replace(b"note/1", b"note/2", 1))
    with pytest.raises(DamagedFileError):
        await store.backups.save(1, store.backups.daily(NOON))
    assert not list(store.backups.daily(NOON).iterdir())


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE search_data SET block = zeroblob(length(block)) WHERE id > 10",
        "INSERT INTO search (search) VALUES ('delete-all')",
    ],
)
async def test_a_damaged_search_index_is_found_and_leaves_no_backup(store, harm):
    for _ in range(GROUP + 1):
        await add_one(store, 1)
    path = guild_path(store.folder, 1)
    assert await verify(path)
    async with store.open(1) as file:
        await file._connection.executescript(harm)
    with pytest.raises(DamagedFileError):
        await verify(path)
    with pytest.raises(DamagedFileError):
        await store.backups.save(1, store.backups.daily(NOON))
    assert not store.backups.newest()


async def test_a_file_is_verified_while_the_bot_is_writing_to_it(store):
    await add_one(store, 1)
    async with store.open(1) as file:
        await file._connection.executescript("BEGIN IMMEDIATE")
        assert await verify(file.path)


async def test_a_restore_can_be_taken_back(store):
    copy, aside = await saved(store, "1"), store.backups.unused(NOON, REPLACED)
    await put(store, 1, "2")
    await store.restore(1, copy, aside)
    assert await get(store, 1) == "1"
    assert stored.rows(guild_path(store.folder, 1), "PRAGMA journal_mode") == [
        {"journal_mode": "wal"}
    ]
    await store.restore(1, aside / "1.db", store.backups.unused(NOON, REPLACED))
    assert await get(store, 1) == "2"


async def test_a_log_left_by_a_crash_goes_aside_with_its_file(store):
    copy, aside = await saved(store, "1"), store.backups.unused(NOON, REPLACED)
    await put(store, 1, "2")
    crashed = {path: path.read_bytes() for path in store.folder.glob("guilds/*")}
    await store.close()
    for path, content in crashed.items():
        path.write_bytes(content)
    await store.backups.restore(1, copy, aside)
    assert stored.documents(guild_path(store.folder, 1)) == {"note/1": 1}
    assert stored.documents(aside / "1.db") == {"note/1": 2}


@pytest.mark.parametrize(
    ("harm", "error"),
    [
        (scribble_on, DamagedFileError),
        (lambda path: path.write_bytes(b""), DamagedFileError),
        (lambda path: stored.rows(path, "PRAGMA user_version = 999"), NewerFileError),
    ],
)
async def test_a_bad_copy_replaces_nothing(store, harm, error):
    harm(copy := await saved(store, "1"))
    await put(store, 1, "2")
    with pytest.raises(error):
        await store.restore(1, copy, store.backups.unused(NOON, REPLACED))
    assert await get(store, 1) == "2"
    assert not list(store.folder.rglob("*.bak"))


async def test_nothing_is_replaced_unless_it_could_be_set_aside(store, monkeypatch):
    def no_room(source, target):
        raise OSError(28, "No space left on device")

    copy = await saved(store, "1")
    await put(store, 1, "2")
    monkeypatch.setattr(backups_module.shutil, "copyfile", no_room)
    with pytest.raises(DiskFullError):
        await store.restore(1, copy, store.backups.unused(NOON, REPLACED))
    assert await get(store, 1) == "2"


async def test_the_newest_copy_is_never_one_that_a_restore_replaced(store):
    old, new = await saved(store, "1", NOON - DAY), await saved(store, "2")
    await store.restore(1, old, store.backups.unused(NOON + 60, REPLACED))
    assert store.backups.newest() == {1: new}


async def test_every_kind_of_copy_expires_and_nothing_else_does(store):
    backups, cutoff = store.backups, NOON + DAY
    await add_one(store, 1)
    await backups.save(1, backups.daily(NOON))
    await store.restore(1, await saved(store, "1"), backups.unused(NOON, REPLACED))
    recent = await saved(store, "2", cutoff + 1)
    for name, made in (("1.v1.bak", NOON), ("1.v2.bak", cutoff + 1), ("1.db", NOON)):
        (path := store.folder / "guilds" / name).touch()
        os.utime(path, (made, made))
    strangers = {
        backups.folder / name for name in ("2020-01-01", "arbiter-2020-13-01", "arbiter-x")
    }
    for stranger in strangers:
        stranger.mkdir()

    backups.expire(cutoff)
    assert set(backups.folder.iterdir()) == {recent.parent, *strangers}
    assert [path.name for path in store.folder.glob("guilds/*.bak")] == ["1.v2.bak"]
    assert await get(store, 1) == "2"


@pytest.mark.parametrize("damage", [b"", b"not a database" * 500])
async def test_a_servers_last_good_copy_outlives_its_age(store, damage):
    backups, today = store.backups, store.backups.daily(NOON + 15 * DAY)
    older, last = await saved(store, "1", NOON - DAY), await saved(store, "2")
    await add_one(store, 2)
    await backups.save(2, last.parent)
    await store.close()
    (store.folder / "guilds" / "1.db").write_bytes(damage)
    await backups.save(2, today)
    with pytest.raises(DamagedFileError):
        await backups.save(1, today)
    backups.expire(NOON + DAY)
    assert (older.parent.exists(), list(last.parent.iterdir())) == (False, [last])

    (store.folder / "guilds" / "1.db").unlink()
    backups.expire(NOON + DAY)
    assert list(backups.all()) == [today]
