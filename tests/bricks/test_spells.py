"""Spells that work by themselves, and those that are left to a GM."""

import pytest

from tests.harness import fights
from tests.harness.minifigs import gear_of, muster

WINS, LOSES = (6, 1), (1, 6)


async def duel(game, school, board="32x32", who="Ash", foes="Orc"):
    """Ash is ana's wizard. An Orc has CR 2, and blocks 2 hits."""
    await muster(game)
    await game.ana(
        f"/minifig create name:Ash type:wizard gear:beard, staff, cape, hat skills:{school}"
    )
    await game.gm("/minifig monster name:Orc cr:2 blocks:2")
    game.card = await game.gm(f"/fight start foes:{foes} who:{who} board:{board}")
    return game


def blocked(game, name="Orc"):
    return game.sheet(name)["monster"].get("blocked", 0)


@pytest.mark.parametrize("board", ["32x32", "none"])
@pytest.mark.parametrize("school", ["Magician", "Necromancer", "Summoner"])
async def test_a_wizard_wins_a_skirmish_with_no_ruling(game, school, board):
    """By the buttons of the fight's card. The GM only takes the orc's turns."""
    await duel(game, school, board)
    told = ""
    while not fights.fight(game).get("ended_by"):
        is_orcs_turn = fights.fight(game).get("step")
        game.dice.load(*((2, 3) if is_orcs_turn else WINS))
        told += (await (game.gm if is_orcs_turn else game.ana).press("⚔️")).text
        assert fights.fight(game).get("round", 1) < 5
    assert "The party wins" in told
    assert "Ash's " in told
    assert "The GM says" not in told


async def test_a_fireball_is_an_attack_that_ends_the_turn(game):
    await duel(game, "Magician")
    game.dice.load(3, 3)
    seen = await game.ana("/minifig cast spell:fire ball")
    assert "Ash's Fireball lands 2 hits on Orc" in seen.public
    assert "Ash, Fireball: 1d6 (3) + spell 3 = 6" in seen.public
    assert "the foes' turn" in seen.public
    assert blocked(game) == 2


async def test_a_miss_at_range_is_not_struck_back_but_a_power_attack_is(game):
    await duel(game, "Magician")
    game.dice.load(*LOSES)
    assert "Ash's Fireball misses Orc" in (await game.ana("/minifig cast spell:Fireball")).public
    await game.gm("/turn next")
    game.dice.load(*LOSES)
    seen = await game.ana("/minifig cast spell:Power attack")
    assert "Ash moves 8 pips to" in seen.public
    assert "1d6 (1) + CR 1 + spell 3" in seen.public
    assert "Orc strikes back: 1 hit on Ash" in seen.public


async def test_a_ward_leaves_the_turn_open_for_a_second_spell(game):
    await duel(game, "Magician", who="Ash, Bron")
    seen = await game.ana("/minifig cast spell:Ward target:Bron")
    assert "Ash casts Ward: Bron is now Warded +2 to Defence (3 rounds)" in seen.public
    assert ("It is still Ash's turn" in seen.private, seen.pinged) == (True, set())
    await game.ana("/minifig cast spell:Ward")
    assert "turn is over" in await game.ana.refused("/minifig cast spell:Ward character:Ash")


async def test_mend_gives_back_a_lost_piece_and_is_free_if_there_is_none(game):
    await duel(game, "Magician")
    assert "no hit to take back" in await game.ana.refused("/minifig cast spell:Mend")
    await game.gm("/minifig hit target:Ash")
    await game.ana.press("Discard cape")
    await game.ana("/minifig cast spell:Mend")
    assert "cape" in gear_of(game, "Ash")


async def test_wither_goes_on_hurting(game):
    await duel(game, "Necromancer")
    game.dice.load(*WINS)
    assert "Orc is now Withering" in (await game.ana("/minifig cast spell:Wither")).public
    assert "1 damage from Withering" in (await game.gm("/turn next")).public
    await game.ana("/turn next")
    assert "The party wins" in (await game.gm("/turn next")).public


async def test_drain_mends_the_caster(game):
    await duel(game, "Necromancer")
    await game.gm("/minifig hit target:Ash")
    await game.ana.press("Discard cape")
    game.dice.load(*WINS)
    assert "Ash gets a hit back" in (await game.ana("/minifig cast spell:Drain")).public
    assert ("cape" in gear_of(game, "Ash"), blocked(game), game.sheet("Ash")["spent"]) == (
        True,
        1,
        1,
    )


