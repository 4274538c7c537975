"""What a player makes up, and that counts only once a GM has pressed Approve."""

from dataclasses import replace

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.core import claims, roster
from bot.game.core.claims import ClaimKind, ask
from bot.game.core.documents.characters import Character, handle_of
from bot.game.core.documents.claims import Claim, ClaimedItem
from bot.game.core.documents.items import PARTY
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report, TooLate
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.items import routes
from bot.game.items.holders import Holder, Lot


def ask_for(holder: Holder, item: ClaimedItem) -> Report:
    asker = holder.character or roster.named(holder.table, None)
    return claims.ask(holder.table, asker, "item", item=item.replace(in_hold=not holder.character))


@button(routes.ask_for_item)
async def ask_for_item(table: Table, holder_id: int, name: str) -> Report:
    owner = None if holder_id == PARTY else roster.controlled(table, handle_of(holder_id))
    holder = Holder(table, owner)
    if not (lot := holder.lot(name)).unapproved:
        raise TooLate(f"{holder.subject} has no {name} that needs approval.")
    return ask_for(holder, ClaimedItem(name=name, count=lot.unapproved))


def _wanted(claim: Claim) -> str:
    assert claim.item
    arms = f" ({claim.item.arms})" if claim.item.arms else ""
    return f"Asks for {Lot(claim.item.name, claim.item.count)}{arms}"


async def _approve_item(table: Table, claim: Claim, character: Character) -> Report:
    assert claim.item
    holder = Holder(table, None if claim.item.in_hold else character)
    if not (lot := holder.lot(claim.item.name)).count:
        raise Refusal(f"{holder.subject} no longer has {lot.name}. Press Decline to close this.")
    doubtful, arms = max(0, lot.unapproved - claim.item.count), claim.item.arms or lot.arms
    holder.store(replace(lot, unapproved=doubtful, arms=arms))
    title = _wanted(claim).replace("Asks for", "Approved:", 1)
    return record_and_report(table, EntryKind.ITEM, title, about=[character], tone=Tone.GOOD)


@button("ask-to-give")
async def ask_to_give(table: Table, character_id: int) -> Report:
    character = table.character(character_id)
    roster.require_control(table, character)
    if character.may_give:
        raise Refusal(f"{character.name} may already give things away.")
    return ask(table, character, "giving")


async def _allow_giving(table: Table, claim: Claim, character: Character) -> Report:
    table.save(character.replace(may_give=True))
    title = f"May now give away {table.ruleset.money} and items"
    return record_and_report(table, EntryKind.CHARACTER, title, about=[character], tone=Tone.GOOD)


CLAIM_KINDS = {
    "item": ClaimKind(
        _wanted, _approve_item, guidance="Once approved, it works and can be sold.", noun="item"
    ),
    "giving": ClaimKind(
        lambda _: "Asks to be allowed to give away Credits and items", _allow_giving
    ),
}
