"""Journalling an undo, and telling each channel as much of it as that channel may know."""

from collections import defaultdict

from bot.common.display import UNDER_A_SPOILER, Tone, listed
from bot.game.core.documents.characters import Character
from bot.game.core.documents.items import Inventory
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, queue_notice
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.core.visibility import Reader
from bot.game.journal import routes
from bot.game.waits import waiting
from bot.game.waits.waiting import Wait
from db.journal import Entry

_CHANGE_NO_SHEET = (EntryKind.SAY, EntryKind.PROMPT, EntryKind.NOTE, EntryKind.SEAT)


async def record_undo(
    table: Table, undone: list[Entry], shown: list[Entry], reopened: list[Wait]
) -> Report:
    """`shown` is what was undone or, if that was itself an undo, what it brings back."""
    is_redo = shown is not undone
    verb = "Redid" if is_redo else "Undid"
    text, about = f"{verb} {_numbers(shown)}.", _subjects(table, table.public_reader, shown)
    undid = tuple(entry.number for entry in undone)
    is_final = is_redo or any(entry.kind == EntryKind.SAY for entry in undone)  # its words are gone
    number = table.record(EntryKind.UNDO, text, about=about, final=is_final, undid=undid)
    # What has reopened, by its closed channel, or under None if this channel may know of it.
    waits = defaultdict(list)
    for wait in reopened:
        waits[await waiting.closed_home_of(table, wait.number)].append(wait)
    for channel in sorted({entry.channel for entry in shown} - table.public_reader.channels):
        inside = Reader(None, False, frozenset({channel}))
        if known := [entry for entry in shown if inside.reading(entry)]:
            news = _report(table, inside, verb, known, waits[channel]).replace(number=number)
            if news.pings.rings or _has_changed_others(table, inside, known):
                queue_notice(table, channel, news.sparing(table.caller.user))
    report = _report(table, table.public_reader, verb, shown, waits[None]).replace(
        number=number, offers=[] if is_final else [routes.redo.to(number).button("Redo")]
    )
    if (own_lines := _listing(table.reader, shown)) == _listing(table.public_reader, shown):
        return report
    return report.replace(lines=own_lines, offers=[], private=True, public_copy=report)


def _report(
    table: Table, reader: Reader, verb: str, shown: list[Entry], reopened: list[Wait]
) -> Report:
    """The card for one channel. It pings those who must answer after all."""
    lines = _listing(reader, shown)
    players = [character for character in _subjects(table, reader, shown) if not character.npc]
    if all(entry.kind in _CHANGE_NO_SHEET for entry in shown):
        players = []
    owing, hints = _owed_again(table, reopened)
    return Report(
        title=f"{verb} {_numbers(shown)}" if len(shown) < 6 else f"{verb} {len(shown)} entries",
        lines=lines,
        tone=Tone.MIXED,
        who=players[0].name if len(players) == 1 else "",
        by=table.caller.name,
        hints=hints,
        gauges=players[0].sheet.gauges() if len(players) == 1 else (),
        pings=owners(*owing),
        bookkeeping=True,
        call=f"{table.caller.name} {verb.lower()} {lines[0]}",
    )


def _numbers(entries: list[Entry]) -> str:
    return listed([f"#{entry.number}" for entry in reversed(entries)])


def _subjects(table: Table, reader: Reader, entries: list[Entry]) -> list[Character]:
    """The characters that this reader may know these entries to be about."""
    known = [entry for entry in entries if reader.reading(entry) and not Facts.of(entry).veiled]
    ids = dict.fromkeys(each for entry in known for each in Facts.of(entry).about)
    return [character for each in ids if (character := table.find(Character, each))]


def _has_changed_others(table: Table, reader: Reader, entries: list[Entry]) -> bool:
    """Whether the sheet or belongings of some other player's character have changed."""
    others = (
        c for c in _subjects(table, reader, entries) if c.owner not in (None, table.caller.user)
    )
    refs = [ref for each in others for ref in (each.ref, Inventory.ref_for(each.id))]
    return any((entry.changes or {}).get(ref) for entry in entries for ref in refs)


def _owed_again(table: Table, reopened: list[Wait]) -> tuple[list[Character], list[str]]:
    """Who must now answer after all, and a line on each such wait."""
    owing, lines = [], []
    for wait in reopened:
        if not wait.owing:
            lines.append("Nobody is up, so the fight waits for a GM.")
        elif able := [c for c in wait.owing if waiting.worth_waiting_for(table, c)]:
            owing += able
            lines.append(f"#{wait.number} is open again: {waiting.call_to(able, wait.call)}.")
    return owing, lines


def _listing(reader: Reader, entries: list[Entry]) -> list[str]:
    return [
        f"#{entry.number} A post, which is taken down."
        if entry.kind == EntryKind.SAY and not entry.undone_by
        else summary(reader, entry, 300)
        for entry in reversed(entries)
    ]


def summary(reader: Reader, entry: Entry, limit: int) -> str:
    text = " ".join(reader.reading(entry).split()) or "(not shown here)"
    if entry.facts.get("spoiler"):
        text = UNDER_A_SPOILER
    return f"#{entry.number} {text[:limit]}{'…' if len(text) > limit else ''}"
