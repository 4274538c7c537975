"""The games that Arbiter plays. To add one, register it at the foot of this file."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, SerializeAsAny

from bot.rules.adventurer.ruleset import Adventurer
from bot.rules.bad_apple.ruleset import BadApple
from bot.rules.bricks.ruleset import Bricks
from bot.rules.ruleset import Move, Ruleset
from bot.rules.sheet import Sheet

RULESETS: dict[str, Ruleset] = {}
DEFAULT_RULESET = BadApple.key


def register(game: Ruleset) -> None:
    RULESETS[game.key] = game


def ruleset_of(sheet_type: type[Sheet]) -> Ruleset:
    return next(game for game in RULESETS.values() if game.sheet_type is sheet_type)


def first_with(move: Move) -> Ruleset:
    return next(game for game in RULESETS.values() if move in game.moves)


def _as_its_games(sheet: object) -> object:
    """Read a stored sheet with the sheet class of the game that it names."""
    if isinstance(sheet, Sheet):
        return sheet
    key = sheet.get("ruleset") if isinstance(sheet, Mapping) else None
    if not isinstance(key, str) or key not in RULESETS:
        raise ValueError(f"its “ruleset” is one of {', '.join(RULESETS)}")
    return RULESETS[key].sheet_type.model_validate(sheet)


AnySheet = Annotated[SerializeAsAny[Sheet], BeforeValidator(_as_its_games)]

register(BadApple())
register(Adventurer())
register(Bricks())
