async def test_an_award_reaches_several_players_or_none(party):
    for who in ("party", "Mara, jun", "@ana and @bo", "Mara, @ana, Jun"):
        award = await party.gm(f"/award who:{who} skill:crafts xp:1 kind:study")
        assert ("To Mara and Jun" in award.public, award.pinged) == (True, set())
    assert party.sheet("Mara")["xp"]["Crafts"] == party.sheet("Jun")["xp"]["Crafts"] == 4
    line = "/award who:Mara, Nobody skill:crafts xp:1 kind:study"
    assert "no character called “Nobody”" in await party.gm.refused(line)


async def test_an_award_says_when_a_level_is_affordable_and_its_button_works_once(game):
    await game.ana("/character create name:Mara skills:science 12, crafts 2, fighting -2")
    await game.bo("/character create name:Jun skills:science 1")
    assert "Enough" not in await game.gm("/award who:Mara skill:crafts xp:5 kind:study")
    award = await game.gm("/award who:Mara skill:crafts xp:5 kind:study")
    assert "Enough to advance to Crafts 3" in award
    assert "not your character" in await game.bo.refused(game.bo.press("Advance"))
    assert "Crafts 2 → 3" in (await game.ana.press("Advance")).public
    assert "already" in await game.ana.refused(game.ana.press_stale("Advance"))
    assert game.sheet("Mara")["xp"] == {"Crafts": 4}


async def test_a_refusal_offers_to_borrow(game):
    await game.ana("/character create name:Mara skills:science 11, crafts 6, athletics 4")
    await game.gm("/adjust stat:science xp amount:20 character:Mara")
    assert "earned in Athletics itself" in await game.ana.refused("/advance athletics borrow:true")
    await game.ana("/practice skill:athletics hours:2")
    assert "other 13 would be borrowed" in await game.ana.refused("/advance athletics")
    assert "Paid 2 Athletics XP and 13 Science XP" in await game.ana.press("Borrow and advance")
    assert game.sheet("Mara")["xp"] == {"Science": 7}


async def test_practice_is_capped_until_the_next_day(party):
    practice = await party.ana("/practice skill:science hours:5")
    assert "+5 Science XP" in practice.public
    assert "Effort 35/50" in practice
    assert "when a GM passes time" in await party.ana.refused("/practice skill:crafts hours:1")
    await party.gm("/time advance")
    assert "4 hours left for practice" in await party.ana("/practice skill:crafts hours:1")


async def test_xp_shows_where_every_point_came_from_and_went(party):
    await party.ana("/practice skill:athletics hours:2")
    await party.gm("/award who:party skill:science xp:3 kind:trial reason:Clue: the coil")
    await party.ana("/advance athletics levels:2")
    await party.gm("/award who:Mara skill:crafts xp:5 kind:study")
    await party.gm("/undo")
    xp = (await party.ana("/xp")).private
    assert "Science 8: 3 XP · next costs 45 · ready to advance" in xp
    assert xp.partition("came from and went\n")[2].splitlines() == [
        "#5 −34 General XP, −2 Athletics XP · Athletics 4 → 6.",
        "#4 +3 Science XP · for a trial. To Mara and Jun. “Clue: the coil”",
        "#3 +2 Athletics XP · from practice. 2 hours, for 6 Effort.",
        "#1 +126 General XP · Joins the story",
        "[Train] [Share]",
    ]


async def test_the_menu_awards_a_posts_author_and_links_the_post(party):
    post = await party.bo.member.send(party.channel, "Jun works out the fuel ratio.")
    assert "Only a GM" in await party.ana.refused(party.ana.use_menu("Award XP", post))
    for xp in ("lots", "6"):  # in a form that an earlier release opened
        typed = party.gm.use_control("award:1:2:1:1", skill="sci", xp=xp, kind="study", reason="")
        assert "1 to 5" in await party.gm.refused(typed)

    form = await party.gm.use_menu("Award XP", post)
    assert form.options("kind") == ["Study", "Trial"]
    await party.restart()
    award = await party.gm.submit(form, skill="Science 3", xp="3")
    assert "+3 Science XP for study" in award.public
    assert award.public.startswith("Jun\n")
    assert party.sheet("Jun")["xp"]["Science"] == 3
    link = f"/{party.guild.id}/{party.channel.id}/{post.id})"
    for card in (award, await party.bo("/log"), await party.bo("/xp")):
        assert link in card.markdown


async def test_the_menu_on_a_checks_card_knows_the_character_and_skill(party):
    check = await party.ana("/check engineering diff:20")
    form = await party.gm.use_menu("Award XP", check.messages[0])
    assert "+2 Engineering XP for a trial" in await party.gm.submit(form, xp="2")
    assert party.sheet("Mara")["xp"]["Engineering"] == 2


async def test_the_menu_on_a_post_that_is_nobodys(party):
    post = await party.cy.member.send(party.channel, "Just watching.")
    assert "no character" in await party.gm.refused(party.gm.use_menu("Award XP", post))
    (day,) = (await party.gm("/time advance")).messages
    assert "Use /award" in await party.gm.refused(party.gm.use_menu("Award XP", day))


async def test_a_check_is_one_trial_whether_awarded_or_claimed(party):
    check = await party.ana("/check science diff:20")
    await party.gm.submit(await party.gm.use_menu("Award XP", check.messages[0]), xp="5")
    again = await party.gm.use_menu("Award XP", check.messages[0])
    assert "claimed already" in await party.gm.refused(party.gm.submit(again, xp="5"))
    assert "claimed already" in await party.ana.refused("/trial")


async def test_several_names_can_be_joined_with_and(party):
    await party.cy("/character create name:Salt and Pepper skills:science 1")
    await party.gm("/award who:Mara and Jun, Salt and Pepper skill:crafts xp:2 kind:study")
    names = ("Mara", "Jun", "Salt and Pepper")
    assert [party.sheet(name)["xp"]["Crafts"] for name in names] == [2, 2, 2]
