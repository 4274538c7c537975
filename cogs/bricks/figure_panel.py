"""Building a minifig, and changing its gear, by ticking pieces in a form."""

from collections.abc import Container, Iterable

from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.common.text import MAX_REASON
from bot.game.bricks import minifigs
from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.routes import PANEL
from bot.game.core.table import Table, sheet_as
from bot.rules.bricks import legality, monsters
from bot.rules.bricks.figure import Monster, Type
from bot.rules.bricks.gear import HELD, SINGLE_USE, Kind, Piece
from bot.rules.bricks.monsters import BOUNDS
from bot.rules.bricks.sheet import BricksSheet
from bot.ui.actions import action
from bot.ui.answers import Chosen, Names
from bot.ui.card import MAX_OPTIONS, Card, Option
from bot.ui.controls import Asked
from bot.ui.form import Choice, Field, Question
from cogs.bricks.cards import figure_card

_TYPES = {
    Type.FIGHTER: "Needs printed armour, and may hold any weapon",
    Type.WIZARD: "Needs a beard or a wizard's hat. A dagger or a staff, and no armour",
    Type.ROGUE: "Quick, with no two-handed weapon",
    Type.TOWNIE: "Good with tools. No armour, and no two-handed weapon",
}


def options(pieces: Iterable[Piece]) -> list[Option]:
    return [Option(name, name) for name in dict.fromkeys(piece.name for piece in pieces)]


def _catalogue(figure: BricksSheet | None, withheld: Container[Kind] = ()) -> list[Choice]:
    """In two lists, since one menu does not hold every kind."""
    kinds = [
        k for k in Kind if k is not Kind.TRINKET and not (figure and legality.barred(figure, k))
    ]
    kinds = [kind for kind in kinds if kind not in withheld]
    held, worn = ([Option(k, k) for k in kinds if (k in HELD) is side] for side in (True, False))
    return [
        Choice("held", "In its hands", held, 2, required=False),
        Choice("worn", "Worn or carried", worn, MAX_OPTIONS, required=False),
    ]


@action("minifig-create", returns_to=PANEL)
async def create(
    table: Table,
    key: str = "",
    *,
    name: str = "",
    type: str = "",  # noqa: A002 - the field's name
    held: Chosen = (),
    worn: Chosen = (),
    skills: str = "",
) -> Report:
    return await minifigs.create(table, name, type, ", ".join([*held, *worn]), skills, key == "npc")


@create.form
async def _ask_figure(table: Table, key: str) -> Asked:
    if key == "npc":
        table.require_gm("make an NPC")
    return "A new NPC" if key == "npc" else "A new minifig", [
        Field("name", "Name", MAX_NAME, required=True),
        Choice("type", "Type", [Option(t.title(), t, text) for t, text in _TYPES.items()]),
        *_catalogue(None),
        Field("skills", "Skills, with commas", MAX_REASON, example="Riding, Cooking, Necromancer"),
    ]


@action("minifig-equip")
async def equip(
    table: Table,
    key: str,
    *,
    remove: Names = None,
    held: Chosen = (),
    worn: Chosen = (),
    other: Chosen = (),
) -> Report:
    return await minifigs.equip(table, ", ".join([*held, *worn, *other]), remove or "", key)


@equip.form
async def _ask_gear(table: Table, key: str) -> Asked:
    table.require_game(BricksSheet, "create")
    character = roster.controlled(table, key)
    sheet = sheet_as(character, BricksSheet)
    return f"{character.name}'s gear", [
        Choice("remove", "Take off", options(sheet.gear), MAX_OPTIONS, required=False),
        *_catalogue(sheet, SINGLE_USE if character.played and not table.is_gm else ()),
        Field("other", "Anything else, with commas", MAX_REASON, example="teapot (tool)"),
    ]


_MONSTERS_NUMBERS = {
    "cr": "CR",
    "hits": "Hits it scores",
    "blocks": "Hits it blocks",
    "move": "Move",
}


@action("minifig-monster")
async def monster(table: Table, /, *, name: str = "", **given: str) -> Report:
    numbers = {each: int(given[each]) for each in _MONSTERS_NUMBERS if each in given}
    return await minifigs.breed(table, name, numbers)


@monster.form
async def _ask_monster(table: Table) -> Asked:
    table.require_gm("make a monster")
    usual, asked = Monster(), list[Question]([Field("name", "Name", MAX_NAME, required=True)])
    for name, label in _MONSTERS_NUMBERS.items():
        values = range(BOUNDS[name][0], BOUNDS[name][1] + 1)[:MAX_OPTIONS]
        asked.append(
            Choice(name, label, [Option(str(n), n, "", n == getattr(usual, name)) for n in values])
        )
    return "A new monster", asked


@action("minifig-look")
async def look(table: Table, key: str, *, look: str = "") -> Card:
    table.require_gm("change a monster's look")
    return figure_card(table, await minifigs.breed(table, roster.named(table, key).name, {}, look))


@look.form
async def _ask_look(table: Table, key: str) -> Asked:
    table.require_gm("change a monster's look")
    table.require_game(BricksSheet, "create")
    character = roster.named(table, key)
    if not (own := sheet_as(character, BricksSheet).monster):
        raise Refusal(f"{character.name} is a minifig, and is drawn with its gear.")
    now = monsters.look_of(own, character.name)
    looks = [Option(each.title(), each, selected=each == now) for each in monsters.LOOKS]
    return f"{character.name}'s look", [Choice("look", "Drawn as", looks)]
