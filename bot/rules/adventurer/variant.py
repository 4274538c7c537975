"""Adventurer with a list of skills and its own name for money, from a game file."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.common.model import Frozen
from bot.common.text import fold, once_each
from bot.formats.json_file import standard_key
from bot.rules.adventurer import stats as stat_rules
from bot.rules.adventurer import texts
from bot.rules.adventurer._block_reader import Block
from bot.rules.adventurer.careers.file import CareerList, Careers, Lives
from bot.rules.adventurer.combat import AdventurerCombat
from bot.rules.adventurer.ruleset import Adventurer
from bot.rules.adventurer.sheet import MAX_LISTED, AdventurerSheet, Setting
from bot.rules.adventurer.skills import parent, same_skill, spelling
from bot.rules.adventurer.stats import STAT_NAMES, STATS
from bot.rules.arms import Weapon
from bot.rules.combat import Side
from bot.rules.game_file import (
    MAX_WORD,
    GameFile,
    SkillNotes,
    Word,
    as_text,
    described,
    key,
    notes_for,
    require_distinct,
    skill_at,
)
from bot.rules.game_reading import Mistake
from bot.rules.refitting import with_new_names
from bot.rules.rolls import Check
from bot.rules.ruleset import SHARED_KEYS, Made, Maker, Refit, Ruleset
from bot.rules.sheet import CREDITS, SKILL_POINTS, HouseRules, Sheet

_FILE_KEYS = ("upp", "characteristics", "current", "aged", "age", "career", "terms", "skill_points")


class AdventurerSkills(Frozen):
    """What characters are good at."""

    names: Annotated[
        tuple[Word, ...],
        key("Leave out to allow any name.", 'names = ["Melee", "Ride"]', max_length=MAX_LISTED),
    ] = ()
    specialities: Annotated[
        dict[Word, tuple[Word, ...]],
        key("The specialities of each skill.", 'specialities = { Melee = ["Blade", "Unarmed"] }'),
    ] = Field(default_factory=dict)
    notes: SkillNotes = Field(default_factory=dict)


class AdventurerFight(Frozen):
    """How an attack is made."""

    skill: Annotated[
        Word | None, key("For a weapon that no skill is named after.", 'skill = "Melee"')
    ] = None


class AdventurerFile(GameFile):
    """A variant of Adventurer. Its stats, tasks, wounds and chapters all stay."""

    extends: Literal["adventurer"]
    skills: Annotated[AdventurerSkills, key("What characters are good at.", "[skills]")] = (
        AdventurerSkills()
    )
    fight: Annotated[AdventurerFight, key("How an attack is made.", "[fight]")] = AdventurerFight()
    life: Annotated[Lives, key("What all the careers share.", "[life]")] = Lives()
    careers: CareerList = ()


class _Combat(AdventurerCombat):
    def check(self, side: Side, weapon: Weapon) -> Check:
        check = super().check(side, weapon)
        skill = check.challenge.skill
        if weapon.skill or not self.skill or same_skill(skill, side.sheet.levels()):
            return check
        listed = same_skill(skill, self.game.fixed_skills)
        return replace(check, challenge=check.challenge.replace(skill=listed or self.skill))


class AdventurerVariant(Adventurer):
    def __init__(self, file: AdventurerFile) -> None:
        super().__init__()
        self.title, self.words = file.name, file.words([CREDITS])
        self.fixed_skills = names = _all_skills(file.skills)
        self.renamed = file.former_names([CREDITS], names or None)
        stats = [*STAT_NAMES, *(f"Full {stat}" for stat in STATS)]
        require_distinct("rename", [standard_key(self.money)], [*stats, *SHARED_KEYS, *_FILE_KEYS])
        require_distinct("skills.names", names, [*stats, self.money, SKILL_POINTS])
        require_distinct("skills.names", map(spelling, names))
        setting = Setting(skills=names, credits=self.money)
        self._variant = None if setting == Setting() else setting
        skill = file.fight.skill
        self._fighting = skill and skill_at("fight.skill", skill, names or [skill])
        self.ready_made = file.ready_made()
        self._own_careers = self._read_careers(file)
        # Adventurer's own need skills that a list may not have.
        self.has_careers = bool(file.careers) or not names
        self.topics = self._pages(file) | file.pages()

    def _read_careers(self, file: AdventurerFile) -> Careers | None:
        if file.careers:
            return Careers.read(file.careers, file.life, self.skill_now)
        if file.life != Lives():
            raise Mistake("life", "is for the file's own careers, and it has no [[careers]]")
        return None

    def _careers(self) -> Careers:
        if self._own_careers:
            return self._own_careers
        usual = super()._careers()
        return replace(usual, spelt={old: self.name_now(new) for old, new in usual.spelt.items()})

    def _pages(self, file: AdventurerFile) -> dict[str, str]:
        names, money = self.fixed_skills, as_text(self.money)
        pages = {topic: text.replace(CREDITS, money) for topic, text in texts.TOPICS.items()}
        steps = pages["start"].partition("\n\n")[2]
        offered = {"roll a life": self.has_careers, "take a ready one": self.ready_made}
        ways = ", ".join(way for way, is_offered in offered.items() if is_offered)
        making = f"{ways.capitalize()}, or name" if ways else "Name"
        steps = steps.replace("Roll a life, take a ready one, or name", making)
        if not self.has_careers:
            del pages["careers"]
        if names:
            steps = steps.replace("Sword-2, Ride-1", f"{names[0]}-2").replace("sword", names[0])
            pages["characters"] = pages["characters"].replace(
                "any names you like, at level 0 or more: `Sword-2, Ride-0`",
                f"those in `/rules topic:skills`, at level 0 or more: `{names[0]}-2`",
            )
        notes = notes_for("skills.notes", file.skills.notes, names or file.skills.notes)
        skills = described({name: notes.get(name, "") for name in names or notes})
        about = as_text(file.about) or "Post what you do, and when it could go wrong, roll."
        start = f"{about}\n\n`/play` has a button for each step.\n{steps}"
        return pages | {"start": start} | ({"skills": skills} if skills else {})

    def combat(self, house: HouseRules) -> AdventurerCombat:
        combat = _Combat(self, house)
        combat.skill = self._fighting
        return combat

    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        usual = {standard_key(self.money): "credits"}
        return super().from_file(once_each((usual.get(k, k), v) for k, v in keys.items()), maker)

    def _levels(self, block: Block, as_spelt: Iterable[str]) -> dict[str, int]:
        levels = super()._levels(block, as_spelt)
        if not self.fixed_skills:
            return levels
        return once_each((self._skill_named(name, ()), level) for name, level in levels.items())

    def _skill_named(self, query: str, known: Iterable[str]) -> str:
        if self.fixed_skills:
            return stat_rules.listed_skill(query, self.fixed_skills)
        return super()._skill_named(query, known)

    def require_clear_skill(self, query: str, own: Iterable[str], others: Iterable[str]) -> None:
        if not self.fixed_skills:
            super().require_clear_skill(query, own, others)

    def skill_now(self, name: str) -> str | None:
        """A speciality follows its skill's new name, and a stat is always there to be rolled."""
        family = self.name_now(parent(name))
        wanted = self.renamed.get(fold(name), family + name.removeprefix(parent(name)))
        if name in STATS or not self.fixed_skills:
            return name if name in STATS else wanted[: max(len(name), MAX_WORD)]
        return same_skill(wanted, self.fixed_skills)

    def refit(self, sheet: Sheet, former: Ruleset) -> Refit:
        """Where two skills become one, the higher level stays."""
        assert isinstance(sheet, AdventurerSheet)
        skills: dict[str, int] = {}
        changes = []
        for old, level in sheet.levels().items():
            name = self.skill_now(old)
            if name is None or name in skills:
                changes.append(f"loses {old} {level}")
                continue
            skills[name] = level
            changes += [f"{old} {level} becomes {name}"] if name != old else []
        fitted = sheet.replace(skills=skills, variant=self._variant)
        return Refit(with_new_names(fitted, self), changes)


def _all_skills(skills: AdventurerSkills) -> tuple[str, ...]:
    """Each skill, followed by its specialities."""
    require_distinct("skills.names", skills.names)
    families = list(dict.fromkeys(map(parent, skills.names)))
    specialities = notes_for("skills.specialities", skills.specialities, families)
    names = []
    for family in families:
        names += [family, *(f"{family} ({each})" for each in specialities.get(family, ()))]
        names += [name for name in skills.names if family == parent(name) != name]
    if len(names) > MAX_LISTED:
        raise Mistake(
            "skills", f"has {len(names)} with the specialities. The limit is {MAX_LISTED}"
        )
    if long := next((name for name in names if len(name) > MAX_WORD or name.count("(") > 1), None):
        raise Mistake(
            "skills.specialities",
            f"makes “{long}”. A name has at most {MAX_WORD} characters, and one pair of brackets",
        )
    return tuple(names)
