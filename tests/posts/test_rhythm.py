"""Whose move it is, from the posts alone."""

import re

import pytest

from bot.common.durations import DAY, HOUR
from tests.harness.posts import ProxyBot


async def whose_move(game, player=None):
    """The characters awaited, "GM", or None."""
    text = (await (player or game.gm)("/waiting")).text
    if found := re.search(r"The players' move.*\n(.*)", text):
        return set(re.findall(r"(\w+) \(", found[1]))
    return "GM" if "The GM's move" in text else None


async def test_a_gms_post_hands_the_move_over_and_the_answers_hand_it_back(followed):
    calls = followed.env.http_requests
    before = len(calls)
    await followed.gm.post("Who has come to see you go?")
    await followed.ana.post("((back in five))")
    assert len(calls) == before
    assert await whose_move(followed) == {"Mara", "Jun"}
    before = len(calls)
    await followed.ana.post("My sister.")
    assert len(calls) == before
    assert await whose_move(followed) == {"Jun"}
    assert "The players' move: Jun" in await followed.ana("/play")
    assert "You owe" in await followed.bo("/play")
    assert not (await followed.bo.post("Nobody.")).messages
    assert await whose_move(followed) == "GM"
    assert "The GM's move" in await followed.gm("/play")
    assert "The GM's move" in await followed.ana("/play")


async def test_the_table_card_says_whose_move_it_is(followed):
    await followed.gm("/story card")
    await followed.gm.post("The hatch opens.")
    await followed.ana.post("I go in.")
    assert re.search(r"Jun\n#\d+ The players' move", (await followed.pass_time(120)).text)
    await followed.bo.post("So do I.")
    assert "The GM's move" in await followed.pass_time(120)


async def test_whoever_is_late_is_reminded_once_and_so_is_the_gm(followed):
    await followed.gm("/campaign settings silence:off")
    await followed.gm.post("The hatch opens.")
    await followed.ana.post("I go in.")
    assert not (await followed.pass_time(35 * HOUR)).messages
    assert (await followed.pass_time(2 * HOUR)).pinged == {"bo"}
    assert not (await followed.pass_time(12 * HOUR)).messages
    assert await whose_move(followed) == "GM"
    late = await followed.pass_time(37 * HOUR)
    assert (late.pinged, "Your move, GM" in late) == ({"gm"}, True)
    assert not (await followed.pass_time(20 * DAY)).messages
    assert await whose_move(followed) == "GM"


async def test_with_no_answer_it_stays_with_the_players_until_the_first(followed):
    await followed.gm.post("The hatch opens.")
    assert (await followed.pass_time(3 * DAY)).pinged == {"ana", "bo"}  # though both times passed
    assert not (await followed.pass_time(DAY)).messages
    assert await whose_move(followed) == {"Mara", "Jun"}
    await followed.bo.post("Sorry! I go in.")
    assert await whose_move(followed) == "GM"


@pytest.mark.parametrize("message_content", [True, False])
async def test_a_mention_hands_the_move_to_just_that_player(party, message_content):
    await party.follow(message_content=message_content)
    await party.gm.post("@ana, the captain looks at you.")
    assert await whose_move(party) == {"Mara"}
    await party.ana.post("Ask him. @bo?")
    assert await whose_move(party) == {"Jun"}
    await party.bo.post("It was me.")
    assert await whose_move(party) == "GM"


async def test_a_mention_that_goes_unanswered_gives_the_move_back_to_the_gm(followed):
    await followed.gm.post("@ana, the captain looks at you.")
    await followed.ana.post("Ask him. @bo?")
    await followed.pass_time(2 * DAY + HOUR)
    assert await whose_move(followed) == "GM"


async def test_after_two_moves_a_silent_player_is_not_waited_for_until_they_are_back(followed):
    for _ in range(2):
        await followed.gm.post("And then.")
        await followed.ana.post("I go on.")
        await followed.pass_time(2 * DAY + HOUR)
    await followed.gm.post("And then.")
    assert await whose_move(followed) == {"Mara"}
    await followed.bo.post("I catch up.")
    await followed.gm.post("And then.")
    assert await whose_move(followed) == {"Mara", "Jun"}


