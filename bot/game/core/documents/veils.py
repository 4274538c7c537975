"""What a character gained and lost in closed channels, so that it can be left off their sheet."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, NamedTuple, Protocol, Self

from pydantic import Field

from bot.common.text import checksum
from bot.game.core.documents.base import CharacterId, Document
from bot.game.core.documents.characters import Character
from bot.game.core.documents.items import Inventory
from bot.rules.conditions import Condition
from bot.rules.sheet import Sheet

Tally = tuple[str, str]  # a field of the sheet or the inventory, and a name in it if it has several

LEVELS = "skills"
NUMBERS = ("credits", "skill_points", "reputation")
COUNTED = (*NUMBERS, "xp", "items")  # of the rest, what was taken away cannot be shown again
_DESCRIPTIONS = ("arms", "texts")
_LEVEL_0 = 1000  # so that a skill at any level tallies as more than having none


class _Listed(Protocol):
    """A condition, or a piece of gear."""

    @property
    def name(self) -> str: ...


class Veil(Document):
    collection = "veil"
    keyed_by = "character"
    goes_with_character = True
    character: CharacterId
    # The net change in each tally, by channel, field and name, with tabs between them.
    changes: dict[
        Annotated[str, Field(max_length=200, pattern=r"^[0-9]{1,19}\t[a-z_]+\t.*$")],
        Annotated[int, Field(gt=-(2**53), lt=2**53)],
    ] = Field(default_factory=dict)

    @classmethod
    def blank(cls, key: str) -> Self:
        return cls(character=int(key))

    @property
    def by_tally(self) -> dict[Tally, dict[int, int]]:
        """Each one's changes, by channel."""
        found: dict[Tally, dict[int, int]] = {}
        for key, change in self.changes.items():
            channel, field, name = key.split("\t", 2)
            found.setdefault((field, name), {})[int(channel)] = change
        return found

    def holding(self, by_tally: Mapping[Tally, Mapping[int, int]]) -> Self:
        changes = {
            f"{channel}\t{field}\t{name}": change
            for (field, name), by_channel in by_tally.items()
            for channel, change in by_channel.items()
            if change
        }
        return self.replace(changes=changes)

    def hidden(self, is_closed: Callable[[int], bool]) -> dict[Tally, int]:
        sums = (
            (tally, sum(change for channel, change in by_channel.items() if is_closed(channel)))
            for tally, by_channel in self.by_tally.items()
        )
        return {tally: change for tally, change in sums if change}


class Seen(NamedTuple):
    """A character and their things as someone knows them. Never save either over the real one."""

    character: Character
    inventory: Inventory

    def without(self, hidden: Mapping[Tally, int]) -> "Seen":
        if not hidden:
            return self
        sheet, held = self.character.sheet, self.inventory
        known = sheet_tallies(sheet) + inventory_tallies(held)
        known.subtract(hidden)
        known = +known
        character = self.character.model_copy(update={"sheet": _sheet_with(sheet, known)})
        return Seen(character, _inventory_with(held, known))


def sheet_tallies(sheet: Sheet) -> Counter[Tally]:
    """All but its pools, which everyone sees, and its build."""
    fields = vars(sheet)
    found = Counter({(field, ""): fields[field] for field in NUMBERS if field in fields})
    found.update({("xp", pile): points for pile, points in fields.get("xp", {}).items()})
    if isinstance(levels := fields.get(LEVELS), dict):
        found.update({(LEVELS, skill): _LEVEL_0 + level for skill, level in levels.items()})
    found.update(
        map(_tally_of, (*sheet.conditions, *fields.get("gear", ()), *fields.get("lost", ())))
    )
    return found


def inventory_tallies(held: Inventory) -> Counter[Tally]:
    found = Counter({("items", name): count for name, count in held.items.items()})
    for field in _DESCRIPTIONS:
        found.update(_description(field, *each) for each in getattr(held, field).items())
    return found


def _tally_of(part: _Listed) -> Tally:
    if not isinstance(part, Condition):
        return "gear", part.name
    return "conditions", part.effect + (f"\t{checksum(str(part.each))}" if part.each else "")


def _description(field: str, item: str, value: object) -> Tally:
    return field, f"{item}\t{checksum(value)}"


def _named(known: Counter[Tally], field: str) -> dict[str, int]:
    return {name: count for (each, name), count in known.items() if each == field}


def _sheet_with(sheet: Sheet, known: Counter[Tally]) -> Sheet:
    def kept(parts: Iterable[_Listed]) -> tuple[_Listed, ...]:
        found = []
        for part in parts:
            known[_tally_of(part)] -= 1
            found += [part] if known[_tally_of(part)] >= 0 else []
        return tuple(found)

    own = vars(sheet)
    fields: dict[str, Any] = {field: known[field, ""] for field in NUMBERS}
    fields["xp"] = _named(known, "xp")
    fields |= {field: kept(own.get(field, ())) for field in ("conditions", "lost", "gear")}
    if isinstance(own.get(LEVELS), dict):
        fields[LEVELS] = {skill: n - _LEVEL_0 for skill, n in _named(known, LEVELS).items()}
    return sheet.model_copy(update={f: value for f, value in fields.items() if f in own})


def _inventory_with(held: Inventory, known: Counter[Tally]) -> Inventory:
    items = _named(known, "items")
    described = {
        field: {
            item: value
            for item, value in getattr(held, field).items()
            if item in items and known[_description(field, item, value)]
        }
        for field in _DESCRIPTIONS
    }
    return held.model_copy(update={"items": items, **described})
