"""A turn is one card, an attack and its answer are one message, and only a task rings a phone."""

import json
import shutil
from pathlib import Path

import pytest

from bot.common.durations import HOUR
from bot.ui.card import parts_of
from bot.ui.folding import MAX_CONTROLS
from bot.ui.incoming.rate_limit import RateLimiter
from tests.harness import fights, stored

HIT = (3, 3, 3, 3)


@pytest.fixture
async def ambush(armed):
    armed.card = await armed.gm("/fight start foes:Raider x2 first:foes")
    return armed


def new_in_public(seen):
    return [m for m in seen.messages if m.id in seen.posted and not m.flags.ephemeral]


async def send(game, **answers):
    return await game.gm.submit(await game.gm.press("GM: send them all"), **answers)


async def test_an_attack_goes_into_the_turns_card_and_its_maker_gets_the_whole_result(fight):
    fight.dice.load(*HIT)
    seen = await fight.ana("/fight attack target:Raider 1")
    assert (new_in_public(seen), seen.pinged) == ([], set())
    assert "Mara hits Raider 1 for 9: badly hurt\n-# Fighting 7 + effort 5" in fight.card.now(fight)
    assert "Notable Success for Mara (+4)" in seen.private


async def test_a_finished_turn_keeps_its_results_and_the_next_card_repeats_them(fight):
    fight.dice.load(*HIT)
    await fight.ana("/fight attack target:Raider 1")
    seen = await fight.bo.press("End turn")
    title, _, hit, _, passed, _ = fight.card.now(fight).splitlines()
    assert (title, passed) == ("Round 1: the party's turn", "Jun is done")
    assert len(new_in_public(seen)) == 1
    assert f"Last turn: {hit} · Jun is done" in seen.now(fight)


async def test_undoing_one_attack_takes_only_that_off_the_card_and_a_redo_puts_it_back(armed):
    card = await armed.gm("/fight start foes:Raider x2")
    armed.dice.load(*HIT, *HIT)
    await armed.ana("/fight attack target:Raider 1")
    await armed.bo("/fight attack target:Raider 2")
    await fights.undo_result(armed, "Mara hits")
    assert ("Mara hits" in card.now(armed), "Jun hits" in card.now(armed)) == (False, True)
    await armed.gm.press("Redo")
    assert "Mara hits" in card.now(armed)


async def test_one_message_rings_for_a_defence_and_the_turn_after_it(ambush):
    assert not (await ambush.gm("/fight attack target:Mara character:Raider 1")).pinged
    seen = await ambush.gm("/fight attack target:Jun character:Raider 2")
    (card,) = new_in_public(seen)
    assert seen.pinged == {"ana", "bo", "cy"}
    assert card.content.startswith("Mara and Jun, defend, then take your turn. Kit, take your turn")
    assert "Jun: Defend against Raider 2" in seen.buttons_now(ambush)


async def test_each_defends_with_the_same_buttons_and_the_result_replaces_the_attack(ambush):
    await send(ambush)
    assert "nothing to defend" in await ambush.cy.refused(ambush.cy.press("3", on=ambush.card))
    ambush.dice.load(1, 1, 6, 6)
    seen = await ambush.bo.press("3", on=ambush.card)
    assert (new_in_public(seen), seen.pinged) == ([], set())
    assert "Raider 1 attacks Mara with Knife\nRaider 2 misses Jun" in ambush.card.now(ambush)
    assert "Raider 2 attacks" not in ambush.card.now(ambush)
    await ambush.ana.press("4", on=ambush.card)
    assert (ambush.sheet("Jun")["effort"], ambush.sheet("Mara")["effort"]) == (47, 46)
    assert ambush.card.buttons_now(ambush) == []


async def test_a_double_press_answers_one_of_two_attacks(ambush):
    await send(ambush, at="Mara")
    *_, pressed = (each for label, each in ambush.ever_shown if label == "3")
    assert "must still defend against Raider 2" in (await ambush.ana.use_control(pressed)).private
    assert "[Mara: Defend against Raider 2]" in await ambush.ana.refused(
        ambush.ana.use_control(pressed)
    )


async def test_a_trait_is_picked_from_the_shared_card(ambush):
    await ambush.gm("/character trait skill:fighting name:Guard bonus:2 character:Jun")
    await send(ambush)
    await ambush.bo.press("Guard", on=await ambush.bo.press("Use a trait"))
    assert "Guard 2" in (await ambush.bo.press("3")).public


