"""The screen on which a check is chosen."""

from dataclasses import replace

from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.rolls import checks, saved_rolls
from bot.rules.model import MAX_NAME
from bot.rules.rolls import Check
from bot.rules.ruleset import Move
from bot.rules.text import clean_name
from bot.ui import fields, panel, stamps
from bot.ui.card import MAX_OPTIONS, Card, Option, Row, in_rows
from bot.ui.form import Field
from bot.ui.panel import Answers, Asked, action, back, paragraphs, screen
from cogs.rolls import chances, other_rolls, repeats
from cogs.rolls.chances import Choices


@screen("roll")
async def roll(table: Table, key: str) -> Card:
    chosen = Choices.of(key)
    character = roster.controlled(table, chosen.who)
    resources.require_able(table, character)
    rows = roll.menu("Skill", _skill_options(table, character, chosen))
    if chosen.skill:
        check = chosen.check(table)
        lines = chances.terms(table, character, check)
        stats, traits = chances.refinements(table, character, chosen, roll)
        ways = chances.ways(table, character, chosen, make)
        rows += [*stats, *_difficulties(table, chosen, check), *traits, *in_rows(ways, 3)]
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
        body=paragraphs([*lines, *chances.spent_from(table, character)]),
        rows=[*rows, *in_rows(last, 3)],
    )


def _skill_options(table: Table, character: Character, chosen: Choices) -> list[Option]:
    stats = [Option(f"{stat} alone", stat) for stat in table.ruleset.check_stats]
    options = fields.skills(character)[: MAX_OPTIONS - len(stats)] + stats
    return [
        replace(
            option,
            value=chosen.key(skill=str(option.value), traits="0", stat=""),
            selected=option.value == chosen.skill,
        )
        for option in options
    ]


def _difficulties(table: Table, chosen: Choices, check: Check) -> list[Row]:
    now = check.challenge.difficulty
    options = [
        replace(each, value=chosen.key(diff=str(each.value)), selected=each.value == now)
        for each in fields.difficulties(table.ruleset)
    ]
    return roll.menu("Difficulty", options)


@action("check")
async def make(table: Table, key: str, answers: Answers) -> Report | Card:
    pressed = stamps.read(key)
    way, _, rest = pressed.key.partition(":")
    chosen = Choices.of(rest)
    if not pressed.showed(chances.odds(table, chosen, way)):
        return await stamps.afresh(table, roll, rest)
    return await checks.make(table, chosen.order(table, way))


async def _other_rolls(table: Table, character: Character) -> list[Button]:
    game, key = table.ruleset, character.handle
    in_menu = min(len(character.sheet.levels()), MAX_OPTIONS - len(game.check_stats))
    buttons = (
        [] if 0 < len(game.fixed_skills) <= in_menu else [other_skill.button("Another skill", key)]
    )
    if Move.OPPOSE in game.moves and fields.others(table, character):
        buttons.append(other_rolls.oppose.button("Against someone", key))
    buttons.append(other_rolls.dice.button("Plain dice", key))
    if latest := await saved_rolls.latest_check(table, character):
        buttons.append(repeats.save.button("Save my last check", f"{latest[0]}:{key}"))
    return buttons


@action("other-skill")
async def other_skill(table: Table, key: str, answers: Answers) -> Card:
    skill = clean_name(answers["skill"], "skill's name")
    return await panel.draw(table, f"{roll.name}:{Choices(key).key(skill=skill)}")


@other_skill.form
async def _ask_skill(table: Table, key: str) -> Asked:
    roster.controlled(table, key)
    return "Another skill", [Field("skill", "The skill's name", MAX_NAME, required=True)]
