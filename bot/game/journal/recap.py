"""Catching a reader up: which stretch they missed, what in it mattered, and what it changed."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import zip_longest

from bot.common.durations import HOUR
from bot.game.core import roster
from bot.game.core.documents.campaign import Bookkeeping, Member
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.table import Table
from bot.game.journal import history
from bot.game.journal.documents import Bookmark
from bot.game.journal.history import Reading
from bot.game.posts.words import words_of
from db.journal import LAST_NUMBER, Entry, Query

MAX_READ = 2000  # entries, newest first
_ONE_VISIT = 6 * HOUR
_OWN_ACTS_READ = 200
# What a returning or a new player does before they catch up.
_CHORES = (EntryKind.ORDERS, EntryKind.MACRO, EntryKind.STORY, EntryKind.CHARACTER)
_ROLLS = (EntryKind.CHECK, EntryKind.ROLL, EntryKind.COMBAT)
_EVENTS = (EntryKind.STORY, EntryKind.NOTE, EntryKind.TRAVEL, EntryKind.CLOCK)
_NEWS = (*POSTS, *_ROLLS, EntryKind.PROMPT, *_EVENTS)
_NOT_NEWS = tuple(kind for kind in EntryKind if kind not in _NEWS)


class Weight(IntEnum):
    """Why an entry is news, from the least pressing to the most."""

    OTHER = 1
    MILESTONE = 2
    ROLL_THAT_MATTERED = 3
    GM = 4
    NAMES_ME = 5


# So that no one kind crowds out the others. Room that is left over is filled by weight.
_SHARES = {Weight.NAMES_ME: 2, Weight.GM: 3, Weight.ROLL_THAT_MATTERED: 2}


@dataclass(frozen=True)
class News:
    reading: Reading
    weight: Weight


@dataclass(frozen=True)
class Change:
    character: Character
    figures: dict[str, int]
    items: dict[str, int]


@dataclass(frozen=True)
class Recap:
    since: Entry | None  # None is the story so far
    news: list[News]  # oldest first
    changes: list[Change]
    is_clipped: bool  # the stretch is longer than what was read of it


def own_characters(table: Table) -> list[Character]:
    return [] if table.for_everyone else [c for c in roster.party(table) if roster.owns(table, c)]


def my_names(table: Table) -> re.Pattern[str] | None:
    """Finds the reader's mention, or a character of theirs by whole name or by a part of it."""
    if table.for_everyone:
        return None
    own = own_characters(table)
    others = {word for c in roster.known(table) if c not in own for word in c.name.split()}
    parts = {w for c in own for w in c.name.split() if len(w) > 3 and w[0].isupper()} - others
    # One word may be an everyday one, as in Will or Old Iron Tom, so it needs its capital.
    parts |= {form for c in own for form in (c.name, c.name.title(), c.name.upper())}
    whole = (f"(?i:{re.escape(c.name)})" for c in own if " " in c.name)
    names = [*whole, *map(re.escape, sorted(parts))]
    words = rf"|(?<![^\W_])(?:{'|'.join(names)})(?![^\W_])" if names else ""
    return re.compile(rf"<@!?{table.caller.user}>{words}")


async def start(table: Table) -> int:
    """The entry after which the caller's recap begins, or 0 for the story so far."""
    newest = await _news_before(table, LAST_NUMBER)
    if newest is None:
        return 0
    bookmark = table.find(Bookmark, table.caller.user)
    if bookmark and bookmark.read_to < newest.number:
        return bookmark.read_to
    acts = await _own_acts(table, newest.number)
    # What they did just now, such as answering a ping, does not mean that they have caught up.
    if earlier := [act for act in acts if act.at <= table.now - _ONE_VISIT]:
        return earlier[0].number
    first = await table.journal.first(Query(limit=1, actor=table.caller.user, oldest_first=True))
    is_newcomer = first is None or await _has_prose_before(table, first.number)
    if first is None or is_newcomer:
        return 0
    if first.at > table.now - _ONE_VISIT:
        return acts[0].number if acts else 0
    # They joined some time ago, and have done nothing since until now.
    own = await table.journal.find(Query(limit=_OWN_ACTS_READ, actor=table.caller.user))
    before = (each for each in own if each.at <= table.now - _ONE_VISIT and not _is_past(each))
    return next(before, first).number if acts else 0


async def start_before(table: Table, after: int) -> int:
    """Where the stretch before this one begins."""
    newest = await _news_before(table, after + 1)
    acts = await _own_acts(table, newest.number) if newest else []
    return acts[0].number if acts else 0


async def _news_before(table: Table, before: int) -> Entry | None:
    """The latest news that somebody else made."""
    query = Query(limit=MAX_READ, before=before, except_kinds=_NOT_NEWS, sight=table.reader.sight)
    async for entry in history.newest_first(table, replace(query, standing=True)):
        if _is_news(table, entry) and not _is_past(entry):
            return entry
    return None


