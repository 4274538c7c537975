"""A followed channel holds the story, and its bookkeeping goes beside it."""

import pytest

from bot.common.durations import HOUR
from tests.harness import mishaps
from tests.harness.game import text_of

BOOKKEEPING = [
    "/item add name:Rope price:2",
    "/pay to:Jun amount:3",
    "/practice skill:science hours:1",
    "/rest kind:recreation",
    "/orders away:2d",
    "/study skill:science insight:Coils hum",
    "/undo",
]


def shown_in(channel, seen):
    """The new public messages there."""
    new = (m for m in seen.messages if m.id in seen.posted and not m.flags.ephemeral)
    return [m for m in new if m.channel.id == channel.id and not m.is_system()]


async def follow_in(game, channel):
    await game.gm.at(channel)("/story follow")
    return game.ana.at(channel)


async def test_bookkeeping_goes_to_one_thread_and_its_author_gets_a_receipt(followed):
    for line in BOOKKEEPING:
        seen = await followed.ana(line)
        assert (bool(seen.private), shown_in(followed.channel, seen)) == (True, []), line
        (card,) = shown_in(followed.side_thread(), seen)
        assert card.flags.silent != line.startswith("/study"), line


async def test_a_check_and_an_award_stay_in_the_story_and_ring_nobody(followed):
    check = await followed.ana("/check science effort:7 diff:20")
    award = await followed.gm("/award who:party skill:science xp:2 kind:study")
    for seen in (check, award):
        (card,) = shown_in(followed.channel, seen)
        assert (card.flags.silent, seen.pinged, seen.private) == (True, set(), "")
    assert not followed.channel.threads


async def test_a_channel_that_is_not_followed_keeps_its_bookkeeping(party):
    seen = await party.ana("/item add name:Rope")
    assert ("Rope" in seen.public, seen.private, party.channel.threads) == (True, "", [])


async def test_two_at_once_make_one_thread(followed):
    await followed.gm("/campaign settings deadline:4h")
    await followed.gm.post("The hatch opens.")
    assert (await followed.pass_time(3 * HOUR)).pinged == {"ana", "bo"}
    assert len(followed.side_thread().history()) == 2


async def test_a_claim_is_settled_there_and_the_log_links_to_it(followed):
    asked = await followed.ana("/study skill:science insight:Coils hum")
    thread = followed.side_thread()
    (card,) = shown_in(thread, asked)
    assert asked.pinged == {"gm"}
    await followed.restart()
    settled = await followed.gm.at(thread).press("2")
    assert ("granted" in settled.public, shown_in(followed.channel, settled)) == (True, [])
    assert followed.sheet("Mara")["xp"]["Science"] == 2
    assert f"/{thread.id}/{card.id}" in (await followed.bo("/log")).markdown


async def test_an_undo_marks_the_card_in_the_thread(followed):
    bought = await followed.ana("/item add name:Rope")
    await followed.ana("/undo")
    assert "Undone" in followed.side_thread().history()[0].content
    assert "Undone" in bought.now(followed)


async def test_what_is_written_in_the_thread_is_no_part_of_the_story(followed):
    await followed.ana("/item add name:Rope")
    ana = followed.ana.at(followed.side_thread())
    await ana.post("Was that rope cheap?")
    assert "cheap" not in await followed.gm("/log")
    assert (await ana("/item add name:Lamp")).private == ""


async def test_a_posts_bookkeeping_gets_a_tick_and_its_dice_a_reply(followed):
    given = await followed.gm.post("She hands it over. [[give Mara Rope]]")
    assert shown_in(followed.channel, given) == []
    assert "Rope" in text_of(shown_in(followed.side_thread(), given))
    assert await reactions(followed, given) == ["✅"]
    mixed = await followed.gm.post("And a lamp. [[give Mara Lamp]] [[d6]]")
    assert "Lamp" in text_of(shown_in(followed.channel, mixed))


async def reactions(game, posted):
    message = await game.bot.get_channel(game.channel.id).fetch_message(posted.result.id)
    return [str(each.emoji) for each in message.reactions]


