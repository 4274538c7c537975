import base64
import hashlib
import io
import re
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

import pytest
from markdown_it import MarkdownIt

from bot.common.durations import DAY
from bot.game.core.entry_kinds import EntryKind
from bot.rules.registry import RULESETS
from cogs.archive import file_transfer
from tests.harness.books import (
    Page,
    book,
    both_readings,
    epub_files,
    exported,
    in_order,
    page_in,
    write_post,
)
from tests.harness.scenes import CREATE

EVIL = "<script>x</script><img src=x onerror=x>"


async def test_the_book_and_the_chronicle_tell_the_story_without_its_bookkeeping(party):
    gm, ana = party.gm, party.ana
    await ana("/character edit backstory:Thrown out of the Institute")
    await gm("/session start title:Lift-off")
    await gm("/chapter start title:The Coil")
    await gm("/scene text:A dark hold")
    await write_post(gm, "Something hums")
    await write_post(gm, "What do you do?", kind=EntryKind.PROMPT)
    await ana("/item add name:Rope")
    await gm("/request science diff:20")
    await ana.press("4")
    await write_post(ana, "I listen")
    await gm("/chapter end")
    await write_post(ana, "We rest")
    await write_post(ana, "Long ago", ago=90 * DAY, past=True)
    for text in await both_readings(ana):
        assert in_order(
            text,
            *("Thrown out", "Long ago", "The Coil", "Lift-off", "A dark hold", "Something hums"),
            *(
                "What do you do?",
                "effort 4",
                "I listen",
                "ends in success",
                "Afterwards",
                "We rest",
            ),
        )
        assert "Prologue" in text
        assert not re.search("Rope|Narrator|request|to roll|Joins|skill point", text)
    assert in_order((await exported(ana, "csv")).decode(), "Long ago", "Joins the story", "Rope")


async def test_a_roll_is_noted_once_beside_the_post_that_made_it(party):
    ana = party.ana
    early = (await ana("/check science effort:1")).number
    await write_post(party.bo, "Jun waits")
    words = "I try [[check science effort:1]] twice [[check athletics effort:2]]"
    await write_post(ana, words, rolls=(early, early + 4))
    await write_post(party.bo, "Jun yawns")
    await ana("/check athletics effort:2")
    await ana("/say text:Again [[check engineering effort:3]] and [[1d4]]")
    for text in await both_readings(ana):
        assert in_order(text, "Jun waits", "twice", "effort 1", "effort 2", "Jun yawns", "Again")
        assert [text.partition("The dice")[0].count(f"effort {n}") for n in (1, 2, 3)] == [1, 1, 1]
        assert "[" not in text
    marks = re.findall('"mark">(.*?)<', (await book(ana)).html)
    assert marks == ["Science", "Athletics", "Engineering", "1d4"]


async def test_ordinary_posts_are_told_as_they_now_read(followed):
    ana, gm = followed.ana, followed.gm
    await gm.post("Something **hums**")
    await gm("/prompt text:What do you do?")
    first = await ana.post("I lisen [[check science effort:2]]")
    await followed.bo.delete(await followed.bo.post("Regretted [[1d4]]"))
    await ana.edit(first, "I listen [[check science effort:2]]")
    await gm("/say text:Mind the gap voice:Porter")
    for text in await both_readings(ana):
        told = ("hums", "What do you do?", "I listen", "effort 2", "1d4", "Porter", "Mind the gap")
        assert in_order(text, *told)
        assert not re.search(r"lisen|Regretted|Narrator|\[", text)


async def test_a_say_of_format_1_keeps_its_speaker_and_its_roll(game):
    file = Path(__file__).parents[1] / "compatibility" / "v1" / "bricks.campaign.json"
    await game.gm("/campaign import", file=(file.name, file.read_bytes()))
    told = "Victim\nWho goes there? 2d6\n\n2d6 (3, 5) + 1 = 9."
    assert told in (await book(game.gm)).story


async def test_a_post_with_no_words_leaves_only_its_rolls(party):
    for effort, posted in enumerate(({}, {"removed": True}), start=1):
        roll = (await party.ana(f"/check science effort:{effort}")).number
        await write_post(party.ana, "", rolls=(roll,), **posted)
    await write_post(party.bo, "Forget this")
    await party.bo("/say text:And this")
    await party.bo("/forget-me")
    await party.bo.press("Erase it all")
    for text in await both_readings(party.ana):
        assert in_order(text, "effort 1", "effort 2")
        assert not re.search("posted|this|Erased", text)


