"""/minifig, and the shared commands in a campaign of minifigs."""

import pytest

from tests.harness.minifigs import gear_of, muster


@pytest.fixture
async def castle(game):
    return await muster(game)


async def test_refusals_name_the_cause_and_cost_nothing(castle):
    fighter, rogue, wizard, gm = castle.ana, castle.bo, castle.cy, castle.gm
    for player, line, cause in (
        (fighter, "/minifig create name:X type:fighter", "needs printed armour"),
        (fighter, "/minifig create name:X type:rogue npc:true", "Only a GM"),
        (fighter, "/minifig equip add:shield", "two hands"),
        (fighter, "/minifig equip remove:cape", "The figure has: printed armour"),
        (fighter, "/minifig equip", "Name some gear"),
        (fighter, "/minifig attack target:Bron", "cannot attack themselves"),
        (fighter, "/minifig attack target:Zed range:shooting", "needs a bow"),
        (fighter, "/minifig charge", "needs a horse"),
        (fighter, "/minifig cast spell:Fog", "Only a wizard"),
        (rogue, "/minifig attack target:Zed character:Bron", "Only a GM"),
        (rogue, "/minifig charge", "Only a fighter"),
        (rogue, "/minifig yield", "Only a townie"),
        (rogue, "/minifig hit target:Zed", "Only a GM"),
        (rogue, "/minifig repair who:Wren", "Only a GM"),
        (wizard, "/minifig points amount:9", "Only a GM"),
        (wizard, "/minifig cast spell:power attack target:Bron range:melee", "punching range"),
        (wizard, "/minifig cast spell:Power-attack", "needs a target"),
        (gm, "/minifig repair who:party", "nothing to repair"),
        (gm, "/minifig points who:Bron", "Only wizards"),
        (gm, "/minifig lift character:Bron limit:armour skill:none", "has no limit on"),
    ):
        assert cause in await player.refused(line), line


async def test_other_games_commands_name_the_right_one(castle):
    for player, line, advice in (
        (castle.ana, "/character create name:X", "/minifig create"),
        (castle.ana, "/check science", "/minifig attack"),
        (castle.ana, "/task skill:sword", "/minifig attack"),
        (castle.ana, "/rest kind:sleep", "/minifig repair"),
        (castle.ana, "/adjust stat:health amount:-1", "/minifig hit"),
        (castle.ana, "/chapter learn skill:Riding", "do not advance"),
    ):
        assert advice in await player.refused(line), line


async def test_minifigs_are_turned_away_from_other_games(party):
    creating = await party.ana.refused("/minifig create name:X type:rogue")
    assert "/campaign create ruleset:bricks" in creating
    assert "Use /check here" in await party.ana.refused("/minifig attack target:Jun")
    assert "sword" in await party.ana.suggestions("/minifig equip add:sw")


async def test_the_shared_commands_work(castle):
    assert "Rogue · Move 12 · CR +2 · Blocks 2 hits" in await castle.ana("/party")
    assert "earn no XP" in await castle.ana("/xp")
    castle.dice.load(3, 4)
    assert "8" in (await castle.ana("/roll dice:2d6+1")).public
    assert "CR +2" in await castle.bo("/character edit skills:Locks stats:rogue, cap, rapier")
    assert gear_of(castle, "Wren") == ["cap", "rapier"]
    form = await castle.bo("/character edit")
    assert "New backstory" in await castle.bo.submit(form, backstory="Found under a sofa.")
    assert "Knocked out" in await castle.bo("/adjust stat:wounds amount:1")
    assert "Only a GM" in await castle.bo.refused("/adjust stat:wounds amount:-1")
    await castle.gm("/time advance")
    assert "Knocked out" in await castle.ana("/party")
    assert "we could find none by the author" in await castle.ana("/rules topic:combat")


async def test_a_players_file_must_be_a_legal_new_figure(castle):
    def file(keys):
        return "figure.json", f'{{"name": "Kit", {keys}}}'.encode()

    for keys, cause in (
        ('"type": "fighter"', "needs printed armour"),
        ('"type": "wizard", "gear": ["beard"], "points": 9', "“points” is a GM's"),
        ('"type": "rogue", "gear": [7]', "“gear.0”"),
    ):
        assert cause in await castle.ana.refused("/character import", file=file(keys))
    typed = file('"Type": "Fighter", "gear": "armor, 2 axes"')
    assert "printed armour, axe × 2" in await castle.ana("/character import", file=typed)


async def test_house_rules_are_campaign_settings(castle):
    await castle.gm("/campaign settings house_rules:gorehead on, horse move 14, skills 4")
    info = await castle.gm("/campaign info")
    assert "Horse move 14 · pips that a horse moves (default 16)" in info
    assert "Attack die" not in info
    assert "(14 mounted)" in await castle.ana("/minifig equip add:horse")
    assert "Joins" in await castle.bo("/minifig create name:Kit type:rogue skills:a, b, c, d")
    four = (
        "a.json",
        b'{"name": "Pip", "type": "rogue", "gear": "cap", "skills": ["a","b","c","d"]}',
    )
    assert "Joins" in await castle.cy("/character import", file=four)
    castle.dice.load(6, 1)
    assert "Bron lands 4 hits on Kit" in await castle.ana("/minifig attack target:Kit")


