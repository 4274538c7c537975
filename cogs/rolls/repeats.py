"""Rolls that take one press: the last check again, and macros."""

from dataclasses import replace

from bot.common.model import MAX_NAME
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, RefusalWithButtons, Report
from bot.game.core.table import Table
from bot.game.game_files import fitting
from bot.game.rolls import checks, free_dice, saved_rolls
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.card import Option
from bot.ui.controls import Asked
from bot.ui.form import Field, Toggle
from bot.ui.stamps import Stamp


async def again_button(table: Table, character: Character) -> list[Button]:
    latest = await saved_rolls.latest_check(table, character)
    if not latest or latest[1].effort > character.sheet.free_effort(table.sealed_effort(character)):
        return []
    if not fitting.can_repeat(table, latest[1]):
        return []
    label = f"Again: {saved_rolls.described(table.ruleset, latest[1])}"
    return [again.to(latest[0], character.handle).button(label)]


@action("again")
async def again(table: Table, entry: int, who: str) -> Report:
    return await saved_rolls.check_again(table, who, entry)


def macro_options(table: Table, character: Character) -> list[Option]:
    return [
        Option(
            each.name, roll_macro.key(Stamp.of(each.dice), character.handle, each.name), each.dice
        )
        for each in saved_rolls.alphabetical(table)
    ]


@action("macro")
async def roll_macro(table: Table, stamp: Stamp, who: str, name: str) -> Report:
    now = next((each.dice for each in saved_rolls.alphabetical(table) if each.name == name), None)
    if now and stamp != Stamp.of(now):
        anyway = roll_macro.to(Stamp.of(now), who, name).button("Roll that", "main")
        raise RefusalWithButtons(f"{name} is now {now}, so nothing was rolled.", anyway)
    return await free_dice.roll_here(table, name, reason=None, secret=False, query=who)


@action("save-check")
async def save(
    table: Table, entry: int, who: str, *, name: str = "", shared: bool = False
) -> Report:
    check = await saved_rolls.still_latest(table, roster.controlled(table, who), entry)
    options = replace(checks.options_for(table.ruleset, check), character=who)
    return await free_dice.save_check(table, name, options, shared)


@save.form
async def _ask_name(table: Table, entry: int, who: str) -> Asked:
    check = await saved_rolls.still_latest(table, roster.controlled(table, who), entry)
    words = md.clip(saved_rolls.described(table.ruleset, check), 100)
    name = Field("name", "A name, to write as [[name]] in a post", MAX_NAME, "", words, True)
    return "Save it as a macro", [
        name,
        *([Toggle("shared", "Share it with the table")] if table.is_gm else []),
    ]
