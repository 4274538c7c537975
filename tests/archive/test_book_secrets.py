"""A book holds what every player may read, whoever asks and wherever. Secrets say "hush"."""

import discord
import pytest

from bot.game.core.documents.scenes import Whisper
from bot.game.core.entry_kinds import EntryKind
from bot.rules.registry import RULESETS
from tests.harness import mishaps
from tests.harness.books import book, epub_files, page_in, write_entry
from tests.harness.scenes import SECRETS, set_scene


async def text_of(seen):
    ((name, content),) = (await seen.files()).items()
    text = "".join(epub_files(content).values()) if name.endswith("epub") else content.decode()
    return text.lower()


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_gm_gets_secrets_only_by_asking(game, ruleset):
    await set_scene(game, ruleset)
    backstage = game.gm.at(game.guild.channels["backstage"])
    for asked in ("html", "epub", "markdown secrets:false", "csv secrets:false"):
        for who in (backstage, game.bo):
            text = await text_of(await who(f"/campaign export format:{asked}"))
            assert "a dock" in text
            assert [secret for secret in SECRETS if secret in text] == [], asked
    for form in ("html", "epub", "markdown"):
        text = await text_of(await game.gm(f"/campaign export format:{form} secrets:true"))
        assert all(f"hush {each}" in text for each in ("note", "backstory", "channel", "roll"))
        assert "Only a GM" in await game.bo.refused(f"/campaign export format:{form} secrets:true")
    assert "always holds" in await game.gm.refused("/campaign export format:json secrets:false")


async def test_a_button_checks_its_pressers_rights(party):
    await party.gm("/note add title:Plot text:hush gm_only:true")
    assert "hush" not in (await book(party.gm)).text
    seen = await party.gm.press("With secrets")
    assert list(await seen.files()) == ["our-campaign-with-secrets.html"]
    assert "hush" in (await page_in(seen)).text
    assert "hush" not in await text_of(await party.gm.press("Book (EPUB)"))
    for args in ("html:with", "json:usual"):
        assert "Only a GM" in await party.ana.refused(party.ana.use_control(f"export:1:1:{args}"))


async def test_a_player_elsewhere_cannot_export_by_button_or_name(game):
    await set_scene(game, "bad-apple")
    rival = game.rival.at(game.rivals_channel)
    assert "from outside" in await rival.refused("/campaign export format:html campaign:Ours")
    assert "from outside" in await rival.refused(rival.use_control("export:2:1:html:usual"))
    assert "deleted" in await rival.refused(rival.use_control("export:2:9:html:usual"))


async def test_a_group_that_plays_in_a_closed_channel_gets_its_book_and_nobody_else_does(party):
    ana, bo, gm = party.ana, party.bo, party.gm
    room = mishaps.closed_channel(party, ana, bo, gm)
    await ana.at(room)("/say text:Behind doors")
    seen = await ana.at(room)("/campaign export format:html")
    assert "Behind doors" not in (await page_in(seen)).text
    assert f"leaves out <#{room.id}>" in seen
    await bo.at(await party.thread("Attic", room))("/say text:Upstairs")
    whisper = await party.thread("Whisper", room, private=True)
    await party.bot.get_channel(whisper.id).add_user(discord.Object(ana.id))
    await ana.at(whisper)("/say text:hush")
    for who in (ana.at(room), bo, gm):
        text = (await book(who)).text
        assert ("Behind doors" in text, "Upstairs" in text, "hush" in text) == (True, True, False)
    seen = await party.cy("/campaign export format:html")
    assert "Behind doors" not in (await page_in(seen)).text
    assert "leaves out" not in seen


async def test_a_channel_that_shuts_out_one_player_is_left_out_with_its_names(party):
    gm, closed = party.gm, discord.PermissionOverwrite(view_channel=False)
    side = party.guild.create_text_channel("side", overwrites={party.ana.member: closed})
    lair = mishaps.closed_channel(party, gm, name="hush-lair")
    await gm("/character create name:Hush skills:fighting 9 npc:true")
    await gm.at(side)("/say text:Boo character:Hush")
    await gm.at(lair)("/chapter start title:Hush")
    await gm.at(side)("/note add title:Map text:hush")
    await party.bo("/say", text=f"Is it <#{lair.id}> or <#{party.channel.id}>?")
    text = (await book(gm.at(side))).text
    assert "hush" not in text.lower()
    assert "Is it #channel or #game?" in text
    assert "Chapter 1" in text


async def test_the_last_player_standing_does_not_speak_for_the_group(party):
    await party.ana.at(mishaps.closed_channel(party, party.ana, party.gm))("/say text:hush")
    await party.bo("/character retire")
    assert "hush" not in (await book(party.gm)).text


async def test_a_met_npc_is_only_a_name_and_odds_do_not_betray_a_difficulty(party):
    gm = party.gm
    await gm("/character create name:Guard skills:fighting 9 npc:true")
    await gm("/character edit character:Guard backstory:hush")
    await gm("/say text:Halt character:Guard")
    await gm("/request science diff:23 hidden:true who:Mara")
    party.dice.load(6, 6, 1, 1)
    await party.ana.press("4")
    await party.bo("/check science secret:true")
    text = (await book(gm)).story
    assert "Met on the way\nGuard" in text
    assert "The luckiest rolls" in text
    assert [each for each in ("hush", "Fighting 9", "%", "The worst") if each in text] == []
    assert "the chance was only 8%" in (await book(gm, "secrets:true")).text


async def test_a_whisper_is_in_no_story_unless_a_gm_asks_for_secrets(party):
    gm, ana, bo = party.gm, party.ana, party.bo
    thread = await party.thread("hush-room", private=True)
    await gm("/chapter start title:The Coil")
    for player in (ana, bo, gm):
        await party.bot.get_channel(thread.id).add_user(discord.Object(player.id))
        await player.at(thread)("/say text:hush words")
    await ana.at(thread)("/check science reason:hush roll")
    await gm.at(thread)("/note add title:Letter text:hush note who:Mara")
    await bo("/say", text=f"What is in <#{thread.id}>?")
    ended = (await gm("/chapter end")).number
    assert "hush words" in (await book(ana)).text
    await write_entry(gm, EntryKind.NOTE, "x", Whisper(thread=thread.id))
    for who in (ana, gm, ana.at(thread)):
        for asked in ("html", "epub", "markdown", "markdown secrets:false"):
            seen = await who(f"/campaign export format:{asked}")
            assert "Whispers are left out" in seen
            assert "leaves out" not in seen
            text = await text_of(seen)
            assert ("hush" in text, "what is in" in text) == (False, True), asked
    assert "hush" not in await text_of(await bo.use_control(f"book:1:{ended}"))
    for asked in ("html secrets:true", "markdown secrets:true", "csv", "csv secrets:false", "json"):
        text = await text_of(await gm(f"/campaign export format:{asked}"))
        assert all(f"hush {each}" in text for each in ("words", "roll")), asked
