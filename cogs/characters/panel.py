"""Changes that a character seldom needs: a trait, retiring or dying, returning, and a successor."""

from bot.game.characters import changes, copies
from bot.game.core import controls, roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.rules.display import Tone, signed
from bot.rules.model import MAX_NAME
from bot.rules.ruleset import Move
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.card import Card, Option, in_rows
from bot.ui.form import Choice, Field
from bot.ui.panel import Answers, Asked, action, back, paragraphs, screen
from cogs.fights import wound_panel

NEW_CHARACTER = controls.build_new().button("New character")


@screen("manage")
async def manage(table: Table, key: str) -> Card:
    character, has_traits = roster.controlled(table, key), Move.TRAIT in table.ruleset.moves
    gone = [c for c in roster.known(table) if c.retired and (table.is_gm or roster.owns(table, c))]
    buttons = [
        *[trait.button("Trait", key)] * has_traits,
        wound_panel.afflict.button("Condition", key),
        *wound_panel.cures(table, key),
        NEW_CHARACTER,
        *[copy.button("Copy", key)] * (character.npc and table.is_gm),
        retire.button("Retire", key, "danger"),
        die.button("Dies", key, "danger"),
        back(key),
    ]
    lines = [
        "A **trait** is a specialty or a weakness within one skill." * has_traits,
        "To **retire** takes a character out of play. Nothing is lost, and they can return.",
        "**Dies** records their death, and offers their things to the party.",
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


@action("retire", opens=lambda key: "")
async def retire(table: Table, key: str, answers: Answers) -> Report:
    return await changes.retire(table, key)


@action("die")
async def die(table: Table, key: str, answers: Answers) -> Card:
    character = roster.controlled(table, key)
    return Card(
        title=md.esc(f"{character.name} dies?"),
        body="The table is told, and the party may take their things. Once it has, undo cannot"
        " give those back.",
        tone=Tone.BAD,
        rows=[
            [
                die_indeed.button(f"{character.name} dies", key, "danger"),
                manage.button("◀ Back", key),
            ]
        ],
        private=True,
        laid_out=True,
    )


@action("die-indeed", opens=lambda key: "")
async def die_indeed(table: Table, key: str, answers: Answers) -> Report:
    return await changes.retire(table, key, dead=True)


@action("copy")
async def copy(table: Table, key: str, answers: Answers) -> Report:
    return await copies.copy(table, key)


@action("restore", opens=lambda key: key)
async def restore(table: Table, key: str, answers: Answers) -> Report:
    return await changes.restore(table, key)


@action("trait")
async def trait(table: Table, key: str, answers: Answers) -> Report:
    skill, name, bonus = answers["skill"], answers["name"], int(answers["bonus"])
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
    hint = "A GM must approve it" * (character.played and not table.is_gm)
    return f"A trait for {character.name}", [
        Choice("skill", "Skill", fields.skills(character)),
        Field("name", "Its name", MAX_NAME, example="chemist", required=True),
        Choice("bonus", "Bonus", bonuses, hint=hint),
    ]