async def test_a_gm_who_writes_as_their_own_character_hands_nothing_over(followed):
    await followed.gm("/character create name:Doc skills:medicine 5")
    await followed.gm.post("The hatch opens.")
    await followed.ana.post("I go in.")
    await followed.gm.post("Doc: I follow her.")
    assert await whose_move(followed) == {"Jun"}


async def test_prose_after_a_mention_of_the_bot_is_a_post(party):
    await party.follow(message_content=False)
    assert not (await party.gm.post("@Arbiter The cellar is dark. @ana, what now?")).messages
    assert await whose_move(party) == {"Mara"}


async def test_a_mention_in_an_aside_or_a_direction_hands_nothing_over(followed):
    await followed.gm.post("All is quiet. ((@ana happy birthday)) [[give @bo Rope]]")
    assert await whose_move(followed) == {"Mara", "Jun"}


async def test_a_roll_or_a_pass_is_an_answer_and_bookkeeping_is_not(followed):
    await followed.gm.post("The hatch opens.")
    await followed.ana("/item add name:Rope")
    await followed.bo("/check science effort:2 diff:10")
    assert await whose_move(followed) == {"Mara"}
    await followed.ana("/play")
    await followed.ana.press("Nothing to add")
    assert await whose_move(followed) == "GM"
    await followed.gm.post("[[give Mara Lamp]]")
    assert await whose_move(followed) == "GM"


async def test_nobody_is_chased_twice_for_a_post_with_a_request(followed):
    await followed.gm.post("It hums. [[request Mara science vs 20]]")
    assert await whose_move(followed) == {"Jun"}
    reminders = await followed.pass_time(37 * HOUR)
    assert (reminders.pinged, reminders.text.count("<@")) == ({"ana", "bo"}, 2)
    await followed.bo.post("I stand back.")
    assert await whose_move(followed) is None  # the roll is still owed
    await followed.ana.post("[[science 3]]")
    assert await whose_move(followed) == "GM"


async def test_nobody_waits_for_a_player_who_is_away(followed):
    await followed.gm.post("The hatch opens.")
    await followed.ana.post("I go in.")
    await followed.bo("/orders away:5 days")
    assert await whose_move(followed) == "GM"
    await followed.gm.post("And you, @bo?")
    assert await whose_move(followed) == "GM"


async def test_a_deleted_post_takes_its_move_back(followed):
    await followed.gm.post("The hatch opens.")
    await followed.ana.post("I go in.")
    answer = await followed.bo.post("So do I.")
    await followed.bo.delete(answer)
    assert await whose_move(followed) == {"Jun"}
    await followed.gm.delete(await followed.gm.post("Wrong channel."))
    assert await whose_move(followed) == {"Jun"}
    await followed.bo.post("I stay.")
    assert await whose_move(followed) == "GM"


@pytest.mark.parametrize("delete_first", [True, False])
async def test_a_proxy_bots_repost_keeps_the_move(followed, delete_first):
    proxy = ProxyBot(followed)
    await proxy.relay(
        followed.gm, "n: It opens.", ("Voice", "It opens."), delete_first=delete_first
    )
    await proxy.relay(followed.ana, "m: I go in.", ("Mara", "I go in."), delete_first=delete_first)
    assert await whose_move(followed) == {"Jun"}


async def test_a_private_thread_has_its_own_move_and_reminds_only_those_in_it(followed):
    thread = await followed.thread("Below decks", private=True)
    for player in (followed.ana, followed.gm):
        followed.env.backend.add_thread_member(thread.id, player.member.id)
    await followed.ana.at(thread).post("I slip away.")
    await followed.gm.at(thread).post("Someone follows you.")
    assert await whose_move(followed, followed.ana) == {"Mara"}
    assert await whose_move(followed, followed.bo) is None
    assert (await followed.pass_time(37 * HOUR)).pinged == {"ana"}


async def test_it_can_be_switched_off_and_ends_with_the_chapter(followed):
    await followed.gm("/chapter start title:One")
    await followed.gm.post("The ship sails on. [[chapter ends]]")
    assert await whose_move(followed) is None
    await followed.gm.post("A year later.")
    await followed.gm("/campaign settings rhythm:off")
    await followed.ana.post("I am older.")
    assert await whose_move(followed) is None
    assert not (await followed.pass_time(5 * DAY)).messages
