"""Imports that are long, endless or cut short."""

import asyncio
import json
from functools import partial
from itertools import chain, count, repeat

import pytest

from bot.common.errors import Refusal
from bot.game.archive import importing, reservations
from bot.game.campaigns import campaigns
from bot.game.characters import creation
from bot.game.core.worker import Worker
from bot.game.features import HOOKS
from db.staging import SLICE_ROWS
from tests.harness import stored
from tests.harness.direct import ANA, GM

START = b'{"documents":{"campaign":[{}]},"journal":['
ENTRY = {"at": 1, "actor": 1, "channel": 0, "kind": "roll", "text": "A needle."}
LONG = 3 * SLICE_ROWS + 1


def entries(numbers):
    for number in numbers:
        yield (b"," if number > 1 else b"") + json.dumps({"number": number, **ENTRY}).encode()


def long_file():
    return chain([START], entries(range(1, LONG + 1)), [b"]}"])


def serving(direct, after_each=None, **where):
    async def serve(use_case, *args):
        result = await direct.serve(direct.caller(GM, **where), use_case, *args)
        if after_each and use_case is reservations.write:
            await after_each()
        return result

    return serve


def endless(start, piece):
    return chain([start], repeat(piece * (2**16 // len(piece))))


@pytest.mark.parametrize(
    ("chunks", "cause"),
    [
        (endless(b'{"documents":{},"journal":[', b"[],"), "“documents.campaign” is missing"),
        (endless(START, b"[],"), "“journal.0” needs the form"),
        (endless(START + b"[", b"[],"), "a record of over 500,000 characters"),
        (endless(START + b'{"text":"', b"a"), "a record of over 500,000 characters"),
        (endless(START + b"[" + b"0," * 30_000 + b"0]", b" "), "over 20,000 values"),
        (endless(START, b"["), "20 levels deep"),
        (endless(START, b"1"), "thousands of digits"),
        (endless(START, b" \n"), "a blank stretch of over"),
        (endless(b"{", b'"format":1,'), "“format” is in that file twice"),
        (endless(b'{"documents":{', b'"note":[],'), "“note” is in that file twice"),
        (endless(b'{"documents":{"purse":[', b"{},"), "“purse/” is there twice"),
        (
            chain([b'{"documents":{"seat":['], (b'{"user":%d},' % n for n in count())),
            "more than 20,000 documents in use",
        ),
    ],
)
async def test_an_endless_file_is_refused_without_being_read_to_its_end(direct, chunks, cause):
    with pytest.raises(Refusal, match=cause):
        await importing.import_file(serving(direct), HOOKS, Worker(), chunks)
    assert stored.everything(direct.file) == ([], [])


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        (b",\n]}", "line 9001 has a comma after the last item"),
        (b" x]}", "line 9001, column 91"),
        (b"\xff]}", "Line 9001 of that file is not UTF-8"),
    ],
)
async def test_a_mistake_far_into_a_file_is_given_its_line(direct, ending, cause):
    with pytest.raises(Refusal, match=cause):
        await direct.import_campaign(GM, b"\n".join([START, *entries(range(1, 9001))]) + ending)


async def test_other_campaigns_are_played_between_the_slices_of_an_import(direct):
    await direct.serve(GM, campaigns.create, "First")
    names, written = (f"Mara {n}" for n in count()), []

    async def play():
        written.append(len(direct.journal(2)))
        assert stored.documents(direct.file, 0)["directory/"]["campaigns"] == [1]
        await direct.play(ANA, creation.create, next(names), "science 1")

    serve = serving(direct, play, channels=(11,))
    report = await importing.import_file(serve, HOOKS, Worker(), long_file())
    assert "1537 journal entries" in report.lines[0].replace(",", "")
    assert written == [0, SLICE_ROWS, 2 * SLICE_ROWS, 3 * SLICE_ROWS, LONG]
    assert stored.documents(direct.file, 0)["directory/"]["campaigns"] == [1, 2]


async def test_an_import_finishes_while_another_servers_is_still_being_read(direct):
    worker = Worker()
    unending = chain([START], entries(count(1)))
    slow = asyncio.create_task(
        importing.import_file(serving(direct, guild=2), HOOKS, worker, unending)
    )
    await importing.import_file(serving(direct), HOOKS, worker, long_file())
    assert len(direct.journal()) == LONG
    assert slow.cancel()
    await asyncio.gather(slow, return_exceptions=True)


async def test_an_import_refused_at_its_last_step_leaves_nothing(direct):
    async def take_the_name():
        if len(direct.journal(1)) == LONG:
            await direct.serve(direct.caller(GM, channels=(11,)), campaigns.create, "Taken")

    with pytest.raises(Refusal, match="already has a campaign called Taken"):
        await importing.import_file(
            serving(direct, take_the_name), HOOKS, Worker(), long_file(), "Taken"
        )
    assert (direct.journal(1), stored.documents(direct.file, 1)) == ([], {})
    assert b"needle" not in stored.raw_bytes(direct.file)


async def test_an_import_cut_short_is_no_campaign_and_is_cleared_away(direct):
    async def stop():
        if direct.journal(1):
            raise asyncio.CancelledError

    start = partial(importing.import_file, hooks=HOOKS, worker=Worker())
    with pytest.raises(asyncio.CancelledError):
        await start(serving(direct, stop), chunks=long_file())
    assert len(direct.journal(1)) == SLICE_ROWS
    assert stored.documents(direct.file, 0)["directory/"]["campaigns"] == []
    direct.now += reservations.LAPSES_AFTER
    await direct.fire_timers()
    assert (direct.journal(1), stored.documents(direct.file, 1)) == ([], {})
    assert stored.rows(direct.file, "SELECT ref FROM documents WHERE due IS NOT NULL") == []
    await start(serving(direct), chunks=long_file())
    assert (len(direct.journal(1)), len(direct.journal(2))) == (0, LONG)