async def test_a_posts_answer_to_a_request_goes_into_the_card(followed):
    await followed.gm("/request science diff:20")
    answer = await followed.ana.post("I look closer. [[science 7]]")
    assert (shown_in(followed.channel, answer), await reactions(followed, answer)) == ([], ["🎲"])
    assert "Science 8 + effort 7" in answer
    await mishaps.deny_the_bot(followed, followed.channel, "add_reactions")
    (reply,) = shown_in(followed.channel, await followed.bo.post("Me too. [[science]]"))
    assert "Science 3 + effort 5" in text_of([reply])


@pytest.mark.parametrize("lacking", ["create_public_threads", "send_messages_in_threads"])
async def test_without_threads_it_is_one_silent_line(followed, lacking):
    await mishaps.deny_the_bot(followed, followed.channel, lacking)
    seen = await followed.ana("/item add name:Rope price:2")
    (line,) = shown_in(followed.channel, seen)
    assert text_of([line]) == "-# Mara buys Rope for 2 Credits · #4"
    assert (line.flags.silent, "98 Credits" in seen.private) == (True, True)
    claim = await followed.ana("/study skill:science insight:Coils hum")
    assert (claim.pinged, "[2]" in text_of(shown_in(followed.channel, claim))) == ({"gm"}, True)


async def test_a_deleted_thread_is_made_again(followed):
    await followed.ana("/item add name:Rope")
    await mishaps.delete_channel(followed, followed.side_thread())
    seen = await followed.ana("/item add name:Lamp")
    assert "Lamp" in text_of(shown_in(followed.side_thread(), seen))


async def test_an_outage_loses_no_card(followed):
    await followed.ana("/item add name:Rope")
    mishaps.fail_posts(followed, followed.side_thread(), times=1)
    assert not (await followed.ana("/item add name:Lamp")).public
    await followed.restart()
    assert "Lamp" in text_of(shown_in(followed.side_thread(), await followed.pass_time(HOUR)))


async def test_a_gm_picks_a_channel_and_can_take_that_back(followed):
    books = followed.guild.create_text_channel("books")
    assert "Only a GM" in await followed.ana.refused("/story follow", bookkeeping=books)
    await followed.gm("/story follow", bookkeeping=books)
    assert f"<#{books.id}>" in await followed.bo("/campaign info")
    assert shown_in(books, await followed.ana("/study skill:science insight:Coils"))
    assert "granted" in await followed.gm.at(books).press("1")
    await followed.gm("/story follow", bookkeeping=followed.channel)
    seen = await followed.ana("/item add name:Rope price:2")
    assert ("98 Credits" in seen.public, seen.private) == (True, "")
    await followed.gm("/undo")
    await followed.gm("/undo")
    assert shown_in(books, await followed.ana("/item add name:Lamp"))


async def test_a_picked_channel_is_bound_unless_another_campaign_has_it(game):
    books, theirs = (game.guild.create_text_channel(name) for name in ("books", "theirs"))
    await game.gm("/campaign create name:Ours")
    await game.gm.at(theirs)("/campaign create name:Theirs")
    assert "Another campaign" in await game.gm.refused("/story follow", bookkeeping=theirs)
    both = await game.gm("/story follow", bookkeeping=books)
    assert ("I follow" in both.public, f"go to <#{books.id}>" in both.public) == (True, True)
    assert (await game.gm.at(books)("/campaign info")).private.startswith("Ours")


async def test_nothing_leaves_a_closed_channel_or_a_private_thread(followed):
    books = followed.guild.create_text_channel("books")
    await followed.gm("/story follow", bookkeeping=books)
    vault = mishaps.closed_channel(followed, followed.gm, followed.ana)
    seen = await (await follow_in(followed, vault))("/item add name:Idol")
    assert shown_in(followed.side_thread(vault), seen)
    assert "closed" in await followed.gm.at(vault).refused("/story follow", bookkeeping=books)
    assert "closed" in await followed.gm.refused("/story follow", bookkeeping=vault)
    thread = await followed.thread("Whisper", private=True)
    for player in (followed.gm, followed.ana):
        await followed.bot.http.add_user_to_thread(thread.id, player.id)
    seen = await followed.ana.at(thread)("/item add name:Poison")
    assert {m.channel.id for m in seen.messages} == {thread.id}
    assert books.history() == []


