"""Storing cards until they are sent, and removing their buttons once those are of no use."""

from collections.abc import Callable, Container, Hashable, Sequence

from bot.common.durations import HOUR, MINUTE
from bot.game.core.documents.campaign import Bookkeeping
from bot.game.core.documents.notices import Notice
from bot.game.core.documents.scenes import Pause
from bot.game.core.hooks import Hook
from bot.game.core.report import Button, Line, Mark, Pings, Report
from bot.game.core.table import Table
from bot.game.waits import deadlines, waiting
from bot.game.waits.documents import PostedButtons, Sent
from bot.game.waits.waiting import Wait

_MOST_REMEMBERED = 100  # channels
_DEALT_WITH = "☑️ Dealt with."

MAX_ATTEMPTS = 11  # over 25 hours
OPEN_SESSION = Hook[Callable[[Table], int | None]]()  # the entry whose buttons last while it does


def owe(table: Table, report: Report) -> Notice | None:
    """Store a reply's public card with the change behind it, if someone must answer that card.

    The reply strikes it off once it is sent. If the reply fails, the timers send it instead.
    """
    public = report.for_the_channel
    if public is None or not public.must_be_answered or not table.recorded:
        return None
    notice = Notice(
        id=table.recorded[0].number,
        channel=table.caller.channel,
        report=public,
        entries=(public.number,) if public.number else (),
        send_at=table.now,
        interaction=table.caller.interaction or 1,
    )
    table.save_without_undo(notice)
    return notice


def is_owed(table: Table, notice: Notice) -> bool:
    """Whether a notice is still unsent.

    On its last attempt it is no longer stored, but is still sent.
    """
    is_last = notice.attempts + 1 >= MAX_ATTEMPTS
    return is_last or table.find(Notice, notice.key) is not None


async def note_sent(table: Table, notice: Notice, sent: Sent | None) -> list[int]:
    """Strike a notice off. Returns the waits whose buttons on it are out of date already."""
    table.delete_without_undo(notice)
    if sent and sent.channel != notice.channel:
        await _link_beside(table, notice.entries, sent)
    offers = tuple(notice.report.offers)
    number = next((offer.wait for offer in offers if offer.wait), notice.report.settles)
    if number is None or sent is None:
        return []
    wait = await _open_wait(table, number)
    posted = PostedButtons(
        number=number,
        channel=sent.channel,
        message=sent.message,
        offers=offers,
        showing=offers,
        has_choices=bool(wait and _by_route(wait.choices).keys() & _by_route(offers)),
        settles=notice.report.settles is not None,
    )
    table.save_without_undo(posted)
    showing = () if await why_idle(table, number, posted.channel) else _of_use(table, posted, wait)
    return [] if showing == offers and not (posted.settles and wait) else [number]


async def _link_beside(table: Table, numbers: Sequence[int], sent: Sent) -> None:
    for number in numbers:
        if entry := await table.journal.get(number):
            facts = entry.facts | {"shown_in": sent.channel}
            table.amend(entry, message=sent.message, facts=facts)


async def gms_to_tell_of_files(table: Table, channel: int) -> Pings | None:
    """None if they have been told that the bot may not attach files there."""
    books = table.one(Bookkeeping)
    if channel in books.without_files:
        return None
    table.save_without_undo(
        books.replace(without_files=(*books.without_files, channel)[-_MOST_REMEMBERED:])
    )
    return table.gm_pings


async def refresh_buttons(table: Table, number: int) -> list[PostedButtons]:
    """The messages whose buttons for this wait must change, as they should now be."""
    if not (messages := await table.fetch_all(PostedButtons, f"{number}.")):
        return []
    wait, changed = await _open_wait(table, number), []
    for posted in messages:
        why = await why_idle(table, number, posted.channel)
        showing = () if why else _of_use(table, posted, wait)
        is_paused = why and wait
        if posted.settles:
            note = _no_longer_settled(wait) if wait else posted.note and ""
        elif posted.has_choices and not showing and not is_paused:
            note = await _closing_note(table, posted)
        else:
            note = _waiting_note(table, posted, wait, why) if wait else None
        if showing != posted.showing or note not in (None, posted.note):
            changed.append(posted.replace(showing=showing, note=note))
            table.save_without_undo(changed[-1])
    return changed


async def why_idle(table: Table, number: int, channel: int) -> str:
    """Why a wait's buttons cannot work in this channel just now, or nothing if they can."""
    if table.campaign.archived:
        return f"{table.campaign.name} is archived."
    if table.is_played_in(channel):
        return await _why_held(table, number) if table.all(Pause) else ""
    name, paused = table.campaign.name, await waiting.is_paused(table, number)
    moved = f"{name} is no longer played here. Answer with /waiting where it is."
    return f"Paused, with no deadline running. {moved}" if paused else moved


async def _why_held(table: Table, number: int) -> str:
    found = await deadlines.find_wait(table, number)
    is_held = found and found[0].is_play and await waiting.is_paused(table, number)
    return "Paused until a GM resumes the scene." if is_held else ""


async def _open_wait(table: Table, number: int) -> Wait | None:
    found = await deadlines.find_wait(table, number)
    return found[1] if found else None


async def _closing_note(table: Table, posted: PostedButtons) -> Line | None:
    """None for a card that is undone, which says that instead."""
    shown = await table.journal.shown_in(posted.message)
    return None if shown and shown.undone_by else _DEALT_WITH


def _no_longer_settled(wait: Wait) -> Line:
    return f"↩️ No longer: #{wait.number} waits for {waiting.few_names(wait.owing)} again."


def _waiting_note(table: Table, posted: PostedButtons, wait: Wait, idle: str) -> Line | None:
    """What to say above a card that is never redrawn. None keeps the text there, "" clears it."""
    if idle:
        return f"⏸️ {idle}"
    if not posted.note:
        return None
    if posted.note == _DEALT_WITH:
        return ""
    if wait.deadline and wait.deadline > table.now:
        return "▶️ Play has resumed. This is now due ", Mark(kind="time", value=wait.deadline)
    return "▶️ Play has resumed."


def _of_use(table: Table, posted: PostedButtons, wait: Wait | None) -> tuple[Button, ...]:
    """A choice is shown as it now is, since its label says what it would do."""
    offers = posted.offers
    if table.hooks[OPEN_SESSION](table) == posted.number:
        return offers
    if wait is None:
        return tuple(offer for offer in offers if not offer.wait)
    choices = _by_route(wait.choices)
    others = _by_route([*wait.offers, *wait.gm_offers, *wait.elsewhere])
    return tuple(
        choices.get(route, offer)
        for route, offer in _by_route(offers).items()
        if route in choices or route in others or not offer.wait
    )


def _by_route(offers: Sequence[Button]) -> dict[Hashable, Button]:
    return {(offer.action, offer.args): offer for offer in offers}


async def take_notices(table: Table, in_hand: Container[str] = ()) -> list[Notice]:
    """Those to send now. Each attempt is counted before it is made, so none is tried for ever."""
    due = [notice for notice in table.all(Notice) if notice.due <= table.now]
    due = [notice for notice in due if notice.ref not in in_hand]
    for notice in due:
        if retry_at := next_attempt(table, notice.attempts):
            table.save_without_undo(notice.replace(attempts=notice.attempts + 1, send_at=retry_at))
        else:
            table.delete_without_undo(notice)
    return due


def next_attempt(table: Table, made: int) -> int | None:
    """When to try again if the attempt that begins now fails. None if it is the last."""
    pause: int = min(MINUTE * 4**made, 4 * HOUR)
    return table.now + pause if made + 1 < MAX_ATTEMPTS else None
