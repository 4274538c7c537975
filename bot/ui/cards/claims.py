"""A claim's live card."""

from collections.abc import Awaitable, Callable

from bot.game.core import controls
from bot.game.core.table import Table
from bot.game.documents.pending import Claim
from bot.game.waits import claims
from bot.rules.display import Tone
from bot.ui import markdown as md
from bot.ui.card import Card, Row, in_rows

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
        lines.append("*GM: how much XP? 0 declines.*" if _pays_xp(claim) else "*For a GM.*")
    else:
        granted = f"{claim.granted} XP granted" if _pays_xp(claim) else "Approved"
        verdict = granted if claim.granted else "Declined"
        lines.insert(0, f"**{verdict}** by {md.esc(table.name_of(claim.settled_by))}")
    details = (
        [[controls.claim_view(claim.number).button("Details for the GM")]] if concealed else []
    )
    return Card(
        author=character.name,
        icon=character.portrait,
        title=md.esc(claims.subject(claim)),
        body="\n".join(lines),
        tone=Tone.PLAIN if claim.granted is None else Tone.GOOD if claim.granted else Tone.MIXED,
        footer=f"#{claim.number}",
        rows=[] if claim.shelved else [*_verdicts(claim), *(details if table.for_everyone else [])],
    )


def _pays_xp(claim: Claim) -> bool:
    return bool(claims.KINDS[claim.kind].most_xp)


def _verdicts(claim: Claim) -> list[Row]:
    if _pays_xp(claim):
        most = claims.KINDS[claim.kind].most_xp
        amounts = [controls.claim(claim.number, xp).button(str(xp)) for xp in range(most + 1)]
        return in_rows(amounts, 3)
    approve = controls.claim(claim.number, 1).button("Approve", "good")
    return [[approve, controls.claim(claim.number, 0).button("Decline")]]
