"""What a character gains or loses in a closed channel stays off the sheet that others see."""

import re
from contextlib import nullcontext

import pytest
from discord import MessageType
from simcord.backend import serializers

from tests.game_files.examples import as_file
from tests.harness import fights
from tests.harness.mishaps import closed_channel

SECRET = re.compile(r"(?i)hush\w*|\b(?:31[27]|322|222)\b")
VIEWS = (
    *("/sheet character:Mara", "/party", "/item list character:Mara", "/xp character:Mara"),
    *("/character export character:Mara", "/odds skill:science diff:20 character:Mara", "/recap"),
    *("/chapter status character:Mara", "/log", "/play", "/campaign export format:html"),
)


@pytest.fixture
async def aside(party):
    """Mara has had an item, 222 Credits and a condition from the GM, where bo cannot see."""
    party.vault = closed_channel(party, party.gm, party.ana)
    await party.ana.at(party.vault)("/roll d6")
    for line in (
        "/item add name:Hushstone character:Mara",
        "/adjust stat:credits amount:222 character:Mara",
        "/condition add who:Mara name:Hushed modifier:-2 lasts:2 days",
    ):
        await party.gm.at(party.vault)(line)
    return party


async def all_that_is_seen_by(player):
    texts = []
    for line in VIEWS:
        seen = await player(line)
        files = (each.decode() for each in (await seen.files()).values())
        texts += [seen.text, *(each.rpartition("</style>")[2] for each in files)]
    for option in ("/item remove character:Mara name:", "/condition remove who:Mara name:"):
        texts += await player.suggestions(option)
    return "\n".join(texts)


async def test_another_player_sees_none_of_it(aside):
    assert SECRET.findall(await all_that_is_seen_by(aside.bo)) == []
    assert "Credits 100" in await aside.bo("/sheet character:Mara")


async def test_her_player_and_the_gm_see_it_all_and_that_others_do_not(aside):
    for reader in (aside.ana, aside.gm):
        sheet = await reader("/sheet character:Mara")
        assert "Credits 322" in sheet
        assert "Not every player sees: +222 Credits, Hushed −2, Hushstone" in sheet
    assert not SECRET.search((await aside.ana.press("Share")).public)


async def test_someone_who_can_read_that_channel_sees_it(party):
    vault = closed_channel(party, party.gm, party.ana, party.bo)
    await party.gm.at(vault)("/item add name:Hushstone character:Mara")
    assert "Hushstone" in await party.bo("/sheet character:Mara")
    assert "Hushstone" not in await party.cy("/sheet character:Mara")


async def test_pools_stay_public(aside):
    await aside.gm.at(aside.vault)("/adjust stat:health amount:-6 character:Mara")
    assert "14/20" in await aside.bo("/sheet character:Mara")


async def test_no_card_in_the_open_gives_it_away(aside):
    await aside.gm("/character create name:Raider npc:True skills:fighting 3")
    await aside.gm("/market set item:Tea buy:5")
    shown = [
        await aside.ana("/pay to:Jun amount:5"),
        await aside.ana("/market buy item:Tea"),
        await aside.gm("/adjust stat:credits amount:10 character:Mara"),
        await aside.ana("/check science"),
        await aside.gm("/fight start foes:Raider"),
        await aside.gm("/fight end"),
        await aside.gm("/time advance days:2"),
    ]
    assert "condition 2" in shown[3].public
    assert [found for seen in shown for found in SECRET.findall(seen.public)] == []
    assert "Credits 100" in await aside.bo("/sheet character:Mara")


async def test_what_is_spent_in_the_open_has_been_shown(aside):
    await aside.ana("/pay to:Jun amount:150")
    await aside.ana("/item give name:Hushstone to:Jun")
    await aside.bo("/item give name:Hushstone to:Mara")
    await aside.bo("/pay to:Mara amount:20")
    sheet = await aside.bo("/sheet character:Mara")
    assert "Credits 20" in sheet
    assert "Hushstone" in sheet


async def test_a_secret_loss_is_not_seen_either(party):
    await party.ana("/item add name:Rope")
    inside = party.ana.at(closed_channel(party, party.ana))
    await inside("/item remove name:Rope")
    await inside("/adjust stat:credits amount:-40")
    sheet = await party.bo("/sheet character:Mara")
    assert ("Rope" in sheet, "Credits 100" in sheet) == (True, True)


async def test_secret_experience_and_the_level_that_it_bought(aside):
    before = (
        (await aside.bo("/sheet character:Mara")).text,
        (await aside.bo("/xp character:Mara")).text,
    )
    for _ in range(3):
        await aside.gm.at(aside.vault)("/award who:Mara skill:crafts xp:5 kind:study")
    await aside.ana.at(aside.vault)("/advance skill:crafts")
    assert aside.sheet("Mara")["skills"]["Crafts"] == 1
    assert (await aside.bo("/sheet character:Mara")).text == before[0]
    assert (await aside.bo("/xp character:Mara")).text == before[1]
    assert "Mara has" not in await aside.gm("/award who:Mara skill:crafts xp:1 kind:study")


async def test_a_minifigs_secret_gear(game):
    await fights.arm(game, "bricks")
    before = (await game.ana("/sheet character:Wren")).text
    await game.gm("/campaign bind", channel=(vault := closed_channel(game, game.gm)))
    await game.gm.at(vault)("/minifig equip add:potion character:Wren")
    assert "potion" in await game.bo("/sheet")
    assert (await game.ana("/sheet character:Wren")).text == before


