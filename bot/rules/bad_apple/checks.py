"""Checks against a difficulty or an opponent, and their exact odds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from bot.common.display import Tone, Verdict, listed, number, signed, term
from bot.common.errors import Refusal
from bot.common.text import exact, fold, pick, quoted, split_list
from bot.rules.bad_apple.skills import Skill
from bot.rules.bad_apple.state import BEST_TRAIT, WORST_TRAIT, S, State, Trait
from bot.rules.conditions import Terms, terms
from bot.rules.dice import Dice, show_pair, two_d6, ways_to_reach, ways_to_roll
from bot.rules.difficulties import Scale
from bot.rules.rolls import Roll, require_modifier

EFFORTS = range(1, 10)
USUAL_EFFORT = 5
ABSORBING_EFFORT = 7
EFFORT_NAMES = {1: "barely trying", 3: "casual", 5: "steady", 7: "absorbed", 9: "all out"}
EFFORT_NOTES = {
    1: "Your mind is elsewhere, and you hardly care",
    2: "You go through the motions",
    3: "You take it easy, with half an eye on other things",
    4: "You pay attention, without pushing",
    5: "A normal try, with a clear head",
    6: "You push, and still notice what is around you",
    7: "You concentrate, and miss most of what else goes on",
    8: "You strain, and little else gets through",
    9: "You give it everything, and notice nothing else at all",
}
MAX_DIFFICULTY = 99
DIFFICULTIES = {
    "Trivial": 0,
    "Easy": 10,
    "Intermediate": 15,
    "Challenging": 20,
    "Difficult": 25,
    "Grueling": 30,
    "Epic": 40,
}
SCALE = Scale(DIFFICULTIES, 0, MAX_DIFFICULTY)
DIFFICULTY_NOTES = {
    0: "Anyone can, untrained: lace a boot, make small talk",
    10: "A hobbyist does it well: ride a bike, follow a map",
    15: "Takes some training or a hard try: swim a river, keep a firm's books",
    20: "Work for a professional: attend a birth, chart a comet's path",
    25: "Stretches an expert: operate on a heart, trek over an ice cap",
    30: "Takes rare gifts and luck: test-fly a prototype, get elected governor",
    40: "All but impossible, and makes history: topple a regime without a shot",
}

# Each result with the lowest score that earns it, best first.
BANDS: tuple[tuple[float, Verdict], ...] = (
    (10, Verdict("Magnificent Success", "More than you hoped for, and with style.", Tone.TRIUMPH)),
    (3, Verdict("Notable Success", "It works, and you gain something extra.", Tone.GOOD)),
    (0, Verdict("Ordinary Success", "It works, just as planned.", Tone.FAIR)),
    (-5, Verdict("Partial Failure", "You can still do it: slower, dearer or worse.", Tone.MIXED)),
    (-9, Verdict("Ordinary Failure", "Nothing comes of it, and what you used is gone.", Tone.BAD)),
    (
        float("-inf"),
        Verdict("Serious Failure", "It fails, and something else goes wrong.", Tone.DISASTER),
    ),
)


def verdict_for(score: int) -> Verdict:
    return next(verdict for lowest, verdict in BANDS if score >= lowest)


@lru_cache
def read_difficulty(text: str) -> int:
    text = text.partition(" · ")[0]  # a pasted suggestion goes on to its note
    typed = re.sub(r"^(dc|difficulty|diff|vs\.?)[\s:=]*(?=\d)|^(dc|vs) |\.$", "", fold(text))
    advice = f"Use a number from 0 to {MAX_DIFFICULTY}, or {listed(list(DIFFICULTIES), 'or')}."
    numbers = re.findall(r"-?\d+(?:[.,]\d+)?", typed)
    if numbers and not re.fullmatch(r"0?\d{1,2}", " ".join(numbers)):
        raise Refusal(f"{quoted(text)} is not a difficulty. {advice}")
    word = re.sub(r"[\d()+]", "", typed).strip()
    if numbers and not word:
        return int(numbers[0])
    value = pick(word or text, DIFFICULTIES | {"Gruelling": 30}, "difficulty", advice)
    if numbers and int(numbers[0]) != value:
        raise Refusal(f"{difficulty_name(value)} is not {numbers[0]}. Give the name or the number.")
    return value


def difficulty_name(difficulty: int) -> str:
    return SCALE.name(difficulty)


@dataclass(frozen=True)
class CheckOdds:
    """Everything on the roller's side except effort and dice."""

    skill: Skill
    level: int
    traits: tuple[Trait, ...] = ()
    modifier: int = 0
    fatigue: int = 0
    passed_over: Skill | None = None
    conditions: Terms = ()
    scale: Scale = SCALE
    falls: ClassVar[int] = 36

    @property
    def trait_names(self) -> list[str]:
        return [trait.name for trait in self.traits]

    @property
    def formula(self) -> str:
        return self.working("effort + 2d6")

    @property
    def trait_bonus(self) -> int:
        return min(max(sum(trait.bonus for trait in self.traits), WORST_TRAIT), BEST_TRAIT)

    @property
    def bonus(self) -> int:
        passing = self.modifier - self.fatigue + sum(value for _, value in self.conditions)
        return self.level + self.trait_bonus + passing

    def working(self, middle: str) -> str:
        """This side of the sum, with the effort and the dice as `middle`."""
        traits = " & ".join(self.trait_names)
        return (
            f"{self.skill} {number(self.level)}"
            + (term(traits, self.trait_bonus) if traits else "")
            + f" + {middle}"
            + (term("modifier", self.modifier) if self.modifier else "")
            + (term("Fatigue", -self.fatigue) if self.fatigue else "")
            + "".join(term(*each) for each in self.conditions)
        )

    def chance(self, effort: int, difficulty: int) -> int:
        """The chance of success, out of 36."""
        return ways_to_reach(difficulty - self.bonus - effort)

    def odds(self, effort: int, difficulty: int) -> dict[Verdict, int]:
        ways: Counter[Verdict] = Counter()
        for roll in range(2, 13):
            ways[verdict_for(self.bonus + effort + roll - difficulty)] += ways_to_roll(roll)
        return {verdict: ways[verdict] for _, verdict in BANDS}


