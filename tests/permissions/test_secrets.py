"""Each surface that a secret roll, a hidden difficulty or a sealed effort could reach."""

import re

import discord
import pytest

from tests.harness import minifigs, mishaps

# Mara's secret check is #3, the hidden request #4, Jun's answer #5 and Mara's sealed effort #6.
SECRET_ROLL = ("poison", "Magnificent", "(6, 6)", "Engineering 7 + effort")
HIDDEN_DIFFICULTY = ("Intermediate", "difficulty 15", "(15)", "+1", "72%")
SEALED_EFFORT = ("effort 8", "Effort 8", "37/50")


@pytest.fixture
async def table(party):
    party.dice.load(6, 6, 3, 4)
    party.opening = [
        await party.ana("/check engineering diff:10 reason:poison secret:true"),
        await party.gm("/request science diff:intermediate hidden:true"),
        await party.bo.press("6"),
        await party.ana("/oppose athletics effort:8 against:Jun"),
    ]
    return party


def leaks(text):
    clues = (*SECRET_ROLL, *HIDDEN_DIFFICULTY, *SEALED_EFFORT)
    return [clue for clue in clues if re.search(rf"{re.escape(clue)}(?!\d)", text)]


async def test_the_channel_and_the_commands_behind_its_cards(table):
    assert leaks("".join(seen.public for seen in table.opening)) == []
    check, request, _, oppose = table.opening
    assert {"poison", "Intermediate", "Effort 8"} <= {
        *leaks(check.text + request.text + oppose.text)
    }
    for seen in (check, request, oppose):
        assert [m.interaction_metadata for m in seen.messages if not m.flags.ephemeral] == [None]


async def test_the_log(table):
    assert leaks((await table.bo("/log")).text) == []
    assert leaks((await table.ana("/log")).text) == [*SECRET_ROLL]
    assert leaks((await table.gm("/log")).text) == [*SECRET_ROLL, *HIDDEN_DIFFICULTY[:4]]


async def test_search(table):
    for words, number in (("poison", "#3"), ("intermediate", "#4"), ("difficulty 15", "#5")):
        assert number not in await table.bo(f"/log search:{words}")
        assert number in await table.gm(f"/log search:{words}")
    assert "#6" not in await table.gm("/log search:effort 8")


async def test_the_recap(table):
    assert leaks((await table.cy("/recap")).text) == []
    assert leaks((await table.cy.press("Everything")).text) == []
    recap = await table.cy.press("With the bookkeeping")
    assert all(f"#{number} " in recap for number in (3, 4, 5, 6))
    assert leaks(recap.text) == []


async def test_xp_history(table):
    await table.bo("/trial")
    await table.gm.press("3")
    history = await table.bo("/xp")
    assert "+3 Science XP" in history
    assert leaks(history.text) == []


async def test_the_trial_flag(table):
    assert "trial" not in table.opening[0].text + table.opening[2].text
    assert leaks((await table.bo("/trial")).text) == []
    assert "secret roll" in await table.ana.refused("/trial check:3")
    await table.gm("/request science diff:trivial hidden:true who:Jun")
    await table.bo.press("9")
    certain = await table.bo("/trial")
    assert "Asks for Science XP" in certain.public
    assert not [clue for clue in ("could not fail", "%") if clue in certain.text]


async def test_undo_messages(table):
    shown = [await table.bo.refused(f"/undo entry:{number}") for number in (3, 4, 5, 6)]
    undone = [await table.gm(f"/undo entry:{number}") for number in (6, 5, 4, 3)]
    assert all("Undid" in seen.public for seen in undone)
    assert leaks("".join([*shown, *(seen.public for seen in undone)])) == []


async def test_autocomplete(table):
    for who, line, entry in ((table.ana, "/undo entry:", "#6"), (table.bo, "/trial check:", "#5")):
        labels = await who.suggestions(line)
        assert any(label.startswith(entry) for label in labels)
        assert leaks(" ".join(labels)) == []
    await table.ana("/adjust stat:effort amount:-36")
    assert len(await table.bo.suggestions("/check science diff:20 character:Mara effort:")) == 9


async def test_share_buttons(table):
    for who, line in ((table.gm, "/log"), (table.ana, "/log"), (table.gm, "/waiting")):
        await who(line)
        shared = await who.press("Share")
        assert "#4" in shared.public
        assert leaks(shared.public) == []
    await table.gm("/log search:poison")
    assert "#3" not in await table.gm.press("Share")


