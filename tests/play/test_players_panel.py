"""What a player's panel offers at each moment, and the buttons on refusals."""

from unittest.mock import AsyncMock

import pytest

from bot.ui.outgoing.reply import Reply
from tests.harness.panel import Thumb

USUAL = ["Roll", "Post", "Train", "Catch up", "Items", "Sheet", "Notes"]
USUAL += ["Whisper", "Pause the scene", "Agreement", "When I'm away"]


async def labels(player):
    thumb = Thumb(player)
    assert not (await thumb.play()).public
    return [
        label for label in await thumb.all_labels() if label not in ("Undo", "My games", "Refresh")
    ]


async def test_it_offers_only_what_the_moment_allows(party):
    assert await labels(party.ana) == USUAL
    await party.gm("/adjust stat:effort amount:-50 character:Mara")
    assert {"Roll", "Rest"} & set(await labels(party.ana)) == {"Rest"}
    await party.gm("/time downtime open:False")
    assert "Rest" not in await labels(party.ana)
    assert "Downtime is closed" in await party.ana("/play")


async def test_an_archived_campaign_can_only_be_read(game):
    await game.gm("/campaign create name:Brelon")
    await game.ana("/character create name:Mara skills:science 8")
    await game.gm("/campaign archive")
    assert await labels(game.ana) == ["Catch up", "Sheet", "Notes"]


async def test_the_efforts_stop_at_the_pool_and_count_a_trait(party):
    await party.ana("/character trait skill:science name:chemist bonus:4")
    await party.ana("/adjust stat:effort amount:-48")
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Roll", "Science 8", "Challenging", "chemist")
    assert [label for label in ana.labels if "%" in label] == ["1 · 58%", "2 · 72%"]


async def test_a_screen_outlives_a_restart_but_not_its_character(party):
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Roll", "Science 8", "Easy")
    await party.restart()
    await party.gm("/character retire character:Mara")
    assert "retired" in await party.ana.refused(ana.press("3 ·"))


async def test_a_second_character_is_one_pick_away(party):
    await party.ana("/character create name:Kit skills:crafts 5")
    ana = Thumb(party.ana)
    await ana.play()
    assert "Science 8" in (await ana.press("Mara")).private
    assert "Science 8" in await ana.play()


async def test_items_and_credits_change_hands(party):
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Items")
    await ana.fill("Add", name="Rope: long, tarred", quantity="3", price="10")
    await ana.fill("Give", name="Rope", to="Jun", quantity="2")
    assert "whole number" in await party.ana.refused(ana.fill("Pay", to="Jun", amount="ten"))
    assert "Rope: long, tarred × 2" in await party.bo("/sheet")
    assert party.sheet("Mara")["credits"] == 90


async def test_the_sheet_has_buttons_for_its_player_alone(party):
    assert "[Roll] [Edit details] [Manage character] [Post]" in await party.ana("/sheet")
    assert "[Roll]" not in await party.bo("/sheet character:Mara")
    await party.ana("/sheet")
    assert "[" not in (await party.ana.press("Share")).public


async def test_a_refusal_has_the_button_that_mends_it(party):
    await party.ana("/adjust stat:effort amount:-48")
    assert "[Rest]" in await party.ana.refused("/check science effort:3")
    await party.ana.press("Rest")
    await party.ana.press("Recreation")
    assert party.sheet("Mara")["effort"] > 2
    assert "[Sessions]" in await party.gm.refused("/session end")
    assert "[Sessions]" not in await party.ana.refused("/session end")


async def test_with_no_campaign_here_a_manager_is_offered_one(game):
    await game.gm("/campaign create name:Brelon")
    lobby = game.guild.create_text_channel("lobby")
    assert "[Start a campaign]" in await game.gm.at(lobby).refused("/play")
    assert "[Start a campaign]" not in await game.ana.at(lobby).refused("/play")


async def test_a_refusals_button_is_for_the_character_who_was_refused(party):
    await party.ana("/adjust stat:effort amount:-45")
    await party.ana("/character create name:Kit skills:crafts 5")
    await party.ana.refused("/check science effort:9 character:Mara")
    assert "Effort 5/50" in await party.ana.press("Rest")


async def test_a_ready_made_character_lands_on_their_panel(game):
    cy = Thumb(game.cy)
    await cy.play()
    assert "[Roll] [Post]" in (await cy.press("Cal Brandt")).private


async def test_a_double_tap_rolls_once_but_the_same_roll_can_be_chosen_again(party, monkeypatch):
    monkeypatch.setattr("bot.ui.incoming.double_taps.monotonic", lambda: 0)
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Roll", "Science 8", "Easy")
    with monkeypatch.context() as lagging:  # the phone still shows the old screen
        lagging.setattr(Reply, "update_private_source", AsyncMock())
        assert (await ana.press("5 ·")).public
        assert not (await ana.press("5 ·")).messages
    await ana.press("Science 8", "5 ·")
    assert party.sheet("Mara")["effort"] == 40


