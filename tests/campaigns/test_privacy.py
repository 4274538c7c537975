from contextlib import ExitStack

import pytest

from bot.game.core.server import WIPE_AGAIN_AFTER
from db.errors import DiskFullError
from db.guild_file import GuildFile
from db.snapshot import Snapshot
from tests.harness import stored


@pytest.fixture
async def entangled(game):
    """ana has left a mark on everything, and all her words hold "quokka"."""
    ana = game.ana = game.player("wombat")
    await game.gm("/campaign gm")
    await ana("/character create name:Zephyrine skills:science 8")
    await game.bo("/character create name:Jun skills:science 3")
    await ana("/character edit name:Xanthippe backstory:quokka story")
    await game.gm("/campaign gm who:@wombat")
    await game.gm("/session start")
    for line in (
        "/check science diff:15 reason:quokka check",
        "/roll dice:2d6 reason:quokka secret secret:true",
        "/say text:quokka post [[1d6]]",
        "/note add title:Mine text:quokka note",
        "/scene text:quokka scene",
        "/macro save name:quokka dice:2d6",
        "/item add name:quokka pelt",
        "/orders effort:3 away:2 days",
        "/orders away:back",
        "/pay to:Jun amount:5 reason:quokka debt",
        "/award who:Jun skill:science xp:2 kind:study reason:quokka award",
        "/request science diff:10 reason:quokka request",
        "/study skill:science insight:quokka insight",
    ):
        await ana(line)
    await game.gm.press("3")
    await game.bo("/note add title:Debts text:Ask @wombat")
    await game.bo("/oppose skill:science effort:9 against:Xanthippe")
    await game.gm("/turn start who:Xanthippe, Jun")
    await game.bo("/say text:I owe @wombat a drink")
    await game.gm("/session end")
    return game


async def test_it_asks_first_and_then_leaves_no_byte(entangled):
    ana = entangled.ana
    traces = [b"quokka", b"xanthipp", b"zephyrin", b"wombat", str(ana.id).encode()]
    assert all(trace in stored.raw_bytes(entangled.file).lower() for trace in traces)
    assert "Xanthippe" in await ana.refused("/forget-me")

    assert "forgotten" in (await ana.press("Erase it all")).private
    left = stored.raw_bytes(entangled.file)
    assert [trace for trace in traces if trace in left.lower()] == []
    assert ana.id.to_bytes(8, "big") not in left
    assert "nothing of yours" in await ana.refused("/forget-me")


async def test_the_others_play_on(entangled):
    await entangled.ana("/forget-me")
    await entangled.ana.press("Erase it all")
    bo = entangled.bo
    assert entangled.sheet("Jun")["credits"] == 105
    assert "+2 Science XP" in await bo("/xp")
    assert "I owe [erased] a drink" in await bo("/log")
    await bo("/waiting")
    await bo.press("Roll Science")
    answered = await bo.press("9")
    assert "Effort 41/50" in answered
    assert "<@0>" not in answered.public
    assert "Round 2: Jun's turn" in await bo("/turn next")
    await entangled.pass_time(49 * 3600)

    (file,) = (await (await entangled.gm("/campaign export")).files()).items()
    assert "is imported" in await entangled.other_server("gm")("/campaign import", file=file)


async def test_it_reaches_every_campaign_of_this_server_and_no_other(party):
    sequel, elsewhere = party.guild.create_text_channel("sequel"), party.other_server("ana")
    await elsewhere("/character create name:Abroad skills:science 1")
    await party.ana("/check science")
    await party.gm("/award who:Mara skill:science xp:1 kind:study")
    await party.gm.at(sequel)("/campaign create name:Sequel")
    await party.gm("/character transfer character:Mara campaign:Sequel")
    await party.gm.at(sequel)("/campaign archive")

    await party.ana("/forget-me")
    await party.ana.press("Erase it all")
    assert b"mara" not in stored.raw_bytes(party.file).lower()
    assert "Abroad" in await elsewhere("/sheet")


async def test_a_name_that_is_an_everyday_word_spares_other_peoples_entries(party):
    await party.cy("/character create name:Science skills:crafts 1")
    await party.ana("/check science")
    await party.cy("/forget-me")
    await party.cy.press("Erase it all")
    log = await party.ana("/log")
    assert "Science 8 + effort 5" in log
    assert "Joins the story. Science 8" in log


async def forget(player):
    await player("/forget-me")
    return await player.press("Erase")


async def test_it_spares_what_a_characters_earlier_player_wrote(party):
    await party.bo("/say text:Long and lovely prose")
    await party.bo("/character transfer player:@ana")
    await forget(party.ana)
    assert "Long and lovely prose" in await party.bo("/log")


async def test_a_note_that_a_gm_hid_and_revealed_leaves_no_copy(party):
    await party.ana("/note add title:Diary text:my quokka")
    assert "still in /log" in await party.gm("/note edit title:Diary gm_only:true")
    assert "my quokka" in (await party.gm("/note edit title:Diary gm_only:false")).public
    await forget(party.ana)
    assert b"quokka" not in stored.raw_bytes(party.file)


async def test_those_who_were_waiting_are_told(party):
    await party.gm("/turn start who:Mara, Jun")
    await party.gm("/request science who:Mara")
    await party.ana("/oppose science effort:3 against:Jun")
    news = await forget(party.ana)
    assert news.pinged == {"gm", "bo"}
    for expected in ("Round 1: Jun's turn", "#4 is closed", "undone or erased"):
        assert expected in news.public


async def test_the_game_moves_on_past_those_who_are_away_and_into_a_new_round(party):
    await party.cy("/character create name:Kit skills:science 1")
    await party.bo("/orders away:yes")
    await party.gm("/turn start who:Kit, Mara, Jun")
    await party.cy("/turn next")
    await party.gm("/request science who:Mara, Jun")
    news = await forget(party.ana)
    assert ("Round 2: Kit's turn" in news, "roll is in" in news) == (True, True)
    assert news.pinged == {"gm", "cy"}
    assert str(party.ana.id).encode() not in stored.raw_bytes(party.file)


async def test_an_only_gm_is_warned(party):
    await party.gm("/campaign gm")
    assert "only GM" in await party.gm("/forget-me")
    assert "only GM" not in await party.ana("/forget-me")


@pytest.mark.parametrize("obstacle", ["export", "full disk"])
async def test_a_wipe_that_cannot_finish_is_made_later(party, monkeypatch, obstacle):
    async def full(file):
        raise DiskFullError

    await party.ana("/say text:quokka")
    with monkeypatch.context() as patch, ExitStack() as readers:
        if obstacle == "export":
            readers.callback(Snapshot(party.file, 1).close)
        else:
            patch.setattr(GuildFile, "wipe_deleted", full)
        assert "You are forgotten" in await forget(party.ana)
    assert b"quokka" in stored.raw_bytes(party.file)
    await party.pass_time(WIPE_AGAIN_AFTER)
    assert b"quokka" not in stored.raw_bytes(party.file)
    assert stored.documents(party.file, 0)["directory/"]["wipe_due"] is None


async def test_being_forgotten_is_no_way_to_give_starting_credits_twice(party):
    await party.ana("/pay to:party amount:100")
    await party.ana("/forget-me")
    await party.ana.press("Erase it all")
    await party.ana("/character create name:Again skills:science 1")
    assert "needs a GM's approval" in await party.ana.refused("/pay to:party amount:100")
