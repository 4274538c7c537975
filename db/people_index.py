"""Whom a guild's documents name as having a part in its games, for the agenda's index of people."""

import json

from db.batch import Batch
from db.guild_file import GuildFile

# By the start of a document's ref, the field that holds one person's id or several.
_FIELDS = {"member/": "user", "character/": "owner", "campaign/": "gm_users"}
_PREFIXES = tuple(_FIELDS)


def _ids(value: int | list[int] | None) -> set[int]:
    return set(value) if isinstance(value, list) else {value} if value else set()


def _named_in(ref: str, body: str | None) -> set[int]:
    return _ids(json.loads(body or "{}").get(_FIELDS[ref[: ref.index("/") + 1]]))


async def everyone_in(file: GuildFile) -> set[int]:
    values = [value for each in _FIELDS.items() for value in await file.field_under(*each)]
    return {user for value in values for user in _ids(value)}


def comings_and_goings(file: GuildFile, batch: Batch) -> tuple[set[int], set[int]]:
    """Whom the batch's documents begin to name, and cease to. It reads nothing from the disk."""
    coming, going = set[int](), set[int]()
    for (campaign, ref), stored in batch.documents.items():
        if ref.startswith(_PREFIXES):
            before = _named_in(ref, file.cached(campaign, ref))
            after = _named_in(ref, stored.body if stored else None)
            coming |= after - before
            going |= before - after
    return coming, going
