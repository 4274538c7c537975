"""What a GM does for trade: prices and stock, the terms of haggling, and the party's purse."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from bot.common.display import Tone, number
from bot.common.errors import Refusal, Remedy
from bot.common.model import MAX_COUNT
from bot.common.text import clean_name, clean_reason, fold, near_miss, pick
from bot.game.core.documents.items import MAX_ITEM_TEXT
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.items import inventory
from bot.game.items.holders import Holder
from bot.game.prep import clocks, haggling, places
from bot.game.prep.by_name import record_for_gms
from bot.game.prep.documents import MAX_WARES_IN_ALL, Clock, MarketItem, Place, Terms
from bot.rules.prep.prices import MAX_PRICE, MAX_SWING, MAX_WARES, Quote, asked, bundle, shown

FIRST_PLACE = "The market"  # for a campaign that has no map
DEED = "set a market's prices"


@dataclass(frozen=True, kw_only=True)
class Listing:
    """A ware as a GM gives it. What is None stays as it was, unless it is among the `emptied`."""

    buy: Fraction | int | None = None  # for one
    sell: Fraction | int | None = None
    stock: int | None = None
    wants: int | None = None
    clock: str | None = None
    group: str | None = None
    description: inventory.Description | None = None
    emptied: Collection[str] = ()
    new_name: str | None = None


def require_sound(ware: MarketItem) -> None:
    if ware.buy is None and ware.sell is None:
        raise Refusal("Give a price: buy is what the party pays, and sell is what it is paid.")
    if ware.buy is not None and ware.sell is not None and ware.sell > ware.buy:
        buy, sell = (shown(Fraction(price, ware.per)) for price in (ware.buy, ware.sell))
        raise Refusal(
            f"The party would buy at {buy} and sell back at {sell}, which is money"
            " for nothing. buy is what the party pays, so sell cannot be more."
        )
    if ware.clock and (ware.sell is not None or ware.arms):
        raise Refusal("A clock's segments are only bought. Give them no sell price and no arms.")


def _place(table: Table, query: str | None) -> Place:
    return market_named(table, query) or first_market(table)


def first_market(table: Table) -> Place:
    return places.found(table, FIRST_PLACE)


def market_named(table: Table, query: str | None) -> Place | None:
    """The party's, if none is named. None in a campaign that has no place yet."""
    if query:
        return places.named(table, query)
    if not table.all(Place):
        return None
    if place := places.here(table):
        return place
    raise Refusal(
        "The party is not on the map yet. Name the place, or put it in one from the map.",
        Remedy.MAP,
    )


def require_room(count: int) -> None:
    if count > MAX_WARES:
        raise Refusal(
            f"A market trades {MAX_WARES} kinds of item, and that would make {count:,}."
            " Take some off, or use another place."
        )


def save_market(table: Table, place: Place, market: dict[str, MarketItem]) -> None:
    require_room(len(market))
    elsewhere = sum(len(each.market) for each in table.all(Place) if each.key != place.key)
    if elsewhere + len(market) > MAX_WARES_IN_ALL:
        raise Refusal(
            f"A campaign's markets hold {MAX_WARES_IN_ALL:,} items in all. Take some off."
        )
    table.save(place.replace(market=market))


def _numbers(listing: Listing) -> dict[str, Fraction | int | None]:
    given = {name: getattr(listing, name) for name in ("buy", "sell", "stock", "wants")}
    for name, value in given.items():
        most = MAX_PRICE if name in ("buy", "sell") else MAX_COUNT
        if value is not None and not 0 <= value <= most:
            raise Refusal(f"{name} is {number(int(value))}, and must be 0 to {most:,}.")
    return {
        name: value for name, value in given.items() if name in listing.emptied or value is not None
    }


