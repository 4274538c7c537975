import pytest

from bot.ui.incoming.rate_limit import RateLimiter
from tests.prep.samples import upload


@pytest.fixture(autouse=True)
def _no_rate_limit(monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)


@pytest.fixture
async def road(party):
    """The party at Quay, with the Tea Road loaded (#3)."""
    assert "Pack loaded" in await party.gm("/campaign pack", file=upload())
    return party
