"""Stocking a market from a price list: it asks what is in doubt, and is then one entry."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from bot.common.display import Tone, counted, listed
from bot.common.errors import Refusal
from bot.common.text import checksum, clipped, fold
from bot.game.core.documents.items import MAX_ITEM_TEXT
from bot.game.core.report import Line, Report, TooLate, small
from bot.game.core.routes import look
from bot.game.core.table import Table
from bot.game.items import inventory
from bot.game.items.holders import Holder
from bot.game.prep import routes, stocking
from bot.game.prep.by_name import record_for_gms
from bot.game.prep.documents import MarketItem, OfferedPrices, Place
from bot.game.prep.uploads import still_offered
from bot.rules.prep import coins, costs
from bot.rules.prep.price_list import Good, Reading
from bot.rules.prep.prices import MAX_PRICE, Quote, bundle, shown

_MOST_NAMED = 8
_MOST_SHOWN = 5
_ADVICE = "Give each item a line, such as Rope 5 gp, or a table with the headings Item and Cost."


class _Question(Exception):
    def __init__(self, key: str, title: str, *lines: str, choices: Mapping[str, str]) -> None:
        """`choices` has each answer's label."""
        self.key, self.title, self.lines, self.choices = key, title, lines, choices


async def load(
    table: Table,
    reading: Reading,
    query: str | None = None,
    rates: str = "",
    answers: Mapping[str, str] | None = None,
) -> Report:
    table.require_gm(stocking.DEED)
    table.require_unarchived()
    given, place = coins.read_rates(rates), stocking.market_named(table, query)
    loading = _Loading(table, reading, answers or {})
    try:
        wares = loading.wares(given, place.market if place else {})
    except _Question as question:
        offer = OfferedPrices(
            id=table.new_id(),
            user=table.caller.user,
            text=reading.source,
            place=place.name if place else None,
            rates=rates,
            answers=dict(answers or {}),
        )
        table.save_without_undo(offer)
        return _ask(offer.id, question)
    place = place or stocking.first_market(table)
    stocking.save_market(table, place, place.market | wares)
    return loading.record(place, wares)


def _ask(upload: int, question: _Question) -> Report:
    buttons = [
        routes.prices_answer.to(upload, question.key, answer).button(label)
        for answer, label in question.choices.items()
    ]
    return Report(
        title=question.title,
        lines=[*question.lines, "I load nothing until this is answered."],
        tone=Tone.MIXED,
        offers=[*buttons, routes.prices_drop.to(upload).button("Cancel")],
        private=True,
    )


async def offered(table: Table, upload: int) -> OfferedPrices:
    table.require_gm(stocking.DEED)
    return await still_offered(
        table, OfferedPrices, upload, "Load the list again with /market load."
    )


async def answer(table: Table, upload: int, reading: Reading, key: str, chosen: str) -> Report:
    table.delete_without_undo(offer := await offered(table, upload))
    return await load(table, reading, offer.place, offer.rates, offer.answers | {key: chosen})


async def drop(table: Table, upload: int) -> Report:
    table.delete_without_undo(await offered(table, upload))
    return Report(title="Nothing was loaded", private=True)


def _some(names: list[str], most: int = _MOST_NAMED) -> str:
    """Names may have commas of their own."""
    more = [f"and {len(names) - most:,} more"] if names[most:] else []
    return "; ".join([*(clipped(name, 90) for name in names[:most]), *more])


