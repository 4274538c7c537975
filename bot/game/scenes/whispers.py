"""A private word between the GMs and some players."""

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.text import clean_prose
from bot.game.core import admission, roster
from bot.game.core.documents.campaign import Member
from bot.game.core.documents.characters import Character
from bot.game.core.documents.scenes import MAX_IN_A_CAST
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, record_and_report, sent_apart
from bot.game.core.report import Mark, Pings, Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.scenes import threads
from bot.game.scenes.threads import Wanted

MAX_WHISPER = 2000


def require_whisperer(table: Table) -> None:
    table.require_unarchived()
    admission.require_seat(table)
    table.require_voice()


def players_named(table: Table, who: str | None) -> list[Character]:
    named = roster.several(table, who) if who else []
    if npcs := [each for each in named if each.npc]:
        raise Refusal(f"Name only players' characters, and leave out {roster.names(npcs)}.")
    if len(named) > MAX_IN_A_CAST:
        raise Refusal(f"A thread can be for {MAX_IN_A_CAST} characters.")
    return named


async def thread_wanted(table: Table, who: str | None, text: str) -> Wanted:
    """A GM names the players. A player whispers to the GMs, and may name others too."""
    require_whisperer(table)
    _prose(text)
    named = players_named(table, who)
    if table.is_gm:
        if not any(each.owner != table.caller.user for each in named):
            raise Refusal("Pick whom to whisper to.")
        return private_thread(table, named, (table.caller.user,))
    return private_thread(table, [roster.named(table, None), *named], _gms(table))


def private_thread(table: Table, characters: list[Character], gms: tuple[int, ...]) -> Wanted:
    names = roster.names(list({each.id: each for each in characters}.values()))
    return threads.private(table, f"Whisper: {names}", owners(*characters).users, gms)


def _gms(table: Table) -> tuple[int, ...]:
    """A role cannot be added to a thread, so those who have it are known by having played."""
    known = (m.user for m in table.all(Member) if m.gm and table.has_gm_rights(m.user))
    if not (gms := tuple(dict.fromkeys((*table.gm_pings.users, *known)))):
        raise Refusal("I know of no GM to whisper to. One must use a command here first.")
    return gms


def _prose(text: str) -> str:
    if prose := clean_prose(text, "whisper", MAX_WHISPER):
        return prose
    raise Refusal("The whisper is empty. Write something in it.")


async def send(
    server: Server, campaign: int | None, wanted: Wanted, thread: int, text: str
) -> Report:
    table = await server.table_here(campaign)
    require_whisperer(table)
    prose, name = _prose(text), table.caller.name
    with table.acting_in(threads.adopt(server, table, wanted, thread)):
        report = record_and_report(table, EntryKind.NOTE, "A whisper", prose, final=True)
        card = report.replace(
            title="",
            who=name,
            lines=[(Mark(kind="markdown", value=prose),)],
            pings=Pings(users=wanted.people),
            call=f"{name} whispers",
        )
        sent_apart(table, card)
    where = "Go on in ", Mark(kind="channel", value=thread), "."
    return Report(title="Whispered", lines=[where], tone=Tone.FAIR, private=True)
