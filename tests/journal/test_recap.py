"""/recap, and the summary that heads it."""

import re

from bot.common.durations import DAY, HOUR
from tests.harness import stored
from tests.harness.mishaps import closed_channel

FILLER = "The corridor goes on, and the lamps gutter one after another as the air grows thin. "


async def eleven_days(game):
    """ana last posts on day 0, and the others play on."""
    await game.gm("/chapter start title:The Coil")
    await game.gm("/session start")
    await game.gm.post("Long ago, a calm.")
    await game.ana.post("I go to sleep.")
    await game.gm("/story summary text:The ship is adrift, and something is eating the coil.")
    await game.gm("/scene text:The hold, with the lights out")
    for day in range(11):
        await game.pass_time(DAY)
        await game.gm.post(f"Day {day} dawns. {FILLER * 5}")
        await game.bo.post(f"I pace about, {day} times. {FILLER}")
        game.dice.load(3, 4)
        await game.bo("/check fighting effort:1 diff:15")
        if day == 2:
            await game.bo.post(f"{FILLER * 3} I shake *Mara's* shoulder, hard. ||A spoiler.||")
            await game.gm("/adjust stat:health amount:-6 character:Mara")
            await game.gm("/award who:Mara skill:science xp:3 kind:study")
        if day == 3:
            game.dice.load(1, 1)
            await game.bo("/check science effort:1 diff:40")
            await game.gm("/adjust stat:health amount:2 character:Mara")
            await game.gm("/item add name:Lamp character:Mara")
    await game.gm("/request skill:science diff:20")
    await game.gm("/prompt text:It is behind you.")


async def test_eleven_days_fit_one_screen_in_order(followed):
    await eleven_days(followed)
    seen = await followed.ana("/recap")
    parts = [
        "Chapter 1: The Coil · Session 1",
        "something is eating the coil",
        "The hold, with the lights out",
        "Mara: Health −4 (16/20), Science XP +3, Lamp +1",
        "shake Mara's shoulder",
        "Jun: Serious Failure · Science",
        "Day 10 dawns",
        "The latest",
        "You owe",
        "It is behind you",
        "Answer what you owe",
    ]
    places = [seen.text.rindex(part) for part in parts]
    assert places == sorted(places)
    assert len(seen.messages) == 1
    assert len(seen.text) < 1200
    for unwanted in ("Long ago", "2d6", "A spoiler", "Page 1"):
        assert unwanted not in seen
    news = seen.markdown.partition("Since your last visit")[2].partition("\n*And")[0]
    news = news.splitlines()[1:]
    assert len(news) >= 3
    assert all(re.match(r"\[#\d+\]\(https://discord.com/channels/\d+/\d+/\d+\)", n) for n in news)

    assert "I pace about, 0 times" in await followed.ana.press("Everything")
    assert "2d6" in await followed.ana.press("With the bookkeeping")
    assert "Roll Science" in await followed.ana.press("Roll Science", on=seen)


async def test_answering_first_does_not_empty_it(followed):
    await eleven_days(followed)
    await followed.ana.press("3")
    await followed.ana.post("I turn round.")
    await followed.pass_time(HOUR)
    await followed.gm.post("It has no face.")
    seen = await followed.ana("/recap")
    assert all(part in seen for part in ("shake Mara's shoulder", "It has no face", "Effort −3"))
    assert "You owe" not in seen


async def test_the_next_recap_starts_from_the_last_and_a_repeat_is_not_empty(followed):
    await eleven_days(followed)
    first = await followed.ana("/recap")
    assert (await followed.ana("/recap")).text == first.text
    await followed.gm.post("It has no face.")
    await followed.restart()
    second = await followed.ana("/recap")
    assert "It has no face" in second
    assert not any(old in second for old in ("Day 10", "Health"))
    assert "Day 10" in await followed.ana.press("Earlier")
    assert "Long ago" in await followed.ana.press("Earlier")


async def test_with_no_time_between_it_is_the_latest_stretch_that_was_missed(followed):
    await followed.gm.post("Old news.")
    await followed.ana.post("I nod.")
    await followed.gm.post("The lights fail.")
    await followed.ana("/check science")
    seen = await followed.ana("/recap")
    assert ("The lights fail" in seen, "Old news" in seen) == (True, False)


async def test_a_newcomer_gets_the_story_so_far_and_an_onlooker_leaves_no_trace(followed):
    await eleven_days(followed)
    before = stored.everything(followed.file)
    assert "The story so far" in await followed.cy("/recap")
    assert stored.everything(followed.file) == before
    await followed.cy("/character create name:Kit skills:science 2")
    await followed.cy.post("I wake in a crate.")
    await followed.gm.post("Welcome aboard.")
    seen = await followed.cy("/recap")
    assert all(
        part in seen for part in ("The story so far", "eating the coil", "Long ago", "Day 10")
    )