async def test_parallel_threads_are_kept_together_and_a_dice_channel_is_not_one(party):
    ana, bo, gm = party.ana, party.bo, party.gm
    hold, galley = await party.thread("The hold"), await party.thread("The galley")
    dice = party.guild.create_text_channel("dice")
    await write_post(gm, "They part")
    for turn in (1, 2):
        await write_post(ana.at(hold), f"Crate {turn}")
        await write_post(bo.at(galley), f"Spoon {turn}")
        await ana.at(dice)(f"/check science effort:{turn}")
        await party.pass_time(60)
    await write_post(gm, "They meet")
    for text in await both_readings(ana):
        assert in_order(
            text,
            *("They part", "The hold", "Crate 1", "effort 1", "Crate 2", "effort 2", "Meanwhile"),
            *("The galley", "Spoon 1", "Spoon 2", "They meet"),
        )


async def test_no_users_text_becomes_markup(game):
    gm, ana, name = game.gm, game.player("<b onclick=x>"), "<i onclick=x>"
    link = "[x](javascript:x) ![x](https://a.bc/x.png) `a\n\n<hr>`"
    await gm("/campaign create", name=f"</title>{name}")
    await ana("/character create skills:science 8", name=name)
    await ana("/character edit", backstory=EVIL + link, portrait="https://a.bc/face.png")
    await gm("/chapter start", title=EVIL)
    await gm("/session start", title=EVIL)
    await gm("/scene", text=EVIL + link)
    await gm("/note add", title=EVIL, text=EVIL + link)
    game.dice.load(6, 6)
    await ana("/check science diff:20", reason=EVIL + link)
    await gm("/award skill:science xp:1 kind:study who:party")
    await write_post(
        ana.at(await game.thread(EVIL)), f"{EVIL}{link}\x00\x1b\uffff", speaker="\x01<"
    )
    page = await book(ana)
    page.assert_inert()
    assert page.story.count(EVIL) == 10
    assert "face.png" not in page.html
    for name, text in epub_files(await exported(ana, "epub")).items():
        assert not re.search('<script|<img|<[bi] onclick|<hr|"javascript', text), name
    chronicle = Page(MarkdownIt().render((await exported(ana, "markdown")).decode()))
    assert chronicle.tags.isdisjoint({"script", "img", "i", "b"})
    assert {value for _, value in chronicle.attributes} == {"https://a.bc/x.png"}


