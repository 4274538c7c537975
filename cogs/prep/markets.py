"""The market at the party's place, its menus for trading, and the prices that were seen."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from typing import NamedTuple, Self

from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.core import roster
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.items import inventory
from bot.game.items.holders import Holder
from bot.game.prep import haggling, markets, places, stocking
from bot.game.prep.documents import Place
from bot.game.prep.markets import Deal
from bot.rules.prep.prices import Quote, asked, shown
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.answers import Amount, whole_number
from bot.ui.card import MAX_OPTIONS, Card, Option, paragraphs
from bot.ui.controls import Asked
from bot.ui.fields import PARTY, REASON
from bot.ui.form import Field
from bot.ui.pages import Page, page, turn_to
from bot.ui.stamps import Stamp
from cogs.prep import haggling as haggle_panel
from cogs.prep.pages import laid_out, may_edit, menus
from cogs.prep.shelves import browse, contents, shelf_at, shelves_of

_ROUNDING = "A total is rounded up when you buy, and down when you sell."
_ALL = ("all", "max", "fill", "full")
_TOO_MANY_TO_SHOW = 10**6


def _trader(table: Table, key: str) -> Holder:
    """With no key, the party, unless it has nothing and the caller has a character."""
    party = Holder(table, None)
    if key and key != PARTY:
        return Holder(table, roster.readable(table, key)).as_seen()
    has_means = party.credits or party.inventory.items
    return party if key or has_means else Holder(table, roster.active(table)).as_seen()


def _key(holder: Holder) -> str:
    return holder.character.handle if holder.character else PARTY


@page("market")
async def stalls(table: Table, key: str) -> Page:
    """The key names the trader and then, after a #, the shelf of a long market."""
    key, _, number = key.partition("#")
    place, holder = markets.market_here(table), _trader(table, key)
    shelves, key = shelves_of(place), _key(holder)
    shelf = shelf_at(shelves, number)
    is_overview, at = bool(shelves and not shelf), f"#{number}" if shelf else ""
    names = _to_sell(holder, place) if is_overview else shelf.names if shelf else place.market
    deals = markets.deals(table, place, names).values()
    for_sale = [d for d in deals if d.to_buy is not None and not is_overview]
    offered = [(d, _for_sale(holder, d)) for d in for_sale if d.ware.stock != 0]
    sold_out = ", ".join(d.name for d in for_sale if d.ware.stock == 0)
    has_fractions = any(price % 1 for d in deals for price in (d.to_buy, d.to_sell) if price)
    wanted = [(d, _wanted(holder, d)) for d in deals if d.to_sell is not None]
    wanted.sort(key=lambda pair: not markets.most_to_sell(holder, pair[0]))
    haggled = places.position(table).haggled
    means = "The party's purse" if key == PARTY else holder.name
    body = paragraphs(
        [
            md.esc(f"{means}: {table.ruleset.cash(holder.credits)}"),
            "" if haggled is None else md.small(haggling.outcome(haggled)),
            md.small(_ROUNDING) if has_fractions else "",
        ],
        [contents(shelves)] if is_overview else [],
        [
            md.bold(shelf.label if shelf else "You can buy"),
            *(_line(d, terms, True) for d, terms in offered),
        ]
        if offered
        else [],
        [md.esc(f"Sold out: {sold_out}")] if sold_out else [],
        ["**You can sell**", *(_line(d, terms, d.to_buy is None) for d, terms in wanted)]
        if wanted
        else [],
    )
    to_buy = [
        Option(d.name, buy.key(Stamp.of(d.terms(selling=False)), Trader(key), d.name), t)
        for d, t in offered
    ]
    to_sell = [
        Option(d.name, sell.key(Stamp.of(d.terms(selling=True)), Trader(key), d.name), terms)
        for d, terms in wanted
        if d.ware.wants != 0 and holder.count_of(d.name)
    ]
    rows = [*menus("Buy", buy, to_buy), *menus("Sell", sell, to_sell)]
    title = f"Market at {place.name}" if place.name != stocking.FIRST_PLACE else place.name
    browsing = browse(shelves, stalls, lambda number: f"{key}#{number}")
    rows = browsing if table.campaign.archived else [*browsing, *rows]
    card = Card(title=md.esc(title), body=body, rows=rows)
    return laid_out("market", key + at, card, _buttons(holder, place, at), shareable=not holder.npc)


