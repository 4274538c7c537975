import pytest

from db.errors import StorageError
from db.guild_file import GuildFile
from tests.db.writing import put, scribble_on, started


def overwrite(path):
    path.write_bytes(b"not a database" * 100)


def delete(path):
    path.unlink()


async def test_the_earliest_time_wins_until_a_look_finds_the_real_one(store):
    await put(store, 1, "1", due=100)
    await put(store, 1, "1", due=200)
    assert (await store.agenda.due(99), await store.agenda.due(100)) == ([], [1])
    await store.reschedule(1)
    assert (await store.agenda.due(199), await store.agenda.due(200)) == ([], [1])


async def test_a_timer_is_indexed_before_its_guild_is_written(store, monkeypatch):
    async def crash(file, batch):
        raise OSError

    monkeypatch.setattr(GuildFile, "commit", crash)
    with pytest.raises(StorageError):
        await put(store, 1, "1", due=100)
    assert await store.agenda.due(100) == [1]


@pytest.mark.parametrize("harm", [delete, overwrite, scribble_on])
async def test_a_lost_index_is_rebuilt_at_the_start(tmp_path, harm):
    async with started(tmp_path) as store:
        await put(store, 1, "1", due=100)
        await put(store, 2, "1")
    harm(tmp_path / "agenda.db")
    async with started(tmp_path) as store:
        for guild in await store.agenda.due(0):
            await store.reschedule(guild)
        assert (await store.agenda.due(99), await store.agenda.due(100)) == ([], [1])


@pytest.mark.parametrize("harm", [delete, overwrite])
async def test_an_index_lost_under_two_running_processes_is_rebuilt(tmp_path, harm):
    async with started(tmp_path) as first, started(tmp_path) as second:
        await put(first, 1, "1", due=100)
        harm(tmp_path / "agenda.db")
        await put(first, 2, "1", due=100)
        await put(second, 3, "1", due=100)
        assert sorted(await first.agenda.due(100)) == [1, 2, 3]


async def test_a_commit_to_the_index_is_synced_past_a_power_cut(store):
    extra = 3
    assert list(await store.agenda._run("PRAGMA synchronous")) == [(extra,)]
