"""What a panel says that its reader owes and waits for, and their standing orders."""

from collections.abc import Sequence

from bot.common.text import MAX_REASON
from bot.game.core import claims, links, presence, roster, routes
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.posts.documents import StoryMove
from bot.game.waits import stand_ins, standing_orders, waiting
from bot.game.waits.standing_orders import AS_THE_TABLE
from bot.game.waits.waiting import Wait
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.card import Option, in_rows
from bot.ui.controls import Asked
from bot.ui.form import Choice, Field, Question
from bot.ui.game_panels import Part
from cogs.waits.cards import in_which_scene
from cogs.waits.twins import told_apart

_ABSENCES = ("2 days", "4 days", "1 week", "2 weeks", "until further notice")


@action("orders", edits=True)
async def orders(
    table: Table,
    key: str,
    *,
    effort: int | None = None,
    routine: str | None = None,
    away: str = "",
    fight: str = "",
) -> Report:
    """Only what was changed is given, so an old form undoes nothing."""
    routine = routine if routine is None else routine.strip() or "none"
    return await standing_orders.give(table, effort, routine, away or None, key, fight or None)


@orders.form
async def _ask_orders(table: Table, key: str) -> Asked:
    character, game = roster.controlled(table, key), table.ruleset
    kept, asked = stand_ins.orders_of(table, character), list[Question]()
    if game.takes_requests and waiting.plays(table, character):
        ways = {n: f"Roll for me, with effort {n}" for n in game.efforts}
        usual = f"As for the whole table: {stand_ins.tables_way(table)}"
        ways = {AS_THE_TABLE: usual} | (ways or {kept.effort or 1: "Roll for me"})
        ways |= {} if character.npc else {0: "Never roll for me"}
        options = [Option(text, n) for n, text in ways.items()]
        now = f"Now: {ways.get(AS_THE_TABLE if kept.effort is None else kept.effort)}"
        asked.append(Choice("effort", "If I miss a deadline", options, 1, False, now))
    if waiting.plays(table, character):
        manners = standing_orders.IN_A_FIGHT
        options = [Option(text[0].upper() + text[1:], name) for name, text in manners.items()]
        now = f"Now: {manners[kept.fight or standing_orders.ASK]}"
        asked.append(Choice("fight", "In a fight", options, 1, False, now))
    if game.has_routines:
        example = "science 3h, recreation 5h"
        routine = ", ".join(f"{each.name} {each.hours}h" for each in kept.routine)
        asked.append(Field("routine", "Each day that passes", MAX_REASON, routine, example))
    if not character.npc:
        spans = [
            Option(f"Away {'for ' if span[0].isdigit() else ''}{span}", span) for span in _ABSENCES
        ]
        spans[:0] = [Option("I am back", "back")] if roster.is_away(table, character) else []
        asked.append(Choice("away", "Away", spans, 1, False, "Nobody waits for you meanwhile"))
    return f"When you are away: {character.name}", asked


MAX_WAITS = 3
MAX_BUTTONS = 4  # for what is owed, which leaves room for Roll, Post, Rest, Train and More
ALL_OWED = routes.look.to("waiting").button("See all that is owed")
_WAIT = 75  # characters


async def wait_line(table: Table, wait: Wait) -> str:
    entry = await table.opening(wait.number)
    label = md.link(f"#{wait.number}", links.post_of(table, entry) if entry else None)
    late = wait.deadline is not None and wait.deadline <= table.now
    due = f" · {'was due' if late else 'due'} {md.when(wait.deadline)}" if wait.deadline else ""
    return f"{label} {md.esc(md.clip(wait.what, _WAIT))}{in_which_scene(table, entry, wait)}{due}"


def soonest_first(waits: Sequence[Wait]) -> list[Wait]:
    return sorted(waits, key=lambda wait: (wait.deadline is None, wait.deadline))


async def owed_by(table: Table, character: Character, waits: Sequence[Wait]) -> Part:
    """A player is also shown what their other characters owe."""
    mine = roster.owns(table, character)
    waits = [
        wait
        for wait in waits
        if any(waiting.plays(table, c) and (mine or c.id == character.id) for c in wait.owing)
        if not presence.pause_of(table, await waiting.home_of(table, wait.number))
    ]
    if not waits or table.campaign.archived or table.for_everyone:
        return Part()
    shown = soonest_first(waits)[:MAX_WAITS]
    lines = ["**You owe**", *[await wait_line(table, wait) for wait in shown]]
    buttons = [offer for wait in shown for offer in wait.offers]
    return Part(lines, in_rows(fewest(buttons, len(waits) > len(shown)), 2))


async def asked_by(table: Table, character: Character, waits: Sequence[Wait]) -> Part:
    """What a player is waiting for from others."""
    if not roster.owns(table, character) or table.campaign.archived:
        return Part()
    opened = [w for w in waits if w.asker_offers and w.asked_by == table.caller.user][:MAX_WAITS]
    pending = [c for c in await table.all_in_turns(Claim) if c.character == character.id]
    held = table.sealed_effort(character)
    lines = [
        *(f"{waiting_for(wait)} to answer #{wait.number}" for wait in opened),
        *(
            f"A GM to decide on your {claims.kind_of(table, c).noun} (#{c.number})"
            for c in pending[:MAX_WAITS]
        ),
        *([md.small(f"{held} Effort is set aside until then.")] if held else []),
    ]
    buttons = [offer for wait in opened[:1] for offer in wait.asker_offers]
    return Part(["**You are waiting for**", *lines], in_rows(buttons)) if lines else Part()


def others_move(table: Table, waits: Sequence[Wait]) -> str:
    """Whose move it is in this channel, unless it is the reader's, which they are told they owe."""
    move = table.find(StoryMove, table.caller.channel)
    for wait in (each for each in waits if move and each.number == move.post):
        if not waiting.is_owed_by(wait, table.caller.user):
            return f"✍️ {wait.what}" + (f": {waiting_for(wait)}" if wait.owing else "")
    return ""


def waiting_for(wait: Wait) -> str:
    return md.esc(waiting.few_names(wait.answerers))


def fewest(buttons: Sequence[Button], has_more: bool) -> list[Button]:
    """As many as a panel has room for, and the way to the rest."""
    buttons = told_apart(buttons)
    if not has_more and len(buttons) <= MAX_BUTTONS:
        return buttons
    return [*buttons[: MAX_BUTTONS - 1], ALL_OWED]


def player_buttons(table: Table, character: Character) -> list[Button]:
    return [] if character.npc else [orders.to(character.handle).button("When I'm away")]
