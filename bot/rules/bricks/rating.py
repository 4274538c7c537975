"""What a figure's gear is worth in a fight: its CR, and the hits that it can block."""

from bot.rules.bricks.figure import Figure, Type
from bot.rules.bricks.gear import HATS, HELMETS, TWO_HANDED, WEAPONS, Kind, Piece
from bot.rules.sheet import HouseRules

Terms = list[tuple[str, int]]

_DISCARDS = {
    Type.FIGHTER: frozenset[Kind](),
    Type.MONSTER: frozenset[Kind](),
    Type.WIZARD: HATS | {Kind.STAFF, Kind.WAND, Kind.CAPE},
    Type.ROGUE: WEAPONS,
    Type.TOWNIE: HATS | {Kind.TOOL},
}
# What is given up first when nobody chooses: armour, then whatever is missed least.
_DEFAULT_ORDER = (
    {Kind.ARMOUR},
    {Kind.CAPE},
    HATS,
    {Kind.WAND, Kind.TOOL},
    {Kind.SHIELD},
    HELMETS,
    {Kind.DAGGER},
    WEAPONS,
)


def two_handed_weapon(figure: Figure) -> Piece | None:
    """The weapon that gives +2 and scores two hits. A rogue's rapier needs the other hand free."""
    if figure.type is Type.ROGUE and figure.hands_full == 1:
        return next(iter(figure.pieces({Kind.RAPIER})), None)
    return next(iter(figure.pieces(TWO_HANDED)), None) if figure.type is Type.FIGHTER else None


def rating_terms(figure: Figure, house: HouseRules) -> Terms:
    if figure.monster:
        return [("monster", figure.monster.cr)]
    terms = [("fighter", int(figure.type is Type.FIGHTER)), *_weapon_terms(figure, house)]
    for piece in figure.pieces(HELMETS | {Kind.SHIELD}):
        if _is_two_part(figure, piece):
            terms.append((piece.name, 2 - piece.hits))
        else:
            terms.append((piece.name, house[f"{_plain(piece)} bonus"]))
    return [(label, value) for label, value in terms if value > 0]


def rating(figure: Figure, house: HouseRules) -> int:
    return sum(value for _, value in rating_terms(figure, house))


def _weapon_terms(figure: Figure, house: HouseRules) -> Terms:
    weapons = figure.pieces(WEAPONS)
    if big := two_handed_weapon(figure):
        return [(big.name + (" in both hands" if big.kind is Kind.RAPIER else ""), 2)]
    if figure.type is Type.ROGUE and len(weapons) == 2 and figure.has(Kind.DAGGER):
        first, second = (weapon.name for weapon in weapons)
        return [("two daggers" if first == second else f"{first} and {second}", 2)]
    untrained = figure.type is Type.TOWNIE and "weapons" not in figure.lifted
    bonus = house["townie weapon bonus"] if untrained else 1
    return [(weapon.name, bonus) for weapon in weapons[:1]]


def _is_two_part(figure: Figure, piece: Piece) -> bool:
    return piece.kind is Kind.TWO_PART_HELMET and figure.type is Type.FIGHTER


def _plain(piece: Piece) -> str:
    return "shield" if piece.kind is Kind.SHIELD else "helmet"


def blocks_left(figure: Figure, piece: Piece, house: HouseRules) -> int:
    if piece.kind is Kind.ARMOUR:
        strength = int(figure.type is Type.FIGHTER)
    elif _is_two_part(figure, piece):
        strength = 2
    elif piece.kind in HELMETS | {Kind.SHIELD}:
        strength = house[f"{_plain(piece)} blocks"]
    else:
        strength = int(piece.kind in _DISCARDS[figure.type])
    return max(0, strength - piece.hits)


def blockers(figure: Figure, house: HouseRules) -> list[Piece]:
    """The pieces that can still block, in the default order."""
    found: list[Piece] = []
    for kinds in _DEFAULT_ORDER:
        able = [p for p in figure.pieces(kinds) if blocks_left(figure, p, house) and p not in found]
        if figure.type is Type.TOWNIE:  # one hat and one tool, however many are carried
            able = [] if any(piece.kind in kinds for piece in figure.lost) else able[:1]
        found += able
    return found


def blocks(figure: Figure, house: HouseRules) -> int:
    hide = figure.monster.blocks_left if figure.monster else 0
    return hide + sum(blocks_left(figure, piece, house) for piece in blockers(figure, house))
