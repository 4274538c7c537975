"""All that a fight may ask of a game: its attack, its damage and its choices.

The defaults make a whole fight for any game that has opposed checks: the higher roll hits, and
the weapon's damage, less armour, comes off the sheet's first gauge.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from types import MappingProxyType
from typing import TYPE_CHECKING

from bot.common.display import Gauge
from bot.common.errors import Refusal
from bot.rules.arms import Weapon
from bot.rules.board import Board, Spot
from bot.rules.conditions import Condition
from bot.rules.dice import Dice
from bot.rules.effects import Fallen
from bot.rules.moves import GameMove
from bot.rules.rolls import Challenge, Check, Roll
from bot.rules.sheet import HouseRules, Outside, Sheet

if TYPE_CHECKING:
    from bot.rules.ruleset import Ruleset

BARE_HANDS = "Bare hands"


class Hurt(StrEnum):
    """All that players are told of a foe's state."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY = "badly hurt"
    DOWN = "down"


@dataclass(frozen=True, kw_only=True)
class Side:
    """What one of the two brings to an attack."""

    sheet: Sheet
    effort: int = 0
    traits: str = ""
    modifier: int = 0
    boon: int = 0
    sealed_effort: int = 0
    how: str = ""  # answers to what the game's attack asks
    is_npc: bool = False
    again: tuple[Fallen, str] | None = None  # a miss's dice, and the second chance that is taken
    outside: Outside = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Exchange:
    """An attack, rolled. The sheets have paid for it, but have taken no damage yet."""

    attacker: Sheet
    defender: Sheet
    attack: Roll
    defence: Roll | None = None
    hit: bool = False
    force: int = 0  # the damage before armour
    working: str = ""  # how that came about, such as "Knife 6 × 1.5"
    least: int = 0  # what gets through any armour
    backfire: int = 0  # damage to the attacker
    target_rolled: bool = False  # `attack` is the target's roll to avoid it
    is_against_a_sheet: bool = False  # the difficulty is a number of whoever did not roll
    ignores_armour: bool = False
    tells_attacker: bool = False  # `working` has numbers from their sheet
    tells_target: bool = False

    def damage(self, armour: int) -> int:
        return max(self.force - armour, self.least)


@dataclass(frozen=True)
class Standee:
    """A figure on a board, as it is to be drawn."""

    sheet: Sheet
    name: str
    spot: Spot
    tag: str
    is_foe: bool
    is_up: bool
    veiled: bool  # its armour is a secret
    came_from: Spot | None = None  # if it has moved since its side's last turn began


@dataclass(frozen=True)
class Care:
    """What a rest or a treatment did."""

    sheet: Sheet
    title: str
    working: str = ""
    roll: Roll | None = None
    rolled: bool = False


