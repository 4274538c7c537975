"""A charge in a fight: its line across the board, and riding on once the way is clear."""

import math
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.game.bricks import hits
from bot.game.bricks.documents import PendingHits
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table, sheet_as
from bot.game.fights import acting, lineup, moves
from bot.game.fights.documents import Fighter
from bot.rules.board import Spot, distance, line, pips_between
from bot.rules.bricks import combat
from bot.rules.bricks.combat import Swing
from bot.rules.bricks.figure import State
from bot.rules.bricks.sheet import BricksSheet

_IN_THE_WAY = 1.5  # pips from the line


class Course(NamedTuple):
    first_in_the_way: Character
    spots: list[Spot]  # from the rider's own, to the first from which that figure is in reach

    @property
    def pips(self) -> int:
        return pips_between(self.spots[0], self.spots[-1])


def plot(table: Table, rider: Character, target: Character | None) -> Course | None:
    """The line of a charge, or None with no board. It refuses one that cannot be made."""
    fight, fighter = lineup.place_of(table, rider)
    if fighter.moved >= fight.round and not fighter.ride_on:
        raise Refusal(f"{rider.name} has moved this round, and a charge is a move.")
    if not (fight.board and fighter.spot):
        return None
    if not (target and (goal := moves.spot_of(table, target))):
        raise Refusal("On a board, a charge needs a target to give it a line. Name one.")
    if not (ahead := line(fighter.spot, goal)[1:]):
        raise Refusal(f"{target.name} is on the same pip, which leaves no room for a charge.")
    others = moves.taken(table, fight, rider).items()
    met = [
        (at, other)
        for at, other in others
        if distance(at, goal) < distance(fighter.spot, goal)
        if any(distance(at, spot) < _IN_THE_WAY for spot in ahead)
    ]
    at, first = min(met, key=lambda pair: math.dist(pair[0], ahead[0]))
    if lineup.place_of(table, first)[1].is_foe == fighter.is_foe and first.id != target.id:
        raise Refusal(f"{first.name} is in the way, and would have to be attacked.")
    sheet = sheet_as(rider, BricksSheet)
    meeting = combat.charge_range(sheet, sheet_as(first, BricksSheet))
    reach, spots = table.house_rules[f"{meeting} reach"], [fighter.spot]
    for spot in ahead:
        if distance(spots[-1], at) <= reach or spot == at:
            break
        spots.append(spot)
    if not fight.board.ground().is_clear(fighter.spot, at):
        raise Refusal(f"A wall stands between {rider.name} and {first.name}.")
    return Course(first, spots)


def run_of(table: Table, rider: Character) -> Swing:
    """A charge that goes on keeps its roll, less what it has covered."""
    fighter = table.find(Fighter, rider.id)
    if fighter and fighter.ride_on:
        return Swing(sides=0, face=min(fighter.ride_on, 99))
    return combat.charge(sheet_as(rider, BricksSheet), table.house_rules, table.dice)


def ride(table: Table, rider: Character, course: Course | None, pips: int) -> None:
    if not table.find(Fighter, rider.id):
        return
    fight, fighter = lineup.place_of(table, rider)
    if course:
        start = course.spots[0]
        moves.go(table, rider, [s for s in course.spots if pips_between(start, s) <= pips][-1])
    else:
        table.save(
            fighter.replace(
                moved=fight.round, pips=pips + fighter.pips * bool(fighter.ride_on), ride_on=0
            )
        )


def end(table: Table, rider: Character, blow: PendingHits) -> None:
    """The turn is over, unless the blow clears the way and there is some of the run left."""
    fighter, damage = table.find(Fighter, rider.id), hits.first_damage(table, blow)
    is_clear = (
        blow.character != rider.id and not damage.left and damage.sheet.state is not State.STANDING
    )
    if fighter and is_clear and blow.run_on:
        table.save(fighter.replace(ride_on=blow.run_on))
    else:
        acting.spend_turn(table, rider)
