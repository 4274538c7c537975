"""What can stand between double brackets in a post."""

from dataclasses import dataclass

from bot.common.errors import Refusal
from bot.game.rolls.checks import CheckOptions, TaskOptions

MAX_ROLLS = 10


@dataclass(frozen=True)
class DiceOptions:
    """Dice, or words that only the campaign can make sense of, such as a macro's name."""

    dice: str
    reason: str = ""


@dataclass(frozen=True)
class Directed:
    """A direction, such as "give Mara Rope"."""

    verb: str
    text: str


RollOptions = DiceOptions | CheckOptions | TaskOptions
Order = RollOptions | Directed


def require_few_rolls(count: int) -> None:
    if count > MAX_ROLLS:
        raise Refusal(f"A post can hold {MAX_ROLLS} rolls and directions. Split it in two.")
