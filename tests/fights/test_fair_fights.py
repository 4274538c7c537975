"""A fight's rolls and cards say what is so."""

import pytest

from tests.harness import fights
from tests.harness.minifigs import gear_of
from tests.harness.panel import Thumb


@pytest.fixture
async def travellers(game):
    return await fights.arm(game, "adventurer")


@pytest.fixture
async def castle(game):
    return await fights.arm(game, "bricks")


async def test_an_attack_is_rolled_with_the_conditions_of_its_moment(armed):
    await armed.gm("/fight start foes:Raider who:Mara")
    await armed.gm("/condition add who:Mara name:Dazed modifier:-3 lasts:1 round")
    await armed.ana("/turn next")
    asked = await armed.gm("/fight attack target:Mara character:Raider")
    assert armed.sheet("Mara").get("conditions", []) == []
    await armed.gm("/condition add who:Mara name:Braced modifier:2")
    rolled = await armed.ana.press("4", on=asked)
    assert "Dazed 3" in rolled.public
    assert "Braced 2" not in rolled.public
    assert [each["name"] for each in armed.sheet("Mara")["conditions"]] == ["Braced"]


@pytest.mark.parametrize(
    ("skill", "weapon"),
    [
        ("Melee (Blade)", "Cutlass"),
        ("Gun Combat (Slug Rifle)", "Rifle"),
        ("Gun Combat (Energy)", "Laser Carbine"),
        ("Slug Pistol", "Old revolver"),
        ("Archery", "Crossbow"),
        ("Heavy Weapons", "Rocket launcher"),
        ("Melee (Blade)", "Rifle bayonet"),
    ],
)
async def test_the_usual_weapons_find_their_skills(travellers, skill, weapon):
    await travellers.gm(f"/character create name:Vex npc:True skills:{skill} 2 stats:777777")
    await travellers.gm(f"/item add name:{weapon} damage:2d6 character:Vex")
    seen = await travellers.gm("/fight attack target:Raider character:Vex")
    assert f"{skill} 2" in seen
    assert "nskilled" not in seen


async def test_a_strange_weapons_skill_is_asked_once(travellers):
    await travellers.gm("/item add name:Zargle damage:3d6 character:Mara")
    await travellers.gm("/fight start foes:Raider x2 who:Mara")
    line = "/fight attack target:Raider 1 weapon:Zargle"
    assert "Which skill does Mara use for Zargle?" in await travellers.ana.refused(line)
    await travellers.ana.press("Blade 2")
    await travellers.restart()
    assert "Blade 2" in (await travellers.ana(line)).public


@pytest.mark.parametrize(
    ("weapon", "stat"), [("SMG", "Dex"), ("PGMP", "Dex"), ("Elbow spike", "Str")]
)
async def test_only_what_shoots_is_aimed_with_dex(travellers, weapon, stat):
    await travellers.gm("/character create name:Vex npc:True skills:Admin 1 stats:C37777")
    await travellers.gm(f"/item add name:{weapon} damage:2d6 character:Vex")
    assert f" {stat} " in await travellers.gm("/fight attack target:Raider character:Vex")


async def test_giving_a_held_weapon_its_skill_keeps_its_damage(travellers):
    seen = await travellers.gm("/item add name:Knife skill:Medicine character:Mara")
    assert "Damage 2d6, Medicine" in seen


async def test_standing_orders_use_a_weapon_whose_skill_is_known(travellers):
    await travellers.gm("/item add name:Zargle damage:3d6 character:Mara")
    await travellers.ana("/orders fight:attack")
    await travellers.gm("/fight start foes:Raider who:Mara deadline:1h")
    travellers.dice.load(6, 6)
    assert "· Knife" in (await travellers.pass_time(3700)).public


async def test_a_hit_that_was_blocked_by_choice_can_be_undone_from_its_card(castle):
    gear = gear_of(castle, "Zed")
    await castle.gm("/minifig hit target:Zed hits:1")
    await castle.cy.press("Discard cape")
    await castle.gm.press("GM: undo")
    assert gear_of(castle, "Zed") == gear
    assert "Zed" not in await castle.gm("/waiting")


