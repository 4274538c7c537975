"""The keys of a game that is made from nothing."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt, StrictStr

from bot.common.model import Frozen
from bot.rules.game_file import (
    Difficulties,
    DifficultyNotes,
    GameFile,
    Label,
    Sentence,
    SkillNotes,
    Word,
    key,
    whole,
)

MAX_SKILLS = 50
MAX_POOLS = 8
MAX_POOL = 9999
MAX_LEVEL = 999

_Level = Annotated[StrictInt, whole(-MAX_LEVEL, MAX_LEVEL)]
_Score = Annotated[StrictInt, whole(-1_000_000, 1_000_000)]
_Formula = Annotated[StrictStr, Field(max_length=100)]


class Skills(Frozen):
    """What characters are good at."""

    names: Annotated[
        tuple[Word, ...],
        key("Leave out to allow any name.", 'names = ["Bold", "Sly"]', max_length=MAX_SKILLS),
    ] = ()
    notes: SkillNotes = Field(default_factory=dict)
    lowest: Annotated[_Level, key("The lowest level.", "lowest = -1")] = 0
    highest: Annotated[_Level, key("The highest level.", "highest = 3")] = 5
    highest_at_start: Annotated[
        _Level | None,
        key("The highest level of a player's new character.", "highest_at_start = 2"),
    ] = None
    untrained: Annotated[
        _Level, key("The level of a skill that is not on the sheet.", "untrained = 0")
    ] = 0
    points: Annotated[
        Annotated[StrictInt, whole(0, 99_999)] | None,
        key("The most that a new character's levels add up to.", "points = 6"),
    ] = None


class Result(Frozen):
    """One of the things that a check can come to."""

    name: Annotated[Label, key("What the card is headed.", '{ name = "Hit", from = 7 }')]
    lowest: Annotated[
        _Score | None,
        key("The lowest score that earns it.", '{ name = "Hit", from = 7 }', alias="from"),
    ] = None
    means: Annotated[
        Sentence | None, key("What happens.", '{ name = "Hit", from = 7, means = "You do it." }')
    ] = None
    natural: Annotated[
        tuple[_Score, ...],
        key(
            "Totals of the dice alone that earn it, whatever the score.",
            '{ name = "Critical", natural = [20], success = true }',
            max_length=20,
        ),
    ] = ()
    success: Annotated[
        StrictBool | None,
        key(
            "Whether a natural result is a success.",
            '{ name = "Fumble", natural = [1], success = false }',
        ),
    ] = None


class Check(Frozen):
    """How a check is rolled and read."""

    score: Annotated[
        _Formula,
        key("/roll's notation, with skill and difficulty.", 'score = "2d6 + skill - difficulty"'),
    ]
    results: Annotated[
        tuple[Result, ...],
        key(
            "Each with the lowest score that earns it, and one for all the rest.",
            'results = [{ name = "Hit", from = 7 }, { name = "Miss" }]',
            min_length=2,
            max_length=10,
        ),
    ]
    succeeds: Annotated[
        _Score | None,
        key("The lowest score that is a success. By default the lowest from.", "succeeds = 7"),
    ] = None
    difficulties: Difficulties = Field(default_factory=dict)
    notes: DifficultyNotes = Field(default_factory=dict)
    usual: Annotated[
        Label | None, key("The difficulty of a check that names none.", 'usual = "Fair"')
    ] = None


class Fight(Frozen):
    """How an attack is made."""

    damage: Annotated[
        StrictStr | StrictInt, key("Of an attack with no weapon.", 'damage = "1d3"')
    ] = 1
    skill: Annotated[
        Word | None,
        key("For a weapon that names none. By default the attacker's best.", 'skill = "Bold"'),
    ] = None
    defence: Annotated[
        Word | None, key("What the target rolls. By default the same skill.", 'defence = "Sly"')
    ] = None
    difficulty: Annotated[
        Label | Annotated[StrictInt, whole(-99, 99)] | None,
        key("An attack is then a check, and the target does not roll.", 'difficulty = "Hard"'),
    ] = None


class Advance(Frozen):
    """How a skill grows when a chapter ends."""

    cost: Annotated[
        _Formula | Annotated[StrictInt, whole(1, 999)] | None,
        key("In skill points: a number, or a sum with skill in it.", 'cost = "skill + 1"'),
    ] = None
    step: Annotated[StrictInt, whole(1, 99), key("The levels that it adds.", "step = 5")] = 1
    roll: Annotated[
        _Formula | None, key('It must come to more than 0. Or "none".', 'roll = "d100 - skill"')
    ] = None


class CustomFile(GameFile):
    """A game made from nothing: skills, pools, a dice formula and named results."""

    skills: Annotated[Skills, key("What characters are good at.", "[skills]")] = Skills()
    pools: Annotated[
        dict[Word, Annotated[StrictInt, whole(1, MAX_POOL)]],
        key(
            "Each starts full. Damage comes off the first.",
            "[pools] and under it Health = 6",
            max_length=MAX_POOLS,
        ),
    ] = {"Health": 10}  # noqa: RUF012 - pydantic copies it, and the schema shows it
    recovery: Annotated[
        dict[Word, Annotated[StrictInt, whole(0, MAX_POOL)]],
        key("What each pool regains with a story day.", "[recovery] and under it Health = 2"),
    ] = Field(default_factory=dict)
    check: Annotated[
        Check, key("How a check is rolled.", '[check] and under it score = "2d6 + skill"')
    ]
    fight: Annotated[Fight, key("How an attack is made.", "[fight]")] = Fight()
    advance: Annotated[Advance, key("How a skill grows.", "[advance]")] = Advance()
