"""Autocomplete for /minifig."""

from collections.abc import Iterable

from bot.common.text import exact, fold, tidy
from bot.game.core.table import Table
from bot.rules.bricks import legality
from bot.rules.bricks.figure import Type
from bot.rules.bricks.gear import SINGLE_USE, Kind, Piece
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.bricks.spells import known_to
from bot.ui.incoming.autocomplete import (
    Options,
    Suggestions,
    continuing,
    source,
    subject,
    unfiltered,
)

_AMERICAN = {Kind.ARMOUR: "printed armor", Kind.BANDANNA: "bandana"}
# Discord shows only 25 suggestions, so the gear that a type requires comes early.
_NEEDED = (Kind.ARMOUR, Kind.WIZARDS_HAT, Kind.BEARD)


def _sheet(table: Table, options: Options) -> BricksSheet | None:
    character = subject(table, options)
    return character.sheet if character and isinstance(character.sheet, BricksSheet) else None


def _chosen_type(options: Options) -> Type | None:
    return exact(options.get("type") or "", legality.TYPE_NAMES)


def _named(pieces: Iterable[Piece]) -> Suggestions:
    return [(name, name) for name in dict.fromkeys(piece.name for piece in pieces)]


def _catalogue(figure: BricksSheet | None, typed: str) -> Suggestions:
    last = fold(typed.rpartition(",")[2])
    kinds = sorted((k for k in Kind if k is not Kind.TRINKET), key=lambda k: k not in _NEEDED)
    allowed = [kind for kind in kinds if not (figure and legality.barred(figure, kind))]
    names = [kind.value if last in kind else _AMERICAN.get(kind, kind.value) for kind in allowed]
    return continuing(typed, [(name, name) for name in names])


@unfiltered
async def new_gear(table: Table, options: Options) -> Suggestions:
    figure_type = _chosen_type(options)
    return _catalogue(BricksSheet(type=figure_type) if figure_type else None, options[""])


@unfiltered
async def more_gear(table: Table, options: Options) -> Suggestions:
    return _catalogue(_sheet(table, options), options[""])


@unfiltered
async def own_gear(table: Table, options: Options) -> Suggestions:
    sheet = _sheet(table, options)
    return continuing(options[""], _named(sheet.gear if sheet else ()))


@source
async def items(table: Table, options: Options) -> Suggestions:
    sheet = _sheet(table, options)
    return _named(sorted(sheet.gear if sheet else (), key=lambda p: p.kind not in SINGLE_USE))


@source
async def tools(table: Table, options: Options) -> Suggestions:
    sheet = _sheet(table, options)
    return [*_named(sheet.pieces({Kind.TOOL}) if sheet else ()), ("none", "none")]


@unfiltered
async def new_skills(table: Table, options: Options) -> Suggestions:
    chosen = _chosen_type(options)
    own = [(skill, skill) for skill, kind in legality.OWN_SKILLS.items() if chosen in (kind, None)]
    return continuing(options[""], own)


@source
async def own_skills(table: Table, options: Options) -> Suggestions:
    sheet = _sheet(table, options)
    return [(skill, skill) for skill in (*(sheet.skills if sheet else ()), "none")]


@source
async def spells(table: Table, options: Options) -> Suggestions:
    sheet, typed = _sheet(table, options), tidy(options[""])
    own = [(f"{s.name} ({s.text})"[:100], s.name) for s in (known_to(sheet) if sheet else ())]
    begun = [each for each in own if fold(each[1]).startswith(fold(typed))]
    return begun or ([(typed, typed)] if typed else [])  # a spell of the player's own
