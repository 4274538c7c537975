"""Free rolls that read a sheet or a macro."""

from tests.archive.test_exports import export
from tests.harness.tables import adventurers


async def test_a_roll_adds_stats_and_specialities(game):
    await adventurers(game)
    skills = "Streetwise-3, Social Sciences-3, Pilot (Small Craft)-2"
    await game.cy("/character create", name="Kit", skills=skills, stats="9C7775")
    for name, shown in {
        "Str": "Str 1",
        "Soc": "Soc −1",
        "dexterity": "Dexterity 2",
        "Pilot (Small Craft)": "Pilot (Small Craft) 2",
        "Pilot (Spacecraft)": "Pilot (Spacecraft) 0",
    }.items():
        assert f"+ {shown} =" in (await game.cy("/roll", dice=f"2d6+{name}")).public


async def test_an_npcs_numbers_stay_out_of_a_roll_in_a_post(game):
    await adventurers(game)
    await game.gm("/character create name:Hob skills:Pilot (Small Craft)-2 stats:C77777 npc:True")
    for dice in ("2d6+Str", "2d6+Pilot (Spacecraft)", "(Str+1)d6"):
        assert "no skill called" in await game.gm.refused(
            "/say", text=f"[[{dice}]]", character="Hob"
        )


async def test_a_post_obeys_instructions(party):
    party.dice.load(3, 4, 1)
    assert "3d6kh2 (3, 4; dropped 1) + 1 = 8" in await party.ana("/say text:Up! [[2d6+1 boon]]")


async def test_a_macro_takes_an_instruction(party):
    await party.ana("/macro save name:long shot dice:2d6+1")
    for typed in ("long shot boon", "long shot (boon)", "long shot with a boon vs 8"):
        assert "3d6kh2" in (await party.ana("/roll", dice=typed)).public
    await party.ana.refused("/roll", dice="long shot (drop 5)")


async def test_a_stored_macro_that_is_now_refused_is_still_kept(party):
    await party.ana("/macro save name:old dice:2d6+1234")
    name, content = await export(party.gm, "json")
    assert b"2d6+1234" in content
    ana = party.other_server("ana")
    await ana("/campaign import", file=(name, content.replace(b"2d6+1234", b"2d6k1!")))
    assert "2d6k1!" in await ana("/macro list")
    assert await ana.suggestions("/macro delete name:") == ["old (2d6k1!)"]
    assert "2d6!kh1" in await ana.refused("/roll old")
    await ana("/macro delete name:old")
    assert "None yet" in await ana("/macro list")
