"""The spells that work by themselves. The author lists none, so all of them are house rules."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bot.common.errors import Ambiguous
from bot.common.text import fold, near_miss, quoted
from bot.rules.bricks.combat import DEFENCE, Range
from bot.rules.bricks.figure import Figure, Monster, Type
from bot.rules.condition_reading import Lasting
from bot.rules.conditions import OWN_TURN, Change, Condition

SCHOOLS = MAGICIAN, NECROMANCER, SUMMONER = "Magician", "Necromancer", "Summoner"

FOR_THE_GM = "Leave it to the GM"


class Aim(Enum):
    FOE = auto()
    FRIEND = auto()  # who is standing, and may be the caster
    FALLEN = auto()
    NOBODY = auto()


@dataclass(frozen=True, kw_only=True)
class Spell:
    name: str
    school: str = ""  # with none, every wizard has it
    text: str  # it fits a menu's 100 characters
    aim: Aim
    range: Range = Range.THROWING
    hits: int = 0
    drains: int = 0  # hits that the caster gets back
    mends: int = 0
    leaves: tuple[Condition, Lasting] | None = None
    creature: tuple[str, Monster] | None = None


POWER_ATTACK = Spell(
    name="Power attack",
    text="2 hits at punching range. It adds your CR too, and they can strike back",
    aim=Aim.FOE,
    range=Range.PUNCHING,
    hits=2,
)
SPELLS = (
    Spell(name="Fireball", school=MAGICIAN, text="2 hits on a foe", aim=Aim.FOE, hits=2),
    Spell(
        name="Ward",
        school=MAGICIAN,
        text="You or a friend get +2 to Defence for 3 rounds",
        aim=Aim.FRIEND,
        leaves=(Condition(name="Warded", modifier=2, skill=DEFENCE), Lasting("3", "round")),
    ),
    Spell(
        name="Mend",
        school=MAGICIAN,
        text="Takes back 1 hit from you, or from a friend who is standing",
        aim=Aim.FRIEND,
        mends=1,
    ),
    Spell(
        name="Wither",
        school=NECROMANCER,
        text="1 hit on a foe, and 1 more each round for 2 rounds",
        aim=Aim.FOE,
        hits=1,
        leaves=(Condition(name="Withering", each=Change(size="1")), Lasting("2", "round")),
    ),
    Spell(
        name="Drain",
        school=NECROMANCER,
        text="1 hit on a foe, which takes back 1 hit from you",
        aim=Aim.FOE,
        hits=1,
        drains=1,
    ),
    Spell(
        name="Raise",
        school=NECROMANCER,
        text="A fallen friend stands up, without the gear that they lost. It ends your turn",
        aim=Aim.FALLEN,
    ),
    Spell(
        name="Swarm",
        school=SUMMONER,
        text="1 hit on a foe, who is at −2 until the end of their next turn",
        aim=Aim.FOE,
        hits=1,
        leaves=(Condition(name="Stung", modifier=-2, turn_of=OWN_TURN), Lasting("1", "round")),
    ),
    Spell(
        name="Summon wolf",
        school=SUMMONER,
        text="A wolf fights for you by itself: CR +3, Move 12, and it blocks nothing",
        aim=Aim.NOBODY,
        creature=("Spirit wolf", Monster(cr=3, move=12, look="wolf")),
    ),
    Spell(
        name="Summon golem",
        school=SUMMONER,
        text="A golem fights for you by itself: CR +1, Move 6, and it blocks 2 hits",
        aim=Aim.NOBODY,
        creature=("Clay golem", Monster(cr=1, blocks=2, move=6, look="golem")),
    ),
    POWER_ATTACK,
)


def _spelling(name: str) -> str:
    return re.sub(r"\b(?:a|an|the)\b|(?<=summon)s|[\W_]", "", fold(name))


_BY_SPELLING = {_spelling(each.name): each for each in SPELLS} | {
    _spelling(name): each
    for each in SPELLS
    if each.creature
    for name in (each.creature[0], f"summon {each.creature[0]}", each.name.split()[-1])
}


def schools_of(figure: Figure) -> list[str]:
    """A wizard who has taken none of the three skills is a magician."""
    own = [fold(skill) for skill in figure.skills]
    taken = [s for s in SCHOOLS if any(re.match(rf"{fold(s)}\b", skill) for skill in own)]
    return (taken or [MAGICIAN]) if figure.type is Type.WIZARD else []


def known_to(figure: Figure) -> list[Spell]:
    schools = schools_of(figure)
    return [each for each in SPELLS if schools and each.school in ("", *schools)]


def attacks_of(figure: Figure) -> list[Spell]:
    return [each for each in known_to(figure) if each.aim is Aim.FOE]


def called(name: str) -> Spell | None:
    return _BY_SPELLING.get(_spelling(name))


def own(figure: Figure, typed: str) -> Spell | None:
    """None for a spell that is the GM's to rule on, as one in quotes always is."""
    known, spell = known_to(figure), called(typed)
    if typed.startswith(('"', "“")) or not known:
        return None
    if spell in known:
        return spell
    names = [each.name for each in known]
    begun = [name for name in names if typed[3:] and fold(name).startswith(fold(typed))]
    meant = names if spell else begun or list(filter(None, [near_miss(typed, names, 0.8)]))
    if not meant:
        return None
    question = f"By {quoted(typed)}, did you mean {' or '.join(meant)}?"
    if spell:
        question = f"{spell.name} works by itself only for a {spell.school}. Cast another?"
    raise Ambiguous(question, typed, {name: name for name in meant} | {FOR_THE_GM: f'"{typed}"'})


def are_cast_in(text: str) -> bool:
    """Whether these words, from a post's brackets, cast a spell. A Swarm that attacks does not."""
    words = fold(text)
    if re.search(r"\b(?:casts?|summons?|power[ -]attack)\b", words):
        return True
    names = "|".join(fold(each.name) for each in SPELLS)
    return bool(re.search(rf"\b(?:{names})\b", words)) and not re.search(r"\battacks?\b", words)
