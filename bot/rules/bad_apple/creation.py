"""Making a character: the XP budget, starting resources and traits."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.common.display import listed, number, signed
from bot.common.errors import Refusal
from bot.common.text import (
    clean_name,
    fold,
    once_each,
    pick,
    quoted,
    read_numbered,
    tidy,
    without_detail,
)
from bot.rules.bad_apple.skills import (
    BUDGET,
    GENERAL,
    PLAIN,
    SKILLS,
    Setting,
    Skill,
    skill_named,
    total_cost,
)
from bot.rules.bad_apple.state import (
    BEST_TRAIT,
    MAX_DESCRIPTION,
    MAX_LEVEL,
    MAX_TRAITS,
    WORST_TRAIT,
    S,
    State,
    Trait,
)
from bot.rules.building import read_levelled
from bot.rules.ruleset import Maker

LEEWAY = 14  # the text allows level 12, which costs 364
MAX_PAYBACK = 50
USUAL = {"health": 20, "effort": 50, "credits": 100, "reputation": 10}


@dataclass(frozen=True)
class Budget:
    spent: int
    payback: int
    usual: int = BUDGET

    @classmethod
    def of(cls, levels: Mapping[Skill, int], setting: Setting = PLAIN) -> "Budget":
        costs = [total_cost(level) for level in levels.values()]
        return cls(sum(c for c in costs if c > 0), -sum(c for c in costs if c < 0), setting.budget)

    @property
    def total(self) -> int:
        return self.usual + self.payback

    @property
    def left(self) -> int:
        return self.total - self.spent


def example_for(setting: Setting) -> str:
    if setting.skills == SKILLS:
        return "science 8, engineering 7, fighting -2"
    return ", ".join(f"{s.lower()} {n}" for s, n in zip(setting.skills, (7, 5, -2), strict=False))


def read_levels(text: str, setting: Setting = PLAIN) -> dict[Skill, int]:
    pairs = read_levelled(text, example_for(setting), may_be_negative=True)
    levels = once_each((skill_named(name, setting.skills), level) for name, level in pairs)
    if any(abs(level) > MAX_LEVEL for level in levels.values()):
        raise Refusal(f"A level can be {MAX_LEVEL} at most.")
    return {skill: levels[skill] for skill in setting.skills if levels.get(skill)}


def read_resources(
    text: str, otherwise: Mapping[str, int] = USUAL, setting: Setting = PLAIN
) -> dict[str, int]:
    pairs = read_numbered(text, f"health 25, {setting.credits.lower()} 75")
    labels = {setting.label(stat): stat for stat in USUAL}
    names = {"HP": "health", "Repute": "reputation"} | labels
    advice = f"Choose from {listed(list(labels), 'or')}."
    return dict(otherwise) | once_each(
        (pick(name, names, "starting stat", advice), int(value)) for name, value in pairs
    )


def resources_of(sheet: State) -> dict[str, int]:
    values = (sheet.max_health, sheet.max_effort, sheet.credits, sheet.reputation)
    return dict(zip(USUAL, values, strict=True))


def judge_levels(levels: Mapping[Skill, int], maker: Maker, setting: Setting = PLAIN) -> list[str]:
    """Notes on a legal choice of skills. An illegal one is refused."""
    if maker is Maker.NPC:
        return []
    budget = Budget.of(levels, setting)
    if budget.payback > MAX_PAYBACK:
        raise Refusal(
            f"Those negative levels pay back {budget.payback:,} XP; the limit is {MAX_PAYBACK}."
            " Raise one of them."
        )
    if budget.left < -LEEWAY and maker is Maker.PLAYER:
        raise Refusal(
            f"Those skills cost {budget.spent:,} XP and the budget is {budget.total}"
            f" (up to {LEEWAY} over is allowed). Lower a skill, or ask a GM."
        )
    origin = budget_origin(levels, setting)
    if budget.left < 0:
        allowed = "which is close enough" if budget.left >= -LEEWAY else "by a GM's leave"
        return [f"{-budget.left:,} XP over the budget of {budget.total}{origin}, {allowed}."]
    if budget.left:
        return [f"{budget.left} XP left to spend."]
    return []


def budget_origin(levels: Mapping[Skill, int], setting: Setting = PLAIN) -> str:
    """Why the budget is more than usual, as " (350, and 4 for Fighting −2)". Empty if it is not."""
    weak = [f"{skill} {number(level)}" for skill, level in levels.items() if level < 0]
    return (
        f" ({setting.budget}, and {Budget.of(levels).payback} for {listed(weak)})" if weak else ""
    )


def judge_resources(
    resources: Mapping[str, int], maker: Maker, setting: Setting = PLAIN
) -> list[str]:
    for name, usual in USUAL.items():
        lowest, highest = usual // 2, usual * 3 // 2
        if maker is Maker.NPC:
            lowest, highest = int(name in ("health", "effort")), 9999
        if not lowest <= resources[name] <= highest:
            raise Refusal(
                f"{setting.label(name)} starts between {lowest} and {highest},"
                f" not at {number(resources[name])}."
            )
    tilt = sum((resources[name] - usual) * 100 // usual for name, usual in USUAL.items())
    if tilt and maker is not Maker.NPC:
        return [f"The changes to the starting stats do not cancel: {signed(tilt)}% in all."]
    return []


def build(
    blank: S, levels: Mapping[Skill, int], resources: Mapping[str, int], maker: Maker
) -> tuple[S, list[str]]:
    setting = blank.setting
    notes = judge_levels(levels, maker, setting) + judge_resources(resources, maker, setting)
    left = 0 if maker is Maker.NPC else Budget.of(levels, setting).left
    sheet = blank.replace(
        skills={skill: level for skill, level in levels.items() if level},
        xp={GENERAL: left} if left > 0 else {},
        max_health=resources["health"],
        max_effort=resources["effort"],
        **resources,
    )
    return sheet, notes


def trait_name(sheet: State, skill: Skill, text: str) -> str:
    """As typed, less the bonus that a pasted suggestion such as "chemist (+4)" carries."""
    held = {fold(trait.name) for trait in sheet.traits if trait.skill == skill}
    is_label = fold(text) not in held and fold(without_detail(text)) in held
    return clean_name(without_detail(text) if is_label else text, "trait's name")


def with_trait(sheet: S, skill: Skill, name: str, bonus: int) -> S:
    """Add or change a trait. A bonus of 0 removes it."""
    name = clean_name(name, "trait's name")
    if "," in name or ";" in name:
        raise Refusal("Commas and semicolons separate traits, so a name cannot hold one.")
    if not WORST_TRAIT <= bonus <= BEST_TRAIT:
        raise Refusal("A specialty gives +1 to +4 and a weakness −1 or −2; 0 removes the trait.")
    others = [t for t in sheet.traits if (t.skill, fold(t.name)) != (skill, fold(name))]
    if not bonus:
        if len(others) == len(sheet.traits):
            raise Refusal(f"{skill} has no trait called {quoted(name)} to remove.")
        return sheet.replace(traits=others)
    if len(others) >= MAX_TRAITS:
        raise Refusal(f"A character can have {MAX_TRAITS} traits. Remove one with bonus 0.")
    return sheet.replace(traits=[*others, Trait(skill=skill, name=name, bonus=bonus)])


def with_description(sheet: S, skill: Skill, text: str) -> S:
    text = tidy(text) and clean_name(text, "description", MAX_DESCRIPTION)
    return sheet.replace(
        descriptions={s: d for s, d in (sheet.descriptions | {skill: text}).items() if d}
    )


def writing_prompts(sheet: State) -> list[str]:
    traited = {trait.skill for trait in sheet.traits}
    bare = [s for s in sheet.setting.skills if sheet.level(s) >= 3 and s not in sheet.descriptions]
    masters = [s for s in sheet.setting.skills if sheet.level(s) >= 10 and s not in traited]
    prompts = {
        f"What draws you to {listed(bare)}? Add a few words on each.": bare,
        f"At level 10, {listed(masters)} deserves specialties, a weakness and an approach of your"
        " own. Add them under Sheet, Manage character.": masters,
    }
    return [prompt for prompt, skills in prompts.items() if skills]
