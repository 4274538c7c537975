import random

from PIL import Image

from bot.formats.pictures import shrunk
from bot.game.story import handouts
from bot.game.story.documents import MAX_PICTURE
from tests.harness import stored
from tests.harness.mishaps import closed_channel
from tests.prep.samples import opened, picture


async def shown(seen):
    return opened((await seen.files())["handout.webp"])


async def test_a_picture_is_stored_and_revealed_with_one_press(party):
    added = await party.gm("/note add title:Chart gm_only:true", image=picture())
    assert not added.public
    assert "Chart" not in await party.ana("/note show")
    await party.restart()
    revealed = await party.gm.press("Reveal")
    assert "Note revealed: Chart" in revealed.public
    assert (await shown(revealed)).size == (300, 200)
    assert (await shown(await party.ana("/note show title:Chart"))).size == (300, 200)
    assert "already" in await party.gm.refused(party.gm.press_stale("Reveal"))


async def test_a_handout_for_some_reaches_only_them(party):
    given = await party.gm("/note add title:Letter text:Burn this who:Mara", image=picture())
    assert "A handout for Mara" in given.public
    assert "Letter" not in given.public
    assert not any(m.attachments for m in given.messages if not m.flags.ephemeral)
    assert given.pinged == {"ana"}
    read = await party.ana.press("Read it")
    assert "Burn this" in read.private
    assert "[Share]" not in read
    assert "not yours. Only for Mara" in await party.bo.refused(party.bo.press("Read it"))
    for line in ("/note show", "/log", "/recap", "/log search:this"):
        assert "Burn" not in await party.bo(line)
    for form in ("markdown", "html"):
        files = await (await party.bo(f"/campaign export format:{form}")).files()
        assert files
        assert not any(b"Burn" in content for content in files.values())
    assert "Burn this" in (await party.gm.press("Reveal to everyone")).public
    assert "Burn this" in await party.bo("/note show title:Letter")


async def test_a_hidden_handout_goes_to_its_readers_when_revealed(party):
    assert not (await party.gm("/note add title:Dream text:Ice who:Jun gm_only:true")).public
    assert "Dream" not in await party.bo("/note show")
    revealed = await party.gm.press("Reveal")
    assert (revealed.pinged, "Ice" in revealed.public) == ({"bo"}, False)
    assert "Dream" in await party.bo("/note show")
    assert "Dream" not in await party.ana("/note show")


async def test_the_gms_screen_takes_a_picture(party, tmp_path):
    (path := tmp_path / "map.png").write_bytes(picture()[1])
    await party.gm("/play")
    await party.gm.press("Prep")
    await party.gm.press("More")
    form = await party.gm.press("New handout")
    seen = await party.gm.submit(form, title="Map", image=str(path), who="Mara", gm_only="no")
    assert seen.pinged == {"ana"}
    assert (await shown(await party.ana.press("Read it"))).size == (300, 200)


async def test_a_picture_is_replaced_deleted_and_brought_back(party):
    await party.ana("/note add title:Me", image=picture())
    await party.ana("/note edit title:Me", image=picture((50, 50)))
    await party.ana("/note delete title:Me")
    assert not [ref for ref in stored.documents(party.file) if ref.startswith("picture/")]
    for size in ((50, 50), (300, 200)):
        await party.ana("/undo")
        assert (await shown(await party.bo("/note show title:Me"))).size == size


async def test_what_is_no_picture_or_too_big_is_refused(party, monkeypatch):
    whole = picture(kind="JPEG")[1]
    for content, reason in [
        (b"<svg onload='x'/>", "not a picture"),
        (whole[: len(whole) // 2], "not a picture"),
        (b"x" * (10 * 2**20 + 1), "limit is 10 MB"),
        (picture((5000, 4000))[1], "4096 × 4096"),
    ]:
        assert reason in await party.gm.refused("/note add title:A", image=("a.png", content))
    monkeypatch.setattr(handouts, "MAX_PICTURES", 0)
    assert "pictures" in await party.gm.refused("/note add title:A", image=picture())


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Maker"
    stored_copy = shrunk(picture((6000, 4000), "JPEG", exif=exif)[1], MAX_PICTURE)
    assert opened(stored_copy).size == (1306, 1959)
    assert b"Maker" not in stored_copy


def test_noise_is_made_smaller_until_it_fits(tmp_path):
    noise = Image.frombytes("RGB", (900, 900), random.Random(1).randbytes(900 * 900 * 3))
    noise.save(path := tmp_path / "noise.png")
    assert len(shrunk(path.read_bytes(), MAX_PICTURE)) <= MAX_PICTURE


async def test_a_campaign_export_keeps_pictures_and_forgetting_erases_them(road):
    await road.gm("/note add title:Chart", image=picture())
    (file,) = (await (await road.gm("/campaign export")).files()).items()
    abroad = road.other_server("gm")
    await abroad("/campaign import", file=file)
    assert (await shown(await abroad("/note show title:Chart"))).size == (300, 200)
    assert "5 days, Fodder 4" in await abroad("/travel")
    await road.gm("/forget-me")
    await road.gm.press("Erase it all")
    left = stored.raw_bytes(road.file)
    for trace in (str(road.gm.id), "UklGR", "hush goats", "hush ambush", "Crates and gulls"):
        assert trace.encode() not in left, trace
    assert "reaches Pass" in await road.gm("/travel to:Pass")


async def test_a_note_to_ones_own_character_is_not_announced(party):
    assert not (await party.ana("/note add title:Plan text:Run. who:Mara")).public
    both = await party.ana("/note add title:Pact text:Run. who:Mara, Jun")
    assert "A handout for Jun\n" in both.public


async def test_a_handout_from_the_gms_own_channel_reaches_its_reader(party):
    screen = party.gm.at(closed_channel(party, party.gm))
    seen = await screen("/note add title:Letter text:Meet me. who:Mara")
    assert seen.pinged == {"ana"}
    assert "Meet me." in await party.ana.press("Read it")
    assert "Meet me." not in await party.bo("/note show title:Letter")

    await screen.press("Reveal to everyone", on=seen)
    assert "Meet me." in await party.bo.press("Read it")


async def test_a_handout_that_is_revealed_in_the_open_is_everyones(party):
    await party.gm.at(closed_channel(party, party.gm))("/note add title:Letter text:Hi. who:Mara")
    await party.gm("/note show title:Letter")
    await party.gm.press("Reveal to everyone")
    assert "Hi." in await party.bo("/note show title:Letter")


async def test_widening_a_note_that_has_readers_keeps_it_for_them(party):
    screen = party.gm.at(closed_channel(party, party.gm))
    await screen("/note add title:Letter text:Meet me. gm_only:true")
    shared = await screen("/note edit title:Letter gm_only:false")
    await screen("/note edit title:Letter who:Mara")
    assert "Those whom it is for" in await screen.press("Reveal to everyone", on=shared)
    assert "Meet me." in await party.ana("/note show title:Letter")
    assert "Letter" not in await party.bo("/note show")
