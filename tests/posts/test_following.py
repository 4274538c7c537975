"""Which messages become the story."""

import pytest

from tests.harness import stored
from tests.harness.mishaps import closed_channel
from tests.harness.posts import all_stored, rolls, story


async def test_nothing_is_kept_or_rolled_where_nothing_is_followed(party):
    before = stored.everything(party.file)
    await party.restart()
    requests = len(party.env.http_requests)
    posted = await party.ana.post("I kneel by the coil. [[2d6]]")
    await party.ana.edit(posted, "I stand. [[3d6]]")
    await party.ana.delete(posted)
    assert not party.store._idle, "a file was opened"
    assert len(party.env.http_requests) == requests
    assert stored.everything(party.file) == before


async def test_following_says_in_public_what_is_kept(party):
    card = (await party.follow()).public
    assert "I keep the words" in card
    assert "Message Content" not in card
    again = await party.gm("/story follow")
    assert "I keep the words" in again.private
    assert not again.public


async def test_a_new_campaigns_card_has_the_button(game):
    await game.gm("/campaign create name:Ours")
    assert "Only a GM" in await game.ana.refused(game.ana.press("Follow posts here"))
    await game.gm.press("Follow posts here")
    await game.gm.post("Rain on the hull.")
    assert story(game) == ["Narrator: Rain on the hull."]


async def test_only_gms_and_those_with_a_character_are_kept(followed):
    requests = len(followed.env.http_requests)
    await followed.gm.post("The lights fail.")
    await followed.ana.post("I find a torch.")
    await followed.cy.post("Good game, this.")
    assert story(followed) == ["Narrator: The lights fail.", "Mara: I find a torch."]
    assert str(followed.cy.id) not in all_stored(followed)
    assert len(followed.env.http_requests) == requests


async def test_asides_are_left_out(followed):
    for aside in ("((back at six))", "// back at six", "OOC: back at six", "pk;edit back at six"):
        await followed.ana.post(aside)
    await followed.ana.post("I open the door. ((back at six))")
    assert story(followed) == ["Mara: I open the door."]


async def test_threads_are_followed_unless_one_is_switched_off(followed):
    scene, chat = await followed.thread("The hold"), await followed.thread("Table talk")
    await followed.gm.at(chat)("/story follow on:False")
    await followed.ana.at(scene).post("I climb down.")
    await followed.ana.at(chat).post("Pizza?")
    await followed.gm.at(chat)("/story follow")
    await followed.ana.at(chat).post("I climb up.")
    assert story(followed) == ["Mara: I climb down.", "Mara: I climb up."]


async def test_a_forum_is_followed_from_one_of_its_posts(party):
    forum = party.guild.create_forum_channel("scenes")
    first, second = await party.thread("One", forum), await party.thread("Two", forum)
    await party.gm.at(first)("/story follow")
    await party.ana.at(second).post("Too early.")
    await party.gm.at(first).press("Follow its channel")
    await party.ana.at(second).post("In the second.")
    assert story(party) == ["Mara: In the second."]


async def test_a_thread_with_a_campaign_of_its_own_is_not_followed(followed):
    thread = await followed.thread("Another game")
    await followed.gm.at(thread)("/campaign create name:Other")
    await followed.gm.at(thread).post("Elsewhere.")
    assert story(followed) == story(followed, 2) == []


@pytest.mark.parametrize("stop", ["/story follow on:False", "/undo", "/campaign archive"])
async def test_following_ends(followed, stop):
    await followed.ana.post("Before.")
    await followed.gm(stop)
    await followed.ana.post("After.")
    assert story(followed) == ["Mara: Before."]
    assert bool(followed.store.followed.guilds) == ("archive" in stop)


async def test_a_post_counts_for_the_session_and_a_late_addition_does_not(party):
    party.date_messages()
    early = await party.bo.post("Long ago.")
    await party.pass_time(60)
    await party.follow()
    await party.gm("/session start")
    await party.pass_time(60)
    await party.ana.post("I keep watch.")
    await party.bo.use_menu("Add to story", early.result)
    ended = await party.gm("/session end")
    assert "Mara +1" in ended
    assert "Not counted in the session: Jun" in ended


