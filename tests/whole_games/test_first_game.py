"""A group invites the bot and plays, with no set-up."""


async def test_a_check_an_award_and_the_sheet_survive_a_restart(game):
    await game.ana("/character create name:Mara skills:science 8, engineering 7")
    game.dice.load(3, 4)

    check = await game.ana("/check science effort:7 diff:20")
    assert "Ordinary Success" in check.public
    assert "Science 8 + effort 7 + 2d6 (3, 4) − difficulty 20 = +2" in check.public
    assert "Effort 43/50" in check.public

    assert "Only a GM" in await game.ana.refused("/award who:Mara skill:science xp:5 kind:study")
    award = await game.gm("/award who:@ana skill:science xp:3 kind:trial")
    assert "+3 Science XP" in award.public
    assert not award.pinged

    await game.restart()
    sheet = await game.ana("/sheet")
    assert "Science 8 · 3 XP" in sheet.private
    assert "Effort 43/50" in sheet.private
    assert not sheet.public
    assert "Science 8 → 9" in (await game.ana.press("Advance to Science 9")).public


async def test_each_effort_is_suggested_with_its_chance(party):
    suggestions = await party.ana.suggestions("/check science diff:20 effort:")
    assert suggestions[6].startswith("7 · 83% to succeed (30/36) · ")


async def test_a_thread_plays_its_parents_campaign(party):
    thread = await party.thread("The engine room")
    check = await party.ana.at(thread)("/check science")
    assert [message.channel.id for message in check.messages] == [thread.id]
    assert party.sheet("Mara")["effort"] == 45
