"""Asking for a seat from any channel, and a GM's answer."""

from bot.common.display import Tone, counted
from bot.common.durations import DAY
from bot.common.text import clean_prose, fold
from bot.game.campaigns import channels
from bot.game.characters import applying, build_approval, changes, creation
from bot.game.core import admission, roster
from bot.game.core import routes as shared_routes
from bot.game.core.documents.applications import Application
from bot.game.core.documents.campaign import MAX_SEATS, Bookkeeping, Campaign, ChannelInfo
from bot.game.core.documents.characters import Character, Seat
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_as_it_is, queue_notice, record_and_report, sent_apart
from bot.game.core.report import Button, Line, Mark, Pings, RefusalWithButtons, Report, TooLate
from bot.game.core.routing import button
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.seats import listing, routes
from bot.game.waits import deadlines, reminding, waiting
from bot.game.waits.documents import Timer
from bot.game.waits.waiting import Wait, WaitKind

MAX_WORDS = 500
_PATIENCE = 2 * DAY  # before a GM is reminded, in a game with no deadlines


async def at_the_door(server: Server, campaign: int) -> Table:
    """For a control that names its campaign, which the caller must be able to know of."""
    exists = campaign in server.directory.campaigns
    if not (exists and listing.is_known_to_caller(server, await server.table(campaign))):
        raise TooLate("That game is no longer on this server.")
    return await server.at_the_door_of(campaign)


async def require_applicant(server: Server, campaign: int) -> Table:
    table = await at_the_door(server, campaign)
    if not admission.is_outside(table):
        raise TooLate(f"You are at the table of {table.campaign.name} already.")
    admission.require_way_in(table)
    return table


@button("apply-now", private=True)
async def apply(server: Server, campaign: int, *, words: str = "") -> Report:
    """Where the door is open, it gives a seat at once."""
    table = await require_applicant(server, campaign)
    asked_in, is_here = table.caller.channel, server.campaign_here == campaign
    home = channels.home(server, table)
    with table.acting_in(home):
        if admission.may_walk_in(table):
            table.remember(table.caller.user, table.caller.name)
            sent_apart(table, _seat(table, table.caller.user))
            report = Report(title="You have a seat", tone=Tone.GOOD, private=True)
        else:
            report = applying.ask(table, clean_prose(words, "message", MAX_WORDS), asked_in)
    lines = [*report.lines, next_step(table, home)]
    return report.replace(lines=lines, offers=[shared_routes.PLAY] if is_here else [])


def next_step(table: Table, home: ChannelInfo) -> Line:
    """For the caller, who has a seat or has asked for one."""
    user, channel = table.caller.user, Mark(kind="channel", value=home.channel)
    is_seated = admission.has_seat(table, user)
    if home.channel not in table.reader.channels:
        return "A GM must let you into the game's channel." if is_seated else ""
    if roster.active(table):
        return "Type /play in ", channel, " for all that you can do."
    if admission.benched(table, user):
        return ""
    return (
        f"{'Next' if is_seated else 'Meanwhile'}, type /play in ",
        channel,
        " to make a character.",
    )


def _seat(table: Table, user: int) -> Report:
    arriving, name = admission.give_seat(table, user), table.name_of(user)
    title = f"{roster.names(arriving)} {'join' if arriving[1:] else 'joins'} the story"
    report = record_and_report(
        table,
        EntryKind.SEAT,
        title if arriving else "A player has a seat",
        about=arriving,
        named=False,
        tone=Tone.GOOD,
    )
    for character in arriving:
        build_approval.ask_for_build(table, character)
    stories = [
        each.backstory for each in arriving if each.sheet.is_a_rolled_life and each.backstory
    ]
    advice = "for the story so far, and all that you can do" if arriving else "to make a character"
    return report.replace(
        lines=[*stories[-1:], f"Welcome, {name}. Press Play {advice}."],
        offers=[shared_routes.PLAY],
        pings=Pings(users=(user,)),
        call=f"You have a seat in {table.campaign.name}",
    )


async def _open(table: Table, number: int) -> Application:
    table.require_gm("say who joins")
    application = await table.fetch(Application, number)
    if application is None or application.outcome:
        raise TooLate(
            f"That application was {application.outcome if application else 'taken back'}."
        )
    return application


@button("seat-accept", private=True)
async def accept(server: Server, campaign: int, number: int, adding: bool = False) -> Report:
    table = await server.table_here(campaign)
    application = await _open(table, number)
    _make_room(table, adding, accept.to(campaign, number, True).button("Add a seat", "main"))
    return await _welcome(server, table, application.user)


@button("seat-give", private=True)
async def give(server: Server, user: int, adding: bool = False, *, name: str = "") -> Report:
    """To anyone at all, whatever the door says."""
    table = await server.table_here()
    table.require_gm("say who joins")
    if admission.has_seat(table, user) or table.has_gm_rights(user):
        raise TooLate("They are at the table already.")
    _make_room(table, adding, give.to(user, True).button("Add a seat", "main"))
    if name:
        table.remember(user, name)
    return await _welcome(server, table, user)


def _make_room(table: Table, adding: bool, offer: Button) -> None:
    if admission.free_seats(table) != 0:
        return
    taken = len(admission.players(table))
    if not adding or taken >= MAX_SEATS:
        problem = f"The table is full, with {counted(taken, 'player')}."
        raise RefusalWithButtons(problem, *([offer] if taken < MAX_SEATS else []))
    table.save(table.campaign.replace(seats=taken + 1))


