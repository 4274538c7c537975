from types import SimpleNamespace

import pytest

from tests.harness.game import Player
from tests.people.scene import SHEET, in_dm


@pytest.fixture
async def two_servers(party):
    """ana also plays Kit in Elsewhere, where she runs the game. `dm` is her direct messages."""
    elsewhere = party.other_server()
    await elsewhere("/campaign create name:Deep Water")
    await elsewhere(f"/character create name:Kit {SHEET}")
    bo = Player(party, elsewhere.channel.guild.add_member(party.bo.member.user), elsewhere.channel)
    await bo(f"/character create name:Pip {SHEET}")
    return SimpleNamespace(game=party, dm=in_dm(party.ana), ana=elsewhere, bo=bo)
