"""Hits on a minifig: landing them, and waiting for the defender to choose what blocks them."""

from collections import Counter
from typing import Unpack

from bot.common.display import Tone, counted
from bot.common.errors import Refusal
from bot.game.bricks import routes
from bot.game.bricks.documents import PendingHits
from bot.game.core import roster, veiling
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, record_and_report, sentences
from bot.game.core.report import Button, RefusalWithButtons, Report
from bot.game.core.table import Table, sheet_as
from bot.game.fights import exchanges, lineup, results
from bot.game.fights.documents import Fighter
from bot.game.fights.results import Owed
from bot.game.waits import waiting
from bot.game.waits.waiting import Wait, WaitKind
from bot.rules.bricks.damage import Damage
from bot.rules.bricks.figure import State
from bot.rules.bricks.gear import PROTECTION
from bot.rules.bricks.sheet import BricksSheet

KIND = EntryKind.COMBAT
UNBLOCKED, DEFAULT_ORDER = "take", "default"  # the choices that are no kind of gear
_TONES = {State.STANDING: Tone.MIXED, State.KNOCKED_OUT: Tone.BAD, State.BROKEN: Tone.DISASTER}


def require_settled(table: Table, *characters: Character) -> None:
    """Refuse while the figure has hits to block, since the gear that it loses changes its CR."""
    names = {character.id: character.name for character in characters}
    for blow in table.all(PendingHits):
        if blow.character in names:
            raise RefusalWithButtons(
                f"{names[blow.character]} must first deal with {counted(blow.left, 'hit')}."
                " Their player or a GM can do that now.",
                view_offer(blow),
            )


def land(
    table: Table, blow: PendingHits, span: int | None, **record: Unpack[Circumstance]
) -> Report:
    """Journal a new blow, having dealt with every hit that leaves its victim no choice."""
    damage, is_fighting = first_damage(table, blow), table.find(Fighter, blow.character) is not None
    blow = blow.replace(veiled=is_fighting and table.character(blow.character).npc)
    blow, victim = _store(table, blow, damage)
    if blow.left:
        deadline = waiting.set_timer(table, PendingHits, span, record.get("channel"))
        table.save(blow := blow.replace(deadline=deadline))
    about = [victim, table.character(blow.opponent)] if blow.opponent else [victim]
    title = headline(table, blow)
    outcome = [*blow.events, f"{counted(blow.left, 'hit')} to block" if blow.left else ""]
    shown = outcome
    if blow.veiled and blow.hits:
        shown = [f"{victim.name} is {lineup.state_of(table, victim)}"]
        shown += outcome[-2:-1] if blow.charge else []
    public = sentences(title, *working(table, blow), *shown)
    whole = sentences(title, *working(table, blow, whole=True), *outcome)
    link = ", now" if blow.clash and blow.clash.countered else ":"  # that title has a colon
    line = f"{title}{link} {_state(table, victim)}" if blow.hits and not blow.left else title
    events = shown[1:] if blow.veiled and blow.hits else blow.events
    attacker = victim if blow.clash and blow.clash.countered else about[-1]
    told = (*working(table, blow), *events, results.on_orders(table, attacker, record))
    hurt = victim if blow.hits else None
    record["brief"] = results.brief(table, blow.card, line, *told, hurt=hurt)
    number = table.record(KIND, public, secret=whole, about=about, **record)
    lines = (*working(table, blow, whole=table.is_gm), *(outcome if table.is_gm else shown))
    report = Report(
        title=line,
        lines=list(filter(None, lines)),
        tone=Tone.GOOD if blow.hits and victim.npc else tone_of(blow, damage.sheet),
        number=number,
        offers=exchanges.corrections(number, hurt) if table.is_gm else [],
        opens_live_card=True,
    )
    if not blow.left:
        return report
    return report.replace(
        offers=[view_offer(blow)] if waiting.plays(table, victim) else [],
        pings=table.gm_pings if victim.npc else owners(victim),
        call=waiting.call_to([victim], _call(blow.left)),
    )


def _state(table: Table, victim: Character) -> str:
    state = sheet_as(victim, BricksSheet).state
    return state.label if state and not victim.npc else lineup.state_of(table, victim)


def _card(blow: PendingHits) -> int:
    return blow.card or blow.number


def owed(table: Table) -> list[Owed]:
    in_all = Counter[int]()
    for blow in table.all(PendingHits):
        in_all[blow.character] += blow.left
    return [
        Owed(
            number=blow.number,
            card=_card(blow),
            character=table.character(blow.character),
            deed=_call(in_all[blow.character]),
            deadline=waiting.deadline_of(table, blow.number, blow.deadline),
            view=view_offer(blow),
        )
        for blow in table.all(PendingHits)
    ]