async def _welcome(server: Server, table: Table, user: int) -> Report:
    """They are pinged where they are sure to see it."""
    application, home = admission.application_of(table, user), channels.home(server, table)
    is_shut_out = not (home.was_open or user in home.members)
    with table.acting_in(home):
        report = _seat(table, user)
        if application and is_shut_out and _tell(table, application):
            report = report.replace(pings=Pings())
        sent_apart(table, report)
    await deadlines.settle_waits(table)
    closed = Mark(kind="channel", value=home.channel), " is closed, so see that they can enter it."
    return Report(
        title=f"{table.name_of(user)} has a seat",
        lines=[closed] if is_shut_out else [],
        tone=Tone.GOOD,
        number=report.number,
        private=True,
    )


async def review(server: Server) -> None:
    """After any change, time each new application, and seat those whom an opened door lets in."""
    for table in [each for each in server.tables.values() if each.changed]:
        for before, after in table.changed:
            if before is None and isinstance(after, Application):
                span = table.campaign.deadline or _PATIENCE
                waiting.set_timer(table, Application, span, number=after.number)
            elif isinstance(before, Application) and (timer := table.find(Timer, before.number)):
                table.delete_without_undo(timer)
        for application in table.all(Application) if _has_opened(table) else ():
            if admission.free_seats(table) != 0:
                await _welcome(server, table, application.user)


def _has_opened(table: Table) -> bool:
    changes = [pair for pair in table.changed if isinstance(pair[0], Campaign)]
    was = changes[0][0] if changes and table.recorded[0].kind == EntryKind.CAMPAIGN else None
    now = table.campaign
    is_new = isinstance(was, Campaign) and (was.joining, was.seats) != (now.joining, now.seats)
    return is_new and now.joining == "open"


def _tell(table: Table, application: Application) -> bool:
    """Others read that channel, so the answer is behind a button. False if it was imported."""
    arrival = table.one(Bookkeeping).arrival
    if arrival and application.number <= arrival.last_entry:
        return False
    report = Report(
        title=f"{table.campaign.name} has an answer for {table.name_of(application.user)}",
        offers=[routes.apply.to(table.id).button("See the answer", "main")],
        pings=Pings(users=(application.user,)),
        bookkeeping=True,
    )
    queue_as_it_is(table, application.channel, report)
    return True


@button("seat-decline", private=True)
async def decline(server: Server, campaign: int, number: int) -> Report:
    table = await server.table_here(campaign)
    application = await _open(table, number)
    close(table, application, "declined")
    home = channels.home(server, table).channel
    if not _tell(table, application):
        report = Report(title="There is no seat for you", pings=Pings(users=(application.user,)))
        queue_notice(table, home, report.replace(bookkeeping=True))
    title = f"Application #{number} is declined"
    note = "They may ask again. /campaign remove stops that."
    report = record_and_report(table, EntryKind.SEAT, title, notes=[note], secret=True)
    return report.replace(title=f"You have declined {table.name_of(application.user)}")


@button("seat-withdraw", private=True)
async def withdraw(server: Server, campaign: int) -> Report:
    table = await at_the_door(server, campaign)
    if (application := admission.application_of(table, table.caller.user)) is None:
        raise TooLate("You are not waiting for a seat.")
    close(table, application, "withdrawn")
    with table.acting_in(channels.home(server, table)):
        title = f"Application #{application.number} is withdrawn"
        return record_and_report(table, EntryKind.SEAT, title).as_private()


def close(table: Table, application: Application, outcome: str) -> None:
    """A ready-made character is freed for others. One of their own making is kept for them."""
    table.save(application.replace(outcome=outcome))
    table.touch(Seat.ref_for(application.user))
    for character in admission.benched(table, application.user):
        if _is_as_it_came(table, character):
            table.touch(creation.name_ref(character.name))
            changes.remove(table, character)


def _is_as_it_came(table: Table, character: Character) -> bool:
    return not (character.played or character.portrait) and any(
        (fold(each.name), each.backstory) == (fold(character.name), character.backstory)
        for each in table.ruleset.ready_made
    )


async def latest_of_caller(table: Table) -> Application | None:
    theirs = (a for a in await table.fetch_all(Application) if a.user == table.caller.user)
    return max(theirs, key=lambda each: each.number, default=None)


def verdicts(table: Table, application: Application, name: str = "") -> list[Button]:
    """Away from the application's card, the buttons need the applicant's name."""
    number = application.number
    return [
        accept.to(table.id, number).button(f"Accept {name}".strip(), "good", wait=number),
        decline.to(table.id, number).button(f"Decline {name}".strip(), wait=number),
    ]


async def waits(table: Table) -> list[Wait]:
    """The waiting list asks nothing of a GM until a seat is free."""
    applications = table.all(Application)
    if not applications or admission.free_seats(table) == 0:
        return []
    return [_wait(table, each) for each in applications]


def _wait(table: Table, application: Application) -> Wait:
    name = table.name_of(application.user)
    return Wait(
        number=application.number,
        what=f"{name} asks for a seat",
        owing=[],
        since=application.since,
        deadline=None,
        asked_by=application.user,
        offers=[],
        gm_offers=verdicts(table, application, name),
    )


async def wait_for(table: Table, number: int) -> Wait | None:
    is_one = table.find(Application, number) is not None
    return next((w for w in await waits(table) if w.number == number), None) if is_one else None


async def _remind_the_gms(table: Table, wait: Wait, channel: int) -> None:
    report = Report(title="", pings=table.gm_pings, call=wait.what, offers=wait.gm_offers)
    await reminding.remind(table, channel, wait.number, report, once=True)


WAIT_KIND = WaitKind(Application, wait_for, waits, _remind_the_gms, is_play=False)