async def test_raise_stands_a_friend_up_who_then_acts(game):
    await duel(game, "Necromancer", who="Ash, Wren")
    assert "nobody to cast Raise on" in await game.ana.refused("/minifig cast spell:Raise")
    await game.gm("/adjust stat:Wounds amount:2 character:Wren")
    assert "Wren stands up" in (await game.ana("/minifig cast spell:Raise")).public
    assert "Wren is done" in await game.bo("/turn next")


async def test_a_swarm_hinders_until_the_foes_turn_is_over(game):
    await duel(game, "Summoner")
    game.dice.load(*WINS, 3, 2)
    await game.ana("/minifig cast spell:Swarm")
    seen = await game.gm.press("⚔️ Ash")
    assert "Stung 2" in seen.private
    assert "Orc is no longer Stung" in seen.public


@pytest.mark.parametrize("board", ["32x32", "none"])
async def test_a_summoned_wolf_fights_by_itself_and_leaves_with_the_fight(game, board):
    await duel(game, "Summoner", board)
    game.dice.load(*WINS)
    seen = await game.ana("/minifig cast spell:summon a wolf")
    assert "Ash summons Spirit wolf" in seen.public
    assert "Spirit wolf lands 1 hit on Orc" in seen.public
    assert not seen.pinged
    assert "one creature" in await game.ana.refused("/minifig cast spell:Summon golem")
    await game.ana("/turn next")
    game.dice.load(*WINS)
    seen = await game.gm("/turn next")
    assert (blocked(game), seen.pinged) == (2, {"ana"})
    await game.gm("/fight end")
    assert "Spirit wolf" not in fights.names(game)


async def test_a_fallen_creature_makes_way_for_the_next_and_undo_takes_one_back(game):
    await duel(game, "Summoner")
    await game.ana("/minifig cast spell:Summon wolf")
    await game.gm("/minifig hit target:Spirit wolf")
    await game.ana("/minifig cast spell:Summon golem")
    assert "Spirit wolf" not in fights.names(game)
    await fights.undo_result(game, "Ash summons Clay golem")
    await game.gm.press("Undo all")
    assert {"Spirit wolf", "Clay golem"} & set(fights.names(game)) == {"Spirit wolf"}


async def test_any_other_spell_is_the_gms_to_rule_on(game):
    await duel(game, "Necromancer")
    asked = await game.ana.refused("/minifig cast spell:Fireball target:Orc")
    assert "Fireball works by itself only for a Magician" in asked
    seen = await game.ana.press("Leave it to the GM")
    assert ("The GM says what happens" in seen.public, seen.pinged) == (True, {"gm"})
    assert blocked(game) == 0


async def test_a_slip_or_a_missing_target_is_a_question(game):
    await duel(game, "Magician", foes="Orc x2")
    assert "did you mean Fireball" in await game.ana.refused("/minifig cast spell:firebal")
    await game.ana.press("Fireball")
    game.dice.load(*WINS)
    assert "lands 2 hits on Orc 2" in (await game.ana.press("Orc 2")).public


async def test_spells_work_outside_a_fight_and_for_a_wizard_with_no_school(game):
    await muster(game)
    game.dice.load(*WINS)
    seen = await game.cy("/minifig cast spell:Fireball target:Wren gem:True")
    assert "Zed's Fireball lands 2 hits on Wren" in seen.public
    assert "gem" not in gear_of(game, "Zed")
    assert "The GM says" in (await game.cy("/minifig cast spell:Fireball")).public


async def test_the_attack_screen_has_the_spell_ready_and_the_staff_a_press_away(game):
    await duel(game, "Magician")
    screen = await game.ana.press("Attack")
    assert "Fireball · 2 hits on a foe" in screen
    await game.ana.press("No spell")
    game.dice.load(*WINS)
    assert "Ash, melee:" in (await game.ana.press("Orc ·")).public


