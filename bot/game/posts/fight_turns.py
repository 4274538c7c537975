"""A turn that is spent on something other than an attack: a post, which the GM then answers."""

from bot.common.errors import Refusal
from bot.game.core import links, roster
from bot.game.core.documents.characters import Character, handle_of
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Mark, RefusalWithButtons, Report
from bot.game.core.table import Table
from bot.game.fights import acting, lineup, results, routes
from bot.game.fights.documents import Fight
from bot.game.posts.message import Post
from db.journal import Entry, Query


async def doer(table: Table, call: int, character: int = 0) -> tuple[Character, Entry | None]:
    """Who would act, and what the caller has posted in the fight's channel since that call."""
    fight = lineup.called(table, call)
    table.require_unarchived()
    if not character and len(ready := acting.require_playable(table, fight)) > 1:
        offers = (routes.other_ask.to(call, c.id).button(c.name) for c in ready)
        raise RefusalWithButtons("Who does?", *list(offers)[: RefusalWithButtons.MAX_BUTTONS])
    who = roster.controlled(table, handle_of(character or ready[0].id))
    acting.require_turn(table, who)
    return who, await _latest_post(table, fight)


async def _latest_post(table: Table, fight: Fight) -> Entry | None:
    home, user, posts = await lineup.home_of(table, fight), table.caller.user, list[Entry]()
    for kind in POSTS:
        query = Query(limit=5, after=fight.called_by, kind=kind, actor=user, standing=True)
        posts += await table.journal.find(query)
    fresh = (each for each in posts if each.channel == home and each.text)
    return max(fresh, key=lambda each: each.number, default=None)


async def with_last_post(table: Table, call: int, character: int) -> Report:
    who, entry = await doer(table, call, character)
    if entry is None:
        raise Refusal(f"Write what {who.name} does, or post it in the channel first.")
    home, report = await take_turn(table, who, entry.number)
    if link := links.post_of(table, entry):
        report = report.replace(lines=[("In ", Mark(kind="post", value=link), ".")])
    return lineup.sent_home(table, home, report)


async def take_with(table: Table, post: Post) -> None:
    """A player's prose on their turn is that turn. The fight's card shows it."""
    fight = await lineup.in_this_channel(table)
    if fight is None or post.at < fight.since or post.number < fight.called_by:
        return
    theirs = [c for _, c in lineup.standing(table, fight) if c.owner == post.user]
    for who in [each for each in theirs if each.id == post.character or not theirs[1:]]:
        if lineup.is_up(*lineup.place_of(table, who)):
            await take_turn(table, who, post.number)


async def take_turn(table: Table, who: Character, post: int) -> tuple[int, Report]:
    acting.spend_turn(table, who, on_a_post=not who.npc)
    fight, _ = lineup.place_of(table, who)
    report = record_and_report(
        table,
        EntryKind.FIGHT,
        "Does something else",
        f"See #{post}",
        about=[who],
        secret=False,
        channel=(home := await lineup.home_of(table, fight)),
        acted=roster.taking_part(who),
        brief=results.brief(table, fight.called_by, f"{who.name} does something else"),
    )
    hints = [] if who.npc else ["The GM says what comes of it, or asks for a roll."]
    return home, results.receipt(table, report.replace(hints=hints))