def _to_sell(holder: Holder, place: Place) -> list[str]:
    """What they hold that is bought here. The shelves have any that one menu has no room for."""
    held = set(map(fold, holder.things))
    names = [name for name, w in place.market.items() if w.sell is not None and fold(name) in held]
    return names[:MAX_OPTIONS]


def _buttons(holder: Holder, place: Place, at: str) -> list[Button]:
    table, own = holder.table, roster.active(holder.table)
    haggler, buttons = holder.character or own, []
    may_haggle = places.position(table).haggled is None and haggling.in_words(
        table.ruleset, place.haggle
    )
    if haggler and may_haggle and not table.campaign.archived:
        buttons.append(haggle_panel.start.to(haggler.handle).button("Haggle", "good"))
    if holder.character:
        buttons.append(turn_to("market", "Use the purse", PARTY + at))
    elif own:
        buttons.append(turn_to("market", f"Trade as {md.clip(own.name, 15)}", own.handle + at))
    if places.routes_from(table, place):
        buttons += [turn_to("prices", "Prices seen"), turn_to("map", "Map")]
    if may_edit(table):
        buttons += [turn_to("place", "Set prices", place.name), fund.button("Fund the purse")]
    return buttons


def _for_sale(holder: Holder, deal: Deal) -> str:
    stock, clock = deal.ware.stock, markets.clock_of(holder.table, deal.ware)
    parts = [
        asked(deal.to_buy or Fraction()),
        "" if stock is None else f"{stock:,} left",
    ]
    if clock and not clock.gm_only:
        has = "you have" if clock.name == deal.name else clock.name
        parts.append(f"{has} {clock.filled}/{clock.size}")
    return " · ".join(filter(None, parts))


def _wanted(holder: Holder, deal: Deal) -> str:
    table, wants = holder.table, deal.ware.wants
    own = None if holder.character or table.for_everyone else roster.active(table)
    held = holder.count_of(deal.name)
    carried = Holder(table, own).count_of(deal.name) if own else 0
    parts = [
        f"{shown(deal.to_sell or 0)} each",
        "" if wants is None else f"takes {wants:,}" if wants else "takes no more",
        f"you have {held:,}" if held else "",
        f"{own.name} carries {carried:,}" if own and carried else "",
    ]
    return " · ".join(filter(None, parts))


def _line(deal: Deal, terms: str, described: bool) -> str:
    about = f"{deal.ware.text} ({deal.ware.arms})".strip() if deal.ware.arms else deal.ware.text
    line = md.esc(f"{deal.name}: {terms}")
    return f"{line}\n{md.small(about)}" if about and described else line


@page("prices")
async def seen(table: Table) -> Page:
    """For each item, the best price first."""
    here, held = places.here(table), Holder(table, None).things
    own = Holder(table, roster.active(table)).things if not table.for_everyone else {}
    quotes: dict[str, list[tuple[str, str, Quote]]] = defaultdict(list)
    dates = []
    for place in places.known(table).values():
        for name, quote in (place.market if place == here else place.seen).items():
            quotes[fold(name)].append((name, place.name, quote))
        if place != here and place.seen:
            dates.append(f"{place.name} on day {place.left_on}")
    carried, lines = set(map(fold, {*held, *own})), []
    for key in sorted(quotes, key=lambda key: (key not in carried, key)):
        sells, buys = (
            sorted(
                ((each, at) for _, at, q in quotes[key] if (each := q.each(selling)) is not None),
                reverse=selling,
            )
            for selling in (True, False)
        )
        lines += [md.bold(quotes[key][0][0]), _best("Sell", sells), _best("Buy", buys)]
    when = md.small(f"Before haggling. Seen at {', '.join(dates)}.") if dates else ""
    body = paragraphs(lines, [when]) or "The party has seen no market yet."
    buttons = [turn_to("market", "Market")] if here and here.market else []
    return laid_out(
        "prices", "", Card(title="Prices seen", body=body), [*buttons, turn_to("map", "Map")]
    )


def _best(verb: str, prices: list[tuple[Fraction, str]]) -> str:
    listed = ", ".join(f"{shown(price)} at {place}" for price, place in prices)
    return md.esc(f"{verb}: {listed}") if prices else ""


