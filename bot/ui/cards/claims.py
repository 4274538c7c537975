"""A claim's live card."""

from bot.game.core.table import Table
from bot.game.documents.pending import Claim
from bot.game.waits import claims
from bot.rules.bad_apple.experience import MAX_AWARD
from bot.rules.display import Tone
from bot.ui import markdown as md
from bot.ui.card import Card, Row, button, in_rows


async def claim_card(table: Table, claim: Claim) -> Card:
    character = table.character(claim.character)
    lines = [md.esc(f"“{claim.text}”")] if claim.text and claim.kind != "trait" else []
    concealed = False
    if claim.check:
        evidence = await claims.evidence(table, claim)
        concealed = evidence.chance is None
        lines += _evidence(claim, evidence, character.name)
    if claim.granted is None:
        lines.append("*GM: how much XP? 0 declines.*" if _pays_xp(claim) else "*For a GM.*")
    else:
        granted = f"{claim.granted} XP granted" if _pays_xp(claim) else "Approved"
        verdict = granted if claim.granted else "Declined"
        lines.insert(0, f"**{verdict}** by {md.esc(table.name_of(claim.settled_by))}")
    details = [[button("Details for the GM", "claim-view", claim.number)]] if concealed else []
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
    return claim.kind in ("study", "trial")


def _evidence(claim: Claim, evidence: claims.Evidence, name: str) -> list[str]:
    def told(text: str, limit: int) -> str:
        return md.esc(md.clip(text.removeprefix(f"{name}: "), limit))

    lines = [f"**Check #{claim.check}** {told(evidence.check, 700) or '(in another channel)'}"]
    if evidence.chance is not None:
        lines.append(f"**Chance of success** {claims.chance_text(evidence.chance)}")
    lines.append(f"**Recent {claim.skill} trials**" + ("" if evidence.recent else " none"))
    for award, text, check in evidence.recent:
        lines.append(f"#{award.number} {told(text, 120)} · {md.when(award.at)}")
        lines += [f"↳ {told(check, 200)}"] if check else []
    return lines


def _verdicts(claim: Claim) -> list[Row]:
    if _pays_xp(claim):
        amounts = [button(str(xp), "claim", claim.number, xp) for xp in range(MAX_AWARD + 1)]
        return in_rows(amounts, 3)
    approve = button("Approve", "claim", claim.number, 1, style="good")
    return [[approve, button("Decline", "claim", claim.number, 0)]]
