"""The shape of a 2d6 result. Each game rolls in its own way; all are shown and kept alike."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.rules.dice import Pair, show_pair
from bot.rules.display import Verdict, number, signed
from bot.rules.errors import Refusal
from bot.rules.model import Frozen, Name

MAX_MODIFIER = 10


class Challenge(Frozen):
    """What a GM asks the table to roll."""

    skill: Name
    difficulty: Annotated[int, Field(ge=-99, le=99)] | None = None
    stat: Name | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Roll:
    skill: str
    dice: Pair
    working: str  # the roller's own side of the sum
    total: int
    verdict: Verdict
    against: str = ""  # the rest of the sum, such as " − difficulty 20"
    margin: int | None = None
    chance: int | None = None  # of success, in 36, before the dice fell
    notes: tuple[str, ...] = ()
    paid_from: str = ""  # the gauge that the roll drew on
    margin_note: str = ""  # only for those who may know the difficulty and the sheet

    def sum(self, *, sheet: bool = True, difficulty: bool = True) -> str:
        """The arithmetic, leaving out the sheet's numbers or the difficulty if they are secret."""
        judged = difficulty and self.margin is not None
        if not sheet:
            own = f"{show_pair(self.dice)}, total {number(self.total)}"
        else:
            own = self.working if judged else f"{self.working} = {number(self.total)}"
        return f"{own}{self.against} = {signed(self.margin or 0)}" if judged else own


def decided_by_dice(chance: int | None) -> bool:
    return chance is not None and 0 < chance < 36


def require_modifier(modifier: int) -> None:
    if abs(modifier) > MAX_MODIFIER:
        raise Refusal(f"A modifier is between −{MAX_MODIFIER} and +{MAX_MODIFIER}.")
