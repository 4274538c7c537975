"""Careers as a game file gives them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.common.model import Frozen
from bot.common.text import fold, plain_marks, quoted
from bot.rules.adventurer import stats as stat_rules
from bot.rules.adventurer.skills import spelling
from bot.rules.adventurer.stats import MAX_SKILLS, StatName
from bot.rules.arms import Arms
from bot.rules.game_file import Label, Note, Story, Title, is_typable, key, require_distinct, whole
from bot.rules.game_reading import Mistake, toml_keys, validated

MAX_CAREERS = 12
TOP_RANK = 6
TABLES = {
    "personal": "Personal",
    "service": "Service",
    "specialist": "Specialist",
    "advanced": "Advanced",
}
FANTASY = Path(__file__).with_name("fantasy.toml")


def _throw(text: str) -> str:
    found = re.fullmatch(r"(\D+?) ?(\d{1,2}) ?\+?", plain_marks(text))
    if not (found and 2 <= int(found[2]) <= 15):
        raise ValueError('needs a stat and a number from 2 to 15, as in "End 6+"')
    return f"{_stat(found[1])} {found[2]}+"


def _stat(name: str) -> StatName:
    try:
        return stat_rules.stat_named(name)
    except Refusal:
        raise ValueError(
            f"has {quoted(name)}, which is none of Str, Dex, End, Int, Edu and Soc"
        ) from None


def _benefit(text: str) -> str:
    """A stat's rise, in its plain form, or else the text as it is."""
    found = re.fullmatch(r"([-+] ?\d+) ?(\D+)|(\D+?) ?([-+] ?\d+)", plain_marks(text))
    name = found and stat_rules.same_name(found[2] or found[3], stat_rules.STAT_NAMES)
    if not (found and name):
        return text
    if (found[1] or found[4]).replace(" ", "") != "+1":
        raise ValueError(
            f'has {quoted(text)}, but a stat only rises by 1, as in "+1 {_stat(name)}"'
        )
    return f"+1 {_stat(name)}"


def _skill(text: str) -> str:
    if stat_rules.same_name(text, stat_rules.STAT_NAMES):
        raise ValueError(f'has {quoted(text)}, which is a stat. To raise it, write "+1 {text}"')
    if not is_typable(text):
        raise ValueError(f"has {quoted(text)}. Give a skill's name alone, with no level")
    return text


def _gain(text: str) -> str:
    return rise if stat_in(rise := _benefit(text)) else _skill(text)


def _rank(text: str) -> str:
    title, _, skill = text.partition(":")
    if re.search(r"\(.*\d\)", title):
        raise ValueError(f"has {quoted(text)}. A rank's skill follows a colon, with no level")
    if len(title.strip()) > 40:
        raise ValueError("has a title of over 40 characters")
    return f"{title.strip()}: {_skill(skill.strip())}" if skill.strip() else title.strip()


def stat_in(gain: str) -> StatName | None:
    return stat_rules.STAT_NAMES.get(gain.removeprefix("+1 ")) if gain[:3] == "+1 " else None


def _results(*counts: int) -> Any:
    """Pydantic's own limits would count only the results that have no mistake."""

    def check(results: tuple[object, ...]) -> tuple[object, ...]:
        if len(results) not in counts:
            wanted = " or ".join(map(str, counts))
            raise ValueError(f"has {len(results)} results, and needs {wanted}, for a roll of 1d6")
        return results

    return AfterValidator(check)


_Throw = Annotated[Label, AfterValidator(_throw)]
_Skill = Annotated[Label, AfterValidator(_skill)]
_Table = Annotated[tuple[Annotated[Label, AfterValidator(_gain)], ...], _results(6)]
_Sum = Annotated[StrictInt, whole(0, 1_000_000)]
_USUAL_MISHAPS = (
    "Was badly hurt, and could not go on.",
    "Was let go, with thanks.",
    "Left after a long quarrel at law.",
    "Was thrown out in disgrace.",
    "Was thrown out, and into prison.",
    "Was hurt, and sent home.",
)


def _table(what: str, name: str) -> Any:
    example = '["+1 Str", "+1 Dex", "+1 End", "Athletics", "Ride", "Sword"]'
    return key(f"Six results for 1d6: {what}", f"{name} = {example}")


