"""Only a real post answers a prompt, and only while it stands."""

import discord
import pytest
from simcord.backend.models.message import MessageSticker

from bot.common.durations import DAY
from tests.harness.posts import ProxyBot, story

STICKER = MessageSticker(id=1, name="Wave", format_type=1, guild_id=1)
NO_POSTS = [
    "https://tenor.com/view/cat-gif-1",
    "<https://example.com>",
    "<:lol:123>",
    "👍🏽",
    "@gm",
]


async def is_owed(game, who="ana"):
    return "You owe" in await getattr(game, who)("/play")


async def test_what_has_no_words_of_the_players_is_an_aside(followed):
    ana, channel = followed.ana.member, followed.channel
    theirs = await followed.bo.post("Look at [[2d6]] this.")
    await followed.gm("/prompt who:Mara")
    for text in NO_POSTS:
        await followed.ana.post(text)
    await ana.forward(theirs.result, channel)
    await ana.send(channel, attachments=[("lol.gif", b"GIF89a")])
    followed.env.backend.create_message(channel.id, ana.id, stickers=[STICKER])
    await followed.env.settle()
    assert await is_owed(followed)
    assert len(story(followed)) == 1


@pytest.mark.parametrize("upload", ["map.png", "voice-message.ogg"])
async def test_a_picture_or_a_voice_message_answers(followed, upload):
    await followed.gm("/prompt who:Mara")
    await followed.ana.member.send(followed.channel, attachments=[(upload, b"x")])
    assert not await is_owed(followed)


@pytest.mark.parametrize("how", ["delete", "aside", "remove"])
async def test_a_player_whose_answer_goes_owes_again(followed, how):
    await followed.gm("/prompt")
    posted = await followed.ana.post("I run.")
    await {
        "delete": lambda: followed.ana.delete(posted),
        "aside": lambda: followed.ana.edit(posted, "((wrong channel))"),
        "remove": lambda: followed.ana.use_menu("Remove post", posted.result),
    }[how]()
    assert "The posts are in" not in await followed.bo.post("So do I.")
    assert "The posts are in" in await followed.ana.post("I stay.")


async def test_a_complete_prompt_opens_again_with_a_new_deadline(followed):
    await followed.gm("/prompt who:Mara deadline:1 day")
    posted = await followed.ana.post("I run.")
    await followed.pass_time(2 * DAY)
    await followed.ana.delete(posted)
    assert "The posts are in" not in posted.now(followed)
    assert "Time is up" in await followed.pass_time(2 * DAY)


@pytest.mark.parametrize("later", ["gm", "ana"])
async def test_it_stays_answered_once_the_gm_has_gone_on_or_by_another_post(followed, later):
    await followed.gm("/campaign settings rhythm:off")  # or the GM's post is itself owed an answer
    await followed.gm("/prompt who:Mara")
    posted = await followed.ana.post("I run.")
    await getattr(followed, later).post("And then.")
    await followed.ana.delete(posted)
    assert not await is_owed(followed)


async def test_a_proxy_that_deletes_first_does_not_tell_the_gm_twice(followed):
    await followed.gm("/prompt who:Mara")
    posted = await followed.ana.post("m: I run.")
    again = await ProxyBot(followed).repost(
        followed.ana, posted, "Mara", "I run.", delete_first=True
    )
    assert (again.pinged, await is_owed(followed)) == (set(), False)
    assert "#4 · complete" in again


async def test_a_player_with_no_effort_left_is_still_awaited(followed):
    await followed.gm("/prompt deadline:4 days")
    await followed.gm("/adjust stat:effort amount:-999 character:Mara")
    assert "complete" not in await followed.bo.post("I run.")
    assert (await followed.pass_time(3 * DAY + 1)).pinged == {"ana"}
    assert "The posts are in" in await followed.ana.post("I sit down.")


async def test_a_member_who_may_not_send_messages_cannot_post_by_a_button(party):
    muted = {party.ana.member: discord.PermissionOverwrite(send_messages=False)}
    there = party.guild.create_text_channel("read-only", overwrites=muted)
    await party.gm.at(there)("/prompt who:Mara")
    ana = party.ana.at(there)
    assert "may not send" in await ana.refused(ana.press("Post"))
    assert "may not send" in await ana.refused(ana.use_control("say:1:1", text="Let me in."))


async def test_a_first_post_that_comes_days_late_leaves_a_recap_of_what_was_missed(followed):
    await followed.pass_time(DAY)
    await followed.gm.post("The hatch opens.")
    await followed.pass_time(3 * DAY)
    await followed.ana.post("Sorry! I look around.")
    await followed.gm.post("It is dark.")
    recap = await followed.ana("/recap")
    assert all(words in recap for words in ("The hatch opens", "It is dark"))
