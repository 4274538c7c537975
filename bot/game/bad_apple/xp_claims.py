"""Asking a GM for XP, for study or for a trial."""

from dataclasses import dataclass

from bot.common.display import percent
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_name, clean_reason
from bot.game.bad_apple import experience
from bot.game.core import roster
from bot.game.core.claims import ClaimKind, ask, quotable
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.entry_facts import Facts, about_tag
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Report
from bot.game.core.routing import Handle, button
from bot.game.core.table import Table
from bot.game.rolls import routes
from bot.rules.bad_apple.experience import MAX_AWARD
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.rolls import decided_by_dice
from db.journal import LAST_NUMBER, Entry, Query

MAX_INSIGHT = 1000
RECENT_TRIALS = 3
_TRIALS_SEARCHED = 200


@dataclass(frozen=True)
class Evidence:
    """What a reader may know of the check behind a trial."""

    check: str
    chance: int | None
    recent: list[tuple[Entry, str, str]]  # each award, its text, and that of its own check
    spoiler: bool  # the check was written under one


def claimant(table: Table, query: str | None) -> Character:
    table.require_game(BadAppleSheet, "advance")
    character = roster.controlled(table, query)
    if character.npc:
        raise Refusal("An NPC does not ask for XP. Award it.", Remedy.AWARD)
    return character


async def study(table: Table, skill: str, insight: str, query: str | None = None) -> Report:
    character, text = claimant(table, query), clean_name(insight, "insight", MAX_INSIGHT)
    return ask(table, character, "study", skill=character.sheet.skill_named(skill), text=text)


async def trial(
    table: Table, number: int | None = None, reason: str | None = None, query: str | None = None
) -> Report:
    character = claimant(table, query)
    entry = await _check_of(table, character, number)
    facts = Facts.of(entry)
    if facts.veiled:
        raise Refusal(
            f"#{entry.number} is a secret roll. Reveal it first, or ask a GM to award XP.",
            Remedy.AWARD,
        )
    # With a hidden difficulty the claim is taken as it is: a refusal would give the secret away.
    if not entry.secret:
        _require_decided(entry, facts.chance)
    await experience.mark_as_trial(table, entry.number, character)
    rolled = (facts.skill or "").split("/")[facts.about.index(character.id)]
    if not (skill := table.ruleset.skill_now(rolled)):
        raise Refusal(f"#{entry.number} was a check in {rolled}, which is no longer a skill here.")
    return ask(
        table, character, "trial", skill=skill, check=entry.number, text=clean_reason(reason)
    )


async def _check_of(table: Table, character: Character, number: int | None) -> Entry:
    if number is None:
        checks = await recent_checks(table, character, 1)
        if not checks:
            raise Refusal(f"{character.name} has made no check yet. Roll one first.", Remedy.PLAY)
        return checks[0]
    entry = await table.journal.get(number)
    if not entry or not table.reader.reading(entry):
        raise Refusal(f"There is no entry #{number} that you can see.", Remedy.LOG)
    if entry.kind != EntryKind.CHECK or character.id not in Facts.of(entry).about:
        raise Refusal(f"#{number} is not one of {character.name}'s checks.", Remedy.LOG)
    if entry.undone_by:
        raise Refusal(f"#{number} was undone, so it cannot be a trial.")
    return entry


async def recent_checks(table: Table, character: Character, limit: int) -> list[Entry]:
    tag, sight = about_tag(character.id), table.reader.sight
    return await table.journal.find(
        Query(limit=limit, tag=tag, kind=EntryKind.CHECK, standing=True, sight=sight)
    )


def _require_decided(entry: Entry, chance: int | None) -> None:
    if decided_by_dice(chance):
        return
    why = {None: "it had no difficulty", 0: "it could not succeed", 36: "it could not fail"}[chance]
    raise Refusal(
        f"The dice did not decide #{entry.number}: {why}. That is no trial, but a GM can award XP.",
        Remedy.AWARD,
    )


async def evidence(table: Table, claim: Claim) -> Evidence:
    reader = table.reader
    entry = await table.journal.get(claim.check or 0)
    facts = Facts.of(entry) if entry else Facts()
    chance = facts.chance if entry and reader.knows_all_of(entry) else None
    if chance is not None and facts.about.index(claim.character):
        chance = 36 - chance  # the defender's side of an opposed check
    tag = about_tag(claim.character)
    earlier = await table.journal.find(
        Query(
            limit=_TRIALS_SEARCHED,
            before=claim.number if claim.shelved else LAST_NUMBER,
            tag=tag,
            kind=EntryKind.TRIAL,
            standing=True,
            sight=reader.sight,
        )
    )
    awards = [award for award in earlier if Facts.of(award).skill == claim.skill][:RECENT_TRIALS]
    recent = [(a, reader.reading(a), await _check_behind(table, a)) for a in awards]
    return Evidence(reader.reading(entry) if entry else "", chance, recent, facts.spoiler)


async def _check_behind(table: Table, award: Entry) -> str:
    """The check that an award was claimed for, by way of the claim that it settled."""
    for ref in award.changes or ():
        claim = await table.fetch_ref(ref)
        if isinstance(claim, Claim) and (check := await table.journal.get(claim.check or 0)):
            return "" if check.facts.get("spoiler") else table.reader.reading(check)
    return ""


async def _grant(table: Table, claim: Claim, character: Character) -> Report:
    kind: experience.AwardKind = "trial" if claim.kind == "trial" else "study"
    reason, skill = await _grounds(table, claim), character.sheet.skill_named(claim.skill)
    return experience.grant(table, [character], skill, claim.granted or 0, kind, reason)


async def _grounds(table: Table, claim: Claim) -> str:
    """The award's reason, as far as this channel may know it."""
    said = await quotable(table, claim)
    check = await table.journal.get(claim.check or 0)
    if check is None:
        return said or f"Claim #{claim.number}"
    if check.undone_by:
        raise Refusal(f"Check #{check.number} has been undone. Press 0 to close the claim.")
    _require_decided(check, Facts.of(check).chance)
    return f"Check #{check.number}" + (f": {said}" if said else "")


def chance_text(chance: int) -> str:
    return f"{percent(chance)} ({chance} in 36)"


def _subject(claim: Claim) -> str:
    return f"Asks for {claim.skill} XP"


CLAIM_KINDS = {
    "study": ClaimKind(
        _subject,
        _grant,
        MAX_AWARD,
        "It is for study: weigh how new the idea is, and how well they took it in.",
        noun="XP",
    ),
    "trial": ClaimKind(
        _subject,
        _grant,
        MAX_AWARD,
        "It is for a trial: weigh the stakes, and how fresh the challenge was.",
        noun="XP",
    ),
}


@button(routes.trial, spends="button")
async def claim_trial(table: Table, check: int, query: Handle) -> Report:
    return await trial(table, check, None, query)
