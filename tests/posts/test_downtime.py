"""What was posted, edited and deleted while the bot was not listening."""

import discord
import pytest

from bot.common.durations import DAY, HOUR, MINUTE
from bot.game.posts import keeping, missed
from cogs.posts.listening import catching_up
from tests.harness.posts import all_stored, rolls, story

HISTORY = "GET", "/channels/*/messages"


def reads(game, since=0):
    requests = game.env.http_requests[since:]
    return [r for r in requests if r.method == "GET" and r.path.endswith("/messages")]


async def test_missed_posts_are_found_in_order_and_roll_once(followed):
    thread = await followed.thread("The hold")
    await followed.ana.post("One.")
    async with followed.down(HOUR):
        await followed.bo.post("Two. [[2d6]]")
        await followed.ana.at(thread).post("Three.")
        await followed.cy.post("An onlooker's [[typo]].")
    assert "Rolled" in followed.on_return
    await followed.ana.post("Four.")
    async with followed.down():
        pass
    assert not followed.on_return.messages
    assert story(followed) == ["Mara: One.", "Jun: Two. [[2d6]]", "Mara: Three.", "Mara: Four."]
    assert len(rolls(followed)) == 1


async def test_edits_and_deletions_are_found_however_far_back(followed, monkeypatch):
    monkeypatch.setattr(catching_up, "REACH_MESSAGES", 4)
    beyond, buried = await followed.ana.post("Ancient."), await followed.ana.post("Buried.")
    for _ in range(4):
        await followed.cy.post("Chatter.")
    edited, deleted = await followed.ana.post("Typo."), await followed.ana.post("Regret.")
    refused, newest = await followed.bo.post("Go [[2x]]"), await followed.ana.post("Newest.")
    await followed.pass_time(HOUR)
    async with followed.down():
        await followed.ana.edit(beyond, "Rewritten.")
        await followed.ana.edit(edited, "Mended.")
        await followed.bo.edit(refused, "Go [[2d6]]")
        for post in (buried, deleted, newest):
            await followed.ana.delete(post)
    assert story(followed) == ["Mara: Rewritten.", "Mara: Mended.", "Jun: Go [[2d6]]"]
    assert "edited post" in followed.on_return
    assert not any(word in all_stored(followed) for word in ("Typo", "Regret", "Newest", "Buried"))


async def test_a_missed_answer_is_found_before_the_deadline_acts(followed):
    await followed.gm("/prompt deadline:1h")
    await followed.ana.post("I run.")
    async with followed.down(2 * HOUR):
        await followed.bo.post("So do I.")
    assert "The posts are in" in followed.on_return
    assert "Time is up" not in followed.on_return


async def test_every_deadline_waits_while_the_history_cannot_be_read(followed):
    await followed.gm("/prompt deadline:1h")
    await followed.gm("/request skill:science deadline:1h")
    async with followed.down(2 * HOUR):
        await followed.bo.post("I run.")
        followed.env.inject_error(*HISTORY, status=503)
    assert (followed.on_return.messages, followed.dice.rolled) == ([], 0)
    late = await followed.pass_time(120)
    assert "Time is up, and Mara did not post" in late
    assert "#5 · complete" in late


async def test_a_lost_index_is_rebuilt_and_misses_nothing(followed):
    await followed.gm("/prompt who:Mara deadline:1h")
    async with followed.down(2 * HOUR):
        await followed.ana.post("I run.")
        (followed.folder / "agenda.db").unlink()
    assert "Time is up" not in followed.on_return
    assert "The posts are in" in await followed.pass_time(15)


async def test_a_server_that_has_long_been_quiet_is_left_alone(followed):
    await followed.gm("/campaign settings silence:off rhythm:off")
    await followed.ana.post("The end.")
    await followed.pass_time(20 * DAY)
    before = len(followed.env.http_requests)
    await followed.restart()
    assert not reads(followed, before)
    assert not followed.store._idle
    async with followed.down(20 * DAY):
        await followed.ana.post("Or is it?")
    assert story(followed)[-1] == "Mara: Or is it?"


@pytest.mark.logs_errors
async def test_a_post_that_could_not_be_stored_is_found_again(followed, monkeypatch):
    async def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(followed.store, "commit", full)
        await followed.ana.post("I run. [[2d6]]")
    assert "Rolled" in await followed.pass_time(HOUR)
    assert story(followed) == ["Mara: I run. [[2d6]]"]


async def test_the_old_invite_works_and_is_told_what_it_lacks(party):
    denied = {party.guild.default_role: discord.PermissionOverwrite(read_message_history=False)}
    old = party.guild.create_text_channel("old", overwrites=denied)
    party.date_messages()
    assert "Read Message History" in (await party.gm.at(old)("/story follow")).private
    assert "Read Message History" in (await party.gm.at(old)("/story follow history:True")).private
    (reply,) = (await party.ana.at(old).post("I run. [[2d6]]")).messages
    assert reply.reference is None
    await party.restart()
    assert story(party) == ["Mara: I run. [[2d6]]"]


