"""Leaving a game or being removed from it, and what becomes of the characters."""

from dataclasses import replace

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.campaigns import channels
from bot.game.characters import changes
from bot.game.core import admission, roster
from bot.game.core.caller import NOBODY
from bot.game.core.documents.applications import Application
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Character, Seat
from bot.game.core.documents.claims import Claim
from bot.game.core.documents.scenes import Whisper
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, record_and_report, sent_apart
from bot.game.core.report import Button, Report, TooLate
from bot.game.core.routing import button
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.journal import undo_reports
from bot.game.seats import applications, routes
from bot.game.waits import deadlines
from db.journal import Query

_DEALINGS = (EntryKind.TRADE, EntryKind.ITEM)
_LATEST, _DEALINGS_SHOWN = 20, 5


async def remove(server: Server, campaign: int | None, user: int, name: str = "") -> Report:
    """It also shuts out someone who only asked, or who has not asked yet."""
    table = await server.table_here(campaign)
    table.require_gm("remove a player")
    if user == table.caller.user or table.has_gm_rights(user):
        raise Refusal("They are a GM. /campaign gm remove:True takes that away first.")
    if admission.is_removed(table, user):
        raise TooLate("They have been removed already. /campaign seat gives their seat back.")
    if name:
        table.remember(user, name)
    if application := admission.application_of(table, user):
        applications.close(table, application, "declined")
    with table.acting_in(channels.home(server, table)):
        report = _unseat(server, table, user, "removed")
        if not report.private:
            sent_apart(table, report)
    await deadlines.settle_waits(table)
    lines, offers = _for_the_gm(table, user)
    lines += await _latest_dealings(table, user)
    return Report(
        title=f"{table.name_of(user)} is removed",
        lines=["They cannot play or ask to join until you use /campaign seat.", *lines],
        tone=Tone.MIXED,
        number=report.number,
        offers=offers,
        private=True,
    )


async def _latest_dealings(table: Table, user: int) -> list[str]:
    latest = await table.journal.find(Query(limit=_LATEST, actor=user, standing=True))
    dealings = [e for e in latest if e.kind in _DEALINGS and e.changes and table.reader.reading(e)]
    shown = [undo_reports.summary(table.reader, each, 100) for each in dealings[:_DEALINGS_SHOWN]]
    return ["Their latest dealings, which /undo entry: takes back:", *shown] if shown else []


async def ask_to_leave(table: Table) -> Report:
    user = table.caller.user
    if admission.application_of(table, user):
        offer = applications.withdraw.to(table.id).button("Withdraw", "danger")
        return Report(title="Stop waiting for a seat?", offers=[offer], private=True)
    _require_player(table)
    own = [each for each in roster.party(table) if roster.owns(table, each)]
    lines = [
        f"{roster.names(own)} would leave the party, and a GM may hand them on." if own else "",
        "To come back you may have to ask for a seat. For a holiday, use When I'm away instead.",
    ]
    return Report(
        title=f"Leave {table.campaign.name}?",
        lines=list(filter(None, lines)),
        tone=Tone.MIXED,
        offers=[leave.to(table.id).button("Leave the game", "danger")],
        private=True,
    )


def _require_player(table: Table) -> None:
    table.require_unarchived()
    if table.is_gm:
        raise Refusal("A GM steps down with /campaign gm remove:True.")
    if not admission.has_seat(table, table.caller.user):
        raise TooLate("You have no seat in this game.")


@button("seat-leave", private=True)
async def leave(server: Server, campaign: int) -> Report:
    table = await server.table_here(campaign)
    _require_player(table)
    user, name = table.caller.user, table.caller.name
    with table.acting_in(channels.home(server, table)):
        report = _unseat(server, table, user, "outside")
        lines, offers = _for_the_gm(table, user)
        news = report.replace(title=f"{name} has left the game", lines=lines, offers=offers)
        sent_apart(table, news.replace(pings=table.gm_pings, private=False))
    table.caller = replace(table.caller, user=NOBODY)  # with no seat, they may move nothing on
    await deadlines.settle_waits(table)
    return Report(title=f"You have left {table.campaign.name}", private=True)


