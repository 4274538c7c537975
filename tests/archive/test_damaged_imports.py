"""Whatever an import accepts can be played."""

import json
import random
from contextlib import closing

import pytest

from bot.common.errors import Refusal
from bot.common.steps import finished
from bot.game.archive import campaign_file, file_checks
from bot.game.features import HOOKS
from bot.rules.registry import RULESETS
from db.staging import Staging
from tests.harness.damage import damaged, damages, full_export, play_a_round

ROUNDS = 2


def refusal(content):
    try:
        with closing(Staging()) as staging:
            finished(file_checks.stage(campaign_file.records([content]), staging, HOOKS))
    except Refusal as refused:
        return str(refused)
    return ""


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_damaged_export_is_refused_or_can_be_played(game, ruleset):
    content = await full_export(game, ruleset)
    assert not refusal(content)
    sample = random.Random(ruleset).sample(list(damages(json.loads(content))), 100)
    accepted = [change for change in sample if not refusal(damaged(content, change))]
    assert ROUNDS < len(accepted) < len(sample)
    accepted.sort(key=lambda change: change[0][0] != "documents")  # which play relies on most
    for number, change in enumerate(accepted[:ROUNDS]):
        channel, file = game.guild.create_text_channel("copy"), ("a.json", damaged(content, change))
        assert "is imported" in await game.gm.at(channel)("/campaign import", file=file), change
        await play_a_round(game, channel, deadline_first=number % 2)


def first(collection, *fields):
    return ("documents", collection, 0, *fields)


def number_of(file, kind):
    return next(entry["number"] for entry in file["journal"] if entry["kind"] == kind)


def bad_apple_faults(file):
    documents, check = file["documents"], ("journal", number_of(file, "check") - 1)
    trial = [claim["kind"] for claim in documents["claim"]].index("trial")
    blow = {"number": 1, "character": 1, "hits": 1, "left": 1, "asked_by": 1, "since": 1}
    return [
        (first("turns", "order"), [], "“turns/” needs an “order” of 1 to 40"),
        (first("turns", "order"), [1, 1], "each named once"),
        (first("turns", "order"), [0], "needs character 0"),
        (first("turns", "round"), 10**9, "“round” above"),
        (first("turns", "span"), 2**37 - 1, "“span”"),
        (first("turns", "called_by"), 1, "#1 to be of the kind “turn”"),
        (first("request", "challenge", "skill"), "Sience", "no skill called “Sience”"),
        (first("request", "challenge", "difficulty"), -5, "cannot be made"),
        (first("claim", "number"), 1, "#1 to be of the kind “claim”"),
        (first("claim", "skill"), "Sience", "unknown skill “Sience”"),
        (("documents", "claim", trial, "check"), 1, "#1 to be of the kind “check”"),
        (("documents", "claim", trial, "character"), 2, "a check by character 2"),
        (first("contest", "their_skill"), "Sience", "unknown skill “Sience”"),
        (first("contest", "defender"), 1, "both sides"),
        (first("orders", "routine", 0, "name"), "Sience", "routine"),
        (first("bookkeeping", "next_id"), 2**31 - 1, "“next_id” above"),
        (first("calendar", "day"), 10**9, "“day” above"),
        (first("story", "sessions_begun"), 10**9, "“sessions_begun” above"),
        (first("story", "session", "opened_by"), 999, "#999, which is missing"),
        (first("timer", "deadline"), 2**37 - 1, "after the year 3000"),
        (first("campaign", "house_rules"), {"gorehead": 1}, "Bad Apple does not know"),
        (first("campaign", "gm_users"), [7, 7], "a GM twice"),
        (first("character", "name"), "party", "means something else"),
        (first("character", "owner"), 0, "“owner” 0"),
        (first("note", "title"), " ", "blank name"),
        (first("claim", "skill"), "\ud83d", "documents.claim.0.skill"),
        (("documents", "blow"), [blow], "“blow/1” has no place in a game of Bad Apple"),
        ((*check, "facts", "skill"), "Sience", "unknown skill “Sience”"),
        ((*check, "facts", "about"), [2, 1], "a “skill” for each character"),
        ((*check, "facts", "acted"), [99], "bookkeeping.next_id"),
        ((*check, "facts", "undid"), [99], "not earlier"),
        ((*check, "undone_by"), 1, "not later"),
        ((*check, "undone_by"), 999, "#999, which is missing"),
        (
            ("documents", "answer"),
            [{"request": number, "character": 1} for number in range(101)],
            "more than 100 open requests",
        ),
        (
            ("documents", "answer"),
            [{"request": 1, "character": number} for number in range(31)],
            "more than 30 rolls owed to request 1",
        ),
    ]


def adventurer_faults(_):
    return [
        (first("request", "challenge", "stat"), "Luck", "cannot be made"),
        (first("request", "challenge", "difficulty"), None, "/request would not make"),
        (first("orders", "routine"), [{"name": "Science", "hours": 1}], "routine"),
    ]


def bricks_faults(_):
    return [
        (first("campaign", "house_rules", "attack die"), 0, "to be 2 to 20"),
        (first("blow", "left"), 20, "more hits “left”"),
        (first("blow", "number"), 1, "#1 to be of the kind “combat”"),
    ]


@pytest.mark.parametrize(
    ("ruleset", "faults"),
    [("bad-apple", bad_apple_faults), ("adventurer", adventurer_faults), ("bricks", bricks_faults)],
)
async def test_a_refusal_names_the_place_and_the_cause(game, ruleset, faults):
    content = await full_export(game, ruleset)
    for path, wrong, cause in faults(json.loads(content)):
        assert cause in refusal(damaged(content, (path, wrong))), path


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_an_export_imports_after_members_are_forgotten(game, ruleset):
    content, channel = await full_export(game, ruleset), game.guild.create_text_channel("copy")
    await game.gm.at(channel)("/campaign import", file=("a.json", content))
    for player in (game.ana, game.bo):
        await player("/forget-me")
        await player.press("Erase it all")
        (content,) = (await (await game.gm.at(channel)("/campaign export")).files()).values()
        assert str(player.id).encode() not in content
        assert not refusal(content)
