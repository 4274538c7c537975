"""Bricks & Basilisks' part of the panel: what a minifig can do, and a GM's hits and repairs."""

from typing import Annotated

from bot.common.display import percent, signed
from bot.common.errors import Refusal
from bot.common.text import MAX_REASON
from bot.game.bricks import attacks, casting, minifig_actions, minifigs
from bot.game.bricks.attacks import Attack
from bot.game.bricks.casting import Casting
from bot.game.bricks.documents import PendingHits
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, Report
from bot.game.core.table import Table, sheet_as
from bot.game.fights import lineup, moves
from bot.game.fights.documents import Fighter, Turns
from bot.rules.bricks import combat, damage, spells
from bot.rules.bricks.combat import Range
from bot.rules.bricks.damage import MAX_HITS
from bot.rules.bricks.figure import State, Type
from bot.rules.bricks.gear import SINGLE_USE, Kind, Piece
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.bricks.work import TOOL_BONUS, WORK, Job, hindrances
from bot.ui import fields
from bot.ui.actions import Action, action
from bot.ui.answers import Names
from bot.ui.card import Option
from bot.ui.controls import Asked
from bot.ui.form import Choice, Field, Question, Toggle
from bot.ui.game_panels import GamePanel
from cogs.bricks import figure_panel
from cogs.rolls import other_rolls

_USABLE = SINGLE_USE | {Kind.WAND, Kind.TOOL, Kind.TRINKET}
_MODIFIER = Choice(
    "modifier", "Modifier", [Option(signed(n), n) for n in (1, 2, 3, -1, -2, -3)], required=False
)
_MOVE = Toggle("move", "Move this round too", hint="It costs 1 more point")
_Pips = Annotated[int | None, "a distance"]


class BricksPanel(GamePanel):
    def status(self, table: Table, character: Character) -> str:
        sheet = sheet_as(character, BricksSheet)
        return sheet.points_text(table.house_rules) if sheet.type is Type.WIZARD else ""

    def mending(self, character: Character) -> list[Button]:
        return [repair.to(character.handle).button("Repair")] if _is_damaged(character) else []

    def moves(self, table: Table, character: Character) -> list[Button]:
        key = character.handle
        if any(blow.character == character.id for blow in table.all(PendingHits)):
            return []  # until the hits are dealt with
        fight, fighter = lineup.fight_of(table, character), table.find(Fighter, character.id)
        if fight and fighter:  # what the panel says that they owe has the attack
            is_up = lineup.may_act(fight, fighter)
            return [
                other_rolls.dice.to(key).button("Roll"),
                *(self.attacks(table, character) if is_up else []),
            ]
        takes_turns = table.find(Turns) is not None
        return [
            other_rolls.dice.to(key).button("Roll", "main"),
            *([attack.to(key).button("Attack", "main")] if _targets(table, character) else []),
            *_other_moves(table, character, takes_turns),
        ]

    def attacks(self, table: Table, character: Character) -> list[Button]:
        return _other_moves(table, character, True)

    def extras(self, table: Table, character: Character) -> list[Button]:
        if sheet_as(character, BricksSheet).monster:
            return [figure_panel.look.to(character.handle).button("Change its look")]
        return [figure_panel.equip.to(character.handle).button("Change gear")]

    def creation(self, npc: bool) -> Action[...]:
        return figure_panel.create

    def fighting(self, table: Table) -> list[Button]:
        return [
            hit.button("Land hits"),
            figure_panel.monster.button("New monster"),
            *self.resting(table),
        ]

    def resting(self, table: Table) -> list[Button]:
        cast = roster.in_play(table)
        return [
            *([repair.button("Repair")] if any(map(_is_damaged, cast)) else []),
            *([refill.button("Refill wizards")] if any(map(_has_spent, cast)) else []),
        ]


def _other_moves(table: Table, character: Character, in_rounds: bool) -> list[Button]:
    sheet, key = sheet_as(character, BricksSheet), character.handle
    can_cast = (
        sheet.points_left(table.house_rules) or sheet.gem_points or _has_gem(table, character)
    )
    buttons = [
        (charge.to(key).button("Charge"), sheet.type is Type.FIGHTER and sheet.has(Kind.HORSE)),
        (cast.to(key).button("Cast a spell"), sheet.type is Type.WIZARD and can_cast),
        (use.to(key).button("Use gear"), _usable(table, character)),
        (give_up.to(key).button("Yield"), sheet.type is Type.TOWNIE and in_rounds),
        (work.to(key).button("Work on a job"), True),
    ]
    return [button for button, applies in buttons if applies]


