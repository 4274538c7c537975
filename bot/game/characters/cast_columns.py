"""What each column of a cast's spreadsheet means, and a row as the keys of a character file."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.common.text import fold, near_miss, once_each, quoted, split_list, tidy
from bot.formats.spreadsheets import Row, Spreadsheet, column_letter, heading
from bot.rules.ruleset import Maker, Ruleset

NAME_HEADINGS = ("name", "character name", "full name", "npc name", "character", "names")
_NOT_NAMES = ("skills", "stats", "upp", "str", "strength", "gear", "health")
# Each counts only in a game that has the column which it stands for.
_OTHER_HEADINGS = {
    **dict.fromkeys(("avatar", "image", "picture", "portrait url"), "portrait"),
    **dict.fromkeys(("background", "bio", "description"), "backstory"),
    **dict.fromkeys(("npc?", "is npc"), "npc"),
    **dict.fromkeys(("cash", "money"), "credits"),
    **dict.fromkeys(("intelligence", "intellect"), "int"),
    **dict.fromkeys(("social standing", "social"), "soc"),
    "strength": "str",
    "dexterity": "dex",
    "endurance": "end",
    "education": "edu",
    "hp": "health",
    "skill": "skills",
    "inventory": "items",
}
# These hold small numbers or ticks, as a skill's column does.
_NOT_SKILLS = re.compile(
    r"(id|no|nr|number|row|index|level|rank|term|age|psi|total|armou?r|initiative|session|page"
    r"|player|pc|alive|dead|active|retired|hp|health|wounds|xp|cr|points|upp|stats)\.?|.*\b(dm|mod)"
)
_LABELLED_SKILL = re.compile(r"skill ?: ?(.+)", re.IGNORECASE)
_COUNTED_ITEM = re.compile(r"(\d{1,9})[x×] (.+)|(.+) [x×] ?(\d{1,9})")  # 2x Rope, Rope × 2
_TICKS = {
    **dict.fromkeys(("yes", "y", "true", "x", "1", "✓", "✔"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}
_EMPTY = ("", "-", "n/a")
_HIGHEST_LEVEL = 9  # a column of larger numbers is not taken for a skill unless it says so


class _Holds(Enum):
    KEY = auto()
    SKILL = auto()
    STAT = auto()


@dataclass(frozen=True)
class _Column:
    holds: _Holds
    name: str


def is_sideways(sheet: Spreadsheet) -> bool:
    """Whether other headings stand under "Name", as they do in a stat block."""
    index = _name_column(sheet)
    return any(heading(_cell(row, index)) in _NOT_NAMES for row in sheet.rows)


def _name_column(sheet: Spreadsheet) -> int:
    headings = [heading(cell) for cell in sheet.header.cells]
    return next(headings.index(each) for each in NAME_HEADINGS if each in headings)


class Columns:
    """The headings that a game has come from the keys of its own character file."""

    def __init__(self, sheet: Spreadsheet, game: Ruleset) -> None:
        self._sheet, self._game = sheet, game
        self._blank = game.from_file({}, Maker.NPC).sheet
        self._blank_keys = self._blank.to_file()
        self._known = self._headings()
        self._columns: dict[int, _Column] = {}
        self._unread: list[str] = []
        self._open_skills: list[str] = []
        self._name_at = _name_column(sheet)
        if is_sideways(sheet):
            raise Refusal(
                "That spreadsheet has its headings down the side. Put them along the top, with one"
                " character in each row."
            )
        self._lists_skills = "skills" in map(heading, sheet.header.cells)
        for index, title in enumerate(sheet.header.cells):
            self._add(index, tidy(title))
        self._require_spelling()

    @property
    def notes(self) -> list[str]:
        titles = [f"row {row.number}" for row in self._sheet.titles]
        notes = {
            f"Columns read as skills: {listed(self._open_skills)}.": self._open_skills,
            f"Columns not read: {listed(self._unread)}.": self._unread,
            "To have one read as a skill, head it like “Skill: Riding”.": self._unread
            and not self._game.fixed_skills,
            f"Passed over, above the headings: {listed(titles)}.": titles,
        }
        return [note for note, applies in notes.items() if applies]

    def name_in(self, row: Row) -> str:
        return _cell(row, self._name_at)

    def keys_of(self, row: Row) -> dict[str, Any]:
        """As a character file would have them, with `npc` too if the row says."""
        if any(row.cells[len(self._sheet.header.cells) :]):
            raise Refusal(
                "It has more cells than there are headings. Put quotation marks around a cell"
                " that holds a list, or give every column a heading."
            )
        cells: dict[_Holds, dict[str, str]] = {holds: {} for holds in _Holds}
        for index, column in self._columns.items():
            if fold(cell := _cell(row, index)) not in _EMPTY:
                cells[column.holds][column.name] = cell
        texts = cells[_Holds.KEY]
        skills = self._skills(texts.pop("skills", ""), cells[_Holds.SKILL])
        stats = self._stats(texts.pop("stats", ""), cells[_Holds.STAT])
        values = [(key, self._value(key, text)) for key, text in texts.items()]
        return {"name": ""} | once_each([*values, *stats.items(), *skills.items()])

    def _headings(self) -> dict[str, _Column]:
        game = self._game
        keys = [key for key, value in self._blank_keys.items() if not isinstance(value, dict)]
        keys += ["skills", "stats", "portrait", "backstory", "items", "npc"]
        keys += (
            ["upp", "characteristics", "age", "career", "terms"] if game.reads_stat_blocks else []
        )
        known = {
            **{heading(key): _Column(_Holds.KEY, key) for key in keys},
            **{heading(skill): _Column(_Holds.SKILL, skill) for skill in game.fixed_skills},
            **{heading(stat): _Column(_Holds.STAT, stat) for stat in game.check_stats},
        }
        present = set(map(heading, self._sheet.header.cells))
        return known | {
            other: known[usual]
            for other, usual in _OTHER_HEADINGS.items()
            if usual in known and usual not in present
        }

    def _add(self, index: int, title: str) -> None:
        filled = [cell for row in self._sheet.rows if fold(cell := _cell(row, index)) not in _EMPTY]
        if index == self._name_at:
            column = _Column(_Holds.KEY, "name")
        elif heading(title) in self._known:
            column = self._known[heading(title)]
        elif "npc" in map(fold, filled):  # or a villain's sheet would be made public
            column = _Column(_Holds.KEY, "npc")
        elif labelled := _LABELLED_SKILL.fullmatch(title):
            column = _Column(_Holds.SKILL, labelled[1])
        elif self._is_open_skill(title, filled):
            column = _Column(_Holds.SKILL, title)
            self._open_skills.append(title)
        else:
            if title or filled:
                self._unread.append(quoted(title) if title else column_letter(index))
            return
        for earlier, other in self._columns.items():
            if fold(other.name) == fold(column.name):
                letters = f"{column_letter(earlier)} and {column_letter(index)}"
                raise Refusal(f"Columns {letters} both hold {quoted(column.name)}. Keep one.")
        self._columns[index] = column

    def _is_open_skill(self, title: str, cells: list[str]) -> bool:
        """Where any name can be a skill, and no column lists them, a column of levels is one."""
        if self._game.fixed_skills or self._lists_skills or not title[:1].isalpha():
            return False
        if _NOT_SKILLS.fullmatch(heading(title)) or heading(title) in NAME_HEADINGS:
            return False
        if isinstance(self._blank_keys["skills"], list):
            return any(fold(cell) in _TICKS for cell in cells)
        # One level is enough, so that a slip in another row is refused and the rest are not lost.
        levels = [n for cell in cells if (n := self._sheet.whole_number(cell)) is not None]
        return bool(levels) and min(levels) <= _HIGHEST_LEVEL

    def _require_spelling(self) -> None:
        used = set(self._columns.values())
        absent = [text for text, column in self._known.items() if column not in used]
        for index, title in enumerate(self._sheet.header.cells):
            unsure = index not in self._columns or tidy(title) in self._open_skills
            if unsure and (meant := near_miss(heading(title), absent, cutoff=0.85)):
                raise Refusal(
                    f"Column {column_letter(index)} is headed {quoted(title)}. Did you mean"
                    f" “{meant}”? Correct the heading, or delete the column."
                )

    def _skills(self, text: str, cells: dict[str, str]) -> dict[str, Any]:
        if isinstance(self._blank_keys["skills"], list):
            ticked = [skill for skill, cell in cells.items() if _tick(skill, cell)]
            return {"skills": [*split_list(text), *ticked]}
        levels = {skill: self._number(skill, cell) for skill, cell in cells.items()}
        if not text:
            return {"skills": levels}
        typed = ", ".join([text, *(f"{skill} {level}" for skill, level in levels.items())])
        if self._game.reads_stat_blocks:
            return {"skills": typed}
        return {"skills": self._as_typed(skills=typed).get("skills", {})}

    def _stats(self, text: str, cells: dict[str, str]) -> dict[str, Any]:
        typed = [text] if text else []
        for stat, cell in cells.items():
            number = self._sheet.whole_number(cell)
            typed.append(f"{stat} {cell if number is None else number}")
        if not typed:
            return {}
        _require_text(text)
        if "stats" in self._blank_keys:
            return {"stats": ", ".join(typed)}
        return self._as_typed(stats=text)

    def _as_typed(self, skills: str | None = None, stats: str | None = None) -> dict[str, Any]:
        """The keys that this text sets when it is typed into /character create."""
        keys = self._game.rebuild(self._blank, skills, stats, Maker.NPC).sheet.to_file()
        return {key: value for key, value in keys.items() if value != self._blank_keys[key]}

    def _value(self, key: str, cell: str) -> object:
        usual = self._blank_keys.get(key, "")
        if key == "npc":
            return fold(cell) == "npc" or (
                fold(cell) not in ("pc", "player") and _tick("NPC", cell)
            )
        if key == "items":
            return once_each(map(_item, split_list(cell)))
        if key in ("upp", "characteristics"):
            _require_text(cell)
        if key == "credits":
            cell = re.sub(r"(?i)^cr\.? ?| ?(?:cr|credits)$", "", cell)
        if key == "age" or usual is None or isinstance(usual, int):
            return self._number(key, cell)
        return split_list(cell) if isinstance(usual, list) else cell

    def _number(self, title: str, cell: str) -> int:
        if (number := self._sheet.whole_number(cell)) is None:
            raise Refusal(f"{quoted(title)} is {quoted(cell)}. Write a whole number, in digits.")
        return number


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _tick(title: str, cell: str) -> bool:
    if fold(cell) not in _TICKS:
        raise Refusal(f"{quoted(title)} is {quoted(cell)}. Write yes or no.")
    return _TICKS[fold(cell)]


def _item(text: str) -> tuple[str, int]:
    found = _COUNTED_ITEM.fullmatch(text)
    return (found[2] or found[3], int(found[1] or found[4])) if found else (text, 1)


def _require_text(upp: str) -> None:
    """A spreadsheet takes 7777E7 for a number, and 077777 too."""
    if re.fullmatch(r"\d[.,]\d+E\+\d+|\d{1,5}|\d{7,}|[\d,]+\.\d+|\d+,\d{3}", upp):
        raise Refusal(
            f"The spreadsheet has made the number {quoted(upp)} of the stats."
            " Format that column as text, and type them again."
        )
