"""Casting a spell. One of the wizard's own works by itself, and a GM rules on any other."""

from dataclasses import dataclass
from itertools import count

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.text import clean_name, fold
from bot.game.bricks import attacks, hits, routes
from bot.game.bricks.minifig_actions import for_the_gm, rest_of_turn
from bot.game.bricks.minifigs import actor
from bot.game.bricks.wizardry import leave_on, pay_for_a_spell
from bot.game.characters import creation
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.journalling import record_and_report
from bot.game.core.report import RefusalWithButtons, Report
from bot.game.core.routing import Handle, button
from bot.game.core.table import Table, sheet_as
from bot.game.fights import acting, ending, lineup, moves, results, sides
from bot.rules.bricks import combat, damage, spells
from bot.rules.bricks.combat import Range
from bot.rules.bricks.figure import State, Type
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.bricks.spells import Aim, Spell
from bot.rules.ruleset import Made


@dataclass(frozen=True, kw_only=True)
class Casting:
    spell: str
    target: str | None = None
    range: Range | None = None
    move: bool = False
    gem: bool = False
    character: str | None = None


class AtWhom(RefusalWithButtons):
    """The spell needs a target, and there are several."""

    def __init__(
        self, spell: Spell, wizard: Character, order: Casting, some: list[Character]
    ) -> None:
        self.names = [each.name for each in some]
        offers = (
            cast_at.to(wizard.handle, each.handle, order.move, order.gem, spell.name).button(
                each.name
            )
            for each in some[: self.MAX_BUTTONS]
        )
        super().__init__(f"On whom does {wizard.name} cast {spell.name}?", *offers)


async def cast(table: Table, order: Casting) -> Report:
    wizard, sheet = actor(table, order.character)
    name = clean_name(order.spell, "spell's name", limit=100)
    spell, is_fighting = spells.own(sheet, name), lineup.is_fighting(table, wizard)
    if spell is spells.POWER_ATTACK:
        if order.range not in (None, Range.PUNCHING):
            raise Refusal(
                f"A power attack needs punching range, not {order.range}. Move closer first."
            )
        if not (order.target or is_fighting):
            raise Refusal("A power attack needs a target. Name one at punching range.")
    if spell is None or not (is_fighting or _works_outside_a_fight(spell, order)):
        return await _ask_the_gm(table, wizard, spell.name if spell else name.strip('"“”'), order)
    if spell.aim is Aim.FOE:
        target = order.target or _only(spell, wizard, order, lineup.enemies(table, wizard)).handle
        options = attacks.MinifigOptions(weapon=spell.name, move=order.move, gem=order.gem)
        return await attacks.make(table, wizard, target, options, closing=True)
    friend = None if spell.creature else _friend(table, spell, wizard, order)
    wizard = pay_for_a_spell(table, wizard, move=order.move, gem=order.gem)
    if friend:
        return await _report(table, spell, order, wizard, friend, _help(table, spell, friend.id))
    creature = await _summon(table, spell, wizard)
    return await _report(table, spell, order, wizard, creature, "")


@button(routes.cast_at, private=True)
async def cast_at(
    table: Table, wizard: Handle, target: Handle, move: bool, gem: bool, spell: str
) -> Report:
    order = Casting(spell=spell, target=target, move=move, gem=gem, character=wizard)
    return await cast(table, order)


def _works_outside_a_fight(spell: Spell, order: Casting) -> bool:
    """A fireball at a door, or a wolf with nobody to fight, is part of the story."""
    return bool(order.target) if spell.aim is Aim.FOE else not spell.creature


def _only(spell: Spell, wizard: Character, order: Casting, some: list[Character]) -> Character:
    if not some:
        raise Refusal(f"There is nobody to cast {spell.name} on.")
    if some[1:]:
        raise AtWhom(spell, wizard, order, some)
    return some[0]


async def _ask_the_gm(table: Table, wizard: Character, name: str, order: Casting) -> Report:
    target = roster.named(table, order.target) if order.target else None
    if target and order.range is Range.PUNCHING:
        _require_within(table, wizard, target, Range.PUNCHING)
    wizard = pay_for_a_spell(table, wizard, move=order.move, gem=order.gem)
    aim = [f"on {target.name}" if target else "", f"at {order.range} range" if order.range else ""]
    how = " ".join(filter(None, aim))
    lines = [how[:1].upper() + how[1:], "A gem is used up." if order.gem else ""]
    return await for_the_gm(table, wizard, f"Casts {name}", lines, target, order.move)


def _require_within(table: Table, wizard: Character, target: Character, at: Range) -> None:
    most = combat.reach(sheet_as(wizard, BricksSheet), at, table.house_rules)
    if (pips := moves.pips_apart(table, wizard, target) or 0) > most:
        raise Refusal(f"{target.name} is {pips} pips away, and that spell reaches {most}.")


