"""Whose move it is, as a wait that is listed with the others, and its one reminder."""

from bot.common.display import Tone
from bot.game.core import roster
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.journalling import owners
from bot.game.core.report import Mark, Report, TooLate
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.fights.documents import Turns
from bot.game.posts import following, rhythm
from bot.game.posts.documents import StoryMove
from bot.game.waits import deadlines, reminding, waiting
from bot.game.waits.waiting import Wait, WaitKind

GMS_MOVE, PLAYERS_MOVE = "The GM's move", "The players' move"


async def waits(table: Table) -> list[Wait]:
    if not (moves := [move for move in table.all(StoryMove) if _is_live(table, move)]):
        return []
    formal: dict[int, list[Wait]] = {}
    for wait in await deadlines.all_waits(table):
        formal.setdefault(await waiting.home_of(table, wait.number), []).append(wait)
    found = (_wait(table, move, formal.get(move.channel, [])) for move in moves)
    return [wait for wait in found if wait]


def _is_live(table: Table, move: StoryMove) -> bool:
    is_on = table.campaign.rhythm and not table.campaign.archived
    return is_on and following.covers(table, move.channel) and table.is_played_in(move.channel)


def _wait(table: Table, move: StoryMove, formal: list[Wait]) -> Wait | None:
    """What was formally asked in the channel comes first, so that nobody is chased twice."""
    turns = table.find(Turns)
    calls = [w for w in formal if lineup.current_at(table, w.number)]
    if calls or (turns and any(wait.number == turns.called_by for wait in formal)):
        return None
    busy = owners(*(character for wait in formal for character in wait.owing)).users
    owing = [each for each in rhythm.owing(table, move) if each.owner not in busy]
    if not owing and (formal or not move.with_gm):
        return None
    number, place = move.post, table.find(ChannelInfo, move.channel)
    where = (
        f" in #{place.name}"
        if place and place.name and place.channel != table.caller.channel
        else ""
    )
    return Wait(
        number=number,
        what=(GMS_MOVE if move.with_gm else PLAYERS_MOVE) + where,
        owing=[each for each in owing if not roster.is_away(table, each)] or owing,
        since=move.since,
        deadline=rhythm.deadline(table, move),
        asked_by=move.asked_by,
        offers=[let_pass.to(number).button(f"Nothing to add{where}")] if owing else [],
        gm_offers=[let_rest.to(number).button(f"Wait for nobody (#{number})")],
        is_informal=True,
    )


async def wait_for(table: Table, number: int) -> Wait | None:
    is_a_move = any(move.post == number for move in table.all(StoryMove))
    return next((w for w in await waits(table) if w.number == number), None) if is_a_move else None


def _numbered(table: Table, number: int) -> StoryMove:
    for move in table.all(StoryMove):
        if move.post == number:
            return move
    raise TooLate("The story has moved on since then.")


@button("move-pass", private=True)
async def let_pass(table: Table, number: int) -> Report:
    move, user = _numbered(table, number), table.caller.user
    if user not in owners(*rhythm.owing(table, move)).users:
        raise TooLate("The story is not waiting for you there.")
    rhythm.note_answered(table, move.channel, [user])
    return Report(title="Nobody waits for you there now", tone=Tone.FAIR, private=True)


@button("move-rest", private=True)
async def let_rest(table: Table, number: int) -> Report:
    table.require_gm("stop waiting for other people's posts")
    rhythm.forget(table, _numbered(table, number))
    return Report(title="Nobody is waited for there until the next post", private=True)


async def remind(table: Table, wait: Wait) -> None:
    move = _numbered(table, wait.number)
    if move.with_gm and not move.gm_reminded:
        table.save_without_undo(move.replace(gm_reminded=True))
        since = "The players have been waiting since ", Mark(kind="time", value=move.since), "."
        pings = waiting.pings_for(table, move.asked_by)
        report = Report(title="Your move, GM", lines=[since], pings=pings)
        await reminding.remind(table, move.channel, wait.number, report, once=True)
    elif late := [c for c in WAIT_KIND.awaited(table, wait) if c.owner not in move.reminded]:
        table.save_without_undo(move.replace(reminded=(*move.reminded, *owners(*late).users)))
        where = "Just write, in ", Mark(kind="channel", value=move.channel), "."
        for character in late:
            title = f"Your move, {character.name}"
            report = Report(title=title, lines=[where], pings=owners(character))
            await reminding.remind(table, move.channel, wait.number, report, once=True)


async def expire(table: Table, wait: Wait, channel: int) -> None:
    move = _numbered(table, wait.number)
    if not move.with_gm and any(each in move.answered for each in move.asked):
        rhythm.note_missed(table, WAIT_KIND.awaited(table, wait))
        rhythm.hand_to_gm(table, move, table.now)
    else:
        await remind(table, wait)  # unless it has been sent, as it has without downtime


WAIT_KIND = WaitKind(StoryMove, wait_for, waits, expire, remind=remind)
