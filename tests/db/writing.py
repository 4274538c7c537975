"""The smallest writes and reads that exercise a store."""

from contextlib import asynccontextmanager

from db.batch import Batch, Stored
from db.journal import Entry
from db.store import Store


@asynccontextmanager
async def started(folder, **options):
    store = Store(folder, **options)
    await store.start()
    try:
        yield store
    finally:
        await store.close()


def entry(number, text="", **others):
    return Entry(number, 0, 1, 1, "note", text, None, None, {}, None, **others)


async def put(store, guild, body, due=None):
    async with store.open(guild) as file:
        await store.commit(guild, file, Batch({(1, "note/1"): Stored(body, due=due)}))


async def get(store, guild):
    async with store.open(guild) as file:
        return (await file.contents(1)).documents.get("note/1")


async def add_one(store, guild):
    """Read, add and write, with a journal entry in the same transaction."""
    async with store.open(guild) as file:
        contents = await file.contents(1)
        total = int(contents.documents.get("note/1", 0)) + 1
        batch = Batch({(1, "note/1"): Stored(str(total))})
        batch.append(1, entry(contents.last_number + 1, f"now {total}"), ["count"])
        await store.commit(guild, file, batch)
    return total


def scribble_on(path):
    """Ruin every page but the first, so that the file still opens."""
    whole = path.read_bytes()
    path.write_bytes(whole[:4096] + b"\xff" * (len(whole) - 4096))
