"""A pack that is loaded into a campaign which has preparation already."""

from bot.rules.tables import charts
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
    monkeypatch.setattr(charts, "MAX_ROWS_IN_ALL", 3)
    await party.gm("/table add name:One rows:a; b")
    assert "3 rows in all" in await party.gm.refused("/table add name:Two rows:c; d")
    pack = upload('[[tables]]\nname = "Two"\nrows = """c\nd"""')
    assert "3 rows in all" in await party.gm.refused("/campaign pack", file=pack)


async def test_an_import_keeps_to_the_limit_on_rows(party, monkeypatch):
    await party.gm("/table add name:One rows:a; b")
    await party.gm("/table add name:Two rows:c; d")
    (file,) = (await (await party.gm("/campaign export")).files()).items()
    monkeypatch.setattr(charts, "MAX_ROWS_IN_ALL", 3)
    assert "3 rows" in await party.other_server("gm").refused("/campaign import", file=file)


async def test_undo_cannot_bring_back_rows_that_others_have_taken_the_room_of(party, monkeypatch):
    monkeypatch.setattr(charts, "MAX_ROWS_IN_ALL", 4)
    await party.gm("/table add name:One rows:a; b; c; d")
    await party.gm("/campaign pack", file=upload('[[tables]]\nname = "One"\nrows = ["a", "b"]'))
    shortened = await party.gm.press("Replace them")
    await party.gm("/table add name:Two rows:e; f")
    assert "4 rows" in await party.gm.refused(f"/undo entry:{shortened.number}")


async def test_a_download_loads_though_a_row_rolls_an_erased_table(party):
    await party.gm("/campaign gm who:@gm")
    await party.gm("/campaign gm who:@ana")
    await party.ana("/table add name:Shelter rows:A cave; A barn")
    await party.gm("/table add name:Road rows:[[1d4]] wolves; Rain, and [[table Shelter]]")
    await party.ana("/forget-me")
    await party.ana.press("Erase it all")
    handed = await party.gm("/campaign pack")
    assert "In Road, a roll of a table that is gone" in handed.private
    (file,) = (await handed.files()).items()
    abroad = party.other_server("gm")
    await abroad("/campaign create name:Elsewhere")
    await abroad("/campaign pack", file=file)
    shown = await abroad("/table show name:Road")
    assert "Rain, and …" in shown
    assert "[[1d4]] wolves" in shown