async def set_ware(table: Table, item: str, listing: Listing, query: str | None = None) -> Report:
    table.require_gm(DEED)
    numbers = _numbers(listing)
    place, name = _place(table, query), clean_name(item, "item's name")
    name = traded_as(place, name) or name
    old = place.market.get(name, MarketItem())
    prices = Quote.of(numbers.get("buy", old.each(False)), numbers.get("sell", old.each(True)))
    changes: dict[str, object] = numbers | prices.model_dump()
    if listing.group is not None:
        changes["group"] = clean_name(listing.group, "group")
    if listing.clock:
        clock = clocks.named(table, listing.clock)
        changes["clock"] = clock.name
        table.touch(clock.ref)
    elif "clock" in listing.emptied:
        changes["clock"] = None
    if typed := listing.description:
        changes["arms"] = inventory.arms_of(Holder(table, None), name, typed.over(old.arms))
        if typed.text is not None:
            changes["text"] = typed.text and clean_name(typed.text, "text", MAX_ITEM_TEXT)
    ware = old.replace(**changes)
    is_new = name not in place.market
    close = near_miss(name, place.market) if is_new else None
    if close and ware.buy is None and ware.sell is None:
        raise Refusal(f"{place.name} does not trade {name}. Did you mean {close}?")
    require_sound(ware)
    was, name = name, _renamed(place, name, listing.new_name)
    if ware == place.market.get(name):
        raise Refusal(f"That leaves {name} just as it was.")
    market = {name if each == was else each: w for each, w in place.market.items()}
    save_market(table, place, market | {name: ware})
    title = f"{'New at' if is_new else 'At'} {place.name}: {name}"
    hints = [f"If you meant {close}, which is traded here, /undo this."] if close else []
    if not ware.clock and table.find(Clock, fold(name)):
        hints.append(f"This is an item. To fill the clock, add clock:{name}.")
    formerly = f"It was {was}" if was != name else ""
    return record_for_gms(table, title, in_words(ware), ware.text, formerly).replace(hints=hints)


def traded_as(place: Place, name: str) -> str | None:
    return next((known for known in place.market if fold(known) == fold(name)), None)


def _renamed(place: Place, name: str, typed: str | None) -> str:
    new = name if typed is None else clean_name(typed, "item's name")
    if (same := traded_as(place, new)) not in (None, name):
        raise Refusal(f"{place.name} trades {same} already. Choose another name.")
    return new


def in_words(ware: MarketItem) -> str:
    buy, sell = ware.each(selling=False), ware.each(selling=True)
    parts = [
        buy is not None
        and "the party buys " + (asked(buy) if bundle(buy) > 1 else f"at {shown(buy)}"),
        ware.stock is not None and f"{ware.stock:,} in stock",
        sell is not None and f"the party sells at {shown(sell)}",
        ware.wants is not None and f"{ware.wants:,} wanted",
        ware.clock and f"each fills a segment of {ware.clock}",
        ware.arms and str(ware.arms),
    ]
    text = ", ".join(part for part in parts if part)
    return text[0].upper() + text[1:]


async def remove_ware(table: Table, item: str, query: str | None = None) -> Report:
    table.require_gm(DEED)
    place = _place(table, query)
    name = pick(item, {name: name for name in place.market}, f"item traded at {place.name}")
    table.save(place.replace(market={n: w for n, w in place.market.items() if n != name}))
    return record_for_gms(table, f"{place.name} no longer trades {name}")


async def set_terms(table: Table, query: str, skill: str, difficulty: str, swing: int) -> Report:
    table.require_gm("set a market's terms")
    place = places.named(table, query)
    if not 0 <= swing <= MAX_SWING:
        raise Refusal(f"Haggling can move prices by 0 to {MAX_SWING} per cent.")
    terms = Terms(
        skill=clean_name(skill, "skill") if skill else None,
        difficulty=clean_name(difficulty, "difficulty") if difficulty else None,
        swing=swing,
    )
    haggling.require_sound(table.ruleset, terms)
    if terms == place.haggle:
        raise Refusal("That leaves the terms just as they were.")
    table.save(place.replace(haggle=terms))
    how = haggling.in_words(table.ruleset, terms) or "There is none"
    return record_for_gms(table, f"Haggling at {place.name}", how)


async def fund(table: Table, amount: int, reason: str | None = None) -> Report:
    table.require_gm("fund the party's purse")
    if not amount:
        raise Refusal("An amount of 0 changes nothing. Use a minus sign to take money away.")
    balance, reason = Holder(table, None).credit(amount), clean_reason(reason)
    title = f"The purse {'gains' if amount > 0 else 'loses'} {table.ruleset.cash(abs(amount))}"
    tone = Tone.GOOD if amount > 0 else Tone.MIXED
    quote = reason and f"“{reason}”"
    return record_and_report(table, EntryKind.TRADE, title, quote, notes=[balance], tone=tone)
