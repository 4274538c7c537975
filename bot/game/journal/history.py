"""Reading the journal: the log, a recap, XP history and luck."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, replace

from bot.common.errors import Refusal, Remedy
from bot.common.text import quoted
from bot.game.core import roster
from bot.game.core.caller import Access
from bot.game.core.documents.campaign import Bookkeeping, ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Facts, about_tag, ledger_tag
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.links import post_of
from bot.game.core.table import Table
from db.journal import LAST_NUMBER, Entry, Query

PAGE = 8
MAX_SEARCH = 50
MAX_RECAP = 120
LEDGER_STRETCH = 50
MAX_LUCK = 500
_AT_A_TIME = 250  # entries of a long read, between which other servers get their turn
KINDS = tuple(kind.value for kind in EntryKind)


@dataclass(frozen=True)
class Reading:
    entry: Entry
    text: str
    post: str | None  # guild/channel/message
    actor: str = ""  # the display name of whoever made the entry


@dataclass(frozen=True, kw_only=True)
class Filter:
    character: str = ""
    kind: str = ""
    search: str = ""


@dataclass(frozen=True)
class LogPage:
    readings: list[Reading]
    character: Character | None
    older: int | None  # the `before` of the page below this one
    newer: int | None  # the `before` of the page above this one


def read(table: Table, entries: list[Entry]) -> list[Reading]:
    return [
        Reading(entry, text, post_of(table, entry), table.name_of(entry.actor))
        for entry in entries
        if (text := table.reader.reading(entry))
    ]


async def numbered(table: Table, numbers: Iterable[int]) -> AsyncIterator[Entry]:
    """These entries, oldest first. Those that lie close together are read together."""
    left = sorted(numbers)
    while left:
        end = bisect_left(left, left[0] + _AT_A_TIME)
        query = Query(limit=_AT_A_TIME, after=left[0] - 1, before=left[end - 1] + 1)
        wanted, left = set(left[:end]), left[end:]
        for entry in reversed(await table.journal.find(query)):
            if entry.number in wanted:
                yield entry


def hidden_channels(table: Table) -> list[int]:
    """Those that this GM would read, or might, if the bot could tell who may view them."""
    if not table.is_gm:
        return []
    unread = (
        place for place in table.all(ChannelInfo) if place.channel not in table.reader.channels
    )
    return sorted({p.parent for p in unread if table.caller.access(p.parent) is Access.HIDDEN})


async def newest_first(
    table: Table, query: Query, at_first: int = _AT_A_TIME
) -> AsyncIterator[Entry]:
    """A caller that expects to stop early reads only a few `at_first`."""
    left, before, size = query.limit, query.before, at_first
    while left > 0:
        page = await table.journal.find(replace(query, limit=min(left, size), before=before))
        for entry in page:
            yield entry
        if len(page) < size:
            return
        left, before, size = left - len(page), page[-1].number, min(size * 4, _AT_A_TIME)


async def handle_of(table: Table, query: str) -> str:
    character = roster.named(table, query, retired=True)
    if character not in roster.known(table):
        raise Refusal(
            f"There is no character called {quoted(query)}. /party lists them.", Remedy.PARTY
        )
    return character.handle


async def log(table: Table, wanted: Filter, before: int = LAST_NUMBER) -> LogPage:
    if len(wanted.search) > MAX_SEARCH:
        raise Refusal(f"A search can be {MAX_SEARCH} characters long.")
    character = roster.named(table, wanted.character, retired=True) if wanted.character else None
    has_posts = wanted.kind == EntryKind.POST or bool(wanted.search and not wanted.kind)
    query = Query(
        limit=PAGE + 1,
        tag=about_tag(character.id) if character else None,
        kind=wanted.kind or None,
        except_kinds=() if wanted.kind or wanted.search else [EntryKind.POST],
        by_time=has_posts and table.one(Bookkeeping).has_past_posts,
        words=wanted.search,
        sight=table.reader.sight,
    )
    entries = await _with_own_checks(table, replace(query, before=before))
    # The starts of words are searched only if the whole words are on no page at all.
    found = entries or (before != LAST_NUMBER and await _with_own_checks(table, query))
    if wanted.search and not found:
        query = replace(query, word_starts=True)
        entries = await _with_own_checks(table, replace(query, before=before))
    older = entries[PAGE - 1].number if len(entries) > PAGE else None
    entries = entries[:PAGE]
    if character and character.npc:
        # Which NPC made a secret roll is secret too.
        entries = [e for e in entries if table.reader.privy_to(e) or not Facts.of(e).veiled]
    newer = None
    if before != LAST_NUMBER:
        # The page above ends with the entry `before`, so it has room for one fewer than this.
        above = await _with_own_checks(table, replace(query, after=before, oldest_first=True))
        newer = above[PAGE - 1].number if len(above) >= PAGE else LAST_NUMBER
    entries = [await _with_its_card(table, entry) for entry in entries]
    return LogPage(read(table, entries), character, older, newer)


async def _with_its_card(table: Table, entry: Entry) -> Entry:
    """So that one which another entry's card shows has a link too."""
    opening = await table.opening(entry.number) if "brief" in entry.facts else None
    return replace(entry, message=entry.message or opening.message) if opening else entry


