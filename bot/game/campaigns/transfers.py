"""Moving characters from one of a server's campaigns to another."""

from collections.abc import Sequence

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.game.campaigns import campaigns
from bot.game.characters import changes, creation
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.documents.references import for_character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.fights.documents import Fighter, PendingAttack, Turns
from bot.game.requests.documents import OpposedCheck
from bot.game.waits import deadlines


async def transfer(server: Server, query: str | None, campaign: str) -> Report:
    source, target = await server.table_here(), await campaigns.by_name(server, campaign)
    source.require_gm("move a character out of this campaign")
    target.require_gm(f"move a character into {target.campaign.name}")
    character = roster.named(source, query, retired=True)
    if source is target:
        raise Refusal(f"{character.name} is already in {target.campaign.name}.")
    if not target.campaign.game.fits(character.sheet):
        raise Refusal(
            f"{target.campaign.name} plays {target.ruleset.title}, so this sheet does not fit."
        )
    leaving, _ = await _move(source, target, [character])
    return leaving


async def adopt(server: Server, campaign: int) -> Report:
    target = await server.table_here(campaign)
    target.require_gm("adopt characters")
    orphans = await campaigns.adoptable(server, target)
    if not orphans:
        raise Refusal("The default campaign has no characters left to adopt.")
    source = await server.table(server.directory.default or 0)
    # If the default campaign has no GM, the GM of any other may take its characters.
    if source.campaign.has_gm and not source.caller.manage_server:
        source.require_gm(f"take the characters of {source.campaign.name}")
    _, arriving = await _move(source, target, orphans)
    rest = f"The hold, purse, notes, macros and journal stay with {source.campaign.name}."
    return arriving.replace(hints=[rest])


async def _move(source: Table, target: Table, movers: Sequence[Character]) -> tuple[Report, Report]:
    await _require_unengaged(source, movers)
    actives = [c for c in movers if c.owner and roster.chosen(source, c.owner) == c]
    arrived = []
    for character in movers:
        creation.require_room(target, character.owner)
        target.touch(creation.name_ref(creation.free_name(target, character.name)))
        source.touch(creation.name_ref(character.name))
        moved = character.replace(id=target.new_id(), sheet=character.sheet.replace(window=None))
        moved = creation.seat(
            target, moved, activate=character in actives, trusted=character.may_give
        )
        arrived.append(moved)
        for document in changes.documents_of(source, character):
            target.save(for_character(document, moved.id))
        changes.remove(source, character)
    shown = [c for c in arrived if not c.npc] or arrived
    public, names = not shown[0].npc, roster.names(shown)
    return (
        record_and_report(
            source,
            EntryKind.CHARACTER,
            f"Moved to {target.campaign.name}",
            names,
            secret=not public,
            final=True,
        ),
        record_and_report(
            target,
            EntryKind.CHARACTER,
            f"Arrived from {source.campaign.name}",
            names,
            about=shown,
            named=False,
            tone=Tone.GOOD,
            final=True,
        ),
    )


async def _require_unengaged(table: Table, movers: Sequence[Character]) -> None:
    turns = table.find(Turns)
    engaged = {c.id for wait in await deadlines.all_waits(table) for c in wait.owing}
    engaged |= {fighter.character for fighter in table.all(Fighter)}
    engaged |= {strike.attacker for strike in table.all(PendingAttack) if strike.attacker}
    engaged |= {opposed.challenger for opposed in table.all(OpposedCheck)}
    engaged |= {claim.character for claim in table.all(Claim)} | set(turns.order if turns else ())
    if busy := [character for character in movers if character.id in engaged]:
        raise Refusal(
            f"{roster.names(busy)}: a roll, claim, fight or order of turns is still open in"
            f" {table.campaign.name}. Close it first; /waiting there lists them.",
            Remedy.WAITING,
        )