class _Loading:
    """A list's goods as this game's wares, and what the GM is told of them."""

    def __init__(self, table: Table, reading: Reading, answers: Mapping[str, str]) -> None:
        self._table, self._reading, self._answers = table, reading, answers
        self._left_out = defaultdict(list, {k: [*v] for k, v in reading.left_out.items()})
        self._remarks = defaultdict(list, {k: [*v] for k, v in reading.remarks.items()})
        self._costs = [cost for good in reading.goods for cost in good.costs]
        self._money = ""  # how its coins were counted

    def wares(self, given: coins.Rates, market: Mapping[str, MarketItem]) -> dict[str, MarketItem]:
        """Those that are to be added or changed."""
        stocking.require_room(len(self._reading.goods))
        known = {fold(name): name for name in market}
        has_others = bool(known.keys() - {fold(good.name) for good in self._reading.goods})
        marks, rates = self._decimal_marks(), self._rates(given, has_others)
        wares = {}
        for good in self._counted():
            name = known.get(fold(good.name), good.name)
            if ware := self._ware(good, market.get(name, MarketItem()), rates, marks):
                wares[name] = ware
        if not wares:
            reasons = self._reasons() or [_ADVICE]
            raise Refusal("\n".join(["I found no price that I could use in that.", *reasons]))
        stocking.require_room(len(market.keys() | wares.keys()))
        changed = {name: ware for name, ware in wares.items() if ware != market.get(name)}
        self._remarks["Here already, just as listed"] = [n for n in wares if n not in changed]
        if not self._may_replace(changed, market):
            self._remarks["Kept as they were"] = [name for name in changed if name in market]
            changed = {name: ware for name, ware in changed.items() if name not in market}
        if not changed:
            raise TooLate("\n".join(["The market has all of that already.", *self._reasons()]))
        return changed

    def _chosen(self, question: _Question) -> str:
        if (chosen := self._answers.get(question.key, "")) not in question.choices:
            raise question
        return chosen

    def _decimal_marks(self) -> list[str]:
        marks = []
        for mark, number in coins.numbers_in_doubt(self._costs).items():
            low, high = sorted(costs.meanings(number).values())
            question = _Question(
                "point" if mark == "." else "comma",
                f"How much is {number}?",
                "The other prices do not settle it. Your answer goes for all that are written so.",
                choices={"whole": f"{high} (thousands)", "decimal": f"{float(low):g} (decimals)"},
            )
            marks += [mark] if self._chosen(question) == "decimal" else []
        return marks

    def _counted(self) -> list[Good]:
        """The goods, with each number that the list does not explain as the GM says it is."""
        goods = self._reading.goods
        if not (doubted := [good for good in goods if good.count > 1]):
            return goods
        question = _Question(
            "count",
            "What are these numbers?",
            _some([f"{good.name}: {good.count:,}" for good in doubted]) + ".",
            "Your answer goes for all of them.",
            choices={
                "lot": "How many the price buys",
                "stock": "The stock",
                "out": "Leave them out",
            },
        )
        match self._chosen(question):
            case "lot":
                return [_as_a_lot(good) for good in goods]
            case "stock":
                return [replace(good, stock=good.count or good.stock) for good in goods]
        self._left_out["a number that I cannot explain"] = [good.name for good in doubted]
        return [good for good in goods if good.count <= 1]

    def _rates(self, given: coins.Rates, has_others: bool) -> coins.Rates:
        """What each coin is worth in the game's money. A bare number's is "", if it can be told."""
        if not (every := {coin for cost in self._costs for coin in cost.coins if coin}):
            return {"": Fraction(1)}
        families = coins.families_of(
            self._costs, given or coins.own_rates(self._reading.rates, every)
        )
        family = self._family(families, every)
        used = every & family.keys()
        unit = self._unit(family, used, must_ask=has_others or bool(given))
        rate = f" ({coins.exchange(family, used | {unit})})" if used != {unit} else ""
        self._money = f"I took 1 {coins.label(unit)} for {self._table.ruleset.cash(1)}{rate}."
        rates = {coin: family[coin] / family[unit] for coin in used}
        return rates | ({"": rates[min(used)]} if len(every) == 1 else {})

    def _family(self, families: list[coins.Rates], every: set[str]) -> coins.Rates:
        """The coins whose prices are kept."""
        if len(families) == 1:
            return families[0]
        kinds = [[coins.label(c) for c in each if c in every] for each in families[:_MOST_NAMED]]
        strangers = every - families[0].keys()
        names = [g.name for g in self._reading.goods if any(c.coins & strangers for c in g.costs)]
        ours, *theirs = (kind[0] for kind in kinds)
        question = _Question(
            "strangers",
            "Which prices shall I keep?",
            f"I do not know what {listed(theirs, 'or')} is worth in {ours}: {_some(names)}.",
            "To keep them all, load the list again and give coins, with your numbers: "
            + " = ".join(f"… {kind[0]}" for kind in kinds),
            choices={str(n): clipped(f"Only {listed(kind)}", 60) for n, kind in enumerate(kinds)},
        )
        return families[int(self._chosen(question))]

    def _unit(self, family: coins.Rates, used: set[str], *, must_ask: bool) -> str:
        """The coin that the game's money is counted in. Nothing keeps an earlier list's."""
        money, main = self._table.ruleset.money, next(iter(family))
        if (own := costs.coin_called(money)) in family:
            return own
        if not must_ask and (used == {main} or (len(used) == 1 and main != "gp")):
            return min(used)
        offered = used | {main} if len(used) > 1 else family.keys() - ({"ep", "pp"} - used)
        choices = sorted(offered, key=lambda coin: -family[coin])[:_MOST_NAMED]
        lines = [
            f"This game counts in whole {money}. I take it that {coins.exchange(family, choices)}."
            " If not, load the list again and say what the coins are worth.",
            "What costs less than the coin that you choose is sold in bundles, such as 10 for 1.",
        ]
        if len(choices) == 1:
            lines = [
                f"The market's prices are in {money}, and this list's are in {coins.label(main)}."
                " If those are not worth the same, load the list again and give coins, with your"
                f" numbers: … {money} = … {coins.label(main)}"
            ]
        question = _Question(
            "unit",
            f"What is {self._table.ruleset.cash(1)} worth?",
            *lines,
            choices={coin: f"1 {coins.label(coin)}" for coin in choices},
        )
        return self._chosen(question)

    def _ware(
        self, good: Good, old: MarketItem, rates: coins.Rates, marks: list[str]
    ) -> MarketItem | None:
        """What the list does not give stays as it was."""
        if good.costs == [costs.FREE]:
            rates = {"": Fraction(1)}
        if unknown := {coin for cost in good.costs for coin in cost.coins} - rates.keys():
            reason = "in a coin whose worth I do not know" if any(unknown) else "no coin is named"
            return self._leave_out(good, reason)
        buy, sell = (
            coins.worth(cost, rates, marks) if cost else old.each(selling)
            for cost, selling in ((good.buy, False), (good.sell, True))
        )
        if buy is not None and sell is not None and sell > buy:
            return self._leave_out(good, "the party could sell it for more than it pays")
        try:
            prices = Quote.of(buy, sell).model_dump()
        except Refusal:
            return self._leave_out(good, f"the price is over {MAX_PRICE:,}, or too fine to count")
        if len(good.text) > MAX_ITEM_TEXT:
            self._remarks[f"Text cut to {MAX_ITEM_TEXT} characters"].append(good.name)
        ware = self._described(good, old.replace(**prices))
        if ware.clock and (ware.sell is not None or ware.arms):
            return self._leave_out(good, "it fills a clock here")
        return ware

    def _leave_out(self, good: Good, reason: str) -> MarketItem | None:
        self._left_out[reason].append(good.name)
        return None

    def _described(self, good: Good, ware: MarketItem) -> MarketItem:
        table, arms, text = self._table, ware.arms, good.text
        if (good.damage or good.armour) and table.combat.has_items_as_arms:
            typed = inventory.Description(damage=good.damage or None, armour=good.armour or None)
            arms = inventory.arms_of(Holder(table, None), good.name, typed.over(ware.arms))
        elif good.damage or good.armour:
            facts = (
                good.damage and f"damage {good.damage}",
                good.armour and f"armour {good.armour}",
            )
            text = "; ".join(each for each in (*facts, text) if each)
            self._remarks[f"In {table.ruleset.title}, these are plain items"].append(good.name)
        return ware.replace(
            arms=arms,
            text=clipped(text, MAX_ITEM_TEXT) or ware.text,
            group=good.group or ware.group,
            stock=ware.stock if good.stock is None else good.stock,
        )

    def _may_replace(self, wares: dict[str, MarketItem], market: Mapping[str, MarketItem]) -> bool:
        if not (clashes := [name for name in wares if name in market]):
            return True
        # An answer is to these very items, so one that has changed since is asked about again.
        agreed, new = f"{checksum(*((n, market[n]) for n in clashes)):x}", len(wares) - len(clashes)
        names = [_change(name, market[name], wares[name]) for name in clashes]
        question = _Question(
            "replace",
            "Change what the market has?",
            f"These are traded here already, and the list differs: {_some(names)}.",
            f"It also has {counted(new, 'new item')}." if new else "It has no new items.",
            choices=({"keep": "Keep mine, add the rest"} if new else {}) | {agreed: "Change them"},
        )
        return self._chosen(question) == agreed

    def _reasons(self) -> list[str]:
        return [f"Left out ({why}): {_some(names)}." for why, names in self._left_out.items()]

    def record(self, place: Place, wares: dict[str, MarketItem]) -> Report:
        arms = [ware.arms for ware in wares.values() if ware.arms]
        changed = sum(name in place.market for name in wares)
        counts = [
            (len(wares) - changed, "added"),
            (changed, "changed"),
            (sum(bool(each.damage) for each in arms), "with damage"),
            (sum(bool(each.armour) for each in arms), "with armour"),
            (sum(bundle(ware.each(selling=False)) > 1 for ware in wares.values()), "in bundles"),
        ]
        summary = ", ".join(f"{count:,} {what}" for count, what in counts if count) + "."
        prose = self._reading.passed_over
        notes: list[Line] = [
            self._money,
            *(f"{name}: {stocking.in_words(wares[name])}" for name in list(wares)[:_MOST_SHOWN]),
            f"…and {len(wares) - _MOST_SHOWN:,} more." if len(wares) > _MOST_SHOWN else "",
            *self._reasons(),
            *(small(f"{what}: {_some(names)}.") for what, names in self._remarks.items() if names),
            small(f"Taken for headings or prose: {_some(prose, 5)}." if prose else ""),
        ]
        title = f"{counted(len(wares), 'price')} loaded at {place.name}"
        report = record_for_gms(self._table, title, summary, notes=notes)
        offers = [look.to("place", place.name).button("See them all")]
        return report.replace(tone=Tone.GOOD, hints=["/undo takes all of it back."], offers=offers)


def _as_a_lot(good: Good) -> Good:
    buy, sell = (cost and cost.for_a_lot_of(good.count or 1) for cost in (good.buy, good.sell))
    return replace(good, buy=buy, sell=sell)


def _change(name: str, old: MarketItem, new: MarketItem) -> str:
    was, now = old.each(selling=False), new.each(selling=False)
    stocks = ("unlimited" if each.stock is None else f"{each.stock:,}" for each in (old, new))
    differences = {
        " to ".join("none" if each is None else shown(each) for each in (was, now)): was != now,
        "what it sells for": old.each(selling=True) != new.each(selling=True),
        f"stock {' to '.join(stocks)}": old.stock != new.stock,
        "damage or armour": old.arms != new.arms,
        "text": old.text != new.text,
        "shelf": old.group != new.group,
    }
    said = ", ".join(what for what, differs in differences.items() if differs)
    return f"{name} ({said})" if said else name
