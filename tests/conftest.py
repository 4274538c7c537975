import logging

import pytest
from hypothesis import settings

from cogs.posts.listening import listener
from tests.harness.direct import Direct
from tests.harness.game import Game

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """The bot catches and logs its errors, so a logged one must fail the test."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = errors.append
    logging.getLogger().addHandler(handler)
    try:
        result = yield
    finally:
        logging.getLogger().removeHandler(handler)
    if errors and not item.get_closest_marker("logs_errors"):
        pytest.fail("\n".join(map(logging.Formatter().format, errors)), pytrace=False)
    return result


@pytest.fixture(autouse=True)
def _brief_patience(monkeypatch):
    """simcord sits out every sleep in real time."""
    monkeypatch.setattr(listener, "REPOST_PATIENCE", 0.2)


@pytest.fixture
async def game(tmp_path):
    """A server that has just invited the bot."""
    async with Game(tmp_path) as game:
        yield game


@pytest.fixture
async def party(game):
    """The same, once ana has made Mara (#1) and bo has made Jun (#2)."""
    await game.ana("/character create name:Mara skills:science 8, engineering 7, athletics 4")
    await game.bo("/character create name:Jun skills:fighting 7, operations 8, science 3")
    return game


@pytest.fixture
async def direct(tmp_path):
    async with Direct(tmp_path) as direct:
        yield direct


@pytest.fixture
async def followed(party):
    """The party, in a channel that is followed (#3) with Message Content on."""
    await party.follow()
    return party
