"""An attack as one action: who may make it, and on whom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Unpack

from bot.common.errors import Refusal, Remedy
from bot.common.model import MAX_NAME
from bot.common.text import quoted
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.hooks import Hook
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Button, RefusalWithButtons, Report
from bot.game.core.routing import Handle, button
from bot.game.core.table import Table
from bot.game.fights import (
    acting,
    armoury,
    exchanges,
    hazards,
    lineup,
    moves,
    pending_attacks,
    results,
    routes,
)
from bot.game.fights.documents import MAX_STRIKES, DeclaredAttack, PendingAttack
from bot.game.fights.results import Owed
from bot.rules.arms import Arms
from bot.rules.board import Spot, pips_between
from bot.rules.combat import Side
from bot.rules.rolls import require_modifier
from bot.rules.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class AttackOptions:
    """How an attack is made. What is left out is chosen as for an NPC."""

    weapon: str | None = None
    effort: int | None = None
    traits: str = ""
    modifier: int = 0
    boon: int = 0
    how: str = ""  # answers to what the game's attack asks, as typed
    went: str = ""  # how they closed in, once they have


class Doubt(NamedTuple):
    question: str
    offers: Sequence[Button]
    anyway: str  # the label for going ahead


class Style:
    """How a game's attacks are made. One whose attack is no check has its own in `STYLES`."""

    def weapons(self, table: Table, character: Character) -> dict[str, str]:
        """What `AttackOptions.weapon` can be, with what each does. The usual one comes first."""
        found = armoury.weapons(table, character)
        return {w.name: str(Arms(damage=w.damage, skill=w.skill, ranged=w.ranged)) for w in found}

    def unasked_weapon(
        self, table: Table, character: Character, target: Character | None = None
    ) -> str | None:
        """What is best, where that is not what a command with no weapon uses."""
        return None

    def doubt(self, table: Table, attacker: Character, target: Character) -> Doubt | None:
        """Why an attack in one press may not be the one that they expect."""
        return None

    def formula(
        self,
        table: Table,
        character: Character,
        attack_options: AttackOptions,
        target: Character | None = None,
    ) -> str:
        """The sum of an attack on this target, once the attacker has closed in."""
        side, weapon = (
            _side(table, character, attack_options),
            armoury.weapon(table, character, attack_options.weapon),
        )
        formula = table.combat.formula(side, weapon)
        chance = target and table.combat.chance(side, exchanges.side_of(table, target), weapon)
        return f"{formula} · {chance} to hit" if chance else formula

    def traits(
        self, table: Table, character: Character, attack_options: AttackOptions
    ) -> dict[str, int]:
        weapon = armoury.weapon(table, character, attack_options.weapon)
        check = table.combat.check(exchanges.side_of(table, character), weapon)
        return character.sheet.traits_for(check.challenge.skill)

    def owed(self, table: Table) -> list[Owed]:
        """Oldest first."""
        return pending_attacks.owed(table)

    def choices(self, table: Table, asked: Owed, channel: int) -> list[Button]:
        """The buttons that answer it, as that channel may see them."""
        strike = table.find(PendingAttack, asked.number)
        assert strike
        if strike.declared:
            return pending_attacks.effort_offers(table, strike)
        return exchanges.placings(table, strike)

    async def settle_unanswerable(self, table: Table) -> None:
        await pending_attacks.settle_unanswerable(table)

    async def inflict(
        self,
        table: Table,
        victim: Character,
        amount: int,
        note: str,
        card: int | None,
        **record: Unpack[Circumstance],
    ) -> Report:
        """Damage that no attack deals, such as a fall's."""
        return await hazards.inflict(table, victim, amount, note, card, **record)

    def strike(
        self,
        table: Table,
        attacker: Character,
        target: Character,
        attack_options: AttackOptions,
        **record: Unpack[Circumstance],
    ) -> Report:
        """Journal the attack, and with it the end of the attacker's turn."""
        declared, asked_by = (
            _declared(table, attacker, attack_options),
            asker(table, attacker, record),
        )
        acting.spend_turn(table, attacker)
        if not (defence := pending_attacks.unasked_defence(table, target)):
            return pending_attacks.open_strike(
                table, attacker, target, declared, asked_by, **record
            )
        card = results.turn_card(table, attacker)
        return exchanges.resolve(
            table, attacker, target, declared, defence, asked_by, card, **record
        )


def _side(table: Table, character: Character, options: AttackOptions) -> Side:
    return replace(
        exchanges.side_of(table, character),
        traits=options.traits,
        modifier=options.modifier,
        boon=options.boon,
        how=options.how and table.combat.read_answers(options.how),
    )


