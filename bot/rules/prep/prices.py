"""What a market charges and pays, and how haggling moves that."""

from fractions import Fraction
from math import ceil, floor, lcm
from typing import Annotated

from pydantic import Field

from bot.common.display import Tone, Verdict
from bot.common.errors import Refusal
from bot.common.model import Frozen

MAX_PRICE = 100_000_000
MAX_PER = 10_000
MAX_WARES = 500  # in one market
MAX_RATES = 100  # characters that say what a list's coins are worth
RATES_EXAMPLE = "1 gp = 20 sp = 240 cp"
USUAL_SWING = 20  # per cent
MAX_SWING = 50
Price = Annotated[int, Field(ge=0, le=MAX_PRICE)]

# In quarters of a market's swing, in the party's favour.
_BY_RESULT = {
    "Magnificent Success": 4,
    "Notable Success": 2,
    "Ordinary Success": 1,
    "Partial Failure": 0,
    "Ordinary Failure": -2,
    "Serious Failure": -4,
}
_SUCCESSES = (Tone.TRIUMPH, Tone.GOOD, Tone.FAIR)


def haggled_by(verdict: Verdict, swing: int) -> int:
    """The per cent by which prices move for the party or, below 0, against it."""
    quarters = _BY_RESULT.get(verdict.name, 2 if verdict.tone in _SUCCESSES else -2)
    return int(Fraction(swing * quarters, 4))


class Quote(Frozen):
    """The party pays `buy`, and is paid `sell`. None is not on offer."""

    buy: Price | None = None
    sell: Price | None = None
    per: Annotated[int, Field(ge=1, le=MAX_PER)] = 1  # how many both prices are for

    @staticmethod
    def of(buy: Fraction | int | None, sell: Fraction | int | None) -> "Quote":
        """From the prices of one, which need not be whole."""
        per = lcm(*(price.denominator for price in (buy, sell) if price is not None))
        lot_buy, lot_sell = (None if price is None else int(price * per) for price in (buy, sell))
        if per > MAX_PER or max(lot_buy or 0, lot_sell or 0) > MAX_PRICE:
            raise Refusal("That price is too fine to count. Round it.")
        return Quote(buy=lot_buy, sell=lot_sell, per=per)

    def each(self, selling: bool) -> Fraction | None:
        """The price of one, before haggling."""
        price = self.sell if selling else self.buy
        return None if price is None else Fraction(price, self.per)

    def to_buy(self, percent: int) -> Fraction | None:
        """The price of one. Neither price passes the middle, so selling back never gains."""
        if self.buy is None:
            return None
        return max(Fraction(self.buy * (100 - percent), 100 * self.per), self._middle or Fraction())

    def to_sell(self, percent: int) -> Fraction | None:
        if self.sell is None:
            return None
        moved = Fraction(self.sell * (100 + percent), 100 * self.per)
        return moved if self._middle is None else min(moved, self._middle)

    @property
    def _middle(self) -> Fraction | None:
        if self.buy is None or self.sell is None:
            return None
        return Fraction(self.buy + self.sell, 2 * self.per)


def charged(each: Fraction, count: int) -> int:
    """A lot is rounded in the market's favour, so that splitting it gains nothing."""
    return ceil(each * count)


def paid(each: Fraction, count: int) -> int:
    return floor(each * count)


def bundle(each: Fraction | None) -> int:
    """As many as the smallest payment buys, so that none of it is wasted on fewer."""
    return max(floor(1 / each), 1) if each else 1


def asked(each: Fraction) -> str:
    return f"{bundle(each):,} for 1" if bundle(each) > 1 else f"{shown(each)} each"


def shown(price: Fraction | int) -> str:
    if 0 < price < 1 and (price * 100).denominator > 1:
        return f"{float(price):.5f}".rstrip("0")
    return f"{float(price):,.2f}".removesuffix(".00")
