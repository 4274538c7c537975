import csv
import gzip
import io
import json

import discord
import pytest

from bot.game.story.documents import Note
from cogs.archive import file_parts, file_transfer
from db.folder import guild_path
from tests.harness import stored


async def export(player, form):
    (file,) = (await (await player(f"/campaign export format:{form}")).files()).items()
    return file


@pytest.fixture
async def played(party):
    """A session with every kind of secret, each holding the word "hush"."""
    gm, closed = party.gm, discord.PermissionOverwrite(view_channel=False)
    side = party.guild.create_text_channel("side", overwrites={party.ana.member: closed})
    await gm("/campaign gm")
    await gm("/chapter start title:The Coil")
    await gm("/session start title:Lift-off")
    await party.ana("/say text:I *listen* to <b>the</b> coil.")
    await party.ana("/check science diff:15 reason:=SUM(A1)")
    await party.bo("/check science secret:true reason:hush roll")
    await party.bo.at(side)("/say text:hush channel")
    await gm("/note add title:Plot text:hush note gm_only:true")
    await gm("/character create name:Hush skills:fighting 9 npc:true")
    await gm("/request science diff:37 hidden:true")
    await party.ana.press("4")
    return party


@pytest.mark.parametrize("form", ["markdown", "csv"])
async def test_a_players_export_holds_nothing_that_the_log_hides(played, form):
    theirs, gms = [(await export(who, form))[1].decode() for who in (played.ana, played.gm)]
    assert "=SUM(A1)" in theirs
    assert "hush" not in theirs.lower()
    assert "difficulty 37" not in theirs
    assert all(secret in gms for secret in ("hush roll", "hush channel", "hush note", "Hush"))
    assert "difficulty 37" in gms


async def test_json_is_for_gms_and_the_default_suits_the_caller(played):
    assert "Only a GM" in await played.ana.refused("/campaign export format:json")
    assert list(await (await played.ana("/campaign export")).files()) == ["our-campaign.md"]
    seen = await played.gm("/campaign export")
    assert list(await seen.files()) == ["our-campaign.json"]
    assert not seen.public


async def test_the_chronicle_reads_by_chapter_and_session(played):
    await played.ana("/item add name:A mistake")
    await played.ana("/undo")
    text = (await export(played.ana, "markdown"))[1].decode()
    landmarks = [
        "**Mara**, played by ana. Science 8",
        "\n### Chapter 1: The Coil\n",
        "\n#### Session 1: Lift-off\n",
        r"**Mara:** I *listen* to \<b\>the\</b\> coil.",
        "> Jun: A secret roll.",
    ]
    assert sorted(landmarks, key=text.index) == landmarks
    assert "A mistake" not in text


async def test_the_csv_stays_text_in_a_spreadsheet(game):
    await game.player("@risky")('/roll dice:2d6 reason:=SUM(A1), "Zoë"')
    await game.ana("/character create name:=SUM(A1) skills:science 1")
    _, content = await export(game.ana, "csv")
    _, roll, creation = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert roll[2] == "'@risky"
    assert '=SUM(A1), "Zoë"' in roll[4]
    assert creation[4].startswith("'=SUM(A1)")


async def test_a_campaign_plays_on_in_another_server(played):
    file, new_gm = await export(played.gm, "json"), played.other_server("ana")
    imported = await new_gm("/campaign import", file=file)
    assert "3 characters and 14 journal entries" in imported.public
    assert imported.result.ephemeral
    assert "Effort 41/50" in await new_gm("/sheet")
    assert "hush roll" in await new_gm("/log search:hush")
    assert "cannot be undone" in await new_gm("/undo entry:8")

    await new_gm("/waiting")
    rolled = await new_gm.press("Roll for the missing")
    assert "Jun" in rolled.public
    assert {message.channel.id for message in rolled.messages} == {new_gm.channel.id}


async def test_a_copys_deadlines_go_to_its_own_channel(played):
    copy = played.guild.create_text_channel("copy")
    file = await export(played.gm, "json")
    await played.gm.press("Cancel")
    assert "Our campaign 2 is imported" in await played.gm.at(copy)("/campaign import", file=file)
    due = await played.pass_time(49 * 3600)
    assert "Rolled for them" in due
    assert {message.channel.id for message in due.messages} == {copy.id}


async def test_importing_needs_the_right_to_start_a_campaign(played):
    file = await export(played.gm, "json")
    assert "Manage Channels" in await played.ana.refused("/campaign import", file=file)


