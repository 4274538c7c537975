"""Who speaks and rolls in a post, when its author has several characters."""

import discord
import pytest

from bot.common.durations import HOUR
from tests.harness.posts import ProxyBot, all_stored, rolls, story

CHECK = "I go. [[check science]]"


@pytest.fixture
async def proxy(followed):
    """Ana plays Mara Voss, who is active, and Vex."""
    await followed.ana("/character edit name:Mara Voss")
    await followed.ana("/character create name:Vex skills:science 1")
    await followed.ana("/character switch name:Mara")
    return ProxyBot(followed)


def rollers(game):
    return [text.partition(":")[0] for text in rolls(game)]


@pytest.mark.parametrize("delete_first", [False, True])
async def test_the_reposts_name_decides_whatever_the_tag(followed, proxy, delete_first):
    tags = ["🦊 {}", "{} -v", "v.{}", "!v {}", "{}", "m: {}", "Mara: {}", "[{}]"]
    for tag in tags:
        await proxy.relay(
            followed.ana, tag.format(CHECK), ("Vex", CHECK), delete_first=delete_first
        )
    assert rollers(followed) == ["Vex"] * len(tags)
    assert story(followed) == [f"Vex: {CHECK}"] * len(tags)


async def test_two_reposts_of_one_message_each_speak_and_roll_for_themselves(followed, proxy):
    reposts = ("Mara Voss", "I wait."), ("Vex", CHECK)
    await proxy.relay(followed.ana, f"m: I wait.\nv: {CHECK}", *reposts)
    assert (story(followed), rollers(followed)) == (
        ["Mara Voss: I wait.", f"Vex: {CHECK}"],
        ["Vex"],
    )


async def test_a_mention_through_a_proxy_goes_by_the_name_where_nothing_is_followed(
    followed, proxy
):
    await followed.gm("/story follow on:False")
    text = "@Arbiter check science"
    await proxy.relay(followed.ana, f"🦊 {text}", ("Vex", text))
    assert (rollers(followed), story(followed)) == (["Vex"], [])


async def test_a_name_is_one_speaker_however_it_is_dressed(followed, proxy):
    await followed.ana("/character switch name:Vex")
    names = ["Mara", "Mara Voss Crew", "Mara Voss🍰", "M\u200aara Voss", "Mara\u200aVoss"]
    names += ["[Crew] Mara", "mára voss (she/her)", "Captain Mara Voss", "Mara | Vex's crew"]
    for name in names:
        await proxy.relay(followed.ana, f"m: {CHECK}", (name, CHECK))
    assert story(followed) == [f"Mara Voss: {CHECK}"] * len(names)
    assert rollers(followed) == ["Mara Voss"] * len(names)


@pytest.mark.parametrize("name", ["Red", "Ghost of Vex", "Mara Voss & Vex"])
async def test_an_unclear_name_is_asked_about_once(followed, proxy, name):
    asked = await proxy.relay(followed.ana, f"r: {CHECK}", (name, CHECK))
    assert ("Who is rolling?" in asked, asked.pinged, rolls(followed)) == (True, {"ana"}, [])
    assert "Only whoever wrote" in await followed.bo.refused(followed.bo.press("Vex"))
    await followed.restart()
    assert "Science 1" in (await followed.ana.press("Vex")).public
    assert asked.now(followed).count("Who is rolling?") == 0
    assert "no roll left" in await followed.ana.refused(followed.ana.press_stale("Mara Voss"))
    await proxy.relay(followed.ana, f"r: {CHECK}", (name, CHECK))
    assert rollers(followed) == ["Vex", "Vex"]


async def test_with_no_repost_a_proxy_user_is_asked_and_a_late_one_answers(followed, proxy):
    assert "Science 8" in await followed.ana.post(CHECK)  # she has never used a proxy
    await proxy.relay(followed.ana, "v: Hi.", ("Vex", "Hi."))
    asked = await followed.ana.post(CHECK)
    assert "Who is rolling?" in asked
    await proxy.repost(followed.ana, asked, "Vex", CHECK)
    assert rollers(followed) == ["Mara Voss", "Vex"]
    assert "Who is rolling?" not in asked.now(followed)
    assert "Rolled" in await followed.ana.post("Plain dice need nobody. [[1d6]]")


async def test_the_answer_makes_the_post_that_characters_too(followed, proxy):
    assert "Who is rolling?" in await followed.ana.post(f"v: {CHECK}")
    await followed.ana.press("Vex")
    assert (story(followed), rollers(followed)) == ([f"Vex: v: {CHECK}"], ["Vex"])


@pytest.mark.parametrize("label", ["Vex:", "vex: ", "**Vex:** ", "**Vex**: "])
async def test_a_name_that_opens_a_post_speaks_and_rolls(followed, proxy, label):
    posted = await followed.ana.post(label + CHECK)
    assert (story(followed), rollers(followed)) == ([f"Vex: {CHECK}"], ["Vex"])
    await followed.ana.edit(posted, f"Mara: {CHECK}")
    assert story(followed) == [f"Mara Voss: {CHECK}"]


async def test_each_line_rolls_for_the_name_that_opens_it(followed, proxy):
    await followed.ana.post(f"Vex: {CHECK}\nMara: {CHECK}")
    assert rollers(followed) == ["Vex", "Mara Voss"]


async def test_moving_a_repost_to_another_name_does_not_roll_again(followed, proxy):
    await proxy.relay(followed.ana, f"v: {CHECK}", ("Vex", CHECK))
    await proxy.send("Mara Voss", CHECK)
    assert rollers(followed) == ["Vex"]


