"""Buying and selling at the party's place."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.common.model import MAX_COUNT
from bot.common.text import NO_DETAIL, checksum, exact, fold, pick, tidy
from bot.game.core import roster
from bot.game.core import routes as shared_routes
from bot.game.core.documents.characters import handle_of
from bot.game.core.documents.items import PARTY
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Button, RefusalWithButtons, Report
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.items import inventory
from bot.game.items.holders import Holder, Lot
from bot.game.prep import clocks, places
from bot.game.prep.documents import Clock, MarketItem, Place
from bot.rules.prep import prices

_ALL_OF = re.compile(r"(?i)all (?:of )?(?:the )?(.+)")


@dataclass(frozen=True)
class Deal:
    """One ware, at this visit's prices."""

    name: str
    ware: MarketItem
    to_buy: Fraction | None
    to_sell: Fraction | None

    def price(self, selling: bool) -> Fraction | None:
        return self.to_sell if selling else self.to_buy

    def terms(self, selling: bool) -> object:
        """What a control shows of it, and so must still be so when it is used."""
        return self.to_sell if selling else (self.to_buy, self.ware.arms, self.ware.clock)


def market_here(table: Table) -> Place:
    place = places.here(table)
    if goal := places.position(table).bound_for:
        raise Refusal(f"There is no market on the way to {goal}.")
    if place is None or not place.market:
        where = f"at {place.name}" if place else "here"
        raise Refusal(
            f"There is no market {where}. A GM opens one with /market set or /market load."
        )
    return place


def deals(table: Table, place: Place, names: Iterable[str] | None = None) -> dict[str, Deal]:
    """With `names`, only those of them that are traded."""
    percent = (places.position(table).haggled or 0) if place == places.here(table) else 0
    return {
        name: Deal(name, ware, ware.to_buy(percent), ware.to_sell(percent))
        for name in (place.market if names is None else names)
        if (ware := place.market.get(name))
    }


def clock_of(table: Table, ware: MarketItem) -> Clock | None:
    return table.find(Clock, fold(ware.clock)) if ware.clock else None


def most_to_buy(holder: Holder, deal: Deal) -> int:
    if deal.to_buy is None:
        return 0
    clock = clock_of(holder.table, deal.ware)
    limits = [
        deal.ware.stock,
        int(holder.credits / deal.to_buy) if deal.to_buy else None,
        clock.size - clock.filled if clock and not clock.gm_only else None,
    ]
    return min((limit for limit in limits if limit is not None), default=MAX_COUNT)


def most_to_sell(holder: Holder, deal: Deal) -> int:
    held = holder.inventory.approved(holder.spelling(deal.name))
    return 0 if deal.to_sell is None else min(held, _or_any(deal.ware.wants))


def _or_any(limit: int | None) -> int:
    return MAX_COUNT if limit is None else limit


def all_of(holder: Holder, deal: Deal, selling: bool) -> int:
    """At least 1, so that trading it is refused with the reason why there are none."""
    most_for = most_to_sell if selling else most_to_buy
    most, others = most_for(holder, deal), _others(holder)
    if not most and any(most_for(other, deal) for other in others):
        raise _whose([holder, *others], deal, selling)
    if most >= MAX_COUNT and not selling:
        raise Refusal(f"There is no end of {deal.name} here. Say how many.")
    return max(most, 1)


def _chosen(
    table: Table, item: str, quantity: int | None, query: str | None, selling: bool
) -> tuple[Holder, Place, Deal, int]:
    holder, place = inventory.controlled_holder(table, query), market_here(table)
    offered = place.market
    is_plain = quantity is not None or exact(item, offered, NO_DETAIL) is not None
    everything = None if is_plain else _ALL_OF.fullmatch(tidy(item))
    typed = everything[1] if everything else item
    text, count = inventory.with_count(dict.fromkeys(offered, 0), typed, quantity)
    noun, advice = f"item traded at {place.name}", "/market show lists what is traded here."
    # Whoever has a Rope may not mean the Rope ladder, and so is asked.
    party = Holder(table, None)
    held = [*holder.things, *party.things]
    names = {name: name for name in offered}
    name = pick(text, names, noun, advice, Remedy.MARKET, detail=NO_DETAIL, others=held)
    deal = deals(table, place, [name])[name]
    if not (query or holder.npc) and _is_the_partys(holder, deal, selling):
        holder = party
    is_unsaid = everything and not (selling or query or holder.npc) and holder.character
    if is_unsaid and deal.to_buy and most_to_buy(party, deal):  # it may empty either pocket
        raise _whose([party, holder], deal, selling)
    if everything:
        return holder, place, deal, all_of(holder, deal, selling)
    is_counted = quantity is not None or count > 1 or fold(text) != fold(typed)
    return holder, place, deal, count if is_counted or selling else usual_lot(holder, deal)


