import pytest


@pytest.fixture
async def begun(party):
    """The party, with a purse, in a game whose first session has begun. cy has no seat."""
    await party.gm("/market fund amount:200")
    await party.gm("/session start")
    return party
