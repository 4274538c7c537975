"""Discord fails, repeats itself or runs out of patience, and no change is lost or doubled."""

import asyncio
import copy

import pytest
from discord.webhook.async_ import async_context

from bot.game.core.caller import Caller
from bot.game.referee import Referee
from bot.game.requests import requests
from bot.ui.outgoing import reply
from bot.ui.outgoing.channel_poster import ChannelPoster

CHECK = "/check science effort:7 diff:20"


async def unanswered(game, player, line):
    """Type a line without the harness's demand that the interaction be acknowledged."""

    async def typing():
        await game.type(player.member, line)

    return await game.watch(typing())


def fail_next_answer(game, status, code=0):
    game.env.inject_error("POST", "/interactions/*/callback", status=status, code=code)


async def assert_one_check_stands(game):
    assert game.sheet("Mara")["effort"] == 43
    assert len(game.journal()) == 3
    assert "Ordinary Success" in (await game.ana("/log")).private


@pytest.mark.parametrize("status", [500, 503, 429])
async def test_a_roll_whose_answer_fails_stands_once(party, caplog, status):
    party.dice.load(3, 4)
    fail_next_answer(party, status)
    assert not (await unanswered(party, party.ana, CHECK)).messages
    assert "Could not deliver" in caplog.text
    await assert_one_check_stands(party)


async def test_a_roll_whose_interaction_expired_is_posted_in_the_channel(party):
    party.dice.load(3, 4)
    fail_next_answer(party, 404, 10062)
    assert (await unanswered(party, party.ana, CHECK)).public.count("Ordinary Success") == 1
    await assert_one_check_stands(party)


async def test_a_secret_roll_whose_interaction_expired_stays_secret(party):
    party.dice.load(3, 4)
    fail_next_answer(party, 404, 10062)
    assert "Success" not in (await unanswered(party, party.ana, f"{CHECK} secret:true")).public
    await assert_one_check_stands(party)


async def test_a_reminder_that_discord_drops_is_sent_again_but_rolled_once(party):
    await party.gm("/request science diff:20 who:Mara deadline:5m")
    party.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await party.pass_time(301)
    after_the_deadline = len(party.journal())
    party.env.backend.faults.clear()
    assert (await party.pass_time(61)).public
    assert not (await party.pass_time(3600)).messages
    assert len(party.journal()) == after_the_deadline


@pytest.mark.parametrize("restart", [False, True])
async def test_an_interaction_delivered_twice_counts_once(party, monkeypatch, restart):
    backend, sent = party.env.backend, []
    emit = backend.emit

    def recording(event, payload):
        sent.append((event, copy.deepcopy(payload)))
        emit(event, payload)

    monkeypatch.setattr(backend, "emit", recording)
    party.dice.load(3, 4)
    await party.ana(CHECK)
    (payload,) = (payload for event, payload in sent if event == "INTERACTION_CREATE")
    if restart:
        await party.restart()
    requests, rolled = len(party.env.http_requests), party.dice.rolled
    emit("INTERACTION_CREATE", payload)
    await party.env.settle()
    assert len(party.env.http_requests) == requests
    # After a restart it gets as far as the journal, which turns it away.
    assert (party.dice.rolled > rolled) == restart
    await assert_one_check_stands(party)


@pytest.fixture
def slow(party, monkeypatch):
    serve = Referee.serve

    async def slowly(*arguments):
        await asyncio.sleep(0.03)
        return await serve(*arguments)

    monkeypatch.setattr(reply, "DEFER_AFTER", 0.005)
    monkeypatch.setattr(Referee, "serve", slowly)
    return party


def last_deferral(game):
    answer = [r.json for r in game.env.http_requests if r.path.endswith("/callback")][-1]
    private = (answer.get("data") or {}).get("flags", 0) & 64
    return {5: "private" if private else "public", 6: "silent"}[answer["type"]]


async def test_slow_public_work_is_deferred_in_public(slow):
    seen = await slow.ana(CHECK)
    assert last_deferral(slow) == "public"
    assert "Effort 43/50" in seen.public
    assert len(seen.messages) == 1


@pytest.mark.parametrize("line", ["/sheet", f"{CHECK} secret:true"])
async def test_slow_private_work_is_deferred_in_private(slow, line):
    seen = await slow.ana(line)
    assert last_deferral(slow) == "private"
    assert "Science 8" in seen.private
    assert "Science 8" not in seen.public


async def test_a_refusal_after_a_public_deferral_stays_private(slow):
    assert "juggling" in await slow.ana.refused("/check juggling")
    assert last_deferral(slow) == "public"


async def test_a_slow_refused_button_leaves_its_public_card_alone(slow):
    await slow.gm("/request science diff:20 who:Mara")
    assert "GM" in await slow.bo.refused(slow.bo.press("Cancel"))
    assert last_deferral(slow) == "silent"


async def test_slow_work_whose_deferral_fails_is_still_answered(slow):
    slow.dice.load(3, 4)
    fail_next_answer(slow, 503)
    assert "Ordinary Success" in (await slow.ana(CHECK)).public
    await assert_one_check_stands(slow)


def lose_next_receipt(game, monkeypatch):
    """Discord takes the answer and reports a fault, so discord.py's retry is turned away."""
    adapter = async_context.get()
    answer = adapter.create_interaction_response

    async def twice(*arguments, **options):
        monkeypatch.setattr(adapter, "create_interaction_response", answer)
        await answer(*arguments, **options)
        await answer(*arguments, **options)

    monkeypatch.setattr(adapter, "create_interaction_response", twice)


async def test_a_deferral_that_was_taken_unawares_is_completed(slow, monkeypatch):
    lose_next_receipt(slow, monkeypatch)
    assert "Effort 43/50" in (await slow.ana(CHECK)).public


async def test_a_card_that_was_taken_unawares_is_still_redrawn(party, monkeypatch):
    lose_next_receipt(party, monkeypatch)
    await party.gm("/request science diff:20")
    assert "Jun to roll" in await party.ana.press("3")


async def test_a_press_that_comes_before_the_cards_link_still_shows(party, monkeypatch):
    link = ChannelPoster.link

    async def late(poster, guild, *arguments):
        monkeypatch.setattr(ChannelPoster, "link", link)
        caller = Caller(guild=guild, user=party.ana.id, channels=(party.channel.id,))
        await party.bot.services.referee.play(caller, lambda table: requests.answer(table, 3, 5))
        await link(poster, guild, *arguments)

    monkeypatch.setattr(ChannelPoster, "link", late)
    card = await party.gm("/request science diff:20")
    assert ("Mara to roll" in card, "Jun to roll" in card) == (False, True)
