"""One undo for every command: put back the old values that an entry recorded.

An undo records old values like any other entry, so undoing it redoes what it reversed.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from pydantic import ValidationError

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.game.core import limits, roster
from bot.game.core.caller import NOBODY
from bot.game.core.documents.base import blank_for, type_of
from bot.game.core.documents.characters import Character
from bot.game.core.documents.references import characters_in
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Button, RefusalWithButtons, Report
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.fights import routes as fight_routes
from bot.game.fights.documents import Fight
from bot.game.game_files import fitting
from bot.game.journal import blockers, builds, dependencies, routes, undo_reports
from bot.game.journal.blockers import MAX_CASCADE
from bot.game.posts import answering, words
from bot.game.waits import deadlines
from bot.game.waits.waiting import Wait
from db.changes import revert
from db.journal import Entry, Query

KIND = blockers.UNDO

_live = partial(Query, standing=True, except_kinds=[KIND, EntryKind.POST])


@button("undo")
async def undo(
    table: Table, number: int | None = None, confirmed_up_to: int | None = None
) -> Report:
    """Undo an entry. A confirmation button also passes the newest entry that its card listed."""
    entry = await _target(table, number)
    _require_undoable(entry)
    if confirmed_up_to is None:
        entry = await _in_place_of_call(table, entry)
    if deed := _needs_a_gm(table, entry):
        table.require_gm(f"undo {deed} (#{entry.number})")
    if entry.kind == KIND:
        await _require_redoable(table, entry)
        undone = [entry]
    else:
        undone = await _confirmed(table, entry, confirmed_up_to)
    open_before = {wait.number: wait.owing for wait in await deadlines.all_waits(table)}
    for each in undone:
        await _restore(table, each)
        if each.kind == EntryKind.SAY:
            words.take_out(table, each, undone_by=table.next_number)
            await answering.withdrawn(table, each)
        else:
            table.amend(each, undone_by=table.next_number)
    waits = await deadlines.all_waits(table)
    reopened = [wait for wait in waits if wait.number not in open_before]
    await _run_clocks(table, entry, waits, reopened)
    shown = undone
    if entry.kind == KIND:
        shown = await _reversed_by(table, entry)
        for each in shown:
            table.amend(each, undone_by=None)
    else:
        await builds.lock_those_in_play(table, undone)
    await table.compare_in_turns()
    report = await undo_reports.record_undo(table, undone, shown, _owed_anew(waits, open_before))
    await fitting.require_fit_after_undo(table, entry.number, bool(reopened))
    if limit := await limits.broken_by(table, table.changed):
        raise Refusal(
            f"There is no longer room for what #{entry.number} took away: the limit is {limit}."
        )
    return report


def _owed_anew(waits: Sequence[Wait], before: dict[int, list[Character]]) -> list[Wait]:
    """Those that have reopened, and any others with just the characters who owe them again."""
    found = []
    for wait in waits:
        owed = {character.id for character in before.get(wait.number, ())}
        again = [character for character in wait.owing if character.id not in owed]
        if again or wait.number not in before:
            found.append(replace(wait, owing=again))
    return found


async def _run_clocks(
    table: Table, undone: Entry, waits: Sequence[Wait], reopened: Sequence[Wait]
) -> None:
    """Not after a deadline's own roll, which it would only make again. But a fight must go on."""
    for wait in waits:
        is_fight = lineup.current_at(table, wait.number) is not None
        if (is_fight and not wait.owing) or (
            wait in reopened and (is_fight or undone.actor != NOBODY)
        ):
            await deadlines.renew(table, wait.number)


async def suggestions(table: Table, limit: int) -> list[Entry]:
    """The latest entries that the caller could undo now."""
    actor = None if table.is_gm else table.caller.user
    query = _live(limit=limit, actor=actor, except_kinds=[EntryKind.POST], sight=table.reader.sight)
    return [entry for entry in await table.journal.find(query) if await _is_open_to(table, entry)]


async def _is_open_to(table: Table, entry: Entry) -> bool:
    if not _may_undo(table, entry) or await _cause_of_call(table, entry):
        return False
    if entry.kind == KIND:
        return await blockers.of_redo(table, entry) is None
    own, others = await _later(table, entry)
    return not others or _may_undo_all(table, [*own, *others])


async def _target(table: Table, number: int | None) -> Entry:
    if number is None:
        return await _latest(table)
    entry = await table.journal.get(number)
    if entry and (table.is_gm or entry.actor == table.caller.user or table.reader.reading(entry)):
        return entry
    raise Refusal(f"There is no entry #{number} that you can see. /log lists them.")


