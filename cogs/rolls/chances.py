"""The ways of making a check, with the exact chance beside each, for any screen that rolls one."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.common.display import listed, percent, signed
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.rolls import checks
from bot.game.rolls.checks import CheckOptions, TaskOptions, chosen_traits
from bot.rules.rolls import Check
from bot.rules.ruleset import Move
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.card import Option, Row
from bot.ui.pages import PageRoute
from bot.ui.stamps import Stamp
from cogs.rolls import pickers

_BOONS = {"": "Roll", "boon": "With a boon", "bane": "With a bane"}


@dataclass(frozen=True)
class Choices:
    """What has been chosen so far, which is the screen's key."""

    who: str
    stat: str = ""
    diff: str = ""
    traits: str = "0"  # a bit for each of the skill's traits
    skill: str = ""

    @classmethod
    def read(cls, key: str) -> Self:
        return cls(*key.split(":", 4))

    def key(self, **changes: str) -> str:
        return ":".join((vars(self) | changes).values())

    def __str__(self) -> str:
        return self.key()

    def order(self, table: Table, way: str = "") -> CheckOptions | TaskOptions:
        """`way` is an effort, or a boon or a bane."""
        diff, sheet = self.diff or None, roster.controlled(table, self.who).sheet
        if Move.CHECK not in table.ruleset.moves:
            stat, dice = self.stat or None, way or None
            return TaskOptions(
                skill=self.skill, stat=stat, diff=diff, dice=dice, character=self.who
            )
        traits = chosen_traits(sheet.traits_for(self.skill), int(self.traits))
        effort = int(way) if way else None
        return CheckOptions(
            skill=self.skill, effort=effort, diff=diff, trait=traits, character=self.who
        )

    def check(self, table: Table, way: str = "") -> Check:
        return checks.as_check(table, roster.controlled(table, self.who), self.order(table, way))


def spent_from(table: Table, character: Character) -> list[str]:
    return [md.short_gauge(character.sheet.gauges()[-1])] if table.ruleset.efforts else []


def terms(table: Table, character: Character, check: Check) -> list[str]:
    game, difficulty = table.ruleset, check.challenge.difficulty
    lines = [md.bold(game.check_odds(character.sheet, check).formula)]
    if difficulty is None:
        lines.append("Pick a difficulty to see your chances, or roll for the GM to judge.")
    elif game.difficulties or difficulty:
        lines.append(md.esc(f"Against {game.difficulty_name(difficulty)}"))
    if game.efforts:
        names = [f"{effort} is {name}" for effort, name in game.effort_names.items()]
        lines.append(f"Press an effort to roll. {listed(names).capitalize()}{'.' if names else ''}")
    return lines


def refinements(
    table: Table, character: Character, chosen: Choices, screen: PageRoute[...]
) -> tuple[list[Row], list[Row]]:
    """The menu of stats, and that of traits."""
    game, sheet, bits = table.ruleset, character.sheet, int(chosen.traits)
    modifiers = sheet.roll_values()
    stats = [
        Option(
            f"With {stat} {signed(modifiers[stat])}", chosen.key(stat=stat), "", stat == chosen.stat
        )
        for stat in game.check_stats
        if chosen.skill not in game.check_stats
    ]
    stats += [Option("With no stat", chosen.key(stat=""))] if chosen.stat else []
    traits = pickers.trait_options(
        sheet.traits_for(chosen.skill), bits, lambda new: chosen.key(traits=str(new))
    )
    return screen.menu("Add a stat", stats), screen.menu("Traits that apply", traits)


class Odds(NamedTuple):
    formula: str
    chance: str  # nothing, with no difficulty


def odds(table: Table, chosen: Choices, way: str) -> Odds:
    check = chosen.check(table, way)
    check_odds = table.ruleset.check_odds(roster.controlled(table, chosen.who).sheet, check)
    if (difficulty := check.challenge.difficulty) is None:
        return Odds(check_odds.formula, "")
    return Odds(
        check_odds.formula, percent(check_odds.chance(check.effort, difficulty), check_odds.falls)
    )


def ways(
    table: Table, character: Character, chosen: Choices, action: Action[...], *stakes: object
) -> list[Button]:
    """`stakes` are whatever else the screen shows that the roll depends on."""
    game, pool = table.ruleset, character.sheet.free_effort(table.sealed_effort(character))
    labels = {str(effort): str(effort) for effort in game.efforts if effort <= pool}
    if not game.efforts:
        labels = _BOONS if game.has_boons else {"": "Roll"}
    buttons = []
    for way, label in labels.items():
        shown = odds(table, chosen, way)
        text = f"{label} · {shown.chance}" if shown.chance else label
        target = action.to(Stamp.of(shown, *stakes), way, chosen)
        buttons.append(target.button(text, "plain" if way else "main"))
    return buttons
