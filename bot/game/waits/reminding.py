"""Each person's one reminder: what it lists, and when it is sent, shortened and deleted."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from bot.common.durations import HOUR
from bot.game.core import claims, links
from bot.game.core.documents.campaign import ChannelInfo, Member
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.journalling import limit_pings, outlet_for, queue_notice
from bot.game.core.report import Pings, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.waits import deadlines, outbox, prose_answers, waiting
from bot.game.waits.documents import Ended, Reminder, Sent
from bot.game.waits.waiting import Wait, WaitKind
from db.journal import Query

MOST_LISTED = 6
TIME_TO_ANSWER = HOUR  # which must be left after quiet hours, or they hold nothing back
_NOT_OWED = tuple(kind.ref_for() for kind in (Character, ChannelInfo, Member))


class Debt(NamedTuple):
    number: int
    what: str
    post: str | None
    channel: int
    deadline: int | None
    for_the_channel: bool  # all who read the reminder's channel may know of it
    for_its_owner: bool  # it is in an open channel, or one where they have played


@dataclass(frozen=True)
class Draft:
    """A reminder as it should now read. With no debts, it is to be deleted."""

    reminder: Reminder
    debts: list[Debt]
    campaign: str
    name: str  # of the person
    channel: int

    @property
    def lead(self) -> Debt | None:
        """What a new message is about, if one is still called for."""
        about = self.reminder.about if self.reminder.unsent else None
        return next((debt for debt in self.debts if debt.number == about), None)

    def may_wait_until(self, moment: int, now: int) -> bool:
        ahead = (debt.deadline for debt in self.debts if debt.deadline and debt.deadline > now)
        return all(moment + TIME_TO_ANSWER <= deadline for deadline in ahead)


async def remind(
    table: Table, channel: int, number: int, report: Report, *, once: bool = False
) -> None:
    """Remind those whom the report pings of a wait. It replaces any reminder that they have.

    With `once`, nobody is told again whose reminder lists the wait already.
    """
    if report.pings.roles:  # a role has no reminder of its own
        for_roles = report.replace(pings=Pings(roles=report.pings.roles), bookkeeping=True)
        for_roles = for_roles.replace(title=report.title or report.call, number=number)
        queue_notice(table, channel, for_roles)
    found = await deadlines.find_wait(table, number)
    for user in limit_pings(table, channel, report).pings.users:
        former = table.find(Reminder, user) or Reminder(user=user, channel=channel, about=number)
        if once and number in former.lists:
            continue
        is_chasing = found and not owes(table, user, *found)
        reminder = former.replace(
            channel=channel,
            about=number,
            unsent=report.replace(pings=Pings(users=(user,))),
            lists=_with(number, former.lists),
            to_settle=_with(number, former.to_settle) if is_chasing else former.to_settle,
            attempts=0,
            send_at=table.now,
        )
        table.save_without_undo(reminder)


async def tell_asker(table: Table, number: int, asker: Pings, call: str) -> None:
    """A wait's card has its result, but an edit rings nobody, and whoever asked must go on."""
    opening, home = await table.opening(number), await waiting.home_of(table, number)
    report = Report(title="", pings=asker, call=call).sparing(table.caller.user)
    if not (opening and opening.message):
        may_show = table.was_open(home) or outlet_for(table, home) == home
        queue_notice(table, home, report.replace(number=number, opens_live_card=may_show))
        return
    await remind(table, home, number, report)
    ended = Ended(what=call, last_entry=table.next_number - 1)
    for reminder in (table.find(Reminder, user) for user in report.pings.users):
        if reminder and reminder.about == number:
            kept = {key: each for key, each in reminder.ended.items() if key in reminder.lists}
            table.save_without_undo(reminder.replace(ended=kept | {number: ended}))


