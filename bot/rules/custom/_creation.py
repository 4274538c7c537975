"""Making a character of a game from a file: typed, in the builder, or from a character file."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import Field, TypeAdapter

from bot.common.display import counted, listed, number
from bot.common.errors import Refusal
from bot.common.model import MAX_COUNT, Count, Frozen
from bot.common.text import once_each, pick_word, read_numbered
from bot.formats.json_file import standard_key
from bot.rules.building import Allowance, Builder, Levels, read_levelled
from bot.rules.custom import _skills as skill_names
from bot.rules.custom.file import MAX_POOL, MAX_SKILLS, CustomFile
from bot.rules.custom.sheet import CustomSheet, Pool, SheetRules
from bot.rules.game_file import notes_for
from bot.rules.ruleset import Made, Maker
from bot.rules.sheet import CREDITS, Sheet

_MENU = 25


class _File(Frozen):
    skills: dict[str, int] = Field(default_factory=dict, max_length=MAX_SKILLS)
    skill_points: Count = 0


class CustomBuilder(Builder):
    def __init__(self, file: CustomFile, sheet_rules: SheetRules) -> None:
        skills, self._sheet_rules, self._step = file.skills, sheet_rules, file.advance.step
        self._notes = notes_for("skills.notes", skills.notes, skills.names or skills.notes)
        self._points, self._pools = skills.points, file.pools
        self._top = (
            sheet_rules.highest if skills.highest_at_start is None else skills.highest_at_start
        )
        self.untrained, self.usual_stats = (
            sheet_rules.untrained,
            {**file.pools, sheet_rules.money: 0},
        )
        first, second, *_ = (*self.skills({}), "Climb", "Talk")
        level = min(max(sheet_rules.untrained + self._step, sheet_rules.lowest), self._top)
        self.example = f"{first} {level}" + (
            "" if len(sheet_rules.skills) == 1 else f", {second} {level}"
        )
        self.stats_label = "Pools and money (only a GM may change)"
        self.stats_example = ", ".join(f"{n} {v}" for n, v in list(self.usual_stats.items())[:2])
        span = f"Levels run from {number(sheet_rules.lowest)} to {number(self._top)}."
        how = "Pick a skill, then its level." if self.skills({}) else "Type any skills you like."
        self.intro = f"{how} {span}"

    def read_levels(self, text: str) -> dict[str, int]:
        pairs = read_levelled(text.replace("%", ""), self.example, self._sheet_rules.lowest < 0)
        return self._named(pairs)

    def _named(self, pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
        names = self._sheet_rules.skills
        levels = once_each(
            (pick_word(name, names, "skill") if names else skill_names.new(name), level)
            for name, level in pairs
        )
        if len(levels) > MAX_SKILLS:
            raise Refusal(f"A character can have {MAX_SKILLS} skills.")
        return {name: n for name, n in levels.items() if not names or n != self.untrained}

    def read_stats(self, text: str) -> dict[str, int]:
        return once_each(
            (pick_word(name, self.usual_stats, "starting stat"), int(value))
            for name, value in read_numbered(text, self.stats_example)
        )

    def stats_of(self, sheet: Sheet) -> dict[str, int]:
        return {g.label: g.maximum for g in sheet.gauges()} | {sheet.money: sheet.credits}

    def skills(self, levels: Levels) -> Mapping[str, str]:
        names = self._sheet_rules.skills or [*levels, *self._notes]
        return {name: self._notes.get(name, "") for name in names}

    def allowance(self, levels: Levels) -> Allowance | None:
        if self._points is None:
            return None
        return Allowance(
            sum(map(self.cost, levels.values())), self._points, "points", singular="point"
        )

    def cost(self, level: int) -> int:
        """Where any name will do, a negative level pays nothing back, or one could be made up."""
        if not self._sheet_rules.skills:
            return max(level, 0)
        return 0 if level == self.untrained else level

    def levels_offered(self, current: int, npc: bool) -> Sequence[int]:
        lowest, top = self._sheet_rules.lowest, self._sheet_rules.highest if npc else self._top
        least = math.ceil((top - lowest + 1) / (_MENU - 3))
        step = least if least < 2 else 5 * math.ceil(least / 5)
        offered = {n for n in range(lowest, top + 1) if n % step == 0}
        return sorted(offered | {self.untrained, current, top})

    def level_note(self, level: int) -> str:
        return "untrained" if level == self.untrained else ""

    def made(self, sheet: CustomSheet | None, levels: Levels, stats: Levels, maker: Maker) -> Made:
        """A new sheet, or this one with other skills. `stats` has only what is to change."""
        had = self.stats_of(sheet) if sheet else self.usual_stats
        changed = {name: value for name, value in stats.items() if value != had[name]}
        self._require_stats(changed, maker)
        notes = self._judged(levels, maker)
        full = {**had, **changed}
        pools = {name: Pool(value=full[name], full=full[name]) for name in self._pools}
        if sheet:
            pools |= {name: pool for name, pool in sheet.pools.items() if name not in changed}
        parts = {"skills": dict(levels), "pools": pools, "credits": full[self._sheet_rules.money]}
        built = (
            sheet.replace(**parts) if sheet else CustomSheet(sheet_rules=self._sheet_rules, **parts)
        )
        return Made(built, notes)

    def _require_stats(self, changed: Levels, maker: Maker) -> None:
        for name, value in changed.items():
            if maker is Maker.PLAYER and value != self.usual_stats[name]:
                raise Refusal(
                    f"{name} starts at {self.usual_stats[name]}, not at {number(value)}."
                    " Only a GM can change that."
                )
            lowest, highest = (1, MAX_POOL) if name in self._pools else (0, MAX_COUNT)
            if not lowest <= value <= highest:
                raise Refusal(f"{name} starts between {lowest} and {highest:,}.")

    def _judged(self, levels: Levels, maker: Maker) -> list[str]:
        lowest = self._sheet_rules.lowest
        top = self._top if maker is Maker.PLAYER else self._sheet_rules.highest
        if wrong := [f"{n} {number(v)}" for n, v in levels.items() if not lowest <= v <= top]:
            raise Refusal(
                f"A level starts between {number(lowest)} and {number(top)}, so"
                f" {listed(wrong[:5])} will not do."
            )
        if maker is Maker.NPC or not (allowance := self.allowance(levels)):
            return []
        spent, total = allowance.spent, allowance.total
        if spent > total and maker is Maker.PLAYER:
            raise Refusal(
                f"Those levels add up to {spent}, and a new character has"
                f" {counted(total, 'point')}. Lower a skill, or ask a GM."
            )
        leave = ", by a GM's leave" if spent > total else ""
        return [f"{number(spent)} of {counted(total, 'point')} spent{leave}."]

    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        money = self._sheet_rules.money
        labels = [*self._pools, *(f"Max {name}" for name in self._pools), CREDITS, money]
        own = {standard_key(label): money if label == CREDITS else label for label in labels}
        file = _File.model_validate({key: keys[key] for key in keys if key not in own})
        numbers = TypeAdapter(dict[str, Count]).validate_python(
            {key: keys[key] for key in keys if key in own}
        )
        given = once_each((own[key], value) for key, value in numbers.items())
        full = {
            name: given.get(f"Max {name}", _size(given.get(name, 0), usual, maker))
            for name, usual in self._pools.items()
        }
        levels = self._named(file.skills.items())
        made = self.made(None, levels, full | {money: given.get(money, 0)}, maker)
        sheet = made.sheet.replace(skill_points=file.skill_points)
        for name in full.keys() & given.keys():
            if given[name] > full[name]:
                raise Refusal(f"“{standard_key(name)}” is above “max_{standard_key(name)}”.")
            sheet = sheet.with_stat(name, given[name])
        return Made(sheet, made.notes)


def _size(value: int, usual: int, maker: Maker) -> int:
    """Of a pool that a file gives one number for. Only an NPC is taken to be unhurt."""
    return value or usual if maker is Maker.NPC else max(value, usual)
