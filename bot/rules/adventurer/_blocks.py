"""A stat block given as skills, as stats or as a file. A plain list is tried first."""

import re
import unicodedata

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.rules.adventurer import stats as stat_rules
from bot.rules.adventurer._block_reader import Block, BlockReader
from bot.rules.adventurer.stats import STATS

_MAX_BLOCK = 8000
_NOT_A_SKILL = re.compile(
    r"aged?|terms?|([^()]* )?[mk]?cr|credits|cash|funds|upp|skill points|skills (?!of ).*"
    r"|years old|[^(]*\).*|.*\([^)]*"
)


def _require_short(text: str) -> None:
    # One character, such as a ligature, can stand for many.
    if len(text) > _MAX_BLOCK or len(unicodedata.normalize("NFKD", text)) > _MAX_BLOCK:
        raise Refusal(f"A stat block can have {_MAX_BLOCK:,} characters. Shorten that one.")


def from_skills(text: str) -> Block:
    """What was given as skills: a plain list, or anything up to a whole block."""
    _require_short(text)
    try:
        skills, failure = stat_rules.read_skills(text), None
    except Refusal as refusal:
        skills, failure = {}, refusal
    if not failure and not any(map(_is_no_skill, skills.items())):
        return Block(skills=list(skills.items()))
    reader = BlockReader(text)
    if len(reader.block.stats) == 1 and failure:  # more likely meant as a skill than as a stat
        stat_rules.new_skill(next(iter(reader.block.stats)))
    if not reader.marked and reader.block.passed_over:
        raise Refusal(
            f"I could not read {quoted(reader.block.passed_over[0])} as a skill and a level from 0"
            " up. Write it like this: Sword-2, Gun Combat 1"
        )
    return reader.block


def _is_no_skill(skill: tuple[str, int]) -> bool:
    name, level = fold(skill[0]), skill[1]
    is_age = name.endswith(" age") and level > 9
    has_upp = re.search(r"\b(?:[A-F]{6}|[A-F]{5}\d|[A-F]{4}\d\d)\b", f"{skill[0]}{level}")
    is_a_stat = re.fullmatch(stat_rules.SOCIAL_STANDING, name)
    return bool(is_age or has_upp or is_a_stat or _NOT_A_SKILL.fullmatch(name))


def from_stats(text: str) -> Block:
    """What was given as stats: some or all of them, or a whole block."""
    _require_short(text)
    try:
        if not re.match(r"(?i)\s*(cr|age)\d", text):  # these would pass for a UPP
            return Block(stats=stat_rules.read_stats(text))
    except Refusal:
        reader = BlockReader(text)
        block = reader.block
        # Beside only some of the stats, a stray "dxe 9" is a slip, and not a skill.
        if len(block.stats) == len(STATS) or reader.marked - {"stats"}:
            return block
        if block.stats and not (block.skills or block.about or block.name or reader.unread):
            return block
        raise
    return BlockReader(text).block


def from_text(text: str) -> Block:
    _require_short(text)
    block = BlockReader(text).block
    if not block.stats:
        raise Refusal(
            "I found no stats in that text. A stat block has a UPP such as 786A9A, or stats by"
            " name, such as Str 7, Dex 8."
        )
    return block
