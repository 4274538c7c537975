"""Handouts and their pictures in the book."""

import io
import random
import re
from base64 import b64encode
from zipfile import ZipFile

import pytest

from bot.game.core.entry_kinds import EntryKind
from bot.game.story.documents import MAX_PICTURE, MAX_PICTURES, Note, Picture
from cogs.archive import file_transfer
from tests.harness.books import (
    Page,
    book,
    both_readings,
    epub_files,
    exported,
    in_order,
    page_in,
    write_entry,
    write_post,
)
from tests.harness.mishaps import closed_channel
from tests.prep.samples import opened, picture


async def test_a_handout_stands_once_where_it_was_revealed(party):
    gm, ana = party.gm, party.ana
    backstage = gm.at(closed_channel(party, gm, name="hush"))
    await backstage("/note add gm_only:true text:Old ink", title='"><b>', image=picture())
    await ana("/note add title:Shopping text:Eggs")
    await write_post(ana, "Before")
    await backstage.press("Reveal")
    await backstage.press("Reveal to everyone")
    await write_post(ana, "After")
    for text in await both_readings(ana):
        assert in_order(text, "Before", "Old ink", "After", "Notes", "Eggs")
        assert (text.count("Old ink"), re.search("hush|Elsewhere", text)) == (1, None)
    page = await book(ana)
    page.assert_inert()
    assert ("alt", '"><b>') in page.attributes
    assert "img-src data:;" in page.html
    assert [opened(each).size for each in page.pictures] == [(300, 200)]
    await gm("/note edit new_title:Chart", title='"><b>')
    assert in_order((await book(ana)).story, "Before", "Chart", "After")


@pytest.mark.parametrize(
    "line",
    [
        "/note edit title:Chart gm_only:true",
        "/note edit title:Chart who:Mara",
        "/note delete title:Chart",
        "/undo",
        "/forget-me",
    ],
)
async def test_a_handout_that_was_taken_back_is_not_there(party, line):
    await party.gm("/note add title:Chart text:Old ink gm_only:true", image=picture())
    await party.gm.press("Reveal")
    assert (await book(party.bo)).pictures
    await party.gm(line)
    if line == "/forget-me":
        await party.gm.press("Erase it all")
    assert not (await book(party.ana)).pictures
    for text in await both_readings(party.bo):
        assert not re.search("Chart|Old ink", text)


async def test_a_handout_for_one_is_in_their_own_story_and_the_gms(party):
    await party.gm("/note add title:Letter text:Burn this who:Mara", image=picture())
    await write_post(party.bo, "After")
    assert in_order((await exported(party.ana, "markdown")).decode(), "Burn this", "After")
    page = await book(party.gm, "secrets:true")
    assert in_order(page.story, "Burn this", "After")
    assert len(page.pictures) == 1


async def test_a_new_note_does_not_take_the_place_of_a_deleted_one(party):
    await party.gm("/note add title:Chart text:Old ink gm_only:true")
    await party.gm.press("Reveal")
    await party.gm("/note delete title:Chart")
    await write_post(party.bo, "After")
    await party.ana("/note add title:Chart text:New ink")
    assert in_order((await book(party.ana)).story, "After", "Notes", "New ink")


async def test_a_chapter_has_its_own_handouts_only(party):
    await party.gm("/note add title:Early", image=picture((10, 10)))
    await party.gm("/chapter start title:The Coil")
    await party.gm("/note add title:Timely", image=picture((20, 20)))
    ended = (await party.gm("/chapter end")).number
    page = await page_in(await party.bo.use_control(f"book:1:{ended}"))
    assert [opened(each).size for each in page.pictures] == [(20, 20)]
    assert "Early" not in page.text


def pictures_in_epub(content):
    files = epub_files(content)
    pages = "".join(text for name, text in files.items() if name.endswith(".xhtml"))
    shown = re.findall('<img src="(.*?)"', pages)
    assert shown == re.findall('href="([^"]*)" media-type="image/webp"', files["book/package.opf"])
    with ZipFile(io.BytesIO(content)) as archive:
        return [archive.read(f"book/{name}") for name in shown]


@pytest.mark.parametrize("form", ["html", "epub"])
async def test_the_most_pictures_of_the_largest_size_come_in_volumes(party, monkeypatch, form):
    monkeypatch.setattr(file_transfer, "_LARGEST_UPLOAD", limit := 10 * 2**20)
    pictures = [random.Random(n).randbytes(MAX_PICTURE) for n in range(MAX_PICTURES)]
    for number, content in enumerate(pictures, start=100):
        fields = {"title": f"Plate {number}", "text": "", "gm_only": False, "channel": 0}
        note = Note(id=number, author=party.gm.id, has_picture=True, **fields)
        stored = Picture(note=number, author=party.gm.id, base64=b64encode(content).decode())
        await write_entry(party.gm, EntryKind.NOTE, f"Note: {note.title}.", note, stored)
    volumes = (await (await party.ana(f"/campaign export format:{form}")).files()).values()
    read = pictures_in_epub if form == "epub" else lambda html: Page(html.decode()).pictures
    assert max(map(len, volumes)) < limit
    assert [each for volume in volumes for each in read(volume)] == pictures
