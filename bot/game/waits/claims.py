"""What a player asks for and a GM settles with one press."""

from dataclasses import dataclass
from typing import Any

from bot.game.bad_apple import experience
from bot.game.core import roster
from bot.game.core.entry_facts import Facts, about_tag
from bot.game.core.journalling import owners, tell
from bot.game.core.report import Report
from bot.game.core.table import Table, sheet_as
from bot.game.documents.characters import Character
from bot.game.documents.pending import Claim
from bot.rules.bad_apple.creation import with_trait
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import skill_named
from bot.rules.display import Tone, percent, signed
from bot.rules.errors import Refusal
from bot.rules.rolls import decided_by_dice
from bot.rules.text import clean_name, clean_reason
from db.journal import LAST_NUMBER, Entry, Query

MAX_OPEN = 25
MAX_INSIGHT = 1000
RECENT_TRIALS = 3
_TRIALS_SEARCHED = 200


@dataclass(frozen=True)
class Evidence:
    """What a reader may know of the check behind a trial."""

    check: str
    chance: int | None
    recent: list[tuple[Entry, str, str]]  # each award, its text, and that of its own check


def trait_change(skill: str, name: str, bonus: int) -> str:
    if not bonus:
        return f"{skill} trait removed: {name}"
    return f"{skill} {'specialty' if bonus > 0 else 'weakness'}: {name} {signed(bonus)}"


def subject(claim: Claim) -> str:
    wish = f"{claim.text} {signed(claim.bonus)} in" if claim.bonus else f"drop {claim.text} from"
    return {
        "study": f"Study claim: {claim.skill}",
        "trial": f"Trial claim: {claim.skill}",
        "trait": f"Trait claim: {wish} {claim.skill}",
        "giving": "Asks to be allowed to give away Credits and items",
    }[claim.kind]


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
        "claim",
        subject(claim),
        f"For check #{claim.check}" if claim.check else "",
        f"“{claim.text}”" if said else "",
        about=[character],
        acted=(character.id,) if claim.kind == "study" else (),
    )
    call = f"GM, settle this for {character.name}. {subject(claim)}"
    return report.replace(opens_board=True, pings=table.gm_pings, call=call)


def _claimant(table: Table, query: str | None) -> Character:
    table.require_game(BadAppleSheet, "advance")
    character = roster.controlled(table, query)
    if character.npc:
        raise Refusal("An NPC makes no claims. Use /award.")
    return character


async def study(table: Table, skill: str, insight: str, query: str | None = None) -> Report:
    character, text = _claimant(table, query), clean_name(insight, "insight", MAX_INSIGHT)
    return ask(table, character, "study", skill=skill_named(skill), text=text)


async def trial(
    table: Table, number: int | None = None, reason: str | None = None, query: str | None = None
) -> Report:
    character = _claimant(table, query)
    entry = await _check_of(table, character, number)
    facts = Facts.of(entry)
    if facts.veiled:
        raise Refusal(f"#{entry.number} is a secret roll. Reveal it first, or ask a GM to /award.")
    # With a hidden difficulty the claim is taken as it is: a refusal would give the secret away.
    if not entry.secret:
        _require_decided(entry, facts.chance)
    await experience.mark_as_trial(table, entry.number, character)
    skill = (facts.skill or "").split("/")[facts.about.index(character.id)]
    return ask(
        table, character, "trial", skill=skill, check=entry.number, text=clean_reason(reason)
    )


async def _check_of(table: Table, character: Character, number: int | None) -> Entry:
    if number is None:
        checks = await recent_checks(table, character, 1)
        if not checks:
            raise Refusal(f"{character.name} has made no check yet. Roll one with /check.")
        return checks[0]
    entry = await table.journal.get(number)
    if not entry or not table.reader.reading(entry):
        raise Refusal(f"There is no entry #{number} that you can see. /log lists them.")
    if entry.kind != "check" or character.id not in Facts.of(entry).about:
        raise Refusal(f"#{number} is not one of {character.name}'s checks. /log lists them.")
    if entry.undone_by:
        raise Refusal(f"#{number} was undone, so it cannot be a trial.")
    return entry


