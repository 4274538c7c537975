"""Timers outlive downtime, and no mishap in Discord loses a request or is retried for ever."""

import pytest

from bot.common.durations import DAY, HOUR
from bot.game.waits.outbox import MAX_ATTEMPTS
from tests.harness import mishaps


async def test_after_downtime_a_deadline_fires_once_and_its_nudge_not_at_all(party):
    await party.ana("/orders effort:4")
    await party.gm("/request science diff:20")
    before = len(party.channel.history())
    await party.restart(downtime=9 * DAY)
    await party.pass_time(0)
    await party.restart(downtime=DAY)
    await party.pass_time(DAY)
    (told,) = party.channel.history()[before:]
    assert told.content.startswith("The Science rolls are in")
    assert (party.dice.rolled, party.sheet("Mara")["effort"]) == (4, 46)


async def delete_card(game, place, card):
    await mishaps.delete_message(game, card.messages[0])


async def delete_place(game, place, card):
    await mishaps.delete_channel(game, place)


async def archive(game, place, card):
    mishaps.archive(game, place)


async def lock(game, place, card):
    mishaps.lock(game, place)


async def forbid(game, place, card):
    await mishaps.deny_the_bot(game, place, "send_messages")


async def outage(game, place, card):
    mishaps.fail_posts(game, place)


@pytest.mark.parametrize(
    ("mishap", "in_thread", "tries"),
    [
        (delete_card, False, 2),
        (delete_place, False, 1),
        (delete_place, True, 1),
        (archive, True, 2),
        (lock, True, 1),
        (forbid, False, 1),
        (outage, False, MAX_ATTEMPTS),
    ],
)
async def test_a_mishap_loses_nothing_and_the_request_can_be_answered(
    party, mishap, in_thread, tries
):
    await party.gm("/campaign settings absent:ask")
    place = await party.thread("Hold") if in_thread else party.guild.create_text_channel("hold")
    await party.bo("/orders effort:4")
    card = await party.gm.at(place)("/request science diff:20")
    await mishap(party, place, card)
    before = mishaps.posts_tried(party, place)

    for _ in range(MAX_ATTEMPTS + 2):
        await party.pass_time(2 * DAY)
    assert mishaps.posts_tried(party, place) - before == tries
    assert await party.store.agenda.due(party.now() + 365 * DAY) == []
    assert party.sheet("Jun")["effort"] == 46

    assert "Roll Science" in (await party.ana("/waiting")).private
    await party.ana.press("Roll Science")
    assert (await party.ana.press("7")).pinged == {"gm"}
    assert (party.dice.rolled, party.sheet("Mara")["effort"]) == (4, 43)


async def test_a_nudge_that_fails_is_sent_later_even_after_a_restart(party):
    await party.gm("/request science who:Mara")
    mishaps.fail_posts(party, party.channel, times=1)
    assert not (await party.pass_time(37 * HOUR)).messages
    await party.restart()
    assert "Still waiting for Mara" in await party.pass_time(HOUR)
    assert not (await party.pass_time(HOUR)).messages


async def test_a_sealed_check_whose_card_fails_to_post_can_be_answered(party):
    mishaps.fail_posts(party, party.channel, times=1)
    sealed = await party.ana("/oppose athletics effort:7 against:Jun")
    assert "/waiting" in sealed.private
    await party.bo("/waiting")
    await party.bo.press("Oppose Mara")
    assert "Mara's Effort 43/50" in (await party.bo.press("3")).public


@pytest.mark.parametrize("permission", ["send_messages", "embed_links"])
async def test_nothing_is_taken_where_the_bot_may_not_post(party, permission):
    await mishaps.deny_the_bot(party, party.channel, permission)
    for line in ("/oppose athletics effort:7 against:Jun", "/check science secret:true"):
        assert "nothing was spent" in await party.ana.refused(line)
    assert "Send Messages" in await party.gm.refused("/request science")