def check_odds(
    sheet: State, skill: Skill, traits: str = "", or_skill: Skill | None = None, modifier: int = 0
) -> CheckOdds:
    """With two skills, each takes its own traits and the higher counts.

    A weakness from some other skill lowers both.
    """
    require_modifier(modifier)
    skills = [skill] if or_skill in (None, skill) else [skill, or_skill or skill]
    chosen = _traits_named(sheet, skills, traits)
    counted = {s: tuple(t for t in chosen if t.skill == s or t.skill not in skills) for s in skills}
    options = [
        CheckOdds(
            s, sheet.level(s), counted[s], modifier, sheet.fatigue, None, terms(sheet.conditions, s)
        )
        for s in skills
    ]
    if len(options) == 1:
        return options[0]
    best = max(options, key=lambda option: option.bonus)
    return replace(best, passed_over=next((s for s in skills if s != best.skill), None))


def usable_traits(sheet: State, skills: Sequence[str]) -> list[Trait]:
    """These skills' own traits, and then the other skills' weaknesses, which may touch any."""
    own = [trait for trait in sheet.traits if trait.skill in skills]
    taken, others = {fold(trait.name) for trait in own}, []
    for trait in sheet.traits:
        if trait.bonus < 0 and fold(trait.name) not in taken:
            taken.add(fold(trait.name))
            others.append(trait)
    return own + others


def _traits_named(sheet: State, skills: list[Skill], text: str) -> list[Trait]:
    """The traits that `text` names. Both skills may have one of that name, and both count."""
    if not text:
        return []
    held = usable_traits(sheet, skills)
    usable = {t.name: [same for same in held if fold(same.name) == fold(t.name)] for t in held}
    own = {name: traits for name, traits in usable.items() if traits[0].skill in skills}
    chosen = []
    for name in split_list(text):
        elsewhere = exact(name, {trait.name: trait for trait in sheet.traits})
        if elsewhere and not exact(name, usable):
            raise Refusal(f"{elsewhere.name} belongs to {elsewhere.skill}, not to {skills[0]}.")
        advice = "" if usable else "Add one with /character trait."
        # Part of a name means one of the skill's own traits, if it can.
        partly_own = not elsewhere and any(fold(name) in fold(each) for each in own)
        chosen += pick(name, own if partly_own else usable, f"{skills[0]} trait", advice)
    return list(dict.fromkeys(chosen))


def require_effort(effort: int) -> None:
    if effort not in EFFORTS:
        raise Refusal(f"Effort is a whole number from {EFFORTS[0]} to {EFFORTS[-1]}.")


def check(
    sheet: S,
    side: CheckOdds,
    effort: int,
    difficulty: int | None,
    dice: Dice,
    sealed_effort: int = 0,
) -> tuple[S, Roll]:
    """A check that the character starts. Effort 0 is for rolls made on their behalf."""
    sheet.require_able()
    sheet = sheet.spend_effort(effort, sealed_effort)
    roll = _roll(side, effort, dice)
    if difficulty is None:
        return sheet, roll
    chance = side.chance(effort, difficulty)
    return sheet, _judged(roll, difficulty, f" − difficulty {difficulty}", chance)


def oppose(
    challenger: CheckOdds, effort: int, defender: CheckOdds, defence: int, dice: Dice
) -> tuple[Roll, Roll]:
    """Both rolls, each judged against the other's total. The first one's result stands."""
    first, second = _roll(challenger, effort, dice), _roll(defender, defence, dice)
    lead = challenger.bonus + effort - defender.bonus - defence
    ways = sum(ways_to_roll(roll) * ways_to_reach(roll - lead) for roll in range(2, 13))
    # In 36, but never rounded to 0 or 36: those mean that the dice could not have changed it.
    chance = ways // 36 if ways in (0, 36 * 36) else min(max(round(ways / 36), 1), 35)
    return (
        _judged(first, second.total, f" − {number(second.total)}", chance),
        replace(second, chance=36 - chance),
    )


def _judged(roll: Roll, target: int, against: str, chance: int) -> Roll:
    margin = roll.total - target
    return replace(roll, margin=margin, against=against, verdict=verdict_for(margin), chance=chance)


def _roll(side: CheckOdds, effort: int, dice: Dice) -> Roll:
    pair = two_d6(dice)
    total = side.bonus + effort + sum(pair)
    notes = {
        f"{side.skill} counts here, not {side.passed_over}.": side.passed_over,
        f"Traits net to {signed(side.trait_bonus)} at most.": (
            side.trait_bonus != sum(trait.bonus for trait in side.traits)
        ),
        "So absorbed that you lose track of your surroundings.": ABSORBING_EFFORT
        <= effort
        < EFFORTS[-1],
        "All out: you notice nothing else at all.": effort == EFFORTS[-1],
    }
    values, name = side.scale.named.values(), side.scale.name
    met = [value for value in values if value <= total]
    meaning = f"Enough for {name(max(met))}." if met else f"Short of even {name(min(values))}."
    return Roll(
        skill=side.skill,
        dice=pair,
        working=side.working(f"effort {effort} + {show_pair(pair)}"),
        total=total,
        verdict=Verdict(f"Total {number(total)}", meaning, Tone.PLAIN),
        paid_from="Effort",
        notes=tuple(note for note, applies in notes.items() if applies),
    )