async def _own_acts(table: Table, before: int) -> list[Entry]:
    query = Query(
        limit=_OWN_ACTS_READ, before=before, actor=table.caller.user, except_kinds=_CHORES
    )
    return [entry for entry in await table.journal.find(query) if not _is_past(entry)]


async def _has_prose_before(table: Table, number: int) -> bool:
    others = [kind for kind in EntryKind if kind not in POSTS]
    query = Query(limit=1, before=number, except_kinds=others, sight=table.reader.sight)
    return await table.journal.first(query) is not None


def _is_past(entry: Entry) -> bool:
    return bool(entry.facts.get("posted", {}).get("past"))


def _is_news(table: Table, entry: Entry) -> bool:
    facts = entry.facts
    if entry.kind not in _NEWS or (entry.actor == table.caller.user and not table.for_everyone):
        return False
    if entry.kind == EntryKind.PROMPT:
        return "posted" in facts
    if entry.kind == EntryKind.POST:  # one that is only a roll is told by that roll
        return bool(words_of(entry) or not facts.get("posted", {}).get("rolls"))
    return entry.kind != EntryKind.STORY or bool(facts.get("heading") or facts.get("by_gm"))


async def gather(table: Table, after: int) -> Recap:
    by_time = not after and table.one(Bookkeeping).has_past_posts
    query = Query(limit=MAX_READ, after=after, standing=True, by_time=by_time)
    changes = {c.id: Change(c, Counter(), Counter()) for c in own_characters(table) if after}
    names, own = my_names(table), {character.id for character in own_characters(table)}
    news, read = list[News](), 0
    async for entry in history.newest_first(table, query):
        read += 1
        _add_changes(changes, entry)
        if _is_news(table, entry) and not (after and _is_past(entry)):
            for reading in history.read(table, [entry]):
                # A post's rolls are made before it is kept, but are told after it.
                place = -1 if news and entry.number in _rolls_of(news[-1]) else len(news)
                news.insert(place, News(reading, _weigh(table, reading, names, own)))
    since = await table.journal.get(after)
    return Recap(since, news[::-1], list(changes.values()), read == MAX_READ)


def _rolls_of(news: News) -> list[int]:
    return list(news.reading.entry.facts.get("posted", {}).get("rolls", ()))


def _add_changes(changes: dict[int, Change], entry: Entry) -> None:
    """From every entry, read or not: these are sums of what the reader's own sheet shows."""
    for character, change in changes.items():
        totals = {"figures": change.figures, "ledger": change.figures, "items": change.items}
        for fact, total in totals.items():
            for name, by in entry.facts.get(fact, {}).get(str(character), {}).items():
                total[name] += by


def _weigh(table: Table, reading: Reading, names: re.Pattern[str] | None, own: set[int]) -> Weight:
    entry, facts = reading.entry, Facts.of(reading.entry)
    if entry.kind in _ROLLS:
        # Picking out a secret roll would hint at its result.
        is_open = not facts.spoiler and (not facts.veiled or table.reader.privy_to(entry))
        mattered = is_open and (facts.striking or not own.isdisjoint(facts.about))
        return Weight.ROLL_THAT_MATTERED if mattered else Weight.OTHER
    if entry.kind in (EntryKind.STORY, EntryKind.NOTE):
        return Weight.MILESTONE if facts.heading or facts.scene else Weight.OTHER
    if names and names.search(words_of(entry) or reading.text.partition(": ")[2]):
        return Weight.NAMES_ME
    by_gm = facts.posted.by_gm if facts.posted else facts.by_gm
    return Weight.GM if by_gm else Weight.OTHER


def highlights(found: Recap, room: int) -> list[News]:
    """As many as there is room for, oldest first. The story so far also has how it began."""
    news = found.news
    newest_first = range(len(news) - 1, -1, -1)
    by_weight = {w: [at for at in newest_first if news[at].weight is w] for w in Weight}
    shares = zip_longest(*(by_weight[weight][:share] for weight, share in _SHARES.items()))
    wanted = [at for turn in shares for at in turn if at is not None]
    if found.since is None and not found.is_clipped:
        wanted = [*by_weight[Weight.GM][-1:], *by_weight[Weight.MILESTONE][:1], *wanted]
    wanted += [at for weight in reversed(Weight) for at in by_weight[weight]]
    return [news[at] for at in sorted(list(dict.fromkeys(wanted))[:room])]


async def note_read(table: Table, read_to: int) -> None:
    """Only for those whom the game knows already, so that an onlooker leaves no trace."""
    user = table.caller.user
    bookmark = table.find(Bookmark, user)
    takes_part = table.find(Member, user) or own_characters(table)
    if takes_part and read_to > (bookmark.read_to if bookmark else 0):
        table.save_without_undo(Bookmark(user=user, read_to=read_to))
