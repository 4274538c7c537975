"""My games, and the controls on it: reminders, quiet hours, and going away from every game."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import discord

from bot.common.durations import means_off
from bot.common.errors import Refusal, Remedy
from bot.common.hours import read_hours, show_hours
from bot.common.text import quoted
from bot.common.time_zones import COMMON, city_of, zone_called
from bot.game.core import preferences, routes
from bot.game.core.preferences import Preferences, QuietHours
from bot.game.core.report import Button, RefusalWithButtons
from bot.game.people import absences
from bot.ui import markdown as md
from bot.ui.card import Card, Option, Row, paragraphs
from bot.ui.controls import Control, control
from bot.ui.form import Choice, Field, Form, Question
from bot.ui.incoming.callers import caller_of
from bot.ui.outgoing.error_cards import UNREACHABLE, log_undelivered
from bot.ui.outgoing.reply import Reply
from cogs.people import cards
from cogs.people.finding import Found, Search
from cogs.people.settings_file import reading_settings
from db.people import Whereabouts

_NO_GAMES = (
    "You are in no game that I can see. To join one, ask its GM for the channel, and use `/play`"
    " there."
)
_NO_CAMPAIGN_HERE = "No campaign is played in this channel."
_GAMES_GO_ON = "The games that you run go on. `/story break` in one holds its deadlines."
_ZONE_ADVICE = "Pick your time zone from the menu, which shows the time in each."
_PROOF = (
    "Your reminders will come here. `/play` here lists all your games, and can change that back."
)
_DMS_CLOSED = (
    "I could not send you a direct message, so your reminders stay in each game's server. In"
    " Discord, open Privacy Settings in the menu of a server that we share, allow direct messages,"
    " and try again."
)


async def card(
    reply: Reply, start: int = 0, here: bool = False, news: str = "", news_for_a_gm: str = ""
) -> Card:
    reply.private = True
    store, user = reply.services.referee.store, reply.interaction.user.id
    this_server = [guild for guild in [reply.interaction.guild_id] if guild and store.has(guild)]
    here = here and reply.interaction.guild_id is not None
    guilds = this_server if here else {*await store.guilds_of(user), *this_server}
    # Read first: word that is taken up meanwhile is then in the one or the other.
    chosen, words = await preferences.of(store, user), await _word_waiting(reply)
    found = await Search(reply).screenful(guilds, max(start, 0))
    _take_as_done(found, words)
    text = cards.games_text(found, reply.services.referee.now(), with_servers=not here)
    is_a_gm = any(game.is_gm for game in found.games)
    top = [news, news_for_a_gm * is_a_gm] if news else [md.small(_NO_CAMPAIGN_HERE * here)]
    return Card(
        title="My games on this server" if here else "My games",
        body=paragraphs(top, [text or ("There are no more." if start > 0 else _NO_GAMES)]),
        footer=cards.settings_line(chosen),
        rows=[row for row in _rows(reply, found, chosen, start, here) if row],
        private=True,
    )


async def _word_waiting(reply: Reply) -> Sequence[Whereabouts]:
    try:
        with reading_settings():
            people = reply.services.referee.store.people
            return await people.word_waiting(user=reply.interaction.user.id)
    except Refusal:  # the games can be listed without it
        return []


def _take_as_done(found: Found, words: Sequence[Whereabouts]) -> None:
    """Show what the person last said, though a server may take some seconds to hear of it."""
    by_guild = {word.guild: word for word in words}
    for place, game in enumerate(found.games):
        if game.characters and (word := by_guild.get(game.guild)):
            owed = () if word.away and not game.is_gm else game.owed
            found.games[place] = replace(game, away=word.away, away_until=word.until, owed=owed)
    if words:
        found.is_away = words[-1].away


def _rows(reply: Reply, found: Found, chosen: Preferences, start: int, here: bool) -> list[Row]:
    moving = [show.to(0, here).button("◀ First games" if start > 0 else "Refresh")]
    if found.more_from:
        moving.append(show.to(found.more_from, here).button("More games ▶"))
    if here:
        moving.append(show.to(0, False).button("All servers"))
    reminders = "Remind me in the server" if chosen.dm_channel else "Remind me by DM"
    return [
        moving,
        [
            remind.to(not chosen.dm_channel, here).button(reminders),
            ask_quiet.to(here).button("Set quiet hours"),
        ],
        [
            ask_away.to(here).button("Go away from all games"),
            *([come_back.to(here).button("I am back", "main")] if found.is_away else []),
        ],
        _starting(reply) if here else [],
    ]


def _starting(reply: Reply) -> list[Button]:
    usable = reply.services.remedies(caller_of(reply.interaction), None)
    return [usable[Remedy.START_CAMPAIGN]] if Remedy.START_CAMPAIGN in usable else []


@control(routes.my_games)
async def show(reply: Reply, start: int = 0, here: bool = False) -> None:
    await reply.update(await card(reply, start, here))


@control("my-reminders")
async def remind(reply: Reply, by_dm: bool, here: bool) -> None:
    channel = await _proven_dm_channel(reply) if by_dm else None
    await _change(reply, dm_channel=channel)
    news = "Reminders will come in each game's server."
    if by_dm:
        news = "Reminders will come by direct message. If one cannot, it goes to the game's server."
    await reply.update(await card(reply, here=here, news=f"✅ {news}"))


async def _proven_dm_channel(reply: Reply) -> int:
    """Even from there: Discord lets a command be answered where it would refuse a message."""
    interaction = reply.interaction
    try:
        channel = interaction.channel_id if interaction.guild_id is None else None
        channel = channel or (await interaction.user.create_dm()).id
        await reply.services.poster.post(channel, None, Card(body=_PROOF), f"{interaction.id:x}")
    except discord.Forbidden:
        raise Refusal(_DMS_CLOSED) from None
    except UNREACHABLE as error:
        log_undelivered(error, "a first direct message")
        raise Refusal(
            "Discord did not take my direct message, so nothing has changed. Try again in a minute."
        ) from None
    return channel


async def _change(reply: Reply, **changes: object) -> None:
    with reading_settings():
        await preferences.change(reply.services.referee.store, reply.interaction.user.id, **changes)


async def _ask(
    reply: Reply, answer: Control[[bool]], here: bool, title: str, *asked: Question
) -> None:
    form = Form(title, answer.to(here), asked)
    await reply.ask(form.filled(reply.services.refused.recall(reply.interaction, answer.name, "")))


@asynccontextmanager
async def _offering_another_try(reply: Reply, name: str, again: Button) -> AsyncIterator[None]:
    """The form then opens with what was typed."""
    try:
        yield
    except Refusal as refusal:
        reply.services.refused.keep(reply.interaction, name, "", reply.typed)
        raise RefusalWithButtons(str(refusal), again) from None
    reply.services.refused.keep(reply.interaction, name, "", {})


@control("my-quiet-ask")
async def ask_quiet(reply: Reply, here: bool) -> None:
    quiet = (await preferences.of(reply.services.referee.store, reply.interaction.user.id)).quiet
    hours, zone = (show_hours(quiet.start, quiet.end), quiet.timezone) if quiet else ("", "")
    await _ask(
        reply,
        set_quiet,
        here,
        "Quiet hours",
        Field("hours", "Hold my reminders from (empty for never)", 40, hours, "10pm to 7am"),
        Choice("region", "My time zone", _regions(reply.services.referee.now()), required=False),
        Field("zone", "Or, if it is not there, its main city", 60, zone, "Lisbon, or Asia/Seoul"),
    )


def _regions(now: int) -> list[Option]:
    clock = partial(datetime.fromtimestamp, now)
    return [
        Option(name, zone, f"{clock(ZoneInfo(zone)):%H:%M} in {city_of(zone)}")
        for name, zone in COMMON.items()
    ]


def _zone_of(region: str, typed: str) -> str:
    """The menu comes first, since the form opens with the present zone typed in."""
    if not (region or typed.strip()):
        raise Refusal(_ZONE_ADVICE)
    if zone := zone_called(region or typed, _ZONE_ADVICE):
        return zone
    raise Refusal(f"No time zone is named after {quoted(typed)}. {_ZONE_ADVICE}")


@control("my-quiet")
async def set_quiet(
    reply: Reply, here: bool, *, hours: str = "", region: str = "", zone: str = ""
) -> None:
    quiet, news = None, "You have no quiet hours."
    async with _offering_another_try(reply, "my-quiet", ask_quiet.to(here).button("Try again")):
        if hours.strip() and not means_off(hours):
            start, end = read_hours(hours)
            quiet = QuietHours(start=start, end=end, timezone=_zone_of(region, zone))
            news = (
                f"From {show_hours(start, end)} in {md.esc(quiet.timezone)}, I hold your"
                " reminders, unless a deadline would pass first."
            )
    await _change(reply, quiet=quiet)
    await reply.update(await card(reply, here=here, news=f"✅ {news}"))


@control("my-away-ask")
async def ask_away(reply: Reply, here: bool) -> None:
    example = "5 days, Monday or 14 January"
    until = Field("until", "How long (empty for until I say I am back)", 40, example=example)
    await _ask(reply, go_away, here, "Away from all my games", until)


@control("my-away")
async def go_away(reply: Reply, here: bool, *, until: str = "") -> None:
    referee = reply.services.referee
    quiet = (await preferences.of(referee.store, reply.interaction.user.id)).quiet
    async with _offering_another_try(reply, "my-away", ask_away.to(here).button("Try again")):
        moment = absences.read_return(until, referee.now(), quiet.timezone if quiet else "UTC")
    news = f"💤 You are away {cards.until(moment)}, so nobody waits for your characters."
    news += " I may roll what you owe straight away."
    await _tell_every_server(reply, here, news, away=True, until=moment)


@control("my-back")
async def come_back(reply: Reply, here: bool) -> None:
    await _tell_every_server(reply, here, "✅ You are back in all your games.", away=False)


async def _tell_every_server(
    reply: Reply, here: bool, news: str, *, away: bool, until: int | None = None
) -> None:
    store, user = reply.services.referee.store, reply.interaction.user.id
    if not (guilds := await store.guilds_of(user)):
        raise Refusal("You are in no game, so nobody waits for you.")
    with reading_settings():
        await store.people.leave_word(user, guilds, away, until)
    await reply.update(await card(reply, 0, here, news, _GAMES_GO_ON * away))
    await reply.interaction.client.messenger.tick()
