async def test_skills_show_the_askers_own_levels(party):
    assert await party.ana.suggestions("/check skill:sc") == ["Science (8)"]
    assert await party.bo.suggestions("/check skill:sc") == ["Science (3)"]
    assert await party.cy.suggestions("/check skill:sc") == ["Science"]


async def test_efforts_count_traits_and_fatigue_and_stop_at_the_pool(party):
    await party.ana("/character trait skill:science name:chemist bonus:4")
    await party.ana("/adjust stat:fatigue amount:1")
    await party.ana("/adjust stat:effort amount:-48")
    assert await party.ana.suggestions("/check science diff:20 trait:chemist effort:") == [
        "1 · 42% to succeed (15/36) · Your mind is elsewhere, and you hardly care",
        "2 · 58% to succeed (21/36) · You go through the motions",
    ]
    assert (await party.ana.suggestions("/check science effort:"))[4].startswith("5 · steady")
    assert await party.ana.suggestions("/check science trait:") == ["chemist (+4)"]


async def test_a_typed_difficulty_comes_before_those_that_hold_it(party):
    suggested = await party.ana.suggestions("/check science diff:2")
    names = [each.partition(" · ")[0] for each in suggested]
    assert names == ["2", "Challenging (20)", "Difficult (25)"]


async def test_players_are_offered_only_what_they_may_use(party):
    await party.gm("/character create name:Zoë skills:fighting 6 npc:true")
    assert await party.ana.suggestions("/check science character:") == ["Mara"]
    assert await party.bo.suggestions("/log character:") == ["Jun", "Mara"]
    assert await party.gm.suggestions("/sheet character:zoe") == ["Zoë (NPC)"]
    assert await party.ana.suggestions("/check character:Zoë skill:fi") == ["Fighting"]
    assert await party.gm.suggestions("/award who:Mara, j") == ["Mara, Jun"]


async def test_entries_are_offered_by_number_and_text(party):
    await party.ana("/check science")
    (check,) = await party.ana.suggestions("/trial check:")
    assert check.startswith("#3 · Mara: Total")
    assert [label[:2] for label in await party.bo.suggestions("/undo entry:")] == ["#2"]


async def test_stats_are_offered_only_in_a_game_whose_checks_use_them(party):
    assert await party.gm.suggestions("/request science stat:") == []
    gm = party.gm.at(party.guild.create_text_channel("other"))
    await gm("/campaign create name:Other ruleset:adventurer")
    assert "Dex" in await gm.suggestions("/request sword stat:")


async def test_a_list_of_names_goes_on_with_those_not_yet_in_it(party):
    await party.gm("/character create name:Guard skills:fighting 6 npc:true")
    offered = await party.gm.suggestions("/request science who:mar,")
    assert offered == ["mar, Jun", "mar, anyone", "mar, Guard"]
    assert "Guard, party" in await party.gm.suggestions("/request science who:Guard,")
    assert await party.gm.suggestions("/request science who:party,") == [
        "party, Guard",
        "party, anyone",
    ]
    assert await party.gm.suggestions("/chapter bonus who:") == ["party", "Mara", "Jun"]


async def test_house_rules_go_on_after_a_comma(game):
    await game.gm("/campaign create name:Ours ruleset:bricks")
    offered = await game.gm.suggestions("/campaign settings house_rules:helmet bonus 2, helm")
    assert offered == ["helmet bonus 2, helmet blocks 1"]
