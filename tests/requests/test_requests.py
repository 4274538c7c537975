"""Requests, opposed checks and turns, as their cards and buttons."""

import pytest

from bot.common.display import Tone
from bot.common.durations import DAY, HOUR
from bot.ui.card import COLOURS


async def test_a_request_pings_just_those_asked_and_each_rolls_once(party):
    await party.cy("/character create name:Kit skills:science 5")
    assert "Only a GM" in await party.ana.refused("/request science")
    card = await party.gm("/request science diff:15 who:Mara, @bo deadline:36h")
    assert card.pinged == {"ana", "bo"}
    assert ":f> (<t:" in card.markdown
    assert "any character of yours" in await party.cy.refused(party.cy.press("5"))
    for label in ("Cancel", "Roll for the missing"):
        assert "Only a GM" in await party.ana.refused(party.ana.press(label))
    await party.ana.press("5")
    assert "has rolled for this already" in await party.ana.refused(party.ana.press("6"))

    await party.gm("/adjust stat:effort amount:-48 character:Jun")
    assert "the pool holds 2" in await party.bo.refused(party.bo.press("5"))
    await party.bo.press("My odds")
    cancelled = await party.gm.press("Cancel")
    assert "Jun cancelled" in cancelled.public
    assert "[5]" not in cancelled.public
    assert "was cancelled" in await party.bo.refused(party.bo.press("2"))


@pytest.mark.parametrize(
    ("diff", "tone"), [(5, Tone.TRIUMPH), (14, Tone.GOOD), (18, Tone.MIXED), (28, Tone.BAD)]
)
async def test_a_finished_request_is_coloured_by_its_results(party, diff, tone):
    await party.gm(f"/request science diff:{diff}")
    party.dice.load(3, 4, 3, 4)  # totals of 20 and 15
    await party.ana.press("5")
    embeds = [message.embeds[0] for message in (await party.bo.press("5")).messages]
    (board,) = (embed for embed in embeds if (embed.title or "").startswith("Roll Science"))
    assert board.colour.value == COLOURS[tone]


async def test_of_two_gms_only_the_one_who_asked_is_pinged(party):
    await party.gm("/campaign settings absent:ask")
    other = party.player("dee")
    await party.gm("/campaign gm")
    await party.gm("/campaign gm who:@dee")
    await other("/request science who:Mara")
    assert (await party.ana.press("5")).pinged == {"dee"}
    await other("/request science who:Mara")
    assert (await party.pass_time(2 * DAY)).pinged == {"dee"}
    assert (await party.gm.press("Roll for the missing")).pinged == {"dee"}
    await other("/character create name:Guard skills:fighting 6 npc:true")
    await other("/oppose fighting effort:4 against:Jun character:Guard")
    assert (await party.pass_time(2 * DAY)).pinged == {"dee"}
    assert (await party.bo.press("3")).pinged == {"dee"}


async def test_a_player_with_two_characters_is_asked_about_the_second(party):
    await party.ana("/character create name:Pip skills:science 2")
    await party.gm("/request science diff:15")
    assert "Science 2 + effort 4" in await party.ana.press("4")
    assert "Still to roll: Mara" in await party.ana.refused(party.ana.press("6"))
    assert "Science 8 + effort 6" in await party.ana.press("Roll Mara with effort 6")


async def test_a_gm_answers_a_request_for_an_npc_without_showing_its_sheet(party):
    await party.gm("/character create name:Guard skills:science 6 npc:true")
    await party.gm("/request science diff:15 who:Guard, Mara")
    party.dice.load(3, 4)
    answer = await party.gm.press("4")
    assert "2d6 (3, 4), total 17" in answer.public
    assert "Science 6" in answer.private
    assert not [clue for clue in ("Science 6", "effort 4", "46/50") if clue in answer.public]


async def test_the_card_shows_who_is_away(party):
    await party.gm("/request science")
    assert "Jun away" in (await party.bo("/orders away:yes")).public
    assert "Jun to roll" in (await party.bo("/orders away:back")).public


async def test_an_undone_request_says_so_on_its_card(party):
    await party.gm("/request science")
    assert "This was undone" in await party.gm("/undo")


