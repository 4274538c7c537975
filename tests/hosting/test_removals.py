import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.client import Arbiter
from bot.game.referee import Referee
from db.backups import DAY
from db.batch import Batch
from tests.db.writing import entry, put, started
from tests.hosting.loopback import TOKEN, until

EVEN, ODD = 2 << 22, 3 << 22  # on shards 0 and 1 of two


class Host:
    def __init__(self, store, loopback):
        self.store, self.loopback, self.now = store, loopback, DAY

    @asynccontextmanager
    async def running(self, **shards):
        async with Arbiter(Referee(self.store, now=lambda: self.now), **shards) as self.bot:
            await self.bot.login(TOKEN)
            self.bot.tick.cancel()  # the test ticks by hand
            session = asyncio.create_task(self.bot.connect())
            await until(lambda: self.bot.is_connected)
            await self.after(days=0)
            yield
        await session

    async def run_briefly(self):
        async with self.running():
            pass

    async def is_removed_from(self, guild):
        self.loopback.guilds.remove(guild)
        await self.hear("GUILD_DELETE", guild)

    async def after(self, days):
        """The guilds that still have a file."""
        self.now += int(days * DAY)
        await self.bot.removals.tick()
        return self.store.guilds()

    async def hear(self, event, guild, **data):
        heard = asyncio.ensure_future(self.bot.wait_for("socket_event_type", timeout=10))
        await self.loopback.send(event, {"id": str(guild), **data})
        await heard
        await asyncio.sleep(0)
        await self.after(days=0)

    async def lose_the_session(self):
        self.loopback.accepting.clear()
        await self.loopback.end_session()
        await until(lambda: len(self.loopback.identified) == 2)

    async def reconnect(self):
        self.loopback.accepting.set()
        await until(lambda: self.bot.is_connected)
        await self.after(days=0)


@pytest.fixture
async def host(home, loopback):
    loopback.guilds = {EVEN, ODD}
    async with started(home) as store:
        for guild in loopback.guilds:
            await put(store, guild, "1", due=5)
        yield Host(store, loopback)


async def test_a_removed_server_goes_after_30_days_and_is_silent_meanwhile(host):
    async with host.running():
        await host.is_removed_from(ODD)
        assert await host.store.agenda.due(host.now) == [EVEN]
        assert await host.after(days=29.9) == [EVEN, ODD]
        assert await host.after(days=0.1) == [EVEN]
    assert not await host.store.agenda.removals()
    assert not list(host.store.folder.rglob(f"{ODD}*"))


async def test_a_removal_while_down_counts_from_the_next_start_across_restarts(host):
    await host.run_briefly()
    host.loopback.guilds.remove(ODD)
    async with host.running():
        assert await host.after(days=20) == [EVEN, ODD]
    async with host.running():
        assert await host.after(days=10) == [EVEN]


async def test_a_removal_between_two_sessions_is_noticed(host):
    async with host.running():
        await host.lose_the_session()
        host.loopback.guilds.remove(ODD)
        await host.reconnect()
        assert await host.after(days=30) == [EVEN]


async def test_coming_back_cancels_the_deletion_and_wakes_the_timers(host):
    async with host.running():
        await host.hear("GUILD_DELETE", ODD)
        await host.after(days=29)
        await host.hear("GUILD_CREATE", ODD)
        assert ODD in await host.store.agenda.due(host.now)
        await host.hear("GUILD_DELETE", ODD)
        assert await host.after(days=29) == [EVEN, ODD]


async def test_coming_back_while_the_bot_is_down_cancels_it_too(host):
    async with host.running():
        await host.hear("GUILD_DELETE", ODD)
    host.now += 40 * DAY
    async with host.running():
        assert await host.after(days=40) == [EVEN, ODD]


