"""The attack roll, which is a house rule, and the author's bonuses that go into it."""

from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from bot.common.display import listed, number, term
from bot.common.errors import Refusal, Remedy
from bot.common.model import Frozen, Name
from bot.rules import conditions
from bot.rules.bricks import rating
from bot.rules.bricks.figure import Figure, State, Type
from bot.rules.bricks.gear import BOWS, ONE_HANDED, TWO_HANDED, Kind
from bot.rules.conditions import MAX_CONDITIONS
from bot.rules.dice import Dice
from bot.rules.rolls import require_modifier
from bot.rules.sheet import HouseRules

LANCE_RUN = 6
CHARGE_DIE = 6
MONSTERS_ARM = 4  # pips, beyond which a monster spits or glares, and cannot be struck back
ATTACK, DEFENCE = "Attack", "Defence"  # what a condition may be for

Small = Annotated[int, Field(ge=-99, le=99)]
Remark = Annotated[str, Field(max_length=200)]


class Range(StrEnum):
    PUNCHING = auto()
    MELEE = auto()
    THROWING = auto()
    SHOOTING = auto()

    @property
    def hand_to_hand(self) -> bool:
        return self in (Range.PUNCHING, Range.MELEE)


_REACHES = {
    Range.MELEE: ONE_HANDED | TWO_HANDED | BOWS,
    Range.THROWING: BOWS | {Kind.DAGGER},
    Range.SHOOTING: BOWS,
}


class Swing(Frozen):
    """One die and what is added to it."""

    sides: Small
    face: Small
    terms: Annotated[tuple[tuple[Remark, Small], ...], Field(max_length=5 + MAX_CONDITIONS)] = ()

    @property
    def total(self) -> int:
        return self.face + sum(value for _, value in self.terms)

    def sum(self, *, sheet: bool = True) -> str:
        """The arithmetic, or without the sheet's numbers only the die and the total."""
        if not self.sides:  # what is left of an earlier roll
            return number(self.face)
        die = f"1d{self.sides} ({self.face})"
        if not sheet:
            return f"{die}, total {number(self.total)}"
        return f"{die}{''.join(term(*each) for each in self.terms)} = {number(self.total)}"


class Clash(Frozen):
    range: Range
    attack: Swing
    defence: Swing
    hits: Small = 0
    why: Annotated[tuple[Remark, ...], Field(max_length=5)] = ()
    spell: Name | None = None

    @property
    def countered(self) -> bool:
        """The hits are the defender's."""
        return bool(self.hits) and self.defence.total > self.attack.total


def ranges(figure: Figure) -> list[Range]:
    if figure.monster:
        distant = [Range.SHOOTING] if figure.monster.reach > MONSTERS_ARM else []
        return [Range.PUNCHING, Range.MELEE, *distant]
    return [each for each in Range if each is Range.PUNCHING or figure.pieces(_REACHES[each])]


def usual_range(figure: Figure) -> Range:
    reached = ranges(figure)
    return next(r for r in (Range.SHOOTING, Range.MELEE, Range.PUNCHING) if r in reached)


def reach(figure: Figure, at: Range, house: HouseRules) -> int:
    """In pips."""
    if figure.monster and at is not Range.PUNCHING:
        most = figure.monster.reach
        return min(most, MONSTERS_ARM) if at is Range.MELEE else most
    return house[f"{at} reach"]


def range_at(figure: Figure, pips: int, house: HouseRules) -> Range | None:
    """The shortest of the figure's ranges that covers this distance."""
    return next((at for at in ranges(figure) if pips <= reach(figure, at, house)), None)


def require_reach(figure: Figure, wanted: Range) -> None:
    if wanted not in (reached := ranges(figure)):
        needs = {Range.MELEE: "a weapon longer than a dagger", Range.THROWING: "a dagger or a bow"}
        raise Refusal(
            f"An attack at {wanted} range needs {needs.get(wanted, 'a bow or a crossbow')}."
            f" This figure can attack at {listed(list(reached), 'or')} range."
        )


