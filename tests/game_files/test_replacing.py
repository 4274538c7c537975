"""Replacing a campaign's game file."""

import json
import re

import pytest

from bot.rules.registry import SHIPPED
from tests.game_files.examples import FERRY, FURROW, TRADERS, as_file, edited, found
from tests.harness import stored
from tests.harness.panel import Thumb

RENAMED = edited(FERRY, '"Sneak"', '"Creep"', "[rename]", '[rename]\nSneak = "Creep"')
NO_SNEAK = edited(FERRY, '"Sneak", ', "")


async def upload(game, text):
    return await game.gm("/campaign rules", file=as_file(text))


async def replace(game, text):
    await upload(game, text)
    return await game.gm.press("Use these rules")


async def exported(player):
    (content,) = (await (await player("/campaign export format:json")).files()).values()
    return content


async def import_elsewhere(game, content):
    elsewhere = game.gm.at(game.guild.create_text_channel("copy"))
    return elsewhere, await elsewhere("/campaign import name:Copy", file=("a.json", content))


async def test_the_gm_first_sees_every_loss_and_may_keep_the_old_rules(ferry):
    before = ferry.sheet("Jun")
    swaps = '"Haggle", ', "", "highest = 4", "highest = 3", "Nerve = 3", "Luck = 2", "Nerve = 1", ""
    seen = await upload(ferry, edited(FERRY, *swaps))
    assert not seen.public
    assert "Jun: Scrap 4 becomes Scrap 3; loses Haggle −1; loses Nerve 3/3; gains Luck 2." in seen
    assert "Eel: loses Haggle 4" in seen
    assert "stays as it was" in await ferry.gm.press("Keep the old ones")
    assert "dealt with" in await ferry.gm.refused(ferry.gm.press_stale("Use these rules"))
    assert ferry.sheet("Jun") == before


async def test_players_hear_of_their_own_sheets_and_of_no_npcs(ferry):
    seen = await replace(ferry, edited(FERRY, '"Haggle", ', ""))
    assert "Jun: loses Haggle −1." in seen.public
    assert seen.pinged == {"bo"}
    assert "Eel" not in seen.public + (await ferry.ana("/log")).text
    assert "Eel: loses Haggle 4" in await ferry.gm("/log")


async def test_a_new_name_carries_levels_weapons_and_macros(ferry):
    await ferry.gm("/item add name:Cosh damage:1d6 skill:sneak character:Wren")
    await ferry.ana("/macro save name:hide dice:check sneak vs flood")
    assert "Wren: Sneak 3 becomes Creep 3." in await replace(ferry, RENAMED)
    assert "Creep 3 − Flood 3" in await ferry.ana("/roll dice:hide")
    assert "Cosh (damage 1d6, Creep)" in await ferry.ana("/sheet")
    assert "Cosh no longer uses Creep" in await upload(ferry, NO_SNEAK)


async def test_a_macro_follows_a_named_difficulty_to_its_new_number(ferry):
    await ferry.ana("/macro save name:hide dice:check sneak vs flood")
    await replace(ferry, edited(FERRY, "Flood = 3", "Flood = 4"))
    assert "Sneak 3 − Flood 4" in await ferry.ana("/roll dice:hide")
    assert "Flood (4)" in await ferry.ana("/macro list")


async def test_the_preview_names_the_new_money(party):
    file = 'name = "Ours"\nextends = "bad-apple"\n[rename]\nCredits = "Pelts"'
    assert "Money is now Pelts, not Credits." in await upload(party, file)


async def test_a_resized_pool_keeps_its_damage_and_a_gms_size(ferry):
    await ferry.gm("/adjust stat:health amount:-6 character:Wren")
    await replace(ferry, edited(FERRY, "Health = 8", "Health = 5"))
    health = {name: ferry.sheet(name)["pools"]["Health"] for name in ("Wren", "Jun", "Eel")}
    assert [tuple(pool.values()) for pool in health.values()] == [(1, 5), (5, 5), (20, 20)]


