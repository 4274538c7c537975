"""Nobody is pinged who cannot act, a ping says what is wanted, and no dead button is left."""

import re

import pytest

from bot.common.durations import DAY, HOUR
from tests.harness import minifigs, tables


def notification(seen):
    (content,) = (m.content for m in seen.messages if "<@" in m.content and m.id in seen.posted)
    return re.sub(r" ?<@\d+>", "", content)


async def test_a_notification_says_what_is_wanted(party):
    assert notification(await party.gm("/request science who:Mara")) == "Mara, roll Science"
    assert notification(await party.pass_time(37 * HOUR)) == "Mara, roll Science: time is short"
    assert notification(await party.ana.press("5")) == "The Science roll is in"
    assert notification(await party.gm("/turn start")) == "Mara, take your turn"
    opposed = await party.ana("/oppose science effort:1 against:Jun")
    assert notification(opposed) == "Jun, choose your effort against Mara"
    assert notification(await party.bo.press("3")) == "The Science opposed check is rolled"


async def test_a_name_in_a_notification_stays_text(party):
    await party.cy("/character create name:*https://example.com <@1> skills:science 1")
    content = (await party.gm("/request science who:@cy")).messages[0].content
    assert content.startswith("\\*https:\u200b//example.com \\<@1>, roll Science")


async def test_no_card_names_a_member_by_mention(party):
    await party.gm("/campaign gm")
    seen = [await party.gm("/campaign gm who:@cy"), await party.ana("/check science")]
    await party.ana("/study skill:science insight:Coils")
    seen += [await party.gm.press("2"), await party.gm("/request science")]
    lines = ("/luck", "/log", "/recap", "/party", "/waiting", "/character list", "/campaign info")
    seen += [await party.bo(line) for line in lines]
    seen.append(await party.gm("/campaign create name:New"))
    embeds = " ".join(str(e.to_dict()) for each in seen for m in each.messages for e in m.embeds)
    assert "<@" not in embeds
    for named in ("cy is now a GM", "granted** by gm", "**ana** · **too few", "Mara (ana)"):
        assert named in embeds


@pytest.mark.parametrize("as_role", [False, True])
async def test_a_gm_who_steps_down_is_pinged_no_more(party, as_role):
    await party.give_role(party.cy, "Storytellers")
    await party.gm("/campaign gm")
    await party.gm("/campaign gm who:@Storytellers" if as_role else "/campaign gm who:@cy")
    await party.gm("/character create name:Guard skills:fighting 6 npc:true")
    await party.gm("/request science who:Mara")
    await party.gm("/request crafts who:Jun")
    await party.gm("/turn start who:Mara, Guard")
    await party.gm("/campaign gm remove:true")
    successor = {"Storytellers" if as_role else "cy"}
    assert (await party.bo.press("5")).pinged == successor
    assert (await party.ana.press("End my turn")).pinged == successor
    assert (await party.pass_time(2 * DAY)).pinged == successor


async def test_a_gm_by_role_is_pinged_for_their_own_request(party):
    await party.give_role(party.cy, "Storytellers")
    await party.gm("/campaign gm who:@Storytellers")
    await party.cy("/request science who:Mara")
    assert (await party.ana.press("5")).pinged == {"cy"}


async def test_a_stalled_turn_reminds_the_gm_less_and_less_often(party):
    await party.gm("/campaign settings absent:ask")
    await party.gm("/turn start deadline:1d")
    days = [day for day in range(1, 18) if (await party.pass_time(DAY)).pinged == {"gm"}]
    assert days == [1, 2, 4, 8, 16]
    await party.ana.press("End my turn")
    await party.gm("/turn end")
    assert not (await party.pass_time(60 * DAY)).messages


async def test_a_gms_opposed_check_for_a_player_says_so(party):
    card = await party.gm("/oppose science effort:3 against:Jun character:Mara")
    assert "Opened for Mara by gm, as GM." in card.public
    assert card.pinged == {"bo"}
    assert "Opened for Mara by gm" in await party.cy("/log")


async def test_a_finished_turns_cards_lose_their_buttons_and_an_undo_returns_them(party):
    await party.gm("/campaign settings absent:ask")
    cards = [await party.gm("/turn start"), await party.pass_time(37 * HOUR)]
    cards.append(await party.pass_time(DAY))
    await party.restart()
    second = await party.ana("/turn next")
    assert [card.buttons_now(party) for card in cards] == [[], [], []]
    assert (await party.ana("/undo")).pinged == set()
    assert cards[0].buttons_now(party) == ["End my turn", "GM: skip"]
    assert second.buttons_now(party) == []
    await party.gm("/turn end")
    assert [card.buttons_now(party) for card in cards] == [[], [], []]


