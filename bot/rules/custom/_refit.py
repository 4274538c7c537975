"""Carrying a sheet over to a new version of its game's file."""

from collections.abc import Mapping

from bot.common.display import number
from bot.common.text import fold
from bot.rules.custom.file import CustomFile
from bot.rules.custom.sheet import CustomSheet, Pool, SheetRules
from bot.rules.refitting import with_new_names
from bot.rules.ruleset import Refit, Ruleset
from bot.rules.sheet import Sheet


def refit(
    sheet: Sheet,
    game: Ruleset,
    sheet_rules: SheetRules,
    was: Mapping[str, int],
    now: Mapping[str, int],
) -> Refit:
    """`was` and `now` are the usual size of each pool."""
    assert isinstance(sheet, CustomSheet)
    changes: list[str] = []
    skills, pools = (
        _skills(sheet, game, sheet_rules, changes),
        _pools(sheet, game, was, now, changes),
    )
    fitted = sheet.replace(sheet_rules=sheet_rules, skills=skills, pools=pools)
    return Refit(with_new_names(fitted, game), changes)


def changed_rules(was: CustomFile, now: CustomFile) -> list[str]:
    old, new = was.check, now.check
    differs = {
        f"The formula changes from {old.score} to {new.score}.": (
            "".join(fold(old.score).split()) != "".join(fold(new.score).split())
        ),
        "The results change.": (set(old.results), old.succeeds) != (set(new.results), new.succeeds),
        "The usual difficulty changes.": old.usual != new.usual,
        f"Damage now comes off {next(iter(now.pools), 'nothing')}, the first pool.": (
            bool(was.pools) and list(was.pools)[:1] != list(now.pools)[:1]
        ),
        "Daily recovery changes.": was.recovery != now.recovery,
        "The rules of an attack change.": was.fight != now.fight,
        "The rules of an advance change.": was.advance != now.advance,
    }
    return [line for line, is_so in differs.items() if is_so]


def _skills(
    sheet: CustomSheet, game: Ruleset, sheet_rules: SheetRules, changes: list[str]
) -> dict[str, int]:
    """Where two skills become one, the higher level stays."""
    skills: dict[str, int] = {}
    for old, level in sorted(sheet.skills.items(), key=lambda pair: -pair[1]):
        name, held = game.skill_now(old), f"{old} {number(level)}"
        if name is None or name in skills:
            changes.append(f"loses {held}")
            continue
        skills[name] = min(max(level, sheet_rules.lowest), sheet_rules.highest)
        if (name, skills[name]) != (old, level):
            changes.append(f"{held} becomes {name} {number(skills[name])}")
    if sheet_rules.untrained != sheet.sheet_rules.untrained and sheet.unlearned() != []:
        before, after = number(sheet.sheet_rules.untrained), number(sheet_rules.untrained)
        changes.append(f"untrained skills go from {before} to {after}")
    return {
        name: n
        for name, n in skills.items()
        if not sheet_rules.skills or n != sheet_rules.untrained
    }


def _pools(
    sheet: CustomSheet,
    game: Ruleset,
    was: Mapping[str, int],
    now: Mapping[str, int],
    changes: list[str],
) -> dict[str, Pool]:
    """Damage is kept, though it downs nobody. So is a size that a GM set for this character."""
    pools: dict[str, Pool] = {}
    names = {fold(name): name for name in now}
    was_down = any(not sheet.pools[first].value for first, _ in sheet.sheet_rules.pools[:1])
    for old, _ in sheet.sheet_rules.pools:
        pool, name = sheet.pools[old], names.get(fold(game.name_now(old)))
        held = f"{old} {pool.value}/{pool.full}"
        if name is None or name in pools:
            changes.append(f"loses {held}")
            continue
        full = now[name] if pool.full == was.get(old) else pool.full
        value = max(full - (pool.full - pool.value), 1) if pool.value else 0
        if name == next(iter(now)) and not was_down:  # the first pool is the one that downs them
            value = max(value, 1)
        pools[name] = Pool(value=value, full=full)
        if (name, pools[name]) != (old, pool):
            changes.append(f"{held} becomes {name} {value}/{full}")
    fresh = {name: Pool(value=full, full=full) for name, full in now.items() if name not in pools}
    changes += [f"gains {name} {pool.full}" for name, pool in fresh.items()]
    if was_down and all((pools | fresh)[first].value for first in list(now)[:1]):
        changes.append("is no longer down")
    return pools | fresh