async def test_the_log_keeps_to_rolls_until_posts_are_asked_for(followed):
    await followed.ana("/roll dice:2d6 reason:footing")
    for number in range(9):
        await followed.ana.post(f"Step {number} along the ledge.")
    await followed.bo.post("Filler. " * 100 + "I see the basilisk." + " Filler." * 100)
    log = await followed.bo("/log")
    assert "footing" in log
    assert "ledge" not in log
    assert "Step 8" in await followed.bo("/log kind:post")
    found = await followed.ana("/log search:basilisk")
    assert "I see the basilisk" in found
    assert len(found.text) < 500


async def test_a_post_blocks_no_undo(followed):
    await followed.cy("/character create name:Kit skills:science 2")
    await followed.cy("/item add name:Rope")
    await followed.cy.post("I coil it.")
    await followed.cy("/say text:Done.")
    assert "Remove post" in await followed.cy.refused("/undo entry:6")
    await followed.cy("/undo entry:5")
    await followed.cy("/undo entry:4")
    assert "Undid #4" in await followed.cy.press("Undo it")
    assert story(followed) == ["Kit: I coil it.", "Kit: Done."]


async def test_a_bare_undo_passes_over_posts(followed):
    await followed.ana("/item add name:Rope")
    await followed.ana.post("I coil it.")
    assert "Rope" in (await followed.ana("/undo")).public


async def test_a_closed_channels_posts_stay_in_it(followed):
    closed = closed_channel(followed, followed.ana, followed.gm)
    await followed.gm.at(closed)("/story follow")
    await followed.ana.at(closed).post("I pocket the key.")
    assert "pocket the key" in await followed.ana("/log search:pocket")
    assert "the key" not in await followed.bo("/log search:pocket")


async def test_without_message_content_a_post_counts_but_has_no_words(party):
    card = await party.follow(message_content=False)
    assert "I cannot read the words" in card.public
    await party.gm("/session start")
    posted = await party.ana.post("I kneel. [[2d6]]")
    assert (story(party), rolls(party)) == (["Mara posted."], [])
    assert "Mara +1" in await party.gm("/session end")

    await party.ana.use_menu("Add to story", posted.result)
    assert story(party) == ["Mara: I kneel. [[2d6]]"]
    await party.restart()
    assert story(party) == ["Mara: I kneel. [[2d6]]"]


async def test_switching_message_content_reads_no_earlier_post_and_erases_none(party):
    await party.follow(message_content=False)
    await party.ana.post("I kneel. [[2d6]]")
    party.message_content = True
    await party.restart()
    assert story(party) == ["Mara posted."]
    await party.gm("/story follow history:True")
    await party.gm.press("Take them in")
    party.message_content = False
    await party.restart()
    assert (story(party), rolls(party)) == (["Mara: I kneel. [[2d6]]"], [])


async def test_a_thread_stays_out_when_its_channel_is_followed_anew(followed):
    chat = await followed.thread("Table talk")
    await followed.gm.at(chat)("/story follow on:False")
    await followed.gm("/story follow on:False")
    await followed.gm("/story follow")
    await followed.ana.at(chat).post("Pizza?")
    assert story(followed) == []
    assert f"but not <#{chat.id}>" in await followed.ana("/campaign info")


async def test_forget_me_erases_posts_for_good(followed):
    posted = await followed.ana.post("My secret recipe.")
    await followed.gm("/prompt")
    await followed.bo.post("I wait.")
    await followed.ana("/forget-me")
    assert "gm" in (await followed.ana.press("Erase it all")).pinged
    await followed.ana.edit(posted, "My secret recipe, again.")
    await followed.restart()
    assert story(followed) == ["Jun: I wait."]
    for trace in (b"recipe", str(followed.ana.id).encode()):
        assert trace not in stored.raw_bytes(followed.file)


async def test_an_import_has_the_posts_and_does_not_roll_them_again(followed):
    posted = await followed.ana.post("I leap. [[2d6]]")
    await followed.gm("/prompt who:Jun")
    ((name, content),) = (await (await followed.gm("/campaign export format:json")).files()).items()
    await followed.gm("/campaign import", file=(name, content))
    await followed.bo.post("Unheard.")
    await followed.gm.press("Follow posts here")
    await followed.ana.edit(posted, "I jump. [[2d6]]")
    assert "gm" in (await followed.bo.post("I follow.")).pinged
    assert story(followed, 2) == ["Mara: I jump. [[2d6]]", "Jun: I follow."]
    assert [entry["kind"] for entry in followed.journal(2)].count("roll") == 1
    assert "I leap" not in all_stored(followed)