async def recent_checks(table: Table, character: Character, limit: int) -> list[Entry]:
    tag, sight = about_tag(character.id), table.reader.sight
    return await table.journal.find(
        Query(limit=limit, tag=tag, kind="check", standing=True, sight=sight)
    )


def _require_decided(entry: Entry, chance: int | None) -> None:
    if decided_by_dice(chance):
        return
    why = {None: "it had no difficulty", 0: "it could not succeed", 36: "it could not fail"}[chance]
    raise Refusal(
        f"The dice did not decide #{entry.number}: {why}. That is no trial, but a GM can /award."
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
            kind="trial",
            standing=True,
            sight=reader.sight,
        )
    )
    awards = [award for award in earlier if Facts.of(award).skill == claim.skill][:RECENT_TRIALS]
    recent = [(a, reader.reading(a), await _check_behind(table, a)) for a in awards]
    return Evidence(reader.reading(entry) if entry else "", chance, recent)


async def _check_behind(table: Table, award: Entry) -> str:
    """The check that an award was claimed for, by way of the claim that it settled."""
    for ref in award.changes or ():
        claim = await table.fetch_ref(ref)
        if isinstance(claim, Claim) and (check := await table.journal.get(claim.check or 0)):
            return table.reader.reading(check)
    return ""


async def open_claim(table: Table, number: int) -> Claim:
    claim = await table.fetch(Claim, number)
    if claim is None:
        raise Refusal(f"Claim #{number} was undone, so there is nothing to settle.")
    if claim.shelved:
        raise Refusal(f"Claim #{number} has been settled already. A GM can /undo that.")
    return claim


async def settle(table: Table, number: int, granted: int) -> Report:
    table.require_gm("settle a claim")
    claim = await open_claim(table, number)
    table.save(claim.replace(granted=granted, settled_by=table.caller.user))
    character = table.character(claim.character)
    if not granted:
        title = f"Claim #{number} declined"
        report = tell(table, "claim", title, subject(claim), about=[character], tone=Tone.MIXED)
    elif claim.kind == "study" or claim.kind == "trial":
        reason, skill = await _grounds(table, claim), skill_named(claim.skill)
        report = experience.grant(table, [character], skill, granted, claim.kind, reason)
    elif claim.kind == "trait":
        before, skill = sheet_as(character, BadAppleSheet), skill_named(claim.skill)
        table.save(character.replace(sheet=with_trait(before, skill, claim.text, claim.bonus)))
        title = trait_change(claim.skill, claim.text, claim.bonus)
        report = tell(table, "character", title, about=[character], tone=Tone.GOOD)
    else:
        table.save(character.replace(may_give=True))
        title = "May now give away Credits and items"
        report = tell(table, "character", title, about=[character], tone=Tone.GOOD)
    return report.replace(pings=owners(character))


async def _grounds(table: Table, claim: Claim) -> str:
    """The award's reason, as far as this channel may know it."""
    opening = await table.journal.get(claim.number)
    said = claim.text if opening and table.public_reader.reading(opening) else ""
    check = await table.journal.get(claim.check or 0)
    if check is None:
        return said or f"Claim #{claim.number}"
    if check.undone_by:
        raise Refusal(f"Check #{check.number} has been undone. Press 0 to close the claim.")
    _require_decided(check, Facts.of(check).chance)
    return f"Check #{check.number}" + (f": {said}" if said else "")


async def ask_to_give(table: Table, character_id: int) -> Report:
    character = table.character(character_id)
    roster.require_control(table, character)
    if character.may_give:
        raise Refusal(f"{character.name} may already give things away.")
    return ask(table, character, "giving")


def chance_text(chance: int) -> str:
    return f"{percent(chance)} ({chance} in 36)"