class Combat:
    """One game's fights, under one campaign's house rules."""

    has_fights = True
    move: GameMove | None = None  # that an attack is made with, in a game that has those
    answers: Mapping[str, str] = MappingProxyType({})  # its defaults for what that asks
    has_items_as_arms = True  # false where a sheet has weapons of its own
    has_ranged_weapons = False
    has_board = False
    has_rests = False  # whether it has `rest`
    has_first_aid = False
    has_damage_rules = False  # false where damage only comes off the first pool
    skill: str | None = None  # for a weapon that names none. By default, the attacker's best
    unarmed_damage = "1"
    stances: Sequence[tuple[Condition, str]] = ()  # each with what it does

    def __init__(self, game: "Ruleset", house: HouseRules) -> None:
        self.game, self.house = game, house

    @property
    def npc_effort(self) -> int:
        return self.game.usual_effort

    def bare_hands(self) -> Weapon:
        return Weapon(BARE_HANDS, self.unarmed_damage)

    def needs_approval(self, item: str) -> bool:
        """Whether an item of this name does something, though it is neither weapon nor armour."""
        return False

    def casts_a_spell(self, text: str) -> bool:
        """Whether these words in a post's brackets do, in a game that has a `cast` direction."""
        return False

    def check(self, side: Side, weapon: Weapon) -> Check:
        """The attacker's roll."""
        levels = side.sheet.levels()
        skill = (
            weapon.skill or self.skill or max(levels, key=levels.__getitem__, default="Fighting")
        )
        return _as_check(side, Challenge(skill=skill))

    def skills_in_doubt(self, sheet: Sheet, weapon: Weapon) -> list[str]:
        """Those that the weapon may be used with, if the game cannot tell which."""
        return []

    def read_answers(self, text: str) -> str:
        raise Refusal(f"An attack in {self.game.title} asks for nothing. Leave “how” out.")

    def chance(self, attacker: Side, target: Side, weapon: Weapon) -> str:
        """Of a hit, if the attacker's player may know it."""
        return ""

    def formula(self, side: Side, weapon: Weapon) -> str:
        return self.game.check_odds(side.sheet, self.check(side, weapon)).formula

    def exchange(self, attacker: Side, defender: Side, weapon: Weapon, dice: Dice) -> Exchange:
        rolled = self._opposed(attacker, defender, weapon, dice)
        if (rolled.attack.margin or 0) <= 0:
            return rolled
        force, working = weapon.roll(dice)
        return replace(rolled, hit=True, force=force, working=working)

    def _opposed(self, attacker: Side, defender: Side, weapon: Weapon, dice: Dice) -> Exchange:
        check = self.check(attacker, weapon)
        defending = defender.sheet, _as_check(defender, check.challenge)
        (first, attack), (second, defence) = self.game.oppose(
            (attacker.sheet, check), defending, dice
        )
        return Exchange(attacker=first, defender=second, attack=attack, defence=defence)

    def harmed(self, sheet: Sheet, amount: int) -> Sheet:
        """With every choice made for them."""
        return self._moved(sheet, -amount)

    def healed(self, sheet: Sheet, amount: int) -> Sheet:
        return self._moved(sheet, amount)

    def _moved(self, sheet: Sheet, change: int) -> Sheet:
        if not (harm := sheet.harm()):
            return sheet
        pool, way = harm
        return sheet.with_stat(
            pool.label, min(max(pool.value - way * change, pool.lowest), pool.maximum)
        )

    def up_to_a_choice(self, sheet: Sheet, amount: int) -> tuple[Sheet, int]:
        """Take damage until the victim has something to decide. Returns what is left of it."""
        return self.harmed(sheet, amount), 0

    def places(self, sheet: Sheet) -> dict[str, int]:
        """Where damage can go, and how much each place has room for."""
        harm = sheet.harm()
        return {harm[0].label: _left(*harm)} if harm and _left(*harm) else {}

    def placed(self, sheet: Sheet, place: str, amount: int) -> tuple[Sheet, int]:
        """Put as much as fits in one place, and go on up to the next choice."""
        if not (room := self.places(sheet).get(place)):
            raise Refusal(f"{place} has nothing left to lose. Pick something else.")
        taken = min(room, amount)
        return self.up_to_a_choice(sheet.with_stat(place, room - taken), amount - taken)

    def hurt(self, sheet: Sheet) -> Hurt:
        harm = sheet.harm()
        left, whole = (_left(*harm), harm[0].maximum - harm[0].lowest) if harm else (0, 0)
        if left == whole:
            return Hurt.UNHURT
        return Hurt.HURT if 2 * left > whole else Hurt.BADLY if left else Hurt.DOWN

    def status(self, sheet: Sheet) -> str:
        """The numbers behind `hurt`, in a line."""
        return " · ".join(gauge.figures for gauge in sheet.gauges())

    def initiative(self, sheet: Sheet, dice: Dice) -> tuple[int, ...] | None:
        """Higher goes first. None leaves a fixed order as the GM named it."""
        return None

    def first_aid(self, healer: Sheet, patient: Sheet, dice: Dice, *, on_self: bool) -> Care:
        raise self.game.suggesting("recover", f"{self.game.title} has no first aid.")

    def rest(self, sheet: Sheet, kind: str, dice: Dice, doctors: Sequence[Sheet] = ()) -> Care:
        raise self.game.suggesting("recover", f"{self.game.title} has no rest.")

    def convalesce(self, sheet: Sheet, days: int, dice: Dice, *, rested: bool) -> tuple[Sheet, str]:
        """The healing of some story days that takes dice, and a line on it."""
        return sheet, ""

    def needs(self, sheet: Sheet) -> str:
        """The care without which they will not heal, if any."""
        return ""

    def pace(self, sheet: Sheet) -> int:
        """Pips that it moves in a round."""
        return 0

    def reach(self, sheet: Sheet, weapon: str | None = None) -> tuple[int, int]:
        """Pips at which it likes to attack, and the most at which it can."""
        return 0, 0

    def after_moving(self, sheet: Sheet) -> Sheet:
        """Having paid for a move, if that costs anything."""
        return sheet

    def picture(self, board: Board, standees: Sequence[Standee]) -> Callable[[], bytes] | None:
        """A function that draws the board as a PNG."""
        return None


def _left(pool: Gauge, way: int) -> int:
    """The damage that it can still take."""
    return pool.maximum - pool.value if way > 0 else pool.value - pool.lowest


def _as_check(side: Side, challenge: Challenge) -> Check:
    return Check(
        challenge=challenge,
        effort=side.effort,
        traits=side.traits,
        modifier=side.modifier,
        sealed_effort=side.sealed_effort,
        boon=side.boon,
        outside=side.outside,
    )
