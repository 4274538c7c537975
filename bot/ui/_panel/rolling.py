"""Choosing a check, with the exact chance beside each way of making it."""

from dataclasses import dataclass, replace
from typing import Self

from bot.game.core import roster
from bot.game.core.report import Offer, Report
from bot.game.core.table import Table
from bot.game.documents.characters import Character
from bot.game.party import resources
from bot.game.rolls import _saved, checks
from bot.game.rolls.checks import CheckOrder, TaskOrder, chosen_traits
from bot.rules.display import Gauge, listed, percent, signed
from bot.rules.model import MAX_NAME
from bot.rules.rolls import Check
from bot.rules.ruleset import Move
from bot.rules.text import clean_name
from bot.ui import markdown as md
from bot.ui._panel import other_rolls, parts, questions, repeats
from bot.ui._panel.parts import Answers, Asked, action, back, paragraphs, screen
from bot.ui.card import MAX_OPTIONS, Card, Option, Row, in_rows
from bot.ui.form import Field

_BOONS = {"": "Roll", "boon": "With a boon", "bane": "With a bane"}


@dataclass(frozen=True)
class _Choices:
    """What has been chosen so far, which is the screen's key."""

    who: str
    stat: str = ""
    diff: str = ""
    traits: str = "0"  # a bit for each of the skill's traits
    skill: str = ""

    @classmethod
    def of(cls, key: str) -> Self:
        return cls(*key.split(":", 4))

    def key(self, **changes: str) -> str:
        return ":".join((vars(self) | changes).values())

    def order(self, table: Table, way: str = "") -> CheckOrder | TaskOrder:
        """`way` is an effort, or a boon or a bane."""
        diff, sheet = self.diff or None, roster.controlled(table, self.who).sheet
        if Move.CHECK not in table.ruleset.moves:
            stat, dice = self.stat or None, way or None
            return TaskOrder(skill=self.skill, stat=stat, diff=diff, dice=dice, character=self.who)
        traits = chosen_traits(sheet.traits_for(self.skill), int(self.traits))
        effort = int(way) if way else None
        return CheckOrder(
            skill=self.skill, effort=effort, diff=diff, trait=traits, character=self.who
        )


@screen("roll")
async def roll(table: Table, key: str) -> Card:
    chosen = _Choices.of(key)
    character = roster.controlled(table, chosen.who)
    resources.require_able(table, character)
    rows = roll.menu("Skill", _skill_options(table, character, chosen))
    if chosen.skill:
        check = checks.as_check(table, character, chosen.order(table))
        lines, ways = _terms(table, character, check), _ways(table, character, chosen)
        rows += [*_refinements(table, character, chosen, check), *in_rows(ways, 3)]
        last = [back(character.handle)]
    else:
        lines = ["Pick a skill. You see your chances before you roll."]
        rows += repeats.roll_macro.menu(
            "Or roll a macro now", repeats.macro_options(table, character)
        )
        last = [*await _other_rolls(table, character), back(character.handle)]
    return Card(
        author=character.name,
        title="Roll",
        body=paragraphs([*lines, *map(md.short_gauge, _spent_from(table, character))]),
        rows=[*rows, *in_rows(last, 3)],
    )


def _spent_from(table: Table, character: Character) -> list[Gauge]:
    return character.sheet.gauges()[-1:] if table.ruleset.efforts else []


def _skill_options(table: Table, character: Character, chosen: _Choices) -> list[Option]:
    stats = [Option(f"{stat} alone", stat) for stat in table.ruleset.check_stats]
    options = questions.skills(character)[: MAX_OPTIONS - len(stats)] + stats
    return [
        replace(
            option,
            value=chosen.key(skill=str(option.value), traits="0", stat=""),
            selected=option.value == chosen.skill,
        )
        for option in options
    ]