def usual_lot(holder: Holder, deal: Deal) -> int:
    """One or, of what costs less than 1, a bundle. Nobody wants ten clubs."""
    if deal.ware.arms:
        return 1
    return max(min(prices.bundle(deal.to_buy), most_to_buy(holder, deal)), 1)


def _whose(holders: list[Holder], deal: Deal, selling: bool) -> Refusal:
    """Asks which of them is to trade all that they can."""
    verb, most_for = ("sell", most_to_sell) if selling else ("buy", most_to_buy)
    lines, offers = [], []
    for holder in holders:
        most = most_for(holder, deal)
        total = _total(holder.table, deal, selling, most)
        lines.append(
            f"{holder.subject} can {verb} " + (f"{most:,}, for {total}." if most else "none.")
        )
        offers += [_trade(holder, selling, most, deal)] if most else []
    title = f"Whose {deal.name}?" if selling else f"Who pays for the {deal.name}?"
    return RefusalWithButtons("\n".join(lines), *offers, title=title)


def _is_the_partys(own: Holder, deal: Deal, selling: bool) -> bool:
    """A clock's segments are, and so is cargo that only the hold has."""
    if not selling:
        return bool(deal.ware.clock)
    return bool(Holder(own.table, None).count_of(deal.name) and not own.count_of(deal.name))


async def buy(
    table: Table, item: str, quantity: int | None = None, query: str | None = None
) -> Report:
    holder, place, deal, count = _chosen(table, item, quantity, query, selling=False)
    name, ware = deal.name, deal.ware
    if deal.to_buy is None:
        raise Refusal(f"{place.name} buys {name}, and has none to sell.")
    if count > _or_any(ware.stock):
        left = f"only {ware.stock:,} of" if ware.stock else "no more"
        raise Refusal(f"{place.name} has {left} {name}.")
    total, game = prices.charged(deal.to_buy, count), table.ruleset
    if total > holder.credits:
        most = most_to_buy(holder, deal)
        raise RefusalWithButtons(
            f"That costs {game.cash(total)}, and {holder.name} has {holder.credits:,}"
            + (f", enough for {most:,}." if most else "."),
            *(_trade(o, False, count, deal) for o in _others(holder) if o.credits >= total),
        )
    lot = Lot(name, count, arms=ware.arms, text=ware.text)
    gained = _refill(holder, ware, count) if ware.clock else holder.has(holder.put(lot))
    balance = holder.credit(-total)
    if ware.stock is not None:
        _restock(table, place, name, ware.replace(stock=ware.stock - count))
    most = int(total / deal.to_buy) if deal.to_buy and not ware.clock else count
    more = f"The same money buys {most:,}." if most > count and ware.stock is None else ""
    notes = [f"{_rounding(deal.to_buy, count, total)} {more}".strip(), gained, balance]
    return _record(holder, f"buys {lot} for {game.cash(total)}", place, notes)


def _rounding(each: Fraction, count: int, total: int) -> str:
    if each * count == total:
        return ""
    way = "up" if total > each * count else "down"
    return f"At {prices.shown(each)} each, the total is rounded {way}."


def _refill(holder: Holder, ware: MarketItem, count: int) -> str:
    table = holder.table
    if (clock := clock_of(table, ware)) is None:
        raise Refusal("That filled a clock that is gone. A GM can change it with /market set.")
    inventory.require_may_give(holder)  # a clock is the whole party's
    room = clock.size - clock.filled
    if count > room and (table.is_gm or not clock.gm_only):  # a refusal would give a secret away
        state = f"has room for only {room} more" if room else "is full"
        raise Refusal(f"{clock.name} {state}.")
    table.save(clock := clock.replace(filled=clock.filled + min(count, room)))
    return "" if clock.gm_only else clocks.drawn(clock)


