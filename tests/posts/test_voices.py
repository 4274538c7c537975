"""Narrating with /say, and the message commands that add, edit and remove a post."""

import discord
import pytest

from tests.harness.posts import all_stored, rolls, story


def in_channel(game):
    """The words and cards of every public message."""
    public = game.channel.history()
    return " ".join(f"{m.content} {[e.description for e in m.embeds]}" for m in public)


@pytest.fixture(params=["webhook", "card"])
async def said_by(request, party):
    """The party, where /say speaks through a webhook or, lacking that, in the bot's own card."""
    if request.param == "card":
        overwrite = discord.PermissionOverwrite(manage_webhooks=False)
        role = party.guild.default_role
        channel = party.guild.create_text_channel("plain", overwrites={role: overwrite})
        party.channel = party.ana.channel = party.bo.channel = party.gm.channel = channel
    return party


async def test_a_gm_narrates_and_speaks_as_a_walk_on(party):
    assert (await party.gm("/say text:Rain, for [[1d6]] hours.")).messages[
        0
    ].author.name == "Narrator"
    form = await party.gm("/say voice:The barkeep: Bob")
    spoken = await party.gm.submit(form, text="Last orders!")
    assert spoken.messages[0].author.name == "The barkeep: Bob"
    assert story(party)[1] == "The barkeep: Bob: Last orders!"
    assert "Only a character can" in await party.gm.refused("/say text:[[check science]]")
    assert "not both" in await party.gm.refused("/say text:Hi character:Mara voice:Bob")
    assert "Only a GM" in await party.ana.refused("/say text:Hi voice:Bob")


async def test_what_say_posted_is_in_a_followed_story_once(followed):
    await followed.ana("/say text:Hello.")
    await followed.restart()
    assert story(followed) == ["Mara: Hello."]


async def test_an_author_edits_a_say_and_its_roll_stays(said_by):
    game = said_by
    (post, *_) = (await game.ana("/say text:I lepe [[2d6]] over.")).messages
    assert "Only a GM" in await game.bo.refused(game.bo.use_menu("Edit post", post))
    form = await game.ana.use_menu("Edit post", post)
    assert form.form == {"text": "I lepe [[#3]] over."}
    assert "no new roll" in await game.ana.refused(game.ana.submit(form, text="[[#3]] [[9d6]]"))
    await game.ana.submit(await game.ana.use_menu("Edit post", post), text="I leap.")
    (roll,) = rolls(game)
    summary = roll.removeprefix("Mara: ").removesuffix(".")
    assert story(game) == [f"Mara: I leap.\n[{summary}]"]
    game.dismiss_private_cards()
    assert "I leap." in in_channel(game)
    assert "lepe" not in in_channel(game) + all_stored(game)


@pytest.mark.parametrize("roll", ["", "[[2d6]]"])
async def test_removing_a_say_leaves_only_its_rolls(said_by, roll):
    game = said_by
    (post, *_) = (await game.ana(f"/say text:Blunder {roll}")).messages
    await game.ana.use_menu("Remove post", post)
    assert "Blunder" not in in_channel(game) + all_stored(game)
    assert (post.id in [m.id for m in game.channel.history()]) == bool(roll)
    assert len(rolls(game)) == bool(roll)


async def test_undo_takes_a_say_down_without_quoting_it(said_by):
    await said_by.ana("/say text:Blunder")
    undone = await said_by.ana("/undo")
    assert "taken down" in undone
    assert "Redo" not in undone
    assert "Blunder" not in undone.text + in_channel(said_by) + all_stored(said_by)


async def test_a_long_say_is_edited_and_removed_from_any_of_its_parts(said_by):
    game = said_by
    *_, last = (await game.ana("/say", text="Wordy words. " * 400)).messages
    form = await game.ana.use_menu("Edit post", last)
    assert " ".join(form.form.values()).split() == ["Wordy", "words."] * 400
    await game.ana.submit(form, text="Brief. " * 100, rest="")
    assert "Wordy" not in in_channel(game)
    (left,) = (
        m
        for m in game.channel.history()
        if "Brief" in f"{m.content}{m.embeds[:1] and m.embeds[0].description}"
    )
    await game.gm.use_menu("Remove post", left)
    assert "Brief" not in in_channel(game)


