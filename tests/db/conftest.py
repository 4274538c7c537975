import pytest

from tests.db.writing import started


@pytest.fixture
async def store(tmp_path):
    async with started(tmp_path) as store:
        yield store