async def test_a_post_made_between_identify_and_ready_is_found(followed):
    game, bot = followed, followed.bot
    await game.ana.post("One.")
    await game.pass_time(HOUR)
    game.env.backend.subscribers.remove(game.env._gateway_feed)
    await bot.on_shard_disconnect(0)
    await bot.before_identify_hook(0, initial=True)  # live, it then sleeps for 5 s
    await game.pass_time(1)  # a tick, before the new session has begun
    await game.ana.post("Two. [[2d6]]")
    game.env.backend.subscribers.append(game.env._gateway_feed)
    await bot.on_shard_ready(0)
    await game.pass_time(MINUTE)
    await game.pass_time(HOUR)
    await game.restart()
    assert story(game) == ["Mara: One.", "Mara: Two. [[2d6]]"]


@pytest.mark.parametrize("why", ["index lost", "just followed"])
async def test_with_no_heard_time_a_threads_missed_post_is_found(followed, why):
    game = followed
    thread = await game.thread("The hold")
    await game.ana.post("One.")
    if why == "index lost":
        await game.pass_time(HOUR)
    async with game.down(HOUR):
        await game.bo.at(thread).post("Two. [[2d6]]")
        game._skipped += MINUTE
        await game.ana.post("Three.")
        if why == "index lost":
            (game.folder / "agenda.db").unlink()
    await game.pass_time(15)
    assert story(game) == ["Mara: One.", "Jun: Two. [[2d6]]", "Mara: Three."]


async def test_deleting_a_threads_only_post_while_down_erases_it(followed):
    thread = await followed.thread("The hold")
    posted = await followed.ana.at(thread).post("Xylophone.")
    await followed.pass_time(HOUR)
    async with followed.down():
        await followed.ana.delete(posted)
    assert "Xylophone" not in all_stored(followed)


async def test_a_roll_mended_while_down_rolls(followed):
    """It was refused in an aside, which the story does not keep."""
    refused = await followed.ana.post("ooc: [[2x]]")
    await followed.pass_time(HOUR)
    async with followed.down():
        await followed.ana.edit(refused, "ooc: [[2d6]]")
    assert len(rolls(followed)) == 1


@pytest.mark.parametrize("why", ["short downtime", "private", "just followed", "long downtime"])
async def test_a_post_in_a_thread_that_was_then_closed_is_found(followed, monkeypatch, why):
    """simcord lists archived threads at connect. Discord does not."""
    game = followed
    thread = await game.thread("The hold", private=why == "private")
    if why == "private":
        await game.bot.http.add_user_to_thread(thread.id, game.ana.id)
    if why != "just followed":
        await game.pass_time(HOUR)
    add = discord.Guild._add_thread
    monkeypatch.setattr(
        discord.Guild,
        "_add_thread",
        lambda guild, each: None if each.archived else add(guild, each),
    )
    async with game.down(10 * MINUTE if why == "short downtime" else 3 * DAY):
        await game.ana.at(thread).post("Down here.")
        await game.bot.http.edit_channel(thread.id, archived=True)
        stamp = game.env.backend.now_iso()
        game.env.backend.channels[thread.id].thread_metadata.archive_timestamp = stamp
    assert game.bot.get_channel(thread.id) is None
    assert story(game) == ["Mara: Down here."]


@pytest.mark.parametrize("when", ["while down", "live"])
async def test_a_gm_by_role_loses_no_post(followed, when):
    game = followed
    await game.give_role(game.cy, "Storytellers")
    await game.gm("/campaign gm who:@Storytellers")
    if when == "while down":
        async with game.down():
            await game.cy.post("Rain falls.")
    else:
        await game.cy.post("Rain falls.")
    assert story(game) == ["Narrator: Rain falls."]


async def test_any_number_of_missed_posts_is_taken_in(followed, monkeypatch):
    monkeypatch.setattr(catching_up, "_IN_MEMORY", 30)
    monkeypatch.setattr(catching_up, "_LOOKAHEAD", 5)
    async with followed.down(HOUR):
        for count in range(130):
            followed.env.backend.create_message(followed.channel.id, followed.ana.id, f"No {count}")
    assert story(followed) == [f"Mara: No {count}" for count in range(130)]


async def test_posts_that_vanished_go_a_commit_at_a_time_and_cost_no_request_each(
    followed, monkeypatch
):
    monkeypatch.setattr(missed, "AT_A_TIME", 10)
    posts = [await followed.ana.post(f"No {count}") for count in range(35)]
    await followed.pass_time(HOUR)
    sizes, remove = [], keeping.remove
    monkeypatch.setattr(keeping, "remove", lambda gone: sizes.append(len(gone)) or remove(gone))
    async with followed.down():
        followed.env.backend.bulk_delete_messages(followed.channel.id, [p.result.id for p in posts])
        before = len(followed.env.http_requests)
    assert (story(followed), max(sizes)) == ([], 10)
    assert len([r for r in followed.env.http_requests[before:] if "/messages" in r.path]) < 5


async def test_a_long_quiet_server_is_rechecked_after_the_others(followed):
    posted = await followed.ana.post("The end.")
    await followed.ana.post("Truly.")
    await followed.pass_time(20 * DAY)
    async with followed.down():
        await followed.ana.delete(posted)
    await followed.pass_time(HOUR)
    assert story(followed) == ["Mara: Truly."]


async def test_a_post_in_a_thread_that_is_not_cached_is_heard(followed):
    thread = await followed.thread("The hold")
    guild = followed.bot.get_guild(followed.guild.id)
    guild._remove_thread(discord.Object(thread.id))
    assert "Rolled" in await followed.ana.at(thread).post("Down here. [[2d6]]")
    assert story(followed) == ["Mara: Down here. [[2d6]]"]
