from tests.harness.tables import adventurers


async def end_a_chapter(game, points=8):
    await game.gm("/chapter start title:The Pass")
    await game.gm(f"/chapter bonus who:party points:{points}")
    return await game.gm("/chapter end")


async def test_the_whole_advance_by_buttons_across_restarts(game):
    await end_a_chapter(await adventurers(game))
    await game.restart()
    menu = await game.bo.press("Advance")
    assert "Bow 4 → 5 · 5 points · 72%\n↳ 97% with boost 3" in menu.private
    assert "Str 6 → 7 · 4 points · 83%" in menu.private
    assert not menu.public
    assert "92% (33/36) · boost 2 · costs 7" in (await game.bo.press("Bow 4 → 5")).private

    await game.restart()
    game.dice.load(1, 2, 3, 4)
    failure = await game.bo.press("Roll with boost 2")
    assert "2d6 (1, 2) + boost 2 = 5, needing more than 5" in failure.public
    assert "Nothing spent; 8 skill points left" in failure.public
    assert "already tried" in await game.bo.refused(game.bo.press_stale("Roll with boost 1"))
    assert "not your character" in await game.ana.refused(game.ana.press("Try something else"))

    assert "Stealth 1 → 2 · 3 points" in (await game.bo.press("Try something else")).private
    await game.bo.press("Dex 11 → 12")
    await game.bo.press("Back")
    await game.bo.press("Stealth 1 → 2")
    assert "3 points spent, with the retry fee; 5 skill points left" in await game.bo.press("Roll")
    assert game.sheet("Wren")["skills"] == {"Bow": 4, "Stealth": 2}
    assert "You have made this chapter's advance" in await game.bo.press("Advance")


async def test_a_typed_skill_is_confirmed_before_it_spends_the_window(game):
    await end_a_chapter(await adventurers(game))
    await game.ana.press("Advance")
    form = await game.ana.press("Learn a new skill")
    assert "Did you mean Sword" in await game.ana.refused(game.ana.submit(form, skill="swrod"))
    form = await game.ana.press("Learn a new skill")
    await game.restart()
    assert "Learn Swordsmith 1" in (await game.ana.submit(form, skill='"swordsmith"')).private
    assert game.sheet("Bran")["skill_points"] == 8
    assert "Learns Swordsmith 1" in (await game.ana.press("Learn it for 3 points")).public


async def test_a_bad_apple_player_advances_each_of_their_characters_beside_its_xp(party):
    await party.ana("/character create name:Pip skills:crafts 2")
    xp = party.sheet("Mara")["xp"]
    await end_a_chapter(party, points=4)
    await party.ana.press("Advance")
    menu = await party.ana.press("Switch to Mara")
    assert "Out of reach*\nScience 8 → 9 · 9 points · 17%" in menu.private
    await party.ana.press("Learn Medicine")
    await party.ana.press("Learn it")
    mara = party.sheet("Mara")
    assert (mara["skills"]["Medicine"], mara["skill_points"], mara["xp"]) == (1, 1, xp)
    assert "Yet to advance: Jun, Pip" in (await party.gm.press("Advance")).private
    assert "[Learn" not in await party.bo("/chapter status character:Pip")


async def test_the_longest_sheet_fits_discords_menus(game):
    await adventurers(game)
    names = [f"{a}{b}{'x' * 24}" for a in "ABCDEF" for b in "abcdefghij"][:59]
    await game.cy(f"/character create name:Osric skills:{', '.join(f'{n}-1' for n in names)}")
    await end_a_chapter(game)
    await game.cy("/chapter status")
    assert "Page 2" in await game.cy.press("Next page")
    assert "Roll 2d6 above 2" in await game.cy.press(names[-1])