async def test_an_opposed_check_reveals_both_sides_together(party):
    await party.bo("/character trait skill:fighting name:wrestler bonus:2")
    await party.ana("/oppose athletics effort:9 against:@bo their_skill:fighting")
    for bystander in (party.ana, party.gm):
        assert "Only Jun's player" in await bystander.refused(bystander.press("5"))
    assert "Only a GM" in await party.bo.refused(party.bo.press("Withdraw"))
    await party.bo.press("Traits")
    await party.bo.press("wrestler")
    party.dice.load(3, 4, 5, 2)
    result = await party.bo.press("4")
    assert "Ordinary Success +0 for Mara" in result.public
    assert "Mara: Athletics 4 + effort 9 + 2d6 (3, 4) = 20" in result.public
    assert "Jun: Fighting 7 + wrestler 2 + effort 4 + 2d6 (5, 2) = 20" in result.public
    assert "Mara: All out" in result.public
    assert (result.pinged, party.sheet("Mara")["effort"]) == ({"ana"}, 41)
    assert "rolled already" in await party.bo.refused(party.bo.press_stale("4"))
    assert "Asks for Fighting XP" in await party.bo.press("Claim as a trial: Jun")


async def test_a_gm_defends_for_an_npc(party):
    await party.gm("/character create name:Guard skills:fighting 6 npc:true")
    assert (await party.bo("/oppose fighting effort:5 against:Guard")).pinged == {"gm"}
    assert "Only a GM" in await party.bo.refused(party.bo.press("1"))
    party.dice.load(1, 1, 3, 4)
    result = await party.gm.press("7")
    assert "Guard: 2d6 (3, 4), total 20" in result.public
    assert "Ordinary Failure −6 for Jun" in result.public
    assert not [clue for clue in ("Fighting 6", "absorbed", "43/50") if clue in result.public]


async def test_withdrawing_frees_the_held_effort(party):
    await party.ana("/adjust stat:effort amount:-40")
    await party.ana("/oppose athletics effort:9 against:Jun")
    for line in ("/check science effort:2", "/practice science hours:1"):
        assert "set aside" in await party.ana.refused(line)
    assert "Roll for them" not in await party.ana("/waiting")
    assert "Withdrawn. Nothing was spent." in await party.ana.press("Withdraw (#")
    assert "Effort 1/50" in await party.ana("/check science effort:9")


@pytest.mark.parametrize("effort", [1, 9])
async def test_a_days_routine_does_not_tell_how_much_is_sealed(party, effort):
    await party.ana("/adjust stat:effort amount:-38")
    await party.ana("/orders routine:science 3h")
    await party.ana(f"/oppose athletics effort:{effort} against:Jun")
    assert "+1 Science XP, Effort 12 → 9" in await party.gm("/time advance")


async def test_turns_in_a_fixed_order(party):
    await party.gm("/campaign settings absent:ask")
    first = await party.gm("/turn start who:Jun, Mara deadline:4h")
    assert "Round 1: Jun's turn" in first
    for other in (party.ana, party.gm):
        assert "not your turn" in await other.refused(other.press("End my turn"))
    assert "not your turn" in await party.ana.refused("/turn next")
    assert (await party.bo.press("End my turn")).pinged == {"ana"}
    assert "turn is over" in await party.ana.refused(party.ana.use_control("turn-done:1:4"))
    assert (await party.pass_time(4 * HOUR)).pinged == {"gm"}
    assert "Only a GM" in await party.bo.refused(party.bo.press("Skip the turn"))
    assert "Round 2: Jun's turn\nMara skipped" in await party.gm.press("Skip the turn")
    assert (await party.gm("/turn remove who:Jun")).pinged == {"ana"}
    assert not (await party.gm("/turn add who:Jun")).pinged
    assert "After 2 rounds" in await party.gm("/turn end")
    assert "No order of turns" in await party.bo.refused(party.bo.press_stale("End my turn"))


async def test_turns_in_any_order(party):
    first = await party.gm("/turn start order:any")
    assert first.pinged == {"ana", "bo"}
    assert not (await party.bo("/turn next")).pinged
    second = await party.ana.press("End my turn", on=first)
    assert ("Round 2: 2 to act" in second, second.pinged) == (True, {"bo"})
    assert "[Skip Mara] [Skip Jun] [Skip all 2]" in await party.gm.refused("/turn next")
    skipped = await party.gm.press("Skip Mara")
    assert "Round 2: Jun's turn\nMara skipped\n⏭️ Mara (skipped)\n▶️ Jun" in skipped.public
    assert "Round 3: 2 to act\nJun skipped" in await party.gm("/turn next")
    await party.gm("/turn next")
    assert "Round 4: 2 to act\nMara and Jun skipped" in await party.gm.press("Skip all")


async def test_what_an_erased_gm_asked_falls_to_the_other_gms(party):
    other = party.player("dee")
    await party.gm("/campaign gm")
    await party.gm("/campaign gm who:@dee")
    await other("/request science who:Mara")
    await other("/forget-me")
    await other.press("Erase")
    assert (await party.ana.press("5")).pinged == {"gm"}


