"""One undo for every command: put back the old values that an entry recorded."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from bot.game.caller import NOBODY
from bot.game.documents.base import type_of
from bot.game.documents.characters import Character
from bot.game.facts import Facts, about_tag, wrote_tag
from bot.game.report import Offer, RefusalWithOffers, Report
from bot.game.table import Table
from bot.game.visibility import Reader
from bot.rules.display import Tone, listed
from bot.rules.errors import Refusal
from db.changes import created, revert
from db.journal import Entry, Query

KIND = "undo"
MAX_CASCADE = 25


_live = partial(Query, standing=True, except_kinds=[KIND])


async def undo(
    table: Table, number: int | None = None, confirmed_up_to: int | None = None
) -> Report:
    """Undo an entry. A GM who has seen its blockers passes the newest of them, to undo them too."""
    entry = await _target(table, number)
    _require_undoable(entry)
    if entry.actor != table.caller.user:
        table.require_gm(f"undo what someone else did (#{entry.number})")
    facts = Facts.of(entry)
    if facts.had_dice or facts.by_gm:
        what = "a roll of the dice" if facts.had_dice else "what a GM did"
        table.require_gm(f"undo {what} (#{entry.number})")
    later = await _aftermath(table, entry)
    if not later:
        later = await _blockers(table, entry)
        if later and not (table.is_gm and later[0].number == confirmed_up_to):
            raise _blocked(table, entry, later)
    undone = [*later, entry]
    for each in undone:
        _require_undoable(each)
        await _restore(table, each)
        table.amend(each, undone_by=table.next_number)
    return _tell(table, undone)


async def _target(table: Table, number: int | None) -> Entry:
    if number is None:
        if entry := await table.journal.first(_live(limit=1, actor=table.caller.user)):
            return entry
        raise Refusal("You have nothing to undo here.")
    entry = await table.journal.get(number)
    if entry and (table.is_gm or entry.actor == table.caller.user or table.reader.reading(entry)):
        return entry
    raise Refusal(f"There is no entry #{number} that you can see. /log lists them.")


def _require_undoable(entry: Entry) -> None:
    if entry.undone_by:
        raise Refusal(f"#{entry.number} was already undone, by #{entry.undone_by}.")
    if entry.kind == KIND:
        raise Refusal(f"#{entry.number} is itself an undo. To redo, give the command again.")
    if entry.changes is None:
        raise Refusal(
            f"#{entry.number} cannot be undone. That goes for a day that real time brought, a"
            " reveal, what reaches beyond this campaign, and what came before an import or a"
            " member's erasure. A GM can correct sheets with /adjust."
        )


async def _aftermath(table: Table, entry: Entry) -> list[Entry]:
    """What the bot did at once because of an entry, such as passing over its victim's turn.

    Newest first. It goes with its cause unless dice fell in it, or anything builds on either.
    """
    following = await table.journal.find(
        _live(limit=MAX_CASCADE, after=entry.number, oldest_first=True)
    )
    caused = list(takewhile(lambda e: e.actor == NOBODY and e.at == entry.at, following))[::-1]
    harmless = all(e.changes is not None and not Facts.of(e).had_dice for e in caused)
    if entry.actor == NOBODY or not caused or not harmless:
        return []
    return caused if await _blockers(table, entry, caused) == caused else []


async def _blockers(table: Table, entry: Entry, also: Sequence[Entry] = ()) -> list[Entry]:
    """The later live entries that build on this one, and on those in turn. Newest first."""
    found = {each.number: each for each in also}
    searched: set[str] = set()
    pending = [entry, *also]
    while pending and len(found) <= MAX_CASCADE:
        # Oldest first, so that each tag is searched once, from the earliest entry that has it.
        current = pending.pop(pending.index(min(pending, key=lambda each: each.number)))
        for tag in _dependents(current) - searched:
            searched.add(tag)
            query = _live(limit=MAX_CASCADE + 1, tag=tag, after=current.number, oldest_first=True)
            later = [each for each in await table.journal.find(query) if each.number not in found]
            found |= {each.number: each for each in later}
            pending += later
    return [found[number] for number in sorted(found, reverse=True)]


def _dependents(entry: Entry) -> set[str]:
    """The tags of entries that wrote the same documents, or concern a character that it made."""
    changes = entry.changes or {}
    made = [c for c in Facts.of(entry).about if created(changes.get(Character.ref_for(c), []))]
    return {*map(wrote_tag, changes), *map(about_tag, made)}


def _blocked(table: Table, entry: Entry, blockers: list[Entry]) -> Refusal:
    numbers = [f"#{each.number}" for each in reversed(blockers)]
    too_many = len(blockers) > MAX_CASCADE
    which = f"{', '.join(numbers[:5])} and many more" if too_many else listed(numbers)
    message = f"#{entry.number} cannot be undone alone, because {which} built on it."
    if final := next((each for each in blockers if each.changes is None), None):
        return Refusal(f"{message} #{final.number} can never be undone, so use /adjust instead.")
    if too_many or not table.is_gm:
        advice = "Use /adjust" if table.is_gm else "Ask a GM to use /adjust"
        return Refusal(f"{message} {advice}, or undo those first, newest first.")
    shown = [_summary(table.reader, each, 100) for each in (*blockers, entry)]
    return RefusalWithOffers(
        "\n".join([f"{message} Use /adjust instead, or undo all of these:", *shown]),
        Offer(
            label=f"Undo all {len(shown)}",
            action="undo",
            args=(entry.number, blockers[0].number),
            style="danger",
        ),
    )


async def _restore(table: Table, entry: Entry) -> None:
    for ref, changes in (entry.changes or {}).items():
        if changes:
            now = await table.fetch_ref(ref)
            before = revert(now.model_dump(mode="json") if now else None, changes)
            table.put(ref, None if before is None else type_of(ref).model_validate(before))


def _tell(table: Table, undone: list[Entry]) -> Report:
    title = f"Undid {listed([f'#{entry.number}' for entry in reversed(undone)])}"
    public = [entry for entry in undone if entry.text and not Facts.of(entry).veiled]
    subjects = dict.fromkeys(c for entry in public for c in Facts.of(entry).about)
    about = [character for c in subjects if (character := table.find(Character, c))]
    number = table.record(KIND, f"{title}.", about=about, final=True)
    lines, own_lines = (_listing(reader, undone) for reader in (table.public_reader, table.reader))
    players = [character for character in about if not character.npc]
    report = Report(
        title=title if len(undone) < 6 else f"Undid {len(undone)} entries",
        lines=lines,
        tone=Tone.MIXED,
        number=number,
        who=players[0].name if len(players) == 1 else "",
        by=table.caller.name,
        hints=["/waiting shows whose turn it is now."] * any(e.kind == "turn" for e in undone),
        gauges=players[0].sheet.gauges() if len(players) == 1 else (),
    )
    if own_lines == lines:
        return report
    return report.replace(lines=own_lines, private=True, aside=report)


def _listing(reader: Reader, undone: list[Entry]) -> list[str]:
    return [_summary(reader, entry, 300) for entry in reversed(undone)]


def _summary(reader: Reader, entry: Entry, limit: int) -> str:
    text = " ".join(reader.reading(entry).split()) or "(not shown here)"
    return f"#{entry.number} {text[:limit]}{'…' * (len(text) > limit)}"
