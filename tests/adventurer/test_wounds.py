"""Adventurer's fights, wounds and healing."""

import pytest

from tests.harness import fights

DAY = 24 * 3600


@pytest.fixture
async def armed(game):
    return await fights.arm(game, "adventurer")


def stats(game, name):
    return [stat["current"] for stat in list(game.sheet(name)["stats"].values())[:3]]


async def wound(game, *damage):
    """Raider hits Mara (Str 9, Dex 8, End 7) with Effect 2."""
    game.dice.load(5, 5, *damage)
    return await game.gm("/fight attack target:Mara character:Raider")


async def test_damage_is_the_weapons_dice_and_the_effect_less_armour(armed):
    await fights.introduce(armed)
    armed.dice.load(4, 4, 2, 3)
    seen = await armed.ana("/fight attack target:Raider")
    assert "Knife 2d6 (2, 3) + Effect 3 = 8, before any armour" in seen.public
    assert stats(armed, "Raider") == [5, 5, 0]


async def test_end_takes_the_first_damage_and_the_victim_places_the_rest(armed):
    seen = await wound(armed, 4, 4)
    assert (stats(armed, "Mara"), seen.pinged) == ([9, 8, 0], {"ana"})
    assert "not your character" in await armed.bo.refused(armed.bo.press("Dex 8 → 5"))
    await armed.ana.press("Dex 8 → 5")
    assert stats(armed, "Mara") == [9, 5, 0]
    assert "dealt with" in await armed.ana.refused(armed.ana.press_stale("Str 9 → 6"))
    assert seen.buttons_now(armed) == ["GM: change damage", "GM: undo"]


async def test_a_hit_stops_asking_once_it_is_placed_and_asks_again_after_an_undo(armed):
    seen = await wound(armed, 4, 4)
    await armed.ana.press("Dex 8 → 5")
    assert "Dex 8 → 5\nMara is hurt" in seen.now(armed)
    await armed.ana("/undo")
    assert "Mara, place 3 damage." in seen.now(armed)
    assert "Dex 8 → 5" in seen.buttons_now(armed)
    await armed.gm("/undo")
    assert "Undone" in seen.now(armed)
    assert seen.buttons_now(armed) == []


@pytest.mark.parametrize("by", ["orders", "deadline", "gm"])
async def test_unplaced_damage_goes_on_the_highest_stat(armed, by):
    if by == "orders":
        await armed.ana("/orders fight:defend")
    await wound(armed, 4, 4)
    if by == "deadline":
        await armed.pass_time(3 * DAY)
    elif by == "gm":
        await armed.gm("/waiting")
        await armed.gm.press("Place Mara's damage")
    assert stats(armed, "Mara") == [6, 8, 0]


async def test_initiative_sets_a_fixed_order(armed):
    armed.dice.load(1, 1, 6, 6, 4, 4)
    seen = await armed.gm("/fight start foes:Raider who:Mara, Jun order:fixed")
    assert "Round 1: Jun's turn" in seen.public
    assert "Initiative: Jun 12, Raider 7, Mara 2" in seen.public
    assert [fights.fighter(armed, name)["rank"] for name in ("Jun", "Raider", "Mara")] == [0, 1, 2]


async def test_a_stance_is_chosen_ahead_and_costs_the_next_attack(armed):
    await armed.gm("/fight start foes:Raider who:Mara")
    await armed.ana("/fight stance stance:parry")
    armed.dice.load(1, 1)
    assert "− Parrying 1" in (await armed.ana("/fight attack target:Raider")).public
    assert "turn is over" in await armed.ana.refused("/fight stance stance:none")
    assert "Only a GM" in await armed.ana.refused("/condition remove who:Mara name:Parrying")
    armed.dice.load(1, 1)
    assert "− parry 2" in (await armed.gm("/fight attack target:Mara")).public
    await armed.gm("/fight end")
    assert armed.sheet("Mara")["conditions"] == []


async def test_a_foes_parry_is_not_given_as_a_number(armed):
    await armed.gm("/fight start foes:Raider who:Mara")
    await armed.gm("/fight stance stance:Parrying character:Raider")
    assert "parry 1" not in (await armed.ana("/fight attack target:Raider")).public
    assert "parry 1" in await armed.gm("/log")


async def test_first_aid_takes_the_turn_and_helps_once(armed):
    await armed.gm("/adjust stat:End amount:-6 character:Mara")
    await armed.gm("/fight start foes:Raider")
    armed.dice.load(4, 5)
    assert "End 1 → 5" in (await armed.bo("/fight aid who:Mara")).public
    assert "turn is over" in await armed.bo.refused("/fight attack target:Raider")
    assert "helps once" in await armed.cy.refused("/fight aid who:Mara")


