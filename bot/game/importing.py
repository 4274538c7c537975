"""Starting a campaign from a campaign file, whole or not at all."""

import asyncio
from itertools import count

from bot.game import campaign_file, campaigns, clock
from bot.game.campaign_file import Contents
from bot.game.consistency import require_consistent
from bot.game.documents.campaign import Arrival, Bookkeeping, Calendar, Place
from bot.game.documents.characters import Character
from bot.game.documents.pending import Timer
from bot.game.report import Mark, Report
from bot.game.server import Server
from bot.game.table import Table
from bot.rules.display import Tone, counted
from bot.rules.model import MAX_NAME
from bot.rules.text import fold
from db.batch import Batch


def read(content: bytes) -> Contents:
    """Slow for a long campaign, so run it in a thread."""
    contents = campaign_file.read(content)
    require_consistent(contents)
    return contents


async def import_campaign(server: Server, contents: Contents, name: str | None = None) -> Report:
    """It adds no journal entry, so that exporting it again gives the same file."""
    name = await campaigns.free_name(server, name or await _unused(server, contents.campaign.name))
    former = await campaigns.displaced(server)
    table = await campaigns.found_here(server)
    await asyncio.to_thread(_fill, table, server.occasion.batch, contents)
    _settle_in(table, name, len(contents.journal))
    characters = counted(len(table.all(Character)), "character")
    entries = counted(len(contents.journal), "journal entry", "journal entries")
    return Report(
        title=f"{name} is imported",
        lines=[
            f"A game of {table.ruleset.title}, with {characters} and {entries}.",
            ("Played in ", Mark(kind="channel", value=table.caller.channel), "."),
            *former,
        ],
        tone=Tone.GOOD,
        by=table.caller.name,
        hints=["Everyone has the characters that they had. /waiting lists what is still open."],
    )


async def _unused(server: Server, name: str) -> str:
    taken = {fold(table.campaign.name) for table in await server.all_tables()}
    numbered = (f"{name[: MAX_NAME - 3]} {number}" for number in count(2))
    return name if fold(name) not in taken else next(n for n in numbered if fold(n) not in taken)


def _fill(table: Table, batch: Batch, contents: Contents) -> None:
    for document in contents.documents:
        table.keep(document)
    for entry, tags in contents.journal:
        batch.append(table.id, entry, tags)


def _settle_in(table: Table, name: str, last_entry: int) -> None:
    """Cut every tie to the old channels, and make sure that someone here can run the game."""
    caller, campaign = table.caller, table.campaign
    same_server = any(place.guild == caller.guild for place in table.all(Place))
    # A server's own id is its @everyone role.
    roles = [role for role in campaign.gm_roles if same_server and role != caller.guild]
    table.keep(campaign := campaign.replace(name=name, gm_roles=roles))
    if not table.is_gm:
        table.keep(campaign.replace(gm_users=(*campaign.gm_users, caller.user)))
    arrival = Arrival(channel=caller.channel, last_entry=last_entry)
    table.keep(table.one(Bookkeeping).replace(arrival=arrival))
    for timer in table.all(Timer):
        table.keep(timer.replace(channel=caller.channel))
    calendar = table.one(Calendar)
    if calendar.real_date is not None:  # no days pass in a file
        table.keep(calendar.replace(real_date=clock.real_date(calendar.timezone, table.now)))
