"""The rules, told where they are needed."""

import pytest

from bot.rules.registry import RULESETS


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_every_difficulty_and_effort_has_a_note_that_fits_a_menu(game):
    assert set(game.difficulty_notes) == set(game.difficulties.values())
    assert set(game.effort_notes) == set(game.efforts)
    notes = [game.difficulty_notes, game.effort_notes, game.backstory_questions]
    assert all(0 < len(note) <= 100 for each in notes for note in each.values())


async def test_a_suggested_difficulty_gives_an_example_and_can_be_pasted(party):
    (label,) = await party.ana.suggestions("/check science diff:ch")
    assert label.startswith("Challenging (20) · Work for a professional")
    assert await party.ana.suggestions("/check science diff:comet") == [label]
    assert "difficulty 20" in await party.ana("/check science", diff=label)


async def test_an_adventurers_suggested_difficulty_can_be_pasted(game):
    await game.gm("/campaign create name:Vale ruleset:adventurer")
    await game.ana("/character create name:Bran skills:Sword-2")
    (label,) = await game.ana.suggestions("/task sword diff:form")
    assert "dragon" in label
    assert "Formidable" in (await game.ana("/task sword", diff=label)).public


async def test_effort_9_is_a_worse_distraction_than_7(party):
    assert "nothing else at all" in (await party.ana.suggestions("/check science effort:9"))[0]
    assert "lose track" in await party.ana("/check science effort:7")
    assert "nothing else at all" in await party.ana("/check science effort:9")


async def test_a_weakness_may_touch_any_skill_but_a_specialty_may_not(party):
    await party.ana("/character trait skill:science name:colour-blind bonus:-2")
    await party.ana("/character trait skill:science name:chemist bonus:4")
    await party.ana("/character trait skill:engineering name:coils bonus:1")
    offered = await party.ana.suggestions("/check engineering trait:")
    assert offered == ["coils (+1)", "colour-blind (−2)"]
    assert (await party.ana("/sheet")).text.count("colour-blind") == 1
    assert "− colour-blind 2" in await party.ana("/check engineering trait:colour")
    assert "+ coils 1" in await party.ana("/check engineering trait:co")
    assert "belongs to Science" in await party.ana.refused("/check engineering trait:chemist")


async def test_a_weakness_held_in_two_skills_counts_once_and_can_be_removed(party):
    for skill in ("science", "medicine"):
        await party.ana(f"/character trait skill:{skill} name:squeamish bonus:-1")
    assert "− squeamish 1" in await party.ana("/odds crafts diff:15 trait:squeamish")
    assert "removed" in await party.ana("/character trait skill:science name:squeamish bonus:0")


async def test_where_xp_falls_short_skill_points_are_offered(party):
    assert "points" not in await party.ana.refused("/advance athletics")
    await party.gm("/chapter bonus who:Mara points:6")
    later = "6 would buy a roll for Athletics 5 once a chapter ends, at up to 83%"
    assert later in await party.ana.refused("/advance athletics")
    assert later in await party.ana("/xp")
    await party.gm("/chapter reopen who:Mara")
    assert "6 would buy Crafts 1 now" in await party.ana.refused("/advance crafts")
    assert "Chapter advancement" in await party.ana.press("Spend skill points")


async def test_where_skill_points_fall_short_xp_is_offered(party):
    assert "Earn some by practice" in await party.ana("/chapter status")
    assert "equipment" in await party.ana("/practice science hours:1")
    assert "would buy Science 9 now" in await party.ana("/chapter status")
    await party.gm("/adjust stat:General XP amount:-126 character:Mara")
    assert "44 more Science XP would buy Science 9" in await party.ana("/chapter status")
