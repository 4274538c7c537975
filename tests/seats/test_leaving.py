from tests.harness import stored
from tests.harness.panel import Thumb


async def remove_bo(game):
    return await game.gm("/campaign remove", player=game.bo.member)


async def test_a_removed_player_stays_out_even_of_an_open_game(begun):
    await begun.gm("/campaign settings joining:open")
    await begun.bo("/item add name:Rope")
    removed = await remove_bo(begun)
    assert "Jun leaves the party" in removed.public
    assert "removed" not in removed.public
    assert not removed.pinged
    for line in (
        "/character create name:Rook skills:science 1",
        "/character restore character:Jun",
        "/pay to:Jun amount:200 character:party",
        "/undo",
    ):
        assert "only a GM can give it back" in await begun.bo.refused(line), line
    assert not (await begun.bo("/roll dice:1d6")).public
    assert "no seat" in await begun.ana.refused("/character transfer", player=begun.bo.member)
    back = await begun.gm("/campaign seat", player=begun.bo.member)
    assert "Jun joins the story" in back.public
    assert "Rope" in await begun.bo("/item list")


async def test_being_forgotten_does_not_open_the_door(begun):
    await begun.gm("/campaign settings joining:open")
    await remove_bo(begun)
    await begun.bo("/forget-me")
    await begun.bo.press("Erase it all")
    assert str(begun.bo.id).encode() not in stored.raw_bytes(begun.file)
    assert "asked for a seat" in await begun.bo("/character create name:Rook skills:science 1")


async def test_nothing_waits_for_someone_who_is_removed(begun):
    await begun.bo("/study skill:science insight:Coils")
    await begun.gm("/request science diff:10")
    await begun.gm("/prompt")
    await begun.ana("/check science effort:1")
    await begun.ana.press("Pass")
    await remove_bo(begun)
    assert "Nobody" in await begun.gm("/waiting")


async def test_leaving_in_the_middle_of_a_fight_passes_the_turn(begun):
    await begun.gm("/character create name:Rat skills:fighting 2 npc:true")
    await begun.gm("/fight start foes:Rat")
    await begun.ana.press("End turn")
    await begun.bo("/campaign leave")
    assert "You have left" in await begun.bo.press("Leave the game")
    waiting = await begun.gm("/waiting")
    assert "Rat" in waiting
    assert "Jun" not in waiting


async def test_their_characters_are_retired_made_npcs_or_handed_on(begun):
    await remove_bo(begun)
    assert "Only a GM" in await begun.ana.refused(
        begun.ana.use_control(f"left-npcs:1:{begun.bo.id}")
    )
    await begun.gm.press("Retire them")
    assert "Jun · bo · retired" in await begun.ana("/character list")
    assert "no seat" in await begun.gm.refused("/character restore character:Jun")
    await begun.gm("/undo")
    await begun.gm.press("Make them NPCs")
    assert "Jun (NPC)" in await begun.gm("/sheet character:Jun")
    await begun.gm("/undo")
    handed = await begun.gm.submit(await begun.gm.press("Hand them on"), heir="ana")
    assert handed.pinged == {"ana"}
    assert "Jun" in (await begun.ana("/check science effort:1 character:Jun")).public


async def test_undo_gives_the_seat_back(begun):
    await remove_bo(begun)
    await begun.gm("/undo")
    assert "Jun" in (await begun.bo("/check science effort:1")).public


async def test_someone_who_left_can_ask_to_come_back(begun):
    await begun.bo("/campaign leave")
    await begun.bo.press("Leave the game")
    assert "Jun" not in await begun.ana("/party")
    await begun.bo("/play")
    await begun.bo.submit(await begun.bo.press("Ask for a seat"))
    assert "Jun joins the story" in await begun.gm.press("Accept")


async def test_a_gm_does_it_all_from_the_screen(begun):
    gm = Thumb(begun.gm)
    await gm.play()
    assert "bo · Jun" in await gm.press("Players")
    assert "bo is removed" in await gm.press("bo", "Remove from the game")
    await gm.play()
    assert "Jun joins" in await gm.press("Players", "bo", "Give them a seat")


async def test_a_gm_can_neither_be_removed_nor_leave(begun):
    assert "are a GM" in await begun.gm.refused("/campaign remove", player=begun.gm.member)
    assert "steps down" in await begun.gm.refused("/campaign leave")


async def test_undo_is_no_way_back_past_the_door(begun):
    await begun.bo("/campaign leave")
    await begun.bo.press("Leave the game")
    assert "Only a GM can give" in await begun.bo.refused("/undo")
    await begun.gm("/campaign settings joining:open")
    await begun.bo("/undo")
    assert "Jun" in await begun.ana("/party")


async def test_the_gm_is_shown_what_a_removed_player_last_took(begun):
    await begun.bo("/pay to:Jun amount:200 character:party")
    assert "200" in (await remove_bo(begun)).private


async def test_a_removed_player_cannot_make_the_bot_speak(followed):
    await remove_bo(followed)
    assert not (await followed.bo.post("[[2d6]]")).messages
    await followed.bo("/party")
    assert not (await followed.bo.press("Share")).public
