"""The starter's prices: a crew that trades well usually wins, and one that does not, does not."""

import pytest

from tests.harness.direct import Direct
from tests.prep.voyage import Voyage

SEEDS = range(16)


@pytest.mark.parametrize(("sells_all_at_once", "least", "most"), [(False, 12, 16), (True, 0, 4)])
async def test_how_often_the_refit_gets_home_in_time(tmp_path, sells_all_at_once, least, most):
    in_time = 0
    for seed in SEEDS:
        async with Direct(tmp_path / str(seed)) as direct:
            in_time += await Voyage(direct, seed, sells_all_at_once).is_in_time()
    assert least <= in_time <= most
