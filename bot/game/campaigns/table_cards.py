"""Putting table cards up and taking them down, and when each is next looked at."""

from dataclasses import replace
from enum import Enum, auto

from bot.common.display import Tone
from bot.common.durations import HOUR, MINUTE
from bot.common.errors import Refusal
from bot.game.campaigns import routes
from bot.game.campaigns.documents import TableCard
from bot.game.core.caller import NOBODY
from bot.game.core.documents.characters import Absence
from bot.game.core.report import Report, TooLate
from bot.game.core.server import SERVER, Server
from bot.game.core.table import Table
from bot.game.journal.documents import Bookmark
from bot.game.posts.documents import Poster, Silence
from bot.game.waits.documents import Break

MAX_TABLE_CARDS = 25
OFFER = routes.table_card.button("Pin a table card")
_MAX_FAILURES = 11  # over a day. After that, only a change in the game tries again
# What a post or a recap writes, and no card shows.
_UNSHOWN = tuple(kind.ref_for() for kind in (Poster, Silence, Bookmark, TableCard))


class Outcome(Enum):
    """How a visit to a card's channel went."""

    DONE = auto()
    FAILED = auto()  # and may work later
    SHUT = auto()  # the thread is archived or locked, or the bot may no longer see it
    GONE = auto()  # the message or its channel was deleted


def of_campaign(server: Server, campaign: int) -> list[TableCard]:
    return [card for card in server.own.all(TableCard) if card.campaign == campaign]


async def put_up(server: Server, campaign: int | None = None) -> Report:
    """The caller then has it posted. If the bot stops first, its timer does that."""
    table, caller = await server.table_here(campaign), server.caller
    table.require_gm("put up a table card")
    table.require_unarchived()
    table.require_posting()
    others = [card for card in of_campaign(server, table.id) if card.channel != caller.channel]
    if len(others) >= MAX_TABLE_CARDS:
        raise Refusal(
            f"A campaign can have {MAX_TABLE_CARDS} table cards. /campaign info lists them, and"
            " /story card on:False takes one down."
        )
    former = server.own.find(TableCard, caller.channel)
    card = TableCard(
        campaign=table.id,
        channels=caller.channels,
        in_thread=caller.in_thread,
        placed_by=caller.interaction or 0,
        unwanted=_messages(former) if former else (),
        tried_at=table.now,
        check_at=table.now + MINUTE,
    )
    server.own.save_without_undo(card)
    return Report(
        title=f"The table card {'has moved down' if former and former.message else 'is up'}",
        lines=["It shows the scene and who is awaited. I update it at most once a minute."],
        tone=Tone.GOOD,
        offers=[routes.table_card_remove.button("Take it down")],
        private=True,
    )


async def take_down(server: Server) -> Report:
    """It is for a GM of the card's campaign, or of the one that has taken its channel."""
    card = server.own.find(TableCard, server.caller.channel)
    table = await server.table(card.campaign or 0) if card and _is_wanted(server, card) else None
    if table is None or not table.is_gm:
        (await server.table_here()).require_gm("take down a table card")
    if card is None or table is None:
        raise TooLate("This channel has no table card. /story card puts one up.")
    server.own.save_without_undo(_withdrawn(card).replace(check_at=server.transaction.now + MINUTE))
    return Report(title="The table card is down", lines=["/story card puts it back."], private=True)


def _messages(card: TableCard) -> tuple[int, ...]:
    return (*card.unwanted, card.message) if card.message else card.unwanted


def _withdrawn(card: TableCard) -> TableCard:
    return card.replace(campaign=None, message=None, unwanted=_messages(card))


def _is_wanted(server: Server, card: TableCard) -> bool:
    return card.campaign in server.directory.campaigns


