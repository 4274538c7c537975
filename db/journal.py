"""Journal entries, and the queries that find them."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from db.changes import Change, Json
from db.connection import Connection
from db.search import waiting_matches
from db.words import search_terms

LAST_NUMBER = 2**32 - 1
WROTE = "="  # starts the tag of each document that an entry wrote
POST_KINDS = ("post", "say")
COLUMNS = (
    "id, at, actor, channel, kind, text, secret, confidant, facts, changes, undone_by, message,"
    " interaction"
)
_SELECTED = ", ".join(f"j.{column}" for column in COLUMNS.split(", "))
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_WILDCARD = re.compile(r"[*?\[]")


def entry_id(campaign: int, number: int) -> int:
    return campaign << 32 | number


def id_range(campaign: int) -> tuple[int, int]:
    return entry_id(campaign, 0), entry_id(campaign, LAST_NUMBER)


def to_json(value: Any) -> str:
    return _ENCODER.encode(value)


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    at: int
    actor: int
    channel: int
    kind: str
    text: str
    secret: str | None
    confidant: int | None
    facts: Json
    changes: dict[str, list[Change]] | None
    undone_by: int | None = None
    message: int | None = None
    interaction: int | None = None

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Entry":
        key, at, actor, channel, kind, text, secret, confidant, facts, changes, *rest = row
        parsed = json.loads(facts), changes and json.loads(changes)
        return cls(
            key & LAST_NUMBER, at, actor, channel, kind, text, secret, confidant, *parsed, *rest
        )

    def row(self, campaign: int) -> tuple[Any, ...]:
        return (
            entry_id(campaign, self.number),
            *(self.at, self.actor, self.channel, self.kind, self.text, self.secret, self.confidant),
            to_json(self.facts),
            None if self.changes is None else to_json(self.changes),
            *(self.undone_by, self.message, self.interaction),
        )


@dataclass(frozen=True, slots=True)
class Sight:
    """What a reader may be shown, so that the database fills a page with nothing else."""

    channels: Collection[int]
    user: int | None
    all_secrets: bool


class Holding(NamedTuple):
    """A column has one of these pieces, letter for letter. It spares reading the other entries.

    The column "words" is the secret text or, if there is none, the public one.
    """

    column: Literal["text", "words", "facts", "changes"]
    pieces: Sequence[str]

    @property
    def patterns(self) -> dict[str, str]:
        literal = (_WILDCARD.sub(r"[\g<0>]", piece) for piece in self.pieces)
        return {f"piece{place}": f"*{piece}*" for place, piece in enumerate(literal)}

    @property
    def condition(self) -> str:
        column = "coalesce(j.secret, j.text)" if self.column == "words" else f"j.{self.column}"
        return f"({' OR '.join(f'{column} GLOB :{name}' for name in self.patterns) or 'FALSE'})"


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """Entries that meet every condition given, newest first unless `oldest_first`."""

    limit: int
    after: int = 0
    before: int = LAST_NUMBER
    tag: str | None = None
    kind: str | None = None
    except_kinds: Collection[str] = ()
    actor: int | None = None
    except_actor: int | None = None
    holding: Holding | None = None
    # Look at only so many entries of `kind`, or of any, so that finding few costs no more with age.
    among: int | None = None
    words: str = ""
    word_starts: bool = False  # each of `words` may be only the start of one, which is slower
    standing: bool = False
    sight: Sight | None = None
    oldest_first: bool = False
    # Order by when things happened, which is slower. `after` and `before` are then in that order.
    by_time: bool = False

    def first_of(self, entries: list[Entry]) -> list[Entry]:
        """What this query would give, out of the results of several like it."""
        order = attrgetter("at", "number") if self.by_time else attrgetter("number")
        return sorted(entries, key=order, reverse=not self.oldest_first)[: self.limit]


class _Source(NamedTuple):
    """The index that drives a query. It is read in its own order, so that LIMIT ends it early."""

    tables: str
    key: str
    matches_open_text: str = ""  # for a search: the condition that no secret word was needed


_EVERYTHING = _Source("journal j", "j.id")
_TAGGED = _Source(
    "tags CROSS JOIN journal j ON j.id = tags.entry AND tags.tag = :tag", "tags.entry"
)
_SEARCHED = _Source(
    "search(:terms) CROSS JOIN journal j ON j.id = search.rowid",
    "search.rowid",
    "EXISTS (SELECT 1 FROM search(:open_terms) AS o WHERE o.rowid = j.id)",
)
_SEARCHED_IN_MEMORY = _Source(
    "json_each(:found) AS found CROSS JOIN journal j ON j.id = found.value",
    "j.id",
    "j.id IN (SELECT value FROM json_each(:open_found))",
)


class Journal:
    """One campaign's journal, for reading."""

    def __init__(self, connection: Connection, campaign: int) -> None:
        self._connection = connection
        self._campaign = campaign

    async def get(self, number: int) -> Entry | None:
        if not 0 < number < LAST_NUMBER:
            return None
        return await self.first(Query(limit=1, after=number - 1, before=number + 1))

    async def first(self, query: Query) -> Entry | None:
        return next(iter(await self.find(query)), None)

    async def shown_in(self, message: int) -> Entry | None:
        rows = await self._connection.execute_fetchall(
            f"SELECT {COLUMNS} FROM journal WHERE message = ? AND id >> 32 = ? LIMIT 1",
            (message, self._campaign),
        )
        return next(map(Entry.from_row, rows), None)

    async def find(self, query: Query) -> list[Entry]:
        terms = search_terms(query.words, query.word_starts)
        if not terms:
            return await self._select(query, _TAGGED if query.tag else _EVERYTHING)
        open_terms = f"text : ({terms})"
        entries = await self._select(query, _SEARCHED, terms=terms, open_terms=open_terms)
        found, open_found = await self._connection.run(
            waiting_matches, id_range(self._campaign), terms, open_terms
        )
        entries += await self._select(
            query, _SEARCHED_IN_MEMORY, found=to_json(found), open_found=to_json(open_found)
        )
        return query.first_of(entries)

    async def _select(self, query: Query, source: _Source, **values: str) -> list[Entry]:
        sight, direction = query.sight, "ASC" if query.oldest_first else "DESC"
        where = [*_bounds(query, source.key), *_conditions(query, source)]
        where += [query.holding.condition] if query.holding else []
        keys = ("j.at", "j.id") if query.by_time else (source.key,)
        rows = await self._connection.execute_fetchall(
            f"SELECT {_SELECTED} FROM {source.tables} WHERE {' AND '.join(where)}"
            f" ORDER BY {', '.join(f'{key} {direction}' for key in keys)} LIMIT :limit",
            {
                "after": entry_id(self._campaign, query.after),
                "before": entry_id(self._campaign, query.before),
                "limit": query.limit,
                "tag": query.tag,
                "kind": query.kind,
                "except_kinds": to_json(list(query.except_kinds)),
                "actor": query.actor,
                "except_actor": query.except_actor,
                "among": query.among,
                **(query.holding.patterns if query.holding else {}),
                "channels": sight and to_json(list(sight.channels)),
                "user": sight and sight.user,
                **values,
            },
        )
        return [Entry.from_row(row) for row in rows]


