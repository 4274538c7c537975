"""A pack that is loaded into a campaign which has preparation already."""

from bot.rules.prep import tables
from tests.prep.samples import upload

FUEL = """
start = "Quay"
[[places]]
name = "Quay"
market = { Fuel = { buy = 1, clock = "Fuel" } }
"""


async def test_a_handout_keeps_its_readers_when_the_download_is_loaded_again(party):
    await party.gm("/note add title:Letter text:Burn this who:Mara")
    (content,) = (await (await party.gm("/campaign pack")).files()).values()
    assert "has it all" in await party.gm.refused("/campaign pack", file=("p.toml", content))
    await party.gm("/campaign pack", file=("p.toml", content.replace(b"Burn", b"Keep")))
    await party.gm.press("Replace them")
    assert "Keep this" in await party.ana("/note show title:Letter")
    assert "Keep this" not in await party.bo("/note show title:Letter")


async def test_a_clock_cannot_shrink_below_what_a_route_spends(party):
    clock = '[[clocks]]\nname = "Fuel"\nsize = {}\n'
    road = '[[places]]\nname = "A"\n[[places]]\nname = "B"\n[[routes]]\nfrom = "A"\nto = "B"\n'
    await party.gm(
        "/campaign pack", file=upload(clock.format(5) + road + "days = 1\nspends = { Fuel = 2 }")
    )
    assert "spends 2 of it" in await party.gm.refused(
        "/campaign pack", file=upload(clock.format(1))
    )


async def test_undo_cannot_take_a_clock_from_under_a_packs_market(party):
    clock = await party.gm("/clock add name:Fuel size:5")
    await party.gm("/campaign pack", file=upload(FUEL))
    assert "cannot be undone alone" in await party.gm.refused(f"/undo entry:{clock.number}")


async def test_buying_too_much_of_a_hidden_clock_tells_nothing(party):
    await party.gm("/clock add name:Fuel size:8 filled:6 gm_only:True")
    await party.gm("/campaign pack", file=upload(FUEL))
    assert "Fuel" in (await party.ana("/market buy item:Fuel quantity:3 character:Mara")).public
    assert "8/8" in await party.gm("/clock list")


async def test_all_tables_together_have_a_limit(party, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS_IN_ALL", 3)
    await party.gm("/table add name:One rows:a; b")
    assert "3 rows in all" in await party.gm.refused("/table add name:Two rows:c; d")
    pack = upload('[[tables]]\nname = "Two"\nrows = """c\nd"""')
    assert "3 rows in all" in await party.gm.refused("/campaign pack", file=pack)
