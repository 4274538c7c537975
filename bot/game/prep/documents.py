"""What a GM prepares. Each is keyed by its name, so that undo cannot give two the same one."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field

from bot.common.model import MAX_NAME, Count, Frozen, Name, Outline
from bot.common.text import fold
from bot.game.core.documents.base import (
    AskerId,
    AskersWords,
    Document,
    OwnerId,
    Serial,
    Share,
)
from bot.game.core.documents.items import MAX_ITEM_TEXT
from bot.rules.arms import Arms
from bot.rules.prep.prices import MAX_RATES, MAX_SWING, MAX_WARES, USUAL_SWING, Quote
from bot.rules.sheet import MAX_SEGMENTS
from bot.rules.tables import charts
from bot.rules.tables.charts import MAX_CREDIT, MAX_TABLES, Chart
from bot.rules.tables.found import Collection

MAX_CLOCKS = 100
MAX_PLACES = 200
MAX_ROUTES = 600
MAX_WARES_IN_ALL = 20_000
MAX_SPENDS = 10  # clocks, for one route
MAX_PLACE_TEXT = 1000
MAX_ROUTE_DAYS = 365

Segments = Annotated[int, Field(ge=1, le=MAX_SEGMENTS)]


class RandomTable(Document):
    collection = "table"
    limit = MAX_TABLES, "tables"
    name: Name
    chart: Chart
    shared: bool = False
    credit: Annotated[str, Field(max_length=MAX_CREDIT)] = ""  # its source, author and licence
    author: OwnerId

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def shelved(self) -> bool:
        return not self.shared  # it can be long, and only a GM wants it, now and then

    def shares(self) -> Iterator[Share]:
        yield from super().shares()
        yield Share(charts.MAX_ROWS_IN_ALL, "rows of tables", len(self.chart.rows))


class TableOutline(Outline):
    name: str
    shared: bool = False

    @cached_property
    def key(self) -> str:
        return fold(self.name)


class Clock(Document):
    collection = "clock"
    limit = MAX_CLOCKS, "clocks"
    name: Name
    size: Segments
    filled: Annotated[int, Field(ge=0, le=MAX_SEGMENTS)] = 0
    gm_only: bool = False
    days: Annotated[int, Field(ge=0, le=MAX_ROUTE_DAYS)] = 0  # of story, that fill one segment
    days_gone: Annotated[int, Field(ge=0, le=MAX_ROUTE_DAYS)] = 0  # toward the next segment

    @property
    def key(self) -> str:
        return fold(self.name)


class MarketItem(Quote):
    stock: Count | None = None  # how many it has to sell. None is no end of them
    wants: Count | None = None  # how many more it will buy
    text: Annotated[str, Field(max_length=MAX_ITEM_TEXT)] = ""
    arms: Arms | None = None
    clock: Name | None = None  # buying one fills a segment of this, and gives no item
    group: Annotated[str, Field(max_length=MAX_NAME)] = ""  # its shelf, in a long market


class Terms(Frozen):
    """How a market is haggled with. What is None follows the game."""

    skill: Name | None = None
    difficulty: Name | None = None
    swing: Annotated[int, Field(ge=0, le=MAX_SWING)] = USUAL_SWING  # per cent. 0 is no haggling


class Place(Document):
    """A place in the story. `Place` is a channel."""

    collection = "location"
    limit = MAX_PLACES, "places"
    undone_in_parts = True
    name: Name
    text: AskersWords = ""  # players read it once they have been there
    gm_text: AskersWords = ""
    author: AskerId
    market: dict[Name, MarketItem] = Field(default_factory=dict, max_length=MAX_WARES)
    haggle: Terms = Field(default_factory=Terms)
    left_on: Count | None = None  # the story day on which the party last left
    seen: dict[Name, Quote] = Field(default_factory=dict, max_length=MAX_WARES)  # on that day

    @property
    def key(self) -> str:
        return fold(self.name)

    def shares(self) -> Iterator[Share]:
        yield from super().shares()
        yield Share(MAX_WARES_IN_ALL, "items in markets", len(self.market))


class Route(Document):
    """It runs both ways."""

    collection = "route"
    limit = MAX_ROUTES, "routes"
    ends: tuple[Name, Name]
    days: Annotated[int, Field(ge=0, le=MAX_ROUTE_DAYS)]
    spends: dict[Name, Segments] = Field(default_factory=dict, max_length=MAX_SPENDS)  # by clock
    table: Name | None = None

    @staticmethod
    def key_for(one: str, other: str) -> str:
        first, second = sorted((fold(one), fold(other)))
        return f"{len(first)}.{first}.{second}"

    @property
    def key(self) -> str:
        return self.key_for(*self.ends)

    @property
    def name(self) -> str:
        return " – ".join(self.ends)

    def beyond(self, place: str) -> str | None:
        """Its other end, if this is one of them."""
        one, other = self.ends
        return {fold(one): other, fold(other): one}.get(fold(place))


class PartyPosition(Document):
    """Where the party is."""

    collection = "visit"
    place: Name | None = None
    bound_for: Name | None = None  # while it is on the way from `place`
    home: Name | None = None  # where it began, which is the top of the map
    haggled: Annotated[int, Field(ge=-MAX_SWING, le=MAX_SWING)] | None = None  # per cent, for it


class LoadedPack(Document):
    """This pack's cargo and purse have been given."""

    collection = "pack"
    name: Name

    @property
    def key(self) -> str:
        return fold(self.name)


class OfferedPrices(Document):
    """A price list that waits for a GM to answer a question about it."""

    collection = "offeredprices"
    always_shelved = True
    id: Serial
    user: OwnerId
    text: str
    place: Name | None
    rates: Annotated[str, Field(max_length=MAX_RATES)]
    answers: dict[str, str]  # to the questions before it


class OfferedPack(Document):
    """An upload that waits for a GM to say whether it may replace anything."""

    collection = "offeredpack"
    always_shelved = True
    id: Serial
    user: OwnerId
    text: str
    npcs: bool
    clashes: int = 0  # a checksum of what the GM was told that it would replace


class OfferedTables(Document):
    """The tables of an upload, which wait for a GM to choose among them."""

    collection = "offeredtables"
    always_shelved = True
    id: Serial
    user: OwnerId
    found: Collection
    shared: bool
