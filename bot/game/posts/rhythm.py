"""Whose move it is in a followed channel: a GM's post hands it to the players, and theirs back."""

from collections.abc import Collection, Iterable, Sequence

from bot.common.durations import DAY
from bot.game.core import presence, remembering, roster
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import AWAY_AFTER, Character, Missed
from bot.game.core.documents.scenes import Cast, Whisper
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import never_here, owners
from bot.game.core.table import Table
from bot.game.fights.documents import Fight, Turns
from bot.game.posts import following, pace
from bot.game.posts.documents import Following, OwedPost, StoryMove
from bot.game.posts.message import Post, mentioned_in
from bot.game.posts.words import posted_of, words_of
from bot.game.requests.documents import Answer
from bot.game.story.documents import Story
from bot.game.waits import waiting
from bot.game.waits.documents import Timer
from bot.game.waits.waiting import Aftermath
from db.journal import Entry

_ROLLS = (EntryKind.CHECK, EntryKind.ROLL, EntryKind.COMBAT)
_LEFT_BEHIND_AFTER = 7 * DAY
_MAX_CHANNELS = 100
_LOOKED_BACK = 50  # entries, for the post before one that was deleted


async def note_post(table: Table, post: Post) -> None:
    """It was made in the caller's channel."""
    move = table.find(StoryMove, table.caller.channel)
    mentioned = _players_among(table, post.mentions, besides=post.user)
    if post.by_gm and table.caller.private_thread:
        remembering.let_in(table, mentioned)
    if not _is_kept(table, table.caller.channel) or (move and post.at < move.since):
        return
    # A GM who plays in another GM's scene answers like anyone else.
    if not post.by_gm or (move and not move.with_gm and post.user in move.asked):
        _note_answer(table, post, move, mentioned)
    elif post.has_prose:
        present = [each for each in _players_here(table) if each != post.user]
        answering = [each for each in present if not _has_gone_quiet(table, each)]
        _hand_to_players(table, post, mentioned or answering or present)


def _is_kept(table: Table, channel: int) -> bool:
    """In a whisper, the last word would always leave somebody owing another."""
    is_talk = table.find(Whisper, channel) and not table.find(Cast, channel)
    return table.campaign.rhythm and following.covers(table, channel) and not is_talk


def _has_gone_quiet(table: Table, user: int) -> bool:
    missed = table.find(Missed, user)
    return missed is not None and missed.moves >= AWAY_AFTER


def note_missed(table: Table, late: Iterable[Character]) -> None:
    """The others have answered, and the story has gone on without these."""
    for user in owners(*late).users:
        missed = table.find(Missed, user) or Missed(user=user)
        table.save_without_undo(missed.replace(moves=min(missed.moves + 1, AWAY_AFTER)))


def _players_among(table: Table, users: Collection[int], besides: int) -> list[int]:
    players = owners(*roster.party(table)).users if users else ()
    return [each for each in users if each in players and each != besides]


def _players_here(table: Table) -> tuple[int, ...]:
    """A side thread with no cast is for those who have played in it, once any have."""
    party, place = roster.present(table), table.find(ChannelInfo, table.caller.channel)
    if presence.cast_here(table):
        return owners(*party).users
    if place and place.channel != place.parent and not table.find(Following, place.channel):
        party = [each for each in party if each.owner in place.members] or party
    unseen = never_here(table, party)
    return owners(*(each for each in party if each not in unseen)).users


def _hand_to_players(table: Table, post: Post, players: Collection[int]) -> None:
    _forget_quiet_scenes(table)
    if former := table.find(StoryMove, table.caller.channel):
        forget(table, former)
    if players:
        move = StoryMove(
            channel=table.caller.channel, post=post.number, asked_by=post.user, asked=tuple(players)
        )
        _settle(table, _start_clock(table, move, post.at), post.at)


def _forget_quiet_scenes(table: Table) -> None:
    """A GM is playing here, so what has long been overdue elsewhere is over."""
    newest_first = sorted(table.all(StoryMove), key=lambda each: -each.since)
    for place, move in enumerate(newest_first, 1):
        due = deadline(table, move)
        if place >= _MAX_CHANNELS or (due and due + _LEFT_BEHIND_AFTER < table.now):
            forget(table, move)


