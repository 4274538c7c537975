"""The order of turns: a fixed one, or any order within each round."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Unpack

from bot.common.display import counted
from bot.common.durations import MINUTE
from bot.common.errors import Refusal, Remedy
from bot.game.core import roster
from bot.game.core.briefs import MAX_BRIEF, Brief
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, record_and_report, sentences
from bot.game.core.report import Button, Pings, RefusalWithButtons, Report
from bot.game.core.routing import Handle, button
from bot.game.core.table import Table
from bot.game.fights import lineup, results, running_conditions
from bot.game.fights.documents import Fighter, Turns
from bot.game.fights.running_conditions import News
from bot.game.waits import waiting
from bot.game.waits.waiting import Aftermath, Wait, WaitKind

MAX_IN_ORDER = 40
_CALL = "take your turn"


def _running(table: Table) -> Turns:
    if turns := table.find(Turns):
        return turns
    raise Refusal("No order of turns is running. A GM can start one.", Remedy.FIGHT)


def up(table: Table, turns: Turns) -> list[Character]:
    return [table.character(each) for each in turns.up]


async def start(
    table: Table, who: str | None = None, fixed: bool = True, deadline: str | None = None
) -> Report:
    table.require_gm("start an order of turns")
    if table.find(Turns):
        raise Refusal("An order of turns is already running. End that first.", Remedy.FIGHT)
    characters = waiting.named_or_present(table, who)
    turns = Turns(
        order=_within_limit([character.id for character in characters]),
        fixed=fixed,
        span=waiting.span_for(table, deadline),
        called_by=table.next_number,
        since=table.now,
        asked_by=table.caller.user,
    )
    for character in lineup.not_fighting(table):
        if (sheet := character.sheet.in_new_round()) != character.sheet:
            table.save(character.replace(sheet=sheet))
    report = _call(table, turns, f"The order is set: {roster.names(characters)}", characters)
    return report.replace(warning=waiting.may_miss_the_call(table, characters))


def _within_limit(order: Sequence[int]) -> tuple[int, ...]:
    if len(order) > MAX_IN_ORDER:
        raise Refusal(f"An order of turns holds {MAX_IN_ORDER} characters.")
    return tuple(order)


async def pass_on(table: Table, query: str | None = None, called_by: int | None = None) -> Report:
    """End a turn: the caller's own or, for a GM, anyone's. A button names the call it answers."""
    turns = _running(table)
    current = up(table, turns)
    if called_by is not None:
        _require_current(turns, called_by)
    if query:
        ending = [roster.controlled(table, query)]
        if ending[0] not in current:
            raise Refusal(f"It is not {ending[0].name}'s turn.{await _up_now(table, turns)}")
    else:
        mine = [character for character in current if waiting.plays(table, character)]
        ending = mine or current
        if len(mine) > 1:  # else a double click would end two turns
            raise RefusalWithButtons("Whose turn is over?", *_offers_by_name(turns, mine))
        if not mine and (called_by is not None or not table.is_gm):
            skipping = (
                [skip.to(turns.called_by).button("Skip whoever is up")] if table.is_gm else []
            )
            raise RefusalWithButtons(
                f"It is not your turn.{await _up_now(table, turns)}", *skipping
            )
        if not mine:
            table.require_gm("skip someone else's turn")
        if len(ending) > 1:
            raise _ask_whom_to_skip(turns, current)
    (character,) = ending
    if not waiting.plays(table, character):
        return await _skip(table, turns, ending)
    turns = turns.replace(done=(*turns.done, character.id))
    acted = roster.taking_part(character)
    return await _change(table, turns, f"{character.name} is done", ending, acted=acted)


def _ask_whom_to_skip(turns: Turns, current: Sequence[Character]) -> Refusal:
    each = [
        end_turn.to(turns.called_by, character.handle).button(
            f"Skip {character.name}", wait=turns.called_by
        )
        for character in current[: RefusalWithButtons.MAX_BUTTONS - 1]
    ]
    everyone = skip.to(turns.called_by).button(
        f"Skip all {len(current)}", "danger", wait=turns.called_by
    )
    return RefusalWithButtons(
        f"Still to act: {roster.names(current)}.", *each, everyone, title="Skip whom?"
    )


async def _up_now(table: Table, turns: Turns) -> str:
    """For a refusal, if the caller may read the channel where the turns are taken."""
    call = await table.opening(turns.called_by)
    return (
        f" Up now: {roster.names(up(table, turns))}." if call and table.reader.reading(call) else ""
    )


async def _change(
    table: Table,
    turns: Turns,
    news: str,
    about: Sequence[Character],
    **record: Unpack[Circumstance],
) -> Report:
    """The turns move to the caller's channel, unless that would show them to people who could not
    see them.
    """
    home = await waiting.closed_home_of(table, turns.called_by)
    record["channel"] = home
    report = _call(table, turns, news, about, **record)
    return lineup.sent_home(table, home or table.caller.channel, report)


async def _skip(table: Table, turns: Turns, characters: Sequence[Character]) -> Report:
    news = f"{roster.names(characters)} skipped"
    return await _change(table, _passing_over(turns, characters), news, characters)


def _passing_over(turns: Turns, characters: Sequence[Character]) -> Turns:
    ids = [character.id for character in characters]
    return turns.replace(done=(*turns.done, *ids), skipped=(*turns.skipped, *ids))


def _require_current(turns: Turns, called_by: int) -> None:
    if called_by != turns.called_by:
        raise Refusal("That turn is over.", Remedy.WAITING)


@button("turn-skip")
async def skip(table: Table, called_by: int) -> Report:
    table.require_gm("skip someone else's turn")
    turns = _running(table)
    _require_current(turns, called_by)
    return await _skip(table, turns, up(table, turns))


async def skip_the_absent(table: Table) -> None:
    """Skip whoever is up if they have left or can no longer act, and tell the turns' channel."""
    if (turns := table.find(Turns)) is None:
        return
    leaving = [c for c in up(table, turns) if not _is_awaited(table, c)]
    if leaving and _anyone_to_wait_for(table, turns):
        await call_unasked(table, turns, leaving)
    elif lineup.has_just_left(table, up(table, turns)):  # their deadline did not run meanwhile
        await call_unasked(table, turns)


