"""The starter's prices reward good trading."""

from tests.prep.voyage import in_time_out_of


async def test_sensible_trading_usually_pays_for_the_repair_in_time(tmp_path):
    assert await in_time_out_of(16, tmp_path, sells_all_at_once=False) >= 12


async def test_selling_everything_at_the_first_port_usually_does_not(tmp_path):
    assert await in_time_out_of(16, tmp_path, sells_all_at_once=True) <= 4