async def test_a_player_cannot_mend_or_resupply_by_equipping(castle):
    await castle.gm("/minifig hit target:Bron")
    await castle.ana("/minifig equip remove:armor")
    assert "only a GM" in await castle.ana.refused("/minifig equip add:armor")
    assert "a GM hands out" in await castle.ana.refused("/minifig equip add:potion")
    assert "On: potion" in await castle.gm("/minifig equip add:potion character:Bron")
    assert "Blocks 3 hits" in await castle.gm("/minifig repair who:Bron")


async def test_a_wizard_spends_points_gems_and_potions(castle):
    wizard = castle.cy
    assert "1 activation point a round" in await castle.gm("/minifig points amount:1")
    assert "with 1 to move" in await wizard.refused("/minifig cast spell:Fog move:true")
    assert "Activation points 0/1" in await wizard("/minifig cast spell:Fog")
    assert "gem:True" in await wizard.refused("/minifig cast spell:Fog")
    assert "A gem is used up." in await wizard("/minifig cast spell:Fog gem:true")
    assert "It is used up." in await wizard("/minifig use item:potion")
    assert gear_of(castle, "Zed") == ["wizard's hat", "staff", "cape"]
    await wizard("/undo")
    assert "potion" in gear_of(castle, "Zed")
    await castle.gm("/turn start")
    assert "Activation points 1/1" in await wizard("/sheet")


async def test_a_townie_works_yields_and_is_stood_up(castle):
    townie = castle.bo
    await townie("/minifig create name:Tilly type:townie gear:hat, hoe skills:Militia")
    castle.dice.load(3, 3)
    dug = await townie("/minifig work task:dig a ditch diff:5")
    assert "Success\n“dig a ditch”\n1d6 (3) + hoe 2 = 5, needing 5" in dug.public
    assert "Failure" in await townie("/minifig work task:sing diff:5 tool:none")
    await castle.gm("/minifig lift character:Tilly limit:armour skill:militia")
    assert "CR +1" in await townie("/minifig equip add:shield")
    assert "knocked out" in await townie("/minifig yield")
    assert "Knocked out" in await townie.refused("/minifig work task:dig")
    assert "Stood up" in await castle.gm("/minifig repair who:Tilly gear:false")


async def test_a_name_or_a_piece_stays_text(castle):
    made = await castle.bo("/minifig create name:**K** type:townie gear:||@everyone|| hat")
    assert r"\|\|@everyone\|\| hat" in made.markdown
    await castle.gm("/minifig hit target:**K**")
    lost = await castle.bo.press("Discard")
    assert r"\*\*K\*\* takes 1 hit" in lost.markdown
    assert r"The \|\|@everyone\|\| hat blocks" in lost.markdown
    assert not lost.pinged


async def test_suggestions_suit_the_figure_and_the_spelling(castle):
    suggest, create = castle.cy.suggestions, "/minifig create name:X"
    assert await suggest(f"{create} type:fighter gear:sword, armor") == ["sword, printed armor"]
    assert await suggest(f"{create} type:fighter gear:armou") == ["printed armour"]
    assert await suggest(f"{create} type:wizard gear:sw") == []
    assert await suggest(f"{create} type:rogue skills:") == ["Unobtrusiveness"]
    assert (await suggest("/minifig use item:"))[:2] == ["gem", "potion"]
    assert await suggest("/minifig equip remove:staff, ca") == ["staff, cape"]
    assert (await suggest("/minifig cast spell:po"))[0].startswith("Power attack (2 hits")
    assert await suggest("/minifig cast spell:Fog") == ["Fog"]
    await castle.gm("/minifig create name:Hob type:rogue gear:dagger npc:true")
    assert await suggest("/minifig equip character:Hob remove:") == []


async def test_a_round_gives_points_back_to_a_wizard_outside_the_order(castle):
    await castle.gm("/turn start who:Bron")
    assert "points 1/2" in await castle.cy("/minifig cast spell:Light")
    await castle.ana("/turn next")
    assert "points 1/2" in await castle.cy("/minifig cast spell:Light")


async def test_sessions_count_minifigs_and_pay_them_nothing(castle):
    await castle.gm("/chapter start title:Siege")
    assert "skill point" not in await castle.gm("/session start")
    await castle.ana.press("I'm here")
    ending = await castle.gm("/chapter end")
    assert ("Bron took part" in ending, "point" in ending) == (True, False)
    assert castle.sheet("Bron")["skill_points"] == 0
