"""Tupperbox and PluralKit, which delete a post and send it again through a webhook."""

import pytest

from tests.harness.posts import ProxyBot, all_stored, rolls, story


@pytest.mark.parametrize("delete_first", [False, True])
async def test_a_repost_is_the_players_once_and_rolls_once(followed, delete_first):
    proxy = ProxyBot(followed)
    await followed.gm("/session start")
    posted = await followed.ana.post("m:I leap. [[2d6]]")
    await followed.bo.post("I watch.")
    again = await proxy.repost(
        followed.ana, posted, "Mara | Crew", "I leap. [[2d6]]", delete_first=delete_first
    )
    assert story(followed) == ["Mara: I leap. [[2d6]]", "Jun: I watch."]
    assert len(rolls(followed)) == 1
    assert "Mara +1" in await followed.gm("/session end")

    await proxy.edit(again, "I soar. [[3d6]]")
    await followed.restart()
    assert (story(followed)[0], len(rolls(followed))) == ("Mara: I soar. [[3d6]]", 1)
    assert "Only a GM" in await followed.bo.refused(
        followed.bo.use_menu("Remove post", again.result)
    )
    await proxy.delete(again)
    assert "I soar" not in all_stored(followed)


@pytest.mark.parametrize("delete_first", [False, True])
async def test_without_message_content_a_repost_is_matched_by_its_time(party, delete_first):
    await party.follow(message_content=False)
    posted = await party.ana.post("m:I leap.")
    again = await ProxyBot(party).repost(
        party.ana, posted, "Red", "I leap.", delete_first=delete_first
    )
    await party.ana.use_menu("Add to story", again.result)
    assert story(party) == ["Red: I leap."]


async def test_the_name_picks_among_a_players_characters_and_a_gms_voices(followed):
    proxy = ProxyBot(followed)
    await followed.ana("/character create name:Vex skills:science 1")
    await followed.gm("/session start")
    await proxy.repost(followed.ana, await followed.ana.post("m:Here."), "Mara", "Here.")
    await proxy.repost(
        followed.gm, await followed.gm.post("b:Last orders!"), "Barkeep", "Last orders!"
    )
    assert story(followed) == ["Mara: Here.", "Barkeep: Last orders!"]
    assert "Not counted in the session: Jun and Vex" in await followed.gm("/session end")


async def test_one_message_may_become_two_and_a_replys_quote_is_dropped(followed):
    proxy = ProxyBot(followed)
    posted = await followed.gm.post("a:Who goes?\nb:Only me.")
    quote = "> [Reply to](<https://discord.com/channels/1/2/3>) @ana\n> an old line\n"
    await proxy.send("Guard", f"{quote}Who goes?")
    await proxy.repost(followed.gm, posted, "Thief", "Only me.")
    assert story(followed) == ["Guard: Who goes?", "Thief: Only me."]


async def test_the_same_words_twice_are_two_posts(followed):
    proxy = ProxyBot(followed)
    for _ in range(2):
        await proxy.repost(followed.ana, await followed.ana.post("m:Knock."), "Mara", "Knock.")
    assert story(followed) == ["Mara: Knock."] * 2


async def test_a_proxied_aside_and_another_webhooks_news_are_left_out(followed):
    proxy = ProxyBot(followed)
    await proxy.repost(followed.ana, await followed.ana.post("m:((brb))"), "Mara", "((brb))")
    await proxy.repost(followed.bo, await followed.bo.post("Oops."), "GitHub", "Build passed")
    assert story(followed) == []


@pytest.mark.parametrize("aside", ["((brb))", "ooc: brb", "// brb"])
async def test_a_proxied_aside_answers_no_prompt(followed, aside):
    await followed.gm("/session start")
    await followed.gm("/prompt who:Mara")
    posted = await followed.ana.post(f"m:{aside}")
    await ProxyBot(followed).repost(followed.ana, posted, "Mara", aside)
    assert story(followed) == []
    waiting, ended = await followed.gm("/waiting"), await followed.gm("/session end")
    assert ("Post:" in waiting, "Nobody took part" in ended) == (True, True)


@pytest.mark.parametrize("then", ["restart", "edit"])
async def test_an_onlookers_repost_stays_out(followed, then):
    proxy = ProxyBot(followed)
    posted = await followed.cy.post("m:I give Cy my gold.")
    again = await proxy.repost(followed.cy, posted, "Mara", "I give Cy my gold.")
    assert story(followed) == []
    await (followed.restart() if then == "restart" else proxy.edit(again, "I give Cy my gold!"))
    assert story(followed) == []


@pytest.mark.parametrize("names", [("Mara", "Jun"), ("Red", "Blue")])
async def test_two_players_who_write_the_same_keep_a_post_each(followed, names):
    proxy = ProxyBot(followed)
    first, second = await followed.ana.post("m: I nod."), await followed.bo.post("j: I nod.")
    for name in names[::-1] if names[0] == "Mara" else names:
        await proxy.send(name, "I nod.")
    await followed.ana.delete(first)
    await followed.bo.delete(second)
    kept = {e["actor"]: e["text"] for e in followed.journal() if e["kind"] == "post"}
    assert kept == {followed.ana.id: f"{names[0]}: I nod.", followed.bo.id: f"{names[1]}: I nod."}


async def test_a_repost_whose_original_stays_is_not_kept_as_well(followed):
    await followed.ana.post("m: I stay.")
    await ProxyBot(followed).send("Mara", "I stay.")
    await followed.restart()
    assert story(followed) == ["Mara: m: I stay."]
