"""Playing for the absent, prose as an answer, being marked away, and breaks."""

from datetime import UTC, datetime

import pytest

from bot.common.dates import read_until
from bot.common.durations import DAY, HOUR
from bot.common.errors import Ambiguous, Refusal
from tests.harness import fights
from tests.harness.posts import rolls

PAST_THE_DEADLINE = 2 * DAY + HOUR


async def test_a_newcomer_is_told_what_happens_at_a_deadline(game):
    joined = await game.ana("/character create name:Mara skills:science 8")
    assert "I roll for you at effort 5 and pass your turn" in joined
    await game.gm("/campaign settings absent:ask")
    assert "the GM decides" in await game.bo("/character create name:Jun skills:science 8")


async def test_own_orders_win_over_the_tables(party):
    await party.cy("/character create name:Kit skills:science 2")
    await party.gm("/campaign settings absent:3")
    await party.ana("/orders effort:7")
    await party.bo("/orders effort:0")
    request = await party.gm("/request skill:science diff:20")
    done = await party.pass_time(PAST_THE_DEADLINE)
    assert [party.sheet(name)["effort"] for name in ("Mara", "Jun", "Kit")] == [43, 50, 47]
    assert "Jun not rolled" in done
    assert request.buttons_now(party) == ["Claim as a trial"]
    assert "free to move" in await party.gm("/waiting")


async def test_a_request_to_anyone_closes_with_the_first_roll(party):
    request = await party.gm("/request skill:science diff:20 who:anyone")
    assert (await party.bo.press("4")).pinged == {"gm"}
    assert request.buttons_now(party) == []
    await party.gm(f"/undo entry:{request.number + 1}")
    assert "Mara (ana), Jun (bo)" in await party.gm("/waiting")
    await party.pass_time(PAST_THE_DEADLINE)
    assert [party.sheet(name)["effort"] for name in ("Mara", "Jun")] == [45, 50]  # the likelier


async def test_prose_is_rolled_for_an_hour_later_and_is_not_nudged(followed):
    request = await followed.gm("/request skill:athletics diff:20")
    await followed.ana.post("I haul the lever with all I have.")
    await followed.bo.post("((back soon))")
    assert "Mara posted: I roll" in request.now(followed)
    assert not (await followed.pass_time(HOUR - 60)).messages
    await followed.restart()
    assert "Athletics 4 + effort 5" in await followed.pass_time(120)
    assert (await followed.pass_time(36 * HOUR)).pinged == {"bo"}
    assert len(rolls(followed)) == 1


async def test_prose_rolls_nothing_after_a_press_a_deletion_or_a_refusal_to_be_rolled_for(followed):
    await followed.cy("/character create name:Kit skills:science 2")
    await followed.cy("/orders effort:0")
    await followed.gm("/request skill:science diff:20")
    await followed.ana.post("I try.")
    await followed.ana.press("9")
    await followed.bo.delete(await followed.bo.post("Wrong channel."))
    await followed.cy.post("I think.")
    await followed.pass_time(2 * HOUR)
    assert len(rolls(followed)) == 1


async def test_two_deadlines_in_a_row_mark_a_player_away_and_any_press_ends_it(followed):
    for _ in range(2):
        await followed.gm("/prompt")
        await followed.ana.post("Here.")
        second = await followed.pass_time(PAST_THE_DEADLINE)
    assert second.text.count("Jun is marked as away") == 1
    assert second.pinged == {"gm"}
    assert (await followed.gm("/prompt")).pinged == {"ana"}
    await followed.ana.post("Here.")
    assert "marked as away" not in await followed.pass_time(PAST_THE_DEADLINE)
    await followed.bo("/item remove name:Nothing")  # refused, but he is plainly back
    assert (await followed.gm("/prompt")).pinged == {"ana", "bo"}


async def test_a_post_between_two_deadlines_starts_the_count_again(followed):
    for _ in range(3):
        await followed.gm("/prompt who:Jun")
        assert "marked as away" not in await followed.pass_time(PAST_THE_DEADLINE)
        await followed.bo.post("Late again.")


async def test_an_order_of_turns_stops_passing_once_everyone_is_away(party):
    await party.gm("/turn start")
    for _ in range(8):
        await party.pass_time(PAST_THE_DEADLINE)
    assert sum("Time is up" in entry["text"] for entry in party.journal()) == 3


@pytest.fixture
async def fight(game):
    await fights.arm(game, "bad-apple")
    await game.follow()
    await game.gm.post("They come. [[fight Raider x2]]")
    return game


async def test_prose_on_a_turn_is_that_turn_and_a_gm_can_make_it_an_attack(fight):
    swung = await fight.ana.post("I swing at the nearest.")
    assert swung.posted == {swung.result.id}  # the fight's card is only redrawn
    await fight.bo.post("[[pass]]")
    await fight.pass_time(2 * HOUR)
    assert "the foes' turn" in await fight.cy.post("I hide.")
    label = "Make Mara's post an attack"
    assert "Only a GM" in await fight.ana.refused(fight.ana.press(label))
    form = await fight.gm.press(label)
    assert "Mara: Fighting 7 + effort 5" in await fight.gm.submit(form, target="Raider 2")
    assert label not in await fight.gm("/fight show")


async def test_a_player_who_describes_an_attack_first_can_still_make_it_once(fight):
    await fight.ana.post("I swing.")
    assert "effort 7" in await fight.ana.post("[[attack Raider 1 effort 7]]")
    assert "turn is over" in await fight.ana.post("[[attack Raider 2]]")


