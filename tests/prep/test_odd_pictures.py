"""Pictures that are valid but awkward, and whose they are."""

import io

import pytest
from PIL import Image

from bot.common.errors import Refusal
from bot.formats.pictures import shrunk
from tests.harness import stored
from tests.prep.samples import picture


def saved(kind, size=(40, 40), mode="RGB", **options):
    Image.new(mode, size).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_a_huge_jpeg_is_refused_if_it_must_be_read_whole():
    with pytest.raises(Refusal, match="too large"):
        shrunk(saved("JPEG", (4200, 4200), "L", progressive=True), 300_000)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_damaged_metadata_is_dropped(kind):
    assert b"garbage" not in shrunk(saved(kind, exif=b"Exif\0\0garbage!"), 300_000)


def test_an_animation_is_kept_as_a_still():
    frames = [Image.new("RGB", (40, 40), "red")]
    still = shrunk(saved("WEBP", save_all=True, append_images=frames), 300_000)
    assert not Image.open(io.BytesIO(still)).is_animated


@pytest.mark.parametrize("who", ["gm", "ana"])
async def test_a_picture_goes_with_whoever_added_it_or_wrote_its_note(party, who):
    await party.ana("/note add title:Map text:Rough")
    await party.gm("/note edit title:Map", image=picture())
    assert any(ref.startswith("picture/") for ref in stored.documents(party.file))
    await getattr(party, who)("/forget-me")
    await getattr(party, who).press("Erase it all")
    assert not any(ref.startswith("picture/") for ref in stored.documents(party.file))
    assert ("Rough" in await party.bo("/note show title:Map")) == (who == "gm")


def test_sixteen_bit_grey_keeps_its_shades():
    Image.new("I;16", (40, 40), 0x4000).save(file := io.BytesIO(), "PNG")
    kept = Image.open(io.BytesIO(shrunk(file.getvalue(), 300_000)))
    assert kept.convert("L").getpixel((9, 9)) == pytest.approx(0x40, abs=2)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_long_screenshot_stays_wide_enough_to_read(kind):
    assert Image.open(io.BytesIO(shrunk(saved(kind, (1080, 9000)), 300_000))).width > 500


def test_a_picture_too_long_for_a_webp_is_shortened():
    assert Image.open(io.BytesIO(shrunk(saved("PNG", (2, 90_000)), 300_000))).height <= 16_383