async def test_the_policy_allows_the_books_own_style_and_nothing_else(party):
    page = await book(party.ana)
    (style,) = re.findall("<style>(.*)</style>", page.html, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    assert f"default-src 'none'; style-src 'sha256-{digest}';" in page.html
    assert not re.search(r"url\(|@import", style)


async def test_the_epub_lists_each_of_its_files(party):
    await party.gm("/chapter start title:The Coil")
    await write_post(party.ana, "I listen")
    content = await exported(party.ana, "epub")
    first, files = ZipFile(io.BytesIO(content)).infolist()[0], epub_files(content)
    assert (first.filename, first.compress_type) == ("mimetype", ZIP_STORED)
    listed = {f"book/{name}" for name in re.findall('href="(.*?)"', files["book/package.opf"])}
    assert listed == files.keys() - {"mimetype", "META-INF/container.xml", "book/package.opf"}
    links = re.findall('href="(.*?)#(.*?)"', files["book/contents.xhtml"])
    assert [f'id="{anchor}"' in files[f"book/{name}"] for name, anchor in links] == [True] * 3


@pytest.mark.parametrize("form", ["html", "epub"])
async def test_a_book_past_the_upload_limit_comes_in_whole_volumes(party, monkeypatch, form):
    monkeypatch.setattr(file_transfer, "_LARGEST_UPLOAD", limit := 56_000)
    await party.gm("/chapter start title:The Coil")
    for number in range(50):
        noise = " ".join(hashlib.sha256(b"%d %d" % (number, n)).hexdigest() for n in range(40))
        await write_post(party.ana, f"post{number}x {noise}")
    seen = await party.ana(f"/campaign export format:{form}")
    files, told = await seen.files(), []
    assert list(files) == [f"our-campaign-volume-{n + 1}.{form}" for n in range(len(files))]
    assert f"in {len(files)} volumes" in seen
    for number, content in enumerate(files.values(), start=1):
        text = content.decode() if form == "html" else "".join(epub_files(content).values())
        assert len(content) <= limit - 16 * 1024
        assert in_order(text, f"Volume {number}", "Contents")
        assert "The Coil" in text
        assert ("Continued in volume" in text) == (number < len(files))
        assert text.count("<div") == text.count("</div>")
        told += re.findall(r"post(\d+)x", text)
    assert told == [str(number) for number in range(50)]


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_every_game_ends_with_its_growth_and_its_luck(game, ruleset):
    gm, ana = game.gm, game.ana
    await gm(f"/campaign create name:Ours ruleset:{ruleset}")
    await ana(CREATE[ruleset].format("Mara"))
    await game.bo(CREATE[ruleset].format("Idle"))
    assert "How they grew" not in (await book(ana)).text
    await gm("/session start")
    line, best, worst, measure = {
        "bad-apple": ("/check science effort:1 diff:20", (6, 6), (1, 1), "Skill points earned: 1"),
        "adventurer": ("/task science", (6, 6), (1, 1), "Skill points earned: 1"),
        "bricks": ("/minifig work task:Dig", (6,), (1,), "Rolls made: 2"),
    }[ruleset]
    for faces in (worst, best):
        game.dice.load(*faces)
        await ana(line)
    await gm("/session end")
    page = await book(ana)
    assert page.html.count("<figure>") == 1
    assert f'aria-label="{measure} by' in page.html
    ending = page.story.partition("The luckiest rolls")[2]
    assert in_order(ending, f"({', '.join(map(str, best))})", "The worst rolls", "(1")


async def test_growth_counts_what_was_earned_and_marks_what_it_bought(party):
    await party.gm("/award who:Mara skill:science xp:5 kind:study")
    mistake = await party.gm("/award who:Mara skill:science xp:4 kind:study")
    await party.gm(f"/undo entry:{mistake.number}")
    await party.ana("/advance science")
    page = await book(party.ana)
    assert 'aria-label="XP earned: 5 by' in page.html
    assert page.html.count('class="advance"') == 1
    assert "Science 8 → 9" in page.text


async def test_a_chapters_button_gives_any_player_that_chapter_alone(party):
    gm, ana = party.gm, party.ana
    await write_post(ana, "Before")
    await gm("/chapter start title:The Coil")
    await write_post(ana, "During")
    ended = (await gm("/chapter end")).number
    await gm("/chapter start title:Landfall")
    await write_post(ana, "Later on")
    seen = await party.bo.use_control(f"book:1:{ended}")
    assert (list(await seen.files()), seen.public) == (["our-campaign-chapter-1.html"], "")
    text = (await page_in(seen)).text
    assert in_order(text, "Chapter 1: The Coil", "During", "ends in success")
    assert not re.search("Before|Later on|Landfall|Jun", text)
    (epub,) = (await (await party.bo.press("Book (EPUB)")).files()).values()
    pages = "".join(epub_files(epub).values())
    assert ("During" in pages, "Later on" in pages) == (True, False)
    for wrong in (ended - 1, ended + 1, 999):
        assert "undone" in await party.bo.refused(party.bo.use_control(f"book:1:{wrong}"))


async def test_the_card_offers_the_other_formats(party):
    await party.ana("/campaign export")
    for label, suffix in (("Book (web", "html"), ("Book (EPUB", "epub"), ("CSV", "csv")):
        seen = await party.ana.press(label)
        assert list(await seen.files()) == [f"our-campaign.{suffix}"]
        assert not re.search("JSON|secrets", seen.text)


async def test_a_requests_reason_is_told_and_a_withheld_roll_is_not(party):
    await party.gm("/request science diff:20 reason:The floor gives way")
    await party.ana.press("4")
    await party.gm("/check science character:Jun secret:True")
    for text in await both_readings(party.ana):
        assert in_order(text, "The floor gives way", "effort 4")
    assert "secret" not in (await book(party.ana)).story.lower()


async def test_luck_leaves_out_good_dice_that_failed_and_a_bare_roll(party):
    for line in ("/check science diff:40", "/roll dice:2d6"):
        party.dice.load(6, 6)
        await party.ana(line)
    assert "The luckiest rolls" not in (await book(party.ana)).text


@pytest.mark.parametrize("message_content", [False, True])
async def test_the_card_says_when_the_bot_cannot_read_posts(party, message_content):
    await party.follow(message_content=message_content)
    seen = await party.ana("/campaign export format:html")
    assert ("Add to story" in seen) is not message_content
