"""Bad Apple in another setting, from a game file."""

import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from bot.common.display import counted
from bot.common.model import Frozen
from bot.common.text import fold
from bot.formats.json_file import standard_key
from bot.rules.bad_apple import checks, texts
from bot.rules.bad_apple.combat import BadAppleCombat
from bot.rules.bad_apple.creation import example_for
from bot.rules.bad_apple.ruleset import BadApple
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import (
    BUDGET,
    GENERAL,
    MAX_SKILLS,
    PLAIN,
    REPUTATION,
    SKILLS,
    USES,
    Setting,
)
from bot.rules.difficulties import Scale
from bot.rules.game_file import (
    Difficulties,
    DifficultyNotes,
    GameFile,
    SkillNotes,
    Word,
    as_text,
    described,
    key,
    notes_for,
    require_difficulties,
    require_distinct,
    skill_at,
    whole,
)
from bot.rules.game_reading import Mistake
from bot.rules.rolls import Check
from bot.rules.ruleset import SHARED_KEYS
from bot.rules.sheet import CREDITS, HouseRules, Sheet

_WORDS = CREDITS, REPUTATION
_ROUTINE_WORDS = "recreation", "entertainment", "sleep", "practice", "practise"
_QUESTIONS = texts.BACKSTORY_QUESTIONS | {
    "Work": "Which jobs have you had, and how good were you? Any savings, debts or fame?",
    "Beliefs": "What would you fight for? What has life taught you? What brings you joy?",
}


class BadAppleSkills(Frozen):
    """What characters are good at."""

    names: Annotated[
        tuple[Word, ...],
        key("Leave out to keep the ten.", 'names = ["Arms", "Lore"]', max_length=MAX_SKILLS),
    ] = ()
    notes: SkillNotes = Field(default_factory=dict)
    xp: Annotated[
        StrictInt, whole(0, 99_999), key("What a character is built with.", "xp = 280")
    ] = BUDGET


class BadAppleCheck(Frozen):
    """Named difficulties, from 0 to 99, in place of the usual seven."""

    difficulties: Difficulties = Field(default_factory=dict)
    notes: DifficultyNotes = Field(default_factory=dict)


class BadAppleFight(Frozen):
    """How an attack is made."""

    skill: Annotated[Word | None, key("For a weapon that names none.", 'skill = "Arms"')] = None


class BadAppleFile(GameFile):
    """A variant of Bad Apple. Effort, XP, practice, trials and chapters all stay."""

    extends: Literal["bad-apple"]
    skills: Annotated[BadAppleSkills, key("What characters are good at.", "[skills]")] = (
        BadAppleSkills()
    )
    check: Annotated[BadAppleCheck, key("The difficulties.", "[check]")] = BadAppleCheck()
    fight: Annotated[BadAppleFight, key("How an attack is made.", "[fight]")] = BadAppleFight()


