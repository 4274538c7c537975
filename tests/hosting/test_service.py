"""The real client and its sockets, against a loopback Discord."""

import asyncio
import os
import signal
import time
from contextlib import asynccontextmanager

import pytest

from bot.client import Arbiter
from bot.config import Settings, StartupError
from bot.hosting import health, message_content, service
from bot.hosting.backoff import Allowance
from bot.hosting.shards import Shard, claiming, running_shards
from cogs.help.pages import HostLinks
from db.backups import DAY
from tests.db.writing import put, started
from tests.hosting.loopback import until


@pytest.fixture(autouse=True)
def quick_beat(monkeypatch):
    monkeypatch.setattr(health, "BEAT_SECONDS", 0.005)


def is_healthy(**settings):
    try:
        return bool(health.check(Settings(**settings)))
    except StartupError:
        return False


@asynccontextmanager
async def serving(stop=signal.SIGTERM, **settings):
    task = asyncio.create_task(service.serve(Settings(**settings)))
    try:
        yield
    except BaseException:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        raise
    if not task.done():
        signal.raise_signal(stop)
    await asyncio.wait_for(task, 10)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_connects_backs_up_and_stops_cleanly(loopback, home, stop):
    async with started(home / "data") as store:
        await put(store, 1, "1")
    loopback.guilds = {1}
    async with serving(stop):
        await until(is_healthy)
        await until(store.backups.newest)
    assert not is_healthy()
    assert not running_shards(home / "data")
    with claiming(home / "data", [Shard(0, 1)]):  # a successor that has yet to connect
        assert not is_healthy()
    assert not list(home.glob("data/guilds/*-wal"))


async def test_commands_are_sent_only_when_they_differ(loopback):
    for syncs in (1, 1, 2):
        async with serving():
            await until(is_healthy)
        assert loopback.syncs == syncs
        if len(loopback.identified) == 2:
            loopback.commands.pop()


async def test_a_process_runs_only_its_own_shards(loopback):
    ours = {"shard_count": 4, "shard_ids": [1, 3]}
    async with serving(**ours):
        await until(lambda: is_healthy(**ours))
        assert not is_healthy(shard_count=4)
    assert loopback.identified == [(1, 4), (3, 4)]
    assert loopback.syncs == 0


async def test_health_follows_the_gateway(loopback):
    async with serving(shard_count=2):
        await until(lambda: is_healthy(shard_count=2))
        loopback.accepting.clear()
        await loopback.end_session(shard=1)
        await until(lambda: not is_healthy(shard_count=2))
        loopback.accepting.set()
        await until(lambda: is_healthy(shard_count=2))


async def test_message_content_is_taken_up_and_dropped_as_it_is_switched(loopback, monkeypatch):
    monkeypatch.setattr(message_content, "LOOK_EVERY", 0.05)
    async with serving():
        for switch in (False, True, False):
            loopback.message_content = switch
            await until(lambda on=switch: loopback.asked_for_content[-1:] == [on] and is_healthy())
    assert loopback.asked_for_content == [False, True, False]


async def test_a_session_refused_for_message_content_is_opened_without_it(loopback):
    loopback.message_content = True
    async with serving():
        await until(is_healthy)
        loopback.message_content = False
        await loopback.end_session()
        await until(lambda: loopback.asked_for_content == [True, True, False] and is_healthy())


@pytest.mark.parametrize("switch", ["on", "off"])
async def test_the_doctor_says_whether_message_content_is_on(loopback, arbiter, switch):
    loopback.message_content = switch == "on"
    _, out, _ = await arbiter("doctor")
    assert f"Message Content is {switch}" in out
    assert "developer portal" in out


async def test_a_stuck_bot_is_unhealthy(loopback, home):
    async with serving():
        await until(is_healthy)
        (file,) = home.glob("data/run/*.connected")
        os.utime(file, (0, time.time() - 60))
        with pytest.raises(StartupError, match="no sign of life"):
            health.check(Settings())


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"sync_status": 400}, "refused the commands"),
        ({"sync_status": 403}, "refused to start"),
        ({"sync_status": 503}, "Could not reach Discord"),
        ({"close_code": 4004}, "rejected DISCORD_TOKEN"),
        ({"close_code": 4010}, "Check ARBITER_SHARD_COUNT"),
        ({"close_code": 4011}, "Raise ARBITER_SHARD_COUNT"),
        ({"close_code": 4012}, "code 4012"),
        ({"close_code": 4014}, "code 4014"),
    ],
)
async def test_a_refusal_from_discord_is_one_line(loopback, fault, message):
    vars(loopback).update(fault)
    with pytest.raises(StartupError, match=message) as caught:
        await service.serve(Settings())
    assert "\n" not in str(caught.value)


async def test_a_rejected_token_is_explained(loopback, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "stale")
    with pytest.raises(StartupError, match="rejected DISCORD_TOKEN"):
        await service.serve(Settings())


async def test_an_unreachable_discord_is_explained(loopback):
    await loopback.stop()
    with pytest.raises(StartupError, match="Could not reach Discord"):
        await service.serve(Settings())


async def test_a_start_after_many_waits_and_can_be_stopped(loopback, caplog):
    loopback.sessions_left = 500
    async with serving():
        await until(lambda: "waiting 180 s" in caplog.text)
    assert not loopback.identified


async def test_a_reconnection_never_takes_the_last_session(loopback, caplog):
    async with serving():
        await until(is_healthy)
        loopback.sessions_left = 1
        await loopback.end_session()
        await until(lambda: "waiting 86400 s" in caplog.text)
    assert len(loopback.identified) == 1


@pytest.mark.parametrize("shards", [1, 2, 16, 150])
@pytest.mark.parametrize("crash_seconds", [0.1, 5, 80])
def test_a_crash_loop_stays_within_the_days_sessions_and_keeps_trying(shards, crash_seconds):
    now, starts = 0, []
    while (now := now + Allowance(1000, 1000 - len(starts), DAY - now, shards).wait) < DAY:
        starts += [now] * shards
        now += crash_seconds
    assert len(starts) < 1000
    assert starts[-1] > DAY * 0.6
    assert starts[0] == 0


async def test_the_hosts_links_reach_the_client(loopback, monkeypatch):
    async def start(client, token):
        given.append(client.host_links)

    given, links = [], {"privacy_url": "https://example.org/p", "report_to": "me@example.org"}
    monkeypatch.setattr(Arbiter, "start", start)
    await service.serve(Settings(**links))
    assert given == [HostLinks(**links)]


async def test_content_that_is_refused_though_switched_on_is_done_without(
    loopback, caplog, monkeypatch
):
    monkeypatch.setattr(message_content, "LOOK_EVERY", 0.01)
    loopback.message_content = loopback.content_refused = True
    async with serving():
        await until(lambda: loopback.identified)
        await asyncio.sleep(0.2)  # many looks at the switch, none of which may reconnect
        assert loopback.asked_for_content == [True, False]
    assert "refused Message Content" in caplog.text
