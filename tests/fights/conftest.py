import pytest

from tests.harness import fights


@pytest.fixture
async def armed(game):
    return await fights.arm(game, "bad-apple")


@pytest.fixture
async def fight(armed):
    armed.card = await armed.gm("/fight start foes:Raider x2 who:Mara, Jun")
    return armed