@pytest.mark.parametrize("player", ["ana", "bo"])
async def test_an_unclear_roll_is_mended_by_editing_the_repost(followed, proxy, player):
    who, name = getattr(followed, player), {"ana": "Vex", "bo": "Jun"}[player]
    await proxy.relay(who, "x: Hi.", (name, "Hi."))
    refused = await proxy.relay(who, "x: Go. [[check scince]]", (name, "Go. [[check scince]]"))
    assert refused.text.count("What did you mean?") == 1
    await followed.overhear(_edit(proxy, refused.result, "Go. [[check science]]"))
    assert rollers(followed) == [name]
    assert "What did you mean?" not in refused.now(followed)


async def _edit(proxy, repost, text):
    proxy.game.env.backend.edit_message(repost.channel_id, repost.id, {"content": text})
    await proxy.game.env.settle()


async def test_a_repost_made_while_the_bot_was_down_rolls_if_its_name_is_known(followed, proxy):
    await proxy.relay(followed.bo, "r: One.", ("Red", "One."))
    async with followed.down():
        await proxy.relay(followed.bo, f"r: {CHECK}", ("Red", CHECK))
        await proxy.relay(followed.ana, f"v: (({CHECK}))", ("Vex", f"(({CHECK}))"))
    await followed.restart()
    assert (story(followed), rollers(followed)) == (["Red: One.", f"Red: {CHECK}"], ["Jun", "Vex"])


async def test_a_post_that_rolled_as_the_bot_went_down_does_not_roll_as_a_repost(followed, proxy):
    posted = await followed.bo.post(f"j: {CHECK}")
    await followed.bot.http.delete_message(followed.channel.id, posted.messages[0].id)
    async with followed.down():
        await proxy.repost(followed.bo, posted, "Jun", CHECK)
    assert (story(followed), rollers(followed)) == ([f"Jun: {CHECK}"], ["Jun"])


async def test_under_a_new_name_the_gm_is_asked_once_whose_the_posts_are(followed, proxy):
    async with followed.down():
        await proxy.relay(followed.ana, "f: One.", ("Fox", "One."))
        await proxy.relay(followed.ana, f"f: {CHECK}", ("Fox", CHECK))
    assert (followed.on_return.text.count("Leave them out"), story(followed)) == (1, [])
    assert followed.on_return.pinged == {"gm"}
    async with followed.down():
        pass
    assert not followed.on_return.messages
    assert "Only a GM" in await followed.bo.refused(followed.bo.press("Jun"))
    await followed.gm.press("Vex")
    assert (story(followed), rollers(followed)) == (["Fox: One.", f"Fox: {CHECK}"], ["Vex"])
    await followed.ana("/forget-me")
    await followed.ana.press("Erase it all")
    assert "Fox" not in all_stored(followed)


async def test_a_feed_that_the_gm_left_out_is_not_asked_about_again(followed, proxy):
    async with followed.down():
        await proxy.send("GitHub", "Build passed")
    await followed.gm.press("Leave them out")
    async with followed.down(HOUR):
        await proxy.send("GitHub", "Build failed")
    assert (followed.on_return.messages, story(followed)) == ([], [])


async def test_a_name_alone_does_not_let_its_player_into_a_private_thread(followed):
    thread = await followed.thread("Secrets", private=True)
    await followed.bot.get_channel(thread.id).add_user(discord.Object(followed.gm.id))
    await followed.gm.at(thread)("/roll dice:1d6 reason:hush")
    hook = ProxyBot(followed).webhook._webhook
    followed.env.backend.create_message(
        thread.id, hook.webhook_user_id, "Boo.", webhook_id=hook.id, author_name="Jun"
    )
    await followed.env.settle()
    assert story(followed) == ["Jun: Boo."]
    assert "hush" not in await followed.bo("/log")


async def test_a_character_of_that_name_wins_over_an_old_answer(followed, proxy):
    await proxy.relay(followed.ana, f"r: {CHECK}", ("Red", CHECK))
    await followed.ana.press("Vex")
    await followed.ana("/character create name:Red skills:science 2")
    await proxy.relay(followed.ana, f"r: {CHECK} Again.", ("Red", f"{CHECK} Again."))
    assert rollers(followed) == ["Vex", "Red"]


async def test_a_retired_characters_repost_rolls_for_nobody_else(followed, proxy):
    await proxy.relay(followed.ana, "v: Farewell.", ("Vex", "Farewell."))
    await followed.ana("/character retire character:Vex")
    await proxy.relay(followed.ana, f"v: {CHECK}", ("Vex", CHECK))
    assert rollers(followed) == []


async def test_after_downtime_a_name_goes_with_the_character_and_a_longer_one_is_asked(
    followed, proxy
):
    await proxy.relay(followed.ana, "v: One.", ("Vex", "One."))
    await followed.ana("/character transfer character:Vex player:@bo")
    async with followed.down():
        await proxy.relay(followed.bo, f"v: {CHECK}", ("Vex", CHECK))
        await proxy.relay(followed.cy, f"j: {CHECK}", ("Jun Jade", CHECK))
    assert rollers(followed) == ["Vex"]
    assert "who posts as “Jun Jade”?" in followed.on_return


async def test_a_name_that_was_handed_over_never_rolls_for_its_old_player(followed, proxy):
    await proxy.relay(followed.ana, "v: One.", ("Vex", "One."))
    await followed.ana("/character transfer character:Vex player:@bo")
    await followed.bo("/character edit character:Vex name:Shade")
    async with followed.down():
        await proxy.relay(followed.bo, f"v: {CHECK}", ("Vex", CHECK))
    assert rollers(followed) == []
    assert "who posts as “Vex”?" in followed.on_return
