"""What a market charges and pays, and how haggling moves that."""

from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from pydantic import Field

from bot.common.display import Tone, Verdict
from bot.common.model import Frozen

MAX_PRICE = 100_000_000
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

    def to_buy(self, percent: int) -> Fraction | None:
        """The price of one. Neither price passes the middle, so selling back never gains."""
        if self.buy is None:
            return None
        return max(Fraction(self.buy * (100 - percent), 100), self._middle or Fraction())

    def to_sell(self, percent: int) -> Fraction | None:
        if self.sell is None:
            return None
        moved = Fraction(self.sell * (100 + percent), 100)
        return moved if self._middle is None else min(moved, self._middle)

    @property
    def _middle(self) -> Fraction | None:
        return None if self.buy is None or self.sell is None else Fraction(self.buy + self.sell, 2)


def charged(each: Fraction, count: int) -> int:
    """A lot is rounded in the market's favour, so that splitting it gains nothing."""
    return ceil(each * count)


def paid(each: Fraction, count: int) -> int:
    return floor(each * count)


def shown(price: Fraction | int) -> str:
    return f"{float(price):,.2f}".removesuffix(".00")