STYLES = Hook[dict[type[Sheet], Style]]()


def style_of(table: Table) -> Style:
    return table.hooks[STYLES].get(table.ruleset.sheet_type) or Style()


def owed_on(table: Table, card: int) -> list[Owed]:
    return [each for each in style_of(table).owed(table) if each.card == card]


def asker(table: Table, attacker: Character, record: Circumstance) -> int:
    """Who is told when the attack's wait runs out. For the bot's own, that is the fight's GM."""
    fight = lineup.fight_of(table, attacker)
    return fight.asked_by if fight and record.get("automatic") else table.caller.user


def _declared(table: Table, attacker: Character, attack_options: AttackOptions) -> DeclaredAttack:
    game, weapon = table.ruleset, armoury.weapon(table, attacker, attack_options.weapon)
    require_modifier(attack_options.modifier)
    if attack_options.boon and not game.has_boons:
        raise Refusal(f"{game.title} has no boons or banes. Use the modifier option.")
    if attack_options.traits and "trait" not in game.check_options:
        raise Refusal(f"{game.title} has no traits. Use the modifier option.")
    effort = (
        exchanges.unasked_effort(table, attacker)
        if attack_options.effort is None
        else attack_options.effort
    )
    if attack_options.effort is not None:
        game.require_effort(effort)
        attacker.sheet.spend_effort(
            effort, table.sealed_effort(attacker)
        )  # refuses if they cannot pay
    side = _side(table, attacker, attack_options)
    check = table.combat.check(side, weapon)
    return DeclaredAttack(
        weapon=weapon.name,
        arms=Arms(damage=weapon.damage, skill=weapon.skill, ranged=weapon.ranged),
        effort=effort,
        traits=", ".join(game.check_odds(attacker.sheet, check).trait_names),
        modifier=attack_options.modifier,
        boon=attack_options.boon,
        how=side.how,
    )


def target_for(table: Table, attacker: Character, query: str | None) -> Character:
    if not (query or "").strip():
        raise Refusal("Name someone in the target option.")
    fight = lineup.fight_of(table, attacker)
    target = lineup.fellow(table, fight, query or "") if fight else roster.named(table, query)
    if target.id == attacker.id:
        raise Refusal(f"{target.name} cannot attack themselves. Name someone else.")
    if lineup.fight_of(table, target) != fight:
        problem = f"{target.name} is in a fight, and {attacker.name} is not."
        raise Refusal(f"{problem} A GM can add them to it.", Remedy.FIGHT)
    if fight and lineup.is_down(table, target):
        raise Refusal(f"{target.name} is {lineup.state_of(table, target)}. Pick someone else.")
    return target


def _why_short(table: Table, attacker: Character, target: Character, weapon: str | None) -> str:
    pips = moves.pips_apart(table, attacker, target) or 0
    _, most = table.combat.reach(attacker.sheet, weapon)
    if pips <= most:
        return f"A wall stands between {attacker.name} and {target.name}."
    if attacker.npc:  # its reach is one of its numbers
        return f"{target.name} is out of reach."
    return f"{target.name} is {pips} pips away, and {attacker.name} reaches {most}."


def require_reach(table: Table, attacker: Character, target: Character, weapon: str | None) -> None:
    start = moves.spot_of(table, attacker)
    if moves.reaches(table, attacker, target, start, weapon):
        return
    why = _why_short(table, attacker, target, weapon)
    if (spot := moves.approach(table, attacker, target, weapon)) == start:
        raise Refusal(f"{why} They can get no closer this round.")
    is_near = moves.reaches(table, attacker, target, spot, weapon)
    call = lineup.place_of(table, attacker)[0].called_by
    closing = close_in.to(call, attacker.handle, target.handle, (weapon or "")[:MAX_NAME])
    raise RefusalWithButtons(
        why, closing.button("Close in and attack" if is_near else "Move closer")
    )


