"""Calling in a favour: a player asks, and a GM prices it in Reputation."""

from operator import attrgetter

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_name
from bot.game.core import claims, roster, veiling
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Button, Report
from bot.game.core.routing import button
from bot.game.core.table import Table, sheet_as
from bot.rules.bad_apple import favours as rules
from bot.rules.bad_apple.sheet import BadAppleSheet

MAX_FAVOUR = 1000


def asker(table: Table, query: str | None) -> Character:
    table.require_game(BadAppleSheet, "check")
    character = roster.controlled(table, query)
    if character.npc:
        raise Refusal(
            "An NPC asks for no favours. Use /adjust to spend what they have.", Remedy.CORRECT
        )
    return character


async def ask(table: Table, wanted: str, query: str | None = None) -> Report:
    character = asker(table, query)
    return claims.ask(table, character, "favour", text=clean_name(wanted, "favour", MAX_FAVOUR))


@button("favour-price")
async def grant(table: Table, number: int, price: int) -> Report:
    table.require_gm("settle a claim")
    if (await claims.open_claim(table, number)).kind != "favour":
        raise Refusal(f"Claim #{number} is not a favour, so it has no price.")
    rules.require_price(price)
    return await claims.settle(table, number, 1, price=price)


async def _charge(table: Table, claim: Claim, character: Character) -> Report:
    before = sheet_as(character, BadAppleSheet)
    after = rules.pay(before, claim.price)
    said = await claims.quotable(table, claim)
    paid = f"{before.setting.reputation} {before.reputation} → {after.reputation}"
    if not veiling.may_say(table, character, attrgetter("reputation")):
        paid = f"It costs {claim.price} {before.setting.reputation}"
    return record_and_report(
        table,
        EntryKind.ADJUST,
        "A favour is granted",
        f"“{said}”" if said else f"Claim #{claim.number}",
        paid if claim.price else "It is free",
        about=[table.save_sheet(character, after)],
        tone=Tone.GOOD,
    )


def _price_buttons(claim: Claim) -> list[Button]:
    return [
        grant.to(claim.number, price).button(f"Costs {price}" if price else "Free")
        for price in rules.PRICES
    ]


CLAIM_KINDS = {
    "favour": claims.ClaimKind(
        lambda _: "Calls in a favour",
        _charge,
        pricing=claims.Pricing("Reputation", _price_buttons),
        noun="favour",
    )
}
