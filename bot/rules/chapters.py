"""Chapter advancement: spending skill points in the window that a chapter's end opens."""

from dataclasses import dataclass

from bot.common.display import counted, number, percent
from bot.common.errors import Ambiguous, Refusal, Remedy
from bot.common.text import fold, quoted, tidy
from bot.rules.dice import Dice, Pair, two_d6, ways_to_reach
from bot.rules.sheet import Prospect, Sheet, Window

LEARNING_COST = 3
RETRY_FEE = 1
LONG_CHAPTER = 5

TOPIC = (
    "Each **session** you take part in earns 1 skill point. A successful **chapter** pays as many"
    " again as it had sessions, and so does a successful **epic**. Side sessions earn their point"
    " but no bonus.\n\n"
    "A chapter's end opens your **window** until the next session ends *(ruling)*. In it you may"
    " make one advance:\n"
    "**Raise a skill.** Stake points equal to the new level, add any boost, and roll 2d6 + boost"
    " above that level. Only a success spends them.\n"
    "**Learn a skill** at level 1, for 3 points and no roll.\n"
    "**Raise Str, Dex or End** as a skill of half its value, unless it is damaged or aged. The"
    " limit of 15 is a *house rule*.\n\n"
    "After a failure you may try something else, for a fee of 1 point each time. `/chapter status`"
    " shows your costs and odds.\n\n"
    "These are Adventurer's rules. Using them in Bad Apple, beside XP, is a *house rule*."
)


@dataclass(frozen=True)
class Attempt:
    sheet: Sheet
    prospect: Prospect
    fee: int
    boost: int = 0
    dice: Pair | None = None  # learning needs no roll
    succeeded: bool = True
    learnt: bool = False
    working: str = ""  # of a game's own roll


def chance(new_level: int, boost: int = 0) -> int:
    """The chance of rolling above the new level, out of 36."""
    return ways_to_reach(new_level + 1 - boost)


def chance_of(prospect: Prospect, boost: int = 0) -> str:
    """The chance of this advance, whichever way its game rolls for it."""
    if prospect.own_roll is None:
        return percent(chance(prospect.new_level, boost))
    return percent(*prospect.own_roll.odds()) if prospect.own_roll.text else "no roll"


def fee(sheet: Sheet) -> int:
    return RETRY_FEE if sheet.window and sheet.window.tried else 0


def open_window(sheet: Sheet) -> Window:
    if sheet.window is None:
        raise Refusal(
            "Skill points are spent just after a chapter ends, and keep"
            " until then. If you missed your chance, a GM can use /chapter reopen."
        )
    if sheet.window.used:
        raise Refusal("This window's one advance is made. The next opens when a chapter ends.")
    return sheet.window


def useful_boosts(sheet: Sheet, prospect: Prospect) -> list[int]:
    """The boosts that can be paid for, from the least that could succeed to the first sure one."""
    if prospect.own_roll:
        return [] if _shortfall(sheet, prospect.new_level) else [0]
    spare = sheet.skill_points - fee(sheet) - prospect.new_level
    certain = max(0, prospect.new_level - 1)
    return [b for b in range(min(spare, certain) + 1) if chance(prospect.new_level, b)]


def obstacle(sheet: Sheet, prospect: Prospect, boost: int | None = None) -> str:
    """Why this cannot be attempted with this boost or, by default, with any."""
    least_boost = 0 if prospect.own_roll else max(0, prospect.new_level - 11)
    boost = least_boost if boost is None else boost
    if prospect.barred:
        return prospect.barred
    if sheet.window and prospect.name in sheet.window.tried:
        return "it was already tried in this window"
    if boost and prospect.own_roll:
        return "this game has no boosts, so leave that option out"
    if boost < least_boost:
        return f"2d6 cannot beat {prospect.new_level} without a boost of at least {least_boost}"
    return _shortfall(sheet, prospect.new_level + boost)


def require_possible(sheet: Sheet, prospect: Prospect, boost: int | None = None) -> None:
    if reason := obstacle(sheet, prospect, boost):
        raise Refusal(f"{prospect.name} cannot be raised: {reason}.")


def can_learn(sheet: Sheet) -> bool:
    return sheet.unlearned() != [] and not _shortfall(sheet, LEARNING_COST)


def can_advance(sheet: Sheet) -> bool:
    """Whether the points would pay for any attempt at all."""
    return can_learn(sheet) or any(not obstacle(sheet, each) for each in sheet.prospects())


