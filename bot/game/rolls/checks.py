"""Bad Apple's check and Adventurer's task."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table, sheet_as
from bot.game.documents.characters import Character
from bot.game.party import resources
from bot.game.rolls.roll_reports import Circumstances, tell_roll
from bot.rules.adventurer.sheet import AdventurerSheet
from bot.rules.bad_apple import checks as rules
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import skill_named
from bot.rules.rolls import require_modifier
from bot.rules.text import clean_reason


@dataclass(frozen=True, kw_only=True)
class CheckOrder:
    skill: str
    effort: int | None = None
    diff: str | None = None
    reason: str | None = None
    trait: str | None = None
    or_skill: str | None = None
    modifier: int = 0
    character: str | None = None
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class TaskOrder:
    skill: str
    stat: str | None = None
    diff: str | None = None
    modifier: int = 0
    reason: str | None = None
    character: str | None = None
    secret: bool = False


@dataclass(frozen=True)
class Odds:
    character: Character
    stance: rules.Stance
    difficulty: int

    @property
    def key(self) -> str:
        """Asks for these odds again. To fit a button's id, each trait is one bit of a number."""
        held = self.character.sheet.traits_for(self.stance.skill)
        used = {trait.name for trait in self.stance.traits}
        bits = sum(1 << place for place, name in enumerate(held) if name in used)
        return f"{self.character.handle}:{self.stance.skill}:{self.difficulty}:{bits}"


def chosen_traits(traits: Iterable[str], bits: int) -> str:
    return ", ".join(name for place, name in enumerate(traits) if bits >> place & 1)


def _stance(character: Character, order: CheckOrder) -> rules.Stance:
    return rules.stance(
        sheet_as(character, BadAppleSheet),
        skill_named(order.skill),
        order.trait or "",
        skill_named(order.or_skill) if order.or_skill else None,
        order.modifier,
    )


def _roller(table: Table, order: CheckOrder | TaskOrder) -> tuple[Character, Circumstances]:
    character = roster.controlled(table, order.character)
    if order.secret or character.npc:
        table.require_posting()
    return character, Circumstances(reason=clean_reason(order.reason), secret=order.secret)


async def check(table: Table, order: CheckOrder) -> Report:
    table.require_game(BadAppleSheet, "check")
    character, how = _roller(table, order)
    stance = _stance(character, order)
    effort = rules.USUAL_EFFORT if order.effort is None else order.effort
    rules.require_effort(effort)
    difficulty = None if order.diff is None else rules.read_difficulty(order.diff)
    resources.require_able(table, character)
    sheet, roll = rules.check(
        sheet_as(character, BadAppleSheet),
        stance,
        effort,
        difficulty,
        table.dice,
        table.held(character),
    )
    return tell_roll(table, table.play(character, sheet), roll, how)


async def odds(table: Table, order: CheckOrder) -> Odds:
    table.require_game(BadAppleSheet, "check")
    character = roster.readable(table, order.character)
    return Odds(character, _stance(character, order), rules.read_difficulty(order.diff or ""))


async def odds_again(table: Table, key: str) -> Odds:
    handle, skill, difficulty, bits = key.split(":")
    held = roster.readable(table, handle).sheet.traits_for(skill)
    traits = chosen_traits(held, int(bits))
    return await odds(
        table, CheckOrder(skill=skill, diff=difficulty, trait=traits, character=handle)
    )


async def task(table: Table, order: TaskOrder) -> Report:
    table.require_game(AdventurerSheet, "check")
    character, how = _roller(table, order)
    sheet = sheet_as(character, AdventurerSheet)
    require_modifier(order.modifier)
    challenge = table.ruleset.challenge(order.skill, order.diff, order.stat, sheet.skills)
    resources.require_able(table, character)
    roll = sheet.task(challenge, order.modifier).roll(table.dice)
    return tell_roll(table, table.play(character, sheet), roll, how)
