"""A minifig's turn when it neither attacks nor casts: items, work and giving up."""

from typing import Unpack

from bot.common.display import Tone, counted
from bot.common.errors import Refusal
from bot.common.text import clean_reason, fold
from bot.game.bricks import hits
from bot.game.bricks.minifigs import actor, carried, in_hand
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.journalling import heading_for, record_and_report, sentences
from bot.game.core.report import Button, Report
from bot.game.core.table import Table, sheet_as
from bot.game.fights import acting, lineup, moves
from bot.game.fights import routes as fight_routes
from bot.game.fights.documents import Fighter
from bot.game.items.holders import Holder
from bot.rules.bricks import actions, reading
from bot.rules.bricks.figure import Type
from bot.rules.bricks.gear import SINGLE_USE, Kind, Piece
from bot.rules.bricks.house import MAX_POINTS
from bot.rules.bricks.sheet import BricksSheet


async def use(
    table: Table, item: str, target: str | None = None, move: bool = False, query: str | None = None
) -> Report:
    character, before = actor(table, query)
    piece = _piece_named(table, character, item)
    if piece not in before.gear and piece.kind in SINGLE_USE:
        before = in_hand(table, character, piece)
    other = roster.named(table, target) if target else None
    sheet = actions.use(before, piece, table.house_rules, move=move or character.npc)
    lines = [
        f"On {other.name}" if other else "",
        "It is used up." if piece.kind in SINGLE_USE else "",
    ]
    played, title = table.save_sheet(character, sheet), f"Uses the {piece.name}"
    if piece.kind is Kind.GEM:
        return await _record(table, played, title, lines, sheet.points_text(table.house_rules))
    return await for_the_gm(table, played, title, lines, other, move)


def _piece_named(table: Table, character: Character, item: str) -> Piece:
    """On the figure, or else among its items."""
    gear, holder = sheet_as(character, BricksSheet).gear, Holder(table, character)
    pieces, name = [*gear, *carried(table, character).values()], holder.spelling(item)
    if holder.lot(name).unapproved and fold(item) not in (fold(each.name) for each in pieces):
        raise holder.not_approved(name)
    return reading.find_piece(item, pieces)


def rest_of_turn(table: Table, character: Character, *, move: bool) -> list[Button]:
    """End a wizard's turn with their last point, or else offer what is left of it."""
    sheet, fight = sheet_as(character, BricksSheet), lineup.fight_of(table, character)
    if fight is None:
        return []
    may_move = move and moves.spot_of(table, character) and moves.pace_left(table, character)
    has_points = sheet.points_left(table.house_rules) or sheet.gem_points
    is_spent = sheet.type is Type.WIZARD and not has_points
    if is_spent and not may_move:
        acting.spend_turn(table, character)
        return []
    call, (_, fighter) = fight.called_by, lineup.place_of(table, character)
    if is_spent:
        table.save(fighter.replace(only_moves=True))
    return [
        *([] if is_spent else [fight_routes.attack.to(call).button("Attack", "main", wait=call)]),
        *([fight_routes.move.to(call).button("Move", "main", wait=call)] if may_move else []),
        acting.end_turn.to(call, character.id).button("End turn", "main", wait=call),
    ]


async def for_the_gm(
    table: Table,
    character: Character,
    title: str,
    lines: list[str],
    target: Character | None,
    move: bool,
) -> Report:
    """Report an action whose cost has been paid, and whose effect the GM must decide."""
    sheet = sheet_as(character, BricksSheet)
    points = sheet.points_text(table.house_rules) if sheet.type is Type.WIZARD else ""
    fight, offers = lineup.fight_of(table, character), rest_of_turn(table, character, move=move)
    hints = [f"It is still {character.name}'s turn."] if offers else []
    if fight and target:
        offers.append(fight_routes.damage.to(target.id).button("GM: change damage"))
    extras = Report(title="", offers=offers, hints=hints)
    if not character.npc:
        way = "the button below" if fight and target else "Land hits, in /play"
        hint = f"The GM says what happens, and enters any hits with {way}."
        extras = extras.replace(hints=[hint, *hints], pings=table.gm_pings)
    return await _record(table, character, title, lines, points, target=target, extras=extras)


