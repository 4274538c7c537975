"""Remembering an entry's channel, its author's name, and which NPCs the players have met."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from bot.game.core.caller import EVERYWHERE, NOBODY, Access, Caller
from bot.game.core.documents.base import Document
from bot.game.core.documents.campaign import Bookkeeping, ChannelInfo, Member
from bot.game.core.documents.characters import Character
from db.journal import Entry

if TYPE_CHECKING:
    from bot.game.core.server import Server
    from bot.game.core.table import Table


def note_channel(table: "Table") -> None:
    caller = table.caller
    if caller.channel == EVERYWHERE or (caller.user == NOBODY and not caller.posting):
        return
    known = table.find(ChannelInfo, caller.channel)
    members = known.members if known else ()
    is_new_here = caller.user not in (*members, NOBODY) and not caller.presumed
    members = (*members, caller.user) if is_new_here else members
    _keep_current(table, ChannelInfo, known, **_description(caller), members=members)


def channel_of_caller(table: "Table") -> ChannelInfo:
    """Even one that has no entries yet."""
    return table.find(ChannelInfo, table.caller.channel) or ChannelInfo(
        **_description(table.caller)
    )


def _description(caller: Caller) -> dict[str, Any]:
    is_open = caller.everyones_access(caller.parent) >= Access.VIEW
    return {
        "channel": caller.channel,
        "guild": caller.guild,
        "parent": caller.parent,
        "private": caller.private_thread,
        "was_open": is_open and not caller.private_thread,
        "category": next(iter(caller.channels[1 + caller.in_thread :]), 0),
        "name": caller.channel_name,
    }


def let_in(table: "Table", users: Collection[int]) -> None:
    """A mention has added these members to the caller's private thread."""
    place = table.find(ChannelInfo, table.caller.channel)
    if place and (new := [user for user in users if user not in place.members]):
        table.save_without_undo(place.replace(members=(*place.members, *new)))


async def shut_out(server: "Server", users: Collection[int]) -> None:
    """These members were removed from the caller's private thread, and so no longer read it."""
    for table in await server.all_tables():
        place = table.find(ChannelInfo, server.caller.channel)
        if place and place.private and not set(place.members).isdisjoint(users):
            table.save_without_undo(
                place.replace(members=[m for m in place.members if m not in users])
            )


def note_caller(table: "Table", *, as_gm: bool) -> None:
    caller = table.caller
    if caller.user == NOBODY or caller.channel == EVERYWHERE or caller.presumed:
        return
    member = table.find(Member, caller.user)
    # A message that came without roles came without the member's nickname too.
    name = member.name if member and caller.posting and not caller.roles else caller.name
    _keep_current(table, Member, member, user=caller.user, name=name, gm=table.is_gm)
    if as_gm and not table.campaign.has_gm:
        books = table.one(Bookkeeping)
        if not table.has_gm_rights(books.acting_gm or NOBODY):
            table.save_without_undo(books.replace(acting_gm=caller.user))


def _keep_current(
    table: "Table", kind: type[Document], known: Document | None, **fields: Any
) -> None:
    if known is None or vars(known) != fields:
        table.save_without_undo(kind(**fields))


def introduce(table: "Table", entry: Entry) -> None:
    """The one rule for NPCs: each is known once an entry that all players may read names it."""
    for each in entry.facts.get("about", ()):
        npc = table.find(Character, each)
        if npc is None or not npc.npc or npc.introduced:
            continue
        named = npc.name in entry.text and not entry.facts.get("veiled")
        if named and reaches_all(table, entry.channel):
            table.save_without_undo(npc.replace(introduced=True))


def reaches_all(table: "Table", channel: int) -> bool:
    """Whether a channel is open, or is a closed one in which every player has played."""
    place = table.find(ChannelInfo, channel)
    players = (c.owner for c in table.all(Character) if c.owner and not c.retired)
    return place is None or place.was_open or set(place.members).issuperset(players)
