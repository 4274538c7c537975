from bot.game.characters.backstories import MAX_ANSWER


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
    assert "126 XP left" in await party.ana.press("Change skills")
    await party.ana.press("Level 0")
    assert "New build" in (await party.ana.press("Save")).public
    assert party.sheet("Mara")["xp"] == {"General": 146}

    await party.ana.press("Change skills")
    await party.ana.press("Level 6")
    await party.ana("/check science")
    assert "has been played" in await party.ana.refused(party.ana.press("Save"))
    assert "Change skills" not in await party.ana("/sheet")


async def test_a_ready_made_character_goes_to_one_player(game):
    await game.ana("/sheet")
    await game.bo("/sheet")
    assert "Joins the story" in (await game.ana.press("Tomas Reed")).public
    assert "just taken" in await game.bo.refused(game.bo.press("Tomas Reed"))
    assert "already play" in await game.ana.refused(game.ana.press_stale("Ilse Varga"))
    assert "Tomas Reed" not in await game.cy("/sheet")
    assert "Operations 9" in await game.ana("/check operations")


async def test_a_gm_builds_an_npc_in_private(game):
    assert "Only a GM" in await game.ana.refused("/character create name:Guard npc:true")
    assert "no limit on points" in await game.gm("/character create name:Guard npc:true")
    await game.gm.press("Level 15")
    assert not (await game.gm.press("Save")).public
    assert game.sheet("Guard")["skills"] == {"Athletics": 15}


async def test_saving_with_no_skills_takes_a_second_press(game):
    await game.ana("/character create name:Mara")
    assert "Mara has no skills yet" in await game.ana.refused(game.ana.press("Save"))
    assert "Joins the story" in (await game.ana.press("Save with no skills")).public


async def test_the_builder_says_what_fixes_the_build_and_where_the_budget_comes_from(game):
    fixing = "You can change your skills until your first roll."
    assert fixing in await game.ana("/character create name:Mara")
    form = await game.ana.press("Type instead")
    builder = await game.ana.submit(form, skills="science 8, fighting -2")
    assert "120/354 XP (350, and 4 for Fighting −2)" in builder
    saved = await game.ana.press("Save")
    assert "234 XP left to spend." in saved.public
    assert fixing in saved.public
    assert "not your character" in await game.bo.refused(game.bo.press("Change skills"))
    assert "120/354 XP" in (await game.ana.press("Change skills")).private
    assert (await game.ana.press("Edit details")).form["name"] == "Mara"


async def test_a_second_create_carries_on_from_the_unsaved_draft(party):
    await party.gm("/character create name:Ilse stats:health 25")
    await party.gm.press("Level 5")
    await party.gm("/character create name:Guard npc:true")
    await party.gm("/sheet character:Mara")
    await party.gm.press("Change skills")
    await party.restart()
    resumed = await party.gm("/character create name:Ilse Varga")
    for shown in ("Ilse Varga", "your unsaved Ilse.", "Athletics 5 · 35 XP", "Health 25"):
        assert shown in resumed
    afresh = await party.gm.press("Start afresh")
    assert "350 XP left" in afresh
    assert "Health 20" in afresh


async def test_a_rebuild_keeps_what_was_edited_while_it_was_open(party):
    await party.ana("/sheet")
    await party.ana.press("Change skills")
    await party.ana.press("Level 5")
    form = await party.ana.press("Type instead")
    await party.ana("/character edit name:Mara Voss stats:health 25")
    await party.ana.submit(form, skills="athletics 6")
    await party.ana.press("Save")
    sheet = party.sheet("Mara Voss")
    assert (sheet["skills"], sheet["max_health"]) == ({"Athletics": 6}, 25)


ANSWERS = {"text-Work": "Assayed ore.\nOwes the co-op.", "text-Fun": "Ice fishing"}
BACKSTORY = "Work: Assayed ore.\nOwes the co-op.\n\nFun: Ice fishing"


async def _new_character_form(player):
    await player("/sheet")
    return await player.press("Build my own")


async def _saved_backstory(player):
    await player.press("Level 5")
    await player.press("Save")
    return (await player("/character edit")).form["backstory"]


async def test_the_backstory_is_asked_for_before_the_numbers(game):
    form = await _new_character_form(game.ana)
    assert list(form.form) == ["name", "text-Work", "text-People", "text-Beliefs", "text-Fun"]
    builder = await game.ana.submit(form, name="Mara", **ANSWERS)
    assert "Assayed ore. Owes the co-op." in builder.private
    assert "Carrying on" not in builder
    await game.restart()
    assert await _saved_backstory(game.ana) == BACKSTORY


async def test_the_builder_asks_too_and_an_old_form_erases_no_answer(game):
    assert "Start with Backstory" in await game.ana("/character create name:Mara")
    older = await game.ana.press("Backstory")
    await game.ana.submit(await game.ana.press("Backstory"), **{"text-Fun": "Ice fishing"})
    await game.ana.submit(older, **{"text-Work": ANSWERS["text-Work"]})
    assert await _saved_backstory(game.ana) == BACKSTORY


async def test_a_refused_name_loses_no_answer(party):
    refusal = await party.cy.submit(await _new_character_form(party.cy), name="Mara", **ANSWERS)
    assert "already a Mara" in refusal.private
    again = await party.cy.press("Choose another name")
    assert again.form.items() >= ANSWERS.items()
    await party.cy.submit(again, name="Ilse")
    assert await _saved_backstory(party.cy) == BACKSTORY


async def test_answers_outlive_a_new_builder_and_starting_afresh(game):
    await game.ana.submit(await _new_character_form(game.ana), name="Mara", **ANSWERS)
    await game.ana.press("Level 8")
    await game.ana("/character create name:Ilse")
    await game.ana.press("Start afresh")
    assert await _saved_backstory(game.ana) == BACKSTORY


async def test_answers_for_a_closed_builder_are_handed_back(game):
    await game.ana("/character create name:Mara")
    form = await game.ana.press("Backstory")
    await game.ana("/character create name:Ilse")
    assert "Ice fishing" in await game.ana.refused(game.ana.submit(form, **ANSWERS))


async def test_the_longest_answers_fit_a_backstory(game):
    form = await _new_character_form(game.ana)
    await game.ana.submit(form, **dict.fromkeys(form.form, "*" * MAX_ANSWER) | {"name": "Mara"})
    assert (await _saved_backstory(game.ana)).count("*") == 4 * MAX_ANSWER


async def test_an_npc_is_asked_no_questions_and_may_be_a_legend(game):
    assert "Backstory" not in await game.gm("/character create name:Guard npc:true")
    assert "Athletics 20" in await game.gm.press("Level 20")
