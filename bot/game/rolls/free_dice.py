"""Free rolls, and the macros that name them."""

import random
import re
from dataclasses import replace

from bot.common.display import Tone, number
from bot.common.errors import Ambiguous, Refusal
from bot.common.text import (
    NO_DETAIL,
    clean_name,
    clean_reason,
    did_you_mean,
    exact,
    fold,
    near_miss,
    quoted,
    tidy,
)
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.journalling import sentences
from bot.game.core.report import Report
from bot.game.core.server import NoCampaignHere, Server
from bot.game.core.table import Table
from bot.game.rolls import checks, saved_rolls
from bot.game.rolls.checks import CheckOptions, TaskOptions
from bot.game.rolls.documents import MAX_MACRO, Macro
from bot.game.rolls.roll_reports import record_free_roll
from bot.game.rolls.saved_rolls import macros_of
from bot.rules.dice import free
from bot.rules.dice.labels import whole_instruction
from bot.rules.dice.limits import MAX_LENGTH
from bot.rules.dice.names import Implied
from bot.rules.dice.notation import parse
from bot.rules.ruleset import Move
from bot.rules.tables.calls import table_called

# What may follow a macro's name: a modifier, a target, a label or, after a space, an instruction.
_ADDITION = re.compile(r"[-+−–#<>≤≥]|\svs\b|(?P<space>\s)", re.IGNORECASE)


async def roll_anywhere(server: Server, dice: str, reason: str | None, secret: bool) -> Report:
    """Roll with or without a campaign. A secret roll needs one, to be kept in its journal."""
    try:
        table = await server.table_here()
    except NoCampaignHere:
        if secret:
            raise
        report = _report(free.roll(dice, {}, server.transaction.dice), clean_reason(reason))
        hints = [*report.hints, "No campaign is played here, so this is not recorded."]
        return report.replace(who=server.caller.name, hints=hints)
    return await roll_here(table, dice, reason, secret)


async def roll_here(
    table: Table, dice: str, reason: str | None, secret: bool, query: str | None = None
) -> Report:
    """Dice or a macro. With no `query`, for the caller's active character if they have one."""
    character = roster.controlled(table, query) if query else roster.active(table)
    if order := saved_rolls.check_called(table, dice, clean_reason(reason)):
        return await checks.make(table, replace(order, secret=secret, character=query))
    return roll(table, dice, character, clean_reason(reason), secret)


def roll(
    table: Table, dice: str, character: Character | None, reason: str = "", secret: bool = False
) -> Report:
    if secret:
        table.require_posting()
    skills, implied = _names(character)
    notation, macro = _expanded(table, dice, skills, implied)
    try:
        rolls = free.roll(notation, skills, table.dice, implied)
    except Ambiguous as question:  # what was typed may be a macro's name
        raise Ambiguous(str(question), dice, question.meanings) from None
    reason = reason or macro
    report = _report(rolls, reason)
    text = sentences(*map(str, rolls), reason)
    pairs = tuple((0, *pair) for each in rolls for pair in each.pairs)
    return record_free_roll(table, character, report, text, secret, dice=pairs)


def _macro_in(macros: dict[str, Macro], typed: str) -> tuple[Macro | None, str]:
    """The macro that a roll begins with, if any, and what is added to it."""
    known = saved_rolls.by_any_name(macros)
    if macro := exact(typed, known, NO_DETAIL):
        return macro, ""
    for mark in _ADDITION.finditer(typed[:MAX_LENGTH]) if known else ():
        if mark["space"] and not whole_instruction(typed, mark.start()):
            continue
        if macro := exact(typed[: mark.start()], known, NO_DETAIL):
            return macro, typed[mark.start() :]
    return None, ""


def uses_a_macro(table: Table, typed: str) -> bool:
    return _macro_in(macros_of(table), typed)[0] is not None