async def test_a_wizard_who_paid_to_move_may_move(castle):
    await castle.gm("/fight start foes:Raider who:Zed board:32x32")
    start = fights.fighter(castle, "Zed")["spot"]
    cast = await castle.cy("/minifig cast spell:Fog move:true")
    assert cast.buttons_now(castle) == ["Move", "End turn"]
    for line in ("/fight attack target:Raider", "/minifig use item:potion"):
        assert "can only move" in await castle.cy.refused(line)
    assert "the foes' turn" in await castle.cy("/fight move toward:Raider")
    assert fights.fighter(castle, "Zed")["spot"] != start
    assert cast.buttons_now(castle) == []


async def test_a_fallen_party_is_offered_no_spoils(armed):
    await armed.gm("/fight start foes:Raider x2 who:Mara")
    await armed.gm("/adjust stat:health amount:-99 character:Raider 1")
    ended = await armed.gm("/adjust stat:health amount:-99 character:Mara")
    assert fights.fight(armed)["ended_by"]
    assert "spoils" not in ended


async def test_the_attack_screen_shows_the_sum_that_is_rolled(castle):
    await castle.gm("/fight start foes:Raider who:Wren board:32x32")
    await castle.gm("/fight place who:Wren to:10,10")
    await castle.gm("/fight place who:Raider to:10,11")
    await castle.bo("/minifig equip add:bow")
    screen = await castle.bo.press("Attack")
    rolled = await castle.bo("/fight attack target:Raider")
    assert "+ rogue punching 1" in screen.text.lower()
    assert "+ rogue punching 1" in rolled.text.lower()


async def test_copies_with_long_names_keep_their_numbers(armed):
    name = "Hooded raider of the northern marches"
    await armed.gm(f"/character copy character:Raider name:{name}")
    card = await armed.gm(f"/fight start foes:{name} x2")
    assert "… 1" in card.public
    assert "… 2" in card.public


async def test_copying_the_fallen_names_the_cause(armed):
    await armed.gm("/adjust stat:health amount:-99 character:Raider")
    assert "Raider is down" in await armed.gm.refused("/fight start foes:Raider x3")


async def test_a_condition_on_a_player_and_a_foe_is_posted_without_its_number(armed):
    await armed.gm("/fight start foes:Raider who:Mara")
    seen = await armed.gm("/condition add who:Mara, Raider name:Slowed modifier:-3")
    assert "Mara and Raider are now Slowed\n" in seen.public
    assert "−3" not in await armed.bo("/log")


async def test_the_seriously_wounded_are_told_what_they_need_and_a_gm_treats_them(travellers):
    for stat in ("Str", "Dex", "End"):
        await travellers.gm(f"/adjust stat:{stat} amount:-3 character:Mara")
    assert "needs first aid or a GM's Treat" in await travellers.ana("/play")
    assert "needs medical care" in await travellers.gm("/time advance days:1")
    thumb = Thumb(travellers.gm)
    await thumb.play()
    before = travellers.sheet("Mara")["stats"]
    travellers.dice.load(6, 6, 6, 6)
    await thumb.press("Mara", "Treat")
    assert travellers.sheet("Mara")["stats"] != before


async def test_a_days_healing_shows_its_die(travellers):
    await travellers.gm("/adjust stat:End amount:-6 character:Mara")
    travellers.dice.load(4)
    assert "1d6 (4)" in (await travellers.gm("/time advance days:1")).public


async def test_days_give_no_rest_in_the_middle_of_a_fight(armed):
    await armed.gm("/adjust stat:health amount:-9 character:Mara, Jun")
    await armed.gm("/fight start foes:Raider who:Mara")
    assert "Mara got no rest" in (await armed.gm("/time advance days:4")).public
    assert armed.sheet("Mara")["health"] == 11 < armed.sheet("Jun")["health"]


async def test_a_weapon_and_armour_are_made_by_buttons(armed):
    thumb = Thumb(armed.gm)
    await thumb.play()
    await thumb.press("Mara", "Items")
    await thumb.fill("Add", name="Spiked shield", damage="4", armour="1")
    held = (await armed.ana("/item list")).text
    assert "damage 4" in held
    assert "armour 1" in held


async def test_a_death_is_asked_for_twice(party):
    thumb = Thumb(party.ana)
    await thumb.play()
    assert "Mara dies?" in await thumb.press("Sheet", "Manage", "Record a death")
    assert len(party.journal()) == 2
    assert "Mara" in (await thumb.press("Mara dies")).public
    assert fights.documents(party, "character")[0]["retired"]
