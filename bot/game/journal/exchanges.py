"""The present moment of a reader's scene: the GM's latest post, and the answers to it."""

from dataclasses import dataclass, replace

from bot.game.core import presence, roster
from bot.game.core.documents.campaign import Bookkeeping
from bot.game.core.documents.scenes import Cast, Whisper
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.table import Table
from bot.game.journal.brackets import words_and_dice
from bot.game.journal.recap import BY_GM, all_but, is_past, own_characters
from bot.game.posts import following
from bot.game.posts.prompts import QUESTION
from db.journal import Entry, Query

_LOOKED_AT = 300  # the latest entries. A post from before those is not the present
_OF_THE_GM = 5  # since one may be only a direction, or by a character whom the GM plays
_MOST_ANSWERS = 3


@dataclass(frozen=True)
class Exchange:
    post: Entry
    answers: list[Entry]  # the latest few, oldest first
    is_clipped: bool  # there are earlier answers


def own_scene(table: Table) -> int:
    """The channel in which the reader's character is played, wherever they ask from."""
    own, active = own_characters(table), roster.active(table)
    cast = presence.cast_of(table, active if active in own else own[0]) if own else None
    if cast and cast.channel in table.reader.channels:
        return cast.channel
    if own and (visited := presence.cast_here(table)):
        return visited.home
    caller = table.caller
    is_aside = table.in_side_thread or table.find(Whisper, caller.channel)
    return caller.parent if is_aside else caller.channel


async def latest(table: Table) -> Exchange | None:
    """Asked from a channel with no story, such as one for dice, it is that of any open scene."""
    scene = own_scene(table)
    apart = {each.channel for each in table.all(Cast)} | {w.thread for w in table.all(Whisper)}
    has_story = scene in apart or following.covers(table, scene)
    channels = table.reader.channels & {scene} if has_story else table.reader.channels - apart
    query = Query(
        limit=_OF_THE_GM,
        except_kinds=all_but(*POSTS, EntryKind.PROMPT),
        holding=BY_GM,
        among=_LOOKED_AT,
        standing=True,
        sight=replace(table.reader, channels=channels).sight,
        by_time=table.one(Bookkeeping).has_past_posts,
    )
    post = next((e for e in await table.journal.find(query) if _narrates(table, e)), None)
    if post is None:
        return None
    after_it = replace(
        query,
        limit=_MOST_ANSWERS + 1,
        after=post.number,
        except_kinds=all_but(*POSTS),
        holding=None,
        sight=replace(table.reader, channels=frozenset({post.channel})).sight,
    )
    # A post that was taken in from the channel's history is numbered after newer ones.
    later = await table.journal.find(after_it)
    answers = [e for e in later if words_and_dice(e) and (e.at >= post.at or not is_past(e))]
    return Exchange(post, answers[:_MOST_ANSWERS][::-1], len(answers) > _MOST_ANSWERS)


def _narrates(table: Table, entry: Entry) -> bool:
    """A prompt is about those whom it asks, and a post about its speaker."""
    speakers = entry.facts.get("about", ()) if entry.kind in POSTS else ()
    is_a_player = any(each.id in speakers for each in roster.party(table))
    return not is_a_player and words_and_dice(entry) not in ("", QUESTION)
