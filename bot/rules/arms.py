"""What makes an item a weapon or armour."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.common.errors import Refusal
from bot.common.model import Frozen, Name
from bot.common.scripts import visible
from bot.common.text import fold, quoted, tidy
from bot.rules.dice import Dice
from bot.rules.dice.letters import D, keyboard_marks
from bot.rules.dice.notation import parse

MAX_ARMOUR = 99
MAX_DAMAGE = 9999
# One group of dice and one number, so that weapons can be compared and none rolls without end.
_DAMAGE = re.compile(r"(?:([1-9]\d?)d([1-9]\d{0,2})(?:([-+])(\d{1,3}))?|([1-9]\d{0,2}))")
_RANGED = re.compile(
    r"((?<!\bel)bow|gun|pistol|revolver|rifle|carbine|musket|blaster|sling|dart|javelin|derringer"
    r"|blunderbuss|launcher|bazooka|cannon|mortar|grenade|shuriken|flamer|thrower)s?\b"
    r"(?! (?:bayonet|butt))|\b(archery|thrown|throwing|smg|acr|pgmp|fgmp|heavy weapons?)\b"
)


def read_damage(text: str) -> str:
    """Damage as people type it, such as 6, 2D or d6 + 1, in its plain form."""
    advice = "Give a number, or dice and a number: 6, 2d6 or 1d6+2."
    plain = keyboard_marks(visible(text))
    try:
        (formula,) = parse(text, {}) if re.search(D, plain) else (None,)
    except (Refusal, ValueError):
        raise Refusal(f"I could not read {quoted(text)} as damage. {advice}") from None
    written = fold(str(formula.expression) if formula else plain).replace(" ", "")
    if not _DAMAGE.fullmatch(written) or (formula and formula.target is not None):
        raise Refusal(f"{quoted(text)} will not do for damage. {advice}")
    return written


def _plain_damage(text: str) -> str:
    try:
        return read_damage(text) if tidy(text) else ""
    except Refusal as refusal:
        raise ValueError(str(refusal).removesuffix(".")) from None


Damage = Annotated[str, Field(max_length=50), AfterValidator(_plain_damage)]


class Arms(Frozen):
    damage: Damage = ""
    armour: Annotated[int, Field(ge=0, le=MAX_ARMOUR)] = 0
    skill: Name | None = None  # a weapon's. With none, the game chooses
    ranged: bool = False

    def __str__(self) -> str:
        parts = [
            self.damage and f"damage {self.damage}",
            self.skill or "",
            "ranged" if self.ranged else "",
            f"armour {self.armour}" if self.armour else "",
        ]
        return ", ".join(filter(None, parts))


def sounds_ranged(*names: str) -> bool:
    return any(_RANGED.search(fold(name)) for name in names)


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: str  # as `read_damage` writes it
    skill: str | None = None
    ranged: bool = False

    @property
    def _parts(self) -> tuple[int, int, int]:
        """How many dice, their sides, and what is added."""
        found = _DAMAGE.fullmatch(self.damage)
        assert found
        count, sides, sign, added, alone = found.groups("")
        return int(count or 0), int(sides or 0), int(alone or f"{sign}{added}" or 0)

    @property
    def average(self) -> float:
        count, sides, added = self._parts
        return count * (sides + 1) / 2 + added

    @property
    def most(self) -> int:
        count, sides, added = self._parts
        return count * sides + added

    def roll(self, dice: Dice) -> tuple[int, str]:
        """Its damage, and the working, such as "Sword 2d6 (3, 5)"."""
        count, sides, added = self._parts
        faces = [dice.randint(1, sides) for _ in range(count)]
        shown = f" ({', '.join(map(str, faces))})" if faces else ""
        return max(0, sum(faces) + added), f"{self.name} {self.damage}{shown}"
