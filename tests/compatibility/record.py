"""Stores a played game of each ruleset in today's format: `python -m tests.compatibility.record`.

It refuses to overwrite a folder. While a format is unreleased, delete its folder to record again.
"""

import asyncio
import json
import tempfile
from pathlib import Path

from bot.demo.simulation import controls_of
from bot.rules.registry import RULESETS
from db.migrate import MIGRATIONS
from tests.harness import stored
from tests.harness.game import Game
from tests.harness.scenes import set_scene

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
    ("ana", "/item add name:Chalk"),
]


async def record(folder, ruleset):
    with tempfile.TemporaryDirectory() as scratch:
        async with Game(Path(scratch)) as game:
            await set_scene(game, ruleset)
            for who, line in PLAY_ON:
                await getattr(game, who)(line)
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
    for key in RULESETS:
        asyncio.run(record(version, key))