async def test_a_hit_in_the_open_does_not_show_secret_gear(game):
    await game.gm("/campaign create name:Castle ruleset:bricks")
    await game.ana("/minifig create name:Bron type:fighter gear:printed armour, helmet")
    await game.gm("/campaign bind", channel=(vault := closed_channel(game, game.gm)))
    await game.gm.at(vault)("/minifig equip add:shield character:Bron")
    hit = await game.gm("/minifig hit target:Bron hits:2")
    assert "choose what blocks 1 hit" in hit.public
    assert "shield" not in hit.public
    assert "[Block with shield]" in (await game.ana.press("Block 1 hit")).private
    blocked = await game.ana.press("Block with helmet")
    assert "shield" not in blocked.public
    assert "Blocks 0 hits" in blocked.public
    assert "Blocks 1 hit" in blocked.private

    assert "The shield blocks" in (await game.gm("/minifig hit target:Bron hits:1")).public


async def test_reveal_shows_it_to_all_and_says_nothing_in_the_channel(aside):
    await aside.bo.refused(aside.bo.use_control("sheet-reveal:1:1"))
    await aside.ana("/sheet")
    assert not (await aside.ana.press("Reveal")).public
    sheet = await aside.bo("/sheet character:Mara")
    assert all(each in sheet for each in ("Hushstone", "Credits 322", "Hushed"))
    await aside.ana("/undo")
    assert SECRET.findall(await all_that_is_seen_by(aside.bo)) == []


async def test_an_undo_takes_the_veil_back_with_the_gain(aside):
    await aside.gm.at(aside.vault)("/undo entry:5")
    assert "Credits 100" in await aside.bo("/sheet character:Mara")
    assert "+222" not in await aside.ana("/sheet")


async def test_it_stays_hidden_through_an_export_and_new_rules(aside):
    await aside.gm.at(aside.vault)("/award who:Mara skill:business xp:4 kind:study")
    variant = 'name = "Ours"\nextends = "bad-apple"\n[rename]\nBusiness = "Trade"'
    await aside.gm("/campaign rules", file=as_file(variant))
    await aside.gm.press("Use these rules")
    (content,) = (await (await aside.gm("/campaign export format:json")).files()).values()
    copy = aside.guild.create_text_channel("copy")
    await aside.gm.at(copy)("/campaign import name:Copy", file=("a.json", content))
    assert "Hushstone" in await aside.ana.at(copy)("/sheet")
    assert SECRET.findall(await all_that_is_seen_by(aside.bo.at(copy))) == []
    assert not re.search("4 Trade|Trade: 4", (await aside.bo.at(copy)("/xp character:Mara")).text)


async def test_a_table_that_plays_behind_closed_doors_has_no_secrets_from_itself(game):
    story, talk = (closed_channel(game, game.gm, game.ana, game.bo, name=n) for n in "ab")
    for player, name in ((game.ana, "Mara"), (game.bo, "Jun")):
        await player.at(story)(f"/character create name:{name} skills:science 8")
    await game.gm.at(story)("/condition add who:Mara name:Dazed modifier:-2")
    assert "Dazed 2" in (await game.ana.at(talk)("/check science")).public
    assert "🔒" not in await game.ana.at(talk)("/sheet")
    assert "Dazed" in (await game.ana.at(talk).press("Share")).public


async def test_a_fight_does_not_name_a_secret_weapon_or_armour(aside):
    await aside.gm.at(aside.vault)("/item add name:Hushblade damage:6 armour:1 character:Mara")
    await aside.gm("/character create name:Raider npc:True skills:fighting 9")
    await aside.gm("/fight start foes:Raider who:Mara")
    await aside.ana("/orders fight:defend")
    aside.dice.load(6, 6, 1, 1, 6, 6, 1, 1)
    own = await aside.ana("/fight attack target:Raider effort:9")
    theirs = await aside.gm("/fight attack target:Mara character:Raider")
    assert ("weapon 6" in own.public, "armour 1" in theirs.public) == (True, True)
    assert SECRET.findall(await all_that_is_seen_by(aside.bo)) == []


@pytest.mark.parametrize("while_down", [False, True])
async def test_whoever_is_removed_from_a_private_thread_reads_no_more_of_it(followed, while_down):
    thread, backend = await followed.thread("Aside", private=True), followed.env.backend
    for player in (followed.gm, followed.bo):
        await followed.bot.http.add_user_to_thread(thread.id, player.id)
    await followed.bo.at(thread).post("I leave them to it.")
    await followed.gm.at(thread)("/item add name:Hushstone character:Mara")
    assert "Hushstone" in await followed.bo("/sheet character:Mara")
    async with followed.down() if while_down else nullcontext():
        notice = backend.create_message(thread.id, followed.gm.id, "Removed.", broadcast=False)
        notice.type, notice.mention_user_ids = MessageType.recipient_remove.value, [followed.bo.id]
        backend.emit("MESSAGE_CREATE", serializers.message_payload(backend, notice))
    await followed.env.settle()
    assert SECRET.findall(await all_that_is_seen_by(followed.bo)) == []


async def test_a_copy_has_none_of_it_to_show_in_a_fight(aside):
    await aside.gm("/character copy character:Mara name:Twin")
    assert SECRET.findall((await aside.gm("/fight start foes:Twin")).text) == []
    assert SECRET.findall((await aside.gm("/sheet character:Twin")).text) == []
