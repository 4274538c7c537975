"""Edits that cannot be read, and deletions of messages, threads and channels."""

import sqlite3
from contextlib import closing

import discord
import pytest

from tests.harness.posts import all_stored, story


@pytest.fixture
async def edited(party):
    """With Message Content off, ana has added a post to the story and then mended a typo."""
    await party.follow(message_content=False)
    posted = await party.ana.post("I kneal.")
    await party.ana.use_menu("Add to story", posted.result)
    await party.ana.edit(posted, "I kneel.")
    assert story(party) == ["Mara: I kneal."]
    assert "You edited" not in await party.bo("/play")
    assert "You edited post #4" in await party.ana("/play")
    return next(m for m in party.channel.history() if m.id == posted.result.id)


@pytest.mark.parametrize("how", ["menu", "form", "remove"])
async def test_an_unread_edit_keeps_the_words_until_its_author_says(party, edited, how):
    if how == "menu":
        await party.ana.use_menu("Add to story", edited)
    elif how == "form":
        await party.ana.submit(await party.ana.press("Add it again"), text="I kneel.")
    else:
        await party.ana.press("Remove it")
    assert story(party) == ([] if how == "remove" else ["Mara: I kneel."])
    assert "You edited" not in await party.ana("/play")


@pytest.mark.parametrize("kept_by", ["adding", "following", "say"])
@pytest.mark.parametrize("when", ["live", "after a restart", "while down"])
async def test_a_deleted_post_goes_where_nothing_is_followed(party, kept_by, when):
    party.date_messages()
    if kept_by == "following":
        await party.follow()
    if kept_by == "say":
        (message,) = (await party.ana("/say text:Xylophone.")).messages
    else:
        message = (await party.ana.post("Xylophone.")).result
        await (
            party.ana.use_menu("Add to story", message)
            if kept_by == "adding"
            else party.gm("/story follow on:False")
        )
    assert story(party) == ["Mara: Xylophone."]
    if when == "while down":
        async with party.down():
            party.env.backend.delete_message(party.channel.id, message.id)
    else:
        await (party.restart() if when != "live" else party.env.settle())
        party.env.backend.delete_message(party.channel.id, message.id)
        await party.env.settle()
    assert "Xylophone" not in all_stored(party)


async def test_an_edit_is_followed_there_too_and_rolls_nothing(followed):
    posted = await followed.ana.post("I kneal.")
    await followed.gm("/story follow on:False")
    assert not (await followed.ana.edit(posted, "I kneel. [[2d6]]")).messages
    assert story(followed) == ["Mara: I kneel. [[2d6]]"]


@pytest.fixture
async def thread(followed):
    thread = await followed.thread("The hold")
    await followed.ana.at(thread).post("Xylophone.")
    await followed.ana.post("Elsewhere.")
    return thread


async def delete(game, channel):
    game.env.backend.delete_channel(channel.id)
    await game.env.settle()


@pytest.mark.parametrize("while_down", [False, True])
async def test_the_gm_is_asked_about_a_deleted_thread_and_may_erase_it(
    followed, thread, while_down
):
    if while_down:
        async with followed.down():
            await delete(followed, thread)
        asked = followed.on_return
    else:
        asked = await followed.overhear(delete(followed, thread))
    assert ("“The hold” was deleted" in asked, asked.pinged) == (True, {"gm"})
    assert "Only a GM" in await followed.ana.refused(followed.ana.press("Erase its posts"))
    await followed.gm.press("Erase its posts")
    assert story(followed) == ["Mara: Elsewhere."]
    assert "Nothing here" in await followed.ana("/log search:xylophone")


async def test_a_thread_that_is_kept_is_not_asked_about_again(followed, thread):
    await delete(followed, thread)
    assert "was deleted" in await followed.gm("/play")
    assert "was deleted" not in await followed.gm.press("Keep its posts")
    async with followed.down():
        pass
    assert (followed.on_return.messages, len(story(followed))) == ([], 2)


async def test_a_private_threads_name_is_not_told(followed):
    thread = await followed.thread("hush", private=True)
    await followed.bot.get_channel(thread.id).add_user(discord.Object(followed.gm.id))
    await followed.gm.at(thread).post("Psst.")
    asked = await followed.overhear(delete(followed, thread))
    assert ("was deleted" in asked, "hush" in asked) == (True, False)


async def test_after_an_upgrade_a_post_that_was_kept_before_it_is_still_followed(party):
    (message,) = (await party.ana("/say text:Xylophone.")).messages
    async with party.down():
        with closing(sqlite3.connect(party.folder / "agenda.db")) as index:
            index.executescript("DROP TABLE with_posts; DROP TABLE people")
    await party.pass_time(60)
    party.env.backend.delete_message(party.channel.id, message.id)
    await party.env.settle()
    assert "Xylophone" not in all_stored(party)