class BadAppleVariant(BadApple):
    starter = None
    backstory_prompt = "Work, people, beliefs and fun."
    backstory_questions = _QUESTIONS

    def __init__(self, file: BadAppleFile) -> None:
        self.title, self.words = file.name, file.words(_WORDS)
        usual = file.words(SKILLS)
        names = file.skills.names or tuple(usual.get(skill, skill) for skill in SKILLS)
        self.fixed_skills, self.renamed = names, file.former_names(_WORDS, names)
        setting = Setting(
            skills=names,
            budget=file.skills.xp,
            credits=self.money,
            reputation=self.words.get(REPUTATION, REPUTATION),
        )
        _require_clear_names(setting)
        self._variant = None if setting == PLAIN else setting
        uses = {self.skill_now(skill): use for skill, use in USES.items()}
        notes = notes_for("skills.notes", file.skills.notes, names)
        self._uses = {name: notes.get(name, uses.get(name, "")) for name in names}
        self._set_difficulties(file.check)
        fighting = file.fight.skill and skill_at("fight.skill", file.fight.skill, names)
        self._fighting = fighting or self.skill_now("Fighting")
        self.ready_made = file.ready_made()
        self.topics = self._pages(file) | file.pages()

    def _set_difficulties(self, check: BadAppleCheck) -> None:
        require_difficulties(named := check.difficulties or checks.DIFFICULTIES)
        if negative := next((name for name, value in named.items() if value < 0), None):
            raise Mistake(
                f"check.difficulties.{negative}", "is too low: the least is 0", "Easy = 10"
            )
        notes = {named[n]: note for n, note in notes_for("check.notes", check.notes, named).items()}
        self.difficulties, self._scale = named, Scale(named, 0, checks.MAX_DIFFICULTY)
        self.difficulty_notes = notes if check.difficulties else checks.DIFFICULTY_NOTES | notes
        self.other_difficulties = tuple(
            n for n in BadApple.other_difficulties if n not in named.values()
        )

    def _pages(self, file: BadAppleFile) -> dict[str, str]:
        """Bad Apple's own pages in this game's words, less those on its setting."""
        first = example_for(self._setting).partition(",")[0].rpartition(" ")[0]
        swaps = {
            "350 XP": f"{file.skills.xp} XP",
            "ten skills": counted(len(self.fixed_skills), "skill"),
            "skill:science": f"skill:{first}",
            "Take a ready one, or spend": "Take a ready one, or spend"
            if self.ready_made
            else "Spend",
            "Fighting by default": f"{as_text(self._fighting or 'your best')} by default",
            _in_a_line(checks.SCALE): _in_a_line(self._scale),
            **{old: as_text(new) for old, new in self.words.items()},
        }
        usual = re.compile("|".join(map(re.escape, swaps)))
        pages = {
            topic: usual.sub(lambda found: swaps[found[0]], text)
            for topic, text in texts.TOPICS.items()
            if topic not in ("setting", "backstory")
        }
        about = as_text(file.about) or "Post what you do, and when it could go wrong, roll."
        steps = pages["start"].partition("\n\n")[2]
        notes = {f"{n} {v}": self.difficulty_notes.get(v, "") for n, v in self.difficulties.items()}
        return pages | {
            "start": f"{about}\n\n`/play` has a button for each step.\n{steps}",
            "skills": described(self._uses),
            "difficulty": f"{described(notes)}\n\nAny number from 0 to 99 will also do.",
        }

    def combat(self, house: HouseRules) -> BadAppleCombat:
        combat = super().combat(house)
        combat.skill = self._fighting  # type: ignore[assignment]
        return combat

    def _read_difficulty(self, text: str) -> int:
        return self._scale.read(text)

    def difficulty_name(self, difficulty: int) -> str:
        return self._scale.name(difficulty)

    def check_odds(self, sheet: Sheet, check: Check) -> checks.CheckOdds:
        return replace(super().check_odds(sheet, check), scale=self._scale)


def _in_a_line(scale: Scale) -> str:
    return " · ".join(f"{as_text(name)} {value}" for name, value in scale.named.items())


def _require_clear_names(setting: Setting) -> None:
    """Every name on a sheet is one thing, to /adjust, to a routine and to the character file."""
    blank, words = BadAppleSheet(), [setting.credits, setting.reputation]
    names = [name for name in blank.adjustable_stats() if name not in _WORDS]
    fixed = [name for name in names if name.removesuffix(" XP") not in SKILLS]
    keys = [*blank.to_file(), *SHARED_KEYS, *map(standard_key, fixed)]
    for usual, word in zip(_WORDS, words, strict=True):
        require_distinct("rename", [standard_key(word)], set(keys) - {fold(usual)})
    require_distinct("rename", words)
    piles = [f"{skill} XP" for skill in setting.skills]
    taken = [*fixed, *words, *piles, *_ROUTINE_WORDS, GENERAL, "HP"]
    require_distinct("skills.names", setting.skills, taken)