def _note_answer(table: Table, post: Post, move: StoryMove | None, mentioned: list[int]) -> None:
    if move is None:
        move = StoryMove(channel=table.caller.channel, post=post.number, asked=(post.user,))
    if mentioned:
        move = _also_ask(table, _with_answers(move, [post.user]), mentioned, post.at)
        # Their own answer still counts, so the move is the GM's once time is up.
        move = move.replace(asked=(*move.asked, post.user), answered=(post.user,))
        _settle(table, move, post.at)
    else:
        _settle(table, _with_answers(move, [post.user]), post.at)


def _with_answers(move: StoryMove, users: Iterable[int]) -> StoryMove:
    return move.replace(answered=tuple(dict.fromkeys([*move.answered, *users])))


def _also_ask(table: Table, move: StoryMove, users: Collection[int], at: int) -> StoryMove:
    """Those who still owed a post go on owing it."""
    still = [] if move.with_gm else [each for each in move.asked if each not in move.answered]
    reminded = [each for each in move.reminded if each in still]
    asked = tuple(dict.fromkeys([*still, *users]))
    move = move.replace(asked=asked, answered=(), reminded=reminded, with_gm=False)
    return _start_clock(table, move, at)


def _start_clock(table: Table, move: StoryMove, at: int) -> StoryMove:
    span = table.campaign.deadline
    due = waiting.set_timer(table, StoryMove, span, move.channel, move.post)
    table.save_without_undo(move := move.replace(since=at, deadline=due, gm_reminded=False))
    return move


def deadline(table: Table, move: StoryMove) -> int | None:
    return waiting.deadline_of(table, move.post, move.deadline)


def owing(table: Table, move: StoryMove) -> list[Character]:
    """One character for each player who has yet to answer, and could."""
    users = [] if move.with_gm else [each for each in move.asked if each not in move.answered]
    able = [c for c in roster.party(table) if c.owner in users and c.sheet.can_speak]
    there = presence.among(table, able, move.channel)
    able.sort(key=lambda each: (each in there, each == roster.chosen(table, each.owner)))
    return sorted({each.owner: each for each in able}.values(), key=lambda each: each.id)


def _settle(table: Table, move: StoryMove, at: int) -> None:
    due, timer = deadline(table, move), table.find(Timer, move.post)
    if move.with_gm:
        # A reminder that fell due while the table waited for a roll was never sent.
        is_due = bool(due) and not (move.gm_reminded or (timer and timer.nudge))
    else:
        awaited = [each for each in owing(table, move) if not roster.is_away(table, each)]
        has_answer = any(each in move.answered for each in move.asked)
        is_due = has_answer and due is not None and due <= table.now
        if not awaited:  # unless the whole party is away, and so nobody waits for the GM either
            is_due = has_answer or not all(roster.is_away(table, c) for c in roster.party(table))
    if is_due:
        hand_to_gm(table, move, at)
    elif move != table.find(StoryMove, move.channel):
        table.save_without_undo(move)


def hand_to_gm(table: Table, move: StoryMove, at: int) -> None:
    _start_clock(table, move.replace(with_gm=True), at)


def note_answered(table: Table, channel: int, users: Iterable[int]) -> None:
    """By something other than a post, or by no longer being needed."""
    if move := table.find(StoryMove, channel):
        _settle(table, _with_answers(move, users), table.now)


async def withdraw(table: Table, gone: Entry) -> None:
    """A post has left the story, so the move goes back to where it would be without it."""
    move = table.find(StoryMove, gone.channel)
    if move is None or gone.number < move.post:
        return
    found = await pace.posts_after(table, max(move.post - _LOOKED_BACK, 0), move.channel)
    others = [each for each in found if each.number != gone.number]
    if gone.number == move.post:
        forget(table, move)
        await _replay(table, others if gone.channel == table.caller.channel else [])
        return
    has_answered = any(each.actor == gone.actor and each.number > move.post for each in others)
    if gone.actor in move.asked and not (has_answered or posted_of(gone).rolls):
        left = move.replace(answered=[each for each in move.answered if each != gone.actor])
        if move.with_gm:
            _start_clock(table, left.replace(with_gm=False), gone.at)
        else:
            table.save_without_undo(left)


