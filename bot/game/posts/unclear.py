"""Asking whose a post is, and acting on the answer."""

import hashlib
from dataclasses import replace

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.game.core import roster
from bot.game.core.journalling import queue_notice
from bot.game.core.report import Report, TooLate
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import authors, following, keeping, post_rolls, routes
from bot.game.posts.documents import PastAuthor
from bot.game.posts.message import Message
from bot.game.posts.words import posted_of, rewrite, words_of
from bot.game.waits import deadlines

THE_GMS, NOBODYS = 0, -1  # in place of a character
_MAX_CHARACTERS = 23  # a card holds 25 buttons


async def author_of_repost(server: Server, message: Message) -> int | None:
    """Whoever the story has it under, or else the member who goes by its name."""
    for _, entry in await keeping.posts_in(server, [message.id]):
        return entry.actor or None
    if server.campaign_here is None:
        return None
    return authors.behind(await server.table_here(), message.proxy_name)


async def carry_on(
    server: Server, campaign: int | None, message: Message, member: int | None
) -> None:
    """Its author has answered a question about it. `member` wrote it, unless it is a repost."""
    table, user = await server.table_here(campaign), server.caller.user
    chosen = table.character(message.speaker) if message.speaker else None
    is_author = (member or await author_of_repost(server, message)) == user
    if not is_author or (chosen and chosen.owner != user):
        raise Refusal("Only whoever wrote that post can answer that.")
    if chosen and chosen.retired:
        raise roster.is_retired(chosen)
    entry = next((e for t, e in await keeping.posts_in(server, [message.id]) if t is table), None)
    has_rolled = posted_of(entry).rolls if entry else await keeping.rolls_of(server, message)
    if has_rolled or not message.wants_dice or (entry and posted_of(entry).removed):
        raise TooLate("That post has no roll left to make.")
    table.caller = replace(table.caller, interaction=None if entry else message.id)
    rolls = await post_rolls.roll(table, message)
    # A GM may have lent a walk-on their own skills.
    if chosen and message.proxy_name and not table.is_gm:
        authors.note_name(table, user, message.proxy_name, chosen.id)
    if entry:
        posted = message.marked(posted_of(entry), rolls)
        if chosen:
            posted = posted if message.proxy_name else posted.replace(speaker=chosen.name)
            keeping.recast(table, entry, posted, message, chosen)
        else:
            rewrite(table, entry, posted, words_of(entry) if entry.text else None)
    await deadlines.settle_waits(table)


def digest(proxy_name: str) -> str:
    """Stands for the name in a button's id, which has no room for it.

    It is no `checksum`, since a player could choose a name whose checksum is another's.
    """
    return hashlib.blake2b(proxy_name.encode(), digest_size=6).hexdigest()


async def ask_whose(server: Server, message: Message) -> None:
    """A repost was made while the bot was away, under a name that it does not know."""
    table = await server.table_here()
    if not following.hears(table, message) or await _choice_for(table, message.proxy_name):
        return
    choices = {c.id: c.name for c in roster.party(table)[:_MAX_CHARACTERS]}
    choices |= {THE_GMS: "Mine, as GM", NOBODYS: "Leave them out"}
    name = digest(message.proxy_name)
    report = Report(
        title=f"GM: who posts as {quoted(message.proxy_name)}?",
        lines=["I was offline, so I did not see. Their posts and rolls wait for your answer."],
        tone=Tone.MIXED,
        offers=[routes.repost_whose.to(message.id, c, name).button(t) for c, t in choices.items()],
        pings=table.gm_pings,
    )
    queue_notice(table, table.caller.channel, report, reply_to=message.id)


async def _choice_for(table: Table, proxy_name: str) -> PastAuthor | None:
    """That a GM has left this name out of the story, if one has."""
    chosen = (each for each in await table.fetch_all(PastAuthor) if each.chosen and not each.user)
    return next((a for a in chosen if a.name == proxy_name and a.keep_as == "nobody"), None)


async def require_gm(table: Table) -> None:
    table.require_gm("say whose those posts are")
    table.require_unarchived()


async def say_whose(table: Table, proxy_name: str, character: int) -> int | None:
    """Remember the answer, and return the member whose posts they are."""
    await require_gm(table)
    if character == NOBODYS:
        if not await _choice_for(table, proxy_name):
            name, number = proxy_name, table.new_id()
            table.save_without_undo(
                PastAuthor(id=number, user=None, name=name, posts=0, chosen=True)
            )
        return None
    user = table.character(character).owner if character else table.caller.user
    if user is None:
        raise Refusal("That character has no player. Pick another answer.")
    authors.note_name(table, user, proxy_name, character)
    return user
