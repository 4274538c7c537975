"""The permission walk and the wandering through /play, in games that are files."""

import pytest

from tests.game_files.examples import FERRY, FURROW, as_file, edited
from tests.harness import scenes
from tests.permissions import test_walk as walking
from tests.play import test_every_control as wandering

# The walk's commands name Science, and its hidden difficulty is 37.
FILES = {
    "nothing": edited(
        FERRY,
        '"Row"',
        '"Science", "Crafts"',
        "highest = 4",
        "highest = 9",
        "points = 4",
        "points = 9",
        "Calm",
        "Easy",
        '[rename]\nCredits = "Pennies"',
        "",
    ),
    "variant": edited(
        FURROW, '"Trade"', '"Science", "Crafts"', 'Science = "Lore"', "", "Chore", "Easy"
    ),
}


@pytest.fixture(params=FILES.values(), ids=FILES)
def from_a_file(request, game, monkeypatch):
    """Bad Apple's scene is set in this game instead, and its GM has uploaded another file."""
    typed = game.type

    async def with_the_file(member, line, channel, /, **options):
        if line.startswith("/campaign create name:Ours"):
            line, options = "/campaign create name:Ours", {"rules": as_file(request.param)}
        if line == "/story follow" and member is game.gm.member:
            await typed(member, "/campaign rules", channel, file=as_file(f"{request.param}# hush"))
        if "extends" not in request.param and member is game.bo.member:
            line = line.replace(" effort:1", "").replace(" effort:8", "")
        return await typed(member, line, channel, **options)

    monkeypatch.setattr(game, "type", with_the_file)


@pytest.mark.usefixtures("from_a_file")
async def test_a_player_does_no_gms_work_and_sees_no_secret(game, monkeypatch):
    await scenes.set_scene(game, "bad-apple")
    assert "its file is in" in await game.ana("/campaign info")
    own = ("campaign rules", "rules", "build", "check", "odds", "sheet", "chapter", "raise")
    monkeypatch.setitem(walking.WALKED, "bad-apple", own)
    walk = walking.Walk(game, game.ana, "bad-apple")
    await walking.test_no_command_does_a_gms_work_or_shows_a_secret(walk)
    await walking.test_no_control_does_a_gms_work_or_shows_a_secret(walk)


@pytest.mark.usefixtures("from_a_file")
async def test_whatever_is_pressed_is_answered_within_discords_limits(game, monkeypatch):
    await wandering.test_whatever_is_pressed_is_answered_within_discords_limits(
        game, "bad-apple", monkeypatch
    )
