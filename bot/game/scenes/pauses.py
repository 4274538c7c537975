"""Anyone at the table can stop a scene, without being named, until a GM resumes it."""

from dataclasses import replace

from bot.common.display import Tone
from bot.game.campaigns import channels
from bot.game.core import admission, presence, routes
from bot.game.core.caller import NOBODY
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Missed
from bot.game.core.documents.scenes import Pause, Whisper
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_notice, record_and_report, sent_apart
from bot.game.core.report import Button, Mark, RefusalWithButtons, Report, TooLate
from bot.game.core.routing import button
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts import following, pace
from bot.game.waits import deadlines, lapses, pausing, waiting


async def pause(server: Server, campaign: int | None) -> Report:
    table = await server.table_here(campaign)
    table.require_unarchived()
    admission.require_seat(table)
    channel = await _scene_meant(server, table)
    if presence.pause_of(table, channel):
        raise TooLate("This scene is paused already. Nobody is told that you asked too.")
    # From here on the bot acts by itself, so that nothing of the caller can be stored.
    table.caller = replace(table.caller, user=NOBODY, name="", interaction=None)
    table.save_without_undo(Pause(channel=channel, since=table.now))
    for missed in table.all(Missed):  # opening the panel ends only the asker's, which would tell
        await lapses.note_present(table, missed.user)
    report = record_and_report(
        table,
        EntryKind.TIME,
        "The scene is paused",
        notes=[
            "Someone has asked for a pause, and owes no reason. Nothing is rolled, no deadline"
            " runs, and what is written here is not part of the story.",
        ],
        tone=Tone.MIXED,
        automatic=True,
        final=True,
        channel=channel,
    )
    offers = [routes.resume.to(channel).button("GM: resume"), routes.AGREEMENT]
    queue_notice(table, channel, report.replace(offers=offers, pings=table.gm_pings))
    await _hold_or_release(table, channel)
    where = Mark(kind="channel", value=channel), " is paused, and nobody is told that it was you."
    hint = "To keep a subject out of the story, add a line or a veil. That names nobody either."
    return Report(
        title="Paused", lines=[where], hints=[hint], offers=[routes.AGREEMENT], private=True
    )


async def _scene_meant(server: Server, table: Table) -> int:
    """Where the caller is, unless that is only a whisper or a place to talk beside the story."""
    channel = table.caller.channel
    if presence.cast_here(table):
        return channel
    if not (table.in_side_thread or table.find(Whisper, channel)):
        homes = [await waiting.home_of(table, w.number) for w in await deadlines.all_waits(table)]
        if following.here(table) or channel in homes or not pace.is_followed(table):
            return channel
    parent = table.caller.parent
    if parent != channel and table.find(ChannelInfo, parent) and table.is_played_in(parent):
        return parent
    return channels.home(server, table).channel


@button(routes.resume, spends="button")
async def resume(table: Table, channel: int = 0) -> Report:
    table.require_gm("resume a paused scene")
    held = presence.pause_of(table, channel or table.caller.channel)
    if held is None:
        others = [each for each in table.all(Pause) if each.until is None and not channel]
        if offers := [resuming(table, each) for each in others[: RefusalWithButtons.MAX_BUTTONS]]:
            raise RefusalWithButtons("This scene is not paused, but another is.", *offers)
        raise TooLate("This scene is not paused.")
    end(table, held.channel)
    await _hold_or_release(table, held.channel)
    place = table.find(ChannelInfo, held.channel)
    if place is None or place.channel == table.caller.channel:
        return _resumed(table)
    with table.acting_in(place):
        return sent_apart(table, _resumed(table))


def resuming(table: Table, pause: Pause) -> Button:
    place = table.find(ChannelInfo, pause.channel)
    name = place.name[:20] if place and pause.channel != table.caller.channel else ""
    label = f"Resume #{name}" if name else "Resume the scene"
    return routes.resume.to(pause.channel).button(label, "good")


def _resumed(table: Table) -> Report:
    note = "Deadlines run again, with the time that they had left."
    return record_and_report(
        table, EntryKind.TIME, "Play goes on", notes=[note], tone=Tone.GOOD, final=True
    )


def end(table: Table, channel: int) -> None:
    if (held := table.find(Pause, channel)) and held.until is None:
        table.save_without_undo(held.replace(until=table.now))


async def _hold_or_release(table: Table, channel: int) -> None:
    await pausing.follow_timers(table)
    for wait in await deadlines.all_waits(table):
        home = await waiting.home_of(table, wait.number)
        if any(each.channel == channel for each in presence.pauses_over(table, home)):
            table.live_cards.add(wait.number)
