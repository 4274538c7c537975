"""Resting, a GM's corrections, and the changes that a character seldom needs."""

from collections.abc import Iterable
from typing import Annotated

from bot.common.display import Tone, signed
from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.game.characters import changes, copies, resources
from bot.game.core import roster, routes
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, Report, Style
from bot.game.core.routes import PANEL
from bot.game.core.table import Table
from bot.game.waits import waiting
from bot.rules.ruleset import Move
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.card import MAX_OPTIONS, Card, Option, in_rows, paragraphs
from bot.ui.controls import Asked
from bot.ui.form import Choice, Field
from bot.ui.game_panels import panel_of
from bot.ui.pages import back, page
from cogs.fights import wound_panel

NEW_CHARACTER = routes.build_new.button("New character")


@page("manage", on_panel=True)
async def manage(table: Table, key: str) -> Card:
    character, has_traits = roster.controlled(table, key), Move.TRAIT in table.ruleset.moves
    gone = [c for c in roster.known(table) if c.retired and (table.is_gm or roster.owns(table, c))]
    buttons = [
        *([trait.to(key).button("Add a trait")] if has_traits else []),
        wound_panel.afflict.to(key).button("Add a condition"),
        *wound_panel.cures(table, key),
        NEW_CHARACTER,
        *roster.rolling_a_life(table),
        *([copy.to(key).button("Copy this NPC")] if character.npc and table.is_gm else []),
        retire.to(key).button("Retire", "danger"),
        die.to(key).button("Record a death", "danger"),
        back(key),
    ]
    lines = [
        ("A **trait** is a specialty or a weakness within one skill." if has_traits else ""),
        "To **retire** takes a character out of play. Nothing is lost, and they can return.",
        "After a **death**, the party may take their things.",
    ]
    return Card(
        author=character.name,
        title="Manage",
        body=paragraphs(lines),
        rows=[
            *restore.menu("Bring someone back", fields.people(table, gone)),
            *in_rows(buttons, 2),
        ],
    )


@action("retire", returns_to=PANEL)
async def retire(table: Table, key: str) -> Report:
    return await changes.retire(table, key)


@action("die")
async def die(table: Table, key: str) -> Card:
    character = roster.controlled(table, key)
    return Card(
        title=md.esc(f"{character.name} dies?"),
        body="The table is told, and the party may take their things. Once it has, undo cannot"
        " give those back.",
        tone=Tone.BAD,
        rows=[
            [
                die_indeed.to(key).button(f"{character.name} dies", "danger"),
                manage.to(key).button("◀ Back"),
            ]
        ],
        private=True,
        laid_out=True,
    )


@action("die-indeed", returns_to=PANEL)
async def die_indeed(table: Table, key: str) -> Report:
    return await changes.retire(table, key, dead=True)


@action("copy")
async def copy(table: Table, key: str) -> Report:
    return await copies.copy(table, key)


@action("restore", returns_to=PANEL, keeps_key=True)
async def restore(table: Table, key: str) -> Report:
    return await changes.restore(table, key)


@action("trait")
async def trait(
    table: Table, key: str, *, skill: str = "", name: str = "", bonus: int = 0
) -> Report:
    return await changes.set_trait(table, skill, name, bonus, key)


@trait.form
async def _ask_trait(table: Table, key: str) -> Asked:
    character = roster.controlled(table, key)
    bonuses = [
        *(
            Option(signed(n), n, "A specialty" if n > 0 else "A weakness")
            for n in (4, 3, 2, 1, -1, -2)
        ),
        Option("Remove it", 0),
    ]
    hint = "A GM must approve it" if character.played and not table.is_gm else ""
    return f"A trait for {character.name}", [
        Choice("skill", "Skill", fields.skills(character)),
        Field("name", "Its name", MAX_NAME, example="chemist", required=True),
        Choice("bonus", "Bonus", bonuses, hint=hint),
    ]


_AMOUNTS = (*range(-1, -13, -1), -15, -20, *range(1, 9), 10, 15, 20)


@action("adjust")
async def adjust(
    table: Table,
    key: str = "",
    *,
    who: str = "",
    stat: str = "",
    amount: int | None = None,
    other: Annotated[int | None, "an amount"] = None,
    reason: str = "",
) -> Report:
    if (other is None) == (amount is None):
        raise Refusal("Give one amount: pick it from the menu, or type it. Nothing was changed.")
    return await resources.adjust(table, stat, amount or other or 0, who, reason)


@adjust.form
async def _ask_adjustment(table: Table, key: str) -> Asked:
    table.require_gm("correct a sheet")
    cast = [roster.controlled(table, key)] if key else roster.in_play(table)
    stats = [
        Option(name, name, selected=not place)
        for place, name in enumerate(_adjustable_stats(cast, table.ruleset.party.tracks))
    ]
    return "Damage, healing or a correction", [
        Choice("who", "Who", fields.people(table, cast, [cast[0].id] if key else [])),
        Choice("stat", "What changes", stats),
        Choice("amount", "By", [Option(signed(n), n) for n in _AMOUNTS], required=False),
        Field("other", "Or by this much", 14, example="-40"),
        fields.REASON,
    ]


def _adjustable_stats(cast: list[Character], shared: Iterable[str]) -> list[str]:
    """If a menu cannot hold them all, the last of those that are 0 for everyone are left out."""
    in_use: dict[str, bool] = {}
    for character in cast:
        for name, stat in character.sheet.adjustable_stats().items():
            in_use[name] = in_use.get(name) or bool(stat.value)
    in_use |= dict.fromkeys(shared, True)
    spare = [name for name in reversed(in_use) if not in_use[name]]
    left_out = spare[: max(len(in_use) - MAX_OPTIONS, 0)]
    return [name for name in in_use if name not in left_out]


@page("rest", on_panel=True)
async def rest(table: Table, key: str) -> Card:
    character = roster.controlled(table, key)
    sheet, rests = character.sheet, resources.rests(table, character)
    note = md.esc(sheet.rest_of_day()) if rests else "No rest would help just now."
    return Card(
        author=character.name,
        title="Rest",
        body=paragraphs([*map(md.short_gauge, sheet.gauges()), note]),
        rows=[*in_rows(rests, 2), [back(character.handle)]],
    )


def player_buttons(table: Table, character: Character) -> list[Button]:
    if not resources.rests(table, character):
        return []
    style: Style = "plain" if waiting.can_act(table, character) else "good"
    return [rest.to(character.handle).button("Rest", style)]


def corrections(table: Table, character: Character) -> list[Button]:
    """For a GM who has opened a character's panel."""
    if not table.is_gm:
        return []
    return [
        adjust.to(character.handle).button("Damage or heal"),
        *panel_of(table).mending(character),
    ]


def gm_buttons(table: Table) -> list[Button]:
    return [adjust.button("Damage or heal")] if roster.in_play(table) else []
