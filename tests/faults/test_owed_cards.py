"""A card that someone must answer is owed until it is sent, and is then sent once."""

import pytest

from bot.ui.outgoing.reply import Reply
from tests.harness import minifigs, mishaps

OPENINGS = [
    ("gm", "/request science diff:20", "Roll Science", {"ana", "bo"}),
    ("gm", "/request science diff:37 hidden:true", "difficulty hidden", {"ana", "bo"}),
    ("ana", "/oppose science effort:8 against:Jun", "Jun, choose yours", {"bo"}),
    ("gm", "/turn start", "Mara's turn", {"ana"}),
    ("ana", "/study skill:science insight:Coils", "for Science XP", {"gm"}),
]


async def dies_before(step, game, who, line):
    """What is seen before the process is killed at this step of its reply, and after it is back."""

    async def nothing(reply, *arguments, **options):
        await reply.dismiss()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Reply, step, nothing)
        seen = await getattr(game, who)(line)

    async def back_again():
        await game.restart()
        await game.wait(0)

    return seen, await game.watch(back_again())


@pytest.mark.parametrize(("who", "line", "text", "pinged"), OPENINGS)
async def test_a_card_lost_to_a_crash_is_posted_once_afterwards(party, who, line, text, pinged):
    await party.gm("/campaign gm")
    before, posted = await dies_before("report", party, who, line)
    assert not before.public
    assert (text in posted.public, len(posted.messages), posted.pinged) == (True, 1, pinged)
    assert not [secret for secret in ("difficulty 37", "Effort 8") if secret in posted]
    assert not (await party.pass_time(3600)).messages


@pytest.mark.parametrize(("who", "line", "text", "pinged"), OPENINGS)
async def test_a_card_that_arrived_before_a_crash_is_not_posted_again(
    party, who, line, text, pinged
):
    await party.gm("/campaign gm")
    seen, after = await dies_before("finish", party, who, line)
    assert (text in seen.public, seen.pinged) == (True, pinged)
    assert not after.posted
    assert not (await party.pass_time(3600)).posted


@pytest.mark.parametrize("step", ["report", "finish"])
async def test_a_card_that_outlived_a_crash_is_kept_current(party, step):
    await dies_before(step, party, "gm", "/request science diff:20")
    assert "Jun to roll" in await party.ana.press("5")


async def test_hits_lost_to_a_crash_are_posted(game):
    await minifigs.muster(game)
    _, posted = await dies_before("report", game, "gm", "/minifig hit target:Zed")
    assert ("[Discard cape]" in posted.public, posted.pinged) == (True, {"cy"})


async def test_a_card_that_discord_would_not_take_is_tried_again(party):
    mishaps.fail_posts(party, party.channel, times=1)
    assert not (await party.ana("/oppose athletics effort:7 against:Jun")).public
    assert "Jun, choose yours" in (await party.pass_time(0)).public
