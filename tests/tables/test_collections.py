"""Adding many tables from one file."""

from tests.harness import stored
from tests.tables import samples

FEN = ("fen.md", samples.NOTE.encode())
TIDES = ("tides.json", samples.oracles().encode())


def names(game):
    return sorted(d["name"] for ref, d in stored.documents(game.file).items() if "table/" in ref)


async def test_it_shows_what_it_found_and_adds_it_as_one_entry(party):
    found = await party.gm("/table add", file=FEN)
    assert "3 tables in The Fen" in found.private
    assert "Ruins: There is a gap" in found
    assert not names(party)
    await party.restart()
    assert not (await party.gm.press("Add all 3")).public
    assert names(party) == ["Birds", "Fish", "Weather"]
    assert "A. Reed · CC BY 4.0" in await party.gm("/table show name:Fish")
    assert "Fish" not in await party.ana("/log")
    await party.gm("/undo")
    assert not names(party)


async def test_the_gm_chooses_and_what_those_roll_comes_along(party):
    await party.gm("/table add shared:True", file=TIDES)
    added = await party.gm.submit(await party.gm.press("Choose"), some0="Land: Peril")
    assert "Brought along, since others roll them: Deed" in added
    assert names(party) == ["Deed", "Land: Peril"]
    party.dice.load(1, 100)
    assert "Break Hill" in (await party.ana("/table roll name:Land")).public


async def test_a_name_in_use_is_kept_or_replaced_and_links_follow(party):
    await party.gm("/table add name:Deed rows:Sing; Dance")
    assert "use already: Deed" in await party.gm("/table add", file=TIDES)
    await party.gm.press("Add all 3")
    assert "[[table Deed (Tides)]] Hill" in await party.gm("/table show name:Land: Peril")
    assert "Sing" in await party.gm("/table show name:Deed")
    await party.gm("/table add", file=TIDES)
    assert "all of those tables already" in await party.gm.refused(party.gm.press("Add all 3"))
    await party.gm("/table add", file=TIDES)
    await party.gm.press("Add, and replace mine")
    assert "Mend" in await party.gm("/table show name:Deed")
    assert len(names(party)) == 4


async def test_only_a_gm_answers_and_cancelling_adds_nothing(party):
    assert "Only a GM" in await party.ana.refused("/table add", file=FEN)
    await party.gm("/table add", file=FEN)
    await party.gm.press("Cancel")
    assert not names(party)
    assert not any(ref.startswith("offeredtables") for ref in stored.documents(party.file))


async def test_hundreds_are_chosen_by_group_and_listed_by_parts(party):
    await party.gm("/table add", file=("many.md", samples.many(130).encode()))
    await party.gm.submit(await party.gm.press("Choose"), some0="Part 0, Part 2, Part 6, Part 1")
    assert len(names(party)) == 70
    await party.gm("/table show")
    assert "List 026" in await party.gm.press("List 025 to List 049")
    assert "List 129" in await party.gm("/table roll name:129 li")
    assert await party.gm.suggestions("/table roll name:129 li") == ["List 129 (GM only)"]


async def test_credit_and_signed_rows_go_through_a_pack_and_an_export(party):
    await party.gm("/table add", file=TIDES)
    await party.gm.press("Add all 3")
    await party.gm("/table add name:Sea", rows="4dF; -4 to 0: A \\*low\\* tide; 1-4: High")
    before = {ref: d for ref, d in stored.documents(party.file).items() if "table/" in ref}
    (pack,) = (await (await party.gm("/campaign pack")).files()).items()
    (export,) = (await (await party.gm("/campaign export format:json")).files()).items()
    await party.gm("/undo")
    await party.gm("/undo")
    await party.gm("/campaign pack", file=pack)
    assert before.items() <= stored.documents(party.file).items()
    await party.gm("/campaign import", file=export)
    assert "B. Moss" in await party.gm("/table show name:Land: Peril")


async def test_a_roll_takes_a_modifier_and_several_draws_in_a_command_and_in_a_post(followed):
    await followed.gm("/table add name:Mood shared:True", rows="2d6; 2-7 Cold; 8-12 Warm; 13+ Fond")
    followed.dice.load(6, 5, 1, 1, 1, 2, 6, 6, 3, 3)
    assert "2d6 (6, 5) + 2 = 13" in await followed.ana("/table roll name:Mood modifier:2")
    assert "• Cold\n• Warm" in await followed.ana("/table roll name:mo times:2 different:True")
    assert "Warm" in await followed.ana.post("I smile. [[table Mood +2]]")
    assert "only 2 different" in await followed.ana.post("[[table Mood x3 different]]")
