"""When each player last posted, and telling the GM once the game has gone quiet."""

from bot.common.display import Tone
from bot.common.durations import show_duration
from bot.game.core import roster, routes
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.journalling import outlet_for, queue_notice
from bot.game.core.report import Mark, Report
from bot.game.core.table import Table
from bot.game.posts.documents import Following, Poster, Silence
from bot.game.waits.documents import Break
from db.journal import Entry, Query

NEXT_POSTS = 100
_NOT_POSTS = tuple(kind for kind in EntryKind if kind not in POSTS)
_LATEST_ENTRIES = 50  # among which one that a person made is looked for


def is_followed(table: Table) -> bool:
    return bool(table.all(Following))


def poster_of(table: Table, user: int) -> Poster:
    return table.find(Poster, user) or Poster(user=user, last_post=0)


def note_post(table: Table, user: int, at: int) -> None:
    known = poster_of(table, user)
    table.save_without_undo(known.replace(last_post=max(known.last_post, at)))


def watch(table: Table) -> None:
    """Start the clock on silence. A running one is not moved, so that a post writes no timer."""
    if (span := table.campaign.silence) and not table.find(Silence):
        table.save_without_undo(Silence(check_at=table.now + span))


def watch_afresh(table: Table) -> None:
    """The setting has changed, so the game may already have been quiet for long enough."""
    if is_followed(table):
        table.save_without_undo(Silence(check_at=table.now))


def latest_post(table: Table) -> int:
    return max((poster.last_post for poster in table.all(Poster)), default=0)


def last_posts(table: Table) -> list[tuple[Character, int]]:
    """Each player's character and when they last posted, or 0. The quietest come first."""
    players = {c.owner: roster.chosen(table, c.owner) or c for c in roster.party(table)}
    times = {poster.user: poster.last_post for poster in table.all(Poster)}
    found = [(character, times.get(user or 0, 0)) for user, character in players.items()]
    return sorted(found, key=lambda pair: pair[1])


async def posts_after(table: Table, number: int, channel: int) -> list[Entry]:
    """Those that stand in a channel, among the next posts after an entry."""
    query = Query(limit=NEXT_POSTS, after=number, except_kinds=_NOT_POSTS, oldest_first=True)
    found = await table.journal.find(query)
    return [each for each in found if each.channel == channel and each.text]


async def _last_move(table: Table) -> int:
    """Commands and buttons count too: a fight may go for days with no post."""
    query = Query(limit=_LATEST_ENTRIES, except_kinds=[EntryKind.POST])
    moves = [entry.at for entry in await table.journal.find(query) if entry.actor]
    return max(latest_post(table), *moves[:1], 0)


async def check(table: Table) -> None:
    """Act on the silence timer, if it is due."""
    silence, span = table.find(Silence), table.campaign.silence
    if silence is None or silence.due > table.now:
        return
    table.delete_without_undo(silence)
    outlets = [outlet_for(table, each.channel) for each in table.all(Following)]
    channel = next(filter(None, outlets), None)
    if not span or not channel or table.campaign.archived:
        return
    last, pause = await _last_move(table), table.find(Break)
    if (check_at := max(last, pause.until if pause else 0) + span) > table.now:
        table.save_without_undo(Silence(check_at=check_at))
        return
    report = Report(
        title=f"Nothing has happened for {show_duration(span)}",
        lines=[
            ("The last move was ", Mark(kind="time", value=last), "."),
        ],
        tone=Tone.MIXED,
        hints=["I say this once. /campaign settings silence: changes when."],
        offers=[routes.WAITING],
        pings=table.gm_pings,
        call=f"{table.campaign.name} has gone quiet",
        bookkeeping=True,
    )
    queue_notice(table, channel, report)
