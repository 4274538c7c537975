"""Rolling an attack, taking its damage, and journalling both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Unpack

from bot.common.display import Gauge
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance, FirstChance, of_rolls
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, sentences
from bot.game.core.report import Button, Report, small
from bot.game.core.table import Table
from bot.game.fights import armoury, attack_words, lineup, results, routes
from bot.game.fights.attack_words import Outcome
from bot.game.fights.documents import DeclaredAttack, PendingAttack
from bot.game.items import inventory
from bot.game.items.holders import Holder
from bot.game.rolls import consequences, first_chances, surroundings
from bot.game.waits import stand_ins, waiting
from bot.rules.arms import Weapon
from bot.rules.combat import Exchange, Hurt, Side
from bot.rules.effects import Fallen
from bot.rules.rolls import SavedCheck
from bot.rules.sheet import Sheet


@dataclass(frozen=True)
class Defence:
    effort: int = 0
    traits: str = ""
    note: str = ""  # who chose, if the defender's player did not


def weapon_of(declared: DeclaredAttack) -> Weapon:
    return Weapon(declared.weapon, declared.arms.damage, declared.arms.skill, declared.arms.ranged)


def skill_of(table: Table, attacker: Character, declared: DeclaredAttack) -> str:
    return table.combat.check(side_of(table, attacker), weapon_of(declared)).challenge.skill


def side_of(table: Table, character: Character) -> Side:
    outside = surroundings.of(table, character)
    return Side(sheet=character.sheet, is_npc=character.npc, outside=outside)


def unasked_effort(table: Table, character: Character) -> int:
    """What is spent for an NPC, or on standing orders."""
    if not table.ruleset.efforts:
        return 0
    usual = table.combat.npc_effort if character.npc else table.ruleset.usual_effort
    free = character.sheet.free_effort(sum(table.sealed(character)))
    return min(stand_ins.orders_of(table, character).effort or usual, free)


def resolve(
    table: Table,
    attacker: Character,
    target: Character,
    declared: DeclaredAttack,
    defence: Defence,
    asked_by: int,
    card: int | None,
    again: tuple[Fallen, str] | None = None,
    **record: Unpack[Circumstance],
) -> Report:
    """With a `card`, the result goes onto that, and the report is a receipt."""
    own, theirs = declared.conditions or (attacker.sheet.conditions, target.sheet.conditions)
    guard = replace(
        side_of(table, target),
        sheet=target.sheet.under(theirs),
        effort=defence.effort,
        traits=defence.traits,
    )
    side = replace(
        _attacking(table, attacker, declared), sheet=attacker.sheet.under(own), again=again
    )
    rolled = table.combat.exchange(side, guard, weapon_of(declared), table.dice)
    rolled = replace(
        rolled,
        attacker=rolled.attacker.under(attacker.sheet.conditions),
        defender=rolled.defender.under(target.sheet.conditions),
    )
    outcome = _take_damage(table, attacker, target, rolled)
    outcome = _with_consequences(table, outcome, record)
    channel, hurt = record.get("channel"), _hurt(outcome)
    strike = await_placing(table, outcome.target, outcome.to_place, asked_by, channel, card)
    title, rolls = attack_words.title_for(table, outcome), [(outcome.roller.id, rolled.attack)]
    rolls += [(target.id, rolled.defence)] if rolled.defence else []
    unnamed = _without_secret_arms(table, outcome, declared.weapon, channel)
    shown, whole = (
        attack_words.lines_for(table, unnamed, whole=False),
        attack_words.lines_for(table, outcome, whole=True),
    )
    working = (
        *attack_words.working_for(unnamed),
        defence.note,
        results.on_orders(table, attacker, record),
    )
    record["brief"] = told = results.brief(
        table, card, attack_words.headline(table, outcome), *working, hurt=hurt
    )
    first = None if record.get("automatic") else _first_chance(table, outcome, declared)
    number = table.record(
        EntryKind.CHECK,
        sentences(title, *shown, defence.note),
        secret=sentences(title, *whole, defence.note),
        about=[outcome.attacker, outcome.target],
        skill=f"{rolled.attack.skill}/{(rolled.defence or rolled.attack).skill}",
        rolled=True,
        arms=tuple(filter(None, (declared.weapon, outcome.armour[0] * rolled.hit))),
        first_chance=first,
        **of_rolls(*rolls),
        **record,
    )
    done = outcome.done
    done = replace(done, offers=[*done.offers, *first_chances.offers(first, number)])
    outcome = replace(outcome, consequences=done)
    attack = record.get("answers") or number  # which began it, and so undoes all of it
    fixes = [] if strike else corrections(attack, hurt)
    offers = fixes if table.is_gm else []
    if strike and waiting.plays(table, target):
        offers = placings(table, strike)
    offers = [*outcome.done.offers, *offers] if waiting.plays(table, outcome.roller) else offers
    news = Report(title=told.line, tone=attack_words.tone_for(outcome), number=number)
    receipt = news.replace(
        lines=whole if table.is_gm else shown,
        gauges=[*_changed(attacker, outcome.attacker), *_changed(target, outcome.target)],
        hints=list(filter(None, [defence.note])),
        offers=offers,
        private=True,
    )
    if card:
        return results.receipt(table, receipt, _public_choices(outcome))
    if strike:  # A public reply would show an NPC's effort among its options.
        return asking(receipt.replace(private=attacker.npc, offers=[]), target, strike)
    news = news.replace(
        lines=[small(told.working)], offers=[*_public_choices(outcome), *remains(hurt), *fixes]
    )
    return receipt.replace(offers=[], public_copy=news) if attacker.npc else news


def _with_consequences(table: Table, outcome: Outcome, record: Circumstance) -> Outcome:
    """Of an attack that is one of a game's moves."""
    done = consequences.carry_out(
        table,
        outcome.roller,
        outcome.rolled.attack.effects,
        is_forced=bool(record.get("automatic")) or outcome.roller.npc,
        channel=record.get("channel"),
    )
    if outcome.rolled.target_rolled:
        return replace(outcome, target=done.character, consequences=done)
    return replace(outcome, attacker=done.character, consequences=done)


