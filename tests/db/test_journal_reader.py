"""The reader's short cuts give what reading every entry would."""

import random
from itertools import product

from db import journal_reader
from db.batch import Batch
from db.journal import LAST_NUMBER, Entry, Query

KINDS = ("post",) * 6 + ("check", "note", "undo")


async def written(store, entries, tags_of=lambda entry: ()):
    batch = Batch()
    for campaign, entry in product((1, 2), entries):
        batch.append(campaign, entry, tags_of(entry))
    async with store.open(1) as file:
        await store.commit(1, file, batch)
        return file.journal(1)


async def test_going_round_the_posts_finds_what_going_through_them_would(store, monkeypatch):
    monkeypatch.setattr(journal_reader, "_NEAREST", 4)
    chance = random.Random(1)
    entries = [
        Entry(n, 0, chance.randint(1, 3), 1, chance.choice(KINDS), "x", None, None, {}, None)
        for n in range(1, 121)
    ]
    journal = await written(store, entries, lambda entry: [f"third {entry.number % 3}"])
    for _ in range(400):
        query = Query(
            limit=chance.choice((1, 3, 50)),
            after=chance.choice((0, chance.randrange(120))),
            before=chance.choice((LAST_NUMBER, chance.randrange(1, 122))),
            tag=chance.choice((None, "third 0")),
            actor=chance.choice((None, 2)),
            oldest_first=chance.random() < 0.5,
            **chance.choice(({"kind": "check"}, {"except_kinds": ["post", "undo"]})),
        )
        wanted = [
            entry
            for entry in entries
            if query.after < entry.number < query.before
            and not (query.tag and entry.number % 3)
            and query.actor in (None, entry.actor)
            and query.kind in (None, entry.kind)
            and entry.kind not in query.except_kinds
        ]
        assert await journal.find(query) == query.first_of(wanted), query


async def test_long_changes_read_the_same_in_pieces(store):
    changes = {f"note/{n}": [[["text"], 'é"\\ ' * 9000], [[]], [["n"], 2**60]] for n in range(4)}
    entry = Entry(1, 0, 1, 1, "note", "x", None, None, {}, changes | {"clock/a": []})
    assert await (await written(store, [entry])).get(1) == entry