def _with(number: int, numbers: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(dict.fromkeys((number, *numbers)))[:MOST_LISTED]


def owes(table: Table, user: int, kind: WaitKind, wait: Wait) -> bool:
    late = prose_answers.unanswered(table, kind, wait)
    if any(character.owner == user for character in late):
        return True
    is_gm = table.is_gm if user == table.caller.user else table.has_gm_rights(user)
    return is_gm and (not wait.owing or any(character.npc for character in late))


async def _is_owed(table: Table, reminder: Reminder, number: int) -> bool:
    if table.campaign.archived or waiting.clocks_run_from(table) > table.now:
        return False
    if claim := table.find(Claim, number):
        return not claim.shelved
    found = await deadlines.find_wait(table, number)
    if not found and (ended := reminder.ended.get(number)):
        since = Query(limit=1, actor=reminder.user, after=ended.last_entry)
        later = (entry for entry in table.recorded if entry.number > ended.last_entry)
        has_acted = any(entry.actor == reminder.user for entry in later)
        return not (has_acted or await table.journal.first(since))
    if not found or not (number in reminder.to_settle or owes(table, reminder.user, *found)):
        return False
    return not await waiting.is_paused(table, number)


async def _still_owed(table: Table, reminder: Reminder) -> tuple[int, ...]:
    return tuple([number for number in reminder.lists if await _is_owed(table, reminder, number)])


async def review(server: Server) -> None:
    """After any change, have each reminder redrawn that lists something which is now answered."""
    written = server.transaction.batch.documents
    for table in server.tables.values():
        has_changed = table.recorded or written
        if not (has_changed and table.id in server.directory.campaigns and table.all(Reminder)):
            continue
        # Most commands change only a sheet, which answers nothing that anyone else owes.
        is_wide = not all(ref.startswith(_NOT_OWED) for _, ref in written)
        is_wide = is_wide or bool(waiting.whose_state_changed(table))
        for reminder in table.all(Reminder):
            is_due = reminder.attempts or (reminder.send_at or table.now + 1) <= table.now
            may_differ = not is_due and (is_wide or reminder.user == server.caller.user)
            if may_differ and await _still_owed(table, reminder) != reminder.lists:
                table.save_without_undo(reminder.replace(send_at=table.now))


def take_down(server: Server, table: Table, user: int | None = None) -> None:
    """Before a campaign, or one person's part in it, is erased along with the record of them."""
    for reminder in table.all(Reminder):
        if reminder.sent and user in (None, reminder.user):
            server.unwanted.append((reminder.sent.channel, reminder.sent.message))


def take(table: Table, in_hand: Container[str] = ()) -> list[Reminder]:
    """Those to see to now. Like a notice's, each attempt is counted before it is made."""
    due = [each for each in table.all(Reminder) if each.due and each.due <= table.now]
    taken = [each for each in due if each.ref not in in_hand]
    for reminder in taken:
        if retry_at := outbox.next_attempt(table, reminder.attempts):
            table.save_without_undo(
                reminder.replace(attempts=reminder.attempts + 1, send_at=retry_at)
            )
        else:
            table.delete_without_undo(reminder)
    return taken


async def draft_of(table: Table, reminder: Reminder) -> Draft:
    numbers = await _still_owed(table, reminder)
    if reminder.unsent and reminder.about in numbers:
        numbers = tuple(dict.fromkeys([*numbers, *await _all_owed(table, reminder.user)]))
    channel = outlet_for(table, reminder.channel) or reminder.channel
    debts = [await _debt(table, reminder, number, channel) for number in numbers[:MOST_LISTED]]
    return Draft(reminder, debts, table.campaign.name, table.name_of(reminder.user), channel)


async def _all_owed(table: Table, user: int) -> list[int]:
    waits = [
        wait
        for kind, wait in await deadlines.with_kinds(table)
        if owes(table, user, kind, wait) and not await waiting.is_paused(table, wait.number)
    ]
    waits.sort(key=lambda wait: (wait.deadline is None, wait.deadline))
    asked = await table.all_in_turns(Claim) if table.has_gm_rights(user) else []
    return [each.number for each in waits] + [each.number for each in asked]


async def _debt(table: Table, reminder: Reminder, number: int, shown_in: int) -> Debt:
    opening, found = await table.opening(number), await deadlines.find_wait(table, number)
    home = opening.channel if opening else shown_in
    if found:
        what, deadline = found[1].what, found[1].deadline
        if number in reminder.to_settle:
            what = f"Decide for {waiting.few_names(found[1].owing)}: {what}"
    elif number in reminder.ended:
        what, deadline = reminder.ended[number].what, None
    else:
        claim = table.find(Claim, number)
        assert claim is not None
        what = f"{table.character(claim.character).name}: {claims.subject(table, claim)}"
        deadline = None
    is_open = bool(opening and table.public_reader.reading(opening))
    place = table.find(ChannelInfo, home)
    post = links.post_of(table, opening) if opening else None
    has_played = place is not None and reminder.user in place.members
    return Debt(
        number, what, post, home, deadline, is_open or home == shown_in, is_open or has_played
    )


async def hold(table: Table, draft: Draft, until: int) -> None:
    if (reminder := table.find(Reminder, draft.reminder.user)) and _is_drafted(reminder, draft):
        table.save_without_undo(reminder.replace(lists=_numbers(draft), attempts=0, send_at=until))


async def note_shown(table: Table, draft: Draft, sent: Sent | None) -> None:
    """`sent` is the message that now stands, if any does."""
    if (reminder := table.find(Reminder, draft.reminder.user)) is None:
        return
    if not _is_drafted(reminder, draft):
        table.save_without_undo(reminder.replace(sent=sent))
    elif sent:
        table.save_without_undo(
            reminder.replace(
                sent=sent, lists=_numbers(draft), unsent=None, attempts=0, send_at=None
            )
        )
    else:
        table.delete_without_undo(reminder)


def _is_drafted(reminder: Reminder, draft: Draft) -> bool:
    """False if something new was added while Discord was being told."""
    return (reminder.about, reminder.unsent) == (draft.reminder.about, draft.reminder.unsent)


def _numbers(draft: Draft) -> tuple[int, ...]:
    return tuple(debt.number for debt in draft.debts)
