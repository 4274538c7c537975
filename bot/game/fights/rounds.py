"""Moving a fight on: calling who is up, passing over the absent, and acting at a deadline."""

from collections.abc import Sequence
from typing import Unpack

from bot.common.display import Tone
from bot.common.durations import MINUTE
from bot.game.core import roster
from bot.game.core.briefs import MAX_BRIEF, Brief
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_notice, record_and_report, sentences
from bot.game.core.report import Button, Pings, Report
from bot.game.core.table import Table
from bot.game.fights import (
    acting,
    armoury,
    attacks,
    ending,
    lineup,
    moves,
    results,
    routes,
    running_conditions,
)
from bot.game.fights.documents import Fight, Fighter, PendingAttack
from bot.game.fights.results import Owed
from bot.game.fights.running_conditions import News
from bot.game.waits import reminding, stand_ins, waiting
from bot.game.waits.waiting import Aftermath, Wait, WaitKind

_CALL = "take your turn"


def whose_turn(table: Table, fight: Fight) -> str:
    if fight.fixed:
        acting_now = [c for fighter, c in lineup.of(table, fight) if fighter.rank == fight.step]
        if not acting_now:
            return "between turns"
        return (
            f"{acting_now[0].name}'s turn"
            if len(acting_now) == 1
            else waiting.few_names(acting_now)
        )
    return "the foes' turn" if bool(fight.step) != fight.foes_first else "the party's turn"


def call(table: Table, fight: Fight, *news: str, **record: Unpack[Circumstance]) -> Report:
    """Hand over to whoever is next, with a new card and a new deadline."""
    fight, on_the_way = _move_on(table, fight)
    record["rolled"] = record.get("rolled") or on_the_way.rolled
    return _call(table, fight, [*news, *on_the_way.lines], **record)


def _call(table: Table, fight: Fight, news: list[str], **record: Unpack[Circumstance]) -> Report:
    waiting.set_timer(table, Fight, fight.span, record.get("channel"))
    table.save(fight := fight.called_again(table.next_number).replace(since=table.now))
    everyone = lineup.characters(lineup.of(table, fight))
    for character in everyone:  # what they did before can be undone only together with this
        table.touch(Fighter.ref_for(character.id))
    title = f"Round {fight.round}: {whose_turn(table, fight)}"
    told = sentences(*news)[:MAX_BRIEF]
    record["brief"] = Brief(card=fight.called_by, line=title, working=told, is_title=True)
    report = record_and_report(
        table,
        EntryKind.FIGHT,
        title,
        *news,
        about=everyone,
        named=False,
        secret=False,
        **record,
    )
    report = report.replace(opens_live_card=True)
    attacked = attacks.owed_on(table, max(fight.earlier_calls, default=0))
    return calling(table, fight, lineup.awaited(table, fight), report, attacked)


def calling(
    table: Table,
    fight: Fight,
    characters: Sequence[Character],
    report: Report,
    attacked: Sequence[Owed] = (),
) -> Report:
    """The report with pings for these characters' players, and for those who were `attacked`."""
    called = [each for each in characters if waiting.worth_waiting_for(table, each)]
    needs_gm = any(each.npc for each in called) or len(called) < len(characters)
    gm = waiting.pings_for(table, fight.asked_by) if needs_gm else Pings()
    pings, text = results.call_for(attacked, called, _CALL)
    return report.replace(pings=pings | gm, call=text)


def _move_on(table: Table, fight: Fight) -> tuple[Fight, News]:
    """On to the first turn that has someone to take it, and what happened on the way."""
    ranks = sorted({fighter.rank for fighter, _ in lineup.of(table, fight)})
    absent, news = list[Character](), list[News]()
    for _ in range(2 * len(ranks)):
        if lineup.awaited(table, fight) or _ordered_to_attack(table, fight):
            break
        absent += [c for c in lineup.up(table, fight) if c.name not in (a.name for a in absent)]
        everyone = lineup.characters(lineup.of(table, fight))
        if later := [rank for rank in ranks if rank > fight.step]:
            table.save(fight := fight.replace(step=later[0]))
            news.append(running_conditions.after_turns(table, everyone))
            continue
        news.append(running_conditions.new_round(table, everyone))
        if lineup.is_decided(table, fight):  # by a condition
            break
        fight = fight.replace(step=ranks[0], round=fight.round + 1)
    lines = [f"Not waiting for {roster.names(absent)}"] if absent else []
    lines += [line for each in news for line in each.lines]
    return fight, News(lines, any(each.rolled for each in news))


