"""What a player asks for and a GM settles with one press."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.game.core.caller import Access
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import MAX_CLAIMS, Claim
from bot.game.core.documents.scenes import Cast
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.hooks import Hook
from bot.game.core.journalling import record_and_report, sent_apart
from bot.game.core.report import Button, Pings, Report
from bot.game.core.routing import button
from bot.game.core.table import Table


@dataclass(frozen=True)
class Pricing:
    """How a GM says yes to something that must be paid for."""

    currency: str  # one of the sheet's adjustable stats
    buttons: Callable[[Claim], list[Button]]


@dataclass(frozen=True)
class ClaimKind:
    """One sort of thing that can be claimed. `features.py` lists them."""

    subject: Callable[[Claim], str]  # to follow a name: "Asks for Science XP"
    grant: Callable[[Table, Claim, Character], Awaitable[Report]]  # once a GM has agreed
    most_xp: int = 0  # or 0 where the answer is yes or no
    guidance: str = ""  # what the GM should weigh
    pricing: Pricing | None = None
    noun: str = "request"  # what is wanted, as in "Mara's XP"
    is_story: bool = False  # so its card and its answer stay in a followed channel


KINDS = Hook[dict[str, ClaimKind]]()


def kind_of(table: Table, claim: Claim) -> ClaimKind:
    return table.hooks[KINDS][claim.kind]


def subject(table: Table, claim: Claim) -> str:
    return kind_of(table, claim).subject(claim)


def summary(table: Table, claim: Claim) -> str:
    """Such as "Mara asks for Science XP"."""
    wish = subject(table, claim)
    return f"{table.character(claim.character).name} {wish[0].lower()}{wish[1:]}"


def ask(table: Table, character: Character, kind: str, **details: Any) -> Report:
    fields = {"number": table.next_number, "character": character.id, "since": table.now}
    claim = Claim.model_validate({"kind": kind, **fields, **details})
    waiting = [other for other in table.all(Claim) if other.character == character.id]
    for other in waiting:
        if other.replace(number=claim.number, since=claim.since) == claim:
            raise Refusal(f"That is already waiting for a GM, as #{other.number}.")
    if len(waiting) >= MAX_CLAIMS:
        raise Refusal(
            f"{character.name} has {MAX_CLAIMS} requests waiting. Let a GM answer some first."
        )
    table.save(claim)
    said = claim.text and claim.kind != "trait"
    report = record_and_report(
        table,
        EntryKind.CLAIM,
        subject(table, claim),
        f"For check #{claim.check}" if claim.check else "",
        f"“{claim.text}”" if said else "",
        about=[character],
        acted=(character.id,) if claim.kind in ("study", "favour") else (),
        part_of=table.recorded[0].number if kind == "build" and table.recorded else None,
    )
    return report.replace(
        opens_live_card=True,
        pings=table.gm_pings,
        call=summary(table, claim),
        bookkeeping=not kind_of(table, claim).is_story,
    )


async def open_claim(table: Table, number: int) -> Claim:
    claim = await table.fetch(Claim, number)
    if claim is None:
        raise Refusal(f"Claim #{number} was undone, so there is nothing to settle.")
    if claim.shelved:
        raise Refusal(f"Claim #{number} has been settled already. A GM can undo that.", Remedy.UNDO)
    return claim


async def quotable(table: Table, claim: Claim) -> str:
    """What the player wrote, if this channel may know it."""
    opening = await table.journal.get(claim.number)
    return claim.text if opening and table.public_reader.reading(opening) else ""


@button("claim")
async def settle(table: Table, number: int, granted: int, *, price: int = 0) -> Report:
    table.require_gm("settle a claim")
    claim = await open_claim(table, number)
    claim = claim.replace(granted=granted, price=price, settled_by=table.caller.user)
    opening = await table.opening(number)
    is_closed = opening and opening.channel not in table.public_reader.channels
    is_apart = opening and claim.kind == "travel" and _in_another_scene(table, opening.channel)
    home = table.find(ChannelInfo, opening.channel) if opening and (is_closed or is_apart) else None
    if home is None or table.caller.access(home.parent) is Access.GONE:
        return await _answer(table, claim)
    with table.acting_in(home):  # what was asked behind closed doors is answered there
        return sent_apart(table, await _answer(table, claim))


def _in_another_scene(table: Table, channel: int) -> bool:
    return table.find(Cast, channel) != table.find(Cast, table.caller.channel)


async def _answer(table: Table, claim: Claim) -> Report:
    table.save(claim)
    character = table.character(claim.character)
    if claim.granted:
        report = await kind_of(table, claim).grant(table, claim, character)
    else:
        title = f"Claim #{claim.number} declined"
        report = record_and_report(
            table, EntryKind.CLAIM, title, subject(table, claim), about=[character], tone=Tone.MIXED
        )
    return report.replace(pings=Pings(), bookkeeping=not kind_of(table, claim).is_story)
