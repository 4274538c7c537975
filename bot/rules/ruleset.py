"""All that shared code may ask of a game. A default means "not in this game"."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from bot.common.errors import Refusal, Remedy
from bot.common.text import NO_DETAIL, exact, fold
from bot.rules.arms import Arms
from bot.rules.combat import Combat
from bot.rules.dice import Dice
from bot.rules.effects import Fallen
from bot.rules.moves import Call, GameMove
from bot.rules.rolls import Challenge, Check, CheckOdds, Roll
from bot.rules.sheet import CREDITS, Activity, HouseRules, Sheet, Stat, cash_in

if TYPE_CHECKING:
    from bot.rules.building import Builder

_NONE: Mapping[Any, Any] = MappingProxyType({})


# The keys of a character file, and the columns of a spreadsheet, that every game has.
SHARED_KEYS = (
    "name",
    "format",
    "ruleset",
    "portrait",
    "backstory",
    "items",
    "skills",
    "stats",
    "npc",
)


class Move(StrEnum):
    """A shared command that works only in the games that have rules for it."""

    CHECK = "/check"
    TASK = "/task"
    ODDS = "/odds"
    OPPOSE = "/oppose"
    TRAIT = "/character trait"
    AGE = "/character age"


class Maker(Enum):
    """Whose limits a new character is held to."""

    PLAYER = auto()
    GM = auto()
    NPC = auto()


@dataclass(frozen=True)
class Made:
    sheet: Sheet
    notes: list[str] = field(default_factory=list)
    rolled: bool = False
    name: str = ""  # if what was read gave one
    backstory: str = ""


@dataclass(frozen=True)
class ReadyMade:
    name: str
    role: str
    skills: str
    stats: str = ""
    backstory: str = ""
    arms: Mapping[str, Arms] = field(default_factory=dict, hash=False)
    shown: str = ""  # the skills as they come out, if that is not as they are typed

    @property
    def highlights(self) -> str:
        return ", ".join((self.shown or self.skills).split(", ")[:3]).title()


@dataclass(frozen=True)
class HouseRule:
    """A number that a campaign may set for itself."""

    default: int
    lowest: int
    highest: int
    meaning: str


@dataclass(frozen=True)
class Starter:
    """A campaign's opening, ready to play."""

    title: str
    briefing: str
    hold: Mapping[str, int]
    npc: ReadyMade


@dataclass(frozen=True)
class PartySheet:
    """What a game's party shares."""

    name: str = "The party"
    tracks: Mapping[str, Stat] = field(default_factory=dict, hash=False)  # as they start
    fields: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Situation:
    """What the campaign allows just now."""

    may_rest: bool = True
    fighting: bool = False
    real_time: bool = False  # a story day also passes at each real midnight


@dataclass(frozen=True)
class RestOption:
    """A rest that would get a character going again."""

    label: str
    kind: str
    hours: int


@dataclass(frozen=True)
class Readiness:
    """What a character can do now. With no `trouble`, they can do all that their game has."""

    trouble: str = ""  # why they cannot act, and what would help
    rests: tuple[RestOption, ...] = ()
    helpless: str = ""  # why they cannot even resist, as in "Mara needs a hospital"
    remedies: tuple[Remedy, ...] = ()  # where to go for help, if no rest is on offer


@dataclass(frozen=True)
class Refit:
    """A sheet carried over to other rules of the same game, and each thing that it cost."""

    sheet: Sheet
    changes: Sequence[str] = ()