async def test_an_outage_is_no_removal(host):
    host.loopback.in_outage = {EVEN}
    async with host.running():
        await host.hear("GUILD_DELETE", ODD, unavailable=True)
        assert await host.after(days=40) == [EVEN, ODD]
        await host.lose_the_session()
        await host.after(days=1)
        assert await host.after(days=40) == [EVEN, ODD]
        await host.reconnect()
        assert await host.after(days=40) == [EVEN, ODD]


async def test_another_shards_server_is_no_removal(host):
    async with host.running(shard_count=2, shard_ids=[0]):
        assert await host.after(days=40) == [EVEN, ODD]


async def test_the_bots_own_tick_does_the_deleting(party):
    await party.gm("/request science diff:20 deadline:1d")
    party.env.backend.remove_guild(party.guild.id)
    await party.pass_time(0)
    requests = len(party.env.http_requests)
    await party.pass_time(2 * DAY)
    assert len(party.env.http_requests) == requests
    assert party.file.exists()
    await party.pass_time(28 * DAY)
    assert not party.file.exists()


@pytest.mark.parametrize("marked_by_version_1", [False, True])
async def test_a_server_that_never_had_the_bot_keeps_its_games_and_timers(
    host, marked_by_version_1
):
    host.loopback.guilds.remove(ODD)
    await host.store.backups.save(ODD, host.store.backups.daily(0))
    if marked_by_version_1:
        await host.store.agenda.note_removal(ODD, host.now - 40 * DAY)
    async with host.running():
        for _ in range(3):
            assert await host.after(days=40) == [EVEN, ODD]
    assert ODD in host.store.backups.newest()
    assert ODD in await host.store.agenda.due(host.now)


async def test_another_applications_token_deletes_nothing_and_starts_no_countdown(host):
    await host.run_briefly()
    host.loopback.application, host.loopback.guilds = "6", set()
    async with host.running():
        for _ in range(2):
            assert await host.after(days=40) == [EVEN, ODD]
        assert await host.store.agenda.due(host.now) == []
    host.loopback.application, host.loopback.guilds = "5", {EVEN}
    async with host.running():
        assert await host.store.agenda.due(host.now) == [EVEN]
        assert await host.after(days=29) == [EVEN, ODD]
        assert await host.after(days=1) == [EVEN]


@pytest.mark.parametrize("status", [200, 403, 503])
async def test_nothing_is_deleted_until_discord_says_that_the_bot_is_gone(host, status):
    async with host.running():
        await host.is_removed_from(ODD)
        host.loopback.guild_status = status
        assert await host.after(days=30) == [EVEN, ODD]
        host.loopback.guild_status = None
        assert await host.after(days=1) == [EVEN]


async def test_a_file_that_shows_play_since_the_removal_is_kept_for_good(host):
    async with host.running():
        await host.is_removed_from(ODD)
    batch = Batch()
    batch.append(2, replace(entry(1), at=host.now + 1), [])
    async with host.store.open(ODD) as file:
        await file.commit(batch)
    async with host.running():
        for _ in range(4):
            assert await host.after(days=40) == [EVEN, ODD]
    assert not await host.store.agenda.removals()


async def test_a_lost_agenda_only_starts_the_30_days_again(host):
    async with host.running():
        await host.is_removed_from(ODD)
        await host.after(days=20)
    await host.store.close()
    (host.store.folder / "agenda.db").unlink()
    await host.store.start()
    async with host.running():
        assert await host.after(days=29) == [EVEN, ODD]
        assert await host.after(days=1) == [EVEN]


async def test_one_command_after_a_removal_keeps_the_games_even_if_the_agenda_is_lost(party):
    party.env.backend.emit("GUILD_DELETE", {"id": str(party.guild.id)})
    await party.pass_time(0)
    assert party.guild.id in await party.store.agenda.removals()
    await party.ana("/help")  # it writes nothing to the file
    await party.store.agenda.clear_removal(party.guild.id)
    party.env.backend.remove_guild(party.guild.id)
    for _ in range(3):
        await party.pass_time(40 * DAY)
    assert party.file.exists()
    assert not await party.store.agenda.removals()