class Career(Frozen):
    """A way to spend four years."""

    name: Annotated[Label, key("What it is called.", 'name = "Soldier"')]
    about: Annotated[Note | None, key("A line for the list.", 'about = "Pay, mud and drill"')] = (
        None
    )
    qualify: Annotated[
        _Throw | None, key("To get in. With none, it is open to all.", 'qualify = "Int 4+"')
    ] = None
    survive: Annotated[_Throw, key("To get through a term with no mishap.", 'survive = "End 6+"')]
    commission: Annotated[_Throw | None, key("To reach rank 1.", 'commission = "Int 7+"')] = None
    promotion: Annotated[_Throw | None, key("To rise from there.", 'promotion = "Int 6+"')] = None
    stay: Annotated[StrictInt, whole(2, 12), key("On 2d6, to be kept on.", "stay = 5")] = 5
    drafts: Annotated[StrictBool, key("Whether the draft sends people to it.", "drafts = true")] = (
        False
    )
    ranks: Annotated[
        tuple[Annotated[Note, AfterValidator(_rank)], ...],
        key(
            "Titles from rank 0 up, with any skill that one gives.",
            'ranks = ["Recruit: Spear", "Sergeant"]',
            max_length=TOP_RANK + 1,
        ),
    ] = ()
    personal: Annotated[_Table, _table("mostly stats.", "personal")]
    service: Annotated[_Table, _table("also the basic training.", "service")]
    specialist: Annotated[_Table, _table("the career's own skills.", "specialist")]
    advanced: Annotated[_Table | None, _table("for Edu 8 or more.", "advanced")] = None
    cash: Annotated[
        tuple[_Sum, ...],
        key("Six or seven sums.", "cash = [1, 5, 10, 20, 20, 50, 100]"),
        _results(6, 7),
    ]
    benefits: Annotated[
        tuple[Annotated[Label, AfterValidator(_benefit)], ...],
        key(
            "Six or seven items, or rises in a stat.",
            'benefits = ["Tent", "+1 Int", "Sword", "Horse", "+1 Soc", "Mail shirt"]',
        ),
        _results(6, 7),
    ]
    kit: Annotated[
        tuple[Label, ...], key("Kept from a last career.", 'kit = ["Spear"]', max_length=5)
    ] = ()
    events: Annotated[
        tuple[Story, ...],
        key("One is told of each term.", 'events = ["Held a bridge."]', max_length=20),
    ] = ()
    mishaps: Annotated[
        tuple[Story, ...],
        key(
            "Six, in this order: maimed, let go, in debt, disgraced, jailed, hurt.",
            'mishaps = ["Fell.", "Was let go.", "Was sued.", "Ran.", "Stole.", "Took an arrow."]',
        ),
        _results(6),
    ] = _USUAL_MISHAPS

    def table(self, name: str) -> tuple[str, ...]:
        return getattr(self, name) or ()

    def title_at(self, rank: int) -> str:
        """A rank with no title keeps the one below it."""
        titles = (each.partition(":")[0] for each in reversed(self.ranks[: rank + 1]))
        return next(filter(None, titles), self.name)

    def skill_at(self, rank: int) -> str:
        return self.ranks[rank].partition(": ")[2] if self.ranks[rank:] else ""

    def skills(self) -> Iterator[str]:
        yield from (gain for name in TABLES for gain in self.table(name) if not stat_in(gain))
        yield from filter(None, map(self.skill_at, range(TOP_RANK + 1)))


class Lives(Frozen):
    """What all the careers share."""

    backgrounds: Annotated[
        dict[Label, Annotated[tuple[_Skill, ...], Field(min_length=1, max_length=5)]],
        key(
            "Where one can grow up, with up to five skills, the surest first.",
            'backgrounds = { "On a hill farm" = ["Animals", "Survival"] }',
            max_length=10,
        ),
    ] = Field(default_factory=dict)
    arms: Annotated[
        dict[Label, Arms],
        key(
            "Those items of the careers that are weapons or armour.",
            'arms = { Sword = { damage = "3d6", skill = "Sword" } }',
            max_length=40,
        ),
    ] = Field(default_factory=dict)
    names: Annotated[
        tuple[Title, ...], key("For NPCs, and to suggest.", 'names = ["Edda"]', max_length=100)
    ] = ()
    debt: Annotated[_Sum, key("Of a lawsuit. A crisis costs 1d6 times it.", "debt = 10000")] = (
        10_000
    )
    pension: Annotated[_Sum, key("A year, after five terms.", "pension = 10000")] = 10_000


