"""The front of a player's panel, and the same buttons for their sheet."""

from bot.game.characters import changes as characters
from bot.game.characters import controls as character_controls
from bot.game.characters import resources
from bot.game.core import controls, roster
from bot.game.core.documents.campaign import Calendar
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.journal import controls as journal_controls
from bot.game.journal import undo
from bot.game.posts import controls as post_controls
from bot.game.waits import deadlines, waiting
from bot.rules import chapters
from bot.rules.display import Tone
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.card import Card, Row, in_rows
from bot.ui.game_panels import controls_of
from bot.ui.panel import REDRAW, Answers, action, back, paragraphs
from cogs.characters import panel as managing
from cogs.characters.cards import conditions_line
from cogs.fights import wound_panel
from cogs.items import panel
from cogs.journal import panel as undoing
from cogs.play import awards, downtime
from cogs.play.situation import GM, asked_by, fight_line, owed_by, scene_line, where_we_are
from cogs.posts import panel as post_questions
from cogs.prep import entrances
from cogs.rolls import other_rolls, repeats
from cogs.rolls import panel as rolling


async def front(table: Table, character: Character) -> Card:
    sheet, remedy, key = character.sheet, resources.recovery(table, character), character.handle
    state = [
        *map(md.short_gauge, sheet.gauges()),
        md.small(sheet.summary(table.house_rules)),
        md.esc(controls_of(table).status(table, character)),
        conditions_line(character),
        remedy.line and f"⚠️ {md.esc(remedy.line)}",
        (needs := table.combat.needs(sheet)) and f"⚠️ {md.esc(needs)}",
        "💤 Away, so nobody waits for you." if roster.is_away(table, character) else "",
        "⭐ You may make an advance: press Train." if chapters.can_advance_now(sheet) else "",
    ]
    context = [scene_line(table), await fight_line(table, character), _why_limited(table)]
    waits = await deadlines.all_waits(table)
    debts, asked = await owed_by(table, character, waits), await asked_by(table, character, waits)
    posts = await post_questions.first(table)
    again = await repeats.again_button(table, character) if _can_act(table, character) else []
    others = [
        *[managing.NEW_CHARACTER] * (character.dead and not character.npc),
        controls.page("sheet", 0, key).button("Sheet"),
        *[controls.look("notes").button("Notes")] * (not table.is_gm),
        *([] if table.is_gm else entrances.in_play(table)),  # their screen has these
        *[journal_controls.catch_up().button("Catch up")] * (not character.npc),
        *[undoing.undo.button("Undo", key)] * bool(await undo.suggestions(table, 3)),
        back(key, REDRAW),
        *[back(GM, "GM's screen")] * table.is_gm,
    ]
    return Card(
        author=where_we_are(table),
        title=md.esc(character.name),
        body=paragraphs(state, context, debts.lines, asked.lines, posts.lines),
        tone=Tone.BAD if remedy.line else Tone.PLAIN,
        thumbnail=character.portrait,
        picture=sheet.picture(),
        rows=[
            *debts.rows,
            *asked.rows,
            *posts.rows,
            *in_rows(again),
            *in_rows([*buttons(table, character), *others], 3),
            *_switching(table, character),
        ],
    )


def _can_act(table: Table, character: Character) -> bool:
    return not (table.campaign.archived or waiting.cannot_act(character))


def _why_limited(table: Table) -> str:
    if table.campaign.archived:
        return "⏸️ This campaign is archived, so it can be read but not played."
    if table.ruleset.has_routines and not table.one(Calendar).downtime:
        return "⏳ Downtime is closed, so there is no resting or practice."
    return ""


def buttons(table: Table, character: Character) -> list[Button]:
    """Just what this game and this moment allow."""
    if table.campaign.archived or character.retired:
        return []
    key, found = character.handle, []
    if _can_act(table, character):
        found += [rolling.roll.button("Roll", key, "main")] * table.ruleset.has_checks
        found += wound_panel.buttons(table, character)
        found += controls_of(table).moves(table, character) or [
            other_rolls.dice.button("Roll", key, "main")
        ] * (not found)
    found.append(post_controls.say_ask(character.id).button("Post", "main"))
    if resources.rests(table, character):
        found.append(downtime.rest.button("Rest", key, "plain" if found[1:] else "good"))
    if downtime.may_train(table, character):
        ready = chapters.can_advance_now(character.sheet)
        found.append(downtime.train.button("Train", key, "good" if ready else "plain"))
    found.append(panel.items.button("Items", key))
    if table.is_gm:
        found += [awards.adjust.button("Adjust", key), *controls_of(table).mending(character)]
        found += wound_panel.treatment(table, character)
    return found if character.npc else [*found, downtime.orders.button("Orders", key)]


async def sheet_rows(table: Table, character: Character) -> list[Row]:
    debts = await owed_by(table, character, await deadlines.all_waits(table))
    changes = [
        character_controls.character_ask(character.id).button("Edit"),
        managing.manage.button("Manage", character.handle),
    ]
    found = [
        *buttons(table, character),
        *changes * (not table.campaign.archived),
        journal_controls.catch_up().button("Catch up"),
        back(character.handle, "◀ Play"),
    ]
    return [*debts.rows, *in_rows(found, 3)]


def _switching(table: Table, character: Character) -> list[Row]:
    own = [c for c in roster.party(table) if roster.owns(table, c) and c.id != character.id]
    return switch.menu("Play another of your characters", fields.people(table, own))


@action("switch", opens=lambda key: key)
async def switch(table: Table, key: str, answers: Answers) -> Report:
    return await characters.switch(table, key)
