"""Journal entries, and the queries that find them."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from db.changes import Change, Json

LAST_NUMBER = 2**32 - 1
WROTE = "="  # starts the tag of each document that an entry wrote
POST_KINDS = ("post", "say")
COLUMNS = (
    "id, at, actor, channel, kind, text, secret, confidant, facts, changes, undone_by, message,"
    " interaction"
)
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