async def _latest(table: Table) -> Entry:
    """The caller's own latest entry. Even a GM must name anyone else's."""
    entry = await table.journal.first(_live(limit=1, actor=table.caller.user))
    if entry and entry.changes is not None:
        if entry.kind == EntryKind.SAY:
            await _require_no_later_post(table, entry)
        if first := Facts.of(entry).part_of:
            return await _target(table, first)
        return entry
    why = "You have nothing to undo here."
    if entry:
        latest = undo_reports.summary(table.reader, entry, 100)
        why = f"/undo alone takes back your own latest entry, which cannot be undone:\n{latest}"
    if table.is_gm:
        why += "\nTo undo any other entry, whoever made it, pick it in the entry option."
    raise Refusal(why)


async def _require_no_later_post(table: Table, said: Entry) -> None:
    """They may have meant that post, and a /say that is taken down cannot be brought back."""
    query = Query(limit=1, after=said.number, actor=said.actor, kind=EntryKind.POST)
    if await table.journal.first(query):
        raise RefusalWithButtons(
            "To take back your latest post, delete its message. /undo would take down your"
            f" earlier /say, #{said.number}, for good.",
            _confirmation(f"Take down #{said.number}", [said]),
        )


def _require_undoable(entry: Entry) -> None:
    if entry.undone_by and entry.kind == KIND:
        raise Refusal(f"What #{entry.number} undid has been redone already, by #{entry.undone_by}.")
    if entry.undone_by:
        raise Refusal(f"#{entry.number} was already undone, by #{entry.undone_by}.")
    if entry.kind == EntryKind.POST:
        raise Refusal(
            f"#{entry.number} is an ordinary post. Delete its message, or hold it and choose"
            " Apps → Remove post. Its rolls are entries of their own."
        )
    if entry.kind == KIND and entry.changes is None:
        raise Refusal(
            f"#{entry.number} is an undo that cannot be reversed. Undo the entry that it brought"
            " back, or give the command again."
        )
    if entry.changes is None:
        raise Refusal(
            f"#{entry.number} cannot be undone. That goes for a day that real time brought, a"
            " reveal, what reaches beyond this campaign, and what came before an import or a"
            " member's erasure. A GM can correct sheets with /adjust."
        )


def _needs_a_gm(table: Table, entry: Entry) -> str:
    """What makes this entry a GM's to undo, or nothing if it is the caller's own."""
    facts = Facts.of(entry)
    if entry.actor != table.caller.user:
        return "what someone else did"
    if facts.had_dice:
        return "a roll of the dice"
    return "what a GM did" if facts.by_gm else ""


def _may_undo(table: Table, entry: Entry) -> bool:
    return entry.changes is not None and (table.is_gm or not _needs_a_gm(table, entry))


def _may_undo_all(table: Table, later: Sequence[Entry]) -> bool:
    return len(later) <= MAX_CASCADE and all(_may_undo(table, each) for each in later)


async def _confirmed(table: Table, entry: Entry, confirmed_up_to: int | None) -> list[Entry]:
    """The entry and all that must be undone with it, newest first. A big loss needs confirming."""
    own, others = await _later(table, entry)
    later = sorted([*own, *others], key=lambda each: each.number, reverse=True)
    undone = [*later, entry]
    if others:
        if not _may_undo_all(table, later) or later[0].number != confirmed_up_to:
            raise _blocked(table, entry, later)
        if any(_needs_a_gm(table, each) for each in later):
            table.require_gm("undo all of those")
    elif (warning := _removal_warning(table, undone)) and undone[0].number != confirmed_up_to:
        raise RefusalWithButtons(
            f"#{entry.number} made a character. {warning}",
            _confirmation("Undo it, and remove them", undone),
            title="Remove the character?",
        )
    return undone


def _removal_warning(table: Table, undone: Sequence[Entry]) -> str:
    """A pack's NPCs are no loss, since its file has them, and nor is a summoned creature."""
    by_hand = (entry for entry in undone if entry.kind not in (EntryKind.PREP, EntryKind.COMBAT))
    made = [table.character(each) for entry in by_hand for each in dependencies.made_by(entry)]
    return f"Undoing it removes {roster.names(made)} from the campaign." if made else ""


def _confirmation(label: str, undone: Sequence[Entry]) -> Button:
    return undo.to(undone[-1].number, undone[0].number).button(label, "danger")


async def _later(table: Table, entry: Entry) -> tuple[list[Entry], list[Entry]]:
    """The later entries that go with this one unasked, and the others that built on it.

    Its own are the rest of its group, the answers to it if it is an attack, and what the bot did at
    once because of those, such as passing a turn, unless that took dice.
    """
    own = await _aftermath(table, entry)
    later = await blockers.of(table, entry, own)
    # A player cannot have a GM's undo of a roll, and a defence was one.
    for answer in reversed(later) if table.is_gm else ():
        if Facts.of(answer).answers in (entry.number, *(e.number for e in own if _answers(e))):
            own += [answer, *await _aftermath(table, answer)]
    later = await blockers.of(table, entry, own) if any(map(_answers, own)) else later
    numbers = {each.number for each in own}
    if any(each.number not in numbers for each in later):  # play has gone on, so less may go
        later = await blockers.of(table, entry)
    return [e for e in later if e.number in numbers], [e for e in later if e.number not in numbers]