async def _with_own_checks(table: Table, query: Query) -> list[Entry]:
    """What a query finds, and the reader's own checks in channels that are closed to them."""
    reader, entries = table.reader, await table.journal.find(query)
    closed = {place.channel for place in table.all(ChannelInfo)} - reader.channels
    if closed and reader.user and query.kind in (None, EntryKind.CHECK):
        sight = replace(reader.sight, channels=closed)
        own = replace(query, kind=EntryKind.CHECK, actor=reader.user, sight=sight)
        entries += await table.journal.find(own)
    return query.first_of(entries)


async def recap(table: Table, after: int) -> tuple[list[Reading], bool]:
    """What came after an entry, oldest first, and whether even older news was left out."""
    has_past = table.one(Bookkeeping).has_past_posts
    query = Query(limit=MAX_RECAP + 1, after=after, sight=table.reader.sight, by_time=has_past)
    entries = await table.journal.find(query)
    return read(table, entries[:MAX_RECAP][::-1]), len(entries) > MAX_RECAP


@dataclass(frozen=True)
class Ledger:
    character: Character
    moves: list[tuple[Reading, dict[str, int]]]  # newest first
    unseen: dict[str, int]  # on the earliest stretch: the net of all that this reader is not shown
    earlier: int | None  # the `before` of the stretch before this one


async def ledger(table: Table, query: str | None, before: int = LAST_NUMBER) -> Ledger:
    character = roster.readable(table, query)
    tag, sight = ledger_tag(character.id), table.reader.sight
    # New rules move whole piles of XP, with any that this reader does not know of.
    is_veiled = character.sheet.ledger() != table.character(character.id).sheet.ledger()
    left_out = [EntryKind.CAMPAIGN] if is_veiled else []
    paid = Query(limit=LAST_NUMBER, tag=tag, standing=True, sight=sight, except_kinds=left_out)
    entries = await table.journal.find(replace(paid, limit=LEDGER_STRETCH + 1, before=before))
    readings = read(table, entries[:LEDGER_STRETCH])
    moves = [(each, Facts.of(each.entry).ledger[character.id]) for each in readings]
    if len(entries) > LEDGER_STRETCH:
        return Ledger(character, moves, {}, entries[-2].number)
    unseen = Counter(character.sheet.ledger())
    for _, move in moves:
        unseen.subtract(move)
    if before != LAST_NUMBER:  # the later stretches have been shown too
        async for entry in newest_first(table, replace(paid, after=before - 1)):
            if table.reader.reading(entry):
                unseen.subtract(Facts.of(entry).ledger[character.id])
    return Ledger(character, moves, {name: net for name, net in unseen.items() if net}, None)


async def luck(table: Table) -> dict[int | None, Counter[int]]:
    """How often each player has rolled each total of 2d6. NPCs' rolls are under None."""
    totals: dict[int | None, Counter[int]] = defaultdict(Counter)
    reader = table.reader
    for kind in (EntryKind.CHECK, EntryKind.ROLL, EntryKind.SAY, EntryKind.ADVANCE):
        query = Query(limit=MAX_LUCK, kind=kind, sight=reader.sight)
        found = await table.journal.facts(query, "dice", "acted", "by_gm", "veiled")
        for actor, confidant, (dice, acted, by_gm, veiled) in found:
            if dice and (not veiled or reader.is_privy(confidant)):
                for character, first, second in dice:
                    is_own = character in (acted or ()) and not by_gm  # whoever owns it now
                    player = actor if is_own or not character else _owner(table, character)
                    totals[player or None][first + second] += 1
    return totals


def _owner(table: Table, character: int) -> int | None:
    """None too for a foe who was only a copy, and went with the fight."""
    found = table.find(Character, character)
    return found.owner if found else None
