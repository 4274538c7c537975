"""Asking a GM for a seat, which making a character does too."""

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.core import admission, routes
from bot.game.core.admission import Door
from bot.game.core.documents.applications import MAX_APPLICATIONS, Application
from bot.game.core.documents.characters import Seat
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_notice
from bot.game.core.report import Pings, Report
from bot.game.core.table import Table


def ask(table: Table, words: str = "", asked_in: int | None = None) -> Report:
    """The GMs get its card in the caller's channel. One that is open already is only redrawn."""
    user = table.caller.user
    if application := admission.application_of(table, user):
        table.live_cards.add(application.number)
        return receipt(table, application)
    if len(table.all(Application)) >= MAX_APPLICATIONS:
        raise Refusal(f"{MAX_APPLICATIONS} people are waiting for a seat already. Try again later.")
    table.remember(user, table.caller.name)
    application = Application(
        number=table.next_number,
        user=user,
        words=words,
        since=table.now,
        channel=asked_in or table.caller.channel,
    )
    table.save(application)
    table.touch(Seat.ref_for(user))  # so that no undo seats them while this is open
    part_of = table.recorded[0].number if table.recorded else None
    table.record(EntryKind.SEAT, "Someone asks for a seat.", part_of=part_of)
    card = Report(
        title="",
        number=application.number,
        opens_live_card=True,
        bookkeeping=True,
        pings=Pings() if table.door is Door.FULL or table.has_asked_lately else table.gm_pings,
        call=f"{table.caller.name} asks for a seat",
    )
    queue_notice(table, table.caller.channel, card, [application.number])
    return receipt(table, application)


def receipt(table: Table, application: Application) -> Report:
    title, line = "You have asked for a seat", "A GM decides, and I ping you with the answer."
    if admission.free_seats(table) == 0:
        place = table.all(Application).index(application) + 1
        title = f"You are number {place} on the waiting list"
        line = "Every seat is taken. I ping you if a GM gives you one."
    return Report(title=title, lines=[line], tone=Tone.FAIR, offers=[routes.PLAY], private=True)