async def test_commands_out_of_order_get_a_private_reason(party):
    gm, ana = party.gm, party.ana
    for line in ("/session end", "/chapter end", "/epic end"):
        assert await gm.refused(line) == f"No {line[1:-4]} is open.\n[Sessions]"
        assert "Only a GM" in await ana.refused(line)
    for noun in ("epic", "chapter", "session"):
        assert "Only a GM" in await ana.refused(f"/{noun} start title:Mine")
        await gm(f"/{noun} start title:One")
        if noun == "session":  # one that nobody has played in would be taken over
            await ana.press("I'm here")
        assert "1: One is still open" in await gm.refused(f"/{noun} start title:Two")
    assert "End it first" in await gm.refused("/epic end")
    assert "just after a chapter ends" in await ana.refused("/chapter roll science")
    assert "Only a GM" in await ana.refused("/chapter bonus who:Mara points:5")
    assert "Only a GM" in await ana.refused("/chapter reopen who:Mara")
    assert "already counted" in await ana.refused(ana.press("I'm here"))
    assert "Session 1: One is open" in (await ana("/chapter status")).private
    await gm("/session end")
    assert "session is over" in await party.bo.refused(party.bo.press_stale("I'm here"))


async def test_a_roll_button_whose_odds_have_changed_rolls_nothing(party):
    await end_a_chapter(party, points=20)
    await party.ana.press("Advance")
    await party.ana.press("Athletics")
    await party.gm("/adjust stat:athletics amount:3 character:Mara")
    assert "have changed" in await party.ana.refused(party.ana.press("Roll"))


async def test_a_character_who_sat_a_chapter_out_can_be_given_its_window(party):
    await end_a_chapter(party)
    await party.ana("/chapter learn medicine")
    await party.ana("/character retire")
    assert "Jun can still spend" in await end_a_chapter(party)
    await party.gm.press("End it anyway")
    await party.ana("/character restore Mara")
    await party.gm("/chapter reopen who:Mara")
    assert "Learns Crafts 1" in await party.ana("/chapter learn crafts")


async def test_a_chapter_that_nobody_played_announces_no_pay(party):
    for line in ("/chapter start title:Quiet", "/session start"):
        await party.gm(line)
    assert "Session 1 ends with it.\nNo bonus: nobody took part." in await party.gm("/chapter end")


async def test_taking_damage_is_taking_part(party):
    await party.gm("/session start")
    await party.ana("/adjust stat:hp amount:-2")
    assert "Mara +1" in await party.gm("/session end")


async def test_only_those_who_can_afford_a_try_are_called_to_advance(party):
    await party.gm("/chapter start title:Lean")
    await party.gm("/chapter bonus who:Mara points:3")
    await party.gm("/chapter bonus who:Jun points:1")
    ended = await party.gm("/chapter end")
    assert ended.pinged == {"ana"}
    assert "Mara may make one advance" in ended
    assert "can advance now" in await party.ana("/sheet")
    assert "can advance now" not in await party.bo("/sheet")
    assert "until this session ends: Mara." in await party.gm("/session start")
    warning = await party.gm("/session end")
    assert "Mara can still spend skill points, and loses the chance" in warning.private
    assert "[Advance]" in await party.gm("/chapter bonus who:Jun points:2")


async def test_with_nothing_in_reach_nobody_is_pinged_or_warned(party):
    await party.gm("/chapter start title:Lean")
    ended = await party.gm("/chapter end")
    assert "Nobody has enough skill points" in ended
    assert "[Advance]" not in ended
    assert not ended.pinged
    assert "Last chance" not in await party.gm("/session start")
    assert "Session 2 ends" in (await party.gm("/session end")).public
    reopened = await party.gm("/chapter reopen who:Mara")
    assert "Nothing is in reach for Mara" in reopened
    assert not reopened.pinged


async def test_ending_a_chapter_during_an_order_of_turns_warns_first(party):
    await party.gm("/chapter start title:The Pass")
    await party.gm("/turn start who:party")
    warning = await party.gm("/chapter end")
    assert "/turn end" in warning.private
    assert not warning.public
    assert "The Pass ends" in (await party.gm.press("End it anyway")).public


async def test_a_player_with_two_characters_chooses_who_is_here(party):
    await party.ana("/character create name:Pip skills:crafts 2")
    await party.gm("/session start")
    assert "[Pip] [Mara]" in await party.ana.refused(party.ana.press("I'm here"))
    assert "Mara\nHere for Session 1" in (await party.ana.press("Mara")).public
    assert "[Mara]" not in await party.ana.refused(party.ana.press("I'm here"))
    await party.ana.press("Pip")
    assert "All your characters" in await party.ana.refused(party.ana.press("I'm here"))
    assert "as a GM you need none" in await party.gm.refused(party.gm.press("I'm here"))
