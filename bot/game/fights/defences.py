"""One row of efforts that serves everyone who must defend on a card."""

from collections.abc import Sequence

from bot.common.errors import Refusal
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, RefusalWithButtons, Report, TooLate
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.fights import acting, attacks, pending_attacks, results, routes
from bot.game.fights.documents import PendingAttack
from bot.game.waits import waiting

_MAX_APART = 128  # entries, so that the bits fit in a button's id


def offers(table: Table, numbers: Sequence[int]) -> list[Button]:
    """For one attack on each character. The id names them, so a double press answers only one."""
    first = min(numbers)
    bits = sum(1 << (each - first) for each in numbers if each - first < _MAX_APART)
    strikes = _among(table, first, bits)
    efforts = [defend_own.to(first, bits, n).button(str(n)) for n in table.ruleset.efforts]
    has_traits = any(pending_attacks.traits_for(table, each) for each in strikes)
    traits = routes.defend_own_view.to(first, bits).button("Use a trait")
    return [*efforts, traits] if has_traits else efforts


def _among(table: Table, first: int, bits: int) -> list[PendingAttack]:
    later = (each for each in table.all(PendingAttack) if each.declared and each.number >= first)
    return [each for each in later if bits >> (each.number - first) & 1]


def own(table: Table, first: int, bits: int) -> PendingAttack:
    """The one of those attacks that the caller must answer."""

    def target(strike: PendingAttack) -> Character:
        return table.character(strike.target)

    def is_own(strike: PendingAttack) -> bool:
        return bool(strike.declared) and waiting.plays(table, target(strike))

    strikes = _among(table, first, bits)
    mine = list(filter(is_own, strikes))
    if len(mine) == 1:
        return mine[0]
    if left := (mine or list(filter(is_own, table.all(PendingAttack))))[
        : RefusalWithButtons.MAX_BUTTONS
    ]:
        views = ((target(each).name, acting.answer_offer(table, each)) for each in left)
        raise RefusalWithButtons(
            "Which defence is that for?",
            *(view.replace(label=f"{name}: {view.label}") for name, view in views),
        )
    if not strikes:
        raise TooLate("That attack has been dealt with, or undone. Its card shows what came of it.")
    names = roster.names(map(target, strikes))
    raise Refusal(f"You have nothing to defend against. Those buttons are for {names}.")


@button("strike-defend-own", private=True)
async def defend_own(table: Table, first: int, bits: int, effort: int) -> Report:
    return await pending_attacks.defend(table, own(table, first, bits).number, effort)


@button("strike-force-all", private=True)
async def force_all(table: Table, card: int) -> Report:
    table.require_gm("choose for someone else's character")
    numbers = [each.number for each in attacks.owed_on(table, card) if each.is_a_defence]
    if not numbers:
        raise TooLate("Nobody has a defence left to make there.")
    reports = [await pending_attacks.force(table, each) for each in numbers]
    if not reports[1:]:
        return reports[0]
    return results.in_one_receipt("Rolled for them", reports)