async def test_a_gm_rolls_for_all_who_are_slow(ambush):
    await send(ambush)
    assert "Only a GM" in await ambush.ana.refused(ambush.ana.press("GM: roll for them"))
    await ambush.gm.press("GM: roll for them")
    assert ambush.card.now(ambush).count("The GM had it rolled") == 2


async def test_a_post_is_noted_on_the_card_and_its_late_result_reaches_the_newest(ambush):
    await ambush.follow()
    sent = await send(ambush)
    await ambush.ana.post("I duck.")
    assert "Mara posted" in ambush.card.now(ambush)
    await ambush.gm.press("Skip who is up", on=await ambush.gm.press("GM's screen"))
    newest = await ambush.gm("/fight show")
    ambush.dice.load(1, 1, 6, 6)
    late = await ambush.pass_time(HOUR + 60)
    assert (new_in_public(late), late.pinged) == ([], set())
    assert "Last turn: Raider 1 misses Mara" in newest.now(ambush)
    assert "Last turn" not in sent.now(ambush)


async def test_an_attack_in_a_post_gets_no_reply(fight):
    await fight.follow()
    fight.dice.load(*HIT)
    seen = await fight.ana.post("I swing. [[attack Raider 1]]")
    assert new_in_public(seen) == []
    assert "Mara hits Raider 1" in fight.card.now(fight)


async def test_the_end_rings_nobody_and_calls_off_what_was_not_rolled(ambush):
    await send(ambush)
    assert not (await ambush.gm("/fight end")).pinged
    assert ambush.card.now(ambush).count("Called off") == 2
    assert ambush.card.buttons_now(ambush) == []


async def test_a_defence_that_holds_up_the_end_is_rung_for_once(ambush):
    await ambush.gm("/fight attack target:Mara character:Raider 1")
    await ambush.gm("/fight remove who:Raider 2")
    await ambush.gm("/undo")
    await ambush.gm("/adjust stat:health amount:-99 character:Raider 1")
    assert (await ambush.gm("/fight remove who:Raider 2")).pinged == {"ana"}
    assert not (await ambush.gm("/condition add who:Mara name:Dazed")).pinged
    assert "The party wins" in (await ambush.ana.press("3")).public


async def test_outside_a_fight_an_attack_and_its_defence_are_one_message(armed):
    seen = await armed.gm("/fight attack target:Mara character:Raider")
    assert seen.pinged == {"ana"}
    armed.dice.load(6, 6, 1, 1)
    assert new_in_public(await armed.ana.press("3")) == []
    assert "Raider hits Mara for 9" in seen.now(armed)
    await armed.gm.press("GM: undo", on=seen)
    assert armed.sheet("Mara")["health"] == 20


async def test_a_big_fight_keeps_its_newest_results_and_every_name(armed, monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)
    await armed.gm("/adjust stat:max health amount:500 character:Mara")
    await armed.gm("/adjust stat:health amount:500 character:Mara")
    await armed.ana("/orders fight:defend")
    card = await armed.gm("/fight start foes:Raider x29 who:Mara first:foes")
    await send(armed)  # the harness holds each message to Discord's limits
    text = card.now(armed)
    assert all(f"Raider {n} ·" in text for n in range(1, 30))
    assert "Raider 24 " in text.partition("The party")[0].partition("Foes")[0]
    assert text.count(" vs ") in range(1, 24)


async def test_an_imported_fight_has_no_card_so_its_results_are_posted(fight):
    (file,) = (await (await fight.gm("/campaign export format:json")).files()).items()
    channel = fight.guild.create_text_channel("again")
    await fight.gm.at(channel)("/campaign import", file=file)
    fight.dice.load(*HIT)
    seen = await fight.ana.at(channel)("/fight attack target:Raider 1")
    assert "Mara hits Raider 1" in seen.public


async def test_an_import_refuses_a_result_on_the_card_of_a_later_entry(fight):
    (content,) = (await (await fight.gm("/campaign export format:json")).files()).values()
    file = json.loads(content)
    (call,) = (each for each in file["journal"] if "brief" in each.get("facts", {}))
    call["facts"]["brief"]["card"] += 1
    gm = fight.gm.at(fight.guild.create_text_channel("again"))
    seen = await gm("/campaign import", file=("ours.json", json.dumps(file).encode()))
    assert "the card of a later entry" in seen.private


