"""Discord is slow to take a file, or will not."""

import discord
import pytest

from cogs.archive import file_transfer
from tests.harness import fights
from tests.harness.mishaps import deny_the_bot

DEFERRED = discord.InteractionResponseType.deferred_channel_message.value


@pytest.mark.parametrize("line", ["/campaign export", "/character export", "/campaign rules"])
async def test_a_file_is_never_the_first_answer(party, line):
    before = len(party.env.http_requests)
    assert await (await party.ana(line)).files()
    (first,) = (r for r in party.env.http_requests[before:] if r.path.endswith("/callback"))
    assert first.json["type"] == DEFERRED


async def test_a_refused_file_is_said_so(party):
    party.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005, times=1)
    assert "would not take the file" in await party.ana("/character export")


async def test_no_part_is_larger_than_a_request_may_be(party, monkeypatch):
    limits, packing = [], file_transfer.packing
    monkeypatch.setattr(
        discord.Interaction, "filesize_limit", property(lambda _: 500 << 20, lambda *_: None)
    )
    monkeypatch.setattr(
        file_transfer, "packing", lambda *args: limits.append(args[2]) or packing(*args)
    )
    await party.gm("/campaign export")
    assert 20 << 20 < limits[0] < 24 << 20


@pytest.mark.parametrize("known", [True, False])
async def test_a_fight_goes_on_without_its_pictures_and_the_gm_is_told_once(game, known):
    await fights.arm(game, "bricks")
    await game.gm("/fight start foes:Raider x1 who:Bron board:12x12")
    if known:
        await deny_the_bot(game, game.channel, "attach_files")
    send = game.bot.http.request

    async def refusing(route, **options):
        if options.get("files"):
            assert not known, "a request that is sure to be refused counts against the bot"
            raise discord.Forbidden(Refused, {"code": 50013})
        return await send(route, **options)

    game.bot.http.request = refusing
    seen = [await game.ana.press("End turn"), await game.gm.press("End turn")]
    assert "Round 2" in seen[1]
    assert sum(each.text.count("Attach Files") for each in seen) == 1


class Refused:
    status, reason = 403, "Forbidden"