def _bounds(query: Query, key: str) -> list[str]:
    if query.among:
        return [_among(query, key)]
    if not query.by_time:
        return [f"{key} > :after AND {key} < :before"]
    bounds = [f"{key} BETWEEN :after >> 32 << 32 AND :after | {LAST_NUMBER}"]
    if query.after:
        bounds.append("(j.at, j.id) > (SELECT at, id FROM journal WHERE id = :after)")
    if query.before != LAST_NUMBER:
        bounds.append("(j.at, j.id) < (SELECT at, id FROM journal WHERE id = :before)")
    return bounds


def _among(query: Query, key: str) -> str:
    """Its bounds go by number even in a query `by_time`, which only sorts what is between them."""
    if query.kind:
        direction = "ASC" if query.oldest_first else "DESC"
        edge = (
            "(SELECT id FROM journal WHERE kind = :kind AND id > :after AND id < :before"
            f" ORDER BY id {direction} LIMIT 1 OFFSET :among)"
        )
    elif query.oldest_first:
        edge = "min(:before, :after + :among + 1)"
    else:  # entries are numbered without gaps, so none need be counted
        edge = "max(:after, (SELECT max(id) FROM journal WHERE id < :before) - :among)"
    if query.oldest_first:
        return f"{key} > :after AND {key} < coalesce({edge}, :before)"
    return f"{key} > coalesce({edge}, :after) AND {key} < :before"


def _conditions(query: Query, source: _Source) -> list[str]:
    sight = query.sight
    kept_from_secrets = sight is not None and not sight.all_secrets
    conditions = {
        "EXISTS (SELECT 1 FROM tags WHERE tag = :tag AND entry = j.id)": (
            query.tag and source is not _TAGGED
        ),
        "j.kind = :kind": query.kind,
        "j.kind NOT IN (SELECT value FROM json_each(:except_kinds))": query.except_kinds,
        "j.actor = :actor": query.actor is not None,
        "j.actor != :except_actor": query.except_actor is not None,
        "j.undone_by IS NULL": query.standing,
        "j.channel IN (SELECT value FROM json_each(:channels))": sight,
        "(j.text != '' OR j.confidant = :user)": kept_from_secrets,
        "(j.text != '' OR j.secret IS NOT NULL)": sight and not kept_from_secrets,
        # A match on words that the reader may not read would give them away.
        f"(j.secret IS NULL OR j.confidant = :user OR {source.matches_open_text})": (
            kept_from_secrets and source.matches_open_text
        ),
    }
    return [condition for condition, applies in conditions.items() if applies]