def edited(change):
    def spoil(content):
        keys = json.loads(content)
        change(keys, keys["documents"])
        return json.dumps(keys).encode()

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:-40], "not valid JSON"),
        (lambda _: b'{"name": "Mara"}', "/character import"),
        (lambda _: b'{"journal":' + b"[" * 5000 + b"]" * 5000 + b"}", "20 levels"),
        (edited(lambda keys, _: keys.update(format=4)), "reads format 1 to 3"),
        (edited(lambda keys, _: keys["journal"].pop(3)), "#5 where #4 belongs"),
        (edited(lambda keys, _: keys["journal"][-1].update(at="soon")), "journal.13.at"),
        (edited(lambda keys, _: keys["journal"][0].update(text="\ud800")), "journal.0.text"),
        (edited(lambda _, d: d["character"][0]["sheet"].update(effort=99)), "above max_effort"),
        (edited(lambda _, d: d["character"][1].update(name="mara")), "two characters"),
        (edited(lambda _, d: d["character"].append(d["character"][0])), "there twice"),
        (edited(lambda _, d: d["campaign"][0].update(ruleset="adventurer")), "not for Adventurer"),
        (edited(lambda _, d: d["seat"][0].update(active=2)), "not that player's"),
        (edited(lambda _, d: d.pop("request")), "needs request"),
        (edited(lambda _, d: d.pop("bookkeeping")), "next_id"),
        (edited(lambda _, d: d.update(notice=[])), "“notice”, which is unknown"),
    ],
)
async def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(played, spoil, cause):
    name, content = await export(played.gm, "json")
    assert cause in await played.gm.refused("/campaign import", file=(name, spoil(content)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_file_resaved_on_windows_imports_the_same(played, encoding):
    name, content = await export(played.gm, "json")
    resaved = json.dumps(json.loads(content), indent=2).replace("\n", "\r\n").encode(encoding)
    elsewhere = played.other_server("gm")
    await elsewhere("/campaign import", file=(name, resaved))
    there = guild_path(played.folder, elsewhere.member.guild.id)
    assert stored.sheet(there, "Mara") == played.sheet("Mara")


async def test_ids_survive_a_tool_that_reads_numbers_as_floats(played):
    name, content = await export(played.gm, "json")
    resaved = json.dumps(json.loads(content, parse_int=float)).encode()
    elsewhere = played.other_server("ana")
    await elsewhere("/campaign import", file=(name, resaved))
    assert "Mara" in await elsewhere("/sheet")


async def test_a_file_that_unpacks_past_the_limit_is_refused(game, monkeypatch):
    monkeypatch.setattr(file_parts, "MAX_UNPACKED", 2**18)
    file = "big.json.gz", gzip.compress(b" " * 2**21)
    assert "The limit is 256 KB" in await game.gm.refused("/campaign import", file=file)


async def test_the_chronicle_follows_undo_inside_a_post_and_names_mentions(party):
    await party.ana("/say text:Oops [[check science effort:9]]")
    await party.gm("/undo entry:4")
    await party.ana("/say text:Again, @bo [[check science effort:2]]")
    await party.gm("/undo entry:6")
    (story,) = (await (await party.ana("/campaign export format:markdown")).files()).values()
    for expected, there in (
        ("Oops", False),
        ("effort 9", True),
        ("@bo", True),
        ("effort 2", False),
    ):
        assert (expected in story.decode()) == there, expected


async def test_the_chronicle_marks_a_secret_that_mentions_someone(party):
    await party.gm("/note add title:Plot text:It was @bo gm_only:true")
    _, story = await export(party.gm, "markdown")
    assert "**Plot** *(secret)*\n\nIt was @bo\n" in story.decode()


async def test_the_chronicle_keeps_a_name_that_holds_a_colon(game):
    await game.ana("/character create skills:science 1", name="Unit: Seven")
    await game.ana("/say", text="Status: fine")
    await game.ana("/character edit", name="Unit")
    await game.ana("/say", text="Seven: is gone")
    await game.ana("/character edit", name="Unit: Eight")
    await game.ana("/say", text="Back")
    await game.gm("/undo entry:5")
    await game.ana("/say", text="Eight: no more")
    story = (await export(game.ana, "markdown"))[1].decode()
    assert [line for line in story.splitlines() if ":** " in line] == [
        "**Unit: Seven:** Status: fine",
        "**Unit:** Seven: is gone",
        "**Unit: Eight:** Back",
        "**Unit:** Eight: no more",
    ]


async def test_a_paused_deadline_runs_again_once_imported(played):
    name, content = await export(played.gm, "json")
    paused = edited(lambda _, d: d["timer"][0].update(paused_at=d["request"][0]["since"]))(content)
    await played.gm.press("Cancel")
    await played.pass_time(72 * 3600)
    await played.other_server("gm")("/campaign import", file=(name, paused))
    assert "complete" not in await played.pass_time(47 * 3600)
    assert "· complete" in await played.pass_time(2 * 3600)


async def test_records_in_another_order_import_the_same(played):
    name, content = await export(played.gm, "json")
    keys, elsewhere = json.loads(content), played.other_server("gm")
    await elsewhere(
        "/campaign import", file=(name, json.dumps(dict(reversed(keys.items()))).encode())
    )
    assert json.loads((await export(elsewhere, "json"))[1])["journal"] == keys["journal"]


@pytest.mark.parametrize(
    ("module", "limit", "value", "warning"),
    [
        (file_transfer, "MAX_PARTS", 0, "Join the parts"),
        (Note, "limit", (0, "notes"), "more than 0 notes"),
    ],
)
async def test_a_gm_is_told_of_an_export_that_would_not_import(
    played, monkeypatch, module, limit, value, warning
):
    assert "⚠️" not in await played.gm("/campaign delete")
    monkeypatch.setattr(module, limit, value)
    assert warning in await played.gm("/campaign delete")


async def test_a_kind_retyped_with_capitals_or_spaces_is_read(played):
    name, content = await export(played.gm, "json")
    retyped = edited(lambda keys, _: keys["journal"][0].update(kind=" Character"))(content)
    elsewhere = played.other_server("gm")
    await elsewhere("/campaign import", file=(name, retyped))
    there = guild_path(played.folder, elsewhere.member.guild.id)
    assert stored.journal(there)[0]["kind"] == "character"
