"""A person's games on one server, and what each wants of them, as far as they may read it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.common.display import counted
from bot.game.campaigns import channels
from bot.game.core import claims, links, roster
from bot.game.core.caller import Access
from bot.game.core.documents.campaign import ChannelInfo, Member
from bot.game.core.documents.characters import Absence, Character
from bot.game.core.documents.claims import Claim
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.core.visibility import Reader
from bot.game.waits import deadlines, reminding, waiting
from bot.game.waits.waiting import Wait, WaitKind

_UNREADABLE = "Something in a channel that is closed to you: see /waiting"


@dataclass(frozen=True)
class Owed:
    what: str
    since: int
    deadline: int | None = None
    post: str | None = None

    @property
    def urgency(self) -> tuple[bool, int]:
        """The soonest deadline comes first, and after all deadlines the longest wait."""
        return self.deadline is None, self.deadline or self.since


@dataclass(frozen=True, kw_only=True)
class Game:
    guild: int
    campaign: int
    name: str
    place: ChannelInfo
    is_gm: bool
    characters: list[str]
    owed: Sequence[Owed]  # the most urgent first
    others_move: str
    away: bool
    away_until: int | None
    break_until: int | None

    @property
    def order(self) -> tuple[object, ...]:
        urgency = self.owed[0].urgency if self.owed else ()
        return not self.owed, urgency, self.name.casefold(), self.guild, self.campaign


async def of_caller(server: Server, among: Collection[int] | None = None) -> list[Game]:
    """Those that they play in or run, among these campaigns or all."""
    campaigns = [each for each in server.directory.campaigns if among is None or each in among]
    tables = [await server.table(each) for each in campaigns]
    return await _games(
        server,
        [table for table in tables if table.is_gm or characters_of(table, table.caller.user)],
    )


async def perhaps_of_caller(server: Server) -> list[Game]:
    """For a caller whose roles are not known, and so with any that a role may make theirs."""

    def may_be_theirs(table: Table) -> bool:
        campaign, has_acted = table.campaign, table.find(Member, server.caller.user)
        by_role = campaign.gm_roles or (has_acted and not campaign.has_gm)
        return bool(table.is_gm or by_role or characters_of(table, table.caller.user))

    return await _games(server, list(filter(may_be_theirs, await server.all_tables())))


def characters_of(table: Table, user: int) -> list[Character]:
    """Someone whose only character has died is still at the table."""
    own = [each for each in table.all(Character) if each.owner == user]
    return [each for each in own if not each.retired] or [each for each in own if each.died][-1:]


async def _games(server: Server, tables: Sequence[Table]) -> list[Game]:
    found = [await _game(server, table) for table in tables if not table.campaign.archived]
    return [game for game in found if game]


async def _game(server: Server, table: Table) -> Game | None:
    known = channels.known(server, table)
    table.reader = Reader.of(table.caller, table.is_gm, known)
    readable = (each for each in known if each.channel in table.reader.channels)
    existing = (each for each in readable if table.caller.access(each.parent) is not Access.GONE)
    if (place := await channels.latest(table, existing)) is None:
        return None
    characters, absence = (
        characters_of(table, table.caller.user),
        table.find(Absence, table.caller.user),
    )
    has_said_away = any(roster.has_said_away(table, each) for each in characters)
    owed, others_move = await _waits(table)
    owed += await _claims(table) if table.is_gm else []
    resumes = waiting.clocks_run_from(table)
    return Game(
        guild=table.caller.guild,
        campaign=table.id,
        name=table.campaign.name,
        place=place,
        is_gm=table.is_gm,
        characters=[each.name for each in characters],
        owed=sorted(owed, key=lambda each: each.urgency),
        others_move=others_move,
        away=any(roster.is_away(table, each) for each in characters),
        away_until=absence.until if absence and has_said_away else None,
        break_until=resumes if resumes > table.now else None,
    )


async def _waits(table: Table) -> tuple[list[Owed], str]:
    """What the caller owes, and whom the latest of the other waits is for."""
    owed, others_move = [], ""
    found = await deadlines.with_kinds(table)
    for kind, wait in sorted(found, key=lambda pair: pair[1].number):
        entry = await table.opening(wait.number)
        if entry is None or await waiting.is_paused(table, wait.number):
            continue
        is_readable = entry.channel in table.reader.channels
        if not _is_for_caller(table, kind, wait):
            if is_readable and table.reader.reading(entry):
                others_move = f"Waiting for {waiting.few_names(wait.answerers)}"
        elif is_readable:
            owed.append(Owed(wait.what, wait.since, wait.deadline, links.post_of(table, entry)))
        elif not wait.is_informal:  # /waiting lets them answer it from anywhere
            owed.append(Owed(_UNREADABLE, wait.since, wait.deadline))
    return owed, others_move


def _is_for_caller(table: Table, kind: WaitKind, wait: Wait) -> bool:
    """What is overdue is for a GM to settle, whoever owes it."""
    is_overdue = wait.deadline is not None and wait.deadline <= table.now
    if table.is_gm and is_overdue and not wait.is_informal:
        return True
    return not wait.stalled and reminding.owes(table, table.caller.user, kind, wait)


async def _claims(table: Table) -> list[Owed]:
    """The oldest stands for them all."""
    if not (unsettled := await table.all_in_turns(Claim)):
        return []
    oldest, entry = unsettled[0], await table.opening(unsettled[0].number)
    what = f"Decide {counted(len(unsettled), 'claim')}"
    if entry is None or not table.reader.reading(entry):
        return [Owed(what, oldest.since)]
    if not unsettled[1:]:
        what = f"{table.character(oldest.character).name}: "
        what += claims.subject(table, oldest)
    return [Owed(what, oldest.since, post=links.post_of(table, entry))]
