"""The kinds of gear, and where each goes on a figure."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.common.model import Frozen, Name

MAX_GEAR = 30


class Kind(StrEnum):
    SWORD = "sword"
    AXE = "axe"
    MACE = "mace"
    SPEAR = "spear"
    STAFF = "staff"
    RAPIER = "rapier"
    DAGGER = "dagger"
    BIG_SWORD = "big sword"
    BIG_AXE = "big axe"
    LANCE = "lance"
    BOW = "bow"
    CROSSBOW = "crossbow"
    SHIELD = "shield"
    WAND = "wand"
    TOOL = "tool"
    HAT = "hat"
    WIZARDS_HAT = "wizard's hat"
    HOOD = "hood"
    COWL = "cowl"
    CAP = "cap"
    BANDANNA = "bandanna"
    HELMET = "helmet"
    TWO_PART_HELMET = "two-part helmet"
    ARMOUR = "printed armour"
    BEARD = "beard"
    CAPE = "cape"
    HORSE = "horse"
    GEM = "gem"
    POTION = "potion"
    SCROLL = "scroll"
    TRINKET = "trinket"


ONE_HANDED = frozenset({Kind.SWORD, Kind.AXE, Kind.MACE, Kind.SPEAR, Kind.STAFF, Kind.RAPIER})
TWO_HANDED = frozenset({Kind.BIG_SWORD, Kind.BIG_AXE, Kind.LANCE})
BOWS = frozenset({Kind.BOW, Kind.CROSSBOW})
WEAPONS = ONE_HANDED | TWO_HANDED | BOWS | {Kind.DAGGER}
HELD = WEAPONS | {Kind.SHIELD, Kind.WAND, Kind.TOOL}
HATS = frozenset({Kind.HAT, Kind.WIZARDS_HAT, Kind.HOOD, Kind.COWL, Kind.CAP, Kind.BANDANNA})
HELMETS = frozenset({Kind.HELMET, Kind.TWO_PART_HELMET})
PROTECTION = HELMETS | {Kind.ARMOUR, Kind.SHIELD}
SINGLE_USE = frozenset({Kind.GEM, Kind.POTION, Kind.SCROLL})


class Piece(Frozen):
    name: Name
    kind: Kind
    hits: Annotated[int, Field(ge=0, le=5)] = 0  # those that it has blocked

    @property
    def hands(self) -> int:
        return 2 if self.kind in TWO_HANDED | BOWS else int(self.kind in HELD)


def names_of(pieces: Iterable[Piece]) -> list[str]:
    counts = Counter(piece.name for piece in pieces)
    return [name if count == 1 else f"{name} × {count}" for name, count in counts.items()]


def without(pieces: Iterable[Piece], piece: Piece) -> tuple[Piece, ...]:
    """The same pieces, less one like this."""
    rest = list(pieces)
    rest.remove(piece)
    return tuple(rest)
