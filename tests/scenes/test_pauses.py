from bot.common.durations import DAY, HOUR
from tests.harness import stored
from tests.harness.panel import Thumb
from tests.harness.posts import story
from tests.harness.threads import newest_thread


async def test_it_names_nobody_and_stores_nothing_that_could(followed):
    await followed.gm("/prompt deadline:10 minutes")
    await followed.pass_time(HOUR)
    before = stored.documents(followed.file)
    assert f"missed/{followed.ana.id}" in before
    paused = await followed.ana("/story pause")
    assert "The scene is paused" in paused.public
    assert "ana" not in paused.public
    assert paused.pinged == {"gm"}
    assert all(m.interaction_metadata is None for m in paused.messages if not m.flags.ephemeral)
    after = stored.documents(followed.file)
    changed = {ref for ref in before | after if before.get(ref) != after.get(ref)}
    kinds = {ref.partition("/")[0] for ref in changed}
    assert kinds <= {"pause", "bookkeeping", "reminder", "missed"}
    assert not any(ref.startswith("missed/") for ref in after)  # anyone's, and not only hers
    entry = followed.journal()[-1]
    assert (entry["actor"], entry["interaction"], entry["confidant"]) == (0, None, None)


async def test_deadlines_stop_and_go_on_with_the_time_that_they_had(followed):
    request = await followed.gm("/request science diff:10 deadline:10h")
    await followed.pass_time(2 * HOUR)
    await followed.ana("/story pause")
    assert request.buttons_now(followed) == []
    assert "Paused until a GM resumes" in request.now(followed)
    assert not (await followed.pass_time(5 * DAY)).messages
    assert "Only a GM" in await followed.ana.refused("/story resume")
    assert "Play goes on" in (await followed.gm.press("GM: resume")).public
    assert "5" in request.buttons_now(followed)
    assert not (await followed.pass_time(5 * HOUR)).messages
    assert (await followed.pass_time(HOUR)).pinged == {"ana", "bo"}
    assert "Rolled for them" in await followed.pass_time(3 * HOUR)


async def test_nothing_is_played_and_talk_stays_out_of_the_story(followed):
    await followed.ana.post("I open the box.")
    await followed.pass_time(60)
    await followed.bo("/story pause")
    for line in ("/check science effort:1", "/say text:I go on.", "/roll dice:1d6"):
        seen = await followed.ana(line)
        assert "paused" in seen.private, line
        assert not seen.public
    assert "Resume it first" in await followed.gm.refused("/prompt")
    assert "already" in await followed.ana.refused("/story pause")
    await followed.ana.post("Sorry, shall we skip that?")
    await followed.pass_time(60)
    await followed.gm("/story resume")
    await followed.ana.post("I shut the box.")
    await followed.restart()
    assert story(followed) == ["Mara: I open the box.", "Mara: I shut the box."]


async def test_another_scene_plays_on(followed):
    await followed.gm("/scene text:The roof who:Jun thread:public")
    roof = newest_thread(followed)
    ana = Thumb(followed.ana)
    await ana.play()
    await ana.press("Pause the scene")
    assert "paused" in await followed.ana("/play")
    assert "Jun" in (await followed.bo.at(roof)("/check science effort:1")).public
    assert f"<#{followed.channel.id}> is paused" in await followed.gm.at(roof)("/play")
    await followed.gm.at(roof).press("Resume")
    assert "Mara" in (await followed.ana("/check science effort:1")).public


async def test_from_a_whisper_or_the_side_thread_it_pauses_the_story(followed):
    await followed.ana("/item add name:Rope")
    await followed.ana.at(followed.side_thread())("/story pause")
    assert "paused" in await followed.bo("/check science effort:1")
    await followed.gm("/story resume")
    await followed.ana.use_control("whisper:1", text="A word.")
    await followed.ana.at(newest_thread(followed))("/story pause")
    assert "paused" in await followed.bo("/check science effort:1")


async def test_a_fights_turn_is_not_lost(party):
    await party.gm("/character create name:Rat skills:fighting 2 npc:true")
    await party.gm("/fight start foes:Rat")
    await party.ana("/story pause")
    assert not (await party.pass_time(10 * DAY)).messages
    await party.gm("/story resume")
    assert "Mara" in await party.ana("/fight attack target:Rat effort:1")


async def test_a_stranger_cannot_pause(party):
    assert "Press Play to join" in await party.cy.refused("/story pause")


async def test_another_scenes_pause_is_shown_and_can_be_resumed_from_here(followed):
    await followed.gm("/scene text:The cellar who:Mara thread:public")
    cellar = newest_thread(followed)
    await followed.gm.at(cellar)("/request science")
    await followed.ana.at(cellar)("/story pause")
    panel = await followed.ana("/play")
    assert f"<#{cellar.id}> is paused" in panel
    assert "You owe" not in panel
    await followed.gm("/story resume")
    await followed.gm.press("Resume #Mara")
    assert "You owe" in await followed.ana("/play")
