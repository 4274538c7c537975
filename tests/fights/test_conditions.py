"""Conditions, death, copies, and damage to several at once."""

import json

import pytest

from tests.harness import fights


async def test_a_condition_shows_in_the_sum_and_in_the_odds(party):
    before = await party.ana("/odds science diff:20")
    await party.gm("/condition add who:Mara name:dazed modifier:-2 skill:sci")
    assert "− Dazed 2" in (await party.ana("/check science diff:20")).public
    assert "Dazed" not in (await party.ana("/check athletics diff:20")).public
    after = await party.ana("/odds science diff:18")
    assert "Dazed" in after
    assert [w for w in after.text.split() if "%" in w] == [
        w for w in before.text.split() if "%" in w
    ]
    assert "Dazed −2 to Science" in await party.ana("/sheet")


async def test_players_give_and_end_only_their_own_hindrances(party):
    ana = party.ana
    assert "Only a GM" in await ana.refused("/condition add who:Mara name:Lucky modifier:1")
    assert "Only a GM" in await ana.refused("/condition add who:Jun name:Slow")
    await ana("/condition add who:Mara name:Drunk modifier:-1")
    await party.gm("/condition add who:party name:Cold modifier:-1")
    assert "Only a GM" in await ana.refused("/condition remove who:Mara name:cold")
    assert "Only a GM" in await ana.refused("/condition add who:Mara name:COLD")
    assert "no longer Drunk" in (await ana("/condition remove who:Mara name:drunk")).public
    assert "how long" in await ana.refused("/condition add who:Mara name:Sad lasts:a while")


async def test_days_wear_a_condition_off(party):
    await party.gm("/condition add who:Mara name:Poisoned lasts:2 days")
    assert "Poisoned" not in (await party.gm("/time advance")).public
    assert "no longer Poisoned" in (await party.gm("/time advance")).public


@pytest.mark.parametrize("start", ["/turn start order:any", "/fight start foes:Jun"])
async def test_a_round_counts_only_if_their_turn_was_still_to_come(party, start):
    await party.gm(start)
    await party.ana("/turn next")
    await party.gm("/condition add who:party name:Dazed lasts:1 round")
    second = (await party.bo("/turn next")).public
    assert "Jun is no longer Dazed" in second
    assert "Mara is no longer" not in second
    await party.ana("/turn next")
    assert "Mara is no longer Dazed" in (await party.bo("/turn next")).public


async def test_a_death_reads_like_one_and_leaves_their_things(party):
    await party.gm("/item add name:Knife damage:6 character:Jun")
    seen = await party.gm("/character retire character:Jun fate:dead")
    assert "Jun is dead" in seen.public
    assert "Jun is dead" in await party.gm.refused("/check science character:Jun")
    assert "Only a GM" in await party.bo.refused("/character restore character:Jun")
    assert "Knife and 100 Credits" in (await party.ana.press("Gather their things")).public
    await party.gm("/character restore character:Jun")
    assert "dead" not in await party.bo("/sheet")


async def test_a_copy_is_an_npc_with_the_same_sheet_and_things(party):
    await party.gm("/item add name:Knife damage:6 character:Jun")
    assert "use /character copy with a name" in await party.gm.refused(
        "/character copy character:Jun"
    )
    seen = await party.gm("/character copy character:Jun name:Double count:2")
    assert (seen.public, party.sheet("Double 2")) == ("", party.sheet("Jun"))
    assert "Knife (damage 6)" in await party.gm("/sheet character:Double 1")
    await party.gm("/undo")
    await party.gm.press("Undo it")
    assert fights.names(party) == ["Jun", "Mara"]


async def test_damage_to_several_rolls_for_each_and_keeps_an_npcs_secret(party):
    await party.gm("/character create name:Guard npc:True skills:science 1")
    party.dice.load(2, 5, 6)
    seen = await party.gm("/adjust stat:health amount:-1 dice:1d6 character:party, Guard")
    assert [party.sheet(name)["health"] for name in ("Mara", "Jun", "Guard")] == [18, 15, 14]
    assert "Jun: Health −5" in seen.public
    assert "Guard" not in seen.public + (await party.ana("/log")).text
    assert "not your character" in await party.ana.refused(
        "/adjust stat:health amount:-1 character:party"
    )
    await party.gm("/undo")
    assert party.sheet("Jun")["health"] == 20


async def test_a_file_carries_arms_which_count_only_if_a_gm_brings_them_in(party):
    await party.gm("/item add name:Knife damage:6 text:Chipped character:Mara")
    await party.gm("/condition add who:Mara name:Cold modifier:-1 lasts:2 days")
    (content,) = (await (await party.ana("/character export")).files()).values()
    assert json.loads(content)["arms"] == {"Knife": {"damage": "6"}}
    await party.gm("/character import name:Twin npc:True", file=("mara.json", content))
    assert "Knife (damage 6)" in await party.gm("/sheet character:Twin")
    await party.cy("/character import name:Echo", file=("mara.json", content))
    assert "Cold −1 (2 days)" in await party.cy("/sheet")
    assert "must approve" in await party.cy.refused("/fight attack target:Jun weapon:Knife")
