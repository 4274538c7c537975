"""The six stats, and reading them and skills as Traveller players write them."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from bot.common.display import listed
from bot.common.errors import Ambiguous, Refusal
from bot.common.model import Frozen
from bot.common.scripts import starts_a_word
from bot.common.text import (
    clean_name,
    clean_prose,
    fold,
    near_miss,
    once_each,
    pick,
    pick_word,
    plain_marks,
    quoted,
    read_numbered,
    spelt_like,
    tidy,
    unaccented,
)
from bot.rules.adventurer.skills import capitalised, same_skill, spelling

StatName = Literal["Str", "Dex", "End", "Int", "Edu", "Soc"]
STATS: tuple[StatName, ...] = get_args(StatName)
PHYSICAL = STATS[:3]
_LONG_NAMES = ("Strength", "Dexterity", "Endurance", "Intelligence", "Education", "Social Standing")
STAT_NAMES: dict[str, StatName] = dict(zip((*STATS, *_LONG_NAMES), STATS * 2, strict=True))

# A UPP's digits skip I and O, which look like 1 and 0.
UPP_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_UPP = re.compile(rf"(?=.*\d|[A-F]+$)[{UPP_DIGITS}]{{6}}")
MAX_STAT = len(UPP_DIGITS) - 1
HUMAN_LIMIT = 15
MAX_SKILLS = 60
MAX_SKILL_LEVEL = 99
_MAX_MEANINGS = 9
_LONGEST_LABEL = 100  # of a suggestion, which may be pasted in place of a name
# A level after the name, or the detail of a pasted suggestion: "Sword-2", "Sword (3 points, 92%)".
_DECORATION = re.compile(r"[- ]\d+$|\s*\((new skill|unskilled|\d+( points?\b[^()]*)?)\)$")
_HOLDS_AN_OPTION = re.compile(
    rf"(?i)\+\d(?![^(]*\))|\S[ ,]+(?:-\d+|{'|'.join(STAT_NAMES)}|boon|bane"
    r"|simple|easy|routine|average|difficult|formidable)(?=[ ,]|$)(?![^(]*\))"
)

StatValue = Annotated[int, Field(ge=0, le=MAX_STAT)]
SkillLevel = Annotated[int, Field(ge=0, le=MAX_SKILL_LEVEL)]


class Characteristic(Frozen):
    current: StatValue
    full: StatValue
    aged: bool = False

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.current > self.full:
            raise ValueError("a stat's current value is above its full value")
        return self

    @property
    def lost(self) -> int:
        return self.full - self.current

    @property
    def modifier(self) -> int:
        return self.current // 3 - 2


SOCIAL_STANDING = r"social[ _-]?sta(?:nding|tus)"


def stat_named(query: str) -> StatName:
    if fold(query) == "intellect":  # Mongoose's word. A skill may have that name too.
        return "Int"
    if re.fullmatch(SOCIAL_STANDING, fold(query)):
        return "Soc"
    return pick(query, STAT_NAMES, "stat", "Choose from Str, Dex, End, Int, Edu or Soc.")


def whole_stat(query: str, skills: Iterable[str]) -> StatName | None:
    """The stat with this whole name, typed or pasted from a suggestion."""
    typed = re.sub(r" ?\([-+]\d+\)$", "", undecorated(query))
    if same_name(query, skills):
        return None
    return (
        "Int" if fold(typed) == "intellect" else STAT_NAMES.get(same_name(typed, STAT_NAMES) or "")
    )


def read_stats(text: str) -> dict[StatName, int]:
    """A UPP, six numbers in order, or any of the stats by name."""
    typed = re.sub(r"^upp\b[\s:]*", "", fold(text)).upper()
    spaced_out = re.fullmatch(r"\w([ ,-]+\w){5}|\w{3}-\w{3}", typed)
    upp = re.sub(r"\W", "", typed) if spaced_out else typed
    if _UPP.fullmatch(upp) and upp[:3].title() not in STATS:
        return {name: UPP_DIGITS.index(digit) for name, digit in zip(STATS, upp, strict=True)}
    if re.fullmatch(r"\d{1,3}([\s,;]+\d{1,3}){5}", typed):
        return dict(zip(STATS, map(int, re.findall(r"\d+", typed)), strict=True))
    pairs = read_numbered(text, "687B9C, or str 7, dex 9, end 8")
    values = once_each((stat_named(name), int(value)) for name, value in pairs)
    return {name: values[name] for name in STATS if name in values}


def read_skills(text: str) -> dict[str, int]:
    # "Sword-2" is Sword at level 2: the hyphen is not a minus sign.
    bare = re.sub(r"(?<=[^\d\s,;])-(?=\d)|\s-\s(?=\d)", " ", plain_marks(text))
    return checked_skills(
        (name, int(level)) for name, level in read_numbered(bare, "Sword-2, Gun Combat 1")
    )


def checked_skills(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    skills = once_each((new_skill(name), level) for name, level in pairs)
    for name, level in skills.items():
        if not 0 <= level <= MAX_SKILL_LEVEL:
            raise Refusal(f"{name} needs a level from 0 to {MAX_SKILL_LEVEL}, as in {name}-2.")
    if len(skills) > MAX_SKILLS:
        raise Refusal(f"A character can have {MAX_SKILLS} skills.")
    return skills


def new_skill(text: str) -> str:
    name = clean_name(capitalised(text), "skill's name")
    if same_name(name, STAT_NAMES):
        raise Refusal(f"{name} is a stat, not a skill. Put it in the stats option.")
    return name


def same_name(query: str, names: Iterable[str]) -> str | None:
    """Brackets count, so that Melee (Blade) is not taken for Melee."""
    wanted = fold(query)
    return next((name for name in names if fold(name) == wanted), None)


def skill_named(query: str, known: Iterable[str], others: Iterable[str] = ()) -> str:
    """A known skill or a new one. Unless it is in quotes, a doubtful name is a question.

    `others` are the skills of other characters. One of their whole names is never taken for the
    start of a known skill.
    """
    names, typed = list(known), undecorated(query)
    if name := same_skill(query, names):
        return name
    if found := re.fullmatch(r'"(.+)"', typed):
        return same_skill(found[1], names) or new_skill(found[1])
    if not query.endswith("(new skill)") and _HOLDS_AN_OPTION.search(plain_marks(query)):
        meant = _perhaps_meant(fold(typed), names)
        raise Refusal(
            f"{quoted(query)} looks like a skill and other options."
            + (f" Did you mean {meant}?" if meant else "")
            + " Name each option, as in medic stat:edu diff:difficult modifier:2. If it is all one"
            " skill, put it in quotes."
        )
    if name := same_skill(typed, names):
        return name
    if query.endswith("(new skill)") or same_name(typed, STAT_NAMES) or not fold(typed):
        return new_skill(typed)
    theirs = same_skill(typed, others)
    start = unaccented(typed)
    begun = spelt_like(typed, names) or [n for n in names if unaccented(n).startswith(start)]
    if len({spelling(name) for name in begun}) == 1 and not theirs:
        return begun[0]
    new = theirs or new_skill(typed)
    if begun:
        meanings = [*begun[:_MAX_MEANINGS], *([theirs] if theirs else [])]
        question = f"{quoted(typed)} could be {listed(meanings, 'or')}. Which did you mean?"
        raise _which_skill(question, query, begun[:_MAX_MEANINGS], new)
    if not theirs and (close := _perhaps_meant(fold(typed), names)):
        question = (
            f"Did you mean {close}? If {quoted(typed)} is a different skill, put it in quotes."
        )
        raise _which_skill(question, query, [close], new)
    return new


def listed_skill(query: str, names: Sequence[str]) -> str:
    """One of the skills that a variant lists."""
    typed = undecorated(query).strip('"')
    advice = "/rules topic:skills lists them."
    if skill := same_skill(typed, names):
        return skill
    if meant := [name for name in names if fold(name).endswith(f"({fold(typed)})")]:
        raise Ambiguous(f"Did you mean {' or '.join(meant[:10])}?", typed, meant[:10])
    return pick_word(typed, names, "skill", advice)


def _which_skill(question: str, query: str, known: list[str], new: str) -> Ambiguous:
    meanings = {name: name for name in known} | {f"{new} (another skill)": f'"{new}"'}
    return Ambiguous(question, query, meanings)


def undecorated(query: str) -> str:
    typed = clean_prose(query, "skill's name", _LONGEST_LABEL)
    return _DECORATION.sub("", tidy(plain_marks(typed)))


def _perhaps_meant(typed: str, skills: list[str]) -> str | None:
    """The skill or stat that this misspells, begins, or runs together with other words."""
    slips = [s for s in skills if _is_slip(typed, fold(s))]
    start = unaccented(typed)
    later_word = (s for s in skills if starts_a_word(start, unaccented(s).replace("(", " ")))
    shortened = (s for s in skills if fold(s).startswith(typed.removesuffix(")")) and "(" in typed)
    inside = (s for s in skills if re.match(rf"{re.escape(fold(s))}\b(?! ?\()", typed))
    with_stat = (s for s in skills for stat in STATS if typed == fold(f"{s} ({stat})"))
    begun = (stat for stat in _LONG_NAMES if len(typed) > 3 and fold(stat).startswith(typed))
    return (
        near_miss(typed, slips, cutoff=0)
        or near_miss(typed, _LONG_NAMES, cutoff=0.8)
        or next(chain(inside, with_stat, later_word, shortened, begun), None)
    )


def _is_slip(typed: str, skill: str) -> bool:
    """Ignores shared words, so that Blade Combat is not taken for a typo of Melee Combat."""
    words = [re.findall(r"\w+", name) for name in (typed, skill)]
    ours, theirs = ("".join(w for w in a if w not in b) for a, b in (words, words[::-1]))
    if not ours or not theirs:
        return ours == theirs
    if len(ours) == len(theirs) == 3 and ours[0] == theirs[0]:  # too short for the usual test
        return ours[1] == theirs[1] or ours[2] == theirs[2] or sorted(ours) == sorted(theirs)
    return bool(near_miss(ours, [theirs], cutoff=0.75 if ours[0] == theirs[0] else 0.8))
