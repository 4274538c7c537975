async def test_undo_says_what_it_reversed_and_strikes_it_through(party):
    before = party.sheet("Mara")
    await party.ana("/practice skill:science hours:5")
    await party.bo("/rest kind:sleep")
    await party.restart()
    undo = await party.ana("/undo")
    assert "Undid #3\n#3 Mara: +5 Science XP from practice" in undo.public
    assert party.sheet("Mara") == before
    assert party.sheet("Jun")["slept"]
    assert "#3 ~~Mara: +5 Science XP" in await party.bo("/log")

    assert "already undone, by #5" in await party.ana.refused("/undo entry:3")
    assert "itself an undo" in await party.ana.refused("/undo entry:5")


async def test_undoing_again_goes_further_back(party):
    await party.ana("/adjust stat:health amount:-1")
    assert "Undid #3" in await party.ana("/undo")
    assert "Undid #1" in await party.ana("/undo")
    assert "nothing to undo" in await party.ana.refused("/undo")
    assert "You need a character" in await party.ana.refused("/sheet")
    assert (await party.cy("/character create name:Mara skills:crafts 1")).public


async def test_a_player_undoes_only_their_own_and_nothing_with_dice(party):
    assert "someone else did" in await party.ana.refused("/undo entry:2")
    for line in ("/roll d20", "/check science"):
        await party.ana(line)
        assert "a roll of the dice" in await party.ana.refused("/undo")
    await party.gm("/undo entry:4")
    assert party.sheet("Mara")["effort"] == 50
    for number in (0, -1, 99, 2**53 - 1):
        assert "no entry" in await party.gm.refused(f"/undo entry:{number}")


async def test_blockers_are_named_and_a_gm_may_undo_them_too(party):
    before = party.sheet("Mara"), party.sheet("Jun")
    await party.ana("/practice skill:science hours:1")
    await party.gm("/reward who:party kind:pay")
    await party.bo("/roll 2d6")
    await party.bo("/check fighting")

    refusal = await party.ana.refused("/undo")
    assert "#4 and #6 built on it" in refusal
    assert "/adjust" in refusal
    assert "Undo all" not in refusal

    assert "[Undo all 3]" in await party.gm.refused("/undo entry:3")
    await party.restart()
    assert "Undid #3, #4 and #6" in (await party.gm.press("Undo all")).public
    assert (party.sheet("Mara"), party.sheet("Jun")) == before
    assert [e["number"] for e in party.journal() if e["undone_by"] == 7] == [3, 4, 6]
    assert "already undone" in await party.gm.refused(party.gm.press("Undo all"))


async def test_a_cascade_that_has_grown_is_confirmed_afresh(party):
    await party.ana("/practice skill:science hours:1")
    await party.ana("/check science")
    await party.gm("/undo entry:3")
    await party.ana("/check science")
    assert "[Undo all 3]" in await party.gm.refused(party.gm.press("Undo all 2"))


async def test_a_cascade_has_a_limit(party):
    for _ in range(26):
        await party.ana("/adjust stat:credits amount:-1")
    refusal = await party.gm.refused("/undo entry:1")
    assert "and many more" in refusal
    assert "Undo all" not in refusal


async def test_undo_cannot_make_two_of_one_name(party):
    await party.ana("/character edit name:Ilse")
    await party.cy("/character create name:Mara skills:crafts 1")
    assert "#4 built on it" in await party.ana.refused("/undo")


async def test_a_gm_sees_what_was_undone_and_the_table_no_secret(party):
    await party.gm("/character create name:Guard skills:fighting 6 npc:true")
    await party.gm("/adjust stat:health amount:-3 character:Guard")
    undo = await party.gm("/undo")
    assert "Guard: Health −3" in undo.private
    assert "Undid #4" in undo.public
    assert "Guard" not in undo.public
    assert "Health" not in undo.public
