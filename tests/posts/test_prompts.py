"""/prompt, and the pace of a followed game."""

from bot.common.durations import DAY, HOUR


async def test_a_post_a_say_and_a_pass_each_answer_and_the_last_pings_the_gm(followed):
    await followed.cy("/character create name:Kit skills:science 2")
    asked = await followed.gm("/prompt text:The hatch opens.")
    assert asked.pinged == {"ana", "bo", "cy"}
    assert "The hatch opens." in asked
    assert not (await followed.ana.post("((one moment))")).messages
    first = await followed.ana.post("I step through.")
    assert "✅ Mara posted" in first
    assert not first.pinged
    assert "Kit (cy)" in await followed.gm("/waiting")
    assert not (await followed.cy.press("Pass")).pinged
    last = await followed.bo("/say text:After you.")
    assert last.pinged == {"gm"}
    assert "The posts are in" in last
    assert asked.buttons_now(followed) == []


async def test_the_post_button_answers_where_nothing_is_followed(party):
    asked = await party.gm("/prompt who:Mara")
    assert "I do not follow posts here" in asked.private
    assert "Press Post to answer" in asked.public
    assert "not waiting for any character of yours" in await party.bo.refused(
        party.bo.press("Post")
    )
    form = await party.ana.press("Post")
    assert (await party.ana.submit(form, text="I duck.")).pinged == {"gm"}


async def test_a_post_elsewhere_does_not_answer(followed):
    await followed.gm("/prompt who:Mara")
    elsewhere = followed.ana.at(await followed.thread("A flashback"))
    await elsewhere.post("Years ago.")
    await elsewhere("/waiting")
    assert "Post where #4 was asked" in await elsewhere.refused(elsewhere.press("Post (#4)"))


async def test_the_late_are_nudged_and_then_the_gm_decides(followed):
    await followed.gm("/campaign settings absent:ask")
    await followed.gm("/prompt deadline:24h")
    await followed.ana.post("I run.")
    assert (await followed.pass_time(19 * HOUR)).pinged == {"bo"}
    late = await followed.pass_time(6 * HOUR)
    assert late.pinged == {"gm"}
    assert "Still to post: Jun" in late
    assert "Only a GM" in await followed.ana.refused(followed.ana.press("Move on"))
    await followed.gm.press("Move on")
    waiting = await followed.bo("/waiting")
    assert "The GM's move" in waiting
    assert "Jun (bo)" not in waiting


async def test_nobody_waits_for_someone_who_is_away(followed):
    await followed.gm("/prompt")
    await followed.ana.post("I run.")
    left = await followed.bo("/orders away:5 days")
    assert "gm" in left.pinged
    assert "Jun away\n#4 · complete" in left
    assert (await followed.gm("/prompt")).pinged == {"ana"}
    assert "away or cannot act" in await followed.gm.refused("/prompt who:Jun")


async def test_a_new_prompt_takes_the_place_of_the_last(followed):
    first = await followed.gm("/prompt text:Left or right?")
    await followed.gm("/prompt text:Up or down?")
    assert "Left or right" not in await followed.ana("/waiting")
    assert first.buttons_now(followed) == []
    await followed.gm("/undo")
    assert "Left or right" in await followed.ana("/waiting")


async def test_an_answered_prompt_can_be_undone_and_an_undone_answer_is_owed_again(followed):
    await followed.gm("/prompt")
    for answer in (followed.ana("/say text:I run."), followed.ana.press("Pass")):
        await answer
        assert "Mara (ana)" not in await followed.bo("/waiting")
        await followed.ana("/undo")
        assert "Mara (ana)" in await followed.bo("/waiting")
    await followed.ana.post("I run.")
    assert "Undid #4" in await followed.gm("/undo")
    waiting = await followed.bo("/waiting")
    assert "The GM's move" in waiting
    assert "Jun (bo)" not in waiting


async def test_a_gm_sees_when_each_player_last_posted(followed):
    await followed.ana.post("I run.")
    shown = (await followed.gm("/waiting")).text
    assert "Jun (bo) · not yet\nMara (ana) · <t:" in shown
    assert "Last posted" not in await followed.ana("/waiting")
    assert "Last posted" not in (await followed.gm.press("Share")).public


async def test_the_gm_is_told_once_of_a_silent_week(followed):
    await followed.gm("/campaign settings rhythm:off")
    assert not (await followed.pass_time(5 * DAY)).messages
    await followed.ana.post("I run.")
    assert not (await followed.pass_time(5 * DAY)).messages
    assert (await followed.pass_time(2 * DAY + HOUR)).pinged == {"gm"}
    assert not (await followed.pass_time(13 * DAY)).messages
    assert "the story has stalled" in await followed.bo("/waiting")
    await followed.bo.post("I wake.")
    assert (await followed.pass_time(7 * DAY + HOUR)).pinged == {"gm"}


async def test_silence_is_a_setting(followed):
    await followed.gm("/campaign settings silence:2 days rhythm:off")
    assert "Nothing has happened for 48 hours" in await followed.pass_time(2 * DAY + HOUR)
    await followed.ana.post("I run.")
    await followed.gm("/campaign settings silence:off")
    assert not (await followed.pass_time(30 * DAY)).messages
