"""Where the stretch that a reader missed begins."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bot.common.durations import DAY, HOUR
from bot.game.core.documents.campaign import Member
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.table import Table
from bot.game.journal import history
from bot.game.journal.documents import Bookmark
from bot.game.journal.recap import MAX_READ, is_news, is_past, news_query, own_characters
from db.journal import LAST_NUMBER, Entry, Query

_ONE_VISIT = 6 * HOUR
_ABSENCE = 7 * DAY
_LOOKS_IN = 2  # visits since an absence, after which a player is taken to have caught up
_OWN_ACTS_READ = 200
_A_FEW = 8
# What a returning or a new player does before they catch up.
_CHORES = (EntryKind.ORDERS, EntryKind.MACRO, EntryKind.STORY, EntryKind.CHARACTER, EntryKind.SEAT)
_STORY = (*POSTS, EntryKind.TRAVEL, EntryKind.FIGHT)


class _Visit(NamedTuple):
    began: int
    last: Entry


async def start(table: Table) -> int:
    """The entry after which the caller's recap begins, or 0 for the story so far."""
    newest = await _news_before(table, LAST_NUMBER)
    if newest is None:
        return 0
    bookmark, visits = table.find(Bookmark, table.caller.user), await _visits(table, newest.number)
    if not bookmark or bookmark.read_to >= newest.number:
        return await _left_off(table, visits, newest.number)
    # A player who has played on since their last recap is not told all of that again.
    played_to = await _left_off(table, visits, newest.number) if visits else 0
    return max(bookmark.read_to, played_to)


async def _left_off(table: Table, visits: list[_Visit], newest: int) -> int:
    for back, away in pairwise(visits):
        if _is_just_back(table, back.began, away.last.at):
            return away.last.number
    if len(visits) > _LOOKS_IN:
        return visits[0].last.number
    first = await table.journal.first(Query(limit=1, actor=table.caller.user, oldest_first=True))
    if first is None:
        return 0
    if visits:
        is_new = table.now - first.at < _ABSENCE and await _has_story_before(table, first.number)
        return 0 if is_new else visits[0].last.number
    act = await _own_act(table, newest)
    if act is None or await _has_story_before(table, first.number):
        return 0
    if first.at > table.now - _ONE_VISIT:
        return act.number
    # They joined some time ago, and have done nothing since until now.
    own = await table.journal.find(Query(limit=_OWN_ACTS_READ, actor=table.caller.user))
    before = (each for each in own if each.at <= table.now - _ONE_VISIT and not is_past(each))
    return next(before, first).number


def _is_just_back(table: Table, came_back: int, left: int) -> bool:
    """Looking in once or twice, to vote or to say hello, does not make up for a long absence."""
    return came_back - left >= max(_ABSENCE, 2 * (table.now - came_back))


async def _visits(table: Table, before: int) -> list[_Visit]:
    """The caller's latest few, newest first. Of the oldest, only the end is sure."""
    visits: list[_Visit] = []
    async for act in history.newest_first(table, _own_acts(table, before), _A_FEW):
        # What they did just now, such as answering a ping, does not mean that they have caught up.
        if is_past(act) or act.at > table.now - _ONE_VISIT:
            continue
        if visits and visits[-1].last.at - act.at < _ONE_VISIT:
            visits[-1] = visits[-1]._replace(began=act.at)
            continue
        visits.append(_Visit(act.at, act))
        if len(visits) > _LOOKS_IN:
            break
    return visits


async def start_before(table: Table, after: int) -> int:
    """Where the stretch before this one begins."""
    newest = await _news_before(table, after + 1)
    act = await _own_act(table, newest.number) if newest else None
    return act.number if act else 0


async def _news_before(table: Table, before: int) -> Entry | None:
    """The latest news that somebody else made."""
    query = replace(news_query(table, MAX_READ), before=before)
    async for entry in history.newest_first(table, query, _A_FEW):
        if is_news(table, entry) and not is_past(entry):
            return entry
    return None


def _own_acts(table: Table, before: int) -> Query:
    return Query(limit=_OWN_ACTS_READ, before=before, actor=table.caller.user, except_kinds=_CHORES)


async def _own_act(table: Table, before: int) -> Entry | None:
    async for act in history.newest_first(table, _own_acts(table, before), _A_FEW):
        if not is_past(act):
            return act
    return None


async def _has_story_before(table: Table, number: int) -> bool:
    query = Query(limit=1, before=number, sight=table.reader.sight)
    for kind in _STORY:
        if await table.journal.first(replace(query, kind=kind)):
            return True
    return False


async def note_read(table: Table, read_to: int) -> None:
    """Only for those whom the game knows already, so that an onlooker leaves no trace."""
    user = table.caller.user
    bookmark = table.find(Bookmark, user)
    takes_part = table.find(Member, user) or own_characters(table)
    if takes_part and read_to > (bookmark.read_to if bookmark else 0):
        table.save_without_undo(Bookmark(user=user, read_to=read_to))
