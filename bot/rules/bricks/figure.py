"""What a minifig is made of, and what has happened to it."""

from collections.abc import Container
from enum import IntEnum, StrEnum, auto
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.common.model import Frozen, Name
from bot.rules.bricks.gear import MAX_GEAR, PROTECTION, Kind, Piece
from bot.rules.bricks.house import MAX_POINTS, MAX_SKILLS
from bot.rules.sheet import HouseRules, Sheet

Limit = Literal["weapons", "armour", "hands"]
Look = Literal[
    "orc",
    "goblin",
    "troll",
    "skeleton",
    "ghost",
    "golem",
    "wolf",
    "spider",
    "serpent",
    "slime",
    "dragon",
]
Pieces = Annotated[tuple[Piece, ...], Field(max_length=MAX_GEAR)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Grazes = Annotated[int, Field(ge=0, le=9)]


class Type(StrEnum):
    FIGHTER = auto()
    WIZARD = auto()
    ROGUE = auto()
    TOWNIE = auto()
    MONSTER = auto()


MINIFIG_TYPES = (Type.FIGHTER, Type.WIZARD, Type.ROGUE, Type.TOWNIE)


class State(IntEnum):
    STANDING = 0
    KNOCKED_OUT = 1
    BROKEN = 2

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


_MOVES = {Type.WIZARD: 10, Type.ROGUE: 12, Type.TOWNIE: 8}


class Monster(Frozen):
    cr: Annotated[int, Field(ge=0, le=20)] = 2
    hits: Annotated[int, Field(ge=1, le=9)] = 1  # that its attack scores
    blocks: Annotated[int, Field(ge=0, le=20)] = 0
    move: Annotated[int, Field(ge=0, le=48)] = 10
    reach: Annotated[int, Field(ge=2, le=48)] = 4
    blocked: Annotated[int, Field(ge=0, le=20)] = 0  # so far
    look: Look | None = None  # with none, its name suggests one

    @property
    def blocks_left(self) -> int:
        return max(0, self.blocks - self.blocked)


class Figure(Sheet):
    type: Type
    gear: Pieces = ()
    lost: Pieces = ()  # knocked off, until a repair
    skills: Annotated[tuple[Name, ...], Field(max_length=MAX_SKILLS)] = ()
    lifted: dict[Limit, Name] = Field(default_factory=dict)  # by which skill
    state: State = State.STANDING
    grazes: Grazes = 0  # unblocked hits toward the next state, where one is not enough
    allowance: Points | None = None  # activation points a round, if not the campaign's
    spent: Points = 0
    gem_points: Points = 0
    moved: bool = False
    monster: Monster | None = None

    def pieces(self, kinds: Container[Kind]) -> list[Piece]:
        return [piece for piece in self.gear if piece.kind in kinds]

    def has(self, *kinds: Kind) -> bool:
        return bool(self.pieces(kinds))

    @property
    def hands_full(self) -> int:
        return sum(piece.hands for piece in self.gear)

    @property
    def damaged(self) -> bool:
        is_scarred = self.monster is not None and self.monster.blocked > 0
        return is_scarred or bool(self.lost) or any(piece.hits for piece in self.gear)

    def move(self, house: HouseRules) -> int:
        """Pips a round, on foot."""
        if self.monster:
            return self.monster.move
        return self._slowed(_MOVES.get(self.type) or house["fighter move"], house)

    def pace(self, house: HouseRules) -> int:
        """Pips a round, on its steed if it has one."""
        return (
            self._slowed(house["horse move"], house) if self.has(Kind.HORSE) else self.move(house)
        )

    def _slowed(self, pips: int, house: HouseRules) -> int:
        return max(1, pips - house.get("armour slows", 0)) if self.has(*PROTECTION) else pips

    def points_a_round(self, house: HouseRules) -> int:
        return house["activation points"] if self.allowance is None else self.allowance

    def points_left(self, house: HouseRules) -> int:
        return max(0, self.points_a_round(house) - self.spent)

    def in_new_round(self) -> Self:
        return self.replace(spent=0, gem_points=0, moved=False)
