"""Each opening of a form is its own, and an old one undoes nothing."""

from bot.game.core.routing import Target
from bot.ui.form import Field, Form, submitted


async def test_every_opening_of_a_form_has_its_own_id(party):
    for line in ("/character edit", "/say", "/note add title:Coil"):
        ids = {(await party.ana(line)).result.modal["custom_id"] for _ in range(2)}
        assert len(ids) == 2, line


async def test_an_old_character_form_changes_only_what_was_edited(party):
    old = await party.ana("/character edit")
    await party.ana("/character edit backstory:Left Brelon. portrait:https://example.com/m.png")
    await party.ana("/character edit skills:science 9")
    await party.restart()
    assert "New name" in (await party.ana.submit(old, name="Mara Voss")).public
    sheet = await party.ana("/sheet")
    assert "Left Brelon." in sheet
    assert "Science 9" in sheet
    assert sheet.portrait == "https://example.com/m.png"


async def test_emptying_a_field_is_an_edit(party):
    await party.ana("/character edit backstory:Left Brelon.")
    await party.ana.submit(await party.ana("/character edit"), backstory="")
    assert "Left Brelon." not in await party.ana("/sheet")


async def test_an_old_note_form_keeps_newer_text(party):
    await party.ana("/note add title:Coil text:First")
    old = await party.ana("/note edit title:Coil")
    await party.ana("/note edit title:Coil text:Second")
    await party.ana.submit(old, title="The coil")
    assert "The coil\nSecond" in await party.bo("/note show title:The coil")


async def test_an_old_scene_form_that_was_not_touched_clears_nothing(party):
    await party.gm("/scene")
    old = await party.gm.press("Write one")
    await party.gm("/scene text:The bridge")
    assert "stays as it is" in await party.gm.refused(party.gm.submit(old))


async def test_a_form_opened_by_version_1_still_works(party):
    await party.ana.use_control("character-edit:1:1", name="Mara Voss", backstory="Left Brelon.")
    assert "Left Brelon." in await party.bo("/sheet character:Mara Voss")


async def test_trimmed_text_and_changed_line_endings_are_no_edit():
    shown = [Field("text", "Text", 99, "One\nTwo\n"), Field("title", "Title", 99, "Coil")]
    identifier = Form("Edit", Target("note-edit", (1,)), shown, edits=True).modal(1).custom_id
    typed = {"text": "One\r\nTwo", "title": "coil"}
    boxes = [{"component": {"custom_id": key, "value": text}} for key, text in typed.items()]
    assert submitted({"custom_id": identifier, "components": boxes}) == {"title": "coil"}
