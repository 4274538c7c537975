"""Standing orders: what the bot may do for a player who is not there."""

from collections.abc import Callable

from bot.common.dates import read_until
from bot.common.durations import means_off
from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.core import roster
from bot.game.core.documents.campaign import Calendar
from bot.game.core.documents.characters import Absence, Character, Missed, Orders
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.hooks import Hook
from bot.game.core.journalling import heading_for
from bot.game.core.report import Line, Mark, Report
from bot.game.core.table import Table
from bot.game.waits import deadlines, stand_ins, waiting

OPEN_ENDED = ("on", "yes", "true", "indefinitely", "until further notice")
AS_THE_TABLE = -1  # in place of a standing effort
ASK = "ask"
IN_A_FIGHT = {
    ASK: "ask me",
    "defend": "defend without asking me",
    "attack": "defend without asking me, and attack if I miss my turn",
}
FIGHTING_COPIES = Hook[Callable[[Table, Character], list[int]]]()  # of an NPC


async def give(
    table: Table,
    effort: int | None = None,
    routine: str | None = None,
    away: str | None = None,
    query: str | None = None,
    fight: str | None = None,
) -> Report:
    """Change any of them. With none given, just show them."""
    character = roster.controlled(table, query)
    before = stand_ins.orders_of(table, character)
    orders, number = _changed(table, character, before, effort, routine), None
    if fight is not None:
        if not waiting.plays(table, character):
            raise Refusal(f"Only {character.name}'s player can say how they fight.")
        orders = orders.replace(fight="" if fight == ASK else fight)
    if orders != before:
        table.save(
            orders,
            *(orders.replace(character=c) for c in table.hooks[FIGHTING_COPIES](table, character)),
        )
    if away is not None:
        _read_absence(table, character, away)
    if (effort, routine, away, fight) != (None, None, None, None):
        number = _record(table, character, away is not None)
    lines = _describe(table, character, orders)
    report = heading_for(
        table, character, title="Standing orders", lines=lines, number=number, private=True
    )
    if away is None:
        return report
    if roster.is_away(table, character) and character.owner:
        await deadlines.hurry(table, character.owner)
        news = report.replace(title="Not to be waited for", lines=lines[-1:], private=False)
    else:
        news = report.replace(title="Back in play", lines=[], private=False)
    news = news.replace(bookkeeping=True)
    return report.replace(public_copy=news) if table.caller.bot_can_post else report


def _changed(
    table: Table, character: Character, orders: Orders, effort: int | None, routine: str | None
) -> Orders:
    if effort is not None:
        if not waiting.plays(table, character):
            raise Refusal(f"Only {character.name}'s player can offer their Effort.")
        if not table.ruleset.takes_requests:
            raise Refusal(f"{table.ruleset.title} has no checks for me to roll at a deadline.")
        if not AS_THE_TABLE <= effort <= 9:
            raise Refusal("A standing effort is 1 to 9, or 0 for no rolls at all.")
        is_cleared = effort == AS_THE_TABLE or (character.npc and not effort)
        orders = orders.replace(effort=None if is_cleared else effort)
    if routine is not None:
        activities = () if means_off(routine) else table.ruleset.read_routine(routine)
        orders = orders.replace(routine=activities)
    return orders


def _record(table: Table, character: Character, came_or_went: bool) -> int:
    """The standing effort is what an opponent would face, so the journal does not give it."""
    whereabouts = "is away" if roster.is_away(table, character) else "is back"
    text = f"{character.name} {whereabouts if came_or_went else 'has new orders for when away'}."
    return table.record(
        EntryKind.ORDERS, "" if character.npc else text, secret=text, about=[character]
    )


def _read_absence(table: Table, character: Character, text: str) -> None:
    if character.owner is None:
        raise Refusal("An NPC has no player to be away.")
    is_away = not means_off(text)
    until = read_return(text, table.now, table.one(Calendar).timezone) if is_away else None
    set_absence(table, character.owner, is_away, until)


def read_return(text: str, now: int, timezone: str) -> int | None:
    """When someone will be back, or None if they will say so themselves."""
    typed = fold(text)
    if typed in OPEN_ENDED:
        return None
    return read_until(typed.removeprefix("until ").removeprefix("till "), now, timezone)


def set_absence(table: Table, user: int, away: bool, until: int | None) -> None:
    if away:
        table.save(Absence(user=user, until=until))
    else:
        table.delete(Absence(user=user, until=None))
        table.save(Missed(user=user))


def _describe(table: Table, character: Character, orders: Orders) -> list[Line]:
    lines: list[Line] = []
    if not table.ruleset.takes_requests:
        lines.append("At a deadline: the default choice is made for you.")
    elif orders.effort is None:
        lines.append(f"At a deadline, as for the whole table: {stand_ins.tables_way(table)}.")
    elif not orders.effort:
        lines.append(f"{'Outside a fight' if orders.fight else 'At a deadline'}: never roll.")
    elif waiting.plays(table, character):
        spend = f" with effort {orders.effort}" if table.ruleset.efforts else ""
        lines.append(f"At a deadline: roll{spend}.")
    else:
        lines.append("At a deadline: roll, with the effort that the player has chosen.")
    if character.npc and orders.effort and table.ruleset.efforts:
        lines.append(f"They and their copies attack and defend with effort {orders.effort}.")
    if orders.fight:
        uses_usual = table.ruleset.efforts and not orders.effort and not character.npc
        spend = f", with effort {table.ruleset.usual_effort}" if uses_usual else ""
        lines.append(f"In a fight: {IN_A_FIGHT[orders.fight]}{spend}.")
    if orders.routine:
        lines.append("Each day: " + ", ".join(f"{a.name} {a.hours}h" for a in orders.routine))
    absence = table.find(Absence, character.owner or 0)
    if absence is None or not roster.has_said_away(table, character):
        is_lapsed = roster.has_lapsed(table, character)
        return [*lines, "Away until they post or press anything."] if is_lapsed else lines
    if absence.until is None:
        return [*lines, "Away until further notice. /orders away:back ends that."]
    return [*lines, ("Away until ", Mark(kind=EntryKind.TIME, value=absence.until))]
