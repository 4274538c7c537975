"""What an imported fight must be like."""

from bot.common.durations import DAY
from bot.game.core.document_checks import Checks, Problems, Surroundings, counters
from bot.game.core.documents.characters import MAX_CHARACTERS
from bot.game.core.entry_kinds import EntryKind
from bot.game.fights.documents import Fight, Fighter, PendingAttack, Turns
from bot.game.fights.turns import MAX_IN_ORDER

_MAX_ROUND = 100_000_000


def _fight(fight: Fight, around: Surroundings) -> Problems:
    yield from around.entry(fight.number, EntryKind.FIGHT)
    yield from around.entry(fight.called_by, EntryKind.FIGHT)
    if fight.ended_by not in (None, fight.called_by):
        yield "needs “ended_by” to be null, or the same as “called_by”"
    if fight.span is not None and not 0 < fight.span <= 365 * DAY:
        yield "needs a “span” between a second and a year"
    if not 0 < fight.round <= _MAX_ROUND:
        yield f"needs a “round” of 1 to {_MAX_ROUND:,}"
    if len(fight.copies) != len(fight.copy_names):
        yield "needs a name for each of its “copies”"
    if fight.board:
        yield from around.only_if(around.game.combat(around.game.rule_values({})).has_board)


def _fighter(fighter: Fighter, around: Surroundings) -> Problems:
    ref = Fight.ref_for(fighter.fight)
    stored = dict(around.staging.documents(ref)).get(ref)
    fight = Fight.model_validate_json(stored) if stored else None
    if fight is None or fight.shelved:
        yield f"needs fight {fighter.fight}, which is missing or over"
        return
    if max(fighter.acted, fighter.moved) > fight.round:
        yield "has acted in a round that is yet to come"
    if not (fight.board.holds(fighter.spot or (0, 0)) if fight.board else fighter.spot is None):
        yield "needs a “spot” on its fight's board, and none if there is no board"
    if fighter.came_from and not (fight.board and fight.board.holds(fighter.came_from)):
        yield "“came_from” a spot that is not on its fight's board"


def _strike(strike: PendingAttack, around: Surroundings) -> Problems:
    kinds = [EntryKind.FIGHT] if strike.declared else [EntryKind.CHECK, EntryKind.ADJUST]
    yield from around.entry(strike.number, *kinds)
    yield from around.only_if(around.game.combat(around.game.rule_values({})).has_items_as_arms)
    if bool(strike.declared) == bool(strike.damage):
        yield "needs either “swung” or “damage”"
    if strike.attacker == strike.target:
        yield "has one character on both sides"
    if strike.declared:
        yield from around.only_if(bool(around.game.efforts))
        yield from around.skills(*filter(None, [strike.declared.arms.skill]))
        if not strike.declared.arms.damage:
            yield "has a weapon with no “damage”"


def _turns(turns: Turns, around: Surroundings) -> Problems:
    if not 1 <= len(set(turns.order)) == len(turns.order) <= MAX_IN_ORDER:
        yield f"needs an “order” of 1 to {MAX_IN_ORDER} characters, each named once"
    if len(turns.done) > MAX_CHARACTERS:
        yield f"has more than {MAX_CHARACTERS} characters who are “done”"
    if turns.span is not None and not 0 < turns.span <= 365 * DAY:
        yield "needs a “span” between a second and a year"
    yield from counters(round=turns.round)
    yield from around.entry(turns.called_by, EntryKind.TURN)


CHECKS: Checks = {Fight: _fight, Fighter: _fighter, PendingAttack: _strike, Turns: _turns}
