import asyncio
import threading
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db import changes, connection
from db.batch import Batch, Stored
from db.copies import verify
from db.errors import RepeatedInteractionError, StorageError
from db.folder import guild_path
from db.guild_file import GuildFile
from db.journal import Query, Sight
from db.search import GROUP, UNINDEXED, catch_up
from db.store import CROWD, MAX_IN_FLIGHT
from tests.db.writing import add_one, entry, get, put, started
from tests.harness import stored


async def test_a_hundred_additions_at_once_all_count(store):
    totals = await asyncio.gather(*(add_one(store, 1) for _ in range(100)))
    assert sorted(totals) == list(range(1, 101))


async def test_a_reader_waits_for_the_writer_and_other_guilds_do_not(store):
    async with store.open(1) as file:
        reader = asyncio.create_task(get(store, 1))
        assert await add_one(store, 2) == 1
        assert not reader.done()
        await file.commit(Batch({(1, "note/1"): Stored("whole")}))
    assert await reader == "whole"


@pytest.mark.parametrize("each", [1, 2])
async def test_a_crowd_of_cold_guilds_keeps_few_files_open(tmp_path, monkeypatch, each):
    open_now, counts = set(), []
    really_open, really_close = GuildFile.open, GuildFile.close

    async def opening(*arguments):
        assert arguments[0] not in {file.path for file in open_now}
        open_now.add(file := await really_open(*arguments))
        counts.append(len(open_now))
        return file

    async def closing(file):
        await really_close(file)
        open_now.remove(file)

    monkeypatch.setattr(GuildFile, "open", opening)
    monkeypatch.setattr(GuildFile, "close", closing)
    async with started(tmp_path, max_open=4) as store:
        for expected in (each, 2 * each):
            totals = await asyncio.gather(*(add_one(store, g) for g in [*range(100)] * each))
            assert totals[-100:] == [expected] * 100
    assert max(counts) <= 4 + MAX_IN_FLIGHT
    assert not open_now


async def test_the_least_recently_used_file_is_the_one_closed(tmp_path):
    async with started(tmp_path, max_open=2) as store:
        for guild in (1, 2, 1, 3):
            await add_one(store, guild)
        assert {log.name for log in tmp_path.glob("guilds/*-wal")} == {"1.db-wal", "3.db-wal"}


async def test_a_file_in_use_is_never_closed_to_make_room(tmp_path):
    async with started(tmp_path, max_open=1) as store, store.open(1) as file:
        for guild in (2, 3, 4):
            await add_one(store, guild)
        assert await file.dues() == {}


@pytest.mark.parametrize("cancelled_at", ["BEGIN", "REPLACE", "INSERT INTO tags", "COMMIT"])
async def test_a_cancelled_write_leaves_no_half_and_no_stale_cache(store, cancelled_at):
    await add_one(store, 1)
    loop, cancelled = asyncio.get_running_loop(), threading.Event()

    def cancel():
        writing.cancel()
        cancelled.set()

    def trace(sql):  # on the connection's thread, so the statement waits for the cancellation
        if sql.startswith(cancelled_at) and not cancelled.is_set():
            loop.call_soon_threadsafe(cancel)
            cancelled.wait(5)

    async with store.open(1) as file:
        await file._connection.set_trace_callback(trace)
    writing = asyncio.create_task(add_one(store, 1))
    with pytest.raises(asyncio.CancelledError):
        await writing

    total = await add_one(store, 1)
    assert total == 3
    assert len(stored.journal(guild_path(store.folder, 1))) == total


async def test_closing_waits_for_work_in_hand_and_then_refuses_more(store):
    async with store.open(1) as file:
        closing = asyncio.create_task(store.close())
        await file.commit(Batch({(1, "note/1"): Stored("7")}))
        assert not closing.done()
    await closing
    assert stored.documents(guild_path(store.folder, 1)) == {"note/1": 7}
    with pytest.raises(StorageError, match="closed"):
        await get(store, 1)


@pytest.mark.parametrize("then", ["read", "close", "wait"])
async def test_a_link_postponed_in_a_crowd_is_written(store, monkeypatch, then):
    monkeypatch.setattr(connection, "POSTPONE_SECONDS", 0 if then == "wait" else 60)
    await add_one(store, 1)
    path = guild_path(store.folder, 1)
    async with AsyncExitStack() as crowd:
        for guild in range(2, 2 + CROWD):
            await crowd.enter_async_context(store.open(guild))
        await store.link(1, 1, [1], 77)
        assert stored.journal(path)[0]["message"] is None
    if then == "read":
        async with store.open(1) as file:
            assert (await file.journal(1).get(1)).message == 77
    elif then == "close":
        await store.close()
    for _ in range(500 if then == "wait" else 0):
        if not stored.journal(path)[0]["message"]:
            await asyncio.sleep(0.01)
    assert stored.journal(path)[0]["message"] == 77


