"""Rolls that take one press: the last check again, and macros."""

from dataclasses import replace

from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, RefusalWithButtons, Report
from bot.game.core.table import Table
from bot.game.game_files import fitting
from bot.game.rolls import checks, free_dice, saved_rolls
from bot.rules.model import MAX_NAME
from bot.rules.rolls import SavedCheck
from bot.ui import markdown as md
from bot.ui import stamps
from bot.ui.card import Option
from bot.ui.form import Field, Toggle
from bot.ui.panel import Answers, Asked, action
from bot.ui.stamps import stamped


async def again_button(table: Table, character: Character) -> list[Button]:
    latest = await saved_rolls.latest_check(table, character)
    if not latest or latest[1].effort > character.sheet.free_effort(table.sealed_effort(character)):
        return []
    if not fitting.can_repeat(table, latest[1]):
        return []
    label = f"Again: {saved_rolls.described(table.ruleset, latest[1])}"
    return [again.button(label, f"{latest[0]}:{character.handle}")]


@action("again")
async def again(table: Table, key: str, answers: Answers) -> Report:
    entry, _, who = key.partition(":")
    return await saved_rolls.check_again(table, who, int(entry))


def macro_options(table: Table, character: Character) -> list[Option]:
    macros = saved_rolls.alphabetical(table)
    return [Option(m.name, stamped(f"{character.handle}:{m.name}", m.dice), m.dice) for m in macros]


@action("macro")
async def roll_macro(table: Table, key: str, answers: Answers) -> Report:
    pressed = stamps.read(key)
    who, _, name = pressed.key.partition(":")
    now = next(
        (macro.dice for macro in saved_rolls.alphabetical(table) if macro.name == name), None
    )
    if now and not pressed.showed(now):
        anyway = roll_macro.button("Roll that", stamped(pressed.key, now), "main")
        raise RefusalWithButtons(f"{name} is now {now}, so nothing was rolled.", anyway)
    return await free_dice.roll_here(table, name, reason=None, secret=False, query=who)


async def _last_check(table: Table, key: str) -> SavedCheck:
    entry, _, who = key.partition(":")
    return await saved_rolls.still_latest(table, roster.controlled(table, who), int(entry))


@action("save-check")
async def save(table: Table, key: str, answers: Answers) -> Report:
    order = checks.order_for(table.ruleset, await _last_check(table, key))
    order = replace(order, character=key.partition(":")[2])
    return await free_dice.save_check(table, answers["name"], order, bool(answers.get("shared")))


@save.form
async def _ask_name(table: Table, key: str) -> Asked:
    words = md.clip(saved_rolls.described(table.ruleset, await _last_check(table, key)), 100)
    name = Field("name", "A name, to write as [[name]] in a post", MAX_NAME, "", words, True)
    return "Save it as a macro", [
        name,
        *[Toggle("shared", "Share it with the table")] * table.is_gm,
    ]
