import discord

from bot.game.story import notes


async def test_a_note_is_written_read_changed_and_deleted(party):
    assert "Note: Coil" in (await party.ana("/note add title:Coil text:It **hums**")).public
    assert r"It \*\*hums\*\*" in (await party.bo("/note show title:coil")).markdown
    assert "Only a GM" in await party.bo.refused("/note edit title:Coil text:No")
    assert "already a note" in await party.bo.refused("/note add title:COIL text:Again")

    form = await party.ana("/note edit title:Coil")
    assert form.form == {"title": "Coil", "text": "It **hums**"}
    await party.ana.submit(form, text="It hums.\nThen it stops.")
    assert "It hums.\nThen it stops." in await party.bo("/note show title:Coil")

    await party.gm("/note delete title:Coil")
    assert "None yet" in await party.bo("/note show")
    await party.gm("/undo")
    assert "Coil\nIt hums." in await party.bo("/note show")


async def test_a_gm_only_note_reaches_no_player_until_it_is_revealed(party):
    written = await party.gm("/note add title:Traitor text:Bennings did it gm_only:true")
    assert not written.public
    for line in ("/note show", "/log", "/log search:Bennings", "/recap"):
        assert "did it" not in await party.ana(line)
    assert await party.ana.suggestions("/note show title:") == []
    assert "Did you mean" not in await party.ana.refused("/note show title:Traiter")
    await party.gm("/note show")
    assert "Traitor" not in (await party.gm.press("Share")).public

    revealed = await party.gm("/note edit title:Traitor gm_only:false")
    assert "Bennings did it" in revealed.public


async def test_a_taken_title_does_not_betray_a_hidden_note(party):
    await party.gm("/note add title:Plans text:Secret gm_only:true")
    assert "Ours" in (await party.ana("/note add title:Plans text:Ours")).public
    titles = await party.gm.suggestions("/note show title:")
    assert titles == ["Plans #3 (GM only)", "Plans #4"]
    assert "Secret" in await party.gm("/note show", title=titles[0])


async def test_a_note_is_seen_by_those_who_can_see_its_channel(party):
    closed = discord.PermissionOverwrite(view_channel=False)
    side = party.guild.create_text_channel("side", overwrites={party.bo.member: closed})
    await party.ana.at(side)("/note add title:Plot text:Against Jun")
    assert "Plot" not in await party.bo("/note show")
    assert "Plot" in await party.cy("/note show")


async def test_only_a_gm_writes_a_gm_only_note(party):
    assert "Only a GM" in await party.ana.refused("/note add title:Mine gm_only:true")


async def test_the_cap_on_notes_hands_the_text_back(party, monkeypatch):
    monkeypatch.setattr(notes, "MAX_NOTES", 1)
    await party.ana("/note add title:One text:First")
    refusal = await party.ana.refused("/note add title:Two text:My second thought")
    assert "/note delete" in refusal
    assert "My second thought" in refusal


async def test_each_channel_has_its_scene_and_a_thread_starts_in_its_parents(party):
    thread, other = await party.thread("Aside"), party.guild.create_text_channel("other")
    assert "Only a GM" in await party.ana.refused("/scene text:A beach")
    await party.gm("/scene text:The bridge, at dusk")
    assert "The bridge" in await party.ana.at(thread)("/scene")
    assert "None is set" in await party.ana.at(other)("/scene")

    await party.gm("/scene")
    await party.gm.submit(await party.gm.press("Rewrite"), text="")
    assert "None is set" in await party.ana("/scene")


async def test_a_reveal_in_a_closed_channel_says_who_can_read_it_and_can_be_widened(party):
    closed = {
        party.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        party.gm.member: discord.PermissionOverwrite(view_channel=True),
    }
    gm = party.gm.at(party.guild.create_text_channel("backstage", overwrites=closed))
    await gm("/note add title:Traitor text:Bennings did it gm_only:true")
    shared = await gm("/note edit title:Traitor gm_only:false")
    assert "Note revealed" not in shared
    assert "players who cannot see it still cannot read the note" in shared
    assert "Traitor" not in await party.ana("/note show")
    await gm.press("Reveal to everyone")
    assert "Bennings did it" in await party.ana("/note show title:Traitor")