async def test_net_figures_leave_out_what_was_undone_and_count_real_days(party):
    await party.gm("/campaign settings real_time:True")
    await party.ana("/check science effort:9")
    await party.ana("/orders routine:recreation 2h")
    await party.gm("/adjust stat:credits amount:7 character:Mara")
    await party.gm("/undo")
    await party.pass_time(DAY)
    await party.bo("/roll dice:d6")
    seen = await party.ana("/recap")
    assert f"Effort +{party.sheet('Mara')['effort'] - 41}" in seen
    assert "Credits" not in seen


async def test_it_keeps_secrets_and_a_shared_one_is_nobodys_own(followed):
    vault = closed_channel(followed, followed.gm, followed.ana)
    await followed.bo.post("I wait.")
    await followed.ana.post("So do I.")
    await followed.gm.at(vault)("/story follow")
    await followed.gm.at(vault).post("Jun is the traitor.")
    await followed.gm("/adjust stat:health amount:-1 character:Mara")
    followed.dice.load(6, 6)
    await followed.gm("/check science diff:1 character:Jun secret:True")
    await followed.gm("/prompt who:Mara")
    seen = await followed.bo("/recap")
    assert not any(secret in seen for secret in ("traitor", "Success", "Science"))
    assert "traitor" in await followed.ana("/recap")
    shared = (await followed.ana.press("Share")).public
    assert not any(own in shared for own in ("traitor", "You owe", "Health"))


async def test_without_message_content_it_links_to_the_gms_posts(party):
    await party.follow(message_content=False)
    await party.ana.post("I wait.")
    posted = await party.gm.post("The lights fail.")
    assert f"/{posted.result.id}) **Narrator** posted" in (await party.ana("/recap")).markdown


async def test_only_a_gm_writes_the_summary_and_it_can_be_undone(party):
    assert "none yet" in await party.ana("/story summary")
    assert "Only a GM" in await party.ana.refused("/story summary text:We won.")
    await party.gm(f"/story summary text:{FILLER * 9} The end.")
    assert "The end" not in await party.ana("/recap")
    assert "The end" in await party.ana.press("Whole summary")
    await party.gm("/story summary text:none")
    assert "corridor" not in await party.ana("/recap")
    await party.gm("/undo")
    assert "The end" in await party.ana("/story summary")


async def test_an_ending_offers_the_summary_and_a_chapter_its_book(followed):
    await followed.gm("/story summary text:Adrift.")
    await followed.gm("/chapter start title:The Coil")
    await followed.gm("/session start")
    await followed.ana.post("I mend the coil.")
    await followed.gm("/session end")
    ana = followed.ana.at(followed.side_thread())
    assert "Only a GM" in await ana.refused(ana.press("Update the summary"))
    form = await followed.gm.press("Update the summary")
    assert form.form == {"text": "Adrift."}
    await followed.gm.submit(form, text="Under way again.")
    assert "[Update the summary]" in await followed.gm("/chapter end")
    (book,) = (await (await followed.bo.press("Read it as a book")).files()).values()
    assert b"I mend the coil." in book


async def test_the_summary_keeps_its_markdown_and_the_recap_its_spoiler(party):
    written = "We are **adrift**. ||Jun did it.||"
    assert written in (await party.gm(f"/story summary text:{written}")).markdown
    assert written in (await party.ana("/story summary")).markdown
    seen = await party.ana("/recap")
    assert seen.text.count("We are adrift. (spoiler)") == 1


async def test_a_full_top_leaves_room_for_fewer_events_of_every_kind(followed):
    await eleven_days(followed)
    await followed.gm(f"/story summary text:{FILLER * 9}")
    await followed.gm(f"/scene text:{FILLER * 9}")
    await followed.gm(f"/request skill:engineering diff:20 reason:{FILLER}")
    news = (await followed.ana("/recap")).text.partition("Posts and rolls")[2]
    news = news.partition("The latest")[0]
    assert len(re.findall(r"#\d+ ", news)) in (3, 4)
    assert all(part in news for part in ("Mara's shoulder", "Serious Failure", "Day 10"))


async def test_a_post_comes_before_its_rolls_and_shows_no_arithmetic(followed):
    await followed.bo("/say text:I swing [[check fighting diff:9]] and duck [[1d4]].")
    await followed.gm.post("See https://example.com/map\nthen run")
    seen = (await followed.ana("/recap")).text
    places = [seen.index(part) for part in ("I swing 🎲 and duck 🎲.", "· Fighting", "1d4")]
    assert places == sorted(places)
    assert "2d6" not in seen
    assert "See (link) then run" in seen


async def test_a_name_that_is_an_everyday_word_needs_its_capital(followed):
    await followed.cy("/character create name:Will skills:science 2")
    await followed.bo.post(f"{FILLER * 2} I look for Will.")
    for _ in range(9):
        await followed.bo.post("I will wait.")
    assert "I look for Will" in await followed.cy("/recap")


async def test_a_minifigs_changes_are_its_gear_and_its_wounds(game):
    await game.gm("/campaign create name:Ours ruleset:bricks")
    await game.ana("/minifig create name:Mara type:rogue gear:shield")
    await game.ana("/roll dice:d6")
    await game.pass_time(DAY)
    await game.gm("/minifig hit target:Mara hits:2")
    assert "Mara: shield −1, Wounds +1" in await game.ana("/recap")
