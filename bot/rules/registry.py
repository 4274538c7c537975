"""The games that Arbiter plays. Adding one means adding it here, and nowhere outside `rules`."""

from typing import Annotated

from pydantic import Field

from bot.rules.adventurer.ruleset import Adventurer
from bot.rules.adventurer.sheet import AdventurerSheet
from bot.rules.bad_apple.ruleset import BadApple
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bricks.ruleset import Bricks
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.ruleset import Ruleset
from bot.rules.sheet import Sheet

RULESETS: dict[str, Ruleset] = {game.key: game for game in (BadApple(), Adventurer(), Bricks())}
DEFAULT_RULESET = BadApple.key

AnySheet = Annotated[BadAppleSheet | AdventurerSheet | BricksSheet, Field(discriminator="ruleset")]


def ruleset_of(sheet_type: type[Sheet]) -> Ruleset:
    return next(game for game in RULESETS.values() if game.sheet_type is sheet_type)