async def test_what_has_changed_since_the_preview_is_shown_before_it_is_lost(ferry):
    await upload(ferry, NO_SNEAK)
    await ferry.gm("/adjust stat:sneak amount:2 character:Jun")
    seen = await ferry.gm.press("Use these rules")
    assert not seen.public
    assert "Jun: loses Sneak 2" in seen
    assert "Jun: loses Sneak 2" in (await ferry.gm.press("Use these rules")).public


async def test_a_long_list_of_losses_is_attached_whole(ferry):
    rows = "".join(f"Rat {n},1,2,yes\n" for n in range(90))
    await ferry.gm("/character import", file=("a.csv", f"Name,Sneak,Row,NPC\n{rows}".encode()))
    (changes,) = (await (await upload(ferry, NO_SNEAK)).files()).values()
    assert changes.count(b"loses Sneak") == 91


async def test_bad_apple_pays_a_lost_skill_back_in_xp(party):
    await party.ana("/practice skill:engineering hours:2")
    await party.ana("/practice skill:science hours:3")
    await party.gm("/character trait skill:science name:chemist bonus:2 character:Mara")
    await party.ana("/orders routine:science 1h, crafts 1h, recreation 2h")
    general = party.sheet("Mara")["xp"]["General"]
    seen = await replace(party, FURROW.source)
    assert "loses Engineering 7 and 2 Engineering XP, and gets 86 general XP for it" in seen
    assert "the routine loses Crafts" in seen
    sheet = party.sheet("Mara")
    assert (sheet["skills"], sheet["xp"]) == ({"Lore": 8}, {"Lore": 3, "General": general + 106})
    assert "Lore 8 + chemist 2" in await party.ana("/check lore trait:chemist")
    assert "+1 Lore XP" in await party.gm("/time advance days:2")


async def test_one_line_renames_a_skill(party):
    await replace(party, 'name = "Ours"\nextends = "Bad Apple"\n[rename]\nFighting = "Arms"')
    assert party.sheet("Jun")["skills"] == {"Arms": 7, "Operations": 8, "Science": 3}
    assert "Arms by default" in await party.bo("/rules topic:combat")


async def test_an_adventurer_keeps_what_the_list_has(game):
    await game.gm("/campaign create name:Here ruleset:adventurer")
    await game.ana("/character create name:Wren skills:Fly (Starship)-2, Sword-1, VaccSuit-0")
    seen = await replace(game, TRADERS.source + 'Fly = "Pilot"')
    assert "loses Sword 1" in seen
    assert game.sheet("Wren")["skills"] == {"Pilot (Starship)": 2, "Vacc Suit": 0}


async def test_undo_and_redo_carry_the_file_and_the_sheets(ferry):
    before = ferry.sheet("Wren")
    await replace(ferry, NO_SNEAK)
    await ferry.gm("/undo")
    assert ferry.sheet("Wren") == before
    assert "Sneak 3" in await ferry.ana("/odds sneak")
    await ferry.gm.press("Redo")
    assert "no skill called" in await ferry.ana.refused("/odds sneak")


@pytest.mark.parametrize(
    "since",
    [
        "/character create name:Rat skills:creep 1 npc:true",
        "/request creep who:Wren",
        "/item add name:Cosh damage:1d6 skill:creep character:party",
    ],
)
async def test_undo_leaves_nothing_under_the_wrong_rules(ferry, since):
    number = (await replace(ferry, RENAMED)).number
    await ferry.gm(since)
    assert "under the wrong ones" in await ferry.gm.refused(f"/undo entry:{number}")
    if "Remove the character?" in await ferry.gm("/undo"):
        await ferry.gm.press("Undo it, and remove them")
    assert f"Undid #{number}" in await ferry.gm(f"/undo entry:{number}")


async def test_an_undo_names_the_open_roll_that_stands_in_its_way(ferry):
    number = (await replace(ferry, RENAMED)).number
    request = (await ferry.gm("/request creep who:Wren")).number
    assert f"Undo #{request} first" in await ferry.gm.refused(f"/undo entry:{number}")