def _ordered_to_attack(table: Table, fight: Fight) -> list[Character]:
    """Those who are up, and were summoned, or are away and have left orders to attack."""
    if not lineup.is_attended(table, fight):  # else the absent would fight it out by themselves
        return []
    return [
        each
        for each in lineup.up(table, fight)
        if lineup.is_summoned(table, each)
        or (roster.is_away(table, each) and _attacks(table, each))
    ]


def _attacks(table: Table, character: Character) -> bool:
    return stand_ins.orders_of(table, character).fight == "attack" and not waiting.cannot_act(
        character
    )


def _attack_on_orders(table: Table, character: Character, home: int) -> None:
    """They go for the nearest enemy or, with no board, for the first who is still standing."""
    if lineup.is_down(table, character) or not (enemies := lineup.enemies(table, character)):
        return
    target = moves.nearest(table, character, enemies)
    attack_options = attacks.AttackOptions(weapon=armoury.unasked_weapon(table, character))
    attacks.go_at(table, character, target, attack_options, automatic=True, channel=home)


async def move_on(table: Table) -> None:
    await attacks.style_of(table).settle_unanswerable(table)
    for fight in table.all(Fight):
        await _settle(table, fight.number)


async def _settle(table: Table, number: int) -> None:
    home = await lineup.home_of(table, lineup.numbered(table, number))
    while not lineup.is_decided(table, fight := lineup.numbered(table, number)):
        if ordered := _ordered_to_attack(table, fight):
            running_conditions.end_with_turns(table, fight, home)
            _attack_on_orders(table, table.character(ordered[0].id), home)
        elif lineup.awaited(table, fight):
            running_conditions.end_with_turns(table, fight, home)
            await _tell_gm_if_deserted(table, fight)
            return
        else:
            fight, news = _move_on(table, fight)
            record = Circumstance(automatic=True, channel=home, rolled=news.rolled)
            if lineup.is_decided(table, fight) and not awaits_a_defence(table, fight):
                lineup.announce(
                    table, home, await ending.finish(table, fight, news.lines, **record)
                )
                return
            lineup.announce(table, home, _call(table, fight, news.lines, **record))
    if not awaits_a_defence(table, fight):
        lineup.announce(
            table, home, await ending.finish(table, fight, automatic=True, channel=home)
        )
    elif (owed := attacks.owed_on(table, fight.called_by)) and _has_changed(table, fight):
        # No call is coming that would ring for these.
        pings, text = results.call_for(owed)
        offers = [each.view for each in owed[:5]]
        title = "The fight ends once the last attacks are answered"
        queue_notice(table, home, Report(title=title, offers=offers, pings=pings, call=text))


def _has_changed(table: Table, fight: Fight) -> bool:
    """Whether this command has put one of its fighters out of action, or out of the fight."""
    fighters = {each.character.id for each in lineup.of(table, fight)}
    gone = (old for old, new in table.changed if isinstance(old, Fighter) and not new)
    has_left = any(each.fight == fight.number for each in gone)
    return has_left or bool(fighters & waiting.whose_state_changed(table))


async def _tell_gm_if_deserted(table: Table, fight: Fight) -> None:
    """Once, when the last who could act no longer can. A new call pings the GM by itself."""
    is_new = fight.called_by in (entry.number for entry in table.recorded)
    if not (is_new or lineup.is_attended(table, fight)):
        fighters = {each.character.id for each in lineup.of(table, fight)}
        if fighters & waiting.whose_state_changed(table):
            queue_notice(table, await lineup.home_of(table, fight), _deserted(table, fight))


def _deserted(table: Table, fight: Fight) -> Report:
    return Report(
        title="The fight needs a GM",
        lines=["Everyone who is standing is away or cannot act."],
        tone=Tone.MIXED,
        number=fight.called_by,
        offers=[routes.referee.to(fight.number).button(routes.GMS_SCREEN)],
        pings=waiting.pings_for(table, fight.asked_by),
    )


