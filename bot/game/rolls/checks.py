"""Checks and their odds, in whatever way the campaign's game rolls them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.common.errors import Refusal
from bot.common.text import clean_reason, pick
from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.rolls.roll_reports import Circumstances, record_roll
from bot.rules.rolls import Check, CheckOdds, SavedCheck, require_modifier
from bot.rules.ruleset import Move, Ruleset


@dataclass(frozen=True, kw_only=True)
class CheckOptions:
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
class TaskOptions:
    skill: str
    stat: str | None = None
    diff: str | None = None
    modifier: int = 0
    reason: str | None = None
    character: str | None = None
    secret: bool = False
    dice: str | None = None  # boon or bane


_BOONS = {"boon": 1, "bane": -1}


@dataclass(frozen=True)
class Odds:
    character: Character
    check_odds: CheckOdds
    difficulty: int
    game: Ruleset
    # If no difficulty was asked about, the stance at each named one.
    at_each: Mapping[int, CheckOdds] | None = None

    @property
    def key(self) -> str:
        """What a button needs to show these odds again.

        To keep it short, each trait is one bit of a number.
        """
        held = self.character.sheet.traits_for(self.check_odds.skill)
        used = set(self.check_odds.trait_names)
        bits = sum(1 << place for place, name in enumerate(held) if name in used)
        difficulty = "" if self.at_each else self.difficulty
        return f"{self.character.handle}:{self.check_odds.skill}:{difficulty}:{bits}"


def chosen_traits(traits: Iterable[str], bits: int) -> str:
    return ", ".join(name for place, name in enumerate(traits) if bits >> place & 1)


def as_check(table: Table, character: Character, order: CheckOptions | TaskOptions) -> Check:
    game, stat = table.ruleset, order.stat if isinstance(order, TaskOptions) else None
    levels = character.sheet.levels()
    if not game.fixed_skills:
        game.require_clear_skill(order.skill, levels, roster.skills_in_view(table))
    challenge = game.challenge(order.skill, order.diff, stat, levels)
    require_modifier(order.modifier)
    if isinstance(order, TaskOptions):
        boon = pick(order.dice, _BOONS, "kind of dice") if order.dice else 0
        return Check(challenge=challenge, modifier=order.modifier, boon=boon)
    for option in ("trait", "or_skill"):
        if getattr(order, option) and option not in game.check_options:
            raise Refusal(f"{game.title} has no use for {option}. Leave that option out.")
    game.require_effort(effort := game.usual_effort if order.effort is None else order.effort)
    return Check(
        challenge=challenge,
        effort=effort,
        traits=order.trait or "",
        or_skill=order.or_skill or "",
        modifier=order.modifier,
        sealed_effort=table.sealed_effort(character),
    )


def _roll(table: Table, order: CheckOptions | TaskOptions) -> Report:
    character = roster.controlled(table, order.character)
    if order.secret or character.npc:
        table.require_posting()
    how = Circumstances(reason=clean_reason(order.reason), secret=order.secret)
    asked = as_check(table, character, order)
    resources.require_able(table, character)
    sheet, roll = table.ruleset.check(character.sheet, asked, table.dice)
    chosen = to_save(table, character, asked)
    return record_roll(table, table.save_sheet(character, sheet), roll, how, chosen=chosen)


def to_save(table: Table, character: Character, check: Check) -> SavedCheck:
    """With every name written out, however little of it was typed."""
    game, sheet = table.ruleset, character.sheet
    second = check.or_skill and game.challenge(check.or_skill, None, None, sheet.levels()).skill
    return SavedCheck(
        skill=check.challenge.skill,
        difficulty=check.challenge.difficulty,
        stat=check.challenge.stat,
        effort=check.effort,
        traits=check.traits and ", ".join(game.check_odds(sheet, check).trait_names),
        or_skill=second or None,
        modifier=check.modifier,
        boon=check.boon,
    )


def options_for(game: Ruleset, saved: SavedCheck) -> CheckOptions | TaskOptions:
    skill, difficulty = saved.skill, saved.difficulty
    diff = None if difficulty is None else str(difficulty)
    if not game.fixed_skills and skill not in game.check_stats:
        skill = f'"{skill}"'  # or Gun would be taken for the start of Gun Combat
    if Move.CHECK not in game.moves:
        dice = next((name for name, boon in _BOONS.items() if boon == saved.boon), None)
        stat = saved.stat
        return TaskOptions(skill=skill, stat=stat, diff=diff, modifier=saved.modifier, dice=dice)
    return CheckOptions(
        skill=skill,
        effort=saved.effort,
        diff=diff,
        trait=saved.traits,
        or_skill=saved.or_skill,
        modifier=saved.modifier,
    )


def require_in_game(table: Table, order: CheckOptions | TaskOptions) -> None:
    table.require_move(Move.CHECK if isinstance(order, CheckOptions) else Move.TASK, "check")


async def make(table: Table, order: CheckOptions | TaskOptions) -> Report:
    return await (check(table, order) if isinstance(order, CheckOptions) else task(table, order))


async def check(table: Table, order: CheckOptions) -> Report:
    require_in_game(table, order)
    return _roll(table, order)


async def task(table: Table, order: TaskOptions) -> Report:
    """A check that may add a stat, under the name that its game gives it."""
    require_in_game(table, order)
    return _roll(table, order)


async def odds(table: Table, order: CheckOptions) -> Odds:
    table.require_move(Move.ODDS, "check")
    character, game = roster.readable(table, order.character), table.ruleset
    asked = as_check(table, character, replace(order, effort=None, diff=order.diff or None))
    check_odds = game.check_odds(character.sheet, asked)
    at_each = {
        value: game.check_odds(
            character.sheet, replace(asked, challenge=asked.challenge.replace(difficulty=value))
        )
        for value in (() if order.diff else game.difficulties.values())
    }
    return Odds(character, check_odds, asked.challenge.difficulty or 0, game, at_each or None)


async def odds_again(table: Table, key: str) -> Odds:
    handle, _, rest = key.partition(":")
    skill, difficulty, bits = rest.rsplit(":", 2)
    held = roster.readable(table, handle).sheet.traits_for(skill)
    traits = chosen_traits(held, int(bits))
    skill = skill if table.ruleset.fixed_skills else f'"{skill}"'
    return await odds(
        table, CheckOptions(skill=skill, diff=difficulty, trait=traits, character=handle)
    )