async def test_a_post_whose_attack_is_unclear_takes_no_turn(fight):
    await fight.ana.post("I swing. [[attack Raider 3]]")
    assert not fights.fighter(fight, "Mara")["acted"]
    await fight.ana.post("I swing. [[attack 4]]")
    assert "effort 4" in await fight.ana.press("Raider 2")


async def test_prose_answers_an_attack_first_and_then_takes_only_its_speakers_turn(fight):
    await fight.ana("/character create name:Vex skills:fighting 2")
    await fight.gm("/fight add who:Vex")
    await fight.pass_time(PAST_THE_DEADLINE)
    await fight.gm.post("[[Raider 1 attacks Mara]] [[foes pass]]")
    await fight.ana.post("Mara: I duck.")
    assert fights.fighter(fight, "Mara")["acted"] == 1
    await fight.ana.post("Mara: I trip him.")
    await fight.ana.post("Mara: And I run.")
    assert [fights.fighter(fight, name)["acted"] for name in ("Mara", "Vex")] == [2, 1]


async def test_a_post_ends_a_turn_outside_a_fight_an_hour_later(followed):
    await followed.gm("/turn start")
    await followed.ana.post("I open the door.")
    assert (await followed.pass_time(HOUR + 60)).pinged == {"bo"}


async def test_a_post_does_not_volunteer_for_a_request_to_anyone(followed):
    await followed.gm.post("It hums. [[request anyone science vs 10]]")
    await followed.bo.post("I stay well away from it.")
    await followed.pass_time(2 * HOUR)
    assert not rolls(followed)


async def test_the_absent_are_defended_for_and_lose_their_turn(fight):
    assert "the foes' turn" in await fight.pass_time(PAST_THE_DEADLINE)
    await fight.gm.post("[[Raider 1 attacks Mara]] [[Raider 2 attacks Jun]]")
    assert "vs Fighting 7 + effort 3" in await fight.ana.post("I duck. [[defend 3]]")
    assert fights.fighter(fight, "Mara")["acted"] < 2
    assert "vs Fighting 7 + effort 5" in await fight.pass_time(PAST_THE_DEADLINE)


async def test_free_days_restore_effort_unless_there_is_a_routine_or_no_rest(party):
    await party.gm("/adjust character:party stat:effort amount:-40")
    await party.bo("/orders routine:recreation 1h")
    await party.gm("/time advance rested:False")
    await party.gm("/time advance")
    assert [party.sheet(name)["effort"] for name in ("Mara", "Jun")] == [42, 14]
    await party.gm("/time downtime open:False")
    await party.gm("/time advance")
    assert party.sheet("Mara")["effort"] == 42


async def test_a_break_holds_every_deadline_for_as_long_as_it_lasts(followed):
    await followed.gm("/request skill:science diff:20 who:Mara")
    await followed.pass_time(DAY)
    await followed.gm.post("See you all soon. [[break 10 days]] [[prompt Jun]]")
    assert "On a break until" in await followed.ana("/waiting")
    assert not (await followed.pass_time(10 * DAY)).messages
    assert not rolls(followed)
    await followed.pass_time(DAY + HOUR)
    assert len(rolls(followed)) == 1
    assert "Jun (bo)" in await followed.gm("/waiting")


@pytest.mark.parametrize("ending", ["/story break until:now", "/undo"])
async def test_a_break_can_be_ended_early_or_undone(party, ending):
    await party.gm("/request skill:science diff:20 who:Mara")
    await party.gm("/story break until:30 days")
    await party.pass_time(3 * DAY)
    await party.gm(ending)
    await party.pass_time(2 * DAY - HOUR)
    assert not rolls(party)
    await party.pass_time(2 * HOUR)
    assert rolls(party)


FRIDAY = int(datetime(2027, 1, 1, 12, tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    "typed",
    ["15 January", "Jan 15th", "2027-01-15", "15/1", "1/15/2027", "Friday the 15th of Jan."],
)
def test_a_day_is_read_as_people_write_it(typed):
    assert read_until(typed, FRIDAY, "Europe/Paris") == FRIDAY + 13 * DAY + 11 * HOUR


def test_a_weekday_is_the_next_and_a_doubtful_day_is_not_guessed():
    assert read_until("fri", FRIDAY, "UTC") == FRIDAY + 6 * DAY + 12 * HOUR
    with pytest.raises(Ambiguous, match="3 April 2027"):
        read_until("3/4", FRIDAY, "UTC")
    for typed in ("2026-12-01", "soon", "30 February"):
        with pytest.raises(Refusal):
            read_until(typed, FRIDAY, "UTC")


@pytest.mark.parametrize(
    ("words", "answers"),
    [
        ("Mara: [[science 7]]", 1),
        ("Vex: I think hard.", 1),
        ("Vex: I think.\nMara: So do I.", 2),
        ("We both think.", 2),
    ],
)
async def test_a_post_answers_only_for_the_characters_that_it_names(followed, words, answers):
    await followed.ana("/character create name:Vex skills:science 2")
    await followed.gm("/request skill:science diff:20 who:Mara, Vex")
    await followed.ana.post(words)
    await followed.pass_time(2 * HOUR)
    assert len(rolls(followed)) == answers


async def test_a_name_and_dice_alone_do_not_take_a_turn(fight):
    await fight.ana.post("Mara: [[d6]]")
    assert not fights.fighter(fight, "Mara")["acted"]


def test_next_is_asked_about_only_for_a_day_that_is_still_to_come_this_week():
    assert read_until("next monday", FRIDAY, "UTC") == read_until("monday", FRIDAY, "UTC")
    with pytest.raises(Refusal, match="could be"):
        read_until("next sunday", FRIDAY, "UTC")


async def test_going_away_takes_a_day_as_well_as_a_length_of_time(party):
    assert "Away until" in (await party.ana("/orders away:until Monday")).public
