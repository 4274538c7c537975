"""A whole game, built from its file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bot.common.text import fold
from bot.formats.json_file import standard_key
from bot.rules import conditions
from bot.rules.arms import read_damage
from bot.rules.custom import _checks as checks
from bot.rules.custom import _growth as growth
from bot.rules.custom import _odds as odds
from bot.rules.custom import _refit as refit
from bot.rules.custom import _sense as sense
from bot.rules.custom import _skills as skill_names
from bot.rules.custom import _texts as texts
from bot.rules.custom._combat import CustomCombat
from bot.rules.custom._creation import CustomBuilder
from bot.rules.custom._scoring import Scoring
from bot.rules.custom.file import Advance, CustomFile, Skills
from bot.rules.custom.sheet import KEY, CustomSheet, SheetRules
from bot.rules.dice import Dice
from bot.rules.game_file import notes_for, require_distinct, skill_at
from bot.rules.game_reading import Mistake, about_key
from bot.rules.rolls import Challenge, Check, Roll, require_modifier
from bot.rules.ruleset import SHARED_KEYS, Made, Maker, Move, Readiness, Refit, Ruleset, Situation
from bot.rules.sheet import CREDITS, SKILL_POINTS, HouseRules, Sheet


class Attack(NamedTuple):
    damage: str
    skill: str | None
    defence: str | None
    difficulty: int | None


class Custom(Ruleset):
    key: str = KEY
    sheet_type = CustomSheet
    commands = texts.COMMANDS
    moves = frozenset({Move.CHECK, Move.ODDS, Move.OPPOSE})
    check_options = frozenset({"or_skill"})
    has_builder = True
    spills = False

    def __init__(self, file: CustomFile) -> None:
        self._file, skills = file, file.skills
        _require_ordered(skills)
        self.title, self.fixed_skills, self._pools = file.name, skills.names, file.pools
        self.words = file.words([CREDITS])
        self._sheet_rules = _sheet_rules(file, self.money)
        now = [*skills.names, *file.pools] if skills.names else None
        self.renamed = file.former_names([CREDITS], now)
        self.scoring = Scoring(file.check, min(skills.lowest, skills.untrained), skills.highest)
        self.difficulties, self.difficulty_notes = file.check.difficulties, self.scoring.notes
        growth.require_workable(file.advance, skills.lowest, skills.highest)
        self.attack = self._attack(file)
        self._builder = CustomBuilder(file, self._sheet_rules)
        self.ready_made = file.ready_made()
        self.topics = texts.topics(file, self)

    def _attack(self, file: CustomFile) -> Attack:
        fight = file.fight
        with about_key("fight.damage", 'damage = "1d3"'):
            damage = read_damage(str(fight.damage))
        skill, defence = (
            skill_at(f"fight.{key}", name, self.fixed_skills or [name]) if name else None
            for key, name in (("skill", fight.skill), ("defence", fight.defence))
        )
        if fight.difficulty is None:
            return Attack(damage, skill, defence, None)
        if defence:
            raise Mistake(
                "fight.defence",
                "has no use beside “fight.difficulty”. Keep one",
                f'defence = "{defence}", with no difficulty under [fight]',
            )
        with about_key("fight.difficulty", "difficulty = 0"):
            return Attack(damage, skill, None, self.scoring.read_difficulty(str(fight.difficulty)))

    def require_sensible(self) -> None:
        sense.require_sensible(self._file, self.scoring)

    def changes_from(self, former: Ruleset) -> list[str]:
        if not isinstance(former, Custom):
            return []
        return [*refit.changed_rules(former._file, self._file), *super().changes_from(former)]

    def unloaded(self) -> Callable[[], None] | None:
        return None if odds.LOADED.is_set() else odds.load

    def combat(self, house: HouseRules) -> CustomCombat:
        return CustomCombat(self, house)

    def builder(self) -> CustomBuilder:
        return self._builder

    def create(self, skills: str, stats: str, maker: Maker, dice: Dice) -> Made:
        builder = self._builder
        return builder.made(None, builder.read_levels(skills), builder.read_stats(stats), maker)

    def rebuild(self, sheet: Sheet, skills: str | None, stats: str | None, maker: Maker) -> Made:
        assert isinstance(sheet, CustomSheet)
        levels = sheet.skills if skills is None else self._builder.read_levels(skills)
        return self._builder.made(sheet, levels, self._builder.read_stats(stats or ""), maker)

    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        return self._builder.from_file(keys, maker)

    def fits(self, sheet: Sheet) -> bool:
        return isinstance(sheet, CustomSheet) and sheet.sheet_rules == self._sheet_rules

    def refit(self, sheet: Sheet, former: Ruleset) -> Refit:
        assert isinstance(former, Custom)
        return refit.refit(sheet, self, self._sheet_rules, former._pools, self._pools)

    def require_clear_skill(self, query: str, own: Iterable[str], others: Iterable[str]) -> None:
        own = list(own)
        skill_names.require_alone(query, self.fixed_skills or own, self.difficulties)
        skill_names.named(query, self.fixed_skills, own, others)

    def challenge(
        self, skill: str, difficulty: str | None, stat: str | None, known_skills: Iterable[str]
    ) -> Challenge:
        self.require_no_stat(stat)
        known = list(known_skills)
        skill_names.require_alone(skill, self.fixed_skills or known, self.difficulties)
        return Challenge(
            skill=skill_names.named(skill, self.fixed_skills, known),
            difficulty=self.scoring.read_difficulty(difficulty),
        )

    def check(self, sheet: Sheet, check: Check, dice: Dice) -> tuple[Sheet, Roll]:
        sheet.require_able()
        return sheet, self.check_odds(sheet, check).roll(dice)

    def check_odds(self, sheet: Sheet, check: Check) -> checks.CheckOdds:
        assert isinstance(sheet, CustomSheet)
        require_modifier(check.modifier)
        first = self._odds_of(sheet, check, check.challenge.skill)
        if not check.or_skill or (other := sheet.skill_named(check.or_skill)) == first.skill:
            return first
        second = self._odds_of(sheet, check, other)
        best, worse = (second, first) if second.bonus > first.bonus else (first, second)
        return replace(best, passed_over=worse.skill)

    def _odds_of(self, sheet: CustomSheet, check: Check, skill: str) -> checks.CheckOdds:
        skill = sheet.skill_named(skill) if self.fixed_skills else skill
        modifier = (("modifier", check.modifier),) if check.modifier else ()
        given = check.challenge.difficulty
        return checks.CheckOdds(
            self.scoring,
            skill,
            sheet.level(skill),
            (*modifier, *conditions.terms(sheet.conditions, skill)),
            self.scoring.usual if given is None else given,
        )

    def oppose(
        self, challenger: tuple[Sheet, Check], defender: tuple[Sheet, Check], dice: Dice
    ) -> tuple[tuple[Sheet, Roll], tuple[Sheet, Roll]]:
        first, second = checks.oppose(
            self.check_odds(*challenger), self.check_odds(*defender), dice
        )
        return (challenger[0], first), (defender[0], second)

    def readiness(self, sheet: Sheet, situation: Situation) -> Readiness:
        trouble = sheet.incapacity()
        return Readiness(trouble, helpless=trouble and "is down")

    @property
    def difficulty_term(self) -> str:
        weight = self.scoring.weight
        return f" {'−' if weight < 0 else '+'} difficulty" * abs(weight)

    def difficulty_name(self, difficulty: int) -> str:
        has_one = self.scoring.has_difficulty
        return self.scoring.scale.name(difficulty) if has_one else "no difficulty"


def _require_ordered(skills: Skills) -> None:
    for key in ("lowest", "untrained"):
        if (level := getattr(skills, key)) >= skills.highest:
            raise Mistake(
                "skills.highest",
                f"is {skills.highest}, and needs to be above “{key}”, which is {level}",
                f"highest = {level + 4}",
            )
    start = skills.highest_at_start
    if start is not None and not skills.lowest <= start <= skills.highest:
        raise Mistake(
            "skills.highest_at_start",
            "needs to be between “lowest” and “highest”",
            f"highest_at_start = {skills.highest}",
        )


def _sheet_rules(file: CustomFile, money: str) -> SheetRules:
    """Every name on a sheet is one thing, to /adjust and to the character file."""
    skills, pools = file.skills, [*file.pools, *(f"Max {name}" for name in file.pools)]
    taken = [*SHARED_KEYS, standard_key(SKILL_POINTS)]
    require_distinct("rename", [standard_key(money)], taken)
    meanings = {
        **dict.fromkeys(taken, "a key of every character file"),
        **dict.fromkeys(map(standard_key, (CREDITS, money)), "the game's money"),
    }
    for name in file.pools:
        is_skill = fold(name) in map(fold, skills.names)
        if meaning := "a skill" if is_skill else meanings.get(standard_key(name)):
            raise Mistake(
                "pools",
                f"has “{name}”, which already means something else here: it is {meaning}. Give"
                " the pool another name",
                f'"{name} Pool" = {file.pools[name]}',
            )
    require_distinct("pools", map(standard_key, pools), [*taken, CREDITS, standard_key(money)])
    require_distinct("skills.names", skills.names, [*pools, money, SKILL_POINTS])
    daily = notes_for("recovery", file.recovery, file.pools)
    return SheetRules(
        skills=skills.names,
        lowest=skills.lowest,
        highest=skills.highest,
        untrained=skills.untrained,
        pools=tuple((name, daily.get(name, 0)) for name in file.pools),
        money=money,
        advance=None if file.advance == Advance() else file.advance,
    )