def _answers(entry: Entry) -> bool:
    return "answers" in entry.facts


async def _aftermath(table: Table, entry: Entry) -> list[Entry]:
    following = await table.journal.find(
        _live(limit=MAX_CASCADE, after=entry.number, oldest_first=True)
    )
    group = list(takewhile(lambda e: Facts.of(e).part_of == entry.number, following))
    own = list(takewhile(lambda e: e.actor == NOBODY and e.at == entry.at, following[len(group) :]))
    harmless = all(e.changes is not None and not Facts.of(e).had_dice for e in own)
    if entry.actor == NOBODY:  # a deadline's deeds undo apart, but its last one passed the turn
        own = list(takewhile(_calls_a_turn, own))
    return [*group, *own] if harmless else []


def _calls_a_turn(entry: Entry) -> bool:
    """Whether the bot passed a fight's turn with this entry."""
    fights = (c for ref, c in (entry.changes or {}).items() if ref.startswith(Fight.ref_for()))
    fields = {step for changes in fights for path, *_ in changes for step in path}
    return entry.actor == NOBODY and "called_by" in fields and "ended_by" not in fields


async def _cause_of_call(table: Table, entry: Entry) -> Entry | None:
    """What ended the turn before. Without that undone too, the fight would wait for nobody."""
    if not _calls_a_turn(entry):
        return None
    cause = await table.journal.first(_live(limit=1, before=entry.number))
    is_cause = cause and cause.at == entry.at and cause.changes is not None
    return cause if is_cause else None


async def _in_place_of_call(table: Table, call: Entry) -> Entry:
    if (cause := await _cause_of_call(table, call)) is None:
        return call
    if Facts.of(cause).had_dice:
        table.require_gm(f"undo a roll of the dice (#{cause.number})")
        raise RefusalWithButtons(
            f"#{call.number} only passed the turn, after this:\n"
            + undo_reports.summary(table.reader, cause, 200),
            _confirmation("Undo both", [call, cause]),
        )
    return cause


def _blocked(table: Table, entry: Entry, later: list[Entry]) -> Refusal:
    numbers = [f"#{each.number}" for each in reversed(later)]
    too_many = len(later) > MAX_CASCADE
    which = f"{', '.join(numbers[:5])} and many more" if too_many else listed(numbers)
    message = f"#{entry.number} cannot be undone alone, because {which} built on it."
    remedy = "/item and /pay" if entry.kind == EntryKind.ITEM else "/adjust"
    correct = f"{'Correct it' if table.is_gm else 'Ask a GM to correct it'} with {remedy}"
    if final := next((each for each in later if each.changes is None), None):
        return Refusal(f"{message} #{final.number} can never be undone. {correct}.")
    if too_many:
        return Refusal(f"{message} {correct}.")
    if not all(_may_undo(table, each) for each in later):
        return Refusal(f"{message} {correct}, or to undo them all.")
    undone = [*later, entry]
    lines = [
        f"{message} {correct}, or undo all of these:"
        if table.is_gm
        else f"{message} All are yours:",
        *(undo_reports.summary(table.reader, each, 100) for each in undone),
        _removal_warning(table, undone),
    ]
    offer = _confirmation(f"Undo all {len(undone)}", undone)
    return RefusalWithButtons("\n".join(filter(None, lines)), offer)


async def _require_redoable(table: Table, entry: Entry) -> None:
    if later := await blockers.of_redo(table, entry):
        raise Refusal(
            f"What #{entry.number} undid cannot be redone, because #{later.number} has changed the"
            " same things since. Give the command again."
        )


async def _reversed_by(table: Table, undo_entry: Entry) -> list[Entry]:
    entries = [await table.journal.get(number) for number in Facts.of(undo_entry).undid]
    return [entry for entry in entries if entry]


async def _restore(table: Table, entry: Entry) -> None:
    restored = []
    for ref, changes in (entry.changes or {}).items():
        await asyncio.sleep(0)  # a pack's entry can hold a thousand documents
        now = await table.fetch_ref(ref) or blank_for(ref)
        table.touch(ref)
        if not changes:
            continue
        fields = revert(now.model_dump(mode="json") if now else None, changes)
        try:
            before = None if fields is None else type_of(ref).model_validate(fields)
        except ValidationError:
            raise Refusal(f"There is no longer room for what #{entry.number} took away.") from None
        table.put(ref, None if before is None or before.is_blank else before)
        restored += [before] if before and not (before.shelved or before.is_blank) else []
    needed = {each for document in restored for each in characters_in(document)}
    if any(table.find(Character, each) is None for each in needed):
        raise Refusal(f"#{entry.number} needs a character who is no longer in this campaign.")


@button(routes.redo)
async def redo(table: Table, number: int) -> Report:
    return await undo(table, number)


@button(fight_routes.undo)
async def undo_attack(table: Table, number: int) -> Report:
    table.require_gm("undo an attack")
    return await undo(table, number)