def first_damage(table: Table, blow: PendingHits) -> Damage:
    victim, damage = table.character(blow.character), damage_of(table, blow).up_to_a_choice()
    return damage.by_default() if _is_not_asked(table, victim) else damage


def _is_not_asked(table: Table, victim: Character) -> bool:
    """Outside a fight, a GM still chooses for an NPC."""
    if victim.npc:
        return table.find(Fighter, victim.id) is not None
    return roster.is_away(table, victim) or lineup.is_not_asked(table, victim)


def _call(hits: int) -> str:
    return f"choose what blocks {counted(hits, 'hit')}"


def damage_of(table: Table, blow: PendingHits) -> Damage:
    sheet = sheet_as(table.character(blow.character), BricksSheet)
    return Damage(sheet, table.house_rules, blow.left)


def _store(table: Table, blow: PendingHits, damage: Damage) -> tuple[PendingHits, Character]:
    events = [*blow.events, *damage.events]
    if blow.charge and not damage.left:
        events.append(_end_of_charge(blow, damage.sheet))
    table.save(blow := blow.replace(left=damage.left, events=events))
    table.live_cards.update(
        each.number for each in table.all(PendingHits) if each.character == blow.character
    )
    return blow, table.save_sheet(table.character(blow.character), damage.sheet)


def _end_of_charge(blow: PendingHits, victim: BricksSheet) -> str:
    if victim.state is State.STANDING or (blow.clash and blow.clash.countered):
        return "The charge stops at the defender's reach."
    return f"The way is clear: the charge may go on for {counted(blow.run_on, 'pip')}."


def _name(table: Table, character: int | None) -> str:
    found = table.find(Character, character or 0)
    return found.name if found else "Someone"


def headline(table: Table, blow: PendingHits) -> str:
    victim, opponent = _name(table, blow.character), _name(table, blow.opponent)
    hits, clash = counted(blow.hits, "hit"), blow.clash
    if clash is None:
        return f"{victim} takes {hits}"
    if clash.countered:
        return f"{opponent} strikes back: {hits} on {victim}"
    if clash.spell:
        deed = f"lands {hits} on" if clash.hits else "misses"
        return f"{opponent}'s {clash.spell} {deed} {victim}"
    if clash.hits:
        return f"{opponent} lands {hits} on {victim}"
    if clash.attack.total == clash.defence.total:
        return f"{opponent} and {victim} tie"
    return f"{opponent} misses {victim}"


def working(table: Table, blow: PendingHits, *, whole: bool = False) -> list[str]:
    """The sums behind the hits. An NPC's numbers are left out unless `whole` is true."""
    lines = [f"“{blow.reason}”"] if blow.reason else []
    if not (clash := blow.clash):
        return lines
    ids = (blow.character, blow.opponent) if clash.countered else (blow.opponent, blow.character)
    attacker, defender = (_name(table, each) for each in ids)
    players = {each for each in ids if (c := table.find(Character, each or 0)) and not c.npc}
    attack = clash.attack.sum(sheet=whole or ids[0] in players)
    defence = clash.defence.sum(sheet=whole or ids[1] in players)
    return [
        *lines,
        *([f"{attacker} {blow.went}"] if blow.went else []),
        *([f"Charge: {blow.charge.sum()} pips"] if blow.charge else []),
        f"{attacker}, {clash.spell or clash.range}: {attack}",
        f"{defender}: {defence}",
        *clash.why,
    ]


def tone_of(blow: PendingHits, victim: BricksSheet) -> Tone:
    return _TONES[victim.state] if blow.hits else Tone.PLAIN


async def defending(table: Table, number: int) -> tuple[PendingHits, Character]:
    """An open blow, and its victim, for whom the caller may choose."""
    blow = await table.fetch(PendingHits, number)
    if blow is None:
        raise Refusal("That attack was undone, so there is nothing to block.")
    if not blow.left:
        raise Refusal("Those hits have been dealt with. Their card shows what came of them.")
    victim = table.character(blow.character)
    roster.require_control(table, victim)
    return blow, victim


async def choose(table: Table, number: int, left: int, choice: str) -> Report:
    """`left` is how many hits the pressed card showed, so that a second click loses nothing."""
    blow, victim = await defending(table, number)
    if left != blow.left:
        raise RefusalWithButtons(
            f"That choice is out of date: {counted(blow.left, 'hit')} to block now.",
            view_offer(blow),
        )
    damage = damage_of(table, blow)
    if choice == DEFAULT_ORDER:
        damage = damage.by_default()
    else:
        damage = damage.taken() if choice == UNBLOCKED else damage.blocked_with(choice)
    acted = (victim.id,) if roster.owns(table, victim) else ()
    home = await waiting.home_of(table, number)
    return _record_damage(table, blow, damage.up_to_a_choice(), acted=acted, channel=home)


