"""Reading a stat block in the Classic, Mongoose or Cepheus style, on one line or on several.

The marks are found first. What lies between them is then sorted into skills, words for the
backstory, and things that are passed over. Every word ends up in one of those.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.common.text import fold, plain_marks
from bot.rules.adventurer import _marks as marks
from bot.rules.adventurer import stats as stat_rules
from bot.rules.adventurer._skill_lists import Entry, lines_of, too_many
from bot.rules.adventurer.stats import STAT_NAMES, STATS, StatName

_MAX_WORDS = 500  # apart from a backstory
_MAX_MARKS = 120
_MAX_PIECES = 40
_FOOTER = re.compile(r"\sAdventurer · [^\n·]{1,100}\Z")
_BACKSTORY = re.compile(r"(?<![^\s*])Backstory(?:\*\*)?\s")
_BRACKETED_LEVEL = re.compile(r" ?\((\d\d?)\)")
_TICKET = re.compile(r"(?i)(?:high|mid(?:dle)?|low) passages?\b")
_CAREER = re.compile(
    r"(?i)(?:(?:ex-|retired |former )?(?:agent|army|barbarian|belter|citizen|drifter|entertainer"
    r"|marines?|merchant|navy|noble|pirate|rogue|scholar|scout"
    r"|admiral|captain|colonel|commander|corporal|ensign|lieutenant|major|sergeant) )+(?=[^\W\d])"
)


@dataclass
class Block:
    stats: dict[StatName, int] = field(default_factory=dict)
    current: dict[StatName, int] = field(default_factory=dict)
    aged: set[StatName] = field(default_factory=set)
    skills: list[tuple[str, int | None]] = field(default_factory=list)  # None: no level was given
    credits: int | None = None
    skill_points: int = 0
    name: str = ""
    about: list[str] = field(default_factory=list)  # for the backstory
    story: str = ""  # a backstory that came whole
    passed_over: list[str] = field(default_factory=list)
    interpreted: bool = False  # it was more than a plain list, so the card shows what was read

    def set_stat(self, name: StatName, value: int) -> None:
        if (first := self.stats.setdefault(name, value)) != value:
            raise Refusal(
                f"{name} is in the list twice, as {first} and {value}. Give it once, and give one"
                " character at a time."
            )

    def add(self, other: "Block") -> None:
        for name, value in other.stats.items():
            self.set_stat(name, value)
        if other.credits is not None and self.credits not in (None, other.credits):
            raise Refusal("That gives two different sums of Credits. Give one.")
        self.credits = other.credits if self.credits is None else self.credits
        self.current |= other.current
        self.aged |= other.aged
        self.skills += [skill for skill in other.skills if skill not in self.skills]
        self.about += [words for words in other.about if words not in self.about]
        self.passed_over += other.passed_over
        self.skill_points = self.skill_points or other.skill_points
        self.name, self.story = self.name or other.name, self.story or other.story
        self.interpreted |= other.interpreted


class _Part(Enum):
    """Which heading the text is under."""

    NONE = auto()
    SKILLS = auto()
    GEAR = auto()
    STORY = auto()
    FACT = auto()  # an age, a number of terms or a labelled value


@dataclass
class _Piece:
    part: _Part
    text: str
    before: str = ""  # the kind of mark that ends it
    after_stats: bool = False


_HEADINGS = {"skills": _Part.SKILLS, "gear": _Part.GEAR, "story": _Part.STORY}
_STAT_MARKS = ("stats", "upp", "row", "table")


class BlockReader:
    def __init__(self, text: str) -> None:
        self.block = Block(interpreted=True)
        self.marked: set[str] = set()
        self.unread = False
        self._part = _Part.NONE
        self._label = ""
        self._had_list = False  # after a list with commas, a line with no level is something else
        self._pieces: list[_Piece] = []
        text = _FOOTER.sub("", "\n".join(text.strip().splitlines()))
        if (story := _BACKSTORY.search(text)) and "Skills" in text[: story.start()]:
            text, self.block.story = text[: story.start()], text[story.end() :].strip()
        if len(re.findall(r"\w{1,12}|[(\[\n]", plain_marks(text))) > _MAX_WORDS:
            raise too_many()
        self._scan(marks.plain(text))
        self._take_name()
        self._sort()

    def _scan(self, text: str) -> None:
        start = 0
        for count, mark in enumerate(marks.MARK.finditer(text)):
            if count > _MAX_MARKS or len(self._pieces) > _MAX_PIECES:
                raise too_many()
            kind, between = mark.lastgroup or "", text[start : mark.start()]
            if kind == "brackets" and marks.CAREER_DETAIL.search(mark[0]):
                kind = "terms"
            if self._counts(kind, mark, after_word=between.rstrip(" ")[-1:].isalpha()):
                self._keep(between, kind)
                self._read(kind, mark)
                start = mark.end()
        self._keep(text[start:], "")

    def _counts(self, kind: str, mark: re.Match[str], *, after_word: bool) -> bool:
        """Whether this is what it looks like, and not part of a skill's name or of some prose."""
        in_prose, labelled = self._part in (_Part.GEAR, _Part.STORY), ":" in mark[0]
        match kind:
            case "brackets":
                return False
            case "stats":
                return self._are_stats(mark, among_words=in_prose or after_word)
            case "upp" | "row":
                return not in_prose or mark[kind].lower().startswith("upp")
            case "money" if self._part is _Part.GEAR:  # not a price
                return not after_word and mark.string[mark.end() : mark.end() + 1] in ",;.\n"
            case "fact" | "other" if after_word and not labelled and not in_prose:
                if mark[0].lower().startswith("age"):  # Bronze Age 2 is a skill
                    return mark[0][-2:].isdecimal()
                return self._part is not _Part.SKILLS
            case "gear":
                return labelled or not after_word
            case "fact" | "terms" | "other" | "money" | "noise":
                return labelled or not in_prose
        return True

    def _are_stats(self, mark: re.Match[str], *, among_words: bool) -> bool:
        names = [stat["name"].title() for stat in marks.STAT.finditer(mark["stats"])]
        if mark["opened"]:  # Athletics (Strength 1, Dexterity 1) is a skill
            return len(names) > 3 or names == ["Psi"]
        if among_words:
            return len(names) > 2
        if names[0] in ("Intellect", "Psi", "Psr", "Psionic Strength"):
            return self._part is not _Part.SKILLS or len(names) > 1
        return any(name in STAT_NAMES or name.startswith("Social") for name in names)

    def _keep(self, text: str, before: str) -> None:
        label, self._label = self._label, ""
        if label:
            value = re.split(r"[\n;]", text.lstrip("\n"), maxsplit=1)[0]
            if re.search(r"[^\W\d]-\d\b", value):  # the skills run on, with nothing between
                value = ""
            text = text.replace(value, "", 1)
            if label.lower().startswith("name") and not self.block.name:
                self.block.name = value.strip(" ,.")
            else:
                self._pieces.append(_Piece(_Part.FACT, f"{label} {value.strip(' ,.')}", before))
        if text.strip(" \n,;.:-/()"):
            self._pieces.append(_Piece(self._part, text, before, bool(self.block.stats)))

    def _read(self, kind: str, mark: re.Match[str]) -> None:
        block, text = self.block, mark[0]
        if kind not in ("noise", "drawing", "other"):
            self.marked.add(kind)
        if kind != "money" and self._part is not _Part.SKILLS:
            self._part = _Part.NONE
        if kind in _HEADINGS:
            self._part = _HEADINGS[kind]
        elif kind in _STAT_MARKS:
            self._read_stats(kind, mark[kind])
        elif kind in ("name", "label"):
            self._label = text
        elif kind in ("fact", "terms"):
            self._pieces.append(_Piece(_Part.FACT, text))
        elif kind == "points":
            block.skill_points = int(text.split()[-1])
        elif kind == "money" and block.credits is None and marks.credits_in(text) is not None:
            block.credits = marks.credits_in(text)
        elif kind in ("money", "other"):
            self.marked.add(kind)
            block.passed_over.append(text)

    def _read_stats(self, kind: str, text: str) -> None:
        for typed, value, full, modifier in _stats_in(kind, text):
            if re.fullmatch(marks.OTHER_STATS, fold(typed)):
                self.block.passed_over.append(f"{typed.title()} {marks.value_of(value)}")
                continue
            name = stat_rules.stat_named(typed)
            self.block.set_stat(name, marks.value_of(full or value))
            if full:
                self.block.current[name] = marks.value_of(value)
            if "aged" in modifier:
                self.block.aged.add(name)

    def _take_name(self) -> None:
        """A block's first words are the character's name, unless they are a career or a skill."""
        first = next(iter(self._pieces), None)
        if self.block.name or not self.block.stats or not first:
            return
        if first.part is not _Part.NONE or first.after_stats:
            return
        line, *rest = re.split(r"[\n,;]", first.text.strip(" \n,;"), maxsplit=1)
        name, is_career = line.strip(" :-("), first.before == "terms" and not rest
        if not is_career and len(name) <= MAX_NAME and not re.search(r"[- ]\d\d?\)?$", name):
            self.block.name, first.text = name, "".join(rest)

    def _sort(self) -> None:
        block, headed = self.block, "skills" in self.marked
        wanted = _Part.SKILLS if headed else _Part.NONE
        lists = [(p, lines_of(p.text) if p.part is wanted else []) for p in self._pieces]
        if not any(entry.levelled for _, lines in lists for line in lines for entry in line):
            # Beside other levels, "Cloth (5)" is armour. With none, "Sword (2)" is a skill.
            lists = [
                (p, lines and lines_of(_BRACKETED_LEVEL.sub(r" \1", p.text))) for p, lines in lists
            ]
        levelled = [(p, e) for p, lines in lists for line in lines for e in line if e.levelled]
        # Classic and Cepheus write every level, with a hyphen. Mongoose may leave out a 0.
        writes_levels = not headed and any(entry.hyphenated for _, entry in levelled)
        skills_follow = not headed and any(piece.after_stats for piece, _ in levelled)
        joins = False
        for piece, lines in lists:
            if piece.part is _Part.GEAR:
                block.passed_over += filter(None, map(_trimmed, piece.text.split("\n")))
            elif piece.part is not wanted or (skills_follow and not piece.after_stats):
                self._describe(piece.text, joins=joins)
            else:
                for line in lines:
                    career = piece.before == "terms" and line is lines[-1]
                    self._sort_line(line, writes_levels=writes_levels, ends_in_career=career)
            joins = piece.before == "terms" and bool(re.search(r"[^\W\d]\)? ?\Z", piece.text))

    def _describe(self, text: str, *, joins: bool = False) -> None:
        lines = list(filter(None, map(_trimmed, text.split("\n"))))
        if joins and lines and self.block.about:  # a career and its terms
            self.block.about[-1] += f" {lines.pop(0)}"
        self.block.about += lines

    def _sort_line(self, line: list[Entry], *, writes_levels: bool, ends_in_career: bool) -> None:
        block, headed = self.block, "skills" in self.marked
        places = [place for place, entry in enumerate(line) if entry.levelled]
        # In a block with no heading, only the levels show which line has the skills.
        is_list = bool(places) or not self.marked or (headed and not self._had_list)
        unheaded, ended = bool(self.marked) and not headed, False
        for place, entry in enumerate(line):
            outside = not places or not places[0] < place < places[-1]
            doubtful = bool(self.marked) and outside and (writes_levels or entry.run_on or ended)
            if _TICKET.match(entry.text):
                block.passed_over.append(entry.text)
            elif entry.levelled:
                block.skills += self._less_career(entry) if unheaded else entry.skills
            elif ends_in_career and entry is line[-1]:
                self._describe(entry.text)
            elif entry.skills and is_list and not doubtful:
                block.skills += entry.skills
            elif unheaded and not block.skills:
                self._describe(entry.text)
            else:
                block.passed_over.append(entry.text)
                self.unread, ended = True, True
        self._had_list |= len(line) > 1 and bool(places)

    def _less_career(self, entry: Entry) -> list[tuple[str, int | None]]:
        """With the line breaks gone, a career runs into the first skill: "Scout Pilot-1"."""
        career = None if self.block.skills else _CAREER.match(entry.skills[0][0])
        if not career:
            return entry.skills
        self._describe(career[0])
        return [(name[career.end() :], level) for name, level in entry.skills]


def _trimmed(text: str) -> str:
    return text.strip(" ,;:.-")


def _stats_in(kind: str, text: str) -> Iterable[tuple[str, str, str, str]]:
    """Each stat's name, value, full value and modifier, as they were written."""
    if kind == "stats":
        return marks.STAT.findall(text)
    text = re.sub(r"(?i)^upp[ :=\n]*", "", text)
    values = list(text.replace("-", "")) if kind == "upp" else marks.CELL.findall(text)
    names = re.findall(rf"(?i)\b{marks.STAT_NAME}\b", text) if kind == "table" else [*STATS, "Psi"]
    return [(name, value, "", "") for name, value in zip(names, values, strict=False)]
