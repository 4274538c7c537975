"""The keys of a pack, each checked on its own. The descriptions are an editor's help."""

from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)

from bot.common.errors import Refusal
from bot.common.model import MAX_COUNT, MAX_NAME, Frozen
from bot.common.text import clean_name, clean_prose, fold
from bot.formats.json_file import check_shape, standard_keys
from bot.game.core.documents.characters import MAX_BACKSTORY, MAX_CHARACTERS
from bot.game.core.documents.items import MAX_ITEM_TEXT, MAX_ITEMS
from bot.game.prep import documents
from bot.game.story.documents import MAX_NOTE, MAX_NOTES
from bot.rules.arms import MAX_ARMOUR, Arms, Damage
from bot.rules.prep.prices import MAX_PER, MAX_PRICE, MAX_SWING, MAX_WARES, USUAL_SWING
from bot.rules.tables.charts import MAX_CREDIT, MAX_TABLES

_MAX_SHEET = 2000  # values


def _as_problem(clean: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def checked(value: Any) -> Any:
        try:
            return clean(value)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return checked


def _line(limit: int) -> AfterValidator:
    return AfterValidator(_as_problem(lambda text: text and clean_name(text, "text", limit)))


def _prose(limit: int) -> AfterValidator:
    return AfterValidator(_as_problem(lambda text: clean_prose(text, "text", limit)))


def _no_truth(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Give a whole number.")
    return value


def _once_each(names: Any) -> Any:
    if isinstance(names, dict) and len(names) > MAX_WARES:  # or each would get its own error
        raise ValueError(f"There are too many: no list of names holds over {MAX_WARES}.")
    seen = set()
    for name in names if isinstance(names, dict) else ():
        if fold(name) in seen:
            raise ValueError(f"It has “{name[:MAX_NAME]}” twice. Keep one.")
        seen.add(fold(name))
    return names


_Name = Annotated[str, AfterValidator(_as_problem(clean_name))]
_WHOLE, _DISTINCT = BeforeValidator(_no_truth), BeforeValidator(_once_each)
_TEXT_OR_NUMBER = WithJsonSchema({"type": ["string", "integer"]})
_Count = Annotated[int, Field(ge=0, le=MAX_COUNT), _WHOLE]
_Price = Annotated[int, Field(ge=0, le=MAX_PRICE), _WHOLE]
_Segments = Annotated[documents.Segments, _WHOLE]
_Days = Annotated[int, Field(ge=0, le=documents.MAX_ROUTE_DAYS), _WHOLE]
_PlaceText = Annotated[str, _prose(documents.MAX_PLACE_TEXT)]


def _key(description: str, default: Any = ..., **more: Any) -> Any:
    return Field(default, description=description, **more)


def _sections(limit: int) -> Any:
    return Field((), max_length=limit, fail_fast=True)


def _small(sheet: dict[str, Any]) -> dict[str, Any]:
    check_shape(sheet, _MAX_SHEET)
    return sheet


class _Keys(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, keys: Any) -> Any:
        if not isinstance(keys, dict):
            return keys
        # The first few unknown keys are enough to name the mistake.
        return _as_problem(standard_keys)(dict(islice(keys.items(), 2 * len(cls.model_fields))))


class _Thing(_Keys):
    text: Annotated[str, _line(MAX_ITEM_TEXT)] = _key("A line on what it is.", "")
    damage: Annotated[Damage, _TEXT_OR_NUMBER] = _key(
        'Makes it a weapon: such as "6" or "2d6".', ""
    )
    armour: Annotated[int, _WHOLE] = _key("What it takes off each hit.", 0, ge=0, le=MAX_ARMOUR)
    skill: _Name | None = _key("The skill that the weapon is used with.", None)
    ranged: bool = _key("The weapon shoots or is thrown.", False)

    @property
    def arms(self) -> Arms | None:
        if not (self.damage or self.armour):
            return None
        return Arms(damage=self.damage, armour=self.armour, skill=self.skill, ranged=self.ranged)


class PackItem(_Thing):
    """Something that is carried. A bare number will do for its count."""

    count: _Count = _key("How many.", 1)


class PackWare(_Thing):
    """Something that a market trades."""

    buy: _Price | None = _key("What the party pays for one.", None)
    sell: _Price | None = _key("What the party is paid for one.", None)
    per: Annotated[int, _WHOLE] = _key("Both prices are for this many.", 1, ge=1, le=MAX_PER)
    group: Annotated[str, _line(MAX_NAME)] = _key("Its shelf, in a long market.", "")
    stock: _Count | None = _key("How many there are to buy. No end of them, if left out.", None)
    wants: _Count | None = _key("How many the market will take. Any, if left out.", None)
    clock: _Name | None = _key("Buying one fills a segment of this clock.", None)


_Items = Annotated[
    dict[
        _Name,
        Annotated[
            PackItem,
            BeforeValidator(
                lambda item: item if isinstance(item, dict) else {"count": item},
                json_schema_input_type=PackItem | int,
            ),
        ],
    ],
    Field(max_length=MAX_ITEMS),
    _DISTINCT,
]


class PackNote(_Keys):
    title: _Name
    text: Annotated[str, _prose(MAX_NOTE)] = ""
    gm_only: bool = _key("Players cannot read it until a GM presses Reveal.", False)
    picture: str = _key("A picture in base64, as an exported pack has it.", "")


class PackNpc(_Keys):
    name: _Name
    skills: str = _key("As typed in /character create.", "", max_length=4000)
    stats: str = _key("As typed in /character create.", "", max_length=4000)
    sheet: Annotated[dict[str, Any], AfterValidator(_as_problem(_small))] | None = _key(
        "In place of those two, a character file's keys.", None
    )
    backstory: Annotated[str, _prose(MAX_BACKSTORY)] = _key("For the GMs: what they want.", "")
    portrait: str = _key("The address of a picture.", "")
    met: bool = _key("The players know this name from the start.", False)
    items: _Items = _key("What they carry.", {})


class PackClock(_Keys):
    name: _Name
    size: _Segments = _key("How many segments it has.")
    filled: _Count = 0
    gm_only: bool = False
    days: _Days = _key("One segment fills every so many story days.", 0)


class PackTable(_Keys):
    name: _Name
    rows: Annotated[
        str,
        BeforeValidator(
            lambda rows: "\n".join(map(str, [*rows, "___"])) if isinstance(rows, list) else rows,
            json_schema_input_type=str | list[str],
        ),
    ] = _key("One on each line, as for /table add.")
    shared: bool = _key("Players may see and roll it.", False)
    credit: Annotated[str, _line(MAX_CREDIT)] = _key("Its source, author and licence.", "")


class PackTerms(_Keys):
    skill: _Name | None = _key("The game's own, if left out.", None)
    difficulty: Annotated[_Name | None, _TEXT_OR_NUMBER] = _key(
        "A name or a number. Average, if left out.", None
    )
    swing: Annotated[int, _WHOLE] = _key(
        "The most that it moves prices, in per cent. 0 fixes them.", USUAL_SWING, ge=0, le=MAX_SWING
    )


class PackPlace(_Keys):
    name: _Name
    text: _PlaceText = _key("What players read when they arrive.", "")
    gm_text: _PlaceText = _key("What the GM alone reads then.", "")
    market: Annotated[dict[_Name, PackWare], _DISTINCT] = _key(
        "What is traded here, by name.", {}, max_length=MAX_WARES
    )
    haggle: PackTerms = Field(default_factory=PackTerms)


class PackRoute(_Keys):
    """It runs both ways."""

    start: _Name = Field(alias="from")
    to: _Name
    days: _Days = 1
    spends: Annotated[dict[_Name, _Segments], _DISTINCT] = _key(
        "Segments that it takes, by clock.", {}, max_length=documents.MAX_SPENDS
    )
    table: _Name | None = _key("It is rolled on the way, for the GM's eyes.", None)


class Pack(_Keys):
    """What a GM prepares for Arbiter. Every part is optional."""

    name: _Name = "A pack"
    premise: Annotated[str, _prose(MAX_NOTE)] = _key(
        "What the game is about, for anyone who thinks of joining.", ""
    )
    start: _Name | None = _key("The place where the party begins.", None)
    purse: _Count = _key("Added to the party's purse.", 0)
    hold: _Items = _key("Added to the party's hold.", {})
    notes: tuple[PackNote, ...] = _sections(MAX_NOTES)
    npcs: tuple[PackNpc, ...] = _sections(MAX_CHARACTERS)
    clocks: tuple[PackClock, ...] = _sections(documents.MAX_CLOCKS)
    tables: tuple[PackTable, ...] = _sections(MAX_TABLES)
    places: tuple[PackPlace, ...] = _sections(documents.MAX_PLACES)
    routes: tuple[PackRoute, ...] = _sections(documents.MAX_ROUTES)