def attack_terms(
    figure: Figure, at: Range, house: HouseRules, modifier: int = 0, *, is_a_spell: bool = False
) -> rating.Terms:
    """A spell has its own bonus, and adds CR only hand to hand."""
    require_modifier(modifier)
    own = [("CR", rating.rating(figure, house))] if at.hand_to_hand or not is_a_spell else []
    own += [("spell", house["spell bonus"])] if is_a_spell else []
    close = figure.type is Type.ROGUE and at in (Range.PUNCHING, Range.THROWING)
    extras = [(f"rogue {at}", int(close)), ("modifier", modifier)]
    passing = conditions.terms(figure.conditions, ATTACK)
    return [*own, *(each for each in extras if each[1]), *passing]


def clash(
    attacker: Figure,
    defender: Figure,
    at: Range,
    house: HouseRules,
    dice: Dice,
    *,
    moved: int = 0,
    modifier: int = 0,
    spell: tuple[str, int] | None = None,
) -> Clash:
    """Both roll, the attacker first.

    `moved` is how many pips the attacker has just ridden. A `spell` is its name and its hits.
    """
    sides = house["attack die"]
    guard = [
        ("CR", rating.rating(defender, house)),
        *conditions.terms(defender.conditions, DEFENCE),
    ]
    terms = attack_terms(attacker, at, house, modifier, is_a_spell=bool(spell)), guard
    attack, defence = (Swing(sides=sides, face=dice.randint(1, sides), terms=t) for t in terms)
    hits, why = 0, list[str]()
    if attack.total > defence.total:
        hits, why = (
            (spell[1], []) if spell else hits_scored(attacker, attack.face, at, house, moved)
        )
    elif defence.total > attack.total and at.hand_to_hand and defender.state is State.STANDING:
        hits, why = hits_scored(defender, defence.face, at, house)
    name = spell[0] if spell else None
    return Clash(range=at, attack=attack, defence=defence, hits=hits, why=why, spell=name)


def hits_scored(
    figure: Figure, face: int, at: Range, house: HouseRules, moved: int = 0
) -> tuple[int, list[str]]:
    """The hits that a winner lands, and the reason for each beyond the first."""
    hits, why = figure.monster.hits if figure.monster else 1, []
    if weapon := rating.two_handed_weapon(figure):
        if weapon.kind is not Kind.LANCE:
            hits, why = 2, ["A two-handed weapon scores two hits."]
        elif figure.has(Kind.HORSE) and moved >= LANCE_RUN:
            hits, why = 2, ["A charging lance scores two hits."]
        elif moved:
            why = [f"For two hits a lance needs a ride of {LANCE_RUN} pips, and this was {moved}."]
    if figure.type is Type.FIGHTER and at.hand_to_hand and face == house["attack die"]:
        hits = hits * 2 if house["gorehead"] else hits + 1
        why.append(f"A natural {face} {'doubles the hits' if house['gorehead'] else 'adds a hit'}.")
    return hits, why


def charge(rider: Figure, house: HouseRules, dice: Dice) -> Swing:
    """How far the horse runs."""
    if rider.type is not Type.FIGHTER:
        raise Refusal("Only a fighter can charge. Make an ordinary attack.", Remedy.PLAY)
    if not rider.has(Kind.HORSE):
        raise Refusal("A charge needs a horse, dragon or chariot. Add one with /minifig equip.")
    face = dice.randint(1, CHARGE_DIE)
    return Swing(sides=CHARGE_DIE, face=face, terms=[("horse", house["horse move"])])


def charge_range(rider: Figure, other: Figure) -> Range:
    """The longer of the two reaches."""
    return Range.MELEE if Range.MELEE in (*ranges(rider), *ranges(other)) else Range.PUNCHING
