"""Giving part of the party a scene of its own, and bringing them back."""

from dataclasses import dataclass
from typing import Unpack

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_prose
from bot.game.campaigns import channels
from bot.game.core import presence, roster
from bot.game.core.caller import Access
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.documents.scenes import MAX_CASTS, Cast, Whisper
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, queue_notice, record_and_report, sent_apart
from bot.game.core.report import Button, Line, Mark, RefusalWithButtons, Report, TooLate
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.fights.documents import Fighter
from bot.game.posts import following
from bot.game.posts.side_channels import BelongsInTheStory
from bot.game.prep import places
from bot.game.scenes import pauses, routes, threads, whispers
from bot.game.scenes.threads import Wanted
from bot.game.story import notes
from bot.game.story.documents import MAX_NOTE, Scene
from bot.game.waits import deadlines, waiting

_WHO_IS_WHERE = "scenes/"  # a ref, so that undo cannot put a character in two scenes
_IN_A_NAME = 40  # characters of the scene's text, in its thread's name


@dataclass(frozen=True)
class Split:
    text: str
    who: str | None


def _cast_for(table: Table, split: Split) -> list[Character]:
    table.require_gm("set the scene")
    table.require_unarchived()
    if table.in_side_thread:
        raise BelongsInTheStory(table, may_move=False)
    if not split.who:
        raise Refusal("Name those who go there, in the who option.")
    characters = whispers.players_named(table, split.who)
    if len(table.all(Cast)) >= MAX_CASTS and not presence.cast_here(table):
        raise Refusal(f"{MAX_CASTS} scenes are open, which is the limit. Close one first.")
    return characters


def _require_peace(table: Table, characters: list[Character]) -> None:
    if fighting := [each for each in characters if table.find(Fighter, each.id)]:
        raise Refusal(
            f"{roster.names(fighting)} must first leave the fight, or it must end.", Remedy.FIGHT
        )


def _prose(text: str) -> str:
    return notes.scene_text(text) if text.strip() else ""


async def needs_another_thread(table: Table, split: Split) -> bool:
    """Whoever is in a whisper's thread reads all of it, so other players get another."""
    whisper = table.find(Whisper, table.caller.channel)
    players = {*owners(*_cast_for(table, split)).users} - {table.caller.user}
    return whisper is not None and players != {*whisper.players}


async def thread_wanted(table: Table, split: Split, private: bool) -> Wanted:
    characters = _cast_for(table, split)
    _require_peace(table, characters)
    if private:
        _prose(split.text)
        return whispers.private_thread(table, characters, (table.caller.user,))
    opening = notes.scene_text(split.text).partition("\n")[0].partition(". ")[0].rstrip(".")
    if len(opening) > _IN_A_NAME or "||" in opening or "<" in opening:
        opening = ""  # a thread's name cannot hide a spoiler, or show a mention
    name = ": ".join(filter(None, (roster.names(characters), opening)))
    return threads.public(table, name, owners(*characters).users)


async def open_in(
    server: Server, campaign: int | None, split: Split, wanted: Wanted, thread: int
) -> Report:
    table = await server.table_here(campaign)
    characters, home = _cast_for(table, split), _home(server, table)
    with table.acting_in(threads.adopt(server, table, wanted, thread)):
        sent_apart(table, await _stage(table, split.text, characters, home))
    names, link = roster.names(characters), Mark(kind="channel", value=thread)
    news = Report(
        title="", lines=[(f"{names} {'go' if characters[1:] else 'goes'} on in ", link, ".")]
    )
    if not (wanted.private or table.caller.private_thread):
        queue_notice(table, table.caller.channel, news)
    return news.replace(title="The scene is open", tone=Tone.FAIR, private=True)


async def open_here(server: Server, campaign: int | None, split: Split) -> Report:
    """In a channel or thread that exists. Where it has a cast already, this is the new one."""
    table = await server.table_here(campaign)
    characters, cast = _cast_for(table, split), presence.cast_here(table)
    former = presence.members_of(table, cast) if cast else []
    _require_peace(table, [c for c in (*former, *characters) if (c in former) != (c in characters)])
    home = cast.home if cast else channels.home(server, table, besides=table.caller.channel).channel
    if following.covers(table, home):
        threads.follow_here(table)
    return await _stage(table, split.text, characters, home)


def _home(server: Server, table: Table) -> int:
    """Where those who leave the caller's channel come back to."""
    if cast := presence.cast_here(table):
        return cast.home
    is_story = table.find(ChannelInfo, table.caller.channel) and not table.caller.private_thread
    return table.caller.channel if is_story else channels.home(server, table).channel


