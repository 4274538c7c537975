"""Starting a campaign from a campaign file, whole or not at all."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from bot.common.display import Tone, counted
from bot.common.model import MAX_NAME
from bot.common.text import fold
from bot.game.archive import campaign_file, file_checks, reservations
from bot.game.campaigns import campaigns
from bot.game.campaigns.settings import MAX_GMS
from bot.game.core.documents.campaign import Arrival, Bookkeeping, Calendar, ChannelInfo, Member
from bot.game.core.documents.characters import Character
from bot.game.core.documents.scenes import Whisper
from bot.game.core.hooks import Hooks
from bot.game.core.report import Mark, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.core.worker import Worker
from bot.game.posts.following import FOLLOW
from bot.game.story import days
from bot.game.waits.documents import Timer
from db.errors import StorageError
from db.staging import Staging

# Runs a use case with its arguments under the server's lock, commits it, and returns its result.
_Serve = Callable[..., Awaitable[Any]]


async def import_file(
    serve: _Serve, hooks: Hooks, worker: Worker, chunks: Iterable[bytes], name: str | None = None
) -> Report:
    """Check the whole file, copy it into the server's a slice at a time, then open it for play."""
    staging = await worker.call(Staging)
    try:
        campaign = await worker.run(
            file_checks.stage(campaign_file.records(chunks), staging, hooks)
        )
        # Timers are written last, so that none fires for a campaign that is half there.
        timers = await worker.call(partial(_timers, staging))

        async def reserve(server: Server) -> int:
            await campaigns.require_founder(server)
            await _name(server, name, campaign.name)
            return reservations.reserve(server)

        async def finish(server: Server, reserved: int) -> Report:
            reservations.redeem(server, reserved)
            chosen = await _name(server, name, campaign.name)
            return await _found(server, chosen, staging.last_entry, timers, reserved)

        reserved = await serve(reserve)
        try:
            slices = staging.slices(reserved, leaving_out=Timer.ref_for())
            while batch := await worker.call(partial(next, slices, None)):
                await serve(reservations.write, reserved, batch)
            report: Report = await serve(finish, reserved)
        except Exception:
            with suppress(StorageError):  # the reservation then lapses, as it does after a crash
                await serve(reservations.cancel, reserved)
            raise
        return report
    finally:
        await worker.call(staging.close)


def _timers(staging: Staging) -> list[Timer]:
    return [Timer.model_validate_json(body) for _, body in staging.documents(Timer.ref_for())]


async def _found(
    server: Server, name: str, last_entry: int, timers: Iterable[Timer], reserved: int
) -> Report:
    """This adds no journal entry, so that exporting the campaign again gives the same file."""
    former = await campaigns.displaced(server)
    table = await campaigns.found_here(server, reserved)
    for timer in timers:
        table.save_without_undo(timer)
    _appoint_gms(table, name)
    _settle_in(table, last_entry)
    characters = counted(len(table.all(Character)), "character")
    entries = counted(last_entry, "journal entry", "journal entries")
    return Report(
        title=f"{name} is imported",
        lines=[
            f"A game of {table.ruleset.title}, with {characters} and {entries}.",
            ("Played in ", Mark(kind="channel", value=table.caller.channel), "."),
            *former,
        ],
        tone=Tone.GOOD,
        by=table.caller.name,
        hints=[
            "Everyone has the characters that they had. /waiting lists what is still open.",
            "Posts here are not followed until a GM presses the button.",
        ],
        offers=[FOLLOW],
    )


async def _name(server: Server, typed: str | None, in_file: str) -> str:
    return await campaigns.free_name(server, typed or await _unused(server, in_file))


async def _unused(server: Server, name: str) -> str:
    taken = {fold(table.campaign.name) for table in await server.all_tables()}
    numbered = (f"{name[: MAX_NAME - 3]} {number}" for number in count(2))
    return name if fold(name) not in taken else next(n for n in numbered if fold(n) not in taken)


def _appoint_gms(table: Table, name: str) -> None:
    """Keep GM roles on their own server only, and make sure that the importer is a GM."""
    caller, campaign = table.caller, table.campaign
    same_server = any(place.guild == caller.guild for place in table.all(ChannelInfo))
    # A server's own id is its @everyone role.
    roles = [role for role in campaign.gm_roles if same_server and role != caller.guild]
    table.save_without_undo(campaign := campaign.replace(name=name, gm_roles=roles))
    if not table.is_gm:
        table.save_without_undo(
            campaign.replace(gm_users=(*campaign.gm_users[:MAX_GMS], caller.user))
        )
    for member in table.all(Member):
        if member.gm and not roles and member.user not in table.campaign.gm_users:
            table.save_without_undo(member.replace(gm=None))


def _settle_in(table: Table, last_entry: int) -> None:
    """Move what is open to the importer's channel, and start the campaign's clocks."""
    channel = table.caller.channel
    arrival = Arrival(channel=channel, last_entry=last_entry)
    table.save_without_undo(
        table.one(Bookkeeping).replace(
            arrival=arrival, refuge=None, may_have_rolled=table.caller.interaction or 0
        )
    )
    for timer in table.all(Timer):
        # A paused timer keeps the time that it had left.
        pause = max(0, table.now - timer.paused_at) if timer.paused_at else 0
        times = {"nudge": timer.nudge and timer.nudge + pause, "deadline": timer.deadline + pause}
        table.save_without_undo(timer.replace(channel=channel, paused_at=None, **times))
    for whisper in table.all(Whisper):  # or a file could name any private thread as its own
        table.save_without_undo(whisper.replace(players=()))
    calendar = table.one(Calendar)
    if calendar.real_date is not None:  # days that passed since the export are not counted
        table.save_without_undo(
            calendar.replace(real_date=days.real_date(calendar.timezone, table.now))
        )