async def test_a_threads_bookkeeping_goes_beside_it_only_if_its_channel_plays_the_game(game):
    scene = await game.thread("Scene")
    await game.gm.at(scene)("/campaign create name:Ours")
    await game.ana.at(scene)("/character create name:Mara skills:science 8")
    ana = await follow_in(game, scene)
    (line,) = shown_in(scene, await ana("/item add name:Rope"))
    assert text_of([line]).startswith("-# Mara gains Rope")
    await game.gm.at(scene)("/campaign bind", channel=game.channel)
    seen = await ana("/item add name:Lamp")
    assert shown_in(game.side_thread(), seen)


async def test_an_export_takes_no_side_channel_with_it(followed):
    await followed.ana("/item add name:Rope")
    await followed.gm("/story follow", bookkeeping=followed.guild.create_text_channel("books"))
    (file,) = (await (await followed.gm("/campaign export format:json")).files()).items()
    gm = followed.other_server("gm")
    await gm("/campaign import", file=file)
    await gm("/story follow")
    seen = await gm("/item add name:Lamp character:Mara")
    assert {message.guild.id for message in seen.messages} == {gm.channel.guild.id}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/request science diff:20", "Roll Science"),
        ("/prompt text:Who opens it?", "Who opens it?"),
        ("/time advance days:2", "2 days pass"),
        ("/scene text:The hold.", "The hold."),
        ("/award who:Mara skill:science xp:1 kind:study", "+1 Science XP"),
    ],
)
async def test_story_that_is_begun_in_the_thread_goes_to_the_channel(followed, line, words):
    await followed.ana("/item add name:Rope")
    thread = followed.side_thread()
    seen = await followed.gm.at(thread)(line)
    assert words in text_of(shown_in(followed.channel, seen))
    assert (shown_in(thread, seen), f"<#{followed.channel.id}>" in seen.private) == ([], True)
    assert followed.journal()[-1]["channel"] == followed.channel.id


async def test_a_request_from_the_thread_is_answered_in_the_story(followed):
    await followed.ana("/item add name:Rope")
    thread = followed.side_thread()
    card = await followed.gm.at(thread)("/request science")
    await followed.ana.post("I look. [[science 3]]")
    assert "Science 8 + effort 3" in card.now(followed)
    assert "for bookkeeping" in await followed.bo.at(thread).refused("/say text:I wait.")
    assert "for bookkeeping" in await followed.gm.at(thread).refused("/story follow")
    assert shown_in(thread, await followed.bo.at(thread)("/roll dice:d6"))


async def test_a_private_claim_that_is_settled_from_the_panel_stays_private(followed):
    thread = await followed.thread("Whisper", private=True)
    for player in (followed.gm, followed.ana):
        await followed.bot.http.add_user_to_thread(thread.id, player.id)
    await followed.ana.at(thread)("/study skill:science insight:The captain lies")
    await followed.gm("/play")
    await followed.gm.press("Mara's XP")
    settled = await followed.gm.press("2")
    assert {m.channel.id for m in settled.messages if not m.flags.ephemeral} == {thread.id}
    assert followed.sheet("Mara")["xp"]["Science"] == 2
    for line in ("/log", "/xp character:Mara"):
        assert ("+2" in await followed.bo(line), "+2" in await followed.ana(line)) == (False, True)


async def test_a_fight_is_run_from_the_thread(followed):
    await followed.gm("/character create name:Raider skills:fighting 3 npc:true")
    await followed.ana("/item add name:Rope")
    gm = followed.gm.at(followed.side_thread())
    for line, words in (("/fight start foes:Raider", "Round 1"), ("/fight end", "is over")):
        seen = await gm(line)
        assert words in text_of(shown_in(followed.channel, seen))
        assert shown_in(gm.channel, seen) == []


async def test_a_check_in_the_thread_answers_the_request_that_was_reminded_of_there(followed):
    card = await followed.gm.at(await followed.thread("Pub"))("/request science who:Mara")
    await followed.pass_time(37 * HOUR)
    rolled = await followed.ana.at(followed.side_thread())("/check science effort:3")
    assert "Science 8 + effort 3" in card.now(followed)
    assert shown_in(followed.channel, rolled) == []
