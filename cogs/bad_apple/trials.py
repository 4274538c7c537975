"""The check behind a trial: suggesting it, and showing it on the claim's card."""

from bot.game.bad_apple import xp_claims
from bot.game.core import roster
from bot.game.core.documents.claims import Claim
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.requests import requests
from bot.game.requests import routes as request_routes
from bot.ui import markdown as md
from bot.ui.controls import control
from bot.ui.incoming.autocomplete import MAX_CHOICES, Options, Suggestions, entry_labels, source


@source
async def own_checks(table: Table, options: Options) -> Suggestions:
    character = roster.controlled(table, options.get("character"))
    return entry_labels(table, await xp_claims.recent_checks(table, character, MAX_CHOICES))


@control(request_routes.request_trial)
async def claim_own_roll(table: Table, number: int) -> Report:
    check, character = await requests.own_trial(table, number)
    return await xp_claims.trial(table, check, None, character.handle)


async def show_evidence(table: Table, claim: Claim) -> tuple[list[str], bool]:
    evidence = await xp_claims.evidence(table, claim)
    return _lines(claim, evidence, table.character(claim.character).name), evidence.chance is None


def _lines(claim: Claim, evidence: xp_claims.Evidence, name: str) -> list[str]:
    def told(text: str, limit: int) -> str:
        return md.esc(md.clip(text.removeprefix(f"{name}: "), limit))

    check = told(evidence.check, 700) or "(in another channel)"
    lines = [f"**Check #{claim.check}** {md.spoiler(check) if evidence.spoiler else check}"]
    if evidence.chance is not None:
        lines.append(f"**Chance of success** {xp_claims.chance_text(evidence.chance)}")
    lines.append(f"**Recent {claim.skill} trials**" + ("" if evidence.recent else " none"))
    for award, text, check in evidence.recent:
        lines.append(f"#{award.number} {told(text, 120)} · {md.when(award.at)}")
        lines += [f"↳ {told(check, 200)}"] if check else []
    return lines
