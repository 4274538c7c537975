import re

import pytest

from bot.common.durations import HOUR


async def test_undo_says_what_it_reversed_and_strikes_it_through(party):
    before = party.sheet("Mara")
    await party.ana("/practice skill:science hours:5")
    await party.bo("/adjust stat:health amount:-1")
    await party.restart()
    undo = await party.ana("/undo")
    assert "Undid #3\n#3 Mara: +5 Science XP from practice" in undo.public
    assert party.sheet("Mara") == before
    assert party.sheet("Jun")["health"] == 19
    assert "#3 ~~Mara: +5 Science XP" in await party.bo("/log")

    assert "already undone, by #5" in await party.ana.refused("/undo entry:3")


async def test_undoing_again_goes_further_back(party):
    await party.ana("/adjust stat:health amount:-1")
    assert "Undid #3" in await party.ana("/undo")
    assert "removes Mara from the campaign" in await party.ana.refused("/undo")
    assert "Undid #1" in await party.ana.press("Undo it")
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
    await party.gm("/award who:party skill:science xp:1 kind:study")
    await party.bo("/roll 2d6")
    await party.bo("/practice skill:science hours:1")

    refusal = await party.ana.refused("/undo")
    assert "#4 and #6 built on it" in refusal
    assert "/adjust" in refusal
    assert "Undo all" not in refusal

    assert "[Undo all 3]" in await party.gm.refused("/undo entry:3")
    await party.restart()
    assert "Undid #3, #4 and #6" in (await party.gm.press("Undo all")).public
    assert (party.sheet("Mara"), party.sheet("Jun")) == before
    assert [e["number"] for e in party.journal() if e["undone_by"] == 7] == [3, 4, 6]
    assert "already undone" in await party.gm.refused(party.gm.press_stale("Undo all"))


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


async def test_an_undo_can_be_undone(party):
    await party.ana("/practice skill:science hours:5")
    practised = party.sheet("Mara")
    await party.ana("/undo")
    assert "someone else did" in await party.bo.refused(party.bo.press("Redo"))
    assert "Redid #3" in (await party.ana.press("Redo")).public
    assert party.sheet("Mara") == practised
    history = await party.ana("/xp")
    assert (history.text.count("+5 Science XP"), "not shown here" in history) == (1, False)
    assert "redone already" in await party.ana.refused("/undo entry:4")
    assert "cannot be reversed" in await party.ana.refused("/undo entry:5")
    assert "Undid #3" in await party.ana("/undo")


async def test_a_removed_character_comes_back_whole(party):
    mara = party.sheet("Mara")
    await party.ana("/undo")
    await party.ana.press("Undo it")
    await party.ana.press("Redo")
    assert party.sheet("Mara") == mara
    assert "Science 8" in await party.ana("/sheet")


async def test_a_cascade_says_that_it_removes_a_character(party):
    await party.ana("/item add name:Rope")
    assert "removes Mara from the campaign" in await party.gm.refused("/undo entry:1")


async def test_a_redo_is_refused_once_the_same_things_have_changed(party):
    await party.ana("/adjust stat:health amount:-1")
    await party.ana("/adjust stat:health amount:-2")
    await party.ana("/undo")
    await party.ana("/undo")
    assert "#6 has changed the same things" in await party.ana.refused("/undo entry:5")
    await party.ana("/undo entry:6")
    await party.ana("/undo entry:5")
    assert party.sheet("Mara")["health"] == 17


async def test_only_a_gm_redoes_what_a_gm_undid(party):
    await party.ana("/check science")
    await party.gm("/undo entry:3")
    assert "Only a GM" in await party.ana.refused(party.ana.press("Redo"))


async def test_entries_about_other_items_do_not_block(party):
    for item in ("Rope", "Lamp", "Chalk"):
        await party.ana(f"/item add name:{item}")
    await party.ana("/undo entry:3")
    gift = await party.ana("/item give name:Lamp to:Jun")
    await party.bo("/item add name:Knife")
    await party.ana(f"/undo entry:{gift.number}")
    assert "• Chalk\n• Lamp\n\n" in await party.ana("/item list")
    assert "Credits\n• Knife\n\n" in await party.bo("/item list")


