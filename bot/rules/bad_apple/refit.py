"""Carrying a sheet over to a variant. What a lost skill held comes back as general XP."""

from collections import Counter

from bot.common.display import counted, listed, number
from bot.common.model import MAX_COUNT
from bot.rules.bad_apple.skills import GENERAL, Setting, Skill, total_cost
from bot.rules.bad_apple.state import State
from bot.rules.refitting import with_new_names
from bot.rules.ruleset import Refit, Ruleset


def refit(sheet: State, game: Ruleset, variant: Setting | None) -> Refit:
    kept: dict[Skill, Skill] = {}  # by old name
    xp, changes = Counter({GENERAL: sheet.xp.get(GENERAL, 0)}), []
    # Where two skills become one, the higher stays.
    for old in sorted(sheet.setting.skills, key=lambda skill: -sheet.level(skill)):
        name, holdings = game.skill_now(old), _holdings(sheet, old)
        if not holdings:
            continue
        if name and name not in kept.values():
            kept[old], xp[name] = name, sheet.xp.get(old, 0)
            changes += [f"{old} {number(sheet.level(old))} becomes {name}"] if name != old else []
            continue
        refund = max(total_cost(sheet.level(old)), 0) + sheet.xp.get(old, 0)
        xp[GENERAL] = min(xp[GENERAL] + refund, MAX_COUNT)
        back = f", and gets {refund:,} general XP for it" if refund else ""
        changes.append(f"loses {listed(holdings)}{back}")
    fitted = sheet.replace(
        variant=variant,
        skills={kept[old]: level for old, level in sheet.skills.items() if old in kept},
        xp={pile: points for pile, points in xp.items() if points},
        traits=[t.replace(skill=kept[t.skill]) for t in sheet.traits if t.skill in kept],
        descriptions={kept[old]: text for old, text in sheet.descriptions.items() if old in kept},
    )
    return Refit(with_new_names(fitted, game), changes)


def _holdings(sheet: State, skill: Skill) -> list[str]:
    traits = sum(trait.skill == skill for trait in sheet.traits)
    parts = {
        f"{skill} {number(sheet.level(skill))}": sheet.level(skill),
        f"{sheet.xp.get(skill)} {skill} XP": sheet.xp.get(skill),
        counted(traits, f"{skill} trait"): traits,
        f"the description of {skill}": skill in sheet.descriptions,
    }
    return [part for part, is_held in parts.items() if is_held]