async def test_a_redo_brings_back_no_sheet_of_the_old_rules(ferry):
    await ferry.gm("/character create name:Rat skills:sneak 1 npc:true")
    await ferry.gm("/undo")
    undone = (await ferry.gm.press("Undo it, and remove them")).number
    await replace(ferry, RENAMED)
    assert "under the wrong ones" in await ferry.gm.refused(f"/undo entry:{undone}")


async def test_a_file_is_refused_while_a_lost_skill_is_awaited(ferry):
    number = (await ferry.gm("/request sneak")).number
    assert f"in #{number}" in await ferry.gm.refused(upload(ferry, NO_SNEAK))
    assert "New rules" in await replace(ferry, edited(FERRY, "2d8", "2d10"))
    assert "2d10" in await ferry.ana.press("Roll")


async def test_another_kind_of_game_needs_a_campaign_with_no_characters(ferry):
    assert "another kind of game" in await ferry.gm.refused(upload(ferry, FURROW.source))
    assert "already plays" in await ferry.gm.refused(upload(ferry, FERRY.source))
    await ferry.gm("/campaign create name:Fresh ruleset:bricks")
    assert "has no game file" in await ferry.gm.refused("/campaign rules")
    await replace(ferry, FURROW.source)
    assert "Lore 3" in await ferry.ana("/character create name:Wren skills:lore 3")


async def test_only_the_gm_who_uploaded_a_file_can_use_it(ferry):
    assert "Only a GM" in await ferry.ana.refused("/campaign rules", file=as_file(NO_SNEAK))
    await upload(ferry, NO_SNEAK)
    for label in ("Use these rules", "Keep the old ones"):
        assert "Only a GM" in await ferry.ana.refused(ferry.ana.press_stale(label))
    await ferry.gm("/campaign gm", who=ferry.bo.member)
    assert "dealt with" in await ferry.bo.refused(ferry.bo.press_stale("Use these rules"))


async def test_an_export_carries_the_file_and_a_history_in_former_skills(ferry):
    await ferry.gm("/request sneak who:Wren")
    await ferry.ana.press("Roll")
    await replace(ferry, RENAMED)
    await upload(ferry, NO_SNEAK)
    content = await exported(ferry.gm)
    assert "proposal" not in json.loads(content)["documents"]
    copy, seen = await import_elsewhere(ferry, content)
    assert "is imported" in seen
    assert list((await (await copy("/campaign rules")).files()).values()) == [RENAMED.encode()]
    assert "Creep 3" in await ferry.ana.at(copy.channel)("/check creep")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"2d8 + skill", b"(skill)d100kh9", "take too long"),
        (b"highest = 4", b"highest = 5", "sheet is not for Night Ferry"),
        (b'"Scrap":4', b'"Scrap":40', "levels are -1 to 4"),
    ],
)
async def test_an_import_checks_the_file_and_holds_the_sheets_to_it(ferry, old, new, cause):
    content = (await exported(ferry.gm)).replace(b'": ', b'":')
    assert old in content
    assert cause in (await import_elsewhere(ferry, content.replace(old, new)))[1].private


async def test_forget_me_takes_an_upload_and_leaves_the_game(ferry):
    await upload(ferry, NO_SNEAK)
    assert f"proposal/{ferry.gm.id}" in stored.documents(ferry.file)
    await ferry.gm("/forget-me")
    await ferry.gm.press("Erase it all")
    assert f"proposal/{ferry.gm.id}" not in stored.documents(ferry.file)
    assert "2d8" in await ferry.ana("/check sneak")


async def test_a_shipped_game_is_stored_and_an_edited_one_takes_its_characters(game):
    await found(game, SHIPPED["d20"])
    assert stored.documents(game.file)["campaign/"]["rules"] == SHIPPED["d20"].source
    await game.ana("/character create name:Wren skills:stealth 3")
    (content,) = (await (await game.ana("/character export")).files()).values()
    await replace(game, edited(SHIPPED["d20"], "A 20 always", "A twenty always"))
    assert "Joins" in await game.bo("/character import name:Kit", file=("a.json", content))
    await game.ana("/help")
    assert "A twenty always" in await game.ana.press("D20: start")