async def test_an_entry_about_the_same_item_blocks_with_advice_that_works(party):
    await party.ana("/item add name:Rope")
    await party.ana("/item remove name:Rope")
    await party.ana("/item add name:ROPE quantity:2")
    assert "#5 built on it" in await party.ana.refused("/undo entry:4")
    assert "Undid #4 and #5" in await party.ana.press("Undo all 2")
    await party.ana("/item give name:Rope to:Jun")
    await party.bo("/item remove name:Rope")
    assert "Ask a GM to correct it with /item" in await party.ana.refused("/undo")


async def test_undo_suggests_only_what_the_caller_may_undo(party):
    await party.ana("/check science")
    await party.ana("/item add name:Rope")
    await party.ana("/item give name:Rope to:Jun")
    await party.bo("/item remove name:Rope")
    await party.ana("/item add name:Lamp")
    assert [label[:2] for label in await party.ana.suggestions("/undo entry:")] == ["#7"]
    assert len(await party.gm.suggestions("/undo entry:")) == 7


@pytest.mark.parametrize(
    "line", ["/item add name:Lamp", "/rest kind:recreation", "/item give name:Rope to:Jun"]
)
async def test_an_undone_card_is_marked_and_rings_nobody(party, line):
    await party.ana("/item add name:Rope")
    await party.ana("/check science")
    (card,) = (await party.ana(line)).messages
    undo = await party.gm("/undo entry:5")
    (marked,) = (message for message in undo.messages if message.id == card.id)
    assert (marked.content, marked.embeds) == ("↩️ **Undone:** #5 by #6", card.embeds)
    assert not undo.pinged
    (restored,) = (m for m in (await party.gm.press("Redo")).messages if m.id == card.id)
    assert not restored.content


async def test_a_request_that_an_undo_reopens_late_gets_a_new_deadline(party):
    await party.gm("/request science who:Mara deadline:4h")
    await party.gm.press("Cancel")
    await party.pass_time(5 * HOUR)
    reopened = await party.gm("/undo")
    assert reopened.pinged == {"ana"}
    due = int(re.search(r"Due <t:(\d+)", reopened.markdown)[1])
    assert due - party.now() == pytest.approx(4 * HOUR, abs=60)
    assert "Still waiting for Mara" in await party.pass_time(3 * HOUR + 60)
    assert "#3 · complete" in await party.pass_time(HOUR)


async def test_an_undone_post_keeps_its_words_and_is_marked(party):
    (post,) = (await party.ana("/say text:I listen. [[2d6]]")).messages
    assert post.webhook_id
    (marked,) = (m for m in (await party.gm("/undo entry:3")).messages if m.id == post.id)
    assert (marked.content, marked.embeds[0]) == (post.content, post.embeds[0])
    assert marked.embeds[1].description == "↩️ **Undone:** #3 by #5"
    (restored,) = (m for m in (await party.gm.press("Redo")).messages if m.id == post.id)
    assert restored.embeds == post.embeds


async def test_a_gms_bare_undo_says_whose_entry_it_reached_and_how_to_pick_another(game):
    await game.gm("/campaign create name:Ours")
    await game.ana("/character create name:Mara skills:science 8")
    why = await game.gm.refused("/undo")
    assert "your own latest entry, which cannot be undone:\n#1 Ours begins" in why
    assert "entry option" in why


async def test_undoing_the_skip_of_a_late_player_gives_them_their_time_again(party):
    await party.gm("/campaign settings absent:ask")
    await party.gm("/turn start who:Mara, Jun deadline:4h")
    await party.pass_time(5 * 3600)
    assert "was due" in await party.ana("/waiting")
    await party.gm.press("Skip the turn")
    await party.gm("/undo")
    assert "was due" not in await party.ana("/waiting")
    assert "Time is up" in (await party.pass_time(5 * 3600)).public