async def test_an_attack_and_a_turn_that_format_2_left_open_are_drawn_with_their_results(game):
    saved = Path(__file__).parents[1] / "compatibility/v2/bad-apple.db"
    await game.env.advance_time(1)  # or new interactions would have the ids of the stored ones
    game.turn_clock_to(stored.journal(saved)[-1]["at"])
    shutil.copyfile(saved, game.file)
    (strike,) = fights.documents(game, "strike")
    (call,) = (f["called_by"] for f in fights.documents(game, "fight") if not f["ended_by"])

    async def card(number):
        return (await game.bot.services.poster.draw(game.guild.id, 1, number))[0]

    assert "Own**, press your effort" in (await card(strike["number"])).body
    await game.bo("/roll dice:1d6")  # a message for the press to be on
    game.dice.load(1, 1, 6, 6)
    await game.gm.use_control(f"strike-force:1:{strike['number']}")
    assert (await card(strike["number"])).title.startswith("Guard 1 misses Own")
    await game.gm("/turn next")
    old = await card(call)
    assert (old.title, old.rows) == ("Round 1: the foes' turn", [])
    assert old.body.endswith("Guard 2 is done")


@pytest.mark.parametrize("ruleset", fights.PARTY)
async def test_the_gms_screen_has_nine_controls_at_most(game, ruleset):
    await fights.arm(game, ruleset)
    await game.gm(f"/fight start {fights.FOES} first:foes")
    await game.gm(f"/fight attack target:{fights.PARTY[ruleset][0]} character:Raider 1")
    (screen,) = (await game.gm.press("GM's screen")).messages
    assert sum(hasattr(each, "custom_id") for each in parts_of(screen.components)) <= MAX_CONTROLS


@pytest.mark.parametrize(
    ("ruleset", "victims", "choice", "result"),
    [
        ("adventurer", "Mara and Jun take 9 damage", "Jun: Dex 8 → 6", "Jun is hurt"),
        ("bricks", "Zed and Wren take 1 hit", "Wren: Discard dagger", "Wren is still standing"),
    ],
)
async def test_damage_to_several_is_one_message(game, ruleset, victims, choice, result):
    await fights.arm(game, ruleset)
    await game.follow()
    seen = await game.gm.post(f"Rocks fall. [[{victims}]]")
    assert (len(new_in_public(seen)), len(seen.pinged)) == (1, 2)
    assert new_in_public(await game.bo.press(choice)) == []
    assert result in seen.now(game)


async def test_damage_that_leaves_no_choice_and_healing_ring_nobody(game):
    await fights.arm(game, "adventurer")
    await game.follow()
    for direction in ("party takes 2 damage", "party heals 1"):
        seen = await game.gm.post(f"[[{direction}]]")
        assert (len(new_in_public(seen)), seen.pinged) == (1, set())
        assert all(name in seen for name in fights.PARTY["adventurer"])


async def test_a_round_in_any_order_is_one_card(armed):
    card = await armed.gm("/turn start order:any")
    assert new_in_public(await armed.ana.press("End my turn")) == []
    assert "Round 1: 2 to act\nMara is done\n✅ Mara" in card.now(armed)
    await armed.bo.press("End my turn")
    assert "Round 2" in (await armed.cy.press("End my turn")).public
    assert "✅" not in card.now(armed)


async def test_an_undone_attack_rings_the_player_who_must_act_again(party):
    await party.gm("/character create name:Raider skills:fighting 3 stats:health 90 npc:true")
    await party.gm("/fight start foes:Raider")
    attack = await party.ana("/fight attack target:Raider")
    number = party.journal()[-1]["number"]
    assert (attack.pinged, (await party.gm(f"/undo entry:{number}")).pinged) == (set(), {"ana"})


async def test_a_digit_after_part_of_a_name_is_effort_unless_the_name_has_a_number(armed):
    await armed.gm("/character create name:Bailiff Krake skills:fighting 1 npc:true")
    await armed.gm("/fight start foes:Bailiff Krake, Raider x2")
    await armed.follow()
    assert "no fighter here called “Raider 7”" in await armed.ana.post("[[attack Raider 7]]")
    armed.dice.load(*HIT)
    await armed.ana.post("[[attack Krake 9]]")
    assert "effort 9" in armed.journal()[-2]["text"] + armed.journal()[-1]["text"]


async def test_a_foes_dice_count_for_the_npcs_after_the_fight_too(fight):
    fight.dice.load(6, 6, 1, 1)
    await fight.ana("/fight attack target:Raider 1 effort:1")
    await fight.gm("/fight end")
    luck = (await fight.bo("/luck")).private
    assert "ana · too few to judge\n1 roll · average 12.00" in luck
    assert "NPCs · too few to judge\n1 roll · average 2.00" in luck
