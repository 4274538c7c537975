"""What players are told and offered in a game from a file."""

import pytest

from bot.rules.registry import SHIPPED
from tests.own_games.examples import FERRY, TRADERS, as_file, edited, found, scoring


async def test_a_player_cannot_spend_more_than_a_pool_holds(ferry):
    assert "has 3 Nerve, so cannot spend 4" in await ferry.ana.refused(
        "/adjust stat:nerve amount:-4"
    )
    assert "(3 → 0)" in await ferry.ana("/adjust stat:nerve amount:-3")


@pytest.mark.parametrize(
    ("who", "loss"),
    [("gm", "nerve amount:-4"), ("ana", "nerve amount:-1 dice:1d4+5"), ("ana", "health amount:-9")],
)
async def test_any_other_loss_stops_at_0_and_spills_nowhere(ferry, who, loss):
    seen = await getattr(ferry, who)(f"/adjust stat:{loss} character:Wren")
    assert "→ 0)" in seen
    assert "left over" not in seen
    assert "[Health" not in seen
