"""Controls that have been posted, the panel's among them, still do what they did."""

import json

import pytest

from tests.compatibility.pressing import GAMES, at_any_speed, recorded, replay, sit_down


@pytest.mark.parametrize("ruleset", GAMES)
async def test_a_posted_control_does_what_it_did(game, ruleset):
    presses = [json.loads(line) for line in recorded(ruleset).read_text().splitlines()]
    assert presses
    await sit_down(game, ruleset)
    with at_any_speed():
        for press in presses:
            seen, deeds = await replay(game, ruleset, press["steps"])
            assert set(deeds) >= set(press["deeds"]), (press, seen)