def can_advance_now(sheet: Sheet) -> bool:
    """Whether the window is open and the points would pay for an attempt."""
    return sheet.window_open and not sheet.dead and can_advance(sheet)


def points_would_buy(sheet: Sheet, wanted: str = "") -> str:
    """What skill points would buy, best of all in `wanted`. Nothing is said to one who has none."""
    if not sheet.skill_points:
        return ""
    held = f"Skill points are separate: {sheet.skill_points}"
    when = "now" if sheet.window_open else "once a chapter ends"
    offered = sheet if sheet.window_open else sheet.replace(window=None)
    near = [prospect for prospect in offered.prospects() if not obstacle(offered, prospect)]
    if can_learn(offered) and wanted in (offered.unlearned() or ()):
        return f"{held} would buy {wanted} 1 {when}, with no roll."
    if near:
        best = max(near, key=lambda prospect: (prospect.name == wanted, prospect.new_level))
        odds = chance_of(best, useful_boosts(offered, best)[-1])
        goal = f"{best.name} {number(best.value + best.step)}"
        return f"{held} would buy a roll for {goal} {when}, at up to {odds}."
    if can_learn(offered):
        return f"{held} would buy a new skill at 1 {when}."
    return f"{held} would buy nothing yet. Each session earns another."


def _shortfall(sheet: Sheet, cost: int) -> str:
    if sheet.skill_points >= cost + fee(sheet):
        return ""
    with_fee = ", with the retry fee" if fee(sheet) else ""
    needed = counted(cost + fee(sheet), "point")
    return f"it needs {needed}{with_fee}, and you have {sheet.skill_points}"


def prospect_named(sheet: Sheet, query: str) -> Prospect:
    name = sheet.skill_named(query)
    for prospect in sheet.prospects():
        if prospect.name == name:
            return prospect
    if implied := sheet.implied_prospect(name):
        return implied
    raise Refusal(
        f"{name} would be a new skill. Learn it for {LEARNING_COST} points, with no roll.",
        Remedy.TRAIN,
    )


def within_reach(sheet: Sheet, query: str, boost: int | None = None) -> Prospect:
    """The prospect, if it can be attempted now with this boost or, by default, with any."""
    open_window(sheet)
    require_possible(sheet, prospect := prospect_named(sheet, query), boost)
    return prospect


def roll_to_raise(sheet: Sheet, query: str, boost: int, dice: Dice) -> Attempt:
    window = open_window(sheet)
    prospect = prospect_named(sheet, query)
    if boost < 0:
        raise Refusal("A boost is 0 or more.")
    require_possible(sheet, prospect, boost)
    pair, working, paid = None, "", fee(sheet)
    if prospect.own_roll:
        succeeded, working = prospect.own_roll.make(dice)
    else:
        pair = two_d6(dice)
        succeeded = sum(pair) + boost > prospect.new_level
    if succeeded:
        after = _advanced(sheet, window, prospect.name, paid + prospect.new_level + boost)
    else:
        tried = window.replace(tried=(*window.tried, prospect.name))
        after = sheet.replace(skill_points=sheet.skill_points - paid, window=tried)
    return Attempt(after, prospect, paid, boost, pair, succeeded, working=working)


def learn(sheet: Sheet, query: str) -> Attempt:
    window = open_window(sheet)
    name = sheet.skill_named(query)
    if any(prospect.name == name for prospect in sheet.prospects()):
        held = f"{name} is on the sheet already. You can raise it."
        if (
            sheet.unlearned() is None
            and fold(name).startswith(fold(query))
            and fold(name) != fold(query)
        ):
            raise Ambiguous(
                f"{held} If {quoted(query)} is a different skill, put it in quotes.",
                query,
                {f"Learn {tidy(query)}": f'"{tidy(query)}"'},
            )
        raise Refusal(held, Remedy.TRAIN)
    if (implied := sheet.implied_prospect(name)) and implied.value:
        raise Refusal(f"{name} counts as {implied.value} already. You can raise it.", Remedy.TRAIN)
    if sheet.unlearned() == []:
        raise Refusal("This sheet has no room for another skill.")
    if reason := _shortfall(sheet, LEARNING_COST):
        raise Refusal(f"{name} cannot be learned: {reason}.")
    after = _advanced(sheet, window, name, fee(sheet) + LEARNING_COST)
    return Attempt(after, Prospect(name, 0, 1), fee(sheet), learnt=True)


def _advanced(sheet: Sheet, window: Window, name: str, cost: int) -> Sheet:
    return sheet.raised(name).replace(
        skill_points=sheet.skill_points - cost, window=window.replace(used=True)
    )
