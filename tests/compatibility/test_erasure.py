"""/forget-me reaches all that the recorded game stores, so it keeps up with what is added there."""

import pytest

from tests.compatibility import record
from tests.harness import stored
from tests.harness.game import Player

TYPED = {
    "a GM's prompts": ("gm", "goes first", "tide turns", "see you go"),
    "a GM's choices": ("gm", "tollgate", "the drift"),
    "a player's posts": ("bo", "haul on the rope", "brazier"),
    "votes and orders": ("ana",),
    "the premise": ("gm", "cross the mountains"),
    "an application": ("eve", "have a mule"),
    "a whisper and a scene": ("dee", "short cut"),
    "a removed player": ("flo",),
    "a missed deadline": ("bystander",),
}


@pytest.mark.parametrize("typed", TYPED.values(), ids=TYPED)
async def test_it_leaves_no_id_or_word_in_what_paces_a_game(game, typed):
    who, *words = typed
    await record.play(game, "bad-apple")
    member = Player(game, game.members[who], game.channel)
    traces = [each.encode() for each in (str(member.id), *words)]
    assert all(trace in stored.raw_bytes(game.file).lower() for trace in traces)

    await member("/forget-me")
    assert "forgotten" in await member.press("Erase it all")
    left = stored.raw_bytes(game.file)
    assert [trace for trace in traces if trace in left.lower()] == []
    assert member.id.to_bytes(8, "big") not in left

    # The others play on.
    assert "went wrong" not in await game.cy("/waiting")
    await game.pass_time(14 * 86400)
    (file,) = (await (await game.gm("/campaign export format:json")).files()).items()
    assert "is imported" in await game.other_server("gm")("/campaign import", file=file)