async def test_an_interaction_is_journalled_once(store):
    async def write(number):
        batch = Batch({(1, "note/1"): Stored(str(number))})
        batch.append(1, entry(number, interaction=99), [])
        async with store.open(1) as file:
            await file.commit(batch)

    await write(1)
    with pytest.raises(RepeatedInteractionError):
        await write(2)
    assert await get(store, 1) == "1"


@pytest.mark.parametrize("entries", [1, GROUP - 1, GROUP, GROUP + 1])
async def test_search_follows_entries_whether_or_not_their_group_is_indexed(store, entries):
    for _ in range(entries):
        await add_one(store, 1)
    path = guild_path(store.folder, 1)
    assert len(stored.rows(path, "SELECT * FROM tags WHERE tag = ?", UNINDEXED)) == entries % GROUP

    batch = Batch()
    batch.amend(1, entry(entries, "rewritten"))
    batch.append(1, entry(entries + 1, "now and last"), [])
    async with store.open(1) as file:
        await file.commit(batch)
        assert len(await file.journal(1).find(Query(limit=99, words="now"))) == entries
    await add_one(store, 1)
    async with store.open(1) as file:
        await file.wipe_deleted()
        assert len(await file.journal(1).find(Query(limit=99, words="now"))) == entries + 1
        assert (await file.journal(1).first(Query(limit=1, words="rewritten"))).number == entries
    assert await verify(path)


@pytest.mark.parametrize(
    ("conditions", "found"),
    [
        ({"words": "ZOE run"}, [3, 2, 1]),
        ({"words": "run", "oldest_first": True, "limit": 2}, [1, 2]),
        ({"words": "run", "tag": "odd", "before": 3}, [1]),
        ({"words": "hush"}, [3, 2]),
        ({"words": "hush", "sight": Sight([1], user=7, all_secrets=False)}, [3]),
        ({"words": "run", "sight": Sight([1], user=8, all_secrets=False)}, [3, 2, 1]),
    ],
)
@pytest.mark.parametrize("indexed", [0, 2, 3])
async def test_a_search_is_the_same_however_much_is_indexed(store, indexed, conditions, found):
    public = entry(1, "Zoë runs")
    secret = replace(public, number=2, secret="Zoë is running, hush")
    async with store.open(1) as file:
        for each in (public, secret, replace(secret, number=3, confidant=7)):
            batch = Batch()
            for campaign in (1, 2):
                batch.append(campaign, each, ["odd"] if each.number % 2 else [])
            await file.commit(batch)
            if each.number == indexed:
                await file._connection.run(catch_up)
        entries = await file.journal(1).find(Query(**{"limit": 9, **conditions}))
    assert [each.number for each in entries] == found


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("goblin's", [1]),
        ('"goblin', [3, 1]),
        ("goblin NOT cave", [3]),
        ("goblin OR dragon", []),
        ("gob*", []),
        ("text:cave", []),
        ("(cave) -goblin ^the", [3, 1]),
        ("cave\0", [3, 1]),
        ("'; DROP TABLE journal; --", []),
    ],
)
async def test_searched_words_are_never_syntax(store, words, found):
    batch = Batch()
    for number, text in enumerate(["the goblin's cave", "a dragon", "not the goblin cave"], 1):
        batch.append(1, entry(number, text), [])
    async with store.open(1) as file:
        await file.commit(batch)
        entries = await file.journal(1).find(Query(limit=9, words=words))
    assert [each.number for each in entries] == found


async def test_deleting_a_guild_leaves_no_copy_and_spares_the_others(store):
    for guild in (1, 11):
        await put(store, guild, "1", due=5)
        await store.backups.save(guild, store.backups.daily(0))
        guild_path(store.folder, guild).with_suffix(".v1.bak").touch()
    await store.delete(1)
    assert not list(store.folder.rglob("1.*"))
    assert len([*store.folder.rglob("11.db"), *store.folder.rglob("11.v1.bak")]) == 3
    assert await store.agenda.due(5) == [11]


keys = st.sampled_from("abc")
values = st.recursive(st.none() | st.integers(0, 2), lambda inner: st.dictionaries(keys, inner))
documents = st.none() | st.dictionaries(keys, values)


@given(documents, documents)
def test_the_changed_paths_are_enough_to_go_back(before, after):
    assert changes.revert(after, changes.old_values(before, after)) == before


def test_only_the_changed_paths_are_kept():
    before, after = ({"name": "Mara", "pools": {"health": 9, "effort": n}} for n in (50, 43))
    assert changes.old_values(before, after) == [[["pools", "effort"], 50]]
