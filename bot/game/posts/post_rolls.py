"""Making the rolls in an ordinary message, and answering them in a reply to it."""

from collections import Counter
from dataclasses import replace

from bot.game.core import roster
from bot.game.core.journalling import post
from bot.game.core.report import Line, Report
from bot.game.core.table import Table
from bot.game.documents.characters import Character
from bot.game.narrative import speech
from bot.game.narrative.speech import DiceOrder, Order
from bot.game.posts import authors
from bot.game.posts.message import Message
from bot.rules.errors import Refusal
from bot.rules.text import pick

EDITED = "✏️ Rolled from an edited post."
_MAX_BUTTONS = 25


async def roll(table: Table, message: Message) -> tuple[int, ...]:
    """Make all of them or raise `Refusal`, and return their entries' numbers."""
    if message.mistake:
        raise Refusal(message.mistake)
    table.require_unarchived()
    table.require_posting()
    speech.require_few_rolls(len(message.orders))
    table.answers_aloud, first = True, table.next_number
    rollers = [_roller(table, order) for order in message.orders]
    reports = [await _roll(table, *pair) for pair in zip(rollers, message.orders, strict=True)]
    report = reports[0] if len(reports) == 1 else _together(reports)
    if message.edited_at:
        report = report.replace(hints=[*report.hints, EDITED])
    numbers = tuple(range(first, table.next_number))
    post(table, table.caller.channel, report, numbers, reply_to=message.id)
    return numbers


def _roller(table: Table, order: Order) -> Character | None:
    """Only the author's own: an NPC's effort, or the reason for a refusal, would be public."""
    own = authors.characters_of(table, table.caller.user)
    if isinstance(order, DiceOrder):
        return own[0] if own else None
    advice = (
        "A post rolls for your own characters. For anyone else, pick the command from the menu."
    )
    if order.character:
        return pick(order.character, {c.name: c for c in own}, "character of yours", advice)
    if table.is_gm and not own:
        raise Refusal(f"You have no character to make that check. {advice}")
    return own[0] if own else roster.named(table, None)


async def _roll(table: Table, character: Character | None, order: Order) -> Report:
    if not isinstance(order, DiceOrder):
        order = replace(order, character=None)
    try:
        return (await speech.roll(table, character, order)).report
    except Refusal:
        if character and table.held(character) and not isinstance(order, DiceOrder):
            raise Refusal(
                "The reason might give away the effort that you have sealed. Pick the command from"
                " the menu to read it in private."
            ) from None
        raise


def _together(reports: list[Report]) -> Report:
    """One card for several rolls."""
    speakers = {report.who for report in reports}
    lines: list[Line] = []
    for report in reports:
        who = f"{report.who}: " if len(speakers) > 1 else ""
        lines += ["", f"🎲 #{report.number} {who}{report.title}", *report.lines]
    found = [(offer, report.number) for report in reports for offer in report.offers]
    uses = Counter(offer.label for offer, _ in found)
    offers = [
        offer.replace(label=f"{offer.label} (#{number})") if uses[offer.label] > 1 else offer
        for offer, number in found
    ]
    gauges = {gauge.label: gauge for report in reports for gauge in report.gauges}
    report = Report(
        title=f"{len(reports)} rolls",
        lines=lines[1:],
        number=reports[0].number,
        hints=list(dict.fromkeys(hint for report in reports for hint in report.hints)),
        offers=offers[:_MAX_BUTTONS],
    )
    if len(speakers) > 1:
        return report
    first = reports[0]
    return report.replace(who=first.who, portrait=first.portrait, gauges=list(gauges.values()))