def _record_damage(
    table: Table, before: PendingHits, damage: Damage, why: str = "", **record: Unpack[Circumstance]
) -> Report:
    blow, victim = _store(table, before, damage)
    sheet, events = damage.sheet, blow.events[len(before.events) :]
    if blow.left:
        title = f"{counted(blow.left, 'hit')} still to block"
    else:
        title = sheet.state.label.capitalize() if sheet.state else "Still standing"
    record["answers"] = blow.number
    line = "" if blow.left else f"{victim.name} is {title.lower()}"
    record["brief"] = results.brief(table, _card(blow), line, *events, why, hurt=victim)
    report = record_and_report(
        table,
        KIND,
        title,
        *events,
        why,
        about=[victim],
        tone=tone_of(blow, sheet),
        notes=[] if victim.npc or sheet.state else [sheet.fighting_text(table.house_rules)],
        secret=False,
        **record,
    )
    return results.receipt(table, report.replace(offers=choices(table, blow)))


def view_offer(blow: PendingHits) -> Button:
    label, number = f"Block {counted(blow.left, 'hit')}", blow.number
    return routes.blow_view.to(number).button(label, "main", wait=number)


def choices(table: Table, blow: PendingHits) -> list[Button]:
    if not blow.left:
        return []
    number, left, offers = blow.number, blow.left, []
    for piece in damage_of(table, blow).choices:
        label = f"{'Block with' if piece.kind in PROTECTION else 'Discard'} {piece.name}"
        offers.append(
            routes.blow.to(number, left, piece.kind.value).button(label, "main", wait=number)
        )
    take = routes.blow.to(number, left, UNBLOCKED).button("Take the hit", "danger", wait=number)
    return [*offers, take, _default_offer(blow)]


def known_sheet(table: Table, victim: Character, channel: int) -> BricksSheet:
    """Without the gear that is a secret in that channel."""
    return sheet_as(veiling.seen_in(table, victim, channel).character, BricksSheet)


def public_offers(table: Table, blow: PendingHits, channel: int) -> list[Button]:
    """The choices or, if they would list an NPC's or secret gear, a way to see them in private."""
    if not blow.left:
        return []
    victim = table.character(blow.character)
    known = Damage(known_sheet(table, victim, channel), table.house_rules, blow.left)
    if victim.npc or known.choices != damage_of(table, blow).choices:
        return [view_offer(blow), _default_offer(blow)]
    return choices(table, blow)


def _default_offer(blow: PendingHits, suffix: str = "") -> Button:
    return routes.blow.to(blow.number, blow.left, DEFAULT_ORDER).button(
        f"Default order{suffix}", wait=blow.number
    )


async def wait_for(table: Table, number: int) -> Wait | None:
    blow = table.find(PendingHits, number)
    victim = table.find(Character, blow.character) if blow and blow.left else None
    if blow is None or victim is None:
        return None
    return Wait(
        number=number,
        what=f"Choose what blocks {counted(blow.left, 'hit')}",
        owing=[victim],
        since=blow.since,
        deadline=waiting.deadline_of(table, number, blow.deadline),
        call=_call(blow.left),
        choices=choices(table, blow),
        asked_by=blow.asked_by,
        offers=[view_offer(blow)],
        gm_offers=[_default_offer(blow, f" for {victim.name}")],
    )


async def waits(table: Table) -> list[Wait]:
    return [wait for blow in table.all(PendingHits) if (wait := await wait_for(table, blow.number))]


async def expire(table: Table, wait: Wait, channel: int) -> None:
    cause = "The player is away" if roster.is_away(table, wait.owing[0]) else "Time was up"
    _choose_for_them(table, wait, cause, channel)


async def _answer_a_post(table: Table, wait: Wait, victim: Character, why: str) -> None:
    _choose_for_them(table, wait, "They posted", await waiting.home_of(table, wait.number))


def _choose_for_them(table: Table, wait: Wait, cause: str, channel: int) -> None:
    blow = table.find(PendingHits, wait.number)
    assert blow is not None
    damage, why = damage_of(table, blow).by_default(), f"{cause}, so the default order chose."
    _record_damage(table, blow, damage, why, automatic=True, channel=channel)


async def settle_unanswerable(table: Table) -> None:
    """In a fight, blows can pile up on one figure, and the first may leave the rest no choice."""
    for blow in table.all(PendingHits):
        if table.find(Fighter, blow.character) and not (damage := first_damage(table, blow)).left:
            home = await waiting.home_of(table, blow.number)
            _record_damage(table, blow, damage, automatic=True, channel=home)


WAIT_KIND = WaitKind(PendingHits, wait_for, waits, expire, stand_in=_answer_a_post)
