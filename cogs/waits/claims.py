"""The card of something that a player has asked a GM for."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.common.display import Tone
from bot.game.core import claims
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.ui import markdown as md
from bot.ui.card import Card, Row, in_rows
from bot.ui.controls import control
from bot.ui.live_cards import live_card
from bot.ui.outgoing.reply import Reply


async def _claim_details(table: Table, number: int) -> Card:
    table.require_gm("see the details of a claim")
    return replace(await claim_card(table, await claims.open_claim(table, number)), private=True)


@control("claim-view")
async def claim_view(reply: Reply, number: int) -> None:
    await reply.open(await reply.run(_claim_details, number))


def claim_button(table: Table, claim: Claim) -> Button:
    name = md.short_name(table.character(claim.character).name, 20)
    label = f"{name}'s {claims.kind_of(table, claim).noun}"
    return claim_view.to(claim.number).button(label, "main", wait=claim.number)


@live_card(EntryKind.CLAIM)
async def draw_claim(table: Table, number: int) -> Card | None:
    claim = await table.fetch(Claim, number)
    return await claim_card(table, claim) if claim else None


# By kind of claim: more lines for its card, and whether a GM would be shown more than that.
EVIDENCE: dict[str, Callable[[Table, Claim], Awaitable[tuple[list[str], bool]]]] = {}


async def claim_card(table: Table, claim: Claim) -> Card:
    character = table.character(claim.character)
    lines = [md.esc(f"“{claim.text}”")] if claim.text and claim.kind != "trait" else []
    concealed = False
    if show_evidence := EVIDENCE.get(claim.kind):
        evidence, concealed = await show_evidence(table, claim)
        lines += evidence
    if claim.granted is None:
        lines.append(f"*{_question(table, claim, character)}*")
    else:
        lines.insert(
            0, f"**{_verdict(table, claim)}** by {md.esc(table.name_of(claim.settled_by))}"
        )
    details = [[claim_view.to(claim.number).button("Details for the GM")]] if concealed else []
    return Card(
        author=character.name,
        icon=character.portrait,
        title=md.esc(claims.subject(table, claim)),
        body="\n".join(lines),
        tone=Tone.PLAIN if claim.granted is None else Tone.GOOD if claim.granted else Tone.MIXED,
        footer=f"#{claim.number}",
        rows=[]
        if claim.shelved
        else [*_verdicts(table, claim), *(details if table.for_everyone else [])],
    )


def _pays_xp(table: Table, claim: Claim) -> bool:
    return bool(claims.kind_of(table, claim).most_xp)


def _question(table: Table, claim: Claim, character: Character) -> str:
    kind = claims.kind_of(table, claim)
    if kind.pricing:
        currency = table.ruleset.words.get(kind.pricing.currency, kind.pricing.currency)
        held = (
            ""
            if character.npc
            else f" They have {character.sheet.adjustable_stats()[currency].value}."
        )
        return f"GM: how much {currency} does it cost?{held}"
    question = "GM: how much XP? 0 declines." if kind.most_xp else "A GM decides."
    return f"{question} {kind.guidance}".strip()


def _verdict(table: Table, claim: Claim) -> str:
    if not claim.granted:
        return "Declined"
    if pricing := claims.kind_of(table, claim).pricing:
        currency = table.ruleset.words.get(pricing.currency, pricing.currency)
        return f"Granted for {claim.price} {currency}" if claim.price else "Granted free"
    return f"{claim.granted} XP granted" if _pays_xp(table, claim) else "Approved"


def _verdicts(table: Table, claim: Claim) -> list[Row]:
    decline = claims.settle.to(claim.number, 0).button("Decline")
    if pricing := claims.kind_of(table, claim).pricing:
        return [*in_rows(pricing.buttons(claim), 3), [decline]]
    if _pays_xp(table, claim):
        most = claims.kind_of(table, claim).most_xp
        amounts = [claims.settle.to(claim.number, xp).button(str(xp)) for xp in range(most + 1)]
        return in_rows(amounts, 3)
    approve = claims.settle.to(claim.number, 1).button("Approve", "good")
    return [[approve, decline]]