def _friend(table: Table, spell: Spell, wizard: Character, order: Casting) -> Character:
    fight = lineup.fight_of(table, wizard)
    if order.target:
        friend = (
            lineup.fellow(table, fight, order.target)
            if fight
            else roster.named(table, order.target)
        )
    elif spell.aim is Aim.FALLEN:
        friend = _only(spell, wizard, order, fallen_friends(table, wizard))
    else:
        friend = wizard
    if lineup.fight_of(table, friend) != fight:
        raise Refusal(f"{friend.name} is in a fight, and {wizard.name} is not.")
    if friend.retired or not (fight or friend in roster.known(table)):
        raise Refusal(f"{friend.name} is out of reach.")
    is_standing = sheet_as(friend, BricksSheet).state is State.STANDING
    if is_standing == (spell.aim is Aim.FALLEN):
        why = "has not fallen" if is_standing else "has fallen, and only Raise or a GM can help"
        raise Refusal(f"{friend.name} {why}.")
    _require_within(table, wizard, friend, spell.range)
    start, goal = moves.spot_of(table, wizard), moves.spot_of(table, friend)
    if fight and fight.board and start and goal and not fight.board.ground().is_clear(start, goal):
        raise Refusal(f"A wall stands between {wizard.name} and {friend.name}.")
    hits.require_settled(table, friend)
    return friend


def fallen_friends(table: Table, wizard: Character) -> list[Character]:
    if not lineup.is_fighting(table, wizard):
        near = [each for each in roster.party(table) if not lineup.is_fighting(table, each)]
    else:
        fight, own = lineup.place_of(table, wizard)
        near = [c for fighter, c in lineup.of(table, fight) if fighter.is_foe == own.is_foe]
    return [each for each in near if lineup.is_down(table, each) and not each.retired]


def _help(table: Table, spell: Spell, friend_id: int) -> str:
    """Save what it does, and tell it. The friend may be the wizard, who has just paid."""
    friend = table.character(friend_id)
    before = sheet_as(friend, BricksSheet)
    if spell.leaves:
        return leave_on(table, friend, spell)
    if spell.aim is Aim.FALLEN:
        _make_room_to_stand(table, friend)
        table.save_sheet(friend, damage.stood_up(before))
        return f"{friend.name} stands up"
    if (sheet := damage.mended(before, table.house_rules, spell.mends)) == before:
        raise Refusal(f"{friend.name} has no hit to take back.")
    return f"{friend.name} is {lineup.state_of(table, table.save_sheet(friend, sheet))}"


def _make_room_to_stand(table: Table, friend: Character) -> None:
    """Someone may have stepped onto the fallen."""
    if spot := moves.spot_of(table, friend):
        fight, fighter = lineup.place_of(table, friend)
        if spot in (taken := moves.taken(table, fight, friend)):
            free = moves.board_of(fight).ground().nearest_free(spot, taken)
            table.save(fighter.replace(spot=free, came_from=None))


async def _summon(table: Table, spell: Spell, wizard: Character) -> Character:
    """One at a time. The last one goes, if it has fallen."""
    assert spell.creature
    (fight, _), (kind, monster) = lineup.place_of(table, wizard), spell.creature
    earlier = [c for fighter, c in lineup.of(table, fight) if fighter.summoner == wizard.id]
    if standing := [each for each in earlier if not lineup.is_down(table, each)]:
        raise Refusal(f"{roster.names(standing)} is still fighting. A wizard keeps one creature.")
    table.save(await ending.dismiss(table, fight, earlier))
    taken = {fold(each.name) for each in table.all(Character)}
    names = (f"{kind} {n}" if n > 1 else kind for n in count(1))
    made = Made(BricksSheet(type=Type.MONSTER, monster=monster))
    creature = creation.enrol(table, next(n for n in names if fold(n) not in taken), made, None)
    sides.enlist_summoned(table, creature, wizard)
    return creature


async def _report(
    table: Table, spell: Spell, order: Casting, wizard: Character, other: Character, outcome: str
) -> Report:
    wizard, card = table.character(wizard.id), results.turn_card(table, wizard)
    if spell.aim is Aim.FALLEN:
        acting.spend_turn(table, wizard)
    offers = [] if spell.aim is Aim.FALLEN else rest_of_turn(table, wizard, move=order.move)
    deed = f"summons {other.name}" if spell.creature else f"casts {spell.name}: {outcome}"
    title, gem = f"{wizard.name} {deed}", "A gem is used up" if order.gem else ""
    home = await lineup.home_for(table, wizard)
    report = record_and_report(
        table,
        hits.KIND,
        title,
        gem,
        about=list({each.id: each for each in (wizard, other)}.values()),
        tone=Tone.GOOD,
        named=False,
        secret=False,
        channel=home,
        acted=roster.taking_part(wizard),
        brief=results.brief(table, card, title, gem) if card else None,
    )
    if not card:
        return report
    points = sheet_as(wizard, BricksSheet).points_text(table.house_rules)
    hints = [f"It is still {wizard.name}'s turn. {points}."] if offers else []
    return results.receipt(table, report.replace(offers=offers, hints=hints))