async def test_a_finished_requests_reminders_and_private_card_lose_their_buttons(game):
    await tables.adventurers(game)
    await game.gm("/campaign settings absent:ask")
    cards = [await game.gm("/request sword who:Bran"), await game.pass_time(37 * HOUR)]
    cards += [await game.pass_time(DAY), await game.ana.press("Roll Sword")]
    assert all(card.buttons_now(game) for card in cards)
    await game.ana.press("Roll")
    assert [card.buttons_now(game) for card in cards] == [[]] * 4


async def test_finished_hit_cards_lose_their_buttons(game):
    await minifigs.muster(game)
    await game.gm("/minifig hit target:Zed hits:2")
    halfway = await game.cy.press("Discard cape")
    assert "Discard staff" in halfway.buttons_now(game)
    await game.cy.press("Discard staff")
    assert halfway.buttons_now(game) == []


async def test_waiting_is_drawn_afresh_after_one_of_its_buttons(party):
    await party.gm("/request science")
    await party.gm("/request crafts")
    listing = await party.gm("/waiting")
    await party.gm.press("Cancel (#3)")
    assert listing.buttons_now(party) == ["Roll for the missing (#4)", "Cancel (#4)", "Share"]


async def test_buttons_that_work_once_go_once_used(party):
    opened = await party.gm("/session start")
    party.dice.load(3, 4)
    check, secret = (
        await party.ana("/check science diff:20"),
        await party.bo("/roll d6 secret:true"),
    )
    await party.ana.press("Claim as a trial")
    await party.bo.press("Reveal")
    await party.gm("/session end")
    buttons = [card.buttons_now(party) for card in (opened, check, secret)]
    assert buttons == [["Play"], [], ["View"]]


async def test_an_archived_campaigns_cards_have_no_buttons_until_it_reopens(party):
    card = await party.gm("/request science")
    assert "is archived" in await party.gm("/campaign archive")
    assert card.buttons_now(party) == []
    await party.gm("/campaign archive archived:false")
    assert "5" in card.buttons_now(party)


@pytest.mark.parametrize("who", ["Mara", "party"])
async def test_a_second_press_shows_the_result(party, who):
    await party.gm(f"/request science diff:20 who:{who}")
    party.dice.load(3, 4)
    await party.ana.press("5")
    again = await party.ana.refused(party.ana.press_stale("5"))
    assert "Ordinary Success. Science 8 + effort 5 + 2d6 (3, 4)" in again


async def test_the_longest_request_is_one_card_that_stays_current(game):
    for number in range(30):
        await game.ana(f"/character create name:{'*' * 47}{number:03} skills:science 1")
        game.dismiss_private_cards()
    (card,) = (await game.gm(f"/request science diff:20 reason:{'_' * 500}")).messages
    assert card.embeds[0].description.count("to roll\n") == 30
    done = await game.gm.press("Roll for the missing")
    (card,) = (message for message in done.messages if message.id == card.id)
    assert (card.embeds[0].description.count(" · #"), card.components) == (30, [])


async def test_a_retired_character_is_not_offered_an_advance(party):
    await party.bo("/study skill:science insight:Coils")
    await party.gm("/character retire character:Jun")
    granted = await party.gm.press("3")
    assert "Jun has 3 Science XP" in granted
    assert "advance" not in granted.text.lower()


@pytest.mark.parametrize(
    ("typed", "label", "why"),
    [
        ("/trial", "Claim as a trial", "claimed already"),
        ("/advance science", "Advance to Science 9", "has reached Science 9"),
        ("/rest kind:entertainment hours:10", "Recreation", "already full"),
        ("/character retire character:Mara", "Advance to Science 9", "is retired"),
    ],
)
async def test_a_button_that_a_command_has_outdated_goes_when_pressed(party, typed, label, why):
    award = await party.gm("/award who:Mara skill:science xp:5 kind:trial")
    await party.ana("/adjust stat:effort amount:-45")
    party.dice.load(3, 4)
    check = await party.ana("/check science diff:20 effort:5")
    before = award.buttons_now(party) + check.buttons_now(party)
    await party.ana(typed)
    assert why in (await party.ana.press(label)).private
    gone = set(before) - {*award.buttons_now(party), *check.buttons_now(party)}
    both_rests = {"Recreation", "Entertainment"}
    assert {each.split(",")[0] for each in gone} == (both_rests if label in both_rests else {label})


async def test_a_twin_button_goes_once_it_is_spent_but_not_for_a_strangers_press(party):
    first, second = [await party.gm("/award who:Mara skill:science xp:5 kind:trial") for _ in "12"]
    await party.bo.refused(party.bo.press("Advance to", on=first))
    await party.ana.press("Advance to", on=second)
    await party.ana.press("Advance to", on=first)
    assert first.buttons_now(party) == second.buttons_now(party) == ["Play"]


async def test_waiting_says_why_an_opposed_check_is_stalled(party):
    await party.ana("/oppose science effort:1 against:Jun")
    assert "no state to roll" not in await party.bo("/waiting")
    await party.gm("/character retire character:Mara")
    assert "Mara is in no state to roll" in await party.bo("/waiting")
