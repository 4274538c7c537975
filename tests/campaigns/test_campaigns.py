import discord
import pytest

from tests.harness import stored


@pytest.fixture
async def two(game):
    """gm runs Dolphin in #game, with ana's Mara; cy runs Keep in #keep, with ana's Bran."""
    manage = discord.PermissionOverwrite(manage_channels=True)
    game.keep = game.guild.create_text_channel("keep", overwrites={game.cy.member: manage})
    await game.gm("/campaign create name:Dolphin")
    await game.cy.at(game.keep)("/campaign create name:Keep ruleset:adventurer")
    await game.ana("/character create name:Mara skills:science 8")
    await game.ana.at(game.keep)("/character create name:Bran skills:Sword-2 stats:777777")
    return game


async def test_the_channel_picks_the_character_and_nothing_crosses(two):
    assert "Mara" in await two.ana("/sheet")
    assert "Bran" in await two.ana.at(two.keep)("/sheet")
    assert await two.ana.suggestions("/sheet character:") == ["Mara"]
    assert "no character called" in await two.ana.refused("/sheet character:Bran")
    assert "Bran" not in await two.gm("/log")
    assert "Use /task here" in await two.ana.at(two.keep).refused("/check science")
    assert await two.cy.suggestions("/campaign archive campaign:") == ["Keep"]


async def test_starting_a_campaign_needs_manage_channels(game):
    assert "Manage Channels" in await game.ana.refused("/campaign create name:Mine")


async def test_the_nearest_binding_wins(two):
    category = two.guild.create_category("Games")
    inner = two.guild.create_text_channel("inner", category=category)
    forum = two.guild.create_forum_channel("scenes")
    assert "No campaign" in await two.ana.at(inner).refused("/sheet")
    await two.gm("/campaign bind", channel=category)
    await two.gm("/campaign bind", channel=forum, campaign="Keep")
    thread, post = await two.thread("Flashback", inner), await two.thread("The gate", forum)
    assert "Mara" in await two.ana.at(thread)("/sheet")
    assert "Bran" in await two.ana.at(post)("/sheet")

    await two.gm("/campaign bind", channel=thread, campaign="Keep")
    assert "Bran" in await two.ana.at(thread)("/sheet")
    assert "Mara" in await two.ana.at(inner)("/sheet")
    await two.gm.at(thread)("/campaign unbind")
    assert "Mara" in await two.ana.at(thread)("/sheet")


async def test_nobody_takes_another_campaigns_channel(two):
    await two.give_role(two.cy, "Builders", manage_channels=True)
    thread = await two.thread("Side")
    for place in (two.channel, thread):
        for line in ("/campaign create name:Coup", "/campaign bind campaign:Keep"):
            assert "belongs to Dolphin" in await two.cy.at(place).refused(line)
    assert "Only a GM" in await two.cy.refused("/campaign unbind")


async def test_a_button_dies_with_its_channels_binding(two):
    await two.gm("/request science diff:10")
    await two.gm("/campaign bind campaign:Keep")
    assert "no longer played" in await two.ana.refused(two.ana.press_stale("5"))


async def test_a_gm_is_a_user_or_a_role_and_managers_are_then_players(party):
    await party.give_role(party.cy, "Storytellers")
    assert "Only a GM" in await party.ana.refused("/campaign gm")
    await party.gm("/campaign gm who:@Storytellers")
    assert "+1 Science XP" in await party.cy("/award who:Mara skill:science xp:1 kind:study")
    await party.gm.refused("/award who:Mara skill:science xp:1 kind:study")
    assert (await party.ana("/study skill:science insight:Coils")).pinged == {"Storytellers"}

    await party.gm("/campaign gm who:@Storytellers remove:true")
    assert "+1 Science XP" in await party.gm("/award who:Mara skill:science xp:1 kind:study")


async def test_settings_are_a_gms_and_show_in_info(two):
    await two.ana.refused("/campaign settings deadline:1h")
    await two.gm("/campaign settings deadline:36h timezone:new york name:The Dolphin")
    info = await two.ana("/campaign info")
    assert "The Dolphin" in info
    assert "Deadline 36 hours" in info
    assert "America/New_York" in info
    assert "already has" in await two.gm.refused("/campaign settings name:keep")


async def test_an_archived_campaign_is_read_but_not_played(two):
    await two.gm("/campaign archive")
    for line in ("/item add name:Rope", "/say text:Hi", "/note add title:A text:B"):
        assert "archived" in await two.ana.refused(line)
    assert "archived" in await two.ana("/check science")
    assert two.sheet("Mara")["effort"] == 50
    assert await (await two.ana("/campaign export")).files()
    await two.gm("/campaign archive archived:false")
    assert "Effort 45/50" in await two.ana("/check science")


async def test_deleting_asks_hands_over_an_export_and_leaves_no_trace(two):
    await two.cy.refused("/campaign delete")
    await two.gm("/campaign delete")
    await two.ana("/check science reason:Xylophone")
    assert "More has happened" in await two.gm.refused(two.gm.press("Delete it"))

    (saved,) = (await (await two.gm("/campaign delete")).files()).items()
    assert "Dolphin is deleted" in (await two.gm.press("Delete it")).public
    assert "deleted already" in await two.gm.refused(two.gm.press("Delete it"))
    assert b"ylophon" not in stored.raw_bytes(two.file)
    assert "Bran" in await two.ana.at(two.keep)("/sheet")

    await two.gm("/campaign import", file=saved)
    assert "Xylophone" in await two.ana("/log")


async def test_a_new_campaign_adopts_the_default_ones_characters(party):
    await party.ana("/item add name:Rope")
    await party.gm("/campaign create name:Dolphin")
    assert "Mara and Jun" in (await party.gm.press("Adopt 2 characters")).public
    assert "Rope" in await party.ana("/sheet")
    assert "no characters left" in await party.gm.refused(
        party.gm.press_stale("Adopt 2 characters")
    )


async def test_a_gm_of_both_moves_a_character_between_campaigns(two):
    sequel = two.guild.create_text_channel("sequel")
    await two.gm.at(sequel)("/campaign create name:Sequel")
    await two.gm.refused("/character transfer character:Mara campaign:Keep")
    await two.gm("/character transfer character:Mara campaign:Sequel")
    assert "Science 8" in await two.ana.at(sequel)("/sheet")
    assert "need a character" in await two.ana.refused("/sheet")


async def test_the_starter_is_one_press(game):
    await game.gm("/campaign create name:Dolphin")
    assert "Brelon II" in (await game.gm.press("Use the starter")).public
    assert (await game.ana("/item list")).text.count("×") == 4
    assert "Brelon II" in await game.ana("/note show title:the mission")
    assert "Captain Bennings (NPC)" in await game.gm("/sheet character:Bennings")
    assert "already" in await game.gm.refused(game.gm.press_stale("Use the starter"))


async def test_servers_share_nothing(party):
    elsewhere = party.other_server()
    assert "need a character" in await elsewhere("/sheet")
    assert await elsewhere.suggestions("/sheet character:") == []


async def test_a_new_campaign_says_which_one_it_took_the_channel_from(two):
    assert "Dolphin is kept, but no longer played here" in await two.gm("/campaign create name:Two")
