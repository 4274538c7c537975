"""The posts and rolls of a stretch that mattered most to a reader, and what it changed for them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import zip_longest

from bot.common.scripts import SYLLABLES, UNSPACED_LETTERS
from bot.game.core import roster
from bot.game.core.documents.campaign import Bookkeeping
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Facts, about_tag
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.table import Table
from bot.game.journal import history
from bot.game.journal.brackets import words_and_dice
from bot.game.journal.history import Reading
from bot.game.posts.words import words_of
from db.journal import LAST_NUMBER, Entry, Holding, Query

MAX_READ = 2000  # the latest entries, among which posts, rolls and changes are looked for
BY_GM = Holding("facts", ['"by_gm":true'])
_STRIKING = Holding("facts", ['"striking":true'])
_OF_EACH_WEIGHT = 6
_ROLLS = (EntryKind.CHECK, EntryKind.ROLL, EntryKind.COMBAT)
_PROSE = (*POSTS, EntryKind.PROMPT)
_EVENTS = (EntryKind.STORY, EntryKind.NOTE, EntryKind.TRAVEL, EntryKind.CLOCK)
_NEWS = (*_PROSE, *_ROLLS, *_EVENTS)


class Weight(IntEnum):
    """Why an entry is news, from the least pressing to the most."""

    OTHER = 1
    ROLL_THAT_MATTERED = 2
    GM = 3
    NAMES_ME = 4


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
    is_clipped: bool  # there is more news than this


def all_but(*kinds: str) -> list[str]:
    return [kind for kind in EntryKind if kind not in kinds]


def own_characters(table: Table) -> list[Character]:
    return [] if table.for_everyone else [c for c in roster.party(table) if roster.owns(table, c)]


def _name_forms(table: Table) -> set[str]:
    own = own_characters(table)
    others = {word for c in roster.known(table) if c not in own for word in c.name.split()}
    parts = {w for c in own for w in c.name.split() if len(w) > 3 and w[0].isupper()} - others
    # One word may be an everyday one, as in Will or Old Iron Tom, so it needs its capital.
    parts |= {form for c in own for form in (c.name, c.name.title(), c.name.upper())}
    return parts | {c.name.lower() for c in own if " " in c.name}


def my_names(table: Table) -> re.Pattern[str] | None:
    """Finds the reader's mention, or a character of theirs by whole name or by a part of it."""
    if table.for_everyone:
        return None
    whole = (f"(?i:{re.escape(c.name)})" for c in own_characters(table) if " " in c.name)
    names = [*whole, *map(re.escape, sorted(_name_forms(table)))]
    letter = rf"[^\W_{SYLLABLES}{UNSPACED_LETTERS}]"  # one that would make it part of a longer word
    words = rf"|(?<!{letter})(?:{'|'.join(names)})(?!{letter})" if names else ""
    return re.compile(rf"<@!?{table.caller.user}>{words}")


def is_past(entry: Entry) -> bool:
    return bool(entry.facts.get("posted", {}).get("past"))


def is_news(table: Table, entry: Entry) -> bool:
    facts = entry.facts
    if entry.kind not in _NEWS or (entry.actor == table.caller.user and not table.for_everyone):
        return False
    if entry.kind == EntryKind.PROMPT:
        return "posted" in facts
    if entry.kind == EntryKind.POST:  # one that is only a roll or a direction is told by that
        return bool(words_and_dice(entry) or not facts.get("posted", {}).get("rolls"))
    return entry.kind != EntryKind.STORY or bool(facts.get("heading") or facts.get("by_gm"))


def news_query(table: Table, limit: int) -> Query:
    """For entries that may be news to this reader."""
    return Query(
        limit=limit,
        among=MAX_READ,
        except_kinds=all_but(*_NEWS),
        except_actor=None if table.for_everyone else table.caller.user,
        standing=True,
        sight=table.reader.sight,
    )


