"""A build that is beyond the usual limits, and counts only once a GM has approved it."""

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.core import claims
from bot.game.core.claims import ClaimKind
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_notice, record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table


def ask_for_build(table: Table, character: Character) -> None:
    """Call it after the entry that made or changed the character."""
    if (excess := character.sheet.awaits_approval) and not character.benched:
        waiting = (c for c in table.all(Claim) if c.character == character.id)
        if not any((claim.kind, claim.text) == ("build", excess) for claim in waiting):
            claim = claims.ask(table, character, "build", text=excess)
            queue_notice(table, table.caller.channel, claim, [table.next_number - 1])


async def _approve_build(table: Table, claim: Claim, character: Character) -> Report:
    if character.sheet.awaits_approval != claim.text:
        raise Refusal(f"{character.name}'s skills have changed since. Press Decline to close this.")
    table.save(character.replace(sheet=character.sheet.approved()))
    return record_and_report(
        table, EntryKind.CHARACTER, "Is approved for play", about=[character], tone=Tone.GOOD
    )


CLAIM_KINDS = {
    "build": ClaimKind(
        lambda _: "Asks for skills beyond the usual limits",
        _approve_build,
        guidance="They cannot roll until you approve, or they change their skills.",
        noun="skills",
    ),
}
