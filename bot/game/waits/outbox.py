"""Storing cards until they are sent, and removing their buttons once those are of no use."""

from bot.game.core.report import Line, Mark, Offer, Report
from bot.game.core.table import Table
from bot.game.documents.pending import Buttons, Notice
from bot.game.documents.story import Story
from bot.game.waits import deadlines, waiting

_OVER, _REOPENED = "☑️ No longer waiting.", "▶️ Waiting again."


def owe(table: Table, report: Report) -> Notice | None:
    """Store a reply's public card with the change behind it, if someone must answer that card.

    The reply strikes it off once it is sent. If the reply fails, the timers send it instead.
    """
    public = report.aside if report.private and not report.opens_board else report
    if public is None or not public.must_be_answered or not table.recorded:
        return None
    if public.opens_board:  # the card is drawn when it is sent, and the reply may hold a secret
        shown = {"number": report.number, "pings": report.pings, "call": report.call}
        public = Report.model_validate({"title": "", "opens_board": True, **shown})
    notice = Notice(
        id=table.recorded[0].number,
        channel=table.caller.channel,
        report=public,
        entries=(public.number,) if public.number else (),
        send_at=table.now,
        interaction=table.caller.interaction or 1,
    )
    table.keep(notice)
    return notice


async def is_owed(table: Table, notice: Notice) -> bool:
    """Whether a notice is still unsent.

    On its last attempt it is no longer stored, but is still sent.
    """
    is_last = notice.attempts + 1 >= deadlines.MAX_ATTEMPTS
    return is_last or table.find(Notice, notice.key) is not None


async def note_sent(table: Table, notice: Notice, message: int | None) -> list[int]:
    """Strike a notice off. Returns the waits whose buttons on it are out of date already."""
    table.discard(notice)
    offers = tuple(notice.report.offers)
    number = next((offer.wait for offer in offers if offer.wait), None)
    if number is None or message is None:
        return []
    posted = Buttons(
        number=number, channel=notice.channel, message=message, offers=offers, showing=offers
    )
    table.keep(posted)
    return [] if await _of_use(table, posted) == offers else [number]


async def refresh_buttons(table: Table, number: int) -> list[Buttons]:
    """The messages whose buttons for this wait must change, as they should now be."""
    changed = []
    for posted in await table.fetch_all(Buttons, f"{number}."):
        showing, note = await _of_use(table, posted), await _note_for(table, posted)
        if showing != posted.showing or note not in (None, posted.note):
            changed.append(posted.replace(showing=showing, note=note))
            table.keep(changed[-1])
    return changed


async def why_idle(table: Table, number: int, channel: int) -> str:
    """Why a wait's buttons cannot work in this channel just now, or nothing if they can."""
    if table.campaign.archived:
        return f"{table.campaign.name} is archived."
    if table.is_played_in(channel):
        return ""
    name, paused = table.campaign.name, await waiting.is_paused(table, number)
    moved = f"{name} is no longer played here. Answer with /waiting where it is."
    return f"Paused, with no deadline running. {moved}" if paused else moved


async def _note_for(table: Table, posted: Buttons) -> Line | None:
    """What to say above a card that is never redrawn. None leaves the text there as it is."""
    if not (found := await deadlines.find_wait(table, posted.number)):
        shown = await table.journal.shown_in(posted.message)
        is_undone = shown and shown.undone_by  # then the card says that
        return None if is_undone or _is_open_session(table, posted.number) else _OVER
    if why := await why_idle(table, posted.number, posted.channel):
        return f"⏸️ {why}"
    if posted.note in (None, _OVER, _REOPENED):
        return _REOPENED if posted.note == _OVER else None
    _, wait = found
    if wait.deadline and wait.deadline > table.now:
        return "▶️ Play has resumed. This is now due ", Mark(kind="time", value=wait.deadline)
    return "▶️ Play has resumed."


def _is_open_session(table: Table, number: int) -> bool:
    session = table.one(Story).session
    return bool(session and session.opened_by == number)


async def _of_use(table: Table, posted: Buttons) -> tuple[Offer, ...]:
    number, offers = posted.number, posted.offers
    if await why_idle(table, number, posted.channel):
        return ()
    if _is_open_session(table, number):
        return offers
    if not (found := await deadlines.find_wait(table, number)):
        return ()
    _, wait = found
    current = {(each.action, each.args) for each in (*wait.offers, *wait.gm_offers, *wait.choices)}
    return tuple(offer for offer in offers if (offer.action, offer.args) in current)
