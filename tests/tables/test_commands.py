from tests.harness import stored

ROAD = "1-3 Dust; 4-5 [[1d4+1]] pilgrims; 6 **A bridge** for @everyone ||hid||"


async def test_a_table_is_the_gms_until_it_is_shared(party):
    added = await party.gm("/table add name:Road", rows=ROAD)
    assert "3 rows, on 1d6" in added.private
    assert not added.public
    assert "Road" not in await party.ana("/table show")
    assert "Road" not in await party.ana("/log")
    assert await party.ana.suggestions("/table roll name:") == []
    assert "Did you mean" not in await party.ana.refused("/table roll name:Roads")
    assert "no table called" in await party.ana.refused("/table show name:Road")
    await party.gm.press("Open it")
    assert "A table for everyone: Road" in (await party.gm.press("Let players use it")).public
    party.dice.load(4, 3)
    assert "4 pilgrims" in (await party.ana("/table roll name:ro")).public
    assert "a roll of the dice" in await party.ana.refused("/undo")
    for line in ("/table delete name:Road", "/table add name:Mine rows:a; b"):
        assert "Only a GM" in await party.ana.refused(line)


async def test_a_row_stays_text(party):
    await party.gm("/table add name:Road", rows=ROAD)
    party.dice.load(6)
    seen = await party.gm("/table roll name:Road secret:false")
    assert "A bridge for" in seen.markdown
    assert r"\|\|hid\|\|" in seen.markdown
    assert not seen.pinged


async def test_a_secret_roll_can_be_revealed(party):
    await party.gm("/table add name:Road", rows=ROAD)
    party.dice.load(1)
    seen = await party.gm("/table roll name:Road secret:true")
    assert "Dust" in seen.private
    assert "Dust" not in seen.public
    assert "Road" not in seen.public
    assert "is secret" in await party.ana.refused(party.ana.press("View"))
    assert "Road: Dust" in (await party.gm.press("Reveal")).public


async def test_a_table_that_is_not_shared_rolls_in_secret_unless_told_otherwise(party):
    gm = party.gm
    await gm("/table add name:Road rows:Dust; Dusk")
    typed = await gm("/table roll name:Road")
    assert "Dus" in (await gm.press("Reveal")).public
    await gm("/table show name:Road")
    for seen in (typed, await gm.press("Roll")):
        assert "Dus" in seen.private
    assert "Dus" not in seen.public
    assert "Dus" in (await gm.press("Roll in public")).public
    assert "Dus" in (await gm("/table roll name:Road secret:false")).public


async def test_the_lists_menu_rolls_a_hidden_table_in_secret(party):
    await party.gm("/table add name:Road rows:Dust; Dusk")
    await party.gm("/table show")
    seen = await party.gm.press("Road")
    assert "Dus" in seen.private
    assert "Dus" not in seen.public


async def test_a_table_rolls_inside_a_post_and_inside_another(followed):
    gm = followed.gm
    await gm("/table add name:Beast rows:wolf; bear")
    await gm("/table add name:Road shared:true", rows="a [[table beast]]; rain")
    followed.dice.load(1, 2, 2, 1)
    assert "a bear" in (await followed.ana.post("I look. [[table Road]]")).public
    assert "[Road: rain]" in (await followed.ana("/say text:So, [[table Road]]")).public
    assert "wolf" in (await gm.post("A [[table Beast]] howls.")).public
    assert "Not rolled" in await followed.ana.post("[[table Beast]]")
    assert "Beast" not in await gm.post("[[table Beats]]")
    assert "rolled by Road" in await gm.refused("/table delete name:Beast")


async def test_a_table_comes_by_form_or_by_file(party, tmp_path):
    form = await party.gm("/table add name:Pasted")
    assert "2 rows, on 1d4" in await party.gm.submit(form, text="1-3\tDust\n4\tRain")
    csv = b"\xef\xbb\xbfEvents;\r\nd4;Result\r\n1-3;Dust\r\n4;Rain\r\n"
    assert "“Events”" in await party.gm("/table add name:Saved", file=("events.csv", csv))
    (tmp_path / "t.md").write_text("1-3 Dust\n4 Rain")
    await party.gm.submit(await party.gm("/table add name:Sent"), file=str(tmp_path / "t.md"))
    documents = stored.documents(party.file)
    charts = [documents[f"table/{key}"]["chart"] for key in ("pasted", "saved", "sent")]
    assert charts[0] == charts[1] == charts[2]


async def test_a_table_is_edited_deleted_and_brought_back(party):
    await party.gm("/table add name:Road rows:Dust; Rain")
    assert "already a table" in await party.gm.refused("/table add name:ROAD rows:a; b")
    await party.gm("/table show name:Road")
    form = await party.gm.press("Edit")
    assert form.form == {"text": "1d2\n1: Dust\n2: Rain"}
    assert "2 Snow" in await party.gm.submit(form, text="1d2\n1: Dust\n2: Snow")
    await party.gm("/table delete name:Road")
    assert "None yet" in await party.gm("/table show")
    await party.gm("/undo")
    assert "Snow" in await party.gm("/table show name:Road")


async def test_a_bad_table_changes_nothing_and_its_text_comes_back(party):
    gm = party.gm
    assert "Every row" in await gm.refused("/table add name:Loop", rows="[[table loop]]")
    assert "no such table" in await gm.refused("/table add name:A", rows="x; [[table B]]")
    assert "limit is 4 MB" in await gm.refused(
        "/table add name:A", file=("a.txt", b"a\n" * 2**21 + b"a")
    )
    assert "not UTF-8" in await gm.refused("/table add name:A", file=("a.xlsx", b"PK\xff\x00"))
    form = await gm("/table add name:Gap")
    refusal = await gm.refused(gm.submit(form, text="1 Dust\n3 Rain"))
    assert "no row has 2" in refusal
    assert "3 Rain" in refusal