async def gather(table: Table, after: int, latest: int, before: int = LAST_NUMBER) -> Recap:
    """So many of the latest entries and, from before those, the few that weigh most."""
    query = replace(news_query(table, latest), after=after, before=before)
    by_time = not after and table.one(Bookkeeping).has_past_posts
    entries = await table.journal.find(
        replace(query, by_time=True, among=None) if by_time else query
    )
    is_full = len(entries) == latest
    for search in _searches(table, replace(query, by_time=by_time)) if is_full else ():
        entries += await table.journal.find(search)
    fresh = {e.number: e for e in entries if is_news(table, e) and not (after and is_past(e))}
    names, own = my_names(table), {character.id for character in own_characters(table)}
    readings = history.read(table, _as_told(list(fresh.values()), by_time))
    news = [News(reading, _weigh(table, reading, names, own)) for reading in readings]
    return Recap(await table.journal.get(after), news, is_full or is_long(table, after))


def is_long(table: Table, after: int) -> bool:
    return table.next_number - 1 - after > MAX_READ


def _searches(table: Table, query: Query) -> list[Query]:
    """The database picks out what may weigh, so that the rest is never read."""
    prose = replace(query, limit=_OF_EACH_WEIGHT, except_kinds=all_but(*_PROSE))
    rolls = replace(prose, except_kinds=all_but(*_ROLLS))
    # By the index of kinds, where `among` alone would go back through as many checks.
    recent = max(query.after, table.next_number - 1 - MAX_READ)
    checks = replace(rolls, kind=EntryKind.CHECK, after=recent)
    searches = [replace(prose, holding=BY_GM), replace(checks, holding=_STRIKING)]
    searches += [replace(rolls, tag=about_tag(each.id)) for each in own_characters(table)]
    if not table.for_everyone:
        names = Holding("text", [f"{table.caller.user}>", *sorted(_name_forms(table))])
        # Twice as many, since a name may turn out to be only a part of a word.
        searches.append(replace(prose, holding=names, limit=2 * _OF_EACH_WEIGHT))
    return searches


def _as_told(entries: list[Entry], by_time: bool) -> list[Entry]:
    """Oldest first. A post's rolls are made before it is kept, but are told after it."""
    posts = {roll: e for e in entries for roll in e.facts.get("posted", {}).get("rolls", ())}

    def place(entry: Entry) -> tuple[int, int, bool, int]:
        post = posts.get(entry.number, entry)
        return post.at if by_time else 0, post.number, post is not entry, entry.number

    return sorted(entries, key=place)


async def changes(table: Table, after: int) -> list[Change]:
    """From every entry, readable or not: these are sums of what the reader's own sheet shows."""
    found = {c.id: Change(c, Counter(), Counter()) for c in own_characters(table) if after}
    of_theirs = Holding("facts", [f'"{character}":{{' for character in found])
    query = Query(limit=MAX_READ, among=MAX_READ, after=after, standing=True, holding=of_theirs)
    for entry in await table.journal.find(query) if found else ():
        for character, change in found.items():
            totals = {"figures": change.figures, "ledger": change.figures, "items": change.items}
            for fact, total in totals.items():
                for name, by in entry.facts.get(fact, {}).get(str(character), {}).items():
                    total[name] += by
    return list(found.values())


def _weigh(table: Table, reading: Reading, names: re.Pattern[str] | None, own: set[int]) -> Weight:
    entry, facts = reading.entry, Facts.of(reading.entry)
    if entry.kind in _ROLLS:
        # Picking out a secret roll would hint at its result.
        is_open = not facts.spoiler and (not facts.veiled or table.reader.privy_to(entry))
        mattered = is_open and (facts.striking or not own.isdisjoint(facts.about))
        return Weight.ROLL_THAT_MATTERED if mattered else Weight.OTHER
    if entry.kind in _EVENTS:
        return Weight.OTHER
    if names and names.search(words_of(entry) or reading.text.partition(": ")[2]):
        return Weight.NAMES_ME
    by_gm = facts.posted.by_gm if facts.posted else facts.by_gm
    return Weight.GM if by_gm else Weight.OTHER


def highlights(found: Recap, room: int) -> list[News]:
    """As many as there is room for, oldest first."""
    news = found.news
    newest_first = range(len(news) - 1, -1, -1)
    by_weight = {w: [at for at in newest_first if news[at].weight is w] for w in Weight}
    shares = zip_longest(*(by_weight[weight][:share] for weight, share in _SHARES.items()))
    wanted = [at for turn in shares for at in turn if at is not None]
    wanted += [at for weight in reversed(Weight) for at in by_weight[weight]]
    return [news[at] for at in sorted(list(dict.fromkeys(wanted))[:room])]