async def _record(
    table: Table,
    character: Character,
    title: str,
    lines: list[str],
    numbers: str,
    *,
    veiled: str = "",
    target: Character | None = None,
    tone: Tone = Tone.PLAIN,
    extras: Report | None = None,
    **record: Unpack[Circumstance],
) -> Report:
    """`numbers` is the last line. For an NPC, players are shown `veiled` instead.

    The card takes its buttons, hints and pings from `extras`.
    """
    if character.npc:
        table.require_posting()
    shown, whole = ([line for line in (*lines, last) if line] for last in (veiled, numbers))
    record["channel"] = (home := await lineup.home_for(table, character))
    number = table.record(
        hits.KIND,
        f"{character.name}: {sentences(title, *(shown if character.npc else whole))}",
        secret=f"{character.name}: {sentences(title, *whole)}",
        about=[character, *([target] if target and target.id != character.id else [])],
        acted=roster.taking_part(character),
        **record,
    )
    report = heading_for(table, character, title=title, lines=whole, tone=tone, number=number)
    if extras:
        report = report.replace(offers=extras.offers, hints=extras.hints, pings=extras.pings)
    if character.npc:
        public = report.replace(lines=shown, by="", offers=[], hints=[])
        report = report.replace(private=True, public_copy=public)
    return lineup.sent_home(table, home, report)


async def work(
    table: Table,
    task: str,
    difficulty: int | None = None,
    tool: str | None = None,
    query: str | None = None,
) -> Report:
    character, sheet = actor(table, query)
    task, fighter = clean_reason(task), table.find(Fighter, character.id)
    if fighter and fighter.ride_on:
        raise Refusal(f"{character.name} is still charging, and can only attack or ride on.")
    swing = actions.work(sheet, tool, table.house_rules, table.dice, task)
    acting.spend_turn(table, character)
    title, tone, against = f"Works: {swing.total}", Tone.PLAIN, ""
    if difficulty is not None:
        title, tone = ("Success", Tone.GOOD) if swing.total >= difficulty else ("Failure", Tone.BAD)
        against = f", needing {difficulty}"
    played, lines = table.save_sheet(character, sheet), [task and f"“{task}”"]
    whole, veiled = swing.sum() + against, swing.sum(sheet=False) + against
    return await _record(table, played, title, lines, whole, veiled=veiled, tone=tone, rolled=True)


async def give_up(table: Table, query: str | None = None) -> Report:
    character, sheet = actor(table, query, out_of_turn=True)
    return record_and_report(
        table,
        hits.KIND,
        "Yields, and is knocked out",
        about=[table.save_sheet(character, actions.yielded(sheet))],
        tone=Tone.MIXED,
        secret=False,
        acted=roster.taking_part(character),
    )


async def set_points(table: Table, points: int | None, who: str | None = None) -> Report:
    """Set some wizards' points a round, or with None the campaign's, and refill them now."""
    table.require_game(BricksSheet, "recover")
    table.require_gm("set activation points")
    if points is not None and not 0 <= points <= MAX_POINTS:
        raise Refusal(f"A wizard has 0 to {MAX_POINTS} activation points a round.")
    chosen = roster.several(table, who) if who else roster.in_play(table)
    wizards = [c for c in chosen if sheet_as(c, BricksSheet).type is Type.WIZARD]
    if not wizards:
        raise Refusal("Only wizards keep count of activation points. Name a wizard.")
    table.save(
        *(c.replace(sheet=c.sheet.in_new_round().replace(allowance=points)) for c in wizards)
    )
    shown = [wizard for wizard in wizards if not wizard.npc] or wizards
    each_round = table.house_rules["activation points"] if points is None else points
    title = f"{counted(each_round, 'activation point')} a round"
    line = f"For {roster.names(shown)}, starting afresh now"
    return record_and_report(table, hits.KIND, title, line, about=shown, named=False)


async def refill(table: Table) -> Report:
    """Give every wizard a new round's points, for when nobody is taking turns."""
    table.require_game(BricksSheet, "recover")
    table.require_gm("refill activation points")
    spent = [c for c in roster.in_play(table) if sheet_as(c, BricksSheet).spent]
    if not spent:
        raise Refusal("No wizard has spent any activation points.")
    table.save(*(c.replace(sheet=c.sheet.in_new_round()) for c in spent))
    shown = [wizard for wizard in spent if not wizard.npc] or spent
    title, line = "Activation points refilled", f"For {roster.names(shown)}"
    return record_and_report(table, hits.KIND, title, line, about=shown, named=False)