async def test_a_refused_form_opens_again_as_it_was_filled_in(party):
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Items")
    await ana.fill("Pay", to="Jun", amount="ten", reason="For the rope")
    form = await ana.press("Try again")
    assert "Jun" in (await party.ana.submit(form, amount="10")).public
    assert "For the rope" in party.journal()[-1]["text"]


async def test_an_old_orders_form_keeps_newer_orders(party):
    ana = Thumb(party.ana)
    await ana.play()
    form = await ana.press("When I'm away")
    await party.ana("/orders effort:5 routine:science 2h")
    await party.ana.submit(form, away="Away for 2 days")
    form = await ana.press("When I'm away")
    assert "Now: Roll for me, with effort 5" in str(form.result.modal)
    assert form.form["routine"] == "Science 2h"


async def test_a_trait_a_retirement_and_a_return(party):
    ana = Thumb(party.ana)
    await ana.play()
    await ana.press("Sheet", "Manage")
    await ana.fill("Add a trait", skill="Science", name="chemist", bonus="+4")
    assert "chemist +4" in await ana.press("Sheet")
    assert "Retires" in (await ana.press("Manage", "Retire")).public
    await ana.play()
    await ana.press("Cal Brandt", "Sheet", "Manage")
    assert "Returns to the story" in (await ana.press("Mara")).public
    assert "Science 8" in ana.panel


async def test_it_says_what_a_player_is_waiting_for(party):
    await party.ana("/oppose skill:science effort:4 against:Jun")
    await party.ana("/study skill:science insight:It is hollow")
    ana = Thumb(party.ana)
    waiting = "Jun to answer #3\nA GM to decide on your XP (#4)\n4 Effort is set aside"
    assert waiting in await ana.play()
    gm = Thumb(party.gm)
    await gm.play()
    assert "set aside" not in await gm.press("Mara")
    await ana.play()
    assert "set aside" not in (await ana.press("Withdraw")).private
    assert "[Oppose Mara]" not in await party.bo("/sheet")


async def test_the_sheet_answers_what_is_owed(party):
    await party.gm("/request skill:science diff:20")
    assert "[Roll Science]" in await party.ana("/sheet")


async def test_two_things_owed_that_read_alike_get_their_numbers(party):
    await party.gm("/request skill:science diff:20")
    await party.gm("/request skill:science diff:25")
    for insight in ("It is hollow", "It hums"):
        await party.ana(f"/study skill:science insight:{insight}")
    for line in ("/play", "/waiting"):
        assert "[Roll Science (#3)] [Roll Science (#4)]" in await party.ana(line)
        assert "[Mara's XP (#5)] [Mara's XP (#6)]" in await party.gm(line)


async def test_notes_are_read_from_a_menu_and_a_gm_reveals_one(party):
    await party.gm("/note add title:Map text:It ends in the hold. gm_only:True")
    ana, gm = Thumb(party.ana), Thumb(party.gm)
    await ana.play()
    assert "Map" not in await ana.press("Notes")
    await gm.play()
    await gm.press("Prep", "Read the notes", "Map", "Reveal")
    await ana.play()
    read = await ana.press("Notes", "Map")
    assert "It ends in the hold." in read
    assert "[Edit]" not in read
    await ana.press("All notes")
    await ana.fill("New note", title="Debt", text="Ten Credits")
    assert "Ten Credits" in await party.bo("/note show title:Debt")


async def test_a_menu_that_is_cut_short_says_so(party):
    for number in range(27):
        await party.ana(f"/item add name:Key {number}b")
    ana = Thumb(party.ana)
    await ana.play()
    assert "Only 25 of 27 fit" in str((await ana.press("Items", "Use up")).result.modal)


@pytest.mark.parametrize(
    ("who", "line", "label", "shown"),
    [
        ("ana", "/trial check:99", "Read the log", "Joins the story"),
        ("ana", "/character switch name:Jun", "All characters", "Other players'"),
        ("ana", "/adjust stat:credits amount:5", "Undo", "Only a GM can undo a roll"),
        ("gm", "/study skill:science insight:Hm character:Guard", "Award", "[Give XP]"),
    ],
)
async def test_a_refusal_has_a_button_in_place_of_a_command(party, who, line, label, shown):
    await party.gm("/character create name:Guard skills:fighting 6 npc:True")
    player = getattr(party, who)
    assert " /" not in await player.refused(line)
    assert shown in (await player.press(label)).private


async def test_the_cards_about_xp_lead_to_training(party):
    await party.ana("/xp")
    assert "[Ask for study XP]" in await party.ana.press("Train")
    assert "[Train]" not in await party.bo("/xp character:Mara")
    await party.ana("/chapter status")
    assert "[Ask for study XP]" in await party.ana.press("Earn or spend XP")