def _first_chance(table: Table, outcome: Outcome, declared: DeclaredAttack) -> FirstChance | None:
    """Only for a player's own miss that leaves no choice, since that has nothing to take back."""
    rolled, done = outcome.rolled, outcome.done
    if rolled.hit or rolled.target_rolled or outcome.attacker.npc or done.offers or done.taken:
        return None
    check = SavedCheck(skill=rolled.attack.skill, modifier=declared.modifier, how=declared.how)
    hidden = rolled.is_against_a_sheet and outcome.target.npc
    first = first_chances.kept(table, rolled.attack.effects, check, hidden=hidden)
    return first and first.replace(arms=declared.arms)


def _public_choices(outcome: Outcome) -> Sequence[Button]:
    return () if outcome.roller.npc else outcome.done.offers


def asking(report: Report, target: Character, strike: PendingAttack) -> Report:
    """For damage that waits on a card of its own."""
    call = waiting.call_to([target], f"place {strike.damage} damage")
    return report.replace(opens_live_card=True, pings=owners(target), call=call)


def _without_secret_arms(
    table: Table, outcome: Outcome, weapon: str, channel: int | None
) -> Outcome:
    rolled, (piece, stops) = outcome.rolled, outcome.armour
    if armoury.is_secret(table, outcome.attacker, weapon, channel):
        rolled = replace(rolled, working=rolled.working.replace(weapon, "weapon", 1))
    if armoury.is_secret(table, outcome.target, piece, channel):
        piece = "armour"
    return replace(outcome, rolled=rolled, armour=(piece, stops))


def _attacking(table: Table, attacker: Character, declared: DeclaredAttack) -> Side:
    """As they are now: a GM may have taken Effort or a trait since the attack was made."""
    sheet, chosen = attacker.sheet, f", {declared.traits}, "
    traits = sheet.traits_for(skill_of(table, attacker, declared))
    return replace(
        side_of(table, attacker),
        how=declared.how,
        effort=min(declared.effort, sheet.free_effort(0)),
        traits=", ".join(name for name in traits if f", {name}, " in chosen),
        modifier=declared.modifier,
        boon=declared.boon,
    )


