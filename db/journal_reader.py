"""Reads a campaign's journal: the SQL that answers a `Query`."""

import asyncio
import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from db.connection import Connection
from db.journal import COLUMNS, LAST_NUMBER, Entry, Query, entry_id, id_range, to_json
from db.search import waiting_matches
from db.words import search_terms

_SELECTED = ", ".join(f"j.{column}" for column in COLUMNS.split(", "))
_CHANGES = COLUMNS.split(", ").index("changes")
_NEAREST = 200  # entries of a tag or an actor that are tried, before going round the posts
_LONG_CHANGES = 100_000  # characters, of which a pack's entry can have millions


class _Source(NamedTuple):
    """The index that drives a query. It is read in its own order, so that LIMIT ends it early."""

    tables: str
    key: str
    matches_open_text: str = ""  # for a search: the condition that no secret word was needed


_EVERYTHING = _Source("journal j", "j.id")
_TAGGED = _Source(
    "tags CROSS JOIN journal j ON j.id = tags.entry AND tags.tag = :tag", "tags.entry"
)
_BY_KIND = _Source("journal j INDEXED BY journal_by_kind", "j.id")
_NO_POST = (
    "j.kind IN (WITH RECURSIVE kinds (name) AS (SELECT '' UNION ALL SELECT"
    " (SELECT min(kind) FROM journal WHERE kind > name) FROM kinds WHERE name IS NOT NULL)"
    " SELECT name FROM kinds WHERE name != 'post')"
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
            return await self._entries(await self._rows(query))
        open_terms = f"text : ({terms})"
        entries = await self._select(query, _SEARCHED, terms=terms, open_terms=open_terms)
        found, open_found = await self._connection.run(
            waiting_matches, id_range(self._campaign), terms, open_terms
        )
        entries += await self._select(
            query, _SEARCHED_IN_MEMORY, found=to_json(found), open_found=to_json(open_found)
        )
        return query.first_of(entries)

    async def facts(self, query: Query, *names: str) -> list[tuple[int, int | None, list[Any]]]:
        """Each entry's actor and confidant, and two or more of its facts. It is far quicker."""
        paths = ", ".join(f"'$.{name}'" for name in names)
        cells = f"json_array(j.actor, j.confidant, json_extract(j.facts, {paths}))"
        sql, values = self._statement(query, _EVERYTHING, f"{cells} AS cells")
        ((found,),) = await self._connection.execute_fetchall(
            f"SELECT '[' || coalesce(group_concat(cells), '') || ']' FROM ({sql})", values
        )
        return list(map(tuple, json.loads(found)))

    async def tags_after(self, number: int, tags: Iterable[str]) -> list[str]:
        """Those of these that some later entry has."""
        rows = await self._connection.execute_fetchall(
            "SELECT value FROM json_each(?) WHERE EXISTS"
            " (SELECT 1 FROM tags WHERE tag = value AND entry > ? AND entry <= ?)",
            (to_json(sorted(tags)), entry_id(self._campaign, number), id_range(self._campaign)[1]),
        )
        return [tag for (tag,) in rows]

    async def count_by(self, actor: int) -> int:
        ((count,),) = await self._connection.execute_fetchall(
            "SELECT count(*) FROM journal WHERE actor = ? AND id BETWEEN ? AND ?",
            (actor, *id_range(self._campaign)),
        )
        return int(count)

    async def _rows(self, query: Query) -> Iterable[Sequence[Any]]:
        source = _TAGGED if query.tag else _EVERYTHING
        if query.kind:
            skips_posts = query.kind != "post" and (query.tag or query.actor is not None)
        else:
            skips_posts = "post" in query.except_kinds
        if skips_posts and not (query.among or query.by_time):
            return await self._connection.run(self._round_the_posts, query, source)
        return await self._connection.execute_fetchall(*self._statement(query, source, _SELECTED))

    def _round_the_posts(
        self, connection: sqlite3.Connection, query: Query, source: _Source
    ) -> list[Any]:
        """Posts can come in tens of thousands, so past the nearest few it goes kind by kind."""
        if query.tag:
            key, index = "entry", "tags WHERE tag = :tag AND"
        else:
            key, index = "id", f"journal WHERE {'actor = :actor AND' * (query.actor is not None)}"
        _, values = self._statement(query, source, key)
        edge = connection.execute(
            f"SELECT {key} & {LAST_NUMBER} FROM {index} {key} > :after AND {key} < :before"
            f" ORDER BY {key} {_direction(query)} LIMIT 1 OFFSET {_NEAREST}",
            values,
        ).fetchone()
        if edge is None:
            return connection.execute(*self._statement(query, source, _SELECTED)).fetchall()
        near, far = replace(query, after=edge[0]), replace(query, before=edge[0] + 1)
        if query.oldest_first:
            near, far = replace(query, before=edge[0]), replace(query, after=edge[0] - 1)
        rows = connection.execute(*self._statement(near, source, _SELECTED)).fetchall()
        if left := query.limit - len(rows):
            rest = self._statement(replace(far, limit=left), _BY_KIND, _SELECTED)
            rows += connection.execute(*rest)
        return rows

    async def _select(self, query: Query, source: _Source, **values: str) -> list[Entry]:
        sql, usual = self._statement(query, source, _SELECTED)
        return await self._entries(await self._connection.execute_fetchall(sql, usual | values))

    async def _entries(self, rows: Iterable[Sequence[Any]]) -> list[Entry]:
        return [await self._long(row) if _is_long(row) else Entry.from_row(row) for row in rows]

    async def _long(self, row: Sequence[Any]) -> Entry:
        """Its changes are parsed a document at a time, so that other servers get their turn."""
        cells, changes = list(row), {}
        cells[_CHANGES] = None
        for ref, text in await self._connection.execute_fetchall(
            "SELECT key, value FROM json_each(?)", (row[_CHANGES],)
        ):
            changes[ref] = json.loads(text)
            await asyncio.sleep(0)
        return replace(Entry.from_row(cells), changes=changes)

    def _statement(self, query: Query, source: _Source, columns: str) -> tuple[str, dict[str, Any]]:
        sight = query.sight
        where = [*_bounds(query, source.key), *_conditions(query, source)]
        where += [query.holding.condition] if query.holding else []
        keys = ("j.at", "j.id") if query.by_time else (source.key,)
        order = ", ".join(f"{key} {_direction(query)}" for key in keys)
        return (
            f"SELECT {columns} FROM {source.tables} WHERE {' AND '.join(where)}"
            f" ORDER BY {order} LIMIT :limit",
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
            },
        )


def _is_long(row: Sequence[Any]) -> bool:
    return len(row[_CHANGES] or "") > _LONG_CHANGES


def _direction(query: Query) -> str:
    return "ASC" if query.oldest_first else "DESC"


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
        edge = (
            "(SELECT id FROM journal WHERE kind = :kind AND id > :after AND id < :before"
            f" ORDER BY id {_direction(query)} LIMIT 1 OFFSET :among)"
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
        _NO_POST: source is _BY_KIND and not query.kind,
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