async def attack(
    table: Table,
    target: str,
    attack_options: AttackOptions,
    query: str | None = None,
    *,
    call: int | None = None,
    closing: bool = False,
) -> Report:
    """With `closing`, they first move toward a target that is out of reach."""
    lineup.require_fights(table)
    if call:
        lineup.called(table, call)
    attacker, style = await acting.actor(table, query), style_of(table)
    acting.reopen_turn_for_an_attack(table, attacker)
    acting.require_ready(table, attacker)
    victim, home = target_for(table, attacker, target), await lineup.home_for(table, attacker)
    if lineup.is_down(table, victim):
        raise Refusal(f"{victim.name} is {lineup.state_of(table, victim)}. No roll is needed.")
    if not call:  # else it was picked on a screen
        require_enemy(table, attacker, victim)
    is_lone = not lineup.fight_of(table, attacker)
    if is_lone and victim not in roster.known(table):
        raise Refusal(
            f"There is no character called {quoted(target)}. /party lists them.", Remedy.PARTY
        )
    require_room(table, 1)
    armoury.require_known_skill(table, attacker, attack_options.weapon)
    if attacker.npc or not victim.npc:
        table.require_posting()
    weapon = attack_options.weapon
    if closing and (start := moves.spot_of(table, attacker)):
        attacker, end = _close_in(table, attacker, victim, weapon)
        if end != start and not moves.reaches(table, attacker, victim, end, weapon):
            why = _why_short(table, attacker, victim, weapon)
            report = moves.record_move(table, attacker, start, end, why, channel=home)
            return results.receipt(table, report.replace(hints=["It is still your turn."]))
        attack_options = _having_gone(attack_options, start, end)
    require_reach(table, attacker, victim, weapon)
    acted = roster.taking_part(attacker)
    report = style.strike(table, attacker, victim, attack_options, channel=home, acted=acted)
    if is_lone and victim.npc and not table.is_gm:  # the GM says what it does next
        report = report.replace(
            pings=report.pings | table.gm_pings,
            call=report.call or f"{attacker.name} has attacked {victim.name}",
        )
    return lineup.sent_home(table, home, report)


def require_enemy(table: Table, attacker: Character, target: Character) -> None:
    fight = lineup.fight_of(table, attacker)
    if fight and target not in lineup.enemies(table, attacker):
        anyway = routes.turn_on.to(fight.called_by, attacker.id, target.id)
        raise RefusalWithButtons(
            f"{target.name} is on {attacker.name}'s side.",
            anyway.button(f"Attack {target.name} anyway", "danger"),
        )


def require_room(table: Table, count: int) -> None:
    if len(table.all(PendingAttack)) + count > MAX_STRIKES:
        raise Refusal(
            f"{MAX_STRIKES} attacks can wait for an answer, no more. See /waiting.", Remedy.WAITING
        )


def pips_on_closing(
    table: Table, attacker: Character, target: Character, weapon: str | None
) -> int | None:
    """How far apart they would be when the attack is made. None off a board."""
    start, goal = moves.spot_of(table, attacker), moves.spot_of(table, target)
    if not (start and goal):
        return None
    return pips_between(_spot_to_attack_from(table, attacker, target, start, weapon), goal)


def _spot_to_attack_from(
    table: Table, attacker: Character, target: Character, start: Spot, weapon: str | None
) -> Spot:
    is_near = moves.reaches(table, attacker, target, start, weapon)
    return start if is_near else moves.approach(table, attacker, target, weapon)


def _close_in(
    table: Table, attacker: Character, target: Character, weapon: str | None
) -> tuple[Character, Spot]:
    start = moves.spot_of(table, attacker)
    assert start
    spot = _spot_to_attack_from(table, attacker, target, start, weapon)
    return attacker if spot == start else moves.go(table, attacker, spot), spot


def _having_gone(options: AttackOptions, start: Spot, end: Spot) -> AttackOptions:
    return options if start == end else replace(options, went=moves.went(start, end))


def go_at(
    table: Table,
    attacker: Character,
    target: Character,
    attack_options: AttackOptions,
    **record: Unpack[Circumstance],
) -> Report:
    """A whole turn: close in, attack if that reaches, and be done either way."""
    style, start = style_of(table), moves.spot_of(table, attacker)
    weapon = attack_options.weapon or style.unasked_weapon(table, attacker, target)
    options, end = replace(attack_options, weapon=weapon), start
    if start:
        attacker, end = _close_in(table, attacker, target, weapon)
        options = _having_gone(options, start, end)
    if moves.reaches(table, attacker, target, end, weapon):
        return style.strike(table, attacker, target, options, **record)
    acting.spend_turn(table, attacker)
    why = _why_short(table, attacker, target, weapon)
    if start and end and start != end:
        return results.receipt(table, moves.record_move(table, attacker, start, end, why, **record))
    title = f"{attacker.name} cannot reach {target.name}"
    record["brief"] = results.brief(table, results.turn_card(table, attacker), title, why)
    report = record_and_report(
        table, EntryKind.FIGHT, title, why, about=[attacker, target], secret=False, **record
    )
    return results.receipt(table, report)


@button("fight-close")
async def close_in(
    table: Table, call: int, attacker: Handle, target: Handle, weapon: str = ""
) -> Report:
    options = AttackOptions(weapon=weapon or None)
    return await attack(table, target, options, attacker, call=call, closing=True)
