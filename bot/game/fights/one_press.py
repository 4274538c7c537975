"""A whole turn in one press of the fight's card: close on a foe, and attack."""

from bot.common.errors import Refusal
from bot.game.core import roster
from bot.game.core.documents.characters import Character, handle_of
from bot.game.core.report import Button, RefusalWithButtons, Report
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.fights import acting, attacks, lineup, moves, routes
from bot.game.fights.attacks import AttackOptions
from bot.game.fights.documents import Fight

_MAX_NAMED = 4
_NEAREST = 0  # in place of a target


def offers(table: Table, fight: Fight) -> list[Button]:
    """None where an attack takes choices, or where a GM can send several NPCs at once."""
    awaited = lineup.awaited(table, fight)
    if not (table.combat.has_board and awaited) or (awaited[1:] and all(c.npc for c in awaited)):
        return []
    enemies = lineup.enemies(table, awaited[0])
    if len(enemies) > _MAX_NAMED and fight.board:
        return [_offer(fight, "the nearest", _NEAREST)]
    return [_offer(fight, each.name, each.id) for each in enemies[:_MAX_NAMED]]


def _offer(fight: Fight, name: str, target: int) -> Button:
    call = fight.called_by
    return attack.to(call, target).button(f"⚔️ {name[0].upper()}{name[1:]}", "main", wait=call)


@button("fight-go", private=True)
async def attack(table: Table, call: int, target: int, anyway: bool = False) -> Report:
    fight = lineup.called(table, call)
    attacker = _attacker(table, fight)
    acting.require_ready(table, attacker)
    if not (enemies := lineup.enemies(table, attacker)):
        raise Refusal("Nobody is left to attack.")
    foe = attacks.target_for(table, attacker, handle_of(target)) if target else None
    foe = foe or moves.nearest(table, attacker, enemies)
    attacks.require_enemy(table, attacker, foe)
    if not anyway:
        _require_no_doubt(table, fight, attacker, foe)
    table.require_posting()
    home, acted = await lineup.home_of(table, fight), roster.taking_part(attacker)
    report = attacks.go_at(table, attacker, foe, AttackOptions(), channel=home, acted=acted)
    return lineup.sent_home(table, home, report)


def _require_no_doubt(table: Table, fight: Fight, attacker: Character, foe: Character) -> None:
    """A press must not spend a turn on less than it seemed to offer."""
    anyway, call = attack.to(fight.called_by, foe.id, True), fight.called_by
    if doubt := attacks.style_of(table).doubt(table, attacker, foe):
        raise RefusalWithButtons(
            doubt.question, *doubt.offers, anyway.button(doubt.anyway, wait=call)
        )
    if _can_attack(table, attacker, foe):
        return
    enemies = lineup.enemies(table, attacker)
    enemies.sort(key=lambda each: moves.pips_apart(table, attacker, each) or 0)
    near = [each for each in enemies[:_MAX_NAMED] if _can_attack(table, attacker, each)]
    can_move = moves.pace_left(table, attacker)
    if near or not can_move:
        label = f"Move toward {foe.name}" if can_move else "End turn"
        raise RefusalWithButtons(
            f"{attacker.name} cannot get at {foe.name} this round.",
            *(_offer(fight, each.name, each.id) for each in near),
            anyway.button(label, wait=call),
        )


def _attacker(table: Table, fight: Fight) -> Character:
    ready, active = acting.require_playable(table, fight), roster.active(table)
    if ready[1:] and active not in ready:
        raise RefusalWithButtons(
            f"{roster.names(ready)} can each act. Choose who attacks.",
            routes.attack.to(fight.called_by).button("Attack", "main"),
        )
    return active if active and active in ready else ready[0]


def _can_attack(table: Table, attacker: Character, foe: Character) -> bool:
    weapon = attacks.style_of(table).unasked_weapon(table, attacker, foe)
    is_near = moves.reaches(table, attacker, foe, moves.spot_of(table, attacker), weapon)
    return is_near or moves.can_close_in(table, attacker, foe, weapon)
