"""What players see when the process, the disk or a file fails."""

import asyncio
import resource
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

import pytest

from db.copies import verify
from db.errors import DiskFullError
from db.folder import guild_path
from db.journal import Query
from tests.db.writing import add_one, get, scribble_on, started
from tests.harness import stored
from tests.harness.game import Player

ROOT = Path(__file__).parents[2]


async def test_killing_the_process_loses_nothing_that_was_announced(tmp_path):
    for announcements in (10, 37, 90):  # each run starts on what the last one left
        command = (sys.executable, "-m", "tests.faults.writer", tmp_path)
        writer = await asyncio.create_subprocess_exec(*command, cwd=ROOT, stdout=PIPE)
        heard = [await writer.stdout.readline() for _ in range(announcements)]
        writer.kill()
        heard += (await writer.communicate())[0].splitlines()
        announced = {int(guild): int(total) for guild, total in map(bytes.split, heard)}
        assert announced

    for guild, total in announced.items():
        path = guild_path(tmp_path, guild)
        assert await verify(path)
        assert stored.documents(path)["note/1"] == len(stored.journal(path)) in (total, total + 1)
    async with started(tmp_path) as store:
        indexed, timed = await store.agenda.due(5), []
        for guild in store.guilds():
            await get(store, guild)  # completes a file that the kill caught being made
            if "timer/1" in stored.documents(guild_path(tmp_path, guild)):
                timed.append(guild)
    assert timed
    assert set(timed) <= set(indexed)


@contextmanager
def limited(kind, limit):
    """Lower one of this process's limits, as `ulimit` does."""
    soft, hard = resource.getrlimit(kind)
    resource.setrlimit(kind, (limit, hard))
    try:
        yield
    finally:
        resource.setrlimit(kind, (soft, hard))


async def test_a_low_limit_on_open_files_is_kept_to(tmp_path):
    with limited(resource.RLIMIT_NOFILE, 256):
        async with started(tmp_path) as store:
            assert await asyncio.gather(*(add_one(store, g) for g in range(120))) == [1] * 120


async def test_a_disk_too_full_to_open_a_file_is_called_full(tmp_path):
    async with started(tmp_path) as store:
        await add_one(store, 1)
    async with started(tmp_path) as store:
        with limited(resource.RLIMIT_FSIZE, 1000), pytest.raises(DiskFullError):
            await get(store, 1)
        assert await get(store, 1) == "1"


async def test_search_finds_the_newest_entries_when_nothing_can_be_written(tmp_path):
    async with started(tmp_path) as store:
        await add_one(store, 1)
        async with store.open(1) as file:
            with limited(resource.RLIMIT_FSIZE, 0):
                found = await file.journal(1).find(Query(limit=9, words="now"))
    assert [entry.text for entry in found] == ["now 1"]


@pytest.fixture
def neighbour(party):
    """A player in another server."""
    guild = party.env.create_guild("Next door")
    member = guild.add_member(party.env.create_user("dee"))
    return Player(party, member, guild.create_text_channel("game"))


@pytest.mark.logs_errors
async def test_a_full_disk_changes_nothing_and_play_resumes_with_room(party, neighbour):
    async with party.store.open(party.guild.id) as file:
        # SQLite reports a file that may not grow as it does a full disk, until it is reopened.
        await file._connection.executescript("VACUUM; PRAGMA max_page_count = 1")
    for _ in range(50):
        before = stored.everything(party.file)
        seen = await party.ana(f"/roll 2d6 {'padding ' * 10}")
        if not seen.public:
            break
    assert "is full, so nothing was changed" in seen.private
    assert stored.everything(party.file) == before
    assert (await neighbour("/roll 2d6")).public
    assert (await party.ana("/roll 2d6")).number == len(before[1]) + 1


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (scribble_on, "file is damaged"),
        (lambda path: path.write_bytes(b"not a database" * 99), "file is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "file is damaged"),
        (lambda path: stored.rows(path, "PRAGMA user_version = 999"), "saved by a newer Arbiter"),
    ],
)
async def test_a_bad_file_stops_only_its_own_server(party, neighbour, caplog, harm, message):
    await party.restart()
    whole = party.file.read_bytes()
    harm(party.file)
    harmed = party.file.read_bytes()

    seen = await party.ana("/check science")
    assert message in seen.private
    assert not seen.public
    assert str(party.guild.id) in caplog.text
    assert party.file.read_bytes() == harmed
    assert (await neighbour("/roll 2d6")).public

    party.file.write_bytes(whole)
    assert "Effort 45/50" in (await party.ana("/check science")).public
