"""The games that Arbiter plays. To add one, register it at the foot of this file.

A game that is only a file goes in `custom/games/`, and its name in `_FILES`.
"""

from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from typing import Annotated

from pydantic import BeforeValidator, SerializeAsAny

from bot.rules.adventurer.ruleset import Adventurer
from bot.rules.adventurer.variant import AdventurerFile, AdventurerVariant
from bot.rules.bad_apple.ruleset import BadApple
from bot.rules.bad_apple.variant import BadAppleFile, BadAppleVariant
from bot.rules.bricks.ruleset import Bricks
from bot.rules.custom.file import CustomFile
from bot.rules.custom.ruleset import Custom
from bot.rules.game_file import require_playable
from bot.rules.game_reading import Mistake, toml_keys, validated
from bot.rules.ruleset import Move, Ruleset
from bot.rules.sheet import Sheet
from bot.rules.text import fold

RULESETS: dict[str, Ruleset] = {}  # the games that are code
SHIPPED: dict[str, Ruleset] = {}  # those that are only a file
CHOICES: Mapping[str, Ruleset] = ChainMap(SHIPPED, RULESETS)  # for a new campaign
DEFAULT_RULESET = BadApple.key
OWN_GAME = Custom.key  # the key of a game that a group has made from nothing
FILE_MODELS = CustomFile, BadAppleFile, AdventurerFile
_FILES = "two-dice", "d20", "fate-dice", "percentile", "dice-pool"


def register(game: Ruleset) -> None:
    RULESETS[game.key] = game


def ruleset_of(sheet_type: type[Sheet]) -> Ruleset:
    return next(game for game in CHOICES.values() if game.sheet_type is sheet_type)


def first_with(move: Move) -> Ruleset:
    return next(game for game in RULESETS.values() if move in game.moves)


@lru_cache(maxsize=128)
def game_from(text: str) -> Ruleset:
    """The game in a game file. The same text gives the same object, so two can be compared."""
    if shipped := next((game for game in SHIPPED.values() if game.source == text), None):
        return shipped
    game = _built(toml_keys(text))
    require_playable(game)
    game.source = text
    # A shipped game that a group has changed still takes that game's character files.
    alike = (g for g in SHIPPED.values() if type(g) is type(game) and g.title == game.title)
    game.key = next(alike, game).key
    return game


def _built(keys: dict[str, object]) -> Ruleset:
    if "extends" not in keys:
        skills = keys.get("skills")
        for key, game in (("xp", BadApple), ("specialities", Adventurer)):
            if isinstance(skills, dict) and key in skills:
                problem = f"is for a variant of {game.title}, so put “extends” under the name"
                raise Mistake(f"skills.{key}", problem, f'extends = "{game.key}"')
        return Custom(validated(CustomFile, keys))
    base = fold(str(keys["extends"])).replace(" ", "-").replace("_", "-")
    if base == BadApple.key:
        return BadAppleVariant(validated(BadAppleFile, keys | {"extends": base}))
    if base == Adventurer.key:
        return AdventurerVariant(validated(AdventurerFile, keys | {"extends": base}))
    raise Mistake(
        "extends",
        f'needs to be "{BadApple.key}" or "{Adventurer.key}". To change another game, download'
        " its file with /campaign rules and edit that",
        f'extends = "{BadApple.key}"',
    )


def _as_its_games(sheet: object) -> object:
    """Read a stored sheet with the sheet class of the game that it names."""
    if isinstance(sheet, Sheet):
        return sheet
    key = sheet.get("ruleset") if isinstance(sheet, Mapping) else None
    if key == OWN_GAME:
        return Custom.sheet_type.model_validate(sheet)
    if not isinstance(key, str) or key not in RULESETS:
        raise ValueError(f"its “ruleset” is one of {', '.join(RULESETS)}")
    return RULESETS[key].sheet_type.model_validate(sheet)


AnySheet = Annotated[SerializeAsAny[Sheet], BeforeValidator(_as_its_games)]

register(BadApple())
register(Adventurer())
register(Bricks())
for _key in _FILES:
    _game = game_from((files("bot.rules.custom") / "games" / f"{_key}.toml").read_text("utf-8"))
    _game.key = _key
    SHIPPED[_key] = _game