async def _replay(table: Table, posts: Sequence[Entry]) -> None:
    """From the last of them that a GM wrote."""
    by_gms = [at for at, each in enumerate(posts) if posted_of(each).by_gm]
    for each in posts[max(by_gms, default=0) :]:
        mentions, by_gm = mentioned_in(words_of(each)), posted_of(each).by_gm
        post = Post(number=each.number, user=each.actor, at=each.at, by_gm=by_gm, mentions=mentions)
        await note_post(table, post)


def forget(table: Table, move: StoryMove) -> None:
    table.delete_without_undo(move)
    if timer := table.find(Timer, move.post):
        table.delete_without_undo(timer)


def forget_all(table: Table) -> None:
    for move in table.all(StoryMove):
        forget(table, move)


async def settle_waits(table: Table, aftermath: Aftermath) -> None:
    """Rolls, requests, prompts and the end of a fight or a chapter all move the story too."""
    casts = [pair for pair in table.changed if isinstance(pair[0] or pair[1], Cast)]
    for before, after in casts:
        _follow_cast(table, before, after, aftermath.is_undo)
    if aftermath.is_undo or not table.all(StoryMove):
        return
    for before, after in table.changed:
        await _follow(table, before, after)
    for entry in (each for each in table.recorded if each.kind in _ROLLS):
        concerned = entry.facts.get("acted") or entry.facts.get("about", ())
        roller = next((table.find(Character, each) for each in concerned), None)
        note_answered(table, entry.channel, owners(roller).users if roller else [entry.actor])
    for move in table.all(StoryMove) if aftermath.changed else ():
        _settle(table, move, table.now)


def _follow_cast(table: Table, before: object, after: object, is_undo: bool) -> None:
    """A new scene hands the move to its cast, and other scenes stop waiting for them."""
    if (
        isinstance(before, Cast)
        and after is None
        and (move := table.find(StoryMove, before.channel))
    ):
        forget(table, move)
    if not isinstance(after, Cast) or is_undo:
        return
    players = owners(*presence.members_of(table, after)).users
    for move in table.all(StoryMove):
        left = presence.among(table, roster.party(table), move.channel)
        gone = {*players} - {*owners(*left).users}
        if move.channel != after.channel and not move.with_gm and gone & {*move.asked}:
            _without(table, move, gone)
    is_new = before is None and after.channel == table.caller.channel
    if is_new and _is_kept(table, after.channel):
        post = Post(number=after.opened_by, user=table.caller.user, at=table.now, by_gm=True)
        _hand_to_players(table, post, [each for each in players if each != post.user])


def _without(table: Table, move: StoryMove, users: Collection[int]) -> None:
    if asked := [each for each in move.asked if each not in users]:
        _settle(table, move.replace(asked=asked), table.now)
    else:
        forget(table, move)


async def _follow(table: Table, before: object, after: object) -> None:
    if isinstance(after, Answer | OwedPost):
        number = after.request if isinstance(after, Answer) else after.prompt
        await _follow_owed(table, number, after, is_new=before is None)
    elif isinstance(before, Story) and isinstance(after, Story):
        if before.chapter and not after.chapter:
            forget_all(table)
    elif isinstance(before, Fight | Turns) and _is_over(table, before):
        move = table.find(StoryMove, await waiting.home_of(table, before.called_by))
        if move and move.post < table.recorded[0].number:  # else a GM's post ended it
            hand_to_gm(table, move, table.now)


def _is_over(table: Table, order: Fight | Turns) -> bool:
    now = table.find(type(order), order.key)
    return now is None or now.shelved


async def _follow_owed(table: Table, number: int, owed: Answer | OwedPost, is_new: bool) -> None:
    home, character = await waiting.home_of(table, number), table.find(Character, owed.character)
    users = owners(character).users if character else ()
    if users and (move := table.find(StoryMove, home)):
        if owed.shelved:
            note_answered(table, home, users)
        elif is_new:
            _also_ask(table, move, users, table.now)
