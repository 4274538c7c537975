"""Lists of skills as the books print them, with specialities and with level 0 left unwritten."""

import re
from dataclasses import dataclass, field

from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.rules.adventurer.skills import capitalised

_MAX_ENTRIES = 300
_NAME = r"[^\W\d_](?:[^\W\d]|[-'&/. ](?=[^\W\d]|[&/] )|\.(?= )){0,60}"
_LEVEL = (
    r"(?:(?P<hyphen>- ?| - )| ?[:=] ?| \+?|(?<=\))|(?<=[a-z]{2}))"
    r"(?P<level>\d{1,3})(?![\w)]|[-+./]\d)"
)
_ENTRY = re.compile(
    rf"(?P<name>{_NAME})(?: ?\((?P<before>[^()]{{1,200}})\))?"
    rf"(?:{_LEVEL}(?: ?\((?P<after>[^()]{{1,200}})\))?)?[. /]*"
)
_SPECIALITY = re.compile(rf"(?P<name>{_NAME})(?:{_LEVEL})?")
_ITEM = re.compile(r"(?:\([^()]{0,200}\)|\d,(?=\d{3})|[^,;\n])+")
_LONGEST_BARE_NAME = 4  # words; more is a sentence


@dataclass
class Entry:
    """One thing in a list. With no `skills`, it could not be read as one."""

    text: str
    skills: list[tuple[str, int | None]] = field(default_factory=list)
    hyphenated: bool = False
    run_on: bool = False  # it follows a level with no comma between

    @property
    def levelled(self) -> bool:
        return any(level is not None for _, level in self.skills)


def lines_of(text: str) -> list[list[Entry]]:
    """Each line's entries. A list that a narrow column has wrapped counts as one line."""
    text = re.sub(r"\([^()]{0,200}\)", lambda found: found[0].replace("\n", " "), text)
    text = re.sub(r",\n|(?<=\d) - (?=[^\W\d])", ", ", text)
    text = re.sub(r"(?<=[\d)])(, [^\d\n,]{1,50})\n(?=[^\d\n,]{0,50}\d\d?(?:,|\n|\Z))", r"\1 ", text)
    items = [_ITEM.findall(line) for line in text.split("\n")]
    if sum(map(len, items)) > _MAX_ENTRIES:
        raise too_many()
    lines = ([entry for item in line for entry in _entries(item)] for line in items)
    return [line for line in lines if line]


def too_many() -> Refusal:
    return Refusal("That is too much for one character. Keep to the stats and the skills.")


def _entries(item: str) -> list[Entry]:
    item = re.sub(r"(?i)^(and|&) ", "", item.strip(" .:-"))
    entries: list[Entry] = []
    position = 0
    while position < len(item):
        found = _ENTRY.match(item, position)
        entry = _entry(found) if found else None
        if not (found and entry and (entry.levelled or found.end() == len(item))):
            rest = item[position:]
            return (
                [*entries, Entry(rest, run_on=bool(entries))] if _says_anything(rest) else entries
            )
        if len(entries) > _MAX_ENTRIES:
            raise too_many()
        entry.run_on = bool(entries)
        entries.append(entry)
        position = found.end()
    return entries


def _says_anything(text: str) -> bool:
    return bool(text.strip(" .:-/()[]"))


def _entry(found: re.Match[str]) -> Entry | None:
    name = capitalised(re.sub(r"(?i)^and ", "", found["name"]))
    level = int(found["level"]) if found["level"] else None
    inside = found["before"] or found["after"]
    entry = Entry(found[0].strip(" ./"), hyphenated=bool(found["hyphen"]))
    if found["before"] and found["after"]:
        return None
    if inside is None:
        entry.skills = [(name, level)]
    else:
        parts = [_SPECIALITY.fullmatch(part.strip()) for part in re.split("[,;]", inside)]
        if not all(parts):
            return None
        for part in filter(None, parts):
            own = int(part["level"]) if part["level"] else level
            entry.skills.append((f"{name} ({capitalised(part['name'])})", own))
            entry.hyphenated |= bool(part["hyphen"])
        if level is not None and all(part and part["level"] for part in parts):
            entry.skills.insert(0, (name, level))
    if entry.levelled:
        return entry
    is_prose = len(name.split()) > _LONGEST_BARE_NAME or len(name) > MAX_NAME
    return None if is_prose else entry
