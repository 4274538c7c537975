"""The keys of an Adventurer's JSON file, in Arbiter's own form and in those of other programs."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field

from bot.common.errors import Refusal
from bot.common.model import Count, Frozen
from bot.common.text import fold, once_each, quoted
from bot.formats.json_file import standard_keys
from bot.rules.adventurer import _blocks as blocks
from bot.rules.adventurer import _marks as marks
from bot.rules.adventurer import stats as stat_rules
from bot.rules.adventurer._block_reader import Block
from bot.rules.adventurer.stats import MAX_SKILLS, STATS, UPP_DIGITS, StatValue

_STAT_KEYS = ("stats", "upp", "characteristics")


def _or_letter(value: object) -> object:
    is_letter = isinstance(value, str) and len(value) == 1 and value in UPP_DIGITS
    return marks.value_of(str(value)) if is_letter else value


def _or_in_order(stats: object) -> object:
    if isinstance(stats, list) and len(stats) == len(STATS):
        return dict(zip(STATS, stats, strict=True))
    return stats


_Stats = Annotated[
    dict[str, Annotated[StatValue, BeforeValidator(_or_letter)]], BeforeValidator(_or_in_order)
]


class _File(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    stats: _Stats = Field(default_factory=dict)
    upp: _Stats = Field(default_factory=dict)
    characteristics: _Stats = Field(default_factory=dict)
    current: dict[str, StatValue] = Field(default_factory=dict)
    aged: tuple[str, ...] = ()
    skills: dict[str, int] = Field(default_factory=dict)
    credits: Count = 0
    skill_points: Count = 0
    age: str = ""
    career: str = ""
    terms: str = ""


def read(keys: Mapping[str, Any]) -> tuple[Block, list[str]]:
    """What the file says, and the skills that it gives by key, which are kept as they are spelt."""
    block, keys = Block(), dict(keys)
    for key in _STAT_KEYS:
        if isinstance(keys.get(key), str | int):
            block.add(blocks.from_stats(str(keys.pop(key))))
    if isinstance(skills := keys.get("skills"), str | list):
        block.add(blocks.from_skills(skills if isinstance(skills, str) else _as_text(skills)))
        del keys["skills"]
    file = _File.model_validate(keys)
    for values in (file.stats, file.upp, file.characteristics):
        others = [name for name in values if re.fullmatch(marks.OTHER_STATS, fold(name))]
        others = others if len(others) < len(values) else []
        block.passed_over += [f"{name.title()} {values[name]}" for name in others]
        own = ((stat_rules.stat_named(n), v) for n, v in values.items() if n not in others)
        for name, value in once_each(own).items():
            block.set_stat(stat_rules.stat_named(name), value)
    current = once_each((stat_rules.stat_named(name), n) for name, n in file.current.items())
    block.current |= {stat_rules.stat_named(name): n for name, n in current.items()}
    block.aged |= set(map(stat_rules.stat_named, file.aged))
    block.skills += file.skills.items()
    block.add(Block(credits=file.credits or None, skill_points=file.skill_points))
    facts = {"Age": file.age, "Career:": file.career, "Terms": file.terms}
    block.about += [f"{label} {value}" for label, value in facts.items() if value]
    return block, list(file.skills)


def _as_text(skills: list[Any]) -> str:
    if len(skills) > MAX_SKILLS:
        raise Refusal(f"A character can have {MAX_SKILLS} skills.")
    return "; ".join(map(_skill_as_text, skills))


def _skill_as_text(skill: Any) -> str:
    match standard_keys(skill) if isinstance(skill, dict) else skill:
        case str(text):
            return text
        case [str(name), int(level) | str(level)]:
            return f"{name} {level}"
        case {"name": str(name), **rest} | {"skill": str(name), **rest}:
            speciality = rest.pop("speciality", "") or rest.pop("specialty", "")
            if rest.keys() <= {"level"}:
                named = f"{name} ({speciality})" if speciality else name
                return f"{named} {rest.get('level', '')}"
    raise Refusal(
        f'I could not read {quoted(str(skill))} in “skills”. Write each as "Sword-2", or as'
        ' {"name": "Sword", "level": 2}.'
    )