async def sell(
    table: Table, item: str, quantity: int | None = None, query: str | None = None
) -> Report:
    holder, place, deal, count = _chosen(table, item, quantity, query, selling=True)
    name, ware = deal.name, deal.ware
    if deal.to_sell is None:
        raise Refusal(f"{place.name} sells {name}, and does not buy it.")
    if count > _or_any(ware.wants):
        more = f"only {ware.wants:,} more of" if ware.wants else "no more"
        raise Refusal(f"{place.name} will buy {more} {name}.")
    if count > (held := holder.count_of(name)):
        raise RefusalWithButtons(
            f"{holder.subject} has {f'only {held:,} of' if held else 'no'} {name} to sell.",
            *(
                _trade(o, True, count, deal)
                for o in _others(holder)
                if most_to_sell(o, deal) >= count
            ),
        )
    lot = holder.take(name, count, approved=True)
    total = prices.paid(deal.to_sell, count)
    if not total and deal.to_sell:
        raise Refusal(
            f"At {prices.shown(deal.to_sell)} each, that fetches nothing."
            f" Sell at least {ceil(1 / deal.to_sell):,}."
        )
    rounding = _rounding(deal.to_sell, count, total)
    balances = [rounding, holder.has(name), holder.credit(total)]
    stock = None if ware.stock is None else min(ware.stock + count, MAX_COUNT)
    wants = None if ware.wants is None else ware.wants - count
    _restock(table, place, name, ware.replace(stock=stock, wants=wants))
    title = f"sells {replace(lot, name=name)} for {table.ruleset.cash(total)}"
    return _record(holder, title, place, balances)


@button("trade-at", spends="action")
async def trade(
    table: Table, selling: bool, holder: int, count: int, price_sum: int, item: str
) -> Report:
    query = "party" if holder == PARTY else handle_of(holder)
    trader, _, deal, _ = _chosen(table, item, count, query, selling)
    if deal.price(selling) is not None and price_sum != checksum(deal.terms(selling)):
        raise RefusalWithButtons(new_price(deal, selling), _trade(trader, selling, count, deal))
    return await (sell if selling else buy)(table, item, count, query)


def new_price(deal: Deal, selling: bool) -> str:
    verb, each = "fetches" if selling else "costs", prices.shown(deal.price(selling) or 0)
    arms = f", with {deal.ware.arms}" if deal.ware.arms and not selling else ""
    return (
        f"The market has changed, so nothing was traded. {deal.name} now {verb} {each} each{arms}."
    )


def _total(table: Table, deal: Deal, selling: bool, count: int) -> str:
    add_up = prices.paid if selling else prices.charged
    return table.ruleset.cash(add_up(deal.price(selling) or Fraction(), count))


def _others(holder: Holder) -> list[Holder]:
    """Whose things the caller may have meant."""
    table = holder.table
    if holder.character:
        return [] if holder.npc else [Holder(table, None)]
    own = roster.active(table)
    return [Holder(table, own)] if own else []


def _trade(holder: Holder, selling: bool, count: int, deal: Deal) -> Button:
    own = holder.character
    source = f"{holder.name}'s own" if own else "the hold" if selling else "the party's purse"
    label = f"{'Sell from' if selling else 'Pay from'} {source}"
    price, total = checksum(deal.terms(selling)), _total(holder.table, deal, selling, count)
    target = trade.to(selling, holder.id, count, price, deal.name)
    return target.button(f"{label} · {total}", "main")


def _restock(table: Table, place: Place, name: str, ware: MarketItem) -> None:
    if ware != place.market[name]:
        table.save(place.replace(market=place.market | {name: ware}))


def _record(holder: Holder, deed: str, place: Place, balances: list[str]) -> Report:
    table, character = holder.table, holder.character
    trader = character or roster.active(table)
    if trader and (character or not table.is_gm):
        places.require_here(table, trader)
    report = record_and_report(
        table,
        EntryKind.TRADE,
        f"{holder.subject} {deed}",
        f"At {place.name}",
        about=[character] if character else [],
        named=False,
        tone=Tone.FAIR,
        notes=balances,
        acted=roster.taking_part(trader) if trader and roster.owns(table, trader) else (),
    )
    by = "" if character and roster.owns(table, character) else table.caller.name
    key = character.handle if character else "party"
    again = shared_routes.look.to("market", key if holder.npc else "").button("Market")
    return report.replace(by=by, offers=[again])


@button("trade", spends="action")
async def trade_at_any_price(
    table: Table, selling: bool, holder: int, count: int, item: str
) -> Report:
    """A posted button that holds no price, and so shows the price again."""
    return await trade(table, selling, holder, count, 0, item)
