"""The adventure that a new campaign can begin with."""

from bot.game.core import roster
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import tell
from bot.game.core.report import Report, TooLate
from bot.game.core.table import Table
from bot.game.documents.belongings import PARTY, Inventory, Note
from bot.game.party import creation
from bot.rules.display import Tone
from bot.rules.errors import Refusal
from bot.rules.ruleset import Ruleset


def has_starter(game: Ruleset) -> bool:
    return game.starter is not None


async def lay_out_starter(table: Table) -> Report:
    table.require_gm("lay out the starter adventure")
    starter = table.ruleset.starter
    if starter is None:
        raise Refusal(f"{table.ruleset.title} has no starter adventure. Leave that option out.")
    if any(note.title == starter.title for note in await table.fetch_all(Note)):
        raise TooLate("The starter is already laid out. /note show has the mission.")
    captain, _ = creation.enrol_ready_made(table, starter.npc, None)
    hold = table.find(Inventory, PARTY) or Inventory(holder=PARTY)
    stocked = {item: hold.items.get(item, 0) + count for item, count in starter.hold.items()}
    briefing = Note(
        id=table.new_id(),
        title=starter.title,
        text=starter.briefing,
        author=0,
        gm_only=False,
        channel=0,
    )
    table.save(hold.replace(items=hold.items | stocked), briefing)
    cargo = ", ".join(f"{item} × {count}" for item, count in starter.hold.items())
    return tell(
        table,
        EntryKind.NOTE,
        starter.title,
        starter.briefing,
        f"In the hold: {cargo}. {roster.names([captain])} is aboard.",
        about=[captain],
        named=False,
        secret=False,
        tone=Tone.GOOD,
    )
