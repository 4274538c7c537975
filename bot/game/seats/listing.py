"""A server's games, as far as the caller may know of them."""

from dataclasses import dataclass, replace

from bot.common.durations import DAY
from bot.game.campaigns import campaigns, channels
from bot.game.core import admission
from bot.game.core.admission import Door
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.seats.documents import Recruiting
from bot.game.waits import waiting
from db.journal import Query

_STALLED_AFTER = 7 * DAY  # in a game that has turned its own limit off
_LATEST = 200  # entries, among which the last that anyone made is looked for
_NOT_PLAY = (EntryKind.SEAT, EntryKind.CAMPAIGN)


@dataclass(frozen=True, kw_only=True)
class Listed:
    table: Table
    channels: list[int]
    door: Door
    last_active: int | None  # in a channel that the caller may read
    is_stalled: bool
    may_apply: bool


async def games(server: Server) -> list[Listed]:
    """The liveliest first, and the archived last."""
    known = [table for table in await server.all_tables() if is_known_to_caller(server, table)]
    found = [await _listed(server, table) for table in known]
    return sorted(found, key=lambda g: (g.table.campaign.archived, -(g.last_active or 0)))


def is_known_to_caller(server: Server, table: Table) -> bool:
    """They are part of it, or may see one of its channels or its recruiting cards."""
    user = table.caller.user
    is_involved = admission.has_seat(table, user) or admission.application_of(table, user)
    if campaigns.may_run(table) or is_involved or server.campaign_here == table.id:
        return True
    cards = (card.channel for card in table.all(Recruiting))
    return bool(channels.in_view(server, table)) or not table.reader.channels.isdisjoint(cards)


async def _listed(server: Server, table: Table) -> Listed:
    door, last = await admission.door_of(table), await _last_active(table)
    is_on_hold = table.campaign.archived or waiting.clocks_run_from(table) > table.now
    patience = table.campaign.silence or _STALLED_AFTER
    is_welcome = door is not Door.CLOSED and not admission.is_removed(table, table.caller.user)
    return Listed(
        table=table,
        channels=channels.in_view(server, table),
        door=door,
        last_active=last,
        is_stalled=last is not None and not is_on_hold and table.now - last >= patience,
        may_apply=is_welcome and admission.is_outside(table),
    )


async def _last_active(table: Table) -> int | None:
    """Reminders, deadlines and applications go on in a game that nobody plays."""
    after = max(table.next_number - _LATEST, 0)
    query = Query(limit=1, after=after, except_kinds=_NOT_PLAY, sight=table.reader.sight)
    entry = await table.journal.first(query)
    if entry and not entry.actor:
        entries = await table.journal.find(replace(query, limit=_LATEST))
        entry = next((each for each in entries if each.actor), entries[-1])
    return entry.at if entry else None