async def call_unasked(table: Table, turns: Turns, passed: Sequence[Character] = ()) -> None:
    """The bot says who is up, by itself.

    If nobody was `passed` over, their deadline starts again.
    """
    home = await waiting.home_of(table, turns.called_by)
    report = _call(table, turns, "", passed, afresh=not passed, automatic=True, channel=home)
    lineup.announce(table, home, report)


async def add(table: Table, who: str) -> Report:
    table.require_gm("change the order of turns")
    turns = _running(table)
    joining = [c for c in roster.several(table, who) if c.id not in turns.order]
    if not joining:
        raise Refusal("Everyone named is in the order already.")
    order = _within_limit([*turns.order, *(character.id for character in joining)])
    news = f"{roster.names(joining)} added"
    return await _change(table, turns.replace(order=order), news, joining)


async def remove(table: Table, who: str) -> Report:
    table.require_gm("change the order of turns")
    turns = _running(table)
    leaving = [c for c in roster.several(table, who, retired=True) if c.id in turns.order]
    order = tuple(c for c in turns.order if c not in {character.id for character in leaving})
    if not leaving or not order:
        raise Refusal(
            "Name some, but not all, of those in the order. Or end the turns.", Remedy.FIGHT
        )
    news = f"{roster.names(leaving)} removed"
    return await _change(table, turns.replace(order=order), news, leaving)


async def end(table: Table) -> Report:
    table.require_gm("end the order of turns")
    table.delete(turns := _running(table))
    running_conditions.after_the_last_turn(table, lineup.not_fighting(table))
    return record_and_report(
        table, EntryKind.TURN, "The order of turns ends", f"After {counted(turns.round, 'round')}"
    )


async def _call_off(table: Table, called_by: int) -> None:
    await end(table)


def _is_awaited(table: Table, character: Character) -> bool:
    return waiting.worth_waiting_for(table, character) and not table.find(Fighter, character.id)


def _anyone_to_wait_for(table: Table, turns: Turns) -> bool:
    return any(_is_awaited(table, table.character(c)) for c in turns.order)


def _move_on(table: Table, turns: Turns) -> tuple[Turns, list[Character], News]:
    """Pass over those not worth waiting for, starting a new round if that ends this one.

    It also returns them, and what conditions did.
    """
    turns, passed = _past_the_absent(table, turns)
    if up(table, turns):
        table.save(turns)
        return turns, passed, running_conditions.after_turns(table, lineup.not_fighting(table))
    news = running_conditions.new_round(table, lineup.not_fighting(table))
    next_round = turns.replace(round=turns.round + 1, done=(), skipped=())
    turns, also = _past_the_absent(table, next_round)
    return turns, [*passed, *(character for character in also if character not in passed)], news


def _past_the_absent(table: Table, turns: Turns) -> tuple[Turns, list[Character]]:
    if not _anyone_to_wait_for(table, turns):
        return turns, []

    def is_absent(character: Character) -> bool:
        return not _is_awaited(table, character)

    left = [table.character(each) for each in turns.order if each not in turns.done]
    absent = list((takewhile if turns.fixed else filter)(is_absent, left))
    return _passing_over(turns, absent), absent


