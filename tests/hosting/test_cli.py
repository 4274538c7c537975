import sqlite3
import time

import pytest

from bot import cli
from bot.config import Settings
from bot.hosting.shards import Shard, claiming
from bot.hosting.upkeep import do_chores
from db.backups import DAY, Backups
from db.folder import guild_path, guilds_in
from tests.db.writing import put, scribble_on, started
from tests.harness import stored
from tests.harness.game import Game

EVEN, ODD = 2 << 22, 3 << 22  # on shards 0 and 1 of two


async def write(folder, body):
    async with started(folder) as store:
        for guild in (EVEN, ODD):
            await put(store, guild, str(body))


def read(folder):
    return [stored.documents(guild_path(folder, guild))["note/1"] for guild in (EVEN, ODD)]


@pytest.fixture
async def data(home):
    await write(home / "data", 1)
    return home / "data"


@pytest.fixture
def backups(data):
    return Backups(data, data / "backups")


@pytest.mark.parametrize(
    ("line", "env", "message"),
    [
        ("run", "", "DISCORD_TOKEN is not set"),
        ("invite", "", "DISCORD_TOKEN is not set"),
        ("run", "ARBITER_SHARD_COUNT=0", "ARBITER_SHARD_COUNT is '0'"),
        ("run", "DISCORD_TOKEN=x\nARBITER_DATA_DIR=.env/data", "Cannot write to the data folder"),
        ("health", "", "no Arbiter is running"),
        ("backup", "", "holds no games"),
        ("restore --all", "", "no copy of any server"),
        ("restore 7", "", "no copy of server 7"),
        ("restore 7 --from yesterday", "", "yesterday is not a backup"),
    ],
)
def test_a_mistake_gets_one_line(capsys, home, loopback, monkeypatch, line, env, message):
    monkeypatch.delenv("DISCORD_TOKEN")
    (home / ".env").write_text(env)
    code = cli.main(line.split())
    out, err = capsys.readouterr()
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert message in err


async def test_the_invite_link_is_the_tokens_applications(arbiter, loopback):
    assert "client_id=5&" in (await arbiter("invite"))[1]


async def test_restoring_one_server_or_all_and_going_back(arbiter, data):
    assert "verified 2 servers" in (await arbiter("backup"))[1]
    await write(data, 2)
    assert (await arbiter(f"restore {ODD}"))[0] == 0
    assert read(data) == [2, 1]
    _, out, _ = await arbiter("restore --all")
    assert read(data) == [1, 1]
    await arbiter(out.partition("To go back: arbiter ")[2])
    assert read(data) == [2, 1]
    assert (await arbiter("backup --list"))[1].count("-replaced") == 3


async def test_a_new_machine_restores_from_any_folder(arbiter, home):
    await write(home / "old", 5)
    assert (await arbiter("restore --all --from old/guilds"))[0] == 0
    assert read(home / "data") == [5, 5]


async def test_a_restore_reads_a_read_only_folder_and_its_logs_and_writes_nothing(arbiter, home):
    async with started(home / "old") as store:
        for guild in (EVEN, ODD):
            await put(store, guild, "5")
        crashed = {path.name: path.read_bytes() for path in home.glob("old/guilds/*.db*")}
    (source := home / "mounted").mkdir()
    for name, content in crashed.items():
        (source / name).write_bytes(content)
        (source / name).chmod(0o400)
    source.chmod(0o500)
    assert (await arbiter("restore --all --from mounted"))[0] == 0
    assert read(home / "data") == [5, 5]
    assert {path.name: path.read_bytes() for path in source.iterdir()} == crashed
    assert not list(home.glob("data/guilds/*.bak*"))


async def test_the_doctor_names_a_sqlite_that_is_too_old(arbiter, loopback, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 9))
    code, out, _ = await arbiter("doctor")
    assert code == 1
    assert "older than 3.34" in out


async def test_a_running_shards_servers_are_not_restored(arbiter, data):
    await arbiter("backup")
    await write(data, 2)
    with claiming(data, [Shard(0, 2)]):
        for target in (EVEN, "--all"):
            assert "running shard 0 of 2" in (await arbiter(f"restore {target}"))[2]
        assert read(data) == [2, 2]
        assert (await arbiter(f"restore {ODD}"))[0] == 0
    assert read(data) == [2, 1]


async def test_a_restored_servers_deadline_fires(arbiter, home):
    async with Game(home / "data") as game:
        await game.ana("/character create name:Mara skills:science 8")
        await game.gm("/request science diff:20 deadline:5m")
        assert (await arbiter("backup"))[0] == 0
        first = await game.pass_time(301)
        assert not await game.store.agenda.due(2**40)
        await game.store.close()
        assert (await arbiter("restore --all"))[0] == 0
        again = await game.watch(game.restart())
        assert {m.id for m in again.messages} - {m.id for m in first.messages}
        assert "Mara" in again.public


async def test_one_damaged_file_fails_the_backup_but_not_the_others(arbiter, data, backups):
    scribble_on(guild_path(data, EVEN))
    code, _, err = await arbiter("backup")
    assert code == 1
    assert f"Could not back up {EVEN}" in err
    assert list(backups.newest()) == [ODD]


async def test_the_doctors_remedies_work(arbiter, data, loopback):
    assert "Run arbiter backup" in (await arbiter("doctor"))[1]
    await arbiter("backup")
    scribble_on(guild_path(data, ODD))
    code, out, _ = await arbiter("doctor")
    assert (code, out.count("PROBLEM")) == (1, 1)
    assert f"Run arbiter restore {ODD}" in out
    await arbiter(f"restore {ODD}")
    code, out, _ = await arbiter("doctor")
    assert code == 0
    assert "Discord accepts the token" in out


async def test_the_doctor_reports_every_problem_at_once(arbiter, data, loopback, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "stale")
    monkeypatch.setenv("ARBITER_BACKUP_DIR", "data/agenda.db/backups")
    stored.rows(guild_path(data, ODD), "PRAGMA user_version = 999")
    _, out, err = await arbiter("doctor")
    assert err == "Found 3 problems.\n"
    assert all(text in out for text in ("newer Arbiter", "ARBITER_BACKUP_DIR", "rejected"))


async def test_each_shard_adds_its_own_servers_to_the_days_backup_once(data, backups):
    today = backups.daily(now := time.time())
    await do_chores(Settings(shard_count=2, shard_ids=[1]), now)
    assert guilds_in(today) == [ODD]
    await write(data, 2)
    await do_chores(Settings(), now)
    assert [stored.documents(today / f"{g}.db")["note/1"] for g in (EVEN, ODD)] == [2, 1]


async def test_daily_backups_are_kept_for_the_stated_days(backups):
    for day in range(5):
        await do_chores(Settings(backup_days=3), day * DAY)
    assert [begun / DAY for begun in backups.all().values()] == [2, 3, 4]


@pytest.mark.logs_errors
@pytest.mark.parametrize("switched_on", [False, True])
async def test_the_last_copy_stays_when_backups_are_off_or_failing(data, backups, switched_on):
    await do_chores(Settings(), 0)
    for guild in (EVEN, ODD):
        scribble_on(guild_path(data, guild))
    guild_path(data, ODD).unlink()
    await do_chores(Settings(daily_backups=switched_on), 14 * DAY - 1)
    assert list(backups.newest()) == [EVEN, ODD]
    await do_chores(Settings(daily_backups=switched_on), 15 * DAY)
    assert list(backups.newest()) == [EVEN]