def _usable(table: Table, character: Character) -> list[Piece]:
    pieces = [*sheet_as(character, BricksSheet).gear, *minifigs.carried(table, character).values()]
    return [piece for piece in pieces if piece.kind in _USABLE]


def _has_gem(table: Table, character: Character) -> bool:
    return any(piece.kind is Kind.GEM for piece in _usable(table, character))


def _is_damaged(character: Character) -> bool:
    sheet = sheet_as(character, BricksSheet)
    return damage.repaired(sheet)[0] != sheet


def _has_spent(character: Character) -> bool:
    return bool(sheet_as(character, BricksSheet).spent)


def _targets(table: Table, attacker: Character | None) -> list[Option]:
    """Foes come first. Someone in a fight has only the others in it."""
    fight = lineup.fight_of(table, attacker) if attacker else None
    whole = [
        each
        for each in roster.known(table)
        if each != attacker and not each.retired
        if not attacker or lineup.fight_of(table, each) == fight
        if sheet_as(each, BricksSheet).state is not State.BROKEN
    ]
    is_npc = bool(attacker and attacker.npc)
    sides = ([c for c in whole if c.npc is npc] for npc in (not is_npc, is_npc))
    return [option for side in sides for option in fields.people(table, side)]


@action("minifig-attack")
async def attack(
    table: Table,
    key: str,
    *,
    target: str | None = None,
    range: str | None = None,  # noqa: A002 - the field's name
    pips: _Pips = None,
    modifier: int = 0,
    reason: str = "",
) -> Report:
    at = Range(range) if range else None
    options = Attack(
        target=target, range=at, pips=pips, modifier=modifier, reason=reason, character=key
    )
    return await attacks.attack(table, options)


@attack.form
async def _ask_attack(table: Table, key: str) -> Asked:
    character, sheet = minifigs.actor(table, key)
    house, usual = table.house_rules, combat.usual_range(sheet)
    ranges = [
        Option(
            at.title(),
            at,
            f"{signed(sum(n for _, n in combat.attack_terms(sheet, at, house)))} to your die",
            at is usual,
        )
        for at in combat.ranges(sheet)
    ]
    ridden = [Field("pips", "Pips ridden first", 3)] if sheet.has(Kind.HORSE) else []
    return f"{character.name} attacks", [
        Choice("target", "Target", _targets(table, character)),
        Choice("range", "Range", ranges),
        *ridden,
        _MODIFIER,
        fields.REASON,
    ]


@action("minifig-charge")
async def charge(
    table: Table,
    key: str,
    *,
    target: str | None = None,
    pips: _Pips = None,
    modifier: int = 0,
    reason: str = "",
) -> Report:
    options = Attack(target=target, pips=pips, modifier=modifier, reason=reason, character=key)
    return await attacks.charge(table, options)


@charge.form
async def _ask_charge(table: Table, key: str) -> Asked:
    character, _ = minifigs.actor(table, key)
    if moves.spot_of(table, character):
        foes = fields.people(table, lineup.enemies(table, character))
        return f"{character.name} charges", [
            Choice("target", "At", foes),
            _MODIFIER,
            fields.REASON,
        ]
    return f"{character.name} charges", [
        Choice("target", "The first in the way", _targets(table, character), required=False),
        Field("pips", "Pips to them", 3, example="The whole run"),
        _MODIFIER,
        fields.REASON,
    ]


@action("minifig-cast")
async def cast(
    table: Table,
    key: str,
    *,
    own: str = "",
    spell: str = "",
    target: str | None = None,
    move: bool = False,
    gem: bool = False,
) -> Report:
    if bool(own) == bool(spell):
        raise Refusal("Pick one of your spells, or name another, but not both.")
    options = Casting(spell=own or spell, target=target, move=move, gem=gem, character=key)
    return await casting.cast(table, options)


