"""Random play that is mostly posts, held to all that other random play is."""

from collections import Counter

import pytest

from tests.harness.direct import Direct
from tests.random_play import moves
from tests.random_play.test_random_games import Run

REACHED = {
    *("a GM's direction", "a player's direction", "a direction refused after another"),
    *("a question", "an answered question", "a mended post", "a mention", "an informal move"),
    *("votes.vote", "votes.break_tie", "breaks.call", "time in a break", "an undone break"),
    *("settings.change", "a missed deadline", "move_waits.let_pass", "moves.say_typed"),
}
WITH_REQUESTS = {"a roll for the absent", "a roll for a post", "a request to one who said never"}


class Correspondence(Run):
    weights = Run.weights | {"command": 6, "write": 24, "pace": 12, "pass_time": 7, "whisper": 1}


@pytest.mark.parametrize("game", moves.GAMES)
async def test_random_writing(game, tmp_path):
    reached, wanted = Counter(), REACHED | (set() if game == "bricks" else WITH_REQUESTS)
    for seed in range(8):
        async with Direct(tmp_path / str(seed)) as direct:
            await Correspondence(direct, game, seed, reached).whole(120)
        if wanted <= set(+reached):
            break
    assert wanted - set(+reached) == set()
