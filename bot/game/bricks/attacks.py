"""Minifigs attack and charge, and a GM enters hits."""

from dataclasses import dataclass
from typing import Any, Unpack

from bot.common.display import counted, listed, term
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_reason, pick
from bot.game.bricks import charges, routes
from bot.game.bricks.documents import PendingHits
from bot.game.bricks.hits import (
    KIND,
    land,
    owed,
    public_offers,
    require_settled,
    settle_unanswerable,
)
from bot.game.bricks.minifigs import actor, carried
from bot.game.bricks.wizardry import has_room_for, leave_on, pay_for_a_spell
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Button, Report
from bot.game.core.table import Table, sheet_as
from bot.game.fights import acting, exchanges, lineup, moves, results
from bot.game.fights import attacks as fight_attacks
from bot.game.fights.attacks import AttackOptions, Doubt, Style
from bot.game.fights.documents import Fighter
from bot.game.fights.results import Owed
from bot.game.waits import waiting
from bot.rules.board import shown
from bot.rules.bricks import actions, combat, damage, spells
from bot.rules.bricks.combat import Clash, Range
from bot.rules.bricks.damage import MAX_HITS
from bot.rules.bricks.figure import State
from bot.rules.bricks.gear import HELD, Kind
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.bricks.spells import Spell

_NO_SPELL = "No spell"


@dataclass(frozen=True, kw_only=True)
class Attack:
    target: str | None
    range: Range | None = None  # by default, that of the attacker's weapon
    pips: int | None = None  # ridden before an attack, or to the target of a charge
    modifier: int = 0
    reason: str | None = None
    character: str | None = None


@dataclass(frozen=True, kw_only=True)
class MinifigOptions(AttackOptions):
    pips: int = 0  # ridden
    reason: str = ""
    move: bool = False  # a wizard pays for one
    gem: bool = False


class Skirmishing(Style):
    """A minifig's weapon is a spell, or the range at which it attacks. A board gives the range."""

    def weapons(self, table: Table, character: Character) -> dict[str, str]:
        sheet = sheet_as(character, BricksSheet)
        ranges = sorted(combat.ranges(sheet), key=lambda at: at is not combat.usual_range(sheet))
        found = {
            at.title(): self.formula(table, character, AttackOptions(weapon=at)) for at in ranges
        }
        magic = {each.name: each.text for each in spells.attacks_of(sheet)}
        if moves.spot_of(table, character):
            found = {_NO_SPELL: "With what is in your hands"} if magic else {}
        return magic | found if self.unasked_weapon(table, character) else found | magic

    def unasked_weapon(
        self, table: Table, character: Character, target: Character | None = None
    ) -> str | None:
        """The first spell that they can pay for, and that the target is not already under."""
        sheet, start = sheet_as(character, BricksSheet), moves.spot_of(table, character)
        held = [each.name for each in target.sheet.conditions if not each.secret] if target else []
        attacks = (each for each in spells.attacks_of(sheet) if each is not spells.POWER_ATTACK)
        for spell in sorted(attacks, key=lambda s: bool(s.leaves and s.leaves[0].name in held)):
            is_far = target and not moves.reaches(table, character, target, start, spell.name)
            if actions.can_cast(sheet, table.house_rules, move=character.npc or bool(is_far)):
                return spell.name
        return None

    def doubt(self, table: Table, attacker: Character, target: Character) -> Doubt | None:
        """A wizard who cannot pay for a spell would go in with a staff."""
        sheet = sheet_as(attacker, BricksSheet)
        if not (magic := spells.attacks_of(sheet)) or self.unasked_weapon(table, attacker, target):
            return None
        has_a_gem = any(
            p.kind is Kind.GEM for p in (*sheet.gear, *carried(table, attacker).values())
        )
        by_gem = routes.cast_at.to(attacker.handle, target.handle, False, True, magic[0].name)
        left = counted(sheet.points_left(table.house_rules), "activation point")
        return Doubt(
            f"{attacker.name} has {left}, which is too few to reach {target.name} with a spell.",
            [by_gem.button(f"{magic[0].name}, with a gem", "main")] if has_a_gem else [],
            "Go in with no spell",
        )

    def formula(
        self,
        table: Table,
        character: Character,
        attack_options: AttackOptions,
        target: Character | None = None,
    ) -> str:
        sheet, house = sheet_as(character, BricksSheet), table.house_rules
        weapon = attack_options.weapon
        at, spell = _range_named(sheet, weapon), _spell_named(sheet, weapon)
        if target and not spell:
            pips = fight_attacks.pips_on_closing(table, character, target, weapon)
            at = (None if pips is None else combat.range_at(sheet, pips, house)) or at
        terms = combat.attack_terms(
            sheet, at, house, attack_options.modifier, is_a_spell=bool(spell)
        )
        return f"1d{house['attack die']}" + "".join(term(*each) for each in terms)

    def traits(
        self, table: Table, character: Character, attack_options: AttackOptions
    ) -> dict[str, int]:
        return {}

    def owed(self, table: Table) -> list[Owed]:
        return owed(table)

    def choices(self, table: Table, asked: Owed, channel: int) -> list[Button]:
        blow = table.find(PendingHits, asked.number)
        assert blow
        return public_offers(table, blow, channel)

    async def settle_unanswerable(self, table: Table) -> None:
        await settle_unanswerable(table)

    async def inflict(
        self,
        table: Table,
        victim: Character,
        amount: int,
        note: str,
        card: int | None,
        **record: Unpack[Circumstance],
    ) -> Report:
        return await hit(table, victim.handle, amount, note, card=card, **record)

    def strike(
        self,
        table: Table,
        attacker: Character,
        target: Character,
        attack_options: AttackOptions,
        **record: Unpack[Circumstance],
    ) -> Report:
        if attack_options.effort or attack_options.traits or attack_options.boon:
            raise Refusal("Minifigs have no effort, traits or boons. Use the modifier option.")
        sheet, fighter = sheet_as(attacker, BricksSheet), table.find(Fighter, attacker.id)
        own = attack_options if isinstance(attack_options, MinifigOptions) else MinifigOptions()
        weapon = None if attack_options.weapon == _NO_SPELL else attack_options.weapon
        at, spell, ridden = _range_named(sheet, weapon), _spell_named(sheet, weapon), own.pips
        if spell:
            attacker = pay_for_a_spell(table, attacker, move=own.move, gem=own.gem)
        elif fighter and (pips := moves.pips_apart(table, attacker, target)) is not None:
            at = _range_on_board(table, sheet, pips, at if weapon else None)
            ridden = (
                fighter.pips if fighter.moved == lineup.place_of(table, attacker)[0].round else 0
            )
        if not fighter:
            require_settled(table, target)
        clash = _clash(table, attacker, target, at, ridden, attack_options.modifier, spell)
        if spell and clash.hits and not clash.countered:
            clash = clash.replace(why=_side_effects(table, spell, attacker, target))
        acting.spend_turn(table, attacker)
        blow = _blow_of(table, attacker, target, clash, own.reason)
        return _land(table, attacker, target, blow.replace(went=attack_options.went), **record)


