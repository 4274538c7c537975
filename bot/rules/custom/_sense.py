"""Rules that can be played but cannot be what was meant.

Only an upload is held to these, so that a file which a campaign has stored always opens.
"""

from fractions import Fraction

from bot.rules.custom import _cost as cost
from bot.rules.custom import _formula as formula
from bot.rules.custom import _growth as growth
from bot.rules.custom import _odds as odds
from bot.rules.custom._formula import DIFFICULTY, SKILL
from bot.rules.custom._scoring import Scoring
from bot.rules.custom.file import CustomFile, Skills
from bot.rules.dice import expression as ex
from bot.rules.game_reading import Mistake
from bot.rules.rolls import MAX_MODIFIER


def require_sensible(file: CustomFile, scoring: Scoring) -> None:
    _require_right_way_up(file.skills, scoring)
    _require_reachable_results(file, scoring)
    _require_possible_advance(file)


def _mean(scoring: Scoring, level: int, difficulty: int) -> Fraction:
    values = {SKILL: ex.Constant(level), DIFFICULTY: ex.Constant(difficulty)}
    totals = odds.totals(formula.filled(scoring.template, values))
    return Fraction(sum(total * ways for total, ways in totals.items()), totals.denominator())


def _require_right_way_up(skills: Skills, scoring: Scoring) -> None:
    top, scale = skills.highest, scoring.scale
    best = _mean(scoring, top, scoring.usual)
    # No dice score 0, so the lowest level alone would hide a pool that worsens as it grows.
    if any(_mean(scoring, level, scoring.usual) > best for level in (skills.lowest, top - 1)):
        raise Mistake(
            "check.score",
            "falls as the skill rises, and a higher score is always better. To roll under a"
            " skill, take the dice away from it",
            'score = "skill - d100 - difficulty"',
        )
    if _mean(scoring, top, scale.highest) > _mean(scoring, top, scale.lowest):
        raise Mistake(
            "check.score",
            "rises with the difficulty, and a higher score is always better. Take the difficulty"
            " away, and give the harder ones the higher numbers",
            'score = "2d6 + skill - difficulty"',
        )


def _require_reachable_results(file: CustomFile, scoring: Scoring) -> None:
    skills, scale = file.skills, scoring.scale
    named = [scoring.usual, *scale.named.values()] if scale.named else [scale.lowest, scale.highest]
    least = min(skills.lowest, skills.untrained)
    ranges = {
        SKILL: (least - MAX_MODIFIER, skills.highest + MAX_MODIFIER),
        DIFFICULTY: (min(named), max(named)),
    }
    lowest, highest = cost.extremes(scoring.template, ranges)
    floors = {each.lowest: each.name for each in file.check.results if each.lowest is not None}
    if (floor := max(floors)) > highest:
        problem = f"no score is above {highest}, so nobody could earn it"
    elif (floor := min(floors)) <= lowest:
        problem = f"no score is below {lowest}, so nobody could earn the worst result"
    else:
        return
    raise Mistake(
        "check.results",
        f"has {floors[floor]} from {floor}. Even with a modifier of ±{MAX_MODIFIER}, {problem}",
        f'{{ name = "{floors[floor]}", from = {(lowest + highest + 1) // 2} }}',
    )


def _require_possible_advance(file: CustomFile) -> None:
    if not growth.is_rolled(file.advance):
        return
    roll = formula.read(file.advance.roll or "", (SKILL,))
    _, highest = cost.extremes(roll, {SKILL: (file.skills.lowest, file.skills.highest - 1)})
    if highest <= 0:
        raise Mistake(
            "advance.roll",
            f"must come to more than 0, and is never above {highest}, so no skill could rise",
            f'roll = "d{max(file.skills.highest + 1, 6)} - skill"',
        )
