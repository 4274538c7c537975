"""Stores played games in today's format: `python -m tests.compatibility.record`.

It refuses to overwrite a folder. While a format is unreleased, delete its folder to record again.
"""

import asyncio
import json
import tempfile
from pathlib import Path

from bot.demo.simulation import controls_of
from db.migrate import MIGRATIONS
from tests.harness import stored
from tests.harness.game import Game
from tests.harness.scenes import set_scene
from tests.prep.samples import picture, upload

PLAY_ON = [
    ("gm", "/session end"),
    ("gm", "/session start"),
    ("gm", "/story summary text:All is quiet."),
    ("gm", "/macro save name:luck dice:2d6 shared:True"),
    ("gm", "/story card"),
    ("bo", "/recap"),
    ("bo", "/orders effort:3"),
    ("bo", "/say text:Who goes there? [[2d6+1]]"),
    ("ana", "/item add name:Lamp"),
    ("ana", "/undo"),
    ("gm", "/table add name:Weather rows:Rain; [[1d4]] crows shared:True"),
    ("gm", "/clock add name:Alarm size:4 days:2"),
    ("gm", "/market sell item:Tea character:party"),
    ("gm", "/travel to:Pass"),
    ("gm", "/clock tick name:Fodder amount:4"),
    ("gm", "/market haggle character:Guard skill:science"),
    ("bo", "/travel to:Quay"),
    ("gm", "/item add name:Club damage:1d4 text:Knotted character:Guard"),
    ("ana", "/item add name:Axe damage:2d6"),
    ("gm", "/condition add who:Victim name:Dazed modifier:-1 lasts:3 rounds"),
    ("gm", "/fight start foes:Guard x1 who:Dummy"),
    ("gm", "/fight end"),
    ("gm", "/fight start foes:Guard x2 who:Own first:foes{board}"),
    ("gm", "/fight attack target:Own character:Guard 1"),
    ("gm", "/character retire character:Dummy fate:dead"),
    ("ana", "/item add name:Chalk"),
]
GAMES = ("bad-apple", "adventurer", "bricks", "d20")


async def play_out_of_sight(game):
    """Secret gains, in a thread that is then deleted."""
    thread = await game.thread("Aside", private=True)
    await game.bot.http.add_user_to_thread(thread.id, game.gm.id)
    for line in (
        "/item add name:Locket character:Victim",
        "/condition add who:Victim name:Marked modifier:-1",
        "/say text:A whisper. voice:A stranger",
    ):
        await game.gm.at(thread)(line)
    await game.bot.http.delete_channel(thread.id)
    await game.env.settle()


async def record(folder, ruleset):
    with tempfile.TemporaryDirectory() as scratch:
        async with Game(Path(scratch)) as game:
            await set_scene(game, ruleset)
            await game.gm("/campaign pack npcs:false", file=upload())
            await game.gm("/note add title:Chart who:Victim", image=picture())
            await play_out_of_sight(game)
            for who, line in PLAY_ON:
                await getattr(game, who)(line.format(board=" board:8x8" * (ruleset == "bricks")))
            exports = {
                "campaign": await game.gm("/campaign export format:json"),
                "character": await game.bo("/character export"),
            }
            for kind, seen in exports.items():
                (content,) = (await seen.files()).values()
                (folder / f"{ruleset}.{kind}.json").write_bytes(content)
            posted = [each for card in game.channel.history() for _, each, _ in controls_of(card)]
            buttons = json.dumps(list(dict.fromkeys(posted)), indent=1)
            (folder / f"{ruleset}.buttons.json").write_text(f"{buttons}\n")
            stored.rows(game.file, "VACUUM INTO ?", str(folder / f"{ruleset}.db"))


if __name__ == "__main__":
    version = Path(__file__).with_name(f"v{len(MIGRATIONS)}")
    version.mkdir()
    for key in GAMES:
        asyncio.run(record(version, key))
