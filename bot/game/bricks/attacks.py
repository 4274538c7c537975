"""Minifigs attack and charge, and a GM enters hits."""

from dataclasses import dataclass

from bot.game.bricks.documents import Blow
from bot.game.bricks.hits import KIND, land, require_settled
from bot.game.bricks.minifigs import actor
from bot.game.core import roster
from bot.game.core.journalling import tell
from bot.game.core.report import Report
from bot.game.core.table import Table, sheet_as
from bot.game.documents.characters import Character
from bot.game.waits import waiting
from bot.rules.bricks import combat
from bot.rules.bricks.combat import Clash, Range, Swing
from bot.rules.bricks.damage import MAX_HITS
from bot.rules.bricks.figure import State
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.display import counted
from bot.rules.errors import Refusal
from bot.rules.text import clean_reason


@dataclass(frozen=True, kw_only=True)
class Attack:
    target: str | None
    range: Range | None = None  # by default, that of the attacker's weapon
    pips: int | None = None  # ridden before an attack, or to the target of a charge
    modifier: int = 0
    reason: str | None = None
    character: str | None = None


async def attack(table: Table, order: Attack) -> Report:
    attacker, sheet = actor(table, order.character)
    defender, reason = _target(table, order.target, attacker), clean_reason(order.reason)
    at = order.range or combat.usual_range(sheet)
    combat.require_reach(sheet, at)
    clash = _clash(table, attacker, defender, at, order.pips or 0, order.modifier)
    return _land(table, attacker, defender, clash, reason)


async def charge(table: Table, order: Attack) -> Report:
    """With no distance given, the target stands at the very end of the run."""
    rider, sheet = actor(table, order.character)
    if order.pips is not None and not order.target:
        raise Refusal("The distance is to a figure in the way. Name it in the target option.")
    defender = _target(table, order.target, rider) if order.target else None
    reason, run = clean_reason(order.reason), combat.charge(sheet, table.house_rules, table.dice)
    distance = run.total if order.pips is None else order.pips
    if defender and distance <= run.total:
        at = combat.charge_range(sheet, sheet_as(defender, BricksSheet))
        clash = _clash(table, rider, defender, at, distance, order.modifier)
        return _land(table, rider, defender, clash, reason, run, run.total - distance)
    short = f"{counted(distance - run.total, 'pip')} short of {defender.name}" if defender else ""
    report = tell(
        table,
        KIND,
        f"Charges {run.total} pips",
        reason and f"“{reason}”",
        run.sum(),
        short,
        about=[table.play(rider, sheet)],
        secret=False,
        rolled=True,
        acted=roster.taking_part(rider),
    )
    hint = "In a straight line. Anyone in the way must be attacked: /minifig attack, with moved."
    return report.replace(hints=[] if defender else [hint])


async def hit(
    table: Table, target: str, hits: int = 1, reason: str | None = None, deadline: str | None = None
) -> Report:
    table.require_game(BricksSheet, "recover")
    table.require_gm("enter hits with no roll")
    if not 1 <= hits <= MAX_HITS:
        raise Refusal(f"Enter 1 to {MAX_HITS} hits.")
    blow = _blow(table, _target(table, target), hits, clean_reason(reason))
    return land(table, blow, waiting.span_for(table, deadline))


def _target(table: Table, query: str | None, attacker: Character | None = None) -> Character:
    if not (query or "").strip():
        raise Refusal("Name a figure in the target option.")
    target = roster.named(table, query)
    if attacker and attacker.id == target.id:
        raise Refusal(f"{target.name} cannot attack themselves. Name someone else.")
    if sheet_as(target, BricksSheet).state is State.BROKEN:
        raise Refusal(f"{target.name} is already broken. A GM can use /minifig repair.")
    require_settled(table, target)
    return target


def _clash(
    table: Table, attacker: Character, defender: Character, at: Range, moved: int, modifier: int
) -> Clash:
    first, second = sheet_as(attacker, BricksSheet), sheet_as(defender, BricksSheet)
    house, dice = table.house_rules, table.dice
    return combat.clash(first, second, at, house, dice, moved=moved, modifier=modifier)


def _land(
    table: Table,
    attacker: Character,
    defender: Character,
    clash: Clash,
    reason: str,
    run: Swing | None = None,
    run_on: int = 0,
) -> Report:
    victim, opponent = (attacker, defender) if clash.countered else (defender, attacker)
    table.play(opponent, opponent.sheet)
    blow = _blow(table, victim, clash.hits, reason)
    blow = blow.replace(opponent=opponent.id, clash=clash, charge=run, run_on=run_on)
    span = waiting.span_for(table, None)
    return land(table, blow, span, rolled=True, acted=roster.taking_part(attacker))


def _blow(table: Table, victim: Character, hits: int, reason: str) -> Blow:
    return Blow(
        number=table.next_number,
        character=victim.id,
        reason=reason,
        hits=hits,
        left=hits,
        asked_by=table.caller.user,
        since=table.now,
    )