async def test_pools_odds_and_waiting(table):
    views = [await table.bo(line) for line in ("/sheet character:Mara", "/party", "/waiting")]
    views += [await table.ana.press("My odds"), await table.bo.press("Traits")]
    assert "Effort 45/50" in views[0]
    assert "%" not in views[3]
    assert leaks("".join(view.text for view in views)) == []


async def test_a_hidden_request_rolled_at_its_deadline(table):
    await table.ana("/orders effort:1")
    await table.bo("/orders effort:0")  # or the opposed check would be rolled too, and unsealed
    table.dice.load(3, 4)
    deadline = await table.pass_time(48 * 3600)
    assert "Science 8 + effort 1 + 2d6 (3, 4) = 16" in deadline.public
    assert leaks(deadline.public) == []


async def test_only_the_roller_and_the_gms_view_or_reveal_a_secret(table):
    for label in ("View", "Reveal"):
        assert leaks(await table.bo.refused(table.bo.press(label))) == []
    await table.restart()
    for reader in (table.ana, table.gm):
        assert leaks((await reader.press("View")).private) == [*SECRET_ROLL]
    assert leaks((await table.ana.press("Reveal")).public) == [*SECRET_ROLL]
    assert "revealed already" in await table.gm.refused(table.gm.press_stale("Reveal"))
    assert "#3" in await table.bo("/log search:poison")


async def test_a_gms_secret_rolls_name_no_npc_and_reveal_no_sheet(party):
    await party.gm("/character create name:Spy skills:operations 6 npc:true")
    party.dice.load(3, 4)
    await party.gm("/check operations diff:15 character:Spy secret:true")
    assert "Spy" not in await party.ana("/log")
    assert await party.ana.suggestions("/oppose against:sp") == []
    revealed = await party.gm.press("Reveal")
    assert await party.ana.suggestions("/oppose against:sp") == ["Spy (NPC)"]
    assert "Spy: Notable Success. 2d6 (3, 4), total 18" in revealed.public
    assert "Operations 6" not in revealed.text + (await party.ana("/log")).text
    free = await party.gm("/roll dice:1d20+40 reason:ambush secret:true")
    assert "ambush" in free.private
    assert "ambush" not in free.public + (await party.ana("/recap")).text


def vault_of(game):
    """A channel that only gm and ana can see."""
    return mishaps.closed_channel(game, game.gm, game.ana)


async def test_a_request_in_a_closed_channel_or_private_thread_stays_there(party):
    await party.gm.at(vault_of(party))("/request medicine who:Mara")
    whisper = await party.thread("Whispers", private=True)
    await party.bot.get_channel(whisper.id).add_user(discord.Object(party.gm.id))
    await party.gm.at(whisper)("/request crafts who:Mara")
    for line in ("/waiting", "/log", "/recap"):
        seen = await party.cy(line)
        assert not [skill for skill in ("Medicine", "Crafts") if skill in seen]
    owed = await party.ana("/waiting")
    assert "Medicine" in owed
    assert "Crafts" in owed
    assert "Nobody" in (await party.ana.press("Share")).public


async def test_what_is_settled_from_waiting_elsewhere_goes_back_to_its_closed_channel(party):
    vault, gm, ana = vault_of(party), party.gm, party.ana
    await gm("/character create name:Spy skills:medicine 6 npc:true")
    oppose = "/oppose medicine effort:3 against:Mara character:Spy"
    for opening, who, labels in (
        ("/request medicine who:Mara", ana, ("Roll Medicine", "5")),
        ("/request medicine who:Spy", gm, ("Roll Medicine", "5")),
        ("/request medicine who:Mara", gm, ("Roll for the missing",)),
        ("/request medicine who:Mara", gm, ("Cancel",)),
        (oppose, ana, ("Oppose Spy", "5")),
        (oppose, gm, ("Roll for them",)),
        (oppose, gm, ("Withdraw",)),
        ("/turn start who:Mara, Spy", gm, ("Skip the turn",)),
    ):
        await gm.at(vault)(opening)
        await who("/waiting")
        for label in labels:
            settled = await who.press(label)
        assert {m.channel.id for m in settled.messages if not m.flags.ephemeral} == {vault.id}
    await party.cy("/recap")
    await party.cy.press("Everything")
    assert "2 entries" in await party.cy.press("With the bookkeeping")


