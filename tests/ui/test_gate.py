import asyncio
import re

import pytest

from bot.game.core.server import Server
from bot.game.referee import Referee
from bot.ui.incoming import gate
from bot.ui.incoming.rate_limit import RateLimiter


def break_the_game(monkeypatch):
    def finish(server):
        raise KeyError("the innards")

    monkeypatch.setattr(Server, "finish", finish)


def assert_apology(text, caplog):
    (reference,) = re.findall(r"Reference: `(\w+)`", text)
    (record,) = (record for record in caplog.records if reference in record.getMessage())
    assert record.exc_info[0] is KeyError
    assert text.startswith("Sorry")
    assert "innards" not in text


@pytest.mark.logs_errors
async def test_an_error_in_a_command_gets_an_apology(party, monkeypatch, caplog):
    break_the_game(monkeypatch)
    assert_apology(await party.cy.refused("/character create name:Zed skills:science 8"), caplog)


@pytest.mark.logs_errors
async def test_an_error_in_a_button_gets_an_apology(party, monkeypatch, caplog):
    await party.gm("/request science diff:20")
    break_the_game(monkeypatch)
    assert_apology(await party.gm.refused(party.gm.press("Cancel")), caplog)


@pytest.mark.logs_errors
async def test_an_error_in_a_form_gets_an_apology(party, monkeypatch, caplog):
    await party.cy("/sheet")
    asked = await party.cy.press("Build")
    break_the_game(monkeypatch)
    assert_apology(await party.cy.refused(party.cy.submit(asked, name="Zed")), caplog)


async def test_a_member_past_the_limit_is_refused_and_nobody_else(party, monkeypatch):
    limiter = RateLimiter()
    for _ in range(399):
        limiter.allows(party.guild.id, party.ana.id, 0)
    monkeypatch.setattr(party.bot.gate, "_limiter", limiter)
    monkeypatch.setattr(gate, "monotonic", lambda: 0)
    assert (await party.ana("/check science")).public
    assert "too many commands" in await party.ana.refused("/check science")
    assert (await party.bo("/check science")).public


def test_the_limit_is_a_burst_of_400_then_two_a_second_in_each_server():
    limiter = RateLimiter()

    def allowed(guild, now):
        return sum(limiter.allows(guild, 7, now) for _ in range(1000))

    assert [allowed(1, 50), allowed(2, 50), allowed(1, 60), allowed(1, 9999)] == [400, 400, 20, 400]


def test_the_limiter_forgets_idle_members_but_not_a_flooding_one():
    limiter = RateLimiter()
    for _ in range(400):
        limiter.allows(1, 0, 0)
    for user in range(1, 50_000):
        limiter.allows(1, user, user / 1000)
    assert len(limiter._recovered_at) <= 10_001
    assert sum(limiter.allows(1, 0, 50) for _ in range(400)) == 100


async def test_draining_finishes_the_work_in_hand_and_takes_no_more(party, monkeypatch):
    serve, events = Referee.serve, []

    async def drain():
        await party.bot.gate.drain()
        events.append(("drained", party.sheet("Mara")["effort"]))

    async def interrupted(*arguments):
        events.append(asyncio.create_task(drain()))
        await asyncio.sleep(0)
        return await serve(*arguments)

    monkeypatch.setattr(Referee, "serve", interrupted)
    assert "Effort 45/50" in (await party.ana("/check science")).public
    assert events[-1] == ("drained", 45)
    assert "restarting" in await party.ana.refused("/check science")