def _redraw(table: Table) -> None:
    """Mark the card of each fight and hit as out of date, if what was just done may show on it."""
    concerned = {each for entry in table.recorded for each in entry.facts.get("about", ())}
    changed = (after or before for before, after in table.changed)
    concerned |= {each.id for each in changed if isinstance(each, Character)}
    concerned |= waiting.whose_state_changed(table)
    owed = attacks.style_of(table).owed(table)
    table.live_cards.update(each.number for each in owed if each.character.id in concerned)
    touched = {each.fight for c in concerned if (each := table.find(Fighter, c))}
    is_undo = table.recorded[-1].kind in (EntryKind.UNDO, EntryKind.FIGHT)
    table.live_cards.update(f.called_by for f in table.all(Fight) if is_undo or f.number in touched)


def offers(fight: Fight) -> list[Button]:
    number = fight.called_by
    return [
        routes.attack.to(number).button("Attack", "main", wait=number),
        *([routes.move.to(number).button("Move", "main", wait=number)] if fight.board else []),
        routes.other_ask.to(number).button("Something else", wait=number),
        acting.end_turn.to(number).button("End turn", wait=number),
    ]


async def wait_for(table: Table, number: int) -> Wait | None:
    fight = lineup.current_at(table, number)
    if fight is None:
        return None
    if not (awaited := lineup.awaited(table, fight)):
        return None if awaits_a_defence(table, fight) else _wait_for_a_gm(table, fight)
    ready = (c for fighter, c in lineup.of(table, fight) if lineup.may_act(fight, fighter))
    label = "Skip the turn" if len(awaited) == 1 else "Skip all who are left"
    return Wait(
        number=number,
        what=f"Fight, round {fight.round}: take a turn",
        owing=awaited,
        since=fight.since,
        deadline=lineup.turn_deadline(table, fight),
        call=_CALL,
        asked_by=fight.asked_by,
        offers=offers(fight),
        gm_offers=[acting.skip.to(number).button(label, wait=number)],
        elsewhere=[acting.end_turn.to(number, each.id).button("End turn") for each in ready],
        remind_after=max(fight.span or 0, MINUTE),
    )


def _wait_for_a_gm(table: Table, fight: Fight) -> Wait:
    """Only an undo leaves nobody up, since any other entry moves the fight on."""
    number = fight.called_by
    return Wait(
        number=number,
        what=f"Fight, round {fight.round}: go on",
        owing=[],
        since=fight.since,
        deadline=lineup.turn_deadline(table, fight),
        asked_by=fight.asked_by,
        offers=[],
        gm_offers=[acting.skip.to(number).button("Go on", "main", wait=number)],
    )


def awaits_a_defence(table: Table, fight: Fight) -> bool:
    """Whether one side is down, and only an attack that is not yet rolled keeps it from ending."""
    fighters = {c.id for _, c in lineup.of(table, fight)}
    is_owed = any(
        strike.declared and strike.target in fighters for strike in table.all(PendingAttack)
    )
    return is_owed and lineup.is_decided(table, fight)


async def waits(table: Table) -> list[Wait]:
    return [wait for f in table.all(Fight) if (wait := await wait_for(table, f.called_by))]


async def expire(table: Table, wait: Wait, channel: int) -> None:
    fight = lineup.called(table, wait.number)
    if not wait.owing:
        await _settle(table, fight.number)
        return
    if not lineup.is_attended(table, fight):
        if not table.recorded:  # else the last has just been marked away, which tells the GM
            await reminding.remind(table, channel, wait.number, _deserted(table, fight))
        return
    for each in wait.owing:
        if _attacks(table, character := table.character(each.id)):
            running_conditions.end_with_turns(table, fight, channel)
            _attack_on_orders(table, table.character(character.id), channel)
    left = lineup.awaited(table, fight)
    if passing := [c for c in left if stand_ins.loses_turn(table, c)]:
        title = f"Time is up, so {roster.names(passing)} passed"
        acting.pass_over(table, passing, title, skipped=True, automatic=True, channel=channel)
    if late := [character for character in left if character not in passing]:
        await lineup.remind_of_turn(table, channel, wait, late, "the fight moves on")


async def settle_waits(table: Table, aftermath: Aftermath) -> None:
    await results.redraw_after_undo(table)
    if lineup.has_fighting(table):
        _redraw(table)
        if not aftermath.is_undo:
            await move_on(table)
    if any("brief" in entry.facts for entry in table.recorded):
        await results.post_those_with_no_card(table, attacks.style_of(table).owed(table))


WAIT_KIND = WaitKind(Fight, wait_for, waits, expire, set_by_gm=True)
