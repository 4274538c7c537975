"""Damage that no attack deals. It is placed as an attack's is, and armour takes nothing off."""

from typing import Unpack

from bot.common.display import Tone
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, sentences
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import exchanges, lineup
from bot.game.waits import waiting


async def inflict(
    table: Table, victim: Character, amount: int, note: str, **record: Unpack[Circumstance]
) -> Report:
    before, home = victim.sheet, await lineup.home_for(table, victim)
    sheet, left, _ = exchanges.wounded(table, victim, before, amount)
    victim, title = table.save_sheet(victim, sheet), f"{victim.name} takes {amount} damage"
    strike = exchanges.await_placing(table, victim, left, table.caller.user, home)
    whole = exchanges.aftermath(table, victim, before, numbers=True, left=left)
    shown = exchanges.aftermath(table, victim, before, numbers=False) if victim.npc else whole
    record["channel"] = home
    number = table.record(
        EntryKind.ADJUST,
        sentences(title, note, shown),
        secret=sentences(title, note, whole),
        about=[victim],
        **record,
    )
    report = Report(
        title=title,
        lines=list(filter(None, (note, shown))),
        tone=Tone.BAD,
        number=number,
        offers=exchanges.placings(table, strike) if strike else exchanges.remains(victim),
        pings=owners(victim),
        call=waiting.call_to([victim], f"place {left} damage") if strike else title,
    )
    return lineup.sent_home(table, home, report)
