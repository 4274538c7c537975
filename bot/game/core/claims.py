"""What a player asks for and a GM settles with one press."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.documents.pending import Claim
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, tell
from bot.game.core.report import Offer, Report
from bot.game.core.table import Table
from bot.rules.display import Tone, signed
from bot.rules.errors import Refusal

MAX_OPEN = 25


@dataclass(frozen=True)
class Pricing:
    """How a GM says yes to something that must be paid for."""

    currency: str  # one of the sheet's dials
    buttons: Callable[[Claim], list[Offer]]


@dataclass(frozen=True)
class ClaimKind:
    """One sort of thing that can be claimed. A game adds its own to `KINDS`."""

    subject: Callable[[Claim], str]
    grant: Callable[[Table, Claim, Character], Awaitable[Report]]  # once a GM has agreed
    most_xp: int = 0  # or 0 where the answer is yes or no
    guidance: str = ""  # what the GM should weigh
    pricing: Pricing | None = None


def trait_change(skill: str, name: str, bonus: int) -> str:
    if not bonus:
        return f"{skill} trait removed: {name}"
    return f"{skill} {'specialty' if bonus > 0 else 'weakness'}: {name} {signed(bonus)}"


def subject(claim: Claim) -> str:
    return KINDS[claim.kind].subject(claim)


def ask(table: Table, character: Character, kind: str, **details: Any) -> Report:
    fields = {"number": table.next_number, "character": character.id, "since": table.now}
    claim = Claim.model_validate({"kind": kind, **fields, **details})
    waiting = [other for other in table.all(Claim) if other.character == character.id]
    for other in waiting:
        if other.replace(number=claim.number, since=claim.since) == claim:
            raise Refusal(f"That is already waiting for a GM, as #{other.number}.")
    if len(waiting) >= MAX_OPEN:
        raise Refusal(
            f"{character.name} has {MAX_OPEN} claims waiting. Let a GM settle some first."
        )
    table.save(claim)
    said = claim.text and claim.kind != "trait"
    report = tell(
        table,
        EntryKind.CLAIM,
        subject(claim),
        f"For check #{claim.check}" if claim.check else "",
        f"“{claim.text}”" if said else "",
        about=[character],
        acted=(character.id,) if claim.kind in ("study", "favour") else (),
    )
    call = f"GM, settle this for {character.name}. {subject(claim)}"
    return report.replace(opens_board=True, pings=table.gm_pings, call=call)


async def open_claim(table: Table, number: int) -> Claim:
    claim = await table.fetch(Claim, number)
    if claim is None:
        raise Refusal(f"Claim #{number} was undone, so there is nothing to settle.")
    if claim.shelved:
        raise Refusal(f"Claim #{number} has been settled already. A GM can /undo that.")
    return claim


async def quotable(table: Table, claim: Claim) -> str:
    """What the player wrote, if this channel may know it."""
    opening = await table.journal.get(claim.number)
    return claim.text if opening and table.public_reader.reading(opening) else ""


async def settle(table: Table, number: int, granted: int, price: int = 0) -> Report:
    table.require_gm("settle a claim")
    claim = await open_claim(table, number)
    table.save(claim := claim.replace(granted=granted, price=price, settled_by=table.caller.user))
    character = table.character(claim.character)
    if granted:
        report = await KINDS[claim.kind].grant(table, claim, character)
    else:
        title = f"Claim #{number} declined"
        report = tell(
            table, EntryKind.CLAIM, title, subject(claim), about=[character], tone=Tone.MIXED
        )
    return report.replace(pings=owners(character))


async def ask_to_give(table: Table, character_id: int) -> Report:
    character = table.character(character_id)
    roster.require_control(table, character)
    if character.may_give:
        raise Refusal(f"{character.name} may already give things away.")
    return ask(table, character, "giving")


def _trait_wanted(claim: Claim) -> str:
    wish = f"{claim.text} {signed(claim.bonus)} in" if claim.bonus else f"drop {claim.text} from"
    return f"Trait claim: {wish} {claim.skill}"


async def _grant_trait(table: Table, claim: Claim, character: Character) -> Report:
    sheet, *_ = character.sheet.with_trait(claim.skill, claim.text, claim.bonus)
    table.save(character.replace(sheet=sheet))
    title = trait_change(claim.skill, claim.text, claim.bonus)
    return tell(table, EntryKind.CHARACTER, title, about=[character], tone=Tone.GOOD)


async def _allow_giving(table: Table, claim: Claim, character: Character) -> Report:
    table.save(character.replace(may_give=True))
    title = f"May now give away {table.ruleset.money} and items"
    return tell(table, EntryKind.CHARACTER, title, about=[character], tone=Tone.GOOD)


KINDS = {
    "trait": ClaimKind(_trait_wanted, _grant_trait),
    "giving": ClaimKind(
        lambda _: "Asks to be allowed to give away Credits and items", _allow_giving
    ),
}