async def test_an_edit_that_outgrows_its_message_is_refused_and_handed_back(party):
    (post,) = (await party.ana("/say text:Short.")).messages
    form = await party.ana.use_menu("Edit post", post)
    seen = await party.ana.submit(form, text="Long. " * 500)
    assert "must fit" in seen.private
    assert await seen.files()
    assert story(party) == ["Mara: Short."]


async def test_an_ordinary_post_is_edited_removed_and_added_again(followed):
    posted = await followed.ana.post("I lepe.")
    await followed.gm.submit(await followed.gm.use_menu("Edit post", posted.result), text="I leap.")
    await followed.restart()
    assert story(followed) == ["Mara: I leap."]
    await followed.ana.use_menu("Remove post", posted.result)
    await followed.ana.edit(posted, "I jump. [[2d6]]")
    await followed.restart()
    assert (story(followed), rolls(followed)) == ([], [])
    await followed.ana.use_menu("Add to story", posted.result)
    assert story(followed) == ["Mara: I jump. [[2d6]]"]


async def test_add_to_story_works_where_nothing_is_followed(party):
    posted, onlooker = await party.ana.post("I leap. @Arbiter 2d6"), await party.cy.post("Wow.")
    add = "Add to story"
    assert "Only a GM" in await party.bo.refused(party.bo.use_menu(add, posted.result))
    assert "have a character" in await party.gm.refused(party.gm.use_menu(add, onlooker.result))
    assert "a bot's" in await party.gm.refused(party.gm.use_menu(add, posted.messages[0]))
    assert "Added to the story" in await party.gm.use_menu(add, posted.result)
    assert "already" in await party.ana.refused(party.ana.use_menu(add, posted.result))
    await party.ana.edit(posted, "I soar. @Arbiter 2d6")
    assert (story(party), len(rolls(party))) == (["Mara: I soar. [[2d6]]"], 1)


async def test_a_say_that_was_shortened_is_not_cut_off_when_it_grows_again(party):
    first, *_ = (await party.ana("/say", text="Wordy words. " * 250)).messages
    await party.ana.submit(await party.ana.use_menu("Edit post", first), text="Brief.")
    form = await party.ana.use_menu("Edit post", first)
    seen = await party.ana.submit(form, text="Long again. " * 250 + "Finale.")
    assert "must fit" in seen.private


async def test_deleting_a_later_part_of_a_say_erases_its_words(followed):
    *_, last = (await followed.ana("/say", text="Wordy words. " * 250 + "Xylophone.")).messages
    followed.env.backend.delete_message(followed.channel.id, last.id)
    await followed.env.settle()
    assert "Xylophone" not in all_stored(followed)


async def test_an_edit_that_discord_did_not_take_is_not_called_done(party):
    (post,) = (await party.ana("/say text:Xylophone.")).messages
    (hook,) = await party.bot.get_channel(party.channel.id).webhooks()
    await hook.delete()
    seen = await party.ana.submit(await party.ana.use_menu("Edit post", post), text="Trumpet.")
    assert "Discord did not let me" in seen.private


async def test_only_a_gm_puts_back_what_a_gm_removed(followed):
    post = (await followed.ana.post("I cheat.")).result
    await followed.gm.use_menu("Remove post", post)
    assert "Only a GM" in await followed.ana.refused(followed.ana.use_menu("Add to story", post))
    await followed.gm.use_menu("Add to story", post)
    assert story(followed) == ["Mara: I cheat."]


async def test_undo_asks_before_it_reaches_past_a_post_to_a_say(followed):
    await followed.ana("/say text:My best speech.")
    await followed.ana.post("Oops.")
    assert "delete its message" in await followed.ana.refused("/undo")
    assert "Health" not in await followed.ana.press("Take down #4")
    assert story(followed) == ["Mara: Oops."]