def _unseat(server: Server, table: Table, user: int, standing: str) -> Report:
    seat = table.find(Seat, user) or Seat(user=user)
    leaving = [each for each in roster.party(table) if each.owner == user]
    table.save(seat.replace(standing=standing, active=None))
    table.save(*(each.replace(benched=True, retired=True) for each in leaving))
    for claim in table.all(Claim):
        if table.character(claim.character).owner == user:
            table.save(claim.replace(granted=0, settled_by=table.caller.user))
    _shut_out_of_whispers(server, table, user)
    title = f"{roster.names(leaving)} {'leave' if leaving[1:] else 'leaves'} the party"
    return record_and_report(
        table,
        EntryKind.SEAT,
        title
        if leaving
        else "A seat is given up"
        if standing == "outside"
        else "Someone is removed",
        about=leaving,
        named=False,
        secret=not leaving and standing == "removed",
        tone=Tone.MIXED,
    ).replace(bookkeeping=True)


def _shut_out_of_whispers(server: Server, table: Table, user: int) -> None:
    for whisper in (each for each in table.all(Whisper) if user in each.players):
        server.evicted.append((whisper.thread, user))
        if place := table.find(ChannelInfo, whisper.thread):
            others = [each for each in place.members if each != user]
            table.save_without_undo(place.replace(members=others))


def _for_the_gm(table: Table, user: int) -> tuple[list[str], list[Button]]:
    lines, offers = [], []
    if left := admission.benched(table, user):
        lines.append(f"{roster.names(left)} {'wait' if left[1:] else 'waits'} outside the party.")
        offers += fates(user)
    if admission.free_seats(table) != 0 and (waiting := table.all(Application)):
        name = table.name_of(waiting[0].user)
        lines.append(f"{name} is first in line for a seat.")
        offers.append(applications.verdicts(table, waiting[0], name)[0].replace(wait=None))
    return lines, offers


def fates(user: int) -> list[Button]:
    return [
        retire.to(user).button("Retire them"),
        make_npcs.to(user).button("Make them NPCs"),
        routes.hand_on_ask.to(user).button("Hand them on"),
    ]


def left_behind(table: Table, user: int) -> list[Character]:
    table.require_gm("say what becomes of a former player's characters")
    if admission.application_of(table, user):
        raise Refusal("Their player is asking for a seat. Answer that first.")
    if not (characters := admission.benched(table, user)):
        raise TooLate("Their characters have been dealt with already.")
    return characters


def _tell(table: Table, characters: list[Character], one: str, several: str) -> Report:
    title = f"{roster.names(characters)} {several if characters[1:] else one}"
    report = record_and_report(
        table, EntryKind.CHARACTER, title, about=characters, named=False, secret=False
    )
    return report.replace(bookkeeping=True)


@button("left-retire", spends="button")
async def retire(table: Table, user: int) -> Report:
    characters = left_behind(table, user)
    table.save(*(each.replace(benched=False, retired_by_gm=True) for each in characters))
    return _tell(table, characters, "retires", "retire")


@button("left-npcs", spends="button")
async def make_npcs(table: Table, user: int) -> Report:
    npcs = []
    for character in left_behind(table, user):
        changes.part_from_player(table, character)
        npcs.append(character.replace(owner=None, benched=False, retired=False, introduced=True))
    table.save(*npcs)
    return _tell(table, npcs, "is now an NPC", "are now NPCs")


async def hand_on(table: Table, user: int, heir: int) -> Report:
    characters = left_behind(table, user)
    if not admission.has_seat(table, heir):
        raise Refusal("They no longer have a seat. Pick someone else.")
    moved = [changes.give_to(table, each, heir) for each in characters]
    report = _tell(table, moved, "has a new player", "have a new player")
    return report.replace(
        lines=[f"Now played by {table.name_of(heir)}"],
        pings=owners(*moved),
        call=f"{roster.names(moved)}: now yours to play",
        bookkeeping=False,
    )