def _side_effects(table: Table, spell: Spell, caster: Character, target: Character) -> list[str]:
    """Save what a spell does besides its hits, and tell it."""
    told, before = [], sheet_as(caster, BricksSheet)
    if (sheet := damage.mended(before, table.house_rules, spell.drains)) != before:
        table.save_sheet(caster, sheet)
        told.append(f"{caster.name} gets a hit back.")
    if spell.leaves and has_room_for(target, spell.leaves[0]):
        told.append(leave_on(table, target, spell))
    return told


def _spell_named(sheet: BricksSheet, weapon: str | None) -> Spell | None:
    spell = spells.called(weapon or "")
    return spell if spell in spells.attacks_of(sheet) else None


def _range_named(sheet: BricksSheet, weapon: str | None) -> Range:
    """A range, or a spell or a piece of gear, which stands for the range at which it is used."""
    if spell := _spell_named(sheet, weapon):
        return spell.range
    if not weapon or weapon == _NO_SPELL:
        return combat.usual_range(sheet)
    usual = {p.name: combat.usual_range(sheet.replace(gear=[p])) for p in sheet.pieces(HELD)}
    magic = [each.name for each in spells.attacks_of(sheet)]
    advice = f"For a spell, give its whole name: {listed(magic, 'or')}." if magic else ""
    at = pick(weapon, usual | {each.value: each for each in Range}, "weapon or range", advice)
    combat.require_reach(sheet, at)
    return at


def _range_on_board(table: Table, sheet: BricksSheet, pips: int, wanted: Range | None) -> Range:
    at = combat.range_at(sheet, pips, table.house_rules)
    if at is None or (wanted and pips > combat.reach(sheet, wanted, table.house_rules)):
        raise Refusal(f"They are {pips} pips away, which is beyond that range. Move closer first.")
    return at


async def attack(table: Table, order: Attack) -> Report:
    attacker, _ = actor(table, order.character)
    options = MinifigOptions(
        weapon=order.range,
        modifier=order.modifier,
        pips=order.pips or 0,
        reason=clean_reason(order.reason),
    )
    return await make(table, attacker, order.target, options)


async def make(
    table: Table,
    attacker: Character,
    target: str | None,
    options: MinifigOptions,
    *,
    closing: bool = False,
) -> Report:
    if table.find(Fighter, attacker.id):
        who = attacker.handle
        return await fight_attacks.attack(table, target or "", options, who, closing=closing)
    defender, acted = _target(table, target, attacker), roster.taking_part(attacker)
    return Skirmishing().strike(table, attacker, defender, options, acted=acted)


