import re

import discord
import pytest

from bot.game.core.entry_kinds import EntryKind
from bot.game.journal import history


def numbers(seen):
    return [int(number) for number in re.findall(r"(?m)^#(\d+)", seen.text)]


def hidden_channel(game, *insiders):
    allow, deny = (discord.PermissionOverwrite(view_channel=view) for view in (True, False))
    overwrites = {game.guild.default_role: deny, game.bot.user: allow}
    overwrites |= {player.member: allow for player in insiders}
    return game.guild.create_text_channel("back-room", overwrites=overwrites)


async def test_the_log_pages_both_ways_newest_first(party):
    for _ in range(16):
        await party.ana("/roll d6")
    assert numbers(await party.bo("/log")) == list(range(18, 10, -1))
    await party.ana("/roll d6")
    assert numbers(await party.bo.press("Older")) == list(range(10, 2, -1))
    last = await party.bo.press("Older")
    assert numbers(last) == [2, 1]
    assert "Older" not in last
    assert numbers(await party.bo.press("Newer")) == list(range(10, 2, -1))


async def test_filters_and_search(party):
    await party.ana("/check science reason:climbing the goblin's wall")
    await party.bo("/check fighting reason:Zoë fights a goblin")
    await party.bo("/roll 2d6 # loot")
    for options, found in {
        "character:Jun": [5, 4, 2],
        "kind:check": [4, 3],
        "character:@bo kind:check": [4],
        "search:GOBLIN": [4, 3],
        "search:goblin's": [3],
        "search:climb wall": [3],
        "search:zoe": [4],
        "search:goblin character:Mara": [3],
        'search:goblin OR loot* "NEAR(': [],
        "search:'; DROP TABLE journal; --": [],
        "search:wall: climbing": [3],
    }.items():
        assert numbers(await party.cy(f"/log {options}")) == found, options


async def test_an_entry_links_its_message_and_outlives_it(party):
    (card,) = (await party.ana("/roll 2d6 # unlucky")).messages
    await card.delete()
    log = await party.bo("/log")
    assert "unlucky" in log
    assert f"[#3](https://discord.com/channels/{party.guild.id}/{card.channel.id}/{card.id})" in (
        log.markdown
    )


async def test_a_channel_that_the_reader_cannot_see_is_not_shown(party):
    room = hidden_channel(party, party.ana)
    await party.ana.at(room)("/check science diff:20 reason:poison")
    await party.ana.at(room)("/practice skill:medicine hours:1")
    for line in ("/log", "/log search:poison", "/log character:Mara", "/log kind:check"):
        assert 3 in numbers(await party.ana(line))
        assert {3, 4}.isdisjoint(numbers(await party.bo(line)))
    assert "Nobody has rolled" in await party.bo("/luck")
    assert "Medicine XP" not in await party.bo("/xp character:Mara")
    assert "that you can see" in await party.bo.refused("/undo entry:3")

    await party.ana("/log")
    assert numbers(await party.ana.press("Share")) == [2, 1]
    assert "poison" not in (await party.ana("/trial")).public

    await party.ana("/sheet")
    await party.ana.press("Reveal")
    assert "+1 Medicine XP · from entries not shown" in await party.bo("/xp character:Mara")


async def test_a_private_thread_is_shown_to_those_known_to_be_in_it(party):
    thread = await party.thread("Whispers", private=True)
    await party.bot.get_channel(thread.id).add_user(discord.Object(party.ana.id))
    await party.ana.at(thread)("/roll 2d6 # poison")
    await party.ana.at(await party.thread("The galley"))("/roll 2d6 # soup")
    assert numbers(await party.ana("/log kind:roll")) == [4, 3]
    assert numbers(await party.bo("/log kind:roll")) == [4]
    await party.bot.get_channel(thread.id).add_user(discord.Object(party.bo.id))
    await party.bo.at(thread)("/roll d6")
    assert numbers(await party.bo("/log kind:roll")) == [5, 4, 3]


async def test_secret_rolls_neither_end_nor_join_an_npcs_log(party):
    await party.gm("/character create name:Guard skills:fighting 6 npc:true")
    await party.gm("/check fighting character:Guard")
    for _ in range(9):
        await party.gm("/check fighting effort:1 character:Guard secret:true")
    assert numbers(await party.ana("/log character:Guard")) == []
    assert numbers(await party.ana.press("Older")) == [4]


async def test_luck_sets_each_players_2d6_against_fair_dice(party):
    party.dice.load(*[6, 6] * 11, 1, 2, 3, 4, 5)
    await party.ana("/roll 11x2d6")
    await party.ana("/check science")
    await party.bo("/roll 3d6")
    luck = (await party.cy("/luck")).private
    assert "ana · luckier than 100% of fair runs\n12 rolls · average 11.25," in luck
    assert "`seen   1   0   0   0    11`\n`fair 2.0 3.0 2.0 3.0   2.0`" in luck
    assert "bo ·" not in luck


async def test_luck_stays_with_the_player_who_rolled(party):
    await party.ana("/check science")
    await party.ana("/character transfer player:@bo")
    luck = await party.cy("/luck")
    assert ("ana ·" in luck, "bo ·" in luck) == (True, False)


async def test_the_log_knows_no_npc_that_the_reader_has_not_met(party):
    await party.gm("/character create name:Guard skills:fighting 6 npc:true")
    assert "no character called “Guard”" in await party.ana.refused("/log character:Guard")


async def test_the_log_suggests_and_takes_every_kind(party):
    kinds = await party.ana.suggestions("/log kind:re")
    assert kinds == ["request", "reveal", "rest", "reward", "prep"]
    for kind in EntryKind:
        assert f"Journal · {kind}" in await party.ana(f"/log kind:{kind.upper()}")
    assert "no kind of entry called “zebra”" in await party.ana.refused("/log kind:zebra")


async def test_an_entry_of_an_unknown_kind_is_never_written(direct):
    async def invent(table):
        table.record("picnic", "Sandwiches.")

    with pytest.raises(ValueError, match="picnic"):
        await direct.play(1, invent)
    assert direct.journal() == []


async def test_a_long_history_of_xp_comes_in_stretches_that_add_up(party, monkeypatch):
    monkeypatch.setattr(history, "LEDGER_STRETCH", 2)
    closed = party.gm.at(hidden_channel(party, party.gm))
    await closed("/award who:Mara skill:science xp:1 kind:study reason:hush")
    for reason in ("first", "second", "third", "fourth"):
        await party.gm(f"/award who:Mara skill:science xp:2 kind:study reason:{reason}")
    seen = await party.ana("/xp")
    assert [word in seen for word in ("fourth", "third", "second")] == [True, True, False]
    assert "not shown" not in seen
    while "[Earlier]" in seen:
        seen = await party.ana.press("Earlier")
    assert "third" not in seen
    assert "+1 Science XP · from entries not shown here" in seen