def _call(
    table: Table,
    turns: Turns,
    news: str,
    about: Sequence[Character],
    afresh: bool = False,
    **record: Unpack[Circumstance],
) -> Report:
    """Ping those who have just come up. While any are still up from before, their card stays."""
    before = None if afresh else table.find(Turns)
    turns, passed, (over, record["rolled"]) = _move_on(table, turns)
    current = up(table, turns)
    were_up = up(table, before) if before and before.round == turns.round else []
    fresh = [character for character in current if character not in were_up]
    if fresh == current:  # else some are still up, and keep their deadline and their buttons
        turns = turns.replace(called_by=table.next_number, since=table.now)
        waiting.set_timer(table, Turns, turns.span, record.get("channel"))
    table.save(turns)
    title = title_of(table, turns)
    absent = f"Not waiting for {roster.names(passed)}" if passed else ""
    called = [character for character in fresh if waiting.worth_waiting_for(table, character)]
    if is_new := fresh == current:
        told = sentences(news, absent, *over)[:MAX_BRIEF]
        record["brief"] = Brief(card=turns.called_by, line=title, working=told, is_title=True)
    elif not called:
        record["brief"] = results.brief(table, turns.called_by, news or absent, *over)
    report = record_and_report(
        table,
        EntryKind.TURN,
        title,
        news,
        absent,
        *over,
        about=list({c.id: c for c in (*about, *current)}.values()),
        named=False,
        secret=False,
        **record,
    )
    gm = waiting.pings_for(table, turns.asked_by) if any(c.npc for c in called) else Pings()
    call = waiting.call_to(called, _CALL) if called else ""
    report = report.replace(pings=owners(*called) | gm, call=call)
    if is_new:
        return report.replace(opens_live_card=True)
    return report.replace(offers=offers(turns)) if called else report.as_private()


def title_of(table: Table, turns: Turns) -> str:
    current = up(table, turns)
    whose = f"{current[0].name}'s turn" if len(current) == 1 else f"{len(current)} to act"
    return f"Round {turns.round}: {whose}"


def offers(turns: Turns) -> list[Button]:
    return [end_turn.to(turns.called_by).button("End my turn", "main", wait=turns.called_by)]


def _offers_by_name(turns: Turns, characters: Sequence[Character]) -> list[Button]:
    return [
        end_turn.to(turns.called_by, c.handle).button(f"{c.name} is done", wait=turns.called_by)
        for c in characters[: RefusalWithButtons.MAX_BUTTONS]
    ]


async def wait_for(table: Table, number: int) -> Wait | None:
    turns = table.find(Turns)
    if turns is None or turns.called_by != number:
        return None
    current = up(table, turns)
    if all(table.find(Fighter, each.id) for each in current):
        return None
    skip_label = "Skip the turn" if len(current) == 1 else "Skip all who are left"
    return Wait(
        gm_offers=[skip.to(number).button(skip_label, wait=number)],
        call=_CALL,
        is_a_turn=True,
        remind_after=max(turns.span or 0, MINUTE),
        number=number,
        what=f"Take a turn in round {turns.round}",
        owing=current,
        since=turns.since,
        deadline=lineup.turn_deadline(table, turns),
        asked_by=turns.asked_by,
        offers=offers(turns),
    )


async def waits(table: Table) -> list[Wait]:
    turns = table.find(Turns)
    wait = await wait_for(table, turns.called_by) if turns else None
    return [wait] if wait else []


async def expire(table: Table, wait: Wait, channel: int) -> None:
    turns, until = _running(table), "the turn moves on"
    goes_on = _anyone_to_wait_for(table, turns)
    passing = [c for c in wait.owing if goes_on and _loses_turn(table, c)]
    if passing:
        news, after = (
            f"Time is up, so {roster.names(passing)} passed",
            _passing_over(turns, passing),
        )
        report = _call(table, after, news, passing, automatic=True, channel=channel)
        lineup.announce(table, channel, report)
    if late := [character for character in wait.owing if character not in passing]:
        await lineup.remind_of_turn(table, channel, wait, late, until)


async def _end_for(table: Table, wait: Wait, character: Character, why: str) -> None:
    turns, home = _running(table), await waiting.home_of(table, wait.number)
    after, news = turns.replace(done=(*turns.done, character.id)), f"{character.name} has posted"
    report = _call(table, after, news, [character], automatic=True, channel=home)
    lineup.announce(table, home, report)


def _loses_turn(table: Table, character: Character) -> bool:
    is_played_for = not (character.npc or table.campaign.gm_decides)
    return is_played_for or not _is_awaited(table, character)


async def settle_waits(table: Table, aftermath: Aftermath) -> None:
    if not aftermath.is_undo:
        await skip_the_absent(table)


WAIT_KIND = WaitKind(
    Turns, wait_for, waits, expire, set_by_gm=True, stand_in=_end_for, call_off=_call_off
)


@button("turn-done")
async def end_turn(table: Table, called_by: int, query: Handle | None = None) -> Report:
    return await pass_on(table, query, called_by)
