"""The results that one card gathers: a side's turn, or an attack and the answers to it.

Each is the `Brief` of a journal entry, so undo, import and erasure reach it as they do the entry.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.core.briefs import MAX_BRIEF, Brief, card_tag
from bot.game.core.documents.characters import Character
from bot.game.core.documents.notices import Notice
from bot.game.core.entry_facts import Circumstance, Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import outlet_for, owners, queue_notice
from bot.game.core.report import Button, Line, Pings, Report, small
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.fights.documents import Fight
from bot.game.waits import waiting
from db.journal import Entry, Query

_MOST_READ = 200


@dataclass(frozen=True)
class Result:
    number: int  # the entry that began it. To undo that undoes its answers too
    last: int  # the latest entry that it tells of
    lines: tuple[str, ...]
    working: str = ""
    hurt: int | None = None
    part_of: int | None = None
    is_open: bool = False  # an attack that was never rolled, or is yet to be


@dataclass(frozen=True, kw_only=True)
class Owed:
    """An attack or a hit that waits for its target's choice."""

    number: int
    card: int
    character: Character
    deed: str  # such as "defend", to follow their name
    deadline: int | None
    view: Button  # opens the choice in private
    is_a_defence: bool = False


def turn_card(table: Table, character: Character) -> int | None:
    """The card that gathers what they do just now, if they are in a fight."""
    fight = lineup.fight_of(table, character)
    return fight.called_by if fight else None


def brief(
    table: Table, card: int | None, line: str, *working: str, hurt: Character | None = None
) -> Brief:
    """For the next entry. With no `card`, that entry has one of its own."""
    if card and card != table.next_number:
        table.live_cards.add(card)
    return Brief(
        card=card or table.next_number,
        line=line[:MAX_BRIEF],
        working=joined(*working)[:MAX_BRIEF],
        hurt=hurt.id if hurt else None,
    )


def joined(*working: str) -> str:
    return " · ".join(each.removesuffix(".") for each in working if each)


def on_orders(table: Table, attacker: Character, record: Circumstance) -> str:
    """A note for an attack that the bot made in someone's place."""
    is_ordered = record.get("automatic") and not record.get("answers")
    return "On standing orders" if is_ordered and not lineup.is_summoned(table, attacker) else ""


def receipt(table: Table, report: Report, offers: Sequence[Button] = ()) -> Report:
    """For whoever made the latest entry. The channel reads it on the card."""
    entry, own = table.recorded[-1], report.as_private().replace(pings=Pings(), call="")
    if entry.channel != table.caller.channel:
        return own
    return own.replace(in_card=True, public_copy=_alone(entry).replace(in_card=True, offers=offers))


def _alone(entry: Entry) -> Report:
    """A result as a message of its own, for where its card cannot be edited."""
    told = Facts.of(entry).brief
    assert told
    lines = [small(told.working)] if told.line else [entry.text]
    return Report(title=told.line, lines=list(filter(None, lines)), number=entry.number)


def in_one_receipt(title: str, receipts: Sequence[Report]) -> Report:
    def together(reports: Sequence[Report]) -> Report:
        lines = [line for each in reports for line in (each.title, *map(_small, each.lines))]
        return Report(title=title, lines=lines, number=reports[0].number, in_card=True)

    copies = [each.public_copy for each in receipts if each.public_copy]
    return together(receipts).replace(
        private=True, public_copy=together(copies) if copies else None
    )


def _small(line: Line) -> Line:
    return small(line) if isinstance(line, str) else line


def call_for(
    owed: Sequence[Owed], up: Sequence[Character] = (), turn: str = ""
) -> tuple[Pings, str]:
    """One notification for all that is wanted: answers to attacks, and then the `turn`."""
    firsts = {each.character.id: each for each in reversed(owed)}
    everyone = {c.id: c for c in (*(each.character for each in owed), *up)}
    is_up, by_deed = {each.id for each in up}, defaultdict(list)
    for key, character in everyone.items():
        deeds = (firsts[key].deed if key in firsts else "", turn if key in is_up else "")
        by_deed[", then ".join(filter(None, deeds))].append(character)
    text = ". ".join(waiting.call_to(some, deed) for deed, some in by_deed.items())
    return owners(*everyone.values()), text


async def on_card(table: Table, head: Entry) -> list[Result]:
    """Oldest first. An answer joins the result that it answers."""
    query = Query(limit=_MOST_READ, tag=card_tag(head.number), after=head.number, standing=True)
    later = reversed(await table.journal.find(query))
    # A fight can follow its campaign into a closed channel, and leave this card behind.
    shown = (e for e in later if e.channel == head.channel or table.reader.reading(e))
    found: dict[int, Result] = {}
    began: dict[int | None, int] = {}
    for entry in (head, *shown):
        facts = Facts.of(entry)
        if (told := brief_of(entry)).is_title:
            continue
        first = began[entry.number] = began.get(facts.answers, entry.number)
        so_far = found.get(first) or Result(first, first, (), part_of=facts.part_of)
        found[first] = _with(so_far, entry.number, told)
    return list(found.values())


def brief_of(entry: Entry) -> Brief:
    """An entry of format 1 or 2, or one that was erased, has only its text to go by."""
    if told := Facts.of(entry).brief:
        return told
    line, _, working = entry.text[:MAX_BRIEF].removesuffix(".").partition(". ")
    told = Brief(card=entry.number, line=line, working=working)
    if entry.kind not in (EntryKind.FIGHT, EntryKind.TURN):
        return told
    return told.replace(is_open=True) if " attacks " in line else told.replace(is_title=True)


def _with(result: Result, number: int, told: Brief) -> Result:
    kept = () if result.is_open else result.lines
    return replace(
        result,
        last=number,
        lines=(*kept, *filter(None, [told.line])),
        working=joined(result.working, told.working),
        hurt=told.hurt or result.hurt,
        is_open=told.is_open,
    )


async def on_cards(table: Table, cards: Sequence[int]) -> list[Result]:
    """Of those that the caller may read."""
    heads = [head for card in sorted(cards) if (head := await table.opening(card))]
    calls = (head for head in heads if table.reader.reading(head))
    return [r for head in calls for r in await on_card(table, head)]


async def since_the_last_call(table: Table, fight: Fight) -> list[Result]:
    """What was added to earlier cards, where a reader who has passed them would not look again."""
    found = await on_cards(table, fight.earlier_calls)
    return [each for each in found if each.last > max(fight.earlier_calls)]


async def post_those_with_no_card(table: Table, owed: Sequence[Owed]) -> None:
    """A card is left behind by an import, or when the campaign moves to another channel."""
    unsent = {each.report.number for each in table.all(Notice) if each.report.opens_live_card}
    for entry in table.recorded:
        told = Facts.of(entry).brief
        head = await table.opening(told.card) if told and told.card not in unsent else None
        if head is None or head.kind == EntryKind.REQUEST:  # which posts its own when it closes
            continue
        if not (head.message and head.channel == outlet_for(table, entry.channel)):
            offers = [each.view for each in owed if each.number == entry.number]
            queue_notice(table, entry.channel, _alone(entry).replace(offers=offers), [entry.number])


async def redraw_after_undo(table: Table) -> None:
    for number in table.reversed:
        entry = await table.journal.get(number)
        if entry and (told := Facts.of(entry).brief) and told.card != number:
            table.live_cards.add(told.card)