def _expanded(
    table: Table, typed: str, skills: dict[str, int], implied: Implied | None
) -> tuple[str, str]:
    """The notation to roll, and the name of the macro that it came from, if any."""
    macros = macros_of(table)
    macro, addition = _macro_in(macros, typed)
    if macro and not addition:
        return macro.dice, macro.name
    if macro:
        if macro.check:
            raise Refusal(f"{macro.name} is a check, so nothing can be added to it.")
        try:
            first, *others = parse(macro.dice, skills, implied)
        except Ambiguous as question:
            raise Refusal(f"In {macro.name}, {question} Save it with the whole name.") from None
        if others or first.label or first.target is not None:
            raise Refusal(
                f"{macro.name} has a label, a target or several rolls, so nothing can be added"
                f" to it. Type the dice out: {macro.dice}"
            )
        return f"{macro.dice} {addition}", macro.name
    begun = (name for name in macros if fold(name).startswith(fold(typed)))
    close = near_miss(typed, macros) or next(begun, None)
    if close and fold(typed) and not _is_notation(typed, skills, implied):
        advice = f"To add to it, write it like {close}+1 or {close} vs 8."
        raise did_you_mean(f"You have no macro called {quoted(typed)}.", typed, close, advice)
    return typed, ""


def _names(character: Character | None) -> tuple[dict[str, int], Implied | None]:
    # A free roll shows its whole sum, so it must not use an NPC's secret numbers.
    if not character or character.npc:
        return {}, None
    return character.sheet.roll_values(), character.sheet.implied_level


def _report(rolls: list[free.FreeRoll], reason: str) -> Report:
    quote = [f"“{reason}”"] if reason else []
    if len(rolls) > 1:
        totals = ", ".join(number(each.total) for each in rolls)
        return Report(title=f"Rolled {totals}", lines=[*quote, *map(str, rolls)])
    (only,) = rolls
    label = [only.formula.label] if only.formula.label else []
    tone = Tone.PLAIN if only.margin is None else Tone.GOOD if only.margin >= 0 else Tone.BAD
    title = only.outcome or f"Rolled {number(only.total)}"
    hints = [only.hint] if only.hint else []
    return Report(title=title, lines=[*quote, *label, only.sum], tone=tone, hints=hints)


async def save_macro(table: Table, name: str, dice: str, shared: bool | None = None) -> Report:
    skills, implied = _names(_tried_on(table))
    free.roll(dice, skills, random.Random(0), implied)  # a dry run: refuse what /roll would
    macro = Macro(user=table.caller.user, name=_macro_name(name), dice=tidy(dice))
    return saved_rolls.store(table, macro, shared)


async def save_check(
    table: Table, name: str, order: CheckOptions | TaskOptions, shared: bool | None = None
) -> Report:
    game = table.ruleset
    table.require_move(Move.CHECK if isinstance(order, CheckOptions) else Move.TASK, "check")
    character = None if order.character else _tried_on(table)
    character = character or roster.controlled(table, order.character)
    check = checks.as_check(table, character, order)
    saved = checks.to_save(table, character, check)
    words = saved_rolls.described(game, saved)[:MAX_MACRO]
    user, name = table.caller.user, _macro_name(name)
    return saved_rolls.store(table, Macro(user=user, name=name, dice=words, check=saved), shared)


def _tried_on(table: Table) -> Character | None:
    """Whose sheet tests a new macro. A GM who has no character writes one for the party's."""
    return roster.active(table) or (next(iter(roster.party(table)), None) if table.is_gm else None)


def _macro_name(text: str) -> str:
    name = clean_name(text, "macro's name")
    if _is_notation(name, {}):
        raise Refusal(f"/roll would read {name} as dice. Give the macro a name such as attack.")
    return name


def needs_no_sheet(table: Table, typed: str) -> bool:
    """Whether these dice, this macro or this table come out the same whoever rolls."""
    macro = exact(typed, saved_rolls.by_any_name(macros_of(table)), NO_DETAIL)
    return bool(table_called(typed)) or _is_notation(macro.dice if macro else typed, {})


def _is_notation(text: str, skills: dict[str, int], implied: Implied | None = None) -> bool:
    try:
        parse(text, skills, implied)
    except Ambiguous:
        return True
    except Refusal:
        return False
    return True
