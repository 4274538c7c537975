"""What happens to a body: damage, conditions, first aid and stances."""

from typing import Annotated

from bot.common.display import signed
from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.fights import care, conditions, lineup
from bot.game.fights.documents import Fighter
from bot.game.waits import waiting
from bot.rules.combat import Hurt
from bot.ui import fields
from bot.ui.actions import action
from bot.ui.answers import Chosen, Names, whole_number
from bot.ui.card import MAX_OPTIONS, Option
from bot.ui.controls import Asked
from bot.ui.form import Choice, Field, Question

_SPANS = (
    *("Their next turn", "1 round", "2 rounds", "3 rounds", "5 rounds", "1d4 rounds", "The fight"),
    *("1 day", "2 days", "3 days", "1d6 days", "1 week"),
)
_HARMS = ("1 damage", "1d4 damage", "1d6 damage")
_CURES = ("Heals 1", "Heals 1d4")


async def _nearby(table: Table) -> list[Character]:
    """Those in this channel's fight or, with none, everyone."""
    fight = await lineup.in_this_channel(table)
    return lineup.characters(lineup.of(table, fight)) if fight else roster.in_play(table)


@action("damage")
async def damage(
    table: Table,
    key: str = "",
    *,
    who: str = "",
    way: str = "less",
    amount: Annotated[int, "damage"] = 0,
) -> Report:
    table.require_gm("change damage")
    if amount < 0:
        raise Refusal("Give the amount without a sign, and pick more or less above it.")
    return await care.change_damage(table, key or who, amount if way == "more" else -amount)


@damage.form
async def _ask_damage(table: Table, key: str) -> Asked:
    table.require_gm("change damage")
    ways = [
        Option("Less", "less", "Heal that much, from where they are now"),
        Option("More", "more", "Armour stops none"),
    ]
    asked: list[Question] = [
        Choice("way", "Damage", ways),
        Field("amount", "How much", 4, required=True),
    ]
    if key:
        character = await care.damaged(table, key)
        return f"{character.name}: {table.combat.status(character.sheet)}", asked
    return "Change damage", [
        Choice("who", "Who", fields.people(table, await _nearby(table))),
        *asked,
    ]


@action("condition-add")
async def afflict(
    table: Table,
    key: str = "",
    *,
    who: Names = None,
    name: str = "",
    modifier: Chosen = (),  # and any change, since a form holds only five questions
    skill: str | None = None,
    lasts: str | None = None,
) -> Report:
    changes = [each for each in modifier if " " in each]
    numbers = [whole_number(each, "a modifier") or 0 for each in modifier if each not in changes]
    if changes[1:] or numbers[1:]:
        raise Refusal("Pick one modifier at most, and one change.")
    each = next(iter(changes), None)
    return await conditions.add(table, key or who or "", name, sum(numbers), skill, lasts, each)


@afflict.form
async def _ask_condition(table: Table, key: str) -> Asked:
    if key:
        roster.controlled(table, key)
    else:
        table.require_gm("give conditions to others")
    values = (-1, -2, -3, -4, *((1, 2, 3, 4) if table.is_gm else ()))
    skills = [Option(name, name) for name in roster.party_skills(table)]
    people = [] if key else fields.people(table, await _nearby(table))
    takes_damage = table.combat.has_damage_rules or any(
        each.sheet.harm() for each in roster.in_play(table)[:1]
    )
    changes = (*_HARMS, *(_CURES if table.is_gm else ())) if takes_damage else ()
    effects = [
        *(Option(signed(n), n, "To rolls") for n in values),
        *(Option(t := f"{c} each {period}", t) for period in ("round", "day") for c in changes),
    ]
    fight = await lineup.in_this_channel(table)
    turns = (c for _, c in lineup.standing(table, fight)) if fight else ()
    spans = [
        *(Option(each, each) for each in _SPANS),
        *(Option(f"{each.name}'s next turn", f"{each.handle}'s next turn") for each in turns),
    ]
    return "A condition", [
        *([] if key else [Choice("who", "Who", people, MAX_OPTIONS)]),
        Field("name", "Its name", MAX_NAME, example="Dazed", required=True),
        Choice("modifier", "What it does", effects, 2, required=False),
        Choice("skill", "Only for", skills, 1, False, "Every roll, if you pick none"),
        Choice(
            "lasts",
            "Lasts",
            spans[:MAX_OPTIONS],
            1,
            False,
            "Until removed, if you pick none",
        ),
    ]


def _curable(table: Table, key: str) -> list[Option]:
    bearers = [roster.controlled(table, key)] if key else roster.in_play(table)
    return [
        Option(
            f"{character.name}: {conditions.in_words(table, each)}",
            f"{character.handle} {each.name}",
        )
        for character in bearers
        for each in character.sheet.conditions
        if table.is_gm or not (each.by_gm or each.stance)
    ]


def cures(table: Table, key: str) -> list[Button]:
    return [cure.to(key).button("End a condition")] if _curable(table, key) else []


@action("condition-remove")
async def cure(table: Table, key: str, *, which: str = "") -> Report:
    who, _, name = which.partition(" ")
    return await conditions.remove(table, who, name)


@cure.form
async def _ask_cure(table: Table, key: str) -> Asked:
    if not key:
        table.require_gm("end others' conditions")
    return "End a condition", [Choice("which", "Which", _curable(table, key))]


def _patients(table: Table, healer: Character) -> list[Character]:
    fight, combat = lineup.fight_of(table, healer), table.combat
    near = (c for c in roster.party(table) if lineup.fight_of(table, c) == fight and not c.dead)
    return [each for each in near if combat.hurt(each.sheet) is not Hurt.UNHURT]


def buttons(table: Table, character: Character) -> list[Button]:
    """For someone who is able to act."""
    combat, key = table.combat, character.handle
    may_guard = combat.stances and table.find(Fighter, character.id)
    may_tend = combat.has_first_aid and _patients(table, character)
    return [
        *([stance.to(key).button("Stance")] if may_guard else []),
        *([first_aid.to(key).button("First aid")] if may_tend else []),
    ]


def treatment(table: Table, character: Character) -> list[Button]:
    """For a GM, in a game whose wounds heal by its fights' own rules."""
    is_hurt = table.combat.hurt(character.sheet) is not Hurt.UNHURT and not character.dead
    is_offered = (
        table.is_gm and table.combat.has_rests and is_hurt and not lineup.fight_of(table, character)
    )
    return [treat.to(character.handle).button("Treat")] if is_offered else []


@action("care")
async def treat(table: Table, key: str) -> Report:
    return await care.rest(table, "treatment", key)


@action("first-aid")
async def first_aid(table: Table, key: str, *, who: str = "") -> Report:
    return await care.first_aid(table, who, key)


@first_aid.form
async def _ask_patient(table: Table, key: str) -> Asked:
    healer = roster.controlled(table, key)
    return "First aid", [Choice("who", "For", fields.people(table, _patients(table, healer)))]


@action("stance")
async def stance(table: Table, key: str, *, stance: str = "") -> Report:
    return await care.take_stance(table, stance, key)


@stance.form
async def _ask_stance(table: Table, key: str) -> Asked:
    character = roster.controlled(table, key)
    options = [Option(each.name, each.name, text) for each, text in table.combat.stances]
    hint = "It costs no action, and lasts until you change it"
    choice = Choice("stance", "Stance", [*options, Option("None", care.NO_STANCE)], hint=hint)
    return f"{character.name}'s stance", [choice]


def player_buttons(table: Table, character: Character) -> list[Button]:
    return buttons(table, character) if waiting.can_act(table, character) else []
