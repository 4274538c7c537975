"""What the front of every panel says: where the story is, and what the reader owes."""

from collections.abc import Sequence

from bot.game.core import controls, links, roster
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.story import notes, sessions
from bot.game.story.documents import Story
from bot.game.waits import waiting
from bot.game.waits.waiting import Wait
from bot.ui import markdown as md
from bot.ui.card import in_rows
from bot.ui.excerpts import excerpt
from bot.ui.game_panels import Part

GM = "gm"  # the key of the GM's screen. That of a player's panel is their character's handle
MAX_WAITS = 3
_MAX_BUTTONS = 4
_SCENE, _WAIT = 200, 75  # characters


def where_we_are(table: Table) -> str:
    story = table.one(Story)
    chapter = sessions.name_of(story.chapter, "Chapter") if story.chapter else table.campaign.name
    session = sessions.session_name(story.session) if story.session else ""
    return " · ".join(filter(None, (chapter, session)))


def scene_line(table: Table, length: int = _SCENE) -> str:
    scene = notes.scene_here(table)
    if not scene or scene.channel not in table.reader.channels:
        return ""
    return f"📍 {md.esc(excerpt(scene.text, length, table.name_of))}"


async def fight_line(table: Table, character: Character) -> str:
    """Where the character's fight stands, with a link to its card."""
    if (fight := lineup.fight_of(table, character)) is None:
        return ""
    entry, awaited = await table.journal.get(fight.called_by), lineup.awaited(table, fight)
    label = md.link(f"Round {fight.round}", links.post_of(table, entry) if entry else None)
    up = f" Up now: {md.esc(waiting.few_names(awaited))}." if awaited else ""
    return f"⚔️ {label} of a fight.{up}"


async def wait_line(table: Table, wait: Wait) -> str:
    entry = await table.journal.get(wait.number)
    label = md.link(f"#{wait.number}", links.post_of(table, entry) if entry else None)
    late = wait.deadline is not None and wait.deadline <= table.now
    due = f" · {'was due' if late else 'due'} {md.when(wait.deadline)}" if wait.deadline else ""
    return f"{label} {md.esc(md.clip(wait.what, _WAIT))}{due}"


def soonest_first(waits: Sequence[Wait]) -> list[Wait]:
    return sorted(waits, key=lambda wait: (wait.deadline is None, wait.deadline))


async def owed_by(table: Table, character: Character, waits: Sequence[Wait]) -> Part:
    """A player is also shown what their other characters owe."""
    mine = roster.owns(table, character)
    waits = [
        wait
        for wait in waits
        if any(waiting.plays(table, c) and (mine or c.id == character.id) for c in wait.owing)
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
        *(f"A GM to settle your claim #{claim.number}" for claim in pending[:MAX_WAITS]),
        *[md.small(f"{held} Effort is sealed meanwhile.")] * bool(held),
    ]
    buttons = [offer for wait in opened[:1] for offer in wait.asker_offers]
    return Part(["**You are waiting for**", *lines], in_rows(buttons)) if lines else Part()


def waiting_for(wait: Wait) -> str:
    return md.esc(waiting.few_names(wait.answerers))


def fewest(buttons: Sequence[Button], has_more: bool) -> list[Button]:
    """As many as a panel has room for, and the way to the rest."""
    if not has_more and len(buttons) <= _MAX_BUTTONS:
        return list(buttons)
    return [*buttons[: _MAX_BUTTONS - 1], controls.look("waiting").button("All that is owed")]