def note_changes(server: Server) -> None:
    """Mark as due each card that the coming commit may outdate."""
    batch, caller = server.transaction.batch, server.caller
    if not batch.documents or not (cards := server.own.all(TableCard)):
        return
    changed = {campaign for campaign, ref in batch.documents if not ref.startswith(_UNSHOWN)}
    for card in cards:
        is_here = caller.user != NOBODY and caller.channel == card.channel
        # Someone is playing there, so a thread that was archived is open again.
        has_reopened = is_here and card.failures > 0
        if not (has_reopened or card.campaign in changed or SERVER in changed):
            continue
        erased = card.campaign in (*batch.sealed_campaigns, *dict(batch.sealed_where))
        is_urgent = is_here or erased or not _is_wanted(server, card)
        # Never at once: the reply does not wait for it, and one look serves a run of commands.
        at = max(server.transaction.now + 1, _after_pause(card, 0 if is_urgent else card.failures))
        marked = card.replace(
            check_at=min(at, card.check_at or at),
            channels=caller.channels if is_here else card.channels,
            may_show_erased=card.may_show_erased or erased,
        )
        if marked != card:
            server.own.save_without_undo(marked)


def _after_pause(card: TableCard, failures: int) -> int:
    # The extra second makes up for the fraction that stored times lack.
    return card.tried_at + 1 + int(min(MINUTE * 4**failures, 4 * HOUR))


async def due_channels(server: Server) -> list[int]:
    now = server.transaction.now
    return [c.channel for c in server.own.all(TableCard) if c.due is not None and c.due <= now]


def stored(server: Server, channel: int) -> TableCard | None:
    """The channel's card. One whose campaign was deleted is only to be taken down."""
    card = server.own.find(TableCard, channel)
    return card if card is None or _is_wanted(server, card) else _withdrawn(card)


async def table_of(server: Server, card: TableCard) -> Table:
    """The card's campaign, as everyone in its channel may see it."""
    there = replace(server.caller, channels=card.channels, in_thread=card.in_thread)
    return await server.shown_to_all(card.campaign or 0, there)


def is_at_home(server: Server, card: TableCard) -> bool:
    directory = server.directory
    return card.campaign == (directory.bound_to(card.channels) or directory.default)


async def rest(server: Server, card: TableCard) -> None:
    """The card is true. Deadlines have their own timers, but absences and breaks have none."""
    table = await server.table(card.campaign or 0)
    ends = [each.until for each in table.all(Absence)] + [each.until for each in table.all(Break)]
    returns = (end for end in ends if end and end > table.now)
    back = min(returns, default=None)
    check_at = back and max(back, _after_pause(card, 0))
    server.own.save_without_undo(card.replace(check_at=check_at, failures=0, may_show_erased=False))


def begin_visit(server: Server, card: TableCard) -> None:
    """Count it as failed until it is known to have worked, so that a crash loses nothing."""
    card = card.replace(tried_at=server.transaction.now)
    retry_at = _after_pause(card, card.failures) if card.failures < _MAX_FAILURES else None
    failures = min(card.failures + 1, _MAX_FAILURES)
    server.own.save_without_undo(card.replace(check_at=retry_at, failures=failures))


def end_visit(
    server: Server, before: TableCard, outcome: Outcome, message: int | None, deleted: set[int]
) -> TableCard | None:
    """Store what became of a visit. Returns the card, if `message` now shows what was drawn."""
    card = stored(server, before.channel)
    if card is None:
        return None
    card = card.replace(
        tried_at=server.transaction.now,
        unwanted=[each for each in card.unwanted if each not in deleted],
    )
    if (card.campaign, card.placed_by) != (before.campaign, before.placed_by):
        # It was moved or taken down meanwhile, so a message that was just posted must go too.
        posted = [message] if message and message != before.message else []
        server.own.save_without_undo(card.replace(unwanted=[*card.unwanted, *posted]))
        return None
    if outcome is Outcome.GONE or (outcome is Outcome.SHUT and not card.message):
        card = card.replace(campaign=None, message=None)
    elif outcome is Outcome.SHUT and card.may_show_erased:
        # Discord refuses an edit in an archived thread, but allows a deletion.
        card = _withdrawn(card).replace(check_at=server.transaction.now + 1)
    elif outcome is Outcome.SHUT:
        card = card.replace(check_at=None)
    elif outcome is Outcome.DONE:
        card = card.replace(message=message)
    if card.campaign is None and not (card.unwanted and card.check_at):
        server.own.delete_without_undo(card)
        return None
    server.own.save_without_undo(card)
    return card if outcome is Outcome.DONE and card.campaign else None


def look_again(server: Server, card: TableCard) -> None:
    """The game moved on while the card was being edited."""
    server.own.save_without_undo(card.replace(check_at=_after_pause(card, 0), failures=0))