async def test_an_npc_met_behind_closed_doors_is_not_named_outside(party):
    await party.gm("/character create name:Assassin skills:fighting 6 npc:true")
    vault = vault_of(party)
    await party.gm.at(vault)("/turn start who:Assassin, Mara")
    assert "Assassin" not in await party.bo("/character list")
    assert "Assassin" not in await party.bo.refused("/turn next")
    assert "Up now: Assassin" in await party.ana.refused("/turn next")

    await party.bo("/character retire")
    await party.ana.at(vault)("/check science")
    await party.gm.at(vault)("/check fighting character:Assassin")
    assert "Assassin" in await party.ana("/character list")


async def test_an_npcs_roll_in_a_closed_channel_names_it_nowhere_else(party):
    await party.gm("/character create name:Assassin skills:fighting 6 npc:true")
    inside = party.gm.at(vault_of(party))
    await inside("/check fighting character:Assassin secret:true")
    assert "Assassin" in (await inside.press("Reveal")).public
    roll = await inside("/check fighting character:Assassin")
    undone = await party.gm(f"/undo entry:{roll.number}")
    assert "Assassin" not in "".join(
        m.content + str(m.embeds[0].to_dict())
        for m in undone.messages
        if m.channel.id == party.channel.id and not m.flags.ephemeral
    )
    assert "Assassin" not in await party.bo("/character list")
    assert await party.bo.suggestions("/oppose against:as") == []


async def test_a_reward_that_leaves_an_npc_off_its_card_does_not_name_it(party):
    await party.gm("/character create name:Assassin skills:fighting 6 npc:true")
    assert "Assassin" not in (await party.gm("/reward who:Mara, Assassin kind:pay")).public
    assert "Assassin" not in await party.bo("/character list")


@pytest.mark.parametrize("line", ["/turn next", "/turn add who:Jun", "/turn remove who:Mara"])
async def test_turns_in_a_closed_channel_stay_there_wherever_a_command_is_typed(party, line):
    await party.gm("/character create name:Assassin skills:fighting 6 npc:true")
    vault = vault_of(party)
    await party.gm.at(vault)("/turn start who:Mara, Assassin")
    seen = await party.gm(line)
    assert {m.channel.id for m in seen.messages if not m.flags.ephemeral} == {vault.id}
    assert "Assassin" not in await party.bo("/character list")


async def test_hits_in_a_closed_channel_are_blocked_there_even_from_waiting(game):
    await minifigs.muster(game)
    vault = mishaps.closed_channel(game, game.gm, game.cy)
    await game.gm("/campaign bind", channel=vault)
    await game.gm.at(vault)("/minifig hit target:Zed")
    await game.cy("/waiting")
    await game.cy.press("Block 1 hit")
    seen = await game.cy.press("Discard cape")
    assert {m.channel.id for m in seen.messages if not m.flags.ephemeral} == {vault.id}
    assert "blocks a hit" not in await game.ana("/log")


async def test_waits_imported_from_a_closed_channel_stay_with_those_who_could_read_them(party):
    await party.gm("/character create name:Assassin skills:fighting 6 npc:true")
    await party.ana("/orders effort:2")
    inside = party.gm.at(vault_of(party))
    await inside("/request medicine who:Mara, Assassin reason:the poison")
    await inside("/oppose fighting effort:3 against:Mara character:Assassin reason:the poison")
    (file,) = (await (await party.gm("/campaign export format:json")).files()).items()
    await party.gm("/campaign archive")
    copy = party.guild.create_text_channel("copy")
    await party.gm.at(copy)("/campaign import", file=file)
    assert "the poison" in await party.gm.at(copy)("/waiting")

    nudges, deadlines = await party.pass_time(37 * 3600), await party.pass_time(12 * 3600)
    assert nudges.pinged == {"ana", "gm"}
    assert {m.channel.id for m in nudges.messages + deadlines.messages} == {copy.id}
    outsider = [await party.bo.at(copy)(line) for line in ("/log", "/waiting", "/character list")]
    everything = "".join(seen.text for seen in (nudges, deadlines, *outsider))
    assert not [clue for clue in ("Assassin", "poison", "Medicine") if clue in everything]
    assert "Rolled for them" in await party.gm.at(copy)("/log")


@pytest.mark.parametrize("sealed", [1, 9])
async def test_a_gm_who_tries_efforts_learns_nothing_of_the_sealed_one(party, sealed):
    await party.ana("/adjust stat:effort amount:-38")
    await party.ana(f"/oppose athletics effort:{sealed} against:Jun")
    assert "set aside" in await party.gm.refused("/check science effort:4 character:Mara")
    assert "Effort 9/50" in await party.gm("/check science effort:3 character:Mara")
