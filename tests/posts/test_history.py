"""Taking a running game's past into the story."""

import pytest

from bot.common.durations import DAY
from cogs.posts.listening import past_posts
from tests.harness.mishaps import closed_channel
from tests.harness.posts import ProxyBot, all_stored, rolls, story

PAST = ["Narrator: It begins.", "Mara: I leap. [[2d6]]", "Jun: In the hold.", "Jun: I follow."]


@pytest.fixture
async def moved_in(party):
    """A group that played in #game and a thread before following it."""
    party.date_messages()
    thread, proxy = await party.thread("The hold"), ProxyBot(party)
    for posting in (
        party.gm.post("It begins."),
        party.ana.post("I leap. [[2d6]]"),
        party.bo.at(thread).post("In the hold."),
        party.ana.post("((brb))"),
        proxy.send("Jun", "I follow."),
        proxy.send("Old Tom", "Arr."),
        party.cy.post("Nice game."),
    ):
        await posting
        await party.pass_time(60)
    await party.gm("/session start")
    return party


async def test_the_gm_chooses_and_the_past_comes_in_order_with_no_rolls_or_pay(moved_in):
    game = moved_in
    listed = (await game.gm("/story follow history:True")).private
    for line in (
        "ana · 1 post · as Mara",
        "Jun (proxy) · 1 post · as Jun",
        "cy · 1 post · left out",
    ):
        assert line in listed
    assert story(game) == []
    await game.gm.post("And now.")
    await game.gm.press("Old Tom (proxy)")
    await game.gm.press("Their own name")
    assert "5 posts taken in" in (await game.gm.press("Take them in")).public
    assert story(game) == [*PAST, "Old Tom: Arr.", "Narrator: And now."]
    assert rolls(game) == []
    assert "Nobody took part" in await game.gm("/session end")
    assert str(game.cy.id) not in all_stored(game)
    log = (await game.ana("/log kind:post")).text
    assert log.index("And now") < log.index("Arr") < log.index("In the hold") < log.index("begins")


async def test_running_it_again_adds_nothing_twice_and_corrects_a_choice(moved_in):
    game = moved_in
    await game.gm("/story follow history:True")
    await game.gm.press("Take them in")
    await game.gm("/story follow history:True")
    assert "Nothing was new" in await game.gm.press("Take them in")
    await game.gm("/story follow history:True")
    for press in ("ana", "Leave out", "bo", "Narrator", "Take them in"):
        await game.gm.press(press)
    assert story(game) == ["Narrator: It begins.", "Narrator: In the hold.", "Jun: I follow."]
    assert "ana · 1 post · left out" in await game.gm("/story follow history:True")


async def test_an_edit_of_a_past_post_does_not_roll(party):
    party.date_messages()
    posted = await party.ana.post("I leap. [[2d6]]")
    await party.gm("/story follow history:True")
    await party.gm.press("Take them in")
    await party.ana.edit(posted, "I soar. [[2d6]]")
    assert (story(party), rolls(party)) == (["Mara: I soar. [[2d6]]"], [])


async def test_a_forgotten_members_posts_do_not_come_back(moved_in):
    game = moved_in
    await game.gm("/story follow history:True")
    await game.gm.press("Take them in")
    await game.bo("/forget-me")
    await game.bo.press("Erase it all")
    await game.gm("/story follow history:True")
    for press in ("bo", "Their own name", "Take them in"):
        await game.gm.press(press)
    assert story(game) == PAST[:2]


async def test_it_keeps_to_its_limit_and_shows_progress(party, monkeypatch):
    for name, value in {"MAX_MESSAGES": 12, "_PAGE": 4, "_PROGRESS_EVERY": 4}.items():
        monkeypatch.setattr(past_posts, name, value)
    party.date_messages()
    for number in range(20):
        await party.ana.post(f"Step {number}.")
    await party.gm("/story follow history:True")
    await party.gm.press("Take them in")
    assert story(party) == [f"Mara: Step {number}." for number in range(8, 20)]
    shown = str([request.json for request in party.env.http_requests])
    assert "8 messages so far" in shown
    assert "8 of 12" in shown
    first = await party.ana("/log kind:post")
    assert "Step 11" in await party.ana.press("Older")
    assert (await party.ana.press("Newer")).text == first.text


async def test_it_needs_message_content(party):
    await party.follow(message_content=False)
    assert "Message Content is off" in await party.gm.refused("/story follow history:True")


async def test_a_group_that_played_in_a_closed_channel_gets_its_book(party):
    party.date_messages()
    closed = closed_channel(party, party.gm, party.ana, party.bo)
    gm = party.gm.at(closed)
    await party.ana.at(closed).post("I leap.")
    await party.bo.at(closed).post("I follow.")
    await gm("/story follow history:True")
    await gm.press("Take them in")
    (book,) = (await (await gm("/campaign export format:html")).files()).values()
    assert b"I leap." in book


async def test_a_followed_forums_past_is_taken_in(party):
    party.date_messages()
    forum = party.guild.create_forum_channel("scenes")
    one, two = await party.thread("One", forum), await party.thread("Two", forum)
    await party.ana.at(one).post("First scene.")
    await party.pass_time(60)
    await party.ana.at(two).post("Second scene.")
    gm = party.gm.at(two)
    await gm("/story follow")
    await gm.press("Follow its channel")
    await gm.press("Take in earlier posts")
    await gm.press("Take them in")
    assert story(party) == ["Mara: First scene.", "Mara: Second scene."]


async def test_taking_in_the_past_leaves_a_players_recap_alone(party):
    party.date_messages()
    await party.ana.post("Last year I leapt.")
    await party.bo.post("Last year I followed.")
    await party.pass_time(300 * DAY)
    await party.gm("/story follow")
    await party.ana.post("I open the door.")
    await party.gm.post("A dragon wakes.")
    assert "dragon" in await party.ana("/recap")
    await party.gm("/story follow history:True")
    await party.gm.press("Take them in")
    seen = await party.ana("/recap")
    assert ("dragon" in seen, "Last year" in seen) == (True, False)