async def test_a_markets_weapons_and_terms_follow_a_skill(ferry):
    pack = b"""name = "River"
start = "Quay"
[[places]]
name = "Quay"
haggle = { skill = "Sneak" }
market = { Cosh = { buy = 0, damage = "1d6", skill = "Sneak" } }
"""
    await ferry.gm("/campaign pack", file=("pack.toml", pack))
    seen = await upload(ferry, NO_SNEAK)
    assert "Quay: Cosh no longer uses Sneak; haggling no longer uses Sneak." in seen
    await replace(ferry, RENAMED)
    assert "Creep 3" in await ferry.ana("/market haggle")
    await ferry.ana("/market buy item:Cosh")
    assert "Cosh (damage 1d6, Creep)" in await ferry.ana("/sheet")


async def test_the_rules_wait_for_a_fight_and_its_spoils_follow_them(ferry):
    await ferry.gm("/item add name:Cosh damage:1d6 skill:sneak character:Eel")
    await ferry.gm("/fight start foes:Eel x2")
    assert "during a fight" in await ferry.gm.refused(upload(ferry, RENAMED))
    await ferry.gm("/adjust stat:health amount:-20 character:Eel 1")
    await ferry.gm("/fight end")
    await replace(ferry, RENAMED)
    await ferry.gm.press("Take the spoils")
    assert "Cosh (damage 1d6, Creep)" in await ferry.gm("/item list character:party")


async def test_the_panel_hands_back_the_file_and_asks_for_a_new_one(ferry):
    thumb = Thumb(ferry.gm)
    await thumb.play()
    assert list(await (await thumb.press("Prep", "Game file")).files()) == ["night-ferry.toml"]
    assert (await thumb.press("Upload a game file")).result.modal
    assert "Upload a game file" not in await ferry.ana("/campaign rules")


async def test_a_character_moves_to_a_campaign_whose_sheets_are_alike(ferry):
    other = ferry.gm.at(ferry.guild.create_text_channel("other"))
    await other("/campaign create name:Unlike", rules=as_file(NO_SNEAK))
    await other("/campaign create name:Alike", rules=as_file(edited(FERRY, "2d8", "2d10")))
    move = "/character transfer character:Wren campaign:"
    assert "does not fit" in await ferry.gm.refused(f"{move}Unlike")
    assert "Moved to Alike" in await ferry.gm(f"{move}Alike")


async def test_a_market_whose_difficulty_is_gone_haggles_at_the_usual_one(ferry):
    pack = b"""start = "Quay"
[[places]]
name = "Quay"
haggle = { skill = "Sneak", difficulty = "Flood" }
market = { Cosh = { buy = 1 } }
"""
    await ferry.gm("/campaign pack", file=("pack.toml", pack))
    assert "the usual difficulty" in await upload(ferry, edited(FERRY, "Flood", "Spate"))
    await ferry.gm.press("Use these rules")
    assert "Sneak" in (await ferry.ana("/market haggle")).public


async def test_reordered_pools_down_nobody_and_the_preview_says_what_changes(ferry):
    await ferry.gm("/adjust stat:Nerve amount:-3 character:Jun")
    first = re.search(r"\[pools\]\n(.*\n)", FERRY.source)[1]
    swapped = edited(FERRY, first, "", "Nerve = 3\n", f"Nerve = 3\n{first}")
    seen = await upload(ferry, swapped)
    assert "Damage now comes off Nerve" in seen
    assert "Jun: Nerve 0/3 becomes Nerve 1/3." in seen
    await ferry.gm.press("Use these rules")
    assert (await ferry.bo("/check scrap")).public


async def test_haggling_and_an_open_draft_follow_a_renamed_skill(party):
    await party.gm("/market set item:Tea buy:10")
    await party.cy("/character create name:Kit")
    await party.cy.submit(await party.cy.press("Type"), skills="business 4, science 2")
    variant = 'name = "Ours"\nextends = "bad-apple"\n[rename]\n{}'
    await replace(party, variant.format('Business = "Trade"'))
    assert "Trade" in await party.ana.press("Haggle", on=await party.ana("/market show"))
    assert "Trade 4" in await party.cy("/character create name:Kit")
