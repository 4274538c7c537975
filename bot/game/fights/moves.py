"""Where fighters stand on a board, and how they get about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Unpack

from bot.common.display import counted
from bot.common.errors import Refusal
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import acting, lineup, results
from bot.game.fights.documents import Fight, Fighter
from bot.rules.board import DIRECTIONS, MAX_WALLS, Board, Ground, Spot, pips_between, shown


@dataclass(frozen=True, kw_only=True)
class Going:
    """One of the first four says where to."""

    to: str | None = None
    toward: str | None = None
    away: str | None = None
    direction: str | None = None
    character: str | None = None
    call: int | None = None


def board_of(fight: Fight) -> Board:
    if fight.board is None:
        raise Refusal(
            "This fight has no board, so there is nowhere to move. In a game that has one, a GM"
            " gives /fight start the board option."
        )
    return fight.board


def spot_of(table: Table, character: Character) -> Spot | None:
    fighter = table.find(Fighter, character.id)
    return fighter.spot if fighter else None


def pips_apart(table: Table, one: Character, other: Character) -> int | None:
    """None if they are on no board."""
    spots = spot_of(table, one), spot_of(table, other)
    return pips_between(spots[0], spots[1]) if spots[0] and spots[1] else None


def taken(table: Table, fight: Fight, mover: Character | None = None) -> dict[Spot, Character]:
    """The spots of the others who are standing. The fallen can be stepped over."""
    others = lineup.standing(table, fight)
    return {f.spot: c for f, c in others if f.spot and not (mover and c.id == mover.id)}


def pace_left(table: Table, character: Character) -> int:
    fight, fighter = lineup.place_of(table, character)
    if fighter.ride_on or fighter.moved >= fight.round:
        return fighter.ride_on
    try:
        table.combat.after_moving(character.sheet)
    except Refusal:
        return 0
    return table.combat.pace(character.sheet)


def go(table: Table, character: Character, spot: Spot) -> Character:
    """Save a move that is known to be legal, as part of the next entry."""
    fight, fighter = lineup.place_of(table, character)
    assert fighter.spot
    pips, paid = pips_between(fighter.spot, spot), table.combat.after_moving(character.sheet)
    in_all, left = pips + (fighter.pips if fighter.ride_on else 0), max(fighter.ride_on - pips, 0)
    start = fighter.came_from if fighter.ride_on else fighter.spot
    table.save(
        fighter.replace(spot=spot, came_from=start, moved=fight.round, pips=in_all, ride_on=left)
    )
    return character if paid == character.sheet else table.save_sheet(character, paid)


def approach(table: Table, character: Character, target: Character, weapon: str | None) -> Spot:
    """Where they would get to now, if they made for the range at which they like to attack."""
    fight, fighter = lineup.place_of(table, character)
    goal, (liked, most) = spot_of(table, target), table.combat.reach(character.sheet, weapon)
    assert fighter.spot
    assert goal
    pace, others = pace_left(table, character), taken(table, fight, character)
    ground = board_of(fight).ground()
    found = (ground.closing(fighter.spot, goal, pace, others, reach) for reach in (liked, most))
    return next(filter(None, found), None) or ground.toward(fighter.spot, goal, pace, others, liked)


def can_close_in(table: Table, character: Character, target: Character, weapon: str | None) -> bool:
    fight, fighter = lineup.place_of(table, character)
    goal, (_, most) = spot_of(table, target), table.combat.reach(character.sheet, weapon)
    if not (fighter.spot and goal):
        return True
    pace, others = pace_left(table, character), taken(table, fight, character)
    return board_of(fight).ground().closing(fighter.spot, goal, pace, others, most) is not None


def reaches(
    table: Table, character: Character, target: Character, start: Spot | None, weapon: str | None
) -> bool:
    """Whether an attack from `start` would reach. With no board, every attack does."""
    fight, goal = lineup.fight_of(table, character), spot_of(table, target)
    if not (fight and fight.board and start and goal):
        return True
    is_near = pips_between(start, goal) <= table.combat.reach(character.sheet, weapon)[1]
    return is_near and fight.board.ground().is_clear(start, goal)


async def move(table: Table, order: Going) -> Report:
    if order.call:
        lineup.called(table, order.call)
    character = await acting.actor(table, order.character)
    fight, fighter = lineup.place_of(table, character)
    ground = board_of(fight).ground()
    acting.require_ready(table, character, to_move=True)
    if not (pace := pace_left(table, character)):
        if fighter.moved < fight.round:
            table.combat.after_moving(character.sheet)  # refuses, and says what it would cost
        raise Refusal(f"{character.name} can move no further this round.")
    assert fighter.spot
    spot = _destination(table, order, character, ground, pace)
    if spot == fighter.spot:
        raise Refusal(f"{character.name} can get no further that way.")
    go(table, character, spot)
    if ends_turn := fighter.ride_on or fighter.only_moves:
        acting.spend_turn(table, character)
    home = await lineup.home_of(table, fight)
    report = record_move(table, character, fighter.spot, spot, channel=home)
    hints = [] if ends_turn else ["It is still your turn."]
    return report.replace(private=True, hints=hints)  # the fight's card shows it


def record_move(
    table: Table,
    character: Character,
    start: Spot,
    end: Spot,
    note: str = "",
    **record: Unpack[Circumstance],
) -> Report:
    if not record.get("automatic"):
        record.setdefault("acted", roster.taking_part(character))
    title = f"{character.name} {went(start, end)}"
    if enemies := lineup.enemies(table, character):
        foe = nearest(table, character, enemies)
        title += f", {counted(pips_apart(table, character, foe) or 0, 'pip')} from {foe.name}"
    record["brief"] = results.brief(table, results.turn_card(table, character), title, note)
    return record_and_report(
        table, EntryKind.FIGHT, title, note, about=[character], named=False, secret=False, **record
    )


def went(start: Spot, end: Spot) -> str:
    """To follow a name."""
    return f"moves {counted(pips_between(start, end), 'pip')} to {shown(end)}"


def nearest(table: Table, character: Character, others: Sequence[Character]) -> Character:
    """With no board, the first."""
    return min(others, key=lambda other: pips_apart(table, character, other) or 0)


def _destination(table: Table, order: Going, mover: Character, ground: Ground, pace: int) -> Spot:
    fight, fighter = lineup.place_of(table, mover)
    start, others = fighter.spot, taken(table, fight, mover)
    assert start
    if sum(map(bool, (order.to, order.toward, order.away, order.direction))) != 1:
        raise Refusal("Say where to with one option: to, toward or away.")
    if order.direction:
        return ground.along(start, DIRECTIONS[order.direction], pace, others)
    if order.to:
        spot = _vacant(ground, order.to, others.get)
        if (pips := pips_between(start, spot)) > pace:
            raise Refusal(
                f"{shown(spot)} is {pips} pips from {shown(start)}, and {mover.name} moves {pace}."
            )
        if not ground.is_clear(start, spot):
            raise Refusal("A wall is in the way. Move in a straight line past its end.")
        return spot
    other = lineup.fellow(table, fight, order.toward or order.away or "")
    goal = spot_of(table, other)
    if other.id == mover.id or goal is None:
        raise Refusal(f"Name someone other than {mover.name}.")
    return (ground.toward if order.toward else ground.away)(start, goal, pace, others)


def _vacant(ground: Ground, text: str, occupant: Callable[[Spot], Character | None]) -> Spot:
    spot = ground.board.read_spot(text)
    if spot in ground.walled:
        raise Refusal(f"There is a wall at {shown(spot)}.")
    if other := occupant(spot):
        raise Refusal(f"{other.name} is standing at {shown(spot)}.")
    return spot


async def place(table: Table, query: str, to: str, number: int | None = None) -> Report:
    fight = await lineup.for_gm(table, number, "place a figure")
    character = lineup.fellow(table, fight, query)
    spot = _vacant(board_of(fight).ground(), to, taken(table, fight, character).get)
    table.save(lineup.place_of(table, character)[1].replace(spot=spot, came_from=None))
    home, title = await lineup.home_of(table, fight), f"Is placed at {shown(spot)}"
    report = record_and_report(
        table, EntryKind.FIGHT, title, about=[character], secret=False, channel=home
    )
    return report.replace(private=True)


async def wall(
    table: Table, start: str, end: str, remove: bool = False, number: int | None = None
) -> Report:
    fight = await lineup.for_gm(table, number, "build or take down a wall")
    board = board_of(fight)
    ends = tuple(sorted(map(board.read_spot, (start, end))))
    name, others = f"from {shown(ends[0])} to {shown(ends[1])}", set(board.walls) - {ends}
    if remove != (ends in board.walls):
        raise Refusal(f"There is {'no' if remove else 'already a'} wall {name}.")
    if not remove and len(others) >= MAX_WALLS:
        raise Refusal(f"A board holds {MAX_WALLS} walls.")
    board = board.replace(walls=sorted(others if remove else {*others, ends}))
    walled = board.ground().walled
    if buried := [c for fighter, c in lineup.of(table, fight) if fighter.spot in walled]:
        raise Refusal(f"That would run through {roster.names(buried)}. Use /fight place first.")
    table.save(fight.replace(board=board))
    title = f"The wall {name} comes down" if remove else f"A wall runs {name}"
    home = await lineup.home_of(table, fight)
    return record_and_report(table, EntryKind.FIGHT, title, channel=home).replace(private=True)