class Ruleset(ABC):
    """One game. Reach it through `Campaign.game`, and never by its class or its key."""

    key: str
    title: str
    sheet_type: type[Sheet]
    # The command that does each job here, so that a refusal can name the right one.
    commands: Mapping[str, str]
    remedies: Mapping[str, Remedy] = MappingProxyType({"advance": Remedy.TRAIN})  # by the same jobs
    # Pages for /rules, in Markdown. "start" is the one that /help shows.
    topics: Mapping[str, str]
    ready_made: tuple[ReadyMade, ...]
    house_rules: Mapping[str, HouseRule] = _NONE
    difficulties: Mapping[str, int] = _NONE
    # By value: what it means, with an example. Notes fit a menu's 100 characters.
    difficulty_notes: Mapping[int, str] = _NONE
    other_difficulties: tuple[int, ...] = ()  # unnamed ones that a menu should also offer
    moves: frozenset[Move] = frozenset()
    check_options: frozenset[str] = frozenset()  # which of `trait` and `or_skill` it reads
    efforts: range = range(0)
    usual_effort: int = 0
    effort_names: Mapping[int, str] = _NONE
    effort_notes: Mapping[int, str] = _NONE  # what each effort looks like
    check_stats: tuple[str, ...] = ()  # the stats that a check may add
    has_boons: bool = False
    has_routines: bool = False  # whether it has `read_routine`
    free_day: tuple[Activity, ...] = ()  # the routine of someone who has set none
    has_builder: bool = False  # whether it has `builder`
    has_careers: bool = False  # whether a character can be rolled term by term
    reads_stat_blocks: bool = False  # whether it has `from_text`
    has_chapter_advances: bool = True
    backstory_prompt: str = "Who are they, and what do they want?"
    # By heading, what the builder asks before the numbers. Four fit in a form beside the name.
    backstory_questions: Mapping[str, str] = _NONE
    buys_skills_with_xp: bool = False  # then rebuilding a played sheet would lose XP
    has_trials: bool = False
    spills: bool = True  # whether a loss that one pool cannot take may come off another
    fixed_skills: tuple[str, ...] = ()  # empty where any name can be a skill
    # The first is the one that a check makes. Empty where a check is only a skill.
    named_moves: Mapping[str, GameMove] = _NONE
    party: PartySheet = PartySheet()
    reads_outside: bool = False  # whether its checks need their `outside`
    reads_clocks: bool = False  # whether any of its moves is made for one
    has_own_clocks: bool = False  # which players keep
    awarded_tracks: tuple[str, ...] = ()  # those that /award fills
    advances_by: str | None = None  # the track that pays for a skill's advance
    starter: Starter | None = None
    source: str = ""  # the game file that it was read from
    words: Mapping[str, str] = _NONE  # what its file calls Credits and the like
    # By its old name, folded: what a skill or pool is now called.
    renamed: Mapping[str, str] = _NONE

    @abstractmethod
    def create(self, skills: str, stats: str, maker: Maker, dice: Dice) -> Made: ...

    @abstractmethod
    def rebuild(self, sheet: Sheet, skills: str | None, stats: str | None, maker: Maker) -> Made:
        """The sheet with its skills or stats replaced."""

    @abstractmethod
    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        """The inverse of `Sheet.to_file`. It may raise pydantic's ValidationError."""

    def from_text(self, text: str, maker: Maker) -> Made:
        """A character from a stat block, as a book or another program prints one."""
        raise Refusal(f"{self.title} has no stat blocks. Upload a file from /character export.")

    def builder(self) -> "Builder":
        raise self.suggesting("create", f"{self.title} has no builder.")

    def require_sensible(self) -> None:
        """Refuse an uploaded file that plays, but cannot be what was meant. It may be slow."""
        return

    def changes_from(self, former: "Ruleset") -> list[str]:
        """What differs from the `former` rules that no sheet would show."""
        differs = {
            "The difficulties change.": self.difficulties != former.difficulties,
            f"Money is now {self.money}, not {former.money}.": self.money != former.money,
        }
        return [line for line, is_so in differs.items() if is_so]

    def refit(self, sheet: Sheet, former: "Ruleset") -> Refit:
        """Carry over a sheet of this game's type that was played under the `former` rules."""
        return Refit(sheet)

    def name_now(self, name: str) -> str:
        """The same name, unless the game's file renames it."""
        return self.renamed.get(fold(name), name)

    def skill_now(self, name: str) -> str | None:
        """What a skill of the former rules is called in these. None if it is gone."""
        wanted = self.name_now(name)
        return exact(wanted, {s: s for s in self.fixed_skills or [wanted]}, NO_DETAIL)

    def fits(self, sheet: Sheet) -> bool:
        """Whether the sheet was made for these very rules, or has been carried over to them."""
        return isinstance(sheet, self.sheet_type)

    def file_to_edit(self) -> str:
        """Its game file or, for a built-in game, one that a group can make its own."""
        if not self.source:
            raise Refusal(
                f"{self.title} has no game file. Its numbers are house rules: see /campaign"
                " settings."
            )
        return self.source

    def unloaded(self) -> Callable[[], None] | None:
        """Slow work that is still to be done before play. The caller chooses where to run it."""
        return None

    @property
    def money(self) -> str:
        return self.words.get(CREDITS, CREDITS)

    def cash(self, amount: int) -> str:
        return cash_in(self.money, amount)

    @property
    def has_checks(self) -> bool:
        return not self.moves.isdisjoint({Move.CHECK, Move.TASK})

    @property
    def takes_requests(self) -> bool:
        """Whether a GM can ask for a roll, which a game may allow though it has no checks."""
        return self.has_checks

    def combat(self, house: HouseRules) -> Combat:
        return Combat(self, house)

    def under(self, house: HouseRules) -> Self:
        """This game with a campaign's house rules applied to the making of characters."""
        return self

    def make_ready(self, template: ReadyMade, maker: Maker, dice: Dice) -> Made:
        return self.create(template.skills, template.stats, maker, dice)

    def challenge(
        self, skill: str, difficulty: str | None, stat: str | None, known_skills: Iterable[str]
    ) -> Challenge:
        raise self.suggesting("check", f"{self.title} has no skill checks to request.")

    def called(self, call: Call) -> tuple[Challenge, int]:
        """A check as someone has typed it, and any modifier that is among its words."""
        if call.move or call.how:
            option = "move" if call.move else "how"
            raise Refusal(f"{self.title} has no use for {option}. Leave that option out.")
        return self.challenge(call.skill, call.diff, call.stat, call.known_skills), 0

    def understands(self, asked: Challenge) -> bool:
        """Whether a check that was read earlier would be read the same now."""
        call = Call(
            skill=asked.skill,
            diff=None if asked.difficulty is None else str(asked.difficulty),
            stat=asked.stat,
            move=asked.move,
            how=asked.in_words,
            known_skills=[asked.skill],
            clocks=[asked.clock] if asked.clock else [],
            is_request=True,
        )
        try:
            read, _ = self.called(call)
        except Refusal:
            return False
        return (read.skill, read.how, read.clock) == (asked.skill, asked.how, asked.clock)

    def opens_with_a_move(self, text: str) -> bool:
        return False

    @property
    def usual_named_move(self) -> GameMove | None:
        return next(iter(self.named_moves.values()), None)

    def move_of(self, challenge: Challenge) -> GameMove | None:
        return self.named_moves.get(challenge.move) if challenge.move else self.usual_named_move

    def title_of(self, challenge: Challenge) -> str:
        """Such as "Brave it with Iron, Footing: Desperate". The usual roll goes without saying."""
        if not (move := self.move_of(challenge)):
            return challenge.title
        is_usual = move is self.usual_named_move and not move.text
        said = move.answers_in(challenge.how)
        answers = (ask.label(said[ask.name]) for ask in move.asks if ask.name in said)
        name = challenge.skill if is_usual else challenge.title
        return ", ".join(filter(None, (name, challenge.clock, *answers)))

    def has_move(self, sheet: Sheet, move: GameMove) -> bool:
        """Whether their kind of character has it."""
        return True

    def moves_while_down(self, sheet: Sheet) -> list[str]:
        moves = self.named_moves.values()
        return [each.name for each in moves if each.is_for_the_down and self.has_move(sheet, each)]

    def obstacle(self, sheet: Sheet, check: Check) -> str:
        """Why this character cannot make its move just now, if they cannot."""
        return ""

    def difficulty_of(self, sheet: Sheet, check: Check) -> int | None:
        """A move may have its own, which follows the sheet."""
        return check.challenge.difficulty

    def again(
        self, sheet: Sheet, check: Check, fallen: Fallen, name: str, dice: Dice
    ) -> tuple[Sheet, Roll]:
        """Take one of a roll's second chances."""
        raise Refusal(f"{self.title} has no second chances.")

    def difficulty_in(self, challenge: Challenge) -> str:
        """In words, or nothing if there is none to tell."""
        return "" if challenge.difficulty is None else self.difficulty_name(challenge.difficulty)

    def require_clear_skill(self, query: str, own: Iterable[str], others: Iterable[str]) -> None:
        """Ask which is meant, if `query` begins a skill in `own` but is all of one in `others`."""
        return

    def suggesting(self, job: str, problem: str, where: str = "") -> Refusal:
        """A refusal that names this game's command for a job."""
        remedies = [self.remedies[job]] if job in self.remedies else []
        return Refusal(f"{problem} Use {self.commands[job]}{where}.", *remedies)

    def check(self, sheet: Sheet, check: Check, dice: Dice) -> tuple[Sheet, Roll]:
        """Roll a check, and return the sheet with whatever that cost."""
        raise self.suggesting("check", f"{self.title} has no skill checks.")

    def check_odds(self, sheet: Sheet, check: Check) -> CheckOdds:
        """The exact odds of a check, at any effort and difficulty."""
        raise Refusal(f"{self.title} has no odds to show.")

    def oppose(
        self, challenger: tuple[Sheet, Check], defender: tuple[Sheet, Check], dice: Dice
    ) -> tuple[tuple[Sheet, Roll], tuple[Sheet, Roll]]:
        """Roll both sides. The challenger's roll has the verdict and the margin."""
        raise Refusal(f"{self.title} has no opposed checks.")

    def readiness(self, sheet: Sheet, situation: Situation) -> Readiness:
        return Readiness(sheet.incapacity(), remedies=sheet.remedies)

    def xp_would_buy(self, sheet: Sheet) -> str:
        """What XP would buy, for a character whose skill points fall short."""
        return ""

    def rests(self, sheet: Sheet, situation: Situation) -> Sequence[RestOption]:
        """Every rest that would do this character some good now."""
        return ()

    def require_effort(self, effort: int) -> None:
        if effort and not self.efforts:
            raise Refusal(f"{self.title} has no effort. Leave that option out.")
        if self.efforts and effort not in self.efforts:
            raise Refusal(f"Effort is a whole number from {self.efforts[0]} to {self.efforts[-1]}.")

    def require_no_stat(self, stat: str | None) -> None:
        if stat:
            raise Refusal(f"{self.title} checks use no stat. Leave that option out.")

    def difficulty_name(self, difficulty: int) -> str:
        return str(difficulty)

    @property
    def difficulty_term(self) -> str:
        """What a card of odds adds to a stance's formula, such as " − difficulty"."""
        return ""

    def read_routine(self, text: str) -> list[Activity]:
        raise Refusal(f"{self.title} has no daily practice or recreation, so it has no routines.")

    def rule_values(self, chosen: Mapping[str, int]) -> dict[str, int]:
        return {name: chosen.get(name, rule.default) for name, rule in self.house_rules.items()}