@cast.form
async def _ask_spell(table: Table, key: str) -> Asked:
    character, sheet = minifigs.actor(table, key)
    known = [Option(each.name, each.name, each.text) for each in spells.known_to(sheet)]
    unpaid = not (sheet.points_left(table.house_rules) or sheet.gem_points)
    fallen = fields.people(table, casting.fallen_friends(table, character))
    targets = {each.value: each for each in (*_targets(table, character), *fallen)}
    return f"{character.name} casts", [
        Choice("own", "Spell", known, required=False),
        Field("spell", "Or any other spell", 100, example="The GM says what it does"),
        Choice("target", "Target", list(targets.values()), 1, False, "For yourself, pick none"),
        *_moving(character, sheet),
        *([Toggle("gem", "Use up a gem to pay", unpaid)] if _has_gem(table, character) else []),
    ]


def _moving(character: Character, sheet: BricksSheet) -> list[Question]:
    return [_MOVE] if sheet.type is Type.WIZARD and not (sheet.moved or character.npc) else []


@action("minifig-use")
async def use(
    table: Table, key: str, *, item: str = "", target: str | None = None, move: bool = False
) -> Report:
    return await minifig_actions.use(table, item, target, move, key)


@use.form
async def _ask_item(table: Table, key: str) -> Asked:
    character, sheet = minifigs.actor(table, key)
    return f"{character.name} uses", [
        Choice("item", "Item", figure_panel.options(_usable(table, character))),
        Choice("target", "On", _targets(table, character), required=False),
        *_moving(character, sheet),
    ]


@action("minifig-work")
async def work(
    table: Table, key: str, *, task: str = "", diff: int | None = None, tool: str | None = None
) -> Report:
    return await minifig_actions.work(table, task, diff, tool, key)


@work.form
async def _ask_job(table: Table, key: str) -> Asked:
    character, sheet = minifigs.actor(table, key)
    sides = table.house_rules["work die"]
    tools = figure_panel.options(sheet.pieces({Kind.TOOL})) if sheet.type is Type.TOWNIE else []
    by_hand = Job(WORK, sides, hindrances(sheet, WORK))
    with_tool = Job(WORK, sides, (*by_hand.terms, ("tool", TOOL_BONUS)))

    def chances(target: int) -> str:
        bare, helped = (percent(job.chance(0, target), sides) for job in (by_hand, with_tool))
        return bare + (f", or {helped} with a tool" if tools else "")

    last = sides + TOOL_BONUS * bool(tools)
    targets = [Option(f"{n} or more", n, chances(n)) for n in range(2, last + 1)]
    asked: list[Question] = [
        Field("task", "The job", MAX_REASON),
        Choice("diff", "The GM's target", targets, required=False),
    ]
    if tools:
        asked.append(Choice("tool", "A tool that suits it", [*tools, Option("None", "none")]))
    return f"{character.name} sets to work", asked


@action("minifig-yield")
async def give_up(table: Table, key: str) -> Report:
    return await minifig_actions.give_up(table, key)


@action("minifig-hit")
async def hit(table: Table, *, target: str = "", hits: int = 1, reason: str = "") -> Report:
    return await attacks.hit(table, target, hits, reason)


@hit.form
async def _ask_hits(table: Table) -> Asked:
    table.require_game(BricksSheet, "recover")
    table.require_gm("enter hits with no roll")
    counts = [Option(str(n), n, selected=n == 1) for n in range(1, MAX_HITS + 1)]
    return "Land hits, with no roll", [
        Choice("target", "On", _targets(table, None)),
        Choice("hits", "Hits", counts),
        fields.REASON,
    ]


@action("minifig-repair")
async def repair(table: Table, key: str = "", *, who: Names = None, gear: bool = False) -> Report:
    return await minifigs.repair(table, key or who or fields.PARTY, gear)


@repair.form
async def _ask_repair(table: Table, key: str) -> Asked:
    table.require_gm("repair a figure")
    gear = Toggle("gear", "Mend and return their gear too", on=True)
    return "Repair", [*([] if key else [fields.who(table, roster.in_play(table))]), gear]


@action("minifig-refill")
async def refill(table: Table) -> Report:
    return await minifig_actions.refill(table)