async def charge(table: Table, order: Attack) -> Report:
    """With no distance given, the target stands at the very end of the run."""
    rider, sheet = actor(table, order.character)
    if order.pips is not None and not order.target:
        raise Refusal("The distance is to a figure in the way. Name it in the target option.")
    defender = _target(table, order.target, rider) if order.target else None
    fighter, reason = table.find(Fighter, rider.id), clean_reason(order.reason)
    course = charges.plot(table, rider, defender) if fighter else None
    run = charges.run_of(table, rider)
    distance = run.total if order.pips is None else order.pips
    if course:
        defender, distance = course.first_in_the_way, course.pips
    home = await lineup.home_for(table, rider)
    record: dict[str, Any] = {"channel": home, "acted": roster.taking_part(rider)}
    charges.ride(table, rider, course, min(distance, run.total))
    if defender and distance <= run.total:
        at = combat.charge_range(sheet, sheet_as(defender, BricksSheet))
        ridden = distance + (fighter.pips if fighter and fighter.ride_on else 0)
        clash = _clash(table, rider, defender, at, ridden, order.modifier)
        blow = _blow_of(table, rider, defender, clash, reason)
        end = moves.spot_of(table, rider)
        went = moves.went(course.spots[0], end) if course and end and end != course.spots[0] else ""
        blow = blow.replace(charge=run, run_on=run.total - distance, went=went)
        charges.end(table, rider, blow)
        return lineup.sent_home(table, home, _land(table, rider, defender, blow, **record))
    short = f"{counted(distance - run.total, 'pip')} short of {defender.name}" if defender else ""
    if course:
        acting.spend_turn(table, rider)
    if card := results.turn_card(table, rider):
        end = moves.spot_of(table, rider)
        line = f"{rider.name} charges {run.total} pips" + (f" to {shown(end)}" if end else "")
        record["brief"] = results.brief(table, card, line, run.sum(), short)
    report = record_and_report(
        table,
        KIND,
        f"Charges {run.total} pips",
        reason and f"“{reason}”",
        run.sum(),
        short,
        about=[table.save_sheet(rider, sheet)],
        secret=False,
        rolled=True,
        **record,
    )
    hint = "In a straight line. Anyone in the way must be attacked: /minifig attack, with moved."
    report = report.replace(hints=[] if defender else [hint])
    return results.receipt(table, report) if card else report


async def hit(
    table: Table,
    target: str,
    hits: int = 1,
    reason: str | None = None,
    deadline: str | None = None,
    card: int | None = None,
    **record: Unpack[Circumstance],
) -> Report:
    table.require_game(BricksSheet, "recover")
    table.require_gm("enter hits with no roll")
    if not 1 <= hits <= MAX_HITS:
        raise Refusal(f"Enter 1 to {MAX_HITS} hits.")
    blow = _blow(table, _target(table, target), hits, clean_reason(reason))
    return land(table, blow.replace(card=card), waiting.span_for(table, deadline), **record)


def _target(table: Table, query: str | None, attacker: Character | None = None) -> Character:
    if not (query or "").strip():
        raise Refusal("Name a figure in the target option.")
    target = (
        fight_attacks.target_for(table, attacker, query) if attacker else roster.named(table, query)
    )
    if sheet_as(target, BricksSheet).state is State.BROKEN:
        raise Refusal(
            f"{target.name} is already broken. A GM can use /minifig repair.", Remedy.FIGHT
        )
    if not table.find(Fighter, target.id):
        require_settled(table, target)
    return target


def _clash(
    table: Table,
    attacker: Character,
    defender: Character,
    at: Range,
    moved: int,
    modifier: int,
    spell: Spell | None = None,
) -> Clash:
    first, second = sheet_as(attacker, BricksSheet), sheet_as(defender, BricksSheet)
    house, dice = table.house_rules, table.dice
    magic = (spell.name, spell.hits) if spell else None
    return combat.clash(first, second, at, house, dice, moved=moved, modifier=modifier, spell=magic)


def _blow_of(
    table: Table, attacker: Character, defender: Character, clash: Clash, reason: str
) -> PendingHits:
    victim, opponent = (attacker, defender) if clash.countered else (defender, attacker)
    return _blow(table, victim, clash.hits, reason).replace(opponent=opponent.id, clash=clash)


def _land(
    table: Table,
    attacker: Character,
    defender: Character,
    blow: PendingHits,
    **record: Unpack[Circumstance],
) -> Report:
    opponent = table.character((defender if blow.character == attacker.id else attacker).id)
    table.save_sheet(opponent, opponent.sheet)
    card = results.turn_card(table, attacker)
    blow = blow.replace(asked_by=fight_attacks.asker(table, attacker, record), card=card)
    record["rolled"] = True
    report = land(table, blow, exchanges.span_for(table, attacker), **record)
    return results.receipt(table, report) if card else report


def _blow(table: Table, victim: Character, hits: int, reason: str) -> PendingHits:
    return PendingHits(
        number=table.next_number,
        character=victim.id,
        reason=reason,
        hits=hits,
        left=hits,
        asked_by=table.caller.user,
        since=table.now,
    )