async def test_the_form_lists_the_spells(game):
    await duel(game, "Summoner")
    await game.ana.press("Attack")
    asked = await game.ana.press("Cast a spell")
    assert asked.options("own") == ["Swarm", "Summon wolf", "Summon golem", "Power attack"]
    assert "Ash summons Clay golem" in (await game.ana.submit(asked, own="Summon golem")).public


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("cast Fireball at Orc 2", "Fireball lands 2 hits on Orc 2"),
        ("I cast a fireball on orc 2", "Fireball lands 2 hits on Orc 2"),
        ("fireball Orc 2", "Fireball lands 2 hits on Orc 2"),
        ("attack Orc 2 with fireball", "Fireball lands 2 hits on Orc 2"),
        ("power attack Orc 1", "Power attack lands 2 hits on Orc 1"),
        ("Ash casts Ward on herself", "Ash is now Warded"),
        ("hurl a fireball at Orc 2", "Fireball lands 2 hits on Orc 2"),
        ("cast ward on me and fireball Orc 1", "has two spells"),
        ("cast fireball at the door", "[Leave it to the GM]"),
        ("cast Thick fog", "Casts Thick fog"),
        ("cast Fireball", "on whom?"),
    ],
)
async def test_a_post_casts(game, words, told):
    await duel(game, "Magician", foes="Orc x2")
    await game.follow()
    game.dice.load(*WINS)
    assert told in (await game.ana.post(f"My fingers crackle. [[{words}]]")).public


async def test_a_wizard_who_is_sent_to_attack_casts(game):
    await muster(game)
    await game.gm("/minifig create name:Hag type:wizard gear:beard skills:Necromancer npc:True")
    await game.gm("/fight start foes:Hag x2 who:Bron board:32x32 first:foes")
    game.dice.load(*WINS, *WINS)
    await game.gm("/condition add who:Bron name:Asleep modifier:-5")
    seen = await game.gm.submit(await game.gm.press("GM: send them all"))
    assert "Hag 1's Wither lands" in seen.public
    assert "Hag 2's Drain lands" in seen.public


async def test_a_post_tells_a_summons_from_a_wolf_that_is_attacked(game):
    await muster(game)
    await game.gm("/minifig monster name:Wolf blocks:9")
    await game.ana("/minifig create name:Ash type:wizard gear:beard skills:Summoner")
    await game.gm("/fight start foes:Wolf who:Ash, Wren")
    await game.follow()
    assert "Wren, punching" in (await game.bo.post("[[attack Wolf]]")).public
    seen = await game.ana.post(
        "[[summons a spirit wolf to attack Wolf]] [[send a swarm at the wolf]]"
    )
    assert "Ash summons Spirit wolf" in seen.public
    assert "Ash's Swarm" in seen.public


async def test_a_fight_begins_with_full_points(game):
    await muster(game)
    await game.cy("/minifig cast spell:Ward move:True")
    await game.gm("/fight start foes:Wren who:Zed")
    assert "Zed's Fireball" in (await game.cy.press("⚔️ Wren")).public


async def test_one_press_asks_before_a_wizard_goes_in_without_a_spell(game):
    await muster(game)
    await game.gm("/fight start foes:Wren who:Zed board:32x32")
    await game.gm("/fight place who:Wren to:16,3")
    await game.cy("/minifig cast spell:Ward")
    assert "too few to reach Wren" in await game.cy.refused(game.cy.press("⚔️ Wren"))
    assert "Zed's Fireball" in (await game.cy.press("Fireball, with a gem")).public
    assert "gem" not in gear_of(game, "Zed")


async def test_a_creature_is_gone_when_its_summoner_falls(game):
    await duel(game, "Summoner", "none")
    game.dice.load(3, 2)
    await game.ana("/minifig cast spell:Summon golem")
    assert "The foes win" in (await game.gm("/adjust stat:Wounds amount:1 character:Ash")).public


@pytest.mark.parametrize(
    ("foes", "words", "told"),
    [
        ("Wolf x2", "summon a wolf", "Ash summons Spirit wolf"),
        ("Wolf x2", "cast swarm at the wolf", "[Wolf 2]"),
        ("Swarm", "cast fireball at swarm", "Fireball lands 2 hits on Swarm"),
        ("Swarm x1", "swarm the swarm", "Swarm lands 1 hit on Swarm 1"),
    ],
)
async def test_a_foe_may_be_named_like_a_spell(game, foes, words, told):
    await muster(game)
    await game.gm(f"/minifig monster name:{foes.split()[0]} blocks:9")
    await game.ana("/minifig create name:Ash type:wizard gear:beard skills:Summoner, Magician")
    await game.gm(f"/fight start foes:{foes} who:Ash")
    await game.follow()
    game.dice.load(*WINS)
    assert told in (await game.ana.post(f"[[{words}]]")).public