async def test_the_unconscious_wake_by_a_check_and_rest_heals(armed):
    for stat in ("End", "Dex"):
        await armed.gm(f"/adjust stat:{stat} amount:-9 character:Mara")
    armed.dice.load(6, 6)
    assert "Comes round" in (await armed.ana.press("Try to wake")).public
    armed.dice.load(6)
    assert "A day of full rest" in (await armed.ana("/rest kind:sleep")).public
    assert sum(stats(armed, "Mara")) == 9 + 4
    assert "Today's rest is taken" in await armed.ana.refused("/rest kind:sleep")
    assert "Only a GM" in await armed.ana.refused("/rest kind:treatment")
    await armed.gm("/time advance days:30")
    assert stats(armed, "Mara") == [9, 8, 7]


async def test_a_killing_blow_offers_the_dead_characters_things(armed):
    await armed.gm("/item add name:Cannon damage:99 skill:Blade character:Raider")
    assert "Raider kills Mara" in (await wound(armed)).public
    assert "Knife" in (await armed.bo.press("Gather Mara's things")).public
    assert "Only a GM" in await armed.ana.refused("/character restore character:Mara")
    await armed.gm("/character restore character:Mara")
    assert stats(armed, "Mara") == [0, 0, 1]


async def test_in_an_opposed_task_the_higher_effect_wins(armed):
    await armed.ana("/oppose skill:Blade stat:Str against:Jun their_stat:Dex")
    armed.dice.load(3, 3, 4, 4)
    seen = await armed.bo.press("Roll")
    assert "Str 1 = 9" in seen.public
    assert "Failure −1 for Mara" in seen.public


async def test_a_hit_that_kills_with_the_damage_still_to_place_leaves_nothing_to_choose(armed):
    await armed.gm("/item add name:Axe damage:2d6+4 skill:Blade character:Raider")
    first = await wound(armed, 4, 4)
    last = await wound(armed, 2, 2)
    assert "Raider kills Mara" in last.public
    assert "With 7 still to place from before" in last.public
    assert stats(armed, "Mara") == [0, 0, 0]
    assert [label for label in first.buttons_now(armed) if "→" in label] == []
    await armed.gm("/undo")
    await armed.gm("/waiting")
    await armed.gm.press("Place Mara's damage")
    assert stats(armed, "Mara") == [2, 8, 0]


async def test_hits_that_can_be_lived_through_are_each_placed(armed):
    await armed.gm("/item add name:Axe damage:2d6+4 skill:Blade character:Raider")
    await wound(armed, 4, 4)
    assert "Mara, place 9 damage" in (await wound(armed, 2, 1)).public
    assert len(fights.documents(armed, "strike")) == 2


async def test_a_group_that_kills_asks_nothing_of_the_dead(armed):
    await armed.gm("/item add name:Axe damage:2d6+4 skill:Blade character:Raider")
    await armed.gm("/fight start foes:Raider x2 who:Mara")
    await armed.ana("/turn next")
    armed.dice.load(5, 5, 4, 4, 5, 5, 4, 4)
    sent = await armed.gm.submit(await armed.gm.press("GM: send them all"))
    assert "Raider 2 kills Mara" in sent.public
    assert "place 7 damage" not in sent.text


async def test_damage_that_waits_for_someone_who_then_dies_comes_to_nothing(armed):
    await wound(armed, 4, 4)
    seen = await armed.gm("/character retire character:Mara fate:dead")
    assert "Mara is down already" in seen.public
    assert fights.documents(armed, "strike") == []


async def test_placing_one_hit_brings_the_buttons_of_another_up_to_date(armed):
    await armed.gm("/item add name:Axe damage:2d6+4 skill:Blade character:Raider")
    first = await wound(armed, 4, 4)
    second = await wound(armed, 1, 1)
    assert second.buttons_now(armed) == ["Str 9 → 1", "Dex 8 → 0, and down"]
    await armed.ana.press("Str 9 → 2", on=first)
    assert second.buttons_now(armed) == ["Str 2 → 0, and down", "Dex 8 → 0, and down"]


async def test_damage_that_waits_is_taken_once_a_gm_has_made_it_deadly(armed):
    await wound(armed, 4, 4)
    await armed.gm("/adjust stat:Str amount:-8 character:Mara")
    assert stats(armed, "Mara") == [1, 8, 0]
    await armed.gm("/adjust stat:Dex amount:-6 character:Mara")
    assert stats(armed, "Mara") == [0, 0, 0]


async def test_nobody_rests_with_damage_still_to_place(armed):
    await wound(armed, 4, 4)
    assert "must first place 3 damage" in await armed.ana.refused("/rest kind:sleep")
