"""Joins the games' own drawings and controls to the shared cards.

It is the only module of this package, outside a game's folder, that imports a game.
"""

from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.custom.sheet import CustomSheet
from bot.ui.game_panels import GAMES
from cogs.bad_apple import trials
from cogs.bad_apple.panel import BadAppleControls
from cogs.bricks.panel import BricksControls
from cogs.characters.builder_panel import BuilderControls
from cogs.waits import claim_cards

claim_cards.EVIDENCE["trial"] = trials.show_evidence
GAMES[CustomSheet] = BuilderControls()
GAMES[BadAppleSheet] = BadAppleControls()
GAMES[BricksSheet] = BricksControls()