async def _stage(table: Table, text: str, characters: list[Character], home: int) -> Report:
    channel, ids = table.caller.channel, [each.id for each in characters]
    before, came_from = presence.cast_here(table), presence.cast_of(table, characters[0])
    table.touch(_WHO_IS_WHERE)
    for other in table.all(Cast):
        staying = [each for each in other.characters if each not in ids]
        if other == before or len(staying) == len(other.characters):
            continue
        if staying:
            table.save(other.replace(characters=staying))
        else:
            table.delete(other)
    fields = {"channel": channel, "characters": ids, "home": home}
    if before:
        table.save(before.replace(characters=ids))
    elif came_from:
        table.save(came_from.replace(**fields, opened_by=table.next_number))
    else:
        table.save(Cast.model_validate(fields | {"opened_by": table.next_number}))
    if prose := _prose(text):
        table.save(Scene(channel=channel, text=prose, author=table.caller.user))
    title = f"A scene for {roster.names(characters)}"
    report = record_and_report(
        table,
        EntryKind.NOTE,
        title,
        prose,
        about=characters,
        named=False,
        tone=Tone.FAIR,
        scene=True,
    )
    await deadlines.settle_waits(table)
    called = [each for each in characters if not (before and each.id in before.characters)]
    return report.replace(
        pings=owners(*called), call=title, offers=[close_button(channel, "GM: close the scene")]
    )


def close_button(channel: int, label: str) -> Button:
    return routes.close_ask.to(channel).button(label)


def closable(table: Table, channel: int = 0) -> Cast:
    """That channel's. With none given, the caller's, or else the only one."""
    table.require_gm("close a scene")
    table.require_unarchived()
    casts = table.all(Cast)
    cast = table.find(Cast, channel or table.caller.channel)
    if cast is None and not channel and casts[1:]:
        offers = [close_button(each.channel, label_of(table, each)) for each in casts]
        raise RefusalWithButtons("Which scene?", *offers[: RefusalWithButtons.MAX_BUTTONS])
    if cast is None and (channel or not casts):
        raise TooLate("That scene is closed already." if channel else "The party is not split.")
    cast = cast or casts[0]
    _require_peace(table, presence.members_of(table, cast))
    return cast


def label_of(table: Table, cast: Cast) -> str:
    members = presence.members_of(table, cast)
    return f"Bring back {waiting.few_names(members)}" if members else "Close the empty scene"


async def close(server: Server, campaign: int | None, channel: int, summary: str) -> Report:
    table = await server.table_here(campaign)
    cast, prose = closable(table, channel), clean_prose(summary, "summary", MAX_NOTE)
    home = table.find(ChannelInfo, cast.home)
    is_gone = home and table.caller.access(home.parent) is Access.GONE
    if home is None or is_gone or not table.is_played_in(cast.home):
        home = channels.home(server, table, besides=cast.channel)
    link = Mark(kind="channel", value=home.channel)
    onward: list[Line] = [("Play goes on in ", link, ".")]
    await _call_off_what_is_owed(table, cast)
    with table.acting_in(home):
        sent_apart(table, _bring_back(table, cast, prose))
    if home.channel != cast.channel:
        queue_notice(table, cast.channel, Report(title="This scene is over", lines=onward))
    await deadlines.settle_waits(table)
    return Report(title="The scene is closed", lines=onward, tone=Tone.FAIR, private=True)


async def _call_off_what_is_owed(table: Table, cast: Cast) -> None:
    """Or its deadline would roll in a thread that nobody reads any more."""
    if (place := table.find(ChannelInfo, cast.channel)) is None:
        return
    with table.acting_in(place):
        for kind, wait in await deadlines.with_kinds(table):
            if kind.call_off and await waiting.home_of(table, wait.number) == cast.channel:
                await kind.call_off(table, wait.number)
    table.shown_apart.update(entry.number for entry in table.recorded)


def _bring_back(table: Table, cast: Cast, summary: str, **record: Unpack[Circumstance]) -> Report:
    members, place = presence.members_of(table, cast), table.find(ChannelInfo, cast.channel)
    places.rejoin(table, cast)
    table.touch(_WHO_IS_WHERE)
    table.delete(cast)
    if scene := table.find(Scene, cast.channel):
        table.delete(scene)
    pauses.end(table, cast.channel)
    title = f"{roster.names(members)} {'are' if members[1:] else 'is'} back"
    report = record_and_report(
        table,
        EntryKind.NOTE,
        title if members else "A scene is closed",
        summary,
        about=members,
        named=False,
        tone=Tone.FAIR,
        scene=True,
        **record,
    )
    if place is None or place.private or cast.channel not in table.public_reader.channels:
        return report
    story = routes.story_of(cast.channel, cast.opened_by, report.number or 0)
    return report.replace(offers=[story.button("What happened there")])


async def note_deleted(server: Server, channel: int) -> None:
    """Its cast come back, or no request would ever reach them again."""
    for table in await server.all_tables():
        for place in (p for p in table.all(ChannelInfo) if channel in (p.channel, p.parent)):
            pauses.end(table, place.channel)
            if whisper := table.find(Whisper, place.channel):
                table.save_without_undo(whisper.replace(players=()))
            if (cast := table.find(Cast, place.channel)) and not table.campaign.archived:
                report = _bring_back(table, cast, "", automatic=True, channel=cast.home)
                queue_notice(table, cast.home, report.replace(offers=[]))
                await deadlines.settle_waits(table)