CareerList = Annotated[
    tuple[Career, ...],
    key(
        "Careers for Roll a life.",
        '[[careers]] and under it name = "Soldier"',
        max_length=MAX_CAREERS,
    ),
]


@dataclass(frozen=True)
class Careers:
    """A game's, with each skill spelt in one way."""

    by_name: dict[str, Career]
    lives: Lives
    spelt: dict[str, str]  # each skill as the file has it, and as a sheet does

    @classmethod
    def read(
        cls, careers: Sequence[Career], lives: Lives, skill_named: Callable[[str], str | None]
    ) -> Self:
        """`skill_named` gives None for a skill that the game does not have."""
        require_distinct("careers", [each.name for each in careers])
        require_distinct("life.backgrounds", lives.backgrounds)
        for place, career in enumerate(careers, 1):
            _require_whole(career, f"careers (entry {place})")
        if all(each.qualify for each in careers):
            problem = "needs one with no “qualify”, for those whom the others turn away"
            raise Mistake("careers", problem)
        things = {item for each in careers for item in (*each.kit, *each.benefits)}
        if stray := next((name for name in lives.arms if name not in things), None):
            raise Mistake(f"life.arms.{stray}", "is in no career's kit or benefits, spelt just so")
        used = [
            *(skill for each in careers for skill in each.skills()),
            *(skill for skills in lives.backgrounds.values() for skill in skills),
            *(arms.skill for arms in lives.arms.values() if arms.skill),
        ]
        return cls({each.name: each for each in careers}, lives, _spellings(used, skill_named))

    def changes_from(self, former: "Careers | None") -> list[str]:
        """For a GM who is about to use these. The skills are listed, so that a slip shows."""
        if self == former:
            return []
        skills = sorted(set(self.spelt.values()), key=fold)
        return [f"The careers are {listed(list(self.by_name))}. Their skills: {', '.join(skills)}."]

    def covers(self, former: "Careers") -> bool:
        has_skills = set(former.spelt.values()) <= set(self.spelt.values())
        return has_skills and former.by_name.keys() <= self.by_name.keys()

    def arms_of(self, item: str) -> Arms | None:
        arms = self.lives.arms.get(item)
        return arms.replace(skill=self.spelt[arms.skill]) if arms and arms.skill else arms


def _require_whole(career: Career, where: str) -> None:
    if bool(career.commission) != bool(career.promotion):
        raise Mistake(where, "needs both “commission” and “promotion”, or neither")
    if career.ranks[1:] and not career.commission:
        raise Mistake(f"{where}.ranks", "has ranks that nobody can reach with no “commission”")
    if career.drafts and not career.qualify:
        raise Mistake(f"{where}.drafts", "is for a career that has a “qualify”")


def _spellings(used: Sequence[str], skill_named: Callable[[str], str | None]) -> dict[str, str]:
    firsts = {spelling(name): name for name in reversed(used)}
    found = {name: skill_named(firsts[spelling(name)]) for name in used}
    if missing := sorted({firsts[spelling(name)] for name in used if not found[name]}, key=fold):
        raise Mistake(
            "careers",
            f"and “life” use {listed(missing[:MAX_SKILLS])}, which “skills” does not list. Add"
            " them there, or change the careers. To play with no careers, delete them and [life]",
        )
    if len(firsts) > MAX_SKILLS:
        raise Mistake("careers", f"use {len(firsts)} skills, and a sheet holds {MAX_SKILLS}")
    return {name: skill for name, skill in found.items() if skill}


class _OnlyCareers(Frozen):
    life: Lives
    careers: CareerList


@cache
def fantasy() -> Careers:
    file = validated(_OnlyCareers, toml_keys(FANTASY.read_text("utf-8")))
    return Careers.read(file.careers, file.life, lambda name: name)