class Trader(NamedTuple):
    who: str
    most: int | None = None  # as their form showed it, with 0 if it showed none

    def __str__(self) -> str:
        return self.who if self.most is None else f"{self.who}#{self.most}"

    @classmethod
    def read(cls, key: str) -> Self:
        who, _, most = key.partition("#")
        return cls(who, int(most) if most else None)


def _deal(table: Table, trader: Trader, name: str) -> tuple[Holder, Deal]:
    holder = inventory.controlled_holder(table, trader.who)
    if (deal := markets.deals(table, markets.market_here(table), [name]).get(name)) is None:
        raise Refusal("That is not traded where the party is now. Open the market again.")
    return holder, deal


def _most_shown(holder: Holder, deal: Deal, selling: bool) -> int:
    most = (markets.most_to_sell if selling else markets.most_to_buy)(holder, deal)
    return most if most < _TOO_MANY_TO_SHOW else 0


def _how_many(holder: Holder, deal: Deal, stamp: Stamp, selling: bool, usual: int | None) -> Asked:
    """With no `usual` there is only one to trade, so it asks only if the terms are news."""
    title = f"{'Sell' if selling else 'Buy'} {deal.name}"
    if usual is None and stamp == Stamp.of(deal.terms(selling)):
        return title, []
    most = _most_shown(holder, deal, selling)
    limit = f", up to {most:,}" if most else ""
    label = f"How many, at {shown(deal.price(selling) or 0)} each{limit}"
    return title, [Field("quantity", label, 13, str(usual or 1), "A number, or all", required=True)]


def _as_the_form_shows(table: Table, stamp: Stamp, trader: Trader, name: str, selling: bool) -> str:
    holder, deal = _deal(table, trader, name)
    trader = Trader(_key(holder), _most_shown(holder, deal, selling))
    return (sell if selling else buy).key(Stamp.of(deal.terms(selling)), trader, deal.name)


async def _trade(
    table: Table, stamp: Stamp, trader: Trader, name: str, quantity: str, selling: bool
) -> Report:
    holder, deal = _deal(table, trader, name)
    if deal.price(selling) is not None and stamp != Stamp.of(deal.terms(selling)):
        raise Refusal(markets.new_price(deal, selling))
    if fold(quantity) in _ALL:
        now = markets.all_of(holder, deal, selling)
        count: int | None = min(now, trader.most or now)
    else:
        count = whole_number(quantity, "a quantity")
    return await (markets.sell if selling else markets.buy)(table, deal.name, count, _key(holder))


@action("market-buy", pin=partial(_as_the_form_shows, selling=False))
async def buy(
    table: Table, stamp: Stamp, trader: Trader, name: str, *, quantity: str = ""
) -> Report:
    return await _trade(table, stamp, trader, name, quantity, selling=False)


@buy.form
async def _ask_bought(table: Table, stamp: Stamp, trader: Trader, name: str) -> Asked:
    holder, deal = _deal(table, trader, name)
    clock = markets.clock_of(table, deal.ware)
    fills_up = clock and not clock.gm_only
    usual = (markets.most_to_buy if fills_up else markets.usual_lot)(holder, deal)
    return _how_many(holder, deal, stamp, False, None if deal.ware.stock == 1 else usual)


@action("market-sell", pin=partial(_as_the_form_shows, selling=True))
async def sell(
    table: Table, stamp: Stamp, trader: Trader, name: str, *, quantity: str = ""
) -> Report:
    return await _trade(table, stamp, trader, name, quantity, selling=True)


@sell.form
async def _ask_sold(table: Table, stamp: Stamp, trader: Trader, name: str) -> Asked:
    holder, deal = _deal(table, trader, name)
    most = markets.most_to_sell(holder, deal)
    return _how_many(holder, deal, stamp, True, None if most == 1 else most)


@action("purse-fund")
async def fund(table: Table, *, amount: Amount = 0, reason: str = "") -> Report:
    return await stocking.fund(table, amount, reason)


@fund.form
async def _ask_funds(table: Table) -> Asked:
    table.require_gm("fund the party's purse")
    amount = Field("amount", "To add, or with a minus, to take", 14, required=True)
    return f"The purse has {table.ruleset.cash(Holder(table, None).credits)}", [amount, REASON]
