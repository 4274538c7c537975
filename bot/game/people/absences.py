"""Going away from all of a server's games at once, and coming back."""

from dataclasses import replace

from bot.common.durations import means_off
from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.game.campaigns import channels
from bot.game.core import roster
from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.characters import Absence, Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_notice
from bot.game.core.report import Mark, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.people.my_games import characters_of
from bot.game.waits import deadlines, standing_orders
from db.people import Whereabouts


def read_return(text: str, now: int, timezone: str) -> int | None:
    """An empty answer is open-ended too."""
    if means_off(text):
        raise Refusal(f"{quoted(text)} is no time away. Try 5 days, Monday or 14 January.")
    return standing_orders.read_return(text, now, timezone) if text.strip() else None


async def take_word(server: Server, word: Whereabouts) -> None:
    """The bot's own chore. Taking the same word twice changes nothing more."""
    if word.until is not None and word.until <= server.transaction.now:
        return
    for table in await server.all_tables():
        theirs = characters_of(table, word.user)
        if theirs and not table.campaign.archived and _is_news(table, theirs[0], word):
            await _apply(server, table, theirs, word)


def _is_news(table: Table, character: Character, word: Whereabouts) -> bool:
    if word.away:
        return table.find(Absence, word.user) != Absence(user=word.user, until=word.until)
    return roster.is_away(table, character)


async def _apply(server: Server, table: Table, theirs: list[Character], word: Whereabouts) -> None:
    known = channels.known(server, table)
    place = await channels.latest(table, (each for each in known if each.was_open))
    place = place or await channels.latest(table, (p for p in known if word.user in p.members))
    channel = place.channel if place else EVERYWHERE
    standing_orders.set_absence(table, word.user, word.away, word.until)
    news = f"{roster.names(theirs)} {'are' if theirs[1:] else 'is'} "
    news += "away" if word.away else "back"
    # The entry is the player's, so that they can undo it and /forget-me finds it.
    the_bot, table.caller = table.caller, replace(table.caller, user=word.user)
    number = table.record(EntryKind.ORDERS, f"{news}.", about=theirs, channel=channel)
    table.caller = the_bot
    if place and not theirs[0].retired:
        until = [("Until ", Mark(kind="time", value=word.until))] if word.until else []
        report = Report(title=news, lines=until, number=number, bookkeeping=True)
        queue_notice(table, channel, report, [number])
    if word.away:
        await deadlines.hurry(table, word.user)
    await deadlines.settle_waits(table)
