import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.batch import Batch
from db.copies import verify
from db.journal import Query, Sight
from db.migrate import MIGRATIONS
from db.search import CATCH_UP, GROUP, catch_up
from db.words import search_terms
from tests.db.writing import entry, started
from tests.harness import stored

# Each text, with searches that find it alone.
FOUND = {
    "村の古い井戸に剣を落とした。": ["井戸", "剣", "古い井戸", "剣 井戸", "落とし"],
    "ドラゴンはHP30だ": ["ドラゴン", "ﾄﾞﾗｺﾞﾝ", "hp30", "ＨＰ３０"],
    "ｺﾞﾌﾞﾘﾝが来た": ["ゴブリン"],
    "他把宝藏藏在山洞里": ["山洞", "宝"],
    "เขาหยิบดาบจากบ่อน้ำ": ["ดาบ", "บ่อน้ำ", "ห"],
    "우물에서 칼을 찾았다": ["우물", "칼"],
    "Он поднял копьё и меч": ["копье", "КОПЬЁ"],
    "Søren and Łucja meet Đặng": ["soren", "SØREN", "lucja", "dang"],
    "Die Straße des Ærwin": ["strasse", "STRAẞE", "aerwin"],
    "İstanbul'da KILIÇ": ["istanbul", "kılıç", "kilic"],
    "Ο Οδυσσέας φεύγει": ["ΟΔΥΣΣΕΑΣ", "οδυσσεασ", "φευγει"],
    "أخذ السَّيْفَ وبالدرع": ["سيف", "السيف", "سَيف", "اخذ", "درع", "الدرع", "سیف"],
    "לקח את הַחֶרֶב": ["חרב", "החרב", "חֶרֶב"],
    "राम ने तलवार उठाई": ["राम", "तलवार"],
    "I ❤️rope, Acme™ ٤٢": ["rope", "acme", "42", "rope —"],
}
NEAR = ["天井。戸を開ける", "겨우 물을 마셨다", "रोम में", "トラコン", "ดา บ"]
TEXTS = [*FOUND, *NEAR]


async def numbers(file, words, **conditions):
    found = await file.journal(1).find(Query(limit=99, words=words, **conditions))
    return [each.number for each in found]


async def write(file, entries):
    batch = Batch()
    for each in entries:
        batch.append(1, each, [])
    await file.commit(batch)


@pytest.mark.parametrize("indexed", [False, True])
async def test_a_word_is_found_in_any_script_and_nowhere_else(tmp_path, indexed):
    async with started(tmp_path) as store, store.open(1) as file:
        await write(file, (entry(n, text) for n, text in enumerate(TEXTS, 1)))
        if indexed:
            await file._connection.run(catch_up)
        for number, searches in enumerate(FOUND.values(), 1):
            for words in searches:
                assert await numbers(file, words) == [number], words
        for words in ("\u064e", "。", '"', "戸井"):
            assert await numbers(file, words) == [], words


async def test_secret_words_are_found_only_by_those_who_may_read_them(tmp_path):
    async with started(tmp_path) as store, store.open(1) as file:
        secret = replace(entry(1, "井戸を見る"), secret="井戸に毒がある السم")
        await write(file, [secret])
        for _ in range(2):
            player = Sight([1], user=8, all_secrets=False)
            for words in ("毒", "井戸 毒", "سم"):
                assert await numbers(file, words) == [1]
                assert await numbers(file, words, sight=player) == []
            assert await numbers(file, "井戸", sight=player) == [1]
            await file._connection.run(catch_up)


async def test_a_search_does_no_more_work_in_a_long_journal(tmp_path):
    async def steps(file):
        taken = []
        await file._connection.set_progress_handler(lambda: taken.append(1), 1)
        for words in ("井戸", "剣", "ดาบ", "копье", "سيف"):
            assert len(await numbers(file, words)) == 1
        await file._connection.set_progress_handler(None, 1)
        return len(taken)

    async with started(tmp_path) as store, store.open(1) as file:
        texts = [*FOUND, *["森を歩く เดินป่า иду"] * 100 * GROUP][: 100 * GROUP]
        entries = [entry(n, text) for n, text in enumerate(texts, 1)]
        await write(file, entries[:GROUP])
        short = await steps(file)
        await write(file, entries[GROUP:])
        assert await steps(file) < 3 * short


@given(st.text() | st.text('"*() :^-+ORAND井ดسيفחר\u064e\u200d'), st.booleans())
def test_no_search_is_taken_for_syntax(words, starts):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE VIRTUAL TABLE search USING fts5 (text)")
        terms = search_terms(words, starts)
        assert bool(terms) == bool(words)
        if terms:
            found = connection.execute("SELECT * FROM search(?)", (f"text : ({terms})",))
            assert found.fetchall() == []


@pytest.mark.parametrize("release", ["v1", "v2"])
async def test_entries_of_a_released_file_are_found(game, release):
    shutil.copyfile(
        Path(__file__).parents[1] / "compatibility" / release / "bad-apple.db", game.file
    )
    with closing(sqlite3.connect(game.file)) as old, old:
        for sql, rows in CATCH_UP:
            old.executemany(sql, rows)
        (last,) = old.execute("SELECT max(id) FROM journal WHERE id >> 32 = 1").fetchone()
        rewrite = "UPDATE journal SET text = '古い井戸に копьё', secret = NULL WHERE id = ?"
        old.execute(rewrite, (last,))
        old.execute(
            "INSERT INTO journal (id, at, actor, channel, kind, text, facts)"
            " SELECT id + 1, at, actor, channel, kind, 'Søren أخذ السيف', facts"
            " FROM journal WHERE id = ?",
            (last,),
        )
        old.execute("INSERT INTO tags VALUES ('?', ?)", (last + 1,))
    assert await verify(game.file) == int(release[1])  # as a backup is, before it is restored
    for words, text in {"井戸": "古い", "копье": "копьё", "soren": "Søren", "سيف": "Søren"}.items():
        assert (await game.gm(f"/log search:{words}")).text.count(text) == 1
    assert await verify(game.file) == len(MIGRATIONS)


async def test_the_log_shows_the_part_of_a_long_post_that_was_found(followed):
    await followed.ana.post("森を歩く。" * 100 + "古い井戸があった。" + "森を歩く。" * 100)
    await followed.ana.post("Иду по лесу. " * 50 + "Вижу копьё.")
    assert "古い井戸があった" in await followed.bo("/log search:井戸")
    assert "Вижу копьё" in await followed.bo("/log search:копье")


async def test_the_index_follows_edits_undo_import_and_erasure(followed):
    post = await followed.ana.post("古い井戸を見る。")
    await followed.ana.edit(post, "暗い洞窟を見る。")
    assert "Nothing here" in await followed.bo("/log search:井戸")
    await followed.ana("/item add name:Копьё")
    await followed.ana("/undo")
    assert "undone by" in await followed.bo("/log search:копье")

    (content,) = (await (await followed.gm("/campaign export format:json")).files()).values()
    assert "Mara: 暗い洞窟を見る。" in [each["text"] for each in json.loads(content)["journal"]]
    elsewhere = followed.other_server()
    await elsewhere("/campaign import", file=("game.json", content))
    assert "暗い洞窟" in await elsewhere("/log search:洞窟")

    await followed.ana("/forget-me")
    await followed.ana.press("Erase")
    assert "Nothing here" in await followed.bo("/log search:洞窟")
    assert await verify(followed.file)
    assert not stored.rows(
        followed.file, "SELECT 1 FROM search_data WHERE instr(block, ?)", "窟".encode()
    )
