"""What a player does between scenes: resting, training, and leaving orders."""

from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.documents.characters import Character, Orders
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.waits import standing_orders, waiting
from bot.rules.text import MAX_REASON
from bot.ui import markdown as md
from bot.ui.card import Card, Option, in_rows
from bot.ui.form import Choice, Field, Question
from bot.ui.game_panels import controls_of
from bot.ui.panel import Answers, Asked, action, back, paragraphs, screen
from cogs.story.chapter_cards import advance_card

_ABSENCES = ("2 days", "4 days", "1 week", "2 weeks", "until further notice")


@screen("rest")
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


def may_train(table: Table, character: Character) -> bool:
    return character.sheet.window_open or bool(controls_of(table).training(table, character).rows)


@screen("train")
async def train(table: Table, key: str) -> Card:
    character = roster.controlled(table, key)
    own = controls_of(table).training(table, character)
    blocks, rows, footer = [own.lines], list(own.rows), ""
    if table.ruleset.has_chapter_advances and (character.sheet.window_open or not own.rows):
        card = advance_card(table, character, [])
        blocks.append([card.body.replace("\n\n", "\n")])
        rows, footer = [*filter(None, card.rows), *rows], card.footer
    return Card(
        author=character.name,
        title="Train",
        body=paragraphs(*blocks) or "There is no training in this game.",
        footer=footer,
        rows=[*rows, [back(character.handle)]],
    )


@action("orders", edits=True)
async def orders(table: Table, key: str, answers: Answers) -> Report:
    """Only what was changed is given, so an old form undoes nothing."""
    effort = int(answers["effort"]) if answers.get("effort") else None
    routine = answers["routine"].strip() or "none" if "routine" in answers else None
    away, fight = answers.get("away") or None, answers.get("fight") or None
    return await standing_orders.give(table, effort, routine, away, key, fight)


def _standing(table: Table, character: Character) -> tuple[int, str]:
    kept = table.find(Orders, character.id) or Orders(character=character.id)
    return kept.effort or 0, ", ".join(f"{each.name} {each.hours}h" for each in kept.routine)


@orders.form
async def _ask_orders(table: Table, key: str) -> Asked:
    character, game = roster.controlled(table, key), table.ruleset
    (effort, routine), asked = _standing(table, character), list[Question]()
    if game.takes_requests and waiting.plays(table, character):
        ways = {n: f"Roll for me, with effort {n}" for n in game.efforts}
        ways = {0: "Wait for the GM"} | (ways or {effort or 1: "Roll for me"})
        options, now = [Option(text, n) for n, text in ways.items()], f"Now: {ways.get(effort)}"
        asked.append(Choice("effort", "If I miss a deadline", options, 1, False, now))
    if waiting.plays(table, character):
        manners, kept = standing_orders.IN_A_FIGHT, lineup.orders_of(table, character).fight
        options = [Option(text[0].upper() + text[1:], name) for name, text in manners.items()]
        now = f"Now: {manners[kept or standing_orders.ASK]}"
        asked.append(Choice("fight", "In a fight", options, 1, False, now))
    if game.has_routines:
        example = "science 3h, recreation 5h"
        asked.append(Field("routine", "Each day that passes", MAX_REASON, routine, example))
    if not character.npc:
        spans = [Option(f"Away {'for ' * span[0].isdigit()}{span}", span) for span in _ABSENCES]
        spans[:0] = [Option("I am back", "back")] * roster.is_away(table, character)
        asked.append(Choice("away", "Away", spans, 1, False, "Nobody waits for you meanwhile"))
    return f"{character.name}'s standing orders", asked