def _take_damage(table: Table, attacker: Character, target: Character, rolled: Exchange) -> Outcome:
    combat, armour = (
        table.combat,
        ("", 0) if rolled.ignores_armour else Holder(table, target).armour,
    )
    damage = rolled.damage(armour[1]) if rolled.hit else 0
    sheet, left, earlier = wounded(table, target, rolled.defender, damage)
    own = combat.harmed(rolled.attacker, rolled.backfire)
    attacker, target = table.save_sheet(attacker, own), table.save_sheet(target, sheet)
    return Outcome(rolled, attacker, target, armour, left, earlier)


def wounded(table: Table, target: Character, sheet: Sheet, damage: int) -> tuple[Sheet, int, int]:
    """With what is left for their player to place, and what was taken of earlier hits."""
    earlier = _end_needless_placing(table, target, damage)
    if lineup.is_not_asked(table, target) or not waiting.worth_waiting_for(table, target):
        return table.combat.harmed(sheet, damage + earlier), 0, earlier
    return *table.combat.up_to_a_choice(sheet, damage + earlier), earlier


def _end_needless_placing(table: Table, target: Character, damage: int) -> int:
    """The damage of earlier hits, if with this one it leaves the target nothing to choose."""
    earlier = unplaced(table, target)
    if not (damage and earlier) or has_a_choice(table, target, damage):
        return 0
    for strike in earlier:
        table.delete(strike)
    return sum(strike.damage for strike in earlier)


def unplaced(table: Table, target: Character) -> list[PendingAttack]:
    return [
        each for each in table.all(PendingAttack) if each.target == target.id and not each.declared
    ]


def has_a_choice(table: Table, target: Character, more: int = 0) -> bool:
    """Whether it matters where they put the damage that waits, with `more` on top."""
    damage = more + sum(strike.damage for strike in unplaced(table, target))
    return bool(table.combat.up_to_a_choice(target.sheet, damage)[1])


def await_placing(
    table: Table,
    target: Character,
    damage: int,
    asked_by: int,
    channel: int | None,
    card: int | None,
) -> PendingAttack | None:
    if not damage:
        return None
    strike = PendingAttack(
        number=table.next_number,
        target=target.id,
        damage=damage,
        card=card,
        asked_by=asked_by,
        since=table.now,
        deadline=waiting.set_timer(table, PendingAttack, span_for(table, target), channel),
    )
    table.save(strike)
    return strike


def span_for(table: Table, character: Character) -> int | None:
    fight = lineup.fight_of(table, character)
    return fight.span if fight else table.campaign.deadline


def _changed(before: Character, after: Character) -> list[Gauge]:
    """The pools that a player's character has lost from."""
    fresh = [] if after.npc else [g for g in after.sheet.gauges() if g not in before.sheet.gauges()]
    return [replace(gauge, label=f"{after.name}'s {gauge.label}") for gauge in fresh]


def placings(table: Table, strike: PendingAttack) -> list[Button]:
    combat, sheet, offers = table.combat, table.character(strike.target).sheet, []
    for name, room in combat.places(sheet).items():
        falls = combat.hurt(combat.placed(sheet, name, strike.damage)[0]) is Hurt.DOWN
        label = f"{name} {room} → {max(room - strike.damage, 0)}{', and down' if falls else ''}"
        target = routes.place.to(strike.number, strike.damage, name)
        offers.append(target.button(label, "danger" if falls else "main", wait=strike.number))
    return offers


def _hurt(outcome: Outcome) -> Character | None:
    if outcome.rolled.backfire:
        return outcome.attacker
    if outcome.rolled.hit:
        return outcome.target
    return outcome.roller if attack_words.result_harmed(outcome) else None


def remains(character: Character | None) -> list[Button]:
    if character is None or character.npc or not character.dead:
        return []
    return [inventory.gather.to(character.handle).button(f"Gather {character.name}'s things")]


def corrections(entry: int, *hurt: Character | None) -> list[Button]:
    changes = [
        routes.damage.to(each.id).button(
            f"GM: change {each.name}'s damage" if hurt[1:] else "GM: change damage"
        )
        for each in filter(None, hurt)
    ]
    return [*changes, routes.undo.to(entry).button("GM: undo")]
