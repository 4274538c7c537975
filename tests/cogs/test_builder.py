async def test_a_newcomer_builds_a_character_across_restarts(game):
    assert "You need a character first" in await game.ana.refused("/check science")
    builder = await game.ana.submit(await game.ana.press("Build my own"), name="Mara")
    assert "350 XP left" in builder.private

    await game.ana.press("Science")
    assert "230 XP left" in await game.ana.press("Level 8")
    await game.restart()
    await game.ana.press("Fighting")
    builder = await game.ana.press("Level −2")
    assert "234 XP left" in builder
    assert "Fighting −2 · pays back 4 XP" in builder

    form = await game.ana.press("Type instead")
    await game.restart()
    builder = await game.ana.submit(form, skills=form.form["skills"] + ", crafts 3", stats="hp 25")
    assert "224 XP left" in builder
    assert game.journal() == []

    saved = await game.ana.press("Save")
    assert "Joins the story" in saved.public
    assert "[Save]" not in saved
    sheet = game.sheet("Mara")
    assert sheet["skills"] == {"Science": 8, "Fighting": -2, "Crafts": 3}
    assert (sheet["xp"], sheet["max_health"]) == ({"General": 224}, 25)


async def test_a_build_that_cannot_stand_is_kept_but_not_saved(game):
    await game.ana("/character create name:Mara")
    assert "105 XP over" in await game.ana.press("Level 13")
    assert "budget is 350" in await game.ana.refused(game.ana.press("Save"))

    typed = "science 8, enginering 7"
    builder = await game.ana.submit(await game.ana.press("Type instead"), skills=typed)
    assert "Did you mean Engineering?" in builder
    assert "Science 8 · 120 XP" in builder
    assert "Did you mean" in await game.ana.refused(game.ana.press("Save"))
    assert (await game.ana.press("Type instead")).form["skills"] == typed


async def test_a_newer_builder_closes_the_older(game):
    older = await game.ana("/character create name:Mara")
    await game.ana("/character create name:Ilse")
    assert "closed" in await game.ana.refused(game.ana.press("Save", on=older))


async def test_a_name_taken_meanwhile_loses_no_work(game):
    await game.ana("/character create name:Mara")
    await game.ana.press("Level 5")
    await game.bo("/character create name:mara skills:science 1")
    assert "already a mara" in await game.ana.refused(game.ana.press("Save"))
    await game.ana.submit(await game.ana.press("Type instead"), name="Ilse")
    await game.ana.press("Save")
    assert game.sheet("Ilse")["skills"] == {"Athletics": 5}


async def test_the_sheet_reopens_the_builder_until_the_first_roll(party):
    await party.ana("/sheet")
    assert "126 XP left" in await party.ana.press("Open the builder")
    await party.ana.press("Level 0")
    assert "New build" in (await party.ana.press("Save")).public
    assert party.sheet("Mara")["xp"] == {"General": 146}

    await party.ana.press("Open the builder")
    await party.ana.press("Level 6")
    await party.ana("/check science")
    assert "has been played" in await party.ana.refused(party.ana.press("Save"))
    assert "Open the builder" not in await party.ana("/sheet")


async def test_a_ready_made_character_goes_to_one_player(game):
    await game.ana("/sheet")
    await game.bo("/sheet")
    assert "Joins the story" in (await game.ana.press("Tomas Reed")).public
    assert "just taken" in await game.bo.refused(game.bo.press("Tomas Reed"))
    assert "already play" in await game.ana.refused(game.ana.press("Ilse Varga"))
    assert "Tomas Reed" not in await game.cy("/sheet")
    assert "Operations 9" in await game.ana("/check operations")


async def test_a_gm_builds_an_npc_in_private(game):
    assert "Only a GM" in await game.ana.refused("/character create name:Guard npc:true")
    assert "no budget" in await game.gm("/character create name:Guard npc:true")
    await game.gm.press("Level 15")
    assert not (await game.gm.press("Save")).public
    assert game.sheet("Guard")["skills"] == {"Athletics": 15}