LAID_LOW = ["/adjust stat:health amount:-20 character:Mara", "/character retire character:Mara"]


@pytest.mark.parametrize("blow", LAID_LOW)
async def test_a_turn_passes_over_whoever_falls_while_up(party, blow):
    await party.gm("/turn start who:Mara, Jun")
    news = await party.gm(blow)
    assert "Round 1: Jun's turn" in news.public
    assert "bo" in news.pinged
    assert "Mara removed" in await party.gm("/turn remove who:Mara")


@pytest.mark.parametrize("blow", LAID_LOW)
@pytest.mark.parametrize("sides", ["character:Mara against:Jun", "character:Jun against:Mara"])
async def test_an_opposed_check_is_not_rolled_once_a_side_has_fallen(party, blow, sides):
    await party.gm("/campaign gm")
    await party.gm("/campaign gm who:@cy")
    card = await party.gm(f"/oppose science effort:3 {sides}")
    news = await party.cy(blow)
    assert "needs a GM\nMara is in no state to roll" in news.public
    assert "gm" in news.pinged
    assert card.buttons_now(party) == ["Withdraw"]
    defender = party.bo if sides.endswith("Jun") else party.ana
    assert "No roll is made" in await defender.refused(defender.press_stale("9"))
    assert "No roll is made" in await party.gm.refused(party.gm.press_stale("Roll for them"))
    assert not (await party.pass_time(37 * HOUR)).pinged
    late = await party.pass_time(DAY)
    assert ("needs a GM" in late, "Roll for them" in late) == (True, False)
    assert party.dice.rolled == 0


async def test_undoing_a_blow_takes_back_the_turn_and_the_roll_that_it_cost(party):
    await party.gm("/turn start who:Mara, Jun")
    await party.gm("/request science who:Mara")
    await party.gm(LAID_LOW[0])
    assert "Undid #5, #6 and #7" in await party.gm("/undo")
    assert "[End my turn] [Roll Science]" in await party.ana("/waiting")


async def test_a_blow_is_undone_alone_once_play_has_gone_on(party):
    await party.gm("/turn start who:Mara, Jun")
    blow = await party.gm(LAID_LOW[0])
    assert "Jun's turn" in blow
    await party.bo("/turn next")
    assert "Undid #4\n" in await party.gm("/undo")


async def test_someone_with_two_characters_up_says_whose_turn_is_over(party):
    await party.ana("/character create name:Kit skills:science 1")
    await party.gm("/turn start order:any")
    assert "Whose turn" in await party.ana.refused(party.ana.press("End my turn"))
    assert "Kit is done" in await party.ana.press("Kit is done")
    assert "not Kit's turn" in await party.ana.refused(party.ana.press_stale("Kit is done"))


async def test_waiting_and_the_nudge_say_what_a_roll_is_for(party):
    await party.gm("/request science diff:20 reason:the coil")
    assert "the coil" in await party.ana("/waiting")
    assert "the coil" in await party.pass_time(37 * HOUR)


async def test_a_roll_goes_into_the_card_which_the_log_links_to_and_undo_redraws(party):
    card = await party.gm("/request science diff:20")
    rolled = await party.ana.press("7")
    assert [m.flags.ephemeral for m in rolled.messages if m.id in rolled.posted] == [True]
    assert "-# Science 8 + effort 7" in card.now(party)
    assert "So absorbed" in card.now(party)
    assert (await party.bo("/log kind:check")).markdown.count(f"/{card.messages[0].id})") == 1
    await party.gm(f"/undo entry:{card.number + 1}")
    assert ("Mara to roll" in card.now(party), "Undone" in card.now(party)) == (True, False)


async def test_a_player_who_was_rolled_for_claims_a_trial_from_the_card(party):
    await party.gm("/request science diff:20 who:Mara")
    await party.pass_time(3 * 86400)
    assert "None of those rolls" in await party.bo.refused(party.bo.press("Claim as a trial"))
    assert "Asks for Science XP" in await party.ana.press("Claim as a trial")
    assert "claimed already" in await party.ana.refused(party.ana.press("Claim as a trial"))


async def test_a_typed_check_that_fits_answers_the_request_and_stays_in_the_channel(party):
    card = await party.gm("/request science diff:15")
    for line in ("/check science diff:16", "/check crafts", "/check science modifier:1"):
        assert "still waits" in await party.ana(line)
    await party.ana("/check science secret:true")
    assert "Mara to roll" in card.now(party)
    typed = await party.ana("/check science effort:3 reason:by ear")
    assert all(words in typed.now(party) for words in ("difficulty 15", "by ear", "For request"))
    assert (typed.private, "Science 8 + effort 3" in card.now(party)) == ("", True)
