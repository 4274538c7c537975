"""Pressing a control, as it was posted, on a stored game of format 2."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from bot.common.display import Tone
from bot.demo.simulation import fields_of
from bot.ui.card import COLOURS
from bot.ui.incoming.double_taps import DoubleTaps
from bot.ui.incoming.rate_limit import RateLimiter
from tests.harness import stored

HERE = Path(__file__).parent
GAMES = ("bad-apple", "adventurer", "bricks")


def recorded(ruleset):
    return HERE / "presses" / f"{ruleset}.jsonl"


@contextmanager
def at_any_speed():
    with (
        patch.object(RateLimiter, "allows", lambda *_: True),
        patch.object(DoubleTaps, "is_second", lambda *_: False),
    ):
        yield


async def sit_down(game, ruleset):
    await game.env.advance_time(1)  # or new interactions would have the ids of the stored ones
    export = json.loads((HERE / "v2" / f"{ruleset}.campaign.json").read_bytes())
    game.turn_clock_to(export["journal"][-1]["at"])  # or its deadlines would fall meanwhile
    await game.bo("/roll dice:1d6")  # a card to press on


async def replay(game, ruleset, steps):
    """Play these steps on a fresh copy. Returns what the last one showed, and what it did."""
    await game.store.delete(game.guild.id)
    shutil.copyfile(HERE / "v2" / f"{ruleset}.db", game.file)
    game.dice.start_again()
    game.keep_first_card()
    for who, line, *answers in steps:
        player, before = getattr(game, who), stored.everything(game.file)
        if line.startswith("/"):
            seen = await player(line)
        else:
            seen = await player.use_control(line, **(answers[0] if answers else {}))
    return seen, _deeds(seen, before, stored.everything(game.file))


def _deeds(seen, before, after):
    """What a press did, in terms that a change of wording leaves alone."""
    deeds = {f"writes {row['ref']}" for row in after[0] if row not in before[0]}
    deeds = {deed for deed in deeds if deed.startswith(("writes character/", "writes draft/"))}
    old = {entry["id"] for entry in before[1]}
    for entry in (row for row in after[1] if row["id"] not in old):
        deeds.add(f"journals {entry['kind']} {json.loads(entry['facts'] or '{}').get('about', [])}")
    if seen.result.modal:
        deeds |= {f"asks {box['custom_id']}" for box in fields_of(seen.result.modal)}
    colours = {
        embed.colour.value for card in seen.messages for embed in card.embeds if embed.colour
    }
    if seen.messages and (deeds or colours != {COLOURS[Tone.MIXED]}):  # the colour of a refusal
        deeds.add("shows a card")
    return sorted(deeds)