def _terms(table: Table, character: Character, check: Check) -> list[str]:
    game, difficulty = table.ruleset, check.challenge.difficulty
    lines = [md.bold(game.stance(character.sheet, check).formula)]
    if difficulty is None:
        lines.append("Pick a difficulty to see your chances, or roll for the GM to judge.")
    elif game.difficulties or difficulty:
        lines.append(md.esc(f"Against {game.difficulty_name(difficulty)}"))
    if game.efforts:
        names = [f"{effort} is {name}" for effort, name in game.effort_names.items()]
        lines.append(f"Press an effort to roll. {listed(names).capitalize()}{'.' * bool(names)}")
    return lines


def _refinements(table: Table, character: Character, chosen: _Choices, check: Check) -> list[Row]:
    game, sheet, bits = table.ruleset, character.sheet, int(chosen.traits)
    difficulties = [
        replace(
            o, value=chosen.key(diff=str(o.value)), selected=o.value == check.challenge.difficulty
        )
        for o in questions.difficulties(game)
    ]
    modifiers = sheet.roll_values()
    stats = [
        Option(
            f"With {stat} {signed(modifiers[stat])}", chosen.key(stat=stat), "", stat == chosen.stat
        )
        for stat in game.check_stats
        if chosen.skill not in game.check_stats
    ]
    stats += [Option("With no stat", chosen.key(stat=""))] if chosen.stat else []
    traits = [
        Option(
            f"{'✓ ' if bits >> place & 1 else ''}{name} {signed(bonus)}",
            chosen.key(traits=str(bits ^ 1 << place)),
        )
        for place, (name, bonus) in enumerate(sheet.traits_for(chosen.skill).items())
    ]
    return [
        *roll.menu("Add a stat", stats),
        *roll.menu("Difficulty", difficulties),
        *roll.menu("Traits that apply", traits),
    ]


def _ways(table: Table, character: Character, chosen: _Choices) -> list[Offer]:
    game, pool = table.ruleset, character.sheet.free_effort(table.held(character))
    labels = {str(effort): str(effort) for effort in game.efforts if effort <= pool}
    if not game.efforts:
        labels = _BOONS if game.has_boons else {"": "Roll"}
    buttons = []
    for way, label in labels.items():
        check = checks.as_check(table, character, chosen.order(table, way))
        stance, difficulty, chance = (
            game.stance(character.sheet, check),
            check.challenge.difficulty,
            "",
        )
        if difficulty is not None:
            chance = f" · {percent(stance.chance(check.effort, difficulty), stance.falls)}"
        buttons.append(
            make.button(label + chance, f"{way}:{chosen.key()}", "plain" if way else "main")
        )
    return buttons


@action("check")
async def make(table: Table, key: str, answers: Answers) -> Report:
    way, _, rest = key.partition(":")
    return await checks.make(table, _Choices.of(rest).order(table, way))


async def _other_rolls(table: Table, character: Character) -> list[Offer]:
    game, key = table.ruleset, character.handle
    in_menu = min(len(character.sheet.levels()), MAX_OPTIONS - len(game.check_stats))
    buttons = (
        [] if 0 < len(game.fixed_skills) <= in_menu else [other_skill.button("Another skill", key)]
    )
    if Move.OPPOSE in game.moves and questions.others(table, character):
        buttons.append(other_rolls.oppose.button("Against someone", key))
    buttons.append(other_rolls.dice.button("Plain dice", key))
    if latest := await _saved.latest_check(table, character):
        buttons.append(repeats.save.button("Save my last check", f"{latest[0]}:{key}"))
    return buttons


@action("other-skill")
async def other_skill(table: Table, key: str, answers: Answers) -> Card:
    skill = clean_name(answers["skill"], "skill's name")
    return await parts.draw(table, f"{roll.name}:{_Choices(key).key(skill=skill)}")


@other_skill.form
async def _ask_skill(table: Table, key: str) -> Asked:
    roster.controlled(table, key)
    return "Another skill", [Field("skill", "The skill's name", MAX_NAME, required=True)]
