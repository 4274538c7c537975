"""How a campaign that has no premise began, to stand in for one."""

from dataclasses import replace

from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.campaign import Bookkeeping
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.table import Table
from bot.game.journal.milestones import note_written_by
from bot.game.journal.recap import BY_GM, MAX_READ
from bot.game.posts.prompts import QUESTION
from bot.game.posts.words import words_of
from db.journal import Entry, Query

_FIRST_NOTES, _FIRST_POSTS = 10, 100
_FIRST_OF_THE_GM = 3  # since one may be unreadable, or a bare prompt


def _earliest(table: Table, limit: int) -> Query:
    return Query(limit=limit, oldest_first=True, standing=True, sight=table.reader.sight)


async def starter(table: Table) -> Entry | None:
    """The entry that read out a starter adventure's mission."""
    notes = await table.journal.find(replace(_earliest(table, _FIRST_NOTES), kind=EntryKind.NOTE))
    return next(filter(_lays_out_a_starter, notes), None)


def _lays_out_a_starter(entry: Entry) -> bool:
    """No other entry of a note is of no channel or, but for a scene's, about anyone."""
    wrote_a_note = entry.changes is None or bool(note_written_by(entry))
    is_a_pack = entry.channel == EVERYWHERE or (
        "about" in entry.facts and "scene" not in entry.facts
    )
    return bool(entry.text) and wrote_a_note and is_a_pack


async def first_narration(table: Table) -> Entry | None:
    by_time = table.one(Bookkeeping).has_past_posts
    query = replace(
        _earliest(table, _FIRST_OF_THE_GM),
        holding=BY_GM,
        by_time=by_time,
        among=MAX_READ if by_time else _FIRST_POSTS,
    )
    found = [
        entry
        for kind in (*POSTS, EntryKind.PROMPT)
        for entry in await table.journal.find(replace(query, kind=kind))
        if words_of(entry) not in ("", QUESTION)
    ]
    return next(iter(query.first_of(found)), None)
