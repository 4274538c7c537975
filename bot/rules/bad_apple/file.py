"""Reading a Bad Apple character file."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import Field

from bot.common.errors import Refusal
from bot.common.model import Count, Frozen
from bot.common.text import once_each, pick_word
from bot.formats.json_file import standard_key
from bot.rules.bad_apple import creation
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import GENERAL, PLAIN, Setting
from bot.rules.bad_apple.state import Description, Level, Maximum
from bot.rules.ruleset import Made, Maker

T = TypeVar("T")


class _Trait(Frozen):
    skill: str
    name: str
    bonus: int


class _File(Frozen):
    skills: dict[str, Level] = Field(default_factory=dict)
    health: Count | None = None
    max_health: Maximum | None = None
    effort: Count | None = None
    max_effort: Maximum | None = None
    fatigue: Count = 0
    credits: Count = creation.USUAL["credits"]
    reputation: Count = creation.USUAL["reputation"]
    xp: dict[str, Count] | None = None
    skill_points: Count = 0
    traits: tuple[_Trait, ...] = ()
    descriptions: dict[str, Description] = Field(default_factory=dict)


def read(keys: Mapping[str, Any], maker: Maker, variant: Setting | None = None) -> Made:
    setting = variant or PLAIN
    fields = {standard_key(setting.label(stat)): stat for stat in ("credits", "reputation")}
    file = _File.model_validate(once_each((fields.get(key, key), keys[key]) for key in keys))
    max_health = file.max_health or file.health or creation.USUAL["health"]
    max_effort = file.max_effort or file.effort or creation.USUAL["effort"]
    sheet = BadAppleSheet.model_validate(
        file.model_dump(include={"fatigue", "credits", "reputation", "skill_points"})
        | {
            "skills": _by_name("skills", file.skills, setting.skills),
            "xp": _by_name("xp", file.xp or {}, setting.piles),
            "health": max_health if file.health is None else file.health,
            "max_health": max_health,
            "effort": max_effort if file.effort is None else file.effort,
            "max_effort": max_effort,
            "variant": variant,
        }
    )
    for skill, text in _by_name("descriptions", file.descriptions, setting.skills).items():
        sheet = sheet.described(skill, text)
    for trait in file.traits:
        sheet = creation.with_trait(sheet, sheet.skill_named(trait.skill), trait.name, trait.bonus)
    left = max(0, creation.Budget.of(sheet.skills, setting).left)
    if file.xp is None and maker is not Maker.NPC:
        sheet = sheet.with_xp(GENERAL, left)
    return Made(sheet, _judge_start(sheet, left) if maker is Maker.PLAYER else [])


def _judge_start(sheet: BadAppleSheet, left: int) -> list[str]:
    notes = creation.judge_levels(sheet.skills, Maker.PLAYER, sheet.setting)
    notes += creation.judge_resources(creation.resources_of(sheet), Maker.PLAYER, sheet.setting)
    if set(sheet.xp) - {GENERAL} or sheet.xp.get(GENERAL, 0) > left:
        raise Refusal(
            f"“xp” holds more than a new character has, which is {left} general XP."
            " A GM can import a character who has been played."
        )
    return notes


def _by_name(key: str, values: Mapping[str, T], names: tuple[str, ...]) -> dict[str, T]:
    try:
        named = once_each(
            (pick_word(name, names, "skill"), value) for name, value in values.items()
        )
    except Refusal as refusal:
        raise Refusal(f"In “{key}”: {refusal}") from None
    return {name: value for name, value in named.items() if value}
