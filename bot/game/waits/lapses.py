"""A player who keeps missing deadlines is taken to be away, until they post or press anything."""

from bot.common.display import Tone
from bot.game.core import roster
from bot.game.core.documents.characters import AWAY_AFTER, Character, Missed
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, queue_notice, record_and_report
from bot.game.core.table import Table
from bot.game.waits import deadlines, prose_answers, waiting
from bot.game.waits.waiting import Wait, WaitKind
from db.journal import Query


async def note_missed(table: Table, kind: WaitKind, wait: Wait, home: int) -> None:
    """A deadline has passed. Each player counts once, however many of their characters owe."""
    if not kind.set_by_gm or wait.is_optional:
        return
    lapsed: list[Character] = []
    late = prose_answers.unanswered(table, kind, wait)
    for user in owners(*late).users:
        if await table.journal.first(Query(limit=1, actor=user, after=wait.number)):
            continue  # they have been here since it was asked
        missed = table.find(Missed, user) or Missed(user=user)
        if wait.since < missed.at:
            continue  # it was asked along with the one that they last missed
        missed = missed.replace(count=min(missed.count + 1, AWAY_AFTER), at=table.now)
        if missed.count < AWAY_AFTER:
            table.save_without_undo(missed)
        else:
            table.save(missed)
            lapsed += [character for character in late if character.owner == user]
    if lapsed:
        report = record_and_report(
            table,
            EntryKind.ORDERS,
            f"{roster.names(lapsed)} {'are' if lapsed[1:] else 'is'} marked as away",
            notes=["After two deadlines in a row, nobody waits. Any post or press ends that."],
            about=lapsed,
            named=False,
            tone=Tone.MIXED,
            automatic=True,
            channel=home,
        )
        queue_notice(table, home, report, [report.number or 0])


def has_missed_any(table: Table, user: int) -> bool:
    return table.find(Missed, user) is not None


async def note_present(table: Table, user: int) -> None:
    table.delete_without_undo(Missed(user=user))
    for wait in await deadlines.all_waits(table):  # their cards may say that this player is away
        if waiting.is_owed_by(wait, user):
            table.live_cards.add(wait.number)
